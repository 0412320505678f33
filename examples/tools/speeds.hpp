#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

#include <kiln/verifier/forcing.hpp>

#include "selection.hpp"
#include "transcript.hpp"

namespace kiln::tools {

/// The least of three runs, after one that builds the kernels.
inline double seconds_for(const context& where, const verifier::staged_job& subject) {
  using clock = std::chrono::steady_clock;
  // A chip draws less power on zeros, and may then run faster.
  const std::string filler = ir::host_array::sample(subject.work.type, 4099, 1).bytes(subject.work.type);
  for (const verifier::guarded_array& array : subject.arrays) array.write(array.repeated(filler));
  const algorithms::assignment statement = subject.statement(where);
  clock::duration least = clock::duration::max();
  for (int run = 0; run <= 3; ++run) {
    const clock::time_point start = clock::now();
    algorithms::fuse({statement});
    where.finish();
    if (run != 0) least = std::min(least, clock::now() - start);
  }
  return std::chrono::duration<double>(least).count();
}

/// The time of one large job, with its rate: of operations for a product, and otherwise of its arrays' bytes.
inline std::string speed_of(context where, profiles::profile_key key) {
  const bool is_product = generator::kinds::is_product(key.kind);
  const std::int64_t side = !is_product ? 4096 : where.device().is_gpu() ? 2048 : 1024;
  const verifier::job work =
      is_product ? verifier::job{key.kind, key.type, side, side, side} : verifier::job_over(key, side, side);
  where.set_accuracy(verifier::accuracy_for(key.kind));
  // Without gaps, a matrix would take the kernel for vectors.
  const verifier::staged_job subject(where, work, key.kind == generator::kinds::matrix_saxpy ? 32 : 0, 0);
  std::int64_t bytes = 0;
  for (const verifier::guarded_array& array : subject.arrays)
    bytes += array.at.rows * array.at.cols * array.at.element_bytes();
  const double seconds = seconds_for(where, subject);
  std::ostringstream words;
  words << work.sizes() << " in " << std::fixed << std::setprecision(3) << 1e3 * seconds << " ms, "
        << std::setprecision(1) << static_cast<double>(is_product ? 2 * side * side * side : bytes) / seconds / 1e9
        << (is_product ? " GFLOP/s" : " GB/s");
  return words.str();
}

/// For the floats and doubles of each wanted kind that every device has.
inline void print_speeds(const context& where, const profiles::key_set& wanted, transcript& out) {
  out << "\nSpeeds, with the rows that the device gets:\n";
  for (const profiles::profile_key key : keys_in({expression_kinds(), "float,double", "any"})) {
    if (is_optional(key.kind) || !profiles::meet(key.kind, wanted.kinds) ||
        !profiles::meet(ir::name_of(key.type), wanted.types) ||
        (key.type == ir::element_type::float64 && !where.device().supports_double()))
      continue;
    out << "  " << key.kind << ' ' << ir::name_of(key.type) << ": ";
    try {
      out << speed_of(where, key) << '\n';
    } catch (const device_error& failure) {
      out << "not timed: " << failure.what() << '\n';
    }
  }
}

}  // namespace kiln::tools

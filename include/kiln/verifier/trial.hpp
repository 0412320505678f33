#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <kiln/algorithms/term.hpp>
#include <kiln/verifier/guarded_array.hpp>
#include <kiln/verifier/job.hpp>
#include <kiln/verifier/sparse_pattern.hpp>

namespace kiln::verifier {

// The rows of a left operand repeat, and so do the columns of a right one, which lets the host know every element of
// a product of any size. The periods are primes, and so no tile's side.
inline constexpr std::int64_t row_period = 61;
inline constexpr std::int64_t col_period = 67;

/// An element of the matrix that repeats `A` without end.
inline ir::number periodic(const ir::host_array& A, std::int64_t i, std::int64_t j) {
  return A(i % A.rows, j % A.cols);
}

/// Builds the kernels, and runs none.
inline explanation explain(const algorithms::assignment& statement) {
  algorithms::statement_room room;
  expr::lowering out(room, expr::lowering::purpose::explain);
  out.assign({.view = {statement.to.ref}, .region = statement.to.region}, statement.value.lowered(out));
  return out.explain();
}

/// The arrays of a job, and its statement. It runs in any context on the queue of `home`.
class staged_job {
 public:
  staged_job(const context& home, const job& asked, std::int64_t gap, std::int64_t margin) : work(asked) {
    const auto add = [&](std::int64_t rows, std::int64_t cols, bool by_rows = false) {
      const std::int64_t leading = (by_rows ? cols : rows) + (cols == 1 ? 0 : gap);
      arrays.emplace_back(home, runtime::array_shape{work.type, rows, cols, by_rows, leading}, margin, work.batches);
    };
    const bool is_tt = work.kind == kinds::matrix_product_tt;
    if (work.kind == kinds::sparse_product) {
      add(pattern_.emplace(work.rows, work.depth).entries(), 1);
      add(work.depth, work.cols);
    } else if (multiplies()) {
      add(work.rows, work.depth, is_tt || work.kind == kinds::matrix_product_tn || work.kind == kinds::matrix_vector_t);
      add(work.depth, work.cols, is_tt || work.kind == kinds::matrix_product_nt);
    } else {
      add(work.rows, updates() ? 1 : work.cols, sweeps());
      add(updates() ? work.cols : work.rows, updates() ? 1 : work.cols, sweeps());
    }
    add(sums() ? 1 : work.rows, work.cols, work.result_by_rows);
  }

  algorithms::assignment statement(const context& where) const {
    using algorithms::term;
    const term x = arrays[0].in(where);
    const term y = arrays[1].in(where);
    const algorithms::array z = arrays[2].in(where);
    if (pattern_) return {z, term::sparse_product(pattern_->with(arrays[0].in(where)), y)};
    if (updates()) return {lower(z), z + each_col(x) * trans(each_col(y))};
    if (sums()) return {z, reduced(ir::opcode::reduce_all, ir::reducer::sum, x * y)};
    if (sweeps()) return {z, x - each_col(reduced(ir::opcode::reduce_rows, ir::reducer::sum, y))};
    if (scans()) return {z, cumsum(x) - y};
    return {z, multiplies() ? prod(x, y) : 2 * x + 3 * y};
  }

  job work;
  std::vector<guarded_array> arrays;  ///< the two operands and the result

 protected:
  bool multiplies() const {
    return kinds::is_product(work.kind) || work.kind.starts_with("matrix_vector") ||
           work.kind == kinds::residue_product;
  }
  bool updates() const { return work.kind == kinds::rank_update; }
  bool sweeps() const { return work.kind == kinds::line_sweep; }
  bool scans() const { return work.kind == kinds::scan; }
  bool sums() const { return work.kind == kinds::scalar_reduction; }

  std::optional<sparse_pattern> pattern_;  ///< of a sparse left operand, whose values are the first array
};

/// A job with a known answer. Its operands are integers from -3 to 3, so every sum is exact in any order, and a result
/// is compared without a tolerance. Odd sizes get misaligned lines.
class trial : public staged_job {
 public:
  trial(const context& home, const job& asked)
      : staged_job(home, asked, asked.rows % 4 != 0 ? 2 : 4, 64 + (asked.offset != 0 ? asked.offset : asked.rows % 4)) {
    std::vector<ir::host_array> x, y, z;
    const auto among_guards = [&](std::size_t array, const std::vector<ir::host_array>& members) {
      return arrays[array].among_guards(
          [&](auto i, auto j, auto member) { return periodic(members[static_cast<std::size_t>(member)], i, j); });
    };
    const ir::operand& left = arrays[0].at;
    const ir::operand& right = arrays[1].at;
    for (std::int64_t member = 0; member < work.batches; ++member) {
      x.push_back(integers(multiplies() ? std::min(left.rows, row_period) : left.rows, left.cols));
      y.push_back(integers(right.rows, multiplies() ? std::min(right.cols, col_period) : right.cols));
      z.push_back(updates() ? integers(work.rows, work.cols) : ir::host_array());
    }
    arrays[0].write(among_guards(0, x));
    arrays[1].write(among_guards(1, y));
    before_ = updates() ? among_guards(2, z) : arrays[2].guards();
    for (std::size_t member = 0; member < z.size(); ++member) compute(x[member], y[member], z[member]);
    expected_ = among_guards(2, z);
  }

  /// Runs it, and gives the first wrong element or spoilt guard in words, or nothing.
  std::string first_mismatch(const context& where) const {
    std::string found = before_;
    arrays[2].write(found);
    algorithms::fuse({statement(where)});
    where.finish();
    arrays[2].read(found);
    const std::size_t size = ir::size_of(work.type);
    for (std::size_t at = found == expected_ ? found.size() : 0; at < found.size(); at += size) {
      const ir::number is = ir::decoded(work.type, &found[at]);
      const ir::number right = ir::decoded(work.type, &expected_[at]);
      // Guards agree in their bytes, and the two zeros in their values.
      if (is == right || found.compare(at, size, expected_, at, size) == 0) continue;
      std::ostringstream words;
      words << "at " << work.sizes() << ", the "
            << (expected_.compare(at, size, expected_, 0, size) == 0 ? "guard" : "element") << " at offset "
            << static_cast<std::int64_t>(at / size - arrays[2].byte_of(0, 0) / size) << " is " << is << " and not "
            << right;
      return words.str();
    }
    return {};
  }

 private:
  ir::host_array integers(std::int64_t rows, std::int64_t cols) {
    ir::host_array made = ir::host_array::sample(work.type, rows, cols, seed_ += 7919);
    const auto whole = [](double part) { return std::copysign(1 + std::floor(5.9 * std::abs(part)), part); };
    for (ir::number& each : made.values)
      each = {whole(each.real()), ir::is_complex(work.type) ? whole(each.imag()) : 0};
    return made;
  }

  /// The statement, on the host.
  void compute(const ir::host_array& x, const ir::host_array& y, ir::host_array& z) const {
    if (pattern_) {
      z = pattern_->product(x, y);
      return;
    }
    if (!updates()) z = multiplies() ? host_product(x, y) : ir::host_array(arrays[2].at.rows, work.cols);
    if (scans()) {
      for (std::int64_t j = 0; j < work.cols; ++j) {
        ir::number sum = 0;
        for (std::int64_t i = 0; i < work.rows; ++i) z(i, j) = (sum += x(i, j)) - y(i, j);
      }
      return;
    }
    if (sweeps()) {
      for (std::int64_t i = 0; i < work.rows; ++i) {
        ir::number sum = 0;
        for (std::int64_t j = 0; j < work.cols; ++j) sum += y(i, j);
        for (std::int64_t j = 0; j < work.cols; ++j) z(i, j) = x(i, j) - sum;
      }
      return;
    }
    for (std::int64_t j = 0; j < work.cols && !multiplies(); ++j) {
      for (std::int64_t i = updates() ? j : 0; i < work.rows; ++i)
        z(sums() ? 0 : i, j) += updates() ? x(i) * y(j) : sums() ? x(i) * y(i) : 2.0 * x(i, j) + 3.0 * y(i, j);
    }
  }

  std::uint32_t seed_ = 1;
  std::string before_;
  std::string expected_;
};

}  // namespace kiln::verifier

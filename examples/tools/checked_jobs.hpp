#pragma once

#include <cstdint>
#include <vector>

#include <kiln/verifier/job.hpp>

// The sizes at which the tools check a kernel.
namespace kiln::tools {

namespace kinds = generator::kinds;
using verifier::job;
using verifier::job_over;

/// Every size up to 300, one dimension at a time, at offsets from 1 to 7. For matrix units they count from the least
/// sides that those take.
inline std::vector<job> sweep_of(profiles::profile_key key) {
  // Residues take no small product, and a sparse one has no edge that depends on a side.
  if (key.kind == kinds::residue_product || key.kind == kinds::sparse_product) return {};
  const bool on_units = key.kind == kinds::matrix_unit_product;
  const job least = kinds::is_product(key.kind) ? job{key.kind, key.type, 11, 7, 5} : job_over(key, 11, 7);
  std::vector<job> jobs;
  for (std::int64_t job::*side : {&job::rows, &job::cols, &job::depth}) {
    for (std::int64_t size = 1; size <= 300 && least.*side > 1; ++size) {
      job& next = jobs.emplace_back(least);
      next.*side = size;
      next.offset = 1 + size % 7;
      if (on_units)
        next = {key.kind, key.type, next.rows + 64, next.cols + 64, next.depth + 255, 1, false, next.offset};
    }
  }
  return jobs;
}

/// A job in the key's shape class whose odd sizes fill no tile or vector, and whose depth is enough to be split.
inline job awkward_job(profiles::profile_key key, const device& target) {
  using profiles::shape_class;
  if (key.kind == kinds::sparse_product) return {key.kind, key.type, 1031, 1, 20011};
  if (key.kind == kinds::residue_product) return {key.kind, key.type, 301, 275, 531};
  if (!kinds::is_product(key.kind)) return job_over(key, 1031, 523);
  if (key.kind == kinds::matrix_unit_product) return {key.kind, key.type, 2085, 2061, 1043};
  const auto product = [key](std::int64_t rows, std::int64_t cols) { return job{key.kind, key.type, rows, cols, 531}; };
  switch (key.shape) {
    case shape_class::tiny: return {key.kind, key.type, 27, 19, 37, 3};
    case shape_class::small: return product(59, 43);
    case shape_class::skinny16: return product(523, 11);
    case shape_class::skinny32: return product(523, 27);
    case shape_class::skinny64: return product(523, 59);
    case shape_class::skinny: return product(523, 107);
    case shape_class::modelled:
    case shape_class::deep: return {key.kind, key.type, 75, 43, 2083};
    default: break;
  }
  // The classes that are left depend on the number of compute units.
  for (job grown = product(99, 75);; grown = product(grown.rows + 128, grown.cols + 128)) {
    const shape_class shape = grown.variant_on(target).shape;
    if (shape == shape_class::large || (shape == shape_class::medium && key.shape != shape_class::large)) return grown;
  }
}

}  // namespace kiln::tools

#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <kiln/algorithms/krylov/lanczos.hpp>
#include <kiln/solvers/eigsh.hpp>

namespace kiln::detail {

KILN_DECL eigsh_outcome extreme_pairs(linear_operator& A, const runtime::array_ref& start, std::int64_t k,
                                      spectrum_end end, const eigsh_options& options) {
  const algorithms::array v = start;
  const std::int64_t n = v.rows();
  const double tolerance = options.tolerance.value_or(std::sqrt(algorithms::limits_of(v.type()).epsilon));
  if (is_nan(tolerance) || tolerance < 0) throw error("the tolerance of eigsh must be zero or more");
  if (A.size >= 0 && A.size != n)
    throw shape_error(concat({"eigsh has a matrix of ", A.size, "x", A.size, ", and a starting vector of ", n}));
  if (k < 0 || k > n) throw shape_error(concat({"a matrix of ", n, "x", n, " has no ", k, " eigenpairs"}));
  if (k == 0) {
    const runtime::array_ref none = algorithms::zeros(v.where(), ir::real_type(v.type()), 0).ref;
    return {none, algorithms::zeros(v.where(), v.type(), n, 0).ref, none, true};
  }
  if (!is_finite(algorithms::length_of(v)))
    throw numerical_error("the starting vector of eigsh has a NaN or an infinity");
  const runtime::keep_on_device for_all_products(A.dense);
  algorithms::lanczos search(A, v, k, end, tolerance);
  return search.pairs(search.run(options.max_iterations.value_or(200 * static_cast<std::size_t>(n))));
}

}  // namespace kiln::detail

#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>

#include <kiln/algorithms/svd.hpp>
#include <kiln/solvers/singular_values.hpp>

namespace kiln::detail {

inline double rank_factor(const runtime::array_ref& A, std::optional<double> tolerance) {
  if (!tolerance) return static_cast<double>(std::max(A.at.rows, A.at.cols)) * algorithms::limits_of(A.at.type).epsilon;
  if (!is_finite(*tolerance) || *tolerance < 0)
    throw error("the tolerance for singular values must be finite and not negative");
  return *tolerance;
}

KILN_DECL singular_refs singular_system_of(const runtime::array_ref& A, bool of_batch, bool has_vectors) {
  const runtime::keep_on_device for_all_passes(A);
  const auto [U, s, V] = of_batch ? algorithms::svd_of_batch(A, has_vectors) : algorithms::svd(A, has_vectors);
  return {U.ref, s.ref, V.ref};
}

KILN_DECL std::size_t rank_of(const runtime::array_ref& A, std::optional<double> tolerance) {
  const double factor = rank_factor(A, tolerance);
  const runtime::keep_on_device for_all_passes(A);
  return static_cast<std::size_t>(algorithms::scaled_svd(A, algorithms::scaled_svd::vectors::none).rank(factor));
}

KILN_DECL double condition_of(const runtime::array_ref& A) {
  const runtime::keep_on_device for_all_passes(A);
  const ir::host_array s = algorithms::scaled_svd(A, algorithms::scaled_svd::vectors::none).values;
  if (s.rows == 0) return 0;
  const double smallest = s(s.rows - 1).real();
  return smallest == 0 ? std::numeric_limits<double>::infinity() : s(0).real() / smallest;
}

KILN_DECL runtime::array_ref pseudo_inverse_of(const runtime::array_ref& A, std::optional<double> tolerance) {
  const runtime::keep_on_device for_all_passes(A);
  return algorithms::pseudo_inverse(A, rank_factor(A, tolerance)).ref;
}

KILN_DECL runtime::array_ref shortest_solutions_of(const runtime::array_ref& A, const runtime::array_ref& B,
                                                   std::optional<double> tolerance, bool by_rows) {
  const runtime::keep_on_device for_all_passes(A);
  return algorithms::shortest_solutions(A, B, rank_factor(A, tolerance), by_rows).ref;
}

}  // namespace kiln::detail

#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <kiln/algorithms/members.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/algorithms/scaling.hpp>
#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/unbounded_substitution.hpp>
#include <kiln/solvers/solve.hpp>

namespace kiln::detail {

/// Whether one triangle's solutions are sound, by its column of the report.
inline bool stayed_in_range(const ir::host_array& report, std::int64_t member, std::int64_t n, ir::element_type type) {
  const auto exponents = [&](std::int64_t i) { return report(i, member).real(); };
  const std::int64_t count = report.rows / 2 - n;
  double largest = std::numeric_limits<double>::lowest();
  double least_pivot = 0;
  for (std::int64_t j = 0; j < n; ++j) {
    if (algorithms::is_exponent_of_non_finite(exponents(j))) algorithms::refuse_non_finite(j);
    if (!is_finite(exponents(n + j)))
      throw numerical_error(concat({"the triangle is singular: column ", j, " has a zero on the diagonal"}));
    largest = std::max(largest, exponents(j));
    least_pivot = std::min(least_pivot, exponents(n + j));
  }
  const algorithms::limits range = algorithms::limits_of(type);
  for (std::int64_t side = 0; side < count; ++side) {
    const double given = exponents(2 * n + side);
    if (!is_finite(given)) continue;
    // The solution is at least about the right-hand side over the largest element, and a row that times its pivot.
    const bool may_underflow = given - largest + least_pivot < range.min_exponent + range.digits;
    if (may_underflow || !is_finite(exponents(2 * n + count + side))) return false;
  }
  return true;
}

KILN_DECL bool substitute_in_range(const runtime::array_ref& triangle, bool is_upper, const runtime::array_ref& sides) {
  using algorithms::column_exponents;
  const algorithms::array A = triangle, X = sides;
  if (A.empty()) return true;
  const std::int64_t n = A.rows(), count = X.cols(), members = count_of(A);
  const algorithms::array all =
      algorithms::packed_workspace(A.where(), ir::real_type(A.type()), 2 * (n + count), members);
  const algorithms::array report = cut_into(all, members);
  assign(report.slice(0, n), column_exponents(is_upper ? algorithms::upper(A) : algorithms::lower(A)));
  assign(report.slice(n, n), column_exponents(algorithms::trans(A.diag())));
  if (!X.empty()) {
    assign(report.slice(2 * n, count), column_exponents(X));
    solve_triangular(A, is_upper ? algorithms::upper_triangle : algorithms::lower_triangle, X);
    assign(report.slice(2 * n + count, count), column_exponents(X));
  }
  const ir::host_array exponents = download(all);
  if (members == 1) return stayed_in_range(exponents, 0, n, A.type());
  bool are_sound = true;
  algorithms::for_each_member(members,
                              [&](std::int64_t k) { are_sound &= stayed_in_range(exponents, k, n, A.type()); });
  return are_sound;
}

KILN_DECL void substitute_unbounded(const runtime::array_ref& A, bool is_upper, const runtime::array_ref& X) {
  const algorithms::kernel<primitives::unbounded_substitution> substitute(X);
  substitute(is_upper ? algorithms::backwards(A) : A, is_upper ? algorithms::upside_down(X) : X);
}

}  // namespace kiln::detail

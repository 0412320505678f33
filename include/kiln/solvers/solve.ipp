#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/algorithms/members.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/algorithms/scaling.hpp>
#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/unbounded_substitution.hpp>
#include <kiln/solvers/solve.hpp>

namespace kiln::detail {

/// It waits.
inline void require_regular(const algorithms::array& A, bool is_upper) {
  const std::int64_t n = A.rows();
  const algorithms::array report = algorithms::packed_workspace(A.where(), ir::real_type(A.type()), 2 * n);
  assign(report.slice(0, n), algorithms::column_exponents(is_upper ? algorithms::upper(A) : algorithms::lower(A)));
  assign(report.slice(n, n), algorithms::column_exponents(algorithms::trans(A.diag())));
  const ir::host_array exponents = download(report);
  for (std::int64_t j = 0; j < n; ++j) {
    if (algorithms::is_exponent_of_non_finite(exponents(j).real())) algorithms::refuse_non_finite(j);
    if (!is_finite(exponents(n + j)))
      throw numerical_error(concat({"the triangle is singular: column ", j, " has a zero on the diagonal"}));
  }
}

/// Whether the solutions of one triangle are sound, by its column of the report. It throws if the triangle is not.
inline bool stayed_in_range(const algorithms::array& A, bool is_upper, const ir::host_array& report, std::int64_t col) {
  const std::int64_t count = report.rows / 2 - 1;
  const auto exponents = report.values.begin() + col * report.rows;
  if (count == 0 || !std::all_of(exponents, exponents + report.rows, [](ir::number each) { return is_finite(each); }))
    require_regular(A, is_upper);

  const double least_pivot = std::min(0.0, exponents[2 * count].real());
  const algorithms::limits range = algorithms::limits_of(A.type());
  for (std::int64_t side = 0; side < count; ++side) {
    if (!is_finite(exponents[side])) continue;
    // A row's sum is its unknown times its pivot.
    const double found = exponents[count + side].real();
    if (!is_finite(found) || found + least_pivot < range.min_exponent + range.digits) return false;
  }
  return true;
}

// Whatever is wrong with a triangle shows on its diagonal or in the solution, so a sound one is read only once.
KILN_DECL bool substitute_in_range(const runtime::array_ref& triangle, bool is_upper, const runtime::array_ref& sides) {
  using algorithms::column_exponents;
  const algorithms::array A = triangle, X = sides;
  if (A.empty()) return true;
  const std::int64_t count = X.cols(), members = count_of(A);
  const algorithms::array all =
      algorithms::packed_workspace(A.where(), ir::real_type(A.type()), 2 * count + 2, members);
  const algorithms::array report = cut_into(all, members);
  if (count > 0) {
    assign(report.slice(0, count), column_exponents(X));
    solve_triangular(A, is_upper ? algorithms::upper_triangle : algorithms::lower_triangle, X);
    assign(report.slice(count, count), column_exponents(X));
  }
  const auto pivots = [&A](ir::reducer kind) {
    return logb(reduced(ir::opcode::reduce_all, kind, algorithms::sizes_of(A.diag())));
  };
  algorithms::fuse({{report.slice(2 * count, 1), pivots(ir::reducer::minimum)},
                    {report.slice(2 * count + 1, 1), pivots(ir::reducer::maximum)}});
  const ir::host_array exponents = download(all);
  if (members == 1) return stayed_in_range(A, is_upper, exponents, 0);
  bool are_sound = true;
  algorithms::for_each_member(
      members, [&](std::int64_t k) { are_sound &= stayed_in_range(member(A, k), is_upper, exponents, k); });
  return are_sound;
}

KILN_DECL void substitute_unbounded(const runtime::array_ref& A, bool is_upper, const runtime::array_ref& X) {
  const algorithms::kernel<primitives::unbounded_substitution> substitute(X);
  substitute(is_upper ? algorithms::backwards(A) : A, is_upper ? algorithms::upside_down(X) : X);
}

}  // namespace kiln::detail

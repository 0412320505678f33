#pragma once

#include <cstddef>
#include <vector>

#include <kiln/expr/reductions.hpp>
#include <kiln/solvers/lu.hpp>

namespace kiln {

namespace detail {

/// It waits.
template <ir::triangle Region, class T>
void require_regular_triangle(const matrix_view<const T>& A) {
  if (A.empty()) return;
  // The diagonal, made NaN by any element of its column that is not finite.
  const vector_view<T> report = workspace<T>(A.cols(), 1, A.context()).col(0);
  report = A.diag() + kiln::col_sum(0 * triangular<matrix_view<const T>, Region>(A));
  const std::vector<T> diagonal = report.to_host();
  for (std::size_t j = 0; j < diagonal.size(); ++j) {
    if (!is_finite(diagonal[j])) refuse_non_finite(j);
    if (diagonal[j] == T(0))
      throw numerical_error(concat({"the triangle is singular: column ", j, " has a zero on the diagonal"}));
  }
}

}  // namespace detail

/// The x with A x = b, for a vector or for each column of a matrix: by substitution if A is `lower(L)` or `upper(U)`,
/// and otherwise by `lu`. It waits, and throws numerical_error if A is singular or not finite.
template <detail::matrix_operand E, expr::array_operand B>
detail::solution_for<detail::solver_type<E, B>, B> solve(const E& A, const B& b) {
  using T = detail::solver_type<E, B>;
  if constexpr (detail::is_triangular<E>) {
    const matrix_view<const T> whole = detail::evaluated<T>(A.whole());
    detail::require_square("a triangular solve", whole);
    auto x = detail::right_hand_sides<T>(b, whole.rows(), whole.cols(), whole.context());
    detail::require_regular_triangle<E::is_upper ? ir::triangle::upper : ir::triangle::lower>(whole);
    detail::solve_triangular(whole, E::is_upper ? detail::upper_triangle : detail::lower_triangle,
                             detail::as_matrix<T>(x));
    return x;
  } else {
    return detail::lu_of<T>(A, detail::zero_pivot::refuse).solve(b);
  }
}

}  // namespace kiln

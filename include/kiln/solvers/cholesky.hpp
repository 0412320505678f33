#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/solvers/cholesky_block.hpp>
#include <kiln/solvers/operands.hpp>
#include <kiln/solvers/triangular.hpp>

namespace kiln {

namespace detail {

/// Factors some columns in place, from the diagonal down. Halving them makes each update as deep as it can be.
template <class T>
void factor_cholesky(const matrix_view<T>& columns, const cholesky_block& blocks, const substitution& leaves) {
  const auto height = static_cast<std::int64_t>(columns.rows());
  const auto width = static_cast<std::int64_t>(columns.cols());
  if (width <= blocks.leaf()) {
    const matrix_view<T> corner = columns.block(0, 0, width, width);
    blocks(access::window(corner));
    // X L^H = B is conj(L) X^T = B^T.
    return solve_triangular<T>(corner, {.upper = false, .unit_diagonal = false, .conjugate = true},
                               kiln::trans(columns.block(width, 0, height - width, width)), leaves);
  }
  const std::int64_t half = split_point(width, blocks.leaf());
  const matrix_view<T> right = columns.block(half, half, height - half, width - half);
  factor_cholesky(columns.block(0, 0, height, half), blocks, leaves);
  kiln::lower(right) -=
      kiln::prod(columns.block(half, 0, height - half, half), kiln::herm(columns.block(half, 0, width - half, half)));
  factor_cholesky(right, blocks, leaves);
}

}  // namespace detail

/// A = L L^H, from `cholesky(A)`. Copies share the factor, which never changes.
template <detail::solvable T>
class cholesky_factors {
 public:
  std::size_t size() const { return factor_().rows(); }

  /// Lower triangular, with a positive diagonal.
  matrix<T> L() const { return factor_(); }

  /// For a vector, or for each column of a matrix. It does not wait.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    auto x = detail::right_hand_sides<T>(b, size(), size(), device_.where);
    const detail::substitution leaves(device_, detail::element_type_of<T>);
    detail::solve_triangular<T>(factor_(), detail::lower_triangle, detail::as_matrix<T>(x), leaves);
    detail::solve_adjoint<T>(factor_(), detail::lower_triangle, detail::as_matrix<T>(x), leaves);
    return x;
  }

 private:
  friend struct detail::access;

  cholesky_factors(const matrix_view<const T>& A, const detail::solver_device& device)
      : device_(device), factor_(detail::workspace<T>(A.rows(), A.cols(), device.where)) {
    constexpr ir::element_type type = detail::element_type_of<T>;
    detail::require_square("a Cholesky factorisation", A);
    if (A.empty()) return;
    factor_() = lower(A);
    detail::factor_cholesky<T>(factor_(), detail::cholesky_block(device, type), detail::substitution(device, type));
    // Whatever is not finite reaches the diagonal of its row.
    const std::vector<T> diagonal = factor_().diag().to_host();
    for (std::size_t j = 0; j < size(); ++j) {
      if (!detail::is_finite(diagonal[j])) detail::refuse_non_finite(j, "row or column");
      if (std::real(diagonal[j]) <= 0) {
        throw numerical_error(
            detail::concat({"the matrix is not positive definite: column ", j, " has no positive pivot"}));
      }
    }
  }

  detail::solver_device device_;
  detail::shared_matrix<T> factor_;
};

/// Factors the Hermitian matrix whose lower triangle is that of `A`, or whose upper triangle is, given `upper(A)`.
/// It waits, and throws numerical_error if the matrix is not positive definite.
template <detail::matrix_operand E>
cholesky_factors<detail::solver_type<E>> cholesky(const E& A) {
  using T = detail::solver_type<E>;
  if constexpr (!detail::is_triangular<E>) {
    const matrix_view<const T> values = detail::evaluated<T>(A);
    return detail::access::make<cholesky_factors<T>>(values, detail::solver_device(values.context()));
  } else if constexpr (E::is_upper) {
    return kiln::cholesky(kiln::herm(A.whole()));
  } else {
    return kiln::cholesky(A.whole());
  }
}

}  // namespace kiln

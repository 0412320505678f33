#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <type_traits>

#include <kiln/expr/generated.hpp>
#include <kiln/solvers/batch_operands.hpp>

namespace kiln {

namespace algorithms {
class scaled_qr;
}

namespace detail {

/// Of A, or of its adjoint.
KILN_DECL shared_factors<algorithms::scaled_qr> factor_qr(const runtime::array_ref& A, bool of_adjoint);
/// A new array with the least-squares solutions, or for the factors of an adjoint the shortest. It overwrites B.
KILN_DECL runtime::array_ref solutions_of(const algorithms::scaled_qr& factors, bool of_adjoint,
                                          const runtime::array_ref& B, bool by_rows);
KILN_DECL void multiply_by_q(const algorithms::scaled_qr& factors, const runtime::array_ref& C);
KILN_DECL runtime::array_ref factor_of(const algorithms::scaled_qr& factors);

template <class T, class B>
solution_for<T, B> solve_with_qr(const shared_factors<algorithms::scaled_qr>& factors, const B& b) {
  const auto sides = right_hand_sides<T>(b, factors.rows, factors.cols, factors.where);
  return detail::owner_of<solution_for<T, B>>(
      solutions_of(*factors.held, factors.rows < factors.cols, access::ref(sides), lies_by_rows<B>));
}

}  // namespace detail

/// A = Q R, from `qr(A)`. Copies share the factors, which never change.
///
///     const kiln::qr_factors<double> factors = qr(A);
///     B = prod(factors.Q(), factors.R());
template <detail::solvable T>
class qr_factors {
 public:
  std::size_t rows() const { return factors_.rows; }
  std::size_t cols() const { return factors_.cols; }

  /// Orthonormal columns, as many as the shorter side of A.
  matrix<T> Q() const { return columns_of_Q(std::min(rows(), cols())); }
  /// The square unitary matrix that starts with those.
  matrix<T> full_Q() const { return columns_of_Q(rows()); }
  /// Upper triangular, with a real diagonal of either sign.
  matrix<T> R() const { return detail::owner_of<matrix<T>>(detail::factor_of(*factors_.held)); }

  /// Q and then R, for `auto [Q, R] = qr(A)`.
  template <std::size_t Which>
  matrix<T> get() const {
    return Which == 0 ? Q() : R();
  }

  /// The least-squares solution, for a vector or for each column of a matrix. It does not wait, and throws
  /// numerical_error if A is rank-deficient.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    if (rows() < cols()) {
      throw shape_error(detail::concat(
          {"the QR factors of a ", rows(), "x", cols(), " matrix do not give its shortest solution; use lstsq"}));
    }
    return detail::solve_with_qr<T>(factors_, b);
  }

  /// For each member of a batch.
  template <expr::array_operand B>
  requires detail::is_batch<B> matrix_batch<T> solve(const B& b)
  const {
    return detail::solved_together<T>(b, [&](const matrix<T>& all) { return solve(all); });
  }

 private:
  friend struct detail::access;
  explicit qr_factors(const runtime::array_ref& A) : factors_(detail::factor_qr(A, false)) {}

  matrix<T> columns_of_Q(std::size_t count) const {
    matrix<T> columns = identity<T>(rows(), count, factors_.where);
    detail::multiply_by_q(*factors_.held, detail::access::ref(columns));
    return columns;
  }

  detail::shared_factors<algorithms::scaled_qr> factors_;
};

/// Factors a matrix of any shape and rank with Householder reflections. It waits, and throws numerical_error if the
/// matrix is not finite.
///
///     B = qr(A).Q();
template <detail::matrix_operand E>
qr_factors<detail::solver_type<E>> qr(const E& A) {
  using T = detail::solver_type<E>;
  return detail::access::make<qr_factors<T>>(detail::evaluated<T>(A));
}

/// The x with the least |A x - b|; for a wide A, the shortest x with A x = b. It waits, and throws numerical_error if
/// A is rank-deficient or not finite.
///
///     x = lstsq(A, b);
template <detail::matrix_operand E, expr::array_operand B>
detail::solution_for<detail::solver_type<E, B>, B> lstsq(const E& A, const B& b) {
  using T = detail::solver_type<E, B>;
  const runtime::array_ref values = detail::evaluated<T>(A);
  const runtime::keep_on_device for_all_passes(values);
  return detail::solve_with_qr<T>(detail::factor_qr(values, values.at.rows < values.at.cols), b);
}

}  // namespace kiln

template <class T>
struct std::tuple_size<kiln::qr_factors<T>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Which, class T>
struct std::tuple_element<Which, kiln::qr_factors<T>> {
  using type = kiln::matrix<T>;
};

#ifndef KILN_COMPILED
#include <kiln/solvers/qr.ipp>
#endif

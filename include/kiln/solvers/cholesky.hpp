#pragma once

#include <cstddef>

#include <kiln/solvers/batch_operands.hpp>
#include <kiln/solvers/lu.hpp>

namespace kiln {

namespace algorithms {
class scaled_cholesky;
}

namespace detail {

KILN_DECL shared_factors<algorithms::scaled_cholesky> factor_cholesky(const runtime::array_ref& A,
                                                                      given_triangles given, condition_check check);
KILN_DECL void solve_in_place(const algorithms::scaled_cholesky& factors, const runtime::array_ref& X);
KILN_DECL runtime::array_ref factor_of(const algorithms::scaled_cholesky& factors);
KILN_DECL double log_determinant_of(const algorithms::scaled_cholesky& factors);

/// Since its sign is 1, it also converts to its logarithm.
template <solvable T>
struct positive_log_determinant : log_determinant<T> {
  operator real_type_of<T>() const { return this->log_abs; }
};

}  // namespace detail

/// A = L L^H, from `cholesky(A)`. Copies share the factor, which never changes.
///
///     const kiln::cholesky_factors<double> factors = cholesky(A);
///     L = factors.L();
template <detail::solvable T>
class cholesky_factors {
 public:
  std::size_t size() const { return factors_.rows; }

  /// Lower triangular, with a positive diagonal.
  matrix<T> L() const { return detail::owner_of<matrix<T>>(detail::factor_of(*factors_.held)); }

  /// For a vector, or for each column of a matrix. It does not wait.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    auto x = detail::right_hand_sides<T>(b, size(), size(), factors_.where);
    detail::solve_in_place(*factors_.held, detail::access::ref(x));
    return x;
  }

  /// For each member of a batch.
  template <expr::array_operand B>
  requires detail::is_batch<B> matrix_batch<T> solve(const B& b)
  const {
    return detail::solved_together<T>(b, [&](const matrix<T>& all) { return solve(all); });
  }

  matrix<T> inverse() const { return solve(identity<T>(size())); }

  /// The logarithm of the determinant, as a number or as a `log_determinant`. It waits.
  detail::positive_log_determinant<T> log_det() const {
    return {{T(1), static_cast<detail::real_type_of<T>>(detail::log_determinant_of(*factors_.held))}};
  }

 private:
  friend struct detail::access;
  cholesky_factors(const runtime::array_ref& A, detail::given_triangles given, condition_check check)
      : factors_(detail::factor_cholesky(A, given, check)) {}

  detail::shared_factors<algorithms::scaled_cholesky> factors_;
};

/// Factors a Hermitian matrix, whose upper triangle may also be all zero. Of `lower(A)` or `upper(A)`, it factors the
/// Hermitian matrix with that triangle. It waits, and throws numerical_error if the matrix is not Hermitian, or not
/// positive definite to working precision.
///
///     x = cholesky(A).solve(b);
template <detail::matrix_operand E>
cholesky_factors<detail::solver_type<E>> cholesky(const E& A, condition_check check = condition_check::on) {
  using T = detail::solver_type<E>;
  using detail::given_triangles;
  const auto factor = [check](const runtime::array_ref& values, given_triangles given) {
    return detail::access::make<cholesky_factors<T>>(values, given, check);
  };
  if constexpr (!detail::is_triangular<E>) {
    constexpr bool has_halves = expr::facts_of<E>.type == ir::element_type::half;
    return factor(detail::evaluated<T>(A), has_halves ? given_triangles::both_from_halves : given_triangles::both);
  } else if constexpr (E::is_upper) {
    return factor(detail::evaluated<T>(kiln::herm(A.whole())), given_triangles::lower);
  } else {
    return factor(detail::evaluated<T>(A.whole()), given_triangles::lower);
  }
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/cholesky.ipp>
#endif

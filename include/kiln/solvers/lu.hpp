#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/blas/options.hpp>
#include <kiln/expr/generated.hpp>
#include <kiln/solvers/batch_operands.hpp>

namespace kiln {

namespace algorithms {
class scaled_lu;
}

namespace detail {

/// `fraction` is near 1, or is 0.
struct scaled_determinant {
  std::complex<double> fraction;
  std::int64_t exponent = 0;

  std::complex<double> value() const {
    const auto limited = static_cast<int>(std::clamp<std::int64_t>(exponent, -100000, 100000));
    return {std::ldexp(fraction.real(), limited), std::ldexp(fraction.imag(), limited)};
  }
  std::complex<double> sign() const { return fraction == 0.0 ? fraction : fraction / std::abs(fraction); }
  double log_abs() const { return std::log(std::abs(fraction)) + static_cast<double>(exponent) * std::log(2.0); }
};

KILN_DECL shared_factors<algorithms::scaled_lu> factor_lu(const runtime::array_ref& A, lu_purpose purpose);
KILN_DECL void solve_in_place(const algorithms::scaled_lu& lu, const runtime::array_ref& X, kiln::blas::op change);
KILN_DECL void permute(const algorithms::scaled_lu& lu, const runtime::array_ref& X);
KILN_DECL runtime::array_ref factor_of(const algorithms::scaled_lu& lu, ir::triangle which);
KILN_DECL std::vector<std::size_t> permutation_of(const algorithms::scaled_lu& lu);
KILN_DECL scaled_determinant determinant_of(const algorithms::scaled_lu& lu);

}  // namespace detail

/// A determinant of any size: `sign * exp(log_abs)`. A singular matrix has 0 and minus infinity.
///
///     const kiln::log_determinant<double> size = log_det(A);
template <detail::solvable T>
struct log_determinant {
  T sign;
  detail::real_type_of<T> log_abs;
};

/// P A = L U, from `lu(A)`. Copies share the factors, which never change.
///
///     const kiln::lu_factors<double> factors = lu(A);
///     x = factors.solve(b);
template <detail::solvable T>
class lu_factors {
 public:
  std::size_t size() const { return lu_.rows; }

  /// Lower triangular, with ones on the diagonal.
  matrix<T> L() const { return detail::owner_of<matrix<T>>(detail::factor_of(*lu_.held, ir::triangle::lower)); }
  matrix<T> U() const { return detail::owner_of<matrix<T>>(detail::factor_of(*lu_.held, ir::triangle::upper)); }

  matrix<T> P() const {
    matrix<T> permuted = identity<T>(size(), lu_.where);
    detail::permute(*lu_.held, detail::access::ref(permuted));
    return permuted;
  }

  /// Row i of L U is row `permutation()[i]` of A. It waits.
  std::vector<std::size_t> permutation() const { return detail::permutation_of(*lu_.held); }

  /// For a vector, or for each column of a matrix. It does not wait, unless `change` makes the system that of the
  /// transpose or of the adjoint.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b, blas::op change = blas::op::none) const {
    auto x = detail::right_hand_sides<T>(b, size(), size(), lu_.where);
    detail::solve_in_place(*lu_.held, detail::access::ref(x), change);
    return x;
  }

  /// For each member of a batch.
  template <expr::array_operand B>
  requires detail::is_batch<B> matrix_batch<T> solve(const B& b, blas::op change = blas::op::none)
  const {
    return detail::solved_together<T>(b, [&](const matrix<T>& all) { return solve(all, change); });
  }

  matrix<T> inverse() const { return solve(identity<T>(size())); }

  /// It overflows or underflows only if the determinant itself does.
  T det() const { return detail::narrowed<T>(detail::determinant_of(*lu_.held).value()); }

  log_determinant<T> log_det() const {
    const detail::scaled_determinant found = detail::determinant_of(*lu_.held);
    return {detail::narrowed<T>(found.sign()), static_cast<detail::real_type_of<T>>(found.log_abs())};
  }

 private:
  friend struct detail::access;
  lu_factors(const runtime::array_ref& A, detail::lu_purpose purpose) : lu_(detail::factor_lu(A, purpose)) {}

  detail::shared_factors<algorithms::scaled_lu> lu_;
};

namespace detail {

template <class T, matrix_operand E>
lu_factors<T> lu_of(const E& source, lu_purpose purpose) {
  return access::make<lu_factors<T>>(evaluated<T>(source), purpose);
}

constexpr lu_purpose solving_with(condition_check check) {
  return check == condition_check::on ? lu_purpose::checked_solve : lu_purpose::unchecked_solve;
}

}  // namespace detail

/// Factors a square matrix with partial pivoting. It waits, and throws numerical_error if the matrix is singular to
/// working precision or not finite.
///
///     x = lu(A).solve(b);
template <detail::matrix_operand E>
lu_factors<detail::solver_type<E>> lu(const E& A, condition_check check = condition_check::on) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::solving_with(check));
}

/// The inverse of a square matrix, by `lu`. To apply it, `solve` is quicker and more accurate.
///
///     B = inverse(A);
template <detail::matrix_operand E>
auto inverse(const E& A, condition_check check = condition_check::on) {
  return detail::solution_for<detail::solver_type<E>, E>(kiln::lu(A, check).inverse());
}

/// The determinant, on the host. A singular matrix is no error.
///
///     std::cout << det(A);
template <detail::matrix_operand E>
detail::solver_type<E> det(const E& A) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::lu_purpose::determinant).det();
}

/// The determinant as a sign and a logarithm, for one that may be beyond the type's range.
///
///     std::cout << log_det(A).log_abs;
template <detail::matrix_operand E>
log_determinant<detail::solver_type<E>> log_det(const E& A) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::lu_purpose::determinant).log_det();
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/lu.ipp>
#endif

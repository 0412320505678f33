#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <tuple>
#include <utility>

#include <kiln/solvers/batch_operands.hpp>
#include <kiln/solvers/cholesky.hpp>
#include <kiln/solvers/qr.hpp>
#include <kiln/solvers/solve.hpp>

namespace kiln {

namespace algorithms {
class batch_lu;
class batch_cholesky;
class batch_qr;
}  // namespace algorithms

namespace detail {

KILN_DECL std::shared_ptr<const algorithms::batch_lu> factor_members(const batch_ref& A, lu_purpose purpose);
KILN_DECL std::shared_ptr<const algorithms::batch_cholesky> factor_members(const hermitian_ref& A,
                                                                           condition_check check);
KILN_DECL std::shared_ptr<const algorithms::batch_qr> factor_members(const batch_ref& A);
KILN_DECL void solve_into(const algorithms::batch_lu& factors, const runtime::array_ref& X, const runtime::array_ref& B,
                          kiln::blas::op change);
KILN_DECL void solve_into(const algorithms::batch_cholesky& factors, const runtime::array_ref& X,
                          const runtime::array_ref& B);
KILN_DECL void solve_into(const algorithms::batch_qr& factors, const runtime::array_ref& X,
                          const runtime::array_ref& B);
/// L or U, or for neither P.
KILN_DECL runtime::array_ref factor_of(const algorithms::batch_lu& factors, ir::triangle which);
KILN_DECL runtime::array_ref factor_of(const algorithms::batch_cholesky& factors);
/// R for `upper`, and otherwise Q.
KILN_DECL runtime::array_ref factor_of(const algorithms::batch_qr& factors, ir::triangle which);
/// The determinants, their signs, and the logarithms of their sizes, each as a batch of single elements.
KILN_DECL std::array<runtime::array_ref, 3> determinants_of(const algorithms::batch_lu& factors);
KILN_DECL runtime::array_ref log_determinants_of(const algorithms::batch_cholesky& factors);
/// X = T^-1 B. It waits, and throws if a triangle is singular or not finite.
KILN_DECL void substitute_members(const runtime::array_ref& triangles, bool is_upper, const runtime::array_ref& X,
                                  const runtime::array_ref& B);

}  // namespace detail

/// The determinants of a batch, of any size: `sign * exp(log_abs)`, with an element for each member.
///
///     const kiln::log_determinants<double> sizes = log_det(batch(A, 1));
template <detail::solvable T>
struct log_determinants {
  vector<T> sign;
  vector<detail::real_type_of<T>> log_abs;
};

/// P A = L U for each member, from `lu` of a batch. Copies share the factors, which never change. A right-hand side is
/// a batch, or one matrix or vector for all. The solutions for a vector are the columns of a matrix.
///
///     const kiln::batch_lu_factors<double> factors = lu(batch(A, 1));
///     X = factors.solve(b);
template <detail::solvable T>
class batch_lu_factors {
 public:
  std::size_t count() const { return shape_.count; }
  std::size_t size() const { return static_cast<std::size_t>(shape_.rows); }

  matrix_batch<T> L() const { return factor(ir::triangle::lower); }
  matrix_batch<T> U() const { return factor(ir::triangle::upper); }
  matrix_batch<T> P() const { return factor(ir::triangle::none); }

  /// It does not wait.
  template <expr::array_operand B>
  detail::batch_solution_for<T, B> solve(const B& b, blas::op change = blas::op::none) const {
    return detail::solve_members<T>(
        shape_, b, [&](const auto& X, const auto& sides) { detail::solve_into(*factors_, X, sides, change); });
  }

  matrix_batch<T> inverse() const { return solve(identity<T>(size())); }

  /// Each member's determinant. They wait.
  vector<T> det() const;
  log_determinants<T> log_det() const;

 private:
  friend struct detail::access;
  batch_lu_factors(const detail::batch_ref& A, detail::lu_purpose purpose)
      : factors_(detail::factor_members(A, purpose)), shape_(A) {}

  matrix_batch<T> factor(ir::triangle which) const {
    return detail::batch_of<T>({detail::factor_of(*factors_, which), count()});
  }

  std::shared_ptr<const algorithms::batch_lu> factors_;
  detail::batch_shape shape_;
};

/// A = L L^H for each member, from `cholesky` of a batch. It takes right-hand sides as `batch_lu_factors` does.
///
///     const kiln::batch_cholesky_factors<double> factors = cholesky(batch(A, 1));
///     x = factors.log_det();
template <detail::solvable T>
class batch_cholesky_factors {
 public:
  std::size_t count() const { return shape_.count; }
  std::size_t size() const { return static_cast<std::size_t>(shape_.rows); }

  matrix_batch<T> L() const { return detail::batch_of<T>({detail::factor_of(*factors_), count()}); }

  /// It does not wait.
  template <expr::array_operand B>
  detail::batch_solution_for<T, B> solve(const B& b) const {
    return detail::solve_members<T>(shape_, b,
                                    [&](const auto& X, const auto& sides) { detail::solve_into(*factors_, X, sides); });
  }

  matrix_batch<T> inverse() const { return solve(identity<T>(size())); }

  /// The logarithm of each determinant.
  vector<detail::real_type_of<T>> log_det() const {
    return detail::joined<vector<detail::real_type_of<T>>>({detail::log_determinants_of(*factors_), count()});
  }

 private:
  friend struct detail::access;
  batch_cholesky_factors(const detail::hermitian_ref& A, condition_check check)
      : factors_(detail::factor_members(A, check)), shape_(A.elements) {}

  std::shared_ptr<const algorithms::batch_cholesky> factors_;
  detail::batch_shape shape_;
};

/// A = Q R for each member, from `qr` of a batch. It takes right-hand sides as `batch_lu_factors` does.
///
///     const kiln::batch_qr_factors<double> factors = qr(batch(A, 1));
///     const auto [Q, R] = factors;
template <detail::solvable T>
class batch_qr_factors {
 public:
  std::size_t count() const { return shape_.count; }
  std::size_t rows() const { return static_cast<std::size_t>(shape_.rows); }
  std::size_t cols() const { return static_cast<std::size_t>(shape_.cols); }

  matrix_batch<T> Q() const { return detail::batch_of<T>({detail::factor_of(*factors_, ir::triangle::none), count()}); }
  matrix_batch<T> R() const {
    return detail::batch_of<T>({detail::factor_of(*factors_, ir::triangle::upper), count()});
  }

  /// Q and then R, for a structured binding.
  template <std::size_t Which>
  matrix_batch<T> get() const {
    return Which == 0 ? Q() : R();
  }

  /// The least-squares solutions. It does not wait, and throws numerical_error if a member is rank-deficient.
  template <expr::array_operand B>
  detail::batch_solution_for<T, B> solve(const B& b) const {
    if (count() > 0 && rows() < cols())
      throw shape_error(
          detail::concat({"a batch of ", rows(), "x", cols(), " matrices is too wide for least squares"}));
    return detail::solve_members<T>(shape_, b,
                                    [&](const auto& X, const auto& sides) { detail::solve_into(*factors_, X, sides); });
  }

 private:
  friend struct detail::access;
  explicit batch_qr_factors(const detail::batch_ref& A) : factors_(detail::factor_members(A)), shape_(A) {}

  std::shared_ptr<const algorithms::batch_qr> factors_;
  detail::batch_shape shape_;
};

/// Factors each member of a batch. They wait, and a numerical_error names the first member at fault.
///
///     X = lu(batch(A, 1)).solve(b) + cholesky(batch(A, 1)).solve(b) + qr(batch(A, 1)).solve(b);
template <detail::batched E>
batch_lu_factors<detail::solver_type<E>> lu(const E& A, condition_check check = condition_check::on) {
  using T = detail::solver_type<E>;
  return detail::access::make<batch_lu_factors<T>>(detail::members_of<T>(A), detail::solving_with(check));
}

template <detail::batched E>
batch_cholesky_factors<detail::solver_type<E>> cholesky(const E& A, condition_check check = condition_check::on) {
  using T = detail::solver_type<E>;
  return detail::access::make<batch_cholesky_factors<T>>(detail::hermitian_of<T>(A), check);
}

template <detail::batched E>
batch_qr_factors<detail::solver_type<E>> qr(const E& A) {
  using T = detail::solver_type<E>;
  return detail::access::make<batch_qr_factors<T>>(detail::members_of<T>(A));
}

/// Solves each member's system. The right-hand side is a batch, or one matrix or vector for all; the solutions for a
/// vector are the columns of a matrix. One matrix may also serve a batch of right-hand sides.
///
///     batch(X, 1) = solve(batch(A, 1), batch(B, 1)) + lstsq(batch(A, 1), B) + solve(A, batch(B, 1));
template <detail::batched E, expr::array_operand B>
detail::batch_solution_for<detail::solver_type<E, B>, B> solve(
    const E& A, const B& b, [[maybe_unused]] condition_check check = condition_check::on) {
  using T = detail::solver_type<E, B>;
  if constexpr (detail::is_triangular<E>) {
    const detail::batch_ref whole = detail::members_of<T>(A.whole());
    const runtime::array_ref triangles = detail::square_members("a triangular solve", whole);
    return detail::solve_members<T>(detail::batch_shape(whole), b, [&](const auto& X, const auto& sides) {
      detail::substitute_members(triangles, E::is_upper, X, sides);
    });
  } else {
    return detail::access::make<batch_lu_factors<T>>(detail::members_of<T>(A), detail::solving_with(check)).solve(b);
  }
}

template <detail::matrix_operand E, expr::array_operand B>
requires(!detail::is_batch<E> && detail::is_batch<B>)
    matrix_batch<detail::solver_type<E, B>> solve(const E& A, const B& b, condition_check check = condition_check::on) {
  using T = detail::solver_type<E, B>;
  return detail::solved_together<T>(b, [&](const matrix<T>& all) { return kiln::solve(A, all, check); });
}

template <detail::matrix_operand E, expr::array_operand B>
requires(!detail::is_batch<E> && detail::is_batch<B>) matrix_batch<detail::solver_type<E, B>> lstsq(const E& A,
                                                                                                    const B& b) {
  using T = detail::solver_type<E, B>;
  return detail::solved_together<T>(b, [&](const matrix<T>& all) { return kiln::lstsq(A, all); });
}

template <detail::batched E, expr::array_operand B>
detail::batch_solution_for<detail::solver_type<E, B>, B> lstsq(const E& A, const B& b) {
  using T = detail::solver_type<E, B>;
  return detail::access::make<batch_qr_factors<T>>(detail::members_of<T>(A)).solve(b);
}

/// The inverse of each member, and its determinant, on the device.
///
///     batch(B, 1) = inverse(batch(A, 1));
///     x = det(batch(A, 1)) + log_det(batch(A, 1)).log_abs;
template <detail::batched E>
matrix_batch<detail::solver_type<E>> inverse(const E& A, condition_check check = condition_check::on) {
  return kiln::lu(A, check).inverse();
}

template <detail::batched E>
vector<detail::solver_type<E>> det(const E& A) {
  using T = detail::solver_type<E>;
  const detail::batch_ref members = detail::members_of<T>(A);
  const auto found = detail::determinants_of(*detail::factor_members(members, detail::lu_purpose::determinant));
  return detail::joined<vector<T>>({found[0], members.count});
}

template <detail::batched E>
log_determinants<detail::solver_type<E>> log_det(const E& A) {
  using T = detail::solver_type<E>;
  const detail::batch_ref members = detail::members_of<T>(A);
  const auto found = detail::determinants_of(*detail::factor_members(members, detail::lu_purpose::determinant));
  return {detail::joined<vector<T>>({found[1], members.count}),
          detail::joined<vector<detail::real_type_of<T>>>({found[2], members.count})};
}

// Only a factorisation that is made for its determinants finds them, so these ask those of P and U.
template <detail::solvable T>
vector<T> batch_lu_factors<T>::det() const {
  return element_prod(kiln::det(P()), kiln::det(U()));
}

template <detail::solvable T>
log_determinants<T> batch_lu_factors<T>::log_det() const {
  log_determinants<T> found = kiln::log_det(U());
  found.sign = element_prod(found.sign, kiln::det(P()));
  return found;
}

}  // namespace kiln

template <class T>
struct std::tuple_size<kiln::batch_qr_factors<T>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Which, class T>
struct std::tuple_element<Which, kiln::batch_qr_factors<T>> {
  using type = kiln::matrix_batch<T>;
};

#ifndef KILN_COMPILED
#include <kiln/solvers/batches.ipp>
#endif

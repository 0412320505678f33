#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include <kiln/solvers/linear_operator.hpp>

namespace kiln {

namespace algorithms {
class approximate_inverse;
}

namespace detail {

using shared_inverse = shared_factors<algorithms::approximate_inverse>;

KILN_DECL shared_inverse inverse_of_diagonal(const runtime::array_ref& diagonal);
KILN_DECL shared_inverse incomplete_lu_of(const sparse_ref& A);
KILN_DECL shared_inverse multigrid_of(const sparse_ref& A);

/// The two vectors have one type, and do not overlap.
KILN_DECL void apply_inverse(const algorithms::approximate_inverse& M, const runtime::array_ref& to,
                             const runtime::array_ref& from);

template <class A>
sparse_matrix<iteration_type<A>> as_sparse(const A& matrix) {
  if constexpr (sparse_operand<A>) {
    return matrix;
  } else {
    return kiln::to_sparse(matrix);
  }
}

}  // namespace detail

/// An approximate inverse of a matrix, from `jacobi`, `ilu0` or `amg`. Make it once for many solves. Copies share it,
/// and it never changes. It serves systems of either precision, and a real one serves complex systems too.
///
///     const kiln::preconditioner<double> M = jacobi(A);
///     y = M(b);
template <detail::solvable T>
class preconditioner {
 public:
  std::size_t size() const { return inverse_.rows; }

  /// Neither form waits.
  template <expr::array_operand E>
  auto operator()(const E& r) const {
    using result = detail::solver_type<vector<T>, E>;
    vector<result> z;
    (*this)(vector<result>(kiln::cast<result>(r), inverse_.where), z);
    return z;
  }

  template <detail::solvable U>
  void operator()(const vector<U>& r, vector<U>& z) const {
    static_assert(ir::is_complex(detail::element_type_of<U>) || !ir::is_complex(detail::element_type_of<T>),
                  "kiln: a complex preconditioner needs a complex system");
    if (r.size() != size())
      throw shape_error(detail::concat({"a preconditioner for ", size(), " unknowns cannot take ", r.size()}));
    if (&r == &z) return (*this)(vector<U>(r), z);
    if (z.size() != size()) z = vector<U>(size(), inverse_.where);
    if (size() != 0) detail::apply_inverse(*inverse_.held, detail::access::ref(z), detail::access::ref(r));
  }

 private:
  friend struct detail::access;
  explicit preconditioner(const detail::shared_inverse& made) : inverse_(made) {}

  detail::shared_inverse inverse_;
};

/// Preconditioners for a square matrix, sparse or dense. `jacobi` divides by the diagonal. `ilu0` is an LU
/// factorisation that keeps to the stored entries, without pivoting. `amg` is a cycle of smoothed-aggregation
/// multigrid, for matrices like those of diffusion. Each waits, and a zero pivot or a value that is not finite is a
/// `numerical_error`.
///
///     x = gmres(A, b, {}, jacobi(A)).x + bicgstab(A, b, {}, ilu0(A)).x + gmres(A, b, {}, amg(A)).x;
template <detail::dense_or_sparse Matrix>
preconditioner<detail::iteration_type<Matrix>> jacobi(const Matrix& A) {
  using T = detail::iteration_type<Matrix>;
  if (A.rows() != A.cols())
    throw shape_error(detail::concat({"jacobi needs a square matrix, not ", A.rows(), "x", A.cols()}));
  const vector<T> diagonal(kiln::cast<T>(A.diag()));
  return detail::access::make<preconditioner<T>>(detail::inverse_of_diagonal(detail::access::ref(diagonal)));
}

template <detail::dense_or_sparse Matrix>
preconditioner<detail::iteration_type<Matrix>> ilu0(const Matrix& A) {
  const auto entries = detail::as_sparse(A);
  return detail::access::make<preconditioner<detail::iteration_type<Matrix>>>(
      detail::incomplete_lu_of(detail::access::ref(entries)));
}

template <detail::dense_or_sparse Matrix>
preconditioner<detail::iteration_type<Matrix>> amg(const Matrix& A) {
  const auto entries = detail::as_sparse(A);
  return detail::access::make<preconditioner<detail::iteration_type<Matrix>>>(
      detail::multigrid_of(detail::access::ref(entries)));
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/sparse/preconditioners.ipp>
#endif

#pragma once

#include <complex>
#include <type_traits>

#include <kiln/solvers/batch_operands.hpp>

namespace kiln {

namespace detail {

struct eigensystem_refs {
  runtime::array_ref values;
  runtime::array_ref vectors;
};

KILN_DECL eigensystem_refs hermitian_eigensystem(const hermitian_ref& A, bool of_batch, bool has_vectors);
KILN_DECL eigensystem_refs hermitian_eigensystem(const hermitian_ref& A, const hermitian_ref& B, bool of_batch,
                                                 bool has_vectors);
KILN_DECL eigensystem_refs general_eigensystem(const runtime::array_ref& A, bool has_vectors);

/// A vector of one matrix, or the matrix with that of each member of a batch as a column.
template <class T, bool OfBatch>
using vector_or_columns = std::conditional_t<OfBatch, matrix<T>, vector<T>>;
template <class T, bool OfBatch>
using matrix_or_batch = std::conditional_t<OfBatch, matrix_batch<T>, matrix<T>>;

template <class T, bool OfBatch>
vector_or_columns<T, OfBatch> as_vectors(const runtime::array_ref& made, [[maybe_unused]] std::size_t count) {
  if constexpr (OfBatch) {
    return joined<matrix<T>>({made, count});
  } else {
    return owner_of<vector<T>>(made);
  }
}

template <class T, bool OfBatch>
matrix_or_batch<T, OfBatch> as_matrices(const runtime::array_ref& made, [[maybe_unused]] std::size_t count) {
  if constexpr (OfBatch) {
    return batch_of<T>({made, count});
  } else {
    return owner_of<matrix<T>>(made);
  }
}

}  // namespace detail

/// Eigenvalues, and in the same order their vectors as columns. For a batch, `values` has a column for each member, and
/// `vectors` is a batch.
///
///     const kiln::eigensystem<kiln::vector<double>, kiln::matrix<double>> found = eigh(A);
///     x = found.values;
template <class Values, class Vectors>
struct eigensystem {
  Values values;
  Vectors vectors;
};

namespace detail {

template <bool HasVectors, class First, class... Second>
auto hermitian_solution(const First& A, const Second&... B) {
  using T = solver_type<First, Second...>;
  constexpr bool of_batch = (is_batch<First> || ... || is_batch<Second>);
  const hermitian_ref all[]{hermitian_of<T>(A), hermitian_of<T>(B)...};
  const std::size_t count = all[0].elements.count != 1 ? all[0].elements.count : all[sizeof...(B)].elements.count;
  const eigensystem_refs found = sizeof...(B) == 0
                                     ? hermitian_eigensystem(all[0], of_batch, HasVectors)
                                     : hermitian_eigensystem(all[0], all[sizeof...(B)], of_batch, HasVectors);
  if constexpr (HasVectors) {
    return eigensystem<vector_or_columns<real_type_of<T>, of_batch>, matrix_or_batch<T, of_batch>>{
        as_vectors<real_type_of<T>, of_batch>(found.values, count), as_matrices<T, of_batch>(found.vectors, count)};
  } else {
    return as_vectors<real_type_of<T>, of_batch>(found.values, count);
  }
}

template <class E>
using complex_solver_type = std::complex<real_type_of<solver_type<E>>>;

}  // namespace detail

/// The ascending eigenvalues of a Hermitian matrix, or of each in a batch, and with `eigh` their orthonormal vectors.
/// It reads the matrix as `cholesky` does. With B, which is positive definite, they solve A v = lambda B v, and V^H B V
/// is the identity. They wait, and throw numerical_error if a matrix is not Hermitian or not finite.
///
///     const auto [values, vectors] = eigh(A);
///     x = eigvalsh(lower(A));
template <detail::matrix_operand E>
auto eigh(const E& A) {
  return detail::hermitian_solution<true>(A);
}

template <detail::matrix_operand E, detail::matrix_operand F>
auto eigh(const E& A, const F& B) {
  return detail::hermitian_solution<true>(A, B);
}

template <detail::matrix_operand E>
auto eigvalsh(const E& A) {
  return detail::hermitian_solution<false>(A);
}

template <detail::matrix_operand E, detail::matrix_operand F>
auto eigvalsh(const E& A, const F& B) {
  return detail::hermitian_solution<false>(A, B);
}

/// The complex eigenvalues of any square matrix, in no set order, and with `eig` their right vectors. Each has length
/// 1, and its largest element is real. Of a real matrix, conjugate values are neighbours, and the one above the real
/// axis comes first. They wait, and throw numerical_error if the matrix is not finite.
///
///     const auto [values, vectors] = eig(A);
///     std::cout << max(abs(eigvals(A)));
template <detail::matrix_operand E>
eigensystem<vector<detail::complex_solver_type<E>>, matrix<detail::complex_solver_type<E>>> eig(const E& A) {
  static_assert(!detail::is_batch<E>, "kiln: eig takes one matrix; take a member of a batch with b[n]");
  using C = detail::complex_solver_type<E>;
  const auto [values, vectors] = detail::general_eigensystem(detail::evaluated<detail::solver_type<E>>(A), true);
  return {detail::owner_of<vector<C>>(values), detail::owner_of<matrix<C>>(vectors)};
}

template <detail::matrix_operand E>
vector<detail::complex_solver_type<E>> eigvals(const E& A) {
  static_assert(!detail::is_batch<E>, "kiln: eigvals takes one matrix; take a member of a batch with b[n]");
  return detail::owner_of<vector<detail::complex_solver_type<E>>>(
      detail::general_eigensystem(detail::evaluated<detail::solver_type<E>>(A), false).values);
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/eigenvalues.ipp>
#endif

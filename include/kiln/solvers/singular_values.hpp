#pragma once

#include <cstddef>
#include <optional>

#include <kiln/solvers/eigenvalues.hpp>

namespace kiln {

namespace detail {

struct singular_refs {
  runtime::array_ref U;
  runtime::array_ref s;
  runtime::array_ref V;
};

KILN_DECL singular_refs singular_system_of(const runtime::array_ref& A, bool of_batch, bool has_vectors);
KILN_DECL std::size_t rank_of(const runtime::array_ref& A, std::optional<double> tolerance);
KILN_DECL double condition_of(const runtime::array_ref& A);
KILN_DECL runtime::array_ref pseudo_inverse_of(const runtime::array_ref& A, std::optional<double> tolerance);
/// A new array. It overwrites B.
KILN_DECL runtime::array_ref shortest_solutions_of(const runtime::array_ref& A, const runtime::array_ref& B,
                                                   std::optional<double> tolerance, bool by_rows);

template <class T, matrix_operand E>
batch_ref one_or_members_of(const E& A) {
  if constexpr (is_batch<E>) {
    return members_of<T>(A);
  } else {
    return {evaluated<T>(A), 1};
  }
}

/// For a function that takes no batch.
template <class T, matrix_operand E>
runtime::array_ref one_matrix(const E& A) {
  static_assert(!is_batch<E>, "kiln: this takes one matrix; take a member of a batch with b[n]");
  return evaluated<T>(A);
}

}  // namespace detail

/// A = U diag(s) V^H. For a batch, `s` has a column for each member, and U and V are batches.
///
///     const kiln::singular_system<kiln::vector<double>, kiln::matrix<double>> found = svd(A);
///     B = prod(element_prod(found.U, each_row(found.s)), herm(found.V));
template <class Values, class Vectors>
struct singular_system {
  Vectors U;
  Values s;
  Vectors V;
};

/// The descending singular values of a matrix of any shape, or of each in a batch, and with `svd` as many vectors on
/// each side, which are orthonormal at any rank. They wait, and throw numerical_error if a matrix is not finite.
///
///     const auto [U, s, V] = svd(A);
///     x = svdvals(A);
template <detail::matrix_operand E>
auto svd(const E& A) {
  using T = detail::solver_type<E>;
  using real = detail::real_type_of<T>;
  constexpr bool of_batch = detail::is_batch<E>;
  const auto [members, count] = detail::one_or_members_of<T>(A);
  const auto [U, s, V] = detail::singular_system_of(members, of_batch, true);
  return singular_system<detail::vector_or_columns<real, of_batch>, detail::matrix_or_batch<T, of_batch>>{
      detail::as_matrices<T, of_batch>(U, count), detail::as_vectors<real, of_batch>(s, count),
      detail::as_matrices<T, of_batch>(V, count)};
}

template <detail::matrix_operand E>
auto svdvals(const E& A) {
  using T = detail::solver_type<E>;
  const auto [members, count] = detail::one_or_members_of<T>(A);
  return detail::as_vectors<detail::real_type_of<T>, detail::is_batch<E>>(
      detail::singular_system_of(members, detail::is_batch<E>, false).s, count);
}

/// The pseudo-inverse, and the rank. Singular values up to `tolerance` times the largest count as zero. By default that
/// is the longer side times the type's epsilon. They wait.
///
///     B = pinv(A);
///     std::cout << matrix_rank(A, 1e-6);
template <detail::matrix_operand E>
matrix<detail::solver_type<E>> pinv(const E& A, std::optional<double> tolerance = {}) {
  using T = detail::solver_type<E>;
  return detail::owner_of<matrix<T>>(detail::pseudo_inverse_of(detail::one_matrix<T>(A), tolerance));
}

template <detail::matrix_operand E>
std::size_t matrix_rank(const E& A, std::optional<double> tolerance = {}) {
  return detail::rank_of(detail::one_matrix<detail::solver_type<E>>(A), tolerance);
}

/// Asks `lstsq` for the shortest of the least-squares solutions, at any rank. `tolerance` is as for `pinv`.
///
///     x = lstsq(A, b, kiln::minimum_norm{}) + lstsq(A, b, kiln::minimum_norm{1e-6});
struct minimum_norm {
  std::optional<double> tolerance{};
};

template <detail::matrix_operand E, expr::array_operand B>
detail::solution_for<detail::solver_type<E, B>, B> lstsq(const E& A, const B& b, minimum_norm shortest) {
  using T = detail::solver_type<E, B>;
  const runtime::array_ref values = detail::one_matrix<T>(A);
  const auto sides = detail::right_hand_sides<T>(b, values.at.rows, values.at.cols, detail::context_of(values));
  return detail::owner_of<detail::solution_for<T, B>>(
      detail::shortest_solutions_of(values, detail::access::ref(sides), shortest.tolerance, detail::lies_by_rows<B>));
}

/// The largest singular value over the smallest, on the host. It is infinite if the smallest is 0, and 0 for an empty
/// matrix.
///
///     std::cout << cond(A);
template <detail::matrix_operand E>
detail::real_type_of<detail::solver_type<E>> cond(const E& A) {
  using T = detail::solver_type<E>;
  return static_cast<detail::real_type_of<T>>(detail::condition_of(detail::one_matrix<T>(A)));
}

/// The largest singular value of a matrix. Unlike the other norms it is computed at once, at the cost of `svdvals`.
///
///     std::cout << norm_2(A);
template <expr::device_operand E>
requires detail::matrix_operand<E>
auto norm_2(E&& A) {
  using T = detail::solver_type<E>;
  using real = detail::real_type_of<T>;
  const auto s = detail::owner_of<vector<real>>(detail::singular_system_of(detail::one_matrix<T>(A), false, false).s);
  return scalar<real>(s.size() == 0 ? 0 : s.to_host().front(), s.context());
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/singular_values.ipp>
#endif

#pragma once

#include <kiln/solvers/batch_operands.hpp>

namespace kiln {

namespace detail {

KILN_DECL runtime::array_ref exponential_of(const runtime::array_ref& A);

}  // namespace detail

/// The exponential of a square matrix, where `exp` takes that of each element. It waits, and throws numerical_error if
/// the matrix or its exponential is not finite.
///
///     y = prod(expm(0.5 * A), x);
template <detail::matrix_operand E>
matrix<detail::solver_type<E>> expm(const E& A) {
  static_assert(!detail::is_batch<E>, "kiln: expm takes one matrix; take a member of a batch with b[n]");
  using T = detail::solver_type<E>;
  return detail::owner_of<matrix<T>>(detail::exponential_of(detail::evaluated<T>(A)));
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/exponential.ipp>
#endif

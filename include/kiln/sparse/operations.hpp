#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <kiln/expr/products.hpp>
#include <kiln/expr/reductions.hpp>
#include <kiln/sparse/matrix.hpp>

namespace kiln::expr {

/// A leaf that reaches the product's `lower` as it is.
struct sparse_factor {
  static constexpr int calls = 2;
  const sparse_leaf* lower(lowering& /*out*/, element_type /*type*/) const { return matrix.get(); }

  std::shared_ptr<const sparse_leaf> matrix;
};

struct sparse_product {
  using kind = grammar::array_first;
  static constexpr facts describe(facts right, facts matrix) { return joined({right, matrix}); }
  static ir::node_id lower(lowering& out, facts known, ir::node_id right, const sparse_leaf* A) {
    return out.sparse_product(known.type, *A, right);
  }
};

}  // namespace kiln::expr

namespace kiln {

namespace detail {

template <class T, class U>
using sparse_result = sparse_matrix<host_type<ir::promote(element_type_of<T>, element_type_of<U>)>>;

template <class E>
concept device_scalar = expr::device_operand<E> && !expr::array_operand<E>;

}  // namespace detail

/// The transpose of a sparse matrix, plain or conjugated. The first call makes it and waits, and the matrix keeps it.
///
///     y = prod(trans(to_sparse(A)), x) + prod(herm(to_sparse(B)), x);
template <class T>
sparse_matrix<T> trans(const sparse_matrix<T>& A) {
  return detail::access::make<sparse_matrix<T>>(detail::transpose_of(detail::access::ref(A), false));
}

template <class T>
sparse_matrix<T> herm(const sparse_matrix<T>& A) {
  return detail::access::make<sparse_matrix<T>>(
      detail::transpose_of(detail::access::ref(A), ir::is_complex(detail::element_type_of<T>)));
}

/// With a vector or a dense matrix on either side of a sparse one, an expression. Of two sparse matrices, a new one,
/// which waits.
///
///     const kiln::sparse_matrix<double> S = to_sparse(A);
///     y = b - prod(prod(S, S), x);
template <class L, class R>
requires expr::some_on_device<L, R> && detail::sparse_operand<L>
auto prod(L&& a, R&& b) {
  constexpr expr::facts known{.type = detail::element_type_of<typename std::remove_cvref_t<L>::value_type>};
  return expr::apply<expr::sparse_product>(std::forward<R>(b),
                                           expr::make_leaf<known>(expr::sparse_factor{detail::access::ref(a)}));
}

template <class L, class R>
requires expr::some_on_device<L, R> && detail::sparse_operand<R>
auto prod(L&& a, R&& b) {
  if constexpr (expr::facts_of<L>.rank == expr::rank::matrix) {
    return kiln::trans(kiln::prod(kiln::trans(b), kiln::trans(std::forward<L>(a))));
  } else {
    return kiln::prod(kiln::trans(b), std::forward<L>(a));
  }
}

template <class T, class U>
detail::sparse_result<T, U> prod(const sparse_matrix<T>& A, const sparse_matrix<U>& B) {
  const detail::sparse_result<T, U>& left = A;
  const detail::sparse_result<T, U>& right = B;
  return detail::access::make<detail::sparse_result<T, U>>(
      detail::sparse_product(detail::access::ref(left), detail::access::ref(right)));
}

/// Arithmetic on sparse matrices makes new ones, at once. Entries that cancel stay stored. `*` and `/` take a scalar,
/// and touch only the stored entries.
///
///     kiln::sparse_matrix<double> S = kiln::sparse_matrix<double>::identity(3) - 0.5 * to_sparse(A);
///     S += -trans(S) / 2;
template <class T, class U>
detail::sparse_result<T, U> operator+(const sparse_matrix<T>& A, const sparse_matrix<U>& B) {
  const detail::sparse_result<T, U>& left = A;
  const detail::sparse_result<T, U>& right = B;
  return detail::access::make<detail::sparse_result<T, U>>(
      detail::sparse_sum(detail::access::ref(left), detail::access::ref(right)));
}

template <class T>
sparse_matrix<T> operator-(const sparse_matrix<T>& A) {
  return detail::with_values(A, -detail::values_of(A));
}

template <class T, class U>
detail::sparse_result<T, U> operator-(const sparse_matrix<T>& A, const sparse_matrix<U>& B) {
  return A + -B;
}

template <expr::host_scalar Number, class T>
auto operator*(const Number& factor, const sparse_matrix<T>& A) {
  return detail::with_values(A, factor * detail::values_of(A));
}

template <class T, expr::host_scalar Number>
auto operator*(const sparse_matrix<T>& A, const Number& factor) {
  return factor * A;
}

template <class T, expr::host_scalar Number>
auto operator/(const sparse_matrix<T>& A, const Number& divisor) {
  return detail::with_values(A, detail::values_of(A) / divisor);
}

template <class L, class R>
requires expr::some_on_device<L, R> && detail::sparse_operand<R>
auto operator*(L&& a, R&& b) {
  static_assert(detail::device_scalar<L>, "kiln: * takes a scalar; write prod(A, B) for the matrix product");
  return detail::with_values(b, std::forward<L>(a) * detail::values_of(b));
}

template <class L, class R>
requires expr::some_on_device<L, R> && detail::sparse_operand<L>
auto operator*(L&& a, R&& b) { return std::forward<R>(b) * a; }

template <class L, class R>
requires expr::some_on_device<L, R> && detail::sparse_operand<L>
auto operator/(L&& a, R&& b) {
  static_assert(detail::device_scalar<R>, "kiln: / takes a scalar; to solve a sparse system write gmres(A, b)");
  return detail::with_values(a, detail::values_of(a) / std::forward<R>(b));
}

template <class T, class U>
sparse_matrix<T>& operator+=(sparse_matrix<T>& A, const sparse_matrix<U>& B) {
  return A = A + B;
}

template <class T, class U>
sparse_matrix<T>& operator-=(sparse_matrix<T>& A, const sparse_matrix<U>& B) {
  return A = A - B;
}

template <class T, expr::host_scalar Number>
sparse_matrix<T>& operator*=(sparse_matrix<T>& A, const Number& factor) {
  return A = factor * A;
}

template <class T, expr::host_scalar Number>
sparse_matrix<T>& operator/=(sparse_matrix<T>& A, const Number& divisor) {
  return A = A / divisor;
}

/// The sums of a sparse matrix's rows or columns, and the root of the sum of its squares, as expressions.
///
///     y = (row_sum(to_sparse(A)) + col_sum(to_sparse(A))) / norm_frobenius(to_sparse(A));
template <class T>
auto row_sum(const sparse_matrix<T>& A) {
  return kiln::prod(A, kiln::constant<detail::real_type_of<T>>(A.cols(), 1));
}

template <class T>
auto col_sum(const sparse_matrix<T>& A) {
  return kiln::row_sum(kiln::trans(A));
}

template <class T>
auto norm_frobenius(const sparse_matrix<T>& A) {
  return kiln::norm_2(detail::values_of(A));
}

}  // namespace kiln

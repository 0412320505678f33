#pragma once

#include <kiln/ordering/algorithms.hpp>

namespace kiln {

namespace detail {

template <class E>
using sort_key = host_type<ir::arithmetic_type(ir::real_type(expr::facts_of<E>.type))>;

template <class E>
auto sorted_columns(E&& source) {
  using element = host_type<expr::numeric(ir::real_type(expr::facts_of<E>.type))>;
  auto keys = columns_of<sort_key<E>>(std::forward<E>(source));
  sort_columns(access::ref(keys), {nullptr, ir::by_columns(nullptr, ir::element_type::int32, 0, 0, 0)});
  if constexpr (std::same_as<element, half>) {
    return columns_of<half>(keys);
  } else {
    return keys;
  }
}

/// In int32.
template <class E>
auto order_of_columns(E&& source) {
  const auto keys = columns_of<sort_key<E>>(std::forward<E>(source));
  const ir::operand& shape = access::ref(keys).at;
  using indices =
      std::conditional_t<expr::facts_of<E>.rank == expr::rank::matrix, matrix<std::int32_t>, vector<std::int32_t>>;
  auto order = new_beside<indices>(access::ref(keys), shape.rows, shape.cols);
  sort_columns(access::ref(keys), access::ref(order));
  return order;
}

template <class T, class E>
using laid_out_like = matrix<T, std::conditional_t<expr::facts_of<E>.by_rows, row_major, column_major>>;

/// The transpose of a column-major matrix, or the matrix itself, as `T` in the layout of `E`.
template <class T, class E, bool Transposes, class Element>
laid_out_like<T, E> result_from(matrix<Element> columns) {
  if constexpr (Transposes) {
    return laid_out_like<T, E>(kiln::trans(columns));
  } else {
    return laid_out_like<T, E>(std::move(columns));
  }
}

}  // namespace detail

/// A new vector of the same elements, ascending, with NaN last; or the int64 indices that put them so. Equal elements
/// keep their order. The `row_` and `col_` forms sort each line of a matrix.
///
///     y = sort(x) + b[argsort(x)];
///     B = row_sort(A) + col_sort(A) + row_argsort(A) + col_argsort(A);
template <expr::device_operand E>
auto sort(E&& x) {
  detail::require_ordered<expr::rank::vector, E>();
  return detail::sorted_columns(std::forward<E>(x));
}

template <expr::device_operand E>
auto col_sort(E&& A) {
  detail::require_ordered<expr::rank::matrix, E>();
  auto columns = detail::sorted_columns(std::forward<E>(A));
  return detail::result_from<typename decltype(columns)::value_type, E, false>(std::move(columns));
}

template <expr::device_operand E>
auto row_sort(E&& A) {
  detail::require_ordered<expr::rank::matrix, E>();
  auto columns = detail::sorted_columns(kiln::trans(std::forward<E>(A)));
  return detail::result_from<typename decltype(columns)::value_type, E, true>(std::move(columns));
}

template <expr::device_operand E>
vector<std::int64_t> argsort(E&& x) {
  detail::require_ordered<expr::rank::vector, E>();
  return detail::order_of_columns(std::forward<E>(x));
}

template <expr::device_operand E>
auto col_argsort(E&& A) {
  detail::require_ordered<expr::rank::matrix, E>();
  return detail::result_from<std::int64_t, E, false>(detail::order_of_columns(std::forward<E>(A)));
}

template <expr::device_operand E>
auto row_argsort(E&& A) {
  detail::require_ordered<expr::rank::matrix, E>();
  return detail::result_from<std::int64_t, E, true>(detail::order_of_columns(kiln::trans(std::forward<E>(A))));
}

}  // namespace kiln

#pragma once

#include <kiln/expr/rearrangements.hpp>
#include <kiln/ordering/algorithms.hpp>

namespace kiln {

namespace detail {

template <class E>
using quantile_type = host_type<expr::floating(ir::real_type(expr::facts_of<E>.type))>;

template <class Result, class E>
Result quantiles_of_columns(E&& source, double q) {
  using computed = host_type<ir::arithmetic_type(element_type_of<quantile_type<E>>)>;
  constexpr bool is_own = !stored_as<E, computed>;
  const runtime::array_ref values = elements_of<computed>(std::forward<E>(source));
  auto result = new_beside<vector<quantile_type<E>>>(values, values.at.cols);
  quantile_of_columns(access::ref(result), values, is_own, q);
  if constexpr (expr::facts_of<Result>.rank == expr::rank::scalar) {
    Result single(result.context());
    access::ref(single) = access::ref(result);
    return single;
  } else {
    return result;
  }
}

}  // namespace detail

/// The value below which a share `q` of an array lies, by linear interpolation, as a device scalar; or that of each row
/// or column, as a vector. It is NaN if any element is, or if there are none. The median has a `q` of a half.
///
///     const double spread = quantile(x, 0.75) - median(x);
///     y = row_quantile(A, 0.1) + col_quantile(A, 0.9) + row_median(A) + col_median(A);
template <expr::array_operand E>
auto quantile(E&& x, double q) {
  detail::require_ordered<expr::facts_of<E>.rank, E>();
  using result = scalar<detail::quantile_type<E>>;
  if constexpr (expr::facts_of<E>.rank == expr::rank::vector) {
    return detail::quantiles_of_columns<result>(std::forward<E>(x), q);
  } else {
    using order = std::conditional_t<expr::facts_of<E>.by_rows, row_major, column_major>;
    return detail::quantiles_of_columns<result>(kiln::flatten(std::forward<E>(x), order{}), q);
  }
}

template <expr::device_operand E>
auto col_quantile(E&& A, double q) {
  detail::require_ordered<expr::rank::matrix, E>();
  return detail::quantiles_of_columns<vector<detail::quantile_type<E>>>(std::forward<E>(A), q);
}

template <expr::device_operand E>
auto row_quantile(E&& A, double q) {
  detail::require_ordered<expr::rank::matrix, E>();
  return kiln::col_quantile(kiln::trans(std::forward<E>(A)), q);
}

template <expr::array_operand E>
auto median(E&& x) {
  return kiln::quantile(std::forward<E>(x), 0.5);
}

template <expr::device_operand E>
auto row_median(E&& A) {
  return kiln::row_quantile(std::forward<E>(A), 0.5);
}

template <expr::device_operand E>
auto col_median(E&& A) {
  return kiln::col_quantile(std::forward<E>(A), 0.5);
}

}  // namespace kiln

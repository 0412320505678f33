#pragma once

#include <kiln/expr/rearrangements.hpp>

namespace kiln::expr {

/// The rows of an array that some indices name.
struct gather {
  using kind = grammar::indexing;
  static constexpr int calls = 2;

  static constexpr facts describe(facts array, facts indices) {
    facts all = joined({array});
    all.reduces = all.reduces || indices.reduces;
    all.refused = all.refused || indices.refused;
    return all;
  }

  static ir::node_id lower(lowering& out, facts /*known*/, ir::node_id array, ir::node_id indices) {
    return ir::gathered_rows(out.builder, array, indices);
  }
};

template <bool OfColumns, class E, class Indices>
auto gathered(E&& source, Indices&& indices) {
  if constexpr (OfColumns) {
    return kiln::trans(expr::apply<gather>(kiln::trans(std::forward<E>(source)), std::forward<Indices>(indices)));
  } else {
    return expr::apply<gather>(std::forward<E>(source), std::forward<Indices>(indices));
  }
}

template <class Advice, class Node, class Indices>
auto elements_at(const expression<Advice, Node>& x, Indices&& indices) {
  return expr::gathered<false>(x, std::forward<Indices>(indices));
}

/// A vector or a matrix whose elements can be written.
template <class Array>
concept writable =
    stored_operand<Array> && stand_in<std::remove_const_t<Array>>::is_writable &&
    !detail::is_triangular<std::remove_const_t<Array>> &&
    !detail::batch_operand<Array> && !(std::is_const_v<Array> && stand_in<std::remove_const_t<Array>>::is_container);

template <class Array>
auto view_of_all(Array& array) {
  if constexpr (facts_of<Array>.rank == rank::matrix) {
    return array.block(0, 0, array.rows(), array.cols());
  } else {
    return array.slice(0, array.size());
  }
}

/// Writing through indices takes a sort, so it is defined with the sorts, in <kiln/ordering.hpp>.
template <bool Adds>
struct scattering;

}  // namespace kiln::expr

namespace kiln {

/// The elements, rows or columns that some indices name, in an array that can be written. It is an expression, and also
/// a destination. Of repeated indices the last wins an assignment, and all count in `+=` and `-=`.
///
///     x[argsort(y)] = b;
///     take_rows(A, argsort(x)) += B;
template <class View, class Indices, bool OfColumns>
class picked : public decltype(expr::gathered<OfColumns>(std::declval<const View&>(), std::declval<const Indices&>())) {
 public:
  using gather = decltype(expr::gathered<OfColumns>(std::declval<const View&>(), std::declval<const Indices&>()));

  picked(const View& whole, const Indices& indices)
      : gather(expr::gathered<OfColumns>(whole, indices)), whole_(whole), indices_(indices) {}
  picked(const picked&) = default;

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  const picked& operator=(const picked& source) const { return scatter<false>(source); }

  template <class Source>
  const picked& operator=(Source&& source) const {
    return scatter<false>(std::forward<Source>(source));
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  template <class Source>
  const picked& operator+=(Source&& source) const {
    return scatter<true>(std::forward<Source>(source));
  }

  template <class Source>
  const picked& operator-=(Source&& source) const {
    if constexpr (expr::device_operand<Source>) {
      return scatter<true>(-std::forward<Source>(source));
    } else {
      return scatter<true>(-expr::host_operand<typename View::value_type>(source).value);
    }
  }

  template <class Factor>
  const picked& operator*=(Factor&& factor) const {
    return scatter<false>(*this * std::forward<Factor>(factor));
  }

  template <class Divisor>
  const picked& operator/=(Divisor&& divisor) const {
    return scatter<false>(*this / std::forward<Divisor>(divisor));
  }

  template <class Value>
  void fill(Value&& value) const {
    scatter<false>(std::forward<Value>(value));
  }

 private:
  template <bool Adds, class Source>
  const picked& scatter(Source&& source) const {
    constexpr bool is_defined = requires { sizeof(expr::scattering<Adds>); };
    static_assert(is_defined, "kiln: writing through indices needs <kiln/kiln.hpp> or <kiln/ordering.hpp>");
    if constexpr (is_defined)
      expr::scattering<Adds>::template run<OfColumns>(whole_, indices_, std::forward<Source>(source));
    return *this;
  }

  View whole_;
  Indices indices_;
};

template <class View, class Indices, bool OfColumns>
struct expr::stand_in<picked<View, Indices, OfColumns>> {
  static auto node(const typename picked<View, Indices, OfColumns>::gather& read) { return as_node(read); }
};

namespace detail {

template <bool OfColumns, class E, class Indices>
auto picked_from(E&& source, Indices&& indices) {
  using read = decltype(expr::gathered<OfColumns>(std::forward<E>(source), std::forward<Indices>(indices)));
  if constexpr (expr::facts_of<read>.refused || !expr::writable<std::remove_reference_t<E>>) {
    return expr::gathered<OfColumns>(std::forward<E>(source), std::forward<Indices>(indices));
  } else {
    const auto whole = expr::view_of_all(source);
    const auto kept = +std::forward<Indices>(indices);
    return picked<std::remove_const_t<decltype(whole)>, std::remove_const_t<decltype(kept)>, OfColumns>(whole, kept);
  }
}

}  // namespace detail

/// The rows or the columns that a vector of integers names; `x[indices]` takes the elements of a vector. An index that
/// is negative or too large is a shape_error, from the statement or from the next call that waits.
///
///     B = take_rows(A, argsort(x)) + take_cols(A, argsort(y));
template <expr::device_operand E, expr::device_operand Indices>
auto take_rows(E&& A, Indices&& indices) {
  return detail::picked_from<false>(std::forward<E>(A), std::forward<Indices>(indices));
}

template <expr::device_operand E, expr::device_operand Indices>
auto take_cols(E&& A, Indices&& indices) {
  return detail::picked_from<true>(std::forward<E>(A), std::forward<Indices>(indices));
}

}  // namespace kiln

#pragma once

#include <kiln/arrays/views.hpp>
#include <kiln/detail/index.hpp>
#include <kiln/expr/generated.hpp>
#include <kiln/expr/parts.hpp>

// Maps of indices. They take no kernel and no memory, and fuse into whatever reads them.
namespace kiln::expr {

struct rotation {
  static constexpr facts describe(facts array, facts /*down*/, facts /*right*/) { return joined({array}); }

  static ir::node_id lower(lowering& out, facts /*known*/, ir::node_id array, ir::node_id down, ir::node_id right) {
    return out.builder.roll(array, down, right);
  }
};

/// An array and some sizes, to an array of the rank `Result`.
template <rank Result, class Kind, ir::node_id (*Lower)(ir::builder&, ir::node_id, const sizes&)>
struct rearrangement {
  using kind = Kind;
  static constexpr int calls = 2;
  static constexpr facts describe(facts array, facts /*sizes*/) { return joined({array}).with(Result); }

  static ir::node_id lower(lowering& out, facts /*known*/, ir::node_id array, const sizes& given) {
    return Lower(out.builder, array, given);
  }
};

inline ir::node_id reshape_by(ir::builder& to, ir::node_id array, const sizes& shape) {
  if (shape[2] == 0) return ir::reshaped(to, array, shape[0], shape[1]);
  const auto [height, width] = to.sides(array, "reshape");
  const auto [rows, cols] = ir::shape_for(height, width, shape[0], shape[1]);
  return to.transpose(ir::reshaped(to, to.transpose(array), cols, rows));
}

inline ir::node_id tile_by(ir::builder& to, ir::node_id array, const sizes& times) {
  return ir::tiled(to, array, times[0], times[1]);
}

inline ir::node_id reverse_by(ir::builder& to, ir::node_id vector, const sizes& /*none*/) {
  const std::int64_t count = to.sides(vector, "reverse")[0];
  return ir::window(to, vector, {count - 1, count, -1}, {0, 1});
}

inline ir::node_id diff_by(ir::builder& to, ir::node_id vector, const sizes& /*none*/) {
  const std::int64_t all = to.sides(vector, "diff")[0];
  const std::int64_t count = all == 0 ? 0 : all - 1;
  const ir::node_id later = ir::window(to, vector, {all - count, count}, {0, 1});
  return to.element_wise(ir::opcode::subtract, to.type(vector),
                         ir::inputs(later, ir::window(to, vector, {0, count}, {0, 1})));
}

inline ir::node_id spread_on_diagonal(ir::builder& to, ir::node_id vector, const sizes& /*none*/) {
  return ir::diagonal_matrix(to, vector);
}

template <ir::triangle Side>
ir::node_id band_by(ir::builder& to, ir::node_id matrix, const sizes& above) {
  return ir::band_side(to, matrix, Side, above[0]);
}

struct kronecker {
  using kind = grammar::arrays;
  static constexpr int calls = 4;
  static constexpr facts describe(facts a, facts b) { return joined({a, b}).with(numeric); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id a, ir::node_id b) {
    return ir::kronecker(out.builder, known.type, a, b);
  }
};

/// One array below another, or with `Beside` to its right.
template <bool Beside, class Kind>
struct stacking {
  using kind = Kind;
  static constexpr int calls = 3;
  static constexpr facts describe(facts a, facts b) { return joined({a, b}); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id a, ir::node_id b) {
    ir::builder& to = out.builder;
    if (!Beside) return ir::stacked(to, known.type, a, b);
    const ir::node_id left = to.transpose(a);
    return to.transpose(ir::stacked(to, known.type, left, to.transpose(b)));
  }
};

/// A matrix as it is, and a vector as a matrix of one column, or of one row.
template <bool AsRow>
struct as_matrix {
  using kind = grammar::arrays;
  static constexpr facts describe(facts array) { return joined({array}).with(rank::matrix); }

  static ir::node_id lower(lowering& out, facts /*known*/, ir::node_id array) {
    return AsRow ? out.builder.transpose(array) : array;
  }
};

template <bool VectorIsRow, class E>
auto matrix_of(E&& array) {
  return expr::apply<as_matrix<VectorIsRow && facts_of<E>.rank == rank::vector>>(std::forward<E>(array));
}

template <class Operation, class First, class... Others>
auto folded(First&& first, Others&&... others) {
  if constexpr (sizeof...(Others) == 0) {
    return +std::forward<First>(first);
  } else {
    return expr::apply<Operation>(std::forward<First>(first), expr::folded<Operation>(std::forward<Others>(others)...));
  }
}

template <class T>
struct spaced_leaf : grid {
  using number = detail::host_type<ir::arithmetic_type(detail::element_type_of<T>)>;

  ir::node_id lower(lowering& out, auto type) const {
    ir::builder& to = builder_in(out);
    const auto given = [&to](auto value) { return to.host_scalar(parameter_of<decltype(type)::value>(value)); };
    // Halving first keeps the difference in range.
    using wide = std::conditional_t<is_std_complex<T>, std::complex<double>, double>;
    const wide step = rows < 3 ? 0.0 : (wide(last) / 2.0 - wide(first) / 2.0) / (static_cast<double>(rows - 1) / 2);
    const ir::node_id start = given(first);
    const ir::node_id end = given(last);
    return ir::evenly_spaced(to, type, start, end, given(step), rows);
  }

  static constexpr int calls = 2;
  number first;
  number last;
};

/// Whether a container's elements are stored in the order `Order`.
template <class E, class Order>
concept lies_in_order = stored_operand<E> && stand_in<std::remove_cvref_t<E>>::is_container &&
    (facts_of<E>.rank == rank::vector ||
     (facts_of<E>.rank == rank::matrix && facts_of<E>.by_rows == std::same_as<Order, row_major>));

template <class E>
using viewed_element =
    std::conditional_t<std::is_const_v<std::remove_reference_t<E>>, const typename std::remove_cvref_t<E>::value_type,
                       typename std::remove_cvref_t<E>::value_type>;

/// A view of all of a container, with another shape.
template <class View, class Container>
View viewed_as(Container& whole, std::int64_t wanted_rows, std::int64_t wanted_cols, bool by_rows) {
  runtime::array_ref part = detail::access::ref(whole);
  const auto [rows, cols] = ir::shape_for(part.at.rows, part.at.cols, wanted_rows, wanted_cols);
  part.at.rows = rows;
  part.at.cols = cols;
  part.at.row_stride = by_rows ? cols : 1;
  part.at.col_stride = by_rows ? 1 : rows;
  return detail::access::make<View>(std::move(part), detail::access::origin(whole));
}

}  // namespace kiln::expr

namespace kiln {

/// Moves each element `k` places on, or `down` and to the `right`, and brings those that pass the end back to the
/// start. A shift may be negative or large.
///
///     y = roll(x, 1) - 2 * x + roll(x, -1);
///     B = roll(A, 0, 3);
template <expr::device_operand E>
auto roll(E&& x, detail::index k) {
  return expr::apply<expr::rotation, expr::grammar::one_shift>(std::forward<E>(x), expr::int64_leaf(k.value),
                                                               expr::int64_leaf(0));
}

template <expr::device_operand E>
auto roll(E&& A, detail::index down, detail::index right) {
  return expr::apply<expr::rotation, expr::grammar::two_shifts>(std::forward<E>(A), expr::int64_leaf(down.value),
                                                                expr::int64_leaf(right.value));
}

/// The same elements in another shape, or as a vector. They are counted down the columns, or with `row_major{}` along
/// the rows. One side may be -1, for whatever fits. Of a container that is stored in that order, the result is a view.
///
///     B = reshape(2 * x, 2, -1);
///     flatten(A) = flatten(B, kiln::row_major{});
template <expr::device_operand E, detail::layout Order = column_major>
decltype(auto) reshape(E&& source, detail::index rows, detail::index cols, Order /*order*/ = {}) {
  constexpr bool by_rows = std::same_as<Order, row_major>;
  if constexpr (expr::lies_in_order<E, Order>) {
    return expr::viewed_as<detail::matrix_result<expr::viewed_element<E>, Order>>(source, rows.value, cols.value,
                                                                                  by_rows);
  } else {
    return expr::apply<expr::rearrangement<expr::rank::matrix, expr::grammar::array_first, expr::reshape_by>>(
        std::forward<E>(source), expr::sizes_leaf({rows.value, cols.value, by_rows}));
  }
}

template <expr::device_operand E, detail::layout Order = column_major>
decltype(auto) flatten(E&& source, Order /*order*/ = {}) {
  if constexpr (expr::lies_in_order<E, Order>) {
    return expr::viewed_as<detail::vector_result<expr::viewed_element<E>>>(source, -1, 1, false);
  } else {
    return expr::apply<expr::rearrangement<expr::rank::vector, expr::grammar::array_first, expr::reshape_by>>(
        std::forward<E>(source), expr::sizes_leaf({-1, 1, std::same_as<Order, row_major>}));
  }
}

/// Copies of a vector end to end, or of a matrix `down` and `across`. There a vector counts as a column.
///
///     y = tile(x, 3);
///     B = tile(A, 2, 1);
template <expr::device_operand E>
auto tile(E&& x, detail::index times) {
  return expr::apply<expr::rearrangement<expr::rank::vector, expr::grammar::vector_first, expr::tile_by>>(
      std::forward<E>(x), expr::sizes_leaf({times.value, 1}));
}

template <expr::device_operand E>
auto tile(E&& A, detail::index down, detail::index across) {
  return expr::apply<expr::rearrangement<expr::rank::matrix, expr::grammar::array_first, expr::tile_by>>(
      std::forward<E>(A), expr::sizes_leaf({down.value, across.value}));
}

/// The Kronecker product. That of two vectors is a vector, and beside a matrix a vector is a column.
///
///     C = kron(A, B);
template <expr::device_operand L, expr::device_operand R>
auto kron(L&& A, R&& B) {
  return expr::apply<expr::kronecker>(std::forward<L>(A), std::forward<R>(B));
}

/// A vector from its last element to its first; and the differences of its neighbours, which are one fewer.
///
///     y = reverse(x);
///     y = diff(x);
template <expr::device_operand E>
auto reverse(E&& x) {
  return expr::apply<expr::rearrangement<expr::rank::vector, expr::grammar::vector_first, expr::reverse_by>>(
      std::forward<E>(x), expr::sizes_leaf({}));
}

template <expr::device_operand E>
auto diff(E&& x) {
  return expr::apply<expr::rearrangement<expr::rank::vector, expr::grammar::vector_first, expr::diff_by>>(
      expr::apply<expr::conversion<expr::numeric(expr::facts_of<E>.type)>>(std::forward<E>(x)), expr::sizes_leaf({}));
}

/// Matrices side by side, or one below another; and vectors end to end. To `hstack` a vector is a column, and to
/// `vstack` a row.
///
///     C = vstack(hstack(A, x), hstack(B, y));
///     y = concatenate(x, b, x);
template <expr::device_operand First, expr::device_operand... Others>
auto hstack(First&& first, Others&&... others) {
  return expr::folded<expr::stacking<true, expr::grammar::matrices>>(
      expr::matrix_of<false>(std::forward<First>(first)), expr::matrix_of<false>(std::forward<Others>(others))...);
}

template <expr::device_operand First, expr::device_operand... Others>
auto vstack(First&& first, Others&&... others) {
  return expr::folded<expr::stacking<false, expr::grammar::matrices>>(
      expr::matrix_of<true>(std::forward<First>(first)), expr::matrix_of<true>(std::forward<Others>(others))...);
}

template <expr::device_operand First, expr::device_operand... Others>
auto concatenate(First&& first, Others&&... others) {
  return expr::folded<expr::stacking<false, expr::grammar::vectors>>(std::forward<First>(first),
                                                                     std::forward<Others>(others)...);
}

/// The square matrix with `x` on its diagonal. A product with it scales rows or columns.
///
///     B = prod(diag_matrix(x), A);
template <expr::device_operand E>
auto diag_matrix(E&& x) {
  return expr::apply<expr::rearrangement<expr::rank::matrix, expr::grammar::vector_first, expr::spread_on_diagonal>>(
      std::forward<E>(x), expr::sizes_leaf({}));
}

/// A matrix from diagonal `k` upwards, or from there downwards, and zero elsewhere. Diagonal 1 is above the main one.
///
///     B = upper(A, 1) + lower(A, -1);
template <expr::device_operand E>
auto upper(E&& A, detail::index k) {
  return expr::apply<
      expr::rearrangement<expr::rank::matrix, expr::grammar::matrix_first, expr::band_by<ir::triangle::upper>>>(
      std::forward<E>(A), expr::sizes_leaf({k.value}));
}

template <expr::device_operand E>
auto lower(E&& A, detail::index k) {
  return expr::apply<
      expr::rearrangement<expr::rank::matrix, expr::grammar::matrix_first, expr::band_by<ir::triangle::lower>>>(
      std::forward<E>(A), expr::sizes_leaf({k.value}));
}

/// `n` evenly spaced values, of which the first and the last are exact.
///
///     x = kiln::linspace<double>(0, 1, 101);
template <element T>
auto linspace(expr::host_operand<T> first, expr::host_operand<T> last, detail::index n,
              expr::optional_context where = {}) {
  static_assert(ir::is_floating(detail::element_type_of<T>),
                "kiln: linspace is floating; for integers write first + step * iota<T>(n)");
  return expr::generated<T, expr::rank::vector>(expr::spaced_leaf<T>{{n, 1, where}, first.value, last.value});
}

}  // namespace kiln

#pragma once

#include <kiln/arrays/parts.hpp>
#include <kiln/expr/products.hpp>
#include <kiln/expr/sizes.hpp>
#include <kiln/ir/rearranging.hpp>

// What the members `block`, `row`, `col`, `diag` and `slice` of an expression make. The checks are those of a view.
namespace kiln::expr {

template <part_kind Kind>
struct part {
  static constexpr int calls = 2;

  static constexpr facts describe(facts whole, facts /*sizes*/) {
    return joined({whole}).with(Kind == part_kind::block ? rank::matrix : rank::vector);
  }

  static ir::node_id lower(lowering& out, facts known, ir::node_id whole, const sizes& at) {
    ir::builder& to = out.builder;
    if (Kind == part_kind::row) whole = to.transpose(whole);
    const auto [rows, cols] = to.sides(whole, "a part");
    const ir::operand all = ir::by_columns(nullptr, known.type, rows, cols, rows);
    if constexpr (Kind == part_kind::block) {
      detail::block_of(all, at[0], at[1], at[2], at[3]);
      return ir::window(to, whole, {at[0], at[2]}, {at[1], at[3]});
    } else if constexpr (Kind == part_kind::diagonal) {
      const std::int64_t length = detail::diagonal_of(all, at[0]).rows;
      if (at[0] == 0) return to.diagonal(whole);
      return to.diagonal(ir::window(to, whole, {at[0] < 0 ? -at[0] : 0, length}, {at[0] > 0 ? at[0] : 0, length}));
    } else if constexpr (Kind == part_kind::slice) {
      detail::slice_of(all, at[0], at[1], at[2]);
      return ir::window(to, whole, {at[0], at[1], at[2]}, {0, 1});
    } else {
      detail::column_of(all, at[0], Kind == part_kind::row ? "row" : "column");
      return ir::window(to, whole, {0, rows}, {at[0], 1});
    }
  }
};

template <part_kind Kind, class Advice, class Node>
auto part_of(const expression<Advice, Node>& whole, std::array<std::int64_t, 4> at) {
  return expr::apply<part<Kind>, grammar::rules<>>(whole, sizes_leaf(at));
}

}  // namespace kiln::expr

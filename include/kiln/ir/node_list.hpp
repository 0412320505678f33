#pragma once

#include <cstdint>
#include <kiln/detail/list.hpp>
#include <kiln/ir/node.hpp>
#include <span>

namespace kiln::ir {

/// The nodes of a program that is being rewritten. Those that a rule leaves unused stay, and the planner ignores them.
struct node_list {
  detail::list<node> all;
  std::span<const std::int64_t> extents;

  node& operator[](node_id id) { return all[id]; }

  double size(extent_id id) const { return id == extent_any ? 1 : static_cast<double>(extents[id]); }

  node_id append(const node& next) {
    all.resize(all.size() + 1);
    all.back() = next;
    return static_cast<node_id>(all.size() - 1);
  }

  /// Whether it has its inputs' elements, or a function of them, in the same places or transposed.
  static bool passes_through(const node& top) {
    return top.op == opcode::transpose || top.op == opcode::stretch || top.op == opcode::user ||
           top.op == opcode::list || operation_of(top.op).arity != 0;
  }

  bool has_triangle(node_id id) const {
    if (id == no_node) return false;
    const node top = all[id];
    return (top.op == opcode::where && top.detail != 0) ||
           (passes_through(top) && (has_triangle(top.in[0]) || has_triangle(top.in[1])));
  }

  node_id transposed(node_id id) {
    const node top = all[id];
    return top.op == opcode::transpose ? top.in[0]
                                       : append({opcode::transpose, top.type, 0, inputs(id), 0, top.cols, top.rows});
  }

  node_id cast(element_type type, node_id id) {
    const node top = all[id];
    return top.type == type ? id : append({opcode::cast, type, 0, inputs(id), 0, top.rows, top.cols});
  }

  /// In `precision`, or in the operands' if that is more.
  node_id product(element_type precision, node_id left, node_id right) {
    const element_type type = promote(precision, promote(all[left].type, all[right].type));
    return append({opcode::product, type, 0, inputs(left, right), 0, all[left].rows, all[right].cols});
  }
};

}  // namespace kiln::ir

#pragma once

#include <kiln/ir/node_list.hpp>

namespace kiln::ir {

/// Moves a choice of rows and columns below the products and reductions that it is made from, so that they compute
/// only what is read.
class push_down {
 public:
  explicit push_down(node_list& nodes) : nodes_(nodes) {}

  /// Appends the reindex `next`, or something cheaper that has its value.
  node_id append(const node& next) {
    const node source = nodes_[next.in[0]];
    const bool is_separable = (next.in[1] == no_node || nodes_[next.in[1]].cols == extent_any) &&
                              (next.in[2] == no_node || nodes_[next.in[2]].rows == extent_any);
    const double kept = nodes_.size(next.rows) * nodes_.size(next.cols);
    if (!is_separable || kept == 0 || kept >= nodes_.size(source.rows) * nodes_.size(source.cols))
      return nodes_.append(next);
    return chosen(next.in[0], {next.in[1], next.rows}, {next.in[2], next.cols});
  }

 private:
  /// Some rows or columns. Without a map they are all of them.
  struct choice {
    node_id map = no_node;
    extent_id count = extent_any;
  };

  bool is_worth_entering(node_id id) {
    if (id == no_node) return false;
    const node top = nodes_[id];
    // A product knows a triangle's zeros only where they lie.
    if (top.op == opcode::product) return !nodes_.has_triangle(top.in[0]) && !nodes_.has_triangle(top.in[1]);
    return top.op == opcode::reduce_rows ||
           (node_list::passes_through(top) &&
            (is_worth_entering(top.in[0]) || is_worth_entering(top.in[1]) || is_worth_entering(top.in[2])));
  }

  choice turned(choice lines) { return {lines.map == no_node ? no_node : nodes_.transposed(lines.map), lines.count}; }

  node_id chosen(node_id id, choice rows, choice cols) {
    if (id == no_node) return id;
    node top = nodes_[id];
    if (top.rows == extent_any) rows = {};
    if (top.cols == extent_any) cols = {};
    if (rows.map == no_node && cols.map == no_node) return id;
    if (rows.map != no_node) top.rows = rows.count;
    if (cols.map != no_node) top.cols = cols.count;

    const bool repeats_a_column = top.op == opcode::reduce_rows && cols.map != no_node;
    if (top.op != opcode::list && (!is_worth_entering(id) || repeats_a_column))
      return nodes_.append({opcode::reindex, top.type, 0, inputs(id, rows.map, cols.map), 0, top.rows, top.cols});
    if (top.op == opcode::transpose) {
      const choice inner_rows = turned(cols);
      top.in[0] = chosen(top.in[0], inner_rows, turned(rows));
    } else if (top.op == opcode::product) {
      top.in[0] = chosen(top.in[0], rows, {});
      top.in[1] = chosen(top.in[1], {}, cols);
    } else {
      if (top.op == opcode::where) top.detail = 0;
      for (node_id& input : top.in) input = chosen(input, rows, cols);
    }
    return nodes_.append(top);
  }

  node_list& nodes_;
};

}  // namespace kiln::ir

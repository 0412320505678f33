#pragma once

#include <cstddef>
#include <cstdint>
#include <kiln/detail/config.hpp>
#include <kiln/ir/chains.hpp>
#include <kiln/ir/push_down.hpp>

namespace kiln::ir {

/// What the rules need to know of a context.
struct rewriting_terms {
  bool may_reorder = true;  ///< the sums of products may take any order
  bool has_doubles = true;
  bool is_cpu = false;
  double compute_units = 1;
  double spare_bytes = 1e9;  ///< a larger temporary is worth avoiding at some cost in time
};

/// Replaces parts of a program by cheaper ones, and leaves the planner hints. It runs for each statement, before the
/// plan is looked up, and so is the one pass that sees sizes. It keeps its memory from one program to the next.
class rewriter {
 public:
  /// Whether any rule can apply. Most statements are spared the copy.
  static bool may_change(const program& source) {
    bool has_matrix_product = false;
    bool has_lines = false;
    for (const node& each : source.nodes) {
      const bool is_product = each.op == opcode::product;
      if (each.op == opcode::reindex || (has_matrix_product && (is_product || is_reduction(each.op))) ||
          (is_product && source.nodes[each.in[1]].op == opcode::product) || (has_lines && each.op == opcode::stretch))
        return true;
      has_matrix_product = has_matrix_product || (is_product && each.cols != extent_one);
      has_lines = has_lines || each.op == opcode::reduce_rows;
    }
    return false;
  }

  /// The result is valid until the next call.
  program rewritten(program source, const rewriting_terms& terms) {
    nodes_.extents = source.extents;
    nodes_.all.resize(0);
    moved_.resize(source.nodes.size());
    assignments_.resize(source.assignments.size());
    reordering reorder(nodes_, terms.has_doubles);
    std::size_t id = 0;
    for (std::size_t n = 0; n < assignments_.size(); ++n) {
      assignment& each = assignments_[n] = source.assignments[n];
      for (; id < each.end; ++id) {
        node next = source.nodes[id];
        for (node_id& input : next.in) input = input == no_node ? no_node : moved_[input];
        // The rules add nodes, whose ids must stay in range.
        const bool has_room = nodes_.all.size() + source.nodes.size() < no_node / 2;
        moved_[id] = has_room && next.op == opcode::reindex ? push_down(nodes_).append(next)
                     : has_room && terms.may_reorder        ? reorder.append(next)
                                                            : nodes_.append(next);
      }
      each.source = each.region == triangle::none ? stored_by_scatter(moved_[each.source]) : moved_[each.source];
      each.end = static_cast<node_id>(nodes_.all.size());
    }
    for (node& each : nodes_.all) {
      if (each.op == opcode::reduce_rows) each.leaf = fit_of_lines(each, terms);
      const bool gives_vector = each.op == opcode::product && (each.rows == extent_one || each.cols == extent_one);
      if (is_reduction(each.op) || gives_vector) nest_products(each.in[each.rows == extent_one && gives_vector], terms);
    }
    source.nodes = {nodes_.all.begin(), nodes_.all.size()};
    source.assignments = {assignments_.begin(), assignments_.size()};
    return source;
  }

 private:
  /// Marks the products whose elements a reduction had better compute as it goes than read from a temporary.
  void nest_products(node_id id, const rewriting_terms& terms) {
    if (id == no_node) return;
    node& top = nodes_[id];
    if (top.rows <= extent_one || top.cols <= extent_one || top.rows == extent_any || top.cols == extent_any) return;
    if (top.op != opcode::product) {
      if (top.op == opcode::reindex || top.op == opcode::scan || top.op == opcode::sparse_product) return;
      for (const node_id input : top.in) nest_products(input, terms);
      return;
    }
    const double depth = nodes_.size(nodes_[top.in[0]].cols);
    const double results = nodes_.size(top.rows) * nodes_.size(top.cols);
    const bool outgrows_operands = results > depth * (nodes_.size(top.rows) + nodes_.size(top.cols));
    if (!is_floating(top.type) || top.type == element_type::half || depth == 0 || !outgrows_operands) return;
    if (depth <= most_nested_depth && results >= 1 << 20) {
      top.detail = static_cast<std::uint16_t>(depth);
    } else if (depth <= most_nested_depth || results * static_cast<double>(size_of(top.type)) > terms.spare_bytes) {
      top.detail = nested_in_a_loop;
    }
  }

  /// A group that sweeps lines takes them whole, so they must fit its cache, and be enough to fill the device.
  std::uint16_t fit_of_lines(const node& reduction, const rewriting_terms& terms) {
    const node& input = nodes_[reduction.in[0]];
    const double element_bytes = static_cast<double>(size_of(arithmetic_type(input.type)));
    const double lines = nodes_.size(input.rows);
    const double depth = nodes_.size(input.cols);
    const bool is_small = lines * depth <= 1 << 15;
    const bool fits_along = depth * element_bytes <= 1 << 18 && (is_small || lines >= terms.compute_units);
    // A CPU follows only so many streams. A GPU reads 32 bytes at least, and its units hold many groups each.
    const bool stays_cached = depth <= 512 || (depth <= 8192 && lines * depth * element_bytes <= 1 << 24);
    const bool fits_across =
        terms.is_cpu ? depth <= 32 : stays_cached && (is_small || lines * element_bytes >= 32 * terms.compute_units);
    return (fits_along ? lines_fit_along : 0) | (fits_across ? lines_fit_across : 0);
  }

  bool has_lines_or_product(node_id id) {
    if (id == no_node) return false;
    const node& top = nodes_[id];
    if (is_heavy(top.op) || top.op == opcode::reindex)
      return top.op == opcode::product || top.op == opcode::reduce_rows;
    return has_lines_or_product(top.in[0]) || has_lines_or_product(top.in[1]) || has_lines_or_product(top.in[2]);
  }

  /// Reading a product's result elsewhere would need a second kernel. Its own can write it elsewhere.
  node_id stored_by_scatter(node_id source) {
    node top = nodes_[source];
    const auto is_roll = [this](node_id map) { return map == no_node || nodes_[map].op == opcode::rolled_back; };
    if (top.op != opcode::reindex || !is_roll(top.in[1]) || !is_roll(top.in[2]) || !has_lines_or_product(top.in[0]))
      return source;
    top.op = opcode::scatter;
    for (node_id* const map : {&top.in[1], &top.in[2]}) {
      if (*map == no_node) continue;
      node inverse = nodes_[*map];
      inverse.op = opcode::rolled_on;
      *map = nodes_.append(inverse);
    }
    return nodes_.append(top);
  }

  node_list nodes_;
  detail::list<node_id> moved_;  ///< the new id of each node
  detail::list<assignment> assignments_;
};

}  // namespace kiln::ir

#pragma once

#include <array>
#include <cstddef>
#include <kiln/ir/node_list.hpp>
#include <span>

namespace kiln::ir {

/// The rules that change the order of a product's sums. Integers keep their order, which decides what overflows, and so
/// do halves, whose range is too small to gamble on.
class reordering {
 public:
  reordering(node_list& nodes, bool has_doubles) : nodes_(nodes), has_doubles_(has_doubles) {}

  /// Appends `next`, or something cheaper that has its value.
  node_id append(const node& next) {
    if (!may_move(next.type)) return nodes_.append(next);
    if (next.op == opcode::product) return cheapest_chain(next);
    const bool sums = is_reduction(next.op) && adds(static_cast<reducer>(next.detail));
    return sums ? cheapest_sum(next) : nodes_.append(next);
  }

 private:
  /// A longer chain is ordered this many factors at a time.
  static constexpr std::size_t most_factors = 10;

  struct chain {
    std::array<node_id, most_factors> factors;
    std::size_t count = 0;
    element_type precision;
    double written_cost = 0;
    /// Of the factors from [first] to [last]: the least count of multiply-adds, and the last factor on its left.
    std::array<std::array<double, most_factors>, most_factors> cost;
    std::array<std::array<std::size_t, most_factors>, most_factors> cut;
  };

  static bool may_move(element_type type) {
    return real_type(type) == element_type::float32 || real_type(type) == element_type::float64;
  }

  static bool adds(reducer kind) { return kind == reducer::sum || kind == reducer::mean; }

  /// A new order has other intermediate results, which floats might not hold. Vectors cost little more in double.
  element_type for_vectors(element_type type) const {
    return has_doubles_ ? promote(type, element_type::float64) : type;
  }

  /// Such a factor may have whole lines of zeros that are no terms. Once multiplied out, they would meet an infinity.
  bool is_oblong_triangle(node_id id) {
    return nodes_.size(nodes_[id].rows) != nodes_.size(nodes_[id].cols) && nodes_.has_triangle(id);
  }

  /// A product of two triangles may have such zeros too.
  bool keeps_zeros_apart(const chain& found) {
    int triangles = 0;
    for (const node_id factor : std::span(found.factors.data(), found.count)) {
      if (is_oblong_triangle(factor)) return false;
      triangles += nodes_.has_triangle(factor) ? 1 : 0;
    }
    return triangles <= 1;
  }

  /// Lists the factors of `id` or of its transpose, leaving room for `later` more.
  void gather(chain& found, node_id id, bool is_transposed, std::size_t later) {
    const node top = nodes_[id];
    if (top.op == opcode::transpose) return gather(found, top.in[0], !is_transposed, later);
    if (top.op == opcode::product && real_type(top.type) == found.precision && found.count + later + 2 <= most_factors)
      return gather_product(found, top, is_transposed, later);
    found.factors[found.count++] = is_transposed ? nodes_.transposed(id) : id;
  }

  void gather_product(chain& found, const node& product, bool is_transposed, std::size_t later) {
    found.written_cost +=
        nodes_.size(product.rows) * nodes_.size(product.cols) * nodes_.size(nodes_[product.in[0]].cols);
    gather(found, product.in[is_transposed ? 1 : 0], is_transposed, later + 1);
    gather(found, product.in[is_transposed ? 0 : 1], is_transposed, later);
  }

  node_id cheapest_chain(const node& product) {
    chain found;
    found.precision = real_type(product.type);
    gather_product(found, product, false, 0);
    for (std::size_t last = 0; last < found.count; ++last) {
      found.cost[last][last] = 0;
      for (std::size_t first = last; first-- > 0;) {
        const double results =
            nodes_.size(nodes_[found.factors[first]].rows) * nodes_.size(nodes_[found.factors[last]].cols);
        for (std::size_t cut = first; cut < last; ++cut) {
          const double cost = found.cost[first][cut] + found.cost[cut + 1][last] +
                              results * nodes_.size(nodes_[found.factors[cut]].cols);
          if (cut != first && cost >= found.cost[first][last]) continue;
          found.cost[first][last] = cost;
          found.cut[first][last] = cut;
        }
      }
    }
    // A small saving is not worth another rounding than the one that was written.
    const bool pays = found.cost[0][found.count - 1] < 0.75 * found.written_cost;
    if (!pays || !keeps_zeros_apart(found)) return nodes_.append(product);
    return nodes_.cast(product.type, multiplied(found, 0, found.count - 1));
  }

  node_id multiplied(const chain& found, std::size_t first, std::size_t last) {
    if (first == last) return found.factors[first];
    const node_id left = multiplied(found, first, found.cut[first][last]);
    const node_id right = multiplied(found, found.cut[first][last] + 1, last);
    const bool is_vector = nodes_[left].rows == extent_one || nodes_[right].cols == extent_one;
    return nodes_.product(is_vector ? for_vectors(found.precision) : found.precision, left, right);
  }

  /// The two factors of a product of matrices or of its transpose; no_node if `id` is neither.
  std::array<node_id, 2> factors_of(node_id id) {
    const node top = nodes_[id];
    if (top.op == opcode::transpose) {
      const auto [left, right] = factors_of(top.in[0]);
      if (left == no_node) return {no_node, no_node};
      return {nodes_.transposed(right), nodes_.transposed(left)};
    }
    const bool is_one = top.op == opcode::product && may_move(top.type) && top.rows > extent_one &&
                        top.cols > extent_one && !is_oblong_triangle(top.in[0]) && !is_oblong_triangle(top.in[1]);
    return {is_one ? top.in[0] : no_node, top.in[1]};
  }

  /// The sum or the mean of each row. That of a product is the left factor times that of the right one.
  node_id of_rows(const node& reduction, node_id terms) {
    const element_type precision = for_vectors(real_type(reduction.type));
    const auto [left, right] = factors_of(terms);
    if (left != no_node) return nodes_.product(precision, left, of_rows(reduction, right));
    return nodes_.append({opcode::reduce_rows, promote(precision, nodes_[terms].type), reduction.detail, inputs(terms),
                          0, nodes_[terms].rows, extent_one});
  }

  node_id cheapest_sum(node reduction) {
    const node terms = nodes_[reduction.in[0]];
    const element_type type = reduction.type;
    if (factors_of(reduction.in[0])[0] != no_node) {
      const node_id rows = of_rows(reduction, reduction.in[0]);
      if (reduction.op == opcode::reduce_rows) return nodes_.cast(type, rows);
      reduction.in[0] = rows;
      reduction.type = nodes_[rows].type;
      return nodes_.cast(type, nodes_.append(reduction));
    }

    // The sum of (A B) .* C is that of A .* (C B'), whose product is smaller if A is narrow; or the like for B.
    const bool is_weighted = terms.op == opcode::multiply && reduction.op == opcode::reduce_all &&
                             static_cast<reducer>(reduction.detail) == reducer::sum;
    for (std::size_t side = 0; is_weighted && side < 2; ++side) {
      const node weights = nodes_[terms.in[1 - side]];
      const bool is_tall = nodes_.size(terms.rows) > nodes_.size(terms.cols);
      const auto [left, right] = factors_of(is_tall ? nodes_.transposed(terms.in[side]) : terms.in[side]);
      if (left == no_node || weights.rows != terms.rows || weights.cols != terms.cols ||
          nodes_[is_tall ? right : left].type != terms.type || factors_of(terms.in[1 - side])[0] != no_node)
        continue;
      const double depth = nodes_.size(nodes_[left].cols);
      if (depth <= most_nested_depth || depth >= nodes_.size(nodes_[right].cols)) continue;
      const node_id turned = is_tall ? nodes_.transposed(terms.in[1 - side]) : terms.in[1 - side];
      const node_id small = nodes_.product(real_type(type), turned, nodes_.transposed(right));
      reduction.in[0] = nodes_.append(
          {opcode::multiply, terms.type, 0, inputs(left, small), 0, nodes_[left].rows, nodes_[left].cols});
      break;
    }
    return nodes_.append(reduction);
  }

  node_list& nodes_;
  bool has_doubles_;
};

}  // namespace kiln::ir

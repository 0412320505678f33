#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <kiln/expr/lowering.hpp>
#include <kiln/expr/node.hpp>

// The passes over a whole tree.
namespace kiln::expr {

/// Each node of a tree takes one call to ir::builder.
struct tree_size {
  int leaves = 0;
  int operations = 0;
  int batches = 0;  ///< among the leaves

  constexpr tree_size operator+(tree_size more) const {
    return {leaves + more.leaves, operations + more.operations, batches + more.batches};
  }
};

/// An operation or a leaf that takes several says so, as `calls`. The others count as leaves.
template <class Maker>
constexpr int further_calls() {
  if constexpr (requires { Maker::calls; }) return Maker::calls - 1;
  return 0;
}

template <class Node>
inline constexpr tree_size size_of_tree{1 + further_calls<typename Node::proto_child0>(), 0};
template <class Operation, class First, class... Others>
inline constexpr tree_size size_of_tree<node<Operation, First, Others...>> = size_of_tree<First> +
                                                                             (size_of_tree<Others> + ... +
                                                                              tree_size{further_calls<Operation>(), 1});

/// The planner and the generator recurse through a chain of operations, and so many fit a stack of 1 MiB.
inline constexpr int most_operations = 800;

template <int Leaves, int Operations, std::size_t Statements>
struct checked_room : lowering::memory<Operations <= most_operations ? Leaves + Operations : 0, Statements> {
  static_assert(Operations <= most_operations, "kiln: a statement or a fuse takes at most 800 operations; split it");
};

/// Room to lower a statement of each of the trees.
template <class... Nodes>
using room_for =
    checked_room<(size_of_tree<Nodes>.leaves + ...), (size_of_tree<Nodes>.operations + ...), sizeof...(Nodes)>;

/// The id of a node, or for a leaf of sizes those sizes.
template <class Node>
auto lower(const Node& node, lowering& out) {
  using operation = typename Node::proto_tag::operation;
  constexpr facts known = Node::known;
  const auto& tree = node.proto_expr_;
  if constexpr (std::same_as<decltype(tree.child0), array_leaf>) {
    return out.load(tree.child0, known.rank == rank::scalar);
  } else if constexpr (std::same_as<decltype(tree.child0), ir::parameter>) {
    return out.builder.host_number(tree.child0, known.type);
  } else if constexpr (Node::proto_arity_c == 0) {
    return tree.child0.lower(out, std::integral_constant<element_type, known.type>{});
  } else if constexpr (Node::proto_arity_c == 1) {
    return operation::lower(out, known, lower(tree.child0, out));
  } else {
    // In separate statements, so that every compiler gives the same program.
    const ir::node_id first = lower(tree.child0, out);
    const auto second = lower(tree.child1, out);
    if constexpr (Node::proto_arity_c == 2) {
      return operation::lower(out, known, first, second);
    } else {
      return operation::lower(out, known, first, second, lower(tree.child2, out));
    }
  }
}

template <class Node>
void assign(const destination& target, const Node& source) {
  room_for<Node> room;
  lowering out(room, lowering::purpose::run);
  out.assign(target, lower(source, out));
  out.run();
}

/// The rows and columns of an array expression. It runs nothing.
template <class Node>
std::array<std::int64_t, 2> shape_of(const Node& source) {
  room_for<Node> room;
  lowering out(room, lowering::purpose::explain);
  return out.builder.sides(lower(source, out), "asking for a size");
}

/// The time of the last write to any array in a tree.
template <class Node>
std::uint64_t last_write(const Node& node) {
  const auto& tree = node.proto_expr_;
  if constexpr (Node::proto_arity_c > 0) {
    std::uint64_t last = expr::last_write(tree.child0);
    const auto note = [&last](std::uint64_t time) { last = time > last ? time : last; };
    if constexpr (Node::proto_arity_c > 1) note(expr::last_write(tree.child1));
    if constexpr (Node::proto_arity_c > 2) note(expr::last_write(tree.child2));
    return last;
  } else if constexpr (std::same_as<decltype(tree.child0), array_leaf>) {
    return runtime::last_write(tree.child0.part);
  } else if constexpr (requires { tree.child0.last_write(); }) {
    return tree.child0.last_write();
  } else {
    return 0;
  }
}

}  // namespace kiln::expr

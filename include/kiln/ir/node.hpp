#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <kiln/ir/element_type.hpp>
#include <kiln/ir/opcode.hpp>
#include <kiln/ir/operand.hpp>
#include <kiln/ir/primitive.hpp>

namespace kiln::ir {

using node_id = std::uint16_t;
using operand_id = std::uint16_t;
inline constexpr node_id no_node = 0xffff;

/// Equal sizes share an id, so a plan can rely on two sizes being equal while knowing neither.
using extent_id = std::uint16_t;
inline constexpr extent_id extent_zero = 0;
inline constexpr extent_id extent_one = 1;
inline constexpr extent_id extent_any = 0xffff;  ///< of a scalar or a broadcast, which fits whatever it meets

/// One operation. It holds no size, address or value, and no padding: its bytes are part of a plan's key.
struct node {
  opcode op;
  element_type type;
  std::uint16_t detail;
  std::array<node_id, 3> in;  ///< earlier nodes
  /// A load's operand, a call's callee, an extent's id or a parameter's slot, whose detail is the first of equal value.
  std::uint16_t leaf;
  extent_id rows;
  extent_id cols;
};
static_assert(sizeof(node) == 16 && std::has_unique_object_representations_v<node>);

// Hints from the rewriter. A product with a detail is computed where each element is used: the detail is its depth, or
// says that the depth is not known. The leaf of a reduction of rows says in which layouts a group can hold its lines.
inline constexpr std::uint16_t most_nested_depth = 32;
inline constexpr std::uint16_t nested_in_a_loop = 0xffff;
inline constexpr std::uint16_t lines_fit_along = 1;
inline constexpr std::uint16_t lines_fit_across = 2;

/// The inputs of a node that has fewer than three.
constexpr std::array<node_id, 3> inputs(node_id a, node_id b = no_node, node_id c = no_node) { return {a, b, c}; }

/// A host scalar, already in the arithmetic type that the kernel takes.
struct parameter {
  std::array<std::byte, 16> bytes;
  element_type type;

  friend bool operator==(const parameter&, const parameter&) = default;
};

template <class Value>
parameter parameter_holding(const Value& value, element_type type) {
  parameter made{{}, type};
  std::memcpy(made.bytes.data(), &value, sizeof value);
  return made;
}

template <class Value>
Value value_in(const parameter& held) {
  Value value{};
  std::memcpy(&value, held.bytes.data(), sizeof value);
  return value;
}

struct assignment {
  operand_id destination;
  node_id source;
  node_id end;  ///< the nodes before this one belong to this assignment or to earlier ones
  triangle region;
  std::uint8_t unused;
};
static_assert(sizeof(assignment) == 8 && std::has_unique_object_representations_v<assignment>);

/// A plan records overlaps in one 64-bit mask for each operand.
inline constexpr std::size_t max_assignments = 64;

/// Assignments to run in order, in flat form.
struct program {
  std::span<const node> nodes;
  std::span<const assignment> assignments;
  std::span<operand> operands;
  std::span<const parameter> parameters;
  std::span<const std::int64_t> extents;
  std::span<const callee> callees{};
  std::int64_t batches = 1;  ///< the program runs once for each member of its batches
};

}  // namespace kiln::ir

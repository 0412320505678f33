#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include <kiln/expr/destination.hpp>
#include <kiln/ir/builder.hpp>
#include <kiln/runtime/array_ref.hpp>
#include <kiln/types/explanation.hpp>

namespace kiln::expr {

/// The tracker of `container`, which it keeps in `known` from the first call on.
KILN_DECL std::shared_ptr<container_tracker> tracker_of(runtime::array_ref& container,
                                                        std::shared_ptr<container_tracker>& known);

/// New storage for a container, which it takes once its statement has been accepted.
struct replacement {
  runtime::array_ref* container = nullptr;
  runtime::array_ref fresh;
};

/// Turns trees into one program, and runs or explains it. Templates end here.
class lowering {
 public:
  enum class purpose : std::uint8_t { run, explain };

  /// Room for statements that take `Calls` calls of the builder in all: on the stack, unless they are long.
  template <int Calls, std::size_t Statements>
  struct memory {
    using program = ir::builder_memory<(Calls + Statements) * ir::builder::most_nodes_per_call, Statements>;

    struct on_stack {
      program& operator*() { return held; }
      program held;
    };
    struct on_heap {
      program& operator*() { return *held; }
      std::unique_ptr<program> held{new program};
    };

    std::conditional_t<sizeof(program) <= (96 << 10), on_stack, on_heap> nodes;
    std::array<replacement, Statements> replacements;
    std::array<const kept_destination*, Statements> outdated;
  };

  template <int Calls, std::size_t Statements>
  lowering(memory<Calls, Statements>& room, purpose goal)
      : builder(*room.nodes), replacements_(room.replacements.data()), outdated_(room.outdated), goal_(goal) {
    builder.same_elements = runtime::same_elements;
  }

  /// Notes that the statement needs this engine, if it is not null.
  KILN_DECL void use(const std::shared_ptr<runtime::engine>& owner);
  KILN_DECL ir::node_id load(const array_leaf& leaf, bool is_scalar);
  /// It takes the room of two calls.
  KILN_DECL ir::node_id sparse_product(ir::element_type type, const sparse_leaf& A, ir::node_id right);
  KILN_DECL void assign(const destination& target, ir::node_id source);

  /// Call for every kept statement before any is lowered, so that all read the array that one of them writes.
  KILN_DECL void expect(const kept_destination& target);
  KILN_DECL void assign_kept(const kept_destination& target, ir::node_id source);

  /// That of the operands so far, or else the default context's.
  KILN_DECL const std::shared_ptr<runtime::engine>& engine();

  KILN_DECL void run();
  KILN_DECL explanation explain();

  ir::builder builder;
  bool has_empty_batch = false;

 private:
  KILN_DECL const runtime::array_ref& current(const runtime::array_ref& part, const void* origin, bool is_whole);
  KILN_DECL const runtime::array_ref& current(const array_leaf& leaf);

  replacement* replacements_;
  std::size_t replaced_ = 0;
  ir::bounded_list<const kept_destination*> outdated_;  ///< whose containers have had new storage since
  purpose goal_;
  const std::shared_ptr<runtime::engine>* engine_ = nullptr;
};

}  // namespace kiln::expr

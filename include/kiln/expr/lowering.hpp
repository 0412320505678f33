#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <kiln/explanation.hpp>
#include <kiln/ir/builder.hpp>
#include <kiln/runtime/window.hpp>

namespace kiln::expr {

/// A container or a view as an expression holds it.
struct array_leaf {
  runtime::window part;
  const void* origin = nullptr;  ///< the window of the container that it came from; compared, never followed
  bool is_whole = false;
};

/// Where an assignment goes.
struct destination {
  runtime::window* container = nullptr;  ///< which may be given a new shape
  array_leaf view{};                     ///< used if there is no container
  bool by_rows = false;
  ir::triangle region = ir::triangle::none;
};

/// New storage for a container, which it takes once its statement has been accepted.
struct replacement {
  runtime::window* container = nullptr;
  runtime::window fresh;
};

/// Turns trees into one program, and runs or explains it. Templates end here.
class lowering {
 public:
  enum class purpose : std::uint8_t { run, explain };

  /// Room on the stack for statements that take `Calls` calls of the builder in all.
  template <int Calls, std::size_t Statements>
  struct memory {
    ir::builder_memory<(Calls + Statements) * ir::builder::most_nodes_per_call, Statements> program;
    std::array<replacement, Statements> replacements;
  };

  template <int Calls, std::size_t Statements>
  lowering(memory<Calls, Statements>& room, purpose goal)
      : builder(room.program), replacements_(room.replacements), goal_(goal) {}

  /// Notes that the statement needs this engine, if it is not null.
  KILN_DECL void use(const std::shared_ptr<runtime::engine>& owner);
  KILN_DECL ir::node_id load(const array_leaf& leaf, bool is_scalar);
  KILN_DECL void assign(const destination& target, ir::node_id source);

  KILN_DECL void run(std::int64_t batches = 1);
  KILN_DECL explanation explain();

  ir::builder builder;

 private:
  KILN_DECL const runtime::window& current(const runtime::window& part, const void* origin, bool is_whole);
  KILN_DECL const std::shared_ptr<runtime::engine>& engine();

  std::span<replacement> replacements_;
  std::size_t replaced_ = 0;
  purpose goal_;
  const std::shared_ptr<runtime::engine>* engine_ = nullptr;
};

}  // namespace kiln::expr

#ifndef KILN_COMPILED
#include <kiln/expr/lowering.ipp>
#endif

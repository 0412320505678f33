#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <kiln/ir/opcode.hpp>
#include <kiln/runtime/array_ref.hpp>

namespace kiln::expr {

/// A container or a view as an expression holds it.
struct array_leaf {
  runtime::array_ref part;
  /// The array of the container that it came from, which tells apart those with no storage. It is never followed.
  const void* origin = nullptr;
  bool is_whole = false;
  bool is_empty_batch = false;  ///< `part` then stands for one member with no elements
};

/// A sparse matrix as an expression holds it, laid out as ir/sparse_layout.hpp says. Its arrays never change.
struct sparse_leaf {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  runtime::array_ref offsets, columns, tiles, values;
  bool has_long_rows = false;
};

/// Where an assignment goes.
struct destination {
  runtime::array_ref* container = nullptr;  ///< which may be given a new shape
  array_leaf view{};                        ///< used if there is no container
  bool by_rows = false;
  ir::triangle region = ir::triangle::none;
  bool is_for_host = false;  ///< a new scalar, which takes the type that the device computes in
};

/// Where a container is now, for the statements that are kept for it. It goes with the storage in a move or a swap.
class container_tracker {
 public:
  explicit container_tracker(runtime::array_ref& container) : container_(&container) {}
  container_tracker(const container_tracker&) = delete;
  container_tracker& operator=(const container_tracker&) = delete;

  runtime::array_ref& container() const {
    const container_tracker* last = this;
    while (last->successor_ != nullptr) last = last->successor_.get();
    return *last->container_;
  }

  void move_to(runtime::array_ref& container) { container_ = &container; }
  /// For a move into a container that has statements of its own.
  void join(std::shared_ptr<container_tracker> other) { successor_ = std::move(other); }
  /// Stands in for a container that is being destroyed.
  void inherit(runtime::array_ref&& storage) { container_ = &(orphan_ = std::move(storage)); }

 private:
  runtime::array_ref* container_;
  std::shared_ptr<container_tracker> successor_;
  runtime::array_ref orphan_;
};

/// Where a statement that may be kept goes.
struct kept_destination {
  destination made;                              ///< as a view: of a container, what it was when the statement was made
  std::shared_ptr<container_tracker> container;  ///< null for a view
};

}  // namespace kiln::expr

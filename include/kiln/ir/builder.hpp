#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <kiln/detail/config.hpp>
#include <kiln/ir/node.hpp>

namespace kiln::ir {

/// A list that fills memory which its owner provides.
template <class T>
class bounded_list {
 public:
  template <std::size_t Room>
  explicit bounded_list(std::array<T, Room>& memory) : memory_(memory.data()), room_(Room) {}

  std::span<T> items() const { return {memory_, size_}; }
  T& operator[](std::size_t position) const { return memory_[position]; }
  std::uint16_t size() const { return size_; }
  bool full() const { return size_ == room_; }

  std::uint16_t append(const T& item) {
    memory_[size_] = item;
    return size_++;
  }
  void drop_last() { --size_; }

 private:
  T* memory_;  ///< not a std::span, each type of which would cost every user's file about 1% of its time
  std::size_t room_;
  std::uint16_t size_ = 0;
};

/// Room for a program of `Nodes` nodes, meant for the stack. It is left uninitialised on purpose.
template <std::size_t Nodes, std::size_t Assignments>
struct builder_memory {
  static_assert(Nodes < no_node / 4, "kiln: this statement is too long; split it");
  static_assert(Assignments <= max_assignments, "kiln: fuse takes at most 64 statements");

  std::array<node, Nodes> nodes;
  std::array<assignment, Assignments> assignments;
  std::array<operand, Nodes + Assignments> operands;
  std::array<parameter, Nodes> parameters;
  std::array<callee, Assignments> callees;
  std::array<std::int64_t, 2 * (Nodes + Assignments + 1)> extents;
};

/// Assembles a program and checks its shapes, throwing shape_error. It allocates nothing.
class builder {
 public:
  /// No call below adds more nodes than this for each node that it is given.
  static constexpr std::size_t most_nodes_per_call = 8;

  template <std::size_t Nodes, std::size_t Assignments>
  explicit builder(builder_memory<Nodes, Assignments>& memory)
      : nodes_(memory.nodes),
        assignments_(memory.assignments),
        operands_(memory.operands),
        parameters_(memory.parameters),
        callees_(memory.callees),
        extents_(memory.extents) {
    extents_.append(0);
    extents_.append(1);
  }

  KILN_DECL node_id load(const operand& array);
  /// A device scalar, which fits any shape.
  KILN_DECL node_id load_scalar(const operand& array);
  KILN_DECL node_id host_scalar(const parameter& value);
  /// As `host_scalar`, for an int64, a double or a complex double that is to take the floating `type`.
  KILN_DECL node_id host_number(const parameter& given, element_type type);
  KILN_DECL node_id element_wise(opcode op, element_type type, std::array<node_id, 3> in, std::uint16_t detail = 0);

  KILN_DECL node_id transpose(node_id matrix);
  KILN_DECL node_id each_col(node_id vector);
  KILN_DECL node_id diagonal(node_id matrix);
  KILN_DECL node_id keep_triangle(node_id matrix, triangle region);

  /// An array of the given shape, whose elements come from the rows and columns of `source` that two int64 nodes give.
  /// Either may be `no_node`, which leaves that index as it is. An index outside `source` takes the nearest element.
  KILN_DECL node_id reindex(node_id source, std::int64_t rows, std::int64_t cols, node_id row_map, node_id col_map);
  /// `down` and `right` are int64 host scalars.
  KILN_DECL node_id roll(node_id source, node_id down, node_id right);
  /// The row or the column that is being computed, of `count`.
  KILN_DECL node_id row_index(std::int64_t count);
  node_id col_index(std::int64_t count) { return transpose(row_index(count)); }
  KILN_DECL node_id extent(std::int64_t size);
  KILN_DECL node_id zero(element_type type);

  /// The same memory as a matrix of another shape, if `source` is a load with no gaps down its columns; or no_node.
  KILN_DECL node_id load_as(node_id source, std::int64_t rows, std::int64_t cols);

  KILN_DECL node_id product(element_type type, node_id left, node_id right);
  /// A sparse matrix of `rows` x `cols` by `right`. Its `parts` are in the order of ir/sparse_layout.hpp.
  KILN_DECL node_id sparse_product(element_type type, std::int64_t rows, std::int64_t cols,
                                   std::span<const node_id> parts, node_id right);
  KILN_DECL node_id reduce(opcode scope, reducer kind, element_type type, node_id terms);
  KILN_DECL node_id scan(reducer kind, element_type type, node_id terms);
  KILN_DECL node_id mean(opcode scope, element_type type, node_id terms);

  KILN_DECL node_id constant(element_type type, node_id scalar, std::int64_t rows, std::int64_t cols);
  KILN_DECL node_id identity(element_type type, std::int64_t rows, std::int64_t cols);
  /// Each element's position, counted down the columns.
  KILN_DECL node_id positions(std::int64_t rows, std::int64_t cols);

  KILN_DECL void assign(const operand& destination, node_id source, triangle region = triangle::none);

  /// Runs a primitive for `type`. It has a node for each argument, and those that it writes must be loads.
  KILN_DECL void call(const callee& target, element_type type, std::span<const node_id> arguments);

  /// A mean of comparisons is a double, which no operand asked for. So a device without doubles may make it, and
  /// whatever follows from it, in float.
  bool has_fractions() const { return has_fractions_; }
  KILN_DECL void make_fractions_float();

  element_type type(node_id id) const { return nodes_[id].type; }
  /// Refuses a node that fits any height or any width.
  void require_shape(node_id id, const char* user) const { definite_shape(id, user); }

  std::array<std::int64_t, 2> sides(node_id id, const char* user) const {
    const shape known = definite_shape(id, user);
    return {extents_[known.rows], extents_[known.cols]};
  }

  /// The shape of a node, or `otherwise` where it fits any.
  std::int64_t rows(node_id id, std::int64_t otherwise) const { return size(nodes_[id].rows, otherwise); }
  std::int64_t cols(node_id id, std::int64_t otherwise) const { return size(nodes_[id].cols, otherwise); }

  KILN_DECL program finished() const;

  /// Tells that two operands which differ are the same elements, as two wraps of one memory are.
  bool (*same_elements)(const operand&, const operand&) = nullptr;

 private:
  struct shape {
    extent_id rows;
    extent_id cols;
  };

  std::int64_t size(extent_id id, std::int64_t otherwise) const { return id == extent_any ? otherwise : extents_[id]; }
  shape shape_of(node_id id) const { return {nodes_[id].rows, nodes_[id].cols}; }

  KILN_DECL node_id append(opcode op, element_type type, shape size, const std::array<node_id, 3>& in,
                           std::uint16_t detail = 0);
  KILN_DECL node_id append_leaf(opcode op, element_type type, shape size, std::uint16_t leaf, std::uint16_t detail = 0);
  KILN_DECL extent_id intern(std::int64_t extent);
  KILN_DECL operand_id intern(const operand& array);
  KILN_DECL node_id compare_row_with_col(opcode comparison, shape size, bool col_first);
  KILN_DECL void require_whole_batch(const operand& destination) const;
  KILN_DECL shape definite_shape(node_id id, const char* user) const;
  /// In a parameter's detail: the next slot has the number as it was given.
  static constexpr std::uint16_t keeps_original = 0x8000;
  KILN_DECL bool holds_halves(node_id id) const;
  KILN_DECL node_id compared_with(node_id number, node_id other);
  KILN_DECL node_id with_original(opcode op, element_type type, std::array<node_id, 3> in, std::size_t which);
  KILN_DECL node_id on_diagonal_of(node_id matrix) const;
  KILN_DECL node_id as_transpose_of(node_id other, node_id factor);
  KILN_DECL node_id small_power(element_type type, node_id base, const parameter& exponent);
  KILN_DECL node_id fitted_to(element_type destination, node_id source);
  KILN_DECL bool is_scaled_product(node_id id) const;
  KILN_DECL bool is_zero_times(node_id id, operand_id destination) const;
  KILN_DECL node_id without_zero_beta(node_id source, operand_id destination);
  [[noreturn]] KILN_DECL void mismatch(const char* problem, shape a, shape b) const;

  bounded_list<node> nodes_;
  bounded_list<assignment> assignments_;
  bounded_list<operand> operands_;
  bounded_list<parameter> parameters_;
  bounded_list<callee> callees_;
  bounded_list<std::int64_t> extents_;
  std::int64_t batches_ = 1;
  bool has_fractions_ = false;
};

}  // namespace kiln::ir

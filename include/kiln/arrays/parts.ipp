#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <kiln/arrays/parts.hpp>
#include <kiln/expr/lowering.hpp>

namespace kiln::detail {

[[noreturn]] KILN_COLD inline void refuse_index(const ir::operand& array, std::initializer_list<piece> what) {
  throw shape_error(concat({concat(what), " is outside an array of ", array.rows, "x", array.cols}));
}

constexpr bool fits(std::int64_t first, std::int64_t count, std::int64_t size) {
  return first >= 0 && count >= 0 && count <= size - first;
}

KILN_DECL ir::operand block_of(const ir::operand& matrix, std::int64_t row, std::int64_t col, std::int64_t rows,
                               std::int64_t cols) {
  if (!fits(row, rows, matrix.rows) || !fits(col, cols, matrix.cols))
    refuse_index(matrix, {"a block of ", rows, "x", cols, " at (", row, ", ", col, ")"});
  return ir::part_of(matrix, row, col, rows, cols);
}

KILN_DECL ir::operand element_of(const ir::operand& matrix, std::int64_t row, std::int64_t col) {
  if (!fits(row, 1, matrix.rows) || !fits(col, 1, matrix.cols))
    refuse_index(matrix, {"element (", row, ", ", col, ")"});
  return ir::part_of(matrix, row, col, 1, 1);
}

KILN_DECL ir::operand column_of(const ir::operand& matrix, std::int64_t col, const char* line_name) {
  if (!fits(col, 1, matrix.cols))
    throw shape_error(concat({"there is no ", line_name, " ", col, " among ", matrix.cols}));
  return ir::part_of(matrix, 0, col, matrix.rows, 1);
}

KILN_DECL ir::operand diagonal_of(const ir::operand& matrix, std::int64_t above) {
  if (above > matrix.cols || above < -matrix.rows) refuse_index(matrix, {"diagonal ", above});
  const std::int64_t row = std::max<std::int64_t>(-above, 0);
  const std::int64_t col = std::max<std::int64_t>(above, 0);
  ir::operand diagonal = ir::part_of(matrix, row, col, std::min(matrix.rows - row, matrix.cols - col), 1);
  diagonal.row_stride += matrix.col_stride;
  return diagonal;
}

KILN_DECL ir::operand slice_of(const ir::operand& vector, std::int64_t first, std::int64_t count, std::int64_t stride) {
  if (stride == 0) throw shape_error("a slice cannot have a stride of 0");
  // Divisions cannot overflow, as the position of the last element could.
  const bool inside =
      count <= 0 ? count == 0 && fits(first, 0, vector.rows)
                 : fits(first, 1, vector.rows) && count - 1 <= (stride > 0 ? vector.rows - 1 - first : -first) / stride;
  if (!inside) refuse_index(vector, {"a slice of ", count, " from ", first, " with stride ", stride});
  ir::operand slice = ir::part_of(vector, first, 0, count, 1);
  if (count > 1) slice.row_stride *= stride;
  return slice;
}

inline bool is_one_run(ir::operand array, bool by_rows) {
  if (by_rows) array = ir::transposed(array);
  return array.size() == 0 ||
         ((array.rows == 1 || array.row_stride == 1) && (array.cols == 1 || array.col_stride == array.rows));
}

inline runtime::array_shape shape_of(const runtime::array_ref& part, bool by_rows) {
  return {part.at.type, part.at.rows, part.at.cols, by_rows};
}

inline runtime::array_ref scratch_like(const runtime::array_ref& part, bool by_rows) {
  return runtime::borrow(runtime::owner_of(*part.memory), shape_of(part, by_rows));
}

KILN_COLD inline void copy_elements(const runtime::array_ref& to, const runtime::array_ref& from) {
  expr::lowering::memory<1, 1> room;
  expr::lowering out(room, expr::lowering::purpose::run);
  const expr::array_leaf source{from};
  out.assign({.view = {to}}, out.load(source, false));
  out.run();
}

inline void check_count(const ir::operand& array, std::size_t count) {
  if (static_cast<std::size_t>(array.size()) == count) return;
  throw shape_error(
      concat({"an array of ", array.rows, "x", array.cols, " does not match a host range of ", count, " elements"}));
}

KILN_DECL void copy_to_host(const runtime::array_ref& part, bool by_rows, void* host, std::size_t count) {
  check_count(part.at, count);
  if (is_one_run(part.at, by_rows)) return runtime::download(part, host);
  const runtime::array_ref packed = scratch_like(part, by_rows);
  copy_elements(packed, part);
  runtime::download(packed, host);
}

KILN_DECL void copy_from_host(const runtime::array_ref& part, bool by_rows, const void* host, std::size_t count) {
  check_count(part.at, count);
  if (is_one_run(part.at, by_rows)) return runtime::upload(part, host);
  const runtime::array_ref packed = scratch_like(part, by_rows);
  runtime::upload(packed, host);
  copy_elements(part, packed);
}

KILN_DECL void copy_container(runtime::array_ref& to, const runtime::array_ref& from, bool by_rows) {
  if (from.memory == nullptr) to = from;
  if (to.memory == from.memory) return;
  if (to.memory != nullptr && runtime::owner_of(*to.memory) != runtime::owner_of(*from.memory))
    runtime::refuse_mixed_contexts();
  const bool same_shape = to.memory != nullptr && to.at.rows == from.at.rows && to.at.cols == from.at.cols;
  runtime::array_ref filled =
      same_shape ? to : runtime::allocate(runtime::owner_of(*from.memory), shape_of(from, by_rows));
  runtime::copy(from, filled);
  to = std::move(filled);
}

KILN_DECL void swap_elements(const runtime::array_ref& a, const runtime::array_ref& b) {
  const expr::array_leaf saved{a.at.size() == 0 ? a : scratch_like(a, a.at.col_stride == 1)};
  const expr::array_leaf first{a};
  const expr::array_leaf second{b};
  expr::lowering::memory<3, 3> room;
  expr::lowering out(room, expr::lowering::purpose::run);
  out.assign({.view = saved}, out.load(first, false));
  out.assign({.view = first}, out.load(second, false));
  out.assign({.view = second}, out.load(saved, false));
  out.run();
}

KILN_DECL context context_of(const runtime::array_ref& part) {
  return part.memory == nullptr ? default_context() : access::make<context>(runtime::owner_of(*part.memory));
}

}  // namespace kiln::detail

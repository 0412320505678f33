#pragma once

#include <algorithm>
#include <kiln/detail/text.hpp>
#include <kiln/ir/rearranging.hpp>
#include <kiln/types/error.hpp>

namespace kiln::ir {

inline node_id whole(builder& to, std::int64_t value) {
  return to.host_scalar(parameter_holding(value, element_type::int64));
}

inline node_id of_indices(builder& to, opcode op, node_id a, node_id b) {
  return to.element_wise(op, operation_of(op).yields_truth() ? element_type::boolean : element_type::int64,
                         inputs(a, b));
}

/// A side of a result, which must leave its size in bytes within 64 bits.
inline std::int64_t side_times(std::int64_t side, std::int64_t times, const char* user) {
  if (times < 0 || (times != 0 && side > INT64_MAX / 16 / times))
    throw shape_error(detail::concat({user, " cannot make a side of ", side, " times ", times}));
  return side * times;
}

KILN_DECL node_id window(builder& to, node_id source, stretch_of_lines rows, stretch_of_lines cols) {
  const auto [height, width] = to.sides(source, "a part");
  const auto map = [&to](stretch_of_lines lines, std::int64_t all, bool of_rows) {
    if (lines.count == all && (lines.stride == 1 || all <= 1)) return no_node;
    node_id steps = of_rows ? to.row_index(lines.count) : to.col_index(lines.count);
    if (lines.stride != 1) steps = of_indices(to, opcode::plain_multiply, steps, whole(to, lines.stride));
    return of_indices(to, opcode::plain_add, steps, whole(to, lines.first));
  };
  const node_id row_map = map(rows, height, true);
  const node_id col_map = map(cols, width, false);
  return row_map == no_node && col_map == no_node ? source
                                                  : to.reindex(source, rows.count, cols.count, row_map, col_map);
}

KILN_DECL std::array<std::int64_t, 2> shape_for(std::int64_t old_rows, std::int64_t old_cols, std::int64_t rows,
                                                std::int64_t cols) {
  const std::int64_t count = old_rows * old_cols;
  const std::int64_t height = rows == -1 && cols > 0 ? count / cols : rows;
  const std::int64_t width = cols == -1 && rows > 0 ? count / rows : cols;
  const bool fits =
      height >= 0 && width >= 0 && (height == 0 ? count == 0 : count % height == 0 && count / height == width);
  if (!fits)
    throw shape_error(
        detail::concat({"an array of ", old_rows, "x", old_cols, " cannot be reshaped to ", rows, "x", cols}));
  return {height, width};
}

KILN_DECL node_id reshaped(builder& to, node_id source, std::int64_t wanted_rows, std::int64_t wanted_cols) {
  const auto [height, width] = to.sides(source, "reshape");
  const auto [rows, cols] = shape_for(height, width, wanted_rows, wanted_cols);
  if (rows == height && cols == width) return source;
  if (const node_id view = to.load_as(source, rows, cols); view != no_node) return view;
  const node_id place = to.positions(rows, cols);
  if (width == 1) return to.reindex(source, rows, cols, place, whole(to, 0));
  const node_id side = to.extent(height);
  const node_id row = of_indices(to, opcode::index_remainder, place, side);
  return to.reindex(source, rows, cols, row, of_indices(to, opcode::index_quotient, place, side));
}

/// `source` at each index of a result of `rows` x `cols`, divided by or modulo these periods.
inline node_id periodic(builder& to, node_id source, opcode op, std::array<std::int64_t, 2> sides,
                        std::array<std::int64_t, 2> periods) {
  const auto [height, width] = to.sides(source, "a rearrangement");
  const auto [rows, cols] = sides;
  const node_id row_map = rows == height ? no_node : of_indices(to, op, to.row_index(rows), to.extent(periods[0]));
  const node_id col_map = cols == width ? no_node : of_indices(to, op, to.col_index(cols), to.extent(periods[1]));
  return row_map == no_node && col_map == no_node ? source : to.reindex(source, rows, cols, row_map, col_map);
}

KILN_DECL node_id tiled(builder& to, node_id source, std::int64_t down, std::int64_t across) {
  const auto [height, width] = to.sides(source, "tile");
  const std::array sides{side_times(height, down, "tile"), side_times(width, across, "tile")};
  side_times(sides[0], sides[1], "tile");
  return periodic(to, source, opcode::index_remainder, sides, {height, width});
}

KILN_DECL node_id kronecker(builder& to, element_type type, node_id left, node_id right) {
  const std::array outer = to.sides(left, "kron");
  const std::array inner = to.sides(right, "kron");
  const std::array sides{side_times(outer[0], inner[0], "kron"), side_times(outer[1], inner[1], "kron")};
  side_times(sides[0], sides[1], "kron");
  const node_id factor = periodic(to, left, opcode::index_quotient, sides, inner);
  return to.element_wise(opcode::multiply, type,
                         inputs(factor, periodic(to, right, opcode::index_remainder, sides, inner)));
}

KILN_DECL node_id stacked(builder& to, element_type type, node_id top, node_id bottom) {
  const auto [upper, width] = to.sides(top, "stacking");
  const auto [lower, other_width] = to.sides(bottom, "stacking");
  // A container that was never given a shape lets a stack start from nothing.
  const bool is_top_void = upper == 0 && width == 0;
  if (width != other_width && !is_top_void && (lower != 0 || other_width != 0)) {
    throw shape_error(
        detail::concat({"arrays that are stacked must be alike along the side where they meet, and here have ", width,
                        " and ", other_width}));
  }
  if (upper == 0 || lower == 0) {
    const node_id only = lower != 0 || is_top_void ? bottom : top;
    return to.type(only) == type ? only : to.element_wise(opcode::cast, type, inputs(only));
  }
  const std::int64_t rows = upper + lower;
  const node_id row = to.row_index(rows);
  // Each part is read at its nearest row, so that a map or a gather inside it meets no index that it lacks.
  const auto part = [&, cols = width](node_id source, node_id index, std::int64_t count) {
    return to.reindex(source, rows, cols, of_indices(to, opcode::clamped_index, index, to.extent(count)), no_node);
  };
  const node_id is_top = of_indices(to, opcode::less, row, to.extent(upper));
  const node_id first = part(top, row, upper);
  const node_id second = part(bottom, of_indices(to, opcode::plain_add, row, whole(to, -upper)), lower);
  return to.element_wise(opcode::where, type, {is_top, first, second});
}

KILN_DECL node_id diagonal_matrix(builder& to, node_id vector) {
  const std::int64_t side = to.sides(vector, "diag_matrix")[0];
  const node_id row = to.row_index(side);
  const node_id on_diagonal = of_indices(to, opcode::equal, row, to.transpose(row));
  const node_id columns = to.each_col(vector);
  return to.element_wise(opcode::where, to.type(vector), {on_diagonal, columns, to.zero(to.type(vector))});
}

KILN_DECL node_id band_side(builder& to, node_id matrix, triangle side, std::int64_t above) {
  const auto [rows, cols] = to.sides(matrix, "a triangle");
  const node_id row = to.row_index(rows);
  const node_id col = to.col_index(cols);
  const bool is_upper = side == triangle::upper;
  // A trial makes every number positive, and the result must then still be zero outside the triangle.
  const std::int64_t inset = std::clamp(above, -rows, cols) * (is_upper ? 1 : -1);
  const node_id edge = of_indices(to, opcode::plain_add, is_upper ? row : col, whole(to, inset));
  const node_id inside = of_indices(to, opcode::less_equal, edge, is_upper ? col : row);
  return to.element_wise(opcode::where, to.type(matrix), {inside, matrix, to.zero(to.type(matrix))},
                         static_cast<std::uint16_t>(inset >= 0 ? side : triangle::none));
}

KILN_DECL node_id checked_indices(builder& to, node_id indices, std::int64_t count) {
  const node_id wide = to.element_wise(opcode::cast, element_type::int64, inputs(indices));
  return of_indices(to, opcode::checked_index, wide, to.extent(count));
}

KILN_DECL node_id gathered_rows(builder& to, node_id source, node_id indices) {
  const auto [height, width] = to.sides(source, "indexing");
  const std::int64_t count = to.sides(indices, "indexing")[0];
  const element_type type = to.type(source);
  const node_id wide = to.element_wise(opcode::cast, element_type::int64, inputs(indices)), limit = to.extent(height);
  const node_id rows = to.each_col(of_indices(to, opcode::checked_index, wide, limit));
  const node_id zero = to.zero(type);
  // The check is not part of the map, which may move into another kernel, away from a `where` that guards it.
  const node_id values =
      height == 0
          ? to.constant(type, zero, count, width)
          : to.reindex(source, count, width, to.each_col(of_indices(to, opcode::clamped_index, wide, limit)), no_node);
  return to.element_wise(opcode::where, type,
                         {of_indices(to, opcode::less_equal, to.zero(element_type::int64), rows), values, zero});
}

KILN_DECL node_id evenly_spaced(builder& to, element_type type, node_id first, node_id last, node_id step,
                                std::int64_t count) {
  const element_type computed = arithmetic_type(type);
  const node_id place = to.positions(count, 1);
  // Each half counts from its own end, which makes both ends exact.
  const node_id is_early = of_indices(to, opcode::less, place, whole(to, (count + 1) / 2));
  const node_id from_last = of_indices(to, opcode::plain_add, place, whole(to, 1 - count));
  const node_id steps = to.element_wise(opcode::where, element_type::int64, {is_early, place, from_last});
  const node_id distance = to.element_wise(opcode::multiply, computed, inputs(steps, step));
  const node_id end = to.element_wise(opcode::where, computed, {is_early, first, last});
  return to.element_wise(opcode::cast, type, inputs(to.element_wise(opcode::add, computed, inputs(end, distance))));
}

}  // namespace kiln::ir

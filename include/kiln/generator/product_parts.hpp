#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/generator/step_body.hpp>

namespace kiln::generator {

inline bool stores_by_rows(const ir::plan& plan, const ir::step& work) {
  return plan.contiguous_axis(ir::targets(work.stores), ir::axis::i) == ir::axis::j;
}

/// Whether a step's product is that of a matrix and its transpose or adjoint, so that one triangle gives the other.
inline bool is_symmetric_product(const ir::plan& plan, const ir::step& work) {
  if (work.core != ir::core_kind::product || work.rows != work.cols || ir::region_of(work) != ir::triangle::none ||
      work.has_triangular_operand())
    return false;
  const auto conjugates = [&plan](ir::value_id one, ir::value_id other) {
    return plan.values[one].op == ir::opcode::conj && plan.values[one].in[0] == other;
  };
  return work.left == work.right || conjugates(work.left, work.right) || conjugates(work.right, work.left);
}

/// A product's operand, over (line, depth). A line is a row of the left operand, or a column of the right.
struct product_operand {
  ir::value_id value;
  ir::extent_id lines;
  bool lines_contiguous;  ///< neighbours in memory lie on different lines

  product_operand(const ir::plan& plan, const ir::step& work, bool is_left)
      : value(is_left ? work.left : work.right),
        lines(is_left ? work.rows : work.cols),
        lines_contiguous(plan.contiguous_axis({value}, ir::axis::i) == ir::axis::i) {}

  /// Code that evaluates the operand at `at` and assigns it to `destination`.
  std::string into(kernel_writer& kernel, std::string_view destination, const position& at) const {
    evaluator values(kernel, at, {value});
    const std::string text = values.expression(value);
    return concat({values.code, destination, " = ", text, ";\n"});
  }
};

inline constexpr const char* split_sum_kernel = R"(
const uint row_vectors = (rows + WIDTH - 1) / WIDTH, count = row_vectors * cols * batches;
const uint begin = get_group_id(0) * (uint)per_group, end = min(begin + (uint)per_group, count);
for (uint place = begin; place < end; ++place) {
  $locate
  number_lanes result = split_sums[place];
  for (long split = 1; split < splits; ++split) result = $add_split;
  $epilogue
}
)";

inline constexpr const char* shared_split_sum_kernel = R"(
// Where there are many parts of few results, several items share the parts of each.
local number_lanes item_sums[$GROUP];
const uint row_vectors = (rows + WIDTH - 1) / WIDTH, count = row_vectors * cols * batches;
const uint item = get_local_id(0), lanes = per_group, place = get_group_id(0) * lanes + (item & (lanes - 1));
number_lanes result = $zero;
if (place < count) {
  _Pragma("unroll 4") for (long split = item / lanes; split < splits; split += $GROUP / lanes) result = $add_split;
}
item_sums[item] = result;
barrier(CLK_LOCAL_MEM_FENCE);
if (item < lanes && place < count) {
  $locate
  for (uint other = item + lanes; other < $GROUP; other += lanes) result = $add_item;
  $epilogue
}
)";

inline constexpr const char* mirrored_epilogue = R"(
// Each result above the diagonal serves for the one below it too.
number_lanes mirrored = result;
$conjugate
if (row + WIDTH <= col) {
  {
    $whole
  }
  $whole_mirrored
} else if (row <= col) {
  const long after_diagonal = col + 1;
  {
    $ragged
  }
  if (row < col) {
    $ragged_mirrored
  }
}
)";

/// Ends a kernel that has barriers, and from which a group may have returned early.
inline constexpr const char* rejoin_text =
    "barrier(CLK_LOCAL_MEM_FENCE);  // after a return, PoCL gives all items the first's path";

inline constexpr const char* repair_text = R"(
// A zero outside a triangle times an infinity gives NaN, so such a result is summed again, over the triangle alone.
number_lanes repaired = result;
if ($any($spoilt)) {
  union { number_lanes all; real part[2 * WIDTH]; } lanes = {result};
  ROLLED for (int e = 0; e < WIDTH && row + e < rows; ++e) {
    if ($lane_is_sound) continue;
    const long line = row + e;
    number sum = $zero, a, b;
    ROLLED for (long k = $first; k < $end && $is_open; ++k) {
      {
        $read_left
      }
      $read_right
      sum = $add;
    }
    $keep
  }
  repaired = lanes.all;
}
)";

/// The generator that a profile names for a product.
inline std::string_view family_of(const profiles::profile& settings) {
  return settings.value_of("family").empty() ? "blocked" : settings.value_of("family");
}

/// What the families of matrix products share. Their kernels speak of `row`, `col`, `rows` and `cols` of the product
/// as they compute it, which may be the step's transposed, and of the types `real`, `number` and `number_lanes`.
class product_parts {
 public:
  product_parts(const request& asked, program_text& text, int vector_width)
      : wanted(asked),
        program(text),
        left(asked.plan, asked.work, !asked.flipped),
        right(asked.plan, asked.work, asked.flipped),
        type(ir::arithmetic_type(asked.work.product_type)),
        width(vector_width),
        may_split(asked.key().shape != profiles::shape_class::large),
        body_(asked, text, 1, 1) {
    program.constants({{"WIDTH", width}, {"REALS", ir::is_complex(type) ? 2 : 1}});
    program.aliases({{"real", real_name(type)}, {"number", one()}, {"number_lanes", wide()}});
  }

  std::string one() const { return program.type(type); }
  std::string wide() const { return program.type(type, width); }

  /// `a * b + c`, where `b` is a scalar and the others are vectors.
  std::string multiply_add(std::string_view a, const std::string& b, std::string_view c) const {
    if (!ir::is_complex(type) && !may_overflow()) return concat({a, " * ", b, " + ", c});
    const bool is_short = wanted.plan.is_short(left.value) && wanted.plan.is_short(right.value);
    const char* const name = ir::is_complex(type) ? "multiply_add"
                             : is_short           ? "short_multiply_add"
                                                  : "sticky_multiply_add";
    const std::string factor = spread(program, b, type, width);
    return concat({function(program, name, type, width), "(", a, ", ", factor, ", ", c, ")"});
  }

  std::string sum(std::string_view a, std::string_view b) const {
    if (!ir::is_complex(type) && !may_overflow()) return concat({a, " + ", b});
    return concat({function(program, may_overflow() ? "sticky_add" : "add", type, width), "(", a, ", ", b, ")"});
  }

  /// A statement that takes the `jump` if a tile lies wholly outside the triangle being written, if there is one.
  std::string skip_outside(std::string_view first_row, const detail::piece& rows, std::string_view first_col,
                           const detail::piece& cols, std::string_view jump) const {
    const ir::triangle region = ir::region_of(wanted.work);
    if (region == ir::triangle::none && !wanted.mirrored) return {};
    if (wanted.mirrored || (region == ir::triangle::upper) != wanted.flipped)
      return concat({"if (", first_row, " >= ", first_col, " + ", cols, ") ", jump, ";"});
    return concat({"if (", first_col, " >= ", first_row, " + ", rows, ") ", jump, ";"});
  }

  /// Two expressions of type `long`.
  struct span_text {
    std::string first;
    std::string end;
  };

  /// Of some `depths`, those at which no triangular operand is zero throughout these rows or columns.
  span_text depths_with_terms(span_text depths, const span_text& rows, const span_text& cols) const {
    for (const bool is_left : {true, false}) {
      const ir::triangle region = is_left != wanted.flipped ? wanted.work.left_region : wanted.work.right_region;
      const span_text& lines = is_left ? rows : cols;
      if (region == ir::triangle::upper) depths.first = concat({"max(", depths.first, ", ", lines.first, ")"});
      if (region == ir::triangle::lower) depths.end = concat({"min(", depths.end, ", ", lines.end, ")"});
    }
    return depths;
  }

  /// Declares `first_k` and `end_k` for the tile at `first_row` and `first_col`, in its `split` of the depth.
  std::string declare_depths(std::string_view tile_rows, std::string_view tile_cols,
                             std::string_view tile_depth) const {
    if (wanted.work.has_triangular_operand()) {
      const span_text depths = may_split ? span_text{"split * split_depth", "min(whole_first + split_depth, depth)"}
                                         : span_text{"0", "depth"};
      return declare_depths_with_terms(depths, tile_rows, tile_cols, tile_depth);
    }
    return may_split ? "const int first_k = split * split_depth, end_k = min(first_k + split_depth, depth);"
                     : "const int first_k = 0, end_k = depth;";
  }

  /// The same for `depths`, which start at `whole_first`, without the steps of `tile_depth` at which a triangular
  /// operand is zero. One step always stays, to deliver the zeros.
  std::string declare_depths_with_terms(const span_text& depths, std::string_view tile_rows, std::string_view tile_cols,
                                        std::string_view tile_depth) const {
    const auto [first, end] =
        depths_with_terms({"whole_first", "whole_end"}, {"(long)first_row", concat({"(long)first_row + ", tile_rows})},
                          {"(long)first_col", concat({"(long)first_col + ", tile_cols})});
    return fill(R"(
const long whole_first = $whole_first, whole_end = $whole_end;
const int first_k = min($first, whole_end - 1) / $step * $step;
const int end_k = min((max($end, first_k + 1L) + $step - 1) / $step * $step, whole_end);
)",
                {{"whole_first", depths.first},
                 {"whole_end", depths.end},
                 {"first", first},
                 {"end", end},
                 {"step", tile_depth}});
  }

  /// Statements that end a group whose tile, at `first_row` and `first_col`, is not to be written.
  std::string skip_tile(kernel_writer& kernel, const detail::piece& rows, const detail::piece& cols) const {
    std::string outside = skip_outside("first_row", rows, "first_col", cols, "return");
    if (wanted.guarded_by == nullptr) return outside;
    kernel.scratch(scratch_slot::totals, "const ulong", "doubts");
    return concat({outside, "\nif (RESIDUES_TAKE(first_row, first_col)) return;"});
  }

  /// Runs the epilogue on `result`, the vector that starts at (row, col). The column is in range; the rows may not be.
  std::string epilogue(kernel_writer& kernel) const {
    position at{.i = wanted.flipped ? "col" : "row",
                .j = wanted.flipped ? "row" : "col",
                .along = wanted.flipped ? ir::axis::j : ir::axis::i,
                .width = width};
    const std::string repair = without_structural_zeros(kernel);
    const detail::list<bound_result> result{
        {wanted.work.product_key, repair.empty() ? "result" : "repaired", may_overflow() ? "result == LONG_MIN" : ""}};
    if (wanted.mirrored) return both_triangles(kernel, at, result);
    const std::string whole = body_.at(kernel, at, result);
    if (wanted.plan.in_whole_vectors(left.lines, width))
      return fill("$repair\nif (row < rows) {\n  $whole\n}\n", {{"repair", repair}, {"whole", whole}});
    at.end = "rows";
    return fill("$repair\nif (row + WIDTH <= rows) {\n  $whole\n} else if (row < rows) {\n  $ragged\n}\n",
                {{"repair", repair}, {"whole", whole}, {"ragged", body_.at(kernel, at, result)}});
  }

  /// As `epilogue`, but where the depth is split, `result` is left for the kernel of `add_split_sum`.
  std::string deliver(kernel_writer& kernel) const {
    if (!may_split) return epilogue(kernel);
    kernel.scratch(scratch_slot::split_sums, wide(), "split_sums");
    return fill(R"(
if (splits == 1) {
  $epilogue
} else if (row < rows) {
  const long row_vectors = (rows + WIDTH - 1) / WIDTH;
  split_sums[(split * batches + batch) * cols * row_vectors + $place] = result;
}
)",
                {{"epilogue", epilogue(kernel)},
                 {"place", items_follow_cols ? "row / WIDTH * cols + col" : "col * row_vectors + row / WIDTH"}});
  }

  void add_split_sum(routine& owner, int group_size) const {
    if (!may_split) return;
    kernel_writer kernel(wanted, program, {"rows", "cols", "batches", "splits", "per_group"});
    kernel.scratch(scratch_slot::split_sums, concat({"const ", wide()}), "split_sums");
    const std::string locate = concat(
        {items_follow_cols ? "const long col = place % (uint)cols, row = place / (uint)cols % row_vectors * WIDTH;\n"
                           : "const long row = place % row_vectors * WIDTH, col = place / row_vectors % (uint)cols;\n",
         "const long batch = place / row_vectors / (uint)cols;"});
    const std::string text = fill(
        group_size == 1 ? split_sum_kernel : shared_split_sum_kernel,
        {{"locate", locate},
         {"add_split", sum("result", "split_sums[split * count + place]")},
         {"epilogue", epilogue(kernel)}},
        {{"GROUP", group_size}, {"zero", program.zero(type, width)}, {"add_item", sum("result", "item_sums[other]")}});
    if (group_size > 1) {
      owner.local_memory_bytes =
          std::max(owner.local_memory_bytes, static_cast<std::size_t>(group_size * width) * ir::size_of(type));
    }
    kernel.finish(owner, "sum_splits", "sum over split depth", group_size, text);
  }

  const request& wanted;
  program_text& program;
  product_operand left;
  product_operand right;
  ir::element_type type;
  int width;
  bool may_split;
  bool items_follow_cols = false;  ///< neighbouring items deliver neighbouring columns, rather than rows

 private:
  std::string both_triangles(kernel_writer& kernel, position at, const detail::list<bound_result>& result) const {
    position turned{.i = at.j, .j = at.i, .along = ir::other(at.along), .width = width};
    const detail::list<bound_result> mirrored{{result.front().key, "mirrored", result.front().overflowed}};
    const std::string whole = body_.at(kernel, at, result);
    const std::string whole_mirrored = body_.at(kernel, turned, mirrored);
    at.end = "after_diagonal";
    turned.end = "col";
    return fill(mirrored_epilogue, {{"conjugate", left.value == right.value ? "" : "mirrored.im = -result.im;"},
                                    {"whole", whole},
                                    {"whole_mirrored", whole_mirrored},
                                    {"ragged", body_.at(kernel, at, result)},
                                    {"ragged_mirrored", body_.at(kernel, turned, mirrored)}});
  }

  /// A product in int32 only counts comparisons.
  bool may_overflow() const { return type == ir::element_type::int64; }

  /// Code that declares `repaired`; none unless an operand is a triangle.
  std::string without_structural_zeros(kernel_writer& kernel) const {
    const ir::step& work = wanted.work;
    if (!work.has_triangular_operand()) return {};
    const auto [first, end] =
        depths_with_terms({"0L", kernel.extent(work.depth)}, {"line", "line + 1"}, {"(long)col", "(long)col + 1"});
    const bool complex = ir::is_complex(type);
    return fill(repair_text,
                {{"any", width == 1 ? "" : "any"},
                 {"spoilt", complex ? "isnan(result.re) || isnan(result.im)" : "isnan(result)"},
                 {"lane_is_sound", complex ? concat({"!isnan(lanes.part[e]) && !isnan(lanes.part[", width, " + e])"})
                                           : "!isnan(lanes.part[e])"},
                 {"is_open", complex ? "!(isnan(sum.re) && isnan(sum.im))" : "!isnan(sum)"},
                 {"zero", program.zero(type, 1)},
                 {"first", first},
                 {"end", end},
                 {"read_left", left.into(kernel, "a", {.i = "line", .j = "k"})},
                 {"read_right", right.into(kernel, "b", {.i = "col", .j = "k"})},
                 {"add", complex ? concat({function(program, "multiply_add", type, 1), "(a, b, sum)"}) : "a * b + sum"},
                 {"keep", complex ? concat({"lanes.part[e] = sum.re;\nlanes.part[", width, " + e] = sum.im;"})
                                  : "lanes.part[e] = sum;"}});
  }

  step_body body_;
};

}  // namespace kiln::generator

namespace kiln::generator {

/// The run-time side of product_parts.
struct product_schedule {
  bool flipped = false;
  bool may_split = false;
  std::int64_t width = 1;
  std::int64_t element_bytes = 4;

  product_schedule() = default;
  explicit product_schedule(const product_parts& parts)
      : flipped(parts.wanted.flipped),
        may_split(parts.may_split),
        width(parts.width),
        element_bytes(static_cast<std::int64_t>(ir::size_of(parts.type))) {}

  problem oriented(problem sizes) const {
    if (flipped) std::swap(sizes.rows, sizes.cols);
    return sizes;
  }

  std::int64_t result_vectors(const problem& sizes) const {
    return divide_up(sizes.rows, width) * sizes.cols * sizes.batches;
  }

  /// The depth of each part, a multiple of `unit`, when about `wanted` parts are asked for.
  std::int64_t split_depth(const problem& sizes, std::int64_t wanted, std::int64_t unit) const {
    if (sizes.splits != 0) wanted = sizes.splits;
    if (sizes.insists_on_parts) wanted = 2;
    // The sum kernel counts in 32 bits.
    const std::int64_t room = std::min<std::int64_t>(sizes.scratch_limit / 2, 1 << 30);
    const std::int64_t affordable = room / (result_vectors(sizes) * width * element_bytes);
    return round_up(divide_up(sizes.depth, may_split ? std::max<std::int64_t>(std::min(wanted, affordable), 1) : 1),
                    unit);
  }

  void reserve_splits(launcher& out, const problem& sizes, std::int64_t splits) const {
    if (splits > 1) out.reserve(scratch_slot::split_sums, splits * result_vectors(sizes) * width * element_bytes);
  }

  /// The sum is the routine's last kernel.
  void sum_splits(launcher& out, const routine& owner, const problem& sizes, std::int64_t splits) const {
    if (splits == 1) return;
    const int group_size = owner.kernels.back().group_size;
    const std::int64_t per_group =
        group_size == 1 ? 1024 : group_size >> bits_for(splits / 8, std::max(group_size / 4, 1));
    out.launch(owner.kernels.size() - 1, divide_up(result_vectors(sizes), per_group),
               {sizes.rows, sizes.cols, sizes.batches, splits, per_group});
  }

  /// The whole schedule of a routine whose first kernel has a group for each tile of each part of the depth.
  void launch_tiles(launcher& out, const routine& owner, const problem& step_sizes, const tile_shape& tile,
                    int groups_per_unit) const {
    const problem sizes = oriented(step_sizes);
    const std::int64_t row_tiles = divide_up(sizes.rows, tile.rows);
    const std::int64_t col_tiles = divide_up(sizes.cols, tile.cols);
    const std::int64_t tiles = row_tiles * col_tiles * sizes.batches;
    // A shallow product is over before a second kernel could start.
    const std::int64_t most_splits = sizes.depth <= 512 ? 1 : sizes.depth / 64;
    const std::int64_t wanted = std::min(sizes.compute_units * groups_per_unit / tiles, most_splits);
    const std::int64_t part_depth = split_depth(sizes, wanted, tile.depth);
    const std::int64_t splits = divide_up(sizes.depth, part_depth);
    reserve_splits(out, sizes, splits);
    out.launch(0, tiles * splits,
               {sizes.rows, sizes.cols, sizes.depth, sizes.batches, splits, part_depth, row_tiles, col_tiles});
    sum_splits(out, owner, sizes, splits);
  }
};

}  // namespace kiln::generator

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/generator/tiled_product.hpp>
#include <kiln/generator/units/hard_values.hpp>
#include <kiln/generator/units/in_place.hpp>
#include <kiln/generator/units/instructions.hpp>
#include <kiln/generator/units/pack.hpp>
#include <kiln/generator/units/pipelines.hpp>

namespace kiln::generator {

inline constexpr const char* consumer_functions = R"(
// These leave out the warp that only feeds the others.
void consumer_barrier(void) { asm volatile("bar.sync 1, 256;" ::: "memory"); }
bool consumer_any(bool mine) {
  uint any;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 1, 256, p; selp.u32 %0, 1, 0, p; }"
               : "=r"(any) : "r"((uint)mine) : "memory");
  return any;
}

// Where an item's sum `n` lies in the tile, from the item's first.
int sum_row(int n) { return n / (4 * COL_BLOCKS) * 16 + n / 2 % 2 * 8; }
int sum_col(int n) { return n / 4 % COL_BLOCKS * 8 + n % 2; }
)";

inline constexpr const char* unit_product_kernel = R"(
// A group computes a tile of 128 x COLS reals on the matrix units.
local uint4 stages[STAGES][STAGE_SLOTS] __attribute__((aligned(128)));
const int item = get_local_id(0), lane = item % 32;
const int warp_row = item / 32 % (8 / ROW_BLOCKS) * 16 * ROW_BLOCKS;
const int warp_col = item / 32 / (8 / ROW_BLOCKS) * 8 * COL_BLOCKS;
const int item_row = warp_row + lane / 4, item_col = warp_col + lane % 4 * 2;
$find_tile
$packed_tiles
real sums[SUMS] = {0};
$scaled_state
$pipeline
$after_last_step
$fallback
$find_single_terms
// The sums pass through local memory, so that the epilogue gets vectors down the columns.
local real* const staged = (local real*)stages;
ROLLED for (int chunk = 0; chunk < COLS; chunk += CHUNK) {
  consumer_barrier();
  UNROLL for (int n = 0; n < SUMS; ++n) {
    const uint in_chunk = item_col + sum_col(n) - chunk;
    if (CHUNK == COLS || in_chunk < CHUNK) staged[in_chunk * PITCH + item_row + sum_row(n)] = sums[n];
  }
  consumer_barrier();
  $multiply_single_terms
  _Pragma("unroll 4") for (int turn = 0; turn < CHUNK / REALS; turn += 2 * WIDTH) {
    const int in_tile = item % (128 / WIDTH) * WIDTH, in_chunk = turn + item / (128 / WIDTH);
    const long row = first_row + in_tile, col = first_col + chunk / REALS + in_chunk;
    local const real_lanes* const from = (local const real_lanes*)(staged + in_chunk * REALS * PITCH + in_tile);
    const number_lanes result = $result;
    if (col < cols) {
      $deliver
    }
  }
}
)";

inline constexpr const char* find_packed_tiles = R"(
const long left_place = tile.x * steps + first_step, right_place = right_start + tile.y * steps * RIGHT_TILES + first_step;
global const uint4* const left = packed + left_place * TILE_SLOTS;
global const uint4* const right = packed + right_place * TILE_SLOTS;
)";

inline constexpr const char* find_single_terms = R"(
// Half of the items look at a row each, and half at a column. `single` is the depth of the line's only term, if it has
// just one. Dense lines show that they have more in their first tile.
int single = -1;
ROLLED for (uint step = 0; step < count && single != -2; ++step) {
  const uint code = step == 0 ? first_code : codes[step * 128];
  if (code != 0) single = single == -1 && code != 255 ? (int)((first_step + step) * (DEPTH / REALS) + code - 1) : -2;
}
const bool has_singles = consumer_any(single >= 0);
)";

inline constexpr const char* multiply_single_terms = R"(
// A split may round even one term, so those lines take one ordinary multiplication: permutations copy exactly.
if (has_singles) ROLLED for (int side = 0; side < 2; ++side) {
  const bool owns_column = item >= 128;
  if (single >= 0 && side == owns_column && (!owns_column || (uint)(item - 128 - chunk) < CHUNK)) {
    _Pragma("unroll 8") for (int n = 0; n < (owns_column ? 128 : CHUNK); ++n) {
      // Neighbouring columns start at different rows, and so in different banks.
      const int in_tile = owns_column ? (n + item) % 128 : item, in_chunk = owns_column ? item - 128 - chunk : n;
      const int row = min(first_row + in_tile, (int)rows - 1), k = single;
      const int col = min(first_col + (chunk + in_chunk) / REALS, (int)cols - 1);
      number a, b;
      {
        $read_left
      }
      $read_right
      $put
    }
  }
  consumer_barrier();
}
)";

/// Products on NVIDIA's matrix units, through inline PTX: a kernel that packs, if needed, and one that multiplies.
class unit_product_routine final : public routine {
 public:
  explicit unit_product_routine(const request& wanted) : layout_(wanted) {
    program_text own(wanted.cautious);
    program_text& program = wanted.guarded_by != nullptr ? *wanted.guarded_by : own;
    const product_parts parts(wanted, program,
                              16 / static_cast<int>(ir::size_of(ir::arithmetic_type(wanted.key().type))));
    add_multiply_kernel(parts);
    if (layout_.mends_apart) add_mending_kernel(*this, parts, layout_);
    parts.add_split_sum(*this, 256);
    product_ = product_schedule(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  /// The padding keeps the lanes that stage their sums from meeting in a bank.
  int pitch() const { return unit_tile_lines + (layout_.is_double() ? 2 : 4); }

  /// The columns of sums that local memory can stage at once.
  int chunk(int local_bytes) const {
    int cols = layout_.cols;
    while (cols * pitch() * (layout_.is_double() ? 8 : 4) > local_bytes) cols /= 2;
    return cols;
  }

  std::string single_terms(kernel_writer& kernel, const product_parts& parts) const {
    if (layout_.format != unit_format::split) return {};
    const std::string put =
        layout_.reals == 1
            ? "staged[in_chunk * PITCH + in_tile] = fma(a, b, 0.0f);"
            : concat({"const number z = ", function(parts.program, "multiply_add", parts.type, 1),
                      "(a, b, (number)(0));\nstaged[in_chunk * PITCH + in_tile] = in_chunk % 2 == 0 ? z.re : z.im;"});
    return fill(multiply_single_terms, {{"read_left", parts.left.into(kernel, "a", {.i = "row", .j = "k"})},
                                        {"read_right", parts.right.into(kernel, "b", {.i = "col", .j = "k"})},
                                        {"put", put}});
  }

  void add_multiply_kernel(const product_parts& parts) {
    const bool on_hopper = layout_.on_hopper;
    const unit_instructions units(layout_);
    const bool in_place = layout_.is_in_place();
    const tile_in_place left(parts, layout_, true);
    const tile_in_place right(parts, layout_, false);
    const int stage_slots = in_place ? (left.reals() + right.reals()) / 2 : layout_.stage_slots();
    const int local_bytes = 16 * layout_.stages * stage_slots;
    parts.program.constants({{"DEPTH", layout_.depth},
                             {"ELEMENT_DEPTH", layout_.depth / layout_.reals},
                             {"COLS", layout_.cols},
                             {"ELEMENT_COLS", layout_.cols / layout_.reals},
                             {"RIGHT_LINES", unit_tile_lines / layout_.reals},
                             {"RIGHT_TILES", layout_.right_tiles()},
                             {"STAGES", layout_.stages},
                             {"STAGE_SLOTS", stage_slots},
                             {"LEFT_REALS", left.reals()},
                             {"SHARES", layout_.depth / 8},
                             {"TILE_SLOTS", layout_.tile_slots()},
                             {"PART_SLOTS", layout_.part_slots()},
                             {"ROW_BLOCKS", units.row_blocks()},
                             {"COL_BLOCKS", units.col_blocks()},
                             {"SUMS", units.sums()},
                             {"CHUNK", chunk(local_bytes)},
                             {"PITCH", pitch()}});
    parts.program.aliases({{"real_lanes", real_name(parts.type, parts.width)}});
    if (!in_place) add_pack_kernel(*this, parts, layout_);
    parts.program.add(concat({fill(tile_order_function), consumer_functions, local_address_function,
                              layout_.is_scaled() ? warp_sum_function : "", on_hopper ? gate_functions : ""}));
    if (on_hopper && !in_place) parts.program.define("bulk_copy", concat({bulk_functions, fetch_function}));
    parts.program.add(concat({in_place ? left.place_function() + right.place_function() : "", units.definitions()}));

    kernel_writer kernel = unit_frame(parts);
    if (!in_place) kernel.scratch(scratch_slot::workspace, "const uint4", "packed");
    const std::string copy =
        in_place ? fill(copy_share, {{"copies", left.copy(kernel, 0) + right.copy(kernel, left.reals())}}) : "";
    const std::string_view loop = in_place                  ? fed_in_place
                                  : !on_hopper              ? fed_by_all
                                  : units.uses_warpgroups() ? fed_by_a_warp
                                                            : fed_by_an_item;
    const std::string_view read_scales =
        "const float left_scale = scales[left_place + step], right_scale = scales[right_place + step];";
    const std::string_view scaled_state =
        "global const float* const line_scales = (global const float*)(packed + lines_start);\n"
        "global const float* const scales = (global const float*)(packed + scales_start);\nfloat partial[SUMS] = {0};";
    const std::string foresee = layout_.is_scaled() ? foresight(kernel, parts, layout_) : "const bool is_hard = false;";
    const bool is_split = layout_.format == unit_format::split;
    const std::string_view line_codes =
        "\nglobal const uchar* const codes = (global const uchar*)(packed + codes_start) + item % 128 +\n"
        "                                  (item < 128 ? left_place : right_place) * 128;\n"
        "const uint first_code = codes[0];";
    const std::string text = fill(
        unit_product_kernel,
        {{"find_tile", find_unit_tile(kernel, parts)},
         {"packed_tiles", in_place ? "" : fill(find_packed_tiles)},
         {"scaled_state", concat({layout_.is_scaled() ? scaled_state : "", is_split ? line_codes : ""})},
         {"find_single_terms", is_split ? fill(find_single_terms) : ""},
         {"multiply_single_terms", single_terms(kernel, parts)},
         {"pipeline",
          concat(
              {on_hopper ? fill(open_gates, {{"feeders", in_place ? 256 : 1}}) : "",
               fill(loop, {{"multiply", units.step(copy)}},
                    {{"read_scales", layout_.is_scaled() ? read_scales : ""}, {"copy", copy}, {"foresee", foresee}})})},
         {"after_last_step", units.after_last_step()},
         {"fallback", layout_.is_scaled() ? fallback(kernel, parts, layout_, local_bytes) : ""},
         {"result", layout_.reals == 1 ? "*from" : concat({parts.wide(), "_of(*from, from[PITCH / WIDTH])"})},
         {"deliver", parts.deliver(kernel)}});
    hides_hopper_instructions = units.uses_warpgroups();
    const std::string_view kind = parts.wanted.key().kind;
    kernel.finish(*this, kind,
                  layout_.is_scaled() && !layout_.mends_apart ? concat({kind, ", with its accuracy fallback"})
                                                              : std::string(kind),
                  units.uses_warpgroups() ? 288 : 256, text);
  }

  unit_layout layout_;
  product_schedule product_;
};

}  // namespace kiln::generator

inline void kiln::generator::unit_product_routine::schedule(const problem& step_sizes, launcher& out) const {
  const problem sizes = product_.oriented(step_sizes);
  const std::int64_t tile_cols = layout_.cols / layout_.reals;
  const std::int64_t step_depth = layout_.depth / layout_.reals;
  const std::int64_t row_tiles = divide_up(sizes.rows, unit_tile_lines);
  const std::int64_t col_tiles = divide_up(sizes.cols, tile_cols);
  const std::int64_t steps = divide_up(sizes.depth, step_depth);

  // Halving a tile's depth saves less than the kernel that sums the parts costs, unless it is very deep.
  std::int64_t wanted = std::min(sizes.compute_units * layout_.groups_per_unit / (row_tiles * col_tiles), steps / 4);
  if (wanted > 1 && steps - steps / wanted < 12) wanted = 1;
  const std::int64_t split_steps = product_.split_depth(sizes, wanted, step_depth) / step_depth;
  const std::int64_t splits = divide_up(steps, split_steps);
  product_.reserve_splits(out, sizes, splits);

  if (layout_.is_in_place()) {
    out.launch(
        0, row_tiles * col_tiles * splits,
        {sizes.rows, sizes.cols, sizes.depth, steps, 0, 0, row_tiles, col_tiles, 0, 0, 0, 0, splits, split_steps});
    return product_.sum_splits(out, *this, sizes, splits);
  }

  // Panels span the whole depth, and as many tiles as fit the scratch. A scaled tile has 4 bytes for itself and
  // for each line, and a split one another byte for each line.
  const std::int64_t code_slots = layout_.format == unit_format::split ? unit_tile_lines / 16 : 0;
  const std::int64_t line_slots = layout_.is_scaled() ? unit_tile_lines / 4 : 0;
  const std::int64_t room =
      std::max<std::int64_t>(sizes.scratch_limit / (splits > 1 ? 2 : 1) /
                                 (steps * (16 * (layout_.tile_slots() + code_slots + line_slots) + 4)),
                             3);
  const std::int64_t right_tiles = layout_.right_tiles();
  const std::int64_t most_rows = std::max(room / 3, room - col_tiles * right_tiles);
  const std::int64_t panel_rows = divide_up(row_tiles, divide_up(row_tiles, most_rows));
  const std::int64_t panel_cols = divide_up(col_tiles, divide_up(col_tiles, (room - panel_rows) / right_tiles));
  const std::int64_t right_start = panel_rows * steps;
  const std::int64_t packed_tiles = right_start + panel_cols * right_tiles * steps;
  const std::int64_t codes_start = packed_tiles * layout_.tile_slots();
  const std::int64_t lines_start = codes_start + packed_tiles * code_slots;
  const std::int64_t scales_start = lines_start + packed_tiles * line_slots;
  out.reserve(scratch_slot::workspace, 16 * scales_start + 4 * packed_tiles);
  if (layout_.mends_apart) out.reserve(scratch_slot::totals, panel_rows * panel_cols * splits);

  for (std::int64_t col = 0; col < col_tiles; col += panel_cols) {
    const std::int64_t across = std::min(panel_cols, col_tiles - col);
    for (std::int64_t row = 0; row < row_tiles; row += panel_rows) {
      const std::int64_t down = std::min(panel_rows, row_tiles - row);
      // A panel that is already packed is not packed again.
      const std::int64_t left_count = col == 0 || panel_rows < row_tiles ? down * steps : 0;
      const std::int64_t right_count = row == 0 ? across * right_tiles * steps : 0;
      const std::int64_t first_row = row * unit_tile_lines;
      out.launch(0, left_count + right_count,
                 {sizes.rows, sizes.cols, sizes.depth, steps, first_row, col * tile_cols, left_count, right_start,
                  scales_start, lines_start, codes_start});
      for (std::size_t kernel = 1; kernel <= (layout_.mends_apart ? 2 : 1); ++kernel) {
        out.launch(kernel, down * across * splits,
                   {sizes.rows, sizes.cols, sizes.depth, steps, first_row, col * tile_cols, down, across, right_start,
                    scales_start, lines_start, codes_start, splits, split_steps});
      }
    }
  }
  product_.sum_splits(out, *this, sizes, splits);
}

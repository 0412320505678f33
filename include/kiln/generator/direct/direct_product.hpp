#pragma once

#include <algorithm>
#include <cstdint>
#include <kiln/generator/direct/arithmetic.hpp>
#include <kiln/generator/tiled_product.hpp>
#include <string>

namespace kiln::generator {

inline constexpr const char* direct_product_kernel = R"(
// A group computes a TILE_ROWS x TILE_COLS tile, while the next STAGES - 1 steps of the depth are on their way.
local real stages[LOCAL_REALS] __attribute__((aligned(32)));
const int item = get_local_id(0), lane = item % 32, warp = item / 32;
const int x_warp = warp % X_WARPS * 8 * X_LINES, y_warp = warp / X_WARPS % Y_WARPS * 4 * Y_LINES;
const int slice = warp / (X_WARPS * Y_WARPS) % SLICES, k_warp = slice * WARP_DEPTH;
const int $lanes;
const uint group = get_group_id(0), tiles = row_tiles * col_tiles;
const int2 tile = tile_of(group % tiles, row_tiles, col_tiles);
const int first_row = tile.x * TILE_ROWS, first_col = tile.y * TILE_COLS;
const long split = group / tiles % (uint)splits, batch = group / tiles / (uint)splits;
$find_depth
$skip_tile
// On the diagonal of a Gram matrix, both factors are the same tile.
const bool has_y = $has_y;

real sums[X_LINES][Y_LINES] = {{0}};
$state
const int count = (end_k - first_k + DEPTH - 1) / DEPTH;
ROLLED for (int step = 1 - STAGES, filling = 0; step < count; ++step) {
  const int in_use = filling == STAGES - 1 ? 0 : filling + 1;
  local const real* const stage = stages + in_use * STAGE_REALS;
  local const real* const y_stage = stage - (has_y ? 0 : y_at(0, 0));
  $await
  $barrier
  const int k0 = first_k + (step + STAGES - 1) * DEPTH;
  $registers
  if (step + STAGES - 1 < count) {
    $copy
  }
  $commit
  if (step >= 0) {
    $multiply
  }
  if (step + STAGES - 1 < count) {
    $keep
  }
  filling = in_use;
}

// The sums pass through local memory, so that neighbouring items write neighbouring elements.
barrier(CLK_LOCAL_MEM_FENCE);
UNROLL for (int i = 0; i < X_LINES; ++i) UNROLL for (int j = 0; j < Y_LINES; ++j) {
  const int x = x_warp + x_line(x_lane, i), y = y_warp + y_line(y_lane, j);
  stages[slice * TILE_ROWS * PITCH + $place] = sums[i][j];
}
barrier(CLK_LOCAL_MEM_FENCE);
ROLLED for (uint n = item; n < TILE_ROWS / WIDTH * TILE_COLS; n += GROUP) {
  const long row = first_row + n / TILE_COLS * WIDTH, col = first_col + n % TILE_COLS;
  local const real* from = stages + n / TILE_COLS * WIDTH * PITCH + n % TILE_COLS;
  number_lanes result = $staged;
  UNROLL for (int other = 1; other < SLICES; ++other) {
    from += TILE_ROWS * PITCH;
    result += $staged;
  }
  if (col < cols) {
    $deliver
  }
}
$rejoin
)";

/// Products of any shape and alignment on GPUs, with ordinary multiply-adds or on the matrix units. Nothing is packed,
/// so thin, shallow and batched products move each element once.
class direct_product_routine final : public routine {
 public:
  explicit direct_product_routine(const request& asked) : layout_(asked) {
    // The kernel's columns follow the destination's memory. The flip that is asked for turns only the tile.
    request wanted = asked;
    wanted.flipped = !stores_by_rows(asked.plan, asked.work);
    const bool x_is_left = wanted.flipped == asked.flipped;
    tile_rows_ = x_is_left ? layout_.tile_rows : layout_.tile_cols;
    tile_cols_ = x_is_left ? layout_.tile_cols : layout_.tile_rows;

    program_text program(wanted.cautious);
    product_parts parts(wanted, program, 8);
    parts.may_split = parts.items_follow_cols = true;
    const operand_tile x(parts, layout_, true, x_is_left, 0);
    const operand_tile y(parts, layout_, false, !x_is_left, x.end());
    const direct_arithmetic arithmetic(layout_, x, y, wanted.device.compute_major >= 9);
    const int group_size = layout_.group_size();
    const int pitch = tile_cols_ + (x_is_left ? 1 : ir::size_of(parts.type) == 8 ? 2 : 4);
    const int local_reals = std::max(layout_.stages * y.end(), layout_.slices() * tile_rows_ * pitch);
    local_memory_bytes = ir::size_of(parts.type) * static_cast<std::size_t>(local_reals);
    program.constants({{"GROUP", group_size},
                       {"TILE_ROWS", tile_rows_},
                       {"TILE_COLS", tile_cols_},
                       {"TILE_X", layout_.tile_rows},
                       {"TILE_Y", layout_.tile_cols},
                       {"DEPTH", layout_.tile_depth},
                       {"WARP_DEPTH", layout_.warp_depth},
                       {"SLICES", layout_.slices()},
                       {"X_WARPS", layout_.tile_rows / layout_.warp_rows},
                       {"Y_WARPS", layout_.tile_cols / layout_.warp_cols},
                       {"X_LINES", layout_.warp_rows / 8},
                       {"Y_LINES", layout_.warp_cols / 4},
                       {"LINE_TURNS", divide_up(tile_rows_ + tile_cols_, group_size)},
                       {"STAGES", layout_.stages},
                       {"STAGE_REALS", y.end()},
                       {"LOCAL_REALS", local_reals},
                       {"PITCH", pitch}});
    program.add(concat({fill(tile_order_function), x.functions(), y.functions(), arithmetic.functions()}));

    kernel_writer kernel(wanted, program,
                         {"rows", "cols", "depth", "batches", "splits", "split_depth", "row_tiles", "col_tiles"});
    const std::string skip_tile = parts.skip_tile(kernel, "TILE_ROWS", "TILE_COLS");
    const bool waits = layout_.copies_in_background;
    const std::string text = fill(
        direct_product_kernel,
        // The units fix the order of lanes. In the other, neighbours share their wide reads of local memory.
        {{"lanes", layout_.format != unit_format::none ? "x_lane = lane / 4, y_lane = lane % 4"
                                                       : "x_lane = lane / 2 % 8, y_lane = lane / 16 * 2 + lane % 2"},
         {"find_depth", parts.declare_depths("TILE_ROWS", "TILE_COLS", "DEPTH")},
         {"skip_tile", skip_tile},
         {"has_y",
          wanted.work.left == wanted.work.right && tile_rows_ == tile_cols_ ? "first_row != first_col" : "true"},
         {"state", arithmetic.state()},
         {"await", waits ? R"(asm volatile("cp.async.wait_group %0;" :: "n"(STAGES - 2) : "memory");)" : ""},
         {"barrier", arithmetic.barrier()},
         {"copy", concat({x.copy(kernel), only_with_y(y.copy(kernel))})},
         {"registers", x.registers() + y.registers()},
         {"keep", x.keep() + only_with_y(y.keep())},
         {"commit", waits ? R"(asm volatile("cp.async.commit_group;" ::: "memory");)" : ""},
         {"multiply", arithmetic.step()},
         {"place", x_is_left ? "x * PITCH + y" : "y * PITCH + x"},
         {"staged", concat({"(number_lanes)(", repeat("from[$n * PITCH]", parts.width, ", "), ")"})},
         {"deliver", parts.deliver(kernel)},
         {"rejoin", skip_tile.empty() ? "" : rejoin_text}});
    kernel.finish(*this, wanted.key().kind, wanted.key().kind, group_size, text);
    parts.add_split_sum(*this, 128);
    product_ = product_schedule(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  direct_layout layout_;
  int tile_rows_;
  int tile_cols_;
  product_schedule product_;
};

}  // namespace kiln::generator

inline void kiln::generator::direct_product_routine::schedule(const problem& sizes, launcher& out) const {
  product_.launch_tiles(out, *this, sizes, {tile_rows_, tile_cols_, layout_.tile_depth}, layout_.groups_per_unit);
}

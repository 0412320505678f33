#pragma once

#include <kiln/generator/tiled_product.hpp>
#include <kiln/generator/units/format.hpp>
#include <string>

// How a product of scaled halves finds the tiles whose values those cannot hold, and computes them in floats.

namespace kiln::generator {

inline constexpr const char* foresee_hard_values = R"(
// Values that were too small for a half may cost each sum an error in proportion to `doubt`. A huge, infinite or NaN
// value makes it NaN. Every warp finds the same.
global const float* const scales = (global const float*)(packed + scales_start);
float doubt = 0, doubtful_steps = 0;
bool has_line_scales = false;
ROLLED for (uint step = lane; step < count; step += 32) {
  const float left_scale = scales[left_place + step], right_scale = scales[right_place + step];
  has_line_scales |= (as_uint(left_scale) | as_uint(right_scale)) & 1;
  if (left_scale > 0 && right_scale > 0) continue;
  doubt += fabs(left_scale * right_scale);
  ++doubtful_steps;
}
has_line_scales = warp_any(has_line_scales);
const bool has_doubt = warp_any(doubtful_steps != 0);
if (has_doubt) doubt = warp_sum(doubt) * $margin;
bool is_hard = !(doubt < INFINITY);
if (has_doubt && !is_hard && 8 * warp_sum(doubtful_steps) > count) {
  // Rather than find out after the whole pass, each warp tries one sum. Where terms cancel, some will be far smaller.
  const int row = min(first_row + item / 32 % 3 * 127 / 2, (int)rows - 1);
  const int col = min(first_col + item / 96 * (ELEMENT_COLS - 1) / 2, (int)cols - 1);
  float sum = 0, magnitude = 0;
  _Pragma("unroll 8") for (int k = first_k + lane; k < end_k; k += 32) {
    number a, b;
    {
      $read_left
    }
    $read_right
    sum += $term;
    magnitude += fabs($term);
  }
  sum = fabs(warp_sum(sum));
  is_hard = group_any(sum < doubt * (2 * sum < warp_sum(magnitude) ? 1024 : 2));
}
is_hard = warp_any(is_hard);  // so the compiler knows that a warp stays together
)";

inline constexpr const char* accuracy_fallback = R"(
// Accuracy fallback. Unless the doubt is negligible beside every sum, the tile takes ordinary multiply-adds. So it does
// if a sum overflowed, since the low parts may have done so first, with the other sign.
float least = INFINITY, greatest = 0;
UNROLL for (int n = 0; n < SUMS; ++n) least = fmin(least, fabs(sums[n])), greatest = fmax(greatest, fabs(sums[n]));
const bool falls_back = consumer_any(is_hard || !(least >= doubt) || greatest == INFINITY);
$note
if (falls_back) {
  $tiled
  $leave;
}
)";

inline constexpr const char* mending_kernel = R"(
const int item = get_local_id(0);
const uint job = get_group_id(0);
$declarations
$find_tile
if (!fallen_back[job]) return;
$tiled
)";

inline constexpr const char* warp_functions = R"(
bool warp_any(bool mine) {
  uint any;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, 0xffffffff; selp.u32 %0, 1, 0, p; }"
               : "=r"(any) : "r"((uint)mine));
  return any;
}

float warp_sum(float mine) {
  UNROLL for (int apart = 16; apart > 0; apart /= 2) {
    float other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=f"(other) : "f"(mine), "r"(apart));
    mine += other;
  }
  return mine;
}
)";

/// Code for all items of a group, which declares `doubt`, `has_line_scales` and `is_hard`.
inline std::string foresight(kernel_writer& kernel, const product_parts& parts, const unit_layout& layout) {
  // For each unit of doubt, a split loses under 2^-13 and is allowed a quarter of depth * 2^-24; a rounding loses
  // under 2^-3 and is allowed 2^-12.
  return fill(foresee_hard_values, {{"margin", layout.format == unit_format::split ? "(0x1p13f / depth)" : "0x1p9f"},
                                    {"read_left", parts.left.into(kernel, "a", {.i = "row", .j = "k"})},
                                    {"read_right", parts.right.into(kernel, "b", {.i = "col", .j = "k"})},
                                    {"term", layout.reals == 1 ? "a * b" : "(a.re + a.im) * (b.re + b.im)"}});
}

/// Code for the 256 items that multiply, which may use the `local_bytes` of `stages`.
inline std::string fallback(kernel_writer& kernel, const product_parts& parts, const unit_layout& layout,
                            int local_bytes) {
  const char* const leave = layout.on_hopper ? "continue" : "return";
  if (layout.mends_apart) {
    kernel.scratch(scratch_slot::totals, "uchar", "fallen_back");
    return fill(accuracy_fallback,
                {{"note", "if (item == 0) fallen_back[job] = falls_back;"}, {"tiled", ""}, {"leave", leave}});
  }
  const profiles::profile settings{concat({"group_rows=16 group_cols=16 item_rows=8 item_cols=", 8 / layout.reals,
                                           " tile_depth=", (local_bytes >= 1 << 16 ? 16 : 8) / layout.reals})};
  profiles::parameter_reader read(parts.wanted.key(), settings);
  const tiled_parameters tuning(read);
  const tile_multiplier tile(parts, tuning);
  read.require(tile.local_bytes() <= static_cast<std::size_t>(local_bytes),
               {"its stages are too small for its fallback"});
  return fill(accuracy_fallback, {{"note", ""},
                                  {"leave", leave},
                                  {"tiled", tile.declarations("stages") + tile.text(kernel, "consumer_barrier();")}});
}

/// Beside the units' kernel, an item has too few registers to multiply at full speed.
inline void add_mending_kernel(routine& owner, const product_parts& parts, const unit_layout& layout) {
  const profiles::profile settings{concat(
      {"group_rows=16 group_cols=8 item_rows=8 item_cols=", 16 / layout.reals, " tile_depth=", 16 / layout.reals})};
  profiles::parameter_reader read(parts.wanted.key(), settings);
  const tile_multiplier tile(parts, tiled_parameters(read));
  kernel_writer kernel = unit_frame(parts);
  kernel.scratch(scratch_slot::totals, "const uchar", "fallen_back");
  const std::string text = fill(mending_kernel, {{"declarations", tile.declarations()},
                                                 {"find_tile", find_unit_tile(kernel, parts)},
                                                 {"tiled", tile.text(kernel, "barrier(CLK_LOCAL_MEM_FENCE);")}});
  kernel.finish(owner, "mend_tiles", "accuracy fallback", 128, text);
}

}  // namespace kiln::generator

#pragma once

#include <string>
#include <string_view>

#include <kiln/generator/product_parts.hpp>
#include <kiln/generator/units/instructions.hpp>

namespace kiln::generator {

/// Code for 256 items that evaluates an operand into `tile[line][depth]`, 128 lines by `depth` reals, from line `first`
/// and depth `k0` on. Lines past the edge repeat the last, and depths past it are zero. `note` sees each real as
/// `$real`.
inline std::string gather_tile(kernel_writer& kernel, const product_parts& parts, bool is_left, int depth,
                               std::string_view note) {
  const product_operand& operand = is_left ? parts.left : parts.right;
  const bool complex = ir::is_complex(parts.type);
  const int lines = unit_tile_lines / (complex && !is_left ? 2 : 1);
  const int depths = depth / (complex ? 2 : 1);
  const int fast = operand.lines_contiguous ? lines : depths;

  std::string_view put = "tile[in_line][in_depth] = x;";
  if (complex && is_left) put = "tile[in_line][2 * in_depth] = x.re;\ntile[in_line][2 * in_depth + 1] = x.im;";
  if (complex && !is_left) {
    put =
        "tile[2 * in_line][2 * in_depth] = tile[2 * in_line + 1][2 * in_depth + 1] = x.re;\n"
        "tile[2 * in_line][2 * in_depth + 1] = -x.im;\ntile[2 * in_line + 1][2 * in_depth] = x.im;";
  }
  const auto noted = [note](const char* part) { return fill(note, {}, {{"real", part}}); };
  return fill(R"(
_Pragma("unroll 16") for (int n = 0; n < $turns; ++n) {
  const int $fast_index = item % $fast, $slow_index = item / $fast + n * $slow;
  const int line = min(first + in_line, (int)$count - 1), k = min(k0 + in_depth, (int)depth - 1);
  $read
  if (k0 + in_depth != k) x = $zero;
  $put
  $note
}
)",
              {{"turns", lines * depths / 256},
               {"fast_index", operand.lines_contiguous ? "in_line" : "in_depth"},
               {"slow_index", operand.lines_contiguous ? "in_depth" : "in_line"},
               {"fast", fast},
               {"slow", 256 / fast},

               {"count", is_left ? "rows" : "cols"},
               {"read", operand.into(kernel, "number x", {.i = "line", .j = "k"})},
               {"zero", parts.program.zero(parts.type, 1)},
               {"put", put},
               {"note", complex ? concat({noted("x.re"), noted("x.im")}) : noted("x")}});
}

inline constexpr const char* pack_kernel = R"(
// A group evaluates one tile of either operand, and writes it in the order that the matrix units read.
local real tile[128][DEPTH + 1];
$declarations
$guard
const int item = get_local_id(0);
const bool is_left = get_group_id(0) < left_tiles;
const uint nth = get_group_id(0) - (is_left ? 0 : left_tiles);
const int panel = nth / (uint)steps, k0 = nth % (uint)steps * ELEMENT_DEPTH;
const long place = nth + (is_left ? 0 : right_start);
global uint4* const out = packed + place * TILE_SLOTS;
if (is_left) {
  const int first = panel_row + panel * 128;
  $gather_left
} else {
  const int first = panel_col + panel * RIGHT_LINES;
  $gather_right
}
$write
)";

inline constexpr const char* half_functions = R"(
uint half_pair(float first, float second) {
  uint pair;
  asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(first), "f"(second));
  return pair;
}

// What rounding to `pair` lost, scaled by 2^11 so that it has the range of the values themselves.
uint remainder_pair(uint pair, float first, float second) {
  float low, high;
  asm("{ .reg .b16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h; }" : "=f"(low), "=f"(high) : "r"(pair));
  return half_pair((first - low) * 2048, (second - high) * 2048);
}
// These take the bits of the largest magnitude, and those of the least that is not zero, less 1. The least scale keeps a
// product of two normal halves normal while it has been scaled back for only one of its lines.
float unscale_for(uint largest) { return as_float((clamp(largest >> 23, 43u, 227u) - 14) << 23); }
bool has_tiny(uint least, float unscale) { return least < as_uint(unscale * 0x1p-14f) - 1; }
)";

inline constexpr const char* find_scale = R"(
// The tile is scaled by a power of two that puts its largest value just under 2^15. If that would leave some value too
// small for a normal half, each line is scaled for itself, and the tile's factor is made odd. That factor is left
// negative if some value is still too small, and NaN if one is huge, infinite or NaN.
asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(largest));
asm volatile("redux.sync.min.u32 %0, %0, 0xffffffff;" : "+r"(least));
if (item % 32 == 0) extremes[item / 32] = (uint2)(largest, least);
barrier(CLK_LOCAL_MEM_FENCE);
UNROLL for (int warp = 0; warp < 8; ++warp) {
  largest = max(largest, extremes[warp].x);
  least = min(least, extremes[warp].y);
}
const int exponent = (int)(largest >> 23) - 127;
float unscale = unscale_for(largest), own_unscale = unscale;
const bool by_lines = largest != 0 && (abs(exponent) > 48 || has_tiny(least, unscale));
if (by_lines) {
  largest = 0;
  least = UINT_MAX;
  if (item < 128) _Pragma("unroll 8") for (int k = 0; k < DEPTH; ++k) {
    $note
  }
  own_unscale = unscale_for(largest);
  if (item < 128) line_scales[item] = 1 / own_unscale;
  unscale = as_float(as_uint(unscale) + 1) * (group_any(has_tiny(least, own_unscale)) ? -1 : 1);
}
if (item < 128) ((global float*)(packed + lines_start))[place * 128 + item] = own_unscale;
if (item == 0) ((global float*)(packed + scales_start))[place] = exponent > 100 ? NAN : unscale;
const float scale = 1 / unscale;
)";

inline constexpr const char* count_terms = R"(
// For each line: 0 if it is all zeros here, 1 + k if its only other element is at k, and 255 if it has more.
if (item < 128) {
  uint code = 0;
  ROLLED for (int k = 0; k < ELEMENT_DEPTH && code != 255; ++k) {
    if (tile[item][k * REALS] != 0 || tile[item][k * REALS + REALS - 1] != 0) code = code == 0 ? 1 + k : 255;
  }
  ((global uchar*)(packed + codes_start))[place * 128 + item] = code;
}
)";

inline constexpr const char* write_halves = R"(
$scale
// Blocks of 8 lines by 8 depths.
UNROLL for (int slot = 0; slot < PART_SLOTS; slot += 256) {
  const int at = slot + item;
  local const float* const from = tile[at / DEPTH * 8 + at % 8] + at % DEPTH / 8 * 8;
  float x[8];
  const float factor = $factor;
  UNROLL for (int e = 0; e < 8; ++e) x[e] = from[e] * factor;
  const uint4 high = (uint4)($high);
  out[at] = high;
  $low
}
)";

inline constexpr const char* write_doubles = R"(
barrier(CLK_LOCAL_MEM_FENCE);
// Each lane's pair is two rows 8 apart on the left, and two depths 4 apart on the right.
UNROLL for (int slot = 0; slot < PART_SLOTS; slot += 256) {
  const int at = slot + item, block = at / 32 % 16;
  const int line = at % 32 / 4 + (is_left ? block / 2 * 16 : block * 8), k = at / 512 * 8 + at % 4 + (is_left ? block % 2 * 4 : 0);
  out[at] = as_uint4((double2)(tile[line][k], is_left ? tile[line + 8][k] : tile[line][k + 4]));
}
)";

/// Adds the kernel that packs a panel of each operand. It absorbs layouts, edges and any operand expression.
inline void add_pack_kernel(routine& owner, const product_parts& parts, const unit_layout& layout) {
  kernel_writer kernel(parts.wanted, parts.program,
                       {"rows", "cols", "depth", "steps", "panel_row", "panel_col", "left_tiles", "right_start",
                        "scales_start", "lines_start", "codes_start"});
  kernel.scratch(scratch_slot::workspace, "uint4", "packed");
  const bool is_guarded = parts.wanted.guarded_by != nullptr;
  if (is_guarded) kernel.scratch(scratch_slot::totals, "const ulong", "doubts");
  // Magnitudes order as their bits do. Taking 1 off sends zero to the top.
  const std::string_view note =
      layout.is_scaled()
          ? "largest = max(largest, as_uint(fabs($real)));\nleast = min(least, as_uint(fabs($real)) - 1);\n"
          : "";
  std::string write = fill(write_doubles);
  if (!layout.is_double()) {
    parts.program.define("half_pair", fill(half_functions) + fill(group_any_function));
    const std::string low = concat({"out[PART_SLOTS + at] = (uint4)(",
                                    repeat("remainder_pair(high.s$x, x[2 * $n], x[2 * $n + 1])", 4, ", "), ");"});
    write = fill(write_halves,
                 {{"scale", layout.is_scaled() ? fill(find_scale, {{"note", fill(note, {{"real", "tile[item][k]"}})}})
                                               : "barrier(CLK_LOCAL_MEM_FENCE);"},
                  {"factor", layout.is_scaled() ? "(by_lines ? line_scales[at / DEPTH * 8 + at % 8] : scale)" : "1"},
                  {"high", repeat("half_pair(x[2 * $n], x[2 * $n + 1])", 4, ", ")},
                  {"low", layout.format == unit_format::split ? low : ""}});
  }
  if (layout.format == unit_format::split) write += fill(count_terms);
  const std::string text =
      fill(pack_kernel,
           {{"declarations",
             layout.is_scaled()
                 ? "local uint2 extremes[8];\nlocal float line_scales[128];\nuint largest = 0, least = UINT_MAX;"
                 : ""},
            {"guard", is_guarded ? "if (!ANY_DOUBT) return;" : ""},
            {"gather_left", gather_tile(kernel, parts, true, layout.depth, note)},
            {"gather_right", gather_tile(kernel, parts, false, layout.depth, note)},
            {"write", write}});
  kernel.finish(owner, "pack_panels", "packing of the operands", 256, text);
}

}  // namespace kiln::generator

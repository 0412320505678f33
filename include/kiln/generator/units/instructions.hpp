#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/generator/program_text.hpp>
#include <kiln/generator/units/format.hpp>

namespace kiln::generator {

inline constexpr const char* group_any_function = R"(
// A barrier, which also tells whether any item's condition holds.
bool group_any(bool mine) {
  uint any;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }"
               : "=r"(any) : "r"((uint)mine) : "memory");
  return any;
}
)";

inline constexpr const char* keep_by_tiles = R"(
UNROLL for (int n = 0; n < SUMS; ++n) sums[n] = fma(partial[n], fabs(left_scale * right_scale) * $factor, sums[n]);
)";

/// The factor joins the rows' scales, of which an item has few. What then underflows is below a rounding of the high
/// part.
inline constexpr const char* keep_by_lines = R"(
UNROLL for (int n = 0; n < SUMS; ++n) sums[n] = fma(partial[n] * (of_rows[sum_row(n) / 8] * $factor), of_cols[sum_col(n) / 4 + n % 2], sums[n]);
)";

inline constexpr const char* read_tile_scales =
    "const float left_scale = scales[left_place + step], right_scale = scales[right_place + step];";

inline constexpr const char* find_line_scales = R"(
float of_rows[2 * ROW_BLOCKS], of_cols[2 * COL_BLOCKS];
UNROLL for (int n = 0; n < 2 * ROW_BLOCKS; ++n) of_rows[n] = line_scales[(left_place + step) * 128 + item_row + 8 * n];
UNROLL for (int n = 0; n < 2 * COL_BLOCKS; ++n) of_cols[n] = line_scales[(right_place + step) * 128 + item_col + n / 2 * 8 + n % 2];
)";

inline constexpr const char* warpgroup_macros = R"(
// NVIDIA's OpenCL cannot target sm_90a, which these instructions need. They are PTX comments until the runtime has
// changed the target of the built program, and removed the marks.
#define HIDDEN "//@ "
#define SUM_OPERANDS(d) $operands
#define WGMMA(d, left, right, keep) asm volatile(HIDDEN "wgmma.mma_async.sync.aligned.m64n$colsk16.f32.f16.f16 " \
  "{$registers}, %$left, %$right, %$keep, 1, 1, $transposes;" : SUM_OPERANDS(d) : "l"(left), "l"(right), "n"(keep))
#define WGMMA_BEGIN(d) asm volatile(HIDDEN "wgmma.fence.sync.aligned;" : SUM_OPERANDS(d) :: "memory")
#define WGMMA_COMMIT() asm volatile(HIDDEN "wgmma.commit_group.sync.aligned;" ::: "memory")
#define WGMMA_WAIT(d, pending) asm volatile(HIDDEN "wgmma.wait_group.sync.aligned " #pending ";" : SUM_OPERANDS(d) :: "memory")
)";

inline constexpr const char* describe_function = R"(
// Blocks are 8 slots apart in depth, and `gap` slots apart across lines.
ulong describe(local const uint4* tile, ulong gap) { return (address_of(tile) & 0x3ffff) >> 4 | 8ul << 16 | gap << 32; }
)";

inline constexpr const char* describe_swizzled_function = R"(
// Squares are 512 slots apart, and their sets of 8 runs 64 slots.
ulong describe_swizzled(local const uint4* tile) { return (address_of(tile) & 0x3ffff) >> 4 | 512ul << 16 | 64ul << 32 | 1ul << 62; }
)";

inline constexpr const char* warp_halves = R"(
UNROLL for (int k = 0; k < DEPTH; k += 16) {
  local const uint* const a = (local const uint*)(stage + $left + warp_row / 8 * DEPTH + k) + lane;
  local const uint* const b = (local const uint*)(stage + TILE_SLOTS + $right + warp_col / 8 * DEPTH + k) + lane;
  UNROLL for (int i = 0; i < 4; ++i) UNROLL for (int j = 0; j < 4; ++j) {
    float* const d = $into + (i * 4 + j) * 4;
    const int top = i * 8 * DEPTH, bottom = top + 4 * DEPTH;
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[top]), "r"(a[bottom]), "r"(a[top + 32]), "r"(a[bottom + 32]), "r"(b[j * 4 * DEPTH]), "r"(b[j * 4 * DEPTH + 32]));
  }
}
)";

inline constexpr const char* warp_doubles = R"(
local const double2* const a = (local const double2*)stage + warp_row * 4 + lane;
local const double2* const b = (local const double2*)stage + TILE_SLOTS + warp_col * 4 + lane;
UNROLL for (int k = 0; k < PART_SLOTS; k += 512) {
  double2 y[4];
  UNROLL for (int j = 0; j < 4; ++j) y[j] = b[k + j * 32];
  UNROLL for (int h = 0; h < 2; ++h) UNROLL for (int i = 0; i < 4; ++i) {
    const double2 x = a[k + i * 64 + h * 32];
    UNROLL for (int j = 0; j < 4; ++j) {
      double* const d = sums + (i * 4 + j) * 4;
      const double factor = h ? y[j].y : y[j].x;
      $instruction
    }
  }
}
)";

inline constexpr const char* warp_doubles_in_place = R"(
local const double* const a = (local const double*)stage + left_at(item_row, lane % 4);
local const double* const b = (local const double*)stage + LEFT_REALS + right_at(warp_col + lane / 4, lane % 4);
// A complex factor's first line has its imaginary part negated.
const ulong sign = (ulong)(REALS == 2 && lane / 4 % 2 == 0 && lane % 2 == 1) << 63;
UNROLL for (int k = 0; k < DEPTH; k += 4) {
  double y[4];
  double2 pairs[4];
  UNROLL for (int j = 0; j < 4; ++j) y[j] = as_double(as_ulong(b[right_at(j * 8, k)]) ^ sign);
  UNROLL for (int i = 0; i < 4; ++i) pairs[i] = (double2)(a[left_at(i * 16, k)], a[left_at(i * 16 + 8, k)]);
  const int share = k / 4 - (DEPTH / 4 - SHARES);
  if (share >= 0) {
    $copy
  }
  UNROLL for (int i = 0; i < 4; ++i) UNROLL for (int j = 0; j < 4; ++j) {
    double* const d = sums + (i * 4 + j) * 4;
    const double2 x = pairs[i];
    const double factor = y[j];
    $instruction
  }
}
)";

inline constexpr const char* warpgroup_halves_in_place = R"(
const ulong a = describe_swizzled(stage + warpgroup * 512), b = describe_swizzled(stage + TILE_SLOTS);
WGMMA_BEGIN(sums);
UNROLL for (int k = 0; k < 4; ++k) WGMMA(sums, a + k * $left_turn, b + k * $right_turn, 1);
WGMMA_COMMIT();
)";

/// The units go on while the next stage is awaited, so it is the one before that is free.
inline constexpr const char* free_last_stage = R"(
WGMMA_WAIT(sums, 1);
if (lane == 0 && step > 0) gate_arrive(empty + (taken - 1) % STAGES);
)";

/// The deeper shapes, m16n8k8 and m16n8k16, are no faster.
inline constexpr const char* hopper_double_instruction = R"(
asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
    : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3]) : "d"(x.x), "d"(x.y), "d"(factor));
)";

inline constexpr const char* ampere_double_instruction = R"(
UNROLL for (int r = 0; r < 4; r += 2) {
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+d"(d[r]), "+d"(d[r + 1]) : "d"(r ? x.y : x.x), "d"(factor));
}
)";

/// Writes what the matrix units do with one stage: wgmma for halves on Hopper, and otherwise mma.sync.
class unit_instructions {
 public:
  unit_instructions(const unit_layout& layout, const product_parts& parts)
      : layout_(layout),
        left_by_lines_(layout.is_in_place() && parts.left.lines_contiguous),
        right_by_lines_(layout.is_in_place() && parts.right.lines_contiguous) {}

  bool uses_warpgroups() const { return layout_.on_hopper && !layout_.is_double(); }

  /// An item's sums lie in blocks of 16 x 8. A warp has this many of them down, and across.
  int row_blocks() const { return uses_warpgroups() ? 1 : 4; }
  int col_blocks() const { return uses_warpgroups() ? layout_.cols / 8 : 4; }
  int sums() const { return 4 * row_blocks() * col_blocks(); }

  std::string definitions() const {
    if (!uses_warpgroups()) return {};
    return (layout_.is_in_place() ? describe_swizzled_function : describe_function) +
           fill(warpgroup_macros, {{"cols", layout_.cols},
                                   {"transposes", concat({left_by_lines_ ? 1 : 0, ", ", right_by_lines_ ? 1 : 0})},
                                   {"operands", repeat("\"+f\"(d[$n])", sums(), ", ")},
                                   {"registers", repeat("%$n", sums(), ", ")},
                                   {"left", sums()},
                                   {"right", sums() + 1},
                                   {"keep", sums() + 2}});
  }

  /// `copy` starts a share of a later stage, where doubles are in place.
  std::string step(const std::string& copy, bool by_lines = false) const {
    if (layout_.is_double()) {
      const std::string instruction = fill(layout_.on_hopper ? hopper_double_instruction : ampere_double_instruction);
      return fill(layout_.is_in_place() ? warp_doubles_in_place : warp_doubles, {{"instruction", instruction}},
                  {{"copy", copy}});
    }
    if (layout_.is_in_place()) {
      return fill(warpgroup_halves_in_place,
                  {{"left_turn", left_by_lines_ ? 128 : 2}, {"right_turn", right_by_lines_ ? 128 : 2}}) +
             fill(free_last_stage);
    }
    std::string text = uses_warpgroups() ? "const ulong a = describe(stage + warpgroup * 8 * DEPTH, DEPTH), b = "
                                           "describe(stage + TILE_SLOTS, DEPTH);\n"
                                         : "";
    if (!layout_.is_scaled()) {
      text += products("sums", {{0, 0}}, false);
      return uses_warpgroups() ? text + fill(free_last_stage) : text;
    }
    const char* const keep = by_lines ? keep_by_lines : keep_by_tiles;
    const std::string_view wait = uses_warpgroups() ? "WGMMA_WAIT(partial, 0);\n" : "";
    text += "// The units truncate as they add, so their sums are kept short, and join ordinary ones.\n";
    if (layout_.format == unit_format::split) {
      const int low = layout_.part_slots();
      text += concat({products("partial", {{low, 0}, {0, low}}, true), wait, fill(keep, {{"factor", "0x1p-11f"}})});
    }
    return concat({text, products("partial", {{0, 0}}, true), wait,
                   uses_warpgroups() ? "if (lane == 0) gate_arrive(empty + taken % STAGES);\n" : "",
                   fill(keep, {{"factor", "1"}})});
  }

  std::string after_last_step() const {
    return uses_warpgroups() && !layout_.is_scaled()
               ? "WGMMA_WAIT(sums, 0);\nif (lane == 0) gate_arrive(empty + (taken - 1) % STAGES);"
               : "";
  }

 private:
  /// The first slots of a part of the left tile and of the right.
  struct pairing {
    int left;
    int right;
  };

  std::string products(std::string_view into, std::initializer_list<pairing> pairs, bool afresh) const {
    std::string text = uses_warpgroups() ? concat({"WGMMA_BEGIN(", into, ");\n"})
                       : afresh          ? concat({"UNROLL for (int n = 0; n < SUMS; ++n) ", into, "[n] = 0;\n"})
                                         : "";
    for (const pairing& each : pairs) {
      if (!uses_warpgroups()) text += fill(warp_halves, {{"left", each.left}, {"right", each.right}, {"into", into}});
      for (int k = 0; uses_warpgroups() && k < layout_.depth; k += 16, afresh = false) {
        text +=
            concat({"WGMMA(", into, ", a + ", each.left + k, ", b + ", each.right + k, ", ", afresh ? 0 : 1, ");\n"});
      }
    }
    return uses_warpgroups() ? concat({text, "WGMMA_COMMIT();\n"}) : text;
  }

  const unit_layout& layout_;
  bool left_by_lines_;  ///< in local memory, neighbours lie on different lines
  bool right_by_lines_;
};

}  // namespace kiln::generator

#pragma once

#include <kiln/generator/direct/operand_tile.hpp>
#include <kiln/generator/units/instructions.hpp>
#include <string>

// What a warp does with one stage. An item holds `sums[X_LINES][Y_LINES]`.

namespace kiln::generator {

inline constexpr const char* plain_step = R"(
$unroll for (int k = 0; k < WARP_DEPTH; k += 4) {
  real x[X_LINES][4], y[Y_LINES][4];
  $read_x
  $read_y
  UNROLL for (int d = 0; d < 4; ++d) UNROLL for (int j = 0; j < Y_LINES; ++j) UNROLL for (int i = 0; i < X_LINES; ++i) {
    sums[i][j] = x[i][d] * y[j][d] + sums[i][j];
  }
}
)";

inline constexpr const char* find_fragments = R"(
local const real* const xs = stage + x_at(x_warp + x_lane, k_warp + y_lane) - x_at(0, 0);
local const real* const ys = y_stage + y_at(y_warp + x_lane, k_warp + y_lane) - y_at(0, 0);
)";

inline constexpr const char* double_step = R"(
UNROLL for (int k = 0; k < WARP_DEPTH; k += 4) {
  UNROLL for (int i = 0; i < X_LINES; i += 2) UNROLL for (int j = 0; j < Y_LINES; j += 2) {
    const double2 x = (double2)(xs[x_at(8 * i, k)], xs[x_at(8 * i + 8, k)]);
    const double factor = ys[y_at(4 * j, k)];
    double d[4] = {sums[i][j], sums[i][j + 1], sums[i + 1][j], sums[i + 1][j + 1]};
    $instruction
    UNROLL for (int n = 0; n < 4; ++n) sums[i + n / 2][j + n % 2] = d[n];
  }
}
)";

inline constexpr const char* tf32_functions = R"(
// The nearest value with 11 significant bits. The units ignore the other bits of what they are given.
float high_part(float x) { return as_float((as_uint(x) + 0x1000) & 0xffffe000); }
float4 high_parts(float4 x) { return (float4)(high_part(x.x), high_part(x.y), high_part(x.z), high_part(x.w)); }
float4 unit_product(float4 x, float2 y, float4 sums) {
  float d[4] = {sums.x, sums.y, sums.z, sums.w};
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(as_uint(x.x)), "r"(as_uint(x.y)), "r"(as_uint(x.z)), "r"(as_uint(x.w)), "r"(as_uint(y.x)), "r"(as_uint(y.y)));
  return (float4)(d[0], d[1], d[2], d[3]);
}
)";

inline constexpr const char* tf32_step = R"(
UNROLL for (int k = 0; k < WARP_DEPTH; k += 8) {
  UNROLL for (int i = 0; i < X_LINES; i += 2) UNROLL for (int j = 0; j < Y_LINES; j += 2) {
    const float4 x = (float4)(xs[x_at(8 * i, k)], xs[x_at(8 * i + 8, k)], xs[x_at(8 * i, k + 4)], xs[x_at(8 * i + 8, k + 4)]);
    const float2 y = (float2)(ys[y_at(4 * j, k)], ys[y_at(4 * j, k + 4)]);
    const float4 x_high = high_parts(x);
    const float2 y_high = (float2)(high_part(y.x), high_part(y.y));
    // The units truncate as they add, so their sums are kept short, and join ordinary ones.
    const float4 block = $block;
    sums[i][j] += block.x, sums[i][j + 1] += block.y, sums[i + 1][j] += block.z, sums[i + 1][j + 1] += block.w;
  }
}
)";

inline constexpr const char* find_hard_values = R"(
// A stage takes ordinary multiply-adds if it holds a value that is not finite, whose terms might overflow, or whose
// low part might be subnormal. Magnitudes order as their bits do, and taking 1 off sends zero to the top.
uint largest = 0, least = UINT_MAX;
if (step >= 0) {
  $scan
}
bool is_hard = group_any(largest >= 2 * as_uint(0x1p62f) || least < 2 * as_uint(0x1p-102f));
)";

inline constexpr const char* find_first_terms = R"(
// So does one that holds what may be a line's only term, which a split might round: permutations copy exactly.
if (step >= 0 && has_sparse_lines) {
  bool has_first = false;
  has_sparse_lines = false;
  UNROLL for (int n = 0; n < LINE_TURNS; ++n) {
    const int x = item + n * GROUP, y = x - TILE_X, before = terms[n];
    if (y < 0 ? x >= $x_inside : y >= min((long)TILE_Y, $y_inside)) continue;
    ROLLED for (int k = 0; k < DEPTH && terms[n] < 2; ++k) terms[n] += (y < 0 ? stage[x_at(x, k)] : y_stage[y_at(y, k)]) != 0;
    has_first |= before == 0 && terms[n] == 1;
    has_sparse_lines |= terms[n] < 2;
  }
  is_hard |= group_any(has_first);
  has_sparse_lines = group_any(has_sparse_lines);
}
)";

class direct_arithmetic {
 public:
  direct_arithmetic(const direct_layout& layout, const operand_tile& x, const operand_tile& y, bool on_hopper)
      : layout_(layout), x_(x), y_(y), on_hopper_(on_hopper) {}

  std::string functions() const { return layout_.takes_tf32() ? fill(tf32_functions) + fill(group_any_function) : ""; }

  std::string state() const {
    return layout_.format == unit_format::split ? "int terms[LINE_TURNS] = {0};\nbool has_sparse_lines = true;" : "";
  }

  /// The barrier after which the stage `in_use` may be read.
  std::string barrier() const {
    if (!layout_.is_guarded()) return "barrier(CLK_LOCAL_MEM_FENCE);";
    const char* const note =
        "largest = max(largest, 2 * as_uint($value));\nleast = min(least, 2 * as_uint($value) - 1);\n";
    return fill(find_hard_values, {{"scan", x_.scan(note) + only_with_y(y_.scan(note))}}) +
           (layout_.format == unit_format::split
                ? fill(find_first_terms, {{"x_inside", x_.lines_inside()}, {"y_inside", y_.lines_inside()}})
                : "");
  }

  std::string step() const {
    if (layout_.format == unit_format::none) return plain("UNROLL");
    if (layout_.format == unit_format::doubles) {
      return fill(find_fragments) +
             fill(double_step,
                  {{"instruction", fill(on_hopper_ ? hopper_double_instruction : ampere_double_instruction)}});
    }
    const char* const block =
        layout_.format == unit_format::split
            ? "unit_product(x_high, y_high, unit_product(x_high, y - y_high, unit_product(x - x_high, y_high, 0)))"
        : layout_.format == unit_format::rounded ? "unit_product(x_high, y_high, 0)"
                                                 : "unit_product(x, y, 0)";
    std::string on_units = fill(find_fragments) + fill(tf32_step, {{"block", block}});
    if (!layout_.is_guarded()) return on_units;
    return fill("if (is_hard) {\n  $plain\n} else {\n  $on_units\n}\n",
                {{"plain", plain("ROLLED")}, {"on_units", on_units}});
  }

 private:
  std::string plain(const char* unroll) const {
    return fill(plain_step, {{"unroll", unroll}, {"read_x", x_.read_four()}, {"read_y", y_.read_four()}});
  }

  const direct_layout& layout_;
  const operand_tile& x_;
  const operand_tile& y_;
  bool on_hopper_;
};

}  // namespace kiln::generator

#pragma once

// From doubles to their residues, and back. A plane holds an operand or a product for one modulus, and a complex one
// has two planes for each.

namespace kiln::generator {

inline constexpr const char* real_residue_functions = R"(
double2 parts_of(number x) { return (double2)(x, 0); }
double larger_part(number x) { return fabs(x); }
)";

inline constexpr const char* complex_residue_functions = R"(
double2 parts_of(number z) { return z; }
double larger_part(number z) { return fmax(fabs(z.re), fabs(z.im)); }
)";

inline constexpr const char* residue_functions = R"(
// A residue of a whole number, whose low bits are `low`, that a signed byte holds. Adding 1.5 * 2^52 leaves the rounded
// quotient in the low word, and that may be off by a few hundredths before its rounding.
int residue_of(double whole, uint low, int modulus) {
  const int rest = as_int(low - (uint)as_ulong(fma(whole, 1.0 / modulus, 0x1.8p52)) * modulus);
  return modulus < 249 || modulus == 256 ? rest : rest > 127 ? rest - modulus : rest < -128 ? rest + modulus : rest;
}
int small_residue_of(int x, int modulus) { return x - ((x * ((1 << 22) / modulus) + (1 << 21)) >> 22) * modulus; }

uint4 slot_of(const int* residues) {
  uint words[4] = {0};
  UNROLL for (int n = 0; n < 16; ++n) words[n / 4] |= (as_uint(residues[n]) & 255) << n % 4 * 8;
  return (uint4)(words[0], words[1], words[2], words[3]);
}

double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

// The number nearest zero that differs from this sum of weights by a multiple of all the moduli. Each digit is exact,
// and so is the result if a double can hold it.
double least_of_its_class(double3 sum) {
  const double turns = nearest_whole(sum.z * (1 / all_moduli[2]));
  sum -= turns * (double3)(all_moduli[0], all_moduli[1], all_moduli[2]);
  const double carry = nearest_whole(sum.x * (1 / DIGIT));
  return (sum.z * DIGIT + (sum.y + carry)) * DIGIT + (sum.x - carry * DIGIT);
}

// Where an item's four sums `word` lie in the tile: two rows from the first, and two columns.
int2 place_of(int item, int word) {
  const int warp = item / 32, lane = item % 32;
  return (int2)((warp % (8 / WARP_BLOCKS) * WARP_BLOCKS + word / (32 / WARP_BLOCKS)) * 16 + lane / 4 * 2,
                (warp / (8 / WARP_BLOCKS) * (32 / WARP_BLOCKS) + word % (32 / WARP_BLOCKS)) * 8 + lane % 4 * 2);
}
)";

inline constexpr const char* pack_residues_kernel = R"(
// An item scales 16 elements of a line to whole numbers, and writes a slot of their residues in each plane.
const int item = get_local_id(0), in_block = item % 128, pieces = steps * (PLANE_DEPTH / 32);
const int nth = get_group_id(0) / (uint)pieces, k0 = get_group_id(0) % (uint)pieces * 32 + item / 128 * 16;
const int side = nth >= left_blocks, block = nth - side * left_blocks, first = (side ? panel_col : panel_row) + block * 128;
if (side ? COLS_IN_DOUBT(first) : DOUBTS(0, first) != 0) return;
const int line = min(first + in_block, (int)(side ? cols : rows) - 1);
const double scale = ((global const double*)(doubts + scales_start))[side * right_start + line];
number given[16];
$gather
double2 whole[16];
uint2 low[16];
UNROLL for (int n = 0; n < 16; ++n) {
  whole[n] = k0 + n < depth ? rint(parts_of(given[n]) * scale) : (double2)(0);
  low[n] = convert_uint2(as_ulong2(convert_long2(whole[n])));
}
// The units give an item rows that are 8 apart, so neighbouring rows go there.
const int packed_line = side ? in_block : in_block / 16 * 16 + in_block % 2 * 8 + in_block % 16 / 2;
global uint4* const out = planes + ((side * right_blocks_start + block) * steps + k0 / PLANE_DEPTH) * BLOCK_SLOTS +
                          slot_at(packed_line, k0 % PLANE_DEPTH);
UNROLL for (int m = 0; m < MODULI; ++m) {
  int residues[2][16];
  UNROLL for (int n = 0; n < 16; ++n) {
    const int x = residue_of(whole[n].x, low[n].x, moduli[m]);
    const int y = REALS == 1 ? 0 : residue_of(whole[n].y, low[n].y, moduli[m]) * roots[m];
    residues[0][n] = REALS == 1 ? x : small_residue_of(x + y, moduli[m]);
    residues[1][n] = small_residue_of(x - y, moduli[m]);
  }
  UNROLL for (int part = 0; part < REALS; ++part) out[(m * REALS + part) * plane_slots] = slot_of(residues[part]);
}
)";

inline constexpr const char* gather_line_text = R"(
UNROLL for (int n = 0; n < 16; ++n) {
  const int k = min(k0 + n, (int)depth - 1);
  $read
}
)";

inline constexpr const char* join_residues_kernel = R"(
// An item joins the residues of four sums, as the product left them.
const int item = get_local_id(0), nth = get_group_id(0) / 32, word = get_group_id(0) % 32;
if (nth >= LISTED) return;
const long batch = 0;
const int2 corner = (int2)(panel_row, panel_col) + ((global const int2*)(doubts + list_start))[nth] * (int2)(128, 256) + place_of(item, word);
global const uint* const words = (global const uint*)(planes + products_start) + (nth * 32L * PLANES + word) * 256 + item;
double3 sums[4][REALS];
UNROLL for (int n = 0; n < 4; ++n) UNROLL for (int part = 0; part < REALS; ++part) sums[n][part] = 0;
UNROLL for (int m = 0; m < MODULI; ++m) {
  const uint first = words[m * REALS * 32 * 256], second = REALS == 1 ? 0 : words[(m * REALS + 1) * 32 * 256];
  UNROLL for (int n = 0; n < 4; ++n) UNROLL for (int part = 0; part < REALS; ++part) {
    const uint u = first >> n * 8 & 255, v = second >> n * 8 & 255;
    const double residue = as_double(0x4330000000000000ul | (part == 0 ? u + v : 256 + u - v)) - (0x1p52 + part * 256);
    sums[n][part] += residue * (double3)(weights[m][part][0], weights[m][part][1], weights[m][part][2]);
  }
}
global const long* const scales = (global const long*)(doubts + scales_start);
double values[4][REALS];
UNROLL for (int n = 0; n < 4; ++n) UNROLL for (int part = 0; part < REALS; ++part) {
  const double unscale = as_double((3 * 1023ul << 52) - scales[corner.x + n / 2] - scales[right_start + corner.y + n % 2]);
  values[n][part] = least_of_its_class(sums[n][part]) * unscale;
}
UNROLL for (int n = 0; n < 4 / WIDTH; ++n) {
  const long row = corner.x + n / 2, col = corner.y + n % 2;
  const number_lanes result = (double2)(values[n][0], values[n + 2 * (2 - REALS)][REALS - 1]);
  if (col < cols) {
    $epilogue
  }
}
)";

}  // namespace kiln::generator

#pragma once

// The kernels of reduction_panel that multiply a line by the matrix.
namespace kiln::primitives {

inline constexpr const char* reduction_stage_text = R"(
// The matrix stands for A - L R^H, where L and R are the two panels. Each slot reflects a line of M, which is that
// matrix or, if `turned`, its adjoint: M becomes M - v y^H. So v joins M's `own` panel, and y the `other`. A line
// waits in its slot of the own panel, but for its head, which is in `heads`.
const int item = get_local_id(0), k = slot;
const bool turned = form != TRIDIAGONAL && k % 2 == 1, repeats = form == HESSENBERG && turned;
const long line = first + k / 2, head = form == BIDIAGONAL && !turned ? line : line + 1, from = repeats ? 0 : line + 1;
const long height = turned ? cols : rows, width = turned ? rows : cols, lead = panels_col_stride * PARTS;
const int tiles = (height - head + TILE - 1) / TILE;
const bool continues = line + 1 < first + steps;
global real* const own = panels + (turned ? SLOTS + 1 : 0) * lead;
global real* const other = panels + (turned ? 0 : SLOTS + 1) * lead;
global real* const x = own + k * lead;
global real* const y = other + k * lead;
global real* const heads = relay;
global real* const corner = heads + (SLOTS + 2) * PARTS;  // of a Hermitian matrix, on the diagonal in row `head`
global real* const dots = corner + PARTS;
global real* const parts = dots + (rows + TILE - 1) / TILE * SLOTS * PARTS;
global real* const shares = parts + ((rows + TILE - 1) / TILE + 1) * rows * PARTS;  // each tile's, of x^H A x
const long begin = min(from, head) + get_group_id(0) * RUN, end = min(begin + RUN, rows);
)";

inline constexpr const char* reduction_start_text = R"(
for (long i = max(begin, head) + item; i < end; i += GROUP) store(i == head ? heads : x, i == head ? 0 : i, load(a, AT(a, i, line)));
)";

inline constexpr const char* reduction_tile_text = R"(
// The first groups multiply the line by the own panel, and each of the rest by a tile of the matrix. Sums go `down`
// the columns of a tile or `across` its rows, and both ways in a Hermitian matrix, of which only a triangle is read.
const bool of_panel = get_group_id(0) < tiles, is_hermitian = !of_panel && form == TRIDIAGONAL;
// Each other pass runs backwards, and so starts with what the cache still holds.
const bool runs_back = (form == TRIDIAGONAL ? k / 2 : k) % 2 == 1;
const int task = of_panel ? get_group_id(0) : runs_back ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0) - tiles;
int p = is_hermitian ? (int)sqrt(2.0f * task) + 1 : task % tiles;
while (is_hermitian && p * (p + 1) / 2 > task) --p;
const int q = is_hermitian ? task - p * (p + 1) / 2 : task / tiles;
if (is_hermitian && task == 0 && item == 0) *corner = a[AT(a, head, head) * PARTS];
const bool lies_turned = turned && !of_panel, is_diagonal = is_hermitian && p == q;
const bool goes_down = !lies_turned, goes_across = lies_turned || is_hermitian;
const long top = lies_turned ? from + q * TILE : head + p * TILE, left = lies_turned ? head + p * TILE : from + q * TILE;
const int h = min((long)TILE, (of_panel ? height : rows) - top), w = of_panel ? k + 1 : min((long)TILE, cols - left);
const long stride = of_panel ? panels_col_stride : a_col_stride;
global const real* const tile = of_panel ? own + top * PARTS : a + AT(a, top, left) * PARTS;
global real* const down = of_panel ? dots + p * SLOTS * PARTS : parts + ((p + is_hermitian) * rows + left) * PARTS;
global real* const across = parts + ((is_hermitian ? q : p) * rows + top) * PARTS;
)";

inline constexpr const char* group_tile_products_text = R"(
local number sums[SIDE][TILE + 1];
local real terms[GROUP];
const int lane = item % SIDE, band = item / SIDE;
number by_row[TILE / SIDE], row_sums[TILE / SIDE];
real share = 0;
UNROLL for (int r = 0; r < TILE / SIDE; ++r) {
  by_row[r] = goes_down && lane + r * SIDE < h ? load(x, top + lane + r * SIDE) : from_real(0);
  row_sums[r] = from_real(0);
}
#define PASS(is_whole)                                                                                              \
  UNROLL for (int c = 0; c < TILE / SIDE; ++c) {                                                                    \
    const int j = band + c * SIDE;                                                                                  \
    global const real* const column = tile + (lane + j * stride) * PARTS;                                           \
    const number by_col = goes_across && (is_whole || j < w) ? load(x, left + j) : from_real(0);                    \
    number sum = from_real(0);                                                                                      \
    UNROLL for (int r = 0; r < TILE / SIDE; ++r) {                                                                  \
      const int i = lane + r * SIDE;                                                                                \
      const number value = is_whole || (i < h && j < w && !(is_diagonal && i < j)) ? load(column, r * SIDE) : from_real(0); \
      row_sums[r] += times(value, by_col);                                                                          \
      sum += times(!is_whole && is_diagonal && i == j ? from_real(0) : by_row[r], conjugated(value));               \
    }                                                                                                               \
    sums[lane][j] = sum;                                                                                            \
    share += real_part(times(sum, conjugated(by_col)));                                                             \
  }
if (h == TILE && w == TILE && !is_diagonal) PASS(true) else PASS(false)
UNROLL for (int r = 0; r < TILE / SIDE; ++r) share += real_part(times(row_sums[r], conjugated(by_row[r])));
terms[item] = share;
SYNC(CLK_LOCAL_MEM_FENCE);
for (int j = item; j < (goes_down ? w : 0); j += GROUP) {
  number sum = from_real(0);
  UNROLL for (int t = 0; t < SIDE; ++t) sum += sums[t][j];
  store(down, j, sum);
}
if (band == SIDE - 1) {
  UNROLL for (int t = 0; t < SIDE - 1; ++t) share += terms[lane + t * SIDE];
  terms[item] = share;
}
SYNC(CLK_LOCAL_MEM_FENCE);
UNROLL for (int r = 0; r < TILE / SIDE; ++r) sums[band][lane + r * SIDE] = row_sums[r];
SYNC(CLK_LOCAL_MEM_FENCE);
for (int i = item; i < (goes_across ? h : 0); i += GROUP) {
  number sum = from_real(0);
  UNROLL for (int t = 0; t < SIDE; ++t) sum += sums[t][i];
  store(across, i, sum);
}
if (is_hermitian && item == GROUP - 1) {
  UNROLL for (int t = 1; t < SIDE; ++t) share += terms[item - t];
  shares[task] = share;
}
)";

inline constexpr const char* single_item_tile_products_text = R"(
for (int i = 0; i < (goes_across ? h : 0); ++i) store(across, i, from_real(0));
// Four columns at a time. Past the tile's end, the last one repeats with no weight.
for (int j = 0; j < w; j += 4) {
  global const real* column[4];
  number by_col[4];
  wide along[4], aslant[4];
  UNROLL for (int c = 0; c < 4; ++c) {
    column[c] = tile + min(j + c, w - 1) * stride * PARTS;
    by_col[c] = goes_across && j + c < w ? -load(x, left + j + c) : from_real(0);
    along[c] = aslant[c] = 0;
  }
  const int corner = is_diagonal ? j : 0, body = corner + (h - corner) % LANES + (is_diagonal && h - j >= LANES ? LANES : 0);
#define PASS(sums_down, sums_across)                                         \
  ROLLED for (int i = body; i < h; i += LANES) {                             \
    const wide by_row = sums_down ? wide_load(x, top + i) : 0;               \
    wide row_sums = sums_across ? wide_load(across, i) : 0;                  \
    UNROLL for (int c = 0; c < 4; ++c) {                                     \
      const wide value = wide_load(column[c], i);                            \
      if (sums_down) along[c] += value * by_row;                             \
      if (sums_down && PARTS == 2) aslant[c] += TURNED(value) * by_row;      \
      row_sums = wide_minus_product(row_sums, value, by_col[c]);             \
    }                                                                        \
    if (sums_across) wide_store(across, i, row_sums);                        \
  }
  if (is_hermitian) PASS(true, true) else if (goes_down) PASS(true, false) else PASS(false, true)
  UNROLL for (int c = 0; c < 4; ++c) {
    number sum = FROM_PARTS(sum_of_lanes(along[c]), sum_of_lanes(aslant[c]));
    ROLLED for (int i = is_diagonal ? j + c : 0; i < body; ++i) {
      const number value = load(column[c], i);
      if (goes_down && !(is_diagonal && i == j + c)) sum += times(load(x, top + i), conjugated(value));
      if (goes_across) store(across, i, minus_product(load(across, i), value, by_col[c]));
    }
    if (goes_down && j + c < w) store(down, j + c, sum);
  }
}
if (is_hermitian) shares[task] = real_part(inner_product(x + left * PARTS, down, w) + inner_product(x + top * PARTS, across, h));
)";

inline constexpr const char* reduction_parts_text = R"(
#if PARTS == 2
#define TURNED wide_times_i
#define FROM_PARTS(first, second) (number)(first, second)
#else
#define TURNED
#define FROM_PARTS(first, second) first
#endif
)";

}  // namespace kiln::primitives

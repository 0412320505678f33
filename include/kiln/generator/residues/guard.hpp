#pragma once

// Which lines of the operands residues may take. doc/accuracy.md has the proof.

namespace kiln::generator {

inline constexpr const char* doubts_text = R"(
// `doubts` has a word for each 128 lines, the left operand's and the right's by turns, with a byte for each 16. Before
// those it has a word that tells of any doubt at all, and one for the length of the list of tiles.
#define DOUBTS(side, line) doubts[2 + (line) / 128 * 2 + (side)]
#define ANY_DOUBT doubts[0]
#define LISTED doubts[1]
#define COLS_IN_DOUBT(col) ((DOUBTS(1, (col) & -256) | DOUBTS(1, (col) | 128)) != 0)
#define RESIDUES_TAKE(row, col) (DOUBTS(0, row) == 0 && !COLS_IN_DOUBT(col))
)";

inline constexpr const char* judge_lines_kernel = R"(
// A group finds the scales of 16 lines, and whether each is even enough to be rounded to whole numbers.
local double4 shares[SURVEYORS];
local int is_doubtful[16];
const int item = get_local_id(0), side = get_group_id(0) * 16 >= right_start;
const int first = get_group_id(0) * 16 - side * right_start;
const bool is_across = side ? $right_across : $left_across;
const int sharers = SURVEYORS / 16, apart = is_across ? 16 : 1;
const int in_group = is_across ? item % 16 : item / sharers, place = is_across ? item / 16 : item % sharers;
const int leader = item - place * apart, line = min(first + in_group, (int)(side ? cols : rows) - 1);

// Any level would do for the proof. A little under the mean magnitude makes it sharpest.
double level = 0;
for (int n = place; n < 128; n += sharers) {
  const int k = (n / 4 * depth / 32 + n % 4) % depth;
  number x;
  $read
  level += larger_part(x);
}
shares[item].x = level;
barrier(CLK_LOCAL_MEM_FENCE);
level = 0;
for (int n = 0; n < sharers; ++n) level += shares[leader + n * apart].x;
level *= 0.8 / 128;
barrier(CLK_LOCAL_MEM_FENCE);

// The squares, the magnitudes cut off at the level, and those of the real and the imaginary parts.
double4 sums = 0;
$survey
shares[item] = sums;
barrier(CLK_LOCAL_MEM_FENCE);
if (place == 0) {
  for (int n = 1; n < sharers; ++n) sums += shares[leader + n * apart];
  const bool is_zero = sums.z == 0 && sums.w == 0, is_in_range = sums.x > 0x1p-800 && sums.x < 0x1p800;
  const bool is_even = level * (2 * sums.y - level * depth) * sqrt((double)depth) >= 1.5 * sums.x;
  // A part that is far below the other would lose digits that ordinary multiply-adds keep.
  const bool has_like_parts = fmin(sums.z, sums.w) == 0 || 256 * fmin(sums.z, sums.w) >= fmax(sums.z, sums.w);
  const bool is_sound = is_zero || (is_in_range && is_even && has_like_parts);
  is_doubtful[in_group] = doubts_all || !is_sound;
  const double room = is_in_range ? LONGEST_LINE / sqrt(sums.x) : 1;
  ((global double*)(doubts + scales_start))[get_group_id(0) * 16 + in_group] = as_double(as_long(room) >> 52 << 52);
}
barrier(CLK_LOCAL_MEM_FENCE);
if (item == 0) {
  int any_doubtful = 0;
  UNROLL for (int n = 0; n < 16; ++n) any_doubtful |= is_doubtful[n];
  ((global uchar*)&DOUBTS(side, first))[first / 16 % 8] = any_doubtful;
}
)";

inline constexpr const char* survey_line_text = R"(
_Pragma("unroll 8") for (int k = place; k < depth; k += sharers) {
  number x;
  $read
  const double2 parts = fabs(parts_of(x));
  sums += (double4)(parts.x * parts.x + parts.y * parts.y, fmin(larger_part(x), level), parts);
}
)";

inline constexpr const char* list_tiles_kernel = R"(
// One group lists the tiles of a panel that the residues take, so that the units can share them evenly.
local int counts[256], has_doubt[256];
const int item = get_local_id(0), tiles = row_tiles * col_tiles, share = (tiles + 255) / 256;
global int2* const list = (global int2*)(doubts + list_start);
int mine = 0;
for (int line = item * 128; line < max(rows, cols); line += 256 * 128) {
  mine |= (line < rows && DOUBTS(0, line) != 0) || (line < cols && DOUBTS(1, line) != 0);
}
has_doubt[item] = mine;
int place = 0;
for (int pass = 0; pass < 2; ++pass) {
  for (int nth = item * share; nth < min((item + 1) * share, tiles); ++nth) {
    const int2 tile = tile_of(nth, row_tiles, col_tiles);
    const int first_row = panel_row + tile.x * 128, first_col = panel_col + tile.y * 256;
    $skip_tile
    if (!RESIDUES_TAKE(first_row, first_col)) continue;
    if (pass == 1) list[place] = tile;
    ++place;
  }
  if (pass == 0) counts[item] = place;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (pass == 0) {
    place = 0;
    for (int n = 0; n < item; ++n) place += counts[n], mine |= has_doubt[n];
  }
}
if (item == 255) LISTED = place, ANY_DOUBT = mine;
)";

}  // namespace kiln::generator

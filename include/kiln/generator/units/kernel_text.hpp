#pragma once

// The outline of the kernel that multiplies on the matrix units. pipelines.hpp and instructions.hpp have its loops.
namespace kiln::generator {

inline constexpr const char* consumer_functions = R"(
// These leave out the warps that only feed the others.
void consumer_barrier(void) { asm volatile("bar.sync 1, 256;" ::: "memory"); }
bool consumer_any(bool mine) {
  uint any;
  // The vote shows the compiler that a warp stays together.
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 1, 256, p; vote.sync.any.pred p, p, 0xffffffff; selp.u32 %0, 1, 0, p; }"
               : "=r"(any) : "r"((uint)mine) : "memory");
  return any;
}

// Where an item's sum `n` lies in the tile, from the item's first.
int sum_row(int n) { return n / (4 * COL_BLOCKS) * 16 + n / 2 % 2 * 8; }
int sum_col(int n) { return n / 4 % COL_BLOCKS * 8 + n % 2; }
)";

inline constexpr const char* unit_product_kernel = R"(
// A group computes tiles of 128 x COLS reals on the matrix units.
local uint4 stages[STAGES][STAGE_SLOTS] __attribute__((aligned($alignment)));
const int item = get_local_id(0), lane = item % 32;
const int warp_row = item / 32 % (8 / ROW_BLOCKS) * 16 * ROW_BLOCKS;
const int warp_col = item / 32 % 8 / (8 / ROW_BLOCKS) * 8 * COL_BLOCKS;
const int item_row = warp_row + lane / 4, item_col = warp_col + lane % 4 * 2;
$open_gates
$tiles
)";

inline constexpr const char* one_unit_tile = R"(
local real* const staged = (local real*)stages;
const uint job = get_group_id(0);
$tile
)";

inline constexpr const char* unit_tiles_in_turn = R"(
// Two warpgroups multiply, with most of the registers of a third that feeds them. While they deliver a tile, the
// stages fill for the next. `taken` counts the stages so far.
#define FOR_EACH_JOB ROLLED for (uint job = get_group_id(0), taken = 0; job < row_tiles * col_tiles * splits; job += get_num_groups(0))
local real staged[CHUNK * PITCH] __attribute__((aligned(128)));
// The shuffle shows the compiler that a warp stays together, which spares the loop many instructions.
uint warpgroup;
asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, 0xffffffff;" : "=r"(warpgroup) : "r"(item / 128));
if (warpgroup == 2) {
  asm volatile(HIDDEN "setmaxnreg.dec.sync.aligned.u32 56;");
  $feed
} else {
  asm volatile(HIDDEN "setmaxnreg.inc.sync.aligned.u32 224;");
  FOR_EACH_JOB {
    $tile
  }
}
)";

inline constexpr const char* unit_tile = R"(
$find_tile
real sums[SUMS] = {0};
$scaled_state
$pipeline
$after_last_step
$fallback
$find_single_terms
// The sums pass through local memory, so that the epilogue gets vectors down the columns.
ROLLED for (int chunk = 0; chunk < COLS; chunk += CHUNK) {
  consumer_barrier();
  local real* corner = staged + item_col % CHUNK * PITCH + item_row;
  asm volatile("" : "+l"(corner));  // or the compiler keeps a register for the address of each sum
  // A warp's sums fill whole chunks, or lie within one.
  UNROLL for (int part = 0; part < 8 * COL_BLOCKS; part += CHUNK) if ((warp_col + part) / CHUNK * CHUNK == chunk) {
    UNROLL for (int n = 0; n < SUMS; ++n) {
      if (sum_col(n) / CHUNK * CHUNK == part) corner[sum_col(n) % CHUNK * PITCH + sum_row(n)] = sums[n];
    }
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

}  // namespace kiln::generator

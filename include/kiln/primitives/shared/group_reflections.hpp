#pragma once

// The kernels of qr_panel for groups of many items.
namespace kiln::primitives {

inline constexpr const char* qr_memory_text = R"(
local number terms[WIDTH][GROUP + 1], subtotals[BANDS][WIDTH], gathered[BANDS][WIDTH];
volatile local number weights[WIDTH];  // so that no compiler spends registers on keeping them
const int item = get_local_id(0), lane = item % WIDTH, band = item / WIDTH, groups = get_num_groups(0), n = width;
// The post has a flag for a stall, then the rows of R, and then the lines of each step.
global real* const finished = (global real*)(post + 1);
)";

inline constexpr const char* find_weights_text = R"(
// Every group finds the reflector, and the multiple of it that each column loses.
gathered[band][lane] = total;
SYNC(CLK_LOCAL_MEM_FENCE);
if (band == 0) {
  real tail_squared = real_part(gathered[0][0]);
  UNROLL for (int t = 1; t < BANDS; ++t) {
    total += gathered[t][lane];
    tail_squared += real_part(gathered[t][0]);
  }
  const reflector h = reflector_of(head, tail_squared);
  const number weight = times(own_head + times(total, conjugated(h.scale)), conjugated(h.tau));
  weights[lane] = lane == 0 ? h.scale : weight;
  if (j >= 0 && get_group_id(0) == 0 && j + lane < n) {
    if (lane > 0) store(r, j + (j + lane) * r_stride, own_head - weight);
    else store_diagonals(h, r + j * (1 + r_stride) * PARTS, v + j * (1 + v_col_stride) * PARTS, s + j * (1 + s_col_stride) * PARTS);
  }
}
SYNC(CLK_LOCAL_MEM_FENCE);
)";

inline constexpr const char* add_terms_text = R"(
// The first band ends with each column's total over the group.
SYNC(CLK_LOCAL_MEM_FENCE);
number quarters[4] = {0};
UNROLL for (int t = 0; t < WIDTH; ++t) quarters[t % 4] += terms[lane][band * WIDTH + t];
total = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
subtotals[band][lane] = total;
SYNC(CLK_LOCAL_MEM_FENCE);
if (band == 0) UNROLL for (int t = 1; t < BANDS; ++t) total += subtotals[t][lane];
)";

inline constexpr const char* group_qr_text = R"(
// Step j applies reflector j to the items' rows, and in the same pass takes the products of column j + 1 with the
// columns from there on, which are all that the next step needs. Step -1 only takes products. Each group leaves its
// sums in a line of `relay`, and the line after those gets row j + 1; steps use two such sets of lines by turns.
// Several groups can make one step in a launch, and a single group any number.
$memory
global real* const r = a;
const long r_stride = a_col_stride;
// After groups that have cooperated without a stall, only R is left to move.
const bool is_done = post_words != 0 && post[0] == 0;
if (is_done && lane < n) for (int i = band; i <= lane; i += BANDS) store(r, i + lane * r_stride, load(finished, i + lane * WIDTH));
for (int j = first_step; j < (is_done ? first_step : end_step); ++j) {
  global const real* const received = relay + (j & 1) * (groups + 1) * WIDTH * PARTS;
  global real* const sent = relay + (~j & 1) * (groups + 1) * WIDTH * PARTS;
  number total = from_real(0), head = total, own_head = total;
  if (j >= 0) {
    head = load(received, groups * WIDTH);
    own_head = load(received, groups * WIDTH + lane);
    _Pragma("unroll 8") for (int g = band; g < groups; g += BANDS) total += load(received, g * WIDTH + lane);
  }
  $find_weights

  number sums[WIDTH];
  UNROLL for (int c = 0; c < WIDTH; ++c) sums[c] = from_real(0);
  for (long i = get_global_id(0); i < height; i += get_global_size(0)) if (i > j) {
    // Past the panel's end, the last column repeats.
    global real* const row = a + (i + j * a_col_stride) * PARTS;
    global real* next = row;
    number x[WIDTH];
    UNROLL for (int c = 0; c < WIDTH; ++c) x[c] = load(next += j + 1 + c < n ? a_col_stride * PARTS : 0, 0);
    if (j >= 0) {
      const number part = times(load(row, 0), weights[0]);
      store(v, i + j * v_col_stride, part);
      next = row;
      UNROLL for (int c = 0; c < WIDTH - 1; ++c) {
        x[c] = minus_product(x[c], part, weights[c + 1]);
        next += a_col_stride * PARTS;  // Intel's CPU compiler loses a step that is made under the condition
        if (j + 1 + c < n) store(next, 0, x[c]);
      }
    }
    if (i == j + 1) UNROLL for (int c = 0; c < WIDTH; ++c) store(sent, groups * WIDTH + c, x[c]);
    else UNROLL for (int c = 0; c < WIDTH; ++c) sums[c] = minus_product(sums[c], x[c], -conjugated(x[0]));
  }

  UNROLL for (int c = 0; c < WIDTH; ++c) terms[c][item] = sums[c];
  $add_terms
  if (band == 0) store(sent, get_group_id(0) * WIDTH + lane, total);
  SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* cooperative_qr_text = R"(
// An item keeps one row in registers, and each step moves its elements down by one. Groups post the lines that they
// would otherwise leave for the next launch. `a` stays as it is, so that one group can start again after a stall.
$memory
global real* const r = finished;
const long r_stride = WIDTH, i = get_global_id(0);
volatile global ulong* const stalled = post;
number x[WIDTH];
UNROLL for (int c = 0; c < WIDTH; ++c) x[c] = i < height && c < n ? load(a, i + c * a_col_stride) : from_real(0);
ROLLED for (int j = 0; j < n; ++j) {
  volatile global ulong* const lines = stalled + 1 + (WIDTH + j * (groups + 1)) * WIDTH * PARTS;
  UNROLL for (int c = 0; c < WIDTH; ++c) terms[c][item] = i > j ? times(x[c], conjugated(x[0])) : from_real(0);
  if (i == j) UNROLL for (int c = 0; c < WIDTH; ++c) send(lines, groups * WIDTH + c, x[c]);
  number total, head, own_head;
  $add_terms
  if (band == 0) send(lines, get_group_id(0) * WIDTH + lane, total);
  SYNC(CLK_LOCAL_MEM_FENCE);
  for (uint tries = 1;; ++tries) {
    bool arrived = true;
    head = collect(lines, groups * WIDTH, &arrived);
    own_head = collect(lines, groups * WIDTH + lane, &arrived);
    total = from_real(0);
#define GATHER(count)                                                                                                       \
    for (int first = band; first < groups; first += count * BANDS) {                                                        \
      number each[count];                                                                                                   \
      UNROLL for (int t = 0; t < count; ++t) each[t] = collect(lines, min(first + t * BANDS, groups) * WIDTH + lane, &arrived); \
      UNROLL for (int t = 0; t < count; ++t) if (first + t * BANDS < groups) total += each[t];                              \
    }
    if (groups <= 2 * BANDS) GATHER(2) else if (groups <= 8 * BANDS) GATHER(8) else GATHER(16)
    if (arrived || (tries % 16 == 0 && *stalled)) break;
    if (tries == PATIENCE) *stalled = 1;
  }
  $find_weights
  const number part = times(x[0], weights[0]);
  if (i > j && i < height) store(v, i + j * v_col_stride, part);
  UNROLL for (int c = 1; c < WIDTH; ++c) x[c - 1] = minus_product(x[c], part, weights[c]);
  x[WIDTH - 1] = from_real(0);
}
)";

}  // namespace kiln::primitives

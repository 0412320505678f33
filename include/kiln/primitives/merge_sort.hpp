#pragma once

#include <kiln/primitives/shared/column_sort.hpp>

namespace kiln::primitives {

inline constexpr const char* merge_text = R"(
// How many of the first `taken` of a merge come from `a`. Of equals, those of `a` go first.
int from_first_$SPACE($SPACE const real* a, int a_count, $SPACE const real* b, int b_count, int taken) {
  int low = max(taken - b_count, 0), high = min(taken, a_count);
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (precedes(b[taken - 1 - middle], a[middle])) high = middle; else low = middle + 1;
  }
  return low;
}

// Writes places `first` to `end` of the merge of the keys before `cut` with those from there to `count`.
void merge_$SPACE($SPACE const real* keys, $SPACE const int* order, int cut, int count,
                  $SPACE real* to_keys, $SPACE int* to_order, int first, int end) {
  int a = from_first_$SPACE(keys, cut, keys + cut, count - cut, first), b = cut + first - a;
  ROLLED for (int place = first; place < end; ++place) {
    const real x = keys[min(a, count - 1)], y = keys[min(b, count - 1)];
    const bool takes_b = (a == cut) | ((b < count) & precedes(y, x));
    to_keys[place] = takes_b ? y : x;
    if (KEEPS_ORDER) to_order[place] = order[takes_b ? b : a];
    a += !takes_b;
    b += takes_b;
  }
}
)";

inline constexpr const char* sort_tiles_text = R"(
// A group sorts a tile: part of a long column, or several short ones, each padded to `span` places.
local real room[2][TILE];
local int places[2][KEEPS_ORDER ? TILE : 1];
const int item = get_local_id(0), span = 1 << span_bits;
const long tiles_down = (length + span - 1) >> span_bits;
const long first_col = get_group_id(0) / tiles_down * (TILE >> span_bits), first_row = get_group_id(0) % tiles_down * span;
const int used = min((long)TILE, (cols - first_col) << span_bits);
for (int n = item; n < used; n += GROUP) {
  const long row = first_row + (n & (span - 1));
  room[0][n] = row < length ? keys[AT(keys, row, first_col + (n >> span_bits))] : LAST;
  if (KEEPS_ORDER) places[0][n] = row;
}
int side = 0;
for (int run = 1; run < span; run *= 2, side ^= 1) {
  SYNC(CLK_LOCAL_MEM_FENCE);
  const int end = min((item + 1) * SHARE, used);
  for (int first = item * SHARE; first < end; first = (first | (2 * run - 1)) + 1) {
    const int start = first & -(2 * run), at = KEEPS_ORDER * start;
    merge_local(room[side] + start, places[side] + at, run, 2 * run, room[side ^ 1] + start, places[side ^ 1] + at,
                first - start, min(end - start, 2 * run));
  }
}
SYNC(CLK_LOCAL_MEM_FENCE);
for (int n = item; n < used; n += GROUP) {
  const long row = first_row + (n & (span - 1)), col = first_col + (n >> span_bits);
  if (row >= length) continue;
  KEYS(to_spare, col)[row] = room[side][n];
  if (KEEPS_ORDER) ORDER(to_spare, col)[row] = places[side][n];
}
)";

inline constexpr const char* find_pair_text = R"(
#define FIND_PAIR(tile) \
  const long tiles_down = (length + TILE - 1) / TILE, col = (tile) / tiles_down, first_row = (tile) % tiles_down * TILE; \
  const long start = first_row & -(2 * run); \
  const int cut = min(run, length - start), count = min(2 * run, length - start), first = first_row - start; \
  global const real* const pair = KEYS(!to_spare, col) + start;
)";

inline constexpr const char* find_cuts_text = R"(
if (get_global_id(0) < cols * ((length + TILE - 1) / TILE)) {
  FIND_PAIR((long)get_global_id(0))
  cuts[get_global_id(0)] = from_first_global(pair, cut, pair + cut, count - cut, first);
}
)";

inline constexpr const char* merge_in_groups_text = R"(
// A group writes one tile of the merge of two runs, and brings in just the parts of each that it is made from.
local real room[2][TILE];
local int places[2][KEEPS_ORDER ? TILE : 1];
FIND_PAIR((long)get_group_id(0))
const int item = get_local_id(0), size = min(count - first, TILE), a = cuts[get_group_id(0)];
const int a_size = (first + size == count ? cut : cuts[get_group_id(0) + 1]) - a;
for (int n = item; n < size; n += GROUP) {
  const int from = n < a_size ? a + n : cut + (first - a) + (n - a_size);
  room[0][n] = pair[from];
  if (KEEPS_ORDER) places[0][n] = ORDER(!to_spare, col)[start + from];
}
SYNC(CLK_LOCAL_MEM_FENCE);
if (item * SHARE < size) merge_local(room[0], places[0], a_size, size, room[1], places[1], item * SHARE, min((item + 1) * SHARE, size));
SYNC(CLK_LOCAL_MEM_FENCE);
for (int n = item; n < size; n += GROUP) {
  KEYS(to_spare, col)[first_row + n] = room[1][n];
  if (KEEPS_ORDER) ORDER(to_spare, col)[first_row + n] = places[1][n];
}
)";

inline constexpr const char* merge_alone_text = R"(
FIND_PAIR((long)get_group_id(0))
merge_global(pair, ORDER(!to_spare, col) + start, cut, count, KEYS(to_spare, col) + start, ORDER(to_spare, col) + start,
             first, first + min(count - first, TILE));
)";

/// A sort of tiles in local memory, and then a pass that merges for each doubling of a column's length.
class merge_sort final : public column_sort {
 public:
  static constexpr const char* name = "merge_sort";

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 tile_rows=2048"},
      {profiles::device_type::gpu, "group_size=128 tile_rows=1024"},
      {profiles::device_type::gpu, "group_size=64 tile_rows=512"},
  });

  explicit merge_sort(const generator::primitive_request& wanted)
      : column_sort(wanted), tile_(wanted.parameters.power_of_two("tile_rows", 512, 16, 8192)) {
    generator::primitive_text text = sort_text(wanted);
    // An odd share keeps the items from meeting in a bank.
    text.program.constants({{"TILE", tile_}, {"SHARE", detail::divide_up(tile_, group_size_) | 1}});
    text.add(precedes_text);
    for (const char* const space : {"local", "global"}) text.add(generator::fill(merge_text, {{"SPACE", space}}));
    text.add(find_pair_text);
    const auto frame = [&text](std::string_view last_size, bool has_cuts) {
      generator::kernel_frame kernel = text.frame({"length", "cols", "to_spare", last_size});
      kernel.scratch(generator::scratch_slot::workspace, "char", "spare");
      if (has_cuts) kernel.scratch(generator::scratch_slot::totals, "int", "cuts");
      return kernel;
    };
    const bool alone = group_size_ == 1;
    text.finish(*this, frame("span_bits", false), "sort_tiles", sort_tiles_text);
    text.finish(*this, frame("run", !alone), "merge_runs", alone ? merge_alone_text : merge_in_groups_text);
    if (!alone) text.finish(*this, frame("run", true), "find_cuts", find_cuts_text);
    local_memory_bytes = 2 * static_cast<std::size_t>(tile_ * element_bytes());
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t length = call.arrays[keys].rows;
    const std::int64_t cols = call.arrays[keys].cols;
    const std::int64_t span_bits = generator::bits_for(length, tile_);
    const std::int64_t tiles_down = detail::divide_up(length, tile_);
    const std::int64_t passes = generator::bits_for(tiles_down, tiles_down);
    if (passes > 0) out.reserve(generator::scratch_slot::workspace, length * cols * element_bytes());
    if (passes > 0 && group_size_ > 1) out.reserve(generator::scratch_slot::totals, 4 * tiles_down * cols);
    // The last pass must end in the arguments.
    std::int64_t to_spare = passes % 2;
    out.launch(0, tiles_down * detail::divide_up(cols, tile_ >> span_bits), {length, cols, to_spare, span_bits});
    for (std::int64_t run = tile_; run < length; run *= 2) {
      to_spare = 1 - to_spare;
      if (group_size_ > 1)
        out.launch(2, detail::divide_up(tiles_down * cols, group_size_), {length, cols, to_spare, run});
      out.launch(1, tiles_down * cols, {length, cols, to_spare, run});
    }
  }

  std::vector<generator::host_call> examples() const override { return {example(2 * tile_ + 37, 2), example(11, 70)}; }

 private:
  int tile_;
};

}  // namespace kiln::primitives

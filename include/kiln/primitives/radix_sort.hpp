#pragma once

#include <kiln/primitives/shared/column_sort.hpp>
#include <kiln/primitives/shared/group_sums.hpp>

namespace kiln::primitives {

inline constexpr const char* byte_of_text = R"(
// A byte of a key that orders as the numbers do. Both zeros have one key, and every NaN has the last.
int byte_of(real x, int shift) {
  const $U sign = ($U)1 << (8 * sizeof(real) - 1), bits = as_$U(x), size = bits & ~sign;
  return (uchar)((!IS_FLOATING ? bits ^ sign : x != x ? ~($U)0 : bits >= sign ? sign - size : sign + size) >> shift);
}
#define FIND_CHUNK                                                                                    \
  const int item = get_local_id(0);                                                                   \
  const long col = get_group_id(0) / chunks, chunk = get_group_id(0) % chunks;                        \
  const long begin = chunk * chunk_length, end = min(begin + chunk_length, length);                   \
  const bool from_spare = shift / 8 % 2;                                                              \
  global const real* const from = KEYS(from_spare, col);
// Each value of the byte has a count for each chunk, and then their sum.
#define COUNTS(col, value) (counts + ((col) * 256 + (value)) * (chunks + 1))
)";

inline constexpr const char* count_bytes_text = R"(
// Neighbouring items count in copies of their own, since the leading bytes of most data take few values.
local int seen[256 * COPIES];
FIND_CHUNK
for (int n = item; n < 256 * COPIES; n += GROUP) seen[n] = 0;
SYNC(CLK_LOCAL_MEM_FENCE);
_Pragma("unroll 8") for (long i = begin + item; i < end; i += GROUP) {
  COUNT(seen + byte_of(from[i], shift) * COPIES + (uint)i % COPIES);
}
SYNC(CLK_LOCAL_MEM_FENCE);
for (int value = item; value < 256; value += GROUP) {
  int count = 0;
  UNROLL for (int n = 0; n < COPIES; ++n) count += seen[value * COPIES + n];
  COUNTS(col, value)[chunk] = count;
}
)";

inline constexpr const char* sum_counts_text = R"(
// Each count gives way to the sum of those of the earlier chunks.
local int room[SUMS_ROOM];
global int* const own = COUNTS(0, get_group_id(0));
const int share = (chunks + GROUP - 1) / GROUP, first = get_local_id(0) * share, end = min(first + share, (int)chunks);
int sum = 0;
for (int n = first; n < end; ++n) sum += own[n];
int2 sums = sums_in_group(sum, room);
for (int n = first; n < end; ++n) {
  const int count = own[n];
  own[n] = sums.x;
  sums.x += count;
}
if (get_local_id(0) == 0) own[chunks] = sums.y;
)";

inline constexpr const char* find_places_text = R"(
// Where the chunk's next key of each value goes.
local int next[256], room[SUMS_ROOM];
FIND_CHUNK
global real* const to = KEYS(!from_spare, col);
global const int* const from_order = ORDER(from_spare, col);
global int* const to_order = ORDER(!from_spare, col);
const int first_value = item * 256 / GROUP, end_value = (item + 1) * 256 / GROUP;
int below = 0;
for (int value = first_value; value < end_value; ++value) below += COUNTS(col, value)[chunks];
below = sums_in_group(below, room).x;
for (int value = first_value; value < end_value; ++value) {
  next[value] = below + COUNTS(col, value)[chunk];
  below += COUNTS(col, value)[chunks];
}
)";

inline constexpr const char* move_alone_text = R"(
for (long i = begin; i < end; ++i) {
  const int place = next[byte_of(from[i], shift)]++;
  to[place] = from[i];
  if (KEEPS_ORDER) to_order[place] = shift == 0 ? i : from_order[i];
}
)";

inline constexpr const char* move_in_groups_text = R"(
// A tile is sorted by its byte first, four bits at a time, so that neighbouring items write neighbouring keys.
local real tile[TILE];
local int rows[KEEPS_ORDER ? TILE : 1];
local ushort tallies[16 * GROUP] __attribute__((aligned(32)));
ROLLED for (long first = begin; first < end; first += TILE) {
  const int size = min(end - first, (long)TILE);
  real own[SHARE];
  int own_rows[SHARE], ranks[SHARE];
  UNROLL for (int n = 0, at = item; n < SHARE; ++n, at += GROUP) {
    own[n] = at < size ? from[first + at] : LAST;
    if (KEEPS_ORDER) own_rows[n] = shift == 0 || at >= size ? first + at : from_order[first + at];
  }
  UNROLL for (int n = 0; n < SHARE; ++n) {
    tile[item + n * GROUP] = own[n];
    if (KEEPS_ORDER) rows[item + n * GROUP] = own_rows[n];
  }
  ROLLED for (int half_shift = 0; half_shift < 8; half_shift += 4) {
    SYNC(CLK_LOCAL_MEM_FENCE);
    // An item has a tally of its own for each value. In the order of their places, they add up to its keys' places.
    UNROLL for (int value = 0; value < 16; ++value) tallies[value * GROUP + item] = 0;
    UNROLL for (int n = 0; n < SHARE; ++n) {
      own[n] = tile[item * SHARE + n];
      if (KEEPS_ORDER) own_rows[n] = rows[item * SHARE + n];
      const int slot = (byte_of(own[n], shift) >> half_shift & 15) * GROUP + item;
      ranks[n] = slot << 16 | tallies[slot]++;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    union { ushort16 all; ushort each[16]; } run = {((local ushort16*)tallies)[item]};
    int sum = 0;
    UNROLL for (int n = 0; n < 16; ++n) {
      const int tally = run.each[n];
      run.each[n] = sum;
      sum += tally;
    }
    const ushort earlier = sums_in_group(sum, room).x;
    ((local ushort16*)tallies)[item] = run.all + earlier;
    SYNC(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int n = 0; n < SHARE; ++n) {
      const int place = tallies[ranks[n] >> 16] + (ranks[n] & 0xffff);
      tile[place] = own[n];
      if (KEEPS_ORDER) rows[place] = own_rows[n];
    }
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  // The first key of a run takes its place in the tile off `next`, and the last puts the place after it on.
  uint ends = 0;
  UNROLL for (int n = 0, at = item; n < SHARE; ++n, at += GROUP) {
    own[n] = tile[at];
    ranks[n] = byte_of(own[n], shift);
    const int following = at + 1 < TILE ? byte_of(tile[at + 1], shift) : 256;
    if (following != ranks[n]) ends |= 1u << n;
    if (following != ranks[n] && following < 256) next[following] -= at + 1;
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0, at = item; n < SHARE; ++n, at += GROUP) if (at < size) {
    const int place = next[ranks[n]] + at;
    to[place] = own[n];
    if (KEEPS_ORDER) to_order[place] = rows[at];
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0, at = item; n < SHARE; ++n, at += GROUP) if (ends >> n & 1 && at < size) next[ranks[n]] += at + 1;
}
)";

/// A sort of long columns, with a pass for each byte of the keys. Groups count their chunks before any moves a key, so
/// none waits for another.
class radix_sort final : public column_sort {
 public:
  static constexpr const char* name = "radix_sort";

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 item_rows=15 groups_per_unit=16"},
      {profiles::device_type::gpu, "group_size=256 item_rows=11 groups_per_unit=16"},
      {profiles::device_type::gpu, "group_size=64 item_rows=15 groups_per_unit=16"},
  });

  /// Merging is quicker for a shorter column.
  static constexpr std::int64_t least_length = 1 << 16;

  explicit radix_sort(const generator::primitive_request& wanted)
      : column_sort(wanted), groups_per_unit_(wanted.parameters.groups_per_unit()) {
    // An odd share keeps the items from meeting in a bank.
    const int share = wanted.parameters.number("item_rows", 15, 1, 31) | 1;
    const bool alone = group_size_ == 1;
    const int copies = alone ? 4 : 8;
    tile_ = alone ? 1024 : group_size_ * share;
    generator::primitive_text text = sort_text(wanted);
    text.program.constants({{"SHARE", share},
                            {"TILE", tile_},
                            {"COPIES", copies},
                            {"IS_FLOATING", ir::is_floating(type) ? 1 : 0},
                            {"COUNT(place)", alone ? "++*(place)" : "atomic_inc(place)"}});
    text.add(generator::fill(byte_of_text, {{"U", ir::size_of(type) == 4 ? "uint" : "ulong"}}));
    text.add(group_sums_text);
    const auto finish = [&](std::string_view kernel_name, std::string_view body) {
      generator::kernel_frame kernel = text.frame({"length", "cols", "chunks", "chunk_length", "shift"});
      kernel.scratch(generator::scratch_slot::workspace, "char", "spare");
      kernel.scratch(generator::scratch_slot::totals, "int", "counts");
      text.finish(*this, kernel, kernel_name, body);
    };
    finish("count_bytes", count_bytes_text);
    finish("sum_counts", sum_counts_text);
    finish("move_keys", detail::concat({find_places_text, alone ? move_alone_text : move_in_groups_text}));
    local_memory_bytes =
        static_cast<std::size_t>(std::max<std::int64_t>(1024 + 37 * group_size_ + tile_ * element_bytes(), 8192));
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t length = call.arrays[keys].rows;
    const std::int64_t cols = call.arrays[keys].cols;
    const std::int64_t wanted_chunks = detail::divide_up(call.compute_units * groups_per_unit_, cols);
    const std::int64_t chunk_length = detail::round_up(detail::divide_up(length, wanted_chunks), tile_);
    const std::int64_t chunks = detail::divide_up(length, chunk_length);
    out.reserve(generator::scratch_slot::workspace, length * cols * element_bytes());
    out.reserve(generator::scratch_slot::totals, cols * 1024 * (chunks + 1));
    // The passes are even in number, so the last ends in the arguments.
    for (std::int64_t shift = 0; shift < 8 * call.arrays[keys].element_bytes(); shift += 8) {
      for (std::size_t kernel = 0; kernel < 3; ++kernel)
        out.launch(kernel, cols * (kernel == 1 ? 256 : chunks), {length, cols, chunks, chunk_length, shift});
    }
  }

  std::vector<generator::host_call> examples() const override { return {example(2 * tile_ + 37, 2)}; }

 private:
  int groups_per_unit_;
  std::int64_t tile_ = 0;
};

}  // namespace kiln::primitives

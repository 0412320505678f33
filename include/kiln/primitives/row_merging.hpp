#pragma once

#include <algorithm>
#include <vector>

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* merging_opening_text = R"(
// A group takes a row at a time, and its items share the entries of each row of B that it names.
local int keys[2 * ROOM], found[ROOM + GROUP + 8], begins[GROUP], ends[GROUP], counted[1];
const int item = get_local_id(0);
const long chunk = get_group_id(0) * chunk_length, chunk_end = min(chunk + chunk_length, count);
)";

inline constexpr const char* merge_row_text = R"(
// Lists the columns of the rows of B that row i of A names, in no fixed order. A hash table has those that are known.
const int bits = 33 - clz(min(2 * max(most_columns, max(GROUP, 2)), ROOM) - 1), mask = (1 << bits) - 1;
for (int slot = item; slot <= mask; slot += GROUP) keys[slot] = -1;
if (item == 0) *counted = 0;
int last_place = 0;  // an item stops once it has found a column too many
for (int start = row_start; start < row_end; start += GROUP) {
  if (start + item < row_end) {
    const int k = a_columns[start + item];
    begins[item] = b_offsets[k], ends[item] = b_offsets[k + 1];
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  for (int t = lane_bits == GROUP_BITS ? 0 : item >> lane_bits; t < min(GROUP, row_end - start); t += GROUP >> lane_bits) {
    for (int b = begins[t] + (item & (1 << lane_bits) - 1), end = ends[t]; b < end && last_place < ROOM; b += 1 << lane_bits) {
      const int column = b_columns[b];
      $term
      int slot = column * 2654435769U >> (32 - bits), held;
      while ((held = GROUP == 1 ? keys[slot] : atomic_cmpxchg(keys + slot, -1, column)) >= 0 && held != column) slot = (slot + 1) & mask;
      if (held < 0) {
        if (GROUP == 1) keys[slot] = column;
        found[last_place = GROUP == 1 ? (*counted)++ : atomic_inc(counted)] = slot;
      }
      $add
    }
    $after_entry
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
}
)";

inline constexpr const char* count_rows_text = R"(
// Counting needs no order, so items take several short rows of B at once.
const int lane_bits = GROUP == 1 ? 0 : size;
for (long i = chunk; i < chunk_end; ++i) {
  const int row_start = a_offsets[i], row_length = a_offsets[i + 1] - row_start;
  const bool is_short = row_length <= MOST_ENTRIES;
  const int row_end = row_start + (is_short ? row_length : 0);
  // A single item saves more on a small table than it spends on sizing it.
  long terms = GROUP == 1 ? 0 : ROOM;
  for (int a = row_start; a < (GROUP == 1 ? row_end : 0); ++a) terms += b_offsets[a_columns[a] + 1] - b_offsets[a_columns[a]];
  const int most_columns = min(terms, (long)ROOM);
  $merge
  if (item == 0) offsets[i] = is_short && *counted <= ROOM ? *counted : -1;
}
)";

inline constexpr const char* fill_rows_text = R"(
const int lane_bits = GROUP_BITS;
local number sums[2 * ROOM];
local int listed[ROOM + 8];
for (long i = chunk; i < chunk_end; ++i) {
  const long first = offsets[i];
  const bool is_long = size != 0 && long_offsets[i + 1] > long_offsets[i];
  for (long n = item; n < (is_long ? offsets[i + 1] - first : 0); n += GROUP) {
    columns[first + n] = long_columns[long_offsets[i] + n];
    store(values, first + n, load(long_values, long_offsets[i] + n));
  }
  const int most_columns = is_long ? 0 : offsets[i + 1] - first;
  const int row_start = a_offsets[i], row_end = most_columns == 0 ? row_start : a_offsets[i + 1];
  $merge
  // A column's place is the count of those before it.
  for (int n = item; most_columns > 0 && n < most_columns + 8; n += GROUP) listed[n] = n < most_columns ? keys[found[n]] : INT_MAX;
  SYNC(CLK_LOCAL_MEM_FENCE);
  for (int n = item; n < most_columns; n += GROUP) {
    int8 before = 0;
    ROLLED for (int other = 0; other < most_columns; other += 8) before -= vload8(0, listed + other) < listed[n];
    const int4 joined = before.lo + before.hi;
    const long place = first + (joined.x + joined.y + joined.z + joined.w);
    columns[place] = listed[n];
    store(values, place, sums[found[n]]);
  }
}
)";

/// The product of two sparse matrices, a group to a row, in two calls. While `columns` is empty, `offsets` gets the
/// length of each row, or -1 for one that is too much for a group. Then it takes the result's offsets, and copies those
/// rows from the matrix `long_`, which is empty if there were none.
class row_merging final : public generator::primitive {
 public:
  static constexpr const char* name = "row_merging";

  enum position : std::uint8_t { offsets, columns, values, a, b = a + 3, long_rows = b + 3 };
  static constexpr std::array arguments{index_argument("offsets", ir::role::updated),
                                        index_argument("columns", ir::role::written),
                                        run_argument("values", ir::role::written),
                                        index_argument("a_offsets"),
                                        index_argument("a_columns"),
                                        run_argument("a_values"),
                                        index_argument("b_offsets"),
                                        index_argument("b_columns"),
                                        run_argument("b_values"),
                                        index_argument("long_offsets"),
                                        index_argument("long_columns"),
                                        run_argument("long_values")};

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=32 group_rows=8 tile_cols=128"},
      {profiles::device_type::cpu, "tile_cols=4096"},
      {profiles::device_type::cpu, "tile_cols=512"},
  });

  explicit row_merging(const generator::primitive_request& wanted)
      : primitive(wanted), chunk_length_(wanted.parameters.number("group_rows", 1024, 1, 65536)) {
    using generator::fill;
    const int group_size = wanted.parameters.group_size();
    const int room = wanted.parameters.power_of_two("tile_cols", 128, 32, 4096);
    wanted.parameters.require(2 * group_size <= room, {"tile_cols is less than twice group_size"});
    generator::primitive_text text(wanted, group_size);
    text.program.constants({{"ROOM", room},
                            {"GROUP_BITS", generator::bits_for(group_size, group_size)},
                            {"MOST_ENTRIES", room * room / 4}});
    const auto add_kernel = [&](const char* kernel, const char* rows, generator::holes parts) {
      text.finish(*this, text.frame({"count", "chunk_length", "size"}), kernel,
                  merging_opening_text + fill(rows, {{"merge", fill(merge_row_text, parts)}}));
    };
    add_kernel("count_rows", count_rows_text, {{"term", ""}, {"add", ""}, {"after_entry", ""}});
    // The barrier gives each sum the order of A's entries.
    add_kernel("fill_rows", fill_rows_text,
               {{"term", "const number term = times(load(b_values, b), load(a_values, start + t));"},
                {"add", "sums[slot] = (held < 0 ? from_real(0) : sums[slot]) + term;"},
                {"after_entry", "SYNC(CLK_LOCAL_MEM_FENCE);"}});
    local_memory_bytes = static_cast<std::size_t>(room) * (2 * ir::size_of(type) + 24) + 128;
  }

  /// Few rows are cut finer, so that every compute unit gets a part.
  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t count = call.arrays[a].rows - 1;
    const std::int64_t length = std::min(chunk_length_, count / (32 * call.compute_units) + 1);
    const bool fills = call.arrays[columns].rows != 0;
    const std::int64_t lane_bits =
        generator::bits_for(call.arrays[b + 1].rows / call.arrays[b].rows, kernels.front().group_size);
    out.launch(fills ? 1 : 0, detail::divide_up(count, length),
               {count, length, fills ? call.arrays[long_rows].rows : lane_bits});
  }

  std::vector<generator::host_call> examples() const override {
    const sample_rows A(type, 90), B(type, 90, 2);
    const ir::host_array none;
    generator::host_call counting{ir::host_array(90, 1),
                                  none,
                                  none,
                                  A.offsets,
                                  A.columns,
                                  A.values,
                                  B.offsets,
                                  B.columns,
                                  B.values,
                                  none,
                                  none,
                                  none};
    generator::host_call filling = counting;
    filling[offsets] = filling[long_rows] = ir::host_array(91, 1);
    for (std::int64_t i = 0; i < 90; ++i) {
      filling[offsets](i + 1) = filling[offsets](i) + static_cast<double>(row_of(counting, i).size());
      filling[long_rows](i + 1) = 1;
    }
    // Row 0 stands for a long one, and has only the entry that is copied.
    const ir::number dropped = filling[offsets](1) - 1.0;
    for (std::int64_t i = 1; i <= 90; ++i) filling[offsets](i) -= dropped;
    filling[long_rows + 1] = filling[long_rows + 2] = 5;
    filling[columns] = filling[values] = ir::host_array(filling[offsets].integer(90), 1);
    return {counting, filling};
  }

  void reference(generator::host_call& call) const override {
    for (std::int64_t i = 0; i + 1 < call[a].rows; ++i) {
      std::vector<entry> row = row_of(call, i);
      if (call[columns].rows == 0) {
        call[offsets](i) = static_cast<double>(row.size());
        continue;
      }
      const std::int64_t first = call[long_rows].integer(i), end = call[long_rows].integer(i + 1);
      if (end > first) row.clear();
      for (std::int64_t n = first; n < end; ++n)
        row.push_back({call[long_rows + 1].integer(n), call[long_rows + 2](n)});
      std::int64_t place = call[offsets].integer(i);
      for (const entry& each : row) {
        call[columns](place) = static_cast<double>(each.column);
        call[values](place++) = each.value;
      }
    }
  }

 private:
  struct entry {
    std::int64_t column;
    ir::number value;
  };

  static std::vector<entry> row_of(const generator::host_call& call, std::int64_t i) {
    std::vector<entry> row;
    for (std::int64_t left = call[a].integer(i); left < call[a].integer(i + 1); ++left) {
      const std::int64_t k = call[a + 1].integer(left);
      for (std::int64_t right = call[b].integer(k); right < call[b].integer(k + 1); ++right) {
        const std::int64_t column = call[b + 1].integer(right);
        auto at = row.begin();
        while (at != row.end() && at->column < column) ++at;
        if (at == row.end() || at->column != column) at = row.insert(at, {column, 0});
        at->value += call[a + 2](left) * call[b + 2](right);
      }
    }
    return row;
  }

  std::int64_t chunk_length_;
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <vector>

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* merge_row_text = R"(
// Lists the columns of the rows of B that row i of A names, in the order found. A hash table gives each one's place.
const int bits = 33 - clz(min(2 * max(most_columns, 2), ROOM) - 1), mask = (1 << bits) - 1;
for (int slot = 0; slot <= mask; ++slot) places[slot] = -1;
int length = 0;
for (int a = a_offsets[i]; a < a_offsets[i + 1] && length <= most_columns; ++a) {
  const int k = a_columns[a];
  for (int b = b_offsets[k], end = b_offsets[k + 1]; b < end && length <= most_columns; ++b) {
    const int column = b_columns[b];
    int slot = column * 2654435769U >> (32 - bits), place = places[slot];
    while (place >= 0 && found[place] != column) place = places[slot = (slot + 1) & mask];
    if (place < 0) {
      places[slot] = place = length++;
      found[place] = column;
    }
    $add
  }
}
)";

inline constexpr const char* count_row_text = R"(
long terms = 0;
const bool is_short = a_offsets[i + 1] - a_offsets[i] <= MOST_TERMS;
for (int a = a_offsets[i]; is_short && a < a_offsets[i + 1]; ++a) terms += b_offsets[a_columns[a] + 1] - b_offsets[a_columns[a]];
offsets[i] = -1;
if (is_short && terms <= MOST_TERMS) {
  const int most_columns = min(terms, (long)ROOM);
  $merge
  if (length <= ROOM) offsets[i] = length;
}
)";

inline constexpr const char* fill_row_text = R"(
const long first = offsets[i];
const int most_columns = offsets[i + 1] - first;
if (size != 0 && long_offsets[i + 1] > long_offsets[i]) {
  for (long from = long_offsets[i], to = first; from < long_offsets[i + 1]; ++from, ++to) {
    columns[to] = long_columns[from];
    store(values, to, load(long_values, from));
  }
} else if (most_columns > 0) {
  number sums[ROOM];
  for (int n = 0; n < most_columns; ++n) sums[n] = 0;
  $merge
  // A column's place is the count of those before it.
  for (int n = 0; n < 8; ++n) found[length + n] = INT_MAX;
  for (int n = 0; n < length; ++n) {
    int8 before = 0;
    ROLLED for (int other = 0; other < length; other += 8) before -= vload8(0, found + other) < found[n];
    const int4 joined = before.lo + before.hi;
    const long place = first + (joined.x + joined.y + joined.z + joined.w);
    columns[place] = found[n];
    store(values, place, sums[n]);
  }
}
)";

/// The product of two sparse matrices, an item to a row, in two calls. While `columns` is empty, `offsets` gets the
/// length of each row, or -1 for one that is too much for an item. Then it takes the result's offsets, and copies those
/// rows from the matrix `long_`, which is empty if there were none.
class row_merging final : public index_loop {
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
      {profiles::device_type::gpu, "group_size=64 item_rows=1 item_cols=128"},
      {profiles::device_type::cpu, "item_cols=4096"},
  });

  explicit row_merging(const generator::primitive_request& wanted) : index_loop(wanted) {
    const int room = wanted.parameters.power_of_two("item_cols", 128, 32, 4096);
    generator::primitive_text text(wanted, group_size_);
    text.program.constants({{"ROOM", room}, {"MOST_TERMS", room * room}});
    const auto add_kernel = [&](const char* kernel, const char* row, const char* add) {
      add_loop(text, kernel, generator::fill(row, {{"merge", generator::fill(merge_row_text, {{"add", add}})}}).c_str(),
               "int found[ROOM + 8];\nshort places[2 * ROOM];");
    };
    add_kernel("count_rows", count_row_text, "");
    add_kernel("fill_rows", fill_row_text, "sums[place] += times(load(b_values, b), load(a_values, a));");
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, call.arrays[columns].rows != 0 ? 1 : 0, call.arrays[a].rows - 1,
                call.arrays[long_rows].rows);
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
};

}  // namespace kiln::primitives

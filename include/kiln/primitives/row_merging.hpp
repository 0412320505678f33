#pragma once

#include <algorithm>
#include <vector>

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* merge_row_text = R"(
// Merges the rows of B that row i of A names, into a list that stays sorted.
int length = 0;
long work = a_offsets[i + 1] - a_offsets[i];
for (int a = a_offsets[i]; a < a_offsets[i + 1] && length <= ROOM; ++a) {
  const int k = a_columns[a], begin = b_offsets[k], end = b_offsets[k + 1];
  work += end - begin;
  if (work > MOST_WORK || end - begin > ROOM) length = ROOM + 1;
  if (begin == end || length > ROOM) continue;
  int at = 0;
  for (int left = length, wanted = b_columns[begin]; left > 0; left /= 2) at += found[at + (left - 1) / 2] < wanted ? (left + 1) / 2 : 0;
  for (int b = begin; b < end; ++b, ++at) {
    const int column = b_columns[b];
    while (at < length && found[at] < column) ++at;
    if (at == length || found[at] != column) {
      if (length++ == ROOM) break;
      // The rest moves up through registers, since compilers would make a call of a plain shift.
      int moved = column;
      number moved_sum = 0;
      for (int n = at; n < length; ++n) {
        const int next = n + 1 < length ? found[n] : 0;
        found[n] = moved;
        moved = next;
        if (!$FILLS) continue;
        const number next_sum = n + 1 < length ? sums[n] : moved_sum;
        sums[n] = moved_sum;
        moved_sum = next_sum;
      }
    }
    if ($FILLS) sums[at] += times(load(b_values, b), load(a_values, a));
  }
}
)";

inline constexpr const char* count_row_text = R"(
$merge
offsets[i] = length <= ROOM ? length : -1;
)";

inline constexpr const char* fill_row_text = R"(
const long first = offsets[i];
if (size != 0 && long_offsets[i + 1] > long_offsets[i]) {
  for (long from = long_offsets[i], to = first; from < long_offsets[i + 1]; ++from, ++to) {
    columns[to] = long_columns[from];
    store(values, to, load(long_values, from));
  }
} else if (offsets[i + 1] > first) {
  $merge
  for (int n = 0; n < length; ++n) {
    columns[first + n] = found[n];
    store(values, first + n, sums[n]);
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
  });

  explicit row_merging(const generator::primitive_request& wanted) : index_loop(wanted) {
    const int room = wanted.parameters.number("item_cols", 512, 32, 4096);
    generator::primitive_text text(wanted, group_size_);
    text.program.constants({{"ROOM", room}, {"MOST_WORK", room * room}});
    for (const int fills : {0, 1}) {
      const std::string merge = generator::fill(merge_row_text, {{"FILLS", fills}});
      add_loop(text, fills != 0 ? "fill_rows" : "count_rows",
               generator::fill(fills != 0 ? fill_row_text : count_row_text, {{"merge", merge}}).c_str(),
               "int found[ROOM];\nnumber sums[ROOM];");
    }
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

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/generator/primitive.hpp>

namespace kiln::primitives {

inline constexpr const char* group_exchange_text = R"(
// A group takes COLUMNS columns, and GROUP exchanges at a time. An item finds what ends up in the two rows of one
// exchange, so that all rows can move at once. An exchange's `feeder` is the last before it to fill its high row.
local int partners[GROUP], feeders[GROUP];
const int item = get_local_id(0);
const long first_col = get_group_id(0) * COLUMNS;
for (int start = first; start < end; start += GROUP) {
  const int count = min((int)end - start, GROUP), high = start + item;
  const int low = partners[item] = item < count ? pivots[high] : high;
  SYNC(CLK_LOCAL_MEM_FENCE);
  int feeder = -1, last_to_fill_low = -1;
  bool fills_low = item < count && low >= start + count;
  for (int t = 0; t < (item < count ? item : 0); ++t) {
    if (partners[t] == high) feeder = t;
    if (partners[t] == low) last_to_fill_low = t;
  }
  for (int t = item + 1; t < count; ++t) fills_low &= partners[t] != low;
  feeders[item] = feeder;
  SYNC(CLK_LOCAL_MEM_FENCE);
  int for_high = low, for_low = high;
  for (int t = last_to_fill_low; t >= 0; t = feeders[t]) for_high = start + t;
  for (int t = feeder; t >= 0; t = feeders[t]) for_low = start + t;
  number high_values[COLUMNS], low_values[COLUMNS];
  UNROLL for (int c = 0; c < COLUMNS; ++c) {
    const long col = first_col + c, j = col < gap_start ? col : col + gap;
    if (col < cols && for_high != high) high_values[c] = load(a, AT(a, for_high, j));
    if (col < cols && fills_low) low_values[c] = load(a, AT(a, for_low, j));
  }
  SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  UNROLL for (int c = 0; c < COLUMNS; ++c) {
    const long col = first_col + c, j = col < gap_start ? col : col + gap;
    if (col < cols && for_high != high) store(a, AT(a, high, j), high_values[c]);
    if (col < cols && fills_low) store(a, AT(a, low, j), low_values[c]);
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* single_item_exchange_text = R"(
const long item = get_group_id(0), items = get_num_groups(0);
// Several columns at once keep more of their scattered lines on the way from memory.
const long stop = cols * (item + 1) / items;
for (long col = cols * item / items; col < stop; col += 4) {
  global real* column[4];
  UNROLL for (int c = 0; c < 4; ++c) {
    const long j = min(col + c, stop - 1);
    column[c] = a + (j < gap_start ? j : j + gap) * a_col_stride * PARTS;
  }
  for (long row = first; row < end; ++row) {
    const long high = row * a_row_stride, low = pivots[row] * a_row_stride;
    number high_values[4], low_values[4];
    UNROLL for (int c = 0; c < 4; ++c) high_values[c] = load(column[c], low), low_values[c] = load(column[c], high);
    UNROLL for (int c = 0; c < 4; ++c) store(column[c], high, high_values[c]), store(column[c], low, low_values[c]);
  }
}
)";

/// Exchanges each row i from `first` up to `end` in turn with row pivots(i), which is not above it. It spares `gap`
/// columns from `gap_start` on.
class row_exchange final : public generator::primitive {
 public:
  static constexpr const char* name = "row_exchange";

  enum position : std::uint8_t { a, pivots, first, end, gap_start, gap };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::updated},
      {"pivots", ir::role::read, ir::argument_type::int32, ir::layout::contiguous_columns},
      {"first", ir::role::number},
      {"end", ir::role::number},
      {"gap_start", ir::role::number},
      {"gap", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
      {profiles::device_type::cpu, "block_cols=256"},
  });

  explicit row_exchange(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        columns_(wanted.parameters.number("group_cols", 8, 1, 32)),
        reach_(wanted.parameters.power_of_two("block_cols", 1 << 30, 256, 1 << 30)) {
    generator::primitive_text text(wanted, group_size_);
    text.program.constants({{"COLUMNS", columns_}});
    text.finish(*this, text.frame({"cols"}), "exchange_rows",
                group_size_ == 1 ? single_item_exchange_text : group_exchange_text);
    local_memory_bytes = group_size_ == 1 ? 0 : 2 * sizeof(std::int32_t) * static_cast<std::size_t>(group_size_);
  }

  /// The most columns that should take a few exchanges as soon as those are known. Those further off wait for more,
  /// which saves passes over their memory and costs launches.
  std::int64_t reach() const { return reach_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t cols = call.arrays[a].cols - call.integer(gap);
    const std::int64_t moves = cols * (call.integer(end) - call.integer(first));
    // Waking another core costs about as much as this many moves.
    const std::int64_t cores = std::clamp<std::int64_t>(moves >> 14, 1, call.compute_units);
    if (moves > 0) out.launch(0, group_size_ == 1 ? cores : detail::divide_up(cols, columns_), {cols});
  }

  std::vector<generator::host_call> examples() const override { return {example(40, 11, 20)}; }
  generator::host_call workload() const override { return example(2048, 1024, 256); }

  void reference(generator::host_call& call) const override {
    for (std::int64_t j = 0; j < call[a].cols; ++j) {
      if (j >= call[gap_start].integer() && j < call[gap_start].integer() + call[gap].integer()) continue;
      for (std::int64_t i = call[first].integer(); i < call[end].integer(); ++i)
        std::swap(call[a](i, j), call[a](call[pivots].integer(i), j));
    }
  }

 private:
  generator::host_call example(std::int64_t rows, std::int64_t cols, std::int64_t exchanges) const {
    ir::host_array partners(exchanges, 1);
    for (std::int64_t i = 0; i < exchanges; ++i)
      partners(i) = static_cast<double>(i + (5 * i + 3) % (rows - exchanges - 3));
    return {ir::host_array::sample(type, rows, cols), partners, 1, exchanges, 2, 1};
  }

  int group_size_;
  int columns_;
  int reach_;
};

}  // namespace kiln::primitives

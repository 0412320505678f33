#pragma once

#include <kiln/primitives/shared/column_sort.hpp>

namespace kiln::primitives {

inline constexpr const char* sorted_search_text = R"(
// Each step waits for the one before, so an item makes WAYS searches at once.
const long begin = get_group_id(0) * chunk_length, end = min(begin + chunk_length, count);
for (long first = begin + get_local_id(0) * WAYS; first < end; first += GROUP * WAYS) {
  real wanted[WAYS];
  long low[WAYS];
  UNROLL for (int w = 0; w < WAYS; ++w) wanted[w] = values[AT(values, min(first + w, end - 1), 0)], low[w] = 0;
  for (long left = length; left > 0; left /= 2) UNROLL for (int w = 0; w < WAYS; ++w) {
    const real middle = sorted[AT(sorted, low[w] + (left - 1) / 2, 0)];
    low[w] += (left + 1) / 2 & -(long)(after_equals ? !precedes(wanted[w], middle) : precedes(middle, wanted[w]));
  }
  UNROLL for (int w = 0; w < WAYS; ++w) if (first + w < end) places[AT(places, first + w, 0)] = low[w];
}
)";

/// For each of `values`, how many of `sorted` come before it, or with `after_equals` do not come after it.
class sorted_search final : public generator::primitive {
 public:
  static constexpr const char* name = "sorted_search";
  static constexpr std::string_view types = column_sort::types;

  enum position : std::uint8_t { places, sorted, values, after_equals };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"places", ir::role::written, ir::argument_type::int64},
      {"sorted", ir::role::read},
      {"values", ir::role::read},
      {"after_equals", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 item_rows=1"},
      {profiles::device_type::gpu, "group_size=64 item_rows=1"},
  });

  explicit sorted_search(const generator::primitive_request& wanted) : primitive(wanted) {
    require_ordered_type(wanted);
    const int group_size = wanted.parameters.group_size();
    chunk_length_ = std::int64_t{group_size} * wanted.parameters.number("item_rows", 2048, 1, 65536);
    generator::primitive_text text(wanted, group_size);
    text.program.constants({{"WAYS", group_size == 1 ? 8 : 1}});
    text.add(precedes_text);
    text.finish(*this, text.frame({"length", "count", "chunk_length"}), "search", sorted_search_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t count = call.arrays[values].rows;
    out.launch(0, detail::divide_up(count, chunk_length_), {call.arrays[sorted].rows, count, chunk_length_});
  }

  std::vector<generator::host_call> examples() const override { return {example(300, false), example(77, true)}; }
  generator::host_call workload() const override { return example(1 << 20, false); }

  void reference(generator::host_call& call) const override {
    const std::vector<ir::number>& all = call[sorted].values;
    for (std::int64_t n = 0; n < call[values].rows; ++n) {
      const auto [first, end] = std::equal_range(all.begin(), all.end(), call[values](n), precedes);
      call[places](n) = static_cast<double>((call[after_equals].integer() != 0 ? end : first) - all.begin());
    }
  }

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return expected[places].values == found[places].values;
  }

 private:
  generator::host_call example(std::int64_t count, bool is_after) const {
    generator::host_call call{ir::host_array(count, 1), ir::host_array::sample(type, count, 1),
                              ir::host_array::sample(type, count, 1, 2), is_after};
    for (const position each : {sorted, values}) {
      for (ir::number& element : call[each].values) element = std::floor(100 * element.real());
    }
    std::sort(call[sorted].values.begin(), call[sorted].values.end(), precedes);
    return call;
  }

  std::int64_t chunk_length_;
};

}  // namespace kiln::primitives

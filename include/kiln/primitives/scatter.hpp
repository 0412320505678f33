#pragma once

#include <algorithm>
#include <kiln/generator/faults.hpp>
#include <kiln/generator/primitive.hpp>

namespace kiln::primitives {

inline constexpr const char* scatter_in_turn_text = R"(
// One item takes a column, and its values in their order.
const long col = get_group_id(0);
int faults = 0;
for (long n = 0; n < count; ++n) {
  const long row = rows[n];
  if (row < 0) continue;
  const number next = load(values, AT(values, n, col));
  store(to, AT(to, row, col), adds ? ADD(load(to, AT(to, row, col)), next) : next);
}
$report
)";

inline constexpr const char* sum_spans_text = R"(
// A span of sorted indices that are all the same is summed ahead, so that no item is left with a long run.
const long spans = count / span, place = get_global_id(0) % spans, col = get_global_id(0) / spans, first = place * span;
int faults = 0;
if (col < cols && rows[first] == rows[first + span - 1] && rows[first] >= 0) {
  number sum = load(values, AT(values, order[first], col));
  _Pragma("unroll 8") for (long n = first + 1; n < first + span; ++n) sum = ADD(sum, load(values, AT(values, order[n], col)));
  span_sums[col * spans + place] = sum;
}
$report
)";

inline constexpr const char* scatter_sorted_text = R"(
// The indices are sorted, stably. The item at the end of a run of equal ones assigns, or the one at its start adds.
long n = get_global_id(0) % count;
const long col = get_global_id(0) / count, row = rows[n], neighbour = adds ? n - 1 : n + 1;
int faults = 0;
if (col < cols && row >= 0 && (neighbour < 0 || neighbour == count || rows[neighbour] != row)) {
  number sum = adds ? load(to, AT(to, row, col)) : load(values, AT(values, order[n], col));
  while (adds && n < count && rows[n] == row) {
    const bool is_summed = (n & (span - 1)) == 0 && n + span <= count && rows[n + span - 1] == row;
    sum = ADD(sum, is_summed ? span_sums[col * (count / span) + n / span] : load(values, AT(values, order[n], col)));
    n += is_summed ? span : 1;
  }
  store(to, AT(to, row, col), sum);
}
$report
)";

/// Writes each row of `values` to the row of `to` that `rows` names, or with `adds` adds it there. A negative index is
/// skipped. If `takes_sorted()`, `rows` must be sorted stably, and `order` says which values go with each.
class scatter final : public generator::primitive {
 public:
  static constexpr const char* name = "scatter";
  static constexpr std::string_view types = "int32,int64,float,double,complex_float,complex_double";

  enum position : std::uint8_t { to, rows, order, values, adds };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"to", ir::role::updated},
      {"rows", ir::role::read, ir::argument_type::int32, ir::layout::contiguous_columns},
      {"order", ir::role::read, ir::argument_type::int32, ir::layout::contiguous_columns},
      {"values", ir::role::read},
      {"adds", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
  });

  explicit scatter(const generator::primitive_request& wanted)
      : primitive(wanted), group_size_(wanted.parameters.group_size()) {
    wanted.parameters.require(type != ir::element_type::half, {"it does not compute in half"});
    generator::primitive_text text(wanted, group_size_);
    text.add(ir::is_floating(type) ? "#define ADD(a, b) ((a) + (b))\n" : "#define ADD(a, b) $T_add(a, b, &faults)\n");
    const auto add_kernel = [&](const char* kernel_name, const char* body) {
      generator::kernel_frame kernel = text.frame({"count", "cols", "span"});
      if (takes_sorted()) kernel.scratch(generator::scratch_slot::workspace, "number", "span_sums");
      const std::string report = ir::is_floating(type) ? "" : generator::report(kernel, "faults", 1);
      text.finish(*this, kernel, kernel_name, generator::fill(body, {{"report", report}}));
    };
    add_kernel(name, takes_sorted() ? scatter_sorted_text : scatter_in_turn_text);
    if (takes_sorted()) add_kernel("sum_spans", sum_spans_text);
  }

  bool takes_sorted() const { return group_size_ > 1; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& given = call.arrays[values];
    if (!takes_sorted()) return out.launch(0, given.cols, {given.rows, given.cols, 0});
    // Spans are about as long as they are many.
    const std::int64_t span = std::int64_t{8}
                              << std::max<std::int64_t>(generator::bits_for(given.rows, given.rows) / 2 - 3, 0);
    const std::int64_t sums = call.integer(adds) != 0 ? given.rows / span * given.cols : 0;
    if (sums != 0) out.reserve(generator::scratch_slot::workspace, sums * given.element_bytes());
    out.launch(1, detail::divide_up(sums, group_size_), {given.rows, given.cols, span});
    out.launch(0, detail::divide_up(given.size(), group_size_), {given.rows, given.cols, span});
  }

  std::vector<generator::host_call> examples() const override { return {example(90, false), example(90, true)}; }
  generator::host_call workload() const override { return example(1 << 20, true); }

  void reference(generator::host_call& call) const override {
    for (std::int64_t n = 0; n < call[rows].rows; ++n) {
      const std::int64_t row = call[rows].integer(n);
      for (std::int64_t j = 0; j < call[to].cols && row >= 0; ++j) {
        const ir::number next = call[values](takes_sorted() ? call[order].integer(n) : n, j);
        call[to](row, j) = call[adds].integer() != 0 ? call[to](row, j) + next : next;
      }
    }
  }

 private:
  /// The runs grow shorter, from one that holds several spans.
  generator::host_call example(std::int64_t count, bool with_sums) const {
    generator::host_call call{ir::host_array::sample(type, count, 2), ir::host_array(count, 1),
                              ir::host_array(count, 1), ir::host_array::sample(type, count, 2, 2), with_sums};
    for (const position each : {to, values}) {
      for (ir::number& element : call[each].values) element *= 1024;
    }
    for (std::int64_t n = 0; n < count; ++n) {
      const std::int64_t row = n < 3 ? -1 : n < 40 ? 0 : n * n / count;
      call[rows](n) = static_cast<double>(row);
      call[order](n) = static_cast<double>(count - 1 - n);
    }
    return call;
  }

  int group_size_;
};

}  // namespace kiln::primitives

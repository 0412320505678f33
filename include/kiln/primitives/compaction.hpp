#pragma once

#include <kiln/generator/primitive.hpp>

namespace kiln::primitives {

inline constexpr const char* compaction_text = R"(
const long begin = get_group_id(0) * chunk_length, end = min(begin + chunk_length, length);
const int last = counts[end - 1];
for (long i = begin + get_local_id(0); i < end; i += GROUP) {
  const int before = i == 0 ? 0 : counts[i - 1];
  // An item by itself may write a place over and over, which spares it a branch that it could not predict.
  if (GROUP == 1 ? before < last : before != counts[i]) positions[before] = i;
}
)";

/// The places at which a running count goes up by one. There are as many `positions` as the last count.
class compaction final : public generator::primitive {
 public:
  static constexpr const char* name = "compaction";
  static constexpr std::string_view types = "int64";

  enum position : std::uint8_t { positions, counts };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"positions", ir::role::written, ir::argument_type::int64, ir::layout::contiguous_columns},
      {"counts", ir::role::read, ir::argument_type::int32, ir::layout::contiguous_columns},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 item_rows=8"},
      {profiles::device_type::gpu, "group_size=64 item_rows=8"},
  });

  explicit compaction(const generator::primitive_request& wanted) : primitive(wanted) {
    const int group_size = wanted.parameters.group_size();
    chunk_length_ = std::int64_t{group_size} * wanted.parameters.number("item_rows", 16384, 1, 65536);
    generator::primitive_text text(wanted, group_size);
    text.finish(*this, text.frame({"length", "chunk_length"}), "compact", compaction_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t length = call.arrays[counts].rows;
    out.launch(0, detail::divide_up(length, chunk_length_), {length, chunk_length_});
  }

  std::vector<generator::host_call> examples() const override { return {example(2500)}; }
  generator::host_call workload() const override { return example(1 << 22); }

  void reference(generator::host_call& call) const override {
    for (std::int64_t i = call[counts].rows; i-- > 0;) {
      if (call[counts].integer(i) > 0) call[positions](call[counts].integer(i) - 1) = static_cast<double>(i);
    }
  }

 private:
  static generator::host_call example(std::int64_t length) {
    ir::host_array running = ir::host_array::sample(ir::element_type::float32, length, 1);
    double count = 0;
    for (ir::number& each : running.values) each = count += each.real() > 0.1 ? 1 : 0;
    return {ir::host_array(static_cast<std::int64_t>(count), 1), running};
  }

  std::int64_t chunk_length_;
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <kiln/generator/primitive.hpp>
#include <kiln/primitives/shared/group_sums.hpp>

namespace kiln::primitives {

inline constexpr const char* flags_text = R"(
// A bit for each of eight flags.
uint eight_flags(global const ushort* flags, long first, long length) {
  union { ushort8 all; ushort each[8]; } given;
  if (first + 8 <= length && (size_t)flags % 16 == 0) {
    given.all = *(global const ushort8*)(flags + first);
  } else {
    UNROLL for (int n = 0; n < 8; ++n) given.each[n] = first + n < length ? flags[first + n] : 0;
  }
  const int8 bits = convert_int8(given.all != (ushort8)(0)) & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
  const int4 four = bits.lo | bits.hi;
  return four.x | four.y | four.z | four.w;
}
#define FIND_CHUNK                                                                \
  local int room[SUMS_ROOM];                                                      \
  global const ushort* const each = (global const ushort*)flags;                  \
  const int item = get_local_id(0), chunk = get_group_id(0);                      \
  const long begin = chunk * chunk_length, end = min(begin + chunk_length, length);
)";

inline constexpr const char* count_flags_text = R"(
FIND_CHUNK
int count = 0;
if (GROUP == 1) for (long i = begin; i < end; ++i) count += each[i] != 0;
else for (long i = begin + 8 * item; i < end; i += 8 * GROUP) count += popcount(eight_flags(each, i, end));
count = sums_in_group(count, room).y;
if (item == 0) counts[chunk] = count;
)";

inline constexpr const char* find_first_place_text = R"(
FIND_CHUNK
int place = 0;
for (int n = item; n < chunk; n += GROUP) place += counts[n];
place = sums_in_group(place, room).y;
)";

inline constexpr const char* list_alone_text = R"(
// A place is written over and over, which spares a branch that could not be predicted.
const int last = place + counts[chunk];
for (long i = begin; place < last; ++i) {
  positions[place] = i;
  place += each[i] != 0;
}
)";

inline constexpr const char* list_in_groups_text = R"(
// The positions pass through local memory, so that neighbouring items write neighbouring ones.
local ushort found[8 * GROUP];
for (long first = begin; first < end; first += 8 * GROUP) {
  const uint bits = eight_flags(each, first + 8 * item, end);
  int2 sums = sums_in_group(popcount(bits), room);
  UNROLL for (int n = 0; n < 8; ++n) if (bits >> n & 1) found[sums.x++] = 8 * item + n;
  SYNC(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0, at = item; n < 8; ++n, at += GROUP) if (at < sums.y) positions[place + at] = first + found[at];
  place += sums.y;
}
)";

/// The positions of the `flags` that have any bit set. A call with no `positions` fills `counts`, whose sum is how many
/// the second call must have.
class compaction final : public generator::primitive {
 public:
  static constexpr const char* name = "compaction";
  static constexpr std::string_view types = "int64";

  enum position : std::uint8_t { positions, counts, flags };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"positions", ir::role::written, ir::argument_type::int64, ir::layout::contiguous_columns},
      {"counts", ir::role::updated, ir::argument_type::int32, ir::layout::contiguous_columns},
      {"flags", ir::role::read, ir::argument_type::half, ir::layout::contiguous_columns},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 groups_per_unit=16"},
      {profiles::device_type::gpu, "group_size=64 groups_per_unit=16"},
  });

  explicit compaction(const generator::primitive_request& wanted)
      : primitive(wanted), most_chunks_(wanted.parameters.groups_per_unit() * wanted.device.compute_units) {
    const int group_size = wanted.parameters.group_size();
    generator::primitive_text text(wanted, group_size);
    text.add(group_sums_text);
    text.add(flags_text);
    text.finish(*this, text.frame({"length", "chunk_length"}), "count_flags", count_flags_text);
    text.finish(*this, text.frame({"length", "chunk_length"}), "list_flags",
                detail::concat({find_first_place_text, group_size == 1 ? list_alone_text : list_in_groups_text}));
    local_memory_bytes = 21 * static_cast<std::size_t>(group_size);
  }

  /// The length of `counts` for that of `flags`.
  std::int64_t chunks(std::int64_t length) const { return detail::divide_up(length, chunk_length(length)); }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t length = call.arrays[flags].rows;
    out.launch(call.arrays[positions].size() == 0 ? 0 : 1, chunks(length), {length, chunk_length(length)});
  }

  std::vector<generator::host_call> examples() const override { return {example(5003, false), example(5003, true)}; }
  generator::host_call workload() const override { return example(1 << 22, true); }

  void reference(generator::host_call& call) const override {
    std::fill(call[counts].values.begin(), call[counts].values.end(), 0);
    for (std::int64_t i = 0, place = 0; i < call[flags].rows; ++i) {
      if (call[flags].integer(i) == 0) continue;
      call[counts](i / chunk_length(call[flags].rows)) += 1;
      if (!call[positions].values.empty()) call[positions](place++) = static_cast<double>(i);
    }
  }

 private:
  std::int64_t chunk_length(std::int64_t length) const {
    return detail::round_up(detail::divide_up(length, most_chunks_), 4096);
  }

  generator::host_call example(std::int64_t length, bool is_counted) const {
    generator::host_call call{ir::host_array(), ir::host_array(chunks(length), 1),
                              ir::host_array::sample(ir::element_type::float32, length, 1)};
    for (ir::number& each : call[flags].values) each = each.real() > 0.1 ? 1 : 0;
    if (!is_counted) return call;
    reference(call);
    call[positions] = ir::host_array(std::count(call[flags].values.begin(), call[flags].values.end(), 1.0), 1);
    return call;
  }

  int most_chunks_;
};

}  // namespace kiln::primitives

#pragma once

#include <kiln/primitives/shared/column_sort.hpp>
#include <kiln/profiles/key_set.hpp>

namespace kiln::primitives {

inline constexpr const char* radix_text = R"(
#define BITS (8 * (int)sizeof(real))
typedef $U key;
// Keys order as the numbers do. NaN of either sign comes last.
key key_of(real x) {
  const real_bits bits = bits_of(x != x ? fabs(x) : x);
  return (key)(bits ^ bits >> (BITS - 1)) | (bits < 0 ? 0 : (key)1 << (BITS - 1));
}
real number_of(key k) { return from_bits(k >> (BITS - 1) ? k ^ (key)1 << (BITS - 1) : ~k); }
// What is known of a column's answer: the bits of its key above `known`, and its rank among the keys that have them.
typedef struct { key start; long rank; } progress;
)";

inline constexpr const char* count_digits_text = R"(
// A group counts the next digit of those keys in its chunk that start as the answer does.
local uint seen[DIGITS_SEEN];
const int item = get_local_id(0);
const long col = get_group_id(0) / chunks, begin = get_group_id(0) % chunks * chunk_length, end = min(begin + chunk_length, length);
const key start = known == BITS ? 0 : found[col].start, mask = known == BITS ? 0 : ~(key)0 << known;
const int shift = max((int)known - DIGIT_BITS, 0);
for (int n = item; n < DIGITS_SEEN; n += GROUP) seen[n] = 0;
SYNC(CLK_LOCAL_MEM_FENCE);
for (long i = begin + item; i < end; i += GROUP) {
  const key own = key_of(from[AT(from, i, col)]);
  if ((own & mask) == start) COUNT(seen + ((own & ~mask) >> shift));
}
SYNC(CLK_LOCAL_MEM_FENCE);
for (int n = item; n < DIGITS_SEEN; n += GROUP) counts[get_group_id(0) * DIGITS_SEEN + n] = seen[n];
)";

inline constexpr const char* choose_digit_text = R"(
local uint seen[DIGITS_SEEN], in_runs[DIGITS_SEEN / 32];
const int item = get_local_id(0);
const long col = get_group_id(0);
for (int n = item; n < DIGITS_SEEN; n += GROUP) {
  uint total = 0;
  _Pragma("unroll 16") for (long chunk = 0; chunk < chunks; ++chunk) total += counts[(col * chunks + chunk) * DIGITS_SEEN + n];
  seen[n] = total;
}
SYNC(CLK_LOCAL_MEM_FENCE);
for (int run = item; run < DIGITS_SEEN / 32; run += GROUP) {
  uint total = 0;
  UNROLL for (int n = 0; n < 32; ++n) total += seen[32 * run + (n + run) % 32];
  in_runs[run] = total;
}
SYNC(CLK_LOCAL_MEM_FENCE);
if (item == 0) {
  progress next = {0, rank};
  if (known != BITS) next = found[col];
  int digit = 0;
  for (; digit < DIGITS_SEEN - 32 && next.rank >= in_runs[digit / 32]; digit += 32) next.rank -= in_runs[digit / 32];
  for (; digit < DIGITS_SEEN - 1 && next.rank >= seen[digit]; ++digit) next.rank -= seen[digit];
  next.start |= (key)digit << max((int)known - DIGIT_BITS, 0);
  found[col] = next;
  if (known <= DIGIT_BITS) value[AT(value, col, 0)] = number_of(next.start);
}
)";

/// The element that would be at `rank` in each column of `from`, were it sorted. A pass over the column finds each
/// digit of its bits. A column has fewer than 2^31 elements.
class radix_select final : public generator::primitive {
 public:
  static constexpr const char* name = "radix_select";
  static constexpr std::string_view types = "float,double";

  enum position : std::uint8_t { from, value, rank };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"from", ir::role::read, ir::argument_type::element, ir::layout::contiguous_columns},
      {"value", ir::role::written},
      {"rank", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=1024 groups_per_unit=2"},
      {profiles::device_type::gpu, "group_size=256 groups_per_unit=4"},
      {profiles::device_type::gpu, "group_size=64 groups_per_unit=4"},
  });

  /// A shorter column is quicker to sort.
  static constexpr std::int64_t least_length = 2048;

  explicit radix_select(const generator::primitive_request& wanted)
      : primitive(wanted), groups_per_unit_(wanted.parameters.groups_per_unit()) {
    wanted.parameters.require(profiles::meet(ir::name_of(type), types), {"it does not compute in ", ir::name_of(type)});
    const int group_size = wanted.parameters.group_size();
    generator::primitive_text text(wanted, group_size);
    text.program.constants({{"DIGIT_BITS", digit_bits},
                            {"DIGITS_SEEN", 1 << digit_bits},
                            {"COUNT(place)", group_size == 1 ? "++*(place)" : "atomic_inc(place)"}});
    text.add(generator::fill(radix_text, {{"U", ir::size_of(type) == 4 ? "uint" : "ulong"}}));
    const auto frame = [&text] {
      generator::kernel_frame kernel = text.frame({"length", "chunks", "chunk_length", "known"});
      kernel.scratch(generator::scratch_slot::workspace, "uint", "counts");
      kernel.scratch(generator::scratch_slot::totals, "progress", "found");
      return kernel;
    };
    text.finish(*this, frame(), "count_digits", count_digits_text);
    text.finish(*this, frame(), "choose_digit", choose_digit_text);
    local_memory_bytes = 5U << digit_bits;
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& given = call.arrays[from];
    const std::int64_t chunks = std::clamp<std::int64_t>(call.compute_units * groups_per_unit_ / given.cols, 1,
                                                         detail::divide_up(given.rows, least_length));
    const std::int64_t chunk_length = detail::divide_up(given.rows, chunks);
    out.reserve(generator::scratch_slot::workspace, given.cols * chunks * (4 << digit_bits));
    out.reserve(generator::scratch_slot::totals, given.cols * 16);
    for (std::int64_t known = 8 * given.element_bytes(); known > 0; known -= digit_bits) {
      out.launch(0, given.cols * chunks, {given.rows, chunks, chunk_length, known});
      out.launch(1, given.cols, {given.rows, chunks, chunk_length, known});
    }
  }

  std::vector<generator::host_call> examples() const override {
    return {example(least_length + 77, 1, 1500), example(9, 3, 2)};
  }
  generator::host_call workload() const override { return example(1 << 22, 1, 1 << 21); }

  void reference(generator::host_call& call) const override {
    for (std::int64_t j = 0; j < call[from].cols; ++j) {
      std::vector<ir::number> column(&call[from](0, j), &call[from](0, j) + call[from].rows);
      std::sort(column.begin(), column.end(), precedes);
      call[value](j) = column[static_cast<std::size_t>(call[rank].integer())];
    }
  }

 private:
  static constexpr int digit_bits = 11;

  generator::host_call example(std::int64_t rows, std::int64_t cols, std::int64_t wanted_rank) const {
    return {ir::host_array::sample(type, rows, cols), ir::host_array(cols, 1), wanted_rank};
  }

  int groups_per_unit_;
};

}  // namespace kiln::primitives

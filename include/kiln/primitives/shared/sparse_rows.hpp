#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <kiln/generator/primitive.hpp>

// What the primitives on compressed rows share.
namespace kiln::primitives {

constexpr ir::argument index_argument(const char* name, ir::role role = ir::role::read) {
  return {name, role, ir::argument_type::int32, ir::layout::contiguous_columns};
}

constexpr ir::argument run_argument(const char* name, ir::role role = ir::role::read) {
  return {name, role, ir::argument_type::element, ir::layout::contiguous_columns};
}

inline constexpr const char* first_from_text = R"(
// The first place from `low` on whose index reaches `wanted`, or `high`.
int first_from(global const int* indices, int low, int high, long wanted) {
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (indices[middle] < wanted) low = middle + 1; else high = middle;
  }
  return low;
}
)";

inline constexpr const char* each_index_text = R"(
const long chunk = get_group_id(0) * chunk_length, chunk_end = min(chunk + chunk_length, count);
$before
for (long i = chunk + get_local_id(0); i < chunk_end; i += GROUP) {
  $body
}
)";

/// A square matrix on the host, with ascending columns and a heavy diagonal. Every seventh row has only that.
struct sample_rows {
  sample_rows(ir::element_type type, std::int64_t rows, std::int64_t spacing = 3) : offsets(rows + 1, 1) {
    for (std::int64_t i = 0; i < rows; ++i) {
      for (const std::int64_t steps : {-5, -2, -1, 0, 1, 3}) {
        const std::int64_t j = i + steps * spacing;
        if (j == i || (j >= 0 && j < rows && i % 7 != 6)) columns.values.emplace_back(static_cast<double>(j));
      }
      offsets(i + 1) = static_cast<double>(columns.values.size());
    }
    columns.rows = offsets.integer(rows);
    columns.cols = 1;
    values = ir::host_array::sample(type, columns.rows, 1);
    diagonal = ir::host_array(rows, 1);
    for (std::int64_t i = 0, entry = 0; i < rows; ++i) {
      for (entry = offsets.integer(i); columns.integer(entry) != i;) ++entry;
      diagonal(i) = static_cast<double>(entry);
      values(entry) += 4;
    }
  }

  ir::host_array offsets, columns, values;
  ir::host_array diagonal;  ///< the place of each row's entry there
};

/// Its kernels do the same for each index `i` below a count, and no item needs another's work.
class index_loop : public generator::primitive {
 public:
  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=128 item_rows=1"},
      {profiles::device_type::gpu, "group_size=64 item_rows=1"},
  });

 protected:
  explicit index_loop(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        chunk_length_(std::int64_t{group_size_} * wanted.parameters.number("item_rows", 1024, 1, 65536)) {}

  /// The kernel also gets a `size`, whose meaning is its own.
  void add_loop(generator::primitive_text& text, std::string_view kernel, const char* body, const char* before = "") {
    text.finish(*this, text.frame({"count", "chunk_length", "size"}), kernel,
                generator::fill(each_index_text, {{"before", before}, {"body", generator::fill(body)}}));
  }

  /// Short loops are cut finer, so that every compute unit gets a part.
  void launch_loop(const generator::problem& call, generator::launcher& out, std::size_t kernel, std::int64_t count,
                   std::int64_t size = 0) const {
    const std::int64_t share = detail::round_up(count / (4 * call.compute_units) + 1, group_size_);
    const std::int64_t length = std::min(chunk_length_, share);
    out.launch(kernel, detail::divide_up(count, length), {count, length, size});
  }

  int group_size_;

 private:
  std::int64_t chunk_length_;
};

/// Its results are indices, which must be exact.
class index_search : public index_loop {
 public:
  static constexpr std::string_view types = "int32";

 protected:
  explicit index_search(const generator::primitive_request& wanted) : index_loop(wanted) {
    wanted.parameters.require(type == ir::element_type::int32, {"it computes in int32"});
  }
};

}  // namespace kiln::primitives

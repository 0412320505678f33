#pragma once

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* offsets_of_keys_text = R"(
long low = 0, high = size;
while (low < high) {
  const long middle = (low + high) / 2;
  if (keys[middle] >> 32 < i) low = middle + 1; else high = middle;
}
offsets[i] = low;
)";

/// Makes compressed rows of ascending keys, each of which is a row times `row_step` plus a column.
class key_splitting final : public index_search {
 public:
  static constexpr const char* name = "key_splitting";
  static constexpr std::int64_t row_step = std::int64_t{1} << 32;

  enum position : std::uint8_t { offsets, columns, keys };
  static constexpr std::array arguments{
      index_argument("offsets", ir::role::written), index_argument("columns", ir::role::written),
      ir::argument{"keys", ir::role::read, ir::argument_type::int64, ir::layout::contiguous_columns}};

  explicit key_splitting(const generator::primitive_request& wanted) : index_search(wanted) {
    generator::primitive_text text(wanted, group_size_);
    add_loop(text, "offsets_of_keys", offsets_of_keys_text);
    add_loop(text, "columns_of_keys", "columns[i] = keys[i] & INT_MAX;");
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[offsets].rows, call.arrays[keys].rows);
    launch_loop(call, out, 1, call.arrays[keys].rows);
  }

  std::vector<generator::host_call> examples() const override {
    ir::host_array given(150, 1);
    for (std::int64_t n = 0; n < given.rows; ++n) {
      const std::int64_t row = n * n / 100;
      given(n) = static_cast<double>(row * row_step + n);
    }
    return {{ir::host_array(230, 1), ir::host_array(given.rows, 1), given}};
  }

  void reference(generator::host_call& call) const override {
    const std::int64_t count = call[keys].rows;
    for (std::int64_t n = 0; n < count; ++n) call[columns](n) = static_cast<double>(call[keys].integer(n) % row_step);
    for (std::int64_t i = 0, n = 0; i < call[offsets].rows; ++i) {
      while (n < count && call[keys].integer(n) < i * row_step) ++n;
      call[offsets](i) = static_cast<double>(n);
    }
  }
};

}  // namespace kiln::primitives

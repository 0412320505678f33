#pragma once

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* entry_rows_text = R"(
if (offsets[row + 1] <= i) row = offsets[row + 2] > i ? row + 1 : first_from(offsets, row + 2, size, i + 1) - 1;
rows[i] = row;
)";

/// The row of each entry of a sparse matrix.
class entry_rows final : public index_search {
 public:
  static constexpr const char* name = "entry_rows";

  enum position : std::uint8_t { rows, offsets };
  static constexpr std::array arguments{index_argument("rows", ir::role::written), index_argument("offsets")};

  explicit entry_rows(const generator::primitive_request& wanted) : index_search(wanted) {
    generator::primitive_text text(wanted, group_size_);
    text.add(first_from_text);
    add_loop(text, name, entry_rows_text, "int row = 0;");
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[rows].rows, call.arrays[offsets].rows - 1);
  }

  std::vector<generator::host_call> examples() const override {
    ir::host_array starts(101, 1);
    for (std::int64_t i = 0; i < 100; ++i) starts(i + 1) = starts(i) + static_cast<double>(i * i % 5);
    return {{ir::host_array(starts.integer(100), 1), starts}};
  }

  void reference(generator::host_call& call) const override {
    for (std::int64_t entry = 0, row = 0; entry < call[rows].rows; ++entry) {
      while (call[offsets].integer(row + 1) <= entry) ++row;
      call[rows](entry) = static_cast<double>(row);
    }
  }
};

}  // namespace kiln::primitives

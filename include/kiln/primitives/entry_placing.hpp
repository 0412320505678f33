#pragma once

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

/// Writes each of `values` to its row and column of a dense matrix. No two have the same place.
class entry_placing final : public index_loop {
 public:
  static constexpr const char* name = "entry_placing";

  enum position : std::uint8_t { to, rows, columns, values };
  static constexpr std::array arguments{ir::argument{"to", ir::role::updated}, index_argument("rows"),
                                        index_argument("columns"), run_argument("values")};

  explicit entry_placing(const generator::primitive_request& wanted) : index_loop(wanted) {
    generator::primitive_text text(wanted, group_size_);
    add_loop(text, name, "store(to, AT(to, rows[i], columns[i]), load(values, i));");
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[values].rows);
  }

  std::vector<generator::host_call> examples() const override {
    generator::host_call call{ir::host_array(13, 17), ir::host_array(150, 1), ir::host_array(150, 1),
                              ir::host_array::sample(type, 150, 1)};
    for (std::int64_t n = 0; n < 150; ++n) {
      call[rows](n) = static_cast<double>(n % 13);
      call[columns](n) = static_cast<double>(n % 17);
    }
    return {call};
  }

  void reference(generator::host_call& call) const override {
    for (std::int64_t n = 0; n < call[values].rows; ++n)
      call[to](call[rows].integer(n), call[columns].integer(n)) = call[values](n);
  }
};

}  // namespace kiln::primitives

#pragma once

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* row_maximum_text = R"(
real most = -1;
for (long entry = offsets[i], end = offsets[i + 1]; entry < end; ++entry) most = max(most, from[size != 0 ? columns[entry] : entry]);
to[i] = most;
)";

/// For each row of a sparse pattern, the largest of -1 and the elements of `from` that its columns name. If `columns`
/// is empty, `from` has an element for each entry.
class row_maximum final : public index_loop {
 public:
  static constexpr const char* name = "row_maximum";
  static constexpr std::string_view types = "int32,float";

  enum position : std::uint8_t { to, offsets, columns, from };
  static constexpr std::array arguments{run_argument("to", ir::role::written), index_argument("offsets"),
                                        index_argument("columns"), run_argument("from")};

  explicit row_maximum(const generator::primitive_request& wanted) : index_loop(wanted) {
    wanted.parameters.require(!ir::is_complex(type), {"complex values have no order"});
    generator::primitive_text text(wanted, group_size_);
    add_loop(text, name, row_maximum_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[to].rows, call.arrays[columns].rows);
  }

  std::vector<generator::host_call> examples() const override {
    sample_rows A(ir::element_type::float32, 150);
    for (ir::number& each : A.values.values) each *= 1024;
    const ir::host_array results(150, 1);
    return {{results, A.offsets, A.columns, A.values}, {results, A.offsets, ir::host_array(), A.values}};
  }

  void reference(generator::host_call& call) const override {
    for (std::int64_t i = 0; i < call[to].rows; ++i) {
      double most = -1;
      for (std::int64_t entry = call[offsets].integer(i); entry < call[offsets].integer(i + 1); ++entry)
        most = std::max(most, call[from](call[columns].rows != 0 ? call[columns].integer(entry) : entry).real());
      call[to](i) = most;
    }
  }
};

}  // namespace kiln::primitives

#pragma once

#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* diagonal_search_text = R"(
const int end = offsets[i + 1], place = first_from(columns, offsets[i], end, i);
places[i] = place < end && columns[place] == i ? place : -1;
)";

/// The place of each diagonal entry of a sparse matrix, or -1 where none is stored.
class diagonal_search final : public index_search {
 public:
  static constexpr const char* name = "diagonal_search";

  enum position : std::uint8_t { places, offsets, columns };
  static constexpr std::array arguments{index_argument("places", ir::role::written), index_argument("offsets"),
                                        index_argument("columns")};

  explicit diagonal_search(const generator::primitive_request& wanted) : index_search(wanted) {
    generator::primitive_text text(wanted, group_size_);
    text.add(first_from_text);
    add_loop(text, name, diagonal_search_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[places].rows);
  }

  std::vector<generator::host_call> examples() const override {
    sample_rows A(ir::element_type::float32, 150);
    A.columns(A.diagonal.integer(20)) += 1;
    return {{ir::host_array(150, 1), A.offsets, A.columns}};
  }

  void reference(generator::host_call& call) const override {
    for (std::int64_t i = 0; i < call[places].rows; ++i) {
      call[places](i) = -1;
      for (std::int64_t entry = call[offsets].integer(i); entry < call[offsets].integer(i + 1); ++entry) {
        if (call[columns].integer(entry) == i) call[places](i) = static_cast<double>(entry);
      }
    }
  }
};

}  // namespace kiln::primitives

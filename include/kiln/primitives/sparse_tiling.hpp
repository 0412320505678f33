#pragma once

#include <kiln/ir/sparse_layout.hpp>
#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* sparse_tiling_text = R"(
long low = 0, high = size;
while (low < high) {
  const long middle = (low + high) / 2;
  if (offsets[middle] + middle < i * TILE) low = middle + 1; else high = middle;
}
tiles[2 * i] = low;
tiles[2 * i + 1] = offsets[low];
)";

/// Finds the tiles of ir/sparse_layout.hpp.
class sparse_tiling final : public index_search {
 public:
  static constexpr const char* name = "sparse_tiling";

  enum position : std::uint8_t { tiles, offsets };
  static constexpr std::array arguments{index_argument("tiles", ir::role::written), index_argument("offsets")};

  explicit sparse_tiling(const generator::primitive_request& wanted) : index_search(wanted) {
    generator::primitive_text text(wanted, group_size_);
    text.program.constants({{"TILE", ir::sparse::tile_length}});
    add_loop(text, name, sparse_tiling_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    launch_loop(call, out, 0, call.arrays[tiles].rows / 2, call.arrays[offsets].rows - 1);
  }

  std::vector<generator::host_call> examples() const override {
    const sample_rows A(ir::element_type::float32, 400);
    return {{ir::host_array(2 * ir::sparse::tile_count(400, A.columns.rows) + 2, 1), A.offsets}};
  }

  void reference(generator::host_call& call) const override {
    detail::list<std::int64_t> starts;
    for (std::int64_t i = 0; i < call[offsets].rows; ++i) starts.push_back(call[offsets].integer(i));
    std::int64_t n = 0;
    for (const std::int64_t each : ir::sparse::tiles_for(starts)) call[tiles](n++) = static_cast<double>(each);
  }
};

}  // namespace kiln::primitives

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <kiln/detail/list.hpp>
#include <kiln/ir/sparse_layout.hpp>

namespace kiln::runtime {

/// The offsets, columns and tiles for the trial of a sparse product: short rows, empty ones, and one that outgrows its
/// tile. With `has_inner_tiles` that one covers whole tiles.
inline std::array<detail::list<std::int64_t>, 3> made_up_pattern(std::int64_t rows, std::int64_t cols,
                                                                 bool has_inner_tiles) {
  detail::list<std::int64_t> offsets(1), columns;
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::int64_t longest = has_inner_tiles ? 2 * ir::sparse::tile_length + 9 : 1030;
    const std::int64_t length = i == rows / 2 ? longest : i % 9 == 3 ? 38 : i * 7 % 10;
    for (std::int64_t n = 0; n < length; ++n) columns.push_back((i + n * n) % cols);
    offsets.push_back(static_cast<std::int64_t>(columns.size()));
  }
  return {offsets, columns, ir::sparse::tiles_for(offsets)};
}

}  // namespace kiln::runtime

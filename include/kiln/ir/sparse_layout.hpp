#pragma once

#include <cstddef>
#include <cstdint>

#include <kiln/detail/list.hpp>

// A sparse matrix lies in compressed rows with int32 indices. Its work is a sequence with one place for each row,
// followed by one for each of that row's entries, and is cut into tiles of equal length. So tiles are balanced whether
// rows are empty or full. A tile owns the rows that start in it.
namespace kiln::ir::sparse {

/// The arguments of a sparse product. `tiles` has the first row and the first entry of each tile, and then of the end.
enum part : std::uint8_t { offsets, columns, tiles, values, has_long_rows, part_count };

inline constexpr int tile_length = 896;

/// A row that covers so many tiles is too long to leave to the group that owns it.
inline constexpr int tiles_in_long_row = 16;

constexpr std::int64_t tile_count(std::int64_t rows, std::int64_t entries) {
  return (rows + entries + tile_length - 1) / tile_length;
}

/// The tiles of a matrix with these offsets, for the host's side of a trial.
inline detail::list<std::int64_t> tiles_for(const detail::list<std::int64_t>& starts) {
  const auto rows = static_cast<std::int64_t>(starts.size()) - 1;
  const auto start_of = [&starts](std::int64_t row) { return starts[static_cast<std::size_t>(row)]; };
  detail::list<std::int64_t> found;
  for (std::int64_t tile = 0, row = 0; tile <= tile_count(rows, start_of(rows)); ++tile) {
    while (row < rows && start_of(row) + row < tile * tile_length) ++row;
    found.push_back(row);
    found.push_back(start_of(row));
  }
  return found;
}

}  // namespace kiln::ir::sparse

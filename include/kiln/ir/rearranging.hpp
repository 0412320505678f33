#pragma once

#include <cstdint>
#include <kiln/ir/builder.hpp>

// Rearrangements, written as maps of indices. Each checks its shapes, and throws shape_error.

namespace kiln::ir {

/// `count` rows or columns from `first` on.
struct stretch_of_lines {
  std::int64_t first;
  std::int64_t count;
  std::int64_t stride = 1;
};

/// The caller has checked that both lie inside `source`.
KILN_DECL node_id window(builder& to, node_id source, stretch_of_lines rows, stretch_of_lines cols);

/// Elements are counted down the columns. One side may be -1, for whatever fits.
KILN_DECL node_id reshaped(builder& to, node_id source, std::int64_t rows, std::int64_t cols);
KILN_DECL std::array<std::int64_t, 2> shape_for(std::int64_t old_rows, std::int64_t old_cols, std::int64_t rows,
                                                std::int64_t cols);

KILN_DECL node_id tiled(builder& to, node_id source, std::int64_t down, std::int64_t across);
KILN_DECL node_id kronecker(builder& to, element_type type, node_id left, node_id right);
KILN_DECL node_id stacked(builder& to, element_type type, node_id top, node_id bottom);
KILN_DECL node_id diagonal_matrix(builder& to, node_id vector);

/// Zero below the diagonal that lies `above` the main one, or for `lower` zero above it.
KILN_DECL node_id band_side(builder& to, node_id matrix, triangle side, std::int64_t above);

/// Each index if it is one of `count`, and otherwise a fault and -1.
KILN_DECL node_id checked_indices(builder& to, node_id indices, std::int64_t count);
KILN_DECL node_id gathered_rows(builder& to, node_id source, node_id indices);

/// `count` values from the scalar `first` to `last`, `step` apart.
KILN_DECL node_id evenly_spaced(builder& to, element_type type, node_id first, node_id last, node_id step,
                                std::int64_t count);

}  // namespace kiln::ir

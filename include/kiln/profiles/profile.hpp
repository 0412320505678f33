#pragma once

#include <cstdint>

#include <kiln/ir/element_type.hpp>

namespace kiln::profiles {

/// The work that a profile tunes. Each is named as it is for column-major operands: a row-major matrix is the
/// transpose of a column-major one, and takes the kind that fits its memory.
enum class kernel_kind : std::uint8_t {
  vector_saxpy,      ///< element-wise work on one run of elements
  matrix_saxpy,      ///< element-wise work in two dimensions
  rank_update,       ///< element-wise work on one triangle
  scalar_reduction,  ///< every element to one value
  matrix_vector_n,   ///< one value for each line, where neighbours in memory lie on different lines
  matrix_vector_t,   ///< one value for each line, where neighbours in memory lie on one line
  matrix_product_nn,
  matrix_product_nt,
  matrix_product_tn,
  matrix_product_tt,
  matrix_unit_product,  ///< tried ahead of the four above where the accuracy mode allows; most devices have none
};

/// The shape of an M x K by K x N product. Other kinds have only `any`.
enum class shape_class : std::uint8_t {
  any,
  small,     ///< too little work to fill the device
  skinny,    ///< M or N is at most 128, and the other is long
  skinny16,  ///< skinny, with a short side of at most 16
  skinny32,
  skinny64,
  deep,    ///< M and N are short, and K is long
  medium,  ///< large, yet with few tiles for each compute unit
  large,
  tiny,  ///< small, with M and N at most 32, as in many batches
};

/// The class whose row serves when `shape` has none.
constexpr shape_class parent_of(shape_class shape) {
  switch (shape) {
    case shape_class::skinny16:
    case shape_class::skinny32:
    case shape_class::skinny64: return shape_class::skinny;
    case shape_class::tiny: return shape_class::small;
    case shape_class::medium: return shape_class::large;
    default: return shape_class::any;
  }
}

struct profile_key {
  kernel_kind kind = kernel_kind::vector_saxpy;
  ir::element_type type = ir::element_type::float32;
  shape_class shape = shape_class::any;

  friend constexpr bool operator==(const profile_key&, const profile_key&) = default;
};

/// The generator that writes a product's kernels.
enum class product_family : std::uint8_t {
  blocked,         ///< for CPUs: groups of one item, each packing blocks that fit its caches
  tiled,           ///< for GPUs: a group shares tiles through local memory
  warp,            ///< NVIDIA's mma.sync, from Ampere on
  warpgroup,       ///< NVIDIA's wgmma and bulk copies, on Hopper
  image,           ///< floats, which are packed into images and read a pixel at a time
  image_subgroup,  ///< the same, read with the block reads and shuffles of cl_intel_subgroups
};

constexpr bool uses_images(product_family family) {
  return family == product_family::image || family == product_family::image_subgroup;
}

/// Launch parameters. The defaults run on any device, in groups of one item.
struct profile {
  /// Elements in one load: 1, 2, 4, 8 or 16.
  int vector_width = 1;
  /// Reductions and products are split over their depth until each compute unit has this many groups.
  int groups_per_unit = 1;

  // Element-wise work and reductions.
  int group_size = 1;    ///< items in a group, a power of two
  int group_lanes = 1;   ///< the most items of a group that lie side by side in memory, a power of two
  int item_vectors = 1;  ///< vectors that an item takes along memory before another group is started
  int item_lines = 1;    ///< lines that an item has in flight at once

  // Products.
  product_family family = product_family::blocked;
  int group_rows = 1;  ///< tiled and images: items down a group's tile
  int group_cols = 1;  ///< tiled: items across it
  int item_rows = 1;   ///< results that an item keeps in registers, down; a multiple of vector_width
  int item_cols = 1;   ///< and across
  int tile_depth = 64;
  int block_rows = 64;  ///< blocked: rows of the left operand that stay in the second-level cache
  int tile_rows = 256;  ///< blocked: the largest tile that a group takes; matrix units: the tile
  int tile_cols = 256;
  int stages = 1;           ///< matrix units: tiles in flight
  int resident_groups = 0;  ///< on NVIDIA, limits registers so that this many groups fit a unit; 0 sets no limit

  friend constexpr bool operator==(const profile&, const profile&) = default;
};

}  // namespace kiln::profiles

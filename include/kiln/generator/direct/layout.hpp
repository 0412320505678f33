#pragma once

#include <algorithm>
#include <kiln/generator/request.hpp>

namespace kiln::generator {

/// A warp is 32 neighbouring items. Warps share out a tile's rows and columns, and for a small tile its depth too.
struct direct_parameters {
  int groups_per_unit;
  int tile_rows;
  int tile_cols;
  int tile_depth;
  int warp_rows;
  int warp_cols;
  int warp_depth;
  int stages;  ///< the tiles in flight

  explicit direct_parameters(profiles::parameter_reader& read)
      : groups_per_unit(read.groups_per_unit()),
        tile_rows(read.number("tile_rows", 32, 1, 16384)),
        tile_cols(read.number("tile_cols", 32, 1, 16384)),
        tile_depth(read.power_of_two("tile_depth", 16, 1, 4096)),
        warp_rows(read.number("warp_rows", 32, 16, 128)),
        warp_cols(read.number("warp_cols", 32, 8, 128)),
        warp_depth(read.power_of_two("warp_depth", tile_depth, 4, 4096)),
        stages(read.number("stages", 2, 1, 16)) {
    read.require_multiple("warp_rows", warp_rows, "a block's rows", 16);
    read.require_multiple("warp_cols", warp_cols, "a block's columns", 8);
    read.require_multiple("tile_rows", tile_rows, "warp_rows", warp_rows);
    read.require_multiple("tile_cols", tile_cols, "warp_cols", warp_cols);
    read.require_multiple("tile_depth", tile_depth, "warp_depth", warp_depth);
  }

  tile_shape tile() const { return {tile_rows, tile_cols, tile_depth}; }
  int slices() const { return tile_depth / warp_depth; }
  int group_size() const { return 32 * (tile_rows / warp_rows) * (tile_cols / warp_cols) * slices(); }
};

/// How a format and a profile go together on a device.
struct direct_layout : direct_parameters {
  unit_format format;
  bool copies_in_background;  ///< the device has cp.async

  explicit direct_layout(const request& wanted)
      : direct_parameters(wanted.parameters),
        format(wanted.format),
        copies_in_background(wanted.device.compute_major >= 8) {
    const auto& require = profiles::parameter_reader::require;
    const ir::element_type type = wanted.key().type;
    require(ir::is_floating(type) && !ir::is_complex(type), {"family direct takes only real floating types"});
    require(format == unit_format::none || copies_in_background,
            {"its matrix units need NVIDIA's compute capability 8.0 or later"});
    require(stages >= 2 && tile_depth >= 4 && (!takes_tf32() || warp_depth >= 8) && slices() <= 32,
            {"its tile does not suit the format"});
  }

  bool takes_tf32() const { return format != unit_format::none && format != unit_format::doubles; }

  /// Whether some values would lose more on the units than the format may.
  bool is_guarded() const { return format == unit_format::split || format == unit_format::rounded; }
};

/// The greatest power of two that divides `count` and is at most `limit`, which is one too.
constexpr int even_share(int count, int limit) { return std::min(count & -count, limit); }

}  // namespace kiln::generator

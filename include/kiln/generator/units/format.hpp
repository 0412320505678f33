#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/generator/product_parts.hpp>

namespace kiln::generator {

/// The family `warp` takes mma.sync, from Ampere on. `warpgroup` takes wgmma and bulk copies, on Hopper.
struct unit_parameters {
  bool on_hopper;
  int groups_per_unit;
  int depth;   ///< of a tile, in reals
  int cols;    ///< of a tile of the product, in reals
  int stages;  ///< the tiles in flight

  explicit unit_parameters(profiles::parameter_reader& read)
      : on_hopper(family_of(read.given) == "warpgroup"),
        groups_per_unit(read.groups_per_unit()),
        depth(read.number("tile_depth", 64, 1, 4096)),
        cols(read.number("tile_cols", 256, 1, 16384)),
        stages(read.number("stages", 1, 1, 16)) {}
};

/// Whether the units can take both operands as they lie, unpacked.
inline bool lie_well(const ir::plan& plan, const ir::step& work) {
  for (const bool is_left : {true, false}) {
    const ir::value_id operand = is_left ? work.left : work.right;
    const ir::value& read = plan.values[operand];
    if (read.op != ir::opcode::load || !plan.arrays[read.leaf].is(ir::array_facts::aligned)) return false;
    const ir::stride_class across = plan.stride(operand, ir::axis::i);
    const ir::stride_class deep = plan.stride(operand, ir::axis::j);
    const bool has_runs = (across == ir::stride_class::unit && deep == ir::stride_class::general) ||
                          (across == ir::stride_class::general && deep == ir::stride_class::unit);
    // Doubles are copied in pairs, which must not straddle a run's end.
    const ir::extent_id lines = is_left ? work.rows : work.cols;
    if (read.type == ir::element_type::float64 && !plan.in_fours(across == ir::stride_class::unit ? lines : work.depth))
      return false;
    if (!has_runs || plan.arrays[read.leaf].type != work.product_type) return false;
  }
  return true;
}

/// How a format and a profile lay out packed tiles. A complex product is packed as a real one of twice the depth and
/// twice the columns: x + iy is (x, y) on the left, and the two lines (x, -y) and (y, x) on the right.
struct unit_layout : unit_parameters {
  unit_format format;
  int reals;         ///< in an element
  bool mends_apart;  ///< the accuracy fallback is a kernel of its own

  explicit unit_layout(const request& wanted)
      : unit_parameters(wanted.parameters),
        format(on_hopper && lie_well(wanted.plan, wanted.work) ? unpacked(wanted) : wanted.format),
        reals(ir::is_complex(wanted.key().type) ? 2 : 1),
        mends_apart(is_scaled() && wanted.is_long) {
    const device_limits& device = wanted.device;
    const auto& require = profiles::parameter_reader::require;
    require(on_hopper || device.compute_major >= 8, {"family warp needs NVIDIA's compute capability 8.0 or later"});
    require(!on_hopper || (device.compute_major == 9 && device.compute_minor == 0),
            {"family warpgroup needs NVIDIA's compute capability 9.0"});
    const int least = is_double() ? 8 : 16;
    const bool may_be_wide = !is_double() && !is_scaled() && on_hopper;
    require(stages >= 2 && (depth == least || depth == 2 * least || depth == 4 * least) &&
                (cols == 128 || (cols == 256 && may_be_wide)),
            {"its tile does not suit the format"});
  }

  bool is_scaled() const { return format == unit_format::rounded || format == unit_format::split; }
  bool is_double() const { return format == unit_format::doubles || format == unit_format::doubles_in_place; }
  bool is_in_place() const { return generator::is_in_place(format); }

  // A slot is 16 bytes. A split tile is two parts, high and low, and a stage is a left tile and the right ones.
  int part_slots() const { return unit_tile_lines * depth / (is_double() ? 2 : 8); }
  int tile_slots() const { return part_slots() * (format == unit_format::split ? 2 : 1); }
  int right_tiles() const { return cols / unit_tile_lines; }
  int stage_slots() const { return tile_slots() * (1 + right_tiles()); }

 private:
  unit_format unpacked(const request& wanted) const {
    if (wanted.format == unit_format::doubles) return unit_format::doubles_in_place;
    // The units' swizzle takes runs of 128 bytes. Earlier drivers' compilers misread the stride of a tensor map.
    const bool has_maps = depth == 64 && wanted.device.driver_release >= 570;
    return wanted.format == unit_format::halves && has_maps ? unit_format::halves_in_place : wanted.format;
  }
};

/// For a kernel that has a `job` for each tile of each part of the depth.
inline kernel_writer unit_frame(const product_parts& parts) {
  return {parts.wanted,
          parts.program,
          {"rows", "cols", "depth", "steps", "panel_row", "panel_col", "row_tiles", "col_tiles", "right_start",
           "scales_start", "lines_start", "codes_start", "splits", "split_steps"}};
}

/// Declares `first_step` and `count`, and the same depths as `first_k` and `end_k`.
inline std::string find_steps(const product_parts& parts) {
  if (parts.wanted.work.has_triangular_operand()) {
    return parts.declare_depths_with_terms(
               {"split * split_steps * ELEMENT_DEPTH", "min((split + 1) * split_steps * ELEMENT_DEPTH, depth)"}, "128",
               "ELEMENT_COLS", "ELEMENT_DEPTH") +
           "const uint first_step = first_k / ELEMENT_DEPTH, count = (end_k - first_k - 1) / ELEMENT_DEPTH + 1;";
  }
  return concat({"const uint first_step = split * split_steps, count = min(split_steps, steps - first_step);\n",
                 parts.may_split ? "const int first_k = first_step * ELEMENT_DEPTH, "
                                   "end_k = min((long)(first_step + count) * ELEMENT_DEPTH, depth);"
                                 : "const int first_k = 0, end_k = depth;"});
}

inline std::string find_unit_tile(kernel_writer& kernel, const product_parts& parts) {
  return fill(
      R"(
const uint tiles = row_tiles * col_tiles, split = job / tiles, batch = 0, batches = 1;
const int2 tile = tile_of(job % tiles, row_tiles, col_tiles);
const int first_row = panel_row + tile.x * 128, first_col = panel_col + tile.y * ELEMENT_COLS;
$skip_tile
$find_steps
)",
      {{"skip_tile", parts.skip_tile(kernel, unit_tile_lines, "ELEMENT_COLS")}, {"find_steps", find_steps(parts)}});
}

}  // namespace kiln::generator

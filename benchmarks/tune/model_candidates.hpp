#pragma once

#include <kiln/runtime/kernel_choice.hpp>
#include <vector>

#include "model_fit.hpp"

namespace kiln::tools {

/// A tile of the family `direct`: its rows, columns and depth, a warp's share of each, and the stages.
using direct_tile = std::array<int, 7>;

inline constexpr auto plain_tiles = std::to_array<direct_tile>({
    {128, 128, 16, 64, 32, 16, 3}, {128, 64, 16, 64, 32, 16, 3}, {128, 64, 8, 64, 32, 8, 3},
    {64, 64, 8, 32, 32, 8, 2},     {64, 64, 16, 32, 32, 16, 3},  {128, 48, 16, 32, 48, 16, 3},
    {128, 32, 8, 32, 32, 8, 2},    {128, 32, 32, 32, 32, 32, 3}, {128, 24, 32, 32, 24, 32, 3},
    {128, 16, 32, 32, 16, 32, 3},  {128, 16, 8, 32, 16, 8, 2},   {128, 8, 32, 32, 8, 32, 3},
    {64, 16, 64, 32, 16, 32, 3},   {64, 8, 64, 32, 8, 32, 3},    {32, 32, 64, 32, 32, 16, 3},
    {32, 32, 16, 32, 16, 16, 2},   {32, 16, 128, 32, 16, 32, 3}, {16, 8, 256, 16, 8, 64, 3},
    {16, 8, 8, 16, 8, 8, 2},       {16, 16, 16, 16, 16, 16, 2},
});

inline constexpr auto float_unit_tiles = std::to_array<direct_tile>({
    {128, 128, 32, 64, 32, 32, 3},
    {128, 96, 32, 32, 48, 32, 3},
    {128, 80, 32, 32, 40, 32, 3},
    {128, 64, 32, 64, 32, 32, 3},
    {128, 64, 16, 64, 32, 16, 3},
    {128, 48, 32, 32, 48, 32, 3},
    {128, 32, 32, 32, 32, 32, 3},
    {64, 64, 32, 32, 32, 32, 3},
    {64, 48, 32, 32, 24, 32, 3},
    {64, 32, 64, 32, 32, 32, 3},
    {32, 32, 64, 32, 32, 16, 3},
    {64, 16, 64, 32, 16, 32, 3},
});

inline constexpr auto double_unit_tiles = std::to_array<direct_tile>({
    {128, 64, 16, 64, 32, 16, 3}, {128, 48, 16, 32, 48, 16, 2}, {128, 40, 16, 32, 40, 16, 3},
    {128, 32, 16, 32, 32, 16, 3}, {128, 24, 16, 32, 24, 16, 3}, {128, 16, 16, 32, 16, 16, 3},
    {128, 8, 16, 32, 8, 16, 3},   {64, 64, 16, 32, 32, 16, 3},  {64, 64, 8, 32, 32, 8, 3},
    {64, 48, 16, 32, 24, 16, 3},  {64, 40, 32, 32, 40, 16, 2},  {64, 32, 8, 32, 16, 8, 2},
    {128, 16, 8, 32, 16, 8, 2},   {64, 32, 32, 32, 32, 16, 3},  {64, 16, 32, 16, 16, 32, 3},
    {64, 24, 32, 16, 24, 32, 2},  {32, 32, 32, 32, 32, 8, 3},   {32, 16, 64, 32, 16, 16, 3},
    {16, 8, 128, 16, 8, 32, 3},   {16, 8, 4, 16, 8, 4, 2},      {16, 16, 16, 16, 16, 16, 2},
});

/// The rows to time for a type: those above, and the device's own for a few shape classes.
inline std::vector<timed_row> model_candidates(const runtime::kernel_chooser& device, ir::element_type type) {
  std::vector<timed_row> rows;
  const auto add = [&](bool on_units, const profiles::profile& given) {
    const profiles::profile settings = without_costs(given);
    const std::string_view family = generator::family_of(settings);
    const auto is_same = [&](const timed_row& old) { return old.on_units == on_units && old.parameters == settings; };
    if (family == "blocked" || family.starts_with("image") || std::any_of(rows.begin(), rows.end(), is_same)) return;
    profiles::parameter_reader read({generator::kinds::matrix_product_nn, type}, settings);
    rows.push_back({on_units, settings, generator::modelled_tile(read)});
  };
  const auto add_tiles = [&](bool on_units, std::span<const direct_tile> tiles) {
    for (const direct_tile& each : tiles) {
      add(on_units, {detail::concat({"family=direct tile_rows=", each[0], " tile_cols=", each[1],
                                     " tile_depth=", each[2], " warp_rows=", each[3], " warp_cols=", each[4],
                                     " warp_depth=", each[5], " stages=", each[6]})});
    }
  };

  const bool is_double = type == ir::element_type::float64;
  const opencl::device_info& info = device.commands.device;
  if (info.compute_major >= 8)
    add_tiles(true, is_double ? std::span<const direct_tile>(double_unit_tiles) : float_unit_tiles);
  if (!is_double || info.compute_major != 9) add_tiles(false, plain_tiles);
  for (const std::string_view kind : {generator::kinds::matrix_product_nn, generator::kinds::matrix_product_tn,
                                      generator::kinds::matrix_unit_product}) {
    using profiles::shape_class;
    for (const shape_class shape :
         {shape_class::large, shape_class::medium, shape_class::skinny32, shape_class::modelled}) {
      for (const profiles::candidate& each :
           profiles::candidates(device.identity, {kind, type, shape}, device.external, {}, true)) {
        add(generator::is_on_units(kind), each.parameters);
        if (shape != shape_class::modelled) break;
      }
    }
  }
  return rows;
}

}  // namespace kiln::tools

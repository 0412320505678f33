#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kiln/generator/row_check.hpp>
#include <kiln/opencl/device_info.hpp>
#include <kiln/verifier/job.hpp>

#include "moves.hpp"

namespace kiln::tools {

namespace kinds = generator::kinds;
using verifier::job;

/// The profiles worth building for one of the generator's kinds on one device: where to start, and where to go from
/// each.
class search_space {
 public:
  using profile = profiles::profile;

  /// `largest` is the largest job that will be timed.
  search_space(const opencl::device_info& device, profiles::profile_key key, const job& largest)
      : device_(device), key_(key), largest_(largest), bytes_(static_cast<int>(size_of(arithmetic_type(key.type)))) {}

  /// Throws a profiles::objection if no device could run `p`.
  point point_of(const profile& p) const {
    profiles::parameter_reader read(key_, p);
    const generator::family& serving = generator::family_for(key_.kind, p);
    serving.read_parameters(read);
    generator::resident_groups(read);
    return {read, serving.name};
  }

  std::vector<profile> seeds() const {
    if (!kinds::is_product(key_.kind)) return {};
    return plausible(is_gpu() ? tiled_seeds() : blocked_seeds());
  }

  std::vector<profile> neighbours(const profile& start) const {
    const point from = point_of(start);
    if (!kinds::is_product(key_.kind)) return plausible(streaming_moves(from));
    if (uses_images(from)) return plausible(image_moves(from));
    return plausible(from.family == "blocked" ? blocked_moves(from) : tiled_moves(from));
  }

  profile compiled_part(const profile& whole) const {
    point p = point_of(whole);
    for (const std::string_view name : {"groups_per_unit", "group_lanes", "tile_rows", "tile_cols"}) {
      if (p.has(name)) p[name] = 1;
    }
    if (p.has("item_vectors") && key_.kind != kinds::matrix_vector_n) p["item_vectors"] = 1;
    if (p.family == "blocked") p["tile_depth"] = 1;
    return p.spelled();
  }

 private:
  static constexpr int registers_of_a_unit = 65536;
  static constexpr int registers_of_an_item = 255;

  bool is_gpu() const { return device_.type == CL_DEVICE_TYPE_GPU; }
  static bool uses_images(const point& p) { return p.family.starts_with("image"); }
  bool is_nvidia() const { return device_.compute_major != 0; }

  std::vector<point> streaming_moves(const point& from) const {
    std::vector<point> moves;
    trade(moves, from, {"item_vectors"});
    if (key_.kind == kinds::scalar_reduction || generator::is_of_lines(key_.kind)) {
      trade(moves, from, {"groups_per_unit"});
    }
    if (generator::is_of_lines(key_.kind)) trade(moves, from, {"item_lines"});
    trade(moves, from, {"vector_width"});
    if (!is_gpu()) return moves;
    trade(moves, from, {"group_size", "group_lanes"});
    if (key_.kind == kinds::vector_saxpy || key_.kind == kinds::scalar_reduction) return moves;
    trade(moves, from, {"group_lanes"});
    trade(moves, from, {"group_size"});
    return moves;
  }

  /// A low estimate, in words of 32 bits: the results, one step's operands, the next tiles, and addresses.
  int tiled_registers(const point& p) const {
    const int prefetched =
        (p["group_rows"] * p["item_rows"] + p["group_cols"] * p["item_cols"]) * p["tile_depth"] / items_of(p);
    return (p["item_rows"] * p["item_cols"] + p["item_rows"] + p["item_cols"] + prefetched) * bytes_ / 4 + 16;
  }
  static int items_of(const point& p) { return std::max(p["group_rows"] * p["group_cols"], 1); }
  int most_resident(const point& p) const {
    return std::min({registers_of_a_unit / (items_of(p) * tiled_registers(p)), 2048 / items_of(p), 16});
  }

  std::vector<point> tiled_seeds() const {
    // Items down and across a group, results down and across an item, and the tile's depth.
    constexpr auto styles = std::to_array<std::array<int, 5>>({{16, 16, 8, 8, 16},
                                                               {16, 16, 8, 8, 8},
                                                               {16, 8, 8, 16, 8},
                                                               {16, 16, 8, 16, 8},
                                                               {16, 8, 8, 8, 16},
                                                               {8, 8, 8, 8, 8},
                                                               {16, 16, 8, 4, 8},
                                                               {16, 8, 4, 4, 16},
                                                               {32, 4, 4, 8, 16},
                                                               {32, 4, 4, 4, 16},
                                                               {16, 4, 4, 4, 32},
                                                               {16, 16, 2, 2, 32},
                                                               {8, 8, 2, 2, 16}});
    std::vector<point> seeds;
    for (const std::array<int, 5>& style : styles) {
      point p = point_of({"family=tiled groups_per_unit=2"});
      p["vector_width"] = std::min(16 / bytes_, style[2]);
      p["group_rows"] = style[0];
      p["group_cols"] = style[1];
      p["item_rows"] = style[2];
      p["item_cols"] = style[3];
      p["tile_depth"] = style[4];
      if (is_nvidia() && tiled_registers(p) > 80) p["resident_groups"] = std::min(most_resident(p), 512 / items_of(p));
      seeds.push_back(p);
    }
    return seeds;
  }

  std::vector<point> tiled_moves(const point& from) const {
    std::vector<point> moves;
    if (key_.shape != profiles::shape_class::large) {
      nudge(moves, from, "groups_per_unit");
      trade(moves, from, {"groups_per_unit"});
    }
    trade(moves, from, {"tile_depth"});
    if (is_nvidia()) {
      for (const int groups :
           {from["resident_groups"] + 1, from["resident_groups"] - 1, most_resident(from) * 3 / 4, 0}) {
        moves.emplace_back(from)["resident_groups"] = groups;
      }
    }
    for (const std::string_view each : {"item_cols", "item_rows", "group_rows", "group_cols"}) {
      trade(moves, from, {each});
    }
    trade(moves, from, {"item_cols"}, {"group_cols"});
    trade(moves, from, {"item_rows"}, {"group_rows"});
    trade(moves, from, {"group_rows"}, {"group_cols"});
    trade(moves, from, {"item_rows"}, {"item_cols"});
    trade(moves, from, {"vector_width"});
    for (point& p : moves) {
      p["vector_width"] = std::min(p["vector_width"], p["item_rows"]);
      // A change of the group keeps the number of resident items, as far as the registers allow.
      if (p["resident_groups"] > 0) {
        p["resident_groups"] = std::min(p["resident_groups"] * items_of(from) / items_of(p), most_resident(p));
      }
    }
    return moves;
  }

  static std::vector<point> image_moves(const point& from) {
    std::vector<point> moves;
    for (const std::string_view each : {"item_cols", "item_rows", "group_rows", "group_cols"}) {
      trade(moves, from, {each});
    }
    trade(moves, from, {"item_rows"}, {"item_cols"});
    return moves;
  }

  int native_bytes() const { return 4 * std::max(device_.native_float_width, 4); }

  std::vector<point> blocked_seeds() const {
    // Vectors down and results across. A complex vector takes two registers.
    constexpr auto styles =
        std::to_array<std::array<int, 2>>({{2, 6}, {3, 4}, {4, 6}, {3, 8}, {2, 12}, {1, 8}, {1, 4}});
    const int width =
        std::min(native_bytes() / bytes_ * (is_complex(key_.type) ? 2 : 1), is_complex(key_.type) ? 8 : 16);
    std::vector<point> seeds;
    seeds.reserve(styles.size());
    for (const std::array<int, 2>& style : styles) {
      point& p = seeds.emplace_back(point_of({"tile_depth=256 block_rows=192 tile_rows=768 tile_cols=768"}));
      p["vector_width"] = width;
      p["item_rows"] = width * style[0];
      p["item_cols"] = style[1];
    }
    return seeds;
  }

  std::vector<point> blocked_moves(const point& from) const {
    std::vector<point> moves;
    for (const std::string_view each : {"tile_depth", "block_rows", "item_cols"}) nudge(moves, from, each);
    moves.emplace_back(from)["item_rows"] += from["vector_width"];
    moves.emplace_back(from)["item_rows"] -= from["vector_width"];
    trade(moves, from, {"tile_rows"});
    trade(moves, from, {"tile_cols"});
    trade(moves, from, {"groups_per_unit"});
    trade(moves, from, {"vector_width", "item_rows"});
    if (is_complex(key_.type)) moves.emplace_back(from)["joined_parts"] = 1 - from["joined_parts"];
    for (point& p : moves) {
      if (p["item_rows"] > 0) p["block_rows"] = std::max(p["block_rows"] / p["item_rows"], 1) * p["item_rows"];
    }
    return moves;
  }

  bool is_plausible(const point& p) const {
    if (!kinds::is_product(key_.kind)) {
      // Across lines, an item keeps each of its vectors in private memory.
      const int most_vectors = key_.kind != kinds::matrix_vector_n ? 65536 : is_gpu() ? 8 : 1024;
      return p["item_vectors"] <= most_vectors && p["item_lines"] <= 16 && p["groups_per_unit"] <= 64;
    }
    if (uses_images(p)) return p["item_rows"] * p["item_cols"] <= 128;
    if (p.family == "blocked") {
      const int registers = device_.native_float_width == 8 ? 16 : 32;
      return p["item_rows"] * p["item_cols"] * bytes_ <= (registers - 2) * native_bytes() && p["groups_per_unit"] <= 8;
    }
    const std::int64_t tile_rows = std::int64_t{p["group_rows"]} * p["item_rows"];
    const std::int64_t tile_cols = std::int64_t{p["group_cols"]} * p["item_cols"];
    const bool mostly_empty = tile_rows >= 2 * largest_.rows || tile_cols >= 2 * largest_.cols;
    const bool too_fine = key_.shape == profiles::shape_class::large && p["item_rows"] * p["item_cols"] * bytes_ < 64;
    // The loop over a tile's depth is unrolled, and must fit the instruction cache.
    const bool too_long = p["item_rows"] * p["item_cols"] * p["tile_depth"] > 2048;
    return !mostly_empty && !too_fine && !too_long && items_of(p) >= 32 && p["tile_depth"] >= 4 &&
           tiled_registers(p) <= registers_of_an_item && p["groups_per_unit"] <= 32;
  }

  std::vector<profile> plausible(const std::vector<point>& all) const {
    std::vector<profile> kept;
    for (const point& each : all) {
      try {
        if (is_plausible(point_of(each.spelled()))) kept.push_back(each.spelled());
      } catch (const profiles::objection&) {
        // The move has left its family's limits.
      }
    }
    return kept;
  }

  const opencl::device_info& device_;
  profiles::profile_key key_;
  job largest_;
  int bytes_;
};

}  // namespace kiln::tools

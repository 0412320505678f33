#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include <kiln/opencl/device_info.hpp>
#include <kiln/profiles/validity.hpp>

#include "trials/job.hpp"

namespace kiln::tools {

/// The profiles worth building for one kind of work on one device: where to start, and where to go from each.
class search_space {
 public:
  using profile = profiles::profile;

  /// `largest` is the largest job that will be timed.
  search_space(const opencl::device_info& device, profiles::profile_key key, const job& largest)
      : device_(device), key_(key), largest_(largest), bytes_(static_cast<int>(size_of(arithmetic_type(key.type)))) {}

  /// Profiles far from each other, each of a style that wins somewhere.
  std::vector<profile> seeds() const {
    if (!profiles::is_product(key_.kind)) return {};
    return plausible(is_gpu() ? tiled_seeds() : blocked_seeds());
  }

  /// The profiles one move away. The moves that usually matter most come first.
  std::vector<profile> neighbours(const profile& from) const {
    if (!profiles::is_product(key_.kind)) return plausible(streaming_moves(from));
    if (uses_images(from.family)) return plausible(image_moves(from));
    return plausible(from.family == family::blocked ? blocked_moves(from) : tiled_moves(from));
  }

  /// `p` without the fields that change only how its kernels are launched.
  profile compiled_part(profile p) const {
    p.groups_per_unit = p.group_lanes = p.tile_rows = p.tile_cols = 1;
    if (key_.kind != kind::matrix_vector_n) p.item_vectors = 1;
    if (p.family == family::blocked) p.tile_depth = 1;
    return p;
  }

 private:
  using kind = profiles::kernel_kind;
  using family = profiles::product_family;
  using field = int profile::*;

  static constexpr int registers_of_a_unit = 65536;
  static constexpr int registers_of_an_item = 255;

  bool is_gpu() const { return device_.type == CL_DEVICE_TYPE_GPU; }
  bool is_nvidia() const { return device_.compute_major != 0; }

  /// Adds `from` with the fields of `grown` doubled and those of `shrunk` halved, and the reverse.
  static void trade(std::vector<profile>& moves, const profile& from, std::initializer_list<field> grown,
                    std::initializer_list<field> shrunk = {}) {
    for (const bool forwards : {true, false}) {
      profile& to = moves.emplace_back(from);
      for (const field each : forwards ? grown : shrunk) to.*each *= 2;
      for (const field each : forwards ? shrunk : grown) to.*each /= 2;
    }
  }

  /// Adds `from` with `changed` one step up, and one step down, the sequence 1, 2, 3, 4, 6, 8, 12 and so on.
  static void nudge(std::vector<profile>& moves, const profile& from, field changed) {
    const int value = from.*changed;
    const int power = static_cast<int>(std::bit_floor(static_cast<unsigned>(value)));
    const int between = power + power / 2;
    moves.emplace_back(from).*changed = value < between ? between : 2 * power;
    moves.emplace_back(from).*changed = value > between ? between : value > power ? power : power * 3 / 4;
  }

  std::vector<profile> streaming_moves(const profile& from) const {
    std::vector<profile> moves;
    trade(moves, from, {&profile::item_vectors});
    if (key_.kind == kind::scalar_reduction || is_matrix_vector(key_.kind)) {
      trade(moves, from, {&profile::groups_per_unit});
    }
    if (is_matrix_vector(key_.kind)) trade(moves, from, {&profile::item_lines});
    trade(moves, from, {&profile::vector_width});
    if (!is_gpu()) return moves;
    trade(moves, from, {&profile::group_size, &profile::group_lanes});
    if (key_.kind == kind::vector_saxpy || key_.kind == kind::scalar_reduction) return moves;
    trade(moves, from, {&profile::group_lanes});
    trade(moves, from, {&profile::group_size});
    return moves;
  }

  /// A low estimate, in words of 32 bits: the results, one step's operands, the next tiles, and addresses.
  int tiled_registers(const profile& p) const {
    const int prefetched = (p.group_rows * p.item_rows + p.group_cols * p.item_cols) * p.tile_depth / items_of(p);
    return (p.item_rows * p.item_cols + p.item_rows + p.item_cols + prefetched) * bytes_ / 4 + 16;
  }
  static int items_of(const profile& p) { return std::max(p.group_rows * p.group_cols, 1); }
  int most_resident(const profile& p) const {
    return std::min({registers_of_a_unit / (items_of(p) * tiled_registers(p)), 2048 / items_of(p), 16});
  }

  std::vector<profile> tiled_seeds() const {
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
    std::vector<profile> seeds;
    for (const std::array<int, 5>& style : styles) {
      profile p{.vector_width = std::min(16 / bytes_, style[2]),
                .groups_per_unit = 2,
                .family = family::tiled,
                .group_rows = style[0],
                .group_cols = style[1],
                .item_rows = style[2],
                .item_cols = style[3],
                .tile_depth = style[4]};
      if (is_nvidia() && tiled_registers(p) > 80) p.resident_groups = std::min(most_resident(p), 512 / items_of(p));
      seeds.push_back(p);
    }
    return seeds;
  }

  std::vector<profile> tiled_moves(const profile& from) const {
    std::vector<profile> moves;
    if (key_.shape != profiles::shape_class::large) {
      nudge(moves, from, &profile::groups_per_unit);
      trade(moves, from, {&profile::groups_per_unit});
    }
    trade(moves, from, {&profile::tile_depth});
    if (is_nvidia()) {
      for (const int groups : {from.resident_groups + 1, from.resident_groups - 1, most_resident(from) * 3 / 4, 0}) {
        moves.emplace_back(from).resident_groups = groups;
      }
    }
    for (const field each : {&profile::item_cols, &profile::item_rows, &profile::group_rows, &profile::group_cols}) {
      trade(moves, from, {each});
    }
    trade(moves, from, {&profile::item_cols}, {&profile::group_cols});
    trade(moves, from, {&profile::item_rows}, {&profile::group_rows});
    trade(moves, from, {&profile::group_rows}, {&profile::group_cols});
    trade(moves, from, {&profile::item_rows}, {&profile::item_cols});
    trade(moves, from, {&profile::vector_width});
    for (profile& p : moves) {
      p.vector_width = std::min(p.vector_width, p.item_rows);
      // A change of the group keeps the number of resident items, as far as the registers allow.
      if (p.resident_groups > 0) {
        p.resident_groups = std::min(p.resident_groups * items_of(from) / items_of(p), most_resident(p));
      }
    }
    return moves;
  }

  static std::vector<profile> image_moves(const profile& from) {
    std::vector<profile> moves;
    for (const field each : {&profile::item_cols, &profile::item_rows, &profile::group_rows, &profile::group_cols}) {
      trade(moves, from, {each});
    }
    trade(moves, from, {&profile::item_rows}, {&profile::item_cols});
    return moves;
  }

  int native_bytes() const { return 4 * std::max(device_.native_float_width, 4); }

  std::vector<profile> blocked_seeds() const {
    // Vectors down and results across. A complex vector takes two registers.
    constexpr auto styles =
        std::to_array<std::array<int, 2>>({{2, 6}, {3, 4}, {4, 6}, {3, 8}, {2, 12}, {1, 8}, {1, 4}});
    const int width =
        std::min(native_bytes() / bytes_ * (is_complex(key_.type) ? 2 : 1), is_complex(key_.type) ? 8 : 16);
    std::vector<profile> seeds;
    seeds.reserve(styles.size());
    for (const std::array<int, 2>& style : styles) {
      seeds.push_back({.vector_width = width,
                       .item_rows = width * style[0],
                       .item_cols = style[1],
                       .tile_depth = 256,
                       .block_rows = 192,
                       .tile_rows = 768,
                       .tile_cols = 768});
    }
    return seeds;
  }

  static std::vector<profile> blocked_moves(const profile& from) {
    std::vector<profile> moves;
    for (const field each : {&profile::tile_depth, &profile::block_rows, &profile::item_cols}) nudge(moves, from, each);
    moves.emplace_back(from).item_rows += from.vector_width;
    moves.emplace_back(from).item_rows -= from.vector_width;
    trade(moves, from, {&profile::tile_rows});
    trade(moves, from, {&profile::tile_cols});
    trade(moves, from, {&profile::groups_per_unit});
    trade(moves, from, {&profile::vector_width, &profile::item_rows});
    for (profile& p : moves) {
      if (p.item_rows > 0) p.block_rows = std::max(p.block_rows / p.item_rows, 1) * p.item_rows;
    }
    return moves;
  }

  bool is_plausible(const profile& p) const {
    if (profiles::why_malformed(p, key_)) return false;
    if (!profiles::is_product(key_.kind)) {
      // Across lines, an item keeps each of its vectors in private memory.
      const int most_vectors = key_.kind != kind::matrix_vector_n ? 65536 : is_gpu() ? 8 : 1024;
      return p.item_vectors <= most_vectors && p.item_lines <= 16 && p.groups_per_unit <= 64;
    }
    if (uses_images(p.family)) return p.item_rows * p.item_cols <= 128;
    if (p.family == family::blocked) {
      const int registers = device_.native_float_width == 8 ? 16 : 32;
      return p.item_rows * p.item_cols * bytes_ <= (registers - 2) * native_bytes() && p.groups_per_unit <= 8;
    }
    const std::int64_t tile_rows = std::int64_t{p.group_rows} * p.item_rows;
    const std::int64_t tile_cols = std::int64_t{p.group_cols} * p.item_cols;
    const bool mostly_empty = tile_rows >= 2 * largest_.rows || tile_cols >= 2 * largest_.cols;
    const bool too_fine = key_.shape == profiles::shape_class::large && p.item_rows * p.item_cols * bytes_ < 64;
    // The loop over a tile's depth is unrolled, and must fit the instruction cache.
    const bool too_long = p.item_rows * p.item_cols * p.tile_depth > 2048;
    return !mostly_empty && !too_fine && !too_long && items_of(p) >= 32 && p.tile_depth >= 4 &&
           tiled_registers(p) <= registers_of_an_item && p.groups_per_unit <= 32;
  }

  std::vector<profile> plausible(std::vector<profile> all) const {
    std::erase_if(all, [this](const profile& p) { return !is_plausible(p); });
    return all;
  }

  const opencl::device_info& device_;
  profiles::profile_key key_;
  job largest_;
  int bytes_;
};

}  // namespace kiln::tools

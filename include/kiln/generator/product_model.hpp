#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <kiln/generator/routine.hpp>
#include <kiln/profiles/parameter_reader.hpp>

// Predicts how long a product takes with a given tile, so that the sizes can choose the tile and the split.

namespace kiln::generator {

/// What a row of the class `modelled` says of its speed. `kiln-tune --model` fits them.
struct product_costs {
  enum constant : std::uint8_t {
    step,       ///< what one step of one tile's depth costs a busy compute unit
    tile,       ///< the same for starting a tile and writing it
    step_wait,  ///< how long those two take when the unit has nothing else to do
    tile_wait,
    launch,
    sum,       ///< the launch that adds up a split product
    megabyte,  ///< of operands and results, to or from memory
    ragged,    ///< more for each megabyte of operands whose runs along the depth are not aligned
    pack,      ///< for each megabyte of operands that must be packed
    resident,  ///< the groups that a unit holds at once
    constants,
  };
  static constexpr std::array<const char*, constants> names{
      "step_ns", "tile_ns", "step_wait_ns", "tile_wait_ns", "launch_ns",
      "sum_ns",  "mb_ns",   "ragged_mb_ns", "pack_mb_ns",   "groups_per_unit"};

  std::array<double, constants> of{};

  product_costs() = default;
  KILN_COLD explicit product_costs(profiles::parameter_reader& read) {
    for (std::size_t n = 0; n < resident; ++n) of[n] = read.number(names[n], 0, 0, 1'000'000'000);
    of[resident] = read.groups_per_unit();
  }
};

/// A product as the model sees it, with the tile's rows along its own.
struct product_job {
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t depth;
  std::int64_t batches;
  std::int64_t compute_units;
  std::int64_t element_bytes;
  bool is_triangle;  ///< only the tiles that touch one are computed
  bool is_packed;
  std::int64_t deep_lines = 0;  ///< of both operands, those whose elements lie together in memory

  std::int64_t tiles(const tile_shape& tile) const {
    const std::int64_t down = divide_up(rows, tile.rows);
    const std::int64_t across = divide_up(cols, tile.cols);
    return batches * (is_triangle ? (down * across + std::max(down, across)) / 2 : down * across);
  }
};

inline double predicted_ns(const product_job& job, const tile_shape& tile, const product_costs& costs,
                           std::int64_t splits) {
  using cost = product_costs;
  const auto real = [](std::int64_t count) { return static_cast<double>(count); };
  const std::int64_t all_steps = divide_up(job.depth, tile.depth);
  const std::int64_t steps = divide_up(all_steps, splits);
  splits = divide_up(all_steps, steps);
  const std::int64_t for_each_unit = divide_up(job.tiles(tile) * splits, job.compute_units);
  const std::int64_t rounds = divide_up(for_each_unit, static_cast<std::int64_t>(costs.of[cost::resident]));
  const double megabytes = 1e-6 * real(job.element_bytes * job.batches);
  const double operands = megabytes * real(job.rows + job.cols) * real(job.depth);
  const double results = megabytes * real(job.rows * job.cols);

  // Arithmetic, waiting and traffic overlap, but not perfectly.
  const double busy = real(for_each_unit) * (real(steps) * costs.of[cost::step] + costs.of[cost::tile]);
  const double waiting = real(rounds) * (real(steps) * costs.of[cost::step_wait] + costs.of[cost::tile_wait]);
  const double ragged = job.depth % 4 == 0 ? 0 : megabytes * real(job.deep_lines) * real(job.depth);
  const double moving = (operands + results) * costs.of[cost::megabyte] + ragged * costs.of[cost::ragged];
  const auto cube = [](double time) { return time * time * time; };
  double total = costs.of[cost::launch] + std::cbrt(cube(busy) + cube(waiting) + cube(moving));
  if (splits > 1) total += costs.of[cost::sum] + real(splits + 1) * results * costs.of[cost::megabyte];
  if (job.is_packed) {
    const std::int64_t lines = round_up(job.rows, tile.rows) + round_up(job.cols, tile.cols);
    total += megabytes * real(lines) * real(all_steps * tile.depth) * costs.of[cost::pack];
  }
  return total;
}

struct prediction {
  double ns;
  std::int64_t splits;
};

/// The best of the splits that give each unit a whole number of groups.
inline prediction best_split(const product_job& job, const tile_shape& tile, const product_costs& costs) {
  prediction best{predicted_ns(job, tile, costs, 1), 1};
  const auto resident = static_cast<std::int64_t>(costs.of[product_costs::resident]);
  const std::int64_t most = divide_up(job.depth, tile.depth) / 2;
  for (std::int64_t groups = 1, tried = 1; groups <= 6 * resident; groups += groups < resident ? 1 : resident) {
    const std::int64_t splits = std::min(groups * job.compute_units / job.tiles(tile), most);
    if (splits <= tried) continue;
    tried = splits;
    // More parts must gain something that can be measured. Where their sum is a third launch they must gain more, since
    // a slow host then falls behind the device.
    const double least_gain = 0.02 * best.ns + (job.is_packed && best.splits == 1 ? 3000 : 0);
    if (const double ns = predicted_ns(job, tile, costs, splits); ns < best.ns - least_gain) best = {ns, splits};
  }
  return best;
}

}  // namespace kiln::generator

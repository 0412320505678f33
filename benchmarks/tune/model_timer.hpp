#pragma once

#include <atomic>
#include <cstdio>
#include <kiln/verifier/forcing.hpp>
#include <set>
#include <thread>
#include <vector>

#include "../random_shapes.hpp"
#include "model_fit.hpp"
#include "tuned_work.hpp"

namespace kiln::tools {

/// Times rows of the class `modelled` for one type, on products of many shapes.
class model_timer {
 public:
  model_timer(const context& home, ir::element_type type, int count, std::uint64_t seed) : home_(home), type_(type) {
    bench::shape_limits limits = home.device().is_gpu() ? bench::gpu_shapes : bench::token_shapes;
    const std::uint64_t room = std::min(home.device().memory_bytes() / 8, home.device().max_allocation_bytes());
    limits.most_elements = std::min(limits.most_elements, static_cast<std::int64_t>(room / ir::size_of(type)));
    // People's products are also small, in batches, square and aligned more often than such draws are.
    limits.least_work /= 30;
    shapes = bench::random_shapes(seed, count, limits);
    for (std::size_t n = 0; n < shapes.size(); n += 4) {
      for (int* const side : {&shapes[n].m, &shapes[n].n, &shapes[n].k}) *side -= *side % 4;
    }
    const auto add = [&](bench::product_shape shape) {
      const double largest = 1.0 * std::max(shape.m, shape.n) * shape.k * shape.batches;
      if (largest <= static_cast<double>(limits.most_elements)) shapes.push_back(shape);
    };
    for (int side = 4; side <= 4096; side *= 2) {
      if (side >= 32) add({side, side, side});
      if (side >= 64) add({side / 4 * 3, side / 4 * 3, side / 4 * 3, true});
      if (side <= 512) add({side, side, side, false, false, std::max(1 << 19, side << 15) / side / side});
      if (side <= 256) add({side, side, (1 << 25) / side, true});
      if (side >= 16 && side <= 128) add({2048, side, 2048});
      if (side >= 16 && side <= 128) add({1760, side, 1760, true});
    }

    ir::host_array filler = ir::host_array::sample(type, 4099, 1);
    // Values with full mantissas, since a chip draws less power on zeros and may then run faster.
    for (ir::number& each : filler.values) each *= 12.3456789;
    for (algorithms::array& memory : memories_) {
      memory = algorithms::zeros(home, type, limits.most_elements + filler.rows);
      algorithms::upload(memory.slice(0, filler.rows), filler);
      for (std::int64_t done = filler.rows; done < memory.rows(); done *= 2) {
        const std::int64_t more = std::min(done, memory.rows() - done);
        algorithms::fuse({{memory.slice(done, more), memory.slice(0, more)}});
      }
    }
  }

  /// Fills in their timings. A row that cannot run gets none.
  void time(std::vector<timed_row>& rows, unsigned threads) const {
    std::vector<context> contexts;
    for (timed_row& row : rows) {
      contexts.emplace_back(home_.native_queue());
      for (std::size_t n = 0; n < shapes.size(); ++n) add_timings(row, n, rows);
    }
    std::atomic<std::size_t> next = 0;
    std::vector<std::thread> builders;
    while (builders.size() < threads) {
      builders.emplace_back([&] {
        for (std::size_t n = next++; n < rows.size(); n = next++) build(contexts[n], rows[n]);
      });
    }
    for (std::thread& each : builders) each.join();

    std::vector<double> best(shapes.size(), std::numeric_limits<double>::infinity());
    for (std::size_t n = 0; n < rows.size(); ++n) {
      for (timing& each : rows[n].timings) {
        each.ns = nanoseconds(contexts[n], dictated(contexts[n], rows[n], each), best[each.product]);
        best[each.product] = std::min(best[each.product], each.ns);
      }
      contexts[n].release_scratch();
    }
  }

  std::vector<bench::product_shape> shapes;

 private:
  generator::unit_format format_of(const timed_row& row, const bench::product_shape& shape) const {
    if (!row.on_units) return generator::unit_format::none;
    if (generator::family_of(row.parameters) == "direct")
      return generator::direct_format_for(type_, accuracy::standard, shape.k);
    const auto limit = static_cast<std::int64_t>(home_.scratch_limit());
    return generator::unit_format_for(type_, accuracy::standard,
                                      {shape.m, shape.n, shape.k, shape.batches, 1, limit, 0, 0});
  }

  /// The flips and splits worth a look. A tile that is mostly padding, where another row's is not, gets none.
  void add_timings(timed_row& row, std::size_t product, const std::vector<timed_row>& all) const {
    const bench::product_shape& shape = shapes[product];
    if (row.on_units && format_of(row, shape) == generator::unit_format::none) return;
    const auto padded = [&shape](const generator::tile_shape& tile, bool flipped) {
      return 1.0 * static_cast<double>(detail::round_up(flipped ? shape.n : shape.m, tile.rows) *
                                       detail::round_up(flipped ? shape.m : shape.n, tile.cols) *
                                       detail::round_up(shape.k, tile.depth));
    };
    double least = padded(row.tile, false);
    for (const timed_row& other : all) least = std::min({least, padded(other.tile, false), padded(other.tile, true)});

    const bool is_direct = generator::family_of(row.parameters) == "direct";
    const bool in_place = type_ == ir::element_type::float64 && generator::family_of(row.parameters) == "warpgroup" &&
                          (shape.trans_a ? shape.k : shape.m) % 4 == 0 && (shape.trans_b ? shape.n : shape.k) % 4 == 0;
    for (const bool flipped : {false, true}) {
      if ((flipped && (!is_direct || row.tile.rows == row.tile.cols)) || padded(row.tile, flipped) > 3 * least)
        continue;
      const generator::product_job job{flipped ? shape.n : shape.m,
                                       flipped ? shape.m : shape.n,
                                       shape.k,
                                       shape.batches,
                                       static_cast<std::int64_t>(home_.device().compute_units()),
                                       static_cast<std::int64_t>(ir::size_of(type_)),
                                       false,
                                       row.on_units && !is_direct && !in_place,
                                       (shape.trans_a ? shape.m : 0) + (shape.trans_b ? 0 : shape.n)};
      // A small tile cannot win a product that is large every way.
      if (std::min({shape.m, shape.n, shape.k}) > 16 * row.tile.cols && job.tiles(row.tile) > 64 * job.compute_units)
        continue;
      std::set<std::int64_t> splits;
      for (const std::int64_t groups : {1, 2, 3, 4, 6, 8}) {
        splits.insert(std::clamp<std::int64_t>(groups * job.compute_units / job.tiles(row.tile), 1,
                                               std::max<std::int64_t>(shape.k / row.tile.depth / 2, 1)));
      }
      if (shape.k <= 2048) splits.insert(1);
      for (const std::int64_t each : splits) row.timings.push_back({product, job, flipped, each});
    }
  }

  algorithms::assignment dictated(const context& where, const timed_row& row, const timing& how) const {
    const bench::product_shape& shape = shapes[how.product];
    const bool is_whole = how.splits == 1 && generator::family_of(row.parameters) != "direct";
    verifier::engine_of(where).products.dictate(
        row.parameters,
        {is_whole ? profiles::shape_class::large : profiles::shape_class::deep, how.flipped, format_of(row, shape)},
        how.splits);
    const auto view = [&](std::size_t which, std::int64_t rows, std::int64_t cols, bool by_rows) {
      runtime::array_ref all = runtime::adopt(detail::access::engine(where), runtime::expose(memories_[which].ref), 0,
                                              {type_, memories_[which].rows(), 1});
      all.at.rows = rows;
      all.at.cols = cols;
      all.at.row_stride = by_rows ? cols : 1;
      all.at.col_stride = by_rows ? 1 : rows;
      all.at.batches = shape.batches;
      all.at.batch_stride = shape.batches == 1 ? 0 : rows * cols;
      return algorithms::array(all);
    };
    return {view(2, shape.m, shape.n, false),
            prod(algorithms::term(view(0, shape.m, shape.k, shape.trans_a)), view(1, shape.k, shape.n, shape.trans_b))};
  }

  void build(const context& where, timed_row& row) const {
    std::string reason;
    try {
      for (const timing& each : row.timings) verifier::explain(dictated(where, row, each));
      return;
    } catch (const profiles::objection& unfit) {
      reason = unfit.reason;
    } catch (const error& failure) {
      reason = failure.what();
    }
    row.timings.clear();
    std::printf("leaving out %s: %s\n", row.parameters.settings.c_str(), reason.c_str());
  }

  /// A time far behind the best so far need not be precise.
  static double nanoseconds(const context& where, const algorithms::assignment& statement, double best) {
    const auto mean_of = [&](int runs) {
      const clock::time_point start = clock::now();
      for (int n = 0; n < runs; ++n) algorithms::fuse({statement});
      where.finish();
      return 1e9 * seconds_since(start) / runs;
    };
    double once = mean_of(1);
    if (once > 1e6 && once < 1.3 * best) return std::min(once, mean_of(1));
    if (once > 1.3 * best) once = std::min(once, mean_of(1));
    if (once > 2e5 && once > 1.5 * best) return once;
    // The wait at the end is no part of a product's cost.
    const int runs = static_cast<int>(std::clamp(5e5 / once, 2.0, 30.0));
    const double several = std::min(mean_of(runs), mean_of(runs));
    return std::max(several - 6e3 / runs, several / 2);
  }

  context home_;
  ir::element_type type_;
  std::array<algorithms::array, 3> memories_;
};

}  // namespace kiln::tools

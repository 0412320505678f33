#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <future>
#include <kiln/generator/product_model.hpp>
#include <limits>
#include <vector>

// Fits the costs of rows of the class `modelled` to their timings, and finds the rows that are worth keeping.

namespace kiln::tools {

using generator::product_costs;

struct timing {
  std::size_t product;  ///< its place among those timed
  generator::product_job job;
  bool flipped;
  std::int64_t splits;
  double ns = 0;
};

struct timed_row {
  bool on_units;
  profiles::profile parameters;
  generator::tile_shape tile;
  std::vector<timing> timings{};
  product_costs costs{};
};

inline profiles::profile without_costs(const profiles::profile& row) {
  std::string kept;
  for (std::string_view rest = row.settings; !rest.empty();) {
    const std::string_view setting = profiles::spelling::take_until(rest, ' ');
    const auto is_named = [setting](const char* name) { return setting.starts_with(detail::concat({name, "="})); };
    if (std::none_of(product_costs::names.begin(), product_costs::names.end(), is_named))
      kept.append(kept.empty() ? "" : " ").append(setting);
  }
  return {kept};
}

inline profiles::profile with_costs(const timed_row& row) {
  profiles::profile whole = row.parameters;
  const bool packs = row.on_units && row.parameters.value_of("family") != "direct";
  for (std::size_t n = 0; n < product_costs::constants; ++n) {
    if (n != product_costs::pack || packs) whole = whole.with(product_costs::names[n], std::lround(row.costs.of[n]));
  }
  return whole;
}

/// The least time of each product, and whether the matrix units may give it.
struct best_times {
  std::vector<double> ns;
  bool may_use_units;

  best_times(const std::vector<timed_row>& rows, std::size_t products, bool with_units)
      : ns(products, std::numeric_limits<double>::infinity()), may_use_units(with_units) {
    for (const timed_row& row : rows) {
      for (const timing& each : row.timings) {
        if (with_units || !row.on_units) ns[each.product] = std::min(ns[each.product], each.ns);
      }
    }
  }
};

/// What is usual for a tile on a large GPU.
inline product_costs first_guess(const generator::tile_shape& tile, double resident) {
  const auto area = static_cast<double>(tile.rows * tile.cols);
  const double step = area * static_cast<double>(tile.depth) / 150;
  product_costs costs;
  costs.of = {step, area / 20, step + 300, 2000, 2200, 3500, 260, 50, 500, resident};
  return costs;
}

/// The shortest times are mostly the host's, and its noise.
inline double weight_of(double ns) { return std::clamp(ns / 25e3, 0.3, 1.0); }

/// An error counts most where the row wins, or is predicted to. A constant that the timings leave open must stay near
/// the first guess, since it may decide for other shapes.
inline double misfit(const timed_row& row, const product_costs& costs, const std::vector<double>& best) {
  constexpr std::array<double, product_costs::resident> stiffness{0.02, 0.02, 0.1, 0.05, 0.1, 0.1, 0.6, 0.05, 0.05};
  const product_costs guess = first_guess(row.tile, 1);
  double total = 0;
  for (std::size_t n = 0; n < stiffness.size(); ++n)
    total += std::pow(stiffness[n] * std::log(costs.of[n] / guess.of[n]), 2);
  for (const timing& each : row.timings) {
    const double predicted = generator::predicted_ns(each.job, row.tile, costs, each.splits);
    const double closeness = best[each.product] / std::max(std::min(predicted, each.ns), best[each.product]);
    const double error = std::log(predicted / each.ns);
    total += (0.1 + std::pow(closeness, 4)) * std::pow(weight_of(best[each.product]) * error, 2);
  }
  return total;
}

/// A search along each constant in turn, with ever shorter strides, for each number of resident groups.
inline product_costs fitted(const timed_row& row, const std::vector<double>& best) {
  product_costs winner;
  double least = std::numeric_limits<double>::infinity();
  for (const double resident : {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32}) {
    product_costs costs = first_guess(row.tile, resident);
    double now = misfit(row, costs, best);
    for (const double stride : {2.0, 1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.05, 1.05, 1.02, 1.02, 1.01}) {
      for (std::size_t n = 0; n < std::size_t{2} * product_costs::resident; ++n) {
        for (product_costs next = costs;; costs = next) {
          double& constant = next.of[n / 2];
          constant = n % 2 == 0 ? std::ceil(constant * stride) : std::max(std::floor(constant / stride), 1.0);
          const double then = misfit(row, next, best);
          if (!(then < now * 0.9999)) break;
          now = then;
        }
      }
    }
    if (now >= least) continue;
    least = now;
    winner = costs;
  }
  return winner;
}

/// How much slower than the best the model's choices are, as the root mean square of the logarithms, which minds one
/// cliff more than many small losses.
inline double regret(const std::vector<timed_row>& rows, const best_times& best, std::size_t left_out) {
  std::vector<double> predicted(best.ns.size(), std::numeric_limits<double>::infinity());
  std::vector<double> taken = predicted;
  for (std::size_t n = 0; n < rows.size(); ++n) {
    if (n == left_out || (rows[n].on_units && !best.may_use_units)) continue;
    for (const timing& each : rows[n].timings) {
      const double ns = generator::predicted_ns(each.job, rows[n].tile, rows[n].costs, each.splits);
      if (ns >= predicted[each.product]) continue;
      predicted[each.product] = ns;
      taken[each.product] = each.ns;
    }
  }
  double squares = 0;
  for (std::size_t n = 0; n < taken.size(); ++n) {
    if (!std::isinf(best.ns[n])) squares += std::pow(weight_of(best.ns[n]) * std::log(taken[n] / best.ns[n]), 2);
  }
  return std::sqrt(squares / static_cast<double>(taken.size()));
}

/// Fits the rows, drops those that add little, since each may cost a user a build, and returns the regret. With
/// `strict_differs`, the rows that are off the units must also do well by themselves.
inline double fit_and_choose(std::vector<timed_row>& rows, std::size_t products, bool strict_differs) {
  std::erase_if(rows, [](const timed_row& row) { return row.timings.empty(); });
  const best_times best(rows, products, true);
  const best_times strict(rows, products, !strict_differs);
  std::vector<std::future<void>> fits;
  fits.reserve(rows.size());
  for (timed_row& row : rows)
    fits.push_back(std::async(std::launch::async, [&] { row.costs = fitted(row, (row.on_units ? best : strict).ns); }));
  for (std::future<void>& each : fits) each.get();

  constexpr double least_gain = 0.0001;
  const auto loss = [&](std::size_t left_out) {
    return regret(rows, best, left_out) + regret(rows, strict, left_out) / 2;
  };
  while (rows.size() > 1) {
    std::vector<double> without(rows.size());
    for (std::size_t n = 0; n < rows.size(); ++n) without[n] = loss(n);
    const auto least = std::min_element(without.begin(), without.end());
    if (*least > loss(rows.size()) + least_gain) break;
    rows.erase(rows.begin() + (least - without.begin()));
  }
  return regret(rows, best, rows.size());
}

}  // namespace kiln::tools

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace kiln::bench {

/// Column-major and without gaps: C is m x n, and `batches` such products follow one another in memory.
struct product_shape {
  int m;
  int n;
  int k;
  bool trans_a = false;
  bool trans_b = false;
  int batches = 1;
};

struct shape_limits {
  double longest_side;
  std::int64_t most_elements;  ///< of any of the three matrices
  double least_work;           ///< in multiply-adds
  double most_work;
};

inline constexpr shape_limits gpu_shapes{1 << 20, 1 << 27, 1e8, 2e11};
inline constexpr shape_limits cpu_shapes{1 << 18, 1 << 24, 2e6, 2e9};
inline constexpr shape_limits token_shapes{1 << 8, 1 << 12, 1e3, 1e5};

/// Sides are log-uniform from 4 up, and NN, TN and NT take turns. A seed gives the same shapes on every system.
inline std::vector<product_shape> random_shapes(std::uint64_t seed, int count, const shape_limits& limits) {
  std::mt19937_64 bits(seed);
  const auto side = [&] {
    const double fraction = static_cast<double>(bits() >> 11U) * 0x1p-53;
    return static_cast<int>(std::lround(4 * std::pow(limits.longest_side / 4, fraction)));
  };
  std::vector<product_shape> shapes;
  while (std::ssize(shapes) < count) {
    const product_shape next{side(), side(), side(), shapes.size() % 3 == 1, shapes.size() % 3 == 2};
    const double work = 1.0 * next.m * next.n * next.k;
    const double largest = work / std::min({next.m, next.n, next.k});
    if (work >= limits.least_work && work <= limits.most_work && largest <= static_cast<double>(limits.most_elements))
      shapes.push_back(next);
  }
  return shapes;
}

}  // namespace kiln::bench

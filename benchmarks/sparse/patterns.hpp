#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <kiln/sparse.hpp>

namespace kiln::bench {

using columns_of_row = std::function<void(int row, std::vector<int>& columns)>;

/// A square matrix, whose rows list their columns in any order.
struct pattern {
  std::string name;
  int rows;
  columns_of_row list;
};

/// The neighbours of each point of a grid: along the axes, or with `has_corners` all. A point has `unknowns` rows.
inline pattern stencil(const std::string& name, int side, int depth, bool has_corners, int unknowns = 1) {
  return {name, side * side * depth * unknowns, [=](int row, std::vector<int>& columns) {
            const int point = row / unknowns;
            for (int n = 0; n < 27; ++n) {
              const int dx = n % 3 - 1, dy = n / 3 % 3 - 1, dz = n / 9 - 1;
              const int x = point % side + dx, y = point / side % side + dy, z = point / side / side + dz;
              if (std::min({x, y, z}) < 0 || std::max(x, y) >= side || z >= depth) continue;
              for (int k = 0; k < unknowns && (has_corners || std::abs(dx) + std::abs(dy) + std::abs(dz) <= 1); ++k)
                columns.push_back(((z * side + y) * side + x) * unknowns + k);
            }
          }};
}

/// Each has a little over `entries`.
inline std::vector<pattern> patterns_of(double entries) {
  const auto rows_for = [entries](double length) { return static_cast<int>(1.05 * entries / length) + 1; };
  const auto side_for = [&](double length, double dimensions) {
    return static_cast<int>(std::pow(rows_for(length), 1 / dimensions)) + 2;
  };
  const auto band = [&](const char* name, int reach) {
    const int n = rows_for(2 * reach + 1) + reach;
    return pattern{name, n, [=](int row, std::vector<int>& columns) {
                     for (int j = std::max(row - reach, 0); j <= std::min(row + reach, n - 1); ++j)
                       columns.push_back(j);
                   }};
  };
  // With a `skew` above 1, the first columns are the most used.
  const auto scattered = [](const char* name, int n, double skew, auto length) {
    return pattern{name, n, [=](int row, std::vector<int>& columns) {
                     std::minstd_rand bits(static_cast<std::uint32_t>(row) * 2654435761U + 1);
                     const auto draw = [&bits] { return static_cast<double>(bits()) * 0x1p-31; };
                     for (int left = length(row, draw()); left > 0; --left)
                       columns.push_back(static_cast<int>(n * std::pow(draw(), skew)));
                   }};
  };
  const auto power_law = [](int, double drawn) { return static_cast<int>(std::min(2.5 * std::pow(drawn, -0.8), 1e5)); };
  const int arrow = rows_for(3);
  return {band("diagonal", 0),
          band("tridiagonal", 1),
          band("band of 65", 32),
          band("band of 2001", std::min(1000, rows_for(100))),
          stencil("5-point stencil", side_for(5, 2), 1, false),
          stencil("7-point stencil", side_for(7, 3), side_for(7, 3), false),
          stencil("27-point stencil", side_for(27, 3), side_for(27, 3), true),
          stencil("elasticity, 3x3 blocks", side_for(243, 3), side_for(243, 3), true, 3),
          scattered("random, 8 a row", rows_for(8), 1, [](int, double) { return 8; }),
          scattered("random, 100 a row", rows_for(100), 1, [](int, double) { return 100; }),
          scattered("power-law rows", rows_for(9), 1, power_law),
          scattered("power-law graph", rows_for(9), 4, power_law),
          scattered("mostly empty rows", rows_for(2), 1, [](int row, double) { return row % 20 == 0 ? 40 : 0; }),
          {"one full row and column", arrow, [=](int row, std::vector<int>& columns) {
             for (int j = 0; j < (row == 0 ? arrow : 1); ++j) columns.push_back(j);
             if (row != 0) columns.push_back(row);
           }}};
}

/// `value` takes a row and a column.
template <class Value>
sparse_matrix<double> matrix_of(const pattern& shape, const Value& value, const context& where) {
  std::vector<int> offsets{0}, columns;
  std::vector<double> values;
  for (int row = 0; row < shape.rows; ++row) {
    shape.list(row, columns);
    while (values.size() < columns.size()) values.push_back(value(row, columns[values.size()]));
    offsets.push_back(static_cast<int>(columns.size()));
  }
  return sparse_matrix<double>::from_csr(shape.rows, shape.rows, offsets, columns, values, where);
}

}  // namespace kiln::bench

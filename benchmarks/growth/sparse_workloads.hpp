#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "array_workloads.hpp"

// Sparse matrices and bands, in double.
namespace kiln::bench::growth {

/// The identity plus the Laplacian of the graph that links each `from` to its `to`. Every row adds up to 1.
inline sparse_matrix<double> linked(std::size_t n, const indices& from, const indices& to) {
  const indices each = iota<std::int64_t>(n);
  const std::size_t links = from.size();
  const indices rows = concatenate(from, to, from, to, each), cols = concatenate(to, from, from, to, each);
  const vector<double> values = concatenate(constant<double>(2 * links, -1), constant<double>(2 * links + n, 1));
  return {n, n, rows, cols, values};
}

/// A square grid that is wound round a torus.
inline sparse_matrix<double> grid_of(std::size_t n) {
  const indices each = iota<std::int64_t>(n);
  const auto side = static_cast<std::int64_t>(std::sqrt(static_cast<double>(n)));
  return linked(n, tile(each, 2), concatenate((each + 1) % n, (each + side) % n));
}

/// Each point has two links to earlier ones, and the earliest are so favoured that the degrees follow a power law.
inline sparse_matrix<double> network_of(std::size_t n) {
  const indices from = tile(iota<std::int64_t>(n), 2);
  return linked(n, from,
                cast<std::int64_t>(element_prod(cast<double>(from), square(random_uniform<double>(2 * n, 1)))));
}

inline bool keeps_ones(const sparse_matrix<double>& A) { return sum(row_sum(A) != 1).value() == 0; }

inline bool assemble(std::size_t n, const timer& time) {
  sparse_matrix<double> A;
  time([&] { A = grid_of(n); });
  return keeps_ones(A);
}

inline bool multiply_sparse_by_vector(std::size_t n, const timer& time) {
  const sparse_matrix<double> A = network_of(n);
  const vector<double> x = constant<double>(n, 1);
  vector<double> y;
  time([&] { y = prod(A, x); });
  return sum(y != 1).value() == 0;
}

inline bool square_sparse(std::size_t n, const timer& time) {
  const sparse_matrix<double> A = grid_of(n);
  sparse_matrix<double> squared;
  time([&] { squared = prod(A, A); });
  return keeps_ones(squared);
}

/// No eigenvalue is below 1, so the error is within the residual.
inline auto iterating_on(sparse_matrix<double> (*make)(std::size_t)) {
  return [make](std::size_t n, const timer& time) {
    const sparse_matrix<double> A = make(n);
    const vector<double> right = random_uniform<double>(n, 2), b = prod(A, right);
    vector<double> x;
    time([&] { x = conjugate_gradient(A, b, {.tolerance = 1e-8}, amg(A)).x; });
    return norm_2(x - right).value() <= 1e-8 * norm_2(b).value();
  };
}

inline bool solve_band(std::size_t n, const timer& time) {
  const matrix<double> bands = outer_prod(vector<double>{-1, 4, -1}, constant<double>(n, 1));
  vector<double> b = constant<double>(n, 2), x;
  b(0) = b(n - 1) = 3;
  time([&] { x = solve_banded(1, 1, bands, b); });
  return max(abs(x - 1)).value() < 16 * 0x1p-53;
}

inline bool save_and_load_sparse(std::size_t n, const timer& time) {
  const std::filesystem::path file = temporary_file(".mtx");
  sparse_matrix<double> A = grid_of(n);
  time([&] {
    save(file, A);
    A = load<sparse_matrix<double>>(file);
    std::filesystem::remove(file);
  });
  return keeps_ones(A);
}

inline std::vector<workload> sparse_workloads() {
  return {
      {"sparse assembly, n rows", 1'000'000, 100'000, 1, assemble},
      {"sparse by vector, n rows", 1'000'000, 200'000, 1, multiply_sparse_by_vector},
      {"sparse by sparse, n rows", 1'000'000, 100'000, 1, square_sparse},
      {"amg and CG, a grid of n", 1'000'000, 100'000, 1, iterating_on(grid_of)},
      {"amg and CG, a network of n", 100'000, 20'000, 1, iterating_on(network_of)},
      {"tridiagonal solve, n", 1'000'000, 1'000'000, 1, solve_band},
      {"sparse .mtx saved and loaded, n", 100'000, 100'000, 1, save_and_load_sparse},
  };
}

}  // namespace kiln::bench::growth

#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads.hpp"

// Indexing, order, statistics, spectra and batches.
namespace kiln::bench::growth {

using indices = vector<std::int64_t>;

/// A permutation, since the prime divides no power of ten.
inline indices scrambled(std::size_t n) { return iota<std::int64_t>(n) * 104'729 % n; }

inline bool counts_up(const indices& x) { return sum(x != iota<std::int64_t>(x.size())).value() == 0; }

inline bool scan_ones(std::size_t n, const timer& time) {
  const indices x = constant<std::int64_t>(n, 1);
  indices sums;
  time([&] { sums = cumsum(x) - 1; });
  return counts_up(sums);
}

inline bool sort_and_gather(std::size_t n, const timer& time) {
  const indices p = scrambled(n);
  indices sorted;
  time([&] { sorted = p[argsort(p)]; });
  return counts_up(sorted);
}

inline bool take_median(std::size_t n, const timer& time) {
  const vector<float> x = cast<float>(scrambled(n) % 10);
  float middle = 0;
  time([&] { middle = median(x); });
  return middle == 4.5F;
}

inline bool scatter_ones(std::size_t n, const timer& time) {
  const indices bins = scrambled(n) / 10;
  vector<float> counts(n / 10);
  time([&] {
    counts.fill(0);
    counts[bins] += 1;
  });
  return sum(counts != 10).value() == 0;
}

inline bool take_softmax(std::size_t n, const timer& time) {
  const matrix<float> A = ones(n, 64);
  matrix<float> shares;
  time([&] { shares = row_softmax(A); });
  return max(abs(64 * shares - 1)).value() < 1e-6F;
}

inline bool sum_kernels(std::size_t n, const timer& time) {
  const matrix<float> X = ones(n, 3), Y = ones(n, 3);
  vector<float> sums;
  time([&] { sums = row_sum(exp(prod(X, trans(Y)) - 3)); });
  return max(abs(sums / static_cast<float>(n) - 1)).value() < 1e-6F;
}

/// `squares` gives the sum of the squares of the values that it finds, which is that of a symmetric matrix's elements.
template <class Squares>
auto decomposing_with(Squares squares) {
  return [squares](std::size_t n, const timer& time) {
    matrix<float> A = random_normal<float>(n, n, 1);
    A += trans(A);
    float found = 0;
    time([&] { found = squares(A); });
    return std::abs(found / sum(square(A)).value() - 1) < 4 * static_cast<float>(n) * 0x1p-24F;
  };
}

inline bool solve_batch(std::size_t n, const timer& time) {
  const matrix<float> all = tile(identity<float>(8) * 16 + 1.0F, 1, n);
  const vector<float> b = constant<float>(8, 24.0F);
  matrix<float> X;
  time([&] { X = solve(batch(all, n), b); });
  return max(abs(X - 1.0F)).value() < 32 * 0x1p-24F;
}

inline std::vector<workload> array_workloads() {
  return {
      {"cumsum, n", 10'000'000, 1'000'000, 1, scan_ones},
      {"argsort and gather, n", 10'000'000, 1'000'000, 1, sort_and_gather},
      {"median, n", 10'000'000, 1'000'000, 1, take_median},
      {"scatter-add, n", 10'000'000, 1'000'000, 1, scatter_ones},
      {"softmax, n x 64", 1'000'000, 100'000, 1, take_softmax},
      {"kernel sum, n points", 20'000, 5000, 2, sum_kernels},
      {"eigh, n x n", 800, 250, 3, decomposing_with([](const auto& A) { return sum(square(eigh(A).values)).value(); })},
      {"svd, n x n", 800, 250, 3, decomposing_with([](const auto& A) { return sum(square(svd(A).s)).value(); })},
      {"eig, n x n", 300, 150, 3,
       decomposing_with([](const auto& A) { return sum(square(abs(eig(A).values))).value(); })},
      {"n solves of 8 x 8", 100'000, 20'000, 1, solve_batch},
  };
}

}  // namespace kiln::bench::growth

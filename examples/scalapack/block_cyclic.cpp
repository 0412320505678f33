// Multiplies and solves a block-cyclic system on a grid of processes, with each rank's BLAS calls on its own device.
//
//   mpirun -n 4 block_cyclic [size [block]]
//
// Nothing here is written for Kiln: linking libkiln_blas ahead of ScaLAPACK, or preloading it, is all it takes.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <vector>

#include "scalapack.hpp"

namespace {

int block = 512;
constexpr int zero = 0;
constexpr int one = 1;

struct process_grid {
  int context = 0;
  int rows = 0;
  int cols = 0;
  int row = 0;
  int col = 0;
};

/// As near to square as the number of ranks allows.
process_grid make_grid() {
  int rank = 0;
  int ranks = 0;
  Cblacs_pinfo(&rank, &ranks);
  auto rows = static_cast<int>(std::sqrt(ranks));
  while (ranks % rows != 0) --rows;
  process_grid grid;
  Cblacs_get(-1, 0, &grid.context);
  Cblacs_gridinit(&grid.context, "Row", rows, ranks / rows);
  Cblacs_gridinfo(grid.context, &grid.rows, &grid.cols, &grid.row, &grid.col);
  return grid;
}

/// An element of a random matrix, which any rank can compute for itself.
double random_element(int seed, int i, int j) {
  std::uint64_t bits = (static_cast<std::uint64_t>(i) << 32U | static_cast<std::uint64_t>(j)) +
                       static_cast<std::uint64_t>(seed) * 0x9e3779b97f4a7c15;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 31U) * 0xd6e8feb86659fd93;
  return static_cast<double>(bits >> 11U) * 0x1p-52 - 1;
}

/// This rank's blocks of a square matrix.
struct distributed {
  distributed(const process_grid& on, int size, int seed)
      : grid(on),
        n(size),
        rows(numroc_(&n, &block, &grid.row, &zero, &grid.rows)),
        cols(numroc_(&n, &block, &grid.col, &zero, &grid.cols)) {
    const int leading = std::max(rows, 1);
    int info = 0;
    descinit_(descriptor.data(), &n, &n, &block, &block, &zero, &zero, &grid.context, &leading, &info);
    for (int j = 0; j < cols; ++j) {
      for (int i = 0; i < rows; ++i) values.push_back(random_element(seed, global_row(i), global_col(j)));
    }
  }

  int global_row(int i) const { return (i / block * grid.rows + grid.row) * block + i % block; }
  int global_col(int j) const { return (j / block * grid.cols + grid.col) * block + j % block; }

  double norm() const { return pdlange_("F", &n, &n, values.data(), &one, &one, descriptor.data(), nullptr, 1); }

  process_grid grid;
  int n;
  int rows;
  int cols;
  std::array<int, 9> descriptor{};
  std::vector<double> values;
};

/// C = alpha A B + beta C
void multiply(double alpha, const distributed& a, const distributed& b, double beta, distributed& c) {
  pdgemm_("N", "N", &c.n, &c.n, &c.n, &alpha, a.values.data(), &one, &one, a.descriptor.data(), b.values.data(), &one,
          &one, b.descriptor.data(), &beta, c.values.data(), &one, &one, c.descriptor.data());
}

/// Overwrites A with its factors and B with the solution. Returns false if A is singular.
bool solve(distributed& a, distributed& b) {
  std::vector<int> pivots(static_cast<std::size_t>(a.rows) + static_cast<std::size_t>(block));
  int info = 0;
  pdgesv_(&a.n, &b.n, a.values.data(), &one, &one, a.descriptor.data(), pivots.data(), b.values.data(), &one, &one,
          b.descriptor.data(), &info);
  return info == 0;
}

/// Whether the local diagonal of a product of two random matrices is within the classical bound of a plain sum.
bool is_product(const distributed& c, int left_seed, int right_seed) {
  for (int d = 0; d < std::min(c.rows, c.cols); ++d) {
    long double sum = 0;
    long double size = 0;
    for (int k = 0; k < c.n; ++k) {
      const long double term = static_cast<long double>(random_element(left_seed, c.global_row(d), k)) *
                               random_element(right_seed, k, c.global_col(d));
      sum += term;
      size += std::abs(term);
    }
    const double found = c.values[static_cast<std::size_t>(d) * (static_cast<std::size_t>(c.rows) + 1)];
    if (!(std::abs(found - sum) <= c.n * std::numeric_limits<double>::epsilon() * size)) return false;
  }
  return true;
}

double seconds() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

/// Makes B = A X, solves for X again, and checks both.
bool run(const process_grid& grid, int n) {
  const distributed a(grid, n, 1);
  distributed x(grid, n, 2);
  distributed b = x;
  distributed factors = a;

  const double start = seconds();
  multiply(1, a, x, 0, b);
  const double multiplied = seconds();
  x = b;
  const bool solved = solve(factors, x);
  const double end = seconds();

  int wrong_ranks = is_product(b, 1, 2) ? 0 : 1;
  Cigsum2d(grid.context, "All", " ", 1, 1, &wrong_ranks, 1, -1, -1);
  multiply(-1, a, x, 1, b);
  // A stable solver leaves a residual of about this size, or less.
  const double residual = b.norm() / (a.norm() * x.norm() * n * std::numeric_limits<double>::epsilon());
  if (grid.row == 0 && grid.col == 0) {
    std::printf("%d x %d in blocks of %d, on a grid of %d x %d\n", n, n, block, grid.rows, grid.cols);
    std::printf("multiply: %.3f s, %s\n", multiplied - start, wrong_ranks == 0 ? "right" : "WRONG");
    std::printf("solve:    %.3f s, |B - A X| / (|A| |X| n eps) = %.2g\n", end - multiplied, residual);
  }
  return wrong_ranks == 0 && solved && residual < 1;
}

}  // namespace

/// The PBLAS cut every product into panels of this depth, whatever the block size. Their own answer is 32, too little
/// work for each element to repay a transfer.
extern "C" int pilaenv_(const int* /*context*/, const char* /*type*/) { return block; }

int main(int count, char** arguments) {
  const int n = count > 1 ? std::atoi(arguments[1]) : 2048;
  if (count > 2) block = std::atoi(arguments[2]);
  if (count > 3 || n < 1 || block < 1) {
    std::fputs("usage: block_cyclic [size [block]], both positive\n", stderr);
    return 2;
  }
  const process_grid grid = make_grid();
  const bool passed = run(grid, n);
  Cblacs_gridexit(grid.context);
  Cblacs_exit(0);
  return passed ? 0 : 1;
}

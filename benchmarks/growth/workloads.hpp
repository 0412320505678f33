#pragma once

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <kiln/kiln.hpp>

namespace kiln::bench::growth {

/// Runs the work as often as it likes, and so measures it.
using timer = std::function<void(const std::function<void()>&)>;

struct workload {
  std::string name;
  std::size_t usual_on_gpu;
  std::size_t usual_on_cpu;
  int power;  ///< the job grows as n to this
  /// Makes data of size n, hands the work to the timer, and returns whether its result was right.
  std::function<bool(std::size_t n, const timer&)> run;
};

inline bool all_equal(const matrix<float>& A, std::size_t value) {
  return sum(A != static_cast<float>(value)).value() == 0;
}

inline matrix<float> ones(std::size_t rows, std::size_t cols) { return constant<float>(rows, cols, 1.0F); }

inline bool add_vectors(std::size_t n, const timer& time) {
  const matrix<float> x = ones(n, 1);
  matrix<float> y(n, 1);
  time([&] { y = 2.0F * x + x; });
  return all_equal(y, 3);
}

inline bool sum_vector(std::size_t n, const timer& time) {
  const matrix<float> x = ones(n, 1);
  float total = 0;
  time([&] { total = sum(x); });
  return std::abs(total / static_cast<float>(n) - 1) < 1e-6F;
}

inline bool multiply_vector(std::size_t n, const timer& time) {
  const matrix<float> A = ones(n, n);
  const matrix<float> x = ones(n, 1);
  matrix<float> y(n, 1);
  time([&] { y = prod(A, x); });
  return all_equal(y, n);
}

inline bool multiply_matrices(std::size_t n, const timer& time) {
  const matrix<float> A = ones(n, n);
  matrix<float> C(n, n);
  time([&] { C = prod(A, A); });
  return all_equal(C, n);
}

/// `solver` finds x in A x = b. A is ones with 2n more on its diagonal, so its condition number is 1.5.
template <class Solver>
auto solving_with(Solver solver) {
  return [solver](std::size_t n, const timer& time) {
    const auto size = static_cast<float>(n);
    const matrix<float> A = identity<float>(n) * (2 * size) + 1.0F;
    const vector<float> b = constant<float>(n, 3 * size);
    vector<float> x;
    time([&] { x = solver(A, b); });
    return max(abs(x - 1.0F)).value() < 4 * size * 0x1p-24F;
  };
}

inline std::filesystem::path temporary_file(const std::string& extension) {
  return std::filesystem::temp_directory_path() / ("kiln-growth-" + std::to_string(getpid()) + extension);
}

inline auto saving_and_loading(const std::string& extension) {
  return [extension](std::size_t n, const timer& time) {
    const std::filesystem::path file = temporary_file(extension);
    const matrix<float> A = random_uniform<float>(n, 10, 1);
    matrix<float> B;
    time([&] {
      save(file, A);
      B = load<matrix<float>>(file);
      std::filesystem::remove(file);
    });
    return sum(A != B).value() == 0;
  };
}

inline bool make_statements(std::size_t n, const timer& time) {
  matrix<float> x(64, 1);
  time([&] {
    x = 0.0F * x;
    for (std::size_t count = 0; count < n; ++count) x += 1.0F;
  });
  return all_equal(x, n);
}

inline bool hold_arrays(std::size_t n, const timer& time) {
  std::vector<matrix<float>> arrays;
  time([&] {
    arrays.clear();
    for (std::size_t count = 0; count < n; ++count) arrays.emplace_back(64, 1) += 1.0F;
  });
  return all_equal(arrays.front(), 1) && all_equal(arrays.back(), 1);
}

inline bool hold_wraps(std::size_t n, const timer& time) {
  std::vector<float> host(64 * n);
  time([&] {
    std::vector<matrix_view<float>> wraps;
    for (std::size_t count = 0; count < n; ++count)
      wraps.emplace_back(wrap(&host[64 * count], 64, 1, 64, column_major{}, deferred{})) = constant<float>(64, 1, 1.0F);
  });
  return std::ranges::count(host, 1.0F) == std::ssize(host);
}

inline bool wrap_lines(std::size_t n, const timer& time) {
  std::vector<float> host(4 * n);
  time([&] { wrap(host.data(), 3, n, 4, column_major{}) = constant<float>(3, n, 1.0F); });
  return std::ranges::count(host, 1.0F) == std::ssize(host) / 4 * 3;
}

inline std::vector<workload> workloads() {
  return {
      {"element-wise, n", 100'000'000, 10'000'000, 1, add_vectors},
      {"sum, n", 100'000'000, 10'000'000, 1, sum_vector},
      {"matrix-vector, n x n", 4000, 1500, 2, multiply_vector},
      {"product, n x n", 4000, 600, 3, multiply_matrices},
      {"LU and solve, n x n", 4000, 600, 3, solving_with([](const auto& A, const auto& b) { return solve(A, b); })},
      {"Cholesky and solve, n x n", 4000, 600, 3,
       solving_with([](const auto& A, const auto& b) { return cholesky(A).solve(b); })},
      {"QR and solve, n x n", 4000, 600, 3, solving_with([](const auto& A, const auto& b) { return lstsq(A, b); })},
      {".npy saved and loaded, n x 10", 500'000, 500'000, 1, saving_and_loading(".npy")},
      {".csv saved and loaded, n x 10", 50'000, 50'000, 1, saving_and_loading(".csv")},
      {".mtx saved and loaded, n x 10", 50'000, 50'000, 1, saving_and_loading(".mtx")},
      {"n statements", 10'000, 10'000, 1, make_statements},
      {"n live arrays", 2000, 2000, 1, hold_arrays},
      {"n live wraps", 2000, 2000, 1, hold_wraps},
      {"a wrap of n lines with gaps", 10'000, 10'000, 1, wrap_lines},
  };
}

}  // namespace kiln::bench::growth

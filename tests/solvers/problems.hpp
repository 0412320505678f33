#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <kiln/algorithms/triangular.hpp>
#include <kiln/solvers.hpp>

#include "support/catch.hpp"
#include "support/reference.hpp"

// Matrices to solve, and the scaled residuals by which LAPACK's own tests judge a solver.
namespace kiln::test {

using complex_float = std::complex<float>;
using complex_double = std::complex<double>;

/// LAPACK's limit for a scaled residual.
inline constexpr long double threshold = 30;

enum class family : std::uint8_t { random, graded, hilbert };

/// Each side of every leaf, panel and block.
inline const std::vector<std::size_t> edge_sizes{1, 2, 3, 9, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 256, 257};
inline const std::vector<std::size_t> more_sizes{7, 8, 15, 24, 47, 96, 100, 191, 255, 300, 511, 512, 513, 600};

template <class T>
using limits_of = std::numeric_limits<detail::real_type_of<T>>;

/// While it lives, the default context is one that has loaded the rows in profiles/NAME.profile.
class with_rows {
 public:
  explicit with_rows(const std::string& name) : before_(default_context()) {
    // A context keeps the kernels that it has built.
    static std::map<std::string, context> loaded;
    const auto [place, is_new] = loaded.try_emplace(name, before_.device());
    if (is_new) place->second.load_profiles(KILN_SOLVER_PROFILES "/" + name + ".profile");
    default_context() = place->second;
  }
  with_rows(const with_rows&) = delete;
  with_rows& operator=(const with_rows&) = delete;
  ~with_rows() { default_context() = before_; }

 private:
  context before_;
};

/// Groups of at most 1, 64 or 256 items, so that a CPU runs a GPU's kernels, and a GPU a CPU's.
struct with_groups_of : with_rows {
  explicit with_groups_of(std::size_t limit) : with_rows("groups_of_" + std::to_string(limit)) {}
};

/// Opens a function of `TestType`. To save builds, the quick suite runs it only in double, and with the kernels that
/// the device itself takes.
#define KILN_SOLVER_TEST(function, name)                                           \
  template <class TestType>                                                        \
  void function();                                                                 \
  TEST_CASE(name) { function<double>(); }                                          \
  TEST_CASE(name ", in complex numbers and with other kernels", "[.][thorough]") { \
    function<complex_float>();                                                     \
    const with_groups_of others(default_context().device().is_gpu() ? 1 : 256);    \
    function<double>();                                                            \
  }                                                                                \
  template <class TestType>                                                        \
  void function()

/// Overwrites B with the solution.
template <class Triangle, class Sides>
void substitute(const Triangle& A, algorithms::triangular_form form, Sides& B) {
  algorithms::solve_triangular(detail::access::ref(A), form, detail::access::ref(B));
}

template <class T>
T rounded(wide value) {
  if constexpr (is_complex<T>) {
    return static_cast<T>(value);
  } else {
    return static_cast<T>(value.real());
  }
}

template <class T>
matrix<T> on_device(const dense& a, const context& where = default_context()) {
  std::vector<T> values(a.values.size());
  std::transform(a.values.begin(), a.values.end(), values.begin(), rounded<T>);
  return matrix<T>(a.rows, a.cols, values, where);
}

template <class T>
dense random_dense(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  const std::vector<T> values = random_values<T>(rows * cols, seed);
  return tabulate(rows, cols, [&](std::size_t i, std::size_t j) { return widened(values[j * rows + i]); });
}

/// A graded matrix's rows and columns each shrink by 1000 from first to last.
template <class T>
dense member_of(family kind, std::size_t rows, std::size_t cols) {
  dense a = random_dense<T>(rows, cols, rows * 1000 + cols);
  if (kind == family::random) return a;
  return tabulate(rows, cols, [&](std::size_t i, std::size_t j) {
    const double along =
        static_cast<double>(i) / static_cast<double>(rows) + static_cast<double>(j) / static_cast<double>(cols);
    return kind == family::graded ? a(i, j) * static_cast<long double>(std::pow(1e-3, along)) : 1.0L / (i + j + 1);
  });
}

inline dense adjoint(const dense& a) {
  return tabulate(a.cols, a.rows, [&a](std::size_t i, std::size_t j) { return std::conj(a(j, i)); });
}

inline dense unit_matrix(std::size_t n) {
  return tabulate(n, n, [](std::size_t i, std::size_t j) { return i == j ? 1.0L : 0.0L; });
}

inline dense difference(const dense& a, const dense& b) {
  REQUIRE((a.rows == b.rows && a.cols == b.cols));
  return tabulate(a.rows, a.cols, [&](std::size_t i, std::size_t j) { return a(i, j) - b(i, j); });
}

inline long double column_norm(const dense& a, std::size_t j) {
  long double sum = 0;
  for (std::size_t i = 0; i < a.rows; ++i) sum += std::sqrt(std::norm(a(i, j)));
  return std::isnan(sum) ? std::numeric_limits<long double>::infinity() : sum;
}

inline long double one_norm(const dense& a) {
  long double largest = 0;
  for (std::size_t j = 0; j < a.cols; ++j) largest = std::max(largest, column_norm(a, j));
  return largest;
}

/// |A - left right| / (rows |A| u)
template <class T>
long double factor_residual(const dense& a, const dense& left, const dense& right) {
  return one_norm(difference(a, product(left, right))) / (a.rows * one_norm(a) * roundoff<T>);
}

/// The largest |b - A x| / (|A| |x| u) among the columns.
template <class T>
long double solve_residual(const dense& a, const dense& x, const dense& b) {
  const dense residual = difference(b, product(a, x));
  const long double unit = one_norm(a) * roundoff<T>;
  long double worst = 0;
  for (std::size_t j = 0; j < b.cols; ++j) {
    const long double ratio = column_norm(residual, j) / (unit * column_norm(x, j));
    if (!(ratio <= worst)) worst = ratio;
    if (std::isnan(worst)) break;
  }
  return worst;
}

inline bool is_upper_triangular(const dense& a) {
  for (std::size_t j = 0; j < a.cols; ++j) {
    for (std::size_t i = j + 1; i < a.rows; ++i) {
      if (a(i, j) != wide(0)) return false;
    }
  }
  return true;
}

template <class Action>
bool refuses_with(const std::string& words, const Action& action) {
  const std::string message = message_of<numerical_error>(action);
  UNSCOPED_INFO(message);
  return contains(message, words);
}

}  // namespace kiln::test

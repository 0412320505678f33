#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <limits>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "arrays/checks.hpp"

// Sparse matrices on the host, as plain lists of entries.
namespace kiln::test {

using complex_float = std::complex<float>;
using complex_double = std::complex<double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
struct entries {
  std::size_t rows = 0, cols = 0;
  std::vector<std::size_t> i{}, j{};
  std::vector<T> values{};

  void add(std::size_t row, std::size_t col, T value) {
    i.push_back(row);
    j.push_back(col);
    values.push_back(value);
  }

  sparse_matrix<T> on(const context& where = default_context()) const { return {rows, cols, i, j, values, where}; }

  /// With `of_sizes`, |A| |X|.
  dense times(const dense& X, bool of_sizes = false) const {
    dense Y{rows, X.cols};
    for (std::size_t n = 0; n < values.size(); ++n) {
      for (std::size_t col = 0; col < X.cols; ++col) {
        const wide term = widened(values[n]) * X(j[n], col);
        Y(i[n], col) += of_sizes ? std::abs(term) : term;
      }
    }
    return Y;
  }

  entries adjoint() const {
    entries made{cols, rows, j, i, values};
    if constexpr (is_complex<T>) {
      for (T& each : made.values) each = std::conj(each);
    }
    return made;
  }
};

using entry_map = std::map<std::pair<std::size_t, std::size_t>, wide>;

template <class T>
entry_map map_of(const entries<T>& A) {
  entry_map all;
  for (std::size_t n = 0; n < A.values.size(); ++n) all[{A.i[n], A.j[n]}] += widened(A.values[n]);
  return all;
}

/// Whether A stores exactly these entries, in order.
template <class T>
bool holds_exactly(const sparse_matrix<T>& A, const entry_map& expected) {
  const csr_arrays<T> host = A.to_csr();
  if (A.nonzeros() != expected.size() || static_cast<std::size_t>(host.offsets.back()) != expected.size()) return false;
  std::size_t n = 0;
  for (const auto& [place, value] : expected) {
    const auto [i, j] = place;
    const bool is_in_row = std::cmp_less_equal(host.offsets[i], n) && std::cmp_less(n, host.offsets[i + 1]);
    if (!is_in_row || std::cmp_not_equal(host.columns[n], j) || widened(host.values[n]) != value) return false;
    ++n;
  }
  return std::is_sorted(host.offsets.begin(), host.offsets.end());
}

/// Its parts are whole numbers from -4 to 4, so sums and products are exact in any order.
template <class T>
T small_number(std::mt19937_64& bits) {
  const auto next = [&bits] { return static_cast<detail::real_type_of<T>>(bits() % 9) - 4; };
  if constexpr (is_complex<T>) return T{next(), next()};
  return next();
}

template <class T>
matrix<T> small_numbers(std::size_t rows, std::size_t cols, const context& where) {
  std::mt19937_64 bits(rows + cols);
  std::vector<T> values(rows * cols);
  for (T& each : values) each = small_number<T>(bits);
  return matrix<T>(rows, cols, values, where);
}

/// Row i has `length(i)` small numbers in random columns, which may repeat. The rows come in no order.
template <class T, class Length>
entries<T> with_lengths(std::size_t rows, std::size_t cols, const Length& length, std::uint64_t seed = 1) {
  std::mt19937_64 bits(seed);
  entries<T> A{rows, cols};
  for (std::size_t row = rows; row-- > 0;) {
    for (std::size_t n = length(row); n > 0; --n) {
      const std::size_t col = bits() % cols;
      A.add(row, col, small_number<T>(bits));
    }
  }
  return A;
}

/// Differences on a grid of `side` points in each of `dimensions`, with a `drift` along the first. The first's links
/// are multiplied by `stiffness`. Without `is_held` the edges float, and the matrix is singular.
template <class T>
entries<T> diffusion(std::size_t side, int dimensions, double drift = 0, double stiffness = 1, bool is_held = true) {
  std::size_t n = 1;
  for (int axis = 0; axis < dimensions; ++axis) n *= side;
  entries<T> A{n, n};
  const auto add = [&A](std::size_t i, std::size_t j, double value) {
    A.add(i, j, static_cast<detail::real_type_of<T>>(value));
  };
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t step = 1; step < n; step *= side) {
      const double link = step == 1 ? stiffness : 1, push = step == 1 ? drift : 0;
      const bool has_before = i / step % side != 0, has_after = i / step % side != side - 1;
      add(i, i, link * (is_held ? 2 : has_before + has_after));
      if (has_before) add(i, i - step, -link - push);
      if (has_after) add(i, i + step, -link + push);
    }
  }
  return A;
}

inline long double length_of(const dense& v) {
  long double squares = 0;
  for (const wide& each : v.values) squares += std::norm(each);
  return std::sqrt(squares);
}

template <class Error, class Action>
bool throws_with(const std::string& words, const Action& action) {
  const std::string message = message_of<Error>(action);
  UNSCOPED_INFO(message);
  return contains(message, words);
}

}  // namespace kiln::test

#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <type_traits>
#include <vector>

#include <kiln/core.hpp>

// Plain host arithmetic in extended precision, to judge the device's results by.
namespace kiln::test {

using wide = std::complex<long double>;

template <class T>
inline constexpr bool is_complex = ir::is_complex(detail::element_type_of<T>);

/// The unit roundoff of the type that `T` is computed in; 0 for integers.
template <class T>
inline constexpr long double roundoff = std::is_integral_v<T> ? 0
                                        : ir::real_type(detail::element_type_of<T>) == ir::element_type::float64
                                            ? 0x1p-53L
                                            : 0x1p-24L;

template <class T>
wide widened(const T& value) {
  if constexpr (is_complex<T>) {
    return {value.real(), value.imag()};
  } else {
    return static_cast<long double>(value);
  }
}

/// Full mantissas in (-1, 1), or integers from -9 to 9.
template <class T>
std::vector<T> random_values(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 bits(seed);
  const auto next = [&bits] { return static_cast<double>(static_cast<std::int64_t>(bits())) * 0x1p-63; };
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (is_complex<T>) {
      value = static_cast<T>(std::complex<double>{next(), next()});
    } else {
      value = static_cast<T>(next() * (std::is_integral_v<T> ? 10 : 1));
    }
  }
  return values;
}

template <class T, class Layout = column_major>
matrix<T, Layout> random_matrix(std::size_t rows, std::size_t cols, std::uint64_t seed,
                                const context& where = default_context()) {
  return matrix<T, Layout>(rows, cols, random_values<T>(rows * cols, seed), where);
}

template <class T>
vector<T> random_vector(std::size_t size, std::uint64_t seed, const context& where = default_context()) {
  return vector<T>(random_values<T>(size, seed), where);
}

/// A matrix on the host. A vector is one column.
struct dense {
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::vector<wide> values = std::vector<wide>(rows * cols);

  wide& operator()(std::size_t i, std::size_t j = 0) { return values[j * rows + i]; }
  const wide& operator()(std::size_t i, std::size_t j = 0) const { return values[j * rows + i]; }
};

template <class Formula>
dense tabulate(std::size_t rows, std::size_t cols, const Formula& at) {
  dense table{rows, cols};
  for (std::size_t j = 0; j < cols; ++j) {
    for (std::size_t i = 0; i < rows; ++i) table(i, j) = at(i, j);
  }
  return table;
}

/// Reads a container or a view through `map()`, which runs no kernel.
template <class Array>
dense on_host(const Array& array) {
  const auto host = array.map();
  return tabulate(host.rows(), host.cols(), [&host](std::size_t i, std::size_t j) { return widened(host(i, j)); });
}

inline dense transposed(const dense& a) {
  return tabulate(a.cols, a.rows, [&a](std::size_t i, std::size_t j) { return a(j, i); });
}

inline dense magnitudes(const dense& a) {
  return tabulate(a.rows, a.cols, [&a](std::size_t i, std::size_t j) { return std::abs(a(i, j)); });
}

inline dense scaled(wide factor, const dense& a) {
  return tabulate(a.rows, a.cols, [&](std::size_t i, std::size_t j) { return factor * a(i, j); });
}

// Defined in reference.cpp, which is optimised.

dense product(const dense& a, const dense& b);

/// The first element of `actual` that is further from `expected` than `bound` allows there, in words; or nothing.
/// Equal infinities agree, and so do two NaNs.
std::string first_difference(const dense& actual, const dense& expected, const dense& bound);
std::string first_difference(const dense& actual, const dense& expected, long double bound = 0);

}  // namespace kiln::test

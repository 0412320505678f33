#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <kiln/spectra.hpp>

#include "solvers/problems.hpp"

// Matrices with known spectra, and the measures by which a decomposition is judged.
namespace kiln::test {

/// Opens a function of `TestType`. Between them, two types reach both precisions and both kinds of arithmetic. The
/// other two, and the kernels that this device would not take, are for "[long]".
#define KILN_SPECTRAL_TEST(function, name)                                                       \
  template <class TestType>                                                                      \
  void function();                                                                               \
  TEST_CASE(name) {                                                                              \
    function<double>();                                                                          \
    function<complex_float>();                                                                   \
  }                                                                                              \
  TEST_CASE(name ", with other kernels") {                                                       \
    const with_rows others(default_context().device().is_gpu() ? "single_items" : "many_items"); \
    function<double>();                                                                          \
  }                                                                                              \
  TEST_CASE(name ", in the other types", "[.][long]") {                                          \
    function<float>();                                                                           \
    function<complex_double>();                                                                  \
    const with_rows others(default_context().device().is_gpu() ? "single_items" : "many_items"); \
    function<complex_float>();                                                                   \
  }                                                                                              \
  template <class TestType>                                                                      \
  void function()

using spectrum = std::vector<long double>;

/// The elements as the device has them.
template <class T>
dense as_stored(const dense& a) {
  return tabulate(a.rows, a.cols, [&a](std::size_t i, std::size_t j) { return widened(rounded<T>(a(i, j))); });
}

/// Orthonormal columns, by Gram and Schmidt's method, twice over.
inline dense orthonormalised(dense q) {
  for (std::size_t j = 0; j < q.cols; ++j) {
    for (std::size_t pass = 0; pass < 2 * j + 1; ++pass) {
      const std::size_t k = pass < 2 * j ? pass % j : j;
      wide along = 0;
      for (std::size_t i = 0; i < q.rows; ++i) along += std::conj(q(i, k)) * q(i, j);
      for (std::size_t i = 0; i < q.rows; ++i)
        q(i, j) = k == j ? q(i, j) / std::sqrt(along.real()) : q(i, j) - along * q(i, k);
    }
  }
  return q;
}

template <class T>
dense random_basis(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  return orthonormalised(random_dense<T>(rows, cols, seed));
}

/// A diag(values)
inline dense times_columns(const dense& a, const dense& values) {
  return tabulate(a.rows, a.cols, [&](std::size_t i, std::size_t j) { return a(i, j) * values(j); });
}

inline dense column_of(const spectrum& values) { return {values.size(), 1, {values.begin(), values.end()}}; }

/// Each is at most 1.
inline std::vector<std::pair<std::string, spectrum>> hard_spectra(std::size_t n, long double epsilon) {
  const auto size = static_cast<long double>(n);
  const std::vector<std::pair<std::string, std::function<long double(long double)>>> kinds{
      {"even", [&](long double k) { return (k + 1) / size; }},
      {"graded", [&](long double k) { return std::pow(epsilon, 2 * k / size); }},
      {"one cluster", [&](long double k) { return 1 - 3 * k * epsilon; }},
      {"three clusters", [&](long double k) { return (1 + std::fmod(k, 3.0L)) / 4 + k * k * epsilon; }},
      {"repeated", [&](long double k) { return k < size / 2 ? 1.0L : 0.5L; }},
      {"equal", [&](long double) { return 1.0L; }},
      {"rank one", [&](long double k) { return k == 0 ? 1.0L : 0.0L; }},
      {"half rank", [&](long double k) { return k < size / 2 ? 1 / (k + 1) : 0.0L; }},
      {"zero", [&](long double) { return 0.0L; }}};
  std::vector<std::pair<std::string, spectrum>> all;
  for (const auto& [name, value_at] : kinds) {
    spectrum& values = all.emplace_back(name, n).second;
    for (std::size_t k = 0; k < n; ++k) values[k] = value_at(static_cast<long double>(k));
  }
  return all;
}

/// Factors that take a matrix with a norm of about 1 to the two ends of the type's range.
template <class T>
spectrum extreme_scales() {
  return {limits_of<T>::max() / 4.0L, limits_of<T>::min() / limits_of<T>::epsilon() / 4.0L};
}

inline long double frobenius_norm(const dense& a) {
  long double squared = 0;
  for (const wide& value : a.values) squared += std::norm(value);
  return std::sqrt(squared);
}

/// LAPACK's measure of a residual, |r| / (n |A| u), whose limit is `threshold`.
inline long double in_roundings(const dense& residual, const dense& a, long double unit) {
  const long double size = one_norm(residual);
  return size == 0 ? 0 : size / (static_cast<long double>(std::max(a.rows, a.cols)) * one_norm(a) * unit);
}

/// |Q^H Q - I| / (n u)
inline long double departure(const dense& q, long double unit) {
  const dense ones = unit_matrix(q.cols);
  return q.cols == 0 ? 0
                     : one_norm(difference(product(adjoint(q), q), ones)) / (static_cast<long double>(q.rows) * unit);
}

inline bool ascends(const dense& values) {
  return std::is_sorted(values.values.begin(), values.values.end(), [](wide a, wide b) { return a.real() < b.real(); });
}

/// A small residual with orthonormal vectors proves every value right too, by Weyl's theorem.
inline void check_eigensystem(const dense& a, const dense& values, const dense& v, long double unit) {
  REQUIRE((values.rows == a.rows && v.rows == a.rows && v.cols == a.rows));
  CHECK(ascends(values));
  CHECK(in_roundings(difference(product(a, v), times_columns(v, values)), a, unit) < threshold);
  CHECK(departure(v, unit) < threshold);
}

inline void check_singular_system(const dense& a, const dense& u, const dense& s, const dense& v, long double unit) {
  const std::size_t k = std::min(a.rows, a.cols);
  REQUIRE((u.rows == a.rows && u.cols == k && s.rows == k && v.rows == a.cols && v.cols == k));
  CHECK(ascends(scaled(-1, s)));
  CHECK((k == 0 || s(k - 1).real() >= 0));
  CHECK(in_roundings(difference(product(times_columns(u, s), adjoint(v)), a), a, unit) < threshold);
  CHECK(departure(u, unit) < threshold);
  CHECK(departure(v, unit) < threshold);
}

/// With the lower triangle of `a`.
inline dense hermitian_from(const dense& a) {
  return tabulate(a.rows, a.cols, [&a](std::size_t i, std::size_t j) {
    return i == j ? a(i, i).real() : i > j ? a(i, j) : std::conj(a(j, i));
  });
}

/// Q diag(values) Q^H
inline dense with_spectrum(const dense& q, const spectrum& values) {
  return hermitian_from(product(times_columns(q, column_of(values)), adjoint(q)));
}

}  // namespace kiln::test

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <kiln/blas.hpp>

#include "support/catch.hpp"
#include "support/reference.hpp"

// Matrices on the host, the arrays in which the BLAS stores them, and those arrays on the device.
namespace kiln::test::blas_operands {

using blas::diag;
using blas::op;
using blas::side;
using blas::uplo;
using complex_float = std::complex<float>;
using complex_double = std::complex<double>;

inline constexpr std::array all_ops{op::none, op::transpose, op::conjugate_transpose};
inline constexpr std::array both_triangles{uplo::upper, uplo::lower};
inline constexpr std::array both_diagonals{diag::non_unit, diag::unit};
inline constexpr std::array both_sides{side::left, side::right};

/// Stands where a routine must not read.
inline const wide poison{std::numeric_limits<long double>::quiet_NaN(), std::numeric_limits<long double>::quiet_NaN()};
/// Stands where it must not write, since a NaN that is scaled stays NaN.
inline constexpr wide untouched = 77;
inline constexpr std::size_t no_limit = 1 << 20;

template <class T>
T narrow(wide value) {
  if constexpr (is_complex<T>) {
    return static_cast<T>(value);
  } else {
    return static_cast<T>(value.real());
  }
}

template <class T>
inline const T alpha = narrow<T>({0.75, -0.5});
template <class T>
inline const T beta = narrow<T>({-1.25, 0.25});

template <class T>
dense random_dense(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  const std::vector<T> values = random_values<T>(rows * cols, seed);
  return tabulate(rows, cols, [&](std::size_t i, std::size_t j) { return widened(values[j * rows + i]); });
}

inline dense filled(std::size_t rows, std::size_t cols, wide value) {
  return {rows, cols, std::vector<wide>(rows * cols, value)};
}

inline dense changed(op change, const dense& a) {
  if (change == op::none) return a;
  return tabulate(a.cols, a.rows,
                  [&](std::size_t i, std::size_t j) { return change == op::transpose ? a(j, i) : std::conj(a(j, i)); });
}

/// The matrix that `change` turns into `a`; each change undoes itself.
inline dense before(op change, const dense& a) { return changed(change, a); }

inline dense sum(const dense& a, const dense& b) {
  return tabulate(a.rows, a.cols, [&](std::size_t i, std::size_t j) { return a(i, j) + b(i, j); });
}

inline dense within_band(const dense& a, std::size_t below, std::size_t above, wide outside = 0) {
  return tabulate(a.rows, a.cols,
                  [&](std::size_t i, std::size_t j) { return i <= j + below && j <= i + above ? a(i, j) : outside; });
}

inline dense within_triangle(const dense& a, uplo stored, wide outside = 0, std::size_t reach = no_limit) {
  return stored == uplo::upper ? within_band(a, 0, reach, outside) : within_band(a, reach, 0, outside);
}

/// Symmetric or Hermitian, by `mirror`.
inline dense mirrored(const dense& a, op mirror) {
  const dense image = changed(mirror, a);
  return tabulate(a.rows, a.cols, [&](std::size_t i, std::size_t j) {
    return i == j && mirror == op::conjugate_transpose ? a(i, j).real() : i < j ? image(i, j) : a(i, j);
  });
}

/// The imaginary parts of a Hermitian diagonal are taken to be zero, whatever is stored.
inline dense with_spoilt_diagonal(dense a, op mirror) {
  for (std::size_t i = 0; i < a.rows && mirror == op::conjugate_transpose; ++i) a(i, i).imag(poison.imag());
  return a;
}

/// A triangular matrix far from singular, and the same with poison wherever it must not be read.
struct triangular_pair {
  dense meant;
  dense stored;
};

template <class T>
triangular_pair random_triangle(std::size_t n, uplo stored, diag diagonal, std::size_t reach = no_limit) {
  const dense values = scaled(n > 16 ? 0x1p-6L : 0.5L, random_dense<T>(n, n, 9));
  triangular_pair made{within_triangle(values, stored, 0, reach), within_triangle(values, stored, poison, reach)};
  for (std::size_t i = 0; i < n; ++i) {
    const wide element = widened(narrow<T>(values(i, i) + wide{1.5, 1}));
    made.meant(i, i) = diagonal == diag::unit ? 1 : element;
    made.stored(i, i) = diagonal == diag::unit ? poison : element;
  }
  return made;
}

inline dense band_array(const dense& a, std::size_t below, std::size_t above) {
  return tabulate(below + above + 1, a.cols, [&](std::size_t row, std::size_t j) {
    return row + j >= above && row + j - above < a.rows ? a(row + j - above, j) : poison;
  });
}

inline dense band_array(const dense& a, uplo stored, std::size_t reach) {
  return stored == uplo::upper ? band_array(a, 0, reach) : band_array(a, reach, 0);
}

inline dense packed_array(const dense& a, uplo stored) {
  std::vector<wide> values;
  for (std::size_t j = 0; j < a.cols; ++j) {
    for (std::size_t i = stored == uplo::upper ? 0 : j; i < (stored == uplo::upper ? j + 1 : a.rows); ++i)
      values.push_back(a(i, j));
  }
  return {values.size(), 1, values};
}

/// A view of some values, among guard elements that `read` checks.
template <class View>
struct guarded {
  static constexpr wide guard = 55;

  dense read() const {
    const dense all = on_host(whole);
    REQUIRE(static_cast<std::size_t>(std::count(all.values.begin(), all.values.end(), guard)) ==
            whole.size() - view.size());
    return on_host(view);
  }

  View whole;
  View view;
};

template <class T>
guarded<matrix_view<T>> matrix_of(const dense& values, bool by_rows = false) {
  const dense lines = by_rows ? transposed(values) : values;
  const std::size_t leading = lines.rows + 3;
  std::vector<T> host(leading * (lines.cols + 2), narrow<T>(guarded<matrix_view<T>>::guard));
  for (std::size_t j = 0; j < lines.cols; ++j) {
    for (std::size_t i = 0; i < lines.rows; ++i) host[(j + 1) * leading + i + 1] = narrow<T>(lines(i, j));
  }
  matrix<T> whole(leading, lines.cols + 2, host);
  const matrix_view<T> block = whole.block(1, 1, lines.rows, lines.cols);
  return {whole, by_rows ? trans(block) : block};
}

template <class T>
guarded<vector_view<T>> vector_of(const dense& values, int stride = 1) {
  const auto size = static_cast<std::int64_t>(values.rows);
  std::vector<T> host(static_cast<std::size_t>(size * std::abs(stride) + 2), narrow<T>(guarded<vector_view<T>>::guard));
  const std::int64_t first = stride > 0 ? 1 : -size * stride;
  for (std::int64_t i = 0; i < size; ++i)
    host[static_cast<std::size_t>(first + i * stride)] = narrow<T>(values(static_cast<std::size_t>(i)));
  vector<T> whole(host);
  return {whole, whole.slice(first, size, stride)};
}

/// What a routine should give, and how far off it may be.
struct expectation {
  dense value;
  dense bound;
};

/// alpha A B + beta C. A sum of k products is within k u of the sum of their magnitudes; the scalars and the last
/// additions make up to 4 more roundings, and each complex operation errs at most 3 times as much as a real one.
template <class T>
expectation update_of(wide first, const dense& a, const dense& b, wide second, const dense& c) {
  const dense old = second == wide{} ? dense{c.rows, c.cols} : scaled(second, c);
  const long double tolerance = static_cast<long double>(a.cols + 4) * roundoff<T> * (is_complex<T> ? 3 : 1);
  return {sum(scaled(first, product(a, b)), old),
          scaled(tolerance, sum(scaled(std::abs(first), product(magnitudes(a), magnitudes(b))), magnitudes(old)))};
}

/// alpha A B, its mirror image, and beta C, as the one product [alpha A, (alpha B)'] [B; A'] would give them.
template <class T>
expectation mirrored_update_of(wide first, const dense& a, const dense& b, wide second, const dense& c, op mirror) {
  const dense other_left = changed(mirror, scaled(first, b));
  const dense other_right = changed(mirror, a);
  const std::size_t k = a.cols;
  return update_of<T>(
      1,
      tabulate(a.rows, 2 * k,
               [&](std::size_t i, std::size_t j) { return j < k ? first * a(i, j) : other_left(i, j - k); }),
      tabulate(2 * k, b.cols, [&](std::size_t i, std::size_t j) { return i < k ? b(i, j) : other_right(i - k, j); }),
      second, c);
}

inline void require(const dense& actual, const expectation& expected) {
  const std::string difference = first_difference(actual, expected.value, expected.bound);
  INFO(difference);
  REQUIRE(difference.empty());
}

/// One triangle is as expected, the other is untouched, and a Hermitian diagonal is exactly real.
inline void require_triangle(const dense& actual, const expectation& expected, uplo stored, op mirror) {
  require(actual, {within_triangle(expected.value, stored, untouched), within_triangle(expected.bound, stored)});
  for (std::size_t i = 0; i < actual.rows && mirror == op::conjugate_transpose; ++i) REQUIRE(actual(i, i).imag() == 0);
}

/// A computed solution satisfies its system to within the bound on the product that checks it.
template <class T>
void require_solution(const dense& left, const dense& right, const dense& wanted) {
  const expectation found = update_of<T>(1, left, right, -1, wanted);
  REQUIRE(std::all_of(found.value.values.begin(), found.value.values.end(),
                      [](wide value) { return std::isfinite(std::abs(value)); }));
  require({wanted.rows, wanted.cols}, found);
}

}  // namespace kiln::test::blas_operands

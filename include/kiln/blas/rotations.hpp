#pragma once

#include <array>
#include <cmath>
#include <complex>

#include <kiln/blas/arguments.hpp>

// Plane rotations are made on the host, from a few numbers, for `rot` and `rotm` to apply.
namespace kiln::blas {

template <class T>
struct rotation {
  decltype(std::real(T{})) c;
  alignas(sizeof(T)) T s;  // a complex float that lies across two registers draws a note on the ABI from g++
};

/// The rotation that takes (a, b) to (r, 0). It leaves r in `a`, and in `b` a number that c and s follow from.
template <internal::real_element T>
rotation<T> rotg(T& a, T& b) {
  if (b == 0) return {1, 0};
  const bool a_leads = std::abs(a) > std::abs(b);
  // The wider type keeps c and s right where r itself overflows.
  const long double r = std::copysign(std::hypot(static_cast<long double>(a), b), a_leads ? a : b);
  const rotation<T> made{a == 0 ? 0 : static_cast<T>(a / r), a == 0 ? 1 : static_cast<T>(b / r)};
  a = static_cast<T>(r);
  b = a_leads ? made.s : made.c != 0 ? 1 / made.c : 1;
  return made;
}

/// It leaves r in `a`.
template <internal::real_element T>
rotation<std::complex<T>> rotg(std::complex<T>& a, const std::complex<T>& b) {
  if (b == T{0}) return {1, 0};
  const std::complex<long double> f = a;
  const std::complex<long double> g = b;
  const long double length = std::hypot(std::abs(f), std::abs(g));
  const std::complex<long double> phase = a == T{0} ? 1 : f / std::abs(f);
  a = static_cast<std::complex<T>>(phase * length);
  return {static_cast<T>(std::abs(f) / length), static_cast<std::complex<T>>(phase * std::conj(g) / length)};
}

/// A 2x2 matrix H as the BLAS lays it out: a flag, then h11, h21, h12 and h22. By the flag, H is all four (-1), has
/// ones on its diagonal (0), has h21 = -1 and h12 = 1 (1), or is the identity (-2).
template <internal::real_element T>
using modified_rotation = std::array<T, 5>;

}  // namespace kiln::blas

namespace kiln::detail::blas {

/// All of H, by columns, unless it is the identity.
template <class T>
std::array<double, 4> matrix_of(const kiln::blas::modified_rotation<T>& h) {
  if (h[0] < 0) return {h[1], h[2], h[3], h[4]};
  return h[0] == 0 ? std::array<double, 4>{1, h[2], h[3], 1} : std::array<double, 4>{h[1], -1, 1, h[4]};
}

/// Brings a weight within 4096^2 of 1, scaling its row of H to make up for it. Returns that row's factor.
template <class T>
T rescale_weight(T& weight, kiln::blas::modified_rotation<T>& h, std::size_t row) {
  constexpr T step = 4096;
  T factor = 1;
  while (weight != 0 && std::isfinite(weight) &&
         (std::abs(weight) <= 1 / (step * step) || std::abs(weight) >= step * step)) {
    const T by = std::abs(weight) < 1 ? 1 / step : step;
    weight /= by * by;
    factor *= by;
  }
  if (factor == 1) return factor;
  const std::array<double, 4> whole = matrix_of(h);
  h[0] = -1;
  for (std::size_t n = 0; n < 4; ++n) h[n + 1] = static_cast<T>(whole[n]) * (n % 2 == row ? factor : 1);
  return factor;
}

}  // namespace kiln::detail::blas

namespace kiln::blas {

/// The H that clears the second element of (sqrt(d1) x1, sqrt(d2) y1). It updates the weights and x1.
template <internal::real_element T>
modified_rotation<T> rotmg(T& d1, T& d2, T& x1, T y1) {
  const T p1 = d1 * x1;
  const T p2 = d2 * y1;
  if (d1 >= 0 && p2 == 0) return {-2, 0, 0, 0, 0};
  const bool first_leads = std::abs(p1 * x1) > std::abs(p2 * y1);
  modified_rotation<T> h =
      first_leads ? modified_rotation<T>{0, 0, -y1 / x1, p2 / p1, 0} : modified_rotation<T>{1, p1 / p2, 0, 0, x1 / y1};
  const T determinant = first_leads ? 1 - h[3] * h[2] : 1 + h[1] * h[4];
  if (d1 < 0 || (first_leads ? determinant <= 0 : p2 * y1 < 0)) {
    d1 = d2 = x1 = 0;
    return {-1, 0, 0, 0, 0};
  }
  if (!first_leads) std::swap(d1, d2);
  d1 /= determinant;
  d2 /= determinant;
  x1 = (first_leads ? x1 : y1) * determinant * internal::rescale_weight(d1, h, 0);
  internal::rescale_weight(d2, h, 1);
  return h;
}

}  // namespace kiln::blas

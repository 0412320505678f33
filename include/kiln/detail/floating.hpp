#pragma once

#include <bit>
#include <cmath>
#include <complex>
#include <concepts>
#include <cstdint>
#include <limits>

// Under -ffast-math a compiler takes std::isnan to be false, and Kiln's headers are built with the user's flags. These
// read the bits instead.
namespace kiln::detail {

template <class Real>
concept single_or_double = std::same_as<Real, float> || std::same_as<Real, double>;

/// Negative for a finite value, zero for an infinity and positive for NaN.
template <single_or_double Real>
auto distance_from_infinity(Real value) {
  using integer = std::conditional_t<std::same_as<Real, float>, std::int32_t, std::int64_t>;
  constexpr auto infinity = static_cast<integer>(std::same_as<Real, float> ? 0x7f800000 : 0x7ff0000000000000);
  // The detour keeps the compiler from recognising a test for NaN.
  const volatile auto bits = std::bit_cast<integer>(value);
  return (bits & std::numeric_limits<integer>::max()) - infinity;
}

/// Scaled down first, since it may be finite beyond the range of double.
inline auto distance_from_infinity(long double value) {
  return distance_from_infinity(
      static_cast<double>(std::ldexp(value, -std::numeric_limits<long double>::max_exponent)));
}

template <std::integral Integer>
int distance_from_infinity(Integer /*value*/) {
  return -1;
}

template <class Real>
bool is_finite(Real value) {
  return distance_from_infinity(value) < 0;
}

template <class Real>
bool is_infinite(Real value) {
  return distance_from_infinity(value) == 0;
}

template <class Real>
bool is_nan(Real value) {
  return distance_from_infinity(value) > 0;
}

template <class Real>
bool is_finite(std::complex<Real> value) {
  return is_finite(value.real()) && is_finite(value.imag());
}

template <class Real>
bool is_infinite(std::complex<Real> value) {
  return is_infinite(value.real()) || is_infinite(value.imag());
}

template <class Real>
bool is_nan(std::complex<Real> value) {
  return is_nan(value.real()) || is_nan(value.imag());
}

/// Zero and NaN stay as they are.
template <class Number>
Number sign_of(Number x) {
  if constexpr (std::is_arithmetic_v<Number>) {
    return x > 0 ? 1 : x < 0 ? Number(-1) : x;
  } else {
    return x == Number(0) ? x : x / std::abs(x);
  }
}

}  // namespace kiln::detail

#pragma once

#include <utility>

#include <kiln/expr/operators.hpp>

namespace kiln {

#define KILN_UNARY(name) KILN_UNARY_AS(name, name)
#define KILN_UNARY_AS(name, code)                               \
  template <expr::device_operand E>                             \
  auto name(E&& x) {                                            \
    return expr::operate<ir::opcode::code>(std::forward<E>(x)); \
  }

#define KILN_BINARY(name) KILN_BINARY_AS(name, name, expr::operand)
#define KILN_BINARY_AS(name, code, taken) \
  template <taken L, taken R>             \
  requires expr::some_on_device<L, R>     \
  auto name(L&& x, R&& y) { return expr::operate<ir::opcode::code>(std::forward<L>(x), std::forward<R>(y)); }

/// Functions of each element, real or complex, as in <cmath> and <complex>.
///
///     w = sqrt(z) + exp(z) + log(z) + log10(z) + pow(z, 2) + sin(z) + cos(z) + tan(z) + sinh(z) + cosh(z) + tanh(z);
///     y = abs(z) + fabs(x) + real(z) + imag(conj(z)) + arg(z) + isnan(z) + isinf(z) + isfinite(z);
KILN_UNARY(sqrt)
KILN_UNARY(exp)
KILN_UNARY(log)
KILN_UNARY(log10)
KILN_UNARY(sin)
KILN_UNARY(cos)
KILN_UNARY(tan)
KILN_UNARY(sinh)
KILN_UNARY(cosh)
KILN_UNARY(tanh)
KILN_BINARY(pow)
KILN_UNARY(abs)
KILN_UNARY(real)
KILN_UNARY(imag)
KILN_UNARY(conj)
KILN_UNARY(isnan)
KILN_UNARY(isinf)
KILN_UNARY(isfinite)
KILN_UNARY_AS(fabs, abs)

template <expr::device_operand E>
auto arg(E&& z) {
  if constexpr (ir::is_complex(expr::facts_of<E>.type)) {
    return expr::operate<ir::opcode::arg>(std::forward<E>(z));
  } else {
    return expr::operate<ir::opcode::atan2>(0, std::forward<E>(z));
  }
}

/// Functions of each real element, as in <cmath>.
///
///     y = cbrt(x) + exp2(x) + expm1(x) + log2(x) + log1p(x) + logb(x) + erf(x) + erfc(x) + tgamma(x) + lgamma(x);
///     y = asin(x) + acos(x) + atan(x) + asinh(x) + acosh(x) + atanh(x) + atan2(y, x) + hypot(x, y) + fma(x, y, b);
///     y = floor(x) + ceil(x) + trunc(x) + round(x) + rint(x) + nearbyint(x) + fmod(x, 2) + remainder(x, 2);
///     y = signbit(x) + copysign(x, y) + fmin(x, y) + fmax(x, y) + fdim(x, y) + nextafter(x, y);
KILN_UNARY(cbrt)
KILN_UNARY(exp2)
KILN_UNARY(expm1)
KILN_UNARY(log2)
KILN_UNARY(log1p)
KILN_UNARY(asin)
KILN_UNARY(acos)
KILN_UNARY(atan)
KILN_UNARY(asinh)
KILN_UNARY(acosh)
KILN_UNARY(atanh)
KILN_UNARY(erf)
KILN_UNARY(erfc)
KILN_UNARY(tgamma)
KILN_UNARY(lgamma)
KILN_UNARY(floor)
KILN_UNARY(ceil)
KILN_UNARY(trunc)
KILN_UNARY(round)
KILN_UNARY(rint)
KILN_UNARY(logb)
KILN_UNARY(signbit)
KILN_BINARY(atan2)
KILN_BINARY(hypot)
KILN_BINARY(fmod)
KILN_BINARY(remainder)
KILN_BINARY(copysign)
KILN_BINARY(fmin)
KILN_BINARY(fmax)
KILN_BINARY(fdim)
KILN_BINARY(nextafter)
KILN_UNARY_AS(nearbyint, rint)

template <expr::operand X, expr::operand Y, expr::operand Z>
requires expr::some_on_device<X, Y, Z>
auto fma(X&& x, Y&& y, Z&& z) {
  return expr::operate<ir::opcode::fma>(std::forward<X>(x), std::forward<Y>(y), std::forward<Z>(z));
}

/// The sign of each element, which for a complex one is z / |z|; its square, and that of its magnitude; and the
/// logistic function, which does not overflow.
///
///     y = sign(x) + square(x) + abs2(z) + sigmoid(x);
KILN_UNARY(sign)
KILN_UNARY(abs2)
KILN_UNARY(sigmoid)

template <expr::device_operand E>
auto square(E&& x) {
  return expr::apply<expr::squaring>(std::forward<E>(x));
}

/// The complex numbers with these magnitudes and angles.
///
///     w = polar(1, x);
template <expr::operand Magnitude, expr::operand Angle>
requires expr::some_on_device<Magnitude, Angle>
auto polar(Magnitude&& magnitude, Angle&& angle) {
  return expr::apply<expr::from_polar>(std::forward<Magnitude>(magnitude), std::forward<Angle>(angle));
}

/// The product and the quotient of each pair of elements.
///
///     y = element_prod(x, element_div(y, b));
KILN_BINARY_AS(element_prod, multiply, class)
KILN_BINARY_AS(element_div, divide, class)

/// The lesser or the greater of each pair of elements, and NaN if either is.
///
///     y = min(max(x, 0), b);
KILN_BINARY_AS(min, minimum, expr::operand)
KILN_BINARY_AS(max, maximum, expr::operand)

// These have the signatures of std::min and std::max with a constraint, so that they win.
template <class T>
requires expr::device_operand<T>
auto min(const T& a, const T& b) { return expr::operate<ir::opcode::minimum>(a, b); }
template <class T>
requires expr::device_operand<T>
auto max(const T& a, const T& b) { return expr::operate<ir::opcode::maximum>(a, b); }

/// Each element, or the bound that it passes. It is NaN if any of the three is.
///
///     y = clamp(x, 0, 1);
template <expr::operand X, expr::operand Low, expr::operand High>
requires expr::some_on_device<X, Low>
auto clamp(X&& x, Low&& low, High&& high) {
  return kiln::min(kiln::max(std::forward<X>(x), std::forward<Low>(low)), std::forward<High>(high));
}

// These have the signatures of std::clamp and std::polar with a constraint, so that they win.
template <class T>
requires expr::device_operand<T>
auto clamp(const T& x, const T& low, const T& high) { return kiln::min(kiln::max(x, low), high); }

template <class T>
requires expr::device_operand<T>
auto polar(const T& magnitude, const T& angle) { return expr::apply<expr::from_polar>(magnitude, angle); }

#undef KILN_UNARY
#undef KILN_UNARY_AS
#undef KILN_BINARY
#undef KILN_BINARY_AS

/// Each element from `yes` if the condition holds there, and otherwise from `no`.
///
///     y = kiln::where(x > 0, sqrt(x), 0);
template <expr::operand Condition, expr::operand Yes, expr::operand No>
requires expr::some_on_device<Condition, Yes, No>
auto where(Condition&& condition, Yes&& yes, No&& no) {
  // Two host scalars take their precision from what the condition compares.
  constexpr expr::facts peer = expr::some_on_device<Yes, No> ? expr::joined({expr::facts_of<Yes>, expr::facts_of<No>})
                                                             : expr::facts_of<Condition>;
  return expr::apply<expr::selection>(expr::node_beside<expr::facts{}>(std::forward<Condition>(condition)),
                                      expr::node_beside<peer>(std::forward<Yes>(yes)),
                                      expr::node_beside<peer>(std::forward<No>(no)));
}

/// Rounds to a floating type, and truncates and saturates to an integer.
///
///     const kiln::vector<float> narrow = kiln::cast<float>(x);
template <element T, expr::device_operand E>
auto cast(E&& x) {
  return expr::apply<expr::conversion<detail::element_type_of<T>>>(std::forward<E>(x));
}

}  // namespace kiln

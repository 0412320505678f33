#pragma once

#include <complex>
#include <concepts>
#include <limits>

#include <kiln/detail/floating.hpp>
#include <kiln/ir/host_operation.hpp>
#include <kiln/types/error.hpp>

// The element-wise operations, for single values on the host.
namespace kiln::expr {

template <class T>
inline constexpr bool is_std_complex = false;
template <class Real>
inline constexpr bool is_std_complex<std::complex<Real>> = true;

[[noreturn]] inline void refuse_division_by_zero() { throw numerical_error("an integer was divided by zero"); }
[[noreturn]] inline void refuse_overflow() { throw numerical_error("an integer overflowed; use a wider type"); }

[[noreturn]] inline void refuse_narrowing() {
  throw numerical_error("a sum did not fit its destination; give it a wider type");
}

template <ir::opcode Op, std::integral Integer>
constexpr bool overflows(Integer a, Integer b) {
  constexpr Integer least = std::numeric_limits<Integer>::min(), most = std::numeric_limits<Integer>::max();
  if (Op == ir::opcode::add) return b > 0 ? a > most - b : a < least - b;
  if (Op == ir::opcode::subtract) return b > 0 ? a < least + b : a > most + b;
  if (a == 0 || b == 0) return false;
  if (a > 0) return b > 0 ? a > most / b : b < least / a;
  return b > 0 ? a < least / b : a < most / b;
}

template <ir::opcode Op, std::integral Integer>
Integer integer_result(Integer a, Integer b) {
  if constexpr (Op == ir::opcode::divide) {
    if (b == 0) refuse_division_by_zero();
    return b == -1 ? integer_result<ir::opcode::multiply>(a, b) : a / b;
  } else {
    if (overflows<Op>(a, b)) refuse_overflow();
    return static_cast<Integer>(Op == ir::opcode::add ? a + b : Op == ir::opcode::subtract ? a - b : a * b);
  }
}

/// As `cast` does it: a real number is truncated and saturated to an integer, and NaN gives 0.
template <class To, class From>
To cast_on_host(const From& value) {
  if constexpr (std::integral<To> && std::floating_point<From>) {
    constexpr auto lowest = static_cast<From>(std::numeric_limits<To>::min());
    if (detail::is_nan(value)) return 0;
    if (value >= -lowest) return std::numeric_limits<To>::max();
    return static_cast<To>(value < lowest ? lowest : value);
  } else if constexpr (is_std_complex<To> && !is_std_complex<From>) {
    return static_cast<typename To::value_type>(value);
  } else {
    return static_cast<To>(value);
  }
}

/// The operands have one precision, though only some may be complex. Integers are checked as the device checks them.
template <ir::opcode Op, class Number, class... Others>
auto operation_result(const Number& x, const Others&... others) {
  using ir::opcode;
  if constexpr (!is_std_complex<Number> && (Op == opcode::conj || Op == opcode::real || Op == opcode::imag)) {
    return Op == opcode::imag ? Number{} : x;
  } else if constexpr (!std::integral<Number> || Op == opcode::minimum || Op == opcode::maximum) {
    return ir::host_operation<Op>::of(x, others...);
  } else if constexpr (sizeof...(others) == 0) {
    return Op == opcode::abs && x >= 0 ? x : integer_result<opcode::subtract, Number>(0, x);
  } else {
    return integer_result<Op>(x, others...);
  }
}

}  // namespace kiln::expr

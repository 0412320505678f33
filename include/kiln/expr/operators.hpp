#pragma once

#include <utility>

#include <kiln/expr/element_wise.hpp>

namespace kiln {

// These accept anything beside an array, so that a wrong operand gets a short message.
#define KILN_ARITHMETIC(symbol, name, kind)                                                            \
  template <class L, class R>                                                                          \
  requires expr::some_on_device<L, R>                                                                  \
  auto operator symbol(L&& a, R&& b) {                                                                 \
    return expr::apply<expr::element_wise<ir::opcode::name>, expr::grammar::kind>(std::forward<L>(a),  \
                                                                                  std::forward<R>(b)); \
  }

/// Arithmetic on each element. `*` and `/` need a scalar on one side.
///
///     y = -x + 2 * (x - b) / 3;
KILN_ARITHMETIC(+, add, one_rank)
KILN_ARITHMETIC(-, subtract, one_rank)
KILN_ARITHMETIC(*, multiply, scalar_factor)
KILN_ARITHMETIC(/, divide, scalar_in_quotient)

template <expr::device_operand E>
auto operator-(E&& a) {
  return expr::operate<ir::opcode::negate>(std::forward<E>(a));
}

template <expr::device_operand E>
auto operator+(E&& a) {
  return expr::expression_of<decltype(expr::as_node(std::forward<E>(a)))>(expr::as_node(std::forward<E>(a)));
}

#define KILN_CONDITION(symbol, name, applies) \
  template <expr::operand L, expr::operand R> \
  requires expr::applies<L, R>                \
  auto operator symbol(L&& a, R&& b) { return expr::operate<ir::opcode::name>(std::forward<L>(a), std::forward<R>(b)); }

/// Comparisons of each element, and their logic. In arithmetic a truth counts as 1 or 0.
///
///     std::cout << sum((x > 0 && x <= 1) || !(x >= y) || (x < b && x != 2) || y == 0);
KILN_CONDITION(==, equal, some_on_device)
KILN_CONDITION(!=, not_equal, some_on_device)
KILN_CONDITION(<, less, some_on_device)
KILN_CONDITION(<=, less_equal, some_on_device)
// Between scalars, the built-in logical operators apply, and keep their short circuit.
KILN_CONDITION(&&, logical_and, some_array)
KILN_CONDITION(||, logical_or, some_array)

template <expr::operand L, expr::operand R>
requires expr::some_on_device<L, R>
auto operator>(L&& a, R&& b) { return std::forward<R>(b) < std::forward<L>(a); }

template <expr::operand L, expr::operand R>
requires expr::some_on_device<L, R>
auto operator>=(L&& a, R&& b) { return std::forward<R>(b) <= std::forward<L>(a); }

template <expr::array_operand E>
auto operator!(E&& a) {
  return expr::operate<ir::opcode::logical_not>(std::forward<E>(a));
}

#define KILN_NO_OPERATOR(symbol, instead)                                              \
  template <expr::array_operand L, expr::operand R>                                    \
  auto operator symbol(L&&, R&&) {                                                     \
    static_assert(sizeof(L) == 0, "kiln: arrays have no " #symbol "; write " instead); \
    return expr::refused<>();                                                          \
  }

KILN_NO_OPERATOR(&, "(x > 0) && (y > 0)")
KILN_NO_OPERATOR(|, "(x > 0) || (y > 0)")
KILN_NO_OPERATOR(^, "pow(x, 2)")

/// The remainder of each integer, which has the sign of the dividend, as in C++.
///
///     y = kiln::iota<int>(9) % 3;
template <expr::operand L, expr::operand R>
requires expr::some_array<L, R>
auto operator%(L&& a, R&& b) {
  return expr::apply<expr::element_wise<ir::opcode::fmod>,
                     expr::grammar::rules<expr::grammar::integers, expr::grammar::one_rank>>(std::forward<L>(a),
                                                                                             std::forward<R>(b));
}

#undef KILN_ARITHMETIC
#undef KILN_CONDITION
#undef KILN_NO_OPERATOR

}  // namespace kiln

#pragma once

#include <kiln/expr/reductions.hpp>
#include <kiln/expr/sizes.hpp>
#include <kiln/ir/statistics.hpp>

namespace kiln::expr {

/// Down the columns.
template <ir::reducer Kind>
struct scan {
  static constexpr facts describe(facts terms) {
    const element_type type = summed(terms.type);
    return joined({terms}).with(type, terms.type == element_type::boolean ? type : terms.narrowest);
  }

  static ir::node_id lower(lowering& out, facts known, ir::node_id terms) {
    return out.builder.scan(Kind, known.type, terms);
  }
};

/// The facts of a real number for each row, or for all. Like a sum, that of halves is a float which a half may take.
template <ir::opcode Scope>
constexpr facts statistic_of(facts values) {
  facts all = joined({values}).with(Scope == ir::opcode::reduce_all ? rank::scalar : rank::vector);
  all.reduces = all.reduces || Scope == ir::opcode::reduce_all;
  all = all.with(ir::real_type).with(floating);
  return all.with(ir::arithmetic_type(all.type), all.narrowest);
}

template <ir::opcode Scope, bool TakesRoot>
struct dispersion {
  using kind = std::conditional_t<Scope == ir::opcode::reduce_all, grammar::array_first, grammar::matrix_first>;
  static constexpr int calls = 4;
  static constexpr facts describe(facts values, facts /*ddof*/) { return statistic_of<Scope>(values); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id values, const sizes& ddof) {
    return (TakesRoot ? ir::deviation : ir::variance)(out.builder, Scope, known.type, values, ddof[0]);
  }
};

template <ir::opcode Scope>
struct log_sum_exp {
  using kind = grammar::reduction<Scope, ir::reducer::maximum>;
  static constexpr int calls = 2;
  static constexpr facts describe(facts values) { return statistic_of<Scope>(values); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id values) {
    return ir::log_sum_exp(out.builder, Scope, known.type, values);
  }
};

template <ir::opcode Scope>
struct normalised_odds {
  using kind = grammar::rules<grammar::reals,
                              std::conditional_t<Scope == ir::opcode::reduce_all, grammar::vectors, grammar::matrices>>;
  static constexpr int calls = 2;
  static constexpr facts describe(facts values) { return joined({values}).with(floating); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id values) {
    return ir::softmax(out.builder, Scope, known.type, values);
  }
};

struct covariances {
  using kind = grammar::matrix_first;
  static constexpr int calls = 4;
  static constexpr facts describe(facts observations, facts /*ddof*/) { return joined({observations}).with(floating); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id observations, const sizes& ddof) {
    return ir::covariance(out.builder, known.type, observations, ddof[0]);
  }
};

template <class E>
auto turned(E&& A) {
  return expr::apply<transposition, grammar::matrices>(std::forward<E>(A));
}

}  // namespace kiln::expr

namespace kiln {

#define KILN_SCAN(name, code)                                                                       \
  template <expr::device_operand E>                                                                 \
  auto name(E&& x) {                                                                                \
    return expr::apply<expr::scan<ir::reducer::code>, expr::grammar::vectors>(std::forward<E>(x));  \
  }                                                                                                 \
  template <expr::device_operand E>                                                                 \
  auto col_##name(E&& A) {                                                                          \
    return expr::apply<expr::scan<ir::reducer::code>, expr::grammar::matrices>(std::forward<E>(A)); \
  }                                                                                                 \
  template <expr::device_operand E>                                                                 \
  auto row_##name(E&& A) {                                                                          \
    return expr::turned(kiln::col_##name(expr::turned(std::forward<E>(A))));                        \
  }

/// The sums or the products up to each element of a vector, or along each row or column of a matrix. Their types are
/// those of a sum.
///
///     y = cumsum(x) + cumprod(x);
///     B = row_cumsum(A) + col_cumsum(A) + row_cumprod(A) + col_cumprod(A);
KILN_SCAN(cumsum, sum)
KILN_SCAN(cumprod, product)

#undef KILN_SCAN

#define KILN_DISPERSION(name, root)                                                                      \
  template <expr::device_operand E>                                                                      \
  auto name(E&& x, detail::index ddof = 0) {                                                             \
    return expr::apply<expr::dispersion<ir::opcode::reduce_all, root>>(std::forward<E>(x),               \
                                                                       expr::sizes_leaf({ddof.value}));  \
  }                                                                                                      \
  template <expr::device_operand E>                                                                      \
  auto row_##name(E&& A, detail::index ddof = 0) {                                                       \
    return expr::apply<expr::dispersion<ir::opcode::reduce_rows, root>>(std::forward<E>(A),              \
                                                                        expr::sizes_leaf({ddof.value})); \
  }                                                                                                      \
  template <expr::device_operand E>                                                                      \
  auto col_##name(E&& A, detail::index ddof = 0) {                                                       \
    return kiln::row_##name(expr::turned(std::forward<E>(A)), ddof);                                     \
  }

/// The variance or the standard deviation of an array, or of each row or column. The sum of squares is divided by the
/// count less `ddof`. A mean far larger than the spread costs no accuracy.
///
///     y = row_variance(A) + col_variance(A, 1) + variance(x) + row_stddev(A) + col_stddev(A) + stddev(x, 1);
KILN_DISPERSION(variance, false)
KILN_DISPERSION(stddev, true)

#undef KILN_DISPERSION

/// The logarithm of the sum of the exponentials, and each exponential's share of that sum. Neither overflows
/// needlessly.
///
///     y = softmax(x) + row_logsumexp(A) + col_logsumexp(A) - logsumexp(x);
///     B = row_softmax(A) + col_softmax(A);
template <expr::device_operand E>
auto logsumexp(E&& x) {
  return expr::apply<expr::log_sum_exp<ir::opcode::reduce_all>>(std::forward<E>(x));
}

template <expr::device_operand E>
auto row_logsumexp(E&& A) {
  return expr::apply<expr::log_sum_exp<ir::opcode::reduce_rows>>(std::forward<E>(A));
}

template <expr::device_operand E>
auto col_logsumexp(E&& A) {
  return kiln::row_logsumexp(expr::turned(std::forward<E>(A)));
}

template <expr::device_operand E>
auto softmax(E&& x) {
  return expr::apply<expr::normalised_odds<ir::opcode::reduce_all>>(std::forward<E>(x));
}

template <expr::device_operand E>
auto row_softmax(E&& A) {
  return expr::apply<expr::normalised_odds<ir::opcode::reduce_rows>>(std::forward<E>(A));
}

template <expr::device_operand E>
auto col_softmax(E&& A) {
  return expr::turned(kiln::row_softmax(expr::turned(std::forward<E>(A))));
}

/// The covariances of a matrix's columns, where each row is an observation.
///
///     C = covariance(X);
template <expr::device_operand E>
auto covariance(E&& X, detail::index ddof = 1) {
  return expr::apply<expr::covariances>(std::forward<E>(X), expr::sizes_leaf({ddof.value}));
}

#define KILN_OF_LINES(name, of_rows)                           \
  template <expr::device_operand E>                            \
  auto row_##name(E&& A) {                                     \
    return of_rows;                                            \
  }                                                            \
  template <expr::device_operand E>                            \
  auto col_##name(E&& A) {                                     \
    return kiln::row_##name(expr::turned(std::forward<E>(A))); \
  }

/// The norms of each row or column; and whether a comparison holds anywhere in each, or everywhere.
///
///     y = row_norm_1(A) + row_norm_2(A) + row_norm_inf(A) + col_norm_1(A) + col_norm_2(A) + col_norm_inf(A);
///     y = row_any(A > 0) + row_all(A > 0) + col_any(A > 0) + col_all(A > 0);
KILN_OF_LINES(norm_1, kiln::row_sum(expr::magnitudes(std::forward<E>(A))))
KILN_OF_LINES(norm_2, expr::apply<expr::of_rows<ir::reducer::norm>>(std::forward<E>(A)))
KILN_OF_LINES(norm_inf, expr::apply<expr::of_rows<ir::reducer::largest>>(expr::magnitudes(std::forward<E>(A))))
KILN_OF_LINES(any, kiln::row_sum(!!std::forward<E>(A)) != 0)
KILN_OF_LINES(all, kiln::row_sum(!std::forward<E>(A)) == 0)

#undef KILN_OF_LINES

}  // namespace kiln

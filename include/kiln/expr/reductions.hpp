#pragma once

#include <utility>

#include <kiln/expr/products.hpp>

namespace kiln::expr {

/// Reduces every element to a scalar, or each row to an element of a vector.
template <ir::opcode Scope, ir::reducer Kind>
struct reduction {
  using kind = grammar::reduction<Scope, Kind>;
  static constexpr facts describe(facts terms) {
    facts all = joined({terms}).with(Scope == ir::opcode::reduce_all ? rank::scalar : rank::vector);
    all.reduces = all.reduces || Scope == ir::opcode::reduce_all;
    if (Kind == ir::reducer::norm) return all.with(ir::real_type).with(floating);
    if (Kind == ir::reducer::mean)
      return all.with(floating(all.type),
                      all.type == element_type::boolean ? element_type::float32 : floating(all.narrowest));
    const bool counts = Kind == ir::reducer::sum && all.type == element_type::boolean;
    if (counts || ir::finds_index(Kind)) return all.with(element_type::int64);
    return Kind == ir::reducer::sum ? all.with(summed(all.type), all.narrowest) : all.with(numeric);
  }

  static ir::node_id lower(lowering& out, facts known, ir::node_id terms) {
    if (Kind == ir::reducer::mean) return out.builder.mean(Scope, known.type, terms);
    return out.builder.reduce(Scope, Kind, known.type, terms);
  }
};

/// A factor of an integer dot product, whose terms outgrow 32 bits as readily as their sum.
struct widening : element_wise<ir::opcode::cast> {
  static constexpr facts describe(facts x) { return joined({x}).with(element_type::int64, numeric(x.narrowest)); }
};

struct diagonal {
  using kind = grammar::matrices;
  static constexpr facts describe(facts matrix) { return joined({matrix}).with(rank::vector); }
  static ir::node_id lower(lowering& out, facts /*known*/, ir::node_id matrix) { return out.builder.diagonal(matrix); }
};

template <ir::reducer Kind>
using of_all = reduction<ir::opcode::reduce_all, Kind>;
template <ir::reducer Kind>
using of_rows = reduction<ir::opcode::reduce_rows, Kind>;

/// Magnitudes, in double for integers, whose own type may not hold them.
template <device_operand E>
auto magnitudes(E&& terms) {
  if constexpr (ir::is_floating(facts_of<E>.type)) {
    return kiln::abs(std::forward<E>(terms));
  } else {
    return kiln::abs(kiln::cast<double>(std::forward<E>(terms)));
  }
}

}  // namespace kiln::expr

namespace kiln {

#define KILN_REDUCTION(name, code)                                                                          \
  template <expr::device_operand E>                                                                         \
  auto name(E&& x) {                                                                                        \
    return expr::apply<expr::of_all<ir::reducer::code>>(std::forward<E>(x));                                \
  }                                                                                                         \
  template <expr::device_operand E>                                                                         \
  auto row_##name(E&& A) {                                                                                  \
    return expr::apply<expr::of_rows<ir::reducer::code>>(std::forward<E>(A));                               \
  }                                                                                                         \
  template <expr::device_operand E>                                                                         \
  auto col_##name(E&& A) {                                                                                  \
    return kiln::row_##name(expr::apply<expr::transposition, expr::grammar::matrices>(std::forward<E>(A))); \
  }

/// The sum or the mean of an array, or of each row or column of a matrix. That of a comparison counts where it holds.
///
///     y = row_sum(A) / sum(A) + col_sum(A) + row_mean(A) - col_mean(A) * mean(x > 0);
KILN_REDUCTION(sum, sum)
KILN_REDUCTION(mean, mean)

/// The least or the greatest element of an array, or of each row or column of a matrix. It is NaN if any is.
///
///     y = (row_max(A) - row_min(A) + col_max(A) - col_min(A)) / (max(A) - min(A));
KILN_REDUCTION(min, minimum)
KILN_REDUCTION(max, maximum)

/// The int64 index of the first least or greatest element of a vector, or of each row or column of a matrix.
///
///     std::cout << argmin(x) << argmax(x) << row_argmin(A) << row_argmax(A) << col_argmin(A) << col_argmax(A);
KILN_REDUCTION(argmin, argmin)
KILN_REDUCTION(argmax, argmax)

#undef KILN_REDUCTION

/// Whether a comparison holds anywhere, or everywhere.
///
///     if (any(x < 0) || !all(isfinite(x))) std::cout << "out of range";
template <expr::device_operand E>
auto any(E&& x) {
  return expr::apply<expr::of_all<ir::reducer::sum>, expr::grammar::counting>(std::forward<E>(x)) != 0;
}

template <expr::device_operand E>
auto all(E&& x) {
  return kiln::sum(expr::operate<ir::opcode::logical_not>(std::forward<E>(x))) == 0;
}

/// Whether each pair of elements is within `absolute + relative * abs(y)` of each other, or whether all are. Equal
/// infinities are close, and NaN is close to nothing.
///
///     std::cout << sum(isclose(x, y)) << allclose(x, y, 1e-3);
template <expr::operand X, expr::operand Y>
requires expr::some_array<X, Y>
auto isclose(const X& x, const Y& y, double relative = 1e-5, double absolute = 1e-8) {
  using std::abs;
  return x == y || (kiln::isfinite(x - y) && kiln::abs(x - y) <= absolute + relative * abs(y));
}

template <expr::operand X, expr::operand Y>
requires expr::some_array<X, Y>
auto allclose(const X& x, const Y& y, double relative = 1e-5, double absolute = 1e-8) {
  return kiln::all(kiln::isclose(x, y, relative, absolute));
}

/// Norms. Of a matrix, `norm_1` is the largest column sum of magnitudes, and `norm_inf` the largest row sum.
///
///     std::cout << norm_1(A) + norm_inf(x) + norm_2(x) + norm_frobenius(A);
template <expr::device_operand E>
auto norm_1(E&& x) {
  if constexpr (expr::facts_of<E>.rank == expr::rank::matrix) {
    return expr::apply<expr::of_all<ir::reducer::largest>>(kiln::col_sum(expr::magnitudes(std::forward<E>(x))));
  } else {
    return kiln::sum(expr::magnitudes(std::forward<E>(x)));
  }
}

template <expr::device_operand E>
auto norm_inf(E&& x) {
  if constexpr (expr::facts_of<E>.rank == expr::rank::matrix) {
    return expr::apply<expr::of_all<ir::reducer::largest>>(kiln::row_sum(expr::magnitudes(std::forward<E>(x))));
  } else {
    return expr::apply<expr::of_all<ir::reducer::largest>>(expr::magnitudes(std::forward<E>(x)));
  }
}

template <expr::device_operand E>
auto norm_2(E&& x) {
  return expr::apply<expr::of_all<ir::reducer::norm>, expr::grammar::vector_norm>(std::forward<E>(x));
}

template <expr::device_operand E>
auto norm_frobenius(E&& x) {
  return expr::apply<expr::of_all<ir::reducer::norm>>(std::forward<E>(x));
}

/// The sum of a matrix's diagonal.
///
///     const double total = trace(prod(A, B));
template <expr::device_operand E>
auto trace(E&& A) {
  return kiln::sum(expr::apply<expr::diagonal>(std::forward<E>(A)));
}

/// The sum of the products of two vectors' elements. `dot` conjugates `x`, and `dotu` does not.
///
///     const std::complex<double> both = dot(z, w) + dotu(z, w);
template <class L, class R>
requires expr::some_on_device<L, R>
auto dotu(L&& x, R&& y) {
  using terms = expr::element_wise<ir::opcode::multiply>;
  if constexpr (expr::numeric(expr::joined({expr::facts_of<L>, expr::facts_of<R>}).type) == ir::element_type::int32) {
    return kiln::sum(expr::apply<terms, expr::grammar::vectors>(expr::apply<expr::widening>(std::forward<L>(x)),
                                                                std::forward<R>(y)));
  } else {
    return kiln::sum(expr::apply<terms, expr::grammar::vectors>(std::forward<L>(x), std::forward<R>(y)));
  }
}

template <class L, class R>
requires expr::some_on_device<L, R>
auto dot(L&& x, R&& y) { return kiln::dotu(expr::conjugated(std::forward<L>(x)), std::forward<R>(y)); }

}  // namespace kiln

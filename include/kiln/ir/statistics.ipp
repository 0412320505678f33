#pragma once

#include <algorithm>
#include <cmath>
#include <kiln/detail/rounding.hpp>
#include <kiln/ir/host_numbers.ipp>
#include <kiln/ir/rearranging.hpp>
#include <kiln/ir/statistics.hpp>

namespace kiln::ir {

/// Floating arithmetic on some values and on the reductions of their lines, or of all of them.
class sample {
 public:
  sample(builder& to, opcode scope, node_id given) : to_(to), scope_(scope) {
    const auto [rows, cols] = to.sides(given, "a statistic");
    count = scope == opcode::reduce_all ? rows * cols : cols;
    const element_type type = is_floating(to.type(given)) ? arithmetic_type(to.type(given)) : element_type::float64;
    values = type == to.type(given) ? given : to.element_wise(opcode::cast, type, inputs(given));
  }

  node_id of(opcode op, node_id a, node_id b = no_node, node_id c = no_node) const {
    const operation& row = operation_of(op);
    element_type type = c != no_node ? to_.type(c) : b != no_node ? promote(to_.type(a), to_.type(b)) : to_.type(a);
    if (row.rule == type_rule::real_part) type = real_type(type);
    return to_.element_wise(op, row.yields_truth() ? element_type::boolean : type, inputs(a, b, c));
  }

  node_id number(double value) const {
    return to_.host_scalar(rounded_parameter({value, 0}, real_type(to_.type(values))));
  }

  node_id reduced(reducer kind, node_id terms) const {
    const element_type type = kind == reducer::norm ? real_type(to_.type(terms)) : to_.type(terms);
    return kind == reducer::mean ? to_.mean(scope_, type, terms) : to_.reduce(scope_, kind, type, terms);
  }

  /// A reduction's result, beside each element that it came from.
  node_id spread(node_id result) const { return scope_ == opcode::reduce_all ? result : to_.each_col(result); }

  node_id centred() const { return of(opcode::subtract, values, spread(reduced(reducer::mean, values))); }

  /// The values less a mean that is within sqrt(7) deviations of the true one, so that correcting for it
  /// later costs three bits at most. Of many values, it is the mean of the first eighth, which saves a pass.
  node_id roughly_centred() const {
    const auto [rows, cols] = to_.sides(values, "a statistic");
    const bool cuts_rows = scope_ == opcode::reduce_all && rows > cols;
    if (rows * cols < 1 << 22 || (cuts_rows ? rows : cols) < 1024) return centred();
    const auto eighth = [](std::int64_t all) { return detail::round_up(detail::divide_up(all, 8), 4); };
    const node_id first =
        window(to_, values, {0, cuts_rows ? eighth(rows) : rows}, {0, cuts_rows ? cols : eighth(cols)});
    return of(opcode::subtract, values, spread(reduced(reducer::mean, first)));
  }

  /// The mean of what is left after centring is the error of the first mean, which would otherwise count as spread.
  node_id variance_of(node_id gaps, std::int64_t ddof) const {
    const node_id squares = reduced(reducer::mean, of(opcode::abs2, gaps));
    const node_id bias = of(opcode::abs2, reduced(reducer::mean, gaps));
    const node_id rest = of(opcode::where, of(opcode::isinf, squares), squares, of(opcode::subtract, squares, bias));
    const node_id plain = of(opcode::maximum, rest, number(0));
    return of(opcode::multiply, plain, number(static_cast<double>(count) / freedom(ddof)));
  }

  double freedom(std::int64_t ddof) const {
    return std::max(static_cast<double>(count) - static_cast<double>(ddof), 0.0);
  }

  /// A result of halves is computed in float, like any other.
  node_id as(element_type type, node_id result) const {
    return to_.type(result) == type ? result : to_.element_wise(opcode::cast, type, inputs(result));
  }

  node_id values;
  std::int64_t count;

 private:
  builder& to_;
  opcode scope_;
};

KILN_DECL node_id variance(builder& to, opcode scope, element_type type, node_id values, std::int64_t ddof) {
  const sample data(to, scope, values);
  return data.as(type, data.variance_of(data.roughly_centred(), ddof));
}

KILN_DECL node_id deviation(builder& to, opcode scope, element_type type, node_id values, std::int64_t ddof) {
  const sample data(to, scope, values);
  const auto count = static_cast<double>(data.count);
  const node_id gaps = data.roughly_centred();
  const node_id root = data.of(opcode::sqrt, data.variance_of(gaps, ddof));
  // Where the squares may have left the range, a norm stands in.
  const node_id shrunk = data.of(opcode::multiply, gaps, data.number(1 / std::sqrt(std::max(count, 1.0))));
  const node_id size = data.reduced(reducer::norm, shrunk);
  const node_id bias = data.of(opcode::abs, data.reduced(reducer::mean, gaps));
  const node_id one = data.number(1);
  const node_id share = data.of(opcode::fmin, data.of(opcode::divide, bias, size), one);
  const node_id rest = data.of(opcode::subtract, one, data.of(opcode::abs2, share));
  const node_id scaled = data.of(opcode::multiply, rest, data.number(count / data.freedom(ddof)));
  const node_id from_norm = data.of(opcode::multiply, size, data.of(opcode::sqrt, scaled));
  const node_id is_usual = data.of(opcode::less, data.number(0x1p-50), root);
  const node_id unless_huge = data.of(opcode::where, data.of(opcode::isinf, root), from_norm, root);
  return data.as(type, data.of(opcode::where, is_usual, unless_huge, from_norm));
}

KILN_DECL node_id log_sum_exp(builder& to, opcode scope, element_type type, node_id values) {
  const sample data(to, scope, values);
  if (data.count == 0) return data.as(type, data.of(opcode::log, data.reduced(reducer::sum, data.values)));
  const node_id largest = data.reduced(reducer::maximum, data.values);
  const node_id is_finite = data.of(opcode::isfinite, largest);
  const node_id shift = data.of(opcode::where, is_finite, largest, data.number(0));
  const node_id odds = data.of(opcode::exp, data.of(opcode::subtract, data.values, data.spread(shift)));
  return data.as(type, data.of(opcode::add, shift, data.of(opcode::log, data.reduced(reducer::sum, odds))));
}

KILN_DECL node_id softmax(builder& to, opcode scope, element_type type, node_id values) {
  const sample data(to, scope, values);
  if (data.count == 0) return data.as(type, data.values);
  const node_id largest = data.spread(data.reduced(reducer::maximum, data.values));
  const node_id odds = data.of(opcode::exp, data.of(opcode::subtract, data.values, largest));
  return data.as(type, data.of(opcode::divide, odds, data.spread(data.reduced(reducer::sum, odds))));
}

KILN_DECL node_id covariance(builder& to, element_type type, node_id observations, std::int64_t ddof) {
  const sample data(to, opcode::reduce_rows, to.transpose(observations));
  const node_id gaps = data.centred();
  const element_type computed = to.type(gaps);
  const node_id adjoint = is_complex(type) ? data.of(opcode::conj, to.transpose(gaps)) : to.transpose(gaps);
  const node_id sums = to.product(computed, gaps, adjoint);
  const node_id bias = data.reduced(reducer::mean, gaps);
  const node_id down =
      to.each_col(data.of(opcode::multiply, bias, data.number(std::sqrt(static_cast<double>(data.count)))));
  const node_id biases = data.of(opcode::multiply, down, data.of(opcode::conj, to.transpose(down)));
  const node_id unbiased = data.of(opcode::subtract, sums, biases);
  return data.as(type, data.of(opcode::divide, unbiased, data.number(data.freedom(ddof))));
}

}  // namespace kiln::ir

#pragma once

#include <cstddef>
#include <span>

#include <kiln/detail/list.hpp>
#include <kiln/planner/values.hpp>

// Turns an element-wise node into values whose operands have the very types that a kernel's text takes.
namespace kiln::planner {

/// The operation where converting its inputs to one type, or halves to floats, would change the answer; or no_value.
inline ir::value_id exact_form(value_table& values, const ir::node& current, std::span<const ir::node> nodes,
                               const detail::list<ir::value_id>& in) {
  using ir::element_type;
  using ir::opcode;
  const auto is_integer = [&](std::size_t n) {
    return nodes[current.in[n]].type == element_type::int32 || nodes[current.in[n]].type == element_type::int64;
  };
  const element_type type = ir::arithmetic_type(current.type);
  if (current.op == opcode::pow && is_integer(1)) {
    const ir::value_id base = values.widened(in[0], type);
    return values.apply(opcode::whole_power, type, base, values.widened(in[1], element_type::int64));
  }
  if (current.op == opcode::nextafter && current.type == element_type::half) {
    const ir::value_id from = values.widened(in[0], type);
    return values.apply(opcode::next_half, type, from, values.widened(in[1], type));
  }
  if (!ir::is_comparison(current.op) || is_integer(0) == is_integer(1)) return ir::no_value;

  const std::size_t integer = is_integer(0) ? 0 : 1;
  const element_type other = values.type_of(in[1 - integer]);
  const bool converts_exactly = !ir::is_floating(other) || (values.type_of(in[integer]) == element_type::int32 &&
                                                            ir::real_type(other) == element_type::float64);
  if (converts_exactly) return ir::no_value;
  const ir::value_id order =
      values.apply(opcode::order, other, in[1 - integer], values.widened(in[integer], element_type::int64));
  const ir::value_id zero = values.leaf(opcode::zero, other);
  return values.apply(current.op, type, integer == 0 ? zero : order, integer == 0 ? order : zero);
}

/// `current` is one of `nodes`, and `in` are the values of its inputs.
inline ir::value_id typed_operation(value_table& values, const ir::node& current, std::span<const ir::node> nodes,
                                    detail::list<ir::value_id> in) {
  using ir::opcode;
  using ir::type_rule;
  const opcode op = current.op;
  if (op == opcode::list || op == opcode::user) {
    return values.intern({.op = op, .type = current.type, .detail = current.detail, .in = {in[0], in[1], in[2]}});
  }
  if (op == opcode::from_polar) {
    for (ir::value_id* const each : {&in[0], &in[1]}) *each = values.widened(*each, ir::real_type(current.type));
  }
  if (op == opcode::cast) return values.rounded(in[0], current.type);
  if (op == opcode::add || op == opcode::subtract || op == opcode::multiply || op == opcode::divide)
    return values.arithmetic(op, current.type, in[0], in[1]);
  if ((op == opcode::conj || op == opcode::real) && !ir::is_complex(values.type_of(in[0]))) return in[0];
  if (const ir::value_id exact = exact_form(values, current, nodes, in); exact != ir::no_value) return exact;

  const type_rule rule = ir::operation_of(op).rule;
  const bool converts = rule != type_rule::real_part && rule != type_rule::test && rule != type_rule::given;
  const ir::element_type common =
      rule == type_rule::comparison ? ir::promote(values.type_of(in[0]), values.type_of(in[1])) : current.type;
  for (std::size_t n = rule == type_rule::selection ? 1 : 0; converts && n < 3 && in[n] != ir::no_value; ++n)
    in[n] = values.widened(in[n], common);
  return values.intern({.op = op, .type = ir::arithmetic_type(current.type), .in = {in[0], in[1], in[2]}});
}

}  // namespace kiln::planner

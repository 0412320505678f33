#pragma once

#include <utility>

#include <kiln/expr/operand.hpp>

namespace kiln::expr {

/// An operation of ir/operations.def.
template <ir::opcode Op>
struct element_wise {
  static constexpr ir::opcode code = Op;
  using kind = grammar::element_wise<Op>;

  template <class... Facts>
  static constexpr facts describe(Facts... operands) {
    constexpr ir::operation row = ir::operation_of(Op);
    static_assert(sizeof...(operands) == row.arity);
    facts all = joined({operands...});
    if (row.rule == ir::type_rule::floating) return all.with(floating);
    if (row.rule == ir::type_rule::real_part) return all.with(numeric).with(ir::real_type);
    if (!row.yields_truth()) return all.with(numeric);
    all.type = all.narrowest = element_type::boolean;
    return all;
  }

  template <class... Ids>
  static ir::node_id lower(lowering& out, facts known, Ids... in) {
    return out.builder.element_wise(Op, known.type, ir::inputs(in...));
  }
};

template <element_type Type>
struct conversion : element_wise<ir::opcode::cast> {
  using kind = grammar::conversion<Type>;
  static constexpr facts describe(facts source) { return joined({source}).with(Type); }
};

struct squaring : element_wise<ir::opcode::multiply> {
  static constexpr facts describe(facts x) { return joined({x}).with(numeric); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id x) {
    return out.builder.element_wise(code, known.type, ir::inputs(x, x));
  }
};

struct from_polar : element_wise<ir::opcode::from_polar> {
  using kind = grammar::rules<grammar::reals, grammar::one_rank>;

  static constexpr facts describe(facts magnitude, facts angle) {
    return joined({magnitude, angle}).with(floating).with(ir::complex_type);
  }
};

/// The condition has no say in the type.
struct selection : element_wise<ir::opcode::where> {
  using kind = grammar::selection;
  static constexpr facts describe(facts condition, facts yes, facts no) {
    const facts values = joined({yes, no});
    facts all = joined({condition, values}).with(values.type, values.narrowest);
    all.precision = values.precision;
    return all;
  }
};

/// Applies a row of ir/operations.def.
template <ir::opcode Op, class... Operands>
auto operate(Operands&&... operands) {
  if constexpr (ir::operation_of(Op).rule == ir::type_rule::test) {
    return expr::apply<element_wise<Op>>(
        expr::apply<conversion<floating(facts_of<Operands>.type)>>(std::forward<Operands>(operands))...);
  } else {
    return expr::apply<element_wise<Op>>(std::forward<Operands>(operands)...);
  }
}

}  // namespace kiln::expr

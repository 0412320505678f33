#pragma once

#include <cstddef>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/ir/plan.hpp>

namespace kiln::planner {

/// What picks a row or a column: one of the kernel's two indices, or a value that is computed from them.
struct coordinate {
  ir::axis axis = ir::axis::none;  ///< of a computed one, the index that it mostly follows
  ir::value_id computed = ir::no_value;

  coordinate(ir::axis plain = ir::axis::none) : axis(plain) {}
  coordinate(ir::axis followed, ir::value_id value) : axis(followed), computed(value) {}
};

/// Adds values to a plan. Equal values get one id, which is what computes a common subexpression once.
class value_table {
 public:
  explicit value_table(ir::plan& plan) : plan_(plan) {}

  ir::element_type type_of(ir::value_id id) const { return plan_.values[id].type; }

  ir::value_id intern(const ir::value& wanted) {
    const std::size_t count = plan_.values.size();
    for (ir::value_id id = 0; id < count; ++id) {
      const ir::value& old = plan_.values[id];
      if (old.op == wanted.op && old.leaf == wanted.leaf && old.type == wanted.type && old.detail == wanted.detail &&
          old.row == wanted.row && old.col == wanted.col && old.in == wanted.in) {
        return id;
      }
    }
    plan_.values.push_back(wanted);
    return count;
  }

  ir::value_id leaf(ir::opcode op, ir::element_type type, std::size_t which = 0) {
    return intern({.op = op, .type = ir::arithmetic_type(type), .leaf = which});
  }

  ir::value_id index(coordinate which) {
    if (which.computed != ir::no_value) return which.computed;
    if (which.axis == ir::axis::none) return leaf(ir::opcode::zero, ir::element_type::int64);
    return intern({.op = ir::opcode::index, .type = ir::element_type::int64, .row = which.axis});
  }

  ir::value_id load(ir::array_id array, coordinate row, coordinate col) {
    const ir::array_facts facts = plan_.arrays[array];
    if (facts.rows == ir::extent_one) row = {};
    if (facts.cols == ir::extent_one) col = {};
    ir::value access{.op = ir::opcode::load,
                     .type = ir::arithmetic_type(facts.type),
                     .leaf = array,
                     .row = row.axis,
                     .col = col.axis};
    if (row.computed == ir::no_value && col.computed == ir::no_value) return intern(access);
    const ir::value_id down = distance(array, row, false);
    const ir::value_id across = distance(array, col, true);
    access.op = ir::opcode::indexed;
    access.in[0] = down == ir::no_value     ? across
                   : across == ir::no_value ? down
                                            : apply(ir::opcode::plain_add, ir::element_type::int64, down, across);
    return intern(access);
  }

  ir::value_id apply(ir::opcode op, ir::element_type type, ir::value_id a, ir::value_id b = ir::no_value) {
    return intern({.op = op, .type = type, .in = {a, b, ir::no_value}});
  }

  /// Converts to the type that `type` is computed in.
  ir::value_id widened(ir::value_id id, ir::element_type type) {
    const ir::element_type wanted = ir::arithmetic_type(type);
    if (type_of(id) == wanted) return id;
    if (ir::is_complex(wanted) && !ir::is_complex(type_of(id)))
      return apply(ir::opcode::make_complex, wanted, widened(id, ir::real_type(wanted)));
    const bool saturates = ir::is_floating(type_of(id)) && !ir::is_floating(wanted);
    return apply(saturates ? ir::opcode::saturate : ir::opcode::cast, wanted, id);
  }

  /// The value that an element of `type` would hold.
  ir::value_id rounded(ir::value_id id, ir::element_type type) {
    if (type != ir::element_type::half) return widened(id, type);
    const ir::value& known = plan_.values[id];
    const bool half_load = ir::is_access(known.op) && plan_.arrays[known.leaf].type == type;
    if (half_load || known.op == ir::opcode::round_to_half) return id;
    const ir::value_id floating = ir::is_floating(known.type) ? id : widened(id, type);
    return apply(ir::opcode::round_to_half, ir::element_type::float32, floating);
  }

  /// A sum, difference, product or quotient in `type`, in the cheapest form that is right for its operands.
  ir::value_id arithmetic(ir::opcode op, ir::element_type type, ir::value_id a, ir::value_id b) {
    using ir::opcode;
    type = ir::arithmetic_type(type);
    const bool is_sum = op == opcode::add;
    const bool is_product = op == opcode::multiply || op == opcode::plain_multiply;
    const bool is_first_real = ir::is_complex(type) && !ir::is_complex(type_of(a)) && op != opcode::divide;
    const bool is_second_real = ir::is_complex(type) && !ir::is_complex(type_of(b)) && !is_first_real;
    a = widened(a, is_first_real ? ir::real_type(type) : type);
    b = widened(b, is_second_real ? ir::real_type(type) : type);
    if (is_first_real || is_second_real) {
      const opcode mixed = is_sum                 ? opcode::add_real
                           : is_product           ? opcode::multiply_by_real
                           : op == opcode::divide ? opcode::divide_by_real
                           : is_first_real        ? opcode::subtract_from_real
                                                  : opcode::subtract_real;
      return is_first_real ? apply(mixed, type, b, a) : apply(mixed, type, a, b);
    }
    const bool cannot_overflow = type == ir::element_type::int64 && plan_.is_short(a) && plan_.is_short(b);
    if (cannot_overflow && (is_sum || is_product)) op = is_sum ? opcode::plain_add : opcode::plain_multiply;
    return apply(op, type, a, b);
  }

  /// `root` with each load of a store's target replaced by what the store leaves there.
  ir::value_id forwarded(ir::value_id root, const detail::list<ir::store>& stores) {
    detail::list<ir::value_id> replacement(plan_.values.size(), ir::no_value);
    for (const ir::store& each : stores) {
      replacement[each.target] = rounded(each.source, plan_.arrays[plan_.values[each.target].leaf].type);
    }
    return replaced(root, replacement);
  }

 private:
  /// How many elements from an array's first a row or a column starts; no_value if it has only one.
  ir::value_id distance(ir::array_id array, coordinate line, bool is_column) {
    constexpr ir::element_type type = ir::element_type::int64;
    const ir::array_facts facts = plan_.arrays[array];
    const ir::extent_id count = is_column ? facts.cols : facts.rows;
    if (count == ir::extent_one) return ir::no_value;
    // So no index can reach other memory, nor can a lane that runs past the edge.
    const ir::value_id place = index(line), limit = leaf(ir::opcode::extent, type, count);
    const bool is_safe = plan_.values[place].op == ir::opcode::clamped_index && plan_.values[place].in[1] == limit;
    const ir::value_id safe = is_safe ? place : apply(ir::opcode::clamped_index, type, place, limit);
    if ((is_column ? facts.col_stride : facts.row_stride) == ir::stride_class::unit) return safe;
    return apply(ir::opcode::plain_multiply, type, safe,
                 intern({.op = ir::opcode::stride, .type = type, .detail = is_column, .leaf = array}));
  }

  ir::value_id replaced(ir::value_id id, detail::list<ir::value_id>& replacement) {
    if (id == ir::no_value) return id;
    if (replacement[id] == ir::no_value) {
      ir::value rebuilt = plan_.values[id];
      for (ir::value_id& input : rebuilt.in) input = replaced(input, replacement);
      replacement[id] = intern(rebuilt);
    }
    return replacement[id];
  }

  ir::plan& plan_;
};

}  // namespace kiln::planner

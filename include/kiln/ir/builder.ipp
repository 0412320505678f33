#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include <kiln/ir/builder.hpp>
#include <kiln/ir/host_numbers.ipp>
#include <kiln/ir/sparse_layout.hpp>
#include <kiln/types/error.hpp>

namespace kiln::ir {

KILN_DECL node_id builder::append(opcode op, element_type type, shape size, const std::array<node_id, 3>& in,
                                  std::uint16_t detail) {
  if (nodes_.full()) throw error("a statement outgrew the room reserved for it");
  return nodes_.append({op, type, detail, {in[0], in[1], in[2]}, 0, size.rows, size.cols});
}

KILN_DECL node_id builder::append_leaf(opcode op, element_type type, shape size, std::uint16_t leaf,
                                       std::uint16_t detail) {
  const node_id id = append(op, type, size, inputs(no_node), detail);
  nodes_[id].leaf = leaf;
  return id;
}

KILN_DECL extent_id builder::intern(std::int64_t extent) {
  for (extent_id id = 0; id < extents_.size(); ++id) {
    if (extents_[id] == extent) return id;
  }
  return extents_.append(extent);
}

KILN_DECL operand_id builder::intern(const operand& array) {
  if (array.batches != 1 && array.batches != batches_) {
    if (batches_ != 1)
      throw shape_error(
          detail::concat({"batches of ", batches_, " and ", array.batches, " matrices do not go together"}));
    batches_ = array.batches;
    for (const assignment& earlier : assignments_.items()) require_whole_batch(operands_[earlier.destination]);
  }
  const operand_id added = operands_.append(array);
  operand& wanted = operands_[added];
  // A stride that is never taken must not tell equal arrays apart.
  if (array.rows <= 1) wanted.row_stride = 0;
  if (array.cols <= 1) wanted.col_stride = 0;
  for (operand_id id = 0; id < added; ++id) {
    if (operands_[id] != wanted) continue;
    operands_.drop_last();
    return id;
  }
  return added;
}

KILN_DECL program builder::finished() const {
  return {nodes_.items(),   assignments_.items(), operands_.items(), parameters_.items(),
          extents_.items(), callees_.items(),     batches_};
}

KILN_DECL void builder::require_whole_batch(const operand& destination) const {
  if (destination.batches == batches_) return;
  throw shape_error(
      detail::concat({"work on a batch of ", batches_, " matrices needs a batch of as many as its destination"}));
}

KILN_DECL void builder::mismatch(const char* problem, shape a, shape b) const {
  const auto text = [this](extent_id id) { return id == extent_any ? "any" : detail::concat({extents_[id]}); };
  throw shape_error(
      detail::concat({problem, ": ", text(a.rows), "x", text(a.cols), " and ", text(b.rows), "x", text(b.cols)}));
}

KILN_DECL builder::shape builder::definite_shape(node_id id, const char* user) const {
  const shape size = shape_of(id);
  if (size.rows == extent_any || size.cols == extent_any) {
    throw shape_error(detail::concat({user, " needs a shape, and each_row or each_col alone has none"}));
  }
  return size;
}

KILN_DECL node_id builder::load(const operand& array) {
  return append_leaf(opcode::load, array.type, {intern(array.rows), intern(array.cols)}, intern(array));
}

KILN_DECL node_id builder::load_scalar(const operand& array) {
  return append_leaf(opcode::load, array.type, {extent_any, extent_any}, intern(array));
}

KILN_DECL node_id builder::host_scalar(const parameter& value) {
  // The planner needs to know equal scalars to see that two subexpressions are the same.
  std::uint16_t first_equal = 0;
  while (first_equal < parameters_.size() && parameters_[first_equal] != value) ++first_equal;
  const node_id id =
      append_leaf(opcode::parameter, value.type, {extent_any, extent_any}, parameters_.size(), first_equal);
  parameters_.append(value);
  return id;
}

KILN_DECL node_id builder::element_wise(opcode op, element_type type, std::array<node_id, 3> in, std::uint16_t detail) {
  for (std::size_t n = 0; n < in.size() && in[n] != no_node; ++n) {
    if (nodes_[in[n]].op != opcode::parameter) continue;
    if ((nodes_[in[n]].detail & keeps_original) != 0) {
      if (const node_id rewritten = with_original(op, type, in, n); rewritten != no_node) return rewritten;
    } else if (is_comparison(op) && nodes_[in[1 - n]].type == element_type::half) {
      in[n] = compared_with(in[n], in[1 - n]);
    }
  }
  if (op == opcode::pow && !is_complex(type) && nodes_[in[1]].op == opcode::parameter) {
    if (const node_id power = small_power(type, in[0], parameters_[nodes_[in[1]].leaf]); power != no_node) return power;
  }
  shape size{extent_any, extent_any};
  for (const node_id input : in) {
    if (input == no_node) break;
    const shape next = shape_of(input);
    const auto clash = [](extent_id a, extent_id b) { return a != b && a != extent_any && b != extent_any; };
    if (clash(size.rows, next.rows) || clash(size.cols, next.cols)) {
      mismatch("the operands of an element-wise operation differ in shape", size, next);
    }
    size = {std::min(size.rows, next.rows), std::min(size.cols, next.cols)};
  }
  return append(op, type, size, in, detail);
}

/// A whole power up to the eighth, by multiplying, which is within the error that OpenCL allows `pow`; or no_node.
KILN_DECL node_id builder::small_power(element_type type, node_id base, const parameter& exponent) {
  const double power = exponent.type == element_type::int32 ? value_in<std::int32_t>(exponent)
                       : is_floating(exponent.type)         ? real_in(exponent)
                                                            : parts_of(exponent)[0];
  if (power == 0 || !is_whole(power) || std::abs(power) > 8) return no_node;
  const element_type computed = arithmetic_type(type);
  if (!is_floating(nodes_[base].type)) base = element_wise(opcode::cast, computed, inputs(base));
  // A power of the reciprocal leaves the range only where the result does.
  if (power < 0)
    base = element_wise(opcode::divide, type, inputs(host_scalar(rounded_parameter({1, 0}, computed)), base));
  const auto bits = static_cast<unsigned>(std::abs(power));
  node_id result = base;
  for (unsigned bit = std::bit_floor(bits) / 2; bit != 0; bit /= 2) {
    result = element_wise(opcode::multiply, type, inputs(result, result));
    if ((bits & bit) != 0) result = element_wise(opcode::multiply, type, inputs(result, base));
  }
  return nodes_[result].type == type ? result : element_wise(opcode::cast, type, inputs(result));
}

KILN_DECL node_id builder::transpose(node_id matrix) {
  return append(opcode::transpose, nodes_[matrix].type, {nodes_[matrix].cols, nodes_[matrix].rows}, inputs(matrix));
}

KILN_DECL node_id builder::each_col(node_id vector) {
  return append(opcode::stretch, nodes_[vector].type, {nodes_[vector].rows, extent_any}, inputs(vector));
}

KILN_DECL node_id builder::diagonal(node_id matrix) {
  const shape size = definite_shape(matrix, "a diagonal");
  const extent_id shorter = extents_[size.rows] < extents_[size.cols] ? size.rows : size.cols;
  return append(opcode::diagonal, nodes_[matrix].type, {shorter, extent_one}, inputs(matrix));
}

KILN_DECL node_id builder::row_index(std::int64_t count) {
  return append_leaf(opcode::index, element_type::int64, {intern(count), extent_any}, 0);
}

KILN_DECL node_id builder::extent(std::int64_t size) {
  return append_leaf(opcode::extent, element_type::int64, {extent_any, extent_any}, intern(size));
}

KILN_DECL node_id builder::zero(element_type type) {
  return append_leaf(opcode::zero, type, {extent_any, extent_any}, 0);
}

KILN_DECL node_id builder::load_as(node_id source, std::int64_t rows, std::int64_t cols) {
  const bool is_turned = nodes_[source].op == opcode::transpose;
  const node& top = nodes_[is_turned ? nodes_[source].in[0] : source];
  if (top.op != opcode::load) return no_node;
  operand array = is_turned ? transposed(operands_[top.leaf]) : operands_[top.leaf];
  const std::int64_t step = array.rows == 1 ? array.col_stride : array.row_stride;
  if (array.cols > 1 && array.col_stride != step * array.rows) return no_node;
  array.rows = rows;
  array.cols = cols;
  array.row_stride = step;
  array.col_stride = step * rows;
  return load(array);
}

KILN_DECL node_id builder::reindex(node_id source, std::int64_t rows, std::int64_t cols, node_id row_map,
                                   node_id col_map) {
  const shape from = definite_shape(source, "a rearrangement");
  const shape to{intern(rows), intern(cols)};
  if ((row_map == no_node && from.rows != to.rows) || (col_map == no_node && from.cols != to.cols) ||
      (rows * cols != 0 && extents_[from.rows] * extents_[from.cols] == 0))
    mismatch("a rearrangement has no element for some of its places", from, to);
  return append(opcode::reindex, nodes_[source].type, to, inputs(source, row_map, col_map));
}

KILN_DECL node_id builder::roll(node_id source, node_id down, node_id right) {
  const shape size = definite_shape(source, "roll");
  const auto map = [this](node_id shift, std::int64_t count, bool of_rows) {
    const std::int64_t places = count == 0 ? 0 : value_in<std::int64_t>(parameters_[nodes_[shift].leaf]) % count;
    if (places == 0) return no_node;
    const node_id index = of_rows ? row_index(count) : col_index(count);
    const node_id forwards = host_scalar(parameter_holding(places < 0 ? places + count : places, element_type::int64));
    return element_wise(opcode::rolled_back, element_type::int64, {index, forwards, extent(count)});
  };
  const node_id row_map = map(down, extents_[size.rows], true);
  const node_id col_map = map(right, extents_[size.cols], false);
  if (row_map == no_node && col_map == no_node) return source;
  return reindex(source, extents_[size.rows], extents_[size.cols], row_map, col_map);
}

KILN_DECL node_id builder::compare_row_with_col(opcode comparison, shape size, bool col_first) {
  const node_id row = row_index(extents_[size.rows]);
  const node_id col = col_index(extents_[size.cols]);
  return element_wise(comparison, element_type::boolean, col_first ? inputs(col, row) : inputs(row, col));
}

KILN_DECL node_id builder::keep_triangle(node_id matrix, triangle region) {
  const element_type type = nodes_[matrix].type;
  const shape size = definite_shape(matrix, "a triangle");
  const node_id inside = compare_row_with_col(opcode::less_equal, size, region == triangle::lower);
  return element_wise(opcode::where, type, {inside, matrix, append_leaf(opcode::zero, type, size, 0)},
                      static_cast<std::uint16_t>(region));
}

/// A transposed view is an operand of its own. If `factor` is that of `other`, conjugates aside, this says so in nodes,
/// by which the planner sees a symmetric product.
KILN_DECL node_id builder::as_transpose_of(node_id other, node_id factor) {
  const node_id array = nodes_[other].op == opcode::conj ? nodes_[other].in[0] : other;
  const bool is_conjugated = nodes_[factor].op == opcode::conj;
  const node view = nodes_[is_conjugated ? nodes_[factor].in[0] : factor];
  if (view.op != opcode::load || nodes_[array].op != opcode::load ||
      operands_[view.leaf] != transposed(operands_[nodes_[array].leaf]))
    return factor;
  return is_conjugated ? element_wise(opcode::conj, view.type, inputs(transpose(array))) : transpose(array);
}

/// If `matrix` is a diag_matrix or its transpose, the matrix whose every column is its diagonal; or else no_node.
KILN_DECL node_id builder::on_diagonal_of(node_id matrix) const {
  const node& top = nodes_[matrix];
  if (top.op == opcode::transpose) return on_diagonal_of(top.in[0]);
  if (top.op != opcode::where || nodes_[top.in[2]].op != opcode::zero || nodes_[top.in[0]].op != opcode::equal)
    return no_node;
  return top.in[1];
}

KILN_DECL node_id builder::product(element_type type, node_id left, node_id right) {
  const shape a = definite_shape(left, "prod");
  const shape b = definite_shape(right, "prod");
  if (a.cols != b.rows) mismatch("prod needs as many columns on the left as rows on the right", a, b);
  // As in any product, integers are multiplied in int64, and a triangle's zeros are no terms.
  const auto scaled = [&](node_id first, node_id second, node_id matrix) {
    const bool narrows = type == element_type::int32;
    node_id made = element_wise(opcode::multiply, narrows ? element_type::int64 : type, inputs(first, second));
    if (const node mask = nodes_[matrix]; mask.op == opcode::where && mask.detail != 0 && ir::is_floating(type))
      made = element_wise(opcode::where, type, {mask.in[0], made, zero(type)}, mask.detail);
    return narrows ? element_wise(opcode::narrow, type, inputs(made)) : made;
  };
  if (const node_id factors = on_diagonal_of(left); factors != no_node) {
    const node_id other = on_diagonal_of(right);
    if (other == no_node || type == element_type::int32) return scaled(factors, right, right);
    const node mask = nodes_[nodes_[left].op == opcode::where ? left : nodes_[left].in[0]];
    const node_id both = element_wise(opcode::multiply, type, inputs(factors, other));
    if (mask.op == opcode::where) return element_wise(opcode::where, type, {mask.in[0], both, mask.in[2]});
  } else if (const node_id of_columns = on_diagonal_of(right); of_columns != no_node) {
    return scaled(left, transpose(of_columns), left);
  }
  left = as_transpose_of(right, left);
  const bool counts = nodes_[left].type == element_type::boolean && nodes_[right].type == element_type::boolean;
  if (type != element_type::int32 || counts)
    return append(opcode::product, type, {a.rows, b.cols}, inputs(left, right));
  const node_id sums = append(opcode::product, element_type::int64, {a.rows, b.cols}, inputs(left, right));
  return element_wise(opcode::narrow, type, inputs(sums));
}

KILN_DECL node_id builder::sparse_product(element_type type, std::int64_t rows, std::int64_t cols,
                                          std::span<const node_id> parts, node_id right) {
  const shape a{intern(rows), intern(cols)};
  const shape b = definite_shape(right, "prod");
  if (a.cols != b.rows) mismatch("prod needs as many columns on the left as rows on the right", a, b);
  if (nodes_[parts[sparse::values]].rows == extent_zero)
    return append(opcode::stretch, type, {a.rows, b.cols}, inputs(zero(type)));
  node_id rest = no_node;
  for (std::size_t n = parts.size(); n-- > 0;)
    rest = append(opcode::list, type, {extent_any, extent_any}, inputs(parts[n], rest));
  return append(opcode::sparse_product, type, {a.rows, b.cols}, inputs(right, rest));
}

KILN_DECL node_id builder::reduce(opcode scope, reducer kind, element_type type, node_id terms) {
  const shape size = definite_shape(terms, "a reduction");
  const bool all = scope == opcode::reduce_all;
  const bool of_nothing =
      all ? size.rows == extent_zero || size.cols == extent_zero : size.rows != extent_zero && size.cols == extent_zero;
  if (of_nothing && needs_an_element(kind)) {
    throw shape_error(detail::concat(
        {"there is no minimum or maximum of no elements: ", extents_[size.rows], " lines of ", extents_[size.cols]}));
  }
  const shape reduced = all ? shape{extent_any, extent_any} : shape{size.rows, extent_one};
  return append(scope, type, reduced, inputs(terms), static_cast<std::uint16_t>(kind));
}

KILN_DECL node_id builder::scan(reducer kind, element_type type, node_id terms) {
  const shape size = definite_shape(terms, "a running sum or product");
  if (size.rows <= extent_one) return element_wise(opcode::cast, type, inputs(terms));
  return append(opcode::scan, type, size, inputs(terms), static_cast<std::uint16_t>(kind));
}

KILN_DECL node_id builder::mean(opcode scope, element_type type, node_id terms) {
  const shape size = definite_shape(terms, "a reduction");
  has_fractions_ = has_fractions_ || nodes_[terms].type == element_type::boolean;
  if (size.rows != extent_zero && size.cols != extent_zero) return reduce(scope, reducer::mean, type, terms);
  const node_id zero = reduce(scope, reducer::sum, type, terms);
  return element_wise(opcode::divide, type, inputs(zero, zero));
}

KILN_DECL node_id builder::constant(element_type type, node_id scalar, std::int64_t rows, std::int64_t cols) {
  return append(opcode::stretch, type, {intern(rows), intern(cols)}, inputs(scalar));
}

KILN_DECL node_id builder::identity(element_type type, std::int64_t rows, std::int64_t cols) {
  return element_wise(opcode::cast, type,
                      inputs(compare_row_with_col(opcode::equal, {intern(rows), intern(cols)}, false)));
}

KILN_DECL node_id builder::positions(std::int64_t rows, std::int64_t cols) {
  constexpr element_type type = element_type::int64;
  const shape size{intern(rows), intern(cols)};
  const node_id row = append_leaf(opcode::index, type, size, 0);
  if (cols == 1) return row;
  const node_id col = col_index(cols);
  const node_id earlier = element_wise(opcode::plain_multiply, type, inputs(col, extent(rows)));
  return element_wise(opcode::plain_add, type, inputs(row, earlier));
}

/// Whether a node is a product, perhaps negated, transposed, or multiplied or divided by scalars.
KILN_DECL bool builder::is_scaled_product(node_id id) const {
  const node& top = nodes_[id];
  const auto is_scalar = [this](node_id factor) {
    return nodes_[factor].rows == extent_any && nodes_[factor].cols == extent_any;
  };
  if (top.op == opcode::negate || top.op == opcode::transpose || top.op == opcode::narrow)
    return is_scaled_product(top.in[0]);
  if (top.op == opcode::multiply && is_scalar(top.in[0])) return is_scaled_product(top.in[1]);
  if (top.op == opcode::multiply || top.op == opcode::divide) {
    return is_scalar(top.in[1]) && is_scaled_product(top.in[0]);
  }
  return top.op == opcode::product || top.op == opcode::sparse_product;
}

/// Whether a node is the destination multiplied by a host scalar that is exactly zero, of either sign.
KILN_DECL bool builder::is_zero_times(node_id id, operand_id destination) const {
  if (nodes_[id].op != opcode::multiply) return false;
  const bool scalar_first = nodes_[nodes_[id].in[0]].op == opcode::parameter;
  const node& beta = nodes_[nodes_[id].in[scalar_first ? 0 : 1]];
  const node& scaled = nodes_[nodes_[id].in[scalar_first ? 1 : 0]];
  const bool is_triangle = scaled.op == opcode::where && nodes_[scaled.in[2]].op == opcode::zero;
  const node& array = is_triangle ? nodes_[scaled.in[1]] : scaled;
  if (beta.op != opcode::parameter || array.op != opcode::load) return false;
  const bool is_destination =
      array.leaf == destination ||
      (same_elements != nullptr && same_elements(operands_[array.leaf], operands_[destination]));
  if (!is_destination) return false;

  const parameter& value = parameters_[beta.leaf];
  const auto parts_are_zero = [&value]<class Part>(Part) {
    return value_in<std::array<Part, 2>>(value) == std::array<Part, 2>{};
  };
  if (!is_floating(value.type)) return parts_are_zero(std::int64_t{});
  return real_type(value.type) == element_type::float32 ? parts_are_zero(float{}) : parts_are_zero(double{});
}

/// As in BLAS, `alpha * prod(A, B) + 0 * C` does not read the destination C, which may hold NaN.
KILN_DECL node_id builder::without_zero_beta(node_id source, operand_id destination) {
  const node top = nodes_[source];
  if (top.op != opcode::add && top.op != opcode::subtract) return source;
  if (is_zero_times(top.in[1], destination) && is_scaled_product(top.in[0])) return top.in[0];
  if (!is_zero_times(top.in[0], destination) || !is_scaled_product(top.in[1])) return source;
  return top.op == opcode::add ? top.in[1] : element_wise(opcode::negate, top.type, inputs(top.in[1]));
}

/// Sums are made in int64 and float, and may go to an int32 or a half that holds them.
KILN_DECL node_id builder::fitted_to(element_type destination, node_id source) {
  const node top = nodes_[source];
  if (top.op == opcode::narrow) return destination == top.type ? source : top.in[0];
  if (top.op == opcode::transpose && nodes_[top.in[0]].op == opcode::narrow && destination != top.type)
    return transpose(nodes_[top.in[0]].in[0]);
  bool narrows = destination == element_type::int32 && top.type == element_type::int64;
  const node_id first = assignments_.size() == 0 ? 0 : assignments_[assignments_.size() - 1U].end;
  for (node_id id = first; destination == element_type::half && id <= source; ++id) {
    const auto kind = static_cast<reducer>(nodes_[id].detail);
    narrows = narrows || nodes_[id].op == opcode::scan ||
              (is_reduction(nodes_[id].op) && (kind == reducer::sum || kind == reducer::norm));
  }
  return narrows ? element_wise(opcode::narrow, destination, inputs(source)) : source;
}

KILN_DECL void builder::assign(const operand& destination, node_id source, triangle region) {
  const shape to{intern(destination.rows), intern(destination.cols)};
  const shape from = shape_of(source);
  if ((from.rows != to.rows && from.rows != extent_any) || (from.cols != to.cols && from.cols != extent_any)) {
    mismatch("the destination and the expression differ in shape", to, from);
  }
  const operand_id target = intern(destination);
  require_whole_batch(destination);
  const node_id value = fitted_to(destination.type, without_zero_beta(source, target));
  assignments_.append({target, value, nodes_.size(), region, 0});
}

KILN_DECL void builder::call(const callee& target, element_type type, std::span<const node_id> arguments) {
  const std::span<const argument> declared = target.declared->arguments;
  constexpr shape none{extent_any, extent_any};
  node_id rest = no_node;
  for (std::size_t n = declared.size(); n-- > 0;) {
    const node& given = nodes_[arguments[n]];
    const bool has_role = declared[n].is_result()
                              ? given.op == opcode::load
                              : (given.op == opcode::parameter) == (declared[n].role == role::number);
    if (!has_role || (given.type != declared[n].type_for(type) && extent_zero != given.rows))
      throw error(
          detail::concat({"the argument ", declared[n].name, " of ", target.declared->name, " is not as declared"}));
    rest = append(opcode::list, type, none, inputs(arguments[n], rest));
  }
  const node_id all = append(opcode::call, type, none, inputs(rest));
  nodes_[all].leaf = callees_.append(target);
  for (std::size_t n = 0; n < declared.size(); ++n) {
    if (!declared[n].is_result()) continue;
    const node before = nodes_[arguments[n]];
    assign(operands_[before.leaf],
           append(opcode::output, before.type, shape_of(arguments[n]), inputs(all), static_cast<std::uint16_t>(n)));
  }
}

}  // namespace kiln::ir

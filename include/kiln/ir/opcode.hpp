#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::ir {

enum class opcode : std::uint8_t {
  // Leaves.
  load,       ///< an element of an array
  parameter,  ///< a host scalar
  index,      ///< the row that is being computed
  extent,     ///< a number of rows or columns
  zero,
  result,  ///< in a plan only: what a kernel's own product or reduction yields
  stride,  ///< in a plan only: an array's row stride, or with a detail of 1 its column stride

  // Changes of position, which the planner folds into the loads and stores.
  transpose,
  stretch,  ///< repeats its operand along each axis that the operand lacks
  diagonal,
  reindex,  ///< its first input at the row and the column that the other two give; a missing one stays as it is
  scatter,  ///< at the top of an assignment only: each element goes to such a row and column, and no two to one
  indexed,  ///< in a plan only: the element of an array that lies as far from the first as its input says

  // Work that reads many elements for each result. A reduction's detail is a `reducer`.
  product,         ///< in a plan: the sum of its input over the index k, for the extent in its leaf
  sparse_product,  ///< its first input, multiplied from the left by the matrix whose parts the second lists
  reduce_rows,
  reduce_all,
  scan,    ///< down the columns
  user,    ///< a function of the user's, whose number is the detail, of a list
  call,    ///< of a primitive, on a list
  list,    ///< an input of a call, and the list of those after it
  output,  ///< what a call leaves in the argument that the detail numbers

#define KILN_OPERATION(name, ...) name,
#include <kiln/ir/operations.def>
};

/// How the types of an element-wise operation follow from those of its operands.
enum class type_rule : std::uint8_t {
  number,      ///< the operands and the result take the promoted type
  floating,    ///< the same, but integers become double
  exact,       ///< as `number`, for a function of the driver's library
  real_part,   ///< the result has the type of the operand's real part
  comparison,  ///< the operands take the promoted type, and the result is a truth
  test,        ///< a truth about one floating value
  logical,     ///< truths to a truth
  selection,   ///< as `number`, after a first operand that is a truth
  given,       ///< whoever makes it converts the operands, and names the result's type
};

/// A row of operations.def.
struct operation {
  opcode code = opcode::zero;
  const char* name = "";
  int arity = 0;
  type_rule rule = type_rule::given;
  const char* real_text = "";
  const char* integer_text = "";
  const char* complex_text = "";

  constexpr bool takes_complex() const { return *complex_text != '\0'; }
  constexpr bool is_function() const { return rule == type_rule::floating || rule == type_rule::exact; }
  constexpr bool yields_truth() const {
    return rule == type_rule::comparison || rule == type_rule::test || rule == type_rule::logical;
  }
};

/// The rows, by opcode. Anything but element-wise work has one with no name and no operands.
inline constexpr std::array operations = [] {
  std::array<operation, 144> rows{};
#define KILN_OPERATION(name, arity, rule, host, real, integer, complex) \
  rows[static_cast<std::size_t>(opcode::name)] = {opcode::name, #name, arity, type_rule::rule, real, integer, complex};
#include <kiln/ir/operations.def>
  return rows;
}();

constexpr const operation& operation_of(opcode op) { return operations[static_cast<std::size_t>(op)]; }

constexpr bool is_comparison(opcode op) { return operation_of(op).rule == type_rule::comparison; }
constexpr bool is_reduction(opcode op) { return op == opcode::reduce_rows || op == opcode::reduce_all; }
constexpr bool is_heavy(opcode op) {
  return is_reduction(op) || op == opcode::product || op == opcode::sparse_product || op == opcode::scan ||
         op == opcode::output;
}
constexpr bool is_access(opcode op) { return op == opcode::load || op == opcode::indexed; }

enum class reducer : std::uint8_t {
  sum,
  minimum,
  maximum,
  argmin,
  argmax,
  norm,     ///< the root of the sum of squares, without needless overflow or underflow
  largest,  ///< the maximum of values that are never negative, so that of nothing it is zero
  mean,
  product,        ///< of a scan only
  inner_product,  ///< in a plan only: the sum in a matrix-vector product, whose partial sums must stay in range
};

constexpr bool finds_index(reducer kind) { return kind == reducer::argmin || kind == reducer::argmax; }
constexpr bool seeks_least(reducer kind) { return kind == reducer::minimum || kind == reducer::argmin; }
constexpr bool needs_an_element(reducer kind) {
  return finds_index(kind) || kind == reducer::minimum || kind == reducer::maximum;
}

constexpr const char* name_of(reducer kind) {
  switch (kind) {
    case reducer::minimum: return "min";
    case reducer::maximum:
    case reducer::largest: return "max";
    case reducer::argmin: return "argmin";
    case reducer::argmax: return "argmax";
    case reducer::norm: return "norm";
    case reducer::mean: return "mean";
    case reducer::product: return "product";
    default: return "sum";
  }
}

enum class triangle : std::uint8_t { none, upper, lower };

constexpr triangle transposed(triangle region) {
  if (region == triangle::none) return region;
  return region == triangle::upper ? triangle::lower : triangle::upper;
}

}  // namespace kiln::ir

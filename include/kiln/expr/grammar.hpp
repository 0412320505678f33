#pragma once

#include <type_traits>

// proto.hpp as a whole takes four times as long to compile.
#include <boost/proto/matches.hpp>

#include <kiln/expr/facts.hpp>
#include <kiln/ir/opcode.hpp>

namespace kiln::expr {
namespace proto = boost::proto;
template <class Number, bool IsWider>
struct given_number;
}  // namespace kiln::expr

// What is an expression: the operands that each kind of operation takes, and what to write if they are others.
namespace kiln::expr::grammar {

using proto::_, proto::not_, proto::or_;

/// Matches a node by the facts in its tag, so no rule needs to look deeper than a node's children.
template <bool (*Holds)(facts)>
struct such_that : proto::switch_<such_that<Holds>> {
  template <class Tag>
  using case_ = std::conditional_t<Holds(Tag::known), _, not_<_>>;
};

template <rank... Ranks>
constexpr bool has_rank(facts node) {
  return ((node.rank == Ranks) || ...);
}
template <element_type Destination>
constexpr bool fits(facts node) {
  return holds(Destination, node.narrowest);
}
constexpr bool is_real(facts node) { return !ir::is_complex(node.type); }
constexpr bool is_integer(facts node) { return node.type == element_type::int32 || node.type == element_type::int64; }
constexpr bool is_index_vector(facts node) { return node.rank == rank::vector && is_integer(node); }
constexpr bool is_truth(facts node) { return node.type == element_type::boolean; }

template <rank... Ranks>
using of_rank = such_that<has_rank<Ranks...>>;
using a_vector = of_rank<rank::vector>;
using a_matrix = of_rank<rank::matrix>;
using an_array = of_rank<rank::vector, rank::matrix>;
using a_truth = or_<such_that<is_truth>, proto::nullary_expr<_, given_number<bool, false>>>;

template <class... Operands>
using takes = proto::nary_expr<_, Operands...>;
template <class Operand>
using all_are = takes<proto::vararg<Operand>>;

#define KILN_RULE(name, message, ...)         \
  struct name : __VA_ARGS__ {                 \
    template <class Node, bool Holds = false> \
    static constexpr void report() {          \
      static_assert(Holds, "kiln: " message); \
    }                                         \
  }

KILN_RULE(one_rank, "a vector and a matrix do not combine element by element; write each_row(v) or each_col(v)",
          or_<all_are<not_<a_matrix>>, all_are<not_<a_vector>>>);
KILN_RULE(reals, "this is not defined for complex values; take real(z), imag(z) or abs(z) first",
          all_are<such_that<is_real>>);
KILN_RULE(truths, "a condition must be a comparison; write x != 0", all_are<a_truth>);
KILN_RULE(truth_first, "where takes a comparison first; write x != 0", takes<a_truth, _, _>);
KILN_RULE(real_source, "cast does not drop an imaginary part; write real(z) or abs(z)", reals);
KILN_RULE(scalar_factor, "* takes a scalar; write prod(A, B) for the matrix product, or element_prod(A, B)",
          not_<all_are<an_array>>);
KILN_RULE(scalar_in_quotient, "/ takes a scalar; write element_div(A, B), or solve(A, B)", scalar_factor);
KILN_RULE(matrix_factor,
          "prod takes a matrix; for two vectors write dot(x, y) or outer_prod(x, y), and for a scalar s * A",
          takes<a_matrix, an_array>);
KILN_RULE(arrays, "this takes a vector or a matrix, and was given a scalar", all_are<an_array>);
KILN_RULE(vectors, "this takes a vector; of a matrix, write A.row(i), A.col(j), prod, or a row_ or col_ function",
          all_are<a_vector>);
KILN_RULE(matrices, "this takes a matrix; reduce a vector with sum(x) and the like, or spread it with each_row(x)",
          all_are<a_matrix>);
KILN_RULE(transposable,
          "trans takes a matrix; a vector needs no transpose in prod(x, A), dot(x, y) or outer_prod(x, y)", matrices);
KILN_RULE(vector_norm, "norm_2 of a matrix needs <kiln/spectra.hpp>; or write norm_frobenius(A)", vectors);
KILN_RULE(one_shift, "one shift rolls a vector; for a matrix write roll(A, down, right)", takes<a_vector, _, _>);
KILN_RULE(two_shifts, "two shifts roll a matrix; for a vector write roll(x, k)", takes<a_matrix, _, _>);

KILN_RULE(integers, "% takes integers; write fmod(x, 2), or element_prod(x, y)", all_are<such_that<is_integer>>);
KILN_RULE(array_first, "this takes a vector or a matrix, and was given a scalar", takes<an_array, _>);
KILN_RULE(vector_first, "this takes a vector; of a matrix, write flatten(A), A.row(i) or A.col(j)", takes<a_vector, _>);
KILN_RULE(matrix_first, "this takes a matrix; make one of a vector with reshape, hstack or each_row",
          takes<a_matrix, _>);
KILN_RULE(indexing, "indices are a vector of integers; for a comparison write x[find(x > 0)], or where",
          takes<an_array, such_that<is_index_vector>>);

// These match the source of an assignment.
KILN_RULE(one_value, "fill takes a scalar; assign an array with =", of_rank<rank::scalar>);
template <rank To>
KILN_RULE(no_filling, "a scalar cannot be assigned to an array; write x.fill(value)", or_<an_array, of_rank<To>>);
template <rank To>
KILN_RULE(same_rank,
          "the two sides differ in rank; write each_row(v), each_col(v), A.col(j), or a reduction such as sum(x)",
          of_rank<To>);
template <element_type To>
KILN_RULE(no_narrowing, "this assignment would narrow; write cast<T>(e), or real(e) for a complex value",
          such_that<fits<To>>);

#undef KILN_RULE

/// A kind of operation is one of the rules above, or several in the order in which they are checked.
template <class... Rules>
struct rules;

template <ir::opcode Op>
using element_wise =
    std::conditional_t<ir::operation_of(Op).rule == ir::type_rule::logical, rules<truths, one_rank>,
                       std::conditional_t<ir::operation_of(Op).takes_complex(), one_rank, rules<reals, one_rank>>>;
using selection = rules<truth_first, one_rank>;
template <element_type To>
using conversion = std::conditional_t<ir::is_complex(To), rules<>, real_source>;
using counting = rules<truths, arrays>;
template <ir::opcode Scope, ir::reducer Kind,
          class Shape = std::conditional_t<Scope == ir::opcode::reduce_rows, matrices,
                                           std::conditional_t<ir::finds_index(Kind), vectors, arrays>>>
using reduction = std::conditional_t<ir::needs_an_element(Kind), rules<reals, Shape>, Shape>;
template <facts To>
using assignment = rules<no_filling<To.rank>, same_rank<To.rank>, no_narrowing<To.type>>;
template <facts To>
using filling = rules<one_value, no_narrowing<To.type>>;

/// Derives from the first rule that the node breaks, whose `report` does not compile. A node with a refused part
/// breaks none, since one message is enough.
template <class Node, class... Rules>
struct verdict {
  template <class>
  static constexpr void report() {}
};
template <class Node, class Rule, class... Later>
struct verdict<Node, Rule, Later...>
    : std::conditional_t<Node::known.refused || proto::matches<Node, Rule>::value, verdict<Node, Later...>, Rule> {};
template <class Node, class... Rules>
struct verdict<Node, rules<Rules...>> : verdict<Node, Rules...> {};

template <class Node, class Kind>
inline constexpr bool obeys = !Node::known.refused && std::is_base_of_v<verdict<Node>, verdict<Node, Kind>>;

}  // namespace kiln::expr::grammar

#pragma once

#include <type_traits>

// proto.hpp as a whole takes four times as long to compile.
#include <boost/proto/args.hpp>
#include <boost/proto/domain.hpp>
#include <boost/proto/expr.hpp>
#include <boost/proto/extends.hpp>
#include <boost/proto/generate.hpp>
#include <boost/proto/matches.hpp>

#include <kiln/expr/facts.hpp>

namespace kiln {
template <class Tree>
class expression;
}

namespace kiln::expr {

namespace proto = boost::proto;

/// The tag of every node. It carries the node's facts, so no rule needs to look deeper than a node's children.
template <class Operation, facts Facts>
struct tag {
  using operation = Operation;
  static constexpr facts known = Facts;
};

/// Matches a node that has one of the ranks.
template <rank... Ranks>
struct of_rank : proto::switch_<of_rank<Ranks...>> {
  template <class Tag>
  struct case_ : proto::not_<proto::_> {};

  template <class Operation, facts Facts>
  requires((Facts.rank == Ranks) || ...) struct case_<tag<Operation, Facts>> : proto::_ {
  };
};

using a_scalar = of_rank<rank::scalar>;
using a_vector = of_rank<rank::vector>;
using a_matrix = of_rank<rank::matrix>;
using an_array = of_rank<rank::vector, rank::matrix>;
using any_node = of_rank<rank::scalar, rank::vector, rank::matrix>;

template <class Operand>
using one = proto::unary_expr<proto::_, Operand>;
template <class Left, class Right>
using two = proto::binary_expr<proto::_, Left, Right>;
template <class Operand>
using all_are = proto::nary_expr<proto::_, proto::vararg<Operand>>;

/// Vectors and matrices do not mix, and scalars go with either.
struct element_wise_rule
    : proto::or_<all_are<of_rank<rank::scalar, rank::vector>>, all_are<of_rank<rank::scalar, rank::matrix>>> {};
struct scaling_rule : proto::or_<two<a_scalar, any_node>, two<any_node, a_scalar>> {};
struct product_rule : proto::or_<two<a_matrix, an_array>, two<a_vector, a_matrix>> {};

/// Children are held by value, so that an expression can be kept or returned. No tag of Proto's own is in the
/// grammar, which turns Proto's operators off.
struct domain : proto::domain<proto::pod_generator<expression>, any_node> {
  template <class Child>
  struct as_child : proto_base_domain::as_expr<Child> {};
};

/// Not a concept, whose failure compilers explain at length.
template <class Node, class Rule>
inline constexpr bool obeys = proto::matches<Node, Rule>::value || Node::proto_tag::known.refused;

}  // namespace kiln::expr

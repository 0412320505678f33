#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <utility>

#include <kiln/algorithms/array.hpp>
#include <kiln/expr/facts.hpp>
#include <kiln/expr/lowering.hpp>
#include <kiln/ir/rearranging.hpp>

namespace kiln::algorithms {

/// An expression, which shares its parts and keeps its arrays alive. A host number takes the precision of what it
/// meets.
class term {
 public:
  term(const array& elements) : term(elements.type(), {.op = ir::opcode::load, .leaf = {elements.ref}}) {
    if (elements.region != ir::triangle::none) *this = within(elements.region, *this);
  }
  term(number value) : top_{nullptr, element_type::complex128, value} {}
  term(double value) : top_{nullptr, element_type::float64, value} {}
  template <std::integral Integer>
  term(Integer value) : top_{nullptr, element_type::int64, static_cast<double>(value)} {}

  element_type type() const { return top_.type; }
  bool is_number() const { return top_.operation == nullptr; }

  /// A number in `wanted`, and anything else as it is.
  term taken_as(element_type wanted) const {
    term taken = *this;
    if (is_number()) taken.top_.type = wanted;
    return taken;
  }

  /// Any node of the IR but a leaf. Its `detail` is a reducer, or for a `where` of one input the triangle that it
  /// keeps.
  static term of(ir::opcode op, element_type type, std::initializer_list<term> inputs, std::uint16_t detail = 0) {
    node made{.op = op, .detail = detail};
    for (const term& each : inputs) made.in[made.arity++] = each.top_;
    return {type, std::move(made)};
  }

  /// An array of one element, which fits any shape.
  static term scalar(const array& element) {
    return {element.type(), {.op = ir::opcode::load, .detail = 1, .leaf = {element.ref}}};
  }

  /// 0, 1, 2 and so on, as int64.
  static term iota(std::int64_t count) { return {element_type::int64, {.op = ir::opcode::index, .count = count}}; }

  static term sparse_product(std::shared_ptr<const expr::sparse_leaf> A, const term& X) {
    const element_type type = ir::promote(A->values.at.type, X.type());
    return {type, {.op = ir::opcode::sparse_product, .arity = 1, .in = {X.top_}, .sparse = std::move(A)}};
  }

  static term within(ir::triangle region, const term& A) {
    return of(ir::opcode::where, A.type(), {A}, static_cast<std::uint16_t>(region));
  }

  ir::node_id lowered(expr::lowering& out) const {
    shared_nodes known;
    return lower(top_, out, known);
  }

 private:
  struct node;

  /// A number has no node, since a primitive takes a dozen of them for each launch.
  struct part {
    std::shared_ptr<const node> operation;
    element_type type;
    number value{};
  };

  struct node {
    ir::opcode op;
    std::uint16_t detail = 0;
    std::size_t arity = 0;
    std::array<part, 3> in{};
    expr::array_leaf leaf{};
    std::int64_t count = 0;
    std::shared_ptr<const expr::sparse_leaf> sparse{};
  };

  /// A node that is used several times is lowered once, as far as there is room to remember it.
  struct shared_nodes {
    std::array<const node*, 16> nodes;
    std::array<ir::node_id, 16> ids;
    std::size_t count = 0;
  };

  term(element_type type, node&& top) : top_{std::make_shared<const node>(std::move(top)), type} {}

  static ir::node_id lower(const part& top, expr::lowering& out, shared_nodes& known) {
    if (top.operation == nullptr) {
      ir::parameter held{{}, top.type};
      ir::encode(top.value, top.type, held.bytes.data());
      return out.builder.host_scalar(held);
    }
    for (std::size_t n = 0; n < known.count; ++n) {
      if (known.nodes[n] == top.operation.get()) return known.ids[n];
    }
    std::array<ir::node_id, 3> in = ir::inputs(ir::no_node);
    for (std::size_t n = 0; n < top.operation->arity; ++n) in[n] = lower(top.operation->in[n], out, known);
    const ir::node_id id = append(*top.operation, top.type, in, out);
    if (top.operation.use_count() > 1 && known.count < known.nodes.size()) {
      known.nodes[known.count] = top.operation.get();
      known.ids[known.count++] = id;
    }
    return id;
  }

  static ir::node_id append(const node& top, element_type type, std::array<ir::node_id, 3> in, expr::lowering& out) {
    using ir::opcode;
    ir::builder& to = out.builder;
    if (ir::is_reduction(top.op)) return to.reduce(top.op, static_cast<ir::reducer>(top.detail), type, in[0]);
    if (top.op == opcode::where && top.arity == 1)
      return to.keep_triangle(in[0], static_cast<ir::triangle>(top.detail));
    switch (top.op) {
      case opcode::load: return out.load(top.leaf, top.detail != 0);
      case opcode::index: return to.positions(top.count, 1);
      case opcode::transpose: return to.transpose(in[0]);
      case opcode::stretch: return to.each_col(in[0]);
      case opcode::scan: return to.scan(static_cast<ir::reducer>(top.detail), type, in[0]);
      case opcode::product: return to.product(type, in[0], in[1]);
      case opcode::sparse_product: return out.sparse_product(type, *top.sparse, in[0]);
      case opcode::reindex: return ir::gathered_rows(to, in[0], in[1]);
      default: return to.element_wise(top.op, type, in);
    }
  }

  part top_;
};

/// A number as it is beside values of the type `peer`.
inline term beside(element_type peer, const term& x) {
  return x.taken_as(ir::arithmetic_type(expr::adapted(x.type(), expr::facts{}.with(peer))));
}

/// A row of ir/operations.def, by its type rule.
inline term apply(ir::opcode op, const term& x) {
  const ir::operation row = ir::operation_of(op);
  const element_type type = row.rule == ir::type_rule::real_part ? ir::real_type(x.type()) : x.type();
  return term::of(op, row.yields_truth() ? element_type::boolean : type, {x});
}

inline term apply(ir::opcode op, const term& x, const term& y) {
  const term left = y.is_number() ? x : beside(y.type(), x);
  const term right = beside(left.type(), y);
  const bool is_truth = ir::operation_of(op).yields_truth();
  return term::of(op, is_truth ? element_type::boolean : ir::promote(left.type(), right.type()), {left, right});
}

inline term where(const term& condition, const term& yes, const term& no) {
  const term first = no.is_number() ? yes : beside(no.type(), yes);
  const term second = beside(first.type(), no);
  return term::of(ir::opcode::where, ir::promote(first.type(), second.type()), {condition, first, second});
}

// Element by element.
inline term operator+(const term& x, const term& y) { return apply(ir::opcode::add, x, y); }
inline term operator-(const term& x, const term& y) { return apply(ir::opcode::subtract, x, y); }
inline term operator*(const term& x, const term& y) { return apply(ir::opcode::multiply, x, y); }
inline term operator/(const term& x, const term& y) { return apply(ir::opcode::divide, x, y); }
inline term max(const term& x, const term& y) { return apply(ir::opcode::maximum, x, y); }
inline term logb(const term& x) { return apply(ir::opcode::logb, x); }
inline term abs(const term& x) { return apply(ir::opcode::abs, x); }
inline term real(const term& x) { return apply(ir::opcode::real, x); }
inline term imag(const term& x) { return apply(ir::opcode::imag, x); }
inline term conj(const term& x) { return ir::is_complex(x.type()) ? apply(ir::opcode::conj, x) : x; }
inline term cast(element_type type, const term& x) { return term::of(ir::opcode::cast, type, {x}); }

inline term trans(const term& A) { return term::of(ir::opcode::transpose, A.type(), {A}); }
inline term herm(const array& A) { return conj(trans(A)); }
inline term each_col(const term& x) { return term::of(ir::opcode::stretch, x.type(), {x}); }
inline term prod(const term& A, const term& B) {
  return term::of(ir::opcode::product, ir::promote(A.type(), B.type()), {A, B});
}

/// `scope` is reduce_all or reduce_rows.
inline term reduced(ir::opcode scope, ir::reducer kind, const term& x) {
  const element_type type = ir::finds_index(kind)       ? element_type::int64
                            : kind == ir::reducer::norm ? ir::real_type(x.type())
                                                        : x.type();
  return term::of(scope, type, {x}, static_cast<std::uint16_t>(kind));
}

inline term row_sum(const term& A) { return reduced(ir::opcode::reduce_rows, ir::reducer::sum, A); }
inline term col_sum(const term& A) { return row_sum(trans(A)); }
inline term col_max(const term& A) { return reduced(ir::opcode::reduce_rows, ir::reducer::maximum, trans(A)); }
inline term dot(const term& x, const term& y) { return reduced(ir::opcode::reduce_all, ir::reducer::sum, conj(x) * y); }
inline term norm_2(const term& x) { return reduced(ir::opcode::reduce_all, ir::reducer::norm, x); }

/// From -1/2 to 1/2, and the same on every run.
inline term noise(element_type type, std::int64_t length, std::int64_t seed) {
  return term::of(ir::opcode::random_uniform, ir::real_type(type), {term::iota(length), seed}) - 0.5;
}

/// Down the columns.
inline term cumsum(const term& x) {
  return term::of(ir::opcode::scan, expr::summed(x.type()), {x}, static_cast<std::uint16_t>(ir::reducer::sum));
}

/// How many of `truths` hold.
inline term count(const term& truths) {
  return term::of(ir::opcode::reduce_all, element_type::int64, {truths}, static_cast<std::uint16_t>(ir::reducer::sum));
}

struct assignment {
  array to;
  term value;
};

/// Room to lower one statement of an algorithm. The builder refuses any that outgrows it.
using statement_room = expr::lowering::memory<24, 8>;

/// Runs up to eight assignments, as `kiln::fuse` does. A number fills its destination.
inline void fuse(std::initializer_list<assignment> assignments) {
  statement_room room;
  expr::lowering out(room, expr::lowering::purpose::run);
  for (const auto& [to, value] : assignments)
    out.assign({.view = {to.ref}, .region = to.region}, beside(to.type(), value).lowered(out));
  out.run();
}

inline void assign(const array& to, const term& value) { fuse({{to, value}}); }
inline void operator+=(const array& to, const term& value) { assign(to, array(to.ref) + value); }
inline void operator-=(const array& to, const term& value) { assign(to, array(to.ref) - value); }

/// The value in memory of its own, with the shape, type and context of `peer`.
inline array stored(const term& value, const array& peer) {
  array made = runtime::allocate(detail::access::engine(peer.where()), {peer.type(), peer.rows(), peer.cols()});
  assign(made, value);
  return made;
}
inline array stored(const array& A) { return stored(A, A); }

/// Of a scalar. It waits.
inline number value_of(const term& x, const context& where) {
  const array element = runtime::allocate(detail::access::engine(where), {x.type(), 1, 1});
  assign(element, x);
  return value_of(element);
}

}  // namespace kiln::algorithms

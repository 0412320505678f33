#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/ir/plan.hpp>
#include <kiln/ir/sparse_layout.hpp>
#include <kiln/planner/form.hpp>
#include <kiln/planner/fusion.hpp>
#include <kiln/planner/subexpressions.hpp>
#include <kiln/planner/typing.hpp>
#include <kiln/planner/values.hpp>

namespace kiln::planner {

/// Turns assignments into steps. Each product and reduction becomes a step that fills a temporary, and the rest of an
/// assignment becomes an element-wise step; step_fuser then merges what it can.
class lowering {
 public:
  /// No step will have more than `max_words` words of arguments, which is at least 40.
  lowering(const form& source, std::size_t max_words)
      : source_(source),
        first_equal_(first_equal_nodes(source)),
        computed_(source.nodes.size()),
        diagonals_(source.nodes.size(), ir::no_value),
        swept_(source.nodes.size(), ir::no_value),
        values_(plan_),
        fuser_(plan_, source.assignments, max_words),
        max_value_words_(max_words / 2 - 5) {
    plan_.arrays = source.operands;
    plan_.operand_count = source.operands.size();
    plan_.batched = source.batched;
    plan_.extent_count = source.extent_count;
  }

  ir::plan run() {
    for (const ir::assignment& each : source_.assignments) assign(each.destination, each.source, each.region);
    fuser_.drop_unread_work();
    return plan_;
  }

 private:
  using axis = ir::axis;
  using opcode = ir::opcode;

  /// The indices that pick a node's row and column.
  struct axes {
    coordinate row;
    coordinate col;

    bool is_diagonal() const { return is_plain() && row.axis == col.axis && row.axis != axis::none; }
    bool is_plain() const { return row.computed == ir::no_value && col.computed == ir::no_value; }
    int rank() const { return (row.axis != axis::none ? 1 : 0) + (col.axis != axis::none ? 1 : 0); }
  };

  /// A node that a temporary holds.
  struct stored {
    ir::array_id array = ir::no_value;
    bool transposed = false;
  };

  struct heavy_use {
    std::size_t node;
    axes at;
    ir::extent_id diagonal = ir::extent_any;  ///< if only the diagonal is read, its length
  };

  const ir::node& node(std::size_t id) const { return source_.nodes[id]; }
  static bool is_single(ir::extent_id extent) { return extent == ir::extent_one || extent == ir::extent_any; }

  axes narrowed(std::size_t id, axes at) const {
    return {is_single(node(id).rows) ? coordinate() : at.row, is_single(node(id).cols) ? coordinate() : at.col};
  }

  static axes for_input(const ir::node& parent, axes at) {
    if (parent.op == opcode::transpose) return {at.col, at.row};
    return parent.op == opcode::diagonal ? axes{at.row, at.row} : at;
  }

  /// Gives a step its domain. A single row is walked by i, as a vector is, so that the two can fuse.
  static axes set_domain(ir::step& work, ir::extent_id rows, ir::extent_id cols) {
    const bool one_row = rows == ir::extent_one;
    work.rows = one_row ? cols : rows;
    work.cols = one_row ? rows : cols;
    return one_row ? axes{axis::none, axis::i} : axes{axis::i, axis::j};
  }

  ir::array_id temporary(ir::element_type type, ir::extent_id rows, ir::extent_id cols) {
    if (rows == ir::extent_any) rows = ir::extent_one;
    if (cols == ir::extent_any) cols = ir::extent_one;
    const bool one_row = rows == ir::extent_one;
    std::uint8_t flags = ir::array_facts::gapless | ir::array_facts::starts_aligned;
    if (one_row || cols == ir::extent_one || plan_.in_fours(rows)) flags |= ir::array_facts::aligned;
    const ir::stride_class next_col = one_row ? ir::stride_class::unit : ir::stride_class::general;
    plan_.arrays.push_back({0, rows, cols, ir::arithmetic_type(type),
                            one_row ? ir::stride_class::zero : ir::stride_class::unit,
                            cols == ir::extent_one ? ir::stride_class::zero : next_col, flags});
    return plan_.arrays.size() - 1;
  }

  void assign(ir::array_id destination, std::size_t root, ir::triangle region) {
    const ir::array_facts to = plan_.arrays[destination];
    if (to.rows == ir::extent_zero || to.cols == ir::extent_zero) return;
    const bool scatters = node(root).op == opcode::scatter;
    if (region == ir::triangle::none && !scatters &&
        (swept(destination, root, {axis::i, axis::j}) || swept(destination, root, {axis::j, axis::i})))
      return;
    ir::step work;
    const axes at = set_domain(work, to.rows, to.cols);
    ir::value_id source = values_.widened(lower_section(scatters ? node(root).in[0] : root, at, true), to.type);
    const axes place = scatters ? mapped(node(root), at) : at;
    const ir::value_id target = values_.load(destination, place.row, place.col);
    if (node(root).op == opcode::output && source == target) return;
    if (to.rows == ir::extent_one) region = ir::transposed(region);

    if (fuser_.races({target}, {source})) {
      const ir::value_id buffer = values_.load(temporary(to.type, to.rows, to.cols), at.row, at.col);
      work.stores = {{buffer, source, region}};
      fuser_.append(work);
      source = buffer;
    }
    work.stores = {{target, source, region}};
    fuser_.append(work);
  }

  /// Lists, inputs first, the reductions under `id` that belong to line i of a sweep, and apart from them all other
  /// heavy work.
  void collect_swept(std::size_t id, axes at, ir::step& sweep, detail::list<std::size_t>& own,
                     detail::list<heavy_use>& others) const {
    if (id == ir::no_node || computed_[first_equal_[id]].array != ir::no_value) return;
    at = narrowed(id, at);
    const ir::node& top = node(id);
    if (top.op == opcode::reduce_rows && top.leaf != 0 && at.row.axis == axis::i && top.rows == sweep.rows) {
      const ir::node& terms = node(top.in[0]);
      const bool is_real = ir::is_floating(top.type) && !ir::is_complex(terms.type);
      if (is_real && terms.cols > ir::extent_one && (sweep.depth == ir::extent_one || sweep.depth == terms.cols)) {
        sweep.depth = terms.cols;
        if (own.contains(first_equal_[id])) return;
        collect_swept(top.in[0], {axis::i, axis::j}, sweep, own, others);
        return own.push_back(first_equal_[id]);
      }
    }
    if (ir::is_heavy(top.op) || top.op == opcode::reindex) return collect_heavy(id, at, others);
    for (const ir::node_id input : top.in) collect_swept(input, for_input(top, at), sweep, own, others);
  }

  /// Makes one step of an assignment that reduces lines and then goes over them again, if that can be done. The lines
  /// are those that `at` gives to i.
  bool swept(ir::array_id destination, std::size_t root, axes at) {
    const ir::array_facts to = plan_.arrays[destination];
    ir::step work;
    work.core = ir::core_kind::sweep;
    work.rows = at.row.axis == axis::i ? to.rows : to.cols;
    work.depth = work.cols = at.row.axis == axis::i ? to.cols : to.rows;
    detail::list<std::size_t> own;
    detail::list<heavy_use> others;
    if (work.rows != ir::extent_one) collect_swept(root, at, work, own, others);
    if (own.size() < (work.cols == ir::extent_one ? 2 : 1)) return false;
    // Element-wise work on a product is cheapest as its epilogue.
    for (const heavy_use& use : others) {
      if (use.at.rank() == 2 && work.cols != ir::extent_one && !is_reduced(use.node, own)) return false;
    }
    compute_all(others, false);

    is_sweeping_ = true;
    bool goes_over_again = work.cols != ir::extent_one;
    for (const std::size_t id : own) {
      if (computed_[id].array != ir::no_value) continue;
      work.lines.push_back(
          reduction_of(node(id), {axis::i, axis::j}, temporary(node(id).type, work.rows, ir::extent_one)));
      swept_[id] = values_.leaf(opcode::result, node(id).type, work.lines.back().key);
      for (const ir::value_id leaf : plan_.leaves({work.lines.back().term}))
        goes_over_again = goes_over_again || plan_.values[leaf].op == opcode::result;
    }
    work.stores = {{values_.load(destination, at.row, at.col), values_.widened(lower(root, at), to.type)}};
    is_sweeping_ = false;
    for (const std::size_t id : own) swept_[id] = ir::no_value;

    const std::uint16_t layout = ir::sweeps_across(plan_, work) ? ir::lines_fit_across : ir::lines_fit_along;
    for (const std::size_t id : own) {
      if ((node(id).leaf & layout) == 0) return false;
    }
    const ir::value_id target = work.stores.front().target;
    if (work.lines.empty() || !goes_over_again || !fuser_.fits(work) || fuser_.races({target}, ir::read_roots(work)))
      return false;
    fuser_.append(work);
    return true;
  }

  /// Whether a node lies under any of some others.
  bool is_reduced(std::size_t id, const detail::list<std::size_t>& reductions) const {
    detail::list<heavy_use> uses;
    for (const std::size_t each : reductions) collect_heavy(node(each).in[0], {axis::i, axis::j}, uses);
    for (const heavy_use& use : uses) {
      if (first_equal_[use.node] == first_equal_[id]) return true;
    }
    return false;
  }

  /// Lowers what one kernel evaluates at each element. The products and reductions under it come first, those with a
  /// result for each element last, since only the step just before can take the element-wise work in.
  ir::value_id lower_section(std::size_t root, axes at, bool is_stored) {
    detail::list<heavy_use> uses;
    const bool is_repeated = !is_single(node(root).rows) && !is_single(node(root).cols);
    if (!is_sweeping_ && is_repeated) compute_costly_vectors(root);
    if (!is_sweeping_) collect_heavy(root, at, uses);
    compute_all(uses, is_stored);
    return lower(root, at);
  }

  /// A function of a vector of sums is taken once, as their epilogue, rather than for each element of a matrix.
  /// One that `is_guarded` by a condition stays with that if it may report a fault.
  void compute_costly_vectors(std::size_t id, bool is_guarded = false) {
    if (id == ir::no_node || computed_[first_equal_[id]].array != ir::no_value) return;
    const ir::node& top = node(id);
    if (ir::is_heavy(top.op) || top.op == opcode::reindex || top.op == opcode::diagonal) return;
    if (top.cols != ir::extent_one || top.rows == ir::extent_any) {
      const bool guards = top.op == opcode::where || top.op == opcode::logical_and || top.op == opcode::logical_or;
      for (std::size_t n = 0; n < top.in.size(); ++n)
        compute_costly_vectors(top.in[n], is_guarded || (guards && n > 0));
      return;
    }
    if (is_guarded && has_integer_work(id)) return;
    if (top.rows <= ir::extent_one || !ir::is_floating(top.type) || top.type == ir::element_type::half) return;
    detail::list<heavy_use> uses;
    collect_heavy(id, {axis::i, axis::none}, uses);
    const auto gives_lines = [](const heavy_use& use) { return use.at.rank() == 1; };
    if (is_costly(id) && std::any_of(uses.begin(), uses.end(), gives_lines)) compute_element_wise(id);
  }

  bool has_integer_work(std::size_t id) const {
    if (id == ir::no_node || ir::is_heavy(node(id).op) || node(id).in[0] == ir::no_node) return false;
    const ir::node& top = node(id);
    return top.type == ir::element_type::int32 || top.type == ir::element_type::int64 || has_integer_work(top.in[0]) ||
           has_integer_work(top.in[1]) || has_integer_work(top.in[2]);
  }

  bool is_costly(std::size_t id) const {
    if (id == ir::no_node) return false;
    const ir::node& top = node(id);
    if (top.op == opcode::user || top.op == opcode::divide || ir::operation_of(top.op).is_function()) return true;
    return ir::operation_of(top.op).arity != 0 &&
           (is_costly(top.in[0]) || is_costly(top.in[1]) || is_costly(top.in[2]));
  }

  void compute_all(const detail::list<heavy_use>& uses, bool is_stored) {
    for (int rank = 0; rank <= 2; ++rank) {
      for (const heavy_use& use : uses) {
        if (use.at.rank() != rank) continue;
        if (!ir::is_heavy(node(use.node).op)) {
          compute_element_wise(use.node);
        } else if (use.diagonal != ir::extent_any && node(use.node).op == opcode::product) {
          compute_diagonal(use.node, use.diagonal);
        } else {
          compute_heavy(use.node, is_stored && use.at.row.axis == axis::j && use.at.col.axis == axis::i);
        }
      }
    }
  }

  /// `diagonal` is the length of the one that `at` walks, if it does.
  void collect_heavy(std::size_t id, axes at, detail::list<heavy_use>& uses,
                     ir::extent_id diagonal = ir::extent_any) const {
    if (id == ir::no_node || computed_[first_equal_[id]].array != ir::no_value) return;
    at = narrowed(id, at);
    const ir::node& top = node(id);
    if (top.op == opcode::diagonal) diagonal = top.rows;
    if (!at.is_diagonal() && top.op != opcode::diagonal) diagonal = ir::extent_any;
    if (is_nested(id)) {
      // Each element of a factor is read many times, so it is computed once.
      for (const ir::node_id factor : {top.in[0], top.in[1]}) {
        const std::size_t inner = without_transposes(factor);
        if (node(inner).op != opcode::load) uses.push_back({inner, {axis::i, axis::none}});
      }
      return;
    }
    if (ir::is_heavy(top.op)) return uses.push_back({id, at, diagonal});
    // Under a map, a kernel reads other elements than those at its own indices.
    if (top.op == opcode::reindex) at = {{at.row.axis, 0}, {at.col.axis, 0}};
    for (const ir::node_id input : top.in) collect_heavy(input, for_input(top, at), uses, diagonal);
  }

  bool is_nested(std::size_t id) const { return node(id).op == opcode::product && node(id).detail != 0; }

  std::size_t without_transposes(std::size_t id) const {
    while (node(id).op == opcode::transpose) id = node(id).in[0];
    return id;
  }

  ir::value_id lower(std::size_t id, axes at) {
    at = narrowed(id, at);
    // A scalar keeps its own slot, so that a kernel's text does not depend on which scalars happen to be equal.
    const ir::node& current = node(id).op == opcode::parameter ? node(id) : node(first_equal_[id]);
    if (const stored held = computed_[first_equal_[id]]; held.array != ir::no_value) {
      return held.transposed ? values_.load(held.array, at.col, at.row) : values_.load(held.array, at.row, at.col);
    }
    if (swept_[first_equal_[id]] != ir::no_value && at.is_plain() && at.row.axis == axis::i)
      return swept_[first_equal_[id]];
    if (diagonals_[first_equal_[id]] != ir::no_value && at.is_diagonal())
      return values_.load(diagonals_[first_equal_[id]], at.row, axis::none);
    if (is_nested(id)) {
      return values_.intern(
          {.op = opcode::product,
           .type = ir::arithmetic_type(current.type),
           .detail = current.detail,
           .in = {product_term(current, {at.row, axis::k}, {axis::k, at.col}), ir::no_value, ir::no_value},
           .leaf = node(current.in[0]).cols});
    }
    switch (current.op) {
      case opcode::load: return values_.load(current.leaf, at.row, at.col);
      case opcode::parameter:
      case opcode::extent: return values_.leaf(current.op, current.type, current.leaf);
      case opcode::index: return values_.index(at.row);
      case opcode::reindex: return lower_reindex(current, at);
      case opcode::transpose:
      case opcode::stretch:
      case opcode::diagonal: return lower(current.in[0], for_input(current, at));
      // A sum of nothing gets no temporary.
      case opcode::product:
      case opcode::sparse_product:
      case opcode::reduce_rows:
      case opcode::reduce_all:
      case opcode::zero: return values_.leaf(opcode::zero, current.type);
      default: return lower_element_wise(current, at);
    }
  }

  /// The row and the column that the maps of a reindex or a scatter give.
  axes mapped(const ir::node& parent, axes at) {
    const auto through = [&](ir::node_id map, coordinate plain) {
      return map == ir::no_node ? plain : coordinate(plain.axis, lower(map, at));
    };
    const coordinate row = through(parent.in[1], at.row);
    return {row, through(parent.in[2], at.col)};
  }

  /// A temporary under a map would still need the map's arguments, so only the outermost map may ask for one.
  ir::value_id lower_reindex(const ir::node& current, axes at) {
    const ir::value_id fused = lower(current.in[0], mapped(current, at));
    if (is_sweeping_ || !at.is_plain() || plan_.argument_words({fused}) <= max_value_words_) return fused;
    compute_element_wise(current.in[0]);
    return lower(current.in[0], mapped(current, at));
  }

  ir::value_id lower_element_wise(const ir::node& current, axes at) {
    detail::list<ir::value_id> in(3, ir::no_value);
    for (std::size_t n = 0; n < 3 && current.in[n] != ir::no_node; ++n) in[n] = lower(current.in[n], at);
    // A kernel takes only so many arguments: the input with the most goes to a temporary.
    while (!is_sweeping_ && at.is_plain() && plan_.argument_words(in) > max_value_words_) {
      std::size_t widest = 0;
      for (std::size_t n = 1; n < 3; ++n) {
        if (plan_.argument_words({in[n]}) > plan_.argument_words({in[widest]})) widest = n;
      }
      // A list is no value, so its items go instead.
      std::size_t rest = current.in[widest];
      for (; rest != ir::no_node && node(rest).op == opcode::list; rest = node(rest).in[1])
        compute_element_wise(node(rest).in[0]);
      if (rest != ir::no_node) compute_element_wise(rest);
      const ir::value_id before = std::exchange(in[widest], lower(current.in[widest], at));
      if (before == in[widest]) break;
    }
    return typed_operation(values_, current, source_.nodes, in);
  }

  void compute_element_wise(std::size_t id) {
    if (computed_[first_equal_[id]].array != ir::no_value) return;
    const ir::array_id array = temporary(node(id).type, node(id).rows, node(id).cols);
    assign(array, id, ir::triangle::none);
    computed_[first_equal_[id]] = {array, false};
  }

  /// Each element of a product's diagonal is the sum of a line of terms.
  void compute_diagonal(std::size_t id, ir::extent_id length) {
    const ir::node& product = node(id);
    ir::step work;
    work.core = ir::core_kind::lines;
    work.rows = length;
    work.depth = node(product.in[0]).cols;
    if (work.depth == ir::extent_zero || length == ir::extent_zero || diagonals_[first_equal_[id]] != ir::no_value ||
        computed_[first_equal_[id]].array != ir::no_value)
      return;
    const ir::array_id array = temporary(product.type, length, ir::extent_one);
    work.stores = {{values_.load(array, axis::i, axis::none), values_.leaf(opcode::result, product.type, array)}};
    work.lines.push_back(reduction_of(product, {axis::i, axis::j}, array));
    fuser_.append(work);
    diagonals_[first_equal_[id]] = array;
  }

  void compute_heavy(std::size_t id, bool transposed) {
    const ir::node& heavy = node(id);
    if (is_nested(id)) return compute_element_wise(id);
    if (heavy.op == opcode::output) return compute_call(id);
    const ir::node& input = node(heavy.in[0]);
    const bool of_nothing = input.cols == ir::extent_zero || input.rows == ir::extent_zero;
    if (of_nothing || computed_[first_equal_[id]].array != ir::no_value) return;
    if (heavy.op == opcode::sparse_product) return compute_sparse_product(id);

    const ir::array_id array =
        transposed ? temporary(heavy.type, heavy.cols, heavy.rows) : temporary(heavy.type, heavy.rows, heavy.cols);
    ir::step work;
    const axes at = set_domain(work, plan_.arrays[array].rows, plan_.arrays[array].cols);
    const ir::store result{values_.load(array, at.row, at.col), values_.leaf(opcode::result, heavy.type, array)};
    // The product families take a batch of small matrix-vector products in far fewer groups.
    const bool is_matrix_product = heavy.op == opcode::product && (work.cols != ir::extent_one || source_.batched);
    const bool to_scalar = work.rows == ir::extent_one && !is_matrix_product;
    (to_scalar ? work.finish : work.stores).push_back(result);
    if (is_matrix_product) {
      set_product(work, heavy, transposed != (at.col.axis == axis::i), array);
    } else if (heavy.op == opcode::scan) {
      const axes walk = transposed ? axes{at.col, at.row} : at;
      work.core = ir::core_kind::scan;
      work.scanned = walk.row.axis;
      work.lines.push_back(reduction_of(heavy, walk, array));
    } else if (to_scalar) {
      const axes walk = set_domain(work, input.rows, input.cols);
      work.totals.push_back(reduction_of(heavy, walk, array));
    } else {
      work.core = ir::core_kind::lines;
      work.depth = input.cols;
      work.lines.push_back(reduction_of(heavy, {axis::i, axis::j}, array));
    }
    fuser_.append(work);
    computed_[first_equal_[id]] = {array, transposed};
  }

  void compute_sparse_product(std::size_t id) {
    const ir::node& product = node(id);
    ir::step work;
    work.core = ir::core_kind::sparse;
    work.rows = product.rows;
    work.cols = product.cols;
    work.depth = node(product.in[0]).rows;
    work.product_type = product.type;
    work.product_key = temporary(product.type, product.rows, product.cols);
    for (std::size_t rest = product.in[1]; rest != ir::no_node; rest = node(rest).in[1])
      work.arguments.push_back(lower(node(rest).in[0], {axis::k, axis::none}));
    work.left = values_.arithmetic(opcode::plain_multiply, product.type, work.arguments[ir::sparse::values],
                                   lower_section(product.in[0], {axis::i, axis::j}, false));
    work.stores = {{values_.load(work.product_key, axis::i, axis::j),
                    values_.leaf(opcode::result, product.type, work.product_key)}};
    fuser_.append(work);
    computed_[first_equal_[id]] = {work.product_key, false};
  }

  /// A primitive works on its arrays where they lie. One that is an expression, lies otherwise than it needs or may
  /// overlap a result goes through a temporary.
  void compute_call(std::size_t output) {
    if (computed_[first_equal_[output]].array != ir::no_value) return;
    const std::size_t call = node(output).in[0];
    const std::span<const ir::argument> declared = source_.callees[node(call).leaf].declared->arguments;
    detail::list<std::size_t> given;
    for (std::size_t rest = node(call).in[0]; rest != ir::no_node; rest = node(rest).in[1])
      given.push_back(node(rest).in[0]);

    detail::list<ir::array_id> arrays(given.size(), ir::no_value);
    std::uint64_t in_place = 0;  // the assignments whose destinations the kernel writes itself
    const auto lies_well = [&](std::size_t n) {
      if (node(given[n]).op != opcode::load) return false;
      const ir::array_facts& facts = plan_.arrays[node(given[n]).leaf];
      const bool is_result = declared[n].role == ir::role::read_in_place && arrays.contains(node(given[n]).leaf);
      return ((facts.overlaps & in_place) == 0 || is_result) &&
             (declared[n].layout == ir::layout::any || facts.row_stride != ir::stride_class::general);
    };
    const auto place = [&](std::size_t n) {
      if (lies_well(n)) return ir::array_id{node(given[n]).leaf};
      const ir::array_id copy = temporary(node(given[n]).type, node(given[n]).rows, node(given[n]).cols);
      if (declared[n].role != ir::role::written) assign(copy, given[n], ir::triangle::none);
      return copy;
    };
    for (std::size_t each = 0; each < source_.assignments.size(); ++each) {
      const std::size_t result = source_.assignments[each].source;
      if (node(result).op != opcode::output || node(result).in[0] != call) continue;
      const ir::array_id array = arrays[node(result).detail] = place(node(result).detail);
      if (array < plan_.operand_count) in_place |= std::uint64_t{1} << each;
      computed_[first_equal_[result]] = {array, false};
    }

    ir::step work;
    work.core = ir::core_kind::primitive;
    work.callee = node(call).leaf;
    for (std::size_t n = 0; n < given.size(); ++n) {
      const bool is_number = declared[n].role == ir::role::number;
      work.arguments.push_back(is_number
                                   ? lower(given[n], {})
                                   : values_.load(declared[n].is_result() ? arrays[n] : place(n), axis::i, axis::j));
      if (declared[n].is_result()) work.outputs.push_back(work.arguments.back());
    }
    fuser_.append(work);
  }

  /// The triangle outside which a node is zero by its structure, whatever it is then scaled by.
  ir::triangle region_of(std::size_t id) const {
    const ir::node& top = node(id);
    const auto is_scalar = [&](std::size_t n) {
      return is_single(node(top.in[n]).rows) && is_single(node(top.in[n]).cols);
    };
    switch (top.op) {
      case opcode::where: return static_cast<ir::triangle>(top.detail);
      case opcode::transpose: return ir::transposed(region_of(top.in[0]));
      case opcode::cast:
      case opcode::negate:
      case opcode::conj:
      case opcode::real:
      case opcode::imag:
      case opcode::abs: return region_of(top.in[0]);
      case opcode::multiply:
        return is_scalar(0) ? region_of(top.in[1]) : is_scalar(1) ? region_of(top.in[0]) : ir::triangle::none;
      case opcode::divide: return is_scalar(1) ? region_of(top.in[0]) : ir::triangle::none;
      default: return ir::triangle::none;
    }
  }

  /// `term` inside a triangle, and zero outside it.
  ir::value_id within(ir::triangle region, axes at, ir::value_id term) {
    if (region == ir::triangle::none) return term;
    const ir::value_id row = values_.index(at.row);
    const ir::value_id col = values_.index(at.col);
    const bool is_upper = region == ir::triangle::upper;
    const ir::value_id inside =
        values_.apply(opcode::less_equal, ir::element_type::int32, is_upper ? row : col, is_upper ? col : row);
    const ir::element_type type = values_.type_of(term);
    return values_.intern({.op = opcode::where, .type = type, .in = {inside, term, values_.leaf(opcode::zero, type)}});
  }

  ir::value_id product_term(const ir::node& product, axes left_at, axes right_at) {
    const ir::value_id left = lower(product.in[0], left_at);
    const ir::value_id right = lower(product.in[1], right_at);
    const opcode times = ir::is_floating(product.type) ? opcode::plain_multiply : opcode::multiply;
    const ir::value_id term = within(region_of(product.in[0]), narrowed(product.in[0], left_at),
                                     values_.arithmetic(times, product.type, left, right));
    return within(region_of(product.in[1]), narrowed(product.in[1], right_at), term);
  }

  /// A product with a single row or column is the sum of element-wise products, like any other reduction.
  ir::reduction reduction_of(const ir::node& heavy, axes at, ir::array_id key) {
    if (heavy.op == opcode::product) {
      if (!is_single(heavy.rows) || !is_single(heavy.cols)) {
        for (const ir::node_id factor : {heavy.in[0], heavy.in[1]}) compute_costly_vectors(factor);
      }
      lower_section(heavy.in[0], at, false);
      lower_section(heavy.in[1], {at.col, at.row}, false);
      return {ir::reducer::inner_product, product_term(heavy, at, {at.col, at.row}), key};
    }
    const auto kind = static_cast<ir::reducer>(heavy.detail);
    const ir::value_id term = lower_section(heavy.in[0], at, false);
    const bool complex_norm = kind == ir::reducer::norm && ir::is_complex(values_.type_of(term));
    return {kind, ir::finds_index(kind) || complex_norm ? term : values_.widened(term, heavy.type), key};
  }

  void set_product(ir::step& work, const ir::node& product, bool transposed, ir::array_id key) {
    work.core = ir::core_kind::product;
    work.depth = node(product.in[0]).cols;
    work.product_key = key;
    work.product_type = product.type == ir::element_type::boolean ? ir::element_type::int32 : product.type;
    const ir::value_id left = product_operand(product.in[0], {axis::i, axis::j}, product.type);
    const ir::value_id right = product_operand(product.in[1], {axis::j, axis::i}, product.type);
    work.left = transposed ? right : left;
    work.right = transposed ? left : right;
    if (!ir::is_floating(product.type)) return;
    (transposed ? work.right_region : work.left_region) = region_of(product.in[0]);
    (transposed ? work.left_region : work.right_region) = ir::transposed(region_of(product.in[1]));
  }

  ir::value_id product_operand(std::size_t id, axes at, ir::element_type type) {
    // Work on an inner product's result is done once, as its epilogue, instead of each time this product reads it.
    const std::size_t inner = without_transposes(id);
    detail::list<heavy_use> uses;
    if (!ir::is_heavy(node(inner).op)) collect_heavy(inner, {axis::i, axis::j}, uses);
    for (const heavy_use& use : uses) {
      if (use.at.rank() < 2) continue;
      compute_element_wise(inner);
      break;
    }
    return values_.rounded(lower_section(id, at, false), type);
  }

  const form& source_;
  detail::list<std::size_t> first_equal_;
  detail::list<stored> computed_;
  detail::list<ir::array_id> diagonals_;  ///< the temporaries that hold those of products
  detail::list<ir::value_id> swept_;      ///< the results of the sweep that is being lowered
  bool is_sweeping_ = false;
  ir::plan plan_;
  value_table values_;
  step_fuser fuser_;
  std::size_t max_value_words_;
};

/// A limit below 40 words counts as 40, since cutting a statement into smaller steps than that might never end.
inline ir::plan make_plan(const form& source, std::size_t max_words) {
  return lowering(source, std::max<std::size_t>(max_words, 40)).run();
}

}  // namespace kiln::planner

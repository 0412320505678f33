#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/ir/node.hpp>

namespace kiln::ir {

/// The two indices that a kernel runs over. In a product's operands and a line's terms, `j` is the depth. `k` is that
/// of a product which is nested in a value.
enum class axis : std::uint8_t { none, i, j, k };

constexpr axis other(axis one) { return one == axis::i ? axis::j : axis::i; }

/// All that a plan knows of a stride.
enum class stride_class : std::uint8_t { zero, unit, general };

/// All that a plan knows of an operand or a temporary.
struct array_facts {
  std::uint64_t overlaps;  ///< bit n is set if it may overlap the destination of assignment n
  extent_id rows;
  extent_id cols;
  element_type type;
  stride_class row_stride;
  stride_class col_stride;
  std::uint8_t flags;

  static constexpr std::uint8_t gapless = 1;  ///< one run of elements, by columns or by rows
  static constexpr std::uint8_t aligned = 2;  ///< each line with unit stride starts at a multiple of 16 bytes
  static constexpr std::uint8_t rows_in_fours = 4;
  static constexpr std::uint8_t cols_in_fours = 8;
  static constexpr std::uint8_t starts_aligned = 16;

  constexpr bool is(std::uint8_t flag) const { return (flags & flag) != 0; }
};
static_assert(sizeof(array_facts) == 16);

using value_id = std::size_t;
using array_id = std::size_t;
inline constexpr value_id no_value = static_cast<value_id>(-1);

/// A leaf or an element-wise operation, in an arithmetic type. Equal values share one id.
struct value {
  opcode op = opcode::zero;
  element_type type = element_type::int32;
  std::uint16_t detail = 0;
  std::array<value_id, 3> in{no_value, no_value, no_value};
  std::size_t leaf = 0;  ///< the array of an access, a stride or a result, a parameter's slot, or an extent's id
  /// The index that picks a load's row, or that an indexed element's row mostly follows; for opcode::index, the index.
  axis row = axis::none;
  axis col = axis::none;
};

struct reduction {
  reducer kind;
  value_id term;
  array_id key;  ///< the leaf of the opcode::result that stands for it
};

struct store {
  value_id target;  ///< the load that would read the element back
  value_id source;
  triangle region = triangle::none;  ///< upper is i <= j
};

enum class core_kind : std::uint8_t { none, lines, product, primitive, sweep, scan, sparse };

/// What one kernel does, helpers aside. In order:
///  1. the core sums over `depth`, giving a result for each (i, j) of `rows` x `cols`;
///  2. at each (i, j), `stores` are written and the terms of `totals` are gathered, every load coming first;
///  3. once, `finish` writes scalars that are made from the totals.
/// In a sweep, a line's term may use the results of earlier `lines`, and `cols` is one or the depth.
/// A scan has one of `lines`, whose result at (i, j) takes in the terms up to there along `scanned`.
/// A sparse core has the parts of its matrix as `arguments`. It sums `left`, in which k is an entry and i its column.
/// A primitive's step has only the last three members.
struct step {
  extent_id rows = extent_one;
  extent_id cols = extent_one;
  extent_id depth = extent_one;

  core_kind core = core_kind::none;
  detail::list<reduction> lines;
  axis scanned = axis::none;
  value_id left = no_value;   ///< over (row, depth)
  value_id right = no_value;  ///< over (column, depth), so that the two operands are alike
  /// Outside these an operand has structural zeros, which meet no infinity or NaN. Upper is line <= depth.
  triangle left_region = triangle::none;
  triangle right_region = triangle::none;
  array_id product_key = 0;
  element_type product_type = element_type::float32;  ///< half where both operands are

  detail::list<store> stores;
  detail::list<reduction> totals;
  detail::list<store> finish;

  std::size_t callee = 0;
  detail::list<value_id> arguments;  ///< a load or a parameter for each
  detail::list<value_id> outputs;    ///< those of them that it writes

  bool has_triangular_operand() const { return left_region != triangle::none || right_region != triangle::none; }
};

/// Steps that carry out a program. It serves every program that has the same form.
struct plan {
  detail::list<array_facts> arrays;  ///< the program's operands, then temporaries, which are gapless by columns
  std::size_t operand_count = 0;
  bool batched = false;
  std::size_t extent_count = 0;
  detail::list<value> values;
  detail::list<step> steps;

  /// Some values and all that they are computed from, inputs first.
  detail::list<value_id> needed(const detail::list<value_id>& roots) const {
    detail::list<char> is_needed(values.size());
    for (const value_id root : roots) {
      if (root != no_value) is_needed[root] = 1;
    }
    for (value_id id = values.size(); id-- > 0;) {
      for (const value_id input : values[id].in) {
        if (is_needed[id] != 0 && input != no_value) is_needed[input] = 1;
      }
    }
    detail::list<value_id> found;
    for (value_id id = 0; id < values.size(); ++id) {
      if (is_needed[id] != 0) found.push_back(id);
    }
    return found;
  }

  /// The distinct leaves, indexed elements and nested products under some values.
  detail::list<value_id> leaves(detail::list<value_id> pending) const {
    detail::list<value_id> found;
    detail::list<char> seen(values.size());
    while (!pending.empty()) {
      const value_id id = pending.back();
      pending.pop_back();
      if (id == no_value || seen[id] != 0) continue;
      seen[id] = 1;
      const opcode op = values[id].op;
      if (values[id].in[0] == no_value || op == opcode::indexed || op == opcode::product) found.push_back(id);
      for (const value_id input : values[id].in) pending.push_back(input);
    }
    return found;
  }

  /// How many words of 8 bytes a kernel's arguments need, at most, for some values.
  std::size_t argument_words(const detail::list<value_id>& roots) const {
    std::size_t words = 0;
    for (const value_id id : leaves(roots)) {
      const opcode op = values[id].op;
      if (is_access(op)) words += batched ? 5 : 4;
      if (op == opcode::parameter) words += values[id].type == element_type::complex128 ? 3U : 1U;
      if (op == opcode::extent || op == opcode::stride || op == opcode::product) ++words;
    }
    return words;
  }

  detail::list<value_id> loads(const detail::list<value_id>& roots) const {
    detail::list<value_id> found;
    for (const value_id id : leaves(roots)) {
      if (is_access(values[id].op)) found.push_back(id);
    }
    return found;
  }

  /// How far a load moves when one index grows by one.
  stride_class stride(value_id load, axis along) const {
    const value& access = values[load];
    if (access.row == along && access.col == along) return stride_class::general;
    if (access.row == along) return arrays[access.leaf].row_stride;
    return access.col == along ? arrays[access.leaf].col_stride : stride_class::zero;
  }

  /// The index along which most of the matrices under `roots` are contiguous; `tie` if neither.
  axis contiguous_axis(const detail::list<value_id>& roots, axis tie) const {
    int votes_for_i = 0;
    for (const value_id load : loads(roots)) {
      // A nested product's left factor can then stay in registers.
      if (stride(load, axis::k) != stride_class::zero) tie = axis::i;
      const stride_class down = stride(load, axis::i);
      const stride_class across = stride(load, axis::j);
      if (down == stride_class::unit && across == stride_class::general) ++votes_for_i;
      if (across == stride_class::unit && down == stride_class::general) --votes_for_i;
    }
    if (votes_for_i == 0) return tie;
    return votes_for_i > 0 ? axis::i : axis::j;
  }

  /// Whether an int64 value is known to lie within 32 bits.
  bool is_short(value_id id) const {
    return values[id].op == opcode::cast && values[values[id].in[0]].type == element_type::int32;
  }

  /// Whether the size behind an extent's id is known to be a multiple of four.
  bool in_fours(extent_id extent) const {
    for (const array_facts& array : arrays) {
      if (array.rows == extent && array.is(array_facts::rows_in_fours)) return true;
      if (array.cols == extent && array.is(array_facts::cols_in_fours)) return true;
    }
    return false;
  }

  /// Whether vectors of `width` are known to leave no remainder of an extent.
  bool in_whole_vectors(extent_id extent, std::int64_t width) const {
    return width == 1 || (4 % width == 0 && in_fours(extent));
  }
};

inline detail::list<value_id> targets(const detail::list<store>& stores) {
  detail::list<value_id> ids;
  for (const store& each : stores) ids.push_back(each.target);
  return ids;
}

inline detail::list<value_id> sources(const detail::list<store>& stores,
                                      const detail::list<reduction>& reductions = {}) {
  detail::list<value_id> ids;
  for (const store& each : stores) ids.push_back(each.source);
  for (const reduction& each : reductions) ids.push_back(each.term);
  return ids;
}

inline detail::list<value_id> joined(detail::list<value_id> first, const detail::list<value_id>& second) {
  for (const value_id id : second) first.push_back(id);
  return first;
}

inline detail::list<value_id> core_roots(const step& work) {
  return joined(sources({}, work.lines), {work.left, work.right});
}
inline detail::list<value_id> body_roots(const step& work) { return sources(work.stores, work.totals); }
inline detail::list<value_id> read_roots(const step& work) {
  return joined(joined(joined(core_roots(work), body_roots(work)), sources(work.finish)), work.arguments);
}
inline detail::list<value_id> written(const step& work) {
  return joined(joined(targets(work.stores), targets(work.finish)), work.outputs);
}

/// Whether memory runs across the lines of a sweep.
inline bool sweeps_across(const plan& whole, const step& work) {
  return whole.contiguous_axis(joined(core_roots(work), targets(work.stores)), axis::j) == axis::i;
}

/// The triangle outside which a step has nothing to do.
inline triangle region_of(const step& work) {
  if (work.stores.empty() || !work.totals.empty()) return triangle::none;
  for (const store& each : work.stores) {
    if (each.region != work.stores.front().region) return triangle::none;
  }
  return work.stores.front().region;
}

}  // namespace kiln::ir

#pragma once

#include <cmath>
#include <kiln/algorithms/kernel.hpp>
#include <kiln/ordering/algorithms.hpp>
#include <kiln/primitives/compaction.hpp>
#include <kiln/primitives/merge_sort.hpp>
#include <kiln/primitives/radix_select.hpp>
#include <kiln/primitives/radix_sort.hpp>
#include <kiln/primitives/scatter.hpp>
#include <kiln/primitives/sorted_search.hpp>
#include <limits>

namespace kiln::algorithms {

/// The point a `share` of the way from `low` to `high`, counted from the nearer, and never beyond either.
inline term between(const term& low, const term& high, double share) {
  const term gap = high - low;
  const term near = share < 0.5 ? low + gap * share : high - gap * (1 - share);
  const term far_apart = low * (1 - share) + high * share;
  return where(apply(ir::opcode::isfinite, gap), near, far_apart);
}

/// The elements at `rank` and after it, in each column; the second is NaN if any element is.
inline std::array<term, 2> neighbours_at(const array& values, bool is_own, std::int64_t rank) {
  const std::int64_t length = values.rows();
  const std::int64_t next = std::min(rank + 1, length - 1);
  if (length < primitives::radix_select::least_length) {
    const array sorted = is_own ? values : stored(values);
    detail::sort_columns(sorted.ref, array().ref);
    const term last = trans(sorted.slice(length - 1, 1));
    return {trans(sorted.slice(rank, 1)), where(apply(ir::opcode::isnan, last), last, trans(sorted.slice(next, 1)))};
  }
  const array low = packed_workspace(values.where(), values.type(), values.cols());
  kernel<primitives::radix_select>{values}(values, low, rank);
  const term lines = trans(values);
  const term is_up_to = apply(ir::opcode::less_equal, lines, each_col(low));
  const term least_above = reduced(ir::opcode::reduce_rows, ir::reducer::minimum,
                                   where(is_up_to, std::numeric_limits<double>::infinity(), lines));
  const term count =
      term::of(ir::opcode::reduce_rows, element_type::int64, {is_up_to}, static_cast<std::uint16_t>(ir::reducer::sum));
  const term is_repeated = apply(ir::opcode::logical_and, apply(ir::opcode::less, next, count),
                                 apply(ir::opcode::equal, least_above, least_above));
  const array high = packed_workspace(values.where(), values.type(), values.cols());
  assign(high, where(is_repeated, low, least_above));
  return {low, high};
}

}  // namespace kiln::algorithms

namespace kiln::detail {

KILN_DECL void require_short_line(const char* user, std::int64_t length) {
  if (length > INT32_MAX) throw shape_error(concat({user, " takes lines of fewer than 2^31 elements, not ", length}));
}

KILN_DECL void sort_columns(const runtime::array_ref& keys, const runtime::array_ref& order) {
  if (keys.at.size() == 0) return;
  require_short_line("sorting", keys.at.rows);
  const algorithms::array values = keys, rows = order;
  const std::int64_t variant = rows.empty() ? 0 : primitives::column_sort::with_order;
  if (values.rows() < primitives::radix_sort::least_length)
    return algorithms::kernel<primitives::merge_sort>(values, variant)(values, rows);
  algorithms::kernel<primitives::radix_sort>(values, variant)(values, rows);
}

KILN_DECL void quantile_of_columns(const runtime::array_ref& result, const runtime::array_ref& values, bool is_own,
                                   double q) {
  if (is_nan(q) || q < 0 || q > 1) throw error("a quantile must be from 0 to 1");
  if (result.at.size() == 0) return;
  if (values.at.rows == 0) return algorithms::assign(result, std::numeric_limits<double>::quiet_NaN());
  require_short_line("a quantile", values.at.rows);
  const double place = q * static_cast<double>(values.at.rows - 1);
  const double share = place - std::floor(place);
  const auto [low, high] = algorithms::neighbours_at(values, is_own, static_cast<std::int64_t>(place));
  algorithms::assign(result, share == 0 ? where(apply(ir::opcode::isnan, high), high, low) : between(low, high, share));
}

KILN_DECL runtime::array_ref positions_of(const runtime::array_ref& flags) {
  using algorithms::array;
  const context where = context_of(flags);
  const auto room = [&where](std::int64_t count) {
    return runtime::allocate(access::engine(where), {ir::element_type::int64, count, 1});
  };
  if (flags.at.size() == 0) return room(0);
  const algorithms::kernel<primitives::compaction> compact(where, ir::element_type::int64);
  const array counts = algorithms::packed_workspace(where, ir::element_type::int32, compact->chunks(flags.at.rows));
  compact(array(), counts, array(flags));
  double found = 0;
  for (const ir::number count : download(counts).values) found += count.real();
  const array positions = room(static_cast<std::int64_t>(found));
  if (!positions.empty()) compact(positions, counts, array(flags));
  return positions.ref;
}

KILN_DECL void search_sorted(const runtime::array_ref& places, const runtime::array_ref& sorted,
                             const runtime::array_ref& values, bool after_equals) {
  using algorithms::array;
  if (places.at.size() == 0) return;
  algorithms::kernel<primitives::sorted_search>{values}(array(places), array(sorted), array(values), after_equals);
}

KILN_DECL void scatter_rows(const runtime::array_ref& to, const runtime::array_ref& rows,
                            const runtime::array_ref& values, bool adds) {
  using algorithms::array;
  if (values.at.size() == 0 || to.at.size() == 0) return;
  if (to.at.type == ir::element_type::half) {
    const array wide = algorithms::packed_workspace(context_of(to), values.at.type, to.at.rows, to.at.cols);
    assign(wide, array(to));
    scatter_rows(wide.ref, rows, values, adds);
    return assign(array(to), wide);
  }
  const algorithms::kernel<primitives::scatter> write(to);
  array order;
  if (write->takes_sorted()) {
    order = algorithms::packed_workspace(context_of(to), ir::element_type::int32, rows.at.rows);
    sort_columns(rows, order.ref);
  }
  write(array(to), array(rows), order, array(values), adds);
}

}  // namespace kiln::detail

#pragma once

#include <kiln/expr/indexing.hpp>
#include <kiln/expr/statistics.hpp>
#include <kiln/ordering/sorting.hpp>

namespace kiln {

/// The positions at which a comparison holds, ascending. Those of a matrix are counted down its columns. It waits.
///
///     y = x[find(x > 0)];
template <expr::array_operand E>
vector<std::int64_t> find(E&& condition) {
  static_assert(expr::facts_of<E>.type == ir::element_type::boolean || expr::facts_of<E>.refused,
                "kiln: a condition must be a comparison; write x != 0");
  const auto truths = kiln::flatten(+std::forward<E>(condition));
  detail::require_short_line("find", static_cast<std::int64_t>(truths.size()));
  // No type is narrower.
  const vector<half> flags = kiln::cast<half>(truths);
  vector<std::int64_t> positions;
  detail::access::ref(positions) = detail::positions_of(detail::access::ref(flags));
  return positions;
}

/// Which end of a run of equal elements `searchsorted` gives.
///
///     std::cout << searchsorted(sort(x), y, kiln::among_equals::last);
enum class among_equals : std::uint8_t { first, last };

/// For each of `values`, the int64 index at which it could go into the ascending vector `sorted` and keep it so.
///
///     std::cout << searchsorted(cumsum(abs(x)), y);
template <expr::device_operand Sorted, expr::device_operand Values>
vector<std::int64_t> searchsorted(Sorted&& sorted, Values&& values, among_equals side = among_equals::first) {
  detail::require_ordered<expr::rank::vector, Sorted>();
  detail::require_ordered<expr::rank::vector, Values>();
  constexpr ir::element_type first = expr::facts_of<Sorted>.type;
  constexpr ir::element_type second = expr::facts_of<Values>.type;
  // Floats would round the integers that they are compared with.
  constexpr bool is_mixed = ir::is_floating(first) != ir::is_floating(second);
  using key = std::conditional_t<is_mixed, double,
                                 detail::host_type<ir::arithmetic_type(ir::real_type(ir::promote(first, second)))>>;
  const runtime::array_ref among = detail::elements_of<key>(std::forward<Sorted>(sorted));
  const runtime::array_ref wanted = detail::elements_of<key>(std::forward<Values>(values));
  auto places = detail::new_beside<vector<std::int64_t>>(wanted, wanted.at.rows);
  detail::search_sorted(detail::access::ref(places), among, wanted, side == among_equals::last);
  return places;
}

/// The different elements of a vector, ascending, with at most one NaN. It waits.
///
///     y = unique(round(x));
template <expr::device_operand E>
auto unique(E&& x) {
  const auto sorted = kiln::sort(std::forward<E>(x));
  const auto before = kiln::roll(sorted, 1);
  const auto is_first = kiln::iota<std::int64_t>(sorted.size()) == 0;
  return kiln::eval(
      sorted[kiln::find(is_first || (sorted != before && before == before))]);  // NOLINT(misc-redundant-expression)
}

}  // namespace kiln

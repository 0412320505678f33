#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <kiln/algorithms/sparse/assembly.hpp>
#include <kiln/primitives/row_merging.hpp>

namespace kiln::algorithms {

/// One vector after another.
inline array joined(const std::vector<array>& parts) {
  if (parts.size() == 1) return parts.front();
  std::int64_t length = 0;
  for (const array& each : parts) length += each.rows();
  array all = owned(parts.front().where(), parts.front().type(), length);
  length = 0;
  for (const array& each : parts) assign(all.slice(std::exchange(length, length + each.rows()), each.rows()), each);
  return all;
}

/// The rows of A B whose `lengths` are negative. It lists their terms, a batch at a time, and sorts them.
inline sparse long_rows_of_product(const sparse& A, const sparse& B, const array& lengths) {
  constexpr std::int64_t batch = 1 << 24;
  constexpr element_type wide = element_type::int64;
  const context on = A.where();
  const array rows = entry_rows(A), b_lengths = owned(on, index_type, B.rows(), row_lengths(B));
  // No row of the product is shorter than a row of B that it takes in.
  require_few_entries(integer_of(count(max(neighbours_maximum(A, b_lengths), 0)), on));
  const array terms_before = zeros(on, wide, A.entries() + 1);
  assign(terms_before.slice(1, A.entries()),
         cumsum(where(gather(lengths, rows) < 0, gather(b_lengths, A.columns()), 0)));
  const auto terms = static_cast<std::int64_t>(value_of(terms_before.slice(A.entries(), 1)).real());
  if (terms == 0) return no_entries(on, A.type(), A.rows(), B.cols());

  std::vector<array> keys, values;
  for (std::int64_t first = 0, found = 0; first < terms; first += batch) {
    const std::int64_t size = std::min(batch, terms - first);
    const array place = owned(on, wide, size, term::iota(size) + first), left = owned(on, wide, size);
    detail::search_sorted(left.ref, terms_before.slice(1, A.entries()).ref, place.ref, true);
    const array& right = place;
    assign(right, gather(B.offsets(), gather(A.columns(), left)) + (place - gather(terms_before, left)));
    keyed_entries part{owned(on, wide, size, key_of(gather(rows, left), gather(B.columns(), right))),
                       owned(on, A.type(), size, gather(A.values(), left) * gather(B.values(), right))};
    part.settle();
    require_few_entries(found += part.size());
    keys.push_back(part.keys);
    values.push_back(part.values);
  }
  return assembled(A.rows(), B.cols(), {joined(keys), joined(values)});
}

/// Sums that cancel stay as entries.
inline sparse product(const sparse& A, const sparse& B) {
  const context on = A.where();
  if (A.entries() == 0 || B.entries() == 0) return no_entries(on, A.type(), A.rows(), B.cols());
  const kernel<primitives::row_merging> merge(A.values());
  const auto merge_rows = [&](const array& offsets, const array& columns, const array& values, const sparse& longer) {
    const bool has_any = longer.ref != nullptr && longer.entries() != 0;
    merge(offsets, columns, values, A.offsets(), A.columns(), A.values(), B.offsets(), B.columns(), B.values(),
          has_any ? longer.offsets() : array(), has_any ? longer.columns() : array(),
          has_any ? longer.values() : array());
  };

  const array lengths = owned(on, index_type, A.rows());
  merge_rows(lengths, {}, {}, {});
  sparse longer;
  if (integer_of(count(lengths < 0), on) != 0) {
    longer = long_rows_of_product(A, B, lengths);
    assign(lengths, max(lengths, row_lengths(longer)));
  }
  const std::int64_t entries = integer_of(count(lengths), on);
  require_few_entries(entries);
  if (longer.ref != nullptr && entries == longer.entries()) return longer;
  const array offsets = counts_before(lengths, A.rows(), on);
  const array columns = owned(on, index_type, entries), values = owned(on, A.type(), entries);
  if (entries != 0) merge_rows(offsets, columns, values, longer);
  return compressed_rows(B.cols(), offsets, columns, values);
}

inline sparse sum(const sparse& A, const sparse& B) {
  if (A.entries() == 0 || B.entries() == 0) return A.entries() == 0 ? B : A;
  const context on = A.where();
  const auto differences = [&on](const array& a, const array& b) {
    return a.ref.memory == b.ref.memory ? 0 : integer_of(count(unequal(a, b)), on);
  };
  if (A.entries() == B.entries() && differences(A.offsets(), B.offsets()) == 0 &&
      differences(A.columns(), B.columns()) == 0)
    return A.with(owned(on, A.type(), A.entries(), A.values() + B.values()));

  // The keys of both ascend, so a search gives each entry its place among the other's, and nothing is sorted.
  constexpr element_type wide = element_type::int64;
  const array a_keys = owned(on, wide, A.entries(), key_of(entry_rows(A), A.columns()));
  const array b_keys = owned(on, wide, B.entries(), key_of(entry_rows(B), B.columns()));
  const array below = owned(on, wide, B.entries());
  detail::search_sorted(below.ref, a_keys.ref, b_keys.ref, false);
  const array new_before = counts_before(
      unequal(gather(a_keys, apply(ir::opcode::minimum, below, A.entries() - 1)), b_keys), B.entries(), on);
  const std::int64_t entries =
      A.entries() + static_cast<std::int64_t>(value_of(new_before.slice(B.entries(), 1)).real());
  require_few_entries(entries);

  // Of the result's entries up to each, `from_b` are in B, and those that are only there are not in A.
  const array b_places = owned(on, wide, B.entries(), below + new_before.slice(0, B.entries()));
  const array place = owned(on, wide, entries, term::iota(entries)), from_b = owned(on, wide, entries);
  detail::search_sorted(from_b.ref, b_places.ref, place.ref, true);
  const term b = max(from_b - 1, 0), a = max(place - gather(new_before, from_b), 0);
  const term is_in_b = equal(gather(b_places, b), place);
  const array keys = owned(on, wide, entries, where(is_in_b, gather(b_keys, b), gather(a_keys, a)));
  const term values =
      where(equal(gather(a_keys, a), keys), gather(A.values(), a), 0) + where(is_in_b, gather(B.values(), b), 0);
  return assembled(A.rows(), A.cols(), {keys, owned(on, A.type(), entries, values)});
}

}  // namespace kiln::algorithms

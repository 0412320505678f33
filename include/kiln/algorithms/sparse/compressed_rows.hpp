#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/ordering/algorithms.hpp>
#include <kiln/primitives/diagonal_search.hpp>
#include <kiln/primitives/entry_rows.hpp>
#include <kiln/primitives/row_maximum.hpp>
#include <kiln/primitives/sparse_tiling.hpp>
#include <kiln/sparse/storage.hpp>

namespace kiln::algorithms {

inline constexpr element_type index_type = element_type::int32;

/// A sparse matrix of any element type. Copies share it, and it never changes.
class sparse {
 public:
  sparse(detail::sparse_ref held = {}) : ref(std::move(held)) {}

  std::int64_t rows() const { return ref->rows; }
  std::int64_t cols() const { return ref->cols; }
  std::int64_t entries() const { return ref->values.at.rows; }
  element_type type() const { return ref->values.at.type; }
  context where() const { return detail::context_of(ref->offsets); }

  array offsets() const { return ref->offsets; }
  array columns() const { return ref->columns; }
  array values() const { return ref->values; }

  /// The same pattern.
  sparse with(const array& others) const {
    detail::sparse_storage made{static_cast<const expr::sparse_leaf&>(*ref)};
    made.values = others.ref;
    return std::make_shared<const detail::sparse_storage>(std::move(made));
  }

  detail::sparse_ref ref;
};

inline term prod(const sparse& A, const term& X) { return term::sparse_product(A.ref, X); }

inline term gather(const term& x, const term& indices) { return term::of(ir::opcode::reindex, x.type(), {x, indices}); }
inline term operator<(const term& x, const term& y) { return apply(ir::opcode::less, x, y); }
inline term operator<=(const term& x, const term& y) { return apply(ir::opcode::less_equal, x, y); }
inline term equal(const term& x, const term& y) { return apply(ir::opcode::equal, x, y); }
inline term unequal(const term& x, const term& y) { return apply(ir::opcode::not_equal, x, y); }
inline term both(const term& x, const term& y) { return apply(ir::opcode::logical_and, x, y); }
inline term either(const term& x, const term& y) { return apply(ir::opcode::logical_or, x, y); }

/// An uninitialised vector in memory of its own.
inline array owned(const context& where, element_type type, std::int64_t length) {
  return runtime::allocate(detail::access::engine(where), {type, length, 1});
}

inline array owned(const context& where, element_type type, std::int64_t length, const term& value) {
  array made = owned(where, type, length);
  if (length != 0) assign(made, value);
  return made;
}

/// Of a scalar. It waits.
inline std::int64_t integer_of(const term& x, const context& where) {
  return static_cast<std::int64_t>(value_of(x, where).real());
}

/// The first place at which a vector of truths holds, or -1. It waits.
inline std::int64_t first_that_holds(const term& truths, const context& where) {
  if (integer_of(count(truths), where) == 0) return -1;
  return integer_of(reduced(ir::opcode::reduce_all, ir::reducer::argmax, cast(index_type, truths)), where);
}

/// It waits.
inline std::vector<std::int32_t> indices_on_host(const array& indices) {
  std::vector<std::int32_t> host(static_cast<std::size_t>(indices.rows()));
  detail::copy_to_host(indices.ref, false, host.data(), host.size());
  return host;
}

inline void require_few_entries(std::int64_t count) {
  if (count > INT32_MAX)
    throw shape_error(
        detail::concat({"a sparse matrix holds fewer than 2^31 entries, and this one needs at least ", count}));
}

/// Takes the arrays as they are. It waits.
inline sparse compressed_rows(std::int64_t cols, const array& offsets, const array& columns, const array& values) {
  const std::int64_t rows = offsets.rows() - 1;
  const array tiles =
      owned(offsets.where(), index_type, values.empty() ? 0 : 2 * ir::sparse::tile_count(rows, values.rows()) + 2);
  detail::sparse_storage made{{rows, cols, offsets.ref, columns.ref, tiles.ref, values.ref}};
  if (!tiles.empty()) {
    kernel<primitives::sparse_tiling>{tiles}(tiles, offsets);
    const std::vector<std::int32_t> host = indices_on_host(tiles);
    constexpr std::size_t reach = std::size_t{2} * ir::sparse::tiles_in_long_row;
    for (std::size_t n = reach; n < host.size(); n += 2)
      made.has_long_rows = made.has_long_rows || host[n] == host[n - reach];
  }
  return std::make_shared<const detail::sparse_storage>(std::move(made));
}

inline sparse no_entries(const context& where, element_type type, std::int64_t rows, std::int64_t cols) {
  return compressed_rows(cols, zeros(where, index_type, rows + 1), owned(where, index_type, 0), owned(where, type, 0));
}

/// The row of each of `count` entries.
inline array entry_rows(const array& offsets, std::int64_t count) {
  array rows = owned(offsets.where(), index_type, count);
  if (count != 0) kernel<primitives::entry_rows>{rows}(rows, offsets);
  return rows;
}

inline array entry_rows(const sparse& A) { return entry_rows(A.offsets(), A.entries()); }

inline term row_lengths(const sparse& A) { return A.offsets().slice(1, A.rows()) - A.offsets().slice(0, A.rows()); }

/// The sum of each row, of the given values in the pattern of A.
inline term row_sums(const sparse& A, const array& values) {
  return prod(A.with(values), owned(A.where(), ir::real_type(values.type()), A.cols(), 1));
}

/// The sum of each row's magnitudes.
inline array row_sizes(const sparse& A) {
  const element_type type = ir::real_type(A.type());
  return owned(A.where(), type, A.rows(), row_sums(A, owned(A.where(), type, A.entries(), abs(A.values()))));
}

/// The place of each entry on the diagonal, or -1.
inline array diagonal_places(const sparse& A) {
  array places = owned(A.where(), index_type, std::min(A.rows(), A.cols()));
  if (!places.empty()) kernel<primitives::diagonal_search>{places}(places, A.offsets(), A.columns());
  return places;
}

inline array diagonal(const sparse& A) {
  const std::int64_t length = std::min(A.rows(), A.cols());
  if (A.entries() == 0) return zeros(A.where(), A.type(), length);
  const array places = diagonal_places(A);
  return owned(A.where(), A.type(), length, where(places < 0, 0, gather(A.values(), max(places, 0))));
}

/// For each row, the largest of -1 and the elements of `x` in its columns.
inline array neighbours_maximum(const sparse& A, const array& x) {
  array most = packed_workspace(A.where(), x.type(), A.rows());
  kernel<primitives::row_maximum>{x}(most, A.offsets(), A.columns(), x);
  return most;
}

/// For each of the `length` truths and for their end, how many before it hold.
inline array counts_before(const term& truths, std::int64_t length, const context& where) {
  array counts = zeros(where, index_type, length + 1);
  assign(counts.slice(1, length), cumsum(truths));
  return counts;
}

/// Of `length` truths. It waits.
inline array places_where(const term& truths, std::int64_t length, const context& where) {
  return detail::positions_of(owned(where, element_type::half, length, truths).ref);
}

/// The entries for which `keeps` holds. It waits.
inline sparse kept(const sparse& A, const term& keeps) {
  const context where = A.where();
  const array counts = counts_before(keeps, A.entries(), where);
  const auto left = static_cast<std::int64_t>(value_of(counts.slice(A.entries(), 1)).real());
  if (left == A.entries()) return A;
  const array places = places_where(keeps, A.entries(), where);
  return compressed_rows(A.cols(), owned(where, index_type, A.rows() + 1, gather(counts, A.offsets())),
                         owned(where, index_type, left, gather(A.columns(), places)),
                         owned(where, A.type(), left, gather(A.values(), places)));
}

}  // namespace kiln::algorithms

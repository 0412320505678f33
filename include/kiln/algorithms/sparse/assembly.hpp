#pragma once

#include <cstdint>
#include <utility>

#include <kiln/algorithms/sparse/compressed_rows.hpp>
#include <kiln/primitives/key_splitting.hpp>

// A sparse matrix is assembled by sorting its entries by a key that holds the row and the column.
namespace kiln::algorithms {

inline term key_of(const term& row, const term& col) {
  return cast(element_type::int64, row) * primitives::key_splitting::row_step + col;
}

/// The keys are its own, and are sorted in place.
struct keyed_entries {
  array keys, values;

  std::int64_t size() const { return keys.rows(); }

  /// Sorts them, and adds the repeats in the order in which they came. It waits.
  void settle() {
    if (ascend()) return;
    const context where = keys.where();
    const array order = owned(where, index_type, size());
    detail::sort_columns(keys.ref, order.ref);
    if (ascend()) {
      values = owned(where, values.type(), size(), gather(values, order));
      return;
    }
    const array run_ends =
        places_where(unequal(keys.slice(0, size() - 1), keys.slice(1, size() - 1)), size() - 1, where);
    const array starts = zeros(where, index_type, run_ends.rows() + 2);
    if (!run_ends.empty()) assign(starts.slice(1, run_ends.rows()), run_ends + 1);
    upload(starts.slice(run_ends.rows() + 1, 1), size());
    // Each run is a row of ones, whose product is balanced however long the runs are.
    const sparse adder = compressed_rows(size(), starts, order, owned(where, ir::real_type(values.type()), size(), 1));
    values = owned(where, values.type(), adder.rows(), prod(adder, values));
    keys = owned(where, keys.type(), adder.rows(), gather(keys, starts.slice(0, adder.rows())));
  }

 private:
  bool ascend() const {
    return size() < 2 || integer_of(count(keys.slice(1, size() - 1) <= keys.slice(0, size() - 1)), keys.where()) == 0;
  }
};

/// The indices must be in range. Many entries that come by columns are sorted here by their rows alone, in half the
/// time.
inline keyed_entries keyed(const array& rows, const array& columns, const array& values) {
  const context where = values.where();
  const std::int64_t size = values.rows();
  if (size < (1 << 14) || integer_of(count(columns.slice(1, size - 1) < columns.slice(0, size - 1)), where) != 0)
    return {owned(where, element_type::int64, size, key_of(rows, columns)), values};
  const array sorted = owned(where, index_type, size, rows), order = owned(where, index_type, size);
  detail::sort_columns(sorted.ref, order.ref);
  return {owned(where, element_type::int64, size, key_of(sorted, gather(columns, order))),
          owned(where, values.type(), size, gather(values, order))};
}

inline sparse assembled(std::int64_t rows, std::int64_t cols, keyed_entries entries) {
  const context where = entries.keys.where();
  if (entries.size() == 0) return no_entries(where, entries.values.type(), rows, cols);
  entries.settle();
  const array offsets = owned(where, index_type, rows + 1), columns = owned(where, index_type, entries.size());
  kernel<primitives::key_splitting>{offsets}(offsets, columns, entries.keys);
  return compressed_rows(cols, offsets, columns, entries.values);
}

inline sparse transposed(const sparse& A) {
  return assembled(A.cols(), A.rows(), keyed(A.columns(), entry_rows(A), A.values()));
}

inline sparse conjugated(const sparse& A) {
  return ir::is_complex(A.type()) ? A.with(owned(A.where(), A.type(), A.entries(), conj(A.values()))) : A;
}

/// One entry in each row.
inline sparse row_picks(std::int64_t cols, const array& columns, const array& values) {
  const std::int64_t rows = columns.rows();
  return compressed_rows(cols, owned(columns.where(), index_type, rows + 1, term::iota(rows + 1)), columns, values);
}

/// The elements that are not zero.
inline sparse nonzeros_of(const array& D) {
  const context where = D.where();
  if (D.ref.at.size() > INT32_MAX) throw shape_error("to_sparse takes fewer than 2^31 elements");
  if (D.empty()) return no_entries(where, D.type(), D.rows(), D.cols());
  const array by_rows = packed_workspace(where, D.type(), D.rows(), D.cols(), true);
  assign(by_rows, D);
  const std::int64_t size = D.ref.at.size();
  const array flat = by_rows.over(ir::by_columns(by_rows.ref.at.memory, D.type(), size, 1, size));
  const array places = places_where(unequal(flat, 0), size, where);
  const term keys = key_of(places / D.cols(), apply(ir::opcode::fmod, places, D.cols()));
  return assembled(D.rows(), D.cols(),
                   {owned(where, element_type::int64, places.rows(), keys),
                    owned(where, D.type(), places.rows(), gather(flat, places))});
}

}  // namespace kiln::algorithms

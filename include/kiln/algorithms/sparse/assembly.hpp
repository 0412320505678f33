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

/// Entries that are nobody else's.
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
    const array runs = counts_before(unequal(keys.slice(0, size() - 1), keys.slice(1, size() - 1)), size() - 1, where);
    const array run_ends = detail::steps_of(runs.slice(1, size() - 1).ref);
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

inline sparse assembled(std::int64_t rows, std::int64_t cols, keyed_entries entries) {
  const context where = entries.keys.where();
  if (entries.size() == 0) return no_entries(where, entries.values.type(), rows, cols);
  entries.settle();
  const array offsets = owned(where, index_type, rows + 1), columns = owned(where, index_type, entries.size());
  kernel<primitives::key_splitting>{offsets}(offsets, columns, entries.keys);
  return compressed_rows(cols, offsets, columns, entries.values);
}

inline sparse transposed(const sparse& A) {
  return assembled(
      A.cols(), A.rows(),
      {owned(A.where(), element_type::int64, A.entries(), key_of(A.columns(), entry_rows(A))), A.values()});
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
  if (D.empty()) return no_entries(where, D.type(), D.rows(), D.cols());
  const array by_rows = packed_workspace(where, D.type(), D.rows(), D.cols(), true);
  assign(by_rows, D);
  const std::int64_t size = D.ref.at.size();
  const array flat = by_rows.over(ir::by_columns(by_rows.ref.at.memory, D.type(), size, 1, size));
  if (size > INT32_MAX) require_few_entries(integer_of(count(unequal(flat, 0)), where));
  const array places = detail::steps_of(counts_before(unequal(flat, 0), size, where).slice(1, size).ref);
  const term keys = key_of(places / D.cols(), apply(ir::opcode::fmod, places, D.cols()));
  return assembled(D.rows(), D.cols(),
                   {owned(where, element_type::int64, places.rows(), keys),
                    owned(where, D.type(), places.rows(), gather(flat, places))});
}

}  // namespace kiln::algorithms

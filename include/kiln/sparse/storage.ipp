#pragma once

#include <cstdint>
#include <mutex>
#include <utility>

#include <kiln/algorithms/sparse/products.hpp>
#include <kiln/ordering/algorithms.ipp>
#include <kiln/primitives/entry_placing.hpp>
#include <kiln/sparse/storage.hpp>

namespace kiln::algorithms {

inline void require_sparse_shape(std::int64_t rows, std::int64_t cols) {
  if (rows < 0 || cols < 0 || rows > INT32_MAX || cols > INT32_MAX)
    throw shape_error(
        detail::concat({"a sparse matrix cannot be ", rows, "x", cols, ": each side must be from 0 to 2^31 - 1"}));
}

inline context context_for(std::initializer_list<const detail::given_list*> lists, const context* wanted) {
  const runtime::array_ref* first = nullptr;
  for (const detail::given_list* const each : lists) {
    if (each->elements.memory == nullptr) continue;
    if (first == nullptr) first = &each->elements;
    const auto& owner = wanted != nullptr ? detail::access::engine(*wanted) : runtime::owner_of(*first->memory);
    if (runtime::owner_of(*each->elements.memory) != owner) runtime::refuse_mixed_contexts();
  }
  return wanted != nullptr ? *wanted : first != nullptr ? detail::context_of(*first) : default_context();
}

/// It takes the list, so that a copy on the host goes as soon as it has been sent.
inline array on_device(detail::given_list&& taken, const context& where, bool must_own = false) {
  const detail::given_list list = std::move(taken);
  const array given = list.elements;
  if (given.ref.memory != nullptr) return must_own ? owned(where, given.type(), given.rows(), given) : given;
  array made = owned(where, given.type(), given.rows());
  if (!made.empty()) detail::copy_from_host(made.ref, false, list.host, static_cast<std::size_t>(made.rows()));
  return made;
}

/// Exactly, where `value_of` would round. It waits.
inline std::int64_t index_at(const array& indices, std::int64_t place) {
  std::int64_t index = 0;
  detail::copy_to_host(owned(indices.where(), element_type::int64, 1, indices.slice(place, 1)).ref, false, &index, 1);
  return index;
}

inline void require_indices_below(std::int64_t limit, const array& indices, const char* role) {
  if (indices.empty()) return;
  const std::int64_t place = first_that_holds(either(indices < 0, limit <= indices), indices.where());
  if (place < 0) return;
  throw shape_error(detail::concat({"entry ", place, " has the ", role, " index ", index_at(indices, place),
                                    ", and the matrix has ", limit, " ", role, limit == 1 ? "" : "s"}));
}

inline void require_offsets(const array& offsets, std::int64_t entries) {
  const std::int64_t rows = offsets.rows() - 1;
  if (const std::int64_t first = index_at(offsets, 0); first != 0)
    throw shape_error(detail::concat({"the offsets must start at 0, but offset 0 is ", first}));
  const std::int64_t row =
      rows == 0 ? -1 : first_that_holds(offsets.slice(1, rows) < offsets.slice(0, rows), offsets.where());
  if (row >= 0) {
    throw shape_error(detail::concat({"the offsets must ascend, but row ", row, " starts at ", index_at(offsets, row),
                                      " and offset ", row + 1, " is ", index_at(offsets, row + 1)}));
  }
  if (const std::int64_t last = index_at(offsets, rows); last != entries)
    throw shape_error(detail::concat(
        {"the offsets must end at the number of entries, ", entries, ", but offset ", rows, " is ", last}));
}

inline keyed_entries checked_entries(std::int64_t rows, std::int64_t cols, const array& in_rows, const array& columns,
                                     const array& values) {
  require_indices_below(rows, in_rows, "row");
  require_indices_below(cols, columns, "column");
  return keyed(in_rows, columns, values);
}

inline void require_one_context(const sparse& A, const sparse& B) {
  const auto &a = A.ref->offsets.memory, &b = B.ref->offsets.memory;
  if (a != nullptr && b != nullptr && runtime::owner_of(*a) != runtime::owner_of(*b)) runtime::refuse_mixed_contexts();
}

}  // namespace kiln::algorithms

namespace kiln::detail {

KILN_DECL sparse_ref sparse_zeros(ir::element_type type, std::int64_t rows, std::int64_t cols, const context& where) {
  algorithms::require_sparse_shape(rows, cols);
  return algorithms::no_entries(where, type, rows, cols).ref;
}

KILN_DECL sparse_ref sparse_of_triplets(std::int64_t rows, std::int64_t cols, given_list row_indices,
                                        given_list col_indices, given_list values, const context* where) {
  using algorithms::on_device;
  algorithms::require_sparse_shape(rows, cols);
  const std::int64_t count = values.elements.at.rows;
  if (row_indices.elements.at.rows != count || col_indices.elements.at.rows != count) {
    throw shape_error(concat({"each entry needs a row, a column and a value, but there are ",
                              row_indices.elements.at.rows, ", ", col_indices.elements.at.rows, " and ", count}));
  }
  algorithms::require_few_entries(count);
  const context on = algorithms::context_for({&row_indices, &col_indices, &values}, where);
  algorithms::keyed_entries entries =
      algorithms::checked_entries(rows, cols, on_device(std::move(row_indices), on),
                                  on_device(std::move(col_indices), on), on_device(std::move(values), on, true));
  return algorithms::assembled(rows, cols, std::move(entries)).ref;
}

KILN_DECL sparse_ref sparse_of_rows(std::int64_t rows, std::int64_t cols, given_list offsets, given_list columns,
                                    given_list values, const context* where) {
  using algorithms::on_device;
  algorithms::require_sparse_shape(rows, cols);
  const std::int64_t count = values.elements.at.rows;
  if (offsets.elements.at.rows != rows + 1)
    throw shape_error(
        concat({"a matrix of ", rows, " rows needs ", rows + 1, " offsets, not ", offsets.elements.at.rows}));
  if (columns.elements.at.rows != count)
    throw shape_error(
        concat({"each entry needs a column and a value, but there are ", columns.elements.at.rows, " and ", count}));
  algorithms::require_few_entries(count);
  const context on = algorithms::context_for({&offsets, &columns, &values}, where);
  algorithms::array starts = on_device(std::move(offsets), on);
  algorithms::require_offsets(starts, count);
  if (starts.type() != algorithms::index_type) starts = algorithms::owned(on, algorithms::index_type, rows + 1, starts);
  algorithms::keyed_entries entries =
      algorithms::checked_entries(rows, cols, algorithms::entry_rows(starts, count), on_device(std::move(columns), on),
                                  on_device(std::move(values), on, true));
  return algorithms::assembled(rows, cols, std::move(entries)).ref;
}

KILN_DECL sparse_ref sparse_of_diagonal(const runtime::array_ref& values) {
  const std::int64_t n = values.at.rows;
  algorithms::require_sparse_shape(n, n);
  const algorithms::array columns =
      algorithms::owned(context_of(values), algorithms::index_type, n, algorithms::term::iota(n));
  return algorithms::row_picks(n, columns, values).ref;
}

KILN_DECL sparse_ref sparse_of_dense(const runtime::array_ref& D) {
  algorithms::require_sparse_shape(D.at.rows, D.at.cols);
  return algorithms::nonzeros_of(D).ref;
}

KILN_DECL runtime::array_ref dense_of(const sparse_ref& A) {
  const algorithms::sparse from = A;
  const algorithms::array D = algorithms::zeros(from.where(), from.type(), from.rows(), from.cols());
  if (from.entries() != 0)
    algorithms::kernel<primitives::entry_placing>{D}(D, entry_rows(from), from.columns(), from.values());
  return D.ref;
}

KILN_DECL runtime::array_ref diagonal_of(const sparse_ref& A) { return algorithms::diagonal(A).ref; }

KILN_DECL sparse_ref transpose_of(const sparse_ref& A, bool conjugates) {
  // Threads may share a matrix. Two that ask at once both compute, and one result is kept.
  static std::mutex mutex;
  sparse_ref& known = conjugates ? A->adjoint : A->transposed;
  std::unique_lock lock(mutex);
  if (known != nullptr) return known;
  lock.unlock();
  const algorithms::sparse made =
      conjugates ? algorithms::conjugated(transpose_of(A, false)) : algorithms::transposed(A);
  lock.lock();
  if (known == nullptr) known = made.ref;
  return known;
}

KILN_DECL sparse_ref with_values(const sparse_ref& A, const runtime::array_ref& values) {
  return algorithms::sparse(A).with(values).ref;
}

KILN_DECL sparse_ref sparse_sum(const sparse_ref& A, const sparse_ref& B) {
  if (A->rows != B->rows || A->cols != B->cols)
    throw shape_error(concat(
        {"the operands of a sparse sum differ in shape: ", A->rows, "x", A->cols, " and ", B->rows, "x", B->cols}));
  algorithms::require_one_context(A, B);
  return algorithms::sum(A, B).ref;
}

KILN_DECL sparse_ref sparse_product(const sparse_ref& A, const sparse_ref& B) {
  if (A->cols != B->rows) {
    throw shape_error(concat({"prod needs as many columns on the left as rows on the right: ", A->rows, "x", A->cols,
                              " and ", B->rows, "x", B->cols}));
  }
  algorithms::require_one_context(A, B);
  return algorithms::product(A, B).ref;
}

}  // namespace kiln::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <kiln/context/context.hpp>
#include <kiln/expr/destination.hpp>
#include <kiln/ir/element_bytes.hpp>

// The work behind sparse_matrix, for any element type. Whatever makes a new pattern waits.
namespace kiln::detail {

struct sparse_storage;
using sparse_ref = std::shared_ptr<const sparse_storage>;

/// The columns of each row ascend, and none is repeated.
struct sparse_storage : expr::sparse_leaf {
  // Made when they are first asked for.
  mutable sparse_ref transposed{};
  mutable sparse_ref adjoint{};
};

/// A list that lies on the device if `elements` has memory, and otherwise at `host`.
struct given_list {
  runtime::array_ref elements;
  const void* host = nullptr;
  std::shared_ptr<const void> converted{};  ///< owns `host`, if that is a copy
};

KILN_DECL sparse_ref sparse_zeros(ir::element_type type, std::int64_t rows, std::int64_t cols, const context& where);

/// `where` may be null: then it is the context of the lists, or else the default one.
KILN_DECL sparse_ref sparse_of_triplets(std::int64_t rows, std::int64_t cols, given_list row_indices,
                                        given_list col_indices, given_list values, const context* where);
KILN_DECL sparse_ref sparse_of_rows(std::int64_t rows, std::int64_t cols, given_list offsets, given_list columns,
                                    given_list values, const context* where);
KILN_DECL sparse_ref sparse_of_diagonal(const runtime::array_ref& values);
KILN_DECL sparse_ref sparse_of_dense(const runtime::array_ref& D);

KILN_DECL runtime::array_ref dense_of(const sparse_ref& A);
KILN_DECL runtime::array_ref diagonal_of(const sparse_ref& A);
KILN_DECL sparse_ref transpose_of(const sparse_ref& A, bool conjugates);
KILN_DECL sparse_ref with_values(const sparse_ref& A, const runtime::array_ref& values);

/// Both have one element type.
KILN_DECL sparse_ref sparse_sum(const sparse_ref& A, const sparse_ref& B);
KILN_DECL sparse_ref sparse_product(const sparse_ref& A, const sparse_ref& B);

}  // namespace kiln::detail

#ifndef KILN_COMPILED
#include <kiln/sparse/storage.ipp>
#endif

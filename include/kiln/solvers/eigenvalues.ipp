#pragma once

#include <cstdint>

#include <kiln/algorithms/eig.hpp>
#include <kiln/algorithms/eigh.hpp>
#include <kiln/solvers/eigenvalues.hpp>

namespace kiln::detail {

inline algorithms::hermitian_operand operand_of(const hermitian_ref& A) {
  return {square_members("an eigenvalue problem", A.elements), A.given, A.conjugates};
}

KILN_DECL eigensystem_refs hermitian_eigensystem(const hermitian_ref& A, bool of_batch, bool has_vectors) {
  const runtime::keep_on_device for_all_passes(A.elements.members);
  const auto [values, vectors] =
      of_batch ? eigh_of_batch(operand_of(A), has_vectors) : eigh(operand_of(A), has_vectors);
  return {values.ref, vectors.ref};
}

KILN_DECL eigensystem_refs hermitian_eigensystem(const hermitian_ref& A, const hermitian_ref& B, bool of_batch,
                                                 bool has_vectors) {
  const algorithms::hermitian_operand first = operand_of(A), second = operand_of(B);
  const batch_ref &a = A.elements, &b = B.elements;
  if (a.count != b.count && a.count != 1 && b.count != 1)
    throw shape_error(concat({"batches of ", a.count, " and ", b.count, " matrices do not go together"}));
  if (first.elements.rows() != second.elements.rows() && a.count != 0 && b.count != 0) {
    throw shape_error(concat({"A v = lambda B v needs matrices of one size, not ", a.members.at.rows, "x",
                              a.members.at.cols, " and ", b.members.at.rows, "x", b.members.at.cols}));
  }
  if (!(context_of(a.members) == context_of(b.members))) runtime::refuse_mixed_contexts();
  const runtime::keep_on_device for_all_passes(a.members), and_of_b(b.members);
  const auto solve = [&](std::int64_t k) { return eigh(first[k], second[k], has_vectors); };
  const auto [values, vectors] =
      of_batch ? each_eigensystem((a.count != 1 ? first : second).elements, has_vectors, solve) : solve(0);
  return {values.ref, vectors.ref};
}

KILN_DECL eigensystem_refs general_eigensystem(const runtime::array_ref& A, bool has_vectors) {
  require_square("an eigenvalue problem", A, "; svd takes other shapes");
  const runtime::keep_on_device for_all_passes(A);
  const algorithms::general_eigensystem found(A, has_vectors);
  return {found.values.ref, found.right.ref};
}

}  // namespace kiln::detail

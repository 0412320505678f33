#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include <kiln/algorithms/member_factors.hpp>
#include <kiln/solvers/batches.hpp>

namespace kiln::detail {

KILN_DECL std::shared_ptr<const algorithms::batch_lu> factor_members(const batch_ref& A, lu_purpose purpose) {
  const runtime::keep_on_device for_all_passes(A.members);
  return std::make_shared<const algorithms::batch_lu>(square_members("an LU factorisation", A), purpose);
}

KILN_DECL std::shared_ptr<const algorithms::batch_cholesky> factor_members(const hermitian_ref& A,
                                                                           condition_check check) {
  const runtime::keep_on_device for_all_passes(A.elements.members);
  return std::make_shared<const algorithms::batch_cholesky>(square_members("a Cholesky factorisation", A.elements),
                                                            A.conjugates, A.given, check);
}

KILN_DECL std::shared_ptr<const algorithms::batch_qr> factor_members(const batch_ref& A) {
  const runtime::keep_on_device for_all_passes(A.members);
  return std::make_shared<const algorithms::batch_qr>(A.members, true);
}

KILN_DECL void solve_into(const algorithms::batch_lu& factors, const runtime::array_ref& X, const runtime::array_ref& B,
                          kiln::blas::op change) {
  factors.solve(X, B, change);
}

KILN_DECL void solve_into(const algorithms::batch_cholesky& factors, const runtime::array_ref& X,
                          const runtime::array_ref& B) {
  factors.solve(X, B);
}

KILN_DECL void solve_into(const algorithms::batch_qr& factors, const runtime::array_ref& X,
                          const runtime::array_ref& B) {
  factors.solve(X, B);
}

KILN_DECL runtime::array_ref factor_of(const algorithms::batch_lu& factors, ir::triangle which) {
  return factors.factor(which).ref;
}

KILN_DECL runtime::array_ref factor_of(const algorithms::batch_cholesky& factors) { return factors.factor().ref; }

KILN_DECL runtime::array_ref factor_of(const algorithms::batch_qr& factors, ir::triangle which) {
  if (which == ir::triangle::upper) return factors.R().ref;
  const algorithms::array& Q = factors.Q;
  const algorithms::array copy = new_batch(Q, Q.type(), Q.rows(), Q.cols());
  assign(copy, Q);
  return copy.ref;
}

KILN_DECL std::array<runtime::array_ref, 3> determinants_of(const algorithms::batch_lu& factors) {
  const algorithms::array& all = factors.determinants;
  const algorithms::array value = new_batch(all, all.type(), 1), sign = new_batch(all, all.type(), 1);
  const algorithms::array size = new_batch(all, ir::real_type(all.type()), 1);
  const auto row = [whole = side_by_side(all)](std::int64_t i) { return algorithms::term(whole.slice(i, 1)); };
  algorithms::fuse({{side_by_side(value), row(0)},
                    {side_by_side(sign), row(1)},
                    {side_by_side(size), ir::is_complex(all.type()) ? real(row(2)) : row(2)}});
  return {value.ref, sign.ref, size.ref};
}

KILN_DECL runtime::array_ref log_determinants_of(const algorithms::batch_cholesky& factors) {
  return factors.log_determinants().ref;
}

KILN_DECL void substitute_members(const runtime::array_ref& triangles, bool is_upper, const runtime::array_ref& X,
                                  const runtime::array_ref& B) {
  const algorithms::array A = triangles, all = X;
  if (A.empty()) return;
  const runtime::keep_on_device for_all_passes(triangles);
  if (!all.empty()) assign(all, algorithms::array(B));
  if (substitute_in_range(triangles, is_upper, X)) return;
  assign(all, algorithms::array(B));
  substitute_unbounded(triangles, is_upper, X);
}

}  // namespace kiln::detail

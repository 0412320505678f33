#pragma once

#include <cstdint>

#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/cholesky_block.hpp>

namespace kiln::algorithms {

/// Factors panels of a few columns, from the diagonal down.
class cholesky_panels {
 public:
  explicit cholesky_panels(const array& A) : factor_block_(A, primitives::cholesky_block::more_groups) {
    if (!factor_block_->carries_rows()) return;
    tickets_ = packed_workspace(A.where(), element_type::int32, 1);
    runtime::zero(tickets_.ref);
  }

  std::int64_t width() const { return factor_block_->block(); }

  void factor(const array& panel) const {
    if (factor_block_->carries_rows()) return carrier_for(panel)(panel, tickets_);
    const array A11 = panel.slice(0, panel.cols()), A21 = panel.slice(panel.cols(), panel.rows() - panel.cols());
    factor_block_(A11, array());  // L11 L11^H = A11
    // L21 = A21 L11^-H, which is conj(L11) L21^T = A21^T
    solve_triangular(A11, {.upper = false, .unit_diagonal = false, .conjugate = true}, trans(A21));
  }

 private:
  kernel<primitives::cholesky_block> carrier_for(const array& panel) const {
    if (panel.rows() <= factor_block_->rows_at_once()) return factor_block_;
    const kernel<primitives::cholesky_block> fewer_groups(panel);
    return fewer_groups->carries_rows() && fewer_groups->block() >= panel.cols() ? fewer_groups : factor_block_;
  }

  kernel<primitives::cholesky_block> factor_block_;
  array tickets_;
};

/// A = L L^H in place, for some columns from the diagonal down. Halving them makes each update as deep as it can be.
/// The cuts are whole blocks after the first `lead` columns, and the last `border` columns are only updated.
inline void factor_cholesky(const array& A, std::int64_t lead, std::int64_t border, const cholesky_panels& panels) {
  const std::int64_t m = A.rows(), n = A.cols(), block = panels.width();
  if (n == border) return;
  if (n <= block && border == 0) return panels.factor(A);
  const std::int64_t inner = n - lead - border;
  const std::int64_t half = inner > block ? lead + split_point(inner, block) : lead > 0 ? lead : inner;
  const array L21 = A.block(half, 0, m - half, half), A22 = A.block(half, half, m - half, n - half);

  factor_cholesky(A.block(0, 0, m, half), lead, 0, panels);  // [L11; L21] L11^H = [A11; A21]
  lower(A22) -= prod(L21, herm(L21.slice(0, n - half)));     // A22 = A22 - L21 L21^H
  factor_cholesky(A22, 0, border, panels);                   // L22 L22^H = A22
}

/// X = A^-1 X.
inline void solve_with_cholesky(const array& L, const array& X) {
  solve_triangular(L, lower_triangle, X);  // X = L^-1 X
  solve_adjoint(L, lower_triangle, X);     // X = L^-H X
}

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <kiln/algorithms/members.hpp>
#include <kiln/algorithms/scaled_cholesky.hpp>
#include <kiln/algorithms/scaled_lu.hpp>
#include <kiln/algorithms/scaled_qr.hpp>
#include <kiln/algorithms/spectral_scaling.hpp>
#include <kiln/primitives/member_cholesky.hpp>
#include <kiln/primitives/member_lu.hpp>
#include <kiln/primitives/member_qr.hpp>
#include <kiln/primitives/member_solve.hpp>
#include <kiln/solvers/cholesky.hpp>
#include <kiln/solvers/lu.hpp>
#include <kiln/solvers/qr.hpp>

// The factors of every member of a batch. Small members take one launch in all. Large ones fill the device on their
// own, and are factored in turn as single matrices are.
namespace kiln::algorithms {

/// The bits of member_solve's flags: for the step that comes first, and for that which comes second.
inline constexpr int first_step = 1, second_step = 2;

/// Real exponents, or integers, that a call does not use.
inline array unused(const array& peer, element_type type) { return new_array(peer.where(), type, 0, 0); }

class batch_lu {
 public:
  /// It waits.
  batch_lu(const array& A, lu_purpose purpose) : size_(A.rows()), peer_(A.over(ir::part_of(A.ref.at, 0, 0, 0, 0))) {
    determinants = new_batch(A, A.type(), 3);
    if (A.empty() || size_ > primitives::most_member_cols) {
      host_array found(3, count_of(A));
      for_each_member(count_of(A), [&](std::int64_t k) {
        large_.push_back(detail::factor_lu(member(A, k).ref, purpose).held);
        if (purpose != lu_purpose::determinant) return;
        const detail::scaled_determinant all = detail::determinant_of(*large_.back());
        found(0, k) = all.value(), found(1, k) = all.sign(), found(2, k) = all.log_abs();
        large_.clear();
      });
      upload(side_by_side(determinants), found);
      return;
    }
    LU_ = new_batch(A, A.type(), size_, size_);
    order_ = new_batch(A, element_type::int32, size_);
    powers_ = new_batch(A, ir::real_type(A.type()), size_, 2);
    const array verdicts = new_batch(A, element_type::int32, 1);
    kernel_for<primitives::member_lu>(A)(A, LU_, order_, powers_, determinants, verdicts, static_cast<int>(purpose));
    verdict::of(verdicts).raise(A.type(), true);
  }

  /// X = op(A)^-1 B. B may be one matrix for all.
  void solve(const array& X, const array& B, blas::op change) const {
    if (X.empty()) return;
    for (std::size_t k = 0; k < large_.size(); ++k) {
      const array own = member(X, static_cast<std::int64_t>(k));
      assign(own, member(B, static_cast<std::int64_t>(k)));
      detail::solve_in_place(*large_[k], own.ref, change);
    }
    if (!large_.empty()) return;
    const auto substitute = kernel_for<primitives::member_solve>(LU_);
    const int both = first_step | second_step;
    if (change == blas::op::none)
      return substitute(X, B, LU_, LU_, powers_.col(0), powers_.col(1), order_, true, first_step, 0, both, first_step);
    substitute(X, B, trans(LU_), trans(LU_), powers_.col(1), powers_.col(0), order_, true, second_step,
               change == blas::op::transpose ? 0 : both, both, second_step);
  }

  /// L or U, or for neither P.
  array factor(ir::triangle which) const {
    array made = new_batch(peer_, peer_.type(), size_, size_);
    for (std::size_t k = 0; k < large_.size() && size_ > 0; ++k) {
      const array own = member(made, static_cast<std::int64_t>(k));
      if (which != ir::triangle::none) {
        assign(own, array(detail::factor_of(*large_[k], which)));
        continue;
      }
      assign(own, 0);
      assign(own.diag(), 1);
      permute(large_[k]->pivots, own);
    }
    if (!large_.empty()) return made;
    if (which == ir::triangle::none) {
      const term is_origin = apply(ir::opcode::equal, each_col(order_), trans(each_col(term::iota(size_))));
      assign(made, cast(made.type(), is_origin));
      return made;
    }
    const line_powers rows{powers_.col(0), 1}, cols{powers_.col(1), 1};
    assign(made, array(LU_.ref, which));
    if (which == ir::triangle::lower) assign(made.diag(), 1);
    rescale(made, made, rows, which == ir::triangle::lower ? rows.inverse() : cols);
    require_finite_result(side_by_side(made), "an element of this LU factor");
    return made;
  }

  array determinants;  ///< for that purpose: each one, its sign, and the logarithm of its size

 private:
  std::int64_t size_;
  array peer_;
  array LU_;
  array order_;
  array powers_;
  std::vector<std::shared_ptr<const scaled_lu>> large_;
};

class batch_cholesky {
 public:
  /// Of A, or of its conjugate. It waits.
  batch_cholesky(const array& A, bool conjugates, given_triangles given, condition_check check)
      : L_(new_batch(A, A.type(), A.rows(), A.rows())), powers_(new_batch(A, ir::real_type(A.type()), A.rows())) {
    if (A.empty()) return;
    if (A.rows() > primitives::most_member_cols) {
      for_each_member(count_of(A), [&](std::int64_t k) {
        const array own = member(A, k);
        const scaled_cholesky made(conjugates ? stored(conj(own), own) : own, given, check);
        assign(member(L_, k), lower(made.L));
        assign(member(powers_, k), made.divisors.exponents);
      });
      return;
    }
    const array verdicts = new_batch(A, element_type::int32, 1);
    kernel_for<primitives::member_cholesky>(A)(A, L_, powers_, verdicts, conjugates, tolerated_roundings(A, given),
                                               check == condition_check::on);
    verdict::of(verdicts).raise(A.type(), true, true);
  }

  /// X = A^-1 B.
  void solve(const array& X, const array& B) const {
    if (X.empty()) return;
    if (X.rows() <= primitives::most_member_cols) {
      return kernel_for<primitives::member_solve>(L_)(X, B, L_, trans(L_), powers_, powers_,
                                                      unused(X, element_type::int32), true, 0, second_step,
                                                      first_step | second_step, 0);
    }
    const line_powers divisors{powers_, -1}, sides{new_batch(X, powers_.type(), X.cols()), -1};
    assign(sides.exponents, col_max(logb(sizes_of(B)) - each_col(powers_)));
    rescale(X, B, divisors, sides);
    solve_with_cholesky(L_, X);
    rescale(X, X, divisors, sides.inverse());
  }

  array factor() const {
    array made = new_batch(L_, L_.type(), L_.rows(), L_.cols());
    rescale(made, L_, {powers_, 1}, {});
    return made;
  }

  array log_determinants() const {
    array made = new_batch(L_, powers_.type(), 1);
    if (L_.empty()) {
      assign(made, 0);
    } else {
      const term pivots = ir::is_complex(L_.type()) ? real(L_.diag()) : term(L_.diag());
      assign(made, 2 * col_sum(apply(ir::opcode::log, pivots) + std::log(2.0) * term(powers_)));
    }
    return made;
  }

 private:
  array L_;
  array powers_;
};

/// A = Q R D, with Q as it is and not as reflections.
class batch_qr {
 public:
  /// It waits.
  batch_qr(const array& A, bool checks_rank)
      : Q(new_batch(A, A.type(), A.rows(), std::min(A.rows(), A.cols()))),
        R_(new_batch(A, A.type(), Q.cols(), A.cols())),
        powers_(new_batch(A, ir::real_type(A.type()), A.cols())) {
    if (A.empty()) return;
    // A group reflects a column in one item, which is slow for long columns unless there are many groups.
    if (A.cols() <= primitives::most_member_cols && A.rows() <= std::min<std::int64_t>(256 * count_of(A), 4096)) {
      const array verdicts = new_batch(A, element_type::int32, 1);
      kernel_for<primitives::member_qr>(A)(A, Q, R_, powers_, verdicts, checks_rank);
      dependence_ = verdict::of(verdicts);
      if (dependence_.fault != member_fault::singular) {
        dependence_.raise(A.type(), true);
        return;
      }
      // That is no error yet, and may hide one in a later member.
      kernel_for<primitives::member_qr>(A)(A, Q, R_, powers_, verdicts, false);
      verdict::of(verdicts).raise(A.type(), true);
      return;
    }
    assign(Q, 0);
    assign(Q.diag(), 1);
    for_each_member(count_of(A), [&](std::int64_t k) {
      const scaled_qr made(member(A, k), "column");
      made.Q.multiply(member(Q, k));
      assign(member(R_, k), made.R);
      assign(member(powers_, k),
             where(apply(ir::opcode::isfinite, made.divisors.exponents), made.divisors.exponents, 0));
      if (made.dependent_column() >= 0 && dependence_.fault == member_fault::none)
        dependence_ = {member_fault::singular, made.dependent_column(), k};
    });
  }

  array R() const {
    array made = new_batch(Q, Q.type(), R_.rows(), R_.cols());
    rescale(made, R_, {}, {powers_, 1});
    return made;
  }

  /// X has the least |A X - B|, for a tall A.
  void solve(const array& X, const array& B) const {
    if (dependence_.fault != member_fault::none) {
      throw numerical_error(detail::concat({about_member(dependence_.place),
                                            "the matrix is rank-deficient: to working precision, column ",
                                            dependence_.column, " is zero or a combination of those before it"}));
    }
    if (X.empty()) return;
    const array scaled = new_batch(B, B.type(), B.rows(), B.cols());
    const line_powers sides{new_batch(B, powers_.type(), B.cols()), -1};
    assign(sides.exponents, column_exponents(B));
    rescale(scaled, B, {}, sides);
    assign(X, prod(herm(Q), scaled));
    solve_triangular(R_, upper_triangle, X);
    rescale(X, X, {powers_, -1}, sides.inverse());
  }

  array Q;

 private:
  array R_;
  array powers_;
  verdict dependence_;
};

}  // namespace kiln::algorithms

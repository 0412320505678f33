#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/algorithms/scaling.hpp>
#include <kiln/primitives/band_elimination.hpp>
#include <kiln/primitives/band_reduction.hpp>
#include <kiln/types/solver_options.hpp>

namespace kiln::algorithms {

/// The factors of a band matrix that is not empty. Making them waits.
class banded_lu {
 public:
  /// It overwrites any columns of X with their solutions, in the same launches.
  banded_lu(const array& bands, std::int64_t below, std::int64_t above, condition_check check, const array& X)
      : n_(bands.cols()), below_(std::min(below, n_ - 1)), above_(std::min(above, n_ - 1)) {
    // The roundings of a singular matrix add up along it, and leave a pivot of about this share in place of zero.
    if (check == condition_check::on)
      least_share_ = std::min(4 * std::sqrt(static_cast<double>(n_)), 256.0) * limits_of(bands.type()).epsilon;
    const array used = bands.block(above - above_, 0, below_ + above_ + 1, n_);
    const std::int64_t width = std::max<std::int64_t>(below_ + above_, 1);
    if (n_ >= least_to_reduce && width <= primitives::band_reduction::widest(bands.type())) {
      if (reduce_.emplace(bands, width)) {
        if (is_trusted(factor(*reduce_, used, X))) return;
        has_spoilt_sides_ = true;
      }
      reduce_.reset();
    }
    const host_array trouble = factor(eliminate_.emplace(bands), used, has_spoilt_sides_ ? array() : X);
    if (trouble.integer(0) < n_) refuse_non_finite(trouble.integer(0));
    if (trouble.integer(1) < n_)
      throw numerical_error(detail::concat({"the band matrix is singular to working precision: column ",
                                            trouble.integer(1), " has a zero pivot, or only roundings"}));
  }

  /// Whether the constructor's X went to a method that was then given up.
  bool has_spoilt_sides() const { return has_spoilt_sides_; }

  /// X = A^-1 X.
  void solve(const array& X) const {
    if (reduce_) {
      (*reduce_)(X, factors_, pivots_, work_of(*reduce_, X.cols()), array(), array(), n_, below_, above_, 0);
    } else if (eliminate_) {
      (*eliminate_)(X, factors_, pivots_, array(), array(), array(), n_, below_, above_, 0);
    }
  }

 private:
  static constexpr std::int64_t least_to_reduce = 16;

  /// The pivots of cyclic reduction do not show a nearly singular matrix, on which it loses more than elimination
  /// does. A dominant diagonal rules that out. Any other matrix must keep the solutions for two probes small, and
  /// waits.
  bool is_trusted(const host_array& trouble) const {
    if (trouble.integer(0) < n_) return false;
    if (trouble.integer(1) == n_) return true;
    const array X = packed_workspace(factors_.where(), factors_.type(), n_, 2);
    for (const int side : {0, 1}) assign(X.col(side), noise(X.type(), n_, side) / real(factors_.slice(0, n_)));
    solve(X);
    const term largest = reduced(ir::opcode::reduce_all, ir::reducer::maximum, sizes_of(X));
    return value_of(largest, X.where()).real() * limits_of(X.type()).epsilon < 0x1p-12;
  }

  template <class Primitive>
  array work_of(const kernel<Primitive>& solver, std::int64_t sides) const {
    return packed_workspace(factors_.where(), factors_.type(), solver->work_for(n_, sides));
  }

  template <class Primitive>
  host_array factor(const kernel<Primitive>& solver, const array& bands, const array& X) {
    const auto [numbers, indices] = solver->room_for(n_, below_, above_);
    const context where = bands.where();
    const auto& engine = detail::access::engine(where);
    factors_ = runtime::allocate(engine, {bands.type(), numbers, 1});
    pivots_ = runtime::allocate(engine, {element_type::int32, indices, 1});
    const array trouble = packed_workspace(where, element_type::int32, 2);
    assign(trouble, n_);
    solver(X, factors_, pivots_, work_of(solver, X.empty() ? 0 : X.cols()), trouble, bands, n_, below_, above_,
           least_share_);
    return download(trouble);
  }

  std::int64_t n_, below_, above_;
  double least_share_ = 0;
  bool has_spoilt_sides_ = false;
  std::optional<kernel<primitives::band_reduction>> reduce_;
  std::optional<kernel<primitives::band_elimination>> eliminate_;
  array factors_, pivots_;
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/primitives/band_elimination.hpp>
#include <kiln/primitives/band_reduction.hpp>

namespace kiln::algorithms {

/// The factors of a band matrix that is not empty. Making them waits.
class banded_lu {
 public:
  banded_lu(const array& bands, std::int64_t below, std::int64_t above)
      : n_(bands.cols()), below_(std::min(below, n_ - 1)), above_(std::min(above, n_ - 1)) {
    const array used = bands.block(above - above_, 0, below_ + above_ + 1, n_);
    const std::int64_t width = std::max<std::int64_t>(below_ + above_, 1);
    if (n_ >= least_to_reduce && width <= primitives::band_reduction::widest(bands.type())) {
      if (reduce_.emplace(bands, width) && factor(*reduce_, used).integer(0) == n_) return;
      reduce_.reset();
    }
    const host_array trouble = factor(eliminate_.emplace(bands), used);
    if (trouble.integer(0) < n_) refuse_non_finite(trouble.integer(0));
    if (trouble.integer(1) < n_)
      throw numerical_error(
          detail::concat({"the band matrix is singular: column ", trouble.integer(1), " has a zero pivot"}));
  }

  /// X = A^-1 X.
  void solve(const array& X) const {
    if (reduce_) {
      (*reduce_)(X, factors_, pivots_, array(), array(), n_, below_, above_);
    } else if (eliminate_) {
      (*eliminate_)(X, factors_, pivots_, array(), array(), n_, below_, above_);
    }
  }

 private:
  static constexpr std::int64_t least_to_reduce = 16;

  template <class Primitive>
  host_array factor(const kernel<Primitive>& solver, const array& bands) {
    const auto [numbers, indices] = solver->room_for(n_, below_, above_);
    const context where = bands.where();
    const auto& engine = detail::access::engine(where);
    factors_ = runtime::allocate(engine, {bands.type(), numbers, 1});
    pivots_ = runtime::allocate(engine, {element_type::int32, indices, 1});
    const array trouble = packed_workspace(where, element_type::int32, 2);
    assign(trouble, n_);
    solver(array(), factors_, pivots_, trouble, bands, n_, below_, above_);
    return download(trouble);
  }

  std::int64_t n_, below_, above_;
  std::optional<kernel<primitives::band_reduction>> reduce_;
  std::optional<kernel<primitives::band_elimination>> eliminate_;
  array factors_, pivots_;
};

}  // namespace kiln::algorithms

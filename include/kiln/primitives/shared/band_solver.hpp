#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

/// What the two banded solvers share. A call factors `bands` if that has elements, and then solves for the columns of
/// `x` if that has. Element (i, j) of the matrix is at (above + i - j, j) of `bands`, whose corners are never read.
/// The layout of `factors` and `pivots` is the solver's own. The two elements of `trouble` start as `order`.
class band_solver : public generator::primitive {
 public:
  enum position : std::uint8_t { x, factors, pivots, work, trouble, bands, order, below, above, least_share };
  static constexpr std::array arguments{ir::argument{"x", ir::role::updated},
                                        columns_argument("factors"),
                                        columns_argument("pivots", ir::argument_type::int32),
                                        columns_argument("work"),
                                        columns_argument("trouble", ir::argument_type::int32),
                                        ir::argument{"bands", ir::role::read},
                                        ir::argument{"order", ir::role::number},
                                        ir::argument{"below", ir::role::number},
                                        ir::argument{"above", ir::role::number},
                                        ir::argument{"least_share", ir::role::number, ir::argument_type::real}};

  /// The lengths of `factors` and of `pivots`.
  virtual std::array<std::int64_t, 2> room_for(std::int64_t n, std::int64_t lower, std::int64_t upper) const = 0;

  /// The length of `work` for so many columns of `x`. What it holds matters only within a call.
  virtual std::int64_t work_for(std::int64_t /*n*/, std::int64_t /*sides*/) const { return 0; }

  /// The examples are such that the solution is what `solution` gives.
  void reference(generator::host_call& call) const override {
    for (const position each : {factors, pivots, work})
      std::fill(call[each].values.begin(), call[each].values.end(), generator::unspecified);
    call[x] = solution(call[x].rows, call[x].cols);
  }

 protected:
  using primitive::primitive;

  /// Each other pair of rows has its heavy elements off the diagonal, if the band allows, so that rows must be
  /// exchanged.
  generator::host_call example(std::int64_t n, std::int64_t lower, std::int64_t upper, std::int64_t count = 2) const {
    ir::host_array band = ir::host_array::sample(type, lower + upper + 1, n), sides(n, count);
    const ir::host_array wanted = solution(n, count);
    for (std::int64_t j = 0; j < n; ++j) {
      const std::int64_t shift = lower == 0 || upper == 0 || (j | 1) >= n || j % 4 > 1 ? 0 : 1 - j % 2 * 2;
      band(upper + shift, j) += static_cast<double>(lower + upper + 1);
      for (std::int64_t i = std::max<std::int64_t>(j - upper, 0); i <= std::min(j + lower, n - 1); ++i) {
        for (std::int64_t side = 0; side < count; ++side) sides(i, side) += band(upper + i - j, j) * wanted(j, side);
      }
    }
    const auto [numbers, indices] = room_for(n, lower, upper);
    ir::host_array none(2, 1);
    none(0) = none(1) = static_cast<double>(n);
    return {sides,
            ir::host_array(numbers, 1),
            ir::host_array(indices, 1),
            ir::host_array(work_for(n, count), 1),
            none,
            band,
            n,
            lower,
            upper,
            0x1p-20};
  }

 private:
  ir::host_array solution(std::int64_t n, std::int64_t count) const {
    return ir::host_array::sample(type, n, count, 2);
  }
};

inline constexpr const char* band_text = R"(
bool is_finite(number x) { return isfinite(larger_part(x)) && !isnan(size_of(x)); }
)";

}  // namespace kiln::primitives

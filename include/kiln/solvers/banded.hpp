#pragma once

#include <cstddef>
#include <cstdint>

#include <kiln/solvers/operands.hpp>

namespace kiln {

namespace algorithms {
class banded_lu;
}

namespace detail {

KILN_DECL void require_band(const runtime::array_ref& bands, std::int64_t below, std::int64_t above);
/// It solves for any columns of `X` on its way, unless `has_spoilt_sides` then says otherwise.
KILN_DECL shared_factors<algorithms::banded_lu> factor_banded(const runtime::array_ref& bands, std::int64_t below,
                                                              std::int64_t above, condition_check check,
                                                              const runtime::array_ref& X);
KILN_DECL bool has_spoilt_sides(const algorithms::banded_lu& lu);
KILN_DECL void solve_in_place(const algorithms::banded_lu& lu, const runtime::array_ref& X);

}  // namespace detail

/// The factors of a band matrix, from `lu_banded`. Copies share them, and they never change.
///
///     const kiln::matrix<double> bands{{0, 1, 1}, {4, 4, 4}, {1, 1, 0}};
///     const kiln::banded_factors<double> factors = lu_banded(1, 1, bands);
///     x = factors.solve(b);
template <detail::solvable T>
class banded_factors {
 public:
  std::size_t size() const { return lu_.cols; }

  /// For a vector, or for each column of a matrix. It does not wait.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    auto x = detail::right_hand_sides<T>(b, size(), size(), lu_.where);
    if (!x.empty()) detail::solve_in_place(*lu_.held, detail::access::ref(x));
    return x;
  }

 private:
  friend struct detail::access;
  explicit banded_factors(const detail::shared_factors<algorithms::banded_lu>& made) : lu_(made) {}

  detail::shared_factors<algorithms::banded_lu> lu_;
};

/// Factors, with pivoting, a square matrix that has so many diagonals `below` and `above` the main one; or solves with
/// it at once. `bands` has a row for each diagonal, and holds element (i, j) at (above + i - j, j). Both wait. An
/// element that is not finite is a `numerical_error`, and so is a pivot that is zero or, with the `check`, only
/// roundings.
///
///     const kiln::matrix<double> bands{{0, 1, 1}, {4, 4, 4}, {1, 1, 0}};
///     x = solve_banded(1, 1, bands, b) + lu_banded(1, 1, bands).solve(y);
template <detail::matrix_operand Bands>
auto lu_banded(detail::index below, detail::index above, const Bands& bands,
               condition_check check = condition_check::on) {
  using T = detail::solver_type<Bands>;
  const runtime::array_ref stored = detail::evaluated<T>(bands);
  detail::require_band(stored, below.value, above.value);
  return detail::access::make<banded_factors<T>>(detail::factor_banded(stored, below.value, above.value, check, {}));
}

template <detail::matrix_operand Bands, expr::array_operand B>
auto solve_banded(detail::index below, detail::index above, const Bands& bands, const B& b,
                  condition_check check = condition_check::on) {
  using T = detail::solver_type<Bands, B>;
  const runtime::array_ref stored = detail::evaluated<T>(bands);
  detail::require_band(stored, below.value, above.value);
  auto x = detail::right_hand_sides<T>(b, stored.at.cols, stored.at.cols, detail::context_of(stored));
  const auto made = detail::factor_banded(stored, below.value, above.value, check, detail::access::ref(x));
  if (!x.empty() && detail::has_spoilt_sides(*made.held)) x = detail::access::make<banded_factors<T>>(made).solve(b);
  return x;
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/banded.ipp>
#endif

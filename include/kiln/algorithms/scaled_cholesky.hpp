#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include <kiln/algorithms/cholesky.hpp>
#include <kiln/algorithms/conditioning.hpp>
#include <kiln/algorithms/factor_report.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/primitives/hermitian_copy.hpp>
#include <kiln/types/solver_options.hpp>

namespace kiln::algorithms {

using detail::given_triangles;

/// How many epsilons the triangles of a Hermitian matrix may differ by.
/// Cancellation in a product such as A S A^H leaves far more than a rounding, so a third of the digits may differ.
inline std::int64_t tolerated_roundings(const array& A, given_triangles given) {
  if (given == given_triangles::lower) return 0;
  const double own = limits_of(A.type()).epsilon;
  const double coarsest = given == given_triangles::both_from_halves ? 0x1p-10 : product_epsilon(A);
  return static_cast<std::int64_t>(1 / std::cbrt(own) + 4 * std::sqrt(static_cast<double>(A.rows())) +
                                   8 * coarsest / own);
}

/// D^-1 A D^-1 = L L^H, where D has the powers of two that bring the diagonal near 1.
class scaled_cholesky final : factors {
 public:
  /// It waits.
  scaled_cholesky(const array& A, given_triangles given, condition_check check) {
    if (A.empty()) {
      L = workspace(A.where(), A.type(), 0, 0);
      return;
    }
    factor_report report(A, 2);
    report.clear();
    divisors = {packed_workspace(A.where(), ir::real_type(A.type()), A.rows()), -1};
    report.fetch(factor(A, report, tolerated_roundings(A, given)));
    require_definite(A, report);

    // Scaled, the matrix has elements below 4, so a line's length is below 4 sqrt(n).
    const double inverse_norm = report.corner_size(1, true);
    const auto side = static_cast<double>(A.rows());
    room_ = room_for(A.type(), 16 * side * inverse_norm);
    const double noise = product_epsilon(A) * singular_roundings * 4 * (std::sqrt(side) + 8);
    if (check == condition_check::on && raises_doubt(inverse_norm, noise)) require_sound(A, report);
  }

  /// X = A^-1 X.
  void solve(const array& X) const {
    const line_powers sides = column_divisors(X, divisors, room_);
    rescale(X, X, divisors, sides);
    substitute(X);
    rescale(X, X, divisors, sides.inverse());
  }

  /// It waits.
  double log_determinant() const {
    if (L.empty()) return 0;
    const host_array pivots = download(L.diag()), exponents = download(divisors.exponents);
    double sum = 0;
    for (std::int64_t j = 0; j < L.rows(); ++j)
      sum += std::log(std::ldexp(pivots(j).real(), static_cast<int>(exponents(j).real())));
    return 2 * sum;
  }

  array L;               ///< in its lower triangle
  line_powers divisors;  ///< D^-1

 private:
  // The report's notes.
  static constexpr std::int64_t unlike = 0;
  static constexpr std::int64_t unreal = 1;

  void copy_scaled(const array& to, const array& A, const factor_report& report, std::int64_t roundings) const {
    const bool by_rows = std::abs(A.ref.at.row_stride) > std::abs(A.ref.at.col_stride);
    const kernel<primitives::hermitian_copy> copy(A);
    copy(to, by_rows ? trans(A) : A, divisors.exponents, report.notes(unlike), report.notes(unreal), by_rows,
         roundings);
  }

  /// Returns the factor with its border of probes.
  array factor(const array& A, const factor_report& report, std::int64_t roundings) {
    const cholesky_panels panels(A);
    const std::int64_t n = A.rows(), side = n + probe_count, block = panels.width();
    // Where the border would add a row of tiles to many products, a few columns go first and make room for it. The rows
    // after them start a cache line.
    const std::int64_t lead = n > 16 * block && (side - 1) % block < probe_count ? probe_count : 0;
    const std::int64_t gap = lead > 0 ? static_cast<std::int64_t>(128 / ir::size_of(A.type())) - lead : 0;
    array bordered = workspace(A.where(), A.type(), gap + side, side).slice(gap, side);
    L = bordered.block(0, 0, n, n);
    copy_scaled(bordered, A, report, roundings);
    kernel<primitives::probe_writer>{A}(bordered, array(), true);
    factor_cholesky(bordered, lead, probe_count, panels);
    return bordered;
  }

  static void require_definite(const array& A, const factor_report& report) {
    // Whatever is not finite reaches the diagonal of its row.
    std::int64_t j = 0;
    for (; j < A.rows(); ++j) {
      if (!detail::is_finite(report.diagonal(j))) refuse_non_finite(j, "row or column");
      if (report.diagonal(j).real() <= 0) break;
    }
    require_hermitian(A, report);
    if (j < A.rows())
      throw numerical_error(
          detail::concat({"the matrix is not positive definite: column ", j, " has no positive pivot"}));
  }

  static void require_hermitian(const array& A, const factor_report& report) {
    const std::int64_t n = A.rows();
    const auto first_mark = [&](std::int64_t which) {
      std::int64_t j = 0;
      while (j < n && report.note(which, j) == 0.0) ++j;
      return j;
    };
    const auto refuse = [&A](const std::string& cause) {
      throw numerical_error(
          detail::concat({"the matrix is not ", ir::is_complex(A.type()) ? "Hermitian: " : "symmetric: ", cause,
                          "; to factor one triangle, pass lower(A) or upper(A)"}));
    };
    if (const std::int64_t j = first_mark(unreal); j < n)
      refuse(detail::concat({"column ", j, " has an imaginary part on the diagonal"}));
    const std::int64_t j = first_mark(unlike);
    if (j < n && value_of(count(apply(ir::opcode::not_equal, upper(A.block(0, 1, n - 1, n - 1)), 0)), A.where()) != 0.0)
      refuse(detail::concat({"row ", j, " is not the mirror image of column ", j}));
  }

  void require_sound(const array& A, const factor_report& report) const {
    const array M = workspace(A.where(), A.type(), A.rows(), A.cols());
    copy_scaled(M, A, report, 0);
    assign(upper(M), herm(M));
    const line_lengths lengths = lengths_of(M);
    const diagnosis found = diagnose(M, *this, lengths, lengths.rows);
    if (!found.is_sound(A.type())) refuse_singular(found.column);
  }

  void substitute(const array& X) const override { solve_with_cholesky(L, X); }
  void substitute_adjoint(const array& X) const override { substitute(X); }

  exponent_range room_;
};

}  // namespace kiln::algorithms

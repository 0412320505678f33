#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kiln/algorithms/conditioning.hpp>
#include <kiln/algorithms/qr.hpp>
#include <kiln/algorithms/refusals.hpp>

namespace kiln::algorithms {

/// A = Q R D. Dividing each column by the power of two in D is exact, and keeps its squares in range.
class scaled_qr final : factors {
 public:
  /// It waits. `line` is what the user would call a column of A.
  scaled_qr(const array& A, std::string_view line) : rows(A.rows()), divisors(column_divisors(A)), line_(line) {
    const array work = workspace(A.where(), A.type(), rows, A.cols());
    R = workspace(A.where(), A.type(), std::min(rows, A.cols()), A.cols());
    if (A.empty()) return;
    rescale(work, A, {}, divisors);
    Q = reflections(work);
    assign(R, upper(work.slice(0, R.rows())));
    examine(A, work);
  }

  /// The X with the least |A X - B|. It overwrites B.
  array least_squares(const array& B, bool by_rows) const {
    require_full_rank();
    const line_powers sides = column_divisors(B, {}, room_);
    rescale(B, B, {}, sides);
    const array top = fit(B);
    array X = zeros(B.where(), B.type(), R.cols(), B.cols(), by_rows);
    rescale(X, top, divisors, sides.inverse());
    return X;
  }

  /// The shortest X with A^H X = B, which is Q R^-H D^-1 B.
  array least_norm(const array& B, bool by_rows) const {
    require_full_rank();
    array X = zeros(B.where(), B.type(), rows, B.cols(), by_rows);
    const array top = X.slice(0, R.cols());
    const line_powers sides = column_divisors(B, divisors, room_);
    rescale(top, B, divisors, sides);
    substitute_adjoint(top);
    Q.multiply(X);
    rescale(X, X, {}, sides.inverse());
    return X;
  }

  /// The first that is a combination of those before it, or -1.
  std::int64_t dependent_column() const { return dependent_column_; }

  std::int64_t rows;
  reflections Q;
  array R;
  line_powers divisors;  ///< D^-1

 private:
  void substitute(const array& X) const override { solve_triangular(R, upper_triangle, X); }
  void substitute_adjoint(const array& X) const override { solve_adjoint(R, upper_triangle, X); }
  void recover(const array& X, const array& B) const override { assign(X, fit(B)); }

  /// Overwrites B, and returns the rows of it that hold R^-1 Q^H B.
  array fit(const array& B) const {
    Q.multiply_by_adjoint(B);
    array top = B.slice(0, R.cols());
    substitute(top);
    return top;
  }

  /// Finds whether the columns are independent. `work` is free to be overwritten.
  void examine(const array& A, const array& work) {
    const std::int64_t n = A.cols();
    const bool is_solvable = rows >= n;
    const array report = packed_workspace(A.where(), A.type(), n, is_solvable ? 2 + probe_count : 1);
    assign(report.col(0), col_sum(squares_of(R)));
    if (is_solvable) {
      assign(report.col(1), R.diag());
      const array probes = report.block(0, 2, n, probe_count);
      kernel<primitives::probe_writer>{A}(probes, array(), false);
      substitute(probes);
    }
    const host_array found = download(report);
    for (std::int64_t j = 0; j < n; ++j) {
      if (!detail::is_finite(found(j))) refuse_non_finite(j, line_);
    }
    if (!is_solvable) return;

    // The diagonal holds each column's distance from the span of those before it. Rounding leaves a dependent column
    // about this far away, relative to its length.
    const double least_distance = 2 * (2 + std::sqrt(static_cast<double>(rows))) * limits_of(A.type()).epsilon;
    double squared = 0;
    for (std::int64_t j = 0; j < n; ++j) {
      const double length = std::sqrt(found(j).real());
      if (magnitude(found(j, 1)) <= least_distance * length) {
        dependent_column_ = j;
        return;
      }
      for (std::int64_t k = 2; k < 2 + probe_count; ++k) squared += std::norm(found(j, k) * length);
    }

    // A small difference of large columns passes that test, but not the probes. Only the part of the rounding that
    // leaves the span of the other columns hides a dependence.
    const double inverse_norm = std::sqrt(squared / probe_count);
    room_ = room_for(A.type(), static_cast<double>(rows) * inverse_norm);
    const double roundings = singular_roundings + 2 * std::sqrt(static_cast<double>(rows - n + 1));
    if (!raises_doubt(inverse_norm, roundings * product_epsilon(A))) return;
    rescale(work, A, {}, divisors);
    const line_lengths lengths{std::vector<double>(static_cast<std::size_t>(n), 1), roots_of(found, 0)};
    const diagnosis verdict = diagnose(work, *this, lengths, lengths.rows);
    if (!verdict.is_sound(A.type())) dependent_column_ = verdict.column;
  }

  void require_full_rank() const {
    if (dependent_column_ < 0) return;
    throw numerical_error(
        detail::concat({"the matrix is rank-deficient: to working precision, ", line_, " ", dependent_column_,
                        " is zero or a combination of those before it; lstsq(A, b, minimum_norm{}) takes any rank"}));
  }

  std::string_view line_;
  std::int64_t dependent_column_ = -1;
  exponent_range room_;
};

}  // namespace kiln::algorithms

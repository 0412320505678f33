#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

#include <kiln/expr/generated.hpp>
#include <kiln/expr/reductions.hpp>
#include <kiln/solvers/reflections.hpp>

namespace kiln {

namespace detail {

/// A = Q R D. Dividing each column by the power of two in D is exact, and keeps its squares in range.
template <class T>
class scaled_qr {
  using real_type = real_type_of<T>;

 public:
  /// It waits. `line` is what the user would call a column of A.
  scaled_qr(const matrix_view<const T>& A, const solver_device& device, std::string_view line)
      : scaled_qr(A, workspace<T>(A.rows(), A.cols(), device.where), device, line) {}

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return triangle_().cols(); }

  matrix<T> R() const { return kiln::element_prod(triangle_(), kiln::each_row(scales_().col(0))); }

  matrix<T> columns_of_Q(std::size_t count) const {
    matrix<T> columns = identity<T>(rows(), count, device_.where);
    Q_.multiply(columns);
    return columns;
  }

  /// The x with the least |A x - b|.
  template <expr::array_operand B>
  solution_for<T, B> least_squares(const B& b) const {
    auto rotated = right_hand_sides<T>(b, rows(), cols(), device_.where);
    require_full_rank();
    const matrix_view<T> C = as_matrix<T>(rotated);
    Q_.multiply_by_adjoint(C);
    const matrix_view<T> top = C.block(0, 0, cols(), C.cols());
    solve_triangular<T>(triangle_(), upper_triangle, top, substitution(device_, element_type_of<T>));
    auto x = zeros_like<B>(cols(), C.cols());
    divide_by_scales(as_matrix<T>(x), top);
    return x;
  }

  /// The shortest x with A^H x = b.
  template <expr::array_operand B>
  solution_for<T, B> least_norm(const B& b) const {
    auto given = right_hand_sides<T>(b, cols(), rows(), device_.where);
    require_full_rank();
    const matrix_view<T> C = as_matrix<T>(given);
    auto x = zeros_like<B>(rows(), C.cols());
    const matrix_view<T> top = as_matrix<T>(x).block(0, 0, cols(), C.cols());
    divide_by_scales(top, C);
    solve_adjoint<T>(triangle_(), upper_triangle, top, substitution(device_, element_type_of<T>));
    Q_.multiply(as_matrix<T>(x));
    return x;
  }

 private:
  scaled_qr(const matrix_view<const T>& A, const matrix_view<T>& work, const solver_device& device,
            std::string_view line)
      : device_(device),
        line_(line),
        rows_(A.rows()),
        scales_(workspace<real_type>(A.cols(), 1, device.where)),
        Q_(scale_into(work, A), device),
        triangle_(workspace<T>(std::min(A.rows(), A.cols()), A.cols(), device.where)) {
    if (A.empty()) return;
    triangle_() = kiln::upper(work.block(0, 0, triangle_().rows(), cols()));
    examine_columns();
  }

  const matrix_view<T>& scale_into(const matrix_view<T>& work, const matrix_view<const T>& A) const {
    if (A.empty()) return work;
    constexpr real_type least = std::numeric_limits<real_type>::min();
    scales_().col(0) = kiln::exp2(kiln::logb(kiln::max(kiln::col_max(kiln::abs(A)), least)));
    return work = kiln::element_div(A, kiln::each_row(scales_().col(0)));
  }

  /// The diagonal holds each column's distance from the span of those before it.
  void examine_columns() {
    const std::size_t count = triangle_().rows();
    const matrix_view<T> report = workspace<T>(cols() + count, 1, device_.where);
    report.col(0).slice(0, cols()) = kiln::col_sum(kiln::element_prod(expr::conjugated(triangle_()), triangle_()));
    report.col(0).slice(cols(), count) = triangle_().diag();
    const std::vector<T> squares_then_diagonal = report.to_host();
    // Rounding leaves a dependent column about this far from the span, relative to its length.
    const double noise = 2 * (2 + std::sqrt(static_cast<double>(rows()))) * std::numeric_limits<real_type>::epsilon();
    for (std::size_t j = 0; j < cols(); ++j) {
      const T squared_length = squares_then_diagonal[j];
      if (!is_finite(squared_length)) refuse_non_finite(j, line_);
      if (j != independent_columns_ || j == count) continue;
      if (std::abs(squares_then_diagonal[cols() + j]) > noise * std::sqrt(std::real(squared_length)))
        ++independent_columns_;
    }
  }

  void require_full_rank() const {
    if (independent_columns_ == cols()) return;
    throw numerical_error(concat({"the matrix is rank-deficient: to working precision, ", line_, " ",
                                  independent_columns_, " is zero or a combination of those before it"}));
  }

  void divide_by_scales(const matrix_view<T>& to, const matrix_view<T>& from) const {
    if (!to.empty()) to = kiln::element_div(from, kiln::each_col(scales_().col(0)));
  }

  template <class B>
  solution_for<T, B> zeros_like(std::size_t height, std::size_t sides) const {
    if constexpr (matrix_operand<B>) {
      return solution_for<T, B>(height, sides, device_.where);
    } else {
      return vector<T>(height, device_.where);
    }
  }

  solver_device device_;
  std::string_view line_;
  std::size_t rows_;
  std::size_t independent_columns_ = 0;  ///< before the first that is not
  shared_matrix<real_type> scales_;
  reflections<T> Q_;
  shared_matrix<T> triangle_;
};

}  // namespace detail

/// A = Q R, from `qr(A)`. Copies share the factors, which never change.
template <detail::solvable T>
class qr_factors {
 public:
  std::size_t rows() const { return factors_.rows(); }
  std::size_t cols() const { return factors_.cols(); }

  /// Orthonormal columns, as many as the shorter side of A.
  matrix<T> Q() const { return factors_.columns_of_Q(std::min(rows(), cols())); }
  /// The square unitary matrix that starts with those.
  matrix<T> full_Q() const { return factors_.columns_of_Q(rows()); }
  /// Upper triangular, with a real diagonal of either sign.
  matrix<T> R() const { return factors_.R(); }

  /// The least-squares solution, for a vector or for each column of a matrix. It does not wait, and throws
  /// numerical_error if A is rank-deficient.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    if (rows() < cols()) {
      throw shape_error(detail::concat(
          {"the QR factors of a ", rows(), "x", cols(), " matrix do not give its shortest solution; use lstsq"}));
    }
    return factors_.least_squares(b);
  }

 private:
  friend struct detail::access;
  qr_factors(const matrix_view<const T>& A, const detail::solver_device& device) : factors_(A, device, "column") {}

  detail::scaled_qr<T> factors_;
};

/// Factors a matrix of any shape and rank with Householder reflections. It waits, and throws numerical_error if the
/// matrix is not finite.
template <detail::matrix_operand E>
qr_factors<detail::solver_type<E>> qr(const E& A) {
  using T = detail::solver_type<E>;
  const matrix_view<const T> values = detail::evaluated<T>(A);
  return detail::access::make<qr_factors<T>>(values, detail::solver_device(values.context()));
}

/// The x with the least |A x - b|; for a wide A, the shortest x with A x = b. It waits, and throws numerical_error if
/// A is rank-deficient or not finite.
template <detail::matrix_operand E, expr::array_operand B>
detail::solution_for<detail::solver_type<E, B>, B> lstsq(const E& A, const B& b) {
  using T = detail::solver_type<E, B>;
  const matrix_view<const T> values = detail::evaluated<T>(A);
  const detail::solver_device device(values.context());
  if (values.rows() >= values.cols()) return detail::scaled_qr<T>(values, device, "column").least_squares(b);
  return detail::scaled_qr<T>(detail::evaluated<T>(kiln::herm(values)), device, "row").least_norm(b);
}

}  // namespace kiln

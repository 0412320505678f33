#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/expr/generated.hpp>
#include <kiln/solvers/lu_panel.hpp>
#include <kiln/solvers/lu_team_panel.hpp>
#include <kiln/solvers/operands.hpp>
#include <kiln/solvers/row_exchange.hpp>
#include <kiln/solvers/triangular.hpp>

namespace kiln {

/// A determinant of any size: `sign * exp(log_abs)`. A singular matrix has 0 and minus infinity.
template <detail::solvable T>
struct log_determinant {
  T sign;
  detail::real_type_of<T> log_abs;
};

namespace detail {

/// Gaussian elimination in place, which halves the columns until a panel kernel can take them.
template <class T>
class elimination {
 public:
  elimination(const matrix_view<T>& A, const matrix_view<std::int32_t>& pivots, const solver_device& device)
      : A_(A),
        pivots_(pivots),
        device_(device),
        exchange_(device, type),
        leaves_(device, type),
        team_(device, type, size()) {}

  /// Returns false, with the matrix spoilt, if the device did not run a team's groups together.
  [[nodiscard]] bool run() const {
    factor({0, size()});
    return !team_.stalled();
  }

 private:
  static constexpr ir::element_type type = element_type_of<T>;
  /// Other columns see the exchanges of this many at once, which takes fewer passes over their memory.
  static constexpr std::int64_t block_width = 256;

  std::int64_t size() const { return static_cast<std::int64_t>(A_.rows()); }

  void factor(index_range columns) const {
    if (columns.count > block_width) return in_halves(columns, block_width, [this](index_range half) { factor(half); });
    factor_within(columns, columns);
    exchange_(A_, pivots_, columns, columns);
  }

  void factor_within(index_range block, index_range columns) const {
    const std::int64_t height = size() - columns.first;
    if (team_.takes(height)) return factor_with(team_, block, columns);
    factor_with(lu_panel(device_, type, height), block, columns);
  }

  template <class Panel>
  void factor_with(const Panel& panel, index_range block, index_range columns) const {
    const std::int64_t height = size() - columns.first;
    if (columns.count > panel.width())
      return in_halves(columns, panel.width(), [&](index_range half) { factor_within(block, half); });
    const matrix_view<T> part = A_.block(columns.first, columns.first, height, columns.count);
    panel(access::window(part), access::window(pivots_), columns.first);
    exchange_(A_.block(0, block.first, size(), block.count), pivots_, columns,
              {columns.first - block.first, panel.exchanges_own_rows() ? columns.count : 0});
  }

  template <class Factor>
  void in_halves(index_range columns, std::int64_t leaf, const Factor& factor_half) const {
    const index_range left{columns.first, split_point(columns.count, leaf)};
    const index_range right{left.end(), columns.count - left.count};
    const std::int64_t below = size() - right.first;
    factor_half(left);
    const matrix_view<T> U = A_.block(left.first, right.first, left.count, right.count);
    solve_triangular<T>(A_.block(left.first, left.first, left.count, left.count), unit_lower_triangle, U, leaves_);
    subtract_product<T>(A_.block(right.first, right.first, below, right.count),
                        A_.block(right.first, left.first, below, left.count), U);
    factor_half(right);
  }

  matrix_view<T> A_;
  matrix_view<std::int32_t> pivots_;
  solver_device device_;
  row_exchange exchange_;
  substitution leaves_;
  lu_team_panel team_;
};

enum class zero_pivot : std::uint8_t { refuse, accept };

}  // namespace detail

/// P A = L U, from `lu(A)`. Copies share the factors, which never change.
template <detail::solvable T>
class lu_factors {
 public:
  std::size_t size() const { return factors_().rows(); }

  /// Lower triangular, with ones on the diagonal.
  matrix<T> L() const {
    matrix<T> factor = lower(factors_());
    factor.diag().fill(1);
    return factor;
  }

  matrix<T> U() const { return upper(factors_()); }

  matrix<T> P() const {
    matrix<T> permuted = identity<T>(size(), device_.where);
    permute(permuted);
    return permuted;
  }

  /// Row i of L U is row `permutation()[i]` of A. It waits.
  std::vector<std::size_t> permutation() const {
    const std::vector<std::int32_t> partners = pivots_().to_host();
    std::vector<std::size_t> rows(size());
    for (std::size_t i = 0; i < size(); ++i) rows[i] = i;
    for (std::size_t i = 0; i < size(); ++i) std::swap(rows[i], rows[static_cast<std::size_t>(partners[i])]);
    return rows;
  }

  /// For a vector, or for each column of a matrix. It does not wait.
  template <expr::array_operand B>
  detail::solution_for<T, B> solve(const B& b) const {
    auto x = detail::right_hand_sides<T>(b, size(), size(), device_.where);
    const matrix_view<T> X = detail::as_matrix<T>(x);
    const detail::substitution leaves(device_, detail::element_type_of<T>);
    permute(X);
    detail::solve_triangular<T>(factors_(), detail::unit_lower_triangle, X, leaves);
    detail::solve_triangular<T>(factors_(), detail::upper_triangle, X, leaves);
    return x;
  }

  matrix<T> inverse() const { return solve(identity<T>(size())); }

  /// It overflows or underflows only if the determinant itself does.
  T det() const {
    const auto [fraction, exponent] = scaled_determinant();
    const auto limited = static_cast<int>(std::clamp<std::int64_t>(exponent, -100000, 100000));
    return narrowed({std::ldexp(fraction.real(), limited), std::ldexp(fraction.imag(), limited)});
  }

  log_determinant<T> log_det() const {
    const auto [fraction, exponent] = scaled_determinant();
    const double magnitude = std::abs(fraction);
    const double logarithm = std::log(magnitude) + static_cast<double>(exponent) * std::log(2.0);
    return {magnitude == 0 ? T(0) : narrowed(fraction / magnitude), static_cast<detail::real_type_of<T>>(logarithm)};
  }

 private:
  friend struct detail::access;

  lu_factors(const matrix_view<const T>& A, const detail::solver_device& device, detail::zero_pivot policy)
      : device_(device),
        factors_(detail::workspace<T>(A.rows(), A.cols(), device.where)),
        pivots_(detail::workspace<std::int32_t>(A.rows(), 1, device.where)) {
    detail::require_square("an LU factorisation", A, "; lstsq and qr take other shapes");
    if (A.empty()) return;
    // The second attempt has no teams, and so cannot stall.
    for (detail::solver_device means = device;; means.team = {}) {
      factors_() = A;
      if (detail::elimination<T>(factors_(), pivots_(), means).run()) break;
    }
    // Whatever is not finite spreads down its column, and so reaches the diagonal.
    diagonal_ = factors_().diag().to_host();
    for (std::size_t j = 0; j < size(); ++j) {
      if (!detail::is_finite(diagonal_[j])) detail::refuse_non_finite(j);
      if (diagonal_[j] == T(0) && policy == detail::zero_pivot::refuse)
        throw numerical_error(detail::concat({"the matrix is singular: column ", j, " has no pivot"}));
    }
  }

  void permute(const matrix_view<T>& X) const {
    detail::row_exchange(device_, detail::element_type_of<T>)(X, pivots_(), {0, static_cast<std::int64_t>(size())});
  }

  /// A fraction near 1, and a power of two.
  std::pair<std::complex<double>, std::int64_t> scaled_determinant() const {
    const std::vector<std::int32_t> partners = pivots_().to_host();
    std::complex<double> fraction = 1;
    std::int64_t exponent = 0;
    const auto normalised = [&exponent](std::complex<double> z) {
      int power = 0;
      std::frexp(std::max(std::abs(z.real()), std::abs(z.imag())), &power);
      exponent += power;
      return std::complex<double>(std::ldexp(z.real(), -power), std::ldexp(z.imag(), -power));
    };
    for (std::size_t j = 0; j < size(); ++j) {
      if (diagonal_[j] == T(0)) return {};
      const bool exchanged = static_cast<std::size_t>(partners[j]) != j;
      fraction = normalised(fraction * normalised(exchanged ? -diagonal_[j] : diagonal_[j]));
    }
    return {fraction, exponent};
  }

  static T narrowed(std::complex<double> z) {
    if constexpr (ir::is_complex(detail::element_type_of<T>)) {
      return static_cast<T>(z);
    } else {
      return static_cast<T>(z.real());
    }
  }

  detail::solver_device device_;
  detail::shared_matrix<T> factors_;
  detail::shared_matrix<std::int32_t> pivots_;  ///< row j was exchanged with row pivots_(j), for each j in turn
  std::vector<T> diagonal_;
};

namespace detail {

template <class T, matrix_operand E>
lu_factors<T> lu_of(const E& source, zero_pivot policy) {
  const matrix_view<const T> A = evaluated<T>(source);
  return access::make<lu_factors<T>>(A, solver_device(A.context()), policy);
}

}  // namespace detail

/// Factors a square matrix with partial pivoting. It waits, and throws numerical_error if a pivot is zero or not
/// finite.
template <detail::matrix_operand E>
lu_factors<detail::solver_type<E>> lu(const E& A) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::zero_pivot::refuse);
}

template <detail::matrix_operand E>
auto inverse(const E& A) {
  return detail::solution_for<detail::solver_type<E>, E>(kiln::lu(A).inverse());
}

/// 0 for a singular matrix.
template <detail::matrix_operand E>
detail::solver_type<E> det(const E& A) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::zero_pivot::accept).det();
}

template <detail::matrix_operand E>
log_determinant<detail::solver_type<E>> log_det(const E& A) {
  return detail::lu_of<detail::solver_type<E>>(A, detail::zero_pivot::accept).log_det();
}

}  // namespace kiln

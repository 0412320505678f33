#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <kiln/algorithms/scaled_lu.hpp>
#include <kiln/algorithms/spectral_scaling.hpp>

namespace kiln::algorithms {

/// exp(A) = r(A / 2^s)^(2^s), where r is the Pade approximant of degree 13. As Al-Mohy and Higham show, s should follow
/// the norms of A's powers: by the norm of A alone, a matrix that is far from normal is squared too often.
class exponential {
 public:
  /// It waits.
  static array of(const array& A) {
    if (A.empty()) return stored(A);
    const similar near = balanced(A);
    exponential work(near.B);
    const int squarings = work.choose_squarings();
    array X = work.approximant(squarings), square = stored(X);
    // Squaring rounds alike in any units, and only in those of A is the result sure to be in range.
    rescale(X, X, near.divisors.inverse(), near.divisors);
    const bool is_triangular = squarings > 0 && (is_zero(lower(A.block(1, 0, A.rows() - 1, A.rows() - 1))) ||
                                                 is_zero(upper(A.block(0, 1, A.rows() - 1, A.rows() - 1))));
    for (int left = squarings;; --left) {
      // Each squaring doubles the error of the diagonal, which a triangular matrix knows exactly.
      if (is_triangular || A.rows() == 1) {
        rescale(X.diag(), A.diag(), {}, {}, -left);
        assign(X.diag(), apply(ir::opcode::exp, X.diag()));
      } else if (left > 0 && squarings - left == limits_of(A.type()).digits - 3 && !is_zero(X)) {
        throw numerical_error("the matrix is so large that its roundings leave no digit of its exponential");
      }
      if (left == 0) break;
      assign(square, prod(X, X));
      std::swap(X, square);
    }
    require_finite_result(X, "an element of the exponential");
    return X;
  }

 private:
  /// Up to this norm, the approximant is exact to the precision of a double.
  static constexpr double reach = 4.25;

  /// B = D^-1 A D, where the `divisors` are D^-1.
  struct similar {
    array B;
    line_powers divisors;
  };

  /// Rows in unlike units make the norm large, and each squaring that this adds costs a bit. All lines move at once,
  /// and so each goes only half way to its column's size. Below 1, sizes cost nothing.
  static similar balanced(const array& A) {
    constexpr int most_sweeps = 100;
    const int highest = largest_exponent(A);
    const array B = stored(A), exponents = zeros(A.where(), ir::real_type(A.type()), A.rows()),
                steps = stored(exponents);
    const auto exponents_of = [](const term& lines) { return max(column_exponents(lines), 0); };
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      assign(steps, apply(ir::opcode::trunc, (exponents_of(trans(B)) - exponents_of(B)) / 4));
      if (is_zero(steps)) break;
      rescale(B, B, {steps, -1}, {steps, 1});
      exponents += steps;
    }
    return largest_exponent(B) < highest - 2 ? similar{B, {exponents, -1}} : similar{A, {}};
  }

  /// The powers are those of A over the least power of two that keeps them in range.
  explicit exponential(const array& A) : A_(stored(A)), A2_(like(A)), A4_(like(A)), A6_(like(A)) {
    const int room = limits_of(A.type()).max_exponent / 10 - 2 - std::ilogb(static_cast<double>(A.rows()));
    halvings_ = std::max(largest_exponent(A) - room, 0);
    rescale(A_, A_, {}, {}, -halvings_);
    assign(A2_, prod(A_, A_));
    assign(A4_, prod(A2_, A2_));
    assign(A6_, prod(A4_, A2_));
  }

  static array like(const array& A) { return workspace(A.where(), A.type(), A.rows(), A.cols()); }
  static bool is_zero(const array& A) {
    return A.empty() || value_of(count(apply(ir::opcode::not_equal, A, 0)), A.where()) == 0.0;
  }

  double norm_1(const array& A) const {
    return value_of(reduced(ir::opcode::reduce_all, ir::reducer::maximum, col_sum(abs(A))), A_.where()).real();
  }

  int choose_squarings() const {
    // A power that has underflowed is no larger than this.
    const double least = halvings_ > 0 ? limits_of(A_.type()).tiny : 0;
    const double fourth = std::pow(norm_1(A4_) + least, 1.0 / 4), sixth = std::pow(norm_1(A6_) + least, 1.0 / 6);
    const double norm = norm_1(A_), growth = std::min(std::max(fourth, sixth), norm);
    const auto whole = [](double exponent) { return static_cast<int>(std::ceil(std::max(exponent, 0.0))); };
    if (norm == 0) return 0;
    const int squarings = growth == 0 ? 0 : whole(std::log2(growth / reach) + halvings_);

    // Rounding errors grow as the powers of |A| do. The first term that the approximant gets wrong is c |A|^27.
    const double log2_of_c = -116.4;
    const array sums = packed_workspace(A_.where(), ir::real_type(A_.type()), A_.rows()), next = stored(sums);
    const array sizes = packed_workspace(A_.where(), sums.type(), 27);
    assign(sums, 1);
    for (std::int64_t k = 0; k < 27; ++k) {
      assign(next, col_sum(abs(A_) * each_col(sums)));
      assign(sizes.slice(k, 1), col_max(next));
      assign(sums, next / max(term::scalar(sizes.slice(k, 1)), limits_of(A_.type()).tiny));
    }
    double excess = log2_of_c - std::log2(norm * limits_of(A_.type()).epsilon / 2) + 26.0 * (halvings_ - squarings);
    for (const number size : download(sizes).values) {
      if (size == 0.0) return squarings;
      excess += std::log2(size.real());
    }
    return squarings + whole(excess / 26);
  }

  /// (V - U)^-1 (V + U), where U has the odd terms and V the even ones. It overwrites the powers.
  array approximant(int squarings) {
    std::array<double, 14> b{1};
    for (std::size_t k = 1; k < b.size(); ++k)
      b[k] = b[k - 1] * static_cast<double>(14 - k) / static_cast<double>(k * (27 - k));
    const int shift = halvings_ - squarings;
    for (const auto& [power, degree] : {std::pair(A_, 1), std::pair(A2_, 2), std::pair(A4_, 4), std::pair(A6_, 6)})
      rescale(power, power, {}, {}, degree * shift);
    const array inner = like(A_), V = like(A_);
    array U = stored(A_);
    const auto alternate_terms = [&](std::size_t first) {
      assign(inner, b[first + 12] * term(A6_) + b[first + 10] * term(A4_) + b[first + 8] * term(A2_));
      assign(V, b[first + 6] * term(A6_) + b[first + 4] * term(A4_) + b[first + 2] * term(A2_));
      V += prod(A6_, inner);
      V.diag() += b[first];
    };
    alternate_terms(1);
    assign(U, prod(A_, V));
    alternate_terms(0);
    // As I + 2 (V - U)^-1 U, the small part of a result near I is not rounded twice.
    V -= U;
    U += U;
    require_finite_result(V, "an element of the exponential");
    scaled_lu::of(V, lu_purpose::unchecked_solve).solve(U);
    U.diag() += 1;
    return U;
  }

  array A_;
  array A2_;
  array A4_;
  array A6_;
  int halvings_ = 0;
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/algorithms/spectral_scaling.hpp>

namespace kiln::algorithms {

/// A = 2^power P D B D^-1 P^T, on the host. P moves the eigenvalues that stand on the diagonal to its ends, where no
/// rounding reaches them. The powers of two in D give each row of B about the size of its column, which makes small
/// eigenvalues more accurate. The largest element of B is near 1.
class balanced_matrix {
 public:
  /// It refuses a matrix that is not finite.
  balanced_matrix(const host_array& A, bool scales) : B(A.rows, A.rows), lines(A.rows, 2), size_(A.rows) {
    for (std::size_t k = 0; k < A.values.size(); ++k) {
      if (!detail::is_finite(A.values[k])) refuse_non_finite(static_cast<std::int64_t>(k) / size_);
    }
    isolate(A);
    for (std::int64_t j = 0; j < size_; ++j) {
      for (std::int64_t i = 0; i < size_; ++i) B(i, j) = A(lines.integer(i), lines.integer(j));
    }
    // As high as the sums allow, so that no small element is lost before it has been balanced.
    if (scales) bring_to(960);
    for (int sweep = 0; scales && sweep < most_sweeps && balance(); ++sweep) is_scaled = true;
    bring_to(0);
  }

  host_array B;
  host_array lines;  ///< for each row of B, its row of A and its exponent in D
  int power = 0;
  bool is_scaled = false;

 private:
  static constexpr int most_sweeps = 100;

  static double size_of(number z) { return std::max(std::abs(z.real()), std::abs(z.imag())); }

  /// A line with nothing off the diagonal among those that are left goes to an end: a column first, and a row last.
  void isolate(const host_array& A) {
    const auto at = [](auto& list, std::int64_t k) -> decltype(auto) { return list[static_cast<std::size_t>(k)]; };
    std::vector<std::int64_t> in_row(static_cast<std::size_t>(size_)), in_col = in_row, ready;
    std::vector<bool> is_placed(in_row.size());
    for (std::int64_t j = 0; j < size_; ++j) {
      for (std::int64_t i = 0; i < size_; ++i) {
        if (i != j && A(i, j) != 0.0) ++at(in_row, i), ++at(in_col, j);
      }
    }
    for (std::int64_t k = size_ - 1; k >= 0; --k) {
      if (at(in_col, k) == 0) ready.push_back(k);
    }
    first_ = 0, end_ = size_;
    for (const bool of_columns : {true, false}) {
      for (std::int64_t k = 0; k < size_ && !of_columns; ++k) {
        if (at(in_row, k) == 0 && !at(is_placed, k)) ready.push_back(k);
      }
      while (!ready.empty()) {
        // The nearest to that end goes first, so that a triangular matrix stays as it is.
        const auto next =
            of_columns ? std::min_element(ready.begin(), ready.end()) : std::max_element(ready.begin(), ready.end());
        const std::int64_t k = *next;
        ready.erase(next);
        at(is_placed, k) = true;
        lines(of_columns ? first_++ : --end_) = static_cast<double>(k);
        for (std::int64_t other = 0; other < size_; ++other) {
          if (at(is_placed, other) || (of_columns ? A(k, other) : A(other, k)) == 0.0) continue;
          if (--at(of_columns ? in_col : in_row, other) == 0) ready.push_back(other);
        }
      }
    }
    for (std::int64_t k = 0, next = first_; k < size_; ++k) {
      if (!at(is_placed, k)) lines(next++) = static_cast<double>(k);
    }
  }

  void bring_to(int exponent) {
    double largest = 0;
    for (const number value : B.values) largest = std::max(largest, size_of(value));
    const int shift = largest == 0 ? 0 : exponent - std::ilogb(largest);
    for (int rest = shift; rest != 0;) {
      const int part = std::clamp(rest, -1000, 1000);
      const double factor = std::ldexp(1.0, part);
      for (number& value : B.values) value *= factor;
      rest -= part;
    }
    power -= shift;
  }

  /// The power of two to move from a row to its column, or 0 if little would be gained. Both sums have the diagonal,
  /// since a matrix that is nearly triangular would otherwise be scaled until its vectors are spoilt.
  static int gain(double row, double col) {
    if (row == 0 || col == 0) return 0;
    const int shift = std::clamp(static_cast<int>(std::lround((std::log2(row) - std::log2(col)) / 2)), -900, 900);
    return std::ldexp(col, shift) + std::ldexp(row, -shift) < 0.95 * (col + row) ? shift : 0;
  }

  /// One sweep of Osborne's method. One pass down the columns finds the lines that are worth a second look.
  bool balance() {
    host_array sums(size_, 2);
    for (std::int64_t j = 0; j < size_; ++j) {
      for (std::int64_t i = 0; i < size_; ++i) sums(i, 0) += size_of(B(i, j)), sums(j, 1) += size_of(B(i, j));
    }
    bool has_moved = false;
    for (std::int64_t k = first_; k < end_; ++k) {
      if (!has_moved && gain(sums(k, 0).real(), sums(k, 1).real()) == 0) continue;
      double row = 0, col = 0;
      for (std::int64_t i = 0; i < size_; ++i) row += size_of(B(k, i)), col += size_of(B(i, k));
      const int shift = gain(row, col);
      if (shift == 0) continue;
      const double factor = std::ldexp(1.0, shift), inverse = std::ldexp(1.0, -shift);
      for (std::int64_t i = 0; i < size_; ++i) {
        if (i != k) B(i, k) *= factor, B(k, i) *= inverse;
      }
      lines(k, 1) += shift;
      has_moved = true;
    }
    return has_moved;
  }

  std::int64_t size_;
  std::int64_t first_ = 0;  ///< the lines from here to `end_` could not be isolated
  std::int64_t end_ = 0;
};

}  // namespace kiln::algorithms

#pragma once

#include <cstdint>

#include <kiln/algorithms/lu_panels.hpp>
#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/row_exchange.hpp>

namespace kiln::algorithms {

/// P A = L U in place, by Gaussian elimination that halves the columns until a panel can take them. It eliminates as
/// many columns as there are pivots. Any columns beyond those, and as many of the last rows, are a border, which is
/// updated but has no pivot.
class elimination {
 public:
  elimination(const array& A, const array& pivots, bool may_cooperate)
      : A_(A),
        pivots_(pivots),
        size_(pivots.rows()),
        border_(A.cols() - size_),
        exchange_(A),
        panels_(A, may_cooperate) {}

  /// Returns false, with the matrix spoilt, if the groups of a cooperative panel did not run together.
  [[nodiscard]] bool run() const {
    factor({0, size_});
    return !panels_.stalled();
  }

 private:
  /// Other columns see the exchanges of this many at once, which takes fewer passes over their memory.
  static constexpr std::int64_t block_width = 256;

  std::int64_t with_border(index_range columns) const { return columns.count + (columns.end() == size_ ? border_ : 0); }

  /// Gives the columns `to` the exchanges that eliminated `from`, which has had its own.
  void exchange(index_range to, index_range from) const {
    const bool is_inside = from.first >= to.first && from.first < to.end();
    exchange_(A_.block(0, to.first, A_.rows(), with_border(to)), pivots_, from.first, from.end(),
              is_inside ? from.first - to.first : 0, is_inside ? from.count : 0);
  }

  /// It exchanges rows only within `columns` and their border.
  void factor(index_range columns) const {
    if (columns.count <= exchange_->reach()) return factor_in_blocks(columns, columns);
    const std::int64_t half = split_point(columns.count, block_width);
    const index_range left{columns.first, half}, right{left.end(), columns.count - half};
    factor(left);  // P1 [A11; A21] = [L11; L21] U11
    exchange(right, left);
    update(left, with_border(right));
    factor(right);  // P2 A22 = L22 U22
    exchange(left, right);
  }

  /// The same, but all of `reach` takes the exchanges of each block at once.
  void factor_in_blocks(index_range reach, index_range columns) const {
    if (columns.count <= block_width) {
      factor_within(columns, columns);
      exchange(reach, columns);
      return update(columns, with_border(columns) - columns.count);
    }
    const std::int64_t half = split_point(columns.count, block_width);
    const index_range left{columns.first, half}, right{left.end(), columns.count - half};
    factor_in_blocks(reach, left);
    update(left, with_border(right));
    factor_in_blocks(reach, right);
  }

  /// The same, but it exchanges rows only within `block`.
  void factor_within(index_range block, index_range columns) const {
    const auto [first, count] = columns;
    const std::int64_t width = panels_.width(A_.rows() - first);
    if (count <= width) {
      const bool has_exchanged =
          panels_.factor(A_.block(first, first, A_.rows() - first, count), pivots_, first, border_);
      return exchange_(A_.block(0, block.first, A_.rows() - border_, block.count), pivots_, first, columns.end(),
                       first - block.first, has_exchanged ? count : 0);
    }
    const std::int64_t half = split_point(count, width);
    factor_within(block, {first, half});
    update({first, half}, count - half);
    factor_within(block, {first + half, count - half});
  }

  /// Eliminates the `factored` columns from the next `cols`.
  void update(index_range factored, std::int64_t cols) const {
    if (cols == 0) return;
    const auto [first, count] = factored;
    const std::int64_t next = factored.end(), rows = A_.rows() - next;
    const array L11 = A_.block(first, first, count, count), A12 = A_.block(first, next, count, cols);
    const array L21 = A_.block(next, first, rows, count), A22 = A_.block(next, next, rows, cols);

    solve_triangular(L11, unit_lower_triangle, A12);  // U12 = L11^-1 A12
    A22 -= prod(L21, A12);                            // A22 = A22 - L21 U12
  }

  array A_;
  array pivots_;
  std::int64_t size_;
  std::int64_t border_;
  kernel<primitives::row_exchange> exchange_;
  lu_panels panels_;
};

/// X = P X.
inline void permute(const array& pivots, const array& X) {
  if (X.empty()) return;
  const kernel<primitives::row_exchange> exchange(X);
  exchange(X, pivots, 0, pivots.rows(), 0, 0);
}

/// X = A^-1 X.
inline void solve_with_lu(const array& LU, const array& pivots, const array& X) {
  permute(pivots, X);                            // X = P X
  solve_triangular(LU, unit_lower_triangle, X);  // X = L^-1 X
  solve_triangular(LU, upper_triangle, X);       // X = U^-1 X
}

}  // namespace kiln::algorithms

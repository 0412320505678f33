#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <kiln/primitives/shared/solver_text.hpp>

// What the two LU panels share. Their first four arguments are the same.
namespace kiln::primitives {

/// The items that take part in the second round of a group's search for a pivot.
inline constexpr int pivot_fan = 16;

inline constexpr const char* pivoting_text = R"(
// Sizes are compared by their bits, which ranks NaN highest and so brings it to the diagonal, where the host looks.
typedef struct { real_bits size; int row; } candidate;
candidate candidate_of(number x, int row) {
  const candidate made = {bits_of(size_of(x)) & ~bits_of(-(real)0), row};
  return made;
}
candidate better(candidate a, candidate b) {
  const bool wins = (b.size > a.size) | ((b.size == a.size) & (b.row < a.row));
  const candidate made = {wins ? b.size : a.size, wins ? b.row : a.row};
  return made;
}

// Every item gets the best of all items' candidates. `room` holds GROUP + FAN of them.
candidate best_of_group(candidate own, local candidate* room) {
  if (GROUP == 1) return own;
  const int item = get_local_id(0);
  room[item] = own;
  SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (item < FAN) {
    UNROLL for (int n = FAN; n < GROUP; n += FAN) own = better(own, room[n + item]);
    room[GROUP + item] = own;
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  candidate finalists[FAN];
  UNROLL for (int n = 0; n < FAN; ++n) finalists[n] = room[GROUP + n];
  UNROLL for (int n = FAN - 1; n > 0; --n) finalists[(n - 1) / 4] = better(finalists[(n - 1) / 4], finalists[n]);  // as a tree
  return finalists[0];
}

// A zero pivot has only zeros below it, which stay.
pivot nonzero_pivot(number x) { return pivot_of(size_of(x) == 0 ? from_real(1) : x); }
)";

/// Factors the columns of `a` with partial pivoting. The panel starts at row and column `corner` of the matrix that
/// `pivots` belongs to, and its last `border` rows are never pivots.
class pivoting_panel : public generator::primitive {
 public:
  enum position : std::uint8_t { a, pivots, corner, border };

  /// The most columns that it takes.
  std::int64_t width() const { return width_; }

  /// If not, the panel's own rows are still to be exchanged afterwards.
  bool exchanges_own_rows() const { return exchanges_own_rows_; }

  void reference(generator::host_call& call) const override {
    ir::host_array& A = call[a];
    const std::int64_t first = call[corner].integer();
    const auto exchange = [&](std::int64_t j) {
      for (std::int64_t col = 0; col < A.cols; ++col)
        std::swap(A(j, col), A(call[pivots].integer(first + j) - first, col));
    };
    const auto size = [](ir::number x) { return std::abs(x.real()) + std::abs(x.imag()); };
    for (std::int64_t j = 0; j < A.cols; ++j) {
      std::int64_t best = j;
      for (std::int64_t i = j; i < A.rows - call[border].integer(); ++i)
        best = size(A(i, j)) > size(A(best, j)) ? i : best;
      call[pivots](first + j) = static_cast<double>(first + best);
      exchange(j);
      for (std::int64_t i = j + 1; i < A.rows; ++i) {
        A(i, j) /= A(j, j);
        for (std::int64_t col = j + 1; col < A.cols; ++col) A(i, col) -= A(i, j) * A(j, col);
      }
    }
    for (std::int64_t j = A.cols - 1; j >= 0 && !exchanges_own_rows_; --j) exchange(j);
  }

 protected:
  explicit pivoting_panel(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        width_(wanted.parameters.power_of_two("panel_cols", 32, 32, 64)) {}

  /// Each pivot stands far above its column, so that rounding cannot change the choice. The last row is a border, with
  /// the largest elements of all.
  generator::host_call example(std::int64_t height, std::int64_t cols = 11) const {
    ir::host_array A = ir::host_array::sample(type, height, cols);
    for (std::int64_t j = 0; j < cols; ++j) {
      A(j % 3 == 2 ? j - 1 : height - 2 - j * (height / 16), j) = 4;
      A(height - 1, j) = 5;
    }
    return {A, ir::host_array(cols, 1), 0, 1};
  }

  std::size_t candidate_bytes() const { return 16 * static_cast<std::size_t>(group_size_ + pivot_fan); }

  int group_size_;
  int width_;
  bool exchanges_own_rows_ = false;
};

}  // namespace kiln::primitives

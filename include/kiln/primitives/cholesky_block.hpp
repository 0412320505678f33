#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/host_triangle.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

inline constexpr const char* group_cholesky_text = R"(
// The items form a square of SIDE x SIDE, which repeats TILES times each way over the block, held in registers. Columns
// are eliminated unscaled, which keeps the square roots out of the chain from each column to the next. Every group
// factors the block for itself, and carries along BELOW squares' worth of the rows under it.
#define ROWS ((TILES + BELOW) * SIDE)
local number given[STEP][ROWS], columns[STEP][ROWS], multiples[STEP][ROWS];
local real pivots[TILES * SIDE];
local int ticket;
const int down = get_local_id(0) % SIDE, across = get_local_id(0) / SIDE, n = size;
#define ROW(r) ((r) < TILES ? (r) * SIDE + down : n + ((int)get_group_id(0) * BELOW + (r) - TILES) * SIDE + down)
#define IS_THERE(r, col) ((r) < TILES ? ROW(r) < n && ROW(r) >= (col) : ROW(r) < height && (col) < n)
number x[TILES + BELOW][TILES];
UNROLL for (int c = 0; c < TILES; ++c) UNROLL for (int r = 0; r < TILES + BELOW; ++r) if (r >= c) {
  const int col = c * SIDE + across;
  x[r][c] = IS_THERE(r, col) ? load(a, ROW(r) + col * a_col_stride) : from_real(r < TILES && ROW(r) == col);
}
// A step eliminates STEP columns, for two barriers.
UNROLL for (int tile = 0; tile < TILES; ++tile) ROLLED for (int step = 0; step == 0 || step < min(SIDE, n - tile * SIDE); step += STEP) {
  const int first = tile * SIDE + step;
  if (across >= step && across < step + STEP) {
    UNROLL for (int r = 0; r < TILES + BELOW; ++r) if (r >= tile) given[across - step][r * SIDE + down] = x[r][tile];
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  // An item takes a row, which is y[STEP], under its own copy of the corner.
  for (int i = tile * SIDE + get_local_id(0); i < ROWS; i += GROUP) {
    number y[STEP + 1][STEP];
    UNROLL for (int t = 0; t < STEP; ++t) UNROLL for (int r = 0; r <= STEP; ++r) if (r >= t) y[r][t] = given[t][r < STEP ? first + r : i];
    UNROLL for (int t = 0; t < STEP; ++t) {
      const real inverse = 1 / real_part(y[t][t]);
      if (i == first) pivots[first + t] = real_part(y[t][t]);
      columns[t][i] = y[STEP][t];
      multiples[t][i] = conjugated(y[STEP][t]) * inverse;
      UNROLL for (int c = 0; c < STEP; ++c) UNROLL for (int r = 0; r <= STEP; ++r) if (c > t && r >= c) {
        y[r][c] = minus_product(y[r][c], y[r][t], conjugated(y[c][t]) * inverse);
      }
    }
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int t = 0; t < STEP; ++t) {
    number l[TILES + BELOW];
    UNROLL for (int r = 0; r < TILES + BELOW; ++r) if (r >= tile) l[r] = columns[t][r * SIDE + down];
    UNROLL for (int c = 0; c < TILES; ++c) if (c > tile || (c == tile && across > step + t)) {
      const number u = multiples[t][c * SIDE + across];
      UNROLL for (int r = 0; r < TILES + BELOW; ++r) if (r >= c) x[r][c] = minus_product(x[r][c], l[r], u);
    }
  }
}
// The block may be overwritten only by the last group to have read it.
SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
if (get_local_id(0) == 0) ticket = get_num_groups(0) == 1 ? 0 : atomic_inc(tickets);
SYNC(CLK_LOCAL_MEM_FENCE);
const bool is_last = ticket == get_num_groups(0) - 1;
if (is_last && ticket != 0 && get_local_id(0) == 0) *tickets = 0;
UNROLL for (int c = 0; c < TILES; ++c) {
  const int col = c * SIDE + across;
  const real own = pivots[min(col, n - 1)], root = own > 0 ? sqrt(own) : own;
  const pivot by = pivot_of(from_real(root));
  UNROLL for (int r = 0; r < TILES + BELOW; ++r) if (r >= c && IS_THERE(r, col) && (r >= TILES || is_last)) {
    store(a, ROW(r) + col * a_col_stride, ROW(r) == col ? from_real(root) : over_pivot(x[r][c], by));
  }
}
)";

inline constexpr const char* single_item_cholesky_text = R"(
for (int j = 0; j < size; ++j) {
  global real* const column = a + (j + j * a_col_stride) * PARTS;
  for (int k = 0; k < j; ++k) {
    global const real* const earlier = a + (j + k * a_col_stride) * PARTS;
    subtract_multiple(column, earlier, size - j, conjugated(load(earlier, 0)));
  }
  const real root = column[0] > 0 ? sqrt(column[0]) : column[0];
  store(column, 0, from_real(root));
  for (int i = PARTS; i < (size - j) * PARTS; ++i) column[i] /= root;
}
)";

/// Factors the lower triangle of at most `block()` columns, whose diagonal must be scaled to near 1. A pivot that is
/// not positive stays on the diagonal, and spoils the columns after it. If it `carries_rows()`, there may be more rows
/// than columns, and `tickets` must then hold a zero, which it leaves.
class cholesky_block final : public generator::primitive {
 public:
  static constexpr const char* name = "cholesky_block";
  static constexpr std::array arguments{columns_argument("a"), columns_argument("tickets", ir::argument_type::int32)};

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
  });

  /// Its groups carry half of the rows, which is quicker while there are compute units to spare.
  static constexpr std::int64_t more_groups = 1;
  static constexpr std::array<std::int64_t, 2> variants{0, more_groups};

  explicit cholesky_block(const generator::primitive_request& wanted)
      : primitive(wanted), block_(wanted.parameters.power_of_two("block_cols", 64, 32, 256)) {
    const int group_size = wanted.parameters.group_size();
    const int tiles = wanted.parameters.power_of_two("item_cols", ir::size_of(type) <= 8 ? 8 : 4, 1, 8);
    const int most_below = wanted.parameters.number("item_rows", 0, 0, 8);
    const int below = wanted.variant == more_groups ? (most_below + 1) / 2 : most_below;
    const int step = wanted.parameters.power_of_two("step_cols", 4, 1, 4);
    generator::primitive_text text = solver_text(wanted, group_size);
    if (group_size == 1) {
      text.add(subtract_multiple_text);
    } else {
      const int side = 1 << generator::bits_for(group_size, group_size) / 2;
      block_ = side * tiles;
      wanted.parameters.require(side * side == group_size && block_ >= 32,
                                {"group_size must be a square, whose side times item_cols is at least 32"});
      carried_ = side * below;
      rows_at_once_ = block_ + std::int64_t{carried_} * wanted.device.compute_units;
      text.add(division_text);
      text.program.constants({{"SIDE", side}, {"TILES", tiles}, {"BELOW", below}, {"STEP", step}});
      local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>((3 * step + 1) * (block_ + carried_));
    }
    text.finish(*this, text.frame({"height", "size"}), "factor_block",
                group_size == 1 ? single_item_cholesky_text : group_cholesky_text);
  }

  std::int64_t block() const { return block_; }
  bool carries_rows() const { return carried_ > 0; }

  /// Up to this height, each group has a compute unit to itself.
  std::int64_t rows_at_once() const { return rows_at_once_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t rows = call.arrays[0].rows, cols = call.arrays[0].cols;
    require_within_block(name, "columns", cols, block_);
    if (!carries_rows()) require_within_block(name, "rows", rows, cols);
    out.launch(0, rows > cols ? detail::divide_up(rows - cols, carried_) : 1, {rows, cols});
  }

  std::vector<generator::host_call> examples() const override { return {example(std::min(block_, 35))}; }
  generator::host_call workload() const override { return example(64); }

  void reference(generator::host_call& call) const override {
    ir::host_array& A = call[0];
    for (std::int64_t j = 0; j < A.cols; ++j) {
      for (std::int64_t i = j; i < A.rows; ++i) {
        for (std::int64_t k = 0; k < j; ++k) A(i, j) -= A(i, k) * std::conj(A(j, k));
        A(i, j) = i == j ? std::sqrt(A(j, j).real()) : A(i, j) / A(j, j);
      }
    }
  }

 private:
  generator::host_call example(std::int64_t size) const {
    const ir::host_array L = sample_triangle(type, size);
    ir::host_array A = ir::host_array::sample(type, size + (carries_rows() ? carried_ + 3 : 0), size);
    for (std::int64_t j = 0; j < size; ++j) {
      for (std::int64_t i = j; i < size; ++i) {
        A(i, j) = 0;
        for (std::int64_t k = 0; k <= j; ++k) A(i, j) += L(i, k) * std::conj(L(j, k));
      }
    }
    return {A, 0};
  }

  int block_;
  int carried_ = 0;  ///< rows, by each group
  std::int64_t rows_at_once_ = 0;
};

}  // namespace kiln::primitives

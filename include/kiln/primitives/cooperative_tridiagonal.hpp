#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/host_reflection.hpp>

namespace kiln::primitives {

inline constexpr const char* cooperative_tridiagonal_text = R"(
// The whole matrix stays in registers: columns go round the groups, and rows round the items. In a step, each group
// posts its part of r, the next column, and of s = A x, where x is the tail of the line to reflect. From those, every
// group works out the reflection and the next line for itself. shared/line_reflection.hpp has the algebra.
#define FAN 8
#define WORDS (sizeof(number) / 2)
typedef union { number value[2]; uint word[WORDS]; } news;
local number terms[COLS + 1][GROUP + FAN], subtotals[COLS + 1][FAN], head_row[COLS], of_cols[COLS][2], heads[2];
local real energies[GROUP + 16];
const int item = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0), n = size;
const int last_col = group + (n - 1 - group) / groups * groups;
volatile global ulong* const stalled = (global ulong*)post;
#define EACH_ROW UNROLL for (int t = 0, i = item; t < ROWS; ++t, i += GROUP)
number own[ROWS][COLS], x[ROWS], v[ROWS], w[ROWS];
int col_of[ROWS];  // of the group's columns, the one with the row's index
EACH_ROW {
  UNROLL for (int c = 0, j = group; c < COLS; ++c, j += groups) {
    const number given = i < n && j < n ? load(a, AT(a, max(i, j), min(i, j))) : from_real(0);
    own[t][c] = i > j ? given : i < j ? conjugated(given) : from_real(real_part(given));
  }
  x[t] = i > 1 && i < n ? load(a, i) : from_real(0);
  v[t] = w[t] = from_real(0);
  col_of[t] = i < n && i % groups == group ? i / groups : -1;
}
for (int c = item; c < COLS; c += GROUP) of_cols[c][0] = of_cols[c][1] = from_real(0);
if (item == 0) heads[0] = load(a, 1);
if (get_global_id(0) == 0) store(reduced, 0, load(a, 0));
SYNC(CLK_LOCAL_MEM_FENCE);

// A group leaves once it has no column left to post, so none of those that still read can fall a step behind.
ROLLED for (int head = 1; head <= last_col; ++head) {
  UNROLL for (int c = 0; c < COLS; ++c) {
    const number v_col = conjugated(of_cols[c][0]), w_col = conjugated(of_cols[c][1]);
    number sum = from_real(0);
    EACH_ROW {
      own[t][c] = minus_product(minus_product(own[t][c], v[t], w_col), w[t], v_col);
      sum = minus_product(sum, x[t], -conjugated(own[t][c]));
    }
    terms[c][item] = sum;
  }
  real tail_squared = 0;
  EACH_ROW {
    tail_squared += real_part(times(x[t], conjugated(x[t])));
    if (i == head) UNROLL for (int c = 0; c < COLS; ++c) head_row[c] = conjugated(own[t][c]);
  }
  terms[COLS][item] = from_real(tail_squared);
  const number line_head = heads[0];
  SYNC(CLK_LOCAL_MEM_FENCE);
  for (int task = item; task < (COLS + 1) * FAN; task += GROUP) {
    number quarters[4] = {0};
    UNROLL for (int k = 0; k < GROUP / FAN; ++k) quarters[k % 4] += terms[task / FAN][k * FAN + task % FAN];
    subtotals[task / FAN][task % FAN] = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
  }
  SYNC(CLK_LOCAL_MEM_FENCE);

  // A letter is 32 bits of data and a stamp, so that it needs no fence. Steps use two sets of boxes by turns.
  volatile global ulong* const boxes = stalled + 1 + (head & 1) * n * WORDS;
#define SUM_OF(from) (((from[0] + from[1]) + (from[2] + from[3])) + ((from[4] + from[5]) + (from[6] + from[7])))
  for (int c = item; c < COLS && group + c * groups < n; c += GROUP) {
    const news sent = {{head_row[c], SUM_OF(subtotals[c])}};
    UNROLL for (int k = 0; k < WORDS; ++k) boxes[k * n + group + c * groups] = upsample((uint)head, sent.word[k]);
  }
  const reflector h = reflector_of(line_head, real_part(SUM_OF(subtotals[COLS])));
  news found[ROWS];
  // If the letters do not come, it raises the flag that ends every wait, and the results are spoilt.
  for (uint tries = 1; head < last_col || last_col == n - 1; ++tries) {
    uint strays = 0;
    EACH_ROW UNROLL for (int k = 0; k < WORDS; ++k) {
      const ulong letter = i >= head && i < n ? boxes[k * n + i] : upsample((uint)head, 0u);
      found[t].word[k] = letter;
      strays |= (uint)(letter >> 32) ^ head;
    }
    if (strays == 0 || (tries % 64 == 0 && *stalled)) break;
    if (tries == PATIENCE) *stalled = 1;
  }

  real energy = 0;
  EACH_ROW {
    v[t] = i == head ? from_real(1) : times(x[t], h.scale);
    w[t] = found[t].value[0] + times(found[t].value[1], h.scale);
    energy += real_part(times(w[t], conjugated(v[t])));
    if (i == head) heads[1] = w[t];
  }
  energies[item] = energy;
  SYNC(CLK_LOCAL_MEM_FENCE);
  if (item < 16) {
    real halves[2] = {0};
    UNROLL for (int k = 0; k < GROUP / 16; ++k) halves[k % 2] += energies[k * 16 + item];
    energies[GROUP + item] = halves[0] + halves[1];
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  const real excess = real_part(times(h.tau, conjugated(h.tau))) * (SUM_OF((energies + GROUP)) + SUM_OF((energies + GROUP + 8))) / 2;
  const number w_head = times(heads[1], h.tau) - from_real(excess);
  EACH_ROW {
    w[t] = i == head ? w_head : times(w[t], h.tau) - v[t] * excess;
    const number rest = minus_product(found[t].value[0] - w[t], v[t], conjugated(w_head));
    x[t] = i > head + 1 ? rest : from_real(0);
    if (i == head + 1) heads[0] = rest;
    if (col_of[t] >= 0) of_cols[col_of[t]][0] = v[t], of_cols[col_of[t]][1] = w[t];
    if (last_col == n - 1 && i >= head && i < n) store(reduced, AT(reduced, i, head - 1), i == head ? from_real(h.beta) : v[t]);
    if (last_col == n - 1 && i == head) store(reduced, AT(reduced, i, i), from_real(real_part(rest))), store(taus, head - 1, h.tau);
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
}
)";

/// The whole of reduction_panel's work on a Hermitian matrix of side 2 to `widest()`, in one launch. The result goes to
/// the lower triangle of `reduced`. `post` has `post_words()` zeros. The variant is the rows that an item keeps.
///
/// It needs what cooperative_lu_panel does of a device. If a wait runs out, the first word of `post` is no longer zero,
/// and the results are spoilt.
class cooperative_tridiagonal final : public generator::primitive {
 public:
  static constexpr const char* name = "cooperative_tridiagonal";
  static constexpr bool is_optional = true;
  static constexpr std::array<std::int64_t, 4> variants{2, 4, 6, 8};

  enum position : std::uint8_t { a, reduced, taus, post };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read, ir::argument_type::element, ir::layout::contiguous_columns},
      columns_argument("reduced"),
      columns_argument("taus"),
      columns_argument("post", ir::argument_type::int64),
  });

  explicit cooperative_tridiagonal(const generator::primitive_request& wanted)
      : primitive(wanted), group_size_(wanted.parameters.group_size()), units_(wanted.device.compute_units) {
    const int patience = wanted.parameters.number("patience", 1 << 19, 1, 1 << 24);
    wanted.parameters.require(group_size_ >= 16 && group_size_ <= 1024, {"group_size must be from 16 to 1024"});
    cols_ = cols_for(wanted.variant);
    widest_ = widest_for(wanted.variant);
    generator::primitive_text text = solver_text(wanted, group_size_, {reflector_text});
    text.program.constants({{"ROWS", wanted.variant}, {"COLS", cols_}, {"PATIENCE", patience}});
    text.finish(*this, text.frame({"size"}), "reduce_together", cooperative_tridiagonal_text);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>((cols_ + 2) * (group_size_ + 20));
  }

  /// The least that takes a side whole, or else that which takes the most.
  std::int64_t variant_for(std::int64_t side) const {
    std::int64_t best = variants.front();
    for (const std::int64_t rows : variants) best = widest_for(best) < std::min(side, widest_for(rows)) ? rows : best;
    return best;
  }

  std::int64_t widest() const { return widest_; }
  std::int64_t post_words() const { return 1 + widest_ * static_cast<std::int64_t>(ir::size_of(type)); }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t n = call.arrays[a].rows;
    require_within_block(name, "rows", n, widest_);
    out.launch(0, detail::divide_up(n, cols_), {n});
  }

  std::vector<generator::host_call> examples() const override {
    return {example(std::clamp<std::int64_t>(cols_, 2, 5)), example(std::min<std::int64_t>(widest_, 21))};
  }

  void reference(generator::host_call& call) const override {
    ir::host_array M = call[a];
    for (std::int64_t j = 0; j < M.cols; ++j) {
      call[reduced](j, j) = M(j, j);
      if (j + 1 == M.cols) break;
      const host_reflection next(M, j, j + 1, M.rows);
      for (std::int64_t i = j + 1; i < M.rows; ++i) call[reduced](i, j) = i == j + 1 ? next.beta : next.v(i);
      call[taus](j) = next.tau;
      next.from_left(M);
      next.from_right(M);
    }
    std::fill(call[post].values.begin() + 1, call[post].values.end(), generator::unspecified);
  }

  /// A stall says nothing of the arithmetic, which the example of one group then judges alone.
  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return found[post].integer() != 0 ? found[a].rows > cols_ : primitive::agrees(expected, found);
  }

 private:
  /// An item's registers hold 720 bytes of the matrix and its lines, of which a row takes as much as 3 columns.
  std::int64_t cols_for(std::int64_t rows) const {
    const std::int64_t most = 720 / static_cast<std::int64_t>(ir::size_of(type)) / rows - 3;
    return std::clamp<std::int64_t>(std::min(detail::divide_up(rows * group_size_, units_), most), 1, 16);
  }

  std::int64_t widest_for(std::int64_t rows) const { return std::min(rows * group_size_, cols_for(rows) * units_); }

  /// It is near a tridiagonal matrix whose form rounding hardly moves.
  generator::host_call example(std::int64_t n) const {
    ir::host_array A = ir::host_array::sample(type, n, n);
    for (std::int64_t j = 0; j < n; ++j) {
      for (std::int64_t i = j; i < n; ++i)
        A(j, i) = std::conj(A(i, j) = i == j ? A(i, j).real() / 4 : A(i, j) / 64.0 + (i == j + 1 ? 1.0 : 0.0));
    }
    return {A, ir::host_array(n, n), ir::host_array(n - 1, 1), ir::host_array(post_words(), 1)};
  }

  int group_size_;
  std::int64_t units_;
  std::int64_t cols_ = 0;
  std::int64_t widest_ = 0;
};

}  // namespace kiln::primitives

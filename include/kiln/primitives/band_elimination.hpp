#pragma once

#include <kiln/primitives/shared/band_solver.hpp>

namespace kiln::primitives {

inline constexpr const char* band_macros = R"(
// As in LAPACK, a column of the factors has `below` more rows on top, for what the exchanges fill in.
#define REACH (below + above)
#define LU(i, j) ((j) * (REACH + below) + REACH + (i))
#define X(i) AT(x, i, get_group_id(0))
#define BAND(i, j) load(bands, AT(bands, above + (i) - (j), j))
)";

inline constexpr const char* copy_band_text = R"(
// An item takes one element of the factors, or by itself a run of columns.
const long height = REACH + below + 1, start = GROUP == 1 ? get_global_id(0) * end : get_global_id(0) / height;
for (long j = start; j < min(start + end, order); ++j) {
  const long top = GROUP == 1 ? 0 : get_global_id(0) - start * height, bottom = GROUP == 1 ? height : top + 1;
  for (long i = j - REACH + top; i < j - REACH + bottom; ++i) {
    store(factors, LU(i, j), i >= max(j - above, 0L) && i < order ? BAND(i, j) : from_real(0));
  }
}
)";

inline constexpr const char* factor_band_text = R"(
const int item = get_local_id(0);
long last = min(first + REACH, order) - 1;  // no row has been filled in beyond this column
for (long j = first; j < end; ++j) {
  const int height = min(below, order - 1 - j);
  int best = 0;
  number head = load(factors, LU(j, j));
  ROLLED for (int i = 1; i <= height; ++i) {
    const number next = load(factors, LU(j + i, j));
    if (size_of(next) > size_of(head)) best = i, head = next;
  }
  last = max(last, min(j + above + best, order - 1));
  if (item == 0) pivots[j] = best;
  ROLLED for (long i = j - REACH + item; i <= j + height; i += GROUP) {
    if (!is_finite(load(factors, LU(i, j)))) atomic_cmpxchg(trouble, (int)order, (int)j);
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);
  for (long col = j + item; best != 0 && col <= last; col += GROUP) {
    const number upper = load(factors, LU(j, col));
    store(factors, LU(j, col), load(factors, LU(j + best, col)));
    store(factors, LU(j + best, col), upper);
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);
  const divisor by = divisor_of(size_of(head) == 0 ? from_real(1) : head);
  for (long i = j + 1 + item; i <= j + height; i += GROUP) store(factors, LU(i, j), quotient(load(factors, LU(i, j)), by));
  SYNC(CLK_GLOBAL_MEM_FENCE);
  if (GROUP == 1) {
    for (long col = j + 1; col <= last; ++col)
      subtract_multiple(factors + LU(j + 1, col) * PARTS, factors + LU(j + 1, j) * PARTS, height, load(factors, LU(j, col)));
  } else {
    const int lanes = min(GROUP, 1 << (32 - clz(max(height, 1) - 1)));
    for (long col = j + 1 + item / lanes; col <= last; col += GROUP / lanes) {
      const number factor = load(factors, LU(j, col));
      for (long i = j + 1 + (item & (lanes - 1)); i <= j + height; i += lanes)
        store(factors, LU(i, col), minus_product(load(factors, LU(i, col)), load(factors, LU(i, j)), factor));
    }
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* judge_pivots_text = R"(
// The pivot's row is followed back through the exchanges, to find what was subtracted on the way to the pivot.
for (long j = get_global_id(0) * end; j < min((long)(get_global_id(0) + 1) * end, order); ++j) {
  real subtracted = 0;
  for (long k = j - 1, row = j + pivots[j]; k >= max(j - REACH, 0L) && row - k <= below; --k) {
    subtracted += least_share * size_of(load(factors, LU(row, k))) * size_of(load(factors, LU(k, j)));
    if (row == k + pivots[k]) row = k;
  }
  if (size_of(load(factors, LU(j, j))) > subtracted) continue;
  for (int known = order; known > j;) {
    const int found = atomic_cmpxchg(trouble + 1, known, (int)j);
    known = found == known ? j : found;
  }
}
)";

inline constexpr const char* forward_band_text = R"(
const int item = get_local_id(0);
for (long j = first; j < end; ++j) {
  const long partner = j + pivots[j];
  const number own = load(x, X(j)), head = load(x, X(partner));
  SYNC(CLK_GLOBAL_MEM_FENCE);
  if (item == 0) store(x, X(j), head);
  ROLLED for (long i = j + 1 + item; i <= min(j + below, order - 1); i += GROUP)
    store(x, X(i), minus_product(i == partner ? own : load(x, X(i)), load(factors, LU(i, j)), head));
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* backward_band_text = R"(
const int item = get_local_id(0);
for (long j = order - 1 - first; j > order - 1 - end; --j) {
  const number found = quotient(load(x, X(j)), divisor_of(load(factors, LU(j, j))));
  SYNC(CLK_GLOBAL_MEM_FENCE);
  if (item == 0) store(x, X(j), found);
  ROLLED for (long i = j - 1 - item; i >= max(j - REACH, 0L); i -= GROUP)
    store(x, X(i), minus_product(load(x, X(i)), load(factors, LU(i, j)), found));
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

// Each row of a tridiagonal matrix waits for the one before, so an item by itself keeps that in registers. The factors
// are then the multiplier, the pivot, and the two elements beside the pivot.

inline constexpr const char* factor_tridiagonal_text = R"(
const number zero = 0;
number own = BAND(0, 0), beside = BAND(0, 1);
long not_finite = is_finite(own) ? order : 0, singular = order;
real subtracted = 0;
for (long j = 0; j < order; ++j) {
  const number under = j + 1 < order ? BAND(j + 1, j) : zero, next = j + 1 < order ? BAND(j + 1, j + 1) : zero;
  const number far = j + 2 < order ? BAND(j + 1, j + 2) : zero;
  number head = own, multiplier, one = beside, two = zero;
  if (size_of(under) <= size_of(own)) {
    pivots[j] = 0;
    multiplier = quotient(under, divisor_of(head));
    own = minus_product(next, multiplier, beside), beside = far;
  } else {
    pivots[j] = 1;
    head = under, one = next, two = far, subtracted = 0;
    multiplier = quotient(own, divisor_of(head));
    own = minus_product(beside, multiplier, next), beside = -times(multiplier, far);
  }
  const bool is_lost = size_of(head) <= subtracted && is_finite(head);
  if (is_lost || !is_finite(head) || !is_finite(multiplier)) {
    if (is_lost) singular = j; else not_finite = j;
    break;
  }
  subtracted = least_share * size_of(multiplier) * size_of(one);
  store(factors, 4 * j, multiplier);
  store(factors, 4 * j + 1, head);
  store(factors, 4 * j + 2, one);
  store(factors, 4 * j + 3, two);
}
trouble[0] = not_finite;
trouble[1] = singular;
)";

inline constexpr const char* solve_tridiagonal_text = R"(
number own = load(x, X(0));
for (long j = 0; j + 1 < order; ++j) {
  const number next = load(x, X(j + 1)), head = pivots[j] != 0 ? next : own;
  store(x, X(j), head);
  own = minus_product(pivots[j] != 0 ? own : next, load(factors, 4 * j), head);
}
store(x, X(order - 1), own);
number one = 0, two = 0;
for (long j = order - 1; j >= 0; --j) {
  const number rest = minus_product(load(x, X(j)), load(factors, 4 * j + 3), two);
  two = one;
  one = quotient(minus_product(rest, load(factors, 4 * j + 2), one), divisor_of(load(factors, 4 * j + 1)));
  store(x, X(j), one);
}
)";

/// Gaussian elimination with partial pivoting, a column at a time, by one group. `trouble` gets the first column that
/// is not finite, and the first whose pivot is at most `least_share` of the terms that were subtracted to leave it.
class band_elimination final : public band_solver {
 public:
  static constexpr const char* name = "band_elimination";

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
  });

  explicit band_elimination(const generator::primitive_request& wanted)
      : band_solver(wanted), group_size_(wanted.parameters.group_size()) {
    generator::primitive_text text = solver_text(wanted, group_size_, {band_text, band_macros, subtract_multiple_text});
    text.finish(*this, text.frame({"first", "end"}), "copy_band", copy_band_text);
    text.finish(*this, text.frame({"first", "end"}), "factor_band", factor_band_text);
    text.finish(*this, text.frame({"first", "end"}), "forward_band", forward_band_text);
    text.finish(*this, text.frame({"first", "end"}), "backward_band", backward_band_text);
    text.finish(*this, text.frame({"first", "end"}), "judge_pivots", judge_pivots_text);
    if (group_size_ > 1) return;
    text.finish(*this, text.frame(), "factor_tridiagonal", factor_tridiagonal_text);
    text.finish(*this, text.frame(), "solve_tridiagonal", solve_tridiagonal_text);
  }

  std::array<std::int64_t, 2> room_for(std::int64_t n, std::int64_t lower, std::int64_t upper) const override {
    return {(2 * lower + upper + 1) * n, n};
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t n = call.integer(order), sides = call.arrays[x].size() / n;
    const std::int64_t factorings = call.arrays[bands].size() != 0 ? 1 : 0;
    if (group_size_ == 1 && call.integer(below) == 1 && call.integer(above) == 1) {
      out.launch(5, factorings, {});
      return out.launch(6, sides, {});
    }
    const std::int64_t run = group_size_ == 1 ? 1024 : 1;
    const std::int64_t items = group_size_ == 1 ? detail::divide_up(n, run) : call.arrays[factors].size();
    out.launch(0, factorings * detail::divide_up(items, group_size_), {0, run});
    // On a GPU no launch may run long enough to wake a display's watchdog.
    const std::int64_t work = (call.integer(below) + 16) * (call.integer(below) + call.integer(above) + 16);
    const std::int64_t columns = group_size_ == 1 ? n : detail::divide_up(std::int64_t{1} << 24, work);
    for (const std::size_t kernel : {1U, 2U, 3U}) {
      for (std::int64_t first = 0; first < n; first += columns)
        out.launch(kernel, kernel == 1 ? factorings : sides, {first, std::min(first + columns, n)});
    }
    out.launch(4, factorings * detail::divide_up(n, run * group_size_), {0, run});
  }

  std::vector<generator::host_call> examples() const override {
    if (group_size_ > 1) return {example(8, 3, 2)};
    return {example(61, 19, 2), example(23, 1, 1)};
  }

 private:
  int group_size_;
};

}  // namespace kiln::primitives

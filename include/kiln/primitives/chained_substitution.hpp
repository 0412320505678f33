#pragma once

#include <kiln/generator/faults.hpp>
#include <kiln/primitives/shared/host_triangle.hpp>
#include <kiln/primitives/shared/posting.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

inline constexpr const char* chained_substitution_text = R"(
// A group solves for BLOCK rows of one side. Groups take blocks in the order in which they start, so one only ever waits
// for groups that are running. An item has a row, and a SHARE of each earlier block's columns. Neighbouring items
// follow the triangle's memory.
#define SLICES (GROUP / BLOCK)
local number corner[BLOCK][BLOCK] __attribute__((aligned(16))), known[2][BLOCK], parts[GROUP], given[2][STEP];
local number plain[BLOCK];  // a pivot, or NaN for one that needs its scale
local pivot diagonal[BLOCK];
local int ticket;
const bool by_rows = abs(a_col_stride) < abs(a_row_stride);
const int item = get_local_id(0), own_row = by_rows ? item / SLICES : item % BLOCK, slice = by_rows ? item % SLICES : item / BLOCK;
if (item == 0) ticket = atomic_inc((global int*)post);
SYNC(CLK_LOCAL_MEM_FENCE);
const int side = ticket % (int)sides, first = ticket / (int)sides * BLOCK, row = item % BLOCK, i = first + row;
volatile global ulong* const words = post + 1 + side * size * PARTS;
a += (min((long)first + own_row, size - 1) * a_row_stride + slice * a_col_stride) * PARTS;
b += AT(b, i, side) * PARTS;
const number side_value = item < BLOCK && i < size ? load(b, 0) : from_real(0);
number sum = from_real(0);
UNROLL for (int c = 0; c < SHARE; ++c) {
  const int col = slice + c * SLICES;
  const bool is_stored = first + own_row < size && col + unit <= own_row;
  const number given_value = is_stored ? load(a, (first + c * SLICES) * a_col_stride) : from_real(col == own_row);
  corner[col][own_row] = conjugate ? conjugated(given_value) : given_value;
}
SYNC(CLK_LOCAL_MEM_FENCE);
if (item < BLOCK) {
  const pivot own = diagonal[row] = pivot_of(corner[row][row]);
  plain[row] = own.scale == 1 ? own.value : from_real(NAN);
}

ROLLED for (int k = 0; k < first; k += BLOCK) {
  number own[SHARE];
  UNROLL for (int c = 0; c < SHARE; ++c) own[c] = load(a, (k + c * SLICES) * a_col_stride);
  local number* const x = known[k / BLOCK % 2];
  if (item < BLOCK) {
    number sent;
    for (uint tries = 1;; ++tries) {
      bool arrived = true;
      sent = collect(words, k + item, &arrived);
      if (arrived) break;
      if (tries % 1024 != 0 || (tries < PATIENCE && *(volatile global int*)status != STALL)) continue;
      $report
      break;
    }
    x[item] = sent;
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  // Short sums that join the long one gather fewer roundings.
  number halves[2] = {from_real(0), from_real(0)};
  UNROLL for (int c = 0; c < SHARE; ++c) {
    halves[c % 2] = minus_product(halves[c % 2], x[slice + c * SLICES], conjugate ? conjugated(own[c]) : own[c]);
  }
  sum += halves[0] + halves[1];
}
parts[slice * BLOCK + own_row] = sum;
sum = side_value;
SYNC(CLK_LOCAL_MEM_FENCE);
if (item < BLOCK) UNROLL for (int other = 0; other < GROUP; other += BLOCK) sum += parts[other + row];

// Every item that has a later row works out the next STEP unknowns for itself, which takes one barrier for all of them.
ROLLED for (int step = 0; step < BLOCK; step += STEP) {
  local number* const rests = given[step / STEP % 2];
  const bool is_open = item < BLOCK && row >= step, is_due = is_open && row < step + STEP;
  if (is_due) rests[row - step] = sum;
  SYNC(CLK_LOCAL_MEM_FENCE);
  if (is_open) {
    number y[STEP], solved = from_real(0);
#define SUBSTITUTE(divided)                                                                                              \
    {                                                                                                                    \
      UNROLL for (int t = 0; t < STEP; ++t) y[t] = rests[t];                                                             \
      UNROLL for (int t = 0; t < STEP; ++t) {                                                                            \
        y[t] = divided;                                                                                                  \
        UNROLL for (int u = 0; u < STEP; ++u) if (u > t) y[u] = minus_product(y[u], y[t], corner[step + t][step + u]);   \
      }                                                                                                                  \
    }
    // Each unknown waits for the one before it, so the cases that need care are left to a second attempt.
    if (unit) SUBSTITUTE(y[t]) else SUBSTITUTE(over_plain_pivot(y[t], plain[step + t], diagonal[step + t].inverse))
    if (!unit && isnan(size_of(y[STEP - 1]))) SUBSTITUTE(over_pivot_or_infinite(y[t], diagonal[step + t]))
    UNROLL for (int t = 0; t < STEP; ++t) {
      sum = minus_product(sum, y[t], corner[step + t][row]);
      if (row == step + t) solved = y[t];
    }
    if (is_due && i < size) {
      send(words, i, solved);
      store(b, 0, solved);
    }
  }
}
)";

/// As `substitution`, for a triangle of any size and a few right-hand sides, in one launch.
///
/// A group that has started must go on while others wait for it, and volatile accesses of 64 bits must be whole and
/// pass the unit's cache. OpenCL promises neither, so only a row can offer this kernel. A wait that runs out is an
/// error.
class chained_substitution final : public triangle_solver {
 public:
  static constexpr const char* name = "chained_substitution";
  static constexpr bool is_optional = true;

  /// Beyond these, halving the triangle is as quick.
  static constexpr std::int64_t least_size = 129;
  static constexpr std::int64_t most_sides = 8;

  explicit chained_substitution(const generator::primitive_request& wanted)
      : triangle_solver(wanted),
        group_size_(wanted.parameters.group_size()),
        block_(wanted.parameters.power_of_two("block_rows", ir::size_of(type) <= 8 ? 64 : 32, 8, 128)) {
    wanted.parameters.require(group_size_ >= 2 * block_ && group_size_ <= block_ * block_,
                              {"group_size must be from twice block_rows to its square"});
    generator::primitive_text text = solver_text(wanted, group_size_, {division_text, posting_text});
    // The default patience lasts for some seconds.
    text.program.constants({{"BLOCK", block_},
                            {"SHARE", block_ * block_ / group_size_},
                            {"STEP", wanted.parameters.power_of_two("step_rows", 8, 2, 8)},
                            {"STALL", static_cast<int>(ir::fault::stall)},
                            {"PATIENCE", wanted.parameters.number("patience", 1 << 24, 1, 1 << 28)}});
    generator::kernel_frame kernel = text.frame({"size", "sides", "post_words"});
    kernel.scratch(generator::scratch_slot::workspace, "ulong", "post");
    text.finish(*this, kernel, "clear_post", clear_post_text);
    const std::string report = generator::report(kernel, "STALL", 1);
    text.finish(*this, kernel, "substitute", generator::fill(chained_substitution_text, {{"report", report}}));
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(block_ * (block_ + 7) + group_size_);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& given = call.arrays[b];
    const std::int64_t words = 1 + given.size() * (ir::is_complex(type) ? 2 : 1);
    out.reserve(generator::scratch_slot::workspace, 8 * words);
    out.launch(0, detail::divide_up(words, group_size_), {given.rows, given.cols, words});
    out.launch(1, detail::divide_up(given.rows, block_) * given.cols, {given.rows, given.cols, words});
  }

  std::vector<generator::host_call> examples() const override { return both_forms(2 * block_ + 3, 2); }
  generator::host_call workload() const override { return example(1024, 1); }

 private:
  int group_size_;
  int block_;
};

}  // namespace kiln::primitives

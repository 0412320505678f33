#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/host_triangle.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

inline constexpr const char* load_row_text = R"(
// STEP elements of a row from column `first` on, of which only those before column `end` are read.
void load_row(number* row, global const real* from, long stride, int first, int end) {
  from += first * stride * PARTS;
  UNROLL for (int t = 0; t < STEP; ++t, from += stride * PARTS) row[t] = first + t < end ? load(from, 0) : from_real(0);
}
)";

inline constexpr const char* group_substitution_text = R"(
// A group takes SIDES right-hand sides, and an item keeps one row of them. For each STEP rows, one item for each side
// substitutes within those rows, and then all later rows subtract the results.
// The alignment lets neighbours be read together.
local number corner[STEP][STEP] __attribute__((aligned(16))), solved[STEP][SIDES] __attribute__((aligned(16)));
local number given[STEP][SIDES + 1];
local pivot diagonal[GROUP];
const int i = get_local_id(0), n = size, end = i < n ? i : 0;
const long first_side = get_group_id(0) * SIDES;
const int sides = min(all_sides - first_side, (long)SIDES);
a += i * a_row_stride * PARTS;
b += AT(b, i, first_side) * PARTS;
number x[SIDES], row[STEP], next_row[STEP];
UNROLL for (int c = 0; c < SIDES; ++c) x[c] = i < n && c < sides ? load(b, c * b_col_stride) : from_real(0);
load_row(next_row, a, a_col_stride, 0, end);
const number own = i < n && !unit ? load(a, i * a_col_stride) : from_real(1);
diagonal[i] = pivot_of(conjugate ? conjugated(own) : own);
for (int first = 0; first < n; first += STEP) {
  UNROLL for (int t = 0; t < STEP; ++t) row[t] = conjugate ? conjugated(next_row[t]) : next_row[t];
  load_row(next_row, a, a_col_stride, first + STEP, end);
  const bool in_step = i >= first && i < first + STEP;
  if (in_step) {
    UNROLL for (int t = 0; t < STEP; ++t) corner[i - first][t] = row[t];
    UNROLL for (int c = 0; c < SIDES; ++c) given[i - first][c] = x[c];
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  if (i < SIDES) {
    number y[STEP];
    UNROLL for (int t = 0; t < STEP; ++t) y[t] = given[t][i];
    UNROLL for (int t = 0; t < STEP; ++t) {
      if (!unit) y[t] = over_pivot_or_infinite(y[t], diagonal[first + t]);
      UNROLL for (int u = 0; u < STEP; ++u) if (u > t) y[u] = minus_product(y[u], y[t], corner[u][t]);
      solved[t][i] = y[t];
    }
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  if (in_step) {
    UNROLL for (int c = 0; c < SIDES; ++c) x[c] = solved[i - first][c];
  } else if (i > first && i < n) {
    UNROLL for (int four = 0; four < SIDES; four += 4) if (four < sides) {
      UNROLL for (int t = 0; t < STEP; ++t) UNROLL for (int c = four; c < four + 4; ++c) x[c] = minus_product(x[c], solved[t][c], row[t]);
    }
  }
}
UNROLL for (int c = 0; c < SIDES; ++c, b += b_col_stride * PARTS) if (i < n && c < sides) store(b, 0, x[c]);
)";

inline constexpr const char* single_item_substitution_text = R"(
// An item packs the lower triangle in bands of STEP rows. It then takes LANES right-hand sides at a time, one in each
// lane of a vector, and keeps a band of results in registers.
number packed[LEAF * (LEAF + STEP) / 2];
union { wide all; number lane[LANES]; } x[LEAF];
const int n = size;
number* band = packed;
for (int first = 0; first < n; first += STEP) ROLLED for (int k = 0; k < first + STEP; ++k, band += STEP) {
  UNROLL for (int t = 0; t < STEP; ++t) {
    const int i = first + t;
    const number value = i < n && k + unit <= i ? load(a, AT(a, i, k)) : from_real(k == i);
    band[t] = conjugate ? conjugated(value) : value;
  }
}
const long strips = (sides + LANES - 1) / LANES, item = get_group_id(0), items = get_num_groups(0);
for (long strip = strips * item / items; strip < strips * (item + 1) / items; ++strip) {
  global real* const part = b + strip * LANES * b_col_stride * PARTS;
  const int lanes = min(sides - strip * LANES, (long)LANES);
  const bool contiguous = b_col_stride == 1 && lanes == LANES;
  ROLLED for (int i = 0; i < (n + STEP - 1) / STEP * STEP; ++i) x[i].all = contiguous && i < n ? wide_load(part, i * b_row_stride) : (wide)(0);
  if (!contiguous) ROLLED for (int c = 0; c < lanes; ++c) for (int i = 0; i < n; ++i) x[i].lane[c] = load(part, AT(b, i, c));
  band = packed;
  for (int first = 0; first < n; first += STEP) {
    wide y[STEP];
    UNROLL for (int t = 0; t < STEP; ++t) y[t] = x[first + t].all;
    ROLLED for (int k = 0; k < first; ++k, band += STEP) {
      UNROLL for (int t = 0; t < STEP; ++t) y[t] = wide_minus_product(y[t], x[k].all, band[t]);
    }
    UNROLL for (int t = 0; t < STEP; ++t, band += STEP) {
      if (!unit) y[t] = wide_quotient(y[t], divisor_of(band[t]));
      UNROLL for (int u = 0; u < STEP; ++u) if (u > t) y[u] = wide_minus_product(y[u], y[t], band[u]);
      x[first + t].all = y[t];
    }
  }
  if (contiguous) ROLLED for (int i = 0; i < n; ++i) wide_store(part, i * b_row_stride, x[i].all);
  else ROLLED for (int c = 0; c < lanes; ++c) for (int i = 0; i < n; ++i) store(part, AT(b, i, c), x[i].lane[c]);
}
)";

/// For a triangle of at most `block()` rows, and any number of right-hand sides.
class substitution final : public triangle_solver {
 public:
  static constexpr const char* name = "substitution";

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
      {profiles::device_type::cpu, "block_rows=128"},  // only a CPU has the private memory for a large triangle
  });

  static constexpr std::int64_t half_groups = 1;
  static constexpr std::array<std::int64_t, 2> variants{0, half_groups};

  explicit substitution(const generator::primitive_request& wanted)
      : triangle_solver(wanted),
        group_size_(std::max(wanted.parameters.group_size() / (wanted.variant == half_groups ? 2 : 1), 1)),
        block_(wanted.parameters.power_of_two("block_rows", 16, 8, 256)),
        sides_(wanted.parameters.power_of_two("group_cols", 16, 4, 32)),
        crowd_(wanted.variant == half_groups || group_size_ < 64 ? INT32_MAX : wanted.device.compute_units) {
    const int step = wanted.parameters.power_of_two("step_rows", group_size_ == 1 ? 4 : 8, 2, 8);
    generator::primitive_text text = solver_text(wanted, group_size_);
    if (group_size_ == 1) {
      sides_ = text.lanes();
      text.program.constants({{"LEAF", block_}, {"STEP", step}});
      text.finish(*this, text.frame({"size", "sides"}), "substitute", single_item_substitution_text);
      return;
    }
    wanted.parameters.require(group_size_ >= std::max(sides_, 8), {"its groups need an item for each of group_cols"});
    block_ = group_size_;
    text.program.constants({{"STEP", step}, {"SIDES", sides_}});
    text.add(division_text);
    text.add(load_row_text);
    text.finish(*this, text.frame({"size", "all_sides"}), "substitute", group_substitution_text);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(step * (step + 2 * sides_ + 1) + 3 * block_);
  }

  std::int64_t block() const { return block_; }

  /// Whether idle items would hold registers that more groups could use, so that `half_groups` is quicker.
  bool is_crowded(std::int64_t rows, std::int64_t sides) const {
    return 2 * rows <= group_size_ && detail::divide_up(sides, sides_) > crowd_;
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& given = call.arrays[b];
    require_within_block(name, "rows", given.rows, block_);
    // Waking another core costs about as much as four vectors of right-hand sides.
    const std::int64_t cores = std::clamp<std::int64_t>(given.cols / sides_ / 4, 1, call.compute_units);
    out.launch(0, group_size_ == 1 ? cores : detail::divide_up(given.cols, sides_), {given.rows, given.cols});
  }

  std::vector<generator::host_call> examples() const override { return both_forms(std::min(block_, 19), 19); }
  generator::host_call workload() const override { return example(128, 4096); }

 private:
  int group_size_;
  int block_;
  int sides_;  ///< that a group takes at once
  int crowd_;  ///< more groups than this share compute units
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/group_reflections.hpp>
#include <kiln/primitives/shared/posting.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

inline constexpr const char* reflector_text = R"(
// With v = (1, scale * tail), the adjoint of I - tau v v^H takes the column (head, tail) to (beta, 0). Columns start
// with a largest element near 1, so squares cannot overflow, and a tail whose squares underflow is negligible.
// It always reflects, because the caller needs 1 / tau.
typedef struct { number tau, scale; real beta; } reflector;
reflector reflector_of(number head, real tail_squared) {
  const real squared = real_part(times(head, conjugated(head))) + tail_squared;
  reflector h = {from_real(2), from_real(0), -real_part(head)};
  if (squared < TINY) return h;
  h.beta = -copysign(sqrt(squared), real_part(head));
  h.tau = (from_real(h.beta) - head) / h.beta;
  h.scale = quotient(from_real(1), divisor_of(head - from_real(h.beta)));
  return h;
}

void store_diagonals(reflector h, global real* a, global real* v, global real* s) {
  store(a, 0, from_real(h.beta));
  store(v, 0, from_real(1));
  store(s, 0, size_of(h.scale) == 0 ? from_real(0.5f) : h.scale * -h.beta);
}
)";

inline constexpr const char* inner_product_text = R"(
real sum_of_lanes(wide x) {
  const union { wide all; real lane[LANES * PARTS]; } parts = {x};
  real sum = 0;
  UNROLL for (int n = 0; n < LANES * PARTS; ++n) sum += parts.lane[n];
  return sum;
}

// The sum of conj(x) y, in runs, which keeps the rounding error of a long column small.
number inner_product(global const real* x, global const real* y, long count) {
  const long whole = count - count % LANES, run = 128 * LANES;
  number sum = from_real(0);
  for (long first = 0; first < whole; first += run) {
    wide along = 0, across = 0;
    ROLLED for (long i = first; i < min(first + run, whole); i += LANES) {
      along += wide_load(x, i) * wide_load(y, i);
#if PARTS == 2
      across += wide_times_i(wide_load(x, i)) * wide_load(y, i);
#endif
    }
    sum += from_real(sum_of_lanes(along));
#if PARTS == 2
    sum.im += sum_of_lanes(across);
#endif
  }
  ROLLED for (long i = whole; i < count; ++i) sum += times(load(y, i), conjugated(load(x, i)));
  return sum;
}
)";

inline constexpr const char* single_item_qr_text = R"(
for (int j = 0; j < width; ++j) {
  global real* const column = a + j * (1 + a_col_stride) * PARTS;
  global real* const normal = v + j * (1 + v_col_stride) * PARTS;
  const long count = height - j;
  const reflector h = reflector_of(load(column, 0), real_part(inner_product(column + PARTS, column + PARTS, count - 1)));
  subtract_multiple(normal + PARTS, column + PARTS, count - 1, -h.scale);
  store_diagonals(h, column, normal, s + j * (1 + s_col_stride) * PARTS);
  for (int c = 1; j + c < width; ++c) {
    global real* const later = column + c * a_col_stride * PARTS;
    subtract_multiple(later, normal, count, times(inner_product(normal, later, count), conjugated(h.tau)));
  }
}
)";

/// Reduces at most `width()` columns to a triangle with Householder reflections. Their vectors go to `v`, which must
/// start as zeros, and each 1 / tau to the diagonal of `s`. What stays below the diagonal of `a` has no meaning.
///
/// A row with `patience` grants that a group on each unit runs at once, so that they can take a whole panel in one
/// launch. A wait ends after that many reads, and then a single group does the panel again.
class qr_panel final : public generator::primitive {
 public:
  static constexpr const char* name = "qr_panel";

  enum position : std::uint8_t { a, v, s };
  static constexpr std::array arguments{columns_argument("a"), columns_argument("v"), columns_argument("s")};

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=128 panel_cols=32 block_cols=256 groups_per_unit=2"},
      {profiles::device_type::gpu, "group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2"},
      {profiles::device_type::gpu, "group_size=64 panel_cols=32 block_cols=256 groups_per_unit=2"},
      {profiles::device_type::gpu, "group_size=64 panel_cols=16 block_cols=256 groups_per_unit=2"},
  });

  explicit qr_panel(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        width_(wanted.parameters.power_of_two("panel_cols", 32, 8, 64)),
        block_(wanted.parameters.power_of_two("block_cols", 128, 64, 512)),
        groups_per_unit_(wanted.parameters.groups_per_unit()),
        // Up to this height, one group makes a step sooner than the host makes a launch.
        one_group_height_(wanted.parameters.number("item_rows", 8, 1, 32) * group_size_),
        patience_(wanted.parameters.number("patience", 0, 0, 1 << 24)) {
    generator::primitive_text text = solver_text(wanted, group_size_, {reflector_text});
    if (group_size_ == 1) {
      text.add(subtract_multiple_text);
      text.add(inner_product_text);
      text.finish(*this, text.frame({"height", "width"}), "reflect", single_item_qr_text);
      return;
    }
    wanted.parameters.require(group_size_ >= width_, {"group_size is less than panel_cols"});
    wanted.parameters.require(line_bytes() <= 256, {"an item's registers cannot hold two rows of panel_cols numbers"});
    text.program.constants({{"WIDTH", width_}, {"BANDS", group_size_ / width_}, {"PATIENCE", patience_}});
    generator::kernel_frame frame = text.frame({"height", "width", "first_step", "end_step", "post_words"});
    frame.scratch(generator::scratch_slot::workspace, "real", "relay");
    frame.scratch(generator::scratch_slot::totals, "ulong", "post");
    const auto with_parts = [](const char* body) {
      using generator::fill;
      return fill(body, {{"memory", fill(qr_memory_text)},
                         {"find_weights", fill(find_weights_text)},
                         {"add_terms", fill(add_terms_text)}});
    };
    text.finish(*this, frame, "reflect", with_parts(group_qr_text));
    if (patience_ > 0) {
      text.add(posting_text);
      text.finish(*this, frame, "clear_post", clear_post_text);
      text.finish(*this, frame, "reflect_together", with_parts(cooperative_qr_text));
    }
    local_memory_bytes = static_cast<std::size_t>(line_bytes() * (group_size_ + 3 + 2 * group_size_ / width_));
  }

  std::int64_t width() const { return width_; }
  /// How many reflections are best applied together.
  std::int64_t block() const { return block_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t height = call.arrays[a].rows;
    const std::int64_t steps = call.arrays[a].cols;
    require_within_block(name, "columns", steps, width_);
    if (group_size_ == 1) return out.launch(0, 1, {height, steps});
    const std::int64_t most_groups = groups_per_unit_ * call.compute_units;
    out.reserve(generator::scratch_slot::workspace, 2 * (most_groups + 1) * line_bytes());
    const std::int64_t groups = std::min(detail::divide_up(height, group_size_), most_groups);
    if (patience_ > 0 && groups > 1 && height <= call.compute_units * group_size_ && call.arrays[a].batches == 1) {
      const std::int64_t words = 1 + (width_ + steps * (groups + 1)) * width_ * (ir::is_complex(type) ? 2 : 1);
      out.reserve(generator::scratch_slot::totals, 8 * words);
      out.launch(1, detail::divide_up(words, group_size_), {height, steps, 0, 0, words});
      out.launch(2, groups, {height, steps, 0, 0, words});
      return out.launch(0, 1, {height, steps, -1, steps, words});
    }
    if (height <= one_group_height_) return out.launch(0, 1, {height, steps, -1, steps, 0});
    for (std::int64_t step = -1; step < steps; ++step) out.launch(0, groups, {height, steps, step, step + 1, 0});
  }

  std::vector<generator::host_call> examples() const override {
    if (group_size_ == 1) return {example(38, 4)};
    return {example(group_size_ + 37, 4), example(one_group_height_ + 1, 4)};
  }

  generator::host_call workload() const override { return example(4096, 16); }

  void reference(generator::host_call& call) const override {
    ir::host_array& A = call[a];
    ir::host_array& V = call[v];
    for (std::int64_t j = 0; j < A.cols; ++j) {
      double squared = 0;
      for (std::int64_t i = j; i < A.rows; ++i) squared += std::norm(A(i, j));
      const double beta = -std::copysign(std::sqrt(squared), A(j, j).real());
      call[s](j, j) = beta / (beta - A(j, j));
      for (std::int64_t i = j; i < A.rows; ++i) V(i, j) = i == j ? 1 : A(i, j) / (A(j, j) - beta);
      for (std::int64_t col = j; col < A.cols; ++col) {
        ir::number along = 0;
        for (std::int64_t i = j; i < A.rows; ++i) along += std::conj(V(i, j)) * A(i, col);
        along /= std::conj(call[s](j, j));
        for (std::int64_t i = j; i < A.rows; ++i) A(i, col) -= along * V(i, j);
      }
      for (std::int64_t i = j + 1; i < A.rows; ++i) A(i, j) = generator::unspecified;
    }
  }

 private:
  std::int64_t line_bytes() const { return width_ * static_cast<std::int64_t>(ir::size_of(type)); }

  /// The heads are far from zero, so that rounding cannot change their signs.
  generator::host_call example(std::int64_t height, std::int64_t cols) const {
    ir::host_array A = ir::host_array::sample(type, height, cols);
    for (std::int64_t j = 0; j < cols; ++j) A(j, j) += 2;
    return {A, ir::host_array(height, cols), ir::host_array(cols, cols)};
  }

  int group_size_;
  int width_;
  int block_;
  int groups_per_unit_;
  int one_group_height_;
  int patience_;
};

}  // namespace kiln::primitives

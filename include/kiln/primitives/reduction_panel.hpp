#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/host_reflection.hpp>
#include <kiln/primitives/shared/line_products.hpp>
#include <kiln/primitives/shared/line_reflection.hpp>

namespace kiln::primitives {

/// Makes `steps` steps, at most `width()`, of a reduction by reflections from both sides, from column `first` on. The
/// matrix must be no wider than it is high, with its largest elements near 1; of a Hermitian one only the lower
/// triangle is used. Each reduced line keeps its reflection's vector in place of its zeros. `taus` has a column for
/// the reflections of columns, and one for those of rows.
///
/// `panels` has two halves of 2 width() + 1 columns, and must start as zeros. With L and R as the first 2 `steps`
/// columns of each, the caller owes the rest of the matrix A = A - L R^H.
class reduction_panel final : public generator::primitive {
 public:
  static constexpr const char* name = "reduction_panel";

  enum class shape : std::uint8_t { tridiagonal, bidiagonal, hessenberg };

  enum position : std::uint8_t { a, panels, taus, form, first, steps };
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("a"),
      columns_argument("panels"),
      columns_argument("taus"),
      {"form", ir::role::number},
      {"first", ir::role::number},
      {"steps", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 tile_cols=64 panel_cols=32 block_cols=256"},
      {profiles::device_type::gpu, "group_size=64 tile_cols=64 panel_cols=32 block_cols=256"},
  });

  /// Beyond `large_side`, the sums of a group's usual tiles would take long to add up.
  static constexpr std::int64_t large_tiles = 1, large_side = 5000;
  static constexpr std::array<std::int64_t, 2> variants{0, large_tiles};

  explicit reduction_panel(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        tile_(wanted.parameters.power_of_two("tile_cols", group_size_ == 1 ? 256 : 64, 16, 1024)),
        width_(wanted.parameters.power_of_two("panel_cols", 16, 4, 64)),
        block_(wanted.parameters.power_of_two("block_cols", 128, 32, 512)),
        run_(wanted.parameters.power_of_two("group_rows", group_size_ == 1 ? 512 : std::min(group_size_ / 4, 32), 1,
                                            4096)) {
    int side = 1;
    while (side * side < group_size_) side *= 2;
    wanted.parameters.require(side * side == group_size_, {"group_size is not a square"});
    wanted.parameters.require(2 * width_ <= tile_, {"tile_cols is less than twice panel_cols"});
    wanted.parameters.require(side == 1 || (side <= tile_ && tile_ <= 8 * side),
                              {"an item takes 1 to 8 rows of a tile"});
    wanted.parameters.require(
        side == 1 || (2 * width_ <= group_size_ && run_ <= group_size_ && group_size_ <= 2 * width_ * run_),
        {"a group needs an item for each of group_rows, and for each of twice panel_cols"});
    if (wanted.variant == large_tiles && side > 1) tile_ = std::min(2 * tile_, 8 * side);
    generator::primitive_text text = solver_text(wanted, group_size_, {reflector_text});
    text.program.constants({{"TILE", tile_}, {"SIDE", side}, {"SLOTS", 2 * width_}, {"RUN", run_}});
    text.program.constants({{"TRIDIAGONAL", 0}, {"BIDIAGONAL", 1}, {"HESSENBERG", 2}});
    // A GPU's few items hide the latency of their loads only by making many at once.
    text.program.constants({{"IN_FLIGHT", side == 1 ? "_Pragma(\"unroll 2\")" : "_Pragma(\"unroll 8\")"}});
    if (side == 1) text.add(detail::concat({inner_product_text, reduction_parts_text}));
    const auto add = [&](const char* kernel_name, const char* opening, std::string_view body = "") {
      generator::kernel_frame frame = text.frame({"rows", "cols", "slot"});
      frame.scratch(generator::scratch_slot::workspace, "real", "relay");
      text.finish(*this, frame, kernel_name, detail::concat({reduction_stage_text, opening, body}));
    };
    add("start_line", reduction_start_text);
    add("multiply_line", reduction_tile_text, side == 1 ? single_item_tile_products_text : group_tile_products_text);
    using generator::fill;
    add("reflect_line", reflection_opening_text,
        fill(side == 1 ? single_item_reflection_text : group_reflection_text,
             {{"head_terms", fill(head_terms_text)}, {"deliver_row", fill(deliver_row_text)}}));
    const int numbers = std::max(side == 1 ? 0 : side * (tile_ + 1) + group_size_, 4 * width_ + 4 * group_size_);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(numbers);
  }

  std::int64_t width() const { return width_; }
  /// How many reflections are best applied together.
  std::int64_t block() const { return block_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    using detail::divide_up;
    const std::int64_t rows = call.arrays[a].rows, cols = call.arrays[a].cols, most_tiles = divide_up(rows, tile_);
    const auto wanted = static_cast<shape>(call.integer(form));
    require_within_block(name, "columns", call.integer(steps), width_);
    out.reserve(
        generator::scratch_slot::workspace,
        ((most_tiles + 2) * (rows + most_tiles + std::int64_t{2} * width_) + 3) * call.arrays[a].element_bytes());
    for (std::int64_t slot = 0; slot < 2 * call.integer(steps); slot += wanted == shape::tridiagonal ? 2 : 1) {
      const bool turned = slot % 2 == 1;
      const std::int64_t line = call.integer(first) + slot / 2;
      const std::int64_t head = wanted == shape::bidiagonal && !turned ? line : line + 1;
      const std::int64_t from = wanted == shape::hessenberg && turned ? 0 : line + 1;
      const std::int64_t tiles = divide_up((turned ? cols : rows) - head, tile_);
      if (tiles == 0) return;  // the last row of a bidiagonal matrix
      const std::int64_t of_matrix = wanted == shape::tridiagonal
                                         ? tiles * (tiles + 1) / 2
                                         : tiles * divide_up((turned ? rows : cols) - from, tile_);
      const std::int64_t runs = divide_up(rows - std::min(from, head), run_);
      if (slot == 0) out.launch(0, runs, {rows, cols, slot});
      out.launch(1, tiles + of_matrix, {rows, cols, slot});
      out.launch(2, runs, {rows, cols, slot});
    }
  }

  std::vector<generator::host_call> examples() const override {
    return {example(shape::tridiagonal, tile_ + 21, 3), example(shape::bidiagonal, 37, 3),
            example(shape::hessenberg, 37, 3)};
  }
  generator::host_call workload() const override { return example(shape::tridiagonal, 1024, 4); }

  void reference(generator::host_call& call) const override {
    const auto wanted = static_cast<shape>(call[form].integer());
    ir::host_array M = call[a];
    for (std::int64_t j = call[first].integer(); j < call[first].integer() + call[steps].integer(); ++j) {
      const std::int64_t head = wanted == shape::bidiagonal ? j : j + 1;
      const host_reflection of_column(M, j, head, M.rows);
      for (std::int64_t i = wanted == shape::hessenberg ? 0 : j; i < M.rows; ++i)
        call[a](i, j) = i < head ? M(i, j) : i == head ? of_column.beta : of_column.v(i);
      call[taus](j, 0) = of_column.tau;
      of_column.from_left(M);
      const host_reflection of_row =
          wanted == shape::bidiagonal ? host_reflection(host_adjoint(M), j, j + 1, M.cols) : of_column;
      of_row.from_right(M);
      if (wanted != shape::bidiagonal) continue;
      for (std::int64_t i = j + 1; i < M.cols; ++i) call[a](j, i) = i == j + 1 ? of_row.beta : std::conj(of_row.v(i));
      call[taus](j, 1) = of_row.tau;
    }
    call[panels].values.assign(call[panels].values.size(), generator::unspecified);
  }

 private:
  /// The heads are far from zero, so that rounding cannot change their signs.
  generator::host_call example(shape wanted, std::int64_t n, int count) const {
    ir::host_array A = ir::host_array::sample(type, n, n);
    for (std::int64_t j = 0; j < n; ++j) {
      for (std::int64_t i = j; i < n; ++i) {
        A(i, j) = i == j ? A(i, j).real() + 1 : i == j + 1 ? A(i, j) + 1.0 : A(i, j) / 16.0;
        A(j, i) = wanted == shape::tridiagonal || i == j ? std::conj(A(i, j)) : i == j + 1 ? 2.0 : A(j, i) / 16.0;
      }
    }
    return {A, ir::host_array(n, 4 * width_ + 2), ir::host_array(n, 2), static_cast<int>(wanted), 0, count};
  }

  int group_size_;
  int tile_;
  int width_;
  int block_;
  int run_;
};

}  // namespace kiln::primitives

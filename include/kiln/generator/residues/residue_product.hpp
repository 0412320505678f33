#pragma once

#include <algorithm>
#include <kiln/generator/residues/byte_product.hpp>
#include <kiln/generator/residues/conversion.hpp>
#include <kiln/generator/residues/guard.hpp>
#include <kiln/generator/residues/moduli.hpp>
#include <kiln/generator/units/unit_product.hpp>
#include <memory>

namespace kiln::generator {

struct residue_parameters {
  std::string_view family;  ///< which multiplies the bytes: `warpgroup`, `warp` or `plain`
  int groups_per_unit;
  int depth;
  int stages;
  int least_side;

  explicit residue_parameters(profiles::parameter_reader& read)
      : family(read.given.value_of("family")),
        groups_per_unit(read.groups_per_unit()),
        depth(read.power_of_two("tile_depth", 32, 32, 128)),
        stages(read.number("stages", 3, 2, 16)),
        least_side(read.number("least_side", 256, 1, 1 << 20)) {
    read.require(family == "warpgroup" || family == "warp" || family == "plain",
                 {"its family must be warpgroup, warp or plain"});
  }
};

/// Converting costs in proportion to the elements of all three matrices, so the harmonic mean of the sides decides.
inline bool residues_pay(const problem& sizes, ir::element_type type, std::int64_t least_side) {
  // A shallower line cannot pass the guard, and the sums of a deeper one might not fit 32 bits.
  if (sizes.batches != 1 || sizes.depth < 256 || sizes.depth > 1 << 16) return false;
  const auto share = [=](std::int64_t side) { return static_cast<double>(least_side) / static_cast<double>(side); };
  const std::int64_t least_lines = std::max<std::int64_t>(2 * least_side, 384);
  return share(sizes.rows) + share(sizes.cols) + share(sizes.depth) <= 3 &&
         (ir::is_complex(type) ? 30 : 14) * least_lines * sizes.depth <= sizes.scratch_limit;
}

/// Products of doubles from exact products of their 8-bit residues. An ordinary routine, in the same program, computes
/// the tiles that have a line which the guard doubts.
class residue_product_routine final : public routine {
 public:
  explicit residue_product_routine(const request& wanted)
      : tuning_(wanted.parameters), flipped_(wanted.flipped), on_hopper_(tuning_.family == "warpgroup") {
    const ir::element_type type = wanted.key().type;
    const auto& require = profiles::parameter_reader::require;
    require(ir::real_type(type) == ir::element_type::float64, {"it takes only doubles"});
    require(tuning_.family != "warp" || wanted.device.compute_major >= 8,
            {"family warp needs NVIDIA's compute capability 8.0 or later"});
    const int reals = ir::is_complex(type) ? 2 : 1;
    const residue_system system(reals == 2);
    planes_ = reals * std::ssize(system.moduli);

    program_text program(wanted.cautious);
    program.add(doubts_text);
    add_ordinary(wanted, program, 2 / reals);
    const product_parts parts(wanted, program, 2 / reals);
    program.constants({{"PLANE_DEPTH", tuning_.depth},
                       {"PLANE_STAGES", tuning_.stages},
                       {"WARP_BLOCKS", tuning_.family == "warp" ? 4 : 1},
                       {"SURVEYORS", surveyors()}});
    program.add(concat({system.text(), reals == 1 ? real_residue_functions : complex_residue_functions,
                        residue_functions, plane_layout_text, tuning_.family == "warp" ? local_address_function : "",
                        on_hopper_ ? describe_function : ""}));
    if (on_hopper_) program.define("bulk_copy", bulk_functions);
    add_judging(parts);
    add_converting(parts);
    add_multiplying(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& step_sizes, launcher& out) const override;

 private:
  enum own_kernel : std::uint8_t { judge, list, pack, join, multiply };

  /// Passes on an ordinary routine's launches, or before them learns what it reserves.
  struct borrower final : launcher {
    void reserve(scratch_slot /*slot*/, std::int64_t bytes) override { workspace_bytes = bytes; }
    void reserve_image(std::size_t /*slot*/, image_shape /*least*/) override {}
    void launch(std::size_t kernel, std::int64_t groups, std::initializer_list<std::int64_t> sizes) override {
      if (out != nullptr) out->launch(kernel, groups, sizes);
    }

    launcher* out = nullptr;
    std::int64_t workspace_bytes = 0;
  };

  int surveyors() const { return on_hopper_ ? 512 : 256; }

  /// Its tiles must nest in those of the residues.
  void add_ordinary(const request& wanted, program_text& program, int width) {
    const profiles::profile settings{
        on_hopper_
            ? "family=warpgroup tile_cols=128 tile_depth=32 stages=3"
            : concat({"vector_width=", width, " group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=4"})};
    profiles::parameter_reader read(wanted.key(), settings);
    const request ordinary{wanted.plan,     wanted.work,     read,  wanted.device, wanted.flipped, unit_format::doubles,
                           wanted.cautious, wanted.mirrored, false, &program};
    if (on_hopper_) {
      ordinary_ = std::make_unique<unit_product_routine>(ordinary);
    } else {
      ordinary_ = std::make_unique<tiled_product_routine>(ordinary);
    }
    kernels = ordinary_->kernels;
    for (kernel& each : kernels) each.kind = concat({each.kind, ", where the guard has doubts"});
    reports_faults = ordinary_->reports_faults;
    local_memory_bytes =
        std::max<std::size_t>(ordinary_->local_memory_bytes, 33 * static_cast<std::size_t>(surveyors()));
  }

  static kernel_writer frame(const product_parts& parts) {
    kernel_writer kernel(
        parts.wanted, parts.program,
        {"rows", "cols", "depth", "steps", "right_start", "scales_start", "list_start", "doubts_all", "plane_slots",
         "right_blocks_start", "products_start", "panel_row", "panel_col", "row_tiles", "col_tiles", "left_blocks"});
    kernel.scratch(scratch_slot::totals, "ulong", "doubts");
    kernel.scratch(scratch_slot::workspace, "uint4", "planes");
    return kernel;
  }

  /// `text` for the operand that `side` names, with `$read` reading its element at `line` and `k` into `variable`.
  static std::string for_each_side(kernel_writer& kernel, const product_parts& parts, const char* text,
                                   const char* variable) {
    const auto with = [&](const product_operand& operand) {
      return fill(text, {{"read", operand.into(kernel, variable, {.i = "line", .j = "k"})}});
    };
    return fill("if (side == 0) {\n  $left\n} else {\n  $right\n}\n",
                {{"left", with(parts.left)}, {"right", with(parts.right)}});
  }

  void add_judging(const product_parts& parts) {
    kernel_writer judging = frame(parts);
    const std::string text =
        fill(judge_lines_kernel, {{"left_across", parts.left.lines_contiguous ? 1 : 0},
                                  {"right_across", parts.right.lines_contiguous ? 1 : 0},
                                  {"read", for_each_side(judging, parts, "$read", "x")},
                                  {"survey", for_each_side(judging, parts, survey_line_text, "x")}});
    judging.finish(*this, "judge_lines", "the guard of the residues", surveyors(), text);
    frame(parts).finish(
        *this, "list_tiles", "listing of the tiles that pass the guard", 256,
        fill(list_tiles_kernel, {{"skip_tile", parts.skip_outside("first_row", 128, "first_col", 256, "continue")}}));
  }

  void add_converting(const product_parts& parts) {
    kernel_writer packing = frame(parts);
    const std::string gather = for_each_side(packing, parts, gather_line_text, "given[n]");
    packing.finish(*this, "pack_residues", "packing of the residues", 256,
                   fill(pack_residues_kernel, {{"gather", gather}}));
    kernel_writer joining = frame(parts);
    const std::string epilogue = parts.epilogue(joining);
    joining.finish(*this, "join_residues", "joining of the residues", 256,
                   fill(join_residues_kernel, {{"epilogue", epilogue}}));
  }

  void add_multiplying(const product_parts& parts) {
    const bool is_plain = tuning_.family == "plain";
    const std::string loop = on_hopper_
                                 ? fill(bytes_on_warpgroups, {{"operands", repeat("\"+r\"(sums[$n])", 128, ", ")},
                                                              {"registers", repeat("%$n", 128, ", ")}})
                                 : fill(is_plain ? bytes_plainly : bytes_on_warps);
    const std::string open = is_plain ? "" : fill(byte_stages_text) + (on_hopper_ ? fill(feed_warpgroups) : "");
    frame(parts).finish(
        *this, kinds::residue_product, kinds::residue_product, on_hopper_ ? 288 : 256,
        fill(byte_product_kernel, {{"open", open}, {"multiply", loop}, {"EACH", is_plain ? "ROLLED" : "UNROLL"}}));
    hides_hopper_instructions = on_hopper_;
    if (!is_plain)
      local_memory_bytes = std::max(local_memory_bytes, static_cast<std::size_t>(384 * tuning_.depth * tuning_.stages));
  }

  residue_parameters tuning_;
  bool flipped_;
  bool on_hopper_;
  std::int64_t planes_ = 0;
  std::unique_ptr<routine> ordinary_;
};

}  // namespace kiln::generator

inline void kiln::generator::residue_product_routine::schedule(const problem& step_sizes, launcher& out) const {
  const std::int64_t rows = flipped_ ? step_sizes.cols : step_sizes.rows;
  const std::int64_t cols = flipped_ ? step_sizes.rows : step_sizes.cols;
  const std::int64_t row_tiles = divide_up(rows, 128);
  const std::int64_t col_tiles = divide_up(cols, 256);
  const std::int64_t steps = divide_up(step_sizes.depth, tuning_.depth);
  const std::int64_t block_slots = steps * 8 * tuning_.depth;

  // Panels span the whole depth. Where the rows take several, they are packed again for each panel of the columns.
  std::int64_t panel_rows = row_tiles;
  std::int64_t panel_cols = col_tiles;
  const auto slots = [&] {
    return planes_ * ((panel_rows + 2 * panel_cols) * block_slots + panel_rows * panel_cols * 2048);
  };
  for (std::int64_t down = 1, across = 1; 16 * slots() > step_sizes.scratch_limit && panel_rows * panel_cols > 1;) {
    if (panel_cols > 1 && (down == 1 ? 8 : 1) * panel_cols >= panel_rows) {
      panel_cols = divide_up(col_tiles, ++across);
    } else {
      panel_rows = divide_up(row_tiles, ++down);
    }
  }
  const std::int64_t plane_slots = (panel_rows + 2 * panel_cols) * block_slots;
  const std::int64_t lines = 128 * row_tiles + 256 * col_tiles;
  const std::int64_t scales_start = 2 + 2 * std::max(row_tiles, 2 * col_tiles);
  const std::int64_t list_start = scales_start + lines;

  borrower ordinary;
  ordinary_->schedule(step_sizes, ordinary);
  out.reserve(scratch_slot::workspace, std::max(16 * slots(), ordinary.workspace_bytes));
  out.reserve(scratch_slot::totals, 8 * (list_start + panel_rows * panel_cols));

  for (std::int64_t col = 0; col < col_tiles; col += panel_cols) {
    for (std::int64_t row = 0; row < row_tiles; row += panel_rows) {
      const std::int64_t down = std::min(panel_rows, row_tiles - row);
      const std::int64_t across = std::min(panel_cols, col_tiles - col);
      const std::int64_t left_blocks = col == 0 || panel_rows < row_tiles ? down : 0;
      const auto launch = [&](own_kernel which, std::int64_t groups) {
        out.launch(ordinary_->kernels.size() + which, groups,
                   {rows, cols, step_sizes.depth, steps, 128 * row_tiles, scales_start, list_start,
                    step_sizes.insists_on_parts ? 1 : 0, plane_slots, panel_rows, planes_ * plane_slots, 128 * row,
                    256 * col, down, across, left_blocks});
      };
      if (row + col == 0) launch(judge, lines / 16);
      launch(list, 1);
      launch(pack, (left_blocks + (row == 0 ? 2 * across : 0)) * block_slots / 256);
      launch(multiply, std::min(step_sizes.compute_units * tuning_.groups_per_unit, down * across * planes_));
      launch(join, down * across * 32);
    }
  }
  ordinary.out = &out;
  ordinary_->schedule(step_sizes, ordinary);
}

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/generator/tiled_product.hpp>
#include <kiln/generator/units/hard_values.hpp>
#include <kiln/generator/units/in_place.hpp>
#include <kiln/generator/units/instructions.hpp>
#include <kiln/generator/units/kernel_text.hpp>
#include <kiln/generator/units/pack.hpp>
#include <kiln/generator/units/pipelines.hpp>
#include <kiln/generator/units/tensor_maps.hpp>

namespace kiln::generator {

/// Products on NVIDIA's matrix units, through inline PTX: a kernel that packs, if needed, and one that multiplies.
class unit_product_routine final : public routine {
 public:
  explicit unit_product_routine(const request& wanted) : layout_(wanted) {
    program_text own(wanted.cautious);
    program_text& program = wanted.guarded_by != nullptr ? *wanted.guarded_by : own;
    const product_parts parts(wanted, program,
                              16 / static_cast<int>(ir::size_of(ir::arithmetic_type(wanted.key().type))));
    add_multiply_kernel(parts);
    if (layout_.mends_apart) add_mending_kernel(*this, parts, layout_);
    parts.add_split_sum(*this, 256);
    product_ = product_schedule(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  /// The padding keeps the lanes that stage their sums from meeting in a bank.
  int pitch() const { return unit_tile_lines + (layout_.is_double() ? 2 : 4); }

  /// The columns of sums that local memory can stage at once.
  int chunk(int local_bytes) const {
    int cols = layout_.cols;
    while (cols * pitch() * (layout_.is_double() ? 8 : 4) > local_bytes) cols /= 2;
    return cols;
  }

  std::string single_terms(kernel_writer& kernel, const product_parts& parts) const {
    if (layout_.format != unit_format::split) return {};
    const std::string put =
        layout_.reals == 1
            ? "staged[in_chunk * PITCH + in_tile] = fma(a, b, 0.0f);"
            : concat({"const number z = ", function(parts.program, "multiply_add", parts.type, 1),
                      "(a, b, (number)(0));\nstaged[in_chunk * PITCH + in_tile] = in_chunk % 2 == 0 ? z.re : z.im;"});
    return fill(multiply_single_terms, {{"read_left", parts.left.into(kernel, "a", {.i = "row", .j = "k"})},
                                        {"read_right", parts.right.into(kernel, "b", {.i = "col", .j = "k"})},
                                        {"put", put}});
  }

  std::string pipeline(kernel_writer& kernel, const product_parts& parts, const std::string& copy) const {
    const unit_instructions units(layout_, parts);
    const std::string_view loop = !layout_.on_hopper        ? fed_by_all
                                  : units.uses_warpgroups() ? steps_fed_by_others
                                  : layout_.is_in_place()   ? fed_in_place
                                                            : fed_by_an_item;
    const auto loop_with = [&](const std::string& read_scales, bool by_lines) {
      return fill(loop, {{"multiply", units.step(copy, by_lines)}}, {{"read_scales", read_scales}, {"copy", copy}});
    };
    if (!layout_.is_scaled()) return loop_with("", false);
    // A branch in the loop would cost ordinary data a tenth of its speed.
    return fill(
        "$foresee\n$drop\nif (has_line_scales && !is_hard) {\n  $by_lines\n} else if (!is_hard) {\n  $by_tiles\n}\n",
        {{"foresee", foresight(kernel, parts, layout_)},
         {"drop", units.uses_warpgroups() ? fill(drop_begun_stages) : ""},
         {"by_lines", loop_with(fill(find_line_scales), true)},
         {"by_tiles", loop_with(read_tile_scales, false)}});
  }

  /// What the third warpgroup does.
  std::string feed(kernel_writer& kernel, const product_parts& parts, const std::string& find_tile) const {
    if (layout_.is_in_place()) return feed_halves_in_place(kernel, parts, find_tile);
    return fill(feed_packed_tiles,
                {{"find_tile", find_tile},
                 {"foresee", layout_.is_scaled() ? foresight(kernel, parts, layout_) : "const bool is_hard = false;"}});
  }

  void add_multiply_kernel(const product_parts& parts) {
    const bool on_hopper = layout_.on_hopper;
    const unit_instructions units(layout_, parts);
    const bool in_place = layout_.is_in_place();
    const bool all_copy = layout_.format == unit_format::doubles_in_place;
    const tile_in_place left(parts, layout_, true);
    const tile_in_place right(parts, layout_, false);
    const int stage_slots = all_copy ? (left.reals() + right.reals()) / 2 : layout_.stage_slots();
    const int local_bytes = 16 * layout_.stages * stage_slots;
    parts.program.constants({{"DEPTH", layout_.depth},
                             {"ELEMENT_DEPTH", layout_.depth / layout_.reals},
                             {"COLS", layout_.cols},
                             {"ELEMENT_COLS", layout_.cols / layout_.reals},
                             {"RIGHT_LINES", unit_tile_lines / layout_.reals},
                             {"RIGHT_TILES", layout_.right_tiles()},
                             {"STAGES", layout_.stages},
                             {"STAGE_SLOTS", stage_slots},
                             {"LEFT_REALS", left.reals()},
                             {"SHARES", layout_.depth / 8},
                             {"TILE_SLOTS", layout_.tile_slots()},
                             {"PART_SLOTS", layout_.part_slots()},
                             {"ROW_BLOCKS", units.row_blocks()},
                             {"COL_BLOCKS", units.col_blocks()},
                             {"SUMS", units.sums()},
                             {"CHUNK", units.uses_warpgroups() ? 64 : chunk(local_bytes)},
                             {"PITCH", pitch()}});
    parts.program.aliases({{"real_lanes", real_name(parts.type, parts.width)}});
    if (!in_place) add_pack_kernel(*this, parts, layout_);
    parts.program.add(concat({fill(tile_order_function), consumer_functions, local_address_function,
                              layout_.is_scaled() ? warp_functions : "", on_hopper ? gate_functions : ""}));
    if (on_hopper && !all_copy) parts.program.define("bulk_copy", concat({bulk_functions, fetch_function}));
    parts.program.add(concat({all_copy ? left.place_function() + right.place_function() : "", units.definitions(),
                              layout_.format == unit_format::halves_in_place ? tensor_map_functions : ""}));

    kernel_writer kernel = unit_frame(parts);
    if (!in_place) kernel.scratch(scratch_slot::workspace, "const uint4", "packed");
    const std::string copy =
        all_copy ? fill(copy_share, {{"copies", left.copy(kernel, 0) + right.copy(kernel, left.reals())}}) : "";
    const std::string_view scaled_state =
        "global const float* const line_scales = (global const float*)(packed + lines_start);\n"
        "float partial[SUMS] = {0};";
    const bool is_split = layout_.format == unit_format::split;
    const std::string_view line_codes =
        "\nglobal const uchar* const codes = (global const uchar*)(packed + codes_start) + item % 128 +\n"
        "                                  (item < 128 ? left_place : right_place) * 128;\n"
        "const uint first_code = codes[0];";
    const std::string find_tile = find_unit_tile(kernel, parts) + (in_place ? "" : fill(find_packed_tiles));
    const std::string tile =
        fill(unit_tile,
             {{"find_tile", find_tile},
              {"scaled_state", concat({layout_.is_scaled() ? scaled_state : "", is_split ? line_codes : ""})},
              {"find_single_terms", is_split ? fill(find_single_terms) : ""},
              {"multiply_single_terms", single_terms(kernel, parts)},
              {"pipeline", pipeline(kernel, parts, copy)},
              {"after_last_step", units.after_last_step()},
              {"fallback", layout_.is_scaled() ? fallback(kernel, parts, layout_, local_bytes) : ""},
              {"result", layout_.reals == 1 ? "*from" : concat({parts.wide(), "_of(*from, from[PITCH / WIDTH])"})},
              {"deliver", parts.deliver(kernel)}});
    const std::string tiles = units.uses_warpgroups()
                                  ? fill(unit_tiles_in_turn, {{"tile", tile}, {"feed", feed(kernel, parts, find_tile)}})
                                  : fill(one_unit_tile, {{"tile", tile}});
    // A swizzle's pattern repeats after 1024 bytes.
    const std::string text =
        fill(unit_product_kernel, {{"alignment", layout_.format == unit_format::halves_in_place ? 1024 : 128},
                                   {"open_gates", on_hopper ? fill(open_gates, {{"feeders", all_copy ? 256 : 1}}) : ""},
                                   {"tiles", tiles}});
    // A fallback in the same kernel needs the stages. Tiles of a triangle differ too much to be dealt out in advance.
    const ir::step& work = parts.wanted.work;
    takes_tiles_in_turn_ = units.uses_warpgroups() && (!layout_.is_scaled() || layout_.mends_apart) &&
                           !parts.wanted.mirrored && ir::region_of(work) == ir::triangle::none &&
                           !work.has_triangular_operand();
    // With fewer registers to share out, the warpgroups would wait for them for ever.
    needs_all_registers = hides_hopper_instructions = units.uses_warpgroups();
    const std::string_view kind = parts.wanted.key().kind;
    kernel.finish(*this, kind,
                  layout_.is_scaled() && !layout_.mends_apart ? concat({kind, ", with its accuracy fallback"})
                                                              : std::string(kind),
                  units.uses_warpgroups() ? 384 : 256, text);
  }

  std::int64_t groups_for(std::int64_t jobs, const problem& sizes) const {
    return takes_tiles_in_turn_ ? std::min(jobs, sizes.compute_units * layout_.groups_per_unit) : jobs;
  }

  unit_layout layout_;
  bool takes_tiles_in_turn_ = false;
  product_schedule product_;
};

}  // namespace kiln::generator

inline void kiln::generator::unit_product_routine::schedule(const problem& step_sizes, launcher& out) const {
  const problem sizes = product_.oriented(step_sizes);
  const std::int64_t tile_cols = layout_.cols / layout_.reals;
  const std::int64_t step_depth = layout_.depth / layout_.reals;
  const std::int64_t row_tiles = divide_up(sizes.rows, unit_tile_lines);
  const std::int64_t col_tiles = divide_up(sizes.cols, tile_cols);
  const std::int64_t steps = divide_up(sizes.depth, step_depth);

  // Halving a tile's depth saves less than the kernel that sums the parts costs, unless it is very deep.
  std::int64_t wanted = std::min(sizes.compute_units * layout_.groups_per_unit / (row_tiles * col_tiles), steps / 4);
  if (wanted > 1 && steps - steps / wanted < 12) wanted = 1;
  const std::int64_t split_steps = product_.split_depth(sizes, wanted, step_depth) / step_depth;
  const std::int64_t splits = divide_up(steps, split_steps);
  product_.reserve_splits(out, sizes, splits);

  if (layout_.is_in_place()) {
    const std::int64_t groups = groups_for(row_tiles * col_tiles * splits, sizes);
    if (!layout_.is_double()) out.reserve(scratch_slot::workspace, groups * tensor_map_bytes);
    out.launch(
        0, groups,
        {sizes.rows, sizes.cols, sizes.depth, steps, 0, 0, row_tiles, col_tiles, 0, 0, 0, 0, splits, split_steps});
    return product_.sum_splits(out, *this, sizes, splits);
  }

  // Panels span the whole depth, and as many tiles as fit the scratch. A scaled tile has 4 bytes for itself and
  // for each line, and a split one another byte for each line.
  const std::int64_t code_slots = layout_.format == unit_format::split ? unit_tile_lines / 16 : 0;
  const std::int64_t line_slots = layout_.is_scaled() ? unit_tile_lines / 4 : 0;
  const std::int64_t room =
      std::max<std::int64_t>(sizes.scratch_limit / (splits > 1 ? 2 : 1) /
                                 (steps * (16 * (layout_.tile_slots() + code_slots + line_slots) + 4)),
                             3);
  const std::int64_t right_tiles = layout_.right_tiles();
  const std::int64_t most_rows = std::max(room / 3, room - col_tiles * right_tiles);
  const std::int64_t panel_rows = divide_up(row_tiles, divide_up(row_tiles, most_rows));
  const std::int64_t panel_cols = divide_up(col_tiles, divide_up(col_tiles, (room - panel_rows) / right_tiles));
  const std::int64_t right_start = panel_rows * steps;
  const std::int64_t packed_tiles = right_start + panel_cols * right_tiles * steps;
  const std::int64_t codes_start = packed_tiles * layout_.tile_slots();
  const std::int64_t lines_start = codes_start + packed_tiles * code_slots;
  const std::int64_t scales_start = lines_start + packed_tiles * line_slots;
  out.reserve(scratch_slot::workspace, 16 * scales_start + 4 * packed_tiles);
  if (layout_.mends_apart) out.reserve(scratch_slot::totals, panel_rows * panel_cols * splits);

  for (std::int64_t col = 0; col < col_tiles; col += panel_cols) {
    const std::int64_t across = std::min(panel_cols, col_tiles - col);
    for (std::int64_t row = 0; row < row_tiles; row += panel_rows) {
      const std::int64_t down = std::min(panel_rows, row_tiles - row);
      // A panel that is already packed is not packed again.
      const std::int64_t left_count = col == 0 || panel_rows < row_tiles ? down * steps : 0;
      const std::int64_t right_count = row == 0 ? across * right_tiles * steps : 0;
      const std::int64_t first_row = row * unit_tile_lines;
      out.launch(0, left_count + right_count,
                 {sizes.rows, sizes.cols, sizes.depth, steps, first_row, col * tile_cols, left_count, right_start,
                  scales_start, lines_start, codes_start});
      for (std::size_t kernel = 1; kernel <= (layout_.mends_apart ? 2 : 1); ++kernel) {
        const std::int64_t jobs = down * across * splits;
        out.launch(kernel, kernel == 1 ? groups_for(jobs, sizes) : jobs,
                   {sizes.rows, sizes.cols, sizes.depth, steps, first_row, col * tile_cols, down, across, right_start,
                    scales_start, lines_start, codes_start, splits, split_steps});
      }
    }
  }
  product_.sum_splits(out, *this, sizes, splits);
}

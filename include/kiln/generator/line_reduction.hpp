#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/generator/step_body.hpp>

namespace kiln::generator {

inline constexpr const char* along_lines_kernel = R"(
// Memory runs along the lines: 2^lane_bits items share each, and every item has LINES lines in hand.
const int item = get_local_id(0), lanes = $lanes, lane = item & (lanes - 1);
$open
const uint split = (uint)get_group_id(0) % (uint)splits, block = (uint)get_group_id(0) / (uint)splits;
const long begin = split * split_depth, end = min(begin + split_depth, depth);
const long vector_end = end - (end - begin) % WIDTH;
for (long pass = block * passes; pass < (block + 1) * passes; ++pass) {
  $first_line
  $Lanes sums[LINES];
  UNROLL for (int r = 0; r < LINES; ++r) sums[r] = $Lanes_start();
  $walk
  UNROLL for (int r = 0; r < LINES; ++r) {
    const long i = min(first + r * apart, lines - 1);
    line_state sum = $folded;
    $tail
    $gather
    if (lane == 0 && first + r * apart < lines) {
      $deliver
    }
  }
}
$close
)";

inline constexpr const char* tail_along = R"(
ROLLED for (long j = vector_end + lane; j < end; j += lanes) {
  $add_one
}
)";

inline constexpr const char* walk_along = R"(
$unroll for (long j = $from; j < $to; j += lanes * WIDTH) {
  UNROLL for (int r = 0; r < LINES; ++r) {
    const long i = min(first + r * apart, lines - 1);
    $add_vector
  }
}
)";

/// Short lines skip the loop over runs, and so pay nothing for it.
inline constexpr const char* walk_along_in_runs = R"(
long run = begin + lane * WIDTH;
const long run_depth = RUN * lanes * WIDTH;
if (run + run_depth < vector_end) {
  $Lanes settled_sums[LINES];
  UNROLL for (int r = 0; r < LINES; ++r) settled_sums[r] = $Lanes_start();
  for (; run < vector_end; run += run_depth) {
    const long stop = min(run + run_depth, vector_end);
    $whole_run
    UNROLL for (int r = 0; r < LINES; ++r) {
      $carry
    }
  }
  UNROLL for (int r = 0; r < LINES; ++r) sums[r] = $Lanes_merge(sums[r], settled_sums[r]);
}
$short_run
)";

inline constexpr const char* neighbouring_lines =
    "const long first = (pass * (GROUP / lanes) + (item >> lane_bits)) * LINES, apart = 1;";

/// A core reads memory faster in several streams than in one, and short neighbouring lines would make only one.
inline constexpr const char* distant_lines = "const long first = pass + block * passes * (LINES - 1), apart = passes;";

inline constexpr const char* across_lines_kernel = R"(
// Memory runs across the lines: each lane of a vector sums one. 2^lane_bits items lie side by side, and the others
// of the group share the depth with them.
const int item = get_local_id(0), lanes = $lanes, slices = GROUP / lanes, slice = item >> lane_bits;
$open
const uint split = (uint)get_group_id(0) / (uint)blocks, block = (uint)get_group_id(0) % (uint)blocks;
const long begin = split * split_depth + slice, end = min((split + 1) * split_depth, depth);
const long first = (block * vectors * lanes + (item & (lanes - 1))) * WIDTH, spacing = lanes * WIDTH;
$Lanes sums[VECTORS];
for (int v = 0; v < $count; ++v) sums[v] = $Lanes_start();
const int whole = $whole;
long next = begin;
$walk
for (int v = 0; v < $count; ++v) {
  const long base = first + v * spacing;
  $Lanes sum = sums[v];
  // The depth that the loop above left over, or all of it for a vector that runs past the last line.
  $declare_settled
  const long first_j = v < whole ? next : begin;
  if (base < lines) ROLLED for (long i = base, j = first_j, terms = 1; j < end; j += slices, ++terms) {
    $add_ragged
  }
  $settle
  $gather
  line_state each[WIDTH];
  $unpack
  $whole_vector
  if (slice == 0) $EACH for (int e = 0; e < WIDTH; ++e) {
    const long i = base + e;
    if (i < lines) {
      $deliver
    }
  }
}
$close
)";

inline constexpr const char* walk_across = R"(
for (; next + (LINES - 1) * slices < $to; next += LINES * slices) {
  for (int v = 0; v < whole; ++v) {
    const long i = first + v * spacing;
    $Lanes sum = $opening;
    UNROLL for (int r = 0; r < LINES; ++r) {
      const long j = next + r * slices;
      $add_vector
    }
    sums[v] = $closing;
  }
}
)";

/// A term of a run is the sum of the LINES values that an item has in hand.
inline constexpr const char* walk_across_in_runs = R"(
const long run_depth = RUN * LINES * slices;
const bool is_long = begin + run_depth < end;
$Lanes settled_sums[VECTORS];
if (is_long) for (int v = 0; v < whole; ++v) settled_sums[v] = $Lanes_start();
while (next + (LINES - 1) * slices < end) {
  const long stop = min(next + run_depth, end);
  $run
  if (is_long) for (int v = 0; v < whole; ++v) {
    $carry
  }
}
if (is_long) for (int v = 0; v < whole; ++v) sums[v] = $Lanes_merge(sums[v], settled_sums[v]);
)";

/// With no branch between the lanes, a CPU's compiler can make vectors of them again.
inline constexpr const char* deliver_whole_vector = R"(
if (splits == 1 && v < whole) {
  UNROLL for (int e = 0; e < WIDTH; ++e) {
    const long i = base + e;
    $body
  }
  continue;
}
)";

inline constexpr const char* split_lines_kernel = R"(
const int item = get_local_id(0), lanes = $lanes, lane = item & (lanes - 1);
$open
for (long pass = get_group_id(0) * passes; pass < (get_group_id(0) + 1) * passes; ++pass) {
  const long i = pass * (GROUP / lanes) + (item >> lane_bits);
  line_state sum = line_state_start();
  $declare_settled
  if (i < lines) for (long split = lane; split < splits; split += lanes) {
    sum = line_state_merge(sum, split_sums[split * lines + i]);
    $carry
  }
  $settle
  $gather
  if (lane == 0 && i < lines) {
    $body
  }
}
$close
)";

/// Matrix-vector products and row and column reductions: one result for each line, with the step's body run on it.
/// When the lines are too few to fill the device, their depth is split, and a second kernel merges the parts in order.
class line_reduction_routine final : public routine {
 public:
  explicit line_reduction_routine(const request& wanted)
      : tuning_(wanted.parameters),
        width_(usable_width(wanted, tuning_.vector_width)),
        across_(wanted.key().kind == kinds::matrix_vector_n) {
    program_text program(wanted.cautious);
    const int width = static_cast<int>(width_);
    const parts shared{wanted, program, accumulator(program, wanted.plan, wanted.work.lines, "line_state", width),
                       step_body(wanted, program, 1, tuning_.group_size)};
    program.constants({{"GROUP", tuning_.group_size},
                       {"WIDTH", width},
                       {"RUN", run_length},
                       {"LINES", tuning_.item_lines},
                       {"VECTORS", tuning_.item_vectors}});
    across_ ? write_across(shared) : write_along(shared);
    write_merge(shared);
    shared.body.add_finish_kernel(*this);

    for (const ir::value_id id : wanted.plan.leaves(ir::core_roots(wanted.work)))
      needs_all_registers = needs_all_registers || wanted.plan.values[id].op == ir::opcode::product;
    line_bytes_ = shared.line.bytes();
    totals_.bytes_per_group = shared.body.totals_bytes();
    const std::int64_t shared_lines = tuning_.group_size == 1 ? 0 : tuning_.group_size * (across_ ? width_ : 1);
    local_memory_bytes = shared.body.local_memory_bytes() + static_cast<std::size_t>(shared_lines * line_bytes_);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  struct parts {
    const request& wanted;
    program_text& program;
    accumulator line;
    step_body body;
  };

  bool has_single_items() const { return tuning_.group_size == 1; }

  static std::string add(kernel_writer& kernel, const parts& with, std::string_view state, const position& at) {
    evaluator values(kernel, at, ir::core_roots(kernel.work));
    with.line.add(values, state, at, ir::axis::j);
    return values.code;
  }

  /// Runs the step's body on the line whose reductions are in `state`.
  static std::string body(kernel_writer& kernel, const parts& with, std::string_view state) {
    const auto count = [&kernel] { return kernel.extent(kernel.work.depth); };
    return concat({with.body.at(kernel, {.i = "i"}, with.line.results(state, count)), with.body.carry()});
  }

  static std::string deliver(kernel_writer& kernel, const parts& with, std::string_view state) {
    kernel.scratch(scratch_slot::split_sums, with.line.type(), "split_sums");
    return fill("if (splits > 1) {\n  split_sums[split * lines + i] = $state;\n} else {\n  $body\n}\n",
                {{"state", state}, {"body", body(kernel, with, state)}});
  }

  std::string gather(const parts& with, std::string_view place, std::string_view count, std::string_view spacing,
                     int width) const {
    if (has_single_items()) return {};
    return concat(
        {with.line.merge_in_group("sum", "item_sums", place, count, spacing, width), "barrier(CLK_LOCAL_MEM_FENCE);"});
  }

  const char* lanes() const { return has_single_items() ? "1" : "1 << lane_bits"; }

  std::string open(kernel_writer& kernel, const parts& with, int shared_width) const {
    return concat({with.body.open(kernel),
                   has_single_items() ? "" : concat({"local ", with.line.type(shared_width), " item_sums[GROUP];"})});
  }

  /// Where the depth is split, the second kernel has the results, and so their totals.
  static std::string close_unless_split(kernel_writer& kernel, const parts& with) {
    const std::string close = with.body.close(kernel);
    return close.empty() ? close : concat({"if (splits > 1) return;\n", close});
  }

  void write_along(const parts& with) {
    kernel_writer kernel(with.wanted, with.program, {"lines", "depth", "splits", "split_depth", "lane_bits", "passes"});
    const position at{.i = "i", .j = "j", .along = ir::axis::j, .width = static_cast<int>(width_)};
    const auto walk = [&](std::string_view from, std::string_view to) {
      return fill(walk_along, {{"unroll ", has_single_items() ? "" : "_Pragma(\"unroll 4\") "},
                               {"from", from},
                               {"to", to},
                               {"add_vector", add(kernel, with, "sums[r]", at)}});
    };
    const std::string whole_walk =
        !with.line.carries()
            ? walk("begin + lane * WIDTH", "vector_end")
            : fill(walk_along_in_runs, {{"Lanes", with.line.type(at.width)},
                                        {"whole_run", walk("run", "stop")},
                                        {"carry", with.line.carry("settled_sums[r]", "sums[r]", at.width)},
                                        {"short_run", walk("run", "vector_end")}});
    const bool has_tail = !with.wanted.plan.in_whole_vectors(with.wanted.work.depth, width_);
    const std::string text =
        fill(along_lines_kernel,
             {{"lanes", lanes()},
              {"open", open(kernel, with, 1)},
              {"Lanes", with.line.type(at.width)},
              {"walk", whole_walk},
              {"first_line", has_single_items() ? distant_lines : neighbouring_lines},
              {"folded", with.line.fold("sums[r]")},
              {"tail", has_tail ? fill(tail_along, {{"add_one", add(kernel, with, "sum", at.one_lane())}}) : ""},
              {"gather", gather(with, "lane", "lanes", "", 1)},
              {"deliver", deliver(kernel, with, "sum")},
              {"close", close_unless_split(kernel, with)}});
    const std::string_view kind = with.wanted.key().kind;
    kernel.finish(*this, kind, kind, tuning_.group_size, text);
  }

  void write_across(const parts& with) {
    kernel_writer kernel(with.wanted, with.program,
                         {"lines", "depth", "splits", "split_depth", "lane_bits", "blocks", "vectors"});
    const position at{.i = "i", .j = "j", .width = static_cast<int>(width_)};
    position ragged = at;
    ragged.end = "lines";
    // With one vector, a constant bound lets it stay in registers.
    const bool one_vector = tuning_.item_vectors == 1;
    const bool carries = with.line.carries();
    std::string walk = fill(walk_across, {{"Lanes", with.line.type(at.width)},
                                          {"to", carries ? "stop" : "end"},
                                          {"opening", carries ? with.line.start(at.width) : "sums[v]"},
                                          {"closing", carries ? with.line.merge("sums[v]", "sum", at.width) : "sum"},
                                          {"add_vector", add(kernel, with, "sum", at)}});
    std::string add_ragged = add(kernel, with, "sum", ragged);
    if (carries) {
      walk = fill(walk_across_in_runs, {{"Lanes", with.line.type(at.width)},
                                        {"run", walk},
                                        {"carry", with.line.carry("settled_sums[v]", "sums[v]", at.width)}});
      add_ragged +=
          fill("if (terms % RUN == 0) {\n  $carry\n}\n", {{"carry", with.line.carry("earlier", "sum", at.width)}});
    }
    const std::string text =
        fill(across_lines_kernel,
             {{"lanes", lanes()},
              {"open", open(kernel, with, at.width)},
              {"Lanes", with.line.type(at.width)},
              {"count", one_vector ? "1" : "vectors"},
              {"whole", one_vector ? "first + WIDTH <= lines"
                                   : "clamp((lines - first - WIDTH + spacing) / spacing, 0L, vectors)"},
              {"walk", walk},
              {"add_ragged", add_ragged},
              {"declare_settled", with.line.declare_settled("earlier", at.width)},
              {"settle", with.line.settle("earlier", "sum", at.width)},
              {"gather", gather(with, "slice", "slices", "lanes", at.width)},
              {"unpack", with.line.unpack("sum", "each")},
              {"whole_vector",
               has_single_items() ? fill(deliver_whole_vector, {{"body", body(kernel, with, "each[e]")}}) : ""},
              {"EACH", has_single_items() ? "ROLLED" : "UNROLL"},
              {"deliver", deliver(kernel, with, "each[e]")},
              {"close", close_unless_split(kernel, with)}});
    const std::string_view kind = with.wanted.key().kind;
    kernel.finish(*this, kind, kind, tuning_.group_size, text);
  }

  void write_merge(const parts& with) {
    kernel_writer kernel(with.wanted, with.program, {"lines", "splits", "lane_bits", "passes"});
    kernel.scratch(scratch_slot::split_sums, concat({"const ", with.line.type()}), "split_sums");
    const std::string text = fill(split_lines_kernel, {{"lanes", lanes()},
                                                       {"open", open(kernel, with, 1)},
                                                       {"gather", gather(with, "lane", "lanes", "", 1)},
                                                       {"declare_settled", with.line.declare_settled("earlier")},
                                                       {"carry", with.line.carry("earlier", "sum")},
                                                       {"settle", with.line.settle("earlier", "sum")},
                                                       {"body", body(kernel, with, "sum")},
                                                       {"close", with.body.close(kernel)}});
    kernel.finish(*this, "merge_splits", "sum over split depth", tuning_.group_size, text);
  }

  streaming_parameters tuning_;
  std::int64_t width_;
  bool across_;
  std::int64_t line_bytes_ = 0;
  totals_schedule totals_;
};

}  // namespace kiln::generator

inline void kiln::generator::line_reduction_routine::schedule(const problem& sizes, launcher& out) const {
  const std::int64_t lines = sizes.rows;
  const std::int64_t group = tuning_.group_size;
  const std::int64_t wanted_groups = sizes.compute_units * tuning_.groups_per_unit;
  // A group of one item is dear to start, so it is worth it only for a good deal of work.
  const std::int64_t least_item_work = group == 1 ? 4096 : 16;

  std::int64_t lane_bits = 0;
  std::int64_t blocks = 0;
  std::int64_t per_block = 0;     // vectors of an item when across, passes when along
  std::int64_t depth_step = 0;    // the depth that a group covers in one step
  std::int64_t step_vectors = 0;  // and the vectors that an item reads in it
  if (across_) {
    const std::int64_t vectors = divide_up(lines, width_);
    // Items share a line only if it is deep enough to give each of them a few steps.
    const std::int64_t most_slices = std::int64_t{1}
                                     << bits_for(sizes.depth / (std::int64_t{4} * tuning_.item_lines), group);
    lane_bits = bits_for(vectors, std::max<std::int64_t>(tuning_.group_lanes, group / most_slices));
    const std::int64_t for_one_lane = divide_up(vectors, std::int64_t{1} << lane_bits);
    // Shallow lines touch their sums nearly as often as their terms, so those must stay in the nearest cache.
    blocks = divide_up(for_one_lane, sizes.depth < 64 ? std::min(tuning_.item_vectors, 384) : tuning_.item_vectors);
    // Long runs are worth more than more groups, but no unit should sit idle for want of one more block.
    if (tuning_.item_vectors > 1 && for_one_lane >= 32 * wanted_groups) blocks = round_up(blocks, wanted_groups);
    per_block = divide_up(for_one_lane, blocks);
    blocks = divide_up(for_one_lane, per_block);
    depth_step = group >> lane_bits;
    step_vectors = per_block;
  } else {
    const std::int64_t vectors = divide_up(sizes.depth, width_);
    lane_bits = bits_for(vectors / tuning_.item_vectors, tuning_.group_lanes);
    const std::int64_t all_passes = divide_up(lines, (group >> lane_bits) * tuning_.item_lines);
    per_block = std::clamp<std::int64_t>(
        tuning_.item_vectors / (tuning_.item_lines * divide_up(vectors, std::int64_t{1} << lane_bits)), 1, all_passes);
    blocks = divide_up(all_passes, per_block);
    depth_step = width_ << lane_bits;
    step_vectors = tuning_.item_lines;
  }

  const std::int64_t steps = divide_up(sizes.depth, depth_step);
  const std::int64_t for_speed = std::min(wanted_groups / blocks, steps * step_vectors / least_item_work);
  const std::int64_t split_depth = sizes.insists_on_parts
                                       ? round_up(divide_up(sizes.depth, 2), width_)
                                       : depth_step * divide_up(steps, std::max<std::int64_t>(for_speed, 1));
  const std::int64_t splits = divide_up(sizes.depth, split_depth);

  const std::int64_t merge_bits = bits_for(splits / 8, group);
  const std::int64_t merge_passes = group == 1 ? std::min<std::int64_t>(lines, 1024) : 1;
  const std::int64_t last_groups = splits > 1 ? divide_up(lines, (group >> merge_bits) * merge_passes) : blocks;
  if (splits > 1) out.reserve(scratch_slot::split_sums, splits * lines * line_bytes_);
  totals_.reserve(out, last_groups);

  if (across_) {
    out.launch(0, blocks * splits, {lines, sizes.depth, splits, split_depth, lane_bits, blocks, per_block});
  } else {
    out.launch(0, blocks * splits, {lines, sizes.depth, splits, split_depth, lane_bits, per_block});
  }
  if (splits > 1) out.launch(1, last_groups, {lines, splits, merge_bits, merge_passes});
  totals_.finish(out, *this, last_groups);
}

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <kiln/detail/list.hpp>
#include <kiln/generator/step_body.hpp>

namespace kiln::generator {

/// How a step without a core walks its domain.
struct traversal {
  ir::axis fast = ir::axis::i;  ///< the index that follows memory
  bool one_run = false;         ///< a vector, or matrices that can be walked as vectors
  bool crosswise = false;       ///< some matrix is contiguous along the other index

  traversal(const ir::plan& plan, const ir::step& work) {
    const detail::list<ir::value_id> roots = ir::joined(ir::body_roots(work), ir::targets(work.stores));
    bool masked = false;
    for (const ir::store& each : work.stores) masked = masked || each.region != ir::triangle::none;
    if (work.cols == ir::extent_one) {
      one_run = !masked;
      return;
    }
    // Scattered writes cost more than scattered reads, so the destinations decide.
    fast = plan.contiguous_axis(ir::targets(work.stores), plan.contiguous_axis(roots, ir::axis::i));
    one_run = !masked;
    for (const ir::value_id id : plan.leaves(roots)) {
      const ir::value& leaf = plan.values[id];
      if (leaf.op == ir::opcode::product) one_run = false;
      if (leaf.row == ir::axis::none && leaf.col == ir::axis::none) continue;
      const bool is_matrix = ir::is_access(leaf.op) && leaf.row != ir::axis::none && leaf.col != ir::axis::none;
      const bool follows = is_matrix && plan.stride(id, fast) == ir::stride_class::unit;
      one_run =
          one_run && follows && leaf.op == ir::opcode::load && plan.arrays[leaf.leaf].is(ir::array_facts::gapless);
      crosswise = crosswise || (is_matrix && plan.stride(id, ir::other(fast)) == ir::stride_class::unit);
    }
  }
};

inline constexpr const char* run_kernel = R"(
const int item = get_local_id(0);
$open
const long begin = get_group_id(0) * tile_length, end = min(begin + tile_length, length);
long i = begin + item * WIDTH;
$loops
$close
)";

inline constexpr const char* tile_kernel = R"(
// A group takes a tile; 2^lane_bits of its items lie side by side along $f, which follows memory.
const int item = get_local_id(0), lanes = $lanes, lane = item & (lanes - 1);
$open
$find_tile
$each_line
  const long begin = $begin, end = $end;
  long $f = begin + lane * WIDTH;
  $loops
}
$close
)";

inline constexpr const char* line_by_line =
    "for (long $s = first_line + (item >> lane_bits); $s < end_line; $s += GROUP / lanes) {";

/// Lines a power of two apart share a set of a CPU's cache, which then holds only 8 of them.
inline constexpr const char* square_by_square = R"(
for (long top = first_line; top < end_line; top += 8)
for (long piece = first; piece < min(first + tile_length, length); piece += WIDTH)
ROLLED for (long $s = top; $s < min(top + 8, end_line); ++$s) {
)";

inline constexpr const char* plain_loop = R"(
for (; $f + WIDTH <= end; $f += $step) {
  $body
}
)";

inline constexpr const char* loop_in_runs = R"(
while ($f + WIDTH <= end) {
  for (const long stop = min(end, $f + RUN * $step); $f + WIDTH <= stop; $f += $step) {
    $body
  }
  $carry
}
)";

inline constexpr const char* any_tile = R"(
const uint group = get_group_id(0);
const long first = group % (uint)tiles * tile_length, first_line = group / (uint)tiles * tile_lines;
const long end_line = min(first_line + tile_lines, lines);
)";

inline constexpr const char* triangle_tile = R"(
// Only the squares that touch the triangle are numbered: each long band of them is followed by a short one, so that
// every pair is as long as any other. A square is cut into `tiles` tiles.
const uint group = get_group_id(0), square = group / (uint)tiles, pair_length = 2 * longest_band - bands + 1;
const uint pair = square / pair_length, place = square % pair_length, in_first = longest_band - pair;
const long band = place < in_first ? pair : bands - 1 - pair;
const long along_band = band + place - (place < in_first ? 0 : in_first);
const long first = $fast_square * tile_length, square_line = $slow_square * tile_length;
const long first_line = square_line + group % (uint)tiles * tile_lines;
const long end_line = min(min(first_line + tile_lines, square_line + tile_length), lines);
)";

/// The vector saxpy, matrix saxpy, rank-update and scalar-reduction kernels: one pass, with no core.
/// A CPU's profile has groups of one item with a long loop; a GPU's has many items with a vector or two each.
class element_wise_routine final : public routine {
 public:
  explicit element_wise_routine(const request& wanted)
      : tuning_(wanted.parameters),
        walk_(wanted.plan, wanted.work),
        width_(usable_width(wanted, tuning_.vector_width)) {
    const ir::triangle region = ir::region_of(wanted.work);
    in_triangle_ = region != ir::triangle::none;
    from_diagonal_ = (region == ir::triangle::lower) == (walk_.fast == ir::axis::i);

    program_text program(wanted.cautious);
    const step_body body(wanted, program, static_cast<int>(width_), tuning_.group_size);
    program.constants({{"GROUP", tuning_.group_size}, {"WIDTH", width_}, {"RUN", run_length}});
    group_elements = tuning_.group_size * width_;
    if (walk_.one_run) {
      kernel_writer kernel(wanted, program, {"length", "tile_length"});
      position at{.i = "i", .flat = wanted.work.cols != ir::extent_one};
      write(kernel, body, at, wanted.key().kind);
    } else {
      kernel_writer kernel(
          wanted, program,
          {"length", "lines", "tile_length", "tile_lines", "tiles", "lane_bits", "bands", "longest_band"});
      write(kernel, body, {.i = "i", .j = "j", .along = walk_.fast}, wanted.key().kind);
    }
    body.add_finish_kernel(*this);
    totals_.bytes_per_group = body.totals_bytes();
    local_memory_bytes = body.local_memory_bytes();
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  void write(kernel_writer& kernel, const step_body& body, position at, std::string_view kind) {
    at.width = static_cast<int>(width_);
    const std::string& fast = at.index(at.along);
    const std::string open = body.open(kernel);
    const std::string carry = body.carry(at.width);
    std::string loops =
        fill(carry.empty() ? plain_loop : loop_in_runs,
             {{"f", fast}, {"step", walk_.one_run ? "GROUP * WIDTH" : "lanes * WIDTH"}, {"body", body.at(kernel, at)}},
             {{"carry", carry}});
    if (at.width > 1) {
      loops += fill("ROLLED for (; $f < end; ++$f) {\n  $body\n}\n",
                    {{"f", fast}, {"body", concat({body.at(kernel, at.one_lane()), body.carry()})}});
    }
    const std::string close = body.close(kernel);
    if (walk_.one_run)
      return kernel.finish(*this, kind, kind, tuning_.group_size,
                           fill(run_kernel, {{"open", open}, {"loops", loops}, {"close", close}}));

    const std::string& slow = at.index(ir::other(at.along));
    const std::string find_tile = !in_triangle_
                                      ? fill(any_tile)
                                      : fill(triangle_tile, {{"fast_square", from_diagonal_ ? "along_band" : "band"},
                                                             {"slow_square", from_diagonal_ ? "band" : "along_band"}});
    const bool in_squares = walk_.crosswise && tuning_.group_size == 1;
    const char* const begin = in_squares ? "piece" : "first";
    const char* const end = in_squares ? "min(piece + WIDTH, length)" : "min(first + tile_length, length)";
    kernel.finish(
        *this, kind, kind, tuning_.group_size,
        fill(tile_kernel,
             {{"lanes", tuning_.group_size == 1 ? "1" : "1 << lane_bits"},
              {"open", open},
              {"find_tile", find_tile},
              {"each_line", fill(in_squares ? square_by_square : line_by_line, {{"s", slow}})},
              {"begin",
               in_triangle_ && from_diagonal_ ? concat({"max(", begin, ", ", slow, " / WIDTH * WIDTH)"}) : begin},
              {"end", in_triangle_ && !from_diagonal_ ? concat({"min(", end, ", ", slow, " + 1)"}) : end},
              {"f", fast},
              {"loops", loops},
              {"close", close}}));
  }

  streaming_parameters tuning_;
  traversal walk_;
  std::int64_t width_;
  bool in_triangle_ = false;
  bool from_diagonal_ = false;  ///< each line starts at the diagonal, rather than ending there
  totals_schedule totals_;
};

}  // namespace kiln::generator

inline void kiln::generator::element_wise_routine::schedule(const problem& sizes, launcher& out) const {
  const std::int64_t group = tuning_.group_size;
  std::int64_t per_item = tuning_.item_vectors;
  if (totals_.bytes_per_group != 0) {
    // Few groups leave little for the finish.
    const std::int64_t share =
        divide_up(sizes.rows * sizes.cols, width_ * group * sizes.compute_units * tuning_.groups_per_unit);
    per_item = sizes.insists_on_parts ? 1 : std::max(per_item, share);
  } else if (group > 1) {
    // A longer share saves an item's first steps. That pays only on a full device, and not in a crosswise walk.
    const std::int64_t share = sizes.rows * sizes.cols / (width_ * group * sizes.compute_units * 16);
    per_item = walk_.crosswise ? 1 : std::clamp<std::int64_t>(share, 1, per_item);
  }

  if (walk_.one_run) {
    const std::int64_t length = sizes.rows * sizes.cols;
    const std::int64_t groups = divide_up(length, per_item * group * width_);
    totals_.reserve(out, groups);
    out.launch(0, groups, {length, per_item * group * width_});
    return totals_.finish(out, *this, groups);
  }

  const std::int64_t length = walk_.fast == ir::axis::i ? sizes.rows : sizes.cols;
  const std::int64_t lines = walk_.fast == ir::axis::i ? sizes.cols : sizes.rows;
  const std::int64_t vectors = divide_up(length, width_);
  // A crosswise operand uses each cache line that it touches only if tiles are short and take many lines.
  const std::int64_t longest = walk_.crosswise && lines > 8 ? 8 : vectors;
  const std::int64_t lane_bits = bits_for(std::min(vectors, longest), tuning_.group_lanes);
  const std::int64_t lanes = std::int64_t{1} << lane_bits;
  const std::int64_t tiles = divide_up(vectors, lanes * std::min(per_item, divide_up(longest, lanes)));
  const std::int64_t along = divide_up(vectors, lanes * tiles);
  const std::int64_t tile_length = along * lanes * width_;
  const std::int64_t tile_lines = group / lanes * divide_up(per_item, along);

  if (in_triangle_) {
    const std::int64_t line_squares = divide_up(lines, tile_length);
    const std::int64_t longest_band = from_diagonal_ ? tiles : line_squares;
    const std::int64_t bands = std::min(tiles, line_squares);
    const std::int64_t cuts = divide_up(std::min(tile_length, lines), tile_lines);
    const std::int64_t squares = bands * longest_band - bands * (bands - 1) / 2;
    return out.launch(0, squares * cuts,
                      {length, lines, tile_length, tile_lines, cuts, lane_bits, bands, longest_band});
  }
  const std::int64_t groups = tiles * divide_up(lines, tile_lines);
  totals_.reserve(out, groups);
  out.launch(0, groups, {length, lines, tile_length, tile_lines, tiles, lane_bits, 0, 0});
  totals_.finish(out, *this, groups);
}

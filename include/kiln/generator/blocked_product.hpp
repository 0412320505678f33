#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/generator/product_parts.hpp>

namespace kiln::generator {

inline constexpr const char* blocked_product_kernel = R"(
#define EACH_RESULT(c, v) UNROLL for (int c = 0; c < PANEL_COLS; ++c) UNROLL for (int v = 0; v < VECTORS; ++v)
#define EACH_STEP _Pragma("unroll 4") for (int step = first_step; step < end_step; ++step, a += VECTORS, b += $right_step)
#define moved_back(row) $moved_back
// OpenCL's own prefetch does nothing under PoCL.
#if defined(POCL_DEVICE_ADDRESS_BITS) && (defined(__x86_64__) || defined(__aarch64__))
#define fetch_early(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define fetch_early(address)
#endif

// Each group is one item with scratch of its own. It copies a block of each operand into the order in which the
// inner loop reads it, and keeps PANEL_ROWS x PANEL_COLS results in registers.
global number_lanes* const left = workspace + get_group_id(0) * workspace_size;
global number* const right = (global number*)(left + right_start);
global number_lanes* const kept = left + kept_start;
const long row_tiles = (rows + tile_rows - 1) / tile_rows, tiles = row_tiles * ((cols + tile_cols - 1) / tile_cols);
for (long turn = 0;; ++turn) {
  const long groups = get_num_groups(0), group = get_group_id(0), task = $task;
  if (task >= tiles * splits * batches) break;
  const long split = task / tiles % splits, batch = task / tiles / splits;
  const long first_row = task % row_tiles * tile_rows, end_row = min(first_row + tile_rows, rows);
  const long first_col = task % tiles / row_tiles * tile_cols, end_col = min(first_col + tile_cols, cols);
  // A tile that has no terms still takes one depth, to deliver its zeros.
  const long split_first = split * split_depth, split_end = min(split_first + split_depth, depth);
  const long first_k = $tile_first, end_k = $tile_end;
  const int col_panels = (end_col - first_col + PANEL_COLS - 1) / PANEL_COLS;
  $skip_tile
  for (long k0 = first_k; k0 < end_k; k0 += block_depth) {
    const int count = min(block_depth, end_k - k0);
    // Lines past the edge repeat the last one; their results are never delivered.
    $pack_right
    global number_lanes* sums = kept;
    for (long row0 = first_row; row0 < end_row; row0 += block_rows) {
      $skip_block
      const int row_panels = (min(end_row - row0, block_rows) + PANEL_ROWS - 1) / PANEL_ROWS;
      const int whole = min((long)row_panels * VECTORS, (rows - row0) / WIDTH);
      if ($block_first < $block_end) {
        $pack_left
        for (uint v = whole; v < row_panels * VECTORS; ++v) ROLLED for (int step = 0; step < count; ++step) {
          const long row = moved_back(row0 + v * WIDTH), k = k0 + step;
          $pack_ragged
        }
      }
      for (int n = 0; n < col_panels; ++n) for (int m = 0; m < row_panels; ++m) {
        const long panel_row = row0 + m * PANEL_ROWS, panel_col = first_col + n * PANEL_COLS;
        $skip_panel
        const int first_step = $panel_first - k0, end_step = $panel_end - k0;
        global const number_lanes* a = left + (m * count + first_step) * VECTORS;
        global const real* b = (global const real*)(right + n * $right_depth * PANEL_COLS) + first_step * $right_step;
        number_lanes tile[PANEL_COLS][VECTORS];
        // The earlier depths' sums have left the cache by now.
        EACH_RESULT(c, v) fetch_early(sums + c * VECTORS + v);
        $multiply_panels
        if (k0 > first_k) EACH_RESULT(c, v) tile[c][v] = $add_kept;
        EACH_RESULT(c, v) sums[c * VECTORS + v] = tile[c][v];
        if (k0 + count == end_k) {
          ROLLED for (int c = 0; c < min(end_col - panel_col, (long)PANEL_COLS); ++c) UNROLL for (int v = 0; v < VECTORS; ++v) {
            const long row = moved_back(panel_row + v * WIDTH), col = panel_col + c;
            const number_lanes result = sums[c * VECTORS + v];
            $deliver
          }
        }
        if (count < end_k - first_k) sums += PANEL_COLS * VECTORS;
      }
    }
  }
}
)";

/// Groups take whole columns of tiles, there and back, which shares out a triangle evenly.
inline constexpr const char* task_in_triangle =
    "in_strips ? (turn / row_tiles * groups + (turn / row_tiles % 2 == 0 ? group : groups - 1 - group)) * row_tiles + "
    "turn % row_tiles : turn * groups + group";

inline constexpr const char* pack_right_by_depths = R"(
$loops
{
  const long k = k0 + step, next_line = first_col + n * PANEL_COLS, next_k = k + 8;
  // With no edge to mind, and all reads before the writes, the compiler copies neighbours together.
  if (next_line + PANEL_COLS <= cols) {
    number run[PANEL_COLS];
    UNROLL for (int c = 0; c < PANEL_COLS; ++c) {
      const long col = next_line + c;
      $read_whole
    }
    UNROLL for (int c = 0; c < PANEL_COLS; ++c) right[(n * count + step) * PANEL_COLS + c] = run[c];
  } else UNROLL for (int c = 0; c < PANEL_COLS; ++c) {
    const long col = min(next_line + c, cols - 1);
    $read
  }
  $fetch
}
)";

/// Columns that lie along the depth stay so, and are copied as vectors.
inline constexpr const char* pack_right_by_columns = R"(
for (int c = 0; c < col_panels * PANEL_COLS; ++c) {
  const long col = min(first_col + c, cols - 1);
  int step = 0;
  ROLLED for (; step + WIDTH <= count; step += WIDTH) {
    const long k = k0 + step, next_line = col + 4, next_k = k;
    $fetch
    $read_vector
  }
  ROLLED for (; step < count; ++step) {
    const long k = k0 + step;
    $read
  }
}
)";

inline constexpr const char* pack_left_plainly = R"(
$loops
{
  const long row = row0 + v * WIDTH, k = k0 + step, next_line = row, next_k = k + 8;
  $fetch
  $read
}
)";

/// Rows that lie along the depth are read as vectors too, and turned a square at a time.
inline constexpr const char* pack_left_turned = R"(
for (uint v = 0; v < whole; ++v) {
  int step = 0;
  ROLLED for (; step + WIDTH <= count; step += WIDTH) {
    number_lanes square[WIDTH], dealt[WIDTH];
    UNROLL for (int n = 0; n < WIDTH; ++n) {
      const long row = row0 + v * WIDTH + n, k = k0 + step, next_line = row + WIDTH, next_k = k;
      $fetch
      $read_vector
    }
    UNROLL for (int round = 1; round < WIDTH; round *= 2) {
      UNROLL for (int n = 0; n < WIDTH / 2; ++n) {
        dealt[n] = (number_lanes)(square[2 * n].even, square[2 * n + 1].even);
        dealt[n + WIDTH / 2] = (number_lanes)(square[2 * n].odd, square[2 * n + 1].odd);
      }
      UNROLL for (int n = 0; n < WIDTH; ++n) square[n] = dealt[n];
    }
    UNROLL for (int n = 0; n < WIDTH; ++n) left[(v / VECTORS * count + step + n) * VECTORS + v % VECTORS] = square[n];
  }
  ROLLED for (; step < count; ++step) {
    const long row = row0 + v * WIDTH, k = k0 + step;
    $read
  }
}
)";

/// A vector that would run past the last row ends there instead, and so is stored whole.
inline constexpr const char* moved_back_text =
    "((row) < rows && rows - WIDTH >= first_row ? min((row), rows - WIDTH) : (row))";

inline constexpr const char* panel_product = R"(
EACH_RESULT(c, v) tile[c][v] = $zero;
EACH_STEP EACH_RESULT(c, v) {
  $multiply_add
}
)";

/// OpenCL's vectors end at 16 reals, so each part of a complex vector of floats fills only half a register of 512 bits.
inline constexpr const char* joined_panel_product = R"(
$Both by_real[PANEL_COLS][VECTORS], by_imaginary[PANEL_COLS][VECTORS];
EACH_RESULT(c, v) by_real[c][v] = by_imaginary[c][v] = 0;
EACH_STEP EACH_RESULT(c, v) {
  const $Both parts = ((global const $Both*)a)[v];
  by_real[c][v] += parts * b[2 * c];
  by_imaginary[c][v] += parts * b[2 * c + 1];
}
EACH_RESULT(c, v) {
  tile[c][v].re = by_real[c][v].lo - by_imaginary[c][v].hi;
  tile[c][v].im = by_real[c][v].hi + by_imaginary[c][v].lo;
}
)";

/// Written out, since a function would take `b` as one pair, and the shuffles that part it would cost registers.
inline constexpr const char* complex_multiply_add = R"(tile[c][v].re += a[v].re * b[2 * c];
tile[c][v].im += a[v].im * b[2 * c];
tile[c][v].re -= a[v].im * b[2 * c + 1];
tile[c][v].im += a[v].re * b[2 * c + 1];)";

struct blocked_parameters {
  int vector_width;
  int groups_per_unit;
  int item_rows;  ///< the results that an item keeps in registers
  int item_cols;
  int tile_depth;
  int block_rows;  ///< of the left operand, that stay in the second-level cache
  int tile_rows;   ///< the largest tile that a group takes
  int tile_cols;
  bool joined_parts;  ///< whether one register holds the real and the imaginary parts of a complex vector

  explicit blocked_parameters(profiles::parameter_reader& read)
      : vector_width(read.vector_width()),
        groups_per_unit(read.groups_per_unit()),
        item_rows(read.number("item_rows", 1, 1, 128)),
        item_cols(read.number("item_cols", 1, 1, 64)),
        tile_depth(read.number("tile_depth", 64, 1, 4096)),
        block_rows(read.number("block_rows", 64, 1, 16384)),
        tile_rows(read.number("tile_rows", 256, 1, 16384)),
        tile_cols(read.number("tile_cols", 256, 1, 16384)),
        joined_parts(read.number("joined_parts", 0, 0, 1) != 0) {
    read.require_multiple("item_rows", item_rows, "vector_width", vector_width);
    read.require_multiple("block_rows", block_rows, "item_rows", item_rows);
  }
};

/// The matrix product for CPUs. Packing inside the one kernel keeps the packed blocks in cache, and makes the scratch
/// independent of the product's size.
class blocked_product_routine final : public routine {
 public:
  explicit blocked_product_routine(const request& wanted) : tuning_(wanted.parameters) {
    program_text program(wanted.cautious);
    product_parts parts(wanted, program, usable_width(wanted, tuning_.vector_width));
    // A few cores find work enough in any other shape, and the classes can then share a program.
    parts.may_split = wanted.key().shape == profiles::shape_class::deep;
    program.constants({{"VECTORS", tuning_.item_rows / parts.width},
                       {"PANEL_ROWS", tuning_.item_rows},
                       {"PANEL_COLS", tuning_.item_cols}});
    kernel_writer kernel(wanted, program,
                         {"rows", "cols", "depth", "batches", "splits", "split_depth", "tile_rows", "tile_cols",
                          "block_depth", "block_rows", "workspace_size", "right_start", "kept_start", "in_strips"});
    kernel.scratch(scratch_slot::workspace, parts.wide(), "workspace");

    const bool moves_vectors = parts.width > 1 && !ir::is_complex(parts.type) && !has_aligned_operand(parts);
    if (moves_vectors && !parts.right.lines_contiguous) right_pitch_ = round_up(tuning_.tile_depth, 32) + 16;
    const std::string skip_block = parts.skip_outside("row0", "block_rows", "first_col", "tile_cols", "continue");
    const ir::step& work = wanted.work;
    has_uneven_cols_ =
        !skip_block.empty() || (wanted.flipped ? work.left_region : work.right_region) != ir::triangle::none;
    is_triangle_ = has_uneven_cols_ || work.has_triangular_operand();
    // A vector may have been moved back.
    const auto block = parts.depths_with_terms({"k0", "k0 + count"}, {"row0 - WIDTH", "row0 + block_rows"},
                                               {"first_col", "first_col + col_panels * PANEL_COLS"});
    const auto panel = parts.depths_with_terms({"k0", "k0 + count"}, {"panel_row - WIDTH", "panel_row + PANEL_ROWS"},
                                               {"panel_col", "panel_col + PANEL_COLS"});
    const auto tile =
        parts.depths_with_terms({"split_first", "split_end"}, {"first_row", "end_row"}, {"first_col", "end_col"});
    const std::string text =
        fill(blocked_product_kernel,
             {{"tile_first", concat({"min(", tile.first, ", split_end - 1)"})},
              {"tile_end", concat({"max(", tile.end, ", first_k + 1)"})},
              {"task", is_triangle_ ? task_in_triangle : "turn * groups + group"},
              {"skip_block", skip_block},
              {"block_first", block.first},
              {"block_end", block.end},
              {"panel_first", panel.first},
              {"panel_end", panel.end},
              {"skip_tile", parts.skip_outside("first_row", "tile_rows", "first_col", "tile_cols", "continue")},
              {"skip_panel", parts.skip_outside("panel_row", "PANEL_ROWS", "panel_col", "PANEL_COLS", "continue")},
              {"moved_back", may_repeat_rows(parts) ? moved_back_text : "(row)"},
              {"pack_right", pack_right(kernel, parts)},
              {"pack_left", pack_left(kernel, parts, moves_vectors && !parts.left.lines_contiguous)},
              {"pack_ragged", ragged_rows(kernel, parts)},
              {"right_depth", right_pitch_ == 0 ? "count" : concat({right_pitch_})},
              {"right_step", right_pitch_ == 0 ? "PANEL_COLS * REALS" : "1"},
              {"multiply_panels", multiply_panels(parts)},
              {"add_kept", parts.sum("sums[c * VECTORS + v]", "tile[c][v]")},
              {"deliver", parts.deliver(kernel)}});
    kernel.finish(*this, wanted.key().kind, wanted.key().kind, 1, text);
    parts.add_split_sum(*this, 1);
    product_ = product_schedule(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  static constexpr const char* left_slot = "left[(v / VECTORS * count + step) * VECTORS + v % VECTORS]";

  /// Whether a result may be delivered twice.
  static bool may_repeat_rows(const product_parts& parts) {
    const ir::step& work = parts.wanted.work;
    for (const ir::value_id load : parts.wanted.plan.loads(ir::body_roots(work))) {
      if (ir::written(work).contains(load)) return false;
    }
    return !parts.may_split && !has_aligned_operand(parts);
  }

  /// Such a vector must start at a multiple of its width.
  static bool has_aligned_operand(const product_parts& parts) {
    const ir::plan& plan = parts.wanted.plan;
    for (const ir::value_id load :
         plan.loads(ir::joined(ir::read_roots(parts.wanted.work), ir::written(parts.wanted.work)))) {
      const ir::array_facts& facts = plan.arrays[plan.values[load].leaf];
      if (facts.is(ir::array_facts::aligned) && ir::size_of(facts.type) * static_cast<std::size_t>(parts.width) <= 16)
        return true;
    }
    return false;
  }

  std::string multiply_panels(const product_parts& parts) const {
    const bool is_complex = ir::is_complex(parts.type);
    if (is_complex && tuning_.joined_parts)
      return fill(joined_panel_product, {{"Both", real_name(parts.type, 2 * parts.width)}});
    const std::string factor = right_pitch_ == 0 ? "b[c]" : concat({"b[c * ", right_pitch_, "]"});
    return fill(panel_product,
                {{"zero", parts.program.zero(parts.type, parts.width)},
                 {"multiply_add",
                  is_complex ? complex_multiply_add
                             : concat({"tile[c][v] = ", parts.multiply_add("a[v]", factor, "tile[c][v]"), ";"})}});
  }

  /// A copy follows the source's memory. Where its runs are short, it reads several at once to hide their latency.
  static std::string loops(const product_operand& operand, std::string_view over_lines) {
    return operand.lines_contiguous
               ? concat({"for (int first = 0; first < count; first += 8)\n  ROLLED ", over_lines,
                         "\n  ROLLED for (int step = first; step < min(first + 8, count); ++step)"})
               : concat({over_lines, " ROLLED for (int step = 0; step < count; ++step)"});
  }

  /// Asks for the operand's elements at `next_line` and `next_k`, which may lie past its end.
  static std::string fetch(kernel_writer& kernel, const product_operand& operand) {
    const position next{.i = "next_line", .j = "next_k"};
    std::string text;
    for (const ir::value_id load : kernel.plan.loads({operand.value})) {
      const auto moves = [&](ir::axis along) { return kernel.plan.stride(load, along) != ir::stride_class::zero; };
      if (kernel.plan.values[load].op != ir::opcode::indexed && moves(ir::axis::i) && moves(ir::axis::j) &&
          !moves(ir::axis::k))
        text += concat({"fetch_early(", memory_access(kernel, load, next).address(), ");\n"});
    }
    return text;
  }

  std::string pack_right(kernel_writer& kernel, const product_parts& parts) const {
    const position one{.i = "col", .j = "k"};
    if (right_pitch_ == 0) {
      return fill(pack_right_by_depths,
                  {{"loops", loops(parts.right, "for (int n = 0; n < col_panels; ++n)")},
                   {"fetch", parts.right.lines_contiguous ? fetch(kernel, parts.right) : ""},
                   {"read_whole", parts.right.into(kernel, "run[c]", one)},
                   {"read", parts.right.into(kernel, "right[(n * count + step) * PANEL_COLS + c]", one)}});
    }
    const std::string slot = concat({"right[c * ", right_pitch_, " + step]"});
    return fill(pack_right_by_columns,
                {{"read_vector", parts.right.into(kernel, concat({"*(global number_lanes*)&", slot}),
                                                  {.i = "col", .j = "k", .along = ir::axis::j, .width = parts.width})},
                 {"fetch", fetch(kernel, parts.right)},
                 {"read", parts.right.into(kernel, slot, one)}});
  }

  static std::string pack_left(kernel_writer& kernel, const product_parts& parts, bool is_turned) {
    position at{.i = "row", .j = "k", .width = parts.width};
    const std::string read = parts.left.into(kernel, left_slot, at);
    if (!is_turned)
      return fill(pack_left_plainly, {{"loops", loops(parts.left, "for (uint v = 0; v < whole; ++v)")},
                                      {"fetch", parts.left.lines_contiguous ? fetch(kernel, parts.left) : ""},
                                      {"read", read}});
    at.along = ir::axis::j;
    return fill(pack_left_turned, {{"read_vector", parts.left.into(kernel, "square[n]", at)},
                                   {"fetch", fetch(kernel, parts.left)},
                                   {"read", read}});
  }

  static std::string ragged_rows(kernel_writer& kernel, const product_parts& parts) {
    if (parts.width == 1) return parts.left.into(kernel, left_slot, {.i = "min(row, rows - 1)", .j = "k"});
    return parts.left.into(kernel, left_slot, {.i = "row", .j = "k", .width = parts.width, .end = "rows"});
  }

  blocked_parameters tuning_;
  product_schedule product_;
  bool is_triangle_ = false;
  bool has_uneven_cols_ = false;  ///< some take more work than others
  std::int64_t right_pitch_ = 0;  ///< between packed columns, if they lie along the depth
};

}  // namespace kiln::generator

inline void kiln::generator::blocked_product_routine::schedule(const problem& step_sizes, launcher& out) const {
  const problem sizes = product_.oriented(step_sizes);
  const std::int64_t panel_rows = tuning_.item_rows;
  const std::int64_t panel_cols = tuning_.item_cols;
  // Waking another core costs about as much as this many multiply-adds.
  constexpr double least_work = 1 << 18;
  const double work = static_cast<double>(sizes.rows * sizes.cols) * static_cast<double>(sizes.depth * sizes.batches);
  const auto workers = static_cast<std::int64_t>(
      std::clamp(work / least_work, 1.0, static_cast<double>(sizes.compute_units * tuning_.groups_per_unit)));

  const bool deep = sizes.depth > 8 * std::max(sizes.rows, sizes.cols) && sizes.batches == 1;
  const std::int64_t split_depth = product_.split_depth(sizes, deep ? workers : 1, 1);
  const std::int64_t splits = divide_up(sizes.depth, split_depth);
  // Whole vectors of the depth are the quickest to pack.
  const std::int64_t block_depth = std::min<std::int64_t>(
      {round_up(divide_up(split_depth, divide_up(split_depth, tuning_.tile_depth)), product_.width), tuning_.tile_depth,
       split_depth});

  // A shallow block has room for more rows. That pays where the result outgrows the caches, since its runs are longer.
  const bool stretches = !is_triangle_ && sizes.rows * sizes.cols >= (8 << 20) / product_.element_bytes;
  const std::int64_t block_rows = tuning_.block_rows * (stretches ? tuning_.tile_depth / block_depth : 1);

  std::int64_t row_tiles = divide_up(sizes.rows, std::max<std::int64_t>(tuning_.tile_rows, stretches ? block_rows : 0));
  std::int64_t col_tiles = divide_up(sizes.cols, tuning_.tile_cols);
  const bool in_strips =
      is_triangle_ && splits * sizes.batches == 1 && workers > 1 && sizes.cols >= 16 * panel_cols * workers;
  if (in_strips) col_tiles = round_up(col_tiles, (has_uneven_cols_ ? 2 : 1) * workers);
  const auto in_vectors = [this](std::int64_t elements) {
    return round_up(elements * product_.element_bytes, 256) / (product_.width * product_.element_bytes);
  };
  // Cut the longer side until the tasks share out evenly and the scratch fits.
  for (;;) {
    const std::int64_t tile_rows = round_up(divide_up(sizes.rows, row_tiles), panel_rows);
    const std::int64_t tile_cols = round_up(divide_up(sizes.cols, col_tiles), panel_cols);
    const std::int64_t tasks =
        divide_up(sizes.rows, tile_rows) * divide_up(sizes.cols, tile_cols) * splits * sizes.batches;
    const std::int64_t groups = std::min(tasks, workers);
    const std::int64_t right_start = in_vectors(std::min(tile_rows, block_rows) * block_depth);
    const std::int64_t kept_start = right_start + in_vectors(tile_cols * std::max(block_depth, right_pitch_));
    const std::int64_t workspace =
        kept_start + in_vectors(block_depth < split_depth ? tile_rows * tile_cols : panel_rows * panel_cols);
    const std::int64_t bytes = groups * workspace * product_.width * product_.element_bytes;

    const bool balanced = in_strips || 16 * round_up(tasks, workers) <= 17 * tasks;
    const bool rows_can_shrink = tile_rows > panel_rows;
    if ((!balanced || bytes > sizes.scratch_limit) && (rows_can_shrink || tile_cols > panel_cols)) {
      ++(rows_can_shrink && (tile_rows >= tile_cols || tile_cols == panel_cols) ? row_tiles : col_tiles);
      continue;
    }
    out.reserve(scratch_slot::workspace, bytes);
    product_.reserve_splits(out, sizes, splits);
    out.launch(0, groups,
               {sizes.rows, sizes.cols, sizes.depth, sizes.batches, splits, split_depth, tile_rows, tile_cols,
                block_depth, block_rows, workspace, right_start, kept_start, in_strips});
    return product_.sum_splits(out, *this, sizes, splits);
  }
}

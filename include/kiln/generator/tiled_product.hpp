#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/generator/product_parts.hpp>

namespace kiln::generator {

struct tiled_parameters {
  int vector_width;
  int groups_per_unit;
  int group_rows;  ///< items down a group's tile, and across it
  int group_cols;
  int item_rows;  ///< the results that an item keeps in registers
  int item_cols;
  int tile_depth;

  explicit tiled_parameters(profiles::parameter_reader& read)
      : vector_width(read.vector_width()),
        groups_per_unit(read.groups_per_unit()),
        group_rows(read.power_of_two("group_rows", 1, 1, 1024)),
        group_cols(read.power_of_two("group_cols", 1, 1, 1024)),
        item_rows(read.power_of_two("item_rows", 1, 1, 128)),
        item_cols(read.power_of_two("item_cols", 1, 1, 64)),
        tile_depth(read.power_of_two("tile_depth", 64, 1, 4096)) {
    read.require_multiple("item_rows", item_rows, "vector_width", vector_width);
    read.require_multiple("tile_depth", tile_depth, "vector_width", vector_width);
  }

  tile_shape tile() const {
    return {std::int64_t{group_rows} * item_rows, std::int64_t{group_cols} * item_cols, tile_depth};
  }
};

/// How the items of a group bring one operand's tile from global memory, through registers, into local memory, where
/// it lies as `tile[buffer][depth][vector of lines]`.
class tile_loader {
 public:
  /// `name` is the tile's; `first` and `count` name the tile's first line and the operand's number of lines.
  tile_loader(const product_parts& parts, const tiled_parameters& tuning, const product_operand& operand,
              std::string_view name, std::string_view first, std::string_view count, int lines, int tile_width)
      : parts_(parts),
        operand_(operand),
        name_(name),
        first_(first),
        count_(count),
        lines_(lines),
        tile_width_(tile_width),
        depth_(tuning.tile_depth) {
    const int group = tuning.group_rows * tuning.group_cols;
    if (operand.lines_contiguous) {
      // A vector of lines is moved back whole at the edge, which needs whole vectors.
      width_ = parts.wanted.plan.in_whole_vectors(operand.lines, tile_width) ? tile_width : 1;
      line_items_ = std::min(lines / width_, group);
      depth_items_ = std::min(group / line_items_, tuning.tile_depth);
    } else {
      // Four neighbouring items read 64 bytes together; with 32, a product on Hopper takes 5% longer.
      // A misaligned vector is read element by element, so neighbouring items had better read neighbouring elements.
      // Each then costs registers for an address of its own.
      const bool few_addresses = lines * tuning.tile_depth <= 8 * group;
      width_ = few_addresses && !is_aligned() ? 1 : parts.width;
      depth_items_ = std::min({std::max(group / lines, 4 * parts.width / width_), tuning.tile_depth / width_, group});
      line_items_ = std::min(group / depth_items_, lines);
    }
    has_idle_items_ = line_items_ * depth_items_ < group;
  }

  /// The padding keeps the items that write one line from meeting in a bank.
  int row_vectors() const { return lines_ / tile_width_ + (operand_.lines_contiguous ? 0 : 1); }

  std::size_t local_bytes() const {
    return ir::size_of(parts_.type) * static_cast<std::size_t>(2 * depth_ * row_vectors() * tile_width_);
  }

  /// The tile has local memory of its own, unless `place` is an address for it.
  std::string declarations(const std::string& place) const {
    const bool lines_first = operand_.lines_contiguous;
    return fill(
        concat({place.empty()
                    ? "local $Tile $name[2][TILE_DEPTH][$row];\n"
                    : concat({"local $Tile (*const $name)[TILE_DEPTH][$row] = (local void*)(", place, ");\n"}),
                "$Held next_$name[$count];\n"
                "const int $name_line = item $line_op $inner * $line_width, $name_step = item $depth_op $inner * "
                "$depth_width;\n"}),
        {{"Tile", parts_.program.type(parts_.type, tile_width_)},
         {"Held", parts_.program.type(parts_.type, width_)},
         {"name", name_},
         {"row", row_vectors()},
         {"count", line_turns() * depth_turns()},
         {"inner", lines_first ? line_items_ : depth_items_},
         {"line_op", lines_first ? "%" : "/"},
         {"depth_op", lines_first ? "/" : "%"},
         {"line_width", line_width()},
         {"depth_width", depth_width()}});
  }

  /// Reads the tile that starts at depth `k0`. Only a `ragged` one may run past `end_k`, where it holds zeros.
  std::string fetch(kernel_writer& kernel, bool ragged) const {
    const std::string held = concat({"next_", name_, "[u]"});
    position at{.i = "line", .j = "k", .along = operand_.lines_contiguous ? ir::axis::i : ir::axis::j, .width = width_};
    std::string read;
    if (!ragged) {
      read = operand_.into(kernel, held, at);
    } else if (depth_width() == 1) {
      read = fill("$held = $zero;\nif (k < end_k) {\n  $read\n}\n", {{"held", held},
                                                                     {"zero", parts_.program.zero(parts_.type, width_)},
                                                                     {"read", operand_.into(kernel, held, at)}});
    } else {
      at.end = "end_k";
      read = operand_.into(kernel, held, at);
      read += repeat(concat({"if (k + $n >= end_k) ", for_parts(concat({held, "$part.s$x = 0;"})), "\n"}), width_, "");
    }
    return each_vector(fill("const long line = min($first + in_tile, (int)$count - $width), k = k0 + step;\n$read\n",
                            {{"first", first_}, {"count", count_}, {"width", line_width()}, {"read", read}}));
  }

  std::string stage() const {
    const std::string held = concat({"next_", name_, "[u]"});
    if (line_width() == tile_width_ && depth_width() == 1) {
      return each_vector(concat({name_, "[buffer][step][in_tile / ", tile_width_, "] = ", held, ";"}));
    }
    const std::string slot = ir::is_complex(parts_.type)
                                 ? concat({"((local real*)&", name_, "[buffer][step + $n][in_tile / ", tile_width_,
                                           "])[$plane * ", tile_width_, " + in_tile % ", tile_width_, "]"})
                                 : concat({"((local real*)", name_, "[buffer][step + $n])[in_tile]"});
    return each_vector(
        repeat(for_parts(concat({slot, " = ", held, width_ > 1 ? "$part.s$x;" : "$part;"})), width_, "\n"));
  }

 private:
  bool is_aligned() const {
    const ir::plan& plan = parts_.wanted.plan;
    for (const ir::value_id load : plan.loads({operand_.value})) {
      if (!plan.arrays[plan.values[load].leaf].is(ir::array_facts::aligned)) return false;
    }
    return true;
  }

  int line_width() const { return operand_.lines_contiguous ? width_ : 1; }
  int depth_width() const { return operand_.lines_contiguous ? 1 : width_; }
  int line_turns() const { return lines_ / (line_items_ * line_width()); }
  int depth_turns() const { return depth_ / (depth_items_ * depth_width()); }

  /// `statement` for each `$part` of a number, which lies in its own `$plane`. It leaves the lanes to `repeat`.
  std::string for_parts(const std::string& statement) const {
    const auto one = [&](const char* part, int plane) {
      return fill(statement, {{"part", part}}, {{"plane", plane}, {"n", "$n"}, {"x", "$x"}});
    };
    return ir::is_complex(parts_.type) ? concat({"{\n  ", one(".re", 0), "\n  ", one(".im", 1), "\n}"}) : one("", 0);
  }

  std::string each_vector(const std::string& body) const {
    return fill(R"(
$busyUNROLL for (int u = 0; u < $count; ++u) {
  const int in_tile = $name_line + u / $depth_turns * $line_gap, step = $name_step + u % $depth_turns * $depth_gap;
  $body
}
)",
                {{"busy", has_idle_items_ ? concat({"if (item < ", line_items_ * depth_items_, ") "}) : ""},
                 {"count", line_turns() * depth_turns()},
                 {"name", name_},
                 {"depth_turns", depth_turns()},
                 {"line_gap", line_items_ * line_width()},
                 {"depth_gap", depth_items_ * depth_width()},
                 {"body", body}});
  }

  const product_parts& parts_;
  const product_operand& operand_;
  std::string_view name_;
  std::string_view first_;
  std::string_view count_;
  int lines_;
  int tile_width_;
  int depth_;
  int width_ = 1;
  int line_items_ = 1;
  int depth_items_ = 1;
  bool has_idle_items_ = false;
};

inline constexpr const char* tile_order_function = R"(
// Tiles are taken in bands of 8 columns, so that the groups that run together share panels in the cache.
int2 tile_of(uint nth, uint row_tiles, uint col_tiles) {
  const uint first_col = nth / (8 * row_tiles) * 8, band_cols = min(8u, col_tiles - first_col);
  const uint place = nth % (8 * row_tiles);
  return (int2)((int)(place / band_cols), (int)(first_col + place % band_cols));
}
)";

inline constexpr const char* tile_text = R"(
// Items that run together form a block BLOCK_HEIGHT high, so that they read few distinct vectors.
const int item_row = item % BLOCK_HEIGHT + item / (BLOCK_HEIGHT * GROUP_COLS) * BLOCK_HEIGHT;
const int item_col = item / BLOCK_HEIGHT % GROUP_COLS;
number_lanes sums[ITEM_COLS][VECTORS];
UNROLL for (int c = 0; c < ITEM_COLS; ++c) UNROLL for (int v = 0; v < VECTORS; ++v) sums[c][v] = $zero;

// The last tile of the depth, which may be ragged, goes first, so that the loop meets only whole ones.
const int last_k = first_k + (end_k - first_k - 1) / TILE_DEPTH * TILE_DEPTH;
int buffer = 0;
{
  const int k0 = last_k;
  $fetch_ragged
  $stage
}
$barrier
for (long k0 = first_k; k0 <= last_k; k0 += TILE_DEPTH) {
  if (k0 < last_k) {
    $fetch
  }
  UNROLL for (int step = 0; step < TILE_DEPTH; ++step) {
    number_lanes a[VECTORS];
    col_lanes b[COL_VECTORS];
    UNROLL for (int v = 0; v < VECTORS; ++v) a[v] = left[buffer][step][item_row + v * GROUP_ROWS];
    UNROLL for (int w = 0; w < COL_VECTORS; ++w) b[w] = right[buffer][step][item_col + w * GROUP_COLS];
    UNROLL for (int w = 0; w < COL_VECTORS; ++w) {
      $multiply
    }
  }
  // Staging is unconditional, or the compiler would join it to the fetch, and so wait for each load.
  buffer ^= 1;
  $stage
  $barrier
}
UNROLL for (int c = 0; c < ITEM_COLS; ++c) UNROLL for (int v = 0; v < VECTORS; ++v) {
  const long row = first_row + (item_row + v * GROUP_ROWS) * WIDTH;
  const long col = first_col + (item_col + c / COL_WIDTH * GROUP_COLS) * COL_WIDTH + c % COL_WIDTH;
  const number_lanes result = sums[c][v];
  if (col < cols) {
    $deliver
  }
}
)";

/// Writes how a group multiplies the tile at `first_row` and `first_col`, from `first_k` to `end_k`, and delivers it.
class tile_multiplier {
 public:
  tile_multiplier(const product_parts& parts, const tiled_parameters& tuning)
      : parts_(parts),
        col_width_(std::min(parts.width, tuning.item_cols)),
        left_(parts, tuning, parts.left, "left", "first_row", "rows", tuning.group_rows * tuning.item_rows,
              parts.width),
        right_(parts, tuning, parts.right, "right", "first_col", "cols", tuning.group_cols * tuning.item_cols,
               col_width_) {
    program_text& program = parts.program;
    program.constants({{"TILE_ROWS", tuning.tile().rows},
                       {"TILE_COLS", tuning.tile().cols},
                       {"TILE_DEPTH", tuning.tile_depth},
                       {"GROUP_ROWS", tuning.group_rows},
                       {"GROUP_COLS", tuning.group_cols},
                       {"ITEM_ROWS", tuning.item_rows},
                       {"ITEM_COLS", tuning.item_cols},
                       {"VECTORS", tuning.item_rows / parts.width},
                       {"COL_WIDTH", col_width_},
                       {"COL_VECTORS", tuning.item_cols / col_width_},
                       {"BLOCK_HEIGHT", std::min(tuning.group_rows, 8)}});
    program.aliases({{"col_lanes", program.type(parts.type, col_width_)}});
  }

  std::size_t local_bytes() const { return left_.local_bytes() + right_.local_bytes(); }

  /// `memory` names a local array that the tiles may use, if they are to have none of their own.
  std::string declarations(std::string_view memory = {}) const {
    const auto place = [memory](std::size_t byte) {
      return memory.empty() ? std::string() : concat({"(local char*)", memory, " + ", byte});
    };
    return concat({left_.declarations(place(0)), right_.declarations(place(left_.local_bytes()))});
  }

  std::string text(kernel_writer& kernel, std::string_view barrier) const {
    std::string factor = col_width_ == 1 ? "b[w]" : "b[w].s$x";
    if (col_width_ > 1 && ir::is_complex(parts_.type)) factor = concat({parts_.one(), "_of(b[w].re.s$x, b[w].im.s$x)"});
    const std::string_view sum = "sums[w * COL_WIDTH + $n][v]";
    const std::string multiply = concat({sum, " = ", parts_.multiply_add("a[v]", factor, sum), ";"});
    return fill(tile_text, {{"zero", parts_.program.zero(parts_.type, parts_.width)},
                            {"barrier", barrier},
                            {"fetch_ragged", concat({left_.fetch(kernel, true), right_.fetch(kernel, true)})},
                            {"fetch", concat({left_.fetch(kernel, false), right_.fetch(kernel, false)})},
                            {"stage", concat({left_.stage(), right_.stage()})},
                            {"multiply",
                             repeat(concat({"UNROLL for (int v = 0; v < VECTORS; ++v) ", multiply}), col_width_, "\n")},
                            {"deliver", parts_.deliver(kernel)}});
  }

 private:
  const product_parts& parts_;
  int col_width_;
  tile_loader left_;
  tile_loader right_;
};

inline constexpr const char* tiled_product_kernel = R"(
// A group computes a TILE_ROWS x TILE_COLS tile, ITEM_ROWS x ITEM_COLS results an item. The next tiles of the
// operands wait in registers while the current ones are multiplied, so that each step needs one barrier.
const int item = get_local_id(0);
$declarations
const uint group = get_group_id(0), tiles = row_tiles * col_tiles;
const int2 tile = tile_of(group % tiles, row_tiles, col_tiles);
const int first_row = tile.x * TILE_ROWS, first_col = tile.y * TILE_COLS;
$find_depth
$skip_tile
$multiply
$rejoin
)";

/// The portable matrix product for GPUs. It reads its operands where they lie, so it needs scratch only to split.
class tiled_product_routine final : public routine {
 public:
  explicit tiled_product_routine(const request& wanted) : tuning_(wanted.parameters) {
    program_text own(wanted.cautious);
    program_text& program = wanted.guarded_by != nullptr ? *wanted.guarded_by : own;
    const product_parts parts(wanted, program, usable_width(wanted, tuning_.vector_width));
    const tile_multiplier tile(parts, tuning_);
    program.add(fill(tile_order_function));
    // Two stages of both tiles, counted as padded, so that a row suits all four transposes or none.
    const std::int64_t line = tuning_.tile().rows + tuning_.tile().cols + std::int64_t{2} * tuning_.vector_width;
    local_memory_bytes = 2 * ir::size_of(parts.type) * static_cast<std::size_t>(tuning_.tile_depth * line);

    const std::string find_depth = concat(
        {parts.may_split ? "const long split = group / tiles % (uint)splits, batch = group / tiles / (uint)splits;\n"
                         : "const long batch = group / tiles;\n",
         parts.declare_depths("TILE_ROWS", "TILE_COLS", "TILE_DEPTH")});

    kernel_writer kernel(wanted, program,
                         {"rows", "cols", "depth", "batches", "splits", "split_depth", "row_tiles", "col_tiles"});
    // With so many sums, branches around the stores change the registers of the main loop, and cost it up to 8%.
    if (tuning_.item_rows * tuning_.item_cols >= 128) kernel.tests_alignment = false;
    const std::string skip_tile = parts.skip_tile(kernel, "TILE_ROWS", "TILE_COLS");
    const int group_size = tuning_.group_rows * tuning_.group_cols;
    kernel.finish(*this, wanted.key().kind, wanted.key().kind, group_size,
                  fill(tiled_product_kernel, {{"declarations", tile.declarations()},
                                              {"find_depth", find_depth},
                                              {"skip_tile", skip_tile},
                                              {"multiply", tile.text(kernel, "barrier(CLK_LOCAL_MEM_FENCE);")},
                                              {"rejoin", skip_tile.empty() ? "" : rejoin_text}}));
    parts.add_split_sum(*this, std::min(group_size, 128));
    product_ = product_schedule(parts);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  tiled_parameters tuning_;
  product_schedule product_;
};

}  // namespace kiln::generator

inline void kiln::generator::tiled_product_routine::schedule(const problem& sizes, launcher& out) const {
  product_.launch_tiles(out, *this, sizes, tuning_.tile(), tuning_.groups_per_unit);
}

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include <kiln/generator/step_body.hpp>
#include <kiln/ir/sparse_layout.hpp>
#include <kiln/profiles/row.hpp>

namespace kiln::generator {

inline constexpr const char* sum_inner_tiles_kernel = R"(
// A tile in which no row starts lies inside a long row, and is summed ahead.
$shared
for (long task = get_group_id(0); task < tile_count * cols; task += get_num_groups(0)) {
  const long tile = $tile, j = task - tile * cols, first = tile * TILE - tiles[2 * tile];
  const bool is_inner = tiles[2 * tile] == tiles[2 * tile + 2] && first + TILE <= tiles[2 * tile + 1];
  number sum = 0;
  if (is_inner) {
    _Pragma("unroll 7") for (int n = item; n < TILE; n += GROUP) {
      const long entry = first + n, column = columns[entry];
      $term
      sum += term;
    }
  }
  $join
  if (is_inner && item == 0) tile_sums[task] = sum;
}
)";

inline constexpr const char* join_item_sums = R"(
barrier(CLK_LOCAL_MEM_FENCE);
item_sums[item] = sum;
barrier(CLK_LOCAL_MEM_FENCE);
if (is_inner && item == 0) {
  UNROLL for (int n = 1; n < GROUP; ++n) sum += item_sums[n];
}
)";

inline constexpr const char* sum_last_row = R"(
const long inner_tiles = summed_ahead ? max(((long)end + end_row) / TILE - tile - 1, 0L) : 0;
const long gap = (tile + 1) * TILE - end_row, gap_length = inner_tiles * TILE;
for (long n = item; n < inner_tiles; n += GROUP) sum += tile_sums[(tile + 1 + n) * cols + j];
_Pragma("unroll 4") for (long n = (long)begin + item; n < end - gap_length; n += GROUP) {
  const long entry = n < gap ? n : n + gap_length, column = columns[entry];
  $term
  sum += term;
}
)";

inline constexpr const char* sparse_rows_alone = R"(
$open
const long first_tile = get_group_id(0) * share, end_tile = min(first_tile + share, tile_count);
for (long tile = first_tile; tile < end_tile; ++tile) for (long j = 0; j < $cols; ++j) {
  const long end_row = tiles[2 * tile + 2];
  long begin = tiles[2 * tile + 1];
  for (long i = tiles[2 * tile]; i < end_row; ++i) {
    const long end = offsets[i + 1];
    number sum = 0;
    if (end - begin >= 8) {
      if (summed_ahead && end - begin > TILE) {
        $last_row
        begin = end;
      }
      number sums[4] = {sum, (number)(0), (number)(0), (number)(0)};
      ROLLED for (; begin + 4 <= end; begin += 4) UNROLL for (int n = 0; n < 4; ++n) {
        const long entry = begin + n, column = columns[entry];
        $term
        sums[n] += term;
      }
      sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    UNROLL for (int n = 0; n < 7; ++n) {
      if (begin + n >= end) break;
      const long entry = begin + n, column = columns[entry];
      $term
      sum += term;
    }
    begin = end;
    $body
    if (i % RUN == 0 || i + 1 == end_row) {
      $carry
    }
  }
}
$close
)";

inline constexpr const char* sparse_rows_in_groups = R"(
// The items read a tile's entries side by side, whatever rows they belong to. Behind the terms come the sums of each
// 16 of them, so that no row takes its item long.
local number terms[ROOM + ROOM / 16];
$open
for (long task = get_group_id(0); task < tile_count * cols; task += get_num_groups(0)) {
  const long tile = $tile, j = task - tile * cols;
  const int first_row = tiles[2 * tile], first = tiles[2 * tile + 1], end_row = tiles[2 * tile + 2], end = tiles[2 * tile + 3];
  // A last row that does not fit is folded to one term for each item.
  const bool folds = end - first > ROOM;
  const int begin = folds ? offsets[end_row - 1] : end, count = begin - first;
  if (count > 0) {
    // With no branch among them, the loads are all in flight at once.
    int found[ROOM / GROUP];
    UNROLL for (int n = 0; n < ROOM / GROUP; ++n) found[n] = columns[first + min(n * GROUP + item, count - 1)];
    UNROLL for (int n = 0; n < ROOM / GROUP; ++n) {
      const long entry = first + min(n * GROUP + item, count - 1), column = found[n];
      $term
      terms[n * GROUP + item] = term;
    }
  }
  if (folds) {
    number sum = 0;
    $last_row
    terms[ROOM - GROUP + item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int run = item; run < ROOM / 16; run += GROUP) {
    if (16 * run + 16 > count && !(folds && 16 * run >= ROOM - GROUP)) continue;
    number sum = 0;
    UNROLL for (int n = 0; n < 16; ++n) sum += terms[16 * run + ((n + run) & 15)];  // each from a bank of its own
    terms[ROOM + run] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (long i = (long)first_row + item; i < end_row; i += GROUP) {
    const bool is_folded = folds && i == end_row - 1;
    const int stop = is_folded ? ROOM : offsets[i + 1] - first;
    number sum = 0;
    for (int at = is_folded ? ROOM - GROUP : offsets[i] - first; at < stop;) {
      const bool is_run = (at & 15) == 0 && at + 16 <= stop;
      sum += terms[is_run ? ROOM + (at >> 4) : at];
      at += is_run ? 16 : 1;
    }
    $body
    $carry
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
$close
)";

/// A sparse matrix by a vector or a matrix, in the tiles of ir/sparse_layout.hpp. Only a matrix with long rows needs a
/// kernel ahead of the main one. The pattern alone decides the order of every sum, and no group waits for another.
class sparse_product_routine final : public routine {
 public:
  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=128 groups_per_unit=16"},
      {profiles::device_type::gpu, "group_size=64 groups_per_unit=16"},
      {profiles::device_type::cpu, "groups_per_unit=16 item_vectors=16"},
  });

  explicit sparse_product_routine(const request& wanted) : tuning_(wanted.parameters) {
    const int group = tuning_.group_size;
    wanted.parameters.require(group <= room - ir::sparse::tile_length, {"group_size must be at most 128"});
    program_text program(wanted.cautious);
    const step_body body(wanted, program, 1, group);
    program.constants({{"GROUP", group}, {"TILE", ir::sparse::tile_length}, {"ROOM", room}, {"RUN", run_length}});
    program.aliases({{"number", program.type(wanted.work.product_type)}});
    write_rows(wanted, program, body);
    write_inner_tiles(wanted, program);
    body.add_finish_kernel(*this);
    totals_.bytes_per_group = body.totals_bytes();
    needs_all_registers = totals_.bytes_per_group != 0;
    number_bytes_ = static_cast<std::int64_t>(ir::size_of(wanted.work.product_type));
    if (group > 1)
      local_memory_bytes = body.local_memory_bytes() + static_cast<std::size_t>((room + room / 16) * number_bytes_);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  /// The terms that a group holds.
  static constexpr int room = 1024;

  static kernel_writer frame(const request& wanted, program_text& program) {
    kernel_writer kernel(wanted, program, {"tile_count", "cols", "share", "summed_ahead"});
    kernel.scratch(scratch_slot::split_sums, "number", "tile_sums");
    const auto name = [&](const char* own, ir::sparse::part which) {
      const std::string pointer = kernel.pointer(wanted.work.arguments[which], false);
      kernel.prologue += concat({"global const int* const ", own, " = ", pointer, ";\n"});
    };
    name("offsets", ir::sparse::offsets);
    name("columns", ir::sparse::columns);
    name("tiles", ir::sparse::tiles);
    kernel.prologue += "const int item = get_local_id(0);\n";
    return kernel;
  }

  static std::string term(kernel_writer& kernel) {
    evaluator values(kernel, {.i = "column", .j = "j", .k = "entry"}, {kernel.work.left});
    const std::string text = values.expression(kernel.work.left);
    return concat({values.code, "const number term = ", text, ";\n"});
  }

  static const char* tile_of_task(const ir::step& work) { return work.cols == ir::extent_one ? "task" : "task / cols"; }

  void write_rows(const request& wanted, program_text& program, const step_body& body) {
    kernel_writer kernel = frame(wanted, program);
    const std::string open = body.open(kernel);
    const std::string each = term(kernel);
    const std::string row = body.at(kernel, {.i = "i", .j = "j"}, {{wanted.work.product_key, "sum"}});
    const std::string text =
        fill(tuning_.group_size == 1 ? sparse_rows_alone : sparse_rows_in_groups,
             {{"open", open},
              {"term", each},
              {"last_row", fill(sum_last_row, {{"term", each}})},
              {"body", row},
              {"carry", body.carry()},
              {"close", body.close(kernel)}},
             {{"tile", tile_of_task(wanted.work)}, {"cols", wanted.work.cols == ir::extent_one ? "1" : "cols"}});
    kernel.finish(*this, kinds::sparse_product, kinds::sparse_product, tuning_.group_size, text);
  }

  void write_inner_tiles(const request& wanted, program_text& program) {
    kernel_writer kernel = frame(wanted, program);
    const bool alone = tuning_.group_size == 1;
    const std::string text = fill(sum_inner_tiles_kernel, {{"shared", alone ? "" : "local number item_sums[GROUP];"},
                                                           {"tile", tile_of_task(wanted.work)},
                                                           {"term", term(kernel)},
                                                           {"join", alone ? "" : fill(join_item_sums)}});
    kernel.finish(*this, "sum_inner_tiles", "sums of long sparse rows", tuning_.group_size, text);
  }

  streaming_parameters tuning_;
  totals_schedule totals_;
  std::int64_t number_bytes_ = 0;
};

}  // namespace kiln::generator

inline void kiln::generator::sparse_product_routine::schedule(const problem& sizes, launcher& out) const {
  const std::int64_t tiles = sizes.arrays[ir::sparse::tiles].rows / 2 - 1;
  const std::int64_t tasks = tiles * sizes.cols;
  const std::int64_t ahead = sizes.integer(ir::sparse::has_long_rows);
  const std::int64_t enough = sizes.insists_on_parts ? tasks : sizes.compute_units * tuning_.groups_per_unit;
  // An item by itself takes `share` tiles in a row. Groups take turns, and few leave little for the finish.
  const std::int64_t least_share = sizes.insists_on_parts ? 1 : divide_up(tuning_.item_vectors, sizes.cols);
  const std::int64_t share = std::max(divide_up(tiles, enough), least_share);
  const std::int64_t most_groups = totals_.bytes_per_group != 0 ? enough : std::int64_t{1} << 22;
  const std::int64_t groups = tuning_.group_size == 1 ? divide_up(tiles, share) : std::min(tasks, most_groups);
  totals_.reserve(out, groups);
  if (ahead != 0) {
    out.reserve(scratch_slot::split_sums, tasks * number_bytes_);
    out.launch(1, std::min(tasks, enough), {tiles, sizes.cols, share, ahead});
  }
  out.launch(0, groups, {tiles, sizes.cols, share, ahead});
  totals_.finish(out, *this, groups);
}

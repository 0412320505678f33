#pragma once

#include <kiln/generator/direct/layout.hpp>
#include <kiln/generator/product_parts.hpp>
#include <string>
#include <string_view>

namespace kiln::generator {

inline constexpr const char* each_slot_text = R"(
{
  const int along = item % $span * $width, run = item / $span;
  local real* const slots = stages + $stage * STAGE_REALS + $start + run * $pitch + along;
  $before
  UNROLL for (int m = 0; m < $run_length; m += $span * $width) UNROLL for (int n = 0; n < $runs; n += $together) {
    if ($runs % $together != 0 && run + n >= $runs) continue;
    local real* const slot = slots + n * $pitch + m;
    $body
  }
}
)";

inline constexpr const char* copy_in_background = R"(
asm volatile("{ .reg .pred p; setp.ge.s32 p, %2, %3; cp.async.$cache.shared.global.L2::128B [%0], [%1], $bytes, p; }"
             :: "r"((uint)(size_t)slot), "l"(from + n * $stride + m), "r"(n), "r"(m < length_left ? runs_left : 0) : "memory");
)";

inline constexpr const char* evaluate_slot = R"(
// With no branch between them, the reads are all on their way at once.
const long line = min($first + $in_lines, (int)$count - 1), k = min(k0 + $in_depth, end_k - 1);
$read
)";

inline std::string only_with_y(const std::string& code) { return code.empty() ? code : concat({"if (has_y) ", code}); }

/// One operand's part of a stage in local memory. It keeps the operand's runs, so neighbouring items copy neighbouring
/// elements, and no alignment is needed. What lies past an edge is zero.
class operand_tile {
 public:
  /// The side `x` has the profile's tile_rows, and the side `y` its tile_cols. This one starts at real number `start`.
  operand_tile(const product_parts& parts, const direct_layout& layout, bool is_x, bool is_left, int start)
      : operand_(is_left ? parts.left : parts.right),
        layout_(layout),
        name_(is_x ? "x" : "y"),
        first_(is_left ? "first_row" : "first_col"),
        count_(is_left ? "rows" : "cols"),
        start_(start),
        real_bytes_(static_cast<int>(ir::size_of(parts.type))) {
    const int lines = is_x ? layout.tile_rows : layout.tile_cols;
    const bool by_lines = operand_.lines_contiguous;
    runs_ = by_lines ? layout.tile_depth : lines;
    run_length_ = by_lines ? lines : layout.tile_depth;
    // The padding keeps a warp's reads from meeting in a bank.
    pitch_ = run_length_ + (by_lines && layout.takes_tf32() ? (lines + 8) % 16 : 4);

    const ir::plan& plan = parts.wanted.plan;
    const ir::value& read = plan.values[operand_.value];
    const ir::axis along = by_lines ? ir::axis::i : ir::axis::j;
    is_copied_ = layout.copies_in_background && read.op == ir::opcode::load &&
                 plan.arrays[read.leaf].type == parts.type &&
                 plan.stride(operand_.value, along) == ir::stride_class::unit &&
                 plan.stride(operand_.value, ir::other(along)) == ir::stride_class::general;
    if (is_copied_ && plan.arrays[read.leaf].is(ir::array_facts::aligned) &&
        plan.in_fours(by_lines ? operand_.lines : parts.wanted.work.depth))
      width_ = 16 / real_bytes_;

    // An item's lines come in runs of `together`, which it reads as one vector.
    const int item_lines = is_x ? layout.warp_rows / 8 : layout.warp_cols / 4;
    together_ = layout.format != unit_format::none ? (is_x ? 1 : 2) : by_lines ? even_share(item_lines, 4) : 1;
    lanes_ = is_x ? 8 : 4;
  }

  int end() const { return start_ + runs_ * pitch_; }

  /// Functions for where an element lies in a stage, and for the `nth` line of an item.
  std::string functions() const {
    return fill(R"(
int $s_at(int line, int k) { return $start + $place; }
int $s_line(int lane, int nth) { return nth / $V * $V * $lanes + lane * $V + nth % $V; }
)",
                {{"s", name_},
                 {"start", start_},
                 {"place", operand_.lines_contiguous ? concat({"k * ", pitch_, " + line"})
                                                     : concat({"line * ", pitch_, " + k"})},
                 {"V", together_},
                 {"lanes", lanes_}});
  }

  /// An operand that is evaluated waits in registers while the stage before it is multiplied.
  std::string registers() const {
    const int turns = run_length_ / span() * static_cast<int>(divide_up(runs_, runs_together()));
    return is_copied_ ? "" : concat({"real next_", name_, "[", turns, "];\n"});
  }

  /// Code that ends what `copy` started, after the multiplication.
  std::string keep() const {
    if (is_copied_) return {};
    return each_slot("filling", limits(), concat({"*slot = m < length_left && n < runs_left ? ", held(), " : 0;"}));
  }

  /// Code that starts to bring the tile at depth `k0` into the stage `filling`.
  std::string copy(kernel_writer& kernel) const {
    const bool by_lines = operand_.lines_contiguous;
    if (!is_copied_) {
      return each_slot("filling", "",
                       fill(evaluate_slot, {{"first", first_},
                                            {"count", count_},
                                            {"in_lines", by_lines ? "along + m" : "run + n"},
                                            {"in_depth", by_lines ? "run + n" : "along + m"},
                                            {"read", operand_.into(kernel, held(), {.i = "line", .j = "k"})}}));
    }
    const std::string pointer = kernel.pointer(operand_.value, true);
    const std::string stride = kernel_writer::stride_of(pointer, by_lines ? ir::axis::j : ir::axis::i);
    const std::string from =
        concat({"global const real* const from = ", pointer,
                kernel.plan.batched ? concat({" + batch * ", pointer, "_batch_stride"}) : "", " + (",
                by_lines ? "k0" : first_, " + run) * ", stride, " + ", by_lines ? first_ : "k0", " + along;"});
    const int bytes = width_ * real_bytes_;
    return each_slot(
        "filling", limits() + from,
        fill(copy_in_background, {{"cache", bytes == 16 ? "cg" : "ca"}, {"bytes", bytes}, {"stride", stride}}));
  }

  /// Code that gives `note` each float of the stage `in_use` that this item brought.
  std::string scan(std::string_view note) const {
    const std::string noted = fill(note, {{"value", width_ == 1 ? "*slot" : "four.s$x"}});
    return each_slot(
        "in_use", "",
        width_ == 1 ? noted : concat({"const float4 four = *(local float4*)slot;\n", repeat(noted, 4, "")}));
  }

  /// Code that reads depths `k` to `k + 3` of an item's lines into `x` or `y`.
  std::string read_four() const {
    const int width = operand_.lines_contiguous ? together_ : 4;
    const char* const loops = operand_.lines_contiguous
                                  ? "UNROLL for (int d = 0; d < 4; ++d) UNROLL for (int n = 0; n < $N; n += $W)"
                                  : "UNROLL for (int n = 0, d = 0; n < $N; ++n)";
    const std::string parts =
        width == 1
            ? "$s[n][d] = run;"
            : repeat(concat({name_, operand_.lines_contiguous ? "[n + $n][d]" : "[n][$n]", " = run.s$x;"}), width, " ");
    return fill(
        concat({loops, R"( {
  const $T run = *(local const $T*)($stage + $s_at($s_warp + $s_line($s_lane, 0), k_warp) + $s_at($s_line(0, n), k + d) - $s_at(0, 0));
  )",
                parts, "\n}\n"}),
        {{"s", name_}, {"stage", lanes_ == 8 ? "stage" : "y_stage"}, {"N", lanes_ == 8 ? "X_LINES" : "Y_LINES"}},
        {{"W", width}, {"T", concat({real_bytes_ == 4 ? "float" : "double", suffix(width)})}});
  }

  /// How many of the tile's lines the operand has.
  std::string lines_inside() const { return concat({count_, " - ", first_}); }

 private:
  /// Within a warp's reach, more turns along a run cost nothing, while each new run needs an address.
  int span() const { return even_share(run_length_ / width_, 32); }
  int runs_together() const { return layout_.group_size() / span(); }

  std::string held() const {
    return concat({"next_", name_, "[n / ", runs_together(), " * ", run_length_ / span(), " + m / ", span(), "]"});
  }

  std::string limits() const {
    const std::string lines_left = concat({"(int)", count_, " - ", first_});
    const bool by_lines = operand_.lines_contiguous;
    return concat({"const int length_left = ", by_lines ? lines_left : "end_k - k0",
                   " - along, runs_left = ", by_lines ? "end_k - k0" : lines_left, " - run;\n"});
  }

  std::string each_slot(std::string_view stage, const std::string& before, const std::string& body) const {
    return fill(each_slot_text, {{"span", span()},
                                 {"width", width_},
                                 {"stage", stage},
                                 {"start", start_},
                                 {"pitch", pitch_},
                                 {"run_length", run_length_},
                                 {"runs", runs_},
                                 {"together", runs_together()},
                                 {"before", before},
                                 {"body", body}});
  }

  const product_operand& operand_;
  const direct_layout& layout_;
  std::string_view name_;
  std::string_view first_;
  std::string_view count_;
  int start_;
  int real_bytes_;
  int runs_ = 0;
  int run_length_ = 0;
  int pitch_ = 0;
  int width_ = 1;  ///< of one copy
  int together_ = 1;
  int lanes_ = 1;
  bool is_copied_ = false;  ///< rather than evaluated
};

}  // namespace kiln::generator

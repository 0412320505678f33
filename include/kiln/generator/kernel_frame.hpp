#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/generator/program_text.hpp>
#include <kiln/generator/routine.hpp>

namespace kiln::generator {

inline constexpr const char* frame_text = R"(
kernel __attribute__((reqd_work_group_size($group, 1, 1)))
void $name(
    $parameters) {
  $guard
  $prologue

  $body
}
)";

/// PoCL 7 puts barriers of its own into loops that all items take alike, and then miscompiles some. Under a condition
/// on the item, no loop looks like one.
inline constexpr const char* single_item_guard =
    "if (get_local_id(0) != 0) return;  // never, but PoCL needs to see it";

/// Writes one kernel's signature and first lines, and notes where each argument comes from.
class kernel_frame {
 public:
  /// `sizes` are the `long` arguments that the schedule will supply. With `has_batch_axis`, the second dimension of the
  /// launch counts the members of a batch.
  kernel_frame(program_text& text, std::initializer_list<std::string_view> sizes, bool has_batch_axis)
      : program(text), has_batch_axis_(has_batch_axis) {
    std::size_t position = 0;
    for (const std::string_view name : sizes) declare("long", name, {argument::source::size, position++});
    if (has_batch_axis) prologue = "const long batch = get_global_id(1);\n";
  }

  /// Arguments share a line of the signature until a pointer or an image starts the next.
  void declare(std::string_view type, std::string_view name, argument from) {
    const bool starts_line = type.find(' ') != std::string_view::npos || signature_.size() - line_start_ > 90;
    if (!signature_.empty()) signature_ += starts_line ? ",\n    " : ", ";
    if (starts_line) line_start_ = signature_.size();
    signature_ += concat({type, " ", name});
    arguments_.push_back(from);
  }

  /// Gives each `items` of a group a member of the batch, and tells them their `seat`. Seats past the end of the batch
  /// repeat its last member. It must come before any argument that depends on the member.
  void share_group(int items, int members) {
    declare("long", "last_member", {argument::source::last_member, 0});
    prologue = fill(R"(
const int seat = get_local_id(0) / $items;
const long batch = min((long)(get_global_offset(1) + get_group_id(1) * $members + seat), last_member);
)",
                    {{"items", items}, {"members", members}});
  }

  /// Declares `status`, `formula`, `statement` and `misfit`, for reporting faults.
  void status() {
    if (std::exchange(reports_, true)) return;
    declare("global int*", "status", {argument::source::status, 0});
    declare("long", "formula", {argument::source::formula, 0});
    declare("long", "statement", {argument::source::statement, 0});
    prologue += "long2 misfit = -1;\n";
  }

  /// Each member of a batch has scratch of its own.
  void scratch(scratch_slot slot, std::string_view type, std::string_view name) {
    for (const argument& each : arguments_) {
      if (each.from == argument::source::scratch && each.index == static_cast<std::size_t>(slot)) return;
    }
    const std::string pointer = concat({"global ", type, "*"});
    declare(pointer, name, {argument::source::scratch, static_cast<std::size_t>(slot)});
    if (!has_batch_axis_) return;
    declare("long", concat({name, "_bytes"}), {argument::source::scratch_bytes, static_cast<std::size_t>(slot)});
    prologue += fill("$s = ($T)((global char*)$s + get_group_id(1) * $s_bytes);\n", {{"s", name}, {"T", pointer}});
  }

  /// `access` is "read_only" or "write_only".
  void image(std::size_t slot, std::string_view access, std::string_view name) {
    declare(concat({access, " image2d_t"}), name, {argument::source::image, slot});
  }

  /// Adds the kernel to the program and to `owner`.
  void finish(routine& owner, std::string_view name, std::string_view kind, int group_size, std::string_view body) {
    program.add(fill(frame_text, {{"group", group_size},
                                  {"name", name},
                                  {"parameters", signature_},
                                  {"guard", group_size == 1 ? single_item_guard : ""},
                                  {"prologue", prologue},
                                  {"body", body}}));
    owner.reports_faults = owner.reports_faults || reports_;
    owner.kernels.push_back({std::string(name), std::string(kind), group_size, arguments_});
  }

  program_text& program;
  std::string prologue;

 private:
  bool has_batch_axis_;
  bool reports_ = false;
  std::string signature_;
  std::size_t line_start_ = 0;
  detail::list<argument> arguments_;
};

}  // namespace kiln::generator

#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/ir/plan.hpp>

namespace kiln::ir {

/// Spells a step as a user might recognise it, such as "a = b / s", for a message. Arrays are letters, in order of
/// appearance, and `s` is any host number.
class formula_text {
 public:
  formula_text(const plan& whole, const step& work) : plan_(whole), work_(work) {}

  std::string spelled() {
    std::string text;
    for (const detail::list<store>* const stores : {&work_.stores, &work_.finish}) {
      for (const store& each : *stores) {
        text += detail::concat({text.empty() ? "" : "; ", name_of(plan_.arrays[plan_.values[each.target].leaf].type),
                                " ", of(each.target, 0), " = "});
        text += of(each.source, 0);
      }
    }
    return text;
  }

 private:
  /// Deeper parts are left out, which bounds the text however much is shared.
  static constexpr int deepest = 6;

  std::string result(array_id key, int depth) {
    for (const detail::list<reduction>* const reductions : {&work_.lines, &work_.totals}) {
      for (const reduction& each : *reductions) {
        if (each.key == key) return detail::concat({name_of(each.kind), "(", of(each.term, depth + 1, false), ")"});
      }
    }
    if (work_.core == core_kind::sparse) return detail::concat({"sum(", of(work_.left, depth + 1, false), ")"});
    return detail::concat({"prod(", of(work_.left, depth + 1, false), ", ", of(work_.right, depth + 1, false), ")"});
  }

  std::string of(value_id id, int depth, bool is_operand = false) {
    const value& top = plan_.values[id];
    if (depth > deepest) return "...";
    const operation row = operation_of(top.op);
    const bool converts = row.rule == type_rule::given && row.arity == 1;
    if (converts) return of(top.in[0], depth, is_operand);
    if (top.op == opcode::user) return detail::concat({"function", of(top.in[0], depth)});
    if (top.op == opcode::result) return result(top.leaf, depth);
    if (top.op == opcode::product) return detail::concat({"sum(", of(top.in[0], depth + 1), ")"});
    if (is_access(top.op)) {
      if (!arrays_.contains(top.leaf)) arrays_.push_back(top.leaf);
      return {static_cast<char>('a' + arrays_.position_of(top.leaf) % 18)};
    }
    if (top.in[0] == no_value) return top.op == opcode::zero ? "0" : top.op == opcode::index ? "index" : "s";
    const std::string_view text = row.real_text;
    if (text.starts_with("$a ")) {
      const std::string left = of(top.in[0], depth + 1, true);
      const std::string both = detail::concat({left, text.substr(2, text.size() - 4), of(top.in[1], depth + 1, true)});
      return is_operand ? detail::concat({"(", both, ")"}) : both;
    }
    std::string inside = of(top.in[0], depth + 1);
    for (std::size_t n = 1; n < 3 && top.in[n] != no_value; ++n)
      inside += detail::concat({", ", of(top.in[n], depth + 1)});
    return detail::concat({row.name, "(", inside, ")"});
  }

  const plan& plan_;
  const step& work_;
  detail::list<array_id> arrays_;
};

}  // namespace kiln::ir

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/generator/faults.hpp>
#include <kiln/generator/functions.hpp>
#include <kiln/generator/memory_access.hpp>
#include <kiln/generator/user_functions.hpp>

namespace kiln::generator {

/// The text that stands for an opcode::result. It has the width of the position that uses it.
struct bound_result {
  ir::array_id key;
  std::string text;
  std::string overflowed{};  ///< a comparison that holds where an integer result is spoilt
};

/// Writes the OpenCL that computes values at one position. Every kernel family takes its operands through this, which
/// is why each accepts any element-wise expression. Values that are the same in all lanes stay scalar.
class evaluator {
 public:
  /// `roots` are all the values that will be asked for, so that what they share gets a name.
  evaluator(kernel_writer& kernel, const position& at, const detail::list<ir::value_id>& roots,
            const detail::list<bound_result>& results = {})
      : kernel_(kernel), at_(at), results_(results), terms_(kernel.plan.values.size()) {
    for (const ir::value_id root : roots) count_use(root);
  }

  /// An expression of the position's width, valid after `code`, which reports its faults inside `region`.
  std::string expression(ir::value_id id, ir::triangle region = ir::triangle::none) {
    std::string text = at_width(id, at_.width, false);
    if (!terms_[id].faults.empty()) report_faults(faults_at_width(id, at_.width), region);
    return text;
  }

  std::string name(ir::value_id id, ir::triangle region = ir::triangle::none) {
    std::string text = expression(id, region);
    return is_name(text) ? text : declare(program().type(type_of(id), at_.width), label_of(id), text);
  }

  /// Evaluates every source before the first element is written.
  void store(const detail::list<ir::store>& stores) {
    std::string writes;
    for (const ir::store& each : stores) {
      const memory_access target = access_to(each.target);
      const bool direct = stores.size() == 1 && target.is_one_store(each.region);
      writes +=
          target.write(direct ? expression(each.source, each.region) : name(each.source, each.region), each.region);
    }
    code += writes;
  }

  ir::element_type type_of(ir::value_id id) const { return kernel_.plan.values[id].type; }

  std::string code;

 private:
  using opcode = ir::opcode;

  struct term {
    std::string text;
    int width = 1;
    int uses = 0;
    bool is_operator = false;  ///< needs brackets inside another operator
    std::string faults;        ///< an int of the same width with bits of ir::fault, if there can be any
  };

  /// Longer expressions get a name, for the reader's sake and to bound their nesting.
  static constexpr std::size_t longest_inline = 72;

  program_text& program() const { return kernel_.program; }

  static bool is_name(const std::string& text) { return text.find_first_of(" (-") == std::string::npos; }

  void count_use(ir::value_id id) {
    if (id == ir::no_value || ++terms_[id].uses > 1 || kernel_.plan.values[id].op == opcode::product) return;
    for (const ir::value_id input : kernel_.plan.values[id].in) count_use(input);
  }

  /// `label` itself if no variable has it yet, and otherwise with a number.
  std::string fresh_name(std::string_view label) {
    std::string variable(label);
    for (int n = 2; variables_.contains(variable); ++n) variable = concat({label, n});
    variables_.push_back(variable);
    return variable;
  }

  std::string label_of(ir::value_id id) const {
    const opcode op = kernel_.plan.values[id].op;
    const std::string_view name =
        op == opcode::plain_add && type_of(id) == ir::element_type::int64 ? "position" : ir::operation_of(op).name;
    return concat({name.empty() ? "given" : name, "_value"});
  }

  std::string declare(const std::string& type, std::string_view label, const std::string& text) {
    std::string variable = fresh_name(label);
    code += concat({"const ", type, " ", variable, " = ", text, ";\n"});
    return variable;
  }

  memory_access access_to(ir::value_id id) {
    const ir::value_id place = kernel_.plan.values[id].in[0];
    if (place == ir::no_value) return {kernel_, id, at_};
    const int lanes = evaluate(place).width;
    std::string& text = terms_[place].text;
    if (!is_name(text)) text = declare(real_name(ir::element_type::int64, lanes), label_of(place), text);
    return {kernel_, id, at_, text, lanes};
  }

  /// Even a short load gets a name, so that it is read before anything is stored.
  std::string loaded(ir::value_id id, term& entry) {
    const memory_access source = access_to(id);
    const ir::element_type type = type_of(id);
    entry.width = source.width();
    const std::string label = concat({source.pointer(), "_value"});
    if (!ir::is_complex(type) || entry.width == 1)
      return declare(program().type(type, entry.width), label, source.read());
    const std::string parts =
        declare(real_name(type, 2 * entry.width), concat({source.pointer(), "_parts"}), source.read());
    const std::string name = program().type(type, entry.width);
    return declare(name, label, concat({name, "_of(", parts, ".even, ", parts, ".odd)"}));
  }

  std::string at_width(ir::value_id id, int width, bool bracketed) {
    const term& known = evaluate(id);
    if (known.width < width) return spread(program(), known.text, type_of(id), width);
    return bracketed && known.is_operator ? concat({"(", known.text, ")"}) : known.text;
  }

  std::string faults_at_width(ir::value_id id, int width) const {
    const term& known = terms_[id];
    if (known.faults.empty()) return concat({"(int", suffix(width), ")(0)"});
    return known.width < width ? concat({"(int", width, ")(", known.faults, ")"}) : known.faults;
  }

  /// The faults that an operation takes from its inputs. One whose value does not matter passes on none.
  std::string inherited_faults(const ir::value& current, int width) {
    std::string all;
    for (std::size_t n = 0; n < 3 && current.in[n] != ir::no_value; ++n) {
      if (terms_[current.in[n]].faults.empty()) continue;
      std::string own = faults_at_width(current.in[n], width);
      const bool if_first = n == 1 && (current.op == opcode::where || current.op == opcode::logical_and);
      const bool unless_first = n == 2 ? current.op == opcode::where : n == 1 && current.op == opcode::logical_or;
      if (if_first || unless_first)
        own = concat({own, " * (", unless_first ? "1 - " : "", operand(current.in[0]), ")"});
      all += concat({all.empty() ? "" : " | ", own});
    }
    return all;
  }

  /// Lanes past the edge, or outside the triangle being written, compute what nobody asked for.
  void report_faults(std::string faults, ir::triangle region) {
    const auto lanes = [this](ir::axis which) {
      return lane_indices(concat({"(", at_.index(which), ")"}), which == at_.along ? at_.width : 1);
    };
    const auto only_if = [&](const std::string& holds) { faults = concat({faults, " * ", truth(holds, at_.width)}); };
    if (!at_.end.empty()) only_if(concat({lanes(at_.along), " < (long)", at_.end}));
    if (region != ir::triangle::none)
      only_if(concat({lanes(ir::axis::i), region == ir::triangle::upper ? " <= " : " >= ", lanes(ir::axis::j)}));
    code += report(kernel_, faults, at_.width);
  }

  /// An operator spreads a scalar by itself.
  std::string operand(ir::value_id id) { return at_width(id, 1, true); }

  const term& evaluate(ir::value_id id) {
    term& entry = terms_[id];
    if (!entry.text.empty()) return entry;
    const ir::value& current = kernel_.plan.values[id];
    if (current.op == opcode::product) return entry = {nested_product(current), at_.width, entry.uses, false, {}};
    for (const ir::value_id input : current.in) {
      if (input == ir::no_value) break;
      if (evaluate(input).width > 1) entry.width = at_.width;
    }
    if (current.in[0] == ir::no_value) {
      entry.text = leaf(id, entry);
    } else {
      const std::string inherited = inherited_faults(current, entry.width);
      const bool is_one_name = inherited.empty() || is_name(inherited);
      entry.faults =
          is_one_name ? inherited : declare(real_name(ir::element_type::int32, entry.width), "faults", inherited);
      // A list is read by the call above it.
      if (current.op == opcode::list) return entry.text = "list", entry;
      entry.text = current.op == opcode::indexed ? loaded(id, entry)
                   : current.op == opcode::user  ? user_call(current, entry.width)
                                                 : operation(id, entry);
    }
    // Complex values are taken apart by name.
    const bool deserves_name = entry.uses > 1 || ir::is_complex(current.type) || entry.text.size() > longest_inline;
    if (deserves_name && !is_name(entry.text)) {
      entry.text = declare(program().type(current.type, entry.width), label_of(id), entry.text);
      entry.is_operator = false;
    }
    return entry;
  }

  /// A known depth is unrolled, so that a factor which does not change in the kernel's own loop can stay in registers.
  std::string nested_product(const ir::value& product) {
    evaluator inner(kernel_, at_, {product.in[0]});
    std::string sum = fresh_name("product_value");
    const std::string next = inner.expression(product.in[0]);
    const bool is_known = product.detail != ir::nested_in_a_loop;
    code +=
        fill("$T $sum = $zero;\n$loop (int $k = 0; $k < $depth; ++$k) {\n  $term\n  $sum = $added;\n}\n",
             {{"T", program().type(product.type, at_.width)},
              {"sum", sum},
              {"zero", program().zero(product.type, at_.width)},
              {"loop", is_known ? "UNROLL for" : "for"},
              {"k", at_.k},
              {"depth", is_known ? concat({product.detail}) : kernel_.extent(product.leaf)},
              {"term", inner.code},
              {"added", ir::is_complex(product.type)
                            ? concat({function(program(), "add", product.type, at_.width), "(", next, ", ", sum, ")"})
                            : concat({next, " + ", sum})}});
    return sum;
  }

  std::string user_call(const ir::value& call, int width) {
    std::string arguments;
    for (ir::value_id rest = call.in[0]; rest != ir::no_value; rest = kernel_.plan.values[rest].in[1])
      arguments += concat({arguments.empty() ? "" : ", ", at_width(kernel_.plan.values[rest].in[0], width, false)});
    return concat({user_function(program(), call.detail, width), "(", arguments, ")"});
  }

  std::string leaf(ir::value_id id, term& entry) {
    const ir::value& current = kernel_.plan.values[id];
    switch (current.op) {
      case opcode::load: return loaded(id, entry);
      case opcode::index:
        entry.width = current.row == at_.along ? at_.width : 1;
        return lane_indices(at_.index(current.row), entry.width);
      case opcode::result:
        entry.width = at_.width;
        for (const bound_result& result : results_) {
          if (result.key != current.leaf) continue;
          if (!result.overflowed.empty()) {
            entry.faults =
                declare(real_name(ir::element_type::int32, at_.width), "faults",
                        concat({static_cast<int>(ir::fault::overflow), " * ", truth(result.overflowed, at_.width)}));
          }
          return result.text;
        }
        throw error("a step uses a result that it does not compute");
      case opcode::zero: return program().zero(current.type, 1);
      default: return kernel_.scalar(id);
    }
  }

  /// A vector comparison yields -1 or 0 in the operands' size; a boolean value is an int that is 1 or 0.
  static std::string truth(const std::string& comparison, int width) {
    return width == 1 ? concat({"(", comparison, ")"}) : concat({"(-convert_int", width, "(", comparison, "))"});
  }

  const char* text_of(const ir::value& current) const {
    const ir::operation row = ir::operation_of(current.op);
    if (ir::is_complex(current.type) || ir::is_complex(type_of(current.in[0]))) return row.complex_text;
    return ir::is_floating(type_of(current.in[0])) || *row.integer_text == '\0' ? row.real_text : row.integer_text;
  }

  /// Writes out a row of ir/operations.def. Complex operands have names, so their parts can be mentioned freely.
  std::string operation(ir::value_id id, term& entry) {
    const ir::value& current = kernel_.plan.values[id];
    const ir::element_type type = type_of(current.in[0]);
    const std::string_view pattern = text_of(current);
    std::string text = with_functions(program(), std::string(pattern), type, current.type, entry.width);
    // A whole argument of a function must have the full width, while an operator spreads a scalar by itself.
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at + 1)) {
      if (text[at + 1] < 'a' || text[at + 1] > 'c') continue;
      const ir::value_id input = current.in[static_cast<std::size_t>(text[at + 1] - 'a')];
      const bool is_argument =
          at > 1 && (text[at - 1] == '(' || text[at - 2] == ',') && (text[at + 2] == ',' || text[at + 2] == ')');
      text.replace(at, 2, is_argument ? at_width(input, entry.width, false) : operand(input));
    }
    const bool is_checked = pattern.ends_with("$faults)");
    if (current.op == opcode::checked_index) kernel_.status();
    if (is_checked) {
      const std::string faults = fresh_name("faults");
      code +=
          concat({"int", suffix(entry.width), " ", faults, " = ", entry.faults.empty() ? "0" : entry.faults, ";\n"});
      entry.faults = faults;
    }
    const std::string result = program().type(current.type, entry.width);
    text = fill(text, {},
                {{"T", program().type(type, entry.width)},
                 {"O", result},
                 {"P", real_name(current.type, entry.width)},
                 {"misfit", "&misfit"},
                 {"faults", concat({"&", entry.faults})}});
    if (is_checked) return declare(result, label_of(id), text);
    const ir::type_rule rule = ir::operation_of(current.op).rule;
    if (rule == ir::type_rule::comparison || rule == ir::type_rule::test) return truth(text, entry.width);
    entry.is_operator = !pattern.ends_with(')') && !is_name(text);
    return text;
  }

  kernel_writer& kernel_;
  position at_;
  detail::list<bound_result> results_;
  detail::list<term> terms_;
  detail::list<std::string> variables_;
};

}  // namespace kiln::generator

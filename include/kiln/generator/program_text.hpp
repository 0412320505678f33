#pragma once

#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/generator/prelude.hpp>
#include <kiln/generator/routine.hpp>
#include <kiln/generator/template.hpp>
#include <kiln/ir/element_type.hpp>

namespace kiln::generator {

/// The suffix of a vector type or function: "4", or nothing for a scalar.
inline std::string suffix(int width) { return width == 1 ? std::string() : concat({width}); }

inline std::string real_name(ir::element_type type, int width = 1) {
  const ir::element_type real = ir::real_type(type);
  const std::string_view integer = real == ir::element_type::int64 ? "long" : "int";
  return concat({ir::is_floating(real) ? ir::name_of(real) : integer, suffix(width)});
}

/// The type of a comparison of two values of `type`, which is also what `select` takes to choose between such values.
inline std::string mask_name(ir::element_type type, int width) {
  return concat({width > 1 && ir::size_of(ir::real_type(type)) == 8 ? "long" : "int", suffix(width)});
}

inline bool is_single_precision(ir::element_type type) { return ir::real_type(type) == ir::element_type::float32; }

/// Gathers the source of a program: the types and functions that its kernels need, each once, and then the kernels.
class program_text {
 public:
  /// A cautious program avoids what drivers are known to get wrong: vector forms of the mathematical functions, and
  /// structs of vectors for complex values.
  explicit program_text(bool cautious = false) : cautious_(cautious) {}

  bool is_cautious() const { return cautious_; }

  /// Whether `name` still needs a definition, which the caller then owes.
  bool lacks(const std::string& name) {
    if (defined_.contains(name)) return false;
    defined_.push_back(name);
    return true;
  }

  void add(const std::string& definition) { text_ += concat({definition, "\n"}); }

  /// Adds the user's text, ahead of all Kiln's names and macros.
  void add_first(const std::string& text) {
    users_text_ += text;
    if (text.find("double") != std::string::npos) mentions_doubles_ = true;
  }

  void define(const std::string& name, const std::string& definition) {
    if (lacks(name)) add(definition);
  }

  /// Numbers, and types, by which the kernels' text is written once for all profiles.
  void constants(holes named) {
    for (const hole& each : named) {
      const std::string line = concat({"#define ", each.name, " ", each.text, "\n"});
      if (lacks(line)) constants_ += line;
    }
  }

  void aliases(holes named) {
    for (const hole& each : named) {
      const std::string line = concat({"typedef ", each.text, " ", each.name, ";\n"});
      if (lacks(line)) text_ += line;
    }
    text_ += '\n';
  }

  /// Declares that the program computes in this type.
  void require(ir::element_type element) {
    needs_doubles_ = needs_doubles_ || ir::real_type(element) == ir::element_type::float64;
  }

  std::string type(ir::element_type element, int width = 1) {
    require(element);
    std::string real = real_name(element, width);
    if (!ir::is_complex(element)) return real;
    std::string name = concat({"c", real});
    define("parts", fill(prelude::complex_parts));
    define(name, fill(cautious_ || width == 1 ? prelude::complex_vector : prelude::complex_struct,
                      {{"R", real}, {"C", name}}, {{"Both", real_name(element, 2 * width)}}));
    return name;
  }

  std::string zero(ir::element_type element, int width) {
    const std::string name = type(element, width);
    return ir::is_complex(element) ? concat({name, "_of(0, 0)"}) : concat({"(", name, ")(0)"});
  }

  void finish(routine& owner) const {
    owner.needs_doubles = needs_doubles_;
    owner.source = concat({needs_doubles_ || mentions_doubles_ ? fill(prelude::doubles) : "", users_text_,
                           users_text_.empty() ? "" : "#line 1 \"Kiln's kernels\"\n", fill(prelude::loops), constants_,
                           "\n", text_});
  }

 private:
  bool cautious_;
  bool needs_doubles_ = false;
  bool mentions_doubles_ = false;
  std::string users_text_;
  std::string constants_;
  detail::list<std::string> defined_;
  std::string text_;
};

}  // namespace kiln::generator

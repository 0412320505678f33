#pragma once

#include <span>
#include <string>
#include <string_view>

#include <kiln/generator/built_ins.hpp>
#include <kiln/generator/complex_functions.hpp>
#include <kiln/ir/fault.hpp>
#include <kiln/types/error.hpp>

namespace kiln::generator {

inline std::span<const function_definition> functions_of(ir::element_type type) {
  if (ir::is_complex(type)) return complex_functions;
  return ir::is_floating(type) ? std::span<const function_definition>(real_functions) : integer_functions;
}

inline const function_definition* find_function(std::string_view name, ir::element_type type) {
  for (const function_definition& each : functions_of(type)) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

inline std::string function(program_text& program, std::string_view name, ir::element_type type, int width);

inline int arity_of_built_in(std::string_view name) {
#define KILN_OPERATION(operation, arity, ...) \
  if (name == #operation) return arity;
#include <kiln/ir/operations.def>
  return 1;
}

/// Replaces each `$T_name` and `$O_name` in `text` by the function to call for `type` and for `result`, which it
/// defines.
/// `$R_name` is for the real part of `type`.
inline std::string with_functions(program_text& program, std::string text, ir::element_type type,
                                  ir::element_type result, int width) {
  for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at + 1)) {
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", at + 2);
    const std::string callee = text[at + 2] == '_' ? text.substr(at + 3, end - at - 3) : "";
    if (callee.empty() || callee == "of" || callee == "sat") continue;
    const ir::element_type own = text[at + 1] == 'T' ? type : text[at + 1] == 'O' ? result : ir::real_type(type);
    text.replace(at, end - at,
                 find_function(callee, own) != nullptr
                     ? function(program, callee, own, width)
                     : built_in(program, callee, arity_of_built_in(callee), own, width));
  }
  return text;
}

/// Defines a function of the tables for one type and width, with whatever it calls, and returns its name.
inline std::string function(program_text& program, std::string_view name, ir::element_type type, int width) {
  const function_definition* const found = find_function(name, type);
  if (found == nullptr) throw error(concat({name, " is not defined for ", ir::name_of(type)}));
  const std::string type_name = program.type(type, width);
  std::string full_name = concat({type_name, "_", name});
  if (!program.lacks(full_name)) return full_name;
  const std::string text = with_functions(program, found->text, type, type, width);
  const bool single = is_single_precision(type);
  program.add(fill(text, {},
                   {{"T", type_name},
                    {"R", real_name(type, width)},
                    {"S", real_name(type)},
                    {"M", mask_name(type, width)},
                    {"W", suffix(width)},
                    {"I", concat({single ? "int" : "long", suffix(width)})},
                    {"F", single ? "_F" : ""},
                    {"ANY", width == 1 ? "" : "any"},
                    {"MAX", single ? "FLT_MAX" : "DBL_MAX"},
                    {"MIN", single ? "FLT_MIN" : "DBL_MIN"},
                    {"EPS", single ? "FLT_EPSILON" : "DBL_EPSILON"},
                    {"LOG_MAX", single ? 88 : 709},
                    {"DIGITS", single ? 24 : 53},
                    {"SIGN_BIT", type == ir::element_type::int64 ? 63 : 31},
                    {"DIVISION_BY_ZERO", static_cast<int>(ir::fault::division_by_zero)},
                    {"OVERFLOW", static_cast<int>(ir::fault::overflow)},
                    {"BAD_INDEX", static_cast<int>(ir::fault::bad_index)},
                    {"NARROWING", static_cast<int>(ir::fault::narrowing)}}));
  return full_name;
}

/// `scalar` in every lane.
inline std::string spread(program_text& program, const std::string& scalar, ir::element_type type, int width) {
  if (width == 1) return scalar;
  if (ir::is_complex(type)) return concat({function(program, "spread", type, width), "(", scalar, ")"});
  return concat({"(", real_name(type, width), ")(", scalar, ")"});
}

/// The indices of `width` lanes, from `first` on.
inline std::string lane_indices(const std::string& first, int width) {
  if (width == 1) return concat({"(long)", first});
  return concat({"(", first, " + (long", width, ")(", repeat("$n", width, ", "), "))"});
}

}  // namespace kiln::generator

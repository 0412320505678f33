#pragma once

#include <kiln/generator/functions.hpp>
#include <kiln/ir/user_function.hpp>
#include <string>

#ifndef KILN_COMPILED
#include <kiln/ir/user_function.ipp>
#endif

namespace kiln::generator {

/// One lane of a vector, or with a width of 1 the value itself, as a number.
inline std::string lane_of(program_text& program, std::string_view vector, ir::element_type type, int width) {
  if (width == 1) return std::string(vector);
  if (!ir::is_complex(type)) return concat({vector, ".s$x"});
  return concat({program.type(type), "_of(", vector, ".re.s$x, ", vector, ".im.s$x)"});
}

/// A vector whose lane `$n` is the number `lane`.
inline std::string from_lanes(program_text& program, std::string_view lane, ir::element_type type, int width) {
  const auto lanes = [&](const char* part) {
    return concat({"(", real_name(type, width), ")(", repeat(concat({lane, part}), width, ", "), ")"});
  };
  return ir::is_complex(type) ? concat({program.type(type, width), "_of(", lanes(".re"), ", ", lanes(".im"), ")"})
                              : lanes("");
}

/// Defines the user's function with this number, and returns the name by which to call it on vectors of `width`.
inline std::string user_function(program_text& program, std::uint16_t number, int width) {
  const ir::user_function& given = ir::numbered_function(number);
  const ir::element_type result = given.types.front();
  std::string plain_types;
  std::string parameters;
  std::string lanes;
  for (std::size_t n = 1; n < given.types.size(); ++n) {
    const ir::element_type type = given.types[n];
    const char* const comma = n == 1 ? "" : ", ";
    plain_types += concat({comma, real_name(type, ir::is_complex(type) ? 2 : 1)});
    parameters += concat({comma, program.type(type, width), " a", n});
    lanes += concat({comma, lane_of(program, concat({"a", n}), type, width)});
  }
  if (program.lacks(given.name)) {
    // A second declaration makes the driver compare the source with the signature.
    program.add_first(
        concat({given.source, "#line 1 \"the C++ signature of ", given.given_name, "\"\n",
                real_name(result, ir::is_complex(result) ? 2 : 1), " ", given.name, "(", plain_types, ");\n"}));
  }
  if (width == 1) return given.name;
  std::string name = concat({given.name, "_by_", width});
  const std::string calls = repeat(concat({"  each[$n] = ", given.name, "(", lanes, ");\n"}), width, "");
  program.define(
      name, concat({program.type(result, width), " ", name, "(", parameters, ") {\n  ", program.type(result), " each[",
                    width, "];\n", calls, "  return ", from_lanes(program, "each[$n]", result, width), ";\n}\n"}));
  return name;
}

}  // namespace kiln::generator

#pragma once

#include <cstdint>
#include <initializer_list>
#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/ir/element_type.hpp>
#include <string>
#include <string_view>

namespace kiln::ir {

/// A function that the user wrote in OpenCL C. A node of opcode::user has its number as its detail.
struct user_function {
  std::string given_name;
  std::string name;    ///< in `source`
  std::string source;  ///< with all that it declares renamed, so that nothing collides, and its macros undefined again
  detail::list<element_type> types;  ///< the result's, and then the arguments'
};

/// Equal functions get one number, which lasts as long as the process. Throws build_error if `source` cannot be whole.
KILN_DECL std::uint16_t number_function(std::string_view name, std::string_view source,
                                        std::initializer_list<element_type> types);
KILN_DECL const user_function& numbered_function(std::uint16_t number);

}  // namespace kiln::ir

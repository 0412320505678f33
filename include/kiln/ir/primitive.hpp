#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <kiln/detail/array_types.hpp>
#include <kiln/ir/element_type.hpp>

// All that the builder and the planner know of a kernel that no expression describes.
namespace kiln::ir {

enum class role : std::uint8_t {
  read,
  read_in_place,  ///< it may be the very array that is written, since each item reads an element before it writes it
  written,        ///< every element is written, and none is read
  updated,        ///< read and written, or written only in part
  number,         ///< a host scalar
};

/// An argument's element type, given the type that the primitive is called for.
enum class argument_type : std::uint8_t { element, real, int32, int64, half };

/// What a kernel assumes of an array. The planner copies one that lies otherwise.
enum class layout : std::uint8_t { any, contiguous_columns };

struct argument {
  const char* name;
  ir::role role;
  argument_type type = role == role::number ? argument_type::int64 : argument_type::element;
  ir::layout layout = layout::any;

  constexpr bool is_result() const { return role == role::written || role == role::updated; }

  constexpr element_type type_for(element_type element) const {
    if (type == argument_type::int32) return element_type::int32;
    if (type == argument_type::int64) return element_type::int64;
    if (type == argument_type::half) return element_type::half;
    return type == argument_type::real ? real_type(element) : element;
  }
};

inline constexpr std::size_t max_arguments = 24;
static_assert(detail::instantiates_arrays<argument, max_arguments>);

struct primitive {
  const char* name;
  std::span<const argument> arguments;
};

/// A primitive, and the kernels that were built for it.
struct callee {
  const primitive* declared;
  const void* kernels;  ///< opaque here
};

}  // namespace kiln::ir

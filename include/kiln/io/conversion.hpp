#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <kiln/detail/text.hpp>
#include <kiln/element.hpp>

// Turns a file's values into an element type. They may be rounded, but never changed in any other way.
namespace kiln::io {

template <element T>
inline constexpr bool is_complex_element = ir::is_complex(detail::element_type_of<T>);

/// The type of the real part.
template <element T>
using component_of = detail::host_type<ir::real_type(detail::element_type_of<T>)>;

enum class value_fault : std::uint8_t { none, not_a_number, complex, not_whole, out_of_range };

/// The cause of an error, given the value as the message should show it.
inline std::string describe(value_fault fault, std::string_view value, ir::element_type type) {
  if (fault == value_fault::not_a_number) return detail::concat({value, " is not a number"});
  const char* const reason = fault == value_fault::complex     ? " is complex"
                             : fault == value_fault::not_whole ? " is not a whole number"
                                                               : " is out of range";
  return detail::concat({value, reason, ", so it does not fit the element type ", ir::name_of(type)});
}

template <element T>
value_fault convert(double value, T& result) {
  using component = component_of<T>;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const double magnitude = value < 0 ? -value : value;
  if constexpr (std::integral<T>) {
    constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::min());
    if (!(magnitude < infinity)) return value_fault::not_whole;
    if (value < lowest || value >= -lowest) return value_fault::out_of_range;
    if (static_cast<double>(static_cast<T>(value)) != value) return value_fault::not_whole;
  } else if constexpr (!std::same_as<component, double>) {
    constexpr double rounds_to_infinity = std::same_as<component, half> ? 65520.0 : 0x1.ffffffp127;
    if (magnitude >= rounds_to_infinity && magnitude != infinity) return value_fault::out_of_range;
  }
  result = static_cast<component>(value);
  return value_fault::none;
}

template <std::integral Integer, element T>
value_fault convert(Integer value, T& result) {
  if constexpr (std::same_as<T, half>) {
    return convert(static_cast<double>(value), result);
  } else {
    if constexpr (std::integral<T>) {
      if (!std::in_range<T>(value)) return value_fault::out_of_range;
    }
    result = static_cast<component_of<T>>(value);
    return value_fault::none;
  }
}

}  // namespace kiln::io

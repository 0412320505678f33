#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/ir/element_type.hpp>
#include <kiln/profiles/spelling.hpp>

namespace kiln::profiles {

/// The shape of an M x K by K x N product. Other kinds of kernel have only `any`.
enum class shape_class : std::uint8_t {
  any,
  small,     ///< too little work to fill the device
  skinny,    ///< M or N is at most 128, and the other is long
  skinny16,  ///< skinny, with a short side of at most 16
  skinny32,
  skinny64,
  deep,    ///< M and N are short, and K is long
  medium,  ///< large, yet with few tiles for each compute unit
  large,
  tiny,      ///< small, with M and N at most 32, as in many batches
  modelled,  ///< any shape: of all such rows, the one whose costs predict the least time serves
};

struct shape_row {
  shape_class shape;
  const char* name;
  shape_class parent;  ///< whose row serves when this class has none
};

inline constexpr auto shape_table = std::to_array<shape_row>({
    {shape_class::any, "any", shape_class::any},
    {shape_class::small, "small", shape_class::any},
    {shape_class::skinny, "skinny", shape_class::any},
    {shape_class::skinny16, "skinny16", shape_class::skinny},
    {shape_class::skinny32, "skinny32", shape_class::skinny},
    {shape_class::skinny64, "skinny64", shape_class::skinny},
    {shape_class::deep, "deep", shape_class::any},
    {shape_class::medium, "medium", shape_class::large},
    {shape_class::large, "large", shape_class::any},
    {shape_class::tiny, "tiny", shape_class::small},
    {shape_class::modelled, "modelled", shape_class::any},
});

constexpr const shape_row& row_of(shape_class shape) {
  const shape_row* row = shape_table.data();
  while (row->shape != shape) ++row;
  return *row;
}

constexpr std::string_view name_of(shape_class shape) { return row_of(shape).name; }

/// The work that a profile tunes.
struct profile_key {
  std::string_view kind;  ///< one of generator/kinds.hpp, or a primitive's name
  ir::element_type type = ir::element_type::float32;
  shape_class shape = shape_class::any;

  friend constexpr bool operator==(const profile_key&, const profile_key&) = default;
};

/// Launch parameters by name. Each family of kernels knows its own, and has defaults that run in groups of one item.
struct profile {
  std::string settings{};  ///< such as "vector_width=4 group_size=256"

  /// Empty if it is not set.
  std::string_view value_of(std::string_view name) const {
    for (std::string_view rest = settings; !rest.empty();) {
      std::string_view setting = spelling::take_until(rest, ' ');
      if (spelling::take_until(setting, '=') == name) return setting;
    }
    return {};
  }

  /// With one parameter set, in its old place if it had one.
  profile with(std::string_view name, const detail::piece& value) const {
    const std::string old = detail::concat({" ", name, "=", value_of(name), " "});
    const std::string all = detail::concat({" ", settings, value_of(name).empty() ? old : " "});
    return {spelling::single_spaced(detail::replaced(all, old, detail::concat({" ", name, "=", value, " "})))};
  }

  friend bool operator==(const profile&, const profile&) = default;
};

}  // namespace kiln::profiles

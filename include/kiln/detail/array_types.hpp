#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace kiln::detail {

/// Instantiates the arrays of `Item` up to a length, for a static_assert. g++ 12 takes a constant for writable if its
/// deduced type is new, and MinGW's linker refuses one that is writable in only some files.
template <class Item, std::size_t Longest>
inline constexpr bool instantiates_arrays = []<std::size_t... Less>(std::index_sequence<Less...>) {
  return (sizeof(std::array<Item, Less + 1>) + ...) != 0;
}
(std::make_index_sequence<Longest>());

}  // namespace kiln::detail

#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <kiln/profiles/profile.hpp>

namespace kiln::profiles {

// The spellings in messages and profile files. Each is its enumerator's own name, in the enumeration's order.

inline constexpr auto kind_names = std::to_array<std::string_view>({
    "vector_saxpy",
    "matrix_saxpy",
    "rank_update",
    "scalar_reduction",
    "matrix_vector_n",
    "matrix_vector_t",
    "matrix_product_nn",
    "matrix_product_nt",
    "matrix_product_tn",
    "matrix_product_tt",
    "matrix_unit_product",
});

inline constexpr auto shape_names = std::to_array<std::string_view>(
    {"any", "small", "skinny", "skinny16", "skinny32", "skinny64", "deep", "medium", "large", "tiny"});

inline constexpr auto family_names =
    std::to_array<std::string_view>({"blocked", "tiled", "warp", "warpgroup", "image", "image_subgroup"});

constexpr std::string_view name_of(kernel_kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
constexpr std::string_view name_of(shape_class shape) { return shape_names.at(static_cast<std::size_t>(shape)); }
constexpr std::string_view name_of(product_family family) { return family_names.at(static_cast<std::size_t>(family)); }

}  // namespace kiln::profiles

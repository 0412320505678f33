#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include <unistd.h>

#include <kiln/context.hpp>

namespace kiln::test {

/// A context on the default device whose kernels are shaped as a GPU's are: groups of many items that share local
/// memory, and products of the `tiled` family. It is made once, so that its kernels are built once.
inline const context& many_item_context() {
  static const context* const only = [] {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("kiln-many-items-" + std::to_string(getpid()) + ".profile");
    std::ofstream(file) << R"(kiln-profiles 1
target */cpu
target */gpu
target */accelerator
estimated to give tests groups of many items
vector_saxpy,matrix_saxpy,rank_update all any vector_width=2 group_size=16 group_lanes=8
scalar_reduction all any vector_width=2 group_size=16 group_lanes=16 item_vectors=2 groups_per_unit=2
matrix_vector_n all any vector_width=2 group_size=16 group_lanes=4 item_lines=2 groups_per_unit=4
matrix_vector_t all any vector_width=2 group_size=16 group_lanes=16 item_vectors=2 groups_per_unit=4
products all any family=tiled vector_width=2 group_rows=4 group_cols=4 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2
)";
    auto* const made = new context(default_context().device());
    made->load_profiles(file.string());
    std::filesystem::remove(file);
    return made;
  }();
  return *only;
}

}  // namespace kiln::test

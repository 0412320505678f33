#pragma once

#include <string>

#include <kiln/context/context.hpp>

#include "fuzz/scratch_folder.hpp"

namespace kiln::test {

/// A context on the default device that takes these rows of a profile file before its own.
inline context context_with(const std::string& rows) {
  context made(default_context().device());
  const scratch_folder folder;
  made.load_profiles(folder.write(
      "a.profile", "kiln-profiles 1\ntarget */cpu\ntarget */gpu\ntarget */accelerator\nestimated for a test\n" + rows));
  return made;
}

/// A context on the default device whose kernels are shaped as a GPU's are: groups of many items that share local
/// memory, and products of the `tiled` family. It is made once, so that its kernels are built once.
inline const context& many_item_context() {
  static const context* const only = new context(context_with(R"(
vector_saxpy,matrix_saxpy,rank_update all any vector_width=2 group_size=16 group_lanes=8
scalar_reduction all any vector_width=2 group_size=16 group_lanes=16 item_vectors=2 groups_per_unit=2
matrix_vector_n all any vector_width=2 group_size=16 group_lanes=4 item_lines=2 groups_per_unit=4
matrix_vector_t all any vector_width=2 group_size=16 group_lanes=16 item_vectors=2 groups_per_unit=4
line_sweep all any vector_width=2 group_size=16 item_vectors=2
scan all any vector_width=2 group_size=16 item_vectors=2 groups_per_unit=4
merge_sort all any group_size=16 tile_rows=64
radix_sort all any group_size=16 item_rows=3
scatter,radix_select all any group_size=16
sparse_product,sparse_sweep,band_elimination all any group_size=16 groups_per_unit=2
sparse_tiling,entry_rows,diagonal_search,key_splitting,entry_placing,row_maximum all any group_size=16 item_rows=2
row_merging all any group_size=16 group_rows=3 tile_cols=32
band_reduction all any group_size=16 item_rows=3
sorted_search all any group_size=16 item_rows=2
compaction all any group_size=32
products all any family=tiled vector_width=2 group_rows=4 group_cols=4 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2
)"));
  return *only;
}

}  // namespace kiln::test

#pragma once

#include <string>

#include <kiln/context/context.hpp>

#include "fuzz/scratch_folder.hpp"

namespace kiln::test {

/// Rows for every shape class. `warp` is the family for Ampere, which Hopper can run too.
inline std::string rows_of(const std::string& family) {
  if (family == "direct") return "matrix_unit_product float,double,half modelled family=direct tile_rows=64 stages=3\n";
  return family == "warp" ? R"(
matrix_unit_product float,complex_float,half any family=warp tile_cols=128 tile_depth=16 stages=3
matrix_unit_product double,complex_double any family=warp tile_cols=128 tile_depth=8 stages=3
)"
                          : R"(
matrix_unit_product float,complex_float any family=warpgroup tile_cols=128 tile_depth=64 stages=3
matrix_unit_product half any family=warpgroup tile_cols=256 tile_depth=64 stages=4
matrix_unit_product double,complex_double any family=warpgroup tile_cols=128 tile_depth=32 stages=3
)";
}

inline context context_for(const std::string& family, accuracy mode) {
  context made(default_context().device());
  made.set_accuracy(mode);
  const scratch_folder folder;
  made.load_profiles(
      folder.write("a.profile", "kiln-profiles 1\ntarget nvidia/gpu\nestimated for a test\n" + rows_of(family)));
  return made;
}

}  // namespace kiln::test

#pragma once

#include <cstdint>

namespace kiln::ir {

/// What a kernel can report through its context's status word. Each is one bit, so that a value can carry several.
enum class fault : std::uint8_t {
  division_by_zero = 1,
  overflow = 2,   ///< of integer arithmetic
  narrowing = 4,  ///< a sum does not fit its destination
  bad_index = 8,
  stall = 16,  ///< a group gave up waiting for another
};

}  // namespace kiln::ir

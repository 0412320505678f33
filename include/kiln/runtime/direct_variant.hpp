#pragma once

#include <cstdint>

#include <kiln/ir/element_type.hpp>

namespace kiln::runtime {

/// What tells one text of a direct kernel from another.
struct direct_variant {
  ir::element_type type;
  int group_size;
  std::uint32_t options;  ///< the kernel's own

  friend bool operator==(const direct_variant&, const direct_variant&) = default;
};

}  // namespace kiln::runtime

#pragma once

#include <array>
#include <cstdint>
#include <kiln/expr/operand.hpp>

namespace kiln::expr {

/// Whole numbers that shape an operation. They reach its `lower` as they are, and make no node.
struct sizes : std::array<std::int64_t, 4> {
  const sizes& lower(lowering& /*out*/, element_type /*type*/) const { return *this; }
};

inline node<leaf<sizes, element_type::boolean, rank::scalar>> sizes_leaf(std::array<std::int64_t, 4> given) {
  return {{sizes{given}}};
}

}  // namespace kiln::expr

#pragma once

#include <cstdint>
#include <kiln/ir/builder.hpp>

// Statistics that use their operand several times. `scope` is reduce_all or reduce_rows, and `type` the result's.

namespace kiln::ir {

KILN_DECL node_id variance(builder& to, opcode scope, element_type type, node_id values, std::int64_t ddof);
KILN_DECL node_id deviation(builder& to, opcode scope, element_type type, node_id values, std::int64_t ddof);
KILN_DECL node_id log_sum_exp(builder& to, opcode scope, element_type type, node_id values);
KILN_DECL node_id softmax(builder& to, opcode scope, element_type type, node_id values);
KILN_DECL node_id covariance(builder& to, element_type type, node_id observations, std::int64_t ddof);

}  // namespace kiln::ir

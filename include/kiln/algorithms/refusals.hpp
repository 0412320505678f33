#pragma once

#include <cstdint>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/types/error.hpp>

namespace kiln::algorithms {

[[noreturn]] inline void refuse_singular(std::int64_t column) {
  throw numerical_error(
      detail::concat({"the matrix is singular to working precision: column ", column,
                      " is so near a combination of the others that no digit of a solution could be trusted"}));
}

[[noreturn]] inline void refuse_non_finite(std::int64_t position, std::string_view line = "column") {
  throw numerical_error(
      detail::concat({"the matrix has a NaN or an infinity in ", line, " ", position, ", or overflows there"}));
}

[[noreturn]] inline void refuse_unlike_triangles(std::int64_t line, bool is_complex) {
  throw numerical_error(detail::concat({"the matrix is not ", is_complex ? "Hermitian" : "symmetric", ": row ", line,
                                        " is not the mirror image of column ", line,
                                        "; to use one triangle, pass lower(A) or upper(A)"}));
}

[[noreturn]] inline void refuse_stalled_iteration() { throw numerical_error("the iteration did not converge"); }

[[noreturn]] inline void refuse_overflow(std::string_view what) {
  throw numerical_error(detail::concat({what, " is beyond the type's range"}));
}

}  // namespace kiln::algorithms

#pragma once

#include <cstdint>

namespace kiln {

/// With `off`, only a pivot that is exactly zero makes a matrix singular, as inverse iteration needs.
///
///     x = solve(A, b, kiln::condition_check::off);
enum class condition_check : std::uint8_t { on, off };

namespace detail {

enum class lu_purpose : std::uint8_t { checked_solve, unchecked_solve, determinant };

/// Which triangles of a matrix say what it is. Two must agree to the precision that made them.
enum class given_triangles : std::uint8_t { lower, both, both_from_halves };

}  // namespace detail

}  // namespace kiln

#pragma once

#include <cstdint>

namespace kiln::blas {

/// What is done to a matrix before it is used.
enum class op : std::uint8_t { none, transpose, conjugate_transpose };

/// The triangle that is stored. The other is neither used nor written.
enum class uplo : std::uint8_t { upper, lower };

/// Where a symmetric or triangular matrix stands in a product.
enum class side : std::uint8_t { left, right };

/// A `unit` diagonal is taken to be ones, whatever is stored there.
enum class diag : std::uint8_t { non_unit, unit };

}  // namespace kiln::blas

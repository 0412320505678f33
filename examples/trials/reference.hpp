#pragma once

#include <cstdint>

#include "guarded_array.hpp"
#include "job.hpp"
#include "periodic_product.hpp"

namespace kiln::tools {

/// The operands of a job, and its result as the host computes it. Operands are integers from -3 to 3, so every sum is
/// exact in any order and a result can be compared without a tolerance.
class reference {
 public:
  static constexpr double alpha = 2;
  static constexpr double beta = 3;

  explicit reference(const job& work) : work_(work) {}

  number left(std::int64_t i, std::int64_t k, std::int64_t batch) const {
    return value(1, work_.depth > 1 ? i % row_period : i, k, batch);
  }
  number right(std::int64_t k, std::int64_t j, std::int64_t batch) const {
    return value(2, k, work_.depth > 1 ? j % col_period : j, batch);
  }
  /// What the destination of a rank update holds before it.
  number before(std::int64_t i, std::int64_t j) const { return value(3, i, j, 0); }

  buffer_image result(const array_layout& layout) const {
    using kind = profiles::kernel_kind;
    using index = std::int64_t;
    switch (work_.kind) {
      case kind::vector_saxpy:
      case kind::matrix_saxpy:
        return image_of(layout, [&](index i, index j, index) { return alpha * left(i, j, 0) + beta * right(i, j, 0); });
      case kind::rank_update:
        return image_of(layout, [&](index i, index j, index) {
          return i >= j ? before(i, j) + left(i, 0, 0) * right(j, 0, 0) : before(i, j);
        });
      case kind::scalar_reduction:
        return image_of(layout, [&](index, index, index) {
          number sum;
          for (index i = 0; i < work_.rows; ++i) sum += left(i, 0, 0) * right(i, 0, 0);
          return sum;
        });
      default: break;
    }
    const periodic_product table(
        work_, [this](index i, index k, index batch) { return left(i, k, batch); },
        [this](index k, index j, index batch) { return right(k, j, batch); });
    return image_of(layout, table);
  }

 private:
  number value(std::int64_t operand, std::int64_t i, std::int64_t j, std::int64_t batch) const {
    const std::uint64_t bits = scrambled({operand, i, j, batch});
    const auto part = [](std::uint64_t some) {
      return static_cast<double>(some / 2 % 3 + 1) * (some % 2 == 0 ? 1 : -1);
    };
    return {part(bits), ir::is_complex(work_.type) ? part(bits >> 16U) : 0};
  }

  job work_;
};

}  // namespace kiln::tools

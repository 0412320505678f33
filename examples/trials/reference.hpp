#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "guarded_array.hpp"
#include "job.hpp"

namespace kiln::tools {

/// The operands of a job, and its result as the host computes it. Operands are integers from -3 to 3, so every sum is
/// exact in any order and a result can be compared without a tolerance.
class reference {
 public:
  static constexpr double alpha = 2;
  static constexpr double beta = 3;

  explicit reference(const job& work) : work_(work) {}

  /// The rows of the left operand of a product repeat, and so do the columns of the right, which makes the result
  /// cheap at any size. The periods are primes, and so no tile's side.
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
    const std::vector<number> table = product_table();
    return image_of(layout, [&](index i, index j, index batch) { return table[place_of(i, j, batch)]; });
  }

 private:
  static constexpr std::int64_t row_period = 61;
  static constexpr std::int64_t col_period = 67;

  number value(std::uint64_t operand, std::int64_t i, std::int64_t j, std::int64_t batch) const {
    std::uint64_t bits = operand;
    for (const std::int64_t coordinate : {i, j, batch}) {
      bits = (bits + static_cast<std::uint64_t>(coordinate) + 1) * 0x9e3779b97f4a7c15;
      bits ^= bits >> 32U;
    }
    const auto part = [](std::uint64_t some) {
      return static_cast<double>(some / 2 % 3 + 1) * (some % 2 == 0 ? 1 : -1);
    };
    return {part(bits), ir::is_complex(work_.type) ? part(bits >> 16U) : 0};
  }

  static std::size_t place_of(std::int64_t i, std::int64_t j, std::int64_t batch) {
    return static_cast<std::size_t>((batch * col_period + j % col_period) * row_period + i % row_period);
  }

  std::vector<number> product_table() const {
    std::vector<number> table(place_of(0, 0, work_.batches));
    std::vector<number> column(static_cast<std::size_t>(std::min(work_.rows, row_period)));
    for (std::int64_t batch = 0; batch < work_.batches; ++batch) {
      for (std::int64_t k = 0; k < work_.depth; ++k) {
        for (std::size_t i = 0; i < column.size(); ++i) column[i] = left(static_cast<std::int64_t>(i), k, batch);
        for (std::int64_t j = 0; j < std::min(work_.cols, col_period); ++j) {
          const number factor = right(k, j, batch);
          number* sum = &table[place_of(0, j, batch)];
          for (const number& each : column) *sum++ += each * factor;
        }
      }
    }
    return table;
  }

  job work_;
};

}  // namespace kiln::tools

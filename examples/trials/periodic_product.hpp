#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "element_bytes.hpp"
#include "job.hpp"

namespace kiln::tools {

// The rows of a left operand repeat, and so do the columns of a right one, which lets the host know every element of
// a product of any size. The periods are primes, and so no tile's side.
inline constexpr std::int64_t row_period = 61;
inline constexpr std::int64_t col_period = 67;

/// Random bits that depend only on the coordinates.
inline std::uint64_t scrambled(std::initializer_list<std::int64_t> coordinates) {
  std::uint64_t bits = 0;
  for (const std::int64_t each : coordinates) {
    bits = (bits + static_cast<std::uint64_t>(each) + 1) * 0x9e3779b97f4a7c15;
    bits ^= bits >> 32U;
  }
  return bits;
}

/// The product of `left(i, k, batch)` and `right(k, j, batch)`, which have those periods, in double precision.
class periodic_product {
 public:
  template <class Left, class Right>
  periodic_product(const job& sizes, const Left& left, const Right& right) : table_(place_of(0, 0, sizes.batches)) {
    std::vector<number> column(static_cast<std::size_t>(std::min(sizes.rows, row_period)));
    for (std::int64_t batch = 0; batch < sizes.batches; ++batch) {
      for (std::int64_t k = 0; k < sizes.depth; ++k) {
        for (std::size_t i = 0; i < column.size(); ++i) column[i] = left(static_cast<std::int64_t>(i), k, batch);
        for (std::int64_t j = 0; j < std::min(sizes.cols, col_period); ++j) {
          const number factor = right(k, j, batch);
          number* sum = &table_[place_of(0, j, batch)];
          for (const number& each : column) *sum++ += each * factor;
        }
      }
    }
  }

  number operator()(std::int64_t i, std::int64_t j, std::int64_t batch = 0) const {
    return table_[place_of(i, j, batch)];
  }

 private:
  static std::size_t place_of(std::int64_t i, std::int64_t j, std::int64_t batch) {
    return static_cast<std::size_t>((batch * col_period + j % col_period) * row_period + i % row_period);
  }

  std::vector<number> table_;
};

}  // namespace kiln::tools

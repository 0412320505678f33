#pragma once

#include <kiln/kiln.hpp>
#include <limits>

#include "device/shapes.hpp"
#include "model/no_difference.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace kiln::test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinite = std::numeric_limits<float>::infinity();

/// The default context, or one with kernels shaped as a GPU's.
inline const context& context_shaped(bool has_many_items) {
  return has_many_items ? many_item_context() : default_context();
}

/// Whole numbers from -9 to 9, whose sums are exact in any order.
template <class T, class Layout = column_major>
matrix<T, Layout> whole_numbers(std::size_t rows, std::size_t cols, std::uint64_t seed,
                                const context& where = default_context()) {
  const std::vector<std::int32_t> values = random_values<std::int32_t>(rows * cols, seed);
  return matrix<T, Layout>(rows, cols, std::vector<T>(values.begin(), values.end()), where);
}

template <class Index>
std::vector<Index> random_indices(std::size_t count, std::size_t limit, std::uint64_t seed) {
  std::mt19937_64 bits(seed);
  std::vector<Index> indices(count);
  for (Index& each : indices) each = static_cast<Index>(bits() % limit);
  return indices;
}

/// Compares with the table of `at`, exactly.
template <class E, class Formula>
std::string differs(const E& found, std::size_t rows, std::size_t cols, const Formula& at) {
  return first_difference(on_host(eval(found)), tabulate(rows, cols, at));
}

template <class Statement>
bool is_one_kernel(const Statement& statement) {
  const explanation plan = explain(statement);
  return plan.kernels.size() == 1 && plan.temporaries.empty();
}

}  // namespace kiln::test

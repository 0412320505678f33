#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include <kiln/algorithms/members.hpp>
#include <kiln/algorithms/scaling.hpp>

// The spectral methods work on a matrix whose largest element is near 1, and scale their values back at the end.
namespace kiln::algorithms {

/// The greatest of some columns' exponents, or 0 if all are zeros. It refuses a column that is not finite.
inline int highest_exponent(const host_array& exponents, std::int64_t col = 0, std::string_view line = "column") {
  double highest = std::numeric_limits<double>::lowest();
  for (std::int64_t j = 0; j < exponents.rows; ++j) {
    if (is_exponent_of_non_finite(exponents(j, col).real())) refuse_non_finite(j, line);
    if (detail::is_finite(exponents(j, col))) highest = std::max(highest, exponents(j, col).real());
  }
  return highest == std::numeric_limits<double>::lowest() ? 0 : static_cast<int>(highest);
}

/// That of the largest element of A, which is not empty. It waits.
inline int exponent_of(const array& A, std::string_view line = "column") {
  return highest_exponent(download(column_divisors(A).exponents), 0, line);
}

inline number times_power(number z, int power) { return {std::ldexp(z.real(), power), std::ldexp(z.imag(), power)}; }

/// A new vector with 2^power times `values`, which must fit the type.
inline array unscaled_values(host_array values, int power, const context& where, element_type type,
                             std::string_view what) {
  const double largest = ir::real_type(type) == element_type::float32 ? std::numeric_limits<float>::max()
                                                                      : std::numeric_limits<double>::max();
  for (number& value : values.values) {
    value = times_power(value, power);
    if (!detail::is_finite(value) || std::max(std::abs(value.real()), std::abs(value.imag())) > largest)
      refuse_overflow(what);
  }
  array made = new_array(where, type, values.rows);
  if (!made.empty()) upload(made, values);
  return made;
}

/// It waits.
inline void require_finite_result(const array& result, std::string_view what) {
  if (result.empty()) return;
  for (const number exponent : download(column_divisors(result).exponents).values) {
    if (is_exponent_of_non_finite(exponent.real())) refuse_overflow(what);
  }
}

}  // namespace kiln::algorithms

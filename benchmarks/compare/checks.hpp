#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <string>
#include <vector>

#include <kiln/core.hpp>

#include "harness.hpp"

namespace kiln::bench {

using exact = std::complex<long double>;

template <class T>
exact exactly(const T& value) {
  if constexpr (ir::is_complex(detail::element_type_of<T>)) {
    return {value.real(), value.imag()};
  } else {
    return static_cast<long double>(value);
  }
}

/// Normal values, so that every bit of the mantissas is in use.
template <class T, class Layout = column_major>
matrix<T, Layout> random_matrix(std::int64_t rows, std::int64_t cols, std::uint64_t seed, const context& where) {
  return random_normal<T>(rows, cols, seed, where);
}

/// Results at some positions, the first and last among them, and what they should be.
class samples {
 public:
  template <class Formula>
  samples(std::size_t size, std::size_t count, const Formula& expected_at) {
    for (std::size_t n = 0; n < count; ++n) {
      // The steps are uneven, so that the positions fall on no one row or lane.
      const std::size_t position = n + 1 == count ? size - 1 : (size / count * n + n * n % 251) % size;
      expected_.push_back({position, expected_at(position)});
    }
  }

  /// In the 2-norm, relative to the expected values.
  template <class T>
  double error_of(const std::vector<T>& results) const {
    return error_at([&results](std::size_t position) { return results[position]; });
  }

  template <std::invocable<std::size_t> Results>
  double error_at(const Results& result_at) const {
    long double gaps = 0;
    long double sizes = 0;
    for (const auto& [position, value] : expected_) {
      gaps += std::norm(exactly(result_at(position)) - value);
      sizes += std::norm(value);
    }
    return static_cast<double>(std::sqrt(gaps / sizes));
  }

 private:
  std::vector<std::pair<std::size_t, exact>> expected_;
};

/// Several times the error that a sum of `terms` rounded values is expected to have.
template <class T>
double tolerance_for(std::int64_t terms) {
  const bool is_double = ir::real_type(detail::element_type_of<T>) == element_type::float64;
  return std::is_same_v<T, half> ? 0x1p-11
                                 : 8 * std::sqrt(static_cast<double>(terms)) * (is_double ? 0x1p-53 : 0x1p-24);
}

/// A peer's contender, which keeps its `arrays` alive. The last of them holds the results.
template <class T>
contender theirs(peer& rival, action run, std::vector<peer::array> arrays, std::size_t results,
                 const samples& expected) {
  return {rival.name(), std::move(run), [&rival] { rival.wait(); },
          [&rival, arrays = std::move(arrays), results, &expected] {
            return expected.error_of(rival.download<T>(arrays.back(), results));
          }};
}

/// For work that changes its operands: the error is that of one call after `restore`.
inline contender from_fresh_inputs(contender timed, const action& restore) {
  timed.error = [restore, run = timed.run, error = timed.error] {
    restore();
    run();
    return error();
  };
  return timed;
}

}  // namespace kiln::bench

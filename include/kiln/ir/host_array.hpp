#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include <kiln/ir/element_bytes.hpp>

namespace kiln::ir {

/// A matrix on the host that stands for one of any element type. A number is a matrix of one element.
class host_array {
 public:
  host_array() = default;
  /// Zeros.
  host_array(std::int64_t height, std::int64_t width)
      : rows(height), cols(width), values(static_cast<std::size_t>(height * width)) {}
  host_array(number only) : rows(1), cols(1), values{only} {}
  template <class Real>
  requires std::is_arithmetic_v<Real> host_array(Real only) : host_array(number(static_cast<double>(only))) {}

  /// From elements of `type` that lie down the columns.
  host_array(std::int64_t height, std::int64_t width, element_type type, const void* bytes)
      : host_array(height, width) {
    for (std::size_t k = 0; k < values.size(); ++k)
      values[k] = decoded(type, static_cast<const char*>(bytes) + k * size_of(type));
  }

  /// Fixed values with no pattern, whose parts are below 1/2 and exact in every floating type.
  static host_array sample(element_type type, std::int64_t height, std::int64_t width, std::uint32_t seed = 1) {
    host_array made(height, width);
    const auto next = [&seed] {
      return static_cast<double>((seed = seed * 1664525U + 1013904223U) >> 22) / 1024 - 0.5;
    };
    for (number& value : made.values) value = {next(), is_complex(type) ? next() : 0};
    return made;
  }

  number& operator()(std::int64_t i, std::int64_t j = 0) { return values[static_cast<std::size_t>(j * rows + i)]; }
  number operator()(std::int64_t i, std::int64_t j = 0) const { return values[static_cast<std::size_t>(j * rows + i)]; }
  std::int64_t integer(std::int64_t i = 0) const { return static_cast<std::int64_t>((*this)(i).real()); }

  /// As elements of `type`, down the columns.
  std::string bytes(element_type type) const {
    std::string all(values.size() * size_of(type), '\0');
    with_real_type(type, [&]<class Real>(Real) {
      char* to = all.data();
      const auto put = [&to](double part) {
        const auto narrowed = static_cast<Real>(part);
        to = static_cast<char*>(std::memcpy(to, &narrowed, sizeof narrowed)) + sizeof narrowed;
      };
      for (const number value : values) {
        put(value.real());
        if (is_complex(type)) put(value.imag());
      }
    });
    return all;
  }

  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<number> values;
  bool by_rows = false;  ///< how a primitive's example lies on the device
};

inline host_array host_product(const host_array& A, const host_array& B) {
  host_array C(A.rows, B.cols);
  for (std::int64_t j = 0; j < B.cols; ++j) {
    for (std::int64_t k = 0; k < A.cols; ++k) {
      for (std::int64_t i = 0; i < A.rows; ++i) C(i, j) += A(i, k) * B(k, j);
    }
  }
  return C;
}

}  // namespace kiln::ir

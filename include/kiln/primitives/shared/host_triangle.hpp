#pragma once

#include <complex>
#include <cstdint>

#include <kiln/generator/primitive.hpp>

namespace kiln::primitives {

/// A lower triangle that is far from singular. What is above it is not zero.
inline ir::host_array sample_triangle(ir::element_type type, std::int64_t size) {
  ir::host_array triangle = ir::host_array::sample(type, size, size);
  for (std::int64_t j = 0; j < size; ++j) triangle(j, j) += 3;
  return triangle;
}

/// Forward substitution in place, with the lower triangle of `a`.
inline void substitute_on_host(const ir::host_array& a, ir::host_array& b, bool unit = false, bool conjugate = false) {
  const auto element = [&](std::int64_t i, std::int64_t j) { return conjugate ? std::conj(a(i, j)) : a(i, j); };
  for (std::int64_t side = 0; side < b.cols; ++side) {
    for (std::int64_t j = 0; j < b.rows; ++j) {
      if (!unit) b(j, side) /= element(j, j);
      for (std::int64_t i = j + 1; i < b.rows; ++i) b(i, side) -= element(i, j) * b(j, side);
    }
  }
}

/// Overwrites `b` with the solution for the lower triangle of `a`. With `unit` it takes the diagonal to be ones, and
/// with `conjugate` it takes the conjugate of `a`.
class triangle_solver : public generator::primitive {
 public:
  enum position : std::uint8_t { a, b, unit, conjugate };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"b", ir::role::updated},
      {"unit", ir::role::number},
      {"conjugate", ir::role::number},
  });

  void reference(generator::host_call& call) const override {
    substitute_on_host(call[a], call[b], call[unit].integer() != 0, call[conjugate].integer() != 0);
  }

 protected:
  using primitive::primitive;

  /// The smaller its other elements, the longer a triangle stays far from singular.
  generator::host_call example(std::int64_t rows, std::int64_t sides) const {
    ir::host_array triangle = sample_triangle(type, rows);
    for (std::int64_t j = 0; j < rows && rows > 32; ++j) {
      for (std::int64_t i = j + 1; i < rows; ++i) triangle(i, j) /= 32;
    }
    return {triangle, ir::host_array::sample(type, rows, sides), 0, 0};
  }

  /// Right-hand sides that lie by rows may be read in another way.
  std::vector<generator::host_call> both_forms(std::int64_t rows, std::int64_t sides) const {
    const generator::host_call plain = example(rows, sides);
    generator::host_call other = plain;
    other[b].by_rows = true;
    other[unit](0) = other[conjugate](0) = 1;
    return {plain, other};
  }
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>

#include <kiln/detail/config.hpp>
#include <kiln/detail/floating.hpp>
#include <kiln/ir/element_bytes.hpp>
#include <kiln/ir/plan.hpp>

namespace kiln::runtime {

using ir::number;

/// What a sound device gives: a value within `radius` of this one. Bounds are generous, since a miscompiled kernel is
/// grossly wrong and a false alarm would refuse a good driver. Where right answers may differ, nothing is known.
struct estimate {
  number value = 0;
  double radius = 0;
  bool is_known = true;

  static estimate unknown() { return {0, 0, false}; }
};

inline double size_of(number value) { return std::abs(value.real()) + std::abs(value.imag()); }

/// Sixteen roundings.
inline double slack_of(ir::element_type type) {
  if (!ir::is_floating(type)) return 0;
  return ir::real_type(type) == ir::element_type::float64 ? 0x1p-49 : 0x1p-20;
}

/// Gives up on what a type may overflow, and allows for what it may flush to zero.
inline estimate in_range(estimate found, ir::element_type type) {
  const double size = size_of(found.value) + found.radius;
  if (!detail::is_finite(size)) return estimate::unknown();
  if (!ir::is_floating(type)) return found.radius == 0 && size < 0x1p30 ? found : estimate::unknown();
  if (size != 0) found.radius += 0x1p-100;
  return size < 0x1p100 ? found : estimate::unknown();
}

inline number random_value(const ir::value& operation, number position, number seed) {
  const bool is_normal = operation.op == ir::opcode::random_normal;
  std::array<std::uint64_t, 4> word{static_cast<std::uint32_t>(position.real()), 0, is_normal ? 1U : 0U, 0};
  auto low = static_cast<std::uint32_t>(seed.real());
  for (std::uint32_t round = 0, high = 0; round < 10; ++round, low += 0x9e3779b9U, high += 0xbb67ae85U) {
    const std::uint64_t left = word[0] * 0xd2511f53U;
    const std::uint64_t right = word[2] * 0xcd9e8d57U;
    word = {right >> 32U ^ word[1] ^ low, right & 0xffffffffU, left >> 32U ^ word[3] ^ high, left & 0xffffffffU};
  }
  const int digits = ir::real_type(operation.type) == ir::element_type::float64 ? 53
                     : operation.op == ir::opcode::random_uniform_half          ? 11
                                                                                : 24;
  const auto fraction = [&](std::size_t at) {
    return std::ldexp(static_cast<double>((word[at] << 32U | word[at + 1]) >> (64 - digits)), -digits);
  };
  const bool is_complex = ir::is_complex(operation.type);
  if (!is_normal) return {fraction(0), is_complex ? fraction(2) : 0};
  const double radius = std::sqrt((is_complex ? -1 : -2) * std::log(1 - fraction(0)));
  const double angle = 2 * std::numbers::pi * fraction(2);
  return {radius * std::cos(angle), is_complex ? radius * std::sin(angle) : 0};
}

/// An element-wise operation in double precision, by its row of the table.
template <class Number>
number host_value(ir::opcode op, Number a, Number b, Number c) {
  switch (op) {
#define KILN_OPERATION(name, arity, rule, host, real, integer, complex)                                  \
  case ir::opcode::name:                                                                                 \
    if constexpr (std::same_as<Number, double> || sizeof(complex) > 1) return static_cast<number>(host); \
    break;
#include <kiln/ir/operations.def>
    default: break;
  }
  return NAN;
}

constexpr bool is_random(ir::opcode op) {
  return op == ir::opcode::random_uniform || op == ir::opcode::random_uniform_half || op == ir::opcode::random_normal;
}

inline number value_of(const ir::value& operation, const std::array<number, 3>& in, bool is_complex) {
  if (is_random(operation.op)) return random_value(operation, in[0], in[1]);
  return is_complex ? host_value(operation.op, in[0], in[1], in[2])
                    : host_value(operation.op, in[0].real(), in[1].real(), in[2].real());
}

/// Whether the operation calls the driver's mathematical library.
constexpr bool calls_library(ir::opcode op) {
  using ir::opcode;
  return ir::operation_of(op).is_function() || op == opcode::whole_power || op == opcode::arg ||
         op == opcode::from_polar || op == opcode::random_normal;
}

/// An element-wise operation, with what its inputs' radii do to it. `types` are those of the `count` inputs.
inline estimate estimate_of(const ir::value& operation, const std::array<estimate, 3>& in,
                            const std::array<ir::element_type, 3>& types, std::size_t count) {
  using ir::opcode;
  const opcode op = operation.op;
  if (op == opcode::where) return !in[0].is_known ? in[0] : in[in[0].value != 0.0 ? 1 : 2];
  std::array<number, 3> centre{};
  for (std::size_t n = 0; n < count; ++n) {
    if (!in[n].is_known) return estimate::unknown();
    centre[n] = in[n].value;
  }
  const double blur = in[0].radius + in[1].radius;
  if (ir::is_comparison(op) && blur != 0 && size_of(centre[0] - centre[1]) <= 4 * blur) return estimate::unknown();
  const auto at = [&](const std::array<number, 3>& point) {
    const number exact = value_of(operation, point, ir::is_complex(operation.type) || ir::is_complex(types[0]));
    return ir::is_floating(operation.type) ? exact : std::trunc(exact.real());
  };

  estimate found{at(centre)};
  const bool is_touchy = calls_library(op) || ir::operation_of(op).rule == ir::type_rule::test;
  for (std::size_t n = 0; n < count && !ir::is_comparison(op); ++n) {
    // The sign of a zero can choose the side of a cut.
    const bool has_zero = centre[n].real() == 0 || (ir::is_complex(types[n]) && centre[n].imag() == 0);
    const double radius = in[n].radius + (is_touchy && has_zero ? slack_of(types[n]) : 0);
    if (radius == 0) continue;
    if (is_touchy && radius > 0x1p-8) return estimate::unknown();
    double most = 0;
    // Zero, where functions have poles, counts too if it is within reach.
    const std::array<number, 5> steps{
        size_of(centre[n]) <= radius ? -centre[n] : 0, radius, -radius, {0, radius}, {0, -radius}};
    for (std::size_t side = steps[0] == 0.0 ? 1 : 0; side < (ir::is_complex(types[n]) ? 5 : 3); ++side) {
      std::array<number, 3> nearby = centre;
      nearby[n] += steps[side];
      const double change = size_of(at(nearby) - found.value);
      if (!detail::is_finite(change)) return estimate::unknown();
      most = std::max(most, change);
    }
    found.radius += 2 * most;
  }
  // A product of two blurred zeros changes only if both do.
  found.radius += in[0].radius * in[1].radius;
  const double size = size_of(found.value);
  if (found.radius > (size + 1) / 8) return estimate::unknown();
  const bool is_in_halves = op == opcode::round_to_half || op == opcode::next_half;
  if (is_in_halves && size > 60000) return estimate::unknown();
  found.radius += is_in_halves        ? 0x1p-9 * size + 0x1p-23
                  : calls_library(op) ? 256 * slack_of(operation.type) * (size + 1)
                                      : slack_of(operation.type) * size;
  return in_range(found, operation.type);
}

}  // namespace kiln::runtime

#pragma once

#include <cstdint>
#include <initializer_list>

#include <kiln/generator/primitive.hpp>

// What the solvers' kernels add to the prelude.
namespace kiln::primitives {

// A divisor is prepared once, and then divides a number or a whole `wide`: x / d is (x * turn) / length.

inline constexpr const char* real_divisor_text = R"(
real size_of(number x) { return fabs(x); }
real larger_part(number x) { return fabs(x); }
divisor divisor_of(number d) {
  const divisor made = {1, d};
  return made;
}
)";

inline constexpr const char* complex_divisor_text = R"(
real size_of(number z) { return fabs(z.re) + fabs(z.im); }
real larger_part(number z) { return fmax(fabs(z.re), fabs(z.im)); }
// Smith's quotient, scaled above and below so that neither leaves the range.
divisor divisor_of(number d) {
  const bool flat = fabs(d.re) >= fabs(d.im);
  const real larger = flat ? d.re : d.im, smaller = flat ? d.im : d.re;
  const real ratio = smaller == 0 ? 0 : smaller / larger, size = fabs(larger);
  const real scale = size > 0.5f ? 0.5f : size < TINY ? 1 / EPSILON : 1;
  const divisor made = {scale * (flat ? (number)(1, -ratio) : (number)(ratio, -1)),
                        scale * larger + scale * smaller * ratio};
  return made;
}
)";

inline constexpr const char* quotient_text = R"(
typedef struct { number turn; real length; } divisor;
number quotient(number x, divisor d) { return times(x, d.turn) / d.length; }
wide wide_quotient(wide x, divisor d) { return wide_times(x, d.turn) / d.length; }
)";

inline constexpr const char* division_text = R"(
// Dividing by a pivot multiplies by its inverse and corrects once, which is far quicker than a division and as exact:
// equal rows still cancel. The scale keeps the inverse in range. An infinite quotient comes out as NaN.
typedef struct { number value, inverse; real scale; } pivot;
pivot pivot_of(number x) {
  const real size = size_of(x), scale = size < TINY ? 1 / TINY : size > 1 / TINY ? TINY : 1;
  const pivot made = {x * scale, quotient(from_real(1), divisor_of(x * scale)), scale};
  return made;
}
#define OVER_PIVOT(type, prefix)                                                           \
  type prefix##over_plain_pivot(type x, number value, number inverse) {                    \
    const type rough = prefix##times(x, inverse);                                          \
    return prefix##minus_product(rough, prefix##minus_product(x, rough, value), -inverse); \
  }                                                                                        \
  type prefix##over_pivot(type x, pivot p) { return prefix##over_plain_pivot(x * p.scale, p.value, p.inverse); }
OVER_PIVOT(number, )
OVER_PIVOT(wide, wide_)
number over_pivot_or_infinite(number x, pivot p) {
  const number exact = over_pivot(x, p);
  return isnan(size_of(exact)) ? times(x * p.scale, p.inverse) : exact;
}
)";

inline constexpr const char* shifting_text = R"(
real power_of_two(int exponent) { return from_bits((real_bits)(exponent + BIAS) << (DIGITS - 1)); }
// x 2^power. Three normal factors span the whole range, and the one that is furthest from 1 goes last.
#define SHIFTED(type, prefix)                                                                                \
  type prefix##shifted(type x, int power) {                                                                  \
    const int last = clamp(power, 1 - BIAS, BIAS), middle = clamp(power - last, 1 - BIAS, BIAS);             \
    return x * power_of_two(clamp(power - last - middle, 1 - BIAS, BIAS)) * power_of_two(middle) * power_of_two(last); \
  }
SHIFTED(number, )
SHIFTED(wide, wide_)
)";

/// For a single item, on contiguous numbers.
inline constexpr const char* subtract_multiple_text = R"(
void subtract_multiple(global real* y, global const real* x, long count, number s) {
  long i = 0;
  ROLLED for (; i + LANES <= count; i += LANES) wide_store(y, i, wide_minus_product(wide_load(y, i), wide_load(x, i), s));
  ROLLED for (; i < count; ++i) store(y, i, minus_product(load(y, i), load(x, i), s));
}
)";

/// A program that has divisors, `size_of`, and then the `functions`.
inline generator::primitive_text solver_text(const generator::primitive_request& wanted, int group_size,
                                             std::initializer_list<const char*> functions = {}) {
  const ir::element_type type = wanted.type();
  wanted.parameters.require(ir::is_floating(type) && type != ir::element_type::half,
                            {"it does not compute in ", ir::name_of(type)});
  generator::primitive_text text(wanted, group_size);
  text.add(quotient_text);
  text.add(ir::is_complex(type) ? complex_divisor_text : real_divisor_text);
  for (const char* const each : functions) text.add(each);
  return text;
}

/// An array whose columns a kernel takes to be contiguous.
constexpr ir::argument columns_argument(const char* name, ir::argument_type type = ir::argument_type::element) {
  return {name, ir::role::updated, type, ir::layout::contiguous_columns};
}

inline void require_within_block(const char* primitive, const char* lines, std::int64_t count, std::int64_t most) {
  if (count > most)
    throw shape_error(detail::concat({primitive, " takes at most ", most, " ", lines, ", not ", count}));
}

}  // namespace kiln::primitives

#pragma once

#include <array>

#include <kiln/generator/function_table.hpp>

namespace kiln::generator {

/// Infinities, NaN and signed zeros follow Annex G of the C standard.
inline constexpr auto complex_functions = std::to_array<function_definition>({
    {"signum", R"(
// The larger part is brought to 1 first, so that the length cannot leave the range.
$T $T_signum($T z) {
  const $R larger = fmax(fabs(z.re), fabs(z.im)), one = 1;
  const $R x = isinf(z.re) ? copysign(one, z.re) : z.re / larger, y = isinf(z.im) ? copysign(one, z.im) : z.im / larger;
  const $R length = sqrt(x * x + y * y);
  return $T_of(larger == 0 ? z.re : x / length, larger == 0 ? z.im : y / length);
}
)"},
    {"add", "$T $T_add($T a, $T b) { return $T_of(a.re + b.re, a.im + b.im); }\n"},
    {"multiply",
     "$T $T_multiply($T a, $T b) { return $T_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }\n"},
    {"multiply_add", R"(
$T $T_multiply_add($T a, $T b, $T c) {
  return $T_of(-a.im * b.im + (a.re * b.re + c.re), a.im * b.re + (a.re * b.im + c.im));
}
)"},
    {"choose", "$T $T_choose($M first, $T a, $T b) { return $T_of(first ? a.re : b.re, first ? a.im : b.im); }\n"},
    {"where", "$T $T_where(int$W holds, $T yes, $T no) { return $T_choose(convert_$M(holds) != 0, yes, no); }\n"},
    {"is_infinite", "$M $T_is_infinite($T z) { return isinf(z.re) || isinf(z.im); }\n"},
    {"direction", R"(
// Of an infinity, 1 for each infinite part and 0 for the other. Any other value only loses its NaNs.
$T $T_direction($T z) {
  const $R zero = 0, one = 1;
  const $M infinite = $T_is_infinite(z);
  return $T_of(copysign(isinf(z.re) ? one : infinite || isnan(z.re) ? zero : z.re, z.re),
               copysign(isinf(z.im) ? one : infinite || isnan(z.im) ? zero : z.im, z.im));
}
)"},
    {"times", R"(
// An infinity times anything but zero is an infinity, where the plain formula may give two NaNs.
$T $T_times($T a, $T b) {
  const $T plain = $T_multiply(a, b);
  const $M lost = isnan(plain.re) && isnan(plain.im);
  if (!$ANY(lost)) return plain;
  const $T way = $T_multiply($T_direction(a), $T_direction(b));
  return $T_choose(lost && ($T_is_infinite(a) || $T_is_infinite(b)), $T_of(INFINITY * way.re, INFINITY * way.im), plain);
}
)"},
    {"divide", R"(
// Smith's quotient, on operands scaled away from both ends of the range.
$T $T_divide($T a, $T b) {
  const $R one = 1, down = 0.25f, up = 1 / ($EPS * $EPS);
  const $R a_size = fmax(fabs(a.re), fabs(a.im)), b_size = fmax(fabs(b.re), fabs(b.im));
  const $R a_scale = a_size > $MAX / 4 ? down : a_size < $MIN / $EPS ? up : one;
  const $R b_scale = b_size > $MAX / 4 ? down : b_size < $MIN / $EPS ? up : one;
  const $R major = (fabs(b.re) < fabs(b.im) ? b.im : b.re) * b_scale;
  const $R minor = (fabs(b.re) < fabs(b.im) ? -b.re : b.im) * b_scale;
  const $R x = (fabs(b.re) < fabs(b.im) ? a.im : a.re) * a_scale;
  const $R y = (fabs(b.re) < fabs(b.im) ? -a.re : a.im) * a_scale;
  const $R ratio = minor == 0 ? minor : minor / major, divisor = major + minor * ratio;
  const $T plain = $T_of((x + y * ratio) / divisor * (b_scale / a_scale),
                         (y - x * ratio) / divisor * (b_scale / a_scale));
  const $M lost = isnan(plain.re) && isnan(plain.im);
  if (!$ANY(lost)) return plain;
  // An infinity over a finite value, a finite value over an infinity, or anything over zero.
  const $T below = $T_direction(b), way = $T_multiply($T_direction(a), $T_of(below.re, -below.im));
  const $M grows = $T_is_infinite(a) && isfinite(b.re) && isfinite(b.im);
  const $M shrinks = $T_is_infinite(b) && isfinite(a.re) && isfinite(a.im);
  const $R size = grows ? one * INFINITY : one * NAN, pole = copysign(one * INFINITY, b.re);
  const $T limit = $T_choose(shrinks, $T_of(copysign(0 * one, way.re), copysign(0 * one, way.im)),
                             $T_of(size * way.re, size * way.im));
  return $T_choose(lost, $T_choose(b.re == 0 && b.im == 0, $T_of(pole * a.re, pole * a.im), limit), plain);
}
)"},
    {"sqrt", R"(
$T $T_sqrt($T z) {
  const $R size = fmax(fabs(z.re), fabs(z.im));
  const $R scale = size > $MAX / 4 ? ($R)(0.5f) : size < $MIN / $EPS ? ($R)(1 / $EPS) : ($R)(1);
  const $R x = z.re * scale * scale, y = z.im * scale * scale;
  const $R major = sqrt((fabs(x) + $R_hypot(x, y)) / 2) / scale;
  const $R minor = isinf(z.im) ? fabs(z.im) : major == 0 ? major : fabs(z.im) / major / 2;
  const $R larger = isinf(z.im) ? minor : major;
  return $T_of(z.re < 0 ? minor : larger, copysign(z.re < 0 ? larger : minor, z.im));
}
)"},
    {"exp", R"(
$T $T_exp($T z) {
  const $R zero = 0, one = 1;
  const $M no_angle = isinf(z.re) && !isfinite(z.im);
  const $R c = no_angle ? one : $R_cos(z.im), s = no_angle && z.re < 0 ? zero : $R_sin(z.im);
  return $T_of($R_times_exp(c, z.re, 1), z.im == 0 ? z.im : $R_times_exp(s, z.re, 1));
}
)"},
    {"log", R"(
// Near the unit circle the logarithm of the modulus comes from log1p, which keeps its small digits.
$T $T_log($T z) {
  const $R x = fmax(fabs(z.re), fabs(z.im)), y = fmin(fabs(z.re), fabs(z.im));
  const $R scale = x > $MAX / 4 ? ($R)(0.25f) : x < $MIN / $EPS ? ($R)(1 / $EPS) : ($R)(1);
  const $R modulus = $R_hypot(z.re * scale, z.im * scale);
  const $R near_one = $R_log1p((x - 1) * (x + 1) + y * y) / 2;
  return $T_of(fabs(modulus - 1) < ($R)(0.25f) ? near_one : $R_log(modulus) - $R_log(scale), $R_atan2(z.im, z.re));
}
)"},
    {"log10", "$T $T_log10($T z) { const $T w = $T_log(z); return $T_of(w.re / log(($S)10), w.im / log(($S)10)); }\n"},
    {"whole_power", R"(
// By repeated squaring, which is exact wherever the powers are.
$T $T_whole_power($T z, long$W power) {
  $T result = $T_of(1, 0), square = z;
  $M started = 0;
  for (ulong$W rest = abs(power); $ANY(rest != 0); rest >>= 1, square = $T_times(square, square)) {
    const $M takes = convert_$M(rest & 1) != 0;
    result = $T_choose(takes, $T_choose(started, $T_times(result, square), square), result);
    started |= takes;
  }
  return $T_choose(convert_$M(power < 0), $T_divide($T_of(1, 0), result), result);
}
)"},
    {"pow", R"(
$T $T_pow($T z, $T power) {
  const $R zero = 0;
  const $M whole = power.im == 0 && power.re == rint(power.re) && fabs(power.re) < 0x1p62f;
  const $T multiplied = $T_whole_power(z, convert_long$W(whole ? power.re : zero));
  // Where a product overflows its parts may cancel to NaN, and its inverse loses the subnormal values.
  const $M serves = whole && (fmax(fabs(multiplied.re), fabs(multiplied.im)) >= $MIN || power.re >= 0) &&
                    !isnan(multiplied.re) && !isnan(multiplied.im);
  if (!$ANY(!serves)) return multiplied;
  // A real power is a real factor, so that an infinite logarithm meets no zero.
  const $T logarithm = $T_log(z);
  const $T scaled = $T_of(power.re * logarithm.re, power.re * logarithm.im);
  const $T general = $T_exp($T_choose(power.im == 0, scaled, $T_times(power, logarithm)));
  return $T_choose(serves, multiplied, $T_choose(z.re == 0 && z.im == 0 && power.re > 0, $T_of(0, 0), general));
}
)"},
    {"hyperbolic", R"(
// (sinh(x) a, cosh(x) b). Far from zero both are half of exp(|x|), which may overflow where its products do not.
$T $T_hyperbolic($R x, $R a, $R b) {
  const $M far = fabs(x) > $LOG_MAX;
  return $T_of(far ? $R_times_exp(x < 0 ? -a : a, fabs(x), 0.5f) : $R_sinh(x) * a,
               far ? $R_times_exp(b, fabs(x), 0.5f) : $R_cosh(x) * b);
}
)"},
    {"sinh", R"(
$T $T_sinh($T z) {
  const $T w = $T_hyperbolic(z.re, $R_cos(z.im), $R_sin(z.im));
  return $T_of(!isfinite(z.im) && (z.re == 0 || isinf(z.re)) ? z.re : w.re, z.im == 0 ? z.im : w.im);
}
)"},
    {"cosh", R"(
$T $T_cosh($T z) {
  const $T w = $T_hyperbolic(z.re, $R_sin(z.im), $R_cos(z.im));
  const $M no_angle = !isfinite(z.im);
  return $T_of(no_angle && isinf(z.re) ? fabs(z.re) : w.im,
               z.im == 0 ? copysign(($R)(1), z.re) * z.im : no_angle && z.re == 0 ? z.re : w.re);
}
)"},
    {"tanh", R"(
// Beyond 20 the real part is 1 to the last bit, and the general form would overflow.
$T $T_tanh($T z) {
  const $R s = $R_sinh(z.re), c = $R_cos(z.im), turn = $R_sin(z.im) * c, decay = $R_exp(-fabs(z.re));
  const $M far = fabs(z.re) > 20 && (isfinite(z.im) || isinf(z.re));
  const $R re = far ? copysign(($R)(1), z.re) : s * $R_cosh(z.re) / (s * s + c * c);
  const $R im = far ? isfinite(z.im) ? 4 * turn * decay * decay : ($R)(0) : turn / (s * s + c * c);
  return $T_of(z.re == 0 ? z.re : re, z.im == 0 ? z.im : im);
}
)"},
    {"sin", "$T $T_sin($T z) { const $T w = $T_sinh($T_of(-z.im, z.re)); return $T_of(w.im, -w.re); }\n"},
    {"cos", "$T $T_cos($T z) { return $T_cosh($T_of(-z.im, z.re)); }\n"},
    {"tan", "$T $T_tan($T z) { const $T w = $T_tanh($T_of(-z.im, z.re)); return $T_of(w.im, -w.re); }\n"},
    {"order", "$T $T_order($T z, long$W n) { return $T_of($R_order(z.re, n), z.im); }\n"},
    {"random_uniform", R"(
$T $T_random_uniform(long$W position, long seed) {
  const bits_for_$R bits = $R_philox(position, 0, seed);
  return $T_of($R_fraction(bits.first), $R_fraction(bits.second));
}
)"},
    {"random_normal", R"(
// Box and Muller's transform. Each part has variance 1/2.
$T $T_random_normal(long$W position, long seed) {
  const bits_for_$R bits = $R_philox(position, 1, seed);
  const $R radius = sqrt(-$R_log(1 - $R_fraction(bits.first))), turn = 2 * $R_fraction(bits.second);
  return $T_of(radius * $R_cospi(turn), radius * $R_sinpi(turn));
}
)"},
    {"spread", "$T $T_spread($S2 z) { return $T_of(z.re, z.im); }\n"},
});

}  // namespace kiln::generator

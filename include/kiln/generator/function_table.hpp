#pragma once

#include <array>

namespace kiln::generator {

/// A function that OpenCL C lacks. In its text $T is the type, $R that of the real part, $M that of a comparison, $S
/// that of one real lane, $I the integer of its size, $F the suffix of its constants, $W the width's suffix, and $MAX,
/// $MIN and $EPS the limits of $S. Each serves vectors too.
struct function_definition {
  const char* name;
  const char* text;
};

inline constexpr auto real_functions = std::to_array<function_definition>({
    {"minimum", "$T $T_minimum($T a, $T b) { return b < a || b != b ? b : a; }\n"},
    {"maximum", "$T $T_maximum($T a, $T b) { return b > a || b != b ? b : a; }\n"},
    {"where", "$T $T_where(int$W holds, $T yes, $T no) { return convert_$M(holds) != 0 ? yes : no; }\n"},
    {"divide", "$T $T_divide($T a, $T b) { return a / b; }\n"},
    {"abs2", "$T $T_abs2($T x) { return x * x; }\n"},
    {"signum", "$T $T_signum($T x) { return x > 0 ? ($T)(1) : x < 0 ? ($T)(-1) : x; }\n"},
    {"sigmoid", R"(
$T $T_sigmoid($T x) {
  const $T e = $R_exp(-fabs(x));
  return (x < 0 ? e : ($T)(1)) / (1 + e);
}
)"},
    {"round_to_half", R"(
float$W $T_round_to_half($T x) {
  ushort bits[16];
  vstore_half$W(x, 0, (half*)bits);
  return vload_half$W(0, (half*)bits);
}
)"},
    {"narrow", R"(
$T $T_narrow($T x, int$W* faults) {
  *faults |= fabs(x) >= 65520 && fabs(x) <= $MAX ? (int$W)($NARROWING) : (int$W)(0);
  return x;
}
)"},
    {"next_half", R"(
// The gap below a power of two is half the gap above it.
$T $T_next_half($T from, $T to) {
  const $T x = $T_round_to_half(from), size = fabs(x), one = 1;
  const $T inner = (to < x) == (x > 0) ? size * (1 - 0x1p-12f) : size;
  const $T gap = as_$T(as_int$W(fmax(inner, 0x1p-14f)) & 0x7f800000) * 0x1p-10f;
  const $T next = isinf(x) ? copysign(65504 * one, x) : $T_round_to_half(x + copysign(gap, to - x));
  return x != x || to != to ? x + to : x == to ? to : next == 0 ? copysign(next, x) : next;
}
)"},
    {"order", R"(
// Has the sign of x - n, though n may have more digits than x can hold.
$T $T_order($T x, long$W n) {
  const $T near = convert_$T(n), one = 1;
  const $T tie = x >= 0x1p63f ? one : convert_$T(convert_long$W_sat(near) - n);
  return x < near ? -one : x > near ? one : x == near ? tie : x;
}
)"},
    {"whole_power", R"(
// The power's parity, which decides the sign, may not survive its conversion.
$T $T_whole_power($T x, long$W power) {
  const $T size = $R_pow(fabs(x), convert_$T(power));
  return convert_$M(power & 1) != 0 ? copysign(size, x) : size;
}
)"},
    {"times_exp", R"(
// factor * exp(x) * last, for a factor of at most 1. Where exp(x) would overflow, it is applied in quarters.
$T $T_times_exp($T factor, $T x, $S last) {
  const $T e = $R_exp(x > $LOG_MAX ? x / 4 : x);
  return x > $LOG_MAX ? factor * e * last * e * e * e : factor * e * last;
}
)"},
    {"wide_product", R"(
// Of the low half of x. Left to itself, NVIDIA's compiler adds the high half's zeros to each.
ulong$W $T_wide_product(ulong$W x, uint factor) {
#ifdef __NV_CL_C_VERSION
  union { ulong$W all; ulong lane[sizeof(x) / 8]; } each = {x};
  UNROLL for (int n = 0; n < sizeof(x) / 8; ++n) asm("mul.wide.u32 %0, %1, %2;" : "=l"(each.lane[n]) : "r"((uint)each.lane[n]), "r"(factor));
  return each.all;
#else
  return (x & 0xfffffffful) * (ulong)factor;
#endif
}
)"},
    {"philox", R"(
// Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): the position and the stream are the counter, and the seed is
// the key.
typedef struct { ulong$W first, second; } bits_for_$T;
bits_for_$T $T_philox(long$W position, uint stream, long seed) {
  // Each word is the low half of a wide one, where a widening multiplication wants it.
  const ulong low = 0xfffffffful;
  ulong$W a = as_ulong$W(position), b = a >> 32, c = (ulong)stream, d = 0;
  UNROLL for (int n = 0; n < 10; ++n) {
    const ulong$W left = $T_wide_product(a, 0xd2511f53u), right = $T_wide_product(c, 0xcd9e8d57u);
    a = right >> 32 ^ b ^ (ulong)((uint)seed + n * 0x9e3779b9u);
    b = right;
    c = left >> 32 ^ d ^ (ulong)((uint)((ulong)seed >> 32) + n * 0xbb67ae85u);
    d = left;
  }
  bits_for_$T bits;
  bits.first = a << 32 | (b & low);
  bits.second = c << 32 | (d & low);
  return bits;
}
)"},
    {"fraction", R"(
// In [0, 1), from as many leading bits as the type holds exactly.
$T $T_fraction(ulong$W bits) { return convert_$T(convert_$I(bits >> (64 - $DIGITS))) * ($EPS / 2); }
)"},
    {"random_uniform",
     "$T $T_random_uniform(long$W position, long seed) { return $T_fraction($R_philox(position, 0, seed).first); }\n"},
    {"random_uniform_half", R"(
$T $T_random_uniform_half(long$W position, long seed) { return floor($T_random_uniform(position, seed) * 2048) / 2048; }
)"},
    {"minus_twice_log", R"(
// For x in (0, 1]. The driver's log and cospi take several times as long, for the sake of other arguments.
$T $T_minus_twice_log($T x) {
  const $I exponent = (as_$I(x) - as_$I(($T)(0.70710678f))) >> ($DIGITS - 1);
  const $T near_one = as_$T(as_$I(x) - (exponent << ($DIGITS - 1)));
  // log((1 + s) / (1 - s)) = 2 (s + s^3 / 3 + s^5 / 5 + ...), and |s| < 0.172.
  const $T s = (near_one - 1) / (near_one + 1);
  $T series = 0;
  UNROLL for (int n = $DIGITS / 5; n > 0; --n) series = (series + ($S)(-4) / (2 * n + 1)) * (s * s);
  return convert_$T(-exponent) * (2 * M_LN2$F) + (s * series - 4 * s);
}
)"},
    {"cos_of_turns", R"(
// For x in [0, 1). It is the sine of the way to the nearest zero, by Taylor's series.
$T $T_cos_of_turns($T x) {
  const $T angle = (fabs(x - 0.5f) - 0.25f) * (2 * M_PI$F);
  $S factorial[12] = {1};
  UNROLL for (int n = 1; n < 12; ++n) factorial[n] = factorial[n - 1] * (-2 * n * (2 * n + 1));
  $T series = 0;
  UNROLL for (int n = $DIGITS / 7 + 3; n > 0; --n) series = (series + 1 / factorial[n]) * (angle * angle);
  return angle + angle * series;
}
)"},
    {"random_normal", R"(
// Box and Muller's transform.
$T $T_random_normal(long$W position, long seed) {
  const bits_for_$R bits = $R_philox(position, 1, seed);
  return sqrt($T_minus_twice_log(1 - $T_fraction(bits.first))) * $T_cos_of_turns($T_fraction(bits.second));
}
)"},
});

/// Those that take `faults` add to it the causes for which a lane has no right value. None traps.
inline constexpr auto integer_functions = std::to_array<function_definition>({
    {"minimum", "$T $T_minimum($T a, $T b) { return min(a, b); }\n"},
    {"maximum", "$T $T_maximum($T a, $T b) { return max(a, b); }\n"},
    {"where", "$T $T_where(int$W holds, $T yes, $T no) { return convert_$M(holds) != 0 ? yes : no; }\n"},
    {"wrapped", "$T $T_wrapped($T index, $T count) { return index < 0 ? index + count : index; }\n"},
    {"flag", R"(
void $T_flag($T holds, int fault, int$W* faults) { *faults |= convert_int$W(holds != 0 ? ($T)(fault) : ($T)(0)); }
)"},
    {"add", R"(
$T $T_add($T a, $T b, int$W* faults) {
  const $T sum = as_$T(as_u$T(a) + as_u$T(b));
  $T_flag(((a ^ sum) & (b ^ sum)) < 0, $OVERFLOW, faults);
  return sum;
}
)"},
    {"subtract", R"(
$T $T_subtract($T a, $T b, int$W* faults) {
  const $T difference = as_$T(as_u$T(a) - as_u$T(b));
  $T_flag(((a ^ b) & (a ^ difference)) < 0, $OVERFLOW, faults);
  return difference;
}
)"},
    {"multiply", R"(
$T $T_multiply($T a, $T b, int$W* faults) {
  const $T low = as_$T(as_u$T(a) * as_u$T(b));
  $T_flag(mul_hi(a, b) != low >> $SIGN_BIT, $OVERFLOW, faults);
  return low;
}
)"},
    {"abs2", "$T $T_abs2($T a, int$W* faults) { return $T_multiply(a, a, faults); }\n"},
    {"checked_index", R"(
// It leaves in `misfit` the first bad index of all, and the count that it should have been below.
$T $T_checked_index($T index, $T count, long2* misfit, int$W* faults) {
  const $T is_bad = index < 0 || index >= count;
  if (!$ANY(is_bad)) return index;
  $T_flag(is_bad, $BAD_INDEX, faults);
  if ((*misfit).y < 0) {
    const union { $T all; long lane[sizeof($T) / 8]; } indices = {index}, counts = {count};
    for (int n = sizeof($T) / 8; n-- > 0;) {
      if (indices.lane[n] < 0 || indices.lane[n] >= counts.lane[n]) *misfit = (long2)(indices.lane[n], counts.lane[n]);
    }
  }
  return is_bad ? ($T)(-1) : index;
}
)"},
    {"index_quotient", R"(
// Most devices divide far faster in 32 bits.
$T $T_index_quotient($T a, $T b) {
  b = max(b, ($T)(1));
  return $ANY((a | b) >> 32 != 0) ? a / b : convert_$T(convert_uint$W(a) / convert_uint$W(b));
}
)"},
    {"index_remainder", "$T $T_index_remainder($T a, $T b) { return a - $T_index_quotient(a, b) * b; }\n"},
    {"negate", "$T $T_negate($T a, int$W* faults) { return $T_subtract(0, a, faults); }\n"},
    {"abs", "$T $T_abs($T a, int$W* faults) { return max(a, $T_negate(a, faults)); }\n"},
    {"divide", R"(
$T $T_divide($T a, $T b, int$W* faults) {
  const $T zero = 0, one = 1;
  $T_flag(b == 0, $DIVISION_BY_ZERO, faults);
  const $T negated = $T_negate(b == -1 ? a : zero, faults);
  return b == 0 ? zero : b == -1 ? negated : a / (b == 0 || b == -1 ? one : b);
}
)"},
    {"fmod", R"(
$T $T_fmod($T a, $T b, int$W* faults) {
  $T_flag(b == 0, $DIVISION_BY_ZERO, faults);
  return a % (b == 0 || b == -1 ? ($T)(1) : b);
}
)"},
    {"remainder", R"(
// To the nearest multiple of b; of two, to the even one.
$T $T_remainder($T a, $T b, int$W* faults) {
  const $T rest = $T_fmod(a, b, faults), odd = a / (b == 0 || b == -1 ? ($T)(1) : b) & 1;
  const u$T below = abs(rest), above = abs(b) - below;
  return above < below || (above == below && odd != 0) ? as_$T(rest < 0 ? above : -above) : rest;
}
)"},
    {"copysign", R"(
$T $T_copysign($T a, $T b, int$W* faults) {
  const $T negated = $T_negate((a < 0) != (b < 0) ? a : ($T)(0), faults);
  return (a < 0) != (b < 0) ? negated : a;
}
)"},
    {"fdim", "$T $T_fdim($T a, $T b, int$W* faults) { return $T_subtract(max(a, b), b, faults); }\n"},
    {"fma", "$T $T_fma($T a, $T b, $T c, int$W* faults) { return $T_add($T_multiply(a, b, faults), c, faults); }\n"},
    {"narrow", R"(
int$W $T_narrow($T x, int$W* faults) {
  $T_flag(x < INT_MIN || x > INT_MAX, $NARROWING, faults);
  return convert_int$W(x);
}
)"},
    {"sticky_add", R"(
// In a matrix product, a sum that has overflowed stays at LONG_MIN.
$T $T_sticky_add($T a, $T b) {
  const $T sum = as_$T(as_u$T(a) + as_u$T(b));
  return ((a ^ sum) & (b ^ sum)) < 0 || a == LONG_MIN || b == LONG_MIN ? ($T)(LONG_MIN) : sum;
}
)"},
    {"sticky_multiply_add", R"(
$T $T_sticky_multiply_add($T a, $T b, $T c) {
  const $T low = as_$T(as_u$T(a) * as_u$T(b));
  return $T_sticky_add(mul_hi(a, b) != low >> $SIGN_BIT ? ($T)(LONG_MIN) : low, c);
}
)"},
    {"short_multiply_add", R"(
// Factors of 32 bits cannot take a sum from below 2^62 past the end of the range. One that has reached 2^62 stays.
$T $T_short_multiply_add($T a, $T b, $T c) { return abs(c) >= 1ul << 62 ? ($T)(LONG_MIN) : a * b + c; }
)"},
});

}  // namespace kiln::generator

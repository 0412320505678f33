// Every mathematical function against the host's, in extended precision. Fusing them saves kernel builds.

#include <cmath>
#include <complex>
#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include <kiln/core.hpp>

#include "model/no_difference.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace functions {

using namespace kiln::test;
using kiln::vector;
using std::size_t;

/// Longer than the widest vector, so that both the vector loop and its tail run.
constexpr size_t length = 37;

/// One function's results, beside what they should be.
template <class T>
struct trial {
  const char* name;
  long double ulps;
  dense expected;
  vector<T> actual = vector<T>(length);
};

/// The statement that computes a trial, which joins `trials`.
template <class T, class Device, class Host>
auto prepare(std::vector<trial<T>>& trials, const char* name, long double ulps, const Device& on_device,
             const Host& at) {
  trials.push_back({name, ulps, tabulate(length, 1, [&at](size_t i, size_t) { return wide(at(i)); })});
  return lazy(trials.back().actual.slice(0, length)) = on_device;
}

template <class T>
void judge(const std::vector<trial<T>>& trials) {
  for (const trial<T>& each : trials) {
    CAPTURE(each.name);
    const dense bound = scaled(each.ulps * 2 * roundoff<T>, magnitudes(each.expected));
    CHECK(first_difference(on_host(each.actual), each.expected, bound) == no_difference);
  }
}

// The same words are evaluated on device arrays and on host numbers.
#define KILN_TRY(ulps, ...)                                          \
  prepare(trials, #__VA_ARGS__, ulps, (__VA_ARGS__), [&](size_t i) { \
    using namespace std;                                             \
    [[maybe_unused]] const auto x = host(xs, i), y = host(ys, i);    \
    return __VA_ARGS__;                                              \
  })

/// The limits are those of the OpenCL specification, which gives none for lgamma.
template <class T>
void check_real_functions() {
  // Multiples of 1/1024, so that the arguments below are exact; x is in (-1, 1) and y in (0, 4).
  std::vector<T> xs = random_values<T>(length, 1);
  std::vector<T> ys = random_values<T>(length, 2);
  for (T& value : xs) value = std::trunc(value * 1024) / 1024;
  for (T& value : ys) value = std::ceil(std::abs(value) * 4095) / 1024;
  xs[0] = 0.625;  // 4x is a tie, which round and rint break differently
  const auto host = [](const std::vector<T>& all, size_t i) { return static_cast<long double>(all[i]); };
  const vector<T> x(xs);
  const vector<T> y(ys);

  std::vector<trial<T>> trials;
  fuse(KILN_TRY(3, sqrt(y)), KILN_TRY(2, cbrt(x)), KILN_TRY(3, exp(x)), KILN_TRY(3, exp2(x)), KILN_TRY(3, expm1(x)),
       KILN_TRY(3, log(y)), KILN_TRY(3, log2(y)), KILN_TRY(3, log10(y)), KILN_TRY(2, log1p(x)), KILN_TRY(4, sin(y)),
       KILN_TRY(4, cos(y)), KILN_TRY(5, tan(y)), KILN_TRY(4, asin(x)), KILN_TRY(4, acos(x)), KILN_TRY(5, atan(y)),
       KILN_TRY(4, sinh(x)), KILN_TRY(4, cosh(x)), KILN_TRY(5, tanh(x)), KILN_TRY(4, asinh(x)),
       KILN_TRY(4, acosh(y + 1)), KILN_TRY(5, atanh(x)), KILN_TRY(16, erf(x)), KILN_TRY(16, erfc(x)),
       KILN_TRY(16, tgamma(y)), KILN_TRY(16, lgamma(y + 3)));
  fuse(KILN_TRY(16, pow(y, x)), KILN_TRY(6, atan2(x, y)), KILN_TRY(4, hypot(x, y)), KILN_TRY(0, floor(4 * x)),
       KILN_TRY(0, ceil(4 * x)), KILN_TRY(0, trunc(4 * x)), KILN_TRY(0, round(4 * x)), KILN_TRY(0, rint(4 * x)),
       KILN_TRY(0, nearbyint(4 * x)), KILN_TRY(0, logb(y)), KILN_TRY(0, fmod(x, y)), KILN_TRY(0, remainder(x, y)),
       KILN_TRY(0, copysign(y, x)), KILN_TRY(0, fmin(x, y)), KILN_TRY(0, fmax(x, y)), KILN_TRY(0, fdim(y, x)),
       KILN_TRY(0, fma(x, y, x)), KILN_TRY(0, abs(x)), KILN_TRY(0, fabs(x)), KILN_TRY(0, signbit(x)),
       KILN_TRY(6, arg(x)));
  judge(trials);
}

TEST_CASE("real functions are within OpenCL's limits, in float") { check_real_functions<float>(); }
TEST_CASE("real functions are within OpenCL's limits, in double", "[.long]") { check_real_functions<double>(); }

/// Each limit is the sum of those of the real functions and roundings that make one part, relative to the modulus.
template <class Real>
void check_complex_functions() {
  using T = std::complex<Real>;
  const std::vector<T> xs = random_values<T>(length, 3);
  const std::vector<T> ys = random_values<T>(length, 4);
  const auto host = [](const std::vector<T>& all, size_t i) { return widened(all[i]); };
  const vector<T> x(xs);
  const vector<T> y(ys);

  std::vector<trial<T>> trials;
  fuse(KILN_TRY(10, sqrt(x)), KILN_TRY(12, exp(x)), KILN_TRY(20, log(x)), KILN_TRY(26, log10(x)), KILN_TRY(9, sin(x)),
       KILN_TRY(9, cos(x)), KILN_TRY(21, tan(x)), KILN_TRY(9, sinh(x)), KILN_TRY(9, cosh(x)), KILN_TRY(21, tanh(x)),
       KILN_TRY(100, pow(x, y)), KILN_TRY(4, abs(x)), KILN_TRY(6, arg(x)), KILN_TRY(0, conj(x)), KILN_TRY(0, real(x)),
       KILN_TRY(0, imag(x)));
  judge(trials);
}

TEST_CASE("complex functions are accurate, in float") { check_complex_functions<float>(); }
TEST_CASE("complex functions are accurate, in double", "[.long]") { check_complex_functions<double>(); }

#undef KILN_TRY

TEST_CASE("special values are classified, stepped from and propagated") {
  using limits = std::numeric_limits<float>;
  const vector<float> x{1, limits::infinity(), limits::quiet_NaN(), -2};
  vector<int> classes;
  vector<float> next;
  vector<float> least;
  vector<float> greatest;
  fuse(lazy(classes) = isnan(x) + 2 * isinf(x) + 4 * isfinite(x) + 8 * (x != +x) + 16 * (x >= 1 && !(x > 1)),
       lazy(next) = nextafter(x, 0), lazy(least) = min(0, x), lazy(greatest) = max(x, 0));
  CHECK(classes.to_host() == std::vector<int>{20, 2, 9, 4});
  const long double nan = limits::quiet_NaN();
  CHECK(first_difference(on_host(next), {4, 1, {1 - 0x1p-24L, limits::max(), nan, 0x1p-23L - 2}}) == no_difference);
  CHECK(first_difference(on_host(least), {4, 1, {0, 0, nan, -2}}) == no_difference);
  CHECK(first_difference(on_host(greatest), {4, 1, {1, limits::infinity(), nan, 0}}) == no_difference);
}

TEMPLATE_TEST_CASE("complex division and abs work at both ends of the range", "", float, double) {
  using T = std::complex<TestType>;
  const TestType huge = std::numeric_limits<TestType>::max() / 2;
  const TestType tiny = std::numeric_limits<TestType>::min() * 8;
  std::vector<T> as;
  std::vector<T> bs;
  for (const TestType size : {huge, tiny, std::sqrt(huge) * 4, TestType{1}}) {
    for (const T shape : {T(1, 1), T(1, -0.5), T(-0.25, 1), T(0, 1), T(1, 0)}) {
      as.push_back(size * T(1.25, -1));
      bs.push_back(size * shape);
    }
  }
  const vector<T> a(as);
  const vector<T> b(bs);
  vector<T> quotients;
  vector<TestType> moduli;
  fuse(lazy(quotients) = element_div(a, b), lazy(moduli) = abs(b));

  // Two divisions of 2.5 ulps and five roundings; hypot is within 4 ulps.
  const dense exact = tabulate(as.size(), 1, [&](size_t i, size_t) { return widened(as[i]) / widened(bs[i]); });
  CHECK(first_difference(on_host(quotients), exact, scaled(16 * roundoff<T>, magnitudes(exact))) == no_difference);
  const dense sizes = magnitudes(on_host(b));
  CHECK(first_difference(on_host(moduli), sizes, scaled(8 * roundoff<T>, sizes)) == no_difference);
}

}  // namespace functions

// Code as people write it, beside the names of the standard library.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/core.hpp>

#include "support/catch.hpp"

namespace user_styles {

using namespace std;
using floats = std::vector<float>;

TEST_CASE("Kiln's min, max, abs, pow and swap win over the standard library's") {
  kiln::vector<float> x{1, -5, 3};
  kiln::vector<float> y{2, 4, -6};
  const kiln::vector<float>& a = x;
  const kiln::vector<float>& b = y;
  swap(x, y);
  const kiln::vector<float> z =
      min(x, y) + 10 * max(a, b) + 100 * abs(min(a + b, b + a)) + max(a * 0, floor(pow(b, 0)));
  CHECK(z.to_host() == floats{322, 136, 325});
}

TEST_CASE("reductions act as numbers on the host, and as operands on the device") {
  kiln::vector<float> x{3, 4};
  const double tolerance = 5.5;
  const bool converged = norm_2(x) < tolerance && !(norm_2(x) < 1);
  CHECK(converged);
  const bool some_but_not_all = any(x > 3) && !all(x > 3) && all(x > 2) && !any(x > 4);
  CHECK(some_but_not_all);

  double total = sum(x);
  total += sum(x);
  CHECK(total + std::sqrt(sum(x)) == 14.0 + std::sqrt(7.0F));
  CHECK(x(argmax(x)).value() == 4);

  x /= norm_2(x);
  // A root and a quotient are within 3 ulps each.
  CHECK(std::abs(x(0) - 0.6F) <= 6 * 0x1p-24F);
}

TEST_CASE("complex scalars mix with real and complex arrays") {
  using namespace std::complex_literals;
  const kiln::vector<float> x{1, 2};
  kiln::vector<complex<float>> z = 1i * x + 1;
  complex<double> total = 1;
  total += dot(z, z);
  const complex<float> plain = dotu(z, z);
  CHECK(total == 8.0);
  CHECK(plain == complex<float>(-3, 6));
}

TEST_CASE("half values convert like floats, and their sums are made in float") {
  kiln::vector<kiln::half> h{2048, 0.5, 1};
  kiln::half two = h(2);
  two *= 2;
  h(1) = two;
  const float element = h(1);
  const float exact = sum(h);
  const kiln::half rounded = sum(h);
  const double kept = kiln::scalar<kiln::half>(0.25);
  CHECK((element == 2 && exact == 2051 && rounded == 2052 && kept == 0.25));
}

float first_of(const kiln::vector_view<const float>& any_vector) { return any_vector(0); }

TEST_CASE("a function can take any vector as a read-only view") {
  kiln::matrix<float> A{{1, 2}, {3, 4}};
  const kiln::vector<float> x{5};
  CHECK(first_of(x) + first_of(A.row(1)) + first_of(as_const(A).col(1)) == 10);
}

}  // namespace user_styles

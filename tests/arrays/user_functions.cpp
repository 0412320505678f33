// Functions that the user writes in OpenCL C.

#include "checks.hpp"

namespace kiln::test::user_functions {

using std::size_t;

TEST_CASE("a user's function fuses into a product and a reduction") {
  const device_function<float(float, float)> shrink(
      "shrink", "float shrink(float x, float t) { return copysign(fmax(fabs(x) - t, 0.0f), x); }");
  const auto A = whole_numbers<float>(37, 37, 1);
  const dense aa = product(on_host(A), on_host(A));
  const auto shrunk = [&](size_t i, size_t j) {
    return std::copysign(std::max(std::abs(aa(i, j)) - 50, 0.0L), aa(i, j).real());
  };
  vector<float> y(37);
  CHECK(is_one_kernel(lazy(y) = shrink(prod(A, A.col(0)), 50)));
  CHECK(differs(shrink(prod(A, A.col(0)), 50), 37, 1, shrunk) == no_difference);
  CHECK(differs(shrink(prod(A, A), 50), 37, 37, shrunk) == no_difference);
  CHECK(sum(shrink(vector<float>{1, -5, 9}, vector<float>{2, 2, 3})).value() == 3);
}

TEST_CASE("functions with one name do not collide, and may have helpers and other types") {
  using function = device_function<std::int64_t(std::int32_t)>;
  const function twice("f", "#define K 2\nlong k(void) { return K; }\nlong f(int n) { return k() * n; }");
  const function thrice("f", "#define K 3\nlong k(void) { return K; }\nlong f(int n) { return k() * n; }");
  const vector<std::int32_t> n{1, INT32_MAX};
  CHECK((twice(n) + 10 * thrice(n)).to_host() == std::vector<std::int64_t>{32, 32 * std::int64_t{INT32_MAX}});
  CHECK(thrice(n).to_host().at(0) == 3);

  using complex = std::complex<float>;
  const device_function<complex(complex, float, float, float)> mix(
      "mix4", "float2 mix4(float2 z, float a, float b, float c) { return (float2)(z.y + a, z.x + b * c); }");
  const vector<complex> z{{1, 2}, {3, 4}};
  CHECK(mix(z, 10, real(z), 100).to_host() == std::vector<complex>{{12, 101}, {14, 303}});
}

TEST_CASE("a function that does not build is an error at its own line") {
  const device_function<float(float)> broken("broken", "float broken(float x) {\n\n  return x + missing;\n}");
  const vector<float> x{1, 2};
  const std::string message = message_of<build_error>([&] { return broken(x).to_host(); });
  CHECK(contains(message, "missing"));
  CHECK(contains(message, "broken:3:"));
  CHECK((2 * x).to_host() == std::vector<float>{2, 4});
  CHECK_THROWS_AS(device_function<float(float)>("a b", "float a(float x) { return x; }"), error);
}

}  // namespace kiln::test::user_functions

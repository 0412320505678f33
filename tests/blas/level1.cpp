#include "operands.hpp"

namespace kiln::test::blas_level1 {

using namespace blas_operands;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

template <class T>
void check_vector_routines(std::size_t n, int x_stride, int y_stride) {
  CAPTURE(n, x_stride, y_stride);
  const dense x = random_dense<T>(n, 1, 1);
  const dense y = random_dense<T>(n, 1, 2);
  const dense one = filled(1, 1, 1);
  const auto value = [](T found) { return filled(1, 1, widened(found)); };
  const auto first = vector_of<T>(x, x_stride);
  const auto second = vector_of<T>(y, y_stride);

  require(value(blas::dotu(first.view, second.view)), update_of<T>(1, transposed(x), y, 0, one));
  require(value(blas::dotc(first.view, second.view)), update_of<T>(1, changed(op::conjugate_transpose, x), y, 0, one));
  // The root halves the relative error of the sum, and the square doubles it again, with two roundings more.
  const long double norm = blas::nrm2(first.view);
  require(filled(1, 1, norm * norm), update_of<T>(1, changed(op::conjugate_transpose, x), x, 0, one));
  const dense sizes =
      tabulate(1, n, [&](std::size_t, std::size_t i) { return std::abs(x(i).real()) + std::abs(x(i).imag()); });
  require(value(blas::asum(first.view)), update_of<T>(1, sizes, filled(n, 1, 1), 0, one));
  const auto largest =
      std::max_element(sizes.values.begin(), sizes.values.end(), [](wide a, wide b) { return a.real() < b.real(); });
  REQUIRE(blas::iamax(first.view) == (n == 0 ? -1 : largest - sizes.values.begin()));

  blas::swap(first.view, second.view);
  require(first.read(), {y, dense{n, 1}});
  require(second.read(), {x, dense{n, 1}});
  blas::axpy(alpha<T>, first.view, second.view);
  require(second.read(), update_of<T>(widened(alpha<T>), y, one, 1, x));
  blas::copy(vector_of<T>(x, x_stride).view, second.view);
  require(second.read(), {x, dense{n, 1}});

  blas::rot(first.view, second.view, 0.75F, -0.5F);
  require(first.read(), update_of<T>(0.75, y, one, -0.5, x));
  require(second.read(), update_of<T>(0.5, y, one, 0.75, x));

  const auto third = vector_of<T>(x, x_stride);
  blas::scal(alpha<T>, third.view);
  require(third.read(), update_of<T>(widened(alpha<T>), x, one, 0, x));
}

TEST_CASE("level 1 agrees with the host") {
  for (const std::size_t n : {0U, 2U, 37U, 1000U}) {
    check_vector_routines<double>(n, 1, 1);
    check_vector_routines<complex_float>(n, 2, -3);
  }
}

TEMPLATE_TEST_CASE("level 1 agrees with the host in every type", "[.long]", float, double, complex_float,
                   complex_double) {
  for (const std::size_t n : {1U, 5U, 64U, 20001U}) {
    check_vector_routines<TestType>(n, 1, 1);
    check_vector_routines<TestType>(n, -1, 2);
  }
}

TEST_CASE("zero times NaN is NaN to scal, and is not computed by axpy") {
  vector<double> x{1, nan, 3};
  vector<double> y{4, 5, 6};
  blas::axpy(0, x, y);
  CHECK(y.to_host() == std::vector<double>{4, 5, 6});
  blas::scal(0, x);
  CHECK(x(0).value() == 0);
  CHECK(std::isnan(x(1).value()));
}

TEST_CASE("iamax and asum measure by |re| + |im|, and iamax passes over a later NaN") {
  const vector<complex_float> z{{5, 0}, {0, 0}, {3, -3}, {0, 0}, {-3, 3}};
  CHECK(blas::iamax(z.slice(0, 3, 2)) == 1);
  CHECK(blas::asum(z.slice(0, 3, 2)) == 17);
  CHECK(blas::iamax(vector<double>{1, nan, -3, 2}) == 2);
  CHECK(blas::iamax(vector<double>{nan, std::numeric_limits<double>::infinity(), 3}) == 0);
}

TEST_CASE("dsdot sums floats as doubles") {
  CHECK(blas::dsdot(vector<float>{0x1p30F, 1, 1}, vector<float>{1, 1, 2}) == 0x1p30 + 3);
}

TEST_CASE("rotg clears the second element, at any scale") {
  for (const double scale : {1.0, 0x1p1000, 0x1p-1000}) {
    double a = 3 * scale;
    double b = -4 * scale;
    const auto [c, s] = blas::rotg(a, b);
    CHECK(std::array{c, s, a, b} == std::array{-0.6, 0.8, -5 * scale, 1 / -0.6});
  }
  complex_double a{0, 3};
  const auto made = blas::rotg(a, complex_double{4, 0});
  CHECK(std::array<complex_double, 3>{made.c, made.s, a} == std::array<complex_double, 3>{{0.6, {0, 0.8}, {0, 5}}});
}

TEST_CASE("rotmg gives rotm a matrix that clears the second element and keeps the weighted length") {
  for (const auto& [weight_x, weight_y] : {std::pair{2.0, 0.25}, {0.25, 2.0}, {0x1p-80, 0x1p-90}, {3.0, 0x1p70}}) {
    double d1 = weight_x;
    double d2 = weight_y;
    double x1 = 3;
    const blas::modified_rotation<double> h = blas::rotmg(d1, d2, x1, 2.0);
    vector<double> x{3, 3};
    vector<double> y{2, 2};
    blas::rotm(x, y, h);
    // Each of these is fewer than 16 roundings from the inputs.
    const double tolerance = 16 * 0x1p-53;
    const double squared_length = 9 * weight_x + 4 * weight_y;
    CHECK(std::abs(x(0).value() - x1) <= tolerance * std::abs(x1));
    CHECK(std::abs(y(0).value()) <= tolerance * std::sqrt(squared_length / d2));
    CHECK(std::abs(d1 * x1 * x1 - squared_length) <= tolerance * squared_length);
    CHECK((0x1p-24 < std::min(d1, d2) && std::max(d1, d2) < 0x1p24));
  }
}

TEST_CASE("vectors of different sizes are refused by name") {
  vector<double> y{1, 2};
  CHECK(message_of<shape_error>([&] { blas::axpy(1, vector<double>(3), y); }) == "axpy: x has 3 elements and y 2");
}

}  // namespace kiln::test::blas_level1

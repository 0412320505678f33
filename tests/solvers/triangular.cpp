#include "problems.hpp"

namespace kiln::test::triangular_tests {

/// Whatever the solver must not read is NaN, and B lies between guards.
template <class T>
void check_substitution(std::size_t n, std::size_t sides, algorithms::triangular_form form) {
  CAPTURE(n, sides, form.upper, form.unit_diagonal, form.conjugate);
  dense stored = random_dense<T>(n, n, n);
  dense meant{n, n};
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < n; ++i) {
      wide& value = stored(i, j);
      value = widened(rounded<T>(i == j ? value + 2.0L : value / 4.0L));
      const bool is_read = i == j ? !form.unit_diagonal : form.upper == (i < j);
      meant(i, j) = !is_read ? wide(i == j) : form.conjugate ? std::conj(value) : value;
      if (!is_read) value = std::nanl("");
    }
  }
  matrix<T> frame = random_matrix<T>(n + 3, sides + 2, 3);
  const matrix_view<T> B = frame.block(1, 1, n, sides);
  dense expected = on_host(frame);
  const dense b = on_host(B);
  const matrix<T> A = on_device<T>(stored);
  substitute(A, form, B);
  const dense x = on_host(B);
  CHECK(solve_residual<T>(meant, x, b) < threshold);
  for (std::size_t k = 0; k < x.values.size(); ++k) expected(1 + k % n, 1 + k / n) = x.values[k];
  CHECK(first_difference(on_host(frame), expected).empty());
}

algorithms::triangular_form form_number(std::size_t n) { return {n % 2 == 1, n / 2 % 2 == 1, n / 4 % 2 == 1}; }

KILN_SOLVER_TEST(is_stable, "substitution is backward stable, and keeps to its triangle") {
  for (std::size_t form = 0; form < 8; ++form) {
    for (const std::size_t sides : {1U, 16U, 31U}) check_substitution<TestType>(21, sides, form_number(form));
  }
  for (std::size_t k = 0; k < edge_sizes.size(); ++k) check_substitution<TestType>(edge_sizes[k], 9, form_number(k));
  for (const std::size_t sides : {1U, 9U}) check_substitution<TestType>(270, sides, form_number(5));
}

TEMPLATE_TEST_CASE("so is a chain of groups, for few right-hand sides", "[.][thorough][cooperative]", float,
                   complex_double) {
  const with_rows use("chained");
  REQUIRE(algorithms::kernel<primitives::chained_substitution>(default_context(), detail::element_type_of<TestType>));
  for (std::size_t form = 0; form < 8; ++form) check_substitution<TestType>(139 + form, 1 + form, form_number(form));
}

TEMPLATE_TEST_CASE("substitution is backward stable in every type and kernel", "[.long]", float, double, complex_float,
                   complex_double) {
  const with_groups_of use(GENERATE(1U, 64U, 256U));
  check_substitution<TestType>(30, 5000, form_number(5));
  for (std::size_t k = 0; k < more_sizes.size(); ++k) {
    for (const std::size_t sides : {1U, 17U, 130U})
      check_substitution<TestType>(more_sizes[k], sides, form_number(k + sides));
  }
}

KILN_SOLVER_TEST(divides_by_any,
                 "substitution divides by any diagonal, and keeps an infinity from the rows before it") {
  using T = TestType;
  using limits = limits_of<T>;
  const wide phase = is_complex<T> ? wide(1, 1) : wide(1);
  const long double largest = std::ldexp(1.5L, limits::max_exponent - 1);
  const std::vector<std::pair<long double, long double>> pivots_and_sides{
      {largest, largest}, {2, largest}, {limits::min(), 1}, {limits::min(), limits::min()}};
  for (const auto& [pivot, side] : pivots_and_sides) {
    matrix<T> X{{rounded<T>(side * phase)}};
    const matrix<T> A{{rounded<T>(pivot * phase)}};
    substitute(A, algorithms::lower_triangle, X);
    CHECK(std::abs(on_host(X)(0) / (side / pivot) - 1.0L) <= 4 * roundoff<T>);
  }
  const matrix<T> A = on_device<T>(difference(random_dense<T>(21, 21, 1), scaled(-9, unit_matrix(21))));
  dense b = random_dense<T>(21, 2, 2);
  matrix<T> clean = on_device<T>(b);
  b(13, 1) = std::numeric_limits<long double>::infinity();
  matrix<T> spoilt = on_device<T>(b);
  substitute(A, algorithms::lower_triangle, clean);
  substitute(A, algorithms::lower_triangle, spoilt);
  CHECK(first_difference(on_host(spoilt.col(0)), on_host(clean.col(0))) == "");
  CHECK(first_difference(on_host(spoilt.block(0, 1, 13, 1)), on_host(clean.block(0, 1, 13, 1))) == "");
}

TEMPLATE_TEST_CASE("substitution with unbounded exponents is backward stable", "[.][thorough]", float, complex_double) {
  using T = TestType;
  constexpr std::size_t n = 300;
  const with_groups_of use(GENERATE(1U, 256U));
  const matrix<T> A = on_device<T>(difference(random_dense<T>(n, n, 1), scaled(-9, unit_matrix(n))));
  const matrix<T> B = random_matrix<T>(n, 3, 2);
  const dense a = on_host(A);
  for (const bool is_upper : {false, true}) {
    CAPTURE(is_upper);
    matrix<T> X = B;  // NOLINT(performance-unnecessary-copy-initialization): it is written below
    detail::substitute_unbounded(detail::access::ref(A), is_upper, detail::access::ref(X));
    const dense meant =
        tabulate(n, n, [&](std::size_t i, std::size_t j) { return i == j || is_upper == (i < j) ? a(i, j) : 0; });
    CHECK(solve_residual<T>(meant, on_host(X), on_host(B)) < threshold);
  }
}

TEST_CASE("solve substitutes in a triangle, and ignores the rest") {
  const double nan = std::nan("");
  const matrix<double> A{{2, nan, nan}, {1, 4, nan}, {-1, 3, 5}};
  CHECK(solve(lower(A), vector<double>{2, 9, 20}).to_host() == std::vector<double>{1, 2, 3});
  CHECK(solve(trans(lower(A)), vector<double>{1, 17, 15}).to_host() == std::vector<double>{1, 2, 3});
  CHECK(refuses_with("infinity in column 1,", [&] { solve(upper(A), vector<double>(3)); }));
  CHECK(refuses_with("singular: column 1 ", [] { solve(lower(matrix<double>{{1, 7}, {2, 0}}), vector<double>(2)); }));
}

}  // namespace kiln::test::triangular_tests

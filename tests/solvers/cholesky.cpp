#include "problems.hpp"

namespace kiln::test::cholesky_tests {

/// Hermitian, with enough on the diagonal to stay definite when it is rounded to `T`.
template <class T>
dense definite(family kind, std::size_t n) {
  const dense a = member_of<T>(kind, n, n);
  return tabulate(n, n, [&](std::size_t i, std::size_t j) {
    const wide mean = (a(i, j) + std::conj(a(j, i))) / 2.0L;
    if (i != j) return mean;
    if (kind == family::hilbert) return mean + 8 * n * roundoff<T>;
    return wide(2 * std::sqrt(n + 1.0L) * (kind == family::graded ? std::pow(1e-6L, 1.0L * i / n) : 1));
  });
}

template <class T>
void check_cholesky(family kind, std::size_t n) {
  CAPTURE(kind, n);
  const dense a = on_host(on_device<T>(definite<T>(kind, n)));
  const dense half = tabulate(n, n, [&](std::size_t i, std::size_t j) { return i >= j ? a(i, j) : std::nanl(""); });
  const cholesky_factors<T> factors =
      cholesky(lower(on_device<T>(half)), kind == family::hilbert ? condition_check::off : condition_check::on);
  const dense l = on_host(factors.L());
  const dense u = adjoint(l);
  CHECK(is_upper_triangular(u));
  CHECK(factor_residual<T>(a, l, u) < threshold);
  const matrix<T> B = random_matrix<T>(n, 11, 5);
  CHECK(solve_residual<T>(a, on_host(factors.solve(B)), on_host(B)) < threshold);
}

template <class T>
void check_refusals() {
  const dense regular = on_host(on_device<T>(definite<T>(family::random, 150)));
  for (const std::size_t col : {0U, 37U, 64U, 128U, 149U}) {
    const std::string place = "column " + std::to_string(col);
    dense a = regular;
    a(col, col) = 0;
    const matrix<T> A = on_device<T>(a);
    CHECK(refuses_with("not positive definite: " + place + " ", [&] { cholesky(lower(A)); }));
    CHECK(first_difference(on_host(A), a).empty());
    for (const long double poison : {std::nanl(""), std::numeric_limits<long double>::infinity()}) {
      a = regular;
      a(col, col / 2) = poison;
      CHECK(refuses_with("infinity in row or " + place + ",", [&] { cholesky(lower(on_device<T>(a))); }));
    }
  }
}

TEST_CASE("Cholesky is backward stable, and reads one triangle") {
  for (const std::size_t n : {9U, 150U}) check_cholesky<double>(family::random, n);
}

template <class T>
void check_edges() {
  for (const std::size_t n : edge_sizes) check_cholesky<T>(family::random, n);
  for (const std::size_t n : {6U, 33U, 129U}) check_cholesky<T>(family::graded, n);
  for (const std::size_t n : {6U, 33U, 129U}) check_cholesky<T>(family::hilbert, n);
}

TEST_CASE("Cholesky is backward stable on each side of every block", "[.][thorough]") {
  check_edges<double>();
  check_edges<complex_float>();
  const with_groups_of others(default_context().device().is_gpu() ? 1 : 256);
  check_edges<double>();
}

TEMPLATE_TEST_CASE("Cholesky is backward stable in every type and kernel", "[.long]", float, double, complex_float,
                   complex_double) {
  const with_groups_of use(GENERATE(1U, 64U, 256U));
  for (const std::size_t n : edge_sizes) check_cholesky<TestType>(family::graded, n);
  for (const std::size_t n : more_sizes) check_cholesky<TestType>(family::random, n);
  for (const std::size_t n : {12U, 64U, 257U}) check_cholesky<TestType>(family::hilbert, n);
  check_refusals<TestType>();
}

KILN_SOLVER_TEST(names_column, "Cholesky names the column that is indefinite or not finite") {
  check_refusals<TestType>();
}

TEST_CASE("a border of probes that starts a new block leaves the factor whole", "[.][thorough]") {
  check_cholesky<double>(family::random, 640);
}

template <class T>
void check_mirror_images() {
  const dense regular = on_host(on_device<T>(definite<T>(family::graded, 70)));
  const dense expected = on_host(cholesky(lower(on_device<T>(regular))).L());
  const auto changed = [&](std::size_t i, std::size_t j, wide by) {
    dense a = regular;
    a(i, j) += by * std::sqrt(regular(i, i).real() * regular(j, j).real());
    return on_device<T>(a);
  };
  for (const auto& [i, j] : {std::pair{0U, 1U}, {3U, 69U}, {31U, 32U}, {40U, 50U}, {68U, 69U}}) {
    const std::size_t row = i, col = j;
    CAPTURE(row, col);
    CHECK(first_difference(on_host(cholesky(changed(row, col, 100 * roundoff<T>)).L()), expected).empty());
    // The manual lets `fast` products leave the triangles of floats some units of 2^-10 apart.
    const bool is_coarse = default_context().accuracy() == accuracy::fast && roundoff<T> > roundoff<double>;
    for (const long double by : {std::sqrt(is_coarse ? 0x1p-10L : roundoff<T>), std::nanl("")})
      CHECK(
          refuses_with("row " + std::to_string(row) + " is not the mirror", [&] { cholesky(changed(row, col, by)); }));
  }
  if constexpr (is_complex<T>)
    CHECK(refuses_with("column 33 has an imaginary", [&] { cholesky(changed(33, 33, {0, 0.01L})); }));
  // A transposed view is read in another way.
  const matrix<T> turned = on_device<T>(transposed(regular));
  const auto from_view = cholesky(trans(turned));
  CHECK(first_difference(on_host(from_view.L()), expected).empty());
}

KILN_SOLVER_TEST(compares_triangles, "Cholesky compares the triangles in the scale of their diagonal") {
  check_mirror_images<TestType>();
}

TEMPLATE_TEST_CASE("Cholesky compares the triangles in every type and kernel", "[.long]", float, double, complex_float,
                   complex_double) {
  const with_groups_of use(GENERATE(1U, 64U, 256U));
  check_mirror_images<TestType>();
}

TEST_CASE("Cholesky takes one triangle only if it is named, or the upper one is zero") {
  const matrix<double> A{{4, 3}, {2, 10}};
  CHECK(refuses_with("not symmetric", [&] { cholesky(A); }));
  CHECK(refuses_with("upper(A)", [] { cholesky(matrix<double>{{4, 2}, {0, 10}}); }));
  const std::vector<double> expected{2, 1, 0, 3};
  CHECK(cholesky(lower(A)).L().to_host() == expected);
  CHECK(cholesky(upper(trans(A))).L().to_host() == expected);
  CHECK(cholesky(matrix<double>{{4, 0}, {2, 10}}).L().to_host() == expected);
}

TEMPLATE_TEST_CASE("Cholesky takes a product whose triangles differ by rounding", "[.][thorough]", float, double,
                   complex_float, complex_double) {
  using T = TestType;
  const matrix<T> A = random_matrix<T>(100, 300, 1);
  const matrix<T> S = on_device<T>(definite<T>(family::random, 300));
  const matrix<T> M = prod(prod(A, S), herm(A));
  const dense m = on_host(M);
  REQUIRE(!first_difference(m, adjoint(m)).empty());
  const dense l = on_host(cholesky(M).L());
  CHECK(factor_residual<T>(m, l, adjoint(l)) < threshold);
}

void check_large_pivot() {
  const matrix<double> A{{1.6e308, 8e307}, {8e307, 8e307}};
  const dense l = on_host(cholesky(lower(A)).L());
  CHECK(factor_residual<double>(on_host(A), l, adjoint(l)) < threshold);
}

TEST_CASE("a pivot whose inverse is subnormal gives the right factor") { check_large_pivot(); }

TEST_CASE("a pivot whose inverse is subnormal gives the right factor in every kernel", "[.][thorough]") {
  const with_groups_of use(GENERATE(1U, 256U));
  check_large_pivot();
}

}  // namespace kiln::test::cholesky_tests

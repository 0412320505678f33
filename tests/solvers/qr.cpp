#include "problems.hpp"

namespace kiln::test::qr_tests {

template <class T>
long double departure_from_orthonormal(const dense& q) {
  return one_norm(difference(unit_matrix(q.cols), product(adjoint(q), q))) / (q.rows * roundoff<T>);
}

/// |A^H (b - A x)| / (rows |A| (|b| + |A| |x|) u), which is small only at the least-squares solution.
template <class T>
long double gradient_residual(const dense& a, const dense& x, const dense& b) {
  const long double norm = one_norm(a);
  return one_norm(product(adjoint(a), difference(b, product(a, x)))) /
         (a.rows * norm * (one_norm(b) + norm * one_norm(x)) * roundoff<T>);
}

template <class T>
void check_qr(const dense& given, bool has_full_rank) {
  CAPTURE(given.rows, given.cols);
  const matrix<T> A = on_device<T>(given);
  const dense a = on_host(A);
  const qr_factors<T> factors = qr(A);
  const dense q = on_host(factors.Q());
  const dense r = on_host(factors.R());
  CHECK(is_upper_triangular(r));
  CHECK(factor_residual<T>(a, q, r) < threshold);
  CHECK(departure_from_orthonormal<T>(q) < threshold);
  if (!has_full_rank) return;
  const matrix<T> B = random_matrix<T>(a.rows, 11, 5);
  CHECK(gradient_residual<T>(a, on_host(factors.solve(B)), on_host(B)) < threshold);
}

template <class T>
void check_shapes() {
  // Past 1024 rows, several groups share a panel.
  for (const std::size_t rows : {100U, 1024U, 1025U, 1300U}) check_qr<T>(member_of<T>(family::random, rows, 37), true);
  for (const std::size_t rows : {2U, 33U, 130U}) check_qr<T>(member_of<T>(family::random, rows, 150), false);
  for (const std::size_t n : {6U, 33U, 129U}) {
    check_qr<T>(member_of<T>(family::graded, 2 * n, n), true);
    check_qr<T>(member_of<T>(family::hilbert, n, n), false);
  }
  check_qr<T>(unit_matrix(40), true);
}

template <class T>
void check_refusals() {
  const dense regular = random_dense<T>(90, 70, 1);
  const matrix<T> B = random_matrix<T>(90, 11, 5);
  for (const std::size_t col : {0U, 37U, 69U}) {
    const std::string place = "column " + std::to_string(col);
    dense a = regular;
    for (std::size_t i = 0; i < a.rows; ++i) a(i, col) = col == 0 ? 0 : a(i, 3) / 3.0L - a(i, col - 1);
    check_qr<T>(a, false);
    CHECK(refuses_with("precision, " + place + " ", [&] { qr(on_device<T>(a)).solve(B); }));
    for (const long double poison : {std::nanl(""), std::numeric_limits<long double>::infinity()}) {
      a = regular;
      a(20, col) = poison;
      CHECK(refuses_with("infinity in " + place + ",", [&] { qr(on_device<T>(a)); }));
    }
  }
}

TEST_CASE("QR is backward stable") { check_qr<double>(member_of<double>(family::random, 90, 70), true); }

template <class T>
void check_edges() {
  for (const std::size_t n : edge_sizes) check_qr<T>(member_of<T>(family::random, n, n), true);
  check_shapes<T>();
}

TEST_CASE("QR is backward stable on each side of every block", "[.][thorough]") {
  check_edges<double>();
  check_edges<complex_float>();
  const with_groups_of others(default_context().device().is_gpu() ? 1 : 256);
  check_edges<double>();
}

TEMPLATE_TEST_CASE("QR is backward stable whether its groups cooperate or stall", "[.][thorough][cooperative]", double,
                   complex_float) {
  const with_rows use("chained");
  for (const std::size_t rows : {41U, 64U}) check_qr<TestType>(member_of<TestType>(family::random, rows, 11), true);
}

TEMPLATE_TEST_CASE("QR is backward stable in every type and kernel", "[.long]", float, double, complex_float,
                   complex_double) {
  const with_groups_of use(GENERATE(1U, 64U, 256U));
  for (const std::size_t n : edge_sizes) check_qr<TestType>(member_of<TestType>(family::graded, n, n), false);
  for (const std::size_t n : more_sizes) check_qr<TestType>(member_of<TestType>(family::random, n + 9, n), true);
  check_qr<TestType>(member_of<TestType>(family::random, 50000, 5), true);
  check_shapes<TestType>();
  check_refusals<TestType>();
}

KILN_SOLVER_TEST(names_column, "QR names the column that is dependent or not finite") { check_refusals<TestType>(); }

KILN_SOLVER_TEST(spans_range, "QR takes columns from both ends of the range") {
  using limits = std::numeric_limits<detail::real_type_of<TestType>>;
  dense a = random_dense<TestType>(9, 4, 2);
  for (std::size_t i = 0; i < a.rows; ++i) {
    a(i, 1) *= limits::max() / 16;
    a(i, 2) *= limits::min() / limits::epsilon();
  }
  const qr_factors<TestType> factors = qr(on_device<TestType>(a));
  const dense error = difference(a, product(on_host(factors.Q()), on_host(factors.R())));
  for (std::size_t j = 0; j < a.cols; ++j)
    CHECK(column_norm(error, j) / (a.rows * column_norm(a, j) * roundoff<TestType>) < threshold);
  CHECK(departure_from_orthonormal<TestType>(on_host(factors.full_Q())) < threshold);
}

KILN_SOLVER_TEST(finds_shortest, "lstsq gives a wide system its shortest solution") {
  for (const std::size_t rows : {3U, 40U, 131U}) {
    CAPTURE(rows);
    // The shortest solution is the one in the span of the rows. Twice as wide as high, A has a condition below 10.
    const dense a = random_dense<TestType>(rows, 2 * rows + 5, rows);
    const dense shortest = product(adjoint(a), random_dense<TestType>(rows, 11, 7));
    const dense x = on_host(lstsq(on_device<TestType>(a), on_device<TestType>(product(a, shortest))));
    CHECK(one_norm(difference(x, shortest)) / (10 * one_norm(shortest) * roundoff<TestType>) < threshold);
  }
  const matrix<TestType> repeated{{1, 2, 3}, {2, 4, 6}};
  CHECK(refuses_with("precision, row 1 ", [&] { lstsq(repeated, random_matrix<TestType>(2, 11, 1)); }));
}

}  // namespace kiln::test::qr_tests

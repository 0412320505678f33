#include "problems.hpp"

namespace kiln::test::interface_tests {

using values = std::vector<double>;

/// The small systems here have conditions below 100.
bool is_near(const values& actual, const values& expected) {
  return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(),
                    [](double a, double b) { return std::abs(a - b) <= 100 * threshold * roundoff<double>; });
}

TEST_CASE("a zero in the corner is pivoted away") {
  const matrix<double> A{{0, 1}, {1, 0}};
  CHECK(solve(A, vector<double>{3, 4}).to_host() == values{4, 3});
  CHECK(inverse(A).to_host() == values{0, 1, 1, 0});
  CHECK(det(A) == -1);
}

TEST_CASE("solvers take views, expressions, either layout and integers") {
  const matrix<double, row_major> A{{4, 1}, {2, 3}};
  const vector<double> b{6, 8};
  CHECK(is_near(solve(A, b).to_host(), {1, 2}));
  CHECK(is_near(solve(trans(A), b.slice(1, 2, -1)).to_host(), {1.2, 1.6}));
  CHECK(is_near(solve(2 * A, 2 * b).to_host(), {1, 2}));
  CHECK(is_near(solve(matrix<std::int32_t>{{4, 1}, {2, 3}}, b).to_host(), {1, 2}));
  const matrix<double, row_major> X = solve(A, matrix<double, row_major>{{6, 4}, {8, 2}});
  CHECK(is_near(X.to_host(), {1, 1, 2, 0}));
  CHECK(is_near(cholesky(upper(matrix<double>{{4, 2}, {99, 10}})).L().to_host(), {2, 1, 0, 3}));
  CHECK(is_near(lstsq(matrix<double>{{1, 0}, {1, 1}, {1, 2}}, vector<double>{1, 2, 6}).to_host(), {0.5, 2.5}));
  CHECK(A.to_host() == values{4, 1, 2, 3});
  CHECK(b.to_host() == values{6, 8});
}

TEST_CASE("factors outlive their matrix, and assigning them changes no copy") {
  matrix<double> A{{2, 0}, {0, 4}};
  lu_factors<double> first = lu(A);
  const lu_factors<double> copy = first;
  A = matrix<double>{{1, 0}, {0, 1}};
  first = lu(A);
  CHECK(first.solve(vector<double>{2, 4}).to_host() == values{2, 4});
  CHECK(copy.solve(vector<double>{2, 4}).to_host() == values{1, 1});
}

TEST_CASE("determinants keep their sign and their range") {
  CHECK(det(matrix<double>{{1, 2}, {2, 4}}) == 0);
  CHECK(log_det(matrix<double>{{1, 2}, {2, 4}}).sign == 0);
  CHECK(log_det(matrix<double>{{1, 2}, {2, 4}}).log_abs == -std::numeric_limits<double>::infinity());
  CHECK(det(matrix<double>{{0, 0x1p900, 0}, {0x1p900, 0, 0}, {0, 0, 0x3p-1000}}) == -0x3p800);
  const log_determinant<double> huge = log_det(matrix<double>{{0x1p900, 0}, {0, -0x1p900}});
  CHECK(is_near({huge.sign, huge.log_abs / 1800}, {-1, std::log(2.0)}));
  CHECK(det(matrix<complex_float>{{0, {0, 2}}, {{3, 0}, 1}}) == complex_float(0, -6));
  CHECK(refuses_with("infinity in column 1", [] { det(matrix<double>{{0, 1}, {0, std::nan("")}}); }));
}

TEST_CASE("an inverse has a small residual") {
  const matrix<double> A = random_matrix<double>(150, 150, 1);
  CHECK(solve_residual<double>(on_host(A), on_host(inverse(A)), unit_matrix(150)) < threshold);
}

TEST_CASE("empty systems have empty solutions") {
  const matrix<double> none;
  CHECK(solve(none, vector<double>()).empty());
  CHECK(solve(lower(none), vector<double>()).empty());
  CHECK(cholesky(none).solve(vector<double>()).empty());
  CHECK(inverse(none).empty());
  CHECK(det(none) == 1);
  CHECK(solve(matrix<double>{{1, 0}, {0, 1}}, matrix<double>(2, 0)).rows() == 2);
  CHECK(lstsq(matrix<double>(3, 0), vector<double>(3)).empty());
  CHECK(lstsq(matrix<double>(0, 3), vector<double>()).to_host() == values{0, 0, 0});
}

TEST_CASE("shapes that do not fit are named") {
  const matrix<double> tall{{1, 0}, {0, 1}, {1, 1}};
  const vector<double> b(4);
  CHECK(contains(message_of<shape_error>([&] { solve(tall, b); }), "not 3x2; lstsq"));
  CHECK(contains(message_of<shape_error>([&] { cholesky(tall); }), "not 3x2"));
  CHECK(contains(message_of<shape_error>([&] { solve(lower(tall), b); }), "not 3x2"));
  CHECK(contains(message_of<shape_error>([&] { lstsq(tall, b); }), "3x2 needs a right-hand side with 3 rows, not 4x1"));
  CHECK(contains(message_of<shape_error>([&] { qr(matrix<double>(2, 3)).solve(b); }), "use lstsq"));
}

TEST_CASE("a factorisation waits once, and solving with it does not") {
  const matrix<double> A = on_device<double>(unit_matrix(150));
  const matrix<double> B = random_matrix<double>(150, 11, 1);
  const auto waits_of = [&](const auto& factor) {
    const auto before = A.context().activity().waits;
    const matrix<double> X = factor().solve(B);
    return A.context().activity().waits - before;
  };
  CHECK(waits_of([&] { return lu(A); }) == 1);
  CHECK(waits_of([&] { return cholesky(A); }) == 1);
  CHECK(waits_of([&] { return qr(A); }) == 1);
}

}  // namespace kiln::test::interface_tests

#include "problems.hpp"

namespace kiln::test::conditioning_tests {

dense hilbert(std::size_t n) { return member_of<double>(family::hilbert, n, n); }

/// Of a ring, or of a complete graph, with weights that are not exact.
dense laplacian(std::size_t n, bool is_complete) {
  return tabulate(n, n, [=](std::size_t i, std::size_t j) {
    if (i == j) return is_complete ? 0.1L * (n - 1) : 0.2L;
    return is_complete || (i + 1) % n == j || (j + 1) % n == i ? -0.1L : 0;
  });
}

/// For a side that 4 divides. Its rank is 3.
dense magic_square(std::size_t n) {
  return tabulate(n, n, [n](std::size_t i, std::size_t j) {
    const std::size_t count = i * n + j + 1;
    return static_cast<long double>((i + 1) % 4 / 2 == (j + 1) % 4 / 2 ? n * n + 1 - count : count);
  });
}

template <class T>
long double error_in_solving(const matrix<T>& A, const auto& solver) {
  const matrix<T> X = random_matrix<T>(A.cols(), 1, 9);
  const dense x = on_host(X);
  return one_norm(difference(on_host(solver(A, on_device<T>(product(on_host(A), x), A.context()))), x)) / one_norm(x);
}

constexpr auto by_lu = [](const auto& A, const auto& B) { return solve(A, B); };
constexpr auto by_cholesky = [](const auto& A, const auto& B) { return cholesky(A).solve(B); };
constexpr auto by_qr = [](const auto& A, const auto& B) { return lstsq(A, B); };

template <class T>
void check_singular(const matrix<T>& A) {
  CHECK(refuses_with("singular", [&] { lu(A); }));
  CHECK(refuses_with("rank-deficient", [&] { lstsq(A, random_matrix<T>(A.rows(), 1, 1)); }));
}

template <class T>
void check_semidefinite(const matrix<T>& A) {
  const std::string message = message_of<numerical_error>([&] { cholesky(A); });
  CAPTURE(message);
  CHECK((contains(message, "singular") || contains(message, "not positive definite")));
}

template <class T>
void check_deficient_products(std::size_t n, std::uint64_t seed) {
  CAPTURE(n, seed);
  const matrix<T> X = random_matrix<T>(n, n - 1, seed);
  check_singular<T>(prod(X, random_matrix<T>(n - 1, n, seed + 1000)));
  check_semidefinite<T>(prod(X, herm(X)));
}

TEST_CASE("a matrix that only rounding keeps from being singular is refused") {
  for (const double scale : {1.0, 0.1}) {
    const matrix<double> A = on_device<double>(scaled(scale, on_host(matrix<double>{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}})));
    CHECK(refuses_with("singular", [&] { solve(A, vector<double>{1, 0, 0}); }));
    CHECK(refuses_with("column 2 ", [&] { inverse(A); }));
    CHECK(std::abs(det(A)) < 1e3 * roundoff<double>);
  }
}

TEST_CASE("every solver refuses the classic singular matrices", "[.][thorough]") {
  check_singular(on_device<double>(magic_square(8)));
  check_singular(on_device<double>(hilbert(14)));
  check_semidefinite(on_device<double>(hilbert(13)));
  check_semidefinite(on_device<double>(laplacian(30, false)));
}

TEST_CASE("no pivot need be small in a matrix that is refused", "[.][thorough]") {
  // The inverse has elements up to 2^68.
  const dense steep = tabulate(70, 70, [](std::size_t i, std::size_t j) { return i == j ? 1 : i > j ? -1 : 0; });
  check_singular(on_device<double>(steep));
  check_singular(on_device<double>(transposed(steep)));
  CHECK(refuses_with("singular", [&] { cholesky(on_device<double>(product(steep, transposed(steep)))); }));
  // Substitution is exact in it all the same.
  const dense ones = tabulate(70, 1, [](std::size_t, std::size_t) { return 1; });
  const matrix<double> A = on_device<double>(steep);
  CHECK(first_difference(on_host(solve(lower(A), on_device<double>(product(steep, ones)))), ones).empty());
}

TEST_CASE("an ill-conditioned matrix that leaves some digits is solved", "[.][thorough]") {
  // Its condition number is 1.6e13.
  const matrix<double> A = on_device<double>(hilbert(10));
  CHECK(error_in_solving(A, by_lu) < 1.6e13L * roundoff<double>);
  CHECK(error_in_solving(A, by_cholesky) < 1.6e13L * roundoff<double>);
  CHECK(error_in_solving(A, by_qr) < 1.6e13L * roundoff<double>);
}

TEST_CASE("growing pivots are made good, or refused", "[.][thorough]") {
  const auto wilkinson = [](std::size_t n) {
    return on_device<double>(tabulate(n, n, [n](std::size_t i, std::size_t j) {
      return i == j || j == n - 1 ? 1 : i > j ? -1 : 0;
    }));
  };
  CHECK(error_in_solving(wilkinson(45), by_lu) < 45 * threshold * roundoff<double>);
  CHECK(refuses_with("unstable", [&] { lu(wilkinson(100)); }));
}

TEST_CASE("without the check, a nearly singular matrix serves inverse iteration") {
  const matrix<double> A{{1, 1}, {1, 1 + 0x1p-51}};
  const vector<double> b{1, 0};
  const dense expected = on_host(vector<double>{0x1p51 + 1, -0x1p51});
  CHECK(refuses_with("singular to working precision: column 1 ", [&] { solve(A, b); }));
  CHECK(refuses_with("singular to working precision: column 1 ", [&] { cholesky(A); }));
  CHECK(first_difference(on_host(solve(A, b, condition_check::off)), expected).empty());
  CHECK(first_difference(on_host(inverse(A, condition_check::off).col(0)), expected).empty());
  CHECK(first_difference(on_host(cholesky(A, condition_check::off).solve(b)), expected, 2).empty());
  CHECK(refuses_with("has no pivot", [] { lu(matrix<double>{{1, 1}, {1, 1}}, condition_check::off); }));
}

TEST_CASE("a column that is a small difference of large ones is dependent") {
  const dense a = tabulate(25, 3, [](std::size_t i, std::size_t j) {
    return j == 0 ? 1.0L : j == 1 ? 2000.0L + i : i;
  });
  CHECK(refuses_with("precision, column 2 ", [&] { lstsq(on_device<double>(a), random_matrix<double>(25, 11, 1)); }));
  CHECK(refuses_with("precision, row 2 ",
                     [&] { lstsq(on_device<double>(transposed(a)), random_matrix<double>(3, 11, 1)); }));
}

TEST_CASE("a polynomial of degree 10 is fitted on the interval of NIST's Filip problem", "[.][thorough]") {
  const dense a = tabulate(82, 11, [](std::size_t i, std::size_t j) { return std::pow(-8.78L + 5.65L * i / 81, j); });
  const matrix<double> A = on_device<double>(a);
  // These coefficients give every column the same weight, and so the condition is below 1e10.
  const dense x = tabulate(11, 1, [&](std::size_t j, std::size_t) { return 1 / column_norm(a, j); });
  const dense found = on_host(lstsq(A, on_device<double>(product(on_host(A), x))));
  CHECK(first_difference(found, x, scaled(1e10L * threshold * roundoff<double>, x)).empty());
}

TEMPLATE_TEST_CASE("singular matrices are refused at every size", "[.][thorough]", float, double, complex_float,
                   complex_double) {
  using T = TestType;
  for (const std::size_t n : {2U, 3U, 4U, 7U, 20U, 65U, 200U}) {
    for (std::uint64_t seed = 0; seed < (n < 100 ? 25 : 4); ++seed) check_deficient_products<T>(n, seed);
  }
  for (const std::size_t n : {4U, 12U, 100U, 384U}) {
    CAPTURE(n);
    check_singular(on_device<T>(magic_square(n)));
    for (const bool is_complete : {false, true}) {
      check_singular(on_device<T>(laplacian(n, is_complete)));
      check_semidefinite(on_device<T>(laplacian(n, is_complete)));
    }
  }
  const dense a = product(random_dense<T>(20, 19, 1), random_dense<T>(19, 20, 2));
  const matrix<T> badly_scaled = on_device<T>(tabulate(20, 20, [&](std::size_t i, std::size_t j) {
    return a(i, j) * std::ldexp(1.0L, static_cast<int>(i * 7 % 40 + j * 11 % 40));
  }));
  check_singular(badly_scaled);
}

TEST_CASE("large matrices of floats are told apart", "[.long]") {
  for (const std::size_t n : {1000U, 2048U, 4000U}) {
    CAPTURE(n);
    check_deficient_products<float>(n, n);
    const matrix<float> complete = identity<float>(n) * static_cast<float>(n) - 1;
    check_singular(complete);
    check_semidefinite(complete);
    // The condition number of a random matrix is seldom above 100 n, beyond what its mean adds. That is too much for
    // the three digits of `fast`.
    context where = default_context();
    if (where.accuracy() == accuracy::fast) where = context(where.device());
    for (const matrix<float>& A :
         {random_matrix<float>(n, n, n, where), matrix<float>(random_uniform<float>(n, n, n, where))}) {
      CHECK(error_in_solving(A, by_lu) < threshold * 100 * n * roundoff<float>);
      CHECK(error_in_solving(A, by_qr) < threshold * 100 * n * roundoff<float>);
    }
  }
}

}  // namespace kiln::test::conditioning_tests

#include "entries.hpp"

namespace kiln::test::banded_tests {

/// Random elements, with NaN in the corners that stand for none.
template <class T>
std::vector<T> random_bands(std::size_t n, std::size_t below, std::size_t above) {
  const std::size_t height = below + above + 1;
  std::vector<T> bands = random_values<T>(height * n, n + below);
  for (std::size_t k = 0; k < bands.size(); ++k) {
    const std::size_t shifted_row = k % height + k / height;
    if (shifted_row < above || shifted_row >= n + above) bands[k] = not_a_number;
  }
  return bands;
}

/// Each column's |b - A x| / (|A| |x| u) in the largest elements, held to LAPACK's limit of 30.
template <class T>
void check_solution(const std::vector<T>& bands, std::size_t n, std::size_t below, std::size_t above,
                    const context& where, std::size_t sides = 2) {
  CAPTURE(n, below, above);
  const std::size_t height = below + above + 1;
  entries<T> A{n, n};
  for (std::size_t k = 0; k < bands.size(); ++k) {
    const std::size_t shifted_row = k % height + k / height;
    if (shifted_row >= above && shifted_row < n + above) A.add(shifted_row - above, k / height, bands[k]);
  }
  const auto B = random_matrix<T, row_major>(n, sides, 3, where);
  const dense X = on_host(solve_banded(below, above, matrix<T>(height, n, bands, where), B));
  dense bound{n, sides};
  for (std::size_t side = 0; side < sides; ++side) {
    long double largest = 0;
    for (std::size_t i = 0; i < n; ++i) largest = std::max(largest, std::abs(X(i, side)));
    REQUIRE(std::isfinite(largest));
    for (std::size_t i = 0; i < n; ++i) bound(i, side) = 30 * roundoff<T> * largest;
  }
  dense limit = A.times(bound, true);
  std::fill(
      limit.values.begin(), limit.values.end(),
      *std::max_element(limit.values.begin(), limit.values.end(), [](wide a, wide b) { return a.real() < b.real(); }));
  CHECK(first_difference(A.times(X), on_host(B), limit) == no_difference);
}

TEST_CASE("banded solves pivot, for any band") {
  const context& where = context_shaped(GENERATE(false, true));
  const auto check = [&]<class T>(T, std::size_t n, std::size_t below, std::size_t above) {
    check_solution(random_bands<T>(n, below, above), n, below, above, where);
  };
  for (const std::size_t n : {1U, 2U, 3U, 17U, 18U, 19U, 54U, 55U, 5001U}) check(0.0, n, 1, 1);
  for (const std::size_t n : {4U, 64U, 1001U}) check(0.0, n, 3, 3);
  check(0.0, 40, 0, 0);
  check(0.0, 20, 2, 0);
  check(0.0, 20, 0, 2);
  check(0.0, 300, 40, 33);
  check(complex_float(), 1000, 1, 1);
  check(complex_float(), 100, 9, 7);
}

TEST_CASE("many items share a narrow band") {
  const context& where = many_item_context();
  const auto kind_for = [&](const matrix<double>& bands) {
    const explanation run = traced([&] { lu_banded(1, 1, bands); }, where);
    const auto eliminates = [](const explanation::kernel& each) { return each.kind == "band_elimination"; };
    return std::any_of(run.kernels.begin(), run.kernels.end(), eliminates) ? "band_elimination"
                                                                           : run.kernels.at(1).kind;
  };
  std::vector<double> bands;
  for (int j = 0; j < 3000; ++j) bands.insert(bands.end(), {-1, 2, -1});
  CHECK(kind_for(matrix<double>(3, 3000, bands, where)) == "band_reduction");
  CHECK(kind_for(matrix<double>(3, 3000, random_bands<double>(3000, 1, 1), where)) == "band_reduction");
  check_solution(bands, 3000, 1, 1, where, 1);
  for (const double size : {1e-300, 1e300}) {
    std::vector<double> scaled_bands = bands;
    for (double& each : scaled_bands) each *= size;
    check_solution(scaled_bands, 3000, 1, 1, where, 1);
  }
  // An indefinite matrix, as of waves.
  for (std::size_t k = 0; k < bands.size(); k += 3) bands[k] = -1.2, bands[k + 2] = -1.1;
  check_solution(bands, 3000, 1, 1, where, 1);
}

TEST_CASE("cyclic reduction leaves a nearly singular band to elimination, though its pivots are large") {
  const context& where = many_item_context();
  std::vector<double> bidiagonal, generator;
  for (int j = 0; j < 64; ++j) bidiagonal.insert(bidiagonal.end(), {j < 29 ? 1.0 : 8.0, j < 29 ? 8.0 : 1.0});
  vector<double> first(64, where);
  first(0) = 8;
  CHECK(solve_banded(0, 1, matrix<double>(2, 64, bidiagonal, where), first).to_host() == (first / 8).to_host());
  // Every column adds up to zero.
  for (int j = 0; j < 32; ++j) generator.insert(generator.end(), {-1, j == 0 ? 2.0 : j == 31 ? 1.0 : 3.0, -2});
  CHECK(throws_with<numerical_error>("singular", [&] { lu_banded(1, 1, matrix<double>(3, 32, generator, where)); }));
}

TEST_CASE("a band that only rounding keeps from being singular is refused, and one with tiny rows is not") {
  const context& where = context_shaped(GENERATE(false, true));
  const std::size_t above = GENERATE(1U, 2U), n = 200, height = 2 + above;
  const auto bands_with = [&](double anchor, double odd_rows) {
    std::vector<double> bands(height * n);
    const auto add = [&](std::size_t i, std::size_t j, double value) {
      bands[j * height + above + i - j] += i % 2 == 1 ? odd_rows * value : value;
    };
    for (std::size_t j = 0; j + 1 < n; ++j) {
      const double link = 2 + std::sin(j);
      add(j, j, link), add(j + 1, j + 1, link), add(j, j + 1, -link), add(j + 1, j, -link);
    }
    add(0, 0, anchor);
    return matrix<double>(height, n, bands, where);
  };
  CHECK(throws_with<numerical_error>("singular to working precision: column 199",
                                     [&] { lu_banded(1, above, bands_with(1e-14, 1)); }));
  CHECK_NOTHROW(lu_banded(1, above, bands_with(1e-14, 1), condition_check::off));
  // The solution is all ones, and the condition number of the unscaled matrix is below 1e6.
  vector<double> b(n, where);
  b(0) = 1;
  const dense x = on_host(solve_banded(1, above, bands_with(1, 0x1p-300), b));
  CHECK(first_difference(x, tabulate(n, 1, [](std::size_t, std::size_t) { return 1.0L; }), 1e6 * roundoff<double>) ==
        no_difference);
}

TEST_CASE("banded solves name what is wrong") {
  const context& where = context_shaped(GENERATE(false, true));
  const std::size_t above = GENERATE(1U, 2U);
  matrix<double> floating(constant<double>(2 + above, 100, 0.0), where);
  floating.row(above - 1) = floating.row(above + 1) = -1.0;
  floating.row(above) = 2.0;
  floating(above, 0) = floating(above, 99) = 1.0;
  CHECK(throws_with<numerical_error>("column 99 has a zero pivot", [&] { lu_banded(1, above, floating); }));
  floating(above, 0) = 2;
  CHECK(
      throws_with<shape_error>("100 rows, not 3", [&] { solve_banded(1, above, floating, vector<double>(3, where)); }));
  CHECK(lu_banded(1, above, floating).solve(matrix<double>(100, 0, where)).rows() == 100);
  floating(above - 1, 40) = infinity;
  CHECK(throws_with<numerical_error>("infinity in column 40", [&] { lu_banded(1, above, floating); }));
  CHECK(throws_with<shape_error>("needs a row for each", [&] { lu_banded(2, above, floating); }));
  CHECK(throws_with<shape_error>("cannot have -1", [&] { lu_banded(-1, above, floating); }));
  CHECK(solve_banded(1, 1, matrix<double>(3, 0), vector<double>()).empty());
}

}  // namespace kiln::test::banded_tests

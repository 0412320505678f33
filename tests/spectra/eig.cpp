#include "hard_matrices.hpp"

namespace kiln::test::eig_tests {

/// Each pair is exact for a matrix near A, and the values sum to the trace, so that none is missing.
void check_pairs(const dense& a, const dense& values, const dense& v, long double unit, bool is_real) {
  const std::size_t n = a.rows;
  REQUIRE((values.rows == n && v.rows == n && v.cols == n));
  CHECK(in_roundings(difference(product(a, v), times_columns(v, values)), a, unit) < threshold);
  wide excess = 0;
  long double worst_length = 0;
  bool is_paired = true;
  for (std::size_t j = 0; j < n; ++j) {
    excess += values(j) - a(j, j);
    const dense own = tabulate(n, 1, [&](std::size_t i, std::size_t) { return v(i, j); });
    worst_length = std::max(worst_length, std::abs(frobenius_norm(own) - 1));
    if (!is_real || values(j).imag() < 0) continue;
    const std::size_t other = values(j).imag() > 0 ? j + 1 : j;
    is_paired = is_paired && other < n && values(other) == std::conj(values(j));
    for (std::size_t i = 0; i < n && is_paired; ++i) is_paired = v(i, other) == std::conj(v(i, j));
  }
  CHECK(is_paired);
  CHECK(worst_length <= threshold * unit);
  CHECK(std::abs(excess) <= threshold * n * unit * frobenius_norm(a));
}

/// Returns the values.
template <class T>
dense check_eig(const dense& given) {
  const dense a = as_stored<T>(given);
  const auto [values, vectors] = eig(on_device<T>(a));
  check_pairs(a, on_host(values), on_host(vectors), roundoff<T>, !is_complex<T>);
  return on_host(values);
}

/// The furthest that a value lies from the one that it is matched with.
long double distance(dense found, const dense& expected) {
  long double worst = 0;
  for (const wide& value : expected.values) {
    const auto nearest = std::min_element(found.values.begin(), found.values.end(),
                                          [&](wide x, wide y) { return std::abs(x - value) < std::abs(y - value); });
    worst = std::max(worst, std::abs(*nearest - value));
    found.values.erase(nearest);
  }
  return worst;
}

KILN_SPECTRAL_TEST(any_size, "eig decomposes random matrices") {
  for (const std::size_t n : {0U, 1U, 2U, 3U, 4U, 17U, 33U, 64U, 65U, 150U}) {
    CAPTURE(n);
    check_eig<TestType>(random_dense<TestType>(n, n, n));
  }
}

KILN_SPECTRAL_TEST(known_values, "eig finds the values of normal matrices, however they are scaled") {
  using T = TestType;
  for (const std::size_t n : {10U, 110U}) {
    const dense q = random_basis<T>(n, n, 1);
    for (const auto& [kind, sizes] : hard_spectra(n, 2 * roundoff<T>)) {
      dense blocks = times_columns(unit_matrix(n), column_of(sizes)), values = column_of(sizes);
      for (std::size_t k = 2; k + 1 < n; k += 4) {
        blocks(k, k) = blocks(k + 1, k + 1) = 0.6L * sizes[k];
        blocks(k, k + 1) = -(blocks(k + 1, k) = 0.8L * sizes[k]);
        values(k + 1) = std::conj(values(k) = wide(0.6L, 0.8L) * sizes[k]);
      }
      const dense a = product(q, product(blocks, adjoint(q)));
      const long double bound = threshold * n * roundoff<T>;
      CAPTURE(n, sizes);
      CHECK(distance(check_eig<T>(a), values) <= bound);
      CHECK(distance(on_host(eigvals(on_device<T>(a))), values) <= bound);
      if (kind != "even") continue;
      for (const long double scale : extreme_scales<T>())
        CHECK(distance(scaled(1 / scale, check_eig<T>(scaled(scale, a))), values) <= bound);
      // Balancing undoes a scaling of the lines, to within the factor of 4 at which it stops.
      const dense unbalanced = tabulate(n, n, [&](std::size_t i, std::size_t j) {
        return a(i, j) *
               std::ldexp(1.0L, (static_cast<int>(i % 5) - static_cast<int>(j % 5)) * limits_of<T>::max_exponent / 8);
      });
      CHECK(distance(check_eig<T>(unbalanced), values) <= 4 * bound);
    }
  }
}

KILN_SPECTRAL_TEST(stubborn, "eig converges on cycles, Jordan blocks and matrices that are far from normal") {
  using T = TestType;
  for (const std::size_t n : {2U, 3U, 4U, 12U, 100U}) {
    CAPTURE(n);
    const auto from = [n](const auto& at) {
      return tabulate(n, n, [&](std::size_t i, std::size_t j) { return static_cast<long double>(at(i, j)); });
    };
    const dense roots =
        tabulate(n, 1, [n](std::size_t k, std::size_t) { return std::polar(1.0L, 2 * std::acos(-1.0L) * k / n); });
    CHECK(distance(check_eig<T>(from([n](auto i, auto j) { return i == (j + 1) % n; })), roots) <=
          threshold * n * roundoff<T>);
    const dense jordan = from([](auto i, auto j) { return i == j       ? 3
                                                          : i == j + 1 ? 1
                                                                       : 0; }),
                q = random_basis<T>(n, n, 2);
    CHECK(first_difference(check_eig<T>(jordan), column_of(spectrum(n, 3))).empty());
    check_eig<T>(product(q, product(jordan, adjoint(q))));
    check_eig<T>(from([](auto i, auto j) { return j == i + 1; }));
    check_eig<T>(from([](auto, auto) { return 1; }));
    check_eig<T>(from([](auto i, auto j) { return i == j + 1 ? -1 : j >= i && j <= i + 3; }));  // Grcar's
    check_eig<T>(from([n](auto i, auto j) { return i <= j + 1 ? n - std::max(i, j) : 0; }));    // Frank's
    check_eig<T>(from([](auto i, auto j) { return i == j + 1 ? -1 : j == i + 1; }));
    check_eig<T>(from([n](auto i, auto j) { return i == (j ^ 1U) ? 1 : j % 2 == 1 && i == (j + 1) % n ? 1e-9 : 0; }));
    check_eig<T>(from([n](auto i, auto j) {
      return i == j ? i + 1.0L : j == i + 1 ? 1 : j == 0 && i == n - 1 ? 1e-30 : 0;
    }));
    // The Hessenberg form of a random matrix, which balancing spoils.
    const dense draws = random_dense<double>(n, n, 5);
    check_eig<T>(from([&](auto i, auto j) {
      return i > j + 1 ? 0 : draws(i, j).real() * (i > j ? 1e-8 : i == j ? 1e-6 : 1);
    }));
  }
}

TEST_CASE("eig keeps the values that balancing gives, and mends the vectors that it spoils") {
  // Similar to the second difference, whose values are known, but with no digit of them left at its own scale.
  const std::size_t n = 5;
  const dense expected =
      tabulate(n, 1, [](std::size_t k, std::size_t) { return 2 * std::cos(std::acos(-1.0L) * (k + 1) / (n + 1)); });
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    const dense draws = random_dense<double>(n, n, seed);
    const dense chain = tabulate(n, n, [&](std::size_t i, std::size_t j) {
      const int power = static_cast<int>(60 * draws(std::min(i, j)).real());
      return i == j + 1 ? std::ldexp(1.0L, power) : j == i + 1 ? std::ldexp(1.0L, -power) : 0;
    });
    // Balancing stops when each link is within a factor of 2 of the last, so within 2^(n^2 / 4) of a symmetric matrix.
    CHECK(distance(check_eig<double>(chain), expected) <= threshold * n * roundoff<double> * 0x1p6L);
    for (const std::size_t side : {7U, 40U}) {
      const dense powers = random_dense<double>(side, side, seed);
      check_eig<double>(tabulate(side, side, [&](std::size_t i, std::size_t j) {
        return i > j + 1 ? 0 : std::pow(1e30L, powers(i, j).real());
      }));
    }
  }
}

TEST_CASE("eig takes a cycle with a subnormal element") {
  const auto cycle = [](std::size_t i, std::size_t j) { return i == (j + 1) % 3 ? 1 : i + j == 4 ? 1e-309L : 0; };
  check_eig<double>(tabulate(3, 3, cycle));
}

TEST_CASE("eig gives a triangle's diagonal exactly, and refuses what it cannot take") {
  const matrix<int> A{{1, 7, 8}, {0, -2, 9}, {0, 0, 3}};
  CHECK(eigvals(A).to_host() == std::vector<complex_double>{1, -2, 3});
  CHECK(eigvals(matrix<double>{{0, -1}, {1, 0}}).to_host() == std::vector<complex_double>{{0, 1}, {0, -1}});
  CHECK(refuses_with("NaN or an infinity in column 1", [] { eig(matrix<double>{{1, NAN}, {3, 4}}); }));
  CHECK(refuses_with("beyond the type's range", [] { eigvals(matrix<double>(4, 4, 1e308)); }));
  CHECK(contains(message_of<shape_error>([] { eig(matrix<double>(2, 3)); }), "square matrix, not 2x3"));
}

}  // namespace kiln::test::eig_tests

#include <kiln/context/traced.hpp>

#include "hard_matrices.hpp"

namespace kiln::test::eigh_tests {

/// Returns the values.
template <class T>
dense check_eigh(const dense& given) {
  const dense a = as_stored<T>(given);
  const matrix<T> A = on_device<T>(a);
  const auto [values, vectors] = eigh(A);
  check_eigensystem(a, on_host(values), on_host(vectors), roundoff<T>);
  CHECK(eigvalsh(A).to_host() == values.to_host());
  return on_host(values);
}

KILN_SPECTRAL_TEST(any_size, "eigh decomposes random matrices on each side of every block") {
  for (const std::size_t n : {0U, 1U, 2U, 3U, 7U, 24U, 25U, 32U, 33U, 34U, 64U, 65U, 130U, 259U}) {
    CAPTURE(n);
    check_eigh<TestType>(hermitian_from(random_dense<TestType>(n, n, n)));
  }
}

std::ptrdiff_t count_of(const std::string& kind, const explanation& done) {
  return std::count_if(done.kernels.begin(), done.kernels.end(),
                       [&kind](const auto& each) { return each.kind == kind; });
}

/// How many launches of `kind` the values of a random matrix take.
template <class T>
std::ptrdiff_t launches_of(const std::string& kind, std::size_t n) {
  const dense a = as_stored<T>(hermitian_from(random_dense<T>(n, n, n)));
  const matrix<T> A = on_device<T>(a);
  dense basis;
  vector<decltype(std::real(T{}))> with_vectors, alone;
  const explanation whole = traced([&] {
    const auto [values, vectors] = eigh(A);
    with_vectors = values;
    basis = on_host(vectors);
  });
  const explanation done = traced([&] { alone = eigvalsh(A); });
  check_eigensystem(a, on_host(with_vectors), basis, roundoff<T>);
  check_eigensystem(a, on_host(alone), basis, roundoff<T>);
  // A busy CPU may stall one of the two runs, whose panels then round differently.
  if (count_of("reduction_panel", whole) == count_of("reduction_panel", done))
    CHECK(alone.to_host() == with_vectors.to_host());
  return count_of(kind, done);
}

TEMPLATE_TEST_CASE("groups that cooperate finish a reduction, or stall and leave it to panels", "", double,
                   complex_float) {
  for (const char* const rows : {"together", "stalling"}) {
    const with_rows use(rows);
    for (const std::size_t n : {25U, 32U, 75U}) {
      CAPTURE(rows, n);
      CHECK(launches_of<TestType>("cooperative_tridiagonal", n) == 1);
    }
  }
  const with_rows use("stalling");
  CHECK(launches_of<TestType>("reduction_panel", 32) > 2 * 30);
}

KILN_SPECTRAL_TEST(known_values, "eigh finds clustered, graded and repeated values at any scale") {
  for (const std::size_t n : {13U, 70U}) {
    const dense q = random_basis<TestType>(n, n, 1);
    for (auto [kind, values] : hard_spectra(n, 2 * roundoff<TestType>)) {
      CAPTURE(n, kind);
      for (std::size_t k = 1; k < n && kind != "equal"; k += 4) values[k] = -values[k];
      const dense a = with_spectrum(q, values);
      check_eigh<TestType>(
          tabulate(n, n, [&, &own = values](std::size_t i, std::size_t j) { return i == j ? own[i] : 0; }));
      std::sort(values.begin(), values.end());
      CHECK(first_difference(check_eigh<TestType>(a), column_of(values), threshold * n * roundoff<TestType>).empty());
      for (const long double scale : extreme_scales<TestType>()) check_eigh<TestType>(scaled(scale, a));
    }
  }
}

KILN_SPECTRAL_TEST(tridiagonals, "eigh takes glued, graded and Toeplitz tridiagonal matrices") {
  const std::size_t n = 105;
  const auto banded = [](const auto& diagonal, const auto& beside) {
    return hermitian_from(tabulate(n, n, [&](std::size_t i, std::size_t j) {
      return i == j ? diagonal(j) : i == j + 1 ? beside(j) : 0.0L;
    }));
  };
  for (const long double glue : {1.0L, std::sqrt(roundoff<TestType>), 8 * roundoff<TestType>, 0.0L}) {
    CAPTURE(glue);
    check_eigh<TestType>(banded([](std::size_t j) { return std::abs(j % 21 - 10.0L); },
                                [&](std::size_t j) { return j % 21 == 20 ? glue : 1; }));
  }
  const auto falling = [](std::size_t j) { return std::pow(0.5L, j); };
  const auto rising = [](std::size_t j) { return std::pow(0.5L, n - j); };
  check_eigh<TestType>(banded(falling, falling));
  check_eigh<TestType>(banded(rising, rising));
  check_eigh<TestType>(
      banded([](std::size_t) { return 0.0L; }, [](std::size_t j) { return std::sqrt((j + 1.0L) * (n - j - 1)); }));
  const dense second_difference =
      check_eigh<TestType>(banded([](std::size_t) { return 2.0L; }, [](std::size_t) { return -1.0L; }));
  const dense expected =
      tabulate(n, 1, [](std::size_t k, std::size_t) { return 2 - 2 * std::cos(std::acos(-1.0L) * (k + 1) / (n + 1)); });
  CHECK(first_difference(second_difference, expected, threshold * 4 * roundoff<TestType>).empty());
}

KILN_SPECTRAL_TEST(triangles, "eigh reads a matrix as cholesky does") {
  using T = TestType;
  for (const std::size_t n : {5U, 40U}) {
    CAPTURE(n);
    const dense any = random_dense<T>(n, n, 3), a = hermitian_from(any);
    dense poisoned = any;
    poisoned(0, n - 1) = NAN;
    const auto check = [&](const auto& found) {
      check_eigensystem(a, on_host(found.values), on_host(found.vectors), roundoff<T>);
    };
    check(eigh(lower(on_device<T>(poisoned))));
    check(eigh(upper(on_device<T>(adjoint(poisoned)))));
    check(eigh(matrix<T>(lower(on_device<T>(a)))));
    check(eigh(matrix<T, row_major>(on_device<T>(a))));
    CHECK(refuses_with("row 0 is not the mirror image", [&] { eigh(on_device<T>(any)); }));
    poisoned = a;
    for (const long double bad : {NAN, INFINITY}) {
      poisoned(2, 3) = bad;
      CHECK(refuses_with("NaN or an infinity in column 3", [&] { eigvalsh(on_device<T>(poisoned)); }));
      CHECK(refuses_with("NaN or an infinity in column 2", [&] { eigh(upper(on_device<T>(poisoned))); }));
    }
    CHECK(refuses_with("beyond the type's range", [&] { eigh(matrix<T>(n, n, T(limits_of<T>::max() / 2))); }));
  }
  CHECK(contains(message_of<shape_error>([] { eigh(matrix<T>(2, 3)); }), "square matrix, not 2x3"));
}

KILN_SPECTRAL_TEST(pencils, "eigh solves A v = lambda B v") {
  using T = TestType;
  for (const std::size_t n : {1U, 6U, 45U}) {
    CAPTURE(n);
    // With B = W^H W and A = W^H diag(values) W, the values are known. W has a condition number of 2.
    spectrum values(n), weights(n);
    for (std::size_t k = 0; k < n; ++k) values[k] = k - 2.5L, weights[k] = 1 + static_cast<long double>(k) / n;
    for (const int spread : {0, limits_of<T>::max_exponent / 3}) {
      const dense lines = tabulate(
          n, 1, [&](std::size_t i, std::size_t) { return std::ldexp(1.0L, (static_cast<int>(i % 3) - 1) * spread); });
      const dense w = times_columns(with_spectrum(random_basis<T>(n, n, 2), weights), lines);
      const dense a = with_spectrum(adjoint(w), values), b = with_spectrum(adjoint(w), spectrum(n, 1));
      const auto [found, vectors] = eigh(on_device<T>(a), on_device<T>(b));
      const dense v = on_host(vectors), diagonal = times_columns(unit_matrix(n), column_of(values));
      const long double bound = threshold * 4 * n * roundoff<T>;
      CHECK(first_difference(on_host(found), column_of(values), bound * (n + 2)).empty());
      CHECK(first_difference(product(adjoint(v), product(b, v)), unit_matrix(n), bound).empty());
      CHECK(first_difference(product(adjoint(v), product(a, v)), diagonal, bound * (n + 2)).empty());
      CHECK(eigvalsh(on_device<T>(a), on_device<T>(b)).to_host() == found.to_host());
    }
  }
  const matrix<T> ones = identity<T>(3);
  CHECK(refuses_with("in B of A v = lambda B v, the matrix is not positive definite",
                     [&] { eigh(ones, matrix<T>(3, 3)); }));
  CHECK(contains(message_of<shape_error>([&] { eigh(ones, matrix<T>(4, 4)); }), "3x3 and 4x4"));
}

TEST_CASE("eigh takes integers and expressions, and gives a diagonal matrix's values exactly") {
  const matrix<int> A{{3, 0, 0}, {0, -1, 0}, {0, 0, 2}};
  CHECK(eigvalsh(A).to_host() == std::vector<double>{-1, 2, 3});
  CHECK(eigvalsh(A + trans(A)).to_host() == std::vector<double>{-2, 4, 6});
  CHECK(eigvalsh(identity<double>(50)).to_host() == std::vector<double>(50, 1));
}

}  // namespace kiln::test::eigh_tests

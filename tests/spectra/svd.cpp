#include "hard_matrices.hpp"

namespace kiln::test::svd_tests {

using shape = std::pair<std::size_t, std::size_t>;

/// Returns the values.
template <class T>
dense check_svd(const dense& given) {
  const dense a = as_stored<T>(given);
  const matrix<T> A = on_device<T>(a);
  const auto [U, s, V] = svd(A);
  check_singular_system(a, on_host(U), on_host(s), on_host(V), roundoff<T>);
  CHECK(svdvals(A).to_host() == s.to_host());
  return on_host(s);
}

KILN_SPECTRAL_TEST(any_shape, "svd decomposes random matrices of every shape") {
  for (const auto& [m, n] : std::vector<shape>{{0, 0},
                                               {0, 3},
                                               {4, 0},
                                               {1, 1},
                                               {1, 5},
                                               {6, 1},
                                               {2, 2},
                                               {24, 24},
                                               {25, 25},
                                               {32, 32},
                                               {33, 31},
                                               {40, 55},
                                               {64, 63},
                                               {300, 30},
                                               {7, 90},
                                               {270, 259}}) {
    CAPTURE(m, n);
    check_svd<TestType>(random_dense<TestType>(m, n, m + n));
  }
}

KILN_SPECTRAL_TEST(known_values, "svd finds clustered, graded and repeated values at any rank and scale") {
  for (const auto& [m, n] : std::vector<shape>{{13, 13}, {70, 63}}) {
    const dense u = random_basis<TestType>(m, n, 1), v = random_basis<TestType>(n, n, 2);
    for (auto [kind, values] : hard_spectra(n, 2 * roundoff<TestType>)) {
      CAPTURE(u.rows, kind);
      const dense a = product(times_columns(u, column_of(values)), adjoint(v));
      check_svd<TestType>(
          tabulate(m, n, [&own = values](std::size_t i, std::size_t j) { return i == j ? -own[j] : 0; }));
      std::sort(values.rbegin(), values.rend());
      CHECK(first_difference(check_svd<TestType>(a), column_of(values), threshold * n * roundoff<TestType>).empty());
      for (const long double scale : extreme_scales<TestType>()) check_svd<TestType>(scaled(scale, a));
    }
  }
}

KILN_SPECTRAL_TEST(bidiagonals, "svd takes bidiagonal matrices with zeros and with every size of element") {
  for (const std::size_t n : {20U, 64U, 77U}) {
    const dense draws = random_dense<double>(n, n, n);
    for (const int kind : {0, 1, 2, 3, 4, 5}) {
      CAPTURE(n, kind);
      check_svd<TestType>(tabulate(n, n, [&](std::size_t i, std::size_t j) {
        const long double draw = draws(i, j).real();
        const spectrum choices{1,
                               i == j ? 0.0L : 1,
                               draw < 0 ? 0 : draw,
                               std::pow(roundoff<TestType>, 2 * draw),
                               std::pow(0.25L, i),
                               i == j ? 1 + i % 2 : 20 * roundoff<TestType>};
        return j == i || j == i + 1 ? choices[static_cast<std::size_t>(kind)] : 0;
      }));
    }
    check_svd<TestType>(tabulate(n, n, [](std::size_t, std::size_t) { return 1.0L; }));
  }
}

KILN_SPECTRAL_TEST(tiny_squares, "svd takes an exchange with an element whose square is subnormal") {
  const long double least_root = std::sqrt(static_cast<long double>(limits_of<TestType>::denorm_min()));
  for (const long double factor : {0.8L, 1.2L, 2.7L, 27.0L}) {
    CAPTURE(factor);
    check_svd<TestType>(tabulate(2, 2, [&](std::size_t i, std::size_t j) {
      return i + j == 0 ? factor * least_root : i != j ? 1 : 0;
    }));
  }
}

KILN_SPECTRAL_TEST(deficient, "pinv, matrix_rank and the shortest least-squares solution work at any rank") {
  using T = TestType;
  for (const auto& [m, n] : std::vector<shape>{{9, 6}, {30, 41}}) {
    for (const std::size_t rank : {std::size_t{0}, std::size_t{4}, std::min(m, n)}) {
      const dense u = random_basis<T>(m, rank, 1), v = random_basis<T>(n, rank, 2), b = random_dense<T>(m, 2, 3);
      const dense s = tabulate(rank, 1, [](std::size_t k, std::size_t) { return k == 0 ? 4.0L : k == 1 ? 2 : 1; });
      const dense inverses = tabulate(rank, 1, [&s](std::size_t k, std::size_t) { return 1.0L / s(k); });
      const dense expected = product(times_columns(v, inverses), adjoint(u));
      // An error in A grows by |A| |A^+|^2, which is 4.
      const long double bound = threshold * 4 * (m + n) * roundoff<T>;
      for (const long double scale : {1.0L, std::ldexp(1.0L, limits_of<T>::max_exponent - 30)}) {
        CAPTURE(u.rows, rank, scale);
        const matrix<T> A = on_device<T>(scaled(scale, product(times_columns(u, s), adjoint(v))));
        CHECK(matrix_rank(A) == rank);
        CHECK(matrix_rank(A, 0.3) == std::min<std::size_t>(rank, 2));
        CHECK(first_difference(scaled(scale, on_host(pinv(A))), expected, bound).empty());
        CHECK(first_difference(on_host(lstsq(A, on_device<T>(scaled(scale, b)), minimum_norm{})), product(expected, b),
                               bound * m)
                  .empty());
        CHECK(std::abs(norm_2(A).value() / scale - (rank > 0 ? 4 : 0)) <= bound);
        if (rank == std::min(m, n)) CHECK(std::abs(cond(A) - 4) <= 4 * bound);
        if (rank == 4) CHECK(refuses_with("minimum_norm", [&] { lstsq(A, on_device<T>(b)); }));
      }
    }
  }
}

TEST_CASE("what follows from singular values takes empty matrices, and refuses what is not finite") {
  const matrix<double> none(0, 3), A{{3, 0}, {0, 1e-9}, {0, 0}};
  CHECK((pinv(none).rows() == 3 && pinv(none).cols() == 0 && matrix_rank(none) == 0 && norm_2(none).value() == 0));
  CHECK(lstsq(none, vector<double>(0), minimum_norm{}).to_host() == std::vector<double>(3));
  CHECK(lstsq(A, vector<double>{6, 1, 1}, minimum_norm{1e-6}).to_host() == std::vector<double>{2, 0});
  CHECK(std::isinf(cond(matrix<double>(2, 2))));
  CHECK(contains(message_of<error>([&] { pinv(A, -1); }), "tolerance"));
  CHECK(refuses_with("right-hand side", [&] { lstsq(A, vector<double>{1, NAN, 1}, minimum_norm{}); }));
  CHECK(refuses_with("beyond the type's range", [] { pinv(matrix<double>{{1e-320}}); }));
  const matrix<double> huge(30, 30, 1e308);
  CHECK(refuses_with("beyond the type's range", [&] { svdvals(huge); }));
  CHECK(matrix_rank(huge) == 1);
  CHECK(refuses_with("NaN or an infinity in column 1", [] { svd(matrix<double>{{1, 2}, {3, INFINITY}}); }));
  CHECK(refuses_with("NaN or an infinity in row 1", [] { cond(matrix<double>{{1, 2, 3}, {NAN, 5, 6}}); }));
}

}  // namespace kiln::test::svd_tests

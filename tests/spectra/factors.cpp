#include "hard_matrices.hpp"

namespace kiln::test::factor_tests {

/// Taylor's series of a matrix so small that 30 terms are exact, squared in extended precision.
dense exponential(const dense& a) {
  const int squarings = std::max(std::ilogb(one_norm(a) + 0.5L) + 1, 0);
  dense sum = unit_matrix(a.rows);
  for (int k = 30; k > 0; --k)
    sum = difference(unit_matrix(a.rows), scaled(-std::ldexp(1.0L, -squarings) / k, product(a, sum)));
  for (int k = 0; k < squarings; ++k) sum = product(sum, sum);
  return sum;
}

TEMPLATE_TEST_CASE("expm agrees with the series", "", double, complex_float) {
  using T = TestType;
  for (const std::size_t n : {1U, 3U, 20U}) {
    for (const long double size : {0.0L, 1e-9L, 0.5L, 4.0L, 30.0L}) {
      CAPTURE(n, size);
      const dense any = random_dense<T>(n, n, n), a = as_stored<T>(scaled(size / one_norm(any), any)),
                  expected = exponential(a);
      // The condition number is at least the norm, and for a random matrix not much more.
      const long double bound = threshold * (1 + size) * roundoff<T> * one_norm(expected);
      CHECK(first_difference(on_host(expm(on_device<T>(a))), expected, bound).empty());
    }
  }
}

TEST_CASE("expm keeps its accuracy on large matrices that are stiff or far from normal") {
  const auto check = [](const matrix<double>& A, const matrix<double>& expected) {
    CHECK(first_difference(on_host(expm(A)), on_host(expected),
                           scaled(threshold * roundoff<double>, magnitudes(on_host(expected))))
              .empty());
  };
  check({{1, 1e12}, {0, -1}}, {{std::exp(1.0), 1e12 * std::sinh(1.0)}, {0, std::exp(-1.0)}});
  check({{0, 1e200}, {0, 0}}, {{1, 1e200}, {0, 1}});
  check({{0, 1e10}, {1e-10, 0}}, {{std::cosh(1.0), 1e10 * std::sinh(1.0)}, {1e-10 * std::sinh(1.0), std::cosh(1.0)}});
  check({{-1e300, 0}, {0, 1}}, {{0, 0}, {0, std::exp(1.0)}});
  check({{-1e9, 0}, {1e9, -1}}, {{0, 0}, {std::exp(-1.0) * 1e9 / (1e9 - 1), std::exp(-1.0)}});
  check({{0, 1e200}, {1e-200, 0}},
        {{std::cosh(1.0), 1e200 * std::sinh(1.0)}, {1e-200 * std::sinh(1.0), std::cosh(1.0)}});
  // A similarity by powers of two changes no digit. The last row makes the matrix reducible.
  const matrix<double> plain{{-1, 1, 0.5}, {1, -2, 0.25}, {0, 0, 0}};
  const vector<double> units{0x1p300, 0x1p40, 1};
  const matrix<double> factors = outer_prod(units, 1 / units);
  check(element_prod(plain, factors), element_prod(on_device<double>(exponential(on_host(plain))), factors));
  check({{-800, 1e100}, {0, -800}}, {{0, static_cast<double>(1e100L * std::exp(-800.0L))}, {0, 0}});
  check({{-2e17, -1e17}, {-1e17, -2e17}}, matrix<double>(2, 2));
  CHECK(refuses_with("no digit", [] { expm(matrix<double>{{-1e17, 1e17}, {1e17, -1e17}}); }));
  CHECK(expm(matrix<double>(0, 0)).size() == 0);
  CHECK(refuses_with("beyond the type's range", [] { expm(matrix<double>(2, 2, 400.0)); }));
  CHECK(refuses_with("NaN or an infinity", [] { expm(matrix<double>{{1, NAN}, {0, 1}}); }));
  CHECK(contains(message_of<shape_error>([] { expm(matrix<double>(2, 3)); }), "square"));
}

TEMPLATE_TEST_CASE("LU factors solve with the transpose and the adjoint", "", double, complex_float) {
  using T = TestType;
  for (const std::size_t n : {1U, 7U, 70U}) {
    for (const int spread : {0, 25}) {
      CAPTURE(n, spread);
      const dense plain = random_dense<T>(n, n, n), b = random_dense<T>(n, 2, 1);
      const dense lines = tabulate(
          n, 1, [&](std::size_t i, std::size_t) { return std::ldexp(1.0L, static_cast<int>(i % 3) * spread); });
      const auto factors = lu(on_device<T>(adjoint(times_columns(adjoint(plain), lines))));
      const auto unscaled = [&](blas::op change) {
        return transposed(times_columns(transposed(on_host(factors.solve(on_device<T>(b), change))), lines));
      };
      CHECK(solve_residual<T>(transposed(plain), unscaled(blas::op::transpose), b) < threshold);
      CHECK(solve_residual<T>(adjoint(plain), unscaled(blas::op::conjugate_transpose), b) < threshold);
    }
  }
}

TEST_CASE("Cholesky factors give a determinant and an inverse, and QR factors unpack") {
  const std::size_t n = 12;
  const dense q = random_basis<double>(n, n, 1);
  const auto factors = cholesky(on_device<double>(with_spectrum(q, spectrum(n, 1e200L))));
  const double logarithm = factors.log_det();
  CHECK(std::abs(logarithm / (n * std::log(1e200L)) - 1) < threshold * roundoff<double>);
  CHECK((factors.log_det().sign == 1 && factors.log_det().log_abs == logarithm));
  CHECK(first_difference(scaled(1e200L, on_host(factors.inverse())), unit_matrix(n), threshold * roundoff<double>)
            .empty());

  const dense a = random_dense<double>(9, 4, 2);
  const auto [Q, R] = qr(on_device<double>(a));
  CHECK(factor_residual<double>(a, on_host(Q), on_host(R)) < threshold);
  CHECK(is_upper_triangular(on_host(R)));
}

}  // namespace kiln::test::factor_tests

#include <kiln/context/traced.hpp>

#include "hard_matrices.hpp"

namespace kiln::test::batch_tests {

using members = std::vector<dense>;

template <class T>
matrix_batch<T> batch_on_device(const members& all) {
  const std::size_t cols = all.front().cols;
  return batch(on_device<T>(tabulate(all.front().rows, cols * all.size(),
                                     [&](std::size_t i, std::size_t j) { return all[j / cols](i, j % cols); })),
               all.size());
}

template <class T>
members random_members(std::size_t count, std::size_t rows, std::size_t cols, std::uint64_t seed) {
  members all;
  for (std::size_t k = 0; k < count; ++k) all.push_back(random_dense<T>(rows, cols, seed * 1000 + k));
  return all;
}

/// The second and the third go to the ends of the range.
template <class T>
members at_all_scales(members all, long double norm) {
  for (std::size_t k = 0; k < 2; ++k) all[k + 1] = as_stored<T>(scaled(extreme_scales<T>()[k] / norm, all[k + 1]));
  return all;
}

dense column(const dense& a, std::size_t j) {
  return tabulate(a.rows, 1, [&](std::size_t i, std::size_t) { return a(i, j); });
}

/// In local memory, in global memory, and one at a time.
const std::vector<std::size_t> sides{1, 2, 5, 16, 33, 129};

KILN_SPECTRAL_TEST(general, "lu, solve and inverse take a batch") {
  using T = TestType;
  for (const std::size_t n : sides) {
    const members a = at_all_scales<T>(random_members<T>(4, n, n, 1), 1024);
    const members b = at_all_scales<T>(random_members<T>(4, n, 5, 2), 1024);
    const matrix_batch<T> A = batch_on_device<T>(a), B = batch_on_device<T>(b);
    const auto factors = lu(A);
    const matrix_batch<T> X = solve(A, B), Y = factors.solve(B, blas::op::transpose), inverses = inverse(A);
    const matrix_batch<T> Z = factors.solve(B, blas::op::conjugate_transpose), L = factors.L(), U = factors.U(),
                          P = factors.P();
    const dense for_all = on_host(solve(A, vector<T>(B[0].col(0))));
    for (std::size_t k = 0; k < a.size(); ++k) {
      CAPTURE(n, k);
      CHECK(solve_residual<T>(a[k], on_host(X[k]), b[k]) < threshold);
      CHECK(solve_residual<T>(transposed(a[k]), on_host(Y[k]), b[k]) < threshold);
      CHECK(solve_residual<T>(adjoint(a[k]), on_host(Z[k]), b[k]) < threshold);
      CHECK(factor_residual<T>(product(on_host(P[k]), a[k]), on_host(L[k]), on_host(U[k])) < threshold);
      CHECK((is_upper_triangular(on_host(U[k])) && is_upper_triangular(transposed(on_host(L[k])))));
      if (k % 3 != 0) continue;
      CHECK(solve_residual<T>(a[k], on_host(inverses[k]), unit_matrix(n)) < threshold);
      CHECK(solve_residual<T>(a[k], column(for_all, k), column(b[0], 0)) < threshold);
    }
  }
}

KILN_SPECTRAL_TEST(definite, "cholesky, det and log_det take a batch") {
  using T = TestType;
  for (const std::size_t n : sides) {
    spectrum values(n, 1);
    values[0] = 2, values[n / 2] *= 1.5L;
    const dense first = as_stored<T>(with_spectrum(random_basis<T>(n, n, 1), values));
    const members a = at_all_scales<T>({first, first, first, transposed(first)}, 4);
    const members b = at_all_scales<T>(random_members<T>(4, n, 2, 2), 4);
    const matrix_batch<T> A = batch_on_device<T>(a);
    const auto factors = cholesky(upper(A));
    const matrix_batch<T> L = cholesky(A).L(), X = factors.solve(batch_on_device<T>(b));
    const dense logarithms = on_host(factors.log_det()), general = on_host(log_det(A).log_abs),
                determinants = on_host(det(A));
    for (std::size_t k = 0; k < a.size(); ++k) {
      CAPTURE(n, k);
      CHECK(factor_residual<T>(a[k], on_host(L[k]), adjoint(on_host(L[k]))) < threshold);
      CHECK(is_upper_triangular(transposed(on_host(L[k]))));
      CHECK(solve_residual<T>(a[k], on_host(X[k]), b[k]) < threshold);
      const long double expected = std::log(3.0L) + (k % 3 == 0 ? 0 : n * std::log(extreme_scales<T>()[k - 1] / 4));
      CHECK(std::abs(logarithms(k) - expected) < threshold * (n + std::abs(expected)) * roundoff<T>);
      CHECK(std::abs(general(k) - expected) < threshold * (n + std::abs(expected)) * roundoff<T>);
      if (k % 3 == 0) CHECK(std::abs(determinants(k) - 3.0L) < threshold * 3 * n * roundoff<T>);
    }
  }
}

KILN_SPECTRAL_TEST(rectangular, "qr, lstsq and svd take a batch of any shape") {
  using T = TestType;
  for (const auto& [m, n] : std::vector<std::pair<std::size_t, std::size_t>>{
           {1, 1}, {3, 3}, {7, 4}, {3, 8}, {34, 33}, {1100, 2}, {60, 50}}) {
    members a = at_all_scales<T>(random_members<T>(4, m, n, 1), 1024);
    const matrix_batch<T> A = batch_on_device<T>(a);
    const auto [Q, R] = qr(A);
    const auto [U, s, V] = svd(A);
    CHECK(svdvals(A).to_host() == s.to_host());
    const dense b = random_dense<T>(m, 1, 2);
    for (std::size_t k = 0; k < a.size(); ++k) {
      CAPTURE(b.rows, a[k].cols, k);
      CHECK(factor_residual<T>(a[k], on_host(Q[k]), on_host(R[k])) < threshold);
      CHECK((departure(on_host(Q[k]), roundoff<T>) < threshold && is_upper_triangular(on_host(R[k]))));
      check_singular_system(a[k], on_host(U[k]), column(on_host(s), k), on_host(V[k]), roundoff<T>);
      if (m < n || k % 3 != 0) continue;
      // The residual is orthogonal to the columns.
      const dense x = on_host(lstsq(A, on_device<T>(b))[k]);
      const long double size = one_norm(a[k]) * (one_norm(a[k]) * one_norm(x) + one_norm(b));
      CHECK(one_norm(product(adjoint(a[k]), difference(b, product(a[k], x)))) < threshold * size * roundoff<T>);
    }
  }
}

KILN_SPECTRAL_TEST(spectral, "eigh and svd take a batch of hard matrices") {
  using T = TestType;
  for (const std::size_t n : {2U, 3U, 16U, 33U, 81U}) {
    const dense q = random_basis<T>(n, n, 1), other = random_basis<T>(n, n, 2);
    members hermitian, any;
    for (const auto& [kind, values] : hard_spectra(n, 2 * roundoff<T>)) {
      hermitian.push_back(as_stored<T>(with_spectrum(q, values)));
      any.push_back(as_stored<T>(product(hermitian.back(), other)));
    }
    hermitian = at_all_scales<T>(hermitian, 1);
    const auto [values, vectors] = eigh(batch_on_device<T>(hermitian));
    CHECK(eigvalsh(lower(batch_on_device<T>(hermitian))).to_host() == values.to_host());
    const auto [U, s, V] = svd(batch_on_device<T>(any));
    for (std::size_t k = 0; k < any.size(); ++k) {
      CAPTURE(n, k);
      check_eigensystem(hermitian[k], column(on_host(values), k), on_host(vectors[k]), roundoff<T>);
      check_singular_system(any[k], on_host(U[k]), column(on_host(s), k), on_host(V[k]), roundoff<T>);
    }
  }
}

KILN_SPECTRAL_TEST(faults, "a failure names the first member at fault") {
  using T = TestType;
  for (const std::size_t n : {4U, 33U, 129U}) {
    CAPTURE(n);
    const auto with = [n](const dense& bad) { return batch_on_device<T>({unit_matrix(n), unit_matrix(n), bad, bad}); };
    const auto names = [](const char* cause, const auto& action) {
      return refuses_with("matrix 2 of the batch: ", action) && refuses_with(cause, action);
    };
    dense bad = unit_matrix(n);
    bad(1, 1) = 0;
    CHECK(names("column 1 has no pivot", [&] { lu(with(bad), condition_check::off); }));
    CHECK(names("column 1 has no positive pivot", [&] { cholesky(with(bad)); }));
    CHECK(names("column 1 has a zero", [&] { solve(lower(with(bad)), vector<T>(n)); }));
    CHECK(names("rank-deficient", [&] { lstsq(with(bad), vector<T>(n)); }));
    CHECK(det(with(bad)).to_host() == std::vector<T>{1, 1, 0, 0});
    bad(1, 1) = NAN;
    CHECK(names("NaN", [&] { inverse(with(bad)); }));
    CHECK(names("NaN", [&] { cholesky(with(bad)); }));
    CHECK(names("NaN", [&] { qr(with(bad)); }));
    CHECK(names("NaN", [&] { eigh(with(bad)); }));
    CHECK(names("NaN", [&] { svd(with(bad)); }));
    bad(1, 1) = 1, bad(1, 2) = 0.5;
    CHECK(names("mirror image", [&] { cholesky(with(bad)); }));
    CHECK(names("mirror image", [&] { eigvalsh(with(bad)); }));
    for (std::uint64_t seed = 0; seed < (n < 100 ? 40 : 1); ++seed) {
      CAPTURE(seed);
      const dense thin = random_dense<T>(n, n - 1, seed);
      CHECK(
          names("singular", [&] { solve(with(product(thin, random_dense<T>(n - 1, n, seed + 100))), vector<T>(n)); }));
      CHECK(names("the matrix is", [&] { cholesky(with(with_spectrum(thin, spectrum(n - 1, 1)))); }));
      CHECK(names("rank-deficient",
                  [&] { lstsq(with(product(thin, random_dense<T>(n - 1, n, seed + 100))), vector<T>(n)); }));
    }
  }
}

TEST_CASE("batches of any layout, type and count mix with plain matrices") {
  using doubles = std::vector<double>;
  const matrix<int, row_major> stacked{{0, 2}, {4, 0}, {1, 1}, {0, 1}};
  const matrix<double> sides{{2, 4}, {8, 1}}, diagonal{{2, 0}, {0, 4}};
  matrix<double> X(2, 2);
  batch(X, 2) = solve(batch(stacked, 2), batch(sides, 2));
  CHECK(X.to_host() == doubles{2, 1, 3, 1});
  CHECK(det(batch(stacked, 2)).to_host() == doubles{-8, 1});
  CHECK(lu(batch(stacked, 2)).det().to_host() == doubles{-8, 1});
  CHECK(lu(batch(stacked, 2)).log_det().sign.to_host() == doubles{-1, 1});
  CHECK(log_det(batch(stacked, 2)).sign.to_host() == doubles{-1, 1});
  batch(X, 2) = solve(diagonal, batch(sides, 2));
  CHECK(X.to_host() == doubles{1, 2, 2, 0.25});
  batch(X, 2) = lu(diagonal).solve(batch(sides, 2)) + cholesky(prod(diagonal, diagonal)).solve(2 * batch(sides, 2));
  CHECK(X.to_host() == doubles{2, 3, 4, 0.375});
  batch(X, 2) = lstsq(diagonal, batch(sides, 2));
  CHECK(X.to_host() == doubles{1, 2, 2, 0.25});
  CHECK(det(prod(batch(stacked, 2), diagonal) + identity<double>(2)).to_host() == doubles{-63, 15});
  const matrix<double> triangles{{2, 9, 1, 9}, {2, 1, 3, 2}};
  CHECK(solve(lower(batch(triangles, 2)), vector<double>{2, 4}).to_host() == doubles{1, 2, 2, -1});
  CHECK(eigvalsh(batch(matrix<double>{{4, 0, 8, 0}, {0, 4, 0, -4}}, 2), prod(diagonal, diagonal)).to_host() ==
        doubles{0.25, 1, -0.25, 2});
  CHECK(contains(message_of<shape_error>([&] { solve(batch(stacked, 2), batch(triangles, 4)); }), "batch of 2"));
  CHECK(contains(message_of<shape_error>([&] { solve(batch(stacked, 2), vector<double>(3)); }), "with 2 rows"));
  CHECK(contains(message_of<shape_error>([&] { inverse(batch(sides, 2)); }), "square"));

  CHECK(refuses_with("beyond the type's range", [] {
    lu(batch(matrix<double>{{1e-200, 1e-200}, {1e200, -1e200}}, 1)).L();
  }));

  const auto none = batch(matrix<double>(3, 0), 0), hollow = batch(matrix<double>(0, 0), 5);
  CHECK((inverse(none).count() == 0 && det(none).size() == 0 && eigh(none).vectors.count() == 0));
  CHECK((svd(none).s.cols() == 0 && qr(none).Q().count() == 0 && cholesky(none).log_det().size() == 0));
  CHECK((det(2 * none).size() == 0 && svdvals(none + none).cols() == 0));
  CHECK(det(hollow).to_host() == doubles(5, 1));
  CHECK(cholesky(hollow).log_det().to_host() == doubles(5, 0));
  CHECK((eigh(hollow).values.cols() == 5 && svd(hollow).U.count() == 5 && lu(hollow).L().count() == 5));
}

TEST_CASE("small members take a few launches, however many there are") {
  matrix<double> A(5, 5 * 300);
  const auto all = batch(A, 300);
  all = identity<double>(5);
  CHECK(traced([&] { solve(all, all); }).kernels.size() == 2);
  CHECK(traced([&] { cholesky(all).solve(all); }).kernels.size() == 2);
  CHECK(traced([&] { eigh(all); }).kernels.size() == 1);
  CHECK(traced([&] { svd(all); }).kernels.size() == 1);
}

TEST_CASE("a batch may have more members than one launch takes") {
  const std::size_t count = 70001;
  std::vector<double> elements, expected;
  for (std::size_t k = 0; k < count; ++k) {
    elements.insert(elements.end(), {0, 1, 2, static_cast<double>(k)});
    expected.insert(expected.end(), {1 - static_cast<double>(k), 1});
  }
  CHECK(solve(batch(matrix<double>(2, 2 * count, elements), count), vector<double>{2, 1}, condition_check::off)
            .to_host() == expected);
}

}  // namespace kiln::test::batch_tests

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <string>
#include <vector>

#include <kiln/ordering.hpp>
#include <kiln/sparse.hpp>
#include <kiln/spectra.hpp>

#include "imitation.hpp"

// A use of each feature in floats, for any context and side. Each gives its first wrong element in words, or nothing.
namespace kiln::test::features {

template <class Value>
dense column_of(const std::vector<Value>& values) {
  return tabulate(values.size(), 1, [&](std::size_t i, std::size_t) { return static_cast<long double>(values[i]); });
}

inline matrix<float> on_device(const dense& host, const context& where) {
  std::vector<float> values;
  for (const wide each : host.values) values.push_back(static_cast<float>(each.real()));
  return {host.rows, host.cols, values, where};
}

/// 2 on the diagonal and -1 beside it. Its norm is below 4.
inline dense second_differences(std::size_t n) {
  return tabulate(n, n, [](std::size_t i, std::size_t j) { return i == j ? 2 : i == j + 1 || j == i + 1 ? -1 : 0; });
}

inline dense its_eigenvalues(std::size_t n) {
  return tabulate(n, 1, [n](std::size_t k, std::size_t) {
    return 2 - 2 * std::cos(std::numbers::pi_v<long double> * (k + 1.0L) / (n + 1.0L));
  });
}

/// The same between two reflections, which leave it no zeros.
inline dense reflected(std::size_t n) {
  const dense H = tabulate(n, n, [n](std::size_t i, std::size_t j) { return (i == j ? 1 : 0) - 2 / (n + 0.0L); });
  return product(H, product(second_differences(n), H));
}

/// LAPACK's testers allow a backward error of 30 n u times the norm, which is here below 4.
inline long double backward_bound(std::size_t n) { return 30 * (n + 0.0L) * roundoff<float> * 4; }

inline dense columns_scaled(const dense& V, const dense& factors) {
  return tabulate(V.rows, V.cols, [&](std::size_t i, std::size_t j) { return V(i, j) * factors(j); });
}

/// Of A V = U diag(values), where the columns of V have length 1.
inline std::string wrong_pairs(const dense& A, const dense& V, const dense& U, const dense& values) {
  const dense lengths = tabulate(V.cols, 1, [&](std::size_t j, std::size_t) {
    long double squares = 0;
    for (std::size_t i = 0; i < V.rows; ++i) squares += std::norm(V(i, j));
    return squares;
  });
  return first_difference(product(A, V), columns_scaled(U, values), backward_bound(A.rows)) +
         first_difference(lengths, column_of(std::vector<float>(V.cols, 1)), backward_bound(A.rows));
}

inline dense ascending(dense values) {
  std::sort(values.values.begin(), values.values.end(), [](wide a, wide b) { return a.real() < b.real(); });
  return values;
}

inline std::string order(const context& where, std::size_t n) {
  const std::vector<float> host = small_integers(4 * n * n + 1, 1);
  const vector<float> x(host, where);
  std::vector<std::size_t> places(host.size());
  std::iota(places.begin(), places.end(), 0);
  std::stable_sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) { return host[a] < host[b]; });
  std::vector<float> sorted = host;
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::ptrdiff_t> firsts;
  firsts.reserve(host.size());
  for (const float each : host) firsts.push_back(std::lower_bound(sorted.begin(), sorted.end(), each) - sorted.begin());
  const vector<float> found = sort(x);
  return first_difference(on_host(found), column_of(sorted)) +
         first_difference(on_host(argsort(x)), column_of(places)) +
         first_difference(on_host(searchsorted(found, x)), column_of(firsts)) +
         (median(x).value() == sorted[2 * n * n] ? "" : "the median");
}

inline std::string indexing(const context& where, std::size_t n) {
  const std::vector<float> host = small_integers(n * n, 2);
  std::vector<float> totals(19), running(host.size());
  std::vector<std::size_t> positive;
  for (std::size_t i = 0; i < host.size(); ++i) {
    totals[static_cast<std::size_t>(host[i] + 9)] += host[i];
    if (host[i] > 0) positive.push_back(i);
  }
  std::partial_sum(host.begin(), host.end(), running.begin());
  std::reverse(running.begin(), running.end());
  const vector<float> x(host, where);
  vector<float> bins(19, where);
  bins[cast<std::int32_t>(x + 9)] += x;
  return first_difference(on_host(bins), column_of(totals)) +
         first_difference(on_host(find(x > 0)), column_of(positive)) +
         first_difference(on_host(eval(reverse(cumsum(x)))), column_of(running));
}

inline std::string factors(const context& where, std::size_t n) {
  const matrix<float> A = on_device(reflected(n), where);
  const auto general = lu(A);
  const auto [Q, R] = qr(A);
  const dense host = on_host(A), L = on_host(cholesky(lower(A)).L());
  return first_difference(product(on_host(general.L()), on_host(general.U())), product(on_host(general.P()), host),
                          backward_bound(n)) +
         first_difference(product(L, transposed(L)), host, backward_bound(n)) +
         first_difference(product(on_host(Q), on_host(R)), host, backward_bound(n));
}

// The matrix is symmetric, so no eigenvalue moves by more than the backward error.

inline std::string hermitian_spectrum(const context& where, std::size_t n) {
  const matrix<float> A = on_device(reflected(n), where);
  const auto [values, vectors] = eigh(lower(A));
  return first_difference(on_host(values), its_eigenvalues(n), backward_bound(n)) +
         wrong_pairs(on_host(A), on_host(vectors), on_host(vectors), on_host(values));
}

inline std::string singular_values(const context& where, std::size_t n) {
  const matrix<float> A = on_device(reflected(n), where);
  const auto [U, s, V] = svd(A);
  return first_difference(ascending(on_host(s)), its_eigenvalues(n), backward_bound(n)) +
         wrong_pairs(on_host(A), on_host(V), on_host(U), on_host(s));
}

inline std::string general_spectrum(const context& where, std::size_t n) {
  const matrix<float> A = on_device(reflected(n), where);
  const auto [values, vectors] = eig(A);
  return first_difference(ascending(on_host(values)), its_eigenvalues(n), backward_bound(n)) +
         wrong_pairs(on_host(A), on_host(vectors), on_host(vectors), on_host(values));
}

inline std::string batches(const context& where, std::size_t /*n*/) {
  constexpr std::size_t side = 5, count = 3;
  const dense member = reflected(side);
  const auto repeated = [](const dense& one) {
    return tabulate(one.rows, count * one.cols, [&](std::size_t i, std::size_t j) { return one(i, j % one.cols); });
  };
  const matrix<float> A = on_device(repeated(member), where);
  const auto all = batch(A, count);
  const vector<float> b(std::vector<float>(side, 1), where);
  const dense descending =
      tabulate(side, 1, [&](std::size_t i, std::size_t) { return its_eigenvalues(side)(side - 1 - i); });
  std::string wrong =
      first_difference(on_host(eigvalsh(lower(all))), repeated(its_eigenvalues(side)), backward_bound(side)) +
      first_difference(on_host(svdvals(all)), repeated(descending), backward_bound(side));
  // The solution's norm is below 9.
  for (const matrix<float>& X : {solve(all, b), cholesky(lower(all)).solve(b), qr(all).solve(b)})
    wrong += first_difference(product(member, on_host(X)), repeated(on_host(b)), 9 * backward_bound(side));
  return wrong;
}

inline std::string sparse_algebra(const context& where, std::size_t n) {
  const dense host = second_differences(n);
  const sparse_matrix<float> A = to_sparse(on_device(host, where));
  const vector<float> x(small_integers(n, 3), where);
  return first_difference(on_host(eval(prod(A, x))), product(host, on_host(x))) +
         first_difference(on_host(to_dense(prod(A, trans(A) + A))), scaled(2, product(host, host)));
}

inline std::string sparse_solvers(const context& where, std::size_t n) {
  // Its eigenvalues are between 1 and 5.
  dense host = second_differences(n);
  for (std::size_t i = 0; i < n; ++i) host(i, i) += 1;
  const sparse_matrix<float> A = to_sparse(on_device(host, where));
  const matrix<float> bands =
      on_device(tabulate(3, n, [](std::size_t i, std::size_t) { return i == 1 ? 3 : -1; }), where);
  const vector<float> b(std::vector<float>(n, 1), where);
  const iteration_options options{.tolerance = 1e-5};
  std::string wrong;
  // The residual's norm is promised, to within the rounding of the residual itself.
  for (const vector<float>& x : {conjugate_gradient(A, b, options, amg(A)).x, gmres(A, b, options, ilu0(A)).x,
                                 bicgstab(A, b, options, jacobi(A)).x, solve_banded(1, 1, bands, b)})
    wrong +=
        first_difference(product(host, on_host(x)), on_host(b), (1e-5L + 24 * roundoff<float>)*std::sqrt(n + 0.0L));
  return wrong;
}

struct feature {
  const char* name;
  std::string (*first_fault)(const context&, std::size_t side);
};

inline constexpr auto all = std::to_array<feature>({
    {"order", order},
    {"indexing", indexing},
    {"factors", factors},
    {"eigh", hermitian_spectrum},
    {"svd", singular_values},
    {"eig", general_spectrum},
    {"batches", batches},
    {"sparse algebra", sparse_algebra},
    {"sparse solvers", sparse_solvers},
});

}  // namespace kiln::test::features

#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/algorithms/cholesky.hpp>
#include <kiln/algorithms/lu.hpp>
#include <kiln/algorithms/qr.hpp>
#include <kiln/algorithms/scaling.hpp>
#include <kiln/lapack/call.hpp>

// The factorisations as LAPACK has them: they scale nothing, and only an exact zero is singular.
namespace kiln::detail::lapack {

/// Returns `info`. X has the right-hand sides, if there are any.
inline std::int64_t eliminate(transfers& stay, host_matrix a, std::int64_t m, std::int64_t n, void* ipiv,
                              const array& X) {
  const std::int64_t k = std::min(m, n);
  const array given = stay.read(a, m, n), A = algorithms::workspace(stay.where, stay.type, m, n);
  const array pivots = algorithms::packed_workspace(stay.where, element_type::int32, k);
  // The second attempt cannot stall.
  for (const bool may_cooperate : {true, false}) {
    assign(A, given);
    if (algorithms::elimination(A.block(0, 0, m, k), pivots, may_cooperate).run()) break;
  }
  const array rest = A.block(0, k, k, n - k);
  permute(pivots, rest);
  solve_triangular(A.block(0, 0, k, k), algorithms::unit_lower_triangle, rest);
  host_array partners = download(pivots);
  for (ir::number& each : partners.values) each += 1;
  stay.write({ipiv}, partners, element_type::int32);
  stay.write(a, A);
  const host_array diagonal = download(A.diag());
  for (std::int64_t j = 0; j < k; ++j) {
    if (diagonal(j) == 0.0) return j + 1;
  }
  if (!X.empty()) solve_with_lu(A, pivots, X);
  return 0;
}

inline void getrf(call& c, integer m, integer n, void* a, integer lda, void* ipiv) {
  if (c.settles({{1, m >= 0}, {2, n >= 0}, {4, has_room(lda, m)}}) || m == 0 || n == 0) return;
  c.offload(work_on(m, n, 1.0 / 3), [&](transfers& stay) { return eliminate(stay, {a, lda}, m, n, ipiv, {}); });
}

inline void gesv(call& c, integer n, integer nrhs, void* a, integer lda, void* ipiv, void* b, integer ldb) {
  if (c.settles({{1, n >= 0}, {2, nrhs >= 0}, {4, has_room(lda, n)}, {7, has_room(ldb, n)}}) || n == 0) return;
  c.offload(work_on(n, n, 1.0 / 3, nrhs), [&](transfers& stay) {
    const array X = stay.read({b, ldb}, n, nrhs);
    const std::int64_t info = eliminate(stay, {a, lda}, n, n, ipiv, X);
    if (info == 0) stay.write({b, ldb}, X);
    return info;
  });
}

/// Returns `info`. X has the right-hand sides, if there are any.
inline std::int64_t factor_definite(transfers& stay, bool is_upper, host_matrix a, std::int64_t n, const array& X) {
  const array given = stay.read(a, n, n), L = algorithms::workspace(stay.where, stay.type, n, n);
  assign(L, is_upper ? herm(upper(given)) : lower(given));
  if (ir::is_complex(stay.type)) assign(L.diag(), algorithms::real(L.diag()));
  factor_cholesky(L, 0, 0, algorithms::cholesky_panels(L));
  const host_array diagonal = download(L.diag());
  std::int64_t good = 0;
  while (good < n && diagonal(good).real() > 0) ++good;
  if (good == n && !X.empty()) solve_with_cholesky(L, X);
  if (is_upper) assign(given, herm(L));
  stay.write(a, is_upper ? upper(given.block(0, 0, good, good)) : lower(L.block(0, 0, good, good)));
  return good == n ? 0 : good + 1;
}

inline void potrf(call& c, const char* uplo, integer n, void* a, integer lda) {
  if (c.settles({{1, is_one_of(uplo, "UL")}, {2, n >= 0}, {4, has_room(lda, n)}}) || n == 0) return;
  c.offload(work_on(n, n, 1.0 / 6), [&](transfers& stay) {
    return factor_definite(stay, is_one_of(uplo, "U"), {a, lda}, n, {});
  });
}

inline void posv(call& c, const char* uplo, integer n, integer nrhs, void* a, integer lda, void* b, integer ldb) {
  if (c.settles(
          {{1, is_one_of(uplo, "UL")}, {2, n >= 0}, {3, nrhs >= 0}, {5, has_room(lda, n)}, {7, has_room(ldb, n)}}) ||
      n == 0)
    return;
  c.offload(work_on(n, n, 1.0 / 6, nrhs), [&](transfers& stay) {
    const array X = stay.read({b, ldb}, n, nrhs);
    const std::int64_t info = factor_definite(stay, is_one_of(uplo, "U"), {a, lda}, n, X);
    if (info == 0) stay.write({b, ldb}, X);
    return info;
  });
}

inline void geqrf(call& c, integer m, integer n, void* a, integer lda, void* tau, void* work, const int* lwork) {
  if (c.settles({{1, m >= 0}, {2, n >= 0}, {4, has_room(lda, m)}},
                {{work, lwork, c.type, m > 0 ? std::max<std::int64_t>(n, 1) : 1, 7}}) ||
      m == 0 || n == 0)
    return;
  c.offload(work_on(m, n, 2.0 / 3), [&](transfers& stay) {
    const std::int64_t k = std::min<std::int64_t>(m, n);
    const array given = stay.read({a, lda}, m, n), R = algorithms::workspace(stay.where, stay.type, m, n);
    const algorithms::line_powers divisors = column_divisors(given);
    rescale(R, given, {}, divisors);
    const algorithms::reflections Q(R);
    rescale(R, R, {}, divisors.inverse());

    // Where there is nothing to annihilate, Kiln changes a row's sign and LAPACK does not.
    const array tails = algorithms::packed_workspace(stay.where, ir::real_type(stay.type), k);
    assign(given.block(0, 0, m, k), Q.vectors());
    assign(given.diag(), 0);
    assign(tails, col_max(sizes_of(given.block(0, 0, m, k))));
    const host_array tail_sizes = download(tails);
    host_array taus = Q.taus(), signs(k, 1);
    for (std::int64_t j = 0; j < k; ++j) {
      const bool is_idle = tail_sizes(j) == 0.0 && taus(j).imag() == 0;
      signs(j) = is_idle ? -1 : 1;
      if (is_idle) taus(j) = 0;
    }
    upload(tails, signs);
    assign(upper(given.slice(0, k)), R.slice(0, k) * each_col(tails));
    stay.write({a, lda}, given);
    stay.write({tau}, taus, stay.type);
    return 0;
  });
}

}  // namespace kiln::detail::lapack

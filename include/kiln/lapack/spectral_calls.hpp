#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/algorithms/eig.hpp>
#include <kiln/algorithms/eigh.hpp>
#include <kiln/algorithms/svd.hpp>
#include <kiln/lapack/call.hpp>

namespace kiln::detail::lapack {

/// Also `heevd`, which alone has `rwork`.
inline void syevd(call& c, const char* jobz, const char* uplo, integer n, void* a, integer lda, void* w, void* work,
                  const int* lwork, void* rwork, const int* lrwork, void* iwork, const int* liwork) {
  const bool has_vectors = is_one_of(jobz, "V"), is_complex = ir::is_complex(c.type);
  const auto least = [&](std::int64_t with_vectors, std::int64_t without) {
    return n <= 1 ? 1 : has_vectors ? with_vectors : without;
  };
  if (c.settles(
          {{1, is_one_of(jobz, "NV")}, {2, is_one_of(uplo, "UL")}, {3, n >= 0}, {5, has_room(lda, n)}},
          {{work, lwork, c.type, is_complex ? least(2 * n + n * n, n + 1) : least(1 + 6 * n + 2 * n * n, 2 * n + 1), 8},
           {rwork, lrwork, ir::real_type(c.type), least(1 + 5 * n + 2 * n * n, n), 10},
           {iwork, liwork, element_type::int32, least(3 + 5 * n, 1), is_complex ? 12 : 10}}) ||
      n == 0)
    return;
  c.offload(work_on(n, n, has_vectors ? 2 : 2.0 / 3), [&](transfers& stay) {
    const array A = stay.read({a, lda}, n, n);
    const bool is_upper = is_one_of(uplo, "U");
    const auto [values, vectors] =
        algorithms::eigh({is_upper ? trans(A) : A, given_triangles::lower, is_upper && is_complex}, has_vectors);
    stay.write({w}, values);
    if (has_vectors) stay.write({a, lda}, vectors);
    return 0;
  });
}

inline void gesdd(call& c, const char* jobz, integer m, integer n, void* a, integer lda, void* s, void* u, integer ldu,
                  void* vt, integer ldvt, void* work, const int* lwork) {
  using vectors = algorithms::scaled_svd::vectors;
  const vectors wanted = is_one_of(jobz, "A") ? vectors::all : is_one_of(jobz, "N") ? vectors::none : vectors::thin;
  const bool u_in_a = is_one_of(jobz, "O") && m >= n, vt_in_a = is_one_of(jobz, "O") && m < n;
  const std::int64_t u_rows = wanted == vectors::none || u_in_a ? 0 : m.value;
  const std::int64_t vt_rows = wanted == vectors::none || vt_in_a ? 0
                               : wanted == vectors::all           ? n.value
                                                                  : std::min(m.value, n.value);
  if (c.settles({{1, is_one_of(jobz, "ASON")},
                 {2, m >= 0},
                 {3, n >= 0},
                 {5, has_room(lda, m)},
                 {8, has_room(ldu, u_rows)},
                 {10, has_room(ldvt, vt_rows)}},
                {{work, lwork, c.type, 1, 12}}) ||
      m == 0 || n == 0)
    return;
  c.offload(work_on(m, n, wanted == vectors::none ? 4.0 / 3 : 4), [&](transfers& stay) {
    const algorithms::scaled_svd found(stay.read({a, lda}, m, n), wanted);
    stay.write({s}, algorithms::unscaled_values(found.values, found.power, stay.where, ir::real_type(stay.type),
                                                "a singular value"));
    if (wanted == vectors::none) return 0;
    stay.write(u_in_a ? host_matrix{a, lda} : host_matrix{u, ldu}, found.U);
    stay.write(vt_in_a ? host_matrix{a, lda} : host_matrix{vt, ldvt}, stored(herm(found.V), trans(found.V)));
    return 0;
  });
}

/// A real matrix's conjugate vectors are the real and the imaginary part of the first.
inline void write_vectors(transfers& stay, host_matrix to, const array& vectors, const host_array& values) {
  if (ir::is_complex(stay.type)) return stay.write(to, vectors);
  host_array parts = download(vectors);
  for (std::int64_t j = 0; j < parts.cols; ++j) {
    for (std::int64_t i = 0; i < parts.rows && values(j).imag() < 0; ++i) parts(i, j) = -parts(i, j).imag();
  }
  stay.write(to, parts, stay.type);
}

/// Only a real routine has `wi`.
inline void geev(call& c, const char* jobvl, const char* jobvr, integer n, void* a, integer lda, void* w, void* wi,
                 void* vl, integer ldvl, void* vr, integer ldvr, void* work, const int* lwork) {
  const bool has_left = is_one_of(jobvl, "V"), has_right = is_one_of(jobvr, "V"), is_complex = ir::is_complex(c.type);
  const int shift = is_complex ? 0 : 1;
  const std::int64_t least = n * (is_complex ? 2 : has_left || has_right ? 4 : 3);
  if (c.settles({{1, is_one_of(jobvl, "NV")},
                 {2, is_one_of(jobvr, "NV")},
                 {3, n >= 0},
                 {5, has_room(lda, n)},
                 {8 + shift, has_room(ldvl, has_left ? n.value : 0)},
                 {10 + shift, has_room(ldvr, has_right ? n.value : 0)}},
                {{work, lwork, c.type, std::max<std::int64_t>(least, 1), 12 + shift}}) ||
      n == 0)
    return;
  c.offload(work_on(n, n, has_left || has_right ? 12 : 5), [&](transfers& stay) {
    const algorithms::general_eigensystem found(stay.read({a, lda}, n, n), has_right, has_left);
    host_array values = download(found.values);
    stay.write({w}, values, stay.type);
    for (ir::number& each : values.values) each = each.imag();
    if (!is_complex) stay.write({wi}, values, stay.type);
    if (has_left) write_vectors(stay, {vl, ldvl}, found.left, found.scaled_values);
    if (has_right) write_vectors(stay, {vr, ldvr}, found.right, found.scaled_values);
    return 0;
  });
}

}  // namespace kiln::detail::lapack

#pragma once

// The whole of libkiln_lapack.so. One source file of a library includes this; it defines every symbol.

#include <cstddef>
#include <cstdint>

#include <kiln/lapack/factor_calls.hpp>
#include <kiln/lapack/spectral_calls.hpp>

const char* const kiln::detail::blas::drop_in::library_name = "lapack";

namespace kiln::detail::lapack {

using option = const char*;
using count = const int*;
using data = void*;

/// Fortran code may expect the length of each option after the arguments.
template <class... Arguments>
void forward_to_host(void* routine, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments..., std::size_t, std::size_t)>(routine)(arguments..., 1, 1);
}

#define KILN_LIST(...) __VA_ARGS__

/// Defines `symbol`, whose arguments `names` lists, and which has `info` after them. `routine` takes the `used` ones.
#define KILN_SYMBOL(symbol, type, routine, parameters, names, used)      \
  extern "C" void symbol(KILN_LIST parameters, int* info) {              \
    static void* const on_host = host_lapack::find(#symbol);             \
    call c(#symbol, element_type::type, on_host != nullptr, info);       \
    routine(c, KILN_LIST used);                                          \
    if (c.goes_to_host) forward_to_host(on_host, KILN_LIST names, info); \
  }
#define KILN_REAL(name, ...) KILN_SYMBOL(s##name##_, float32, __VA_ARGS__) KILN_SYMBOL(d##name##_, float64, __VA_ARGS__)
#define KILN_COMPLEX(name, ...) \
  KILN_SYMBOL(c##name##_, complex64, __VA_ARGS__) KILN_SYMBOL(z##name##_, complex128, __VA_ARGS__)
#define KILN_ALL(name, parameters, names) \
  KILN_REAL(name, name, parameters, names, names) KILN_COMPLEX(name, name, parameters, names, names)

// clang-format off
KILN_ALL(getrf, (count m, count n, data a, count lda, data ipiv), (m, n, a, lda, ipiv))
KILN_ALL(gesv, (count n, count nrhs, data a, count lda, data ipiv, data b, count ldb), (n, nrhs, a, lda, ipiv, b, ldb))
KILN_ALL(potrf, (option uplo, count n, data a, count lda), (uplo, n, a, lda))
KILN_ALL(posv, (option uplo, count n, count nrhs, data a, count lda, data b, count ldb), (uplo, n, nrhs, a, lda, b, ldb))
KILN_ALL(geqrf, (count m, count n, data a, count lda, data tau, data work, count lwork), (m, n, a, lda, tau, work, lwork))

KILN_REAL(syevd, syevd,
          (option jobz, option uplo, count n, data a, count lda, data w, data work, count lwork, data iwork, count liwork),
          (jobz, uplo, n, a, lda, w, work, lwork, iwork, liwork),
          (jobz, uplo, n, a, lda, w, work, lwork, nullptr, nullptr, iwork, liwork))
KILN_COMPLEX(heevd, syevd,
             (option jobz, option uplo, count n, data a, count lda, data w, data work, count lwork, data rwork,
              count lrwork, data iwork, count liwork),
             (jobz, uplo, n, a, lda, w, work, lwork, rwork, lrwork, iwork, liwork),
             (jobz, uplo, n, a, lda, w, work, lwork, rwork, lrwork, iwork, liwork))

KILN_REAL(gesdd, gesdd,
          (option jobz, count m, count n, data a, count lda, data s, data u, count ldu, data vt, count ldvt, data work,
           count lwork, data iwork),
          (jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, iwork),
          (jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork))
KILN_COMPLEX(gesdd, gesdd,
             (option jobz, count m, count n, data a, count lda, data s, data u, count ldu, data vt, count ldvt, data work,
              count lwork, data rwork, data iwork),
             (jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, rwork, iwork),
             (jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork))

KILN_REAL(geev, geev,
          (option jobvl, option jobvr, count n, data a, count lda, data wr, data wi, data vl, count ldvl, data vr,
           count ldvr, data work, count lwork),
          (jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr, work, lwork),
          (jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr, work, lwork))
KILN_COMPLEX(geev, geev,
             (option jobvl, option jobvr, count n, data a, count lda, data w, data vl, count ldvl, data vr, count ldvr,
              data work, count lwork, data rwork),
             (jobvl, jobvr, n, a, lda, w, vl, ldvl, vr, ldvr, work, lwork, rwork),
             (jobvl, jobvr, n, a, lda, w, nullptr, vl, ldvl, vr, ldvr, work, lwork))
// clang-format on

/// How many calls the device has run. Having this symbol is also what tells Kiln from a host LAPACK.
extern "C" std::uint64_t kiln_lapack_calls() { return dispatch::instance().device_calls(); }

inline const blas::drop_in::lifetime loaded;

}  // namespace kiln::detail::lapack

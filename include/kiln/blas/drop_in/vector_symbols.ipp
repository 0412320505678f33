#pragma once

#include <cmath>
#include <cstddef>

#include <kiln/blas/drop_in/symbols.hpp>
#include <kiln/blas/drop_in/vector_calls.hpp>

namespace kiln::detail::blas::drop_in {

// clang-format off
#define KILN_ONE(T) count n, const T* x, count incx
#define KILN_TWO(X, Y) count n, X* x, count incx, Y* y, count incy
#define KILN_PAIR n, x, incx, y, incy

#define KILN_SWAP(p, T, name) KILN_ON_VECTORS(p##name, T, void, (KILN_TWO(T, T)), (KILN_PAIR), (swap(c, KILN_PAIR)))
KILN_ALL(KILN_SWAP, swap)

#define KILN_COPY(p, T, name) KILN_ON_VECTORS(p##name, T, void, (KILN_TWO(const T, T)), (KILN_PAIR), (copy(c, KILN_PAIR)))
KILN_ALL(KILN_COPY, copy)

#define KILN_AXPY(p, T, name)                                                                             \
  KILN_ON_VECTORS(p##name, T, void, (count n, value<T> alpha, const T* x, count incx, T* y, count incy),  \
                  (n, alpha, x, incx, y, incy), (axpy(c, n, alpha, x, incx, y, incy)))
KILN_ALL(KILN_AXPY, axpy)

#define KILN_SCAL(name, T, Factor)                                                                            \
  KILN_ON_VECTORS(name, T, void, (count n, value<Factor> alpha, T* x, count incx), (n, alpha, x, incx),       \
                  (scal(c, n, alpha, x, incx)))
KILN_SCAL(sscal, float, float)
KILN_SCAL(dscal, double, double)
KILN_SCAL(cscal, complex_float, complex_float)
KILN_SCAL(zscal, complex_double, complex_double)
KILN_SCAL(csscal, complex_float, float)
KILN_SCAL(zdscal, complex_double, double)

#define KILN_ROT(name, T)                                                                                     \
  KILN_ON_VECTORS(name, T, void, (KILN_TWO(T, T), value<real<T>> cosine, value<real<T>> sine),                \
                  (KILN_PAIR, cosine, sine), (rot(c, KILN_PAIR, cosine, sine)))
KILN_ROT(srot, float)
KILN_ROT(drot, double)
KILN_ROT(csrot, complex_float)
KILN_ROT(zdrot, complex_double)

#define KILN_ROTM(p, T, name) \
  KILN_ON_VECTORS(p##name, T, void, (KILN_TWO(T, T), const T* h), (KILN_PAIR, h), (rotm(c, KILN_PAIR, h)))
KILN_REAL(KILN_ROTM, rotm)

/// The reference also offers each Fortran function as a subroutine, for its own CBLAS.
#define KILN_SUBROUTINE(name, Result, parameters, names) \
  namespace fortran { extern "C" void name##sub_(KILN_LIST parameters, Result* out) { *out = name##_ names; } }

#define KILN_FUNCTION(name, T, Result, parameters, names, routine)                   \
  KILN_ON_VECTORS(name, T, Result, parameters, names, (routine(c, KILN_LIST names))) \
  KILN_SUBROUTINE(name, Result, parameters, names)

KILN_FUNCTION(sdot, float, float, (KILN_TWO(const float, const float)), (KILN_PAIR), dot<dot_kind::plain>)
KILN_FUNCTION(ddot, double, double, (KILN_TWO(const double, const double)), (KILN_PAIR), dot<dot_kind::plain>)
KILN_FUNCTION(dsdot, float, double, (KILN_TWO(const float, const float)), (KILN_PAIR), dot<dot_kind::in_double>)
KILN_FUNCTION(sdsdot, float, float, (count n, value<float> start, const float* x, count incx, const float* y, count incy),
              (n, start, x, incx, y, incy), sdsdot)

#define KILN_COMPLEX_DOT(p, T, name, kind)                                                                        \
  KILN_FORTRAN(p##name, T, returned_complex<real<T>>, (KILN_TWO(const T, const T)), (KILN_PAIR),                  \
               (dot<dot_kind::kind>(c, KILN_PAIR)))                                                               \
  KILN_SUBROUTINE(p##name, returned_complex<real<T>>, (KILN_TWO(const T, const T)), (KILN_PAIR))                  \
  KILN_CBLAS(p##name##_sub, T, void, (KILN_TWO(const T, const T), T* out), (KILN_PAIR, out),                      \
             (dot<dot_kind::kind>(c, KILN_PAIR), c.goes_to_host() ? void() : void(*out = narrowed<T>(c.result))))
KILN_COMPLEX(KILN_COMPLEX_DOT, dotu, plain)
KILN_COMPLEX(KILN_COMPLEX_DOT, dotc, conjugated)

#define KILN_MEASURES(p, i, T)                                                                  \
  KILN_FUNCTION(p##nrm2, T, real<T>, (KILN_ONE(T)), (n, x, incx), nrm2)                         \
  KILN_FUNCTION(p##asum, T, real<T>, (KILN_ONE(T)), (n, x, incx), asum)                         \
  KILN_FORTRAN(i##amax, T, int, (KILN_ONE(T)), (n, x, incx), (iamax<1>(c, n, x, incx)))         \
  KILN_SUBROUTINE(i##amax, int, (KILN_ONE(T)), (n, x, incx))                                    \
  KILN_CBLAS(i##amax, T, std::size_t, (KILN_ONE(T)), (n, x, incx), (iamax<0>(c, n, x, incx)))
KILN_MEASURES(s, is, float)
KILN_MEASURES(d, id, double)
KILN_MEASURES(sc, ic, complex_float)
KILN_MEASURES(dz, iz, complex_double)

// These work on a few numbers, and need no device.

#define KILN_ROTG(p, T, name)                                                             \
  extern "C" void p##name##_(T* a, T* b, real<T>* c, T* s) { rotg(a, b, c, s); }          \
  extern "C" void cblas_##p##name(T* a, T* b, real<T>* c, T* s) { rotg(a, b, c, s); }
KILN_ALL(KILN_ROTG, rotg)

#define KILN_ROTMG(p, T, name)                                                                              \
  extern "C" void p##name##_(T* d1, T* d2, T* x1, const T* y1, T* h) { rotmg(d1, d2, x1, *y1, h); }         \
  extern "C" void cblas_##p##name(T* d1, T* d2, T* x1, T y1, T* h) { rotmg(d1, d2, x1, y1, h); }
KILN_REAL(KILN_ROTMG, rotmg)

#define KILN_CABS1(p, T, name)                                                                              \
  extern "C" T p##name##_(const std::complex<T>* z) { return std::abs(z->real()) + std::abs(z->imag()); }   \
  extern "C" T cblas_##p##name(const std::complex<T>* z) { return p##name##_(z); }                          \
  KILN_SUBROUTINE(p##name, T, (const std::complex<T>* z), (z))
KILN_REAL(KILN_CABS1, cabs1)
// clang-format on

}  // namespace kiln::detail::blas::drop_in

#pragma once

#include <algorithm>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <kiln/blas/drop_in/call.hpp>

// The handlers of bad arguments, which a program may replace with its own, and the reference's other helpers.
extern "C" {

/// Tells a replaced cblas_xerbla to exchange the positions that a row-major call has had exchanged. Kiln reports
/// true positions, and so keeps it clear.
int RowMajorStrg = 0;
int CBLAS_CallFromC = 0;

void xerbla_(const char* routine, const int* position, std::size_t length) {
  // A caller in C may give no length.
  const auto shown = static_cast<int>(strnlen(routine, std::min<std::size_t>(length, 32)));
  std::fprintf(stderr, "Parameter %d to routine %.*s was incorrect\n", *position, shown, routine);
}

void xerbla_array_(const char* routine, const int* length, const int* position) {
  xerbla_(routine, position, static_cast<std::size_t>(std::clamp(*length, 0, 32)));
}

void cblas_xerbla(int position, const char* routine, const char* format, ...) {
  if (position != 0) std::fprintf(stderr, "Parameter %d to routine %s was incorrect\n", position, routine);
  std::va_list values;
  va_start(values, format);
  std::vfprintf(stderr, format, values);
  va_end(values);
  std::exit(-1);
}

int lsame_(const char* a, const char* b) {
  return kiln::detail::blas::drop_in::capital(*a) == kiln::detail::blas::drop_in::capital(*b) ? 1 : 0;
}
}

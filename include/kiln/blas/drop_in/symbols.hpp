#pragma once

#include <complex>
#include <cstddef>
#include <type_traits>

#include <kiln/blas/arguments.hpp>
#include <kiln/blas/drop_in/call.hpp>

// Exported names can only be made by macros. A parameter list is written once, in the types `option`, `count` and
// `value<T>`, which mean one thing in the namespace `fortran` and another in `cblas`.
namespace kiln::detail::blas::drop_in {

using complex_float = std::complex<float>;
using complex_double = std::complex<double>;

template <class T>
using real = decltype(std::real(T{}));

namespace fortran {
using option = const char*;
using count = const int*;
template <class T>
using value = const T*;
}  // namespace fortran

namespace cblas {
using option = int;
using count = int;
template <class T>
using value = std::conditional_t<real_element<T>, T, const T*>;
}  // namespace cblas

/// A complex value as C and gfortran return it, which std::complex may not be in a function with C linkage.
template <class Real>
struct returned_complex {
  Real re;
  Real im;
};
// Clang wants them complete before such a function is declared.
template struct returned_complex<float>;
template struct returned_complex<double>;

template <class Result>
Result result_of(const call& c) {
  if constexpr (std::is_arithmetic_v<Result>) {
    return static_cast<Result>(c.result.real());
  } else if constexpr (!std::is_void_v<Result>) {
    using part = decltype(Result::re);
    return {static_cast<part>(c.result.real()), static_cast<part>(c.result.imag())};
  }
}

/// The host's CBLAS may call the Fortran name, and so come back through this library. That is still one call.
class host_call {
 public:
  host_call() {
    if (depth_++ == 0) dispatch::instance().count_host_call();
  }
  host_call(const host_call&) = delete;
  host_call& operator=(const host_call&) = delete;
  ~host_call() { --depth_; }

 private:
  static inline thread_local int depth_ = 0;
};

/// Calls the host's routine of the same name. Fortran code may expect the length of each option after the arguments.
template <class Result, class... Arguments>
Result forward_to_host(const entry& called, Arguments... arguments) {
  const host_call counted;
  using length = std::size_t;
  return reinterpret_cast<Result (*)(Arguments..., length, length, length, length)>(called.on_host)(arguments..., 1, 1,
                                                                                                    1, 1);
}

}  // namespace kiln::detail::blas::drop_in

#define KILN_LIST(...) __VA_ARGS__

/// Defines `symbol`. Its `statement` sees the arguments, which `names` lists, and the call as `c`.
#define KILN_SYMBOL(interface, symbol, T, Result, layout, parameters, names, statement)                \
  namespace interface {                                                                                \
  extern "C" Result symbol parameters {                                                                \
    static const entry called{#symbol, element_type_of<T>};                                            \
    call c(called, layout);                                                                            \
    KILN_LIST statement;                                                                               \
    return c.goes_to_host() ? forward_to_host<Result>(called, KILN_LIST names) : result_of<Result>(c); \
  }                                                                                                    \
  }

#define KILN_FORTRAN(name, T, Result, parameters, names, statement) \
  KILN_SYMBOL(fortran, name##_, T, Result, call::column_major_code, parameters, names, statement)

#define KILN_CBLAS(name, T, Result, parameters, names, statement) \
  KILN_SYMBOL(cblas, cblas_##name, T, Result, call::column_major_code, parameters, names, statement)

/// Both names of a routine on vectors.
#define KILN_ON_VECTORS(name, T, Result, parameters, names, statement) \
  KILN_FORTRAN(name, T, Result, parameters, names, statement)          \
  KILN_CBLAS(name, T, Result, parameters, names, statement)

/// Both names of a routine on matrices, to which CBLAS adds a layout.
#define KILN_ON_MATRICES(name, T, parameters, names, statement)                                                    \
  KILN_FORTRAN(name, T, void, parameters, names, statement)                                                        \
  KILN_SYMBOL(cblas, cblas_##name, T, void, layout, (int layout, KILN_LIST parameters), (layout, KILN_LIST names), \
              statement)

// Each of these applies `define(prefix, T, ...)` to some of the four types.
#define KILN_REAL(define, ...) define(s, float, __VA_ARGS__) define(d, double, __VA_ARGS__)
#define KILN_COMPLEX(define, ...) define(c, complex_float, __VA_ARGS__) define(z, complex_double, __VA_ARGS__)
#define KILN_ALL(define, ...) KILN_REAL(define, __VA_ARGS__) KILN_COMPLEX(define, __VA_ARGS__)

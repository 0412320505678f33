#pragma once

// The whole of libkiln_blas.so. One source file of a library includes this; it defines every BLAS symbol.

#include <cstdint>

#include <kiln/blas/drop_in/errors.ipp>
#include <kiln/blas/drop_in/matrix_symbols.ipp>
#include <kiln/blas/drop_in/vector_symbols.ipp>

namespace kiln::detail::blas::drop_in {

/// How many calls the device has run. Having this symbol is also what tells Kiln from a host BLAS.
extern "C" std::uint64_t kiln_blas_calls() { return dispatch::instance().device_calls(); }

const char* const library_name = "blas";
inline const lifetime loaded;

}  // namespace kiln::detail::blas::drop_in

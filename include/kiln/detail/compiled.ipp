#pragma once

// The bodies that the kiln::compiled library holds.

#include <kiln/runtime/back_end.hpp>

#include <kiln/blas/matrix_routines.ipp>
#include <kiln/blas/vector_routines.ipp>
#include <kiln/io/archive_file.ipp>
#include <kiln/io/matrix_file.ipp>
#include <kiln/io/sparse_file.ipp>
#include <kiln/io/table_file.ipp>
#include <kiln/ordering/algorithms.ipp>
#include <kiln/solvers/banded.ipp>
#include <kiln/solvers/batches.ipp>
#include <kiln/solvers/cholesky.ipp>
#include <kiln/solvers/eigenvalues.ipp>
#include <kiln/solvers/eigsh.ipp>
#include <kiln/solvers/exponential.ipp>
#include <kiln/solvers/iterative.ipp>
#include <kiln/solvers/lu.ipp>
#include <kiln/solvers/qr.ipp>
#include <kiln/solvers/singular_values.ipp>
#include <kiln/solvers/solve.ipp>
#include <kiln/sparse/preconditioners.ipp>
#include <kiln/sparse/storage.ipp>

#pragma once

#include <kiln/blas/matrix_routines.ipp>
#include <kiln/blas/vector_routines.ipp>

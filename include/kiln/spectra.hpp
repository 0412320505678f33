#pragma once

#include <kiln/detail/hide_macros.hpp>

// Eigenvalues, singular values and what follows from them, and the exponential of a matrix.

// First, since it says which of the headers that both use are optimised.
#include <kiln/solvers.hpp>

#include <kiln/solvers/eigenvalues.hpp>
#include <kiln/solvers/exponential.hpp>
#include <kiln/solvers/singular_values.hpp>

#include <kiln/detail/restore_macros.hpp>

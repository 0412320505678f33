#pragma once

#include <kiln/detail/hide_macros.hpp>

// Factorisations, linear systems, least squares and iterative solvers.

// First, since it says which of the headers that both use are optimised.
#include <kiln/core.hpp>

#include <kiln/solvers/banded.hpp>
#include <kiln/solvers/batches.hpp>
#include <kiln/solvers/cholesky.hpp>
#include <kiln/solvers/iterative.hpp>
#include <kiln/solvers/lu.hpp>
#include <kiln/solvers/qr.hpp>
#include <kiln/solvers/solve.hpp>

#include <kiln/detail/restore_macros.hpp>

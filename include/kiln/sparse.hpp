#pragma once

#include <kiln/detail/hide_macros.hpp>

// Sparse matrices, their files, and the solvers for them.

// First, since it says which of the headers that both use are optimised.
#include <kiln/core.hpp>

#include <kiln/solvers/banded.hpp>
#include <kiln/solvers/eigsh.hpp>
#include <kiln/solvers/iterative.hpp>
#include <kiln/sparse/files.hpp>
#include <kiln/sparse/operations.hpp>
#include <kiln/sparse/preconditioners.hpp>

#include <kiln/detail/restore_macros.hpp>

#pragma once

#include <kiln/detail/hide_macros.hpp>

// All of Kiln but the Eigen bridge.

#include <kiln/blas.hpp>
#include <kiln/core.hpp>
#include <kiln/files.hpp>
#include <kiln/ordering.hpp>
#include <kiln/solvers.hpp>
#include <kiln/sparse.hpp>
#include <kiln/spectra.hpp>

#include <kiln/detail/restore_macros.hpp>

#pragma once

// All of Kiln but the Eigen bridge.

#include <kiln/batch.hpp>
#include <kiln/blas.hpp>
#include <kiln/core.hpp>
#include <kiln/files.hpp>
#include <kiln/solvers.hpp>

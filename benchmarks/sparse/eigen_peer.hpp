#pragma once

#include <string>
#include <vector>

#include <kiln/sparse/matrix.hpp>

#include "compare/peer.hpp"

// Where Eigen was not found, each gives nothing. The arguments must outlive the actions.
namespace kiln::bench::eigen {

/// Sets its threads, and returns its version.
std::string start(int threads);

/// For a square matrix.
action product(const csr_arrays<double>& A, const std::vector<double>& x, std::vector<double>& y);
action conjugate_gradients(const csr_arrays<double>& A, const std::vector<double>& b, std::vector<double>& x,
                           int steps);
/// It leaves the sum of the squares of the entries.
action load(const std::string& path, double& squares);

}  // namespace kiln::bench::eigen

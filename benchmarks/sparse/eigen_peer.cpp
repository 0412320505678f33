#include "eigen_peer.hpp"

#ifdef KILN_WITH_EIGEN

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <unsupported/Eigen/SparseExtra>

namespace kiln::bench::eigen {
namespace {

// Eigen shares a product among threads only in this order.
using by_rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

Eigen::Map<const by_rows> view_of(const csr_arrays<double>& A) {
  const auto n = static_cast<Eigen::Index>(A.offsets.size()) - 1;
  return {n, n, A.offsets.back(), A.offsets.data(), A.columns.data(), A.values.data()};
}

template <class Vector>
auto view_of(Vector& x) {
  return Eigen::VectorXd::Map(x.data(), static_cast<Eigen::Index>(x.size()));
}

}  // namespace

std::string start(int threads) {
  Eigen::setNbThreads(threads);
  return detail::concat({"Eigen ", EIGEN_WORLD_VERSION, ".", EIGEN_MAJOR_VERSION, ".", EIGEN_MINOR_VERSION, ", ",
                         Eigen::nbThreads(), " threads"});
}

action product(const csr_arrays<double>& A, const std::vector<double>& x, std::vector<double>& y) {
  return [&] { view_of(y).noalias() = view_of(A) * view_of(x); };
}

action conjugate_gradients(const csr_arrays<double>& A, const std::vector<double>& b, std::vector<double>& x,
                           int steps) {
  return [&, steps] {
    Eigen::ConjugateGradient<by_rows, Eigen::Lower | Eigen::Upper, Eigen::IdentityPreconditioner> solver(view_of(A));
    view_of(x) = solver.setTolerance(0).setMaxIterations(steps).solve(view_of(b));
  };
}

action load(const std::string& path, double& squares) {
  return [&] {
    by_rows A;
    squares = Eigen::loadMarket(A, path) ? A.squaredNorm() : 0;
  };
}

}  // namespace kiln::bench::eigen

#else

namespace kiln::bench::eigen {

std::string start(int /*threads*/) { return {}; }
action product(const csr_arrays<double>& /*A*/, const std::vector<double>& /*x*/, std::vector<double>& /*y*/) {
  return {};
}
action conjugate_gradients(const csr_arrays<double>& /*A*/, const std::vector<double>& /*b*/,
                           std::vector<double>& /*x*/, int /*steps*/) {
  return {};
}
action load(const std::string& /*path*/, double& /*squares*/) { return {}; }

}  // namespace kiln::bench::eigen

#endif

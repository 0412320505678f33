#include <complex>
#include <cstdint>
#include <string>
#include <vector>

#include "gives.hpp"

namespace api_names {

using sparse = kiln::sparse_matrix<double>;

void sparse_matrices(const grid& D, const doubles& x, const kiln::vector<int>& i, const kiln::context& where) {
  const std::vector<std::size_t> j{0};
  sparse A(2, 2, i, j, x);
  A = sparse(2, 2, {0}, {1}, {0.5}, where);
  gives<sparse>(sparse(2, 2, where), sparse::from_csr(1, 1, {0, 1}, j, x), sparse::from_diagonal(x),
                sparse::identity(2));
  gives<sparse>(to_sparse(D), trans(A), herm(A), A + A, A - trans(A), -A, 2 * A, A * 2, A / 2, A * sum(x), A / sum(x),
                prod(A, A));
  gives<kiln::sparse_matrix<std::complex<double>>>(std::complex<double>(0, 1) * A);
  gives<std::size_t>(A.rows(), A.cols(), A.nonzeros());
  gives<grid>(to_dense(A), eval(prod(A, D)));
  gives<doubles>(A.diag(), eval(prod(A, x)), eval(prod(x, A)), eval(row_sum(A)), eval(col_sum(A)));
  gives<double>(norm_frobenius(A).value());
  const kiln::csr_arrays<double> host = A.to_csr();
  gives<std::vector<std::int32_t>>(host.offsets, host.columns);
  gives<std::vector<double>>(host.values);
  ((A += A) -= A) *= 2;
  A /= 2;
  save("a.mtx", A);
  gives<sparse>(kiln::load<sparse>("a.mtx"), kiln::load<sparse>("a.mtx", A.context()));
}

void sparse_solvers(const sparse& A, const grid& D, const doubles& b) {
  const kiln::preconditioner<double> M = amg(A);
  gives<kiln::preconditioner<double>>(jacobi(A), jacobi(D), ilu0(A));
  gives<doubles>(M(b), conjugate_gradient(A, b, {}, M).x, bicgstab(D, b, b).x, gmres(A, b, b, {.restart = 9}, M).x);
  const kiln::stop_reason reason = gmres(A, b).reason;
  gives<std::string>(to_string(reason));
  gives<kiln::stop_reason>(kiln::stop_reason::converged, kiln::stop_reason::iteration_limit,
                           kiln::stop_reason::stagnation, kiln::stop_reason::breakdown);

  const kiln::eigsh_result<double> pairs =
      eigsh(A, 1, kiln::spectrum_end::smallest, kiln::eigsh_options{.tolerance = 1e-9, .max_iterations = 9});
  gives<doubles>(pairs.values, pairs.residuals,
                 eigsh([](const doubles& v) { return 2 * v; }, b, 1, kiln::spectrum_end::largest).values);
  gives<grid>(pairs.vectors);
  gives<bool>(pairs.converged);

  const kiln::banded_factors<double> factors = lu_banded(1, 1, D);
  gives<doubles>(factors.solve(b), solve_banded(1, 1, D, b));
  gives<std::size_t>(factors.size(), M.size());
}

}  // namespace api_names

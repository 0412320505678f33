#include "gives.hpp"

namespace api_names {

void decompositions(const grid_by_rows& A, const complex_grid& Z, const doubles& b) {
  const kiln::eigensystem<doubles, complex_grid> hermitian = eigh(upper(Z));
  const kiln::singular_system<doubles, grid> singular = svd(A);
  gives<doubles>(hermitian.values, eigh(A, A).values, eigvalsh(A), eigvalsh(A, lower(A)), singular.s, svdvals(Z));
  gives<grid>(singular.U, singular.V, pinv(A), pinv(A, 1e-6), expm(A));
  gives<complexes>(eig(A).values, eigvals(Z));
  gives<complex_grid>(hermitian.vectors, eig(A).vectors);
  gives<doubles>(lstsq(A, b, kiln::minimum_norm{}), lstsq(A, b, kiln::minimum_norm{.tolerance = 1e-6}));
  gives<std::size_t>(matrix_rank(A), matrix_rank(A, 1e-6));
  gives<double>(cond(Z), norm_2(Z).value());
}

void more_from_factors(const grid& A, const doubles& b) {
  const auto [Q, R] = qr(A);
  const double logarithm = cholesky(A).log_det();
  gives<grid>(Q, R, cholesky(A).inverse());
  gives<double>(logarithm, cholesky(A).log_det().log_abs);
  gives<doubles>(lu(A).solve(b, kiln::blas::op::transpose));
}

void batched_solvers(const grid& A, const doubles& b) {
  const auto all = batch(A, 2);
  const kiln::batch_lu_factors<double> general = lu(all);
  const kiln::batch_cholesky_factors<double> definite = cholesky(lower(all));
  const kiln::batch_qr_factors<double> orthogonal = qr(2 * all);
  gives<doubles>(general.det(), general.log_det().log_abs);
  const kiln::log_determinants<double> sizes = log_det(all);
  const auto [Q, R] = orthogonal;
  using grids = kiln::matrix_batch<double>;
  gives<grids>(solve(all, all), solve(all, A), solve(A, all), solve(upper(all), all), lstsq(all, all), inverse(all));
  gives<grids>(general.L(), general.U(), general.P(), general.inverse(), definite.L(), definite.inverse(), Q, R);
  gives<grids>(eigh(all).vectors, svd(all).U, svd(all).V, qr(A).solve(all), orthogonal.Q(), orthogonal.R());
  gives<grid>(solve(all, b), general.solve(b, kiln::blas::op::transpose), definite.solve(b), orthogonal.solve(b));
  gives<grid>(eigvalsh(all), eigvalsh(all, A), svdvals(all));
  gives<doubles>(det(all), sizes.sign, sizes.log_abs, definite.log_det());
  gives<std::size_t>(general.count(), general.size(), definite.count(), definite.size(), orthogonal.count(),
                     orthogonal.rows(), orthogonal.cols());
}

}  // namespace api_names

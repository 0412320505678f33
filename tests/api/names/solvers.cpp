#include <vector>

#include "gives.hpp"

namespace api_names {

void systems(const grid& A, const grid_by_rows& B, const doubles& b) {
  gives<doubles>(solve(A, b), solve(lower(A), b), solve(upper(A), b), lstsq(A, b));
  gives<grid_by_rows>(solve(A, B));
  gives<grid>(inverse(A), inverse(A, kiln::condition_check::on));
  gives<doubles>(solve(A, b, kiln::condition_check::off), lu(A, kiln::condition_check::off).solve(b),
                 cholesky(A, kiln::condition_check::off).solve(b));
  const kiln::log_determinant<double> size = log_det(A);
  gives<double>(det(A), size.sign, size.log_abs);
}

void factorisations(const grid& A, const doubles& b) {
  const kiln::lu_factors<double> general = lu(A);
  gives<grid>(general.L(), general.U(), general.P(), general.inverse());
  gives<std::vector<std::size_t>>(general.permutation());
  gives<double>(general.det());
  gives<double>(general.log_det().sign, general.log_det().log_abs);

  const kiln::cholesky_factors<double> definite = cholesky(upper(A));
  const kiln::qr_factors<double> orthogonal = qr(A);
  gives<grid>(definite.L(), orthogonal.Q(), orthogonal.full_Q(), orthogonal.R());
  gives<doubles>(general.solve(b), definite.solve(b), orthogonal.solve(b));
  gives<std::size_t>(general.size(), definite.size(), orthogonal.rows(), orthogonal.cols());
}

void iterations(const grid& A, const doubles& b) {
  const kiln::iteration_options options{.tolerance = 1e-9, .max_iterations = 10};
  kiln::iteration_result<double> result = conjugate_gradient(A, b, options);
  gives<doubles>(kiln::get<0>(result));
  result = conjugate_gradient([](const doubles& v, doubles& image) { image = v; }, b);
  gives<doubles>(result.x);
  gives<kiln::vector<float>>(conjugate_gradient(kiln::matrix<int>(), kiln::vector<float>()).x);
  gives<std::size_t>(result.iterations);
  gives<double>(result.residual);
  gives<bool>(result.converged);
}

}  // namespace api_names

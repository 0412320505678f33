#pragma once

#include <memory>

#include <kiln/algorithms/scaled_cholesky.hpp>
#include <kiln/solvers/cholesky.hpp>

namespace kiln::detail {

KILN_DECL shared_factors<algorithms::scaled_cholesky> factor_cholesky(const runtime::array_ref& A,
                                                                      given_triangles given, condition_check check) {
  require_square("a Cholesky factorisation", A);
  const runtime::keep_on_device for_all_passes(A);
  return {std::shared_ptr<const algorithms::scaled_cholesky>(new algorithms::scaled_cholesky(A, given, check)), A};
}

KILN_DECL void solve_in_place(const algorithms::scaled_cholesky& factors, const runtime::array_ref& X) {
  factors.solve(X);
}

KILN_DECL runtime::array_ref factor_of(const algorithms::scaled_cholesky& factors) {
  const algorithms::array L = algorithms::stored(algorithms::lower(factors.L));
  rescale(L, L, factors.divisors.inverse(), {});
  return L.ref;
}

KILN_DECL double log_determinant_of(const algorithms::scaled_cholesky& factors) { return factors.log_determinant(); }

}  // namespace kiln::detail

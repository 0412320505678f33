#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <kiln/algorithms/scaled_lu.hpp>
#include <kiln/solvers/lu.hpp>

namespace kiln::detail {

KILN_DECL shared_factors<algorithms::scaled_lu> factor_lu(const runtime::array_ref& A, lu_purpose purpose) {
  using algorithms::scaled_lu;
  require_square("an LU factorisation", A, "; lstsq and qr take other shapes");
  const runtime::keep_on_device for_all_passes(A);
  const std::shared_ptr<const scaled_lu> made(new scaled_lu(scaled_lu::of(A, purpose)));
  if (purpose != lu_purpose::determinant) made->require_regular(purpose);
  return {made, A};
}

KILN_DECL void solve_in_place(const algorithms::scaled_lu& lu, const runtime::array_ref& X, kiln::blas::op change) {
  const algorithms::array sides = X;
  const bool conjugates = change == kiln::blas::op::transpose && ir::is_complex(sides.type());
  if (conjugates) assign(sides, algorithms::conj(sides));
  lu.solve(sides, change != kiln::blas::op::none);
  if (conjugates) assign(sides, algorithms::conj(sides));
}

KILN_DECL void permute(const algorithms::scaled_lu& lu, const runtime::array_ref& X) {
  algorithms::permute(lu.pivots, X);
}
KILN_DECL std::vector<std::size_t> permutation_of(const algorithms::scaled_lu& lu) { return lu.permutation(); }

/// It waits if the matrix was scaled.
KILN_DECL runtime::array_ref factor_of(const algorithms::scaled_lu& lu, ir::triangle which) {
  const bool is_lower = which == ir::triangle::lower;
  const algorithms::array factor = algorithms::stored(algorithms::array(lu.LU.ref, which));
  if (is_lower) assign(factor.diag(), 1);
  if (!lu.is_scaled()) return factor.ref;

  ir::host_array pivoted(lu.size(), 1);
  std::int64_t i = 0;
  for (const std::size_t row : lu.permutation()) pivoted(i++) = lu.scaling.rows.host.values[row];
  const algorithms::line_powers rows = algorithms::line_exponents(pivoted, factor).divisors;
  rescale(factor, factor, rows.inverse(), is_lower ? rows : lu.scaling.cols.divisors.inverse());
  const algorithms::term finite = algorithms::apply(ir::opcode::isfinite, factor);
  if (value_of(count(finite), factor.where()).real() == static_cast<double>(factor.ref.at.size())) return factor.ref;
  throw numerical_error("an element of this LU factor is beyond the type's range; solve, inverse and det still work");
}

KILN_DECL scaled_determinant determinant_of(const algorithms::scaled_lu& lu) {
  const ir::host_array partners = download(lu.pivots);
  scaled_determinant all{1, lu.scaling.rows.sum + lu.scaling.cols.sum};
  const auto normalised = [&all](ir::number z) {
    int power = 0;
    std::frexp(std::max(std::abs(z.real()), std::abs(z.imag())), &power);
    all.exponent += power;
    return ir::number(std::ldexp(z.real(), -power), std::ldexp(z.imag(), -power));
  };
  for (std::int64_t j = 0; j < lu.size(); ++j) {
    const ir::number pivot = lu.diagonal(j);
    if (pivot == 0.0) return {};
    all.fraction = normalised(all.fraction * normalised(partners.integer(j) != j ? -pivot : pivot));
  }
  return all;
}

}  // namespace kiln::detail

#pragma once

#include <memory>

#include <kiln/algorithms/sparse/incomplete_lu.hpp>
#include <kiln/algorithms/sparse/multigrid.hpp>
#include <kiln/sparse/preconditioners.hpp>

namespace kiln::detail {

template <class Inverse>
shared_inverse inverse_for(const char* caller, const algorithms::sparse& A) {
  const runtime::array_ref shape{A.ref->offsets.memory, ir::by_columns(nullptr, A.type(), A.rows(), A.cols(), 0)};
  require_square(caller, shape);
  if (A.rows() == 0) return {nullptr, shape};
  algorithms::require_finite_entries(A);
  return {std::shared_ptr<const algorithms::approximate_inverse>(new Inverse(A)), shape};
}

KILN_DECL shared_inverse inverse_of_diagonal(const runtime::array_ref& diagonal) {
  if (diagonal.at.rows == 0) return {nullptr, diagonal};
  return {std::shared_ptr<const algorithms::approximate_inverse>(new algorithms::inverse_diagonal(diagonal)), diagonal};
}

KILN_DECL shared_inverse incomplete_lu_of(const sparse_ref& A) {
  return inverse_for<algorithms::incomplete_lu>("ilu0", A);
}
KILN_DECL shared_inverse multigrid_of(const sparse_ref& A) { return inverse_for<algorithms::multigrid>("amg", A); }

KILN_DECL void apply_inverse(const algorithms::approximate_inverse& M, const runtime::array_ref& to,
                             const runtime::array_ref& from) {
  const algorithms::array z = to, r = from;
  if (r.type() == M.type) return M.apply(z, r);
  const auto applied_to = [&](const algorithms::term& part) {
    const algorithms::array given = algorithms::packed_workspace(r.where(), M.type, r.rows());
    algorithms::array image = algorithms::packed_workspace(r.where(), M.type, r.rows());
    assign(given, part);
    M.apply(image, given);
    return image;
  };
  if (ir::is_complex(r.type()) == ir::is_complex(M.type)) return assign(z, applied_to(r));
  assign(z, applied_to(real(r)) + algorithms::number(0, 1) * applied_to(imag(r)));
}

}  // namespace kiln::detail

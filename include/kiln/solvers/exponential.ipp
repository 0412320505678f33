#pragma once

#include <kiln/algorithms/exponential.hpp>
#include <kiln/solvers/exponential.hpp>

namespace kiln::detail {

KILN_DECL runtime::array_ref exponential_of(const runtime::array_ref& A) {
  require_square("the exponential", A, "; exp takes that of each element");
  const runtime::keep_on_device for_all_passes(A);
  return algorithms::exponential::of(A).ref;
}

}  // namespace kiln::detail

#pragma once

#include <cstdint>
#include <memory>

#include <kiln/algorithms/banded_lu.hpp>
#include <kiln/ordering/algorithms.ipp>
#include <kiln/solvers/banded.hpp>

namespace kiln::detail {

KILN_DECL void require_band(const runtime::array_ref& bands, std::int64_t below, std::int64_t above) {
  if (below < 0 || above < 0) throw shape_error(concat({"a band cannot have ", std::min(below, above), " diagonals"}));
  if (bands.at.rows - 1 - below != above) {
    throw shape_error(
        concat({"a band with ", below, " diagonals below the main one and ", above,
                " above needs a row for each and for the main one, not ", bands.at.rows, "x", bands.at.cols}));
  }
  require_short_line("a banded solve", bands.at.cols);
}

KILN_DECL shared_factors<algorithms::banded_lu> factor_banded(const runtime::array_ref& bands, std::int64_t below,
                                                              std::int64_t above, condition_check check,
                                                              const runtime::array_ref& X) {
  if (bands.at.cols == 0) return {nullptr, bands};
  const algorithms::array sides = X.at.size() == 0 ? algorithms::array() : X;
  return {std::shared_ptr<const algorithms::banded_lu>(new algorithms::banded_lu(bands, below, above, check, sides)),
          bands};
}

KILN_DECL bool has_spoilt_sides(const algorithms::banded_lu& lu) { return lu.has_spoilt_sides(); }

KILN_DECL void solve_in_place(const algorithms::banded_lu& lu, const runtime::array_ref& X) { lu.solve(X); }

}  // namespace kiln::detail

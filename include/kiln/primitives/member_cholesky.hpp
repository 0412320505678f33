#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_cholesky_text = R"(
local number probe[MOST];
local real scale[MOST];
local int fault, has_upper, unlike;
if (item == 0) fault = NO_FAULT, has_upper = 0, unlike = n;
EACH(j, 0, n) {
  const int power = exponent_of(fabs(real_part(load(a, AT(a, j, j))))) >> 1;
  powers[AT(powers, j, 0)] = power;
  scale[j] = power_of_two(-power);
}
SYNC(FENCES);
EACH_COL(j, 0, n) EACH_ROW(i, roundings > 0 ? 0 : j, n) {
  const number given = load(a, AT(a, i, j)), value = conjugates ? conjugated(given) : given;
  if (checked_size(i == j && roundings == 0 ? from_real(real_part(value)) : value) == INFINITY) NOTE(NOT_FINITE, min(i, j));
  M(i, j) = value * scale[i] * scale[j];
}
SYNC(FENCES);
$hermitian_check

// A column is divided by the root of its pivot only at the end, which leaves one barrier to a step.
for (int k = 0; k < n - 1; ++k) {
  const real inverse = 1 / real_part(M(k, k));
  EACH_COL(j, k + 1, n) {
    const number above = conjugated(M(j, k)) * inverse;
    EACH_ROW(i, j, n) M(i, j) = minus_product(M(i, j), M(i, k), above);
  }
  SYNC(FENCES);
}
EACH(j, 0, n) {
  if (!(real_part(M(j, j)) > 0) && !(has_upper && unlike < n)) NOTE(NO_PIVOT, j);
  scale[j] = sqrt(real_part(M(j, j)));
}
SYNC(FENCES);
EACH_COL(j, 0, n) {
  const real inverse = 1 / scale[j];
  EACH_ROW(i, 0, n) store(l, AT(l, i, j), M(i, j) = i > j ? M(i, j) * inverse : from_real(i == j ? scale[j] : 0));
}
SYNC(FENCES);
#define HAS_LOWER true
#define LOWER_DIAGONAL(j) from_real(scale[j])
#define LOWER M
#define UPPER(i, j) conjugated(M(j, i))
const bool screens = checks;
const real noise = EPSILON * (4 + 2 * sqrt((real)n));
$inverse_size
if (item == 0) *verdict = fault == NO_FAULT && weakest >= 0 ? FAULT(SINGULAR, weakest) : NOTED;
)";

/// D^-1 A D^-1 = L L^H, where D has the `powers` of two that bring the diagonal near 1. A is `a`, or if it
/// `conjugates` the conjugate of that. Its triangles may differ by `roundings`; if that is 0, the upper one is not
/// read.
class member_cholesky final : public member_primitive {
 public:
  static constexpr const char* name = "member_cholesky";

  enum position : std::uint8_t { a, l, powers, verdict, conjugates, roundings, checks };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"l", ir::role::written},
      {"powers", ir::role::written, ir::argument_type::real},
      status_argument,
      {"conjugates", ir::role::number},
      {"roundings", ir::role::number},
      {"checks", ir::role::number},
  });

  explicit member_cholesky(const generator::primitive_request& wanted)
      : member_primitive(wanted, 1, 3, {},
                         generator::fill(member_cholesky_text, {{"hermitian_check", hermitian_check_text + 1},
                                                                {"inverse_size", inverse_size_text + 1}})) {}

  std::vector<generator::host_call> examples() const override {
    std::vector<generator::host_call> all;
    for (const std::int64_t n : example_sides()) all.push_back({definite_sample(n), {n, n}, {n, 1}, 1, 0, 4, 1});
    return all;
  }

  /// For a definite matrix with a diagonal from 1 to 4.
  void reference(generator::host_call& call) const override {
    ir::host_array& L = call[l];
    for (std::int64_t j = 0; j < L.cols; ++j) {
      for (std::int64_t i = j; i < L.rows; ++i) {
        ir::number rest = call[a](i, j);
        for (std::int64_t k = 0; k < j; ++k) rest -= L(i, k) * std::conj(L(j, k));
        L(i, j) = i == j ? std::sqrt(rest.real()) : rest / L(j, j);
      }
    }
    call[verdict] = 0;
  }
};

}  // namespace kiln::primitives

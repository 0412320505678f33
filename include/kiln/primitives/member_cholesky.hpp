#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_cholesky_text = R"(
OF_TEAM(number, probe, MOST)
OF_TEAM(number, tops, 2 * AHEAD * STRIP)  // by turns, so that a step needs one barrier
OF_TEAM(real, scale, MOST)
OF_TEAM(int, fault, 1)
OF_TEAM(int, has_upper, 1)
OF_TEAM(int, unlike, 1)
if (item == 0) *fault = NO_FAULT, *has_upper = 0, *unlike = n;
EACH(c, 0, 2 * AHEAD * STRIP) tops[c] = from_real(0);
EACH_OWN(j, 0) {
  const int power = exponent_of(fabs(real_part(load(a, AT(a, j, j))))) >> 1;
  powers[AT(powers, j, 0)] = power;
  scale[j] = power_of_two(-power);
}
SYNC(FENCES);
EACH_OWN(i, 0) {
  int spoilt = n;
  _Pragma("unroll 8") for (int j = 0; j < n; ++j) {
    const number given = j <= i || roundings > 0 ? load(a, AT(a, i, j)) : from_real(0);
    const number value = i == j && roundings == 0 ? from_real(real_part(given)) : conjugates ? conjugated(given) : given;
    spoilt = min(spoilt, size_of(value * 0) == 0 ? n : j);
    M(i, j) = value * scale[i] * scale[j];
  }
  if (spoilt < n) NOTE(NOT_FINITE, min(i, spoilt));
}
SYNC(FENCES);
$hermitian_check

// An item keeps a STRIP of its row in registers. A column is divided by the root of its pivot only at the end.
ROLLED for (int first = 0; first < n; first += STRIP) {
  number x[STRIP][OWN];
  EACH_OWN(i, first) UNROLL for (int c = 0; c < STRIP; ++c) x[c][HELD(i)] = M(i, min(first + c, i));
  ROLLED for (int start = 0; start < (STRIP < MOST ? first : 0); start += AHEAD) {
    local number* const top = tops + (start / AHEAD & 1) * AHEAD * STRIP;
    number left[AHEAD][OWN];
    EACH_OWN(i, first) {
      UNROLL for (int t = 0; t < AHEAD; ++t) left[t][HELD(i)] = M(i, start + t);
      if (i < first + STRIP) UNROLL for (int t = 0; t < AHEAD; ++t) top[t * STRIP + i - first] = conjugated(left[t][HELD(i)]) * scale[start + t];
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    EACH_OWN(i, first) UNROLL for (int t = 0; t < AHEAD; ++t) UNROLL for (int c = 0; c < STRIP; ++c) {
      x[c][HELD(i)] = minus_product(x[c][HELD(i)], left[t][HELD(i)], top[t * STRIP + c]);
    }
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
  // Each step moves the strip down by one, so the pivot's column is always x[0].
  ROLLED for (int k = first; k < min(first + STRIP, n); ++k) {
    local number* const top = tops + (k & 1) * STRIP;
    EACH_OWN(i, k) {
      M(i, k) = x[0][HELD(i)];
      if (i < first + STRIP) top[i - k] = conjugated(x[0][HELD(i)]);
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    const real inverse = 1 / real_part(top[0]);
    if (OWNS(k)) scale[k] = inverse;
    EACH_OWN(i, k + 1) {
      const number left = x[0][HELD(i)] * inverse;
      UNROLL for (int c = 1; c < STRIP; ++c) x[c - 1][HELD(i)] = minus_product(x[c][HELD(i)], left, top[c]);
    }
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
}
real root[OWN];
EACH_OWN(i, 0) {
  if (!(real_part(M(i, i)) > 0) && !(*has_upper && *unlike < n)) NOTE(NO_PIVOT, i);
  root[HELD(i)] = sqrt(real_part(M(i, i)));
  scale[i] = 1 / root[HELD(i)];
}
SYNC(FENCES);
EACH_OWN(i, 0) _Pragma("unroll 8") for (int j = 0; j < n; ++j) {
  store(l, AT(l, i, j), M(i, j) = i > j ? M(i, j) * scale[j] : from_real(i == j ? root[HELD(i)] : 0));
}
SYNC(FENCES);
#define PLACE(i) (i)
#define ORIGIN(j) (j)
#define IS_HERMITIAN true
#define HAS_LOWER true
#define LOWER_DIAGONAL(i) M(i, i)
#define LOWER M
#define UPPER(i, j) conjugated(M(j, i))
const bool screens = checks;
const real noise = EPSILON * (4 + 2 * sqrt((real)n));
$inverse_size
if (item == 0) *verdict = *fault == NO_FAULT && weakest >= 0 ? FAULT(SINGULAR, weakest) : NOTED;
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
      {"l", ir::role::written, ir::argument_type::element, ir::layout::contiguous_columns},
      {"powers", ir::role::written, ir::argument_type::real},
      status_argument,
      {"conjugates", ir::role::number},
      {"roundings", ir::role::number},
      {"checks", ir::role::number},
  });

  explicit member_cholesky(const generator::primitive_request& wanted)
      : member_primitive(wanted, {1, 10, "l"}, {},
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

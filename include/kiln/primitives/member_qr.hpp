#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_qr_text = R"(
OF_TEAM(number, probe, MOST)
OF_TEAM(number, taus, MOST)
OF_TEAM(number, scales, MOST)
OF_TEAM(real, betas, MOST)
OF_TEAM(real, squares, MOST)
OF_TEAM(int, col_power, MOST)
OF_TEAM(int, fault, 1)
const int steps = min(m, n);
if (item == 0) *fault = NO_FAULT;
EACH_COL(j, 0, n) EACH_ROW(i, 0, m) M(i, j) = load(a, AT(a, i, j));
SYNC(FENCES);
EACH(j, 0, n) {
  real largest = 0;
  for (int i = 0; i < m; ++i) largest = fmax(largest, checked_size(M(i, j)));
  if (largest == INFINITY) NOTE(NOT_FINITE, j);
  powers[AT(powers, j, 0)] = col_power[j] = exponent_of(largest);
}
SYNC(FENCES);
EACH_COL(j, 0, n) EACH_ROW(i, 0, m) M(i, j) = shifted(M(i, j), -col_power[j]);
SYNC(FENCES);

// An item reflects whole columns. The vector of step k is (1, scales[k] times what lies below M(k, k)).
#define REFLECT(which, j, tau, scale)                                                                \
  {                                                                                                  \
    number along = from_real(0);                                                                     \
    for (int i = k + 1; i < m; ++i) along += times(ROOM(which, i, j), conjugated(M(i, k)));          \
    along = times(ROOM(which, k, j) + times(along, conjugated(scale)), tau);                         \
    ROOM(which, k, j) -= along;                                                                      \
    along = times(along, scale);                                                                     \
    for (int i = k + 1; i < m; ++i) ROOM(which, i, j) = minus_product(ROOM(which, i, j), M(i, k), along); \
  }
for (int k = 0; k < steps; ++k) {
  real tail_squared = 0;
  for (int i = k + 1; i < m; ++i) tail_squared += squared_size(M(i, k));
  const reflector h = reflector_of(M(k, k), tail_squared);
  if (item == 0) taus[k] = h.tau, scales[k] = h.scale, betas[k] = h.beta;
  EACH(j, k + 1, n) REFLECT(0, j, conjugated(h.tau), h.scale)
  SYNC(FENCES);
}
EACH(j, 0, n) {
  real squared = j < steps ? betas[j] * betas[j] : 0;
  for (int i = 0; i < min(j, m); ++i) squared += squared_size(M(i, j));
  squares[j] = squared;
}
EACH(j, 0, steps) {
  for (int i = 0; i < m; ++i) ROOM(1, i, j) = from_real(i == j);
  for (int k = j; k >= 0; --k) REFLECT(1, j, taus[k], scales[k])
}
SYNC(FENCES);
#define UPPER(i, j) ((i) == (j) ? from_real(betas[i]) : M(i, j))
EACH_COL(j, 0, steps) EACH_ROW(i, 0, m) store(q, AT(q, i, j), ROOM(1, i, j));
EACH_COL(j, 0, n) EACH_ROW(i, 0, steps) store(r, AT(r, i, j), i <= j ? UPPER(i, j) : from_real(0));
#define PLACE(i) (i)
#define ORIGIN(j) (j)
#define IS_HERMITIAN false
#define HAS_LOWER false
#define LOWER_DIAGONAL(j) from_real(1)
#define LOWER M
const bool screens = checks && m >= n;
real longest = 1;
for (int j = 0; j < n; ++j) longest = fmax(longest, squares[j]);
const real noise = EPSILON * sqrt(longest) * (4 + sqrt((real)m));
$inverse_size
if (item == 0) {
  for (int j = screened - 1; j >= 0; --j) weakest = fabs(betas[j]) <= noise ? j : weakest;
  *verdict = *fault == NO_FAULT && weakest >= 0 ? FAULT(SINGULAR, weakest) : NOTED;
}
)";

/// A = Q R D, where D has the `powers` of two that bring each column near 1, and Q has as many columns as the shorter
/// side of A. If it `checks`, columns that depend on the others to working precision are a fault.
class member_qr final : public member_primitive {
 public:
  static constexpr const char* name = "member_qr";

  enum position : std::uint8_t { a, q, r, powers, verdict, checks };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"q", ir::role::written},
      {"r", ir::role::written},
      {"powers", ir::role::written, ir::argument_type::real},
      status_argument,
      {"checks", ir::role::number},
  });

  explicit member_qr(const generator::primitive_request& wanted)
      : member_primitive(wanted, {2, 7}, {reflector_text},
                         generator::fill(member_qr_text, {{"inverse_size", inverse_size_text + 1}})) {}

  std::vector<generator::host_call> examples() const override {
    std::vector<generator::host_call> all;
    for (const std::int64_t m : example_sides()) {
      ir::host_array A = ir::host_array::sample(type, m, 3);
      for (std::int64_t j = 0; j < 3; ++j) A(j, j) += 1.5;
      all.push_back({A, A, {3, 3}, {3, 1}, 1, 1});
    }
    return all;
  }

  /// For a tall matrix whose columns have their largest elements from 1 to 2.
  void reference(generator::host_call& call) const override {
    ir::host_array M = call[a], Q = host_identity(M.rows, M.rows);
    for (std::int64_t j = 0; j < M.cols; ++j) {
      const host_reflection next(M, j, j, M.rows);
      next.from_left(M);
      next.from_right(Q);
      for (std::int64_t i = 0; i <= j; ++i) call[r](i, j) = M(i, j);
    }
    std::copy_n(Q.values.begin(), call[q].values.size(), call[q].values.begin());
    call[verdict] = 0;
  }
};

}  // namespace kiln::primitives

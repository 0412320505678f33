#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_lu_text = R"(
local number probe[MOST];
local int row_power[MOST], col_power[MOST], origin[MOST], fault;
local real bias[MOST];
if (item == 0) fault = NO_FAULT;
EACH_COL(j, 0, n) EACH_ROW(i, 0, n) M(i, j) = load(a, AT(a, i, j));
SYNC(FENCES);
EACH(i, 0, n) {
  real largest = 0;
  for (int j = 0; j < n; ++j) largest = fmax(largest, larger_part(M(i, j)));
  row_power[i] = exponent_of(largest);
  origin[i] = i;
}
SYNC(FENCES);
EACH(j, 0, n) {
  int lowest = row_power[0], highest = lowest;
  real largest = 0;
  for (int i = 0; i < n; ++i) {
    lowest = min(lowest, row_power[i]), highest = max(highest, row_power[i]);
    largest = fmax(largest, checked_size(shifted(M(i, j), -row_power[i])));
  }
  if (largest == INFINITY) NOTE(NOT_FINITE, j);
  int power = exponent_of(largest);
  if (largest < TINY) {
    power = -4 * BIAS;
    for (int i = 0; i < n; ++i) power = size_of(M(i, j)) > 0 ? max(power, ilogb(larger_part(M(i, j))) - row_power[i]) : power;
  }
  col_power[j] = power;
  // Rows of like sizes get the pivots that they would have had without scaling.
  bias[j] = highest - lowest <= 6 ? power_of_two(row_power[j] - highest) : 1;
}
SYNC(FENCES);
EACH_COL(j, 0, n) EACH_ROW(i, 0, n) M(i, j) = shifted(M(i, j), -row_power[i] - col_power[j]);
SYNC(FENCES);

int exchanges = 0;
for (int k = 0; k < n - 1; ++k) {
  int best = k;
  real largest = 0;
  for (int i = k; i < n; ++i) {
    const real size = size_of(M(i, k)) * bias[i];
    best = size > largest ? i : best;
    largest = fmax(largest, size);
  }
  exchanges += best != k;
  const divisor by = divisor_of(largest > 0 ? M(best, k) : from_real(1));
  SYNC(FENCES);
  EACH(j, 0, best == k ? 0 : n) {
    const number moved = M(best, j);
    M(best, j) = M(k, j);
    M(k, j) = moved;
  }
  if (item == 0) {
    const int moved = origin[best];
    origin[best] = origin[k];
    origin[k] = moved;
    bias[best] = bias[k];
  }
  SYNC(FENCES);
  EACH(i, k + 1, n) M(i, k) = quotient(M(i, k), by);
  SYNC(FENCES);
  EACH_COL(j, k + 1, n) {
    const number above = M(k, j);
    EACH_ROW(i, k + 1, n) M(i, j) = minus_product(M(i, j), M(i, k), above);
  }
  SYNC(FENCES);
}

EACH_COL(j, 0, n) EACH_ROW(i, 0, n) store(lu, AT(lu, i, j), M(i, j));
EACH(i, 0, n) {
  order[AT(order, i, 0)] = origin[i];
  powers[AT(powers, i, 0)] = row_power[origin[i]];
  powers[AT(powers, i, 1)] = col_power[i];
  if (purpose != DETERMINANT && size_of(M(i, i)) == 0) NOTE(NO_PIVOT, i);
}
SYNC(FENCES);
#define HAS_LOWER true
#define LOWER_DIAGONAL(j) from_real(1)
#define LOWER M
#define UPPER M
const bool screens = purpose == CHECKED;
real noise = EPSILON * (2 + sqrt((real)n));
for (int j = 0; j < n; ++j) noise = fmax(noise, EPSILON * size_of(M(j, j)));
$inverse_size
if (item == 0) {
  *verdict = fault == NO_FAULT && weakest >= 0 ? FAULT(SINGULAR, weakest) : NOTED;
  number fraction = from_real(exchanges % 2 == 0 ? 1 : -1);
  int power = 0;
  for (int j = 0; j < (purpose == DETERMINANT ? n : 0); ++j) {
    const int own = exponent_of(larger_part(M(j, j)));
    fraction = times(fraction, shifted(M(j, j), -own));
    const int carried = exponent_of(larger_part(fraction));
    fraction = shifted(fraction, -carried);
    power += own + carried + row_power[j] + col_power[j];
  }
  const real size = sqrt(squared_size(fraction));
  store(determinant, AT(determinant, 0, 0), shifted(fraction, power));
  store(determinant, AT(determinant, 1, 0), size > 0 ? fraction / size : from_real(0));
  store(determinant, AT(determinant, 2, 0), from_real(log(size) + power * log((real)2)));
}
)";

/// P R^-1 A C^-1 = L U, for powers of two R and C that bring each line near 1. Row i of `lu` is row `order(i)` of A,
/// and `powers` has the exponents of those rows, and of the columns. `purpose` is a detail::lu_purpose. For the purpose
/// of a `determinant`, it gives that, its sign and the logarithm of its size.
class member_lu final : public member_primitive {
 public:
  static constexpr const char* name = "member_lu";

  enum position : std::uint8_t { a, lu, order, powers, determinant, verdict, purpose };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"lu", ir::role::written},
      {"order", ir::role::written, ir::argument_type::int32},
      {"powers", ir::role::written, ir::argument_type::real},
      {"determinant", ir::role::written},
      status_argument,
      {"purpose", ir::role::number},
  });

  explicit member_lu(const generator::primitive_request& wanted)
      : member_primitive(wanted, 1, 5, {"enum { CHECKED, UNCHECKED, DETERMINANT };"},
                         generator::fill(member_lu_text, {{"inverse_size", inverse_size_text + 1}})) {}

  std::vector<generator::host_call> examples() const override {
    std::vector<generator::host_call> all;
    for (const std::int64_t n : example_sides()) {
      ir::host_array A = definite_sample(n);
      for (std::int64_t j = 0; j < n; ++j) std::swap(A(0, j), A(n - 1, j));
      all.push_back({A, A, {n, 1}, {n, 2}, {3, 1}, 1, n == 3 ? 2 : 0});
    }
    return all;
  }

  /// For a matrix whose lines all have their largest element from 2 to 4.
  void reference(generator::host_call& call) const override {
    ir::host_array& M = call[lu] = call[a];
    const std::int64_t n = M.rows;
    ir::number product = 1;
    for (ir::number& value : M.values) value /= 2;
    for (std::int64_t i = 0; i < n; ++i) call[order](i) = static_cast<double>(i);
    for (std::int64_t k = 0; k < n; ++k) {
      std::int64_t best = k;
      for (std::int64_t i = k; i < n; ++i) best = std::abs(M(i, k)) > std::abs(M(best, k)) ? i : best;
      for (std::int64_t j = 0; j < n; ++j) std::swap(M(k, j), M(best, j));
      std::swap(call[order](k), call[order](best));
      call[powers](k, 0) = 1;
      product *= (best == k ? 2.0 : -2.0) * M(k, k);
      for (std::int64_t i = k + 1; i < n; ++i) {
        M(i, k) /= M(k, k);
        for (std::int64_t j = k + 1; j < n; ++j) M(i, j) -= M(i, k) * M(k, j);
      }
    }
    call[determinant].values = {product, product / std::abs(product), std::log(std::abs(product))};
    if (call[purpose].integer() != 2) call[determinant].values.assign(3, generator::unspecified);
    call[verdict] = 0;
  }
};

}  // namespace kiln::primitives

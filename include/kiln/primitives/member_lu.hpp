#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>
#include <kiln/primitives/shared/warp_team.hpp>

namespace kiln::primitives {

inline constexpr const char* member_lu_text = R"(
OF_TEAM(number, probe, MOST)
OF_TEAM(number, tops, 2 * STRIP)  // by turns, so that passing on a row needs one barrier
OF_TEAM(real, row_scale, MOST)
OF_TEAM(int, row_power, MOST)
OF_TEAM(int, col_power, MOST)
OF_TEAM(int, origin, MOST)
OF_TEAM(int, keys, MOST)
OF_TEAM(uint, choices, MOST)
OF_TEAM(int, fault, 1)
int place[OWN] = {n};  // the step at which a row became the pivot
real bias[OWN] = {0};
if (item == 0) *fault = NO_FAULT;
EACH(i, n, MOST) keys[i] = -1, col_power[i] = 0;
EACH_OWN(i, 0) {
  real largest = 0;
  _Pragma("unroll 8") for (int j = 0; j < n; ++j) largest = fmax(largest, larger_part(M(i, j) = load(a, AT(a, i, j))));
  row_power[i] = exponent_of(largest);
  row_scale[i] = power_of_two(clamp(-row_power[i], 1 - BIAS, BIAS));
  choices[i] = 0;
  place[HELD(i)] = n;
}
SYNC(FENCES);
int lowest = row_power[0], highest = lowest;
for (int i = 1; i < n; ++i) lowest = min(lowest, row_power[i]), highest = max(highest, row_power[i]);
EACH_OWN(j, 0) {
  real largest = 0;
  number zero = from_real(0);
  _Pragma("unroll 8") for (int i = 0; i < n; ++i) largest = fmax(largest, larger_part(M(i, j)) * row_scale[i]), zero += M(i, j) * 0;
  const bool is_finite = size_of(zero) == 0;
  if (!is_finite) NOTE(NOT_FINITE, j);
  int power = exponent_of(largest);
  if (is_finite && (largest < TINY || lowest < -BIAS || highest == BIAS)) {
    power = -4 * BIAS;
    ROLLED for (int i = 0; i < n; ++i) power = size_of(M(i, j)) > 0 ? max(power, ilogb(larger_part(M(i, j))) - row_power[i]) : power;
  }
  col_power[j] = power;
  // Rows of like sizes get the pivots that they would have had without scaling.
  bias[HELD(j)] = highest - lowest <= 6 ? power_of_two(row_power[j] - highest) : 1;
}
SYNC(FENCES);

// Rows stay where they are: one that has been a pivot only drops out. The high word of a size decides on a pivot, and
// among equals the rest of it, with the row in place of its last bits.
#define SIZE(x, i) ((ulong)bits_of(size_of(x) * bias[HELD(i)]) << (64 - 8 * sizeof(real)))
#define KEY(size) ((int)((size) >> 32 & INT_MAX))
#define CHOICE(size, i) (((uint)(size) | 127) - (i))
$eliminate

#define PLACE(i) place[HELD(i)]
#define ORIGIN(j) origin[j]
EACH_OWN(i, 0) {
  order[AT(order, PLACE(i), 0)] = i;
  powers[AT(powers, PLACE(i), 0)] = row_power[i];
  powers[AT(powers, i, 1)] = col_power[i];
  row_scale[i] = size_of(M(i, PLACE(i)));
  if (purpose != DETERMINANT && row_scale[i] == 0) NOTE(NO_PIVOT, PLACE(i));
}
SYNC(FENCES);
#define IS_HERMITIAN false
#define HAS_LOWER true
#define LOWER_DIAGONAL(i) from_real(1)
#define LOWER M
#define UPPER M
const bool screens = purpose == CHECKED;
real noise = 2 + sqrt((real)n);
for (int i = 0; i < n; ++i) noise = fmax(noise, row_scale[i]);
noise *= EPSILON;
$inverse_size
if (item == 0) *verdict = *fault == NO_FAULT && weakest >= 0 ? FAULT(SINGULAR, weakest) : NOTED;
if (item == 0 && purpose == DETERMINANT) {
  number fraction = from_real(1);
  int power = 0;
  ROLLED for (int j = 0; j < n; ++j) {
    // Each cycle of the permutation takes an exchange for every row but its first.
    int earlier = origin[j];
    while (earlier > j) earlier = origin[earlier];
    const int own = exponent_of(larger_part(M(origin[j], j)));
    fraction = times(earlier == j ? fraction : -fraction, shifted(M(origin[j], j), -own));
    const int carried = exponent_of(larger_part(fraction));
    fraction = shifted(fraction, -carried);
    power += own + carried + row_power[j] + col_power[j];
  }
  const real size = sqrt(squared_size(fraction));
  store(determinant, AT(determinant, 0, 0), shifted(fraction, power));
  store(determinant, AT(determinant, 1, 0), size > 0 ? fraction / size : from_real(0));
  store(determinant, AT(determinant, 2, 0), from_real(log(size) + power * log((real)2)));
}
// M may be the result itself.
ROLLED for (int first = 0; first < n; first += STRIP) {
  number x[STRIP][OWN];
  EACH_OWN(i, 0) UNROLL for (int c = 0; c < STRIP; ++c) x[c][HELD(i)] = M(i, min(first + c, n - 1));
  SYNC(FENCES);
  EACH_OWN(i, 0) UNROLL for (int c = 0; c < STRIP; ++c) if (first + c < n) store(lu, AT(lu, PLACE(i), first + c), x[c][HELD(i)]);
}
)";

inline constexpr const char* eliminate_in_strips_text = R"(
// An item keeps a STRIP of its row in registers.
ROLLED for (int first = 0; first < n; first += STRIP) {
  number x[STRIP][OWN];
  EACH_OWN(i, 0) UNROLL for (int c = 0; c < STRIP; ++c) {
    const int j = min(first + c, n - 1);
    x[c][HELD(i)] = shifted(M(i, j), -row_power[i] - col_power[j]);
  }
  ROLLED for (int start = 0; start < (STRIP < MOST ? first : 0); start += AHEAD) {
    number l[AHEAD][OWN];
    EACH_OWN(i, 0) UNROLL for (int t = 0; t < AHEAD; ++t) l[t][HELD(i)] = place[HELD(i)] > start + t ? M(i, start + t) : from_real(0);
    UNROLL for (int t = 0, k = start; t < AHEAD; ++t, ++k) {
      local number* const top = tops + (k & 1) * STRIP;
      if (ITEMS == 1 || place[0] == k) UNROLL for (int c = 0; c < STRIP; ++c) top[c] = x[c][HELD(origin[k])];
      SYNC(CLK_LOCAL_MEM_FENCE);
      EACH_OWN(i, 0) UNROLL for (int c = 0; c < STRIP; ++c) x[c][HELD(i)] = minus_product(x[c][HELD(i)], l[t][HELD(i)], top[c]);
    }
  }
  // Each step moves the strip down by one, so the pivot's column is always x[0].
  ROLLED for (int k = first; k < min(first + STRIP, n); ++k) {
    ulong size[OWN];
    EACH_OWN(i, 0) {
      size[HELD(i)] = SIZE(x[0][HELD(i)], i);
      keys[i] = place[HELD(i)] == n ? KEY(size[HELD(i)]) : -1;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    int best = 0;
    UNROLL for (int i = 0; i < MOST; ++i) best = max(best, keys[i]);
    EACH_OWN(i, 0) if (keys[i] == best) RAISE(choices + k, CHOICE(size[HELD(i)], i));
    SYNC(CLK_LOCAL_MEM_FENCE);
    local number* const top = tops + (k & 1) * STRIP;
    best = ~choices[k] & 127;
    if (OWNS(best)) {
      UNROLL for (int c = 0; c < STRIP; ++c) top[c] = x[c][HELD(best)];
      place[HELD(best)] = k;
      origin[k] = best;
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    const pivot by = pivot_of(size_of(top[0]) == 0 ? from_real(1) : top[0]);
    EACH_OWN(i, 0) {
      const number l = place[HELD(i)] == n ? over_pivot(x[0][HELD(i)], by) : from_real(0);
      M(i, k) = place[HELD(i)] == n ? l : x[0][HELD(i)];
      UNROLL for (int c = 1; c < STRIP; ++c) x[c - 1][HELD(i)] = minus_product(x[c][HELD(i)], l, top[c]);
    }
  }
}
)";

inline constexpr const char* eliminate_in_warps_text = R"(
// An item keeps all of its row in registers. Those past the last row hold zeros, so that no step needs a branch.
const int own_power = item < n ? row_power[item] : 0;
int widest_power = 0;
UNROLL for (int c = 0; c < MOST; ++c) widest_power = max(widest_power, (int)abs(col_power[c]));
const bool is_moderate = widest_power + (int)abs(own_power) < BIAS;
if (!is_moderate && item < n) ROLLED for (int j = 0; j < n; ++j) M(item, j) = shifted(M(item, j), -own_power - col_power[j]);
number x[MOST];
UNROLL for (int c = 0; c < MOST; ++c) {
  x[c] = (item < n && c < n ? M(item, c) : from_real(0)) * power_of_two(is_moderate ? -own_power - col_power[c] : 0);
}
bool is_open = item < n;
// Each step moves the row down by one, so the pivot's column is always x[0]. After a STRIP of steps, the row is shorter.
UNROLL for (int first = 0; first < MOST; first += STRIP) ROLLED for (int k = first; k < min(first + STRIP, n); ++k) {
  const ulong size = SIZE(x[0], item);
  const uint key = is_open ? KEY(size) + 1u : 0;
  const int best = ~largest_in_team(key == largest_in_team(key) ? CHOICE(size, item) : 0) & 127;
  if (item == best) place[0] = k, is_open = false;
  const number top = from_item(x[0], best), share = over_pivot(x[0], pivot_of(size_of(top) == 0 ? from_real(1) : top));
  M(item, k) = is_open ? share : x[0];
  const number l = is_open ? share : from_real(0);
  UNROLL for (int c = 1; c < MOST; ++c) if (c < MOST - first) x[c - 1] = minus_product(x[c], l, from_item(x[c], best));
}
if (item < n) origin[place[0]] = item;
SYNC(FENCES);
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
      {"lu", ir::role::written, ir::argument_type::element, ir::layout::contiguous_columns},
      {"order", ir::role::written, ir::argument_type::int32},
      {"powers", ir::role::written, ir::argument_type::real},
      {"determinant", ir::role::written},
      status_argument,
      {"purpose", ir::role::number},
  });

  explicit member_lu(const generator::primitive_request& wanted) : member_lu(wanted, works_in_warps(wanted)) {}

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

 private:
  member_lu(const generator::primitive_request& wanted, bool in_warps)
      : member_primitive(
            wanted, {1, 10, "lu"},
            {division_text, "enum { CHECKED, UNCHECKED, DETERMINANT };",
             in_warps ? warp_team_functions(wanted.device).c_str() : ""},
            generator::fill(member_lu_text,
                            {{"eliminate", (in_warps ? eliminate_in_warps_text : eliminate_in_strips_text) + 1},
                             {"inverse_size", inverse_size_text + 1}})) {}

  /// Passing rows through local memory takes most of a step's time, so NVIDIA's warps do without.
  static bool works_in_warps(const generator::primitive_request& wanted) {
    const member_shape shape(wanted);
    return shape.side <= wanted.parameters.number("item_cols", 0, 0, 32) && has_warp_teams(wanted.device) &&
           shape.least_group >= 32 && shape.is_local;
  }
};

}  // namespace kiln::primitives

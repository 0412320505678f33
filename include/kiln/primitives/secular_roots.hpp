#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/secular_table.hpp>

namespace kiln::primitives {

inline constexpr const char* secular_sums_text = R"(
// At a distance x from the pole `base`, in the direction `side`, the secular function's terms of the poles behind and
// of those ahead. Then the sizes of single poles, at `base` and `reach` beyond it, that have the same slopes there.
typedef struct { real behind, ahead, near_pole, far_pole; } secular_sums;
secular_sums sums_at(global const real* d, global const real* z, int count, bool squares, real base, real side, real x,
                     real reach, local real* room) {
  const int item = get_local_id(0);
#define ADD_TERMS(type, prefix, to)                                                            \
  {                                                                                            \
    const type inverse = 1 / (side * GAP(prefix##load(d, j), base) - x);                       \
    const type term = prefix##load(z, j) * prefix##load(z, j) * inverse;                       \
    const type behind = inverse < 0 ? term : (type)0, ahead = term - behind;                   \
    to[0] += behind, to[1] += ahead;                                                           \
    to[2] += behind * (inverse * x), to[3] += ahead * (inverse * (reach - x));                 \
  }
  wide lanes[4] = {0, 0, 0, 0};
  real rest[4] = {0, 0, 0, 0};
  int j = item;
  for (; j + LANES <= count; j += GROUP * LANES) ADD_TERMS(wide, wide_, lanes)
  for (; j < count; ++j) ADD_TERMS(real, , rest)
  UNROLL for (int k = 0; k < 4; ++k) rest[k] += sum_of_lanes(lanes[k]);
  OVER_GROUP(rest, 4, +=)
  const secular_sums all = {rest[0], rest[1], rest[2], rest[3]};
  return all;
}
)";

inline constexpr const char* secular_row_text = R"(
local real room[4 * GROUP];
const int item = get_local_id(0), row = get_group_id(0);
const int first = INDEX(FIRST, row), count = INDEX(COUNT, row), end = first + count;
if (row < end) {
  $body
}
)";

inline constexpr const char* secular_root_text = R"(
global const real* const d = &REAL(POLE, first);
global const real* const z = &REAL(WEIGHT, first);
real squared[1] = {0};
for (int j = item; j < count; j += GROUP) squared[0] += z[j] * z[j];
OVER_GROUP(squared, 1, +=)
const real total = squared[0];

// The root is measured from the nearer of the poles on its two sides. The last has none after it.
const bool is_last = row + 1 == end;
const real reach = is_last ? 2 * total : GAP(REAL(POLE, row + 1), REAL(POLE, row));
secular_sums at = sums_at(d, z, count, squares, REAL(POLE, row), 1, reach / 2, reach, room);
const bool is_late = !is_last && 1 + at.behind + at.ahead < 0;
const real side = is_late ? -1 : 1, base = REAL(POLE, row + is_late), own = REAL(WEIGHT, row + is_late);
if (is_late) at = (secular_sums){-at.ahead, -at.behind, at.far_pole, at.near_pole};
real low = own * own / (2 + 4 * total / reach), high = reach / 2, x = high;

// Each step solves the model with two poles. Should that be slow, every other step halves the bracket's logarithm,
// which alone would reach the last digit within the limit.
for (int tries = 0; tries < 2 * DIGITS + 40; ++tries) {
  const real value = side + at.behind + at.ahead;
  if (fabs(value) <= EPSILON * (1 + at.ahead - at.behind)) break;
  if (value > 0) high = x;
  else low = x;
  if (high - low <= 2 * EPSILON * high) break;
  const real level = value + at.near_pole - at.far_pole, near_weight = at.near_pole * (x / reach);
  const real far_weight = at.far_pole * ((reach - x) / reach), middle = level + near_weight + far_weight;
  const real lean = level - near_weight + far_weight, root = sqrt(lean * lean + 4 * near_weight * far_weight);
  const real modelled = reach * (middle > 0 ? 2 * near_weight / (middle + root) : (middle - root) / (2 * level));
  if (fabs(modelled - x) <= EPSILON * x) break;
  x = modelled > low && modelled < high && (tries < 12 || tries % 2 == 1) ? modelled : sqrt(low) * sqrt(high);
  at = sums_at(d, z, count, squares, base, side, x, reach, room);
}
if (item == 0) REAL(BASE, row) = base, REAL(SHIFT, row) = side * x;
)";

inline constexpr const char* secular_fit_text = R"(
// Loewner's formula. The roots and poles interlace, so no partial product leaves the range.
const real d = REAL(POLE, row);
real product[1] = {1};
for (int j = first + item; j < end; j += GROUP) {
  if (j != row) product[0] *= (GAP(REAL(BASE, j), d) + REAL(SHIFT, j)) / GAP(REAL(POLE, j), d);
}
OVER_GROUP(product, 1, *=)
if (item == 0) REAL(FITTED, row) = copysign(sqrt(product[0]) * sqrt(GAP(REAL(BASE, row), d) + REAL(SHIFT, row)), REAL(WEIGHT, row));
)";

inline constexpr const char* secular_edges_text = R"(
real sums[3] = {0};
for (int j = first + item; j < end; j += GROUP) {
  const real element = ELEMENT(j, row);
  sums[0] += element * element;
  sums[1] += element * REAL(TOP, j);
  sums[2] += element * REAL(BOTTOM, j);
}
OVER_GROUP(sums, 3, +=)
if (item == 0) REAL(NEW_TOP, row) = sums[1] / sqrt(sums[0]), REAL(NEW_BOTTOM, row) = sums[2] / sqrt(sums[0]);
)";

/// Solves the secular equations of all the joins in the tables, a root to a group, and fills the columns from `base`
/// on. The poles and the weights must be scaled so that the largest is near 1.
class secular_roots final : public generator::primitive {
 public:
  static constexpr const char* name = "secular_roots";
  static constexpr std::string_view types = "float,double";

  enum position : std::uint8_t { reals, indices, squares };
  static constexpr auto arguments = std::to_array<ir::argument>(
      {columns_argument("reals"), secular::indices_argument, {"squares", ir::role::number}});

  static constexpr std::array default_rows{profiles::default_row{profiles::device_type::gpu, "group_size=32"}};

  explicit secular_roots(const generator::primitive_request& wanted) : primitive(wanted) {
    wanted.parameters.require(!ir::is_complex(type), {"it computes in real types"});
    generator::primitive_text text = solver_text(wanted, wanted.parameters.group_size(),
                                                 {inner_product_text, secular::table_text, secular_sums_text});
    const auto add = [&](const char* kernel_name, const char* body) {
      text.finish(*this, text.frame(), kernel_name, generator::fill(secular_row_text, {{"body", body + 1}}));
    };
    add("find_roots", secular_root_text);
    add("fit_weights", secular_fit_text);
    add("join_edges", secular_edges_text);
    local_memory_bytes = 4 * ir::size_of(type) * static_cast<std::size_t>(kernels.front().group_size);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    for (std::size_t each = 0; each < 3; ++each) out.launch(each, call.arrays[reals].rows, {});
  }

  std::vector<generator::host_call> examples() const override {
    const auto [of_indices, of_reals] = secular::example_tables(type, 23);
    return {{of_reals, of_indices, 0}, {of_reals, of_indices, 1}};
  }

  /// For one join, by bisection.
  void reference(generator::host_call& call) const override {
    using namespace secular;
    ir::host_array& table = call[reals];
    const bool in_squares = call[squares].integer() != 0;
    const auto poles = static_cast<std::int64_t>(call[indices](0, count).real());
    const auto d = [&table](std::int64_t j) { return table(j, pole).real(); };
    for (std::int64_t i = 0; i < poles; ++i) {
      const double reach = i + 1 < poles ? gap(d(i + 1), d(i), in_squares) : 64;
      double low = 0, high = reach;
      for (int halving = 0; halving < 64; ++halving) {
        const double x = (low + high) / 2;
        double value = 1;
        for (std::int64_t j = 0; j < poles; ++j)
          value += std::norm(table(j, weight)) / (gap(d(j), d(i), in_squares) - x);
        (value > 0 ? high : low) = x;
      }
      table(i, base) = d(high > reach / 2 ? i + 1 : i);
      table(i, shift) = high > reach / 2 ? high - reach : high;
      table(i, fitted) = table(i, weight);
    }
    for (std::int64_t i = 0; i < poles; ++i) {
      double squared = 0;
      for (std::int64_t j = 0; j < poles; ++j) squared += std::pow(element(table, j, i, in_squares), 2);
      table(i, new_top) = table(i, new_bottom) = 0;
      for (std::int64_t j = 0; j < poles; ++j) {
        table(i, new_top) += table(j, top) * element(table, j, i, in_squares) / std::sqrt(squared);
        table(i, new_bottom) += table(j, bottom) * element(table, j, i, in_squares) / std::sqrt(squared);
      }
    }
  }
};

}  // namespace kiln::primitives

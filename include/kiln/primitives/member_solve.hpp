#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_solve_text = R"(
// A team takes SIDES right-hand sides, and an item keeps one row of them.
OF_TEAM(number, solved, 2 * SIDES)  // by turns, so that a step needs one barrier
OF_TEAM(int, side_power, SIDES)
const int sides = min((long)SIDES, cols - (long)get_group_id(0) * SIDES);
b += get_group_id(0) * SIDES * b_col_stride * PARTS;
x += get_group_id(0) * SIDES * x_col_stride * PARTS;
#define EACH_SIDE(work)                                                      \
  {                                                                          \
    { const int c = 0; work; }                                               \
    if (sides > 1) UNROLL for (int c = 1; c < SIDES; ++c) { work; }          \
  }
#define POWER(which, i) (scales & which##_bit ? (int)which[AT(which, i, 0)] : 0)
#define ROW(which, i) (permutes & which##_bit ? order[AT(order, i, 0)] : i)
enum { before_bit = 1, after_bit = 2 };
number rest[SIDES][OWN];
EACH(c, 0, SIDES) side_power[c] = -4 * BIAS;
SYNC(CLK_LOCAL_MEM_FENCE);
EACH_OWN(i, 0) EACH_SIDE(
  const number given = rest[c][HELD(i)] = load(b, AT(b, ROW(before, i), min(c, sides - 1)));
  if (size_of(given) > 0) RAISE(side_power + c, exponent_of(larger_part(given)) - POWER(before, i)))
SYNC(CLK_LOCAL_MEM_FENCE);
// Each is scaled so that its largest element is near the root of the largest number, which leaves room to grow, and
// room for its small elements.
EACH_OWN(i, 0) EACH_SIDE(rest[c][HELD(i)] = shifted(rest[c][HELD(i)], BIAS / 2 - POWER(before, i) - side_power[c]))

// The second sweep reads its triangle backwards.
ROLLED for (int bit = has_first ? 1 : 2; bit <= 2; ++bit) {
  global const real* const factor = bit == 1 ? first : second + AT(second, n - 1, n - 1) * PARTS;
  const long down = bit == 1 ? first_row_stride : -second_row_stride, across = bit == 1 ? first_col_stride : -second_col_stride;
#define TURN_OF(i) (bit == 1 ? (i) : n - 1 - (i))
#define FACTOR(i, k) load(factor, TURN_OF(i) * down + (k) * across)
#define AS_USED(value) (conjugates & bit ? conjugated(value) : value)
  pivot own[OWN];
  EACH_OWN(i, 0) own[HELD(i)] = pivot_of(units & bit ? from_real(1) : AS_USED(FACTOR(i, TURN_OF(i))));
  ROLLED for (int start = 0; start < n; start += AHEAD) {
    number row[AHEAD][OWN];
    EACH_OWN(i, 0) UNROLL for (int t = 0; t < AHEAD; ++t) row[t][HELD(i)] = start + t < TURN_OF(i) ? FACTOR(i, start + t) : from_real(0);
    UNROLL for (int t = 0; t < AHEAD; ++t) {
      const int k = start + t, due = TURN_OF(k);
      local number* const known = solved + (t & 1) * SIDES;
      if (k < n && OWNS(due)) EACH_SIDE(known[c] = rest[c][HELD(due)] = over_pivot_or_infinite(rest[c][HELD(due)], own[HELD(due)]))
      SYNC(CLK_LOCAL_MEM_FENCE);
      EACH_OWN(i, 0) if (k < TURN_OF(i)) EACH_SIDE(rest[c][HELD(i)] = minus_product(rest[c][HELD(i)], AS_USED(row[t][HELD(i)]), known[c]))
    }
  }
}
EACH_OWN(i, 0) EACH_SIDE(
  if (c < sides) store(x, AT(x, ROW(after, i), c), shifted(rest[c][HELD(i)], side_power[c] - BIAS / 2 - POWER(after, i))))
)";

/// X = C^-1 U^-1 L^-1 R^-1 B, for small triangles: L is the lower one of `first`, unless `has_first` is 0, and U the
/// upper one of `second`. R and C have the powers of two `before` and `after`.
///
/// In `units` and `conjugates`, bit 1 stands for L and bit 2 for U. In `scales`, they say whether R and C are there. In
/// `permutes`, they say that row i of the system is row `order(i)` of B, or of X.
class member_solve final : public member_primitive {
 public:
  static constexpr const char* name = "member_solve";

  enum position : std::uint8_t {
    x,
    b,
    first,
    second,
    before,
    after,
    order,
    has_first,
    units,
    conjugates,
    scales,
    permutes
  };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"x", ir::role::written},
      {"b", ir::role::read},
      {"first", ir::role::read},
      {"second", ir::role::read},
      {"before", ir::role::read, ir::argument_type::real},
      {"after", ir::role::read, ir::argument_type::real},
      {"order", ir::role::read, ir::argument_type::int32},
      {"has_first", ir::role::number},
      {"units", ir::role::number},
      {"conjugates", ir::role::number},
      {"scales", ir::role::number},
      {"permutes", ir::role::number},
  });

  explicit member_solve(const generator::primitive_request& wanted)
      : member_primitive(wanted, {0, 3},
                         {division_text, detail::concat({"#define SIDES ", team_sides(wanted)}).c_str()},
                         member_solve_text + 1),
        team_sides_(team_sides(wanted)) {}

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& X = call.arrays[x];
    require_within_block(name, "rows", X.rows, side());
    out.launch(0, detail::divide_up(X.cols, team_sides_), {X.rows, X.cols});
  }

  std::vector<generator::host_call> examples() const override {
    const std::int64_t n = std::min<std::int64_t>(example_sides().back(), 11);
    ir::host_array A = ir::host_array::sample(type, n, n), powers(n, 1), rows(n, 1);
    for (std::int64_t i = 0; i < n; ++i) {
      A(i, i) += 2;
      powers(i) = static_cast<double>(i % 3 - 1);
      rows(i) = static_cast<double>((i * 3 + 1) % n);
    }
    const ir::host_array B = ir::host_array::sample(type, n, team_sides_ + 1, 2);
    return {{B, B, A, A, powers, powers, rows, 1, 1, 0, 3, 1}, {B, B, A, A, powers, powers, rows, 1, 2, 3, 2, 2}};
  }

  void reference(generator::host_call& call) const override {
    const auto has = [&call](position flags, int bit) { return (call[flags].integer() & bit) != 0; };
    const std::int64_t n = call[x].rows;
    for (std::int64_t j = 0; j < call[x].cols; ++j) {
      ir::host_array y(n, 1);
      for (std::int64_t i = 0; i < n; ++i) {
        y(i) = call[b](has(permutes, 1) ? call[order].integer(i) : i, j) *
               std::exp2(has(scales, 1) ? -call[before](i).real() : 0);
      }
      for (int bit = has(has_first, 1) ? 1 : 2; bit <= 2; ++bit) {
        const auto factor = [&](std::int64_t row, std::int64_t col) {
          const ir::number value = call[bit == 1 ? first : second](row, col);
          return has(conjugates, bit) ? std::conj(value) : value;
        };
        for (std::int64_t step = 0; step < n; ++step) {
          const std::int64_t k = bit == 1 ? step : n - 1 - step;
          if (!has(units, bit)) y(k) /= factor(k, k);
          for (std::int64_t i = bit == 1 ? k + 1 : 0; i < (bit == 1 ? n : k); ++i) y(i) -= factor(i, k) * y(k);
        }
      }
      for (std::int64_t i = 0; i < n; ++i) {
        call[x](has(permutes, 2) ? call[order].integer(i) : i, j) =
            y(i) * std::exp2(has(scales, 2) ? -call[after](i).real() : 0);
      }
    }
  }

 private:
  /// Many items would spend more on asking for further sides, in every step, than they would save.
  static int team_sides(const generator::primitive_request& wanted) {
    return wanted.parameters.group_size() == 1 ? 4 : 1;
  }

  int team_sides_;
};

}  // namespace kiln::primitives

#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

namespace kiln::primitives {

inline constexpr const char* member_solve_text = R"(
// A group takes WIDTH right-hand sides. Its items share the rows of one, or if there are several, those too.
local number work[WIDTH][MOST + 1];
local int side_power[WIDTH];
const int item = get_local_id(0), n = rows, sides = min((long)WIDTH, cols - (long)get_group_id(0) * WIDTH);
const int bands = GROUP < 8 * WIDTH || sides == 1 ? 1 : WIDTH, lanes = GROUP / bands, lane = item % lanes, band = item / lanes;
b += get_group_id(0) * WIDTH * b_col_stride * PARTS;
x += get_group_id(0) * WIDTH * x_col_stride * PARTS;
#define EACH_SIDE(j) for (int j = band; j < sides; j += bands)
#define EACH_LANE(i, first, end) for (int i = (first) + lane; i < (end); i += lanes)
#define FACTOR(which, i, j) (conjugates & which##_bit ? conjugated(load(which, AT(which, i, j))) : load(which, AT(which, i, j)))
#define POWER(which, i) (scales & which##_bit ? (int)which[AT(which, i, 0)] : 0)
enum { first_bit = 1, second_bit = 2, before_bit = 1, after_bit = 2 };
EACH_SIDE(j) EACH_LANE(i, 0, n) work[j][i] = load(b, AT(b, permutes & before_bit ? order[AT(order, i, 0)] : i, j));
SYNC(CLK_LOCAL_MEM_FENCE);
// Each is scaled so that its largest element is near the root of the largest number, which leaves room to grow, and
// room for its small elements.
for (int j = item; j < sides; j += GROUP) {
  int power = -4 * BIAS;
  for (int i = 0; i < n; ++i) power = size_of(work[j][i]) > 0 ? max(power, exponent_of(larger_part(work[j][i])) - POWER(before, i)) : power;
  side_power[j] = power - BIAS / 2;
}
SYNC(CLK_LOCAL_MEM_FENCE);
EACH_SIDE(j) EACH_LANE(i, 0, n) work[j][i] = shifted(work[j][i], -POWER(before, i) - side_power[j]);
SYNC(CLK_LOCAL_MEM_FENCE);

// An element is divided by its pivot where it is used, and for good only after the sweep.
#define SOLVED(which, j, k) (units & which##_bit ? work[j][k] : quotient(work[j][k], divisor_of(FACTOR(which, k, k))))
for (int k = 0; k < (has_first ? n - 1 : 0); ++k) {
  EACH_SIDE(j) {
    const number solved = SOLVED(first, j, k);
    EACH_LANE(i, k + 1, n) work[j][i] = minus_product(work[j][i], FACTOR(first, i, k), solved);
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
}
EACH_SIDE(j) EACH_LANE(i, 0, has_first ? n : 0) work[j][i] = SOLVED(first, j, i);
SYNC(CLK_LOCAL_MEM_FENCE);
for (int k = n - 1; k > 0; --k) {
  EACH_SIDE(j) {
    const number solved = SOLVED(second, j, k);
    EACH_LANE(i, 0, k) work[j][i] = minus_product(work[j][i], FACTOR(second, i, k), solved);
  }
  SYNC(CLK_LOCAL_MEM_FENCE);
}
EACH_SIDE(j) EACH_LANE(i, 0, n) {
  store(x, AT(x, permutes & after_bit ? order[AT(order, i, 0)] : i, j), shifted(SOLVED(second, j, i), side_power[j] - POWER(after, i)));
}
)";

/// X = C^-1 U^-1 L^-1 R^-1 B, for small triangles: L is the lower one of `first`, unless `has_first` is 0, and U the
/// upper one of `second`. R and C have the powers of two `before` and `after`.
///
/// In `units` and `conjugates`, bit 1 stands for L and bit 2 for U. In `scales`, they say whether R and C are there. In
/// `permutes`, they say that row i of the system is row `order(i)` of B, or of X.
class member_solve final : public generator::primitive {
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

  static constexpr std::array default_rows{profiles::default_row{profiles::device_type::gpu, "group_size=32"}};

  explicit member_solve(const generator::primitive_request& wanted)
      : primitive(wanted), width_(wanted.parameters.power_of_two("tile_cols", 4, 1, 16)) {
    const int group_size = wanted.parameters.group_size();
    generator::primitive_text text = solver_text(wanted, group_size, {shifting_text, member_helpers_text});
    text.program.constants({{"WIDTH", width_}, {"MOST", most_member_cols}});
    text.finish(*this, text.frame({"rows", "cols"}), "solve_member", member_solve_text);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(width_ * (most_member_cols + 2));
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& X = call.arrays[x];
    require_within_block(name, "rows", X.rows, most_member_cols);
    out.launch(0, detail::divide_up(X.cols, width_), {X.rows, X.cols});
  }

  std::vector<generator::host_call> examples() const override {
    const std::int64_t n = 11;
    ir::host_array A = ir::host_array::sample(type, n, n), powers(n, 1), rows(n, 1);
    for (std::int64_t i = 0; i < n; ++i) {
      A(i, i) += 2;
      powers(i) = static_cast<double>(i % 3 - 1);
      rows(i) = static_cast<double>(i * 2 % n);
    }
    const ir::host_array B = ir::host_array::sample(type, n, width_ + 1, 2);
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
  int width_;
};

}  // namespace kiln::primitives

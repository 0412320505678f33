#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/eigenvector_text.hpp>

namespace kiln::primitives {

inline constexpr const char* schur_division_text = R"(
pair ratio(pair above, pair below) {
  const real size = extent(below);
  below /= size;
  return product(above, (pair)(below.x, -below.y)) / (below.x * below.x + below.y * below.y) / size;
}
// The elements of a vector stay below this, so that sums of their squares cannot overflow.
#define LARGE ((real)(1L << 30))
)";

inline constexpr const char* schur_substitution_text = R"(
const long col = first + get_global_id(0);
if (col >= rows || (PARTS == 1 && values[AT(values, col, 1)] < 0)) return;
const pair value = (pair)(values[AT(values, col, 0)], values[AT(values, col, 1)]);
const bool is_pair = PARTS == 1 && value.y > 0;
const long own_end = col + 1 + is_pair;
// A pivot is raised to this, which is a change to the matrix no larger than its rounding.
const real least = fmax(EPSILON * extent(value), sqrt(TINY));
#define T(i, j) AS_PAIR(load(t, AT(t, i, j)))

for (long row = min((long)end, own_end) - 1; row >= first; --row) {
  const long top = PARTS == 1 && values[AT(values, row, 1)] < 0 ? row - 1 : row;
  pair upper = 0, lower = (pair)(1, 0);
  if (top == col && is_pair) {
    // The null vector of the block less its value, from the row that is the better for it.
    const bool by_first = extent(T(top, row)) >= extent(T(row, top));
    upper = by_first ? T(top, row) : value - T(row, row), lower = by_first ? value - T(top, top) : T(row, top);
    const real size = fmax(extent(upper), extent(lower));
    upper /= size, lower /= size;
  } else if (top != col) {
    // Elimination with complete pivoting, of which a block of one row needs only the last step.
    pair pivot = (pair)(1, 0), beside = 0, given = 0, last_pivot = T(row, row) - value, last_given = GET(x, row);
    bool exchanges = false;
    if (top < row) {
      pair first_row[2] = {T(top, top) - value, T(top, row)}, second_row[2] = {T(row, top), last_pivot};
      const bool turns = fmax(extent(second_row[0]), extent(second_row[1])) > fmax(extent(first_row[0]), extent(first_row[1]));
      const pair a = turns ? second_row[0] : first_row[0], b = turns ? second_row[1] : first_row[1];
      const pair c = turns ? first_row[0] : second_row[0], d = turns ? first_row[1] : second_row[1];
      exchanges = extent(b) > extent(a);
      pivot = exchanges ? b : a, beside = exchanges ? a : b, given = GET(x, turns ? row : top);
      if (extent(pivot) < least) pivot = (pair)(least, 0);
      const pair multiplier = ratio(exchanges ? d : c, pivot);
      last_pivot = (exchanges ? c : d) - product(multiplier, beside);
      last_given = GET(x, turns ? top : row) - product(multiplier, given);
    }
    if (extent(last_pivot) < least) last_pivot = (pair)(least, 0);
    const real growth = fmax(extent(last_given) / extent(last_pivot), extent(given) / extent(pivot));
    if (growth > LARGE) {
      const real scale = 1 / growth;
      for (long i = first; i < own_end; ++i) {
        const pair smaller = GET(x, i) * scale;
        PUT(x, i, smaller);
      }
      given *= scale, last_given *= scale;
    }
    const pair last = ratio(last_given, last_pivot), other = ratio(given, pivot) - product(ratio(beside, pivot), last);
    upper = exchanges ? last : other, lower = exchanges ? other : last;
  }
  if (top < row) PUT(x, top, upper);
  PUT(x, row, lower);
  for (long i = first; i < top; ++i) {
    const pair rest = GET(x, i) - product(T(i, row), lower) - product(T(i, top), upper);
    PUT(x, i, rest);
  }
  row = top;
}
)";

/// Finds rows `first` to `end` of the eigenvectors X of the Schur form T, whose largest elements are near 1. Those
/// rows must not cut a block of 2 x 2, and must hold minus the product of T's later columns with X's later rows. A
/// vector that grows large is scaled down as a whole.
class schur_substitution final : public generator::primitive {
 public:
  static constexpr const char* name = "schur_substitution";

  enum position : std::uint8_t { x, t, values, first, end };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"x", ir::role::updated},
      {"t", ir::role::read},
      {"values", ir::role::read, ir::argument_type::real},
      {"first", ir::role::number},
      {"end", ir::role::number},
  });

  static constexpr std::array default_rows{profiles::default_row{profiles::device_type::gpu, "group_size=32"}};

  explicit schur_substitution(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        block_(wanted.parameters.power_of_two("block_cols", 32, 4, 256)) {
    generator::primitive_text text = eigenvector_program(wanted, group_size_);
    text.add(schur_division_text);
    text.finish(*this, text.frame({"rows"}), "substitute_for_vectors", schur_substitution_text);
  }

  /// How many rows it had best take at once.
  std::int64_t block() const { return block_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    out.launch(0, detail::divide_up(call.arrays[x].rows - call.integer(first), group_size_), {call.arrays[x].rows});
  }

  std::vector<generator::host_call> examples() const override {
    const std::int64_t n = 6;
    ir::host_array T = ir::host_array::sample(type, n, n), parts(n, 2);
    for (std::int64_t j = 0; j < n; ++j) {
      parts(j) = T(j, j) = static_cast<double>(j == 2 || j == 4 ? j - 1 : j);
      for (std::int64_t i = j + 1; i < n; ++i) T(i, j) = 0;
    }
    for (const std::int64_t j : {1, 3}) {
      if (ir::is_complex(type)) {
        T(j, j) += ir::number(0, 1);
      } else {
        T(j, j + 1) = 1;
        parts(j + 1, 1) = T(j + 1, j) = -1;
      }
      parts(j, 1) = 1;
    }
    return {{{n, n}, T, parts, 0, n}};
  }

  /// The vectors have no fixed lengths, so `agrees` tests what defines them.
  void reference(generator::host_call& /*call*/) const override {}

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    const ir::host_array &T = expected[t], &X = found[x];
    for (std::int64_t j = 0; j < X.cols; ++j) {
      const ir::number value(expected[values](j, 0).real(), expected[values](j, 1).real());
      const bool is_pair = !ir::is_complex(type) && value.imag() > 0;
      const auto v = [&](std::int64_t i) { return is_pair ? ir::number(X(i, j).real(), X(i, j + 1).real()) : X(i, j); };
      for (std::int64_t i = 0; i < X.rows; ++i) {
        ir::number residual = -value * v(i);
        for (std::int64_t k = 0; k < X.rows; ++k) residual += T(i, k) * v(k);
        if (!detail::is_finite(residual) || std::abs(residual) >= 0x1p-12 * std::abs(v(j))) return false;
      }
      if (is_pair) ++j;
    }
    return true;
  }

 private:
  int group_size_;
  int block_;
};

}  // namespace kiln::primitives

#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/eigenvector_text.hpp>

namespace kiln::primitives {

inline constexpr const char* unit_vectors_text = R"(
const long col = get_global_id(0);
if (col >= rows || (PARTS == 1 && values[AT(values, col, 1)] < 0)) return;
const bool is_pair = PARTS == 1 && values[AT(values, col, 1)] > 0;
int highest = -(1 << 20);
for (long i = 0; i < rows; ++i) {
  const real size = extent(GET(from, i));
  if (size > 0) highest = max(highest, ilogb(size) + lines[AT(lines, i, 1)]);
}
#define SCALED(i) ldexp(GET(from, i), lines[AT(lines, i, 1)] - highest)
real squared = 0, lost = 0, largest = 0;
long chief = 0;
for (long i = 0; i < rows; ++i) {
  const pair z = SCALED(i);
  const real size = z.x * z.x + z.y * z.y;
  // Kahan's sum, since equal terms would all round the same way.
  const real term = size - lost, sum = squared + term;
  lost = (sum - squared) - term, squared = sum;
  chief = size > largest ? i : chief;
  largest = fmax(largest, size);
}
const pair scale = SCALED(chief) * (pair)(1, -1) / sqrt(largest);
const real norm = sqrt(squared);
for (long i = 0; i < rows; ++i) {
  const pair z = (i == chief ? (pair)(sqrt(largest), 0) : product(SCALED(i), scale)) / norm;
  global real* const at = to + 2 * lines[AT(lines, i, 0)] + col * to_col_stride;
  at[0] = z.x, at[1] = PARTS == 2 || is_pair ? z.y : 0;
  if (is_pair) at[to_col_stride] = z.x, at[to_col_stride + 1] = 0 - z.y;
}
)";

/// Makes complex eigenvectors of length 1 whose largest element is real and positive. Row i goes to row `lines(i, 0)`,
/// and is first multiplied by 2^`lines(i, 1)`. `to` has two rows for each, for the real and the imaginary part.
class unit_vectors final : public generator::primitive {
 public:
  static constexpr const char* name = "unit_vectors";

  enum position : std::uint8_t { to, from, values, lines };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"to", ir::role::written, ir::argument_type::real, ir::layout::contiguous_columns},
      {"from", ir::role::read},
      {"values", ir::role::read, ir::argument_type::real},
      {"lines", ir::role::read, ir::argument_type::int32},
  });

  static constexpr std::array default_rows{profiles::default_row{profiles::device_type::gpu, "group_size=32"}};

  explicit unit_vectors(const generator::primitive_request& wanted)
      : primitive(wanted), group_size_(wanted.parameters.group_size()) {
    generator::primitive_text text = eigenvector_program(wanted, group_size_);
    text.finish(*this, text.frame({"rows"}), "normalise_vectors", unit_vectors_text);
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    out.launch(0, detail::divide_up(call.arrays[from].cols, group_size_), {call.arrays[from].rows});
  }

  std::vector<generator::host_call> examples() const override {
    ir::host_array parts(3, 2), order(3, 2);
    parts.values = {0, 0, 0, 0, 1, -1};
    order.values = {2, 0, 1, 1, 0, -2};
    return {{{6, 3}, ir::host_array::sample(type, 3, 3), parts, order}};
  }

  void reference(generator::host_call& call) const override {
    const ir::host_array& X = call[from];
    for (std::int64_t j = 0; j < X.cols; ++j) {
      const double side = ir::is_complex(type) ? 0 : call[values](j, 1).real();
      ir::host_array v(X.rows, 1);
      ir::number chief = 0;
      double squared = 0;
      for (std::int64_t i = 0; i < X.rows; ++i) {
        v(i) = side > 0   ? ir::number(X(i, j).real(), X(i, j + 1).real())
               : side < 0 ? ir::number(X(i, j - 1).real(), -X(i, j).real())
                          : X(i, j);
        squared += std::norm(v(i) *= std::exp2(call[lines](i, 1).real()));
        chief = std::abs(v(i)) > std::abs(chief) ? v(i) : chief;
      }
      for (std::int64_t i = 0; i < X.rows; ++i) {
        const ir::number z = v(i) * std::abs(chief) / chief / std::sqrt(squared);
        call[to](2 * call[lines].integer(i), j) = z.real();
        call[to](2 * call[lines].integer(i) + 1, j) = z.imag();
      }
    }
  }

 private:
  int group_size_;
};

}  // namespace kiln::primitives

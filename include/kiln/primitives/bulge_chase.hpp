#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/host_reflection.hpp>

namespace kiln::primitives {

inline constexpr const char* bulge_chase_text = R"(
local number taus[BULGES], seconds[BULGES], thirds[BULGES];
const int item = get_local_id(0), n = rows, start = first, side = window, corner = top;
#define H(i, j) load(h, (i) + (j) * h_col_stride)
#define SET(i, j, value) store(h, (i) + (j) * h_col_stride, value)
#define DOWN (GROUP < 32 ? GROUP : 32)
for (int j = item / DOWN; j < side; j += GROUP / DOWN) {
  for (int i = item % DOWN; i < side; i += DOWN) store(u, i + j * u_col_stride, from_real(i == j));
}
for (int time = start; time < start + steps; ++time) {
  // Bulge b is at row time - 3 b, if that is from 0 to n - 2. Three rows apart, their reflections commute.
  const int leading = time > n - 2 ? (time - n + 4) / 3 : 0, end = min((int)bulges, time / 3 + 1);
  for (int b = leading + item; b < end; b += GROUP) {
    const int p = time - 3 * b;
    number x, y, z = from_real(0);
    if (p > 0) {
      x = H(p, p - 1), y = H(p + 1, p - 1);
      if (p + 2 < n) z = H(p + 2, p - 1);
    } else {
      // The first column of (H - a)(H - b), over its size. A real matrix has the shifts a +- i c as a, a and c.
      const number lean = H(0, 0) - load(shifts, AT(shifts, b, 0)), other = load(shifts, AT(shifts, b, 1));
      const number spread = load(shifts, AT(shifts, b, 2));
      const real size = fmax(size_of(H(0, 0) - other) + size_of(spread) + size_of(H(1, 0)), TINY);
      const number below = H(1, 0) / size;
      x = times(lean, (H(0, 0) - other) / size) + times(spread, spread / size) + times(H(0, 1), below);
      y = times(below, lean + (H(1, 1) - other));
      z = times(below, H(2, 1));
    }
    const real largest = fmax(larger_part(x), fmax(larger_part(y), larger_part(z)));
    const int power = largest > 0 ? ilogb(largest) : 0;
    x = shifted(x, -power), y = shifted(y, -power), z = shifted(z, -power);
    const reflector by = reflector_of(x, real_part(times(y, conjugated(y)) + times(z, conjugated(z))));
    taus[b] = by.tau, seconds[b] = times(y, by.scale), thirds[b] = times(z, by.scale);
    if (p > 0) SET(p, p - 1, shifted(from_real(by.beta), power)), SET(p + 1, p - 1, from_real(0));
    if (p > 0 && p + 2 < n) SET(p + 2, p - 1, from_real(0));
  }
  SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  // From the left. Neighbouring items take neighbouring bulges, whose rows lie together.
  for (int j = corner + item / DOWN; j < corner + side; j += GROUP / DOWN) {
    ROLLED for (int b = max(leading, (time - j + 2) / 3) + item % DOWN; b < end; b += DOWN) {
      const int p = time - 3 * b;
      const number x = H(p, j), y = H(p + 1, j), z = p + 2 < n ? H(p + 2, j) : from_real(0);
      const number along = times(x + times(y, conjugated(seconds[b])) + times(z, conjugated(thirds[b])), conjugated(taus[b]));
      SET(p, j, x - along), SET(p + 1, j, minus_product(y, along, seconds[b]));
      if (p + 2 < n) SET(p + 2, j, minus_product(z, along, thirds[b]));
    }
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);

  // From the right, to H and to U. No column of U has filled below the row that the first bulge has reached.
#define REFLECT(type, prefix)                                                                                   \
  {                                                                                                             \
    const type x = prefix##load(at, i), y = prefix##load(at, i + stride), z = has_third ? prefix##load(at, i + 2 * stride) : 0; \
    const type along = prefix##times(x + prefix##times(y, second) + prefix##times(z, third), tau);              \
    prefix##store(at, i, x - along);                                                                            \
    prefix##store(at, i + stride, prefix##minus_product(y, along, conjugated(second)));                         \
    if (has_third) prefix##store(at, i + 2 * stride, prefix##minus_product(z, along, conjugated(third)));       \
  }
  for (int task = 2 * leading + item / DOWN; task < 2 * end; task += GROUP / DOWN) {
    const int b = task / 2, p = time - 3 * b;
    const bool of_u = task % 2 == 1, has_third = p + 2 < n;
    const number tau = taus[b], second = seconds[b], third = thirds[b];
    const long stride = of_u ? u_col_stride : h_col_stride;
    global real* const at = of_u ? u + (p - corner) * stride * PARTS : h + (corner + p * stride) * PARTS;
    const int height = of_u ? min(time + 3 - corner, side) : min(p + 4, n) - corner;
    int i = item % DOWN;
    if (LANES > 1) ROLLED for (; i + LANES <= height; i += LANES) REFLECT(wide, wide_)
    ROLLED for (; i < height; i += DOWN) REFLECT(number, )
  }
  SYNC(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
)";

/// Moves a chain of bulges, one for each row of `shifts`, down the Hessenberg matrix `h` of three rows or more, for
/// `steps` steps from the time `first` on. It changes only a window on the diagonal, which starts at `top` and is as
/// large as `u`, and gathers its reflections in that. The caller owes the window's other rows and columns their
/// products with U.
class bulge_chase final : public generator::primitive {
 public:
  static constexpr const char* name = "bulge_chase";
  static constexpr int most_bulges = 32;

  enum position : std::uint8_t { h, u, shifts, top, first, steps };
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("h"),
      columns_argument("u"),
      {"shifts", ir::role::read},
      {"top", ir::role::number},
      {"first", ir::role::number},
      {"steps", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=1024"},
      {profiles::device_type::gpu, "group_size=512"},
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
  });

  explicit bulge_chase(const generator::primitive_request& wanted) : primitive(wanted) {
    generator::primitive_text text =
        solver_text(wanted, wanted.parameters.group_size(), {shifting_text, reflector_text});
    text.program.constants({{"BULGES", most_bulges}});
    text.finish(*this, text.frame({"rows", "window", "bulges"}), "chase_bulges", bulge_chase_text);
    local_memory_bytes = ir::size_of(type) * 3 * most_bulges;
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    require_within_block(name, "bulges", call.arrays[shifts].rows, most_bulges);
    out.launch(0, 1, {call.arrays[h].rows, call.arrays[u].rows, call.arrays[shifts].rows});
  }

  std::vector<generator::host_call> examples() const override {
    const std::int64_t n = 19;
    ir::host_array H = ir::host_array::sample(type, n, n), pairs = ir::host_array::sample(type, 2, 3, 2);
    for (std::int64_t j = 0; j < n; ++j) {
      for (std::int64_t i = j + 1; i < n; ++i) H(i, j) = i == j + 1 ? H(i, j) + 2.0 : 0;
    }
    return {{H, {n, n}, pairs, 0, 0, n + 2}};
  }

  /// For a whole sweep in one window. Rounding may change the signs of rows and columns, so it gives sizes.
  void reference(generator::host_call& call) const override {
    ir::host_array& H = call[h];
    const std::int64_t n = H.rows;
    call[u] = host_identity(n, n);
    for (std::int64_t b = 0; b < call[shifts].rows; ++b) {
      std::array<ir::host_array, 2> shifted{H, H};
      for (std::int64_t i = 0; i < n; ++i) {
        shifted[0](i, i) -= call[shifts](b, 0);
        shifted[1](i, i) -= call[shifts](b, 1);
      }
      ir::host_array polynomial = host_product(shifted[0], shifted[1]);
      polynomial(0, 0) += call[shifts](b, 2) * call[shifts](b, 2);
      for (std::int64_t p = 0; p < n - 1; ++p) {
        const host_reflection next(p == 0 ? polynomial : H, std::max<std::int64_t>(p - 1, 0), p, std::min(p + 3, n));
        next.from_left(H);
        next.from_right(H);
        next.from_right(call[u]);
      }
    }
  }

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    std::array<generator::host_call, 2> sizes{expected, found};
    for (generator::host_call& each : sizes) {
      for (const position which : {h, u}) {
        for (ir::number& value : each[which].values) value = std::abs(value);
      }
    }
    return primitive::agrees(sizes[0], sizes[1]);
  }
};

}  // namespace kiln::primitives

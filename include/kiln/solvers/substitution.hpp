#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/solvers/kernel_text.hpp>
#include <kiln/solvers/solver_device.hpp>

namespace kiln::detail {

struct triangular_form {
  bool upper;
  bool unit_diagonal;
  bool conjugate;
};

inline constexpr std::string_view group_substitution_text = R"(
// Row i of STEP columns of a lower triangle, which is the identity past its end.
void load_row(number* row, global const real* a, long a_i, long a_j, int i, int first, int n, bool unit) {
  UNROLL for (int t = 0; t < STEP; ++t) {
    const int k = first + t;
    row[t] = i < n && k + unit <= i ? load(a, i * a_i + k * a_j) : from_real(k == i);
  }
}

// A group takes SIDES right-hand sides, and an item keeps one row of them. For each STEP rows, one item for each side
// substitutes within those rows, and then all later rows subtract the results.
KERNEL substitute(ARRAY(const real, a), ARRAY(real, b), long size, long sides, long unit, long conjugate) {
  local number corner[STEP][STEP], given[STEP][SIDES], solved[STEP][SIDES];
  const int i = get_local_id(0), n = size;
  const long first_side = get_group_id(0) * SIDES;
  a += a_offset;
  b += b_offset + (i * b_i + first_side * b_j) * PARTS;
  const int kept = i < n ? min(sides - first_side, (long)SIDES) : 0;
  number x[SIDES], row[STEP], next_row[STEP];
  UNROLL for (int c = 0; c < SIDES; ++c) x[c] = c < kept ? load(b, c * b_j) : from_real(0);
  load_row(next_row, a, a_i, a_j, i, 0, n, unit);
  for (int first = 0; first < n; first += STEP) {
    UNROLL for (int t = 0; t < STEP; ++t) row[t] = conjugate ? conjugated(next_row[t]) : next_row[t];
    load_row(next_row, a, a_i, a_j, i, first + STEP, n, unit);
    const bool in_step = i >= first && i < first + STEP;
    if (in_step) {
      UNROLL for (int t = 0; t < STEP; ++t) corner[i - first][t] = row[t];
      UNROLL for (int c = 0; c < SIDES; ++c) given[i - first][c] = x[c];
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    if (i < SIDES) {
      number y[STEP];
      UNROLL for (int t = 0; t < STEP; ++t) y[t] = given[t][i];
      UNROLL for (int t = 0; t < STEP; ++t) {
        // A GPU divides zero slowly, and the sides past the last are all zero.
        if (!unit && first_side + i < sides) y[t] = quotient(y[t], divisor_of(corner[t][t]));
        UNROLL for (int u = 0; u < STEP; ++u) if (u > t) y[u] = minus_product(y[u], y[t], corner[u][t]);
      }
      UNROLL for (int t = 0; t < STEP; ++t) solved[t][i] = y[t];
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    if (in_step) {
      UNROLL for (int c = 0; c < SIDES; ++c) x[c] = solved[i - first][c];
    } else if (i > first && i < n) {
      UNROLL for (int t = 0; t < STEP; ++t) UNROLL for (int c = 0; c < SIDES; ++c) x[c] = minus_product(x[c], solved[t][c], row[t]);
    }
  }
  UNROLL for (int c = 0; c < SIDES; ++c) if (c < kept) store(b, c * b_j, x[c]);
}
)";

inline constexpr std::string_view lone_substitution_text = R"(
// An item packs the lower triangle in bands of STEP rows. It then takes LANES right-hand sides at a time, one in each
// lane of a vector, and keeps a band of results in registers.
KERNEL substitute(ARRAY(const real, a), ARRAY(real, b), long size, long sides, long unit, long conjugate) {
  number packed[LEAF * (LEAF + STEP) / 2];
  union { wide all; number lane[LANES]; } x[LEAF];
  const int n = size;
  a += a_offset;
  number* band = packed;
  for (int first = 0; first < n; first += STEP) ROLLED for (int k = 0; k < first + STEP; ++k, band += STEP) {
    UNROLL for (int t = 0; t < STEP; ++t) {
      const int i = first + t;
      const number value = i < n && k + unit <= i ? load(a, i * a_i + k * a_j) : from_real(k == i);
      band[t] = conjugate ? conjugated(value) : value;
    }
  }
  const long strips = (sides + LANES - 1) / LANES, item = get_group_id(0), items = get_num_groups(0);
  for (long strip = strips * item / items; strip < strips * (item + 1) / items; ++strip) {
    global real* const part = b + b_offset + strip * LANES * b_j * PARTS;
    const int lanes = min(sides - strip * LANES, (long)LANES);
    const bool contiguous = b_j == 1 && lanes == LANES;
    ROLLED for (int i = 0; i < (n + STEP - 1) / STEP * STEP; ++i) x[i].all = contiguous && i < n ? wide_load(part, i * b_i) : (wide)(0);
    if (!contiguous) ROLLED for (int c = 0; c < lanes; ++c) for (int i = 0; i < n; ++i) x[i].lane[c] = load(part, i * b_i + c * b_j);
    band = packed;
    for (int first = 0; first < n; first += STEP) {
      wide y[STEP];
      UNROLL for (int t = 0; t < STEP; ++t) y[t] = x[first + t].all;
      ROLLED for (int k = 0; k < first; ++k, band += STEP) {
        UNROLL for (int t = 0; t < STEP; ++t) y[t] = wide_minus_product(y[t], x[k].all, band[t]);
      }
      UNROLL for (int t = 0; t < STEP; ++t, band += STEP) {
        if (!unit) y[t] = wide_quotient(y[t], divisor_of(band[t]));
        UNROLL for (int u = 0; u < STEP; ++u) if (u > t) y[u] = wide_minus_product(y[u], y[t], band[u]);
        x[first + t].all = y[t];
      }
    }
    if (contiguous) ROLLED for (int i = 0; i < n; ++i) wide_store(part, i * b_i, x[i].all);
    else ROLLED for (int c = 0; c < lanes; ++c) for (int i = 0; i < n; ++i) store(part, i * b_i + c * b_j, x[i].lane[c]);
  }
}
)";

/// Solves with a triangle of at most `leaf()` rows, in one launch.
class substitution {
 public:
  substitution(const solver_device& device, ir::element_type type) : device_(device) {
    for (const int group : {256, 64}) {
      kernel_ = {"substitute", write, {type, group, static_cast<std::uint32_t>(group)}};
      if (device.can_run(kernel_, ir::size_of(type) * group_step * (group_step + 2 * group_sides))) return;
    }
    // Only a CPU has the private memory for a large triangle.
    kernel_.variant = {type, 1, device.where.device().is_cpu() ? 128U : 16U};
  }

  std::int64_t leaf() const { return kernel_.variant.options; }

  void operator()(runtime::window a, triangular_form form, runtime::window b) const {
    if (form.upper) {
      // Read backwards, an upper triangle is a lower one.
      a.at = ir::transposed(upside_down(ir::transposed(upside_down(a.at))));
      b.at = upside_down(b.at);
    }
    const std::int64_t groups = kernel_.variant.group_size == 1
                                    ? device_.workers_for(b.at.cols / lanes_of(kernel_.variant), 4)
                                    : (b.at.cols + group_sides - 1) / group_sides;
    device_.launch(kernel_, groups, {{a, false}, {b, true}, b.at.rows, b.at.cols, form.unit_diagonal, form.conjugate});
  }

 private:
  static constexpr int group_step = 8;
  static constexpr int group_sides = 8;

  static std::string write(const runtime::direct_variant& variant) {
    if (variant.group_size == 1)
      return solver_program(variant, lone_substitution_text, {{"LEAF", variant.options}, {"STEP", 4}});
    return solver_program(variant, group_substitution_text, {{"STEP", group_step}, {"SIDES", group_sides}});
  }

  static ir::operand upside_down(const ir::operand& array) {
    ir::operand turned = ir::part_of(array, array.rows - 1, 0, array.rows, array.cols);
    turned.row_stride = -turned.row_stride;
    return turned;
  }

  solver_device device_;
  runtime::direct_kernel kernel_{};
};

}  // namespace kiln::detail

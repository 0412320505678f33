#pragma once

#include <array>
#include <cstdint>

#include <kiln/primitives/shared/solver_text.hpp>

// One level of a divide and conquer joins neighbouring blocks. Each join is diag(d) + z z^T, or for singular values
// diag(d)^2 + z z^T, and has the rows from `first` to `end` of two tables. Its first `count` rows are the poles d,
// which ascend and stand apart, and the rest have been deflated.
namespace kiln::primitives::secular {

/// The columns of the table of integers. A row's `slot` is its column among the vectors of the two blocks, which meet
/// at `middle`. A join has `turns` rotations, of which its row t has the t-th. The new vector of a row is that of the
/// root in row `source`.
enum index_column : std::uint8_t {
  first,
  end,
  count,
  slot,
  turns,
  turned_from,
  turned_to,
  source,
  middle,
  index_columns
};

/// The columns of the table of reals. A root is `shift` beyond the pole `base`, in squares for singular values, and
/// `fitted` is the z for which the computed roots are exact. `top` and `bottom` are the outer rows of the old vectors.
enum real_column : std::uint8_t {
  pole,
  weight,
  top,
  bottom,
  cosine,
  sine,
  base,
  shift,
  fitted,
  new_top,
  new_bottom,
  real_columns
};

inline constexpr const char* table_text = R"(
enum { FIRST, END, COUNT, SLOT, TURNS, TURNED_FROM, TURNED_TO, SOURCE, MIDDLE };
enum { POLE, WEIGHT, TOP, BOTTOM, COSINE, SINE, BASE, SHIFT, FITTED, NEW_TOP, NEW_BOTTOM };
#define INDEX(column, row) indices[AT(indices, row, column)]
#define REAL(column, row) reals[AT(reals, row, column)]
// Exact to a few roundings however close they are, which is what keeps the vectors orthogonal.
#define GAP(d, from) (squares ? ((d) - (from)) * ((d) + (from)) : (d) - (from))
// An element of the vector of a root, scaled so that its largest is about an element of z.
#define ELEMENT(row, root) (REAL(FITTED, row) * (REAL(SHIFT, root) / (GAP(REAL(POLE, row), REAL(BASE, root)) - REAL(SHIFT, root))))
// A group shares the terms of one root. Each item gets what `join` makes of all items' `count` values.
#define OVER_GROUP(values, count, join)                                              \
  if (GROUP > 1) {                                                                   \
    UNROLL for (int k = 0; k < count; ++k) room[k * GROUP + item] = values[k];       \
    SYNC(CLK_LOCAL_MEM_FENCE);                                                       \
    UNROLL for (int k = 0; k < count; ++k) {                                         \
      values[k] = room[k * GROUP];                                                   \
      UNROLL for (int t = 1; t < GROUP; ++t) values[k] join room[k * GROUP + t];     \
    }                                                                                \
    SYNC(CLK_LOCAL_MEM_FENCE);                                                       \
  }
)";

inline constexpr ir::argument indices_argument{"indices", ir::role::read, ir::argument_type::int32,
                                               ir::layout::contiguous_columns};

inline double gap(double d, double from, bool squares) { return squares ? (d - from) * (d + from) : d - from; }

inline double element(const ir::host_array& reals, std::int64_t row, std::int64_t root, bool squares) {
  const double beyond = reals(root, shift).real();
  return reals(row, fitted).real() * beyond /
         (gap(reals(row, pole).real(), reals(root, base).real(), squares) - beyond);
}

/// The tables of one join with two deflated rows and a rotation.
inline std::array<ir::host_array, 2> example_tables(ir::element_type type, std::int64_t n) {
  ir::host_array indices(n, index_columns), reals = ir::host_array::sample(type, n, real_columns);
  const auto size = static_cast<double>(n);
  for (std::int64_t i = 0; i < n; ++i) {
    const auto row = static_cast<double>(i);
    const std::array<double, index_columns> all{0, size, size - 2, size - 1 - row, 2, row, size - 1, size - 1 - row, 0};
    for (std::size_t column = 0; column < all.size(); ++column)
      indices(i, static_cast<std::int64_t>(column)) = all[column];
    reals(i, pole) = reals(i, base) = row / 16;
    reals(i, weight) = i % 2 == 0 ? 0.125 : -0.25;
    reals(i, shift) = 1.0 / 1024;
  }
  return {indices, reals};
}

}  // namespace kiln::primitives::secular

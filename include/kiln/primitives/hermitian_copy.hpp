#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/solver_text.hpp>

namespace kiln::primitives {

inline constexpr const char* tile_walk_text = R"(
#define DOWN (GROUP < TILE ? 1 : TILE)
#define ACROSS (GROUP / DOWN)
#define EACH(r, c) STEPS for (int c = 0; c < TILE / ACROSS; ++c) STEPS for (int r = 0; r < TILE / DOWN; ++r)
)";

inline constexpr const char* hermitian_copy_text = R"(
// A group takes a tile of the lower triangle and its mirror image, and reads both down their columns. The triangle of
// tiles is folded into a rectangle of groups. If `turned`, the matrix is the transpose of `a`.
local number mirror[TILE][TILE + 1];
local real factors[2][TILE];
const int item = get_local_id(0), down = item % DOWN, across = item / DOWN, tiles = (n + TILE - 1) / TILE;
const int p = get_group_id(0) % (tiles + 1), q = get_group_id(0) / (tiles + 1), opposite = tiles - 1 - q;
const long top = TILE * (p > q ? p - 1 : opposite == q ? tiles : tiles - 1 - p), left = TILE * (p > q ? q : opposite);
const bool compares = roundings > 0;
number own[TILE / ACROSS][TILE / DOWN];
// With no edge to mind, a single item's loops run on vectors.
const bool is_plain = LANES > 1 && TILE >= LANES && compares && top > left && top + TILE <= n && a_row_stride == 1;
if (is_plain) {
#if LANES > 1
  for (int c = 0; c < TILE; ++c) UNROLL for (int r = 0; r < TILE; r += LANES) {
    const union { wide all; number lane[LANES]; } below = {wide_load(a, top + r + (left + c) * a_col_stride)},
                                                  above = {wide_load(a, left + r + (top + c) * a_col_stride)};
    UNROLL for (int t = 0; t < LANES; ++t) own[c][r + t] = below.lane[t], mirror[c][r + t] = above.lane[t];
  }
#endif
} else EACH(r, c) {
  const int i = r * DOWN + down, j = c * ACROSS + across;
  const bool has_own = (compares || !turned) && top + i < n && top + i >= left + j;
  const bool has_mirror = (compares || turned) && top + j < n && top + j >= left + i;
  own[c][r] = has_own ? load(a, AT(a, top + i, left + j)) : from_real(0);
  mirror[j][i] = has_mirror ? load(a, AT(a, left + i, top + j)) : from_real(0);
}
ROLLED for (int t = item; t < 2 * TILE; t += GROUP) {
  const long line = (t < TILE ? top : left) + t % TILE;
  const real size = line < n ? fabs(a[line * (a_row_stride + a_col_stride) * PARTS]) : 0;
  const int exponent = size > 0 && size < INFINITY ? ilogb(size) >> 1 : 0;
  factors[t / TILE][t % TILE] = power_of_two(-exponent);
  if (top == left && t < TILE && line < n) exponents[line] = exponent;
}
SYNC(CLK_LOCAL_MEM_FENCE);
const real tolerance = roundings * EPSILON;
bool may_differ = !is_plain;
#if LANES > 1
for (int c = 0; c < TILE && is_plain; ++c) ROLLED for (int r = 0; r < TILE; r += LANES) {
  union { wide all; number lane[LANES]; } below, above;
  UNROLL for (int t = 0; t < LANES; ++t) {
    below.lane[t] = own[c][r + t] * factors[0][r + t];
    above.lane[t] = conjugated(mirror[r + t][c]) * factors[0][r + t];
  }
  may_differ |= !all(fabs(below.all - above.all) * factors[1][c] <= tolerance / PARTS);
  wide_store(to, top + r + (left + c) * to_col_stride, below.all * factors[1][c]);
}
#endif
if (may_differ || turned) EACH(r, c) {
  const int i = r * DOWN + down, j = c * ACROSS + across;
  if (top + i < n && top + i >= left + j) {
    const number below = own[c][r] * factors[0][i] * factors[1][j], above = mirror[i][j] * factors[0][i] * factors[1][j];
    const number value = turned ? above : below;
    const bool is_diagonal = top + i == left + j;
    store(to, top + i + (left + j) * to_col_stride, is_diagonal ? from_real(real_part(value)) : value);
    const real gap = size_of(below - conjugated(above));
    if (compares && !(gap <= tolerance) && !(gap < tolerance * size_of(value)))
      store(is_diagonal ? unreal : unlike, left + j, from_real(1));
  }
}
)";

/// Copies the lower triangle of D^-1 A D^-1, where D has the powers of two that bring the diagonal into [1, 4), and
/// gives their `exponents`. A is `a`, or if `turned` its transpose.
///
/// In the same pass it writes 1 to `unlike` for each row that is not its column's mirror image, and to `unreal` where
/// the diagonal has an imaginary part. The scaled triangles may differ by `roundings` epsilons. If that is 0, the upper
/// one is not read.
class hermitian_copy final : public generator::primitive {
 public:
  static constexpr const char* name = "hermitian_copy";

  enum position : std::uint8_t { to, a, exponents, unlike, unreal, turned, roundings };
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("to"),
      {"a", ir::role::read},
      {"exponents", ir::role::written, ir::argument_type::real, ir::layout::contiguous_columns},
      columns_argument("unlike"),
      columns_argument("unreal"),
      {"turned", ir::role::number},
      {"roundings", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 tile_cols=32"},
      {profiles::device_type::gpu, "group_size=64 tile_cols=32"},
      {profiles::device_type::cpu, "tile_cols=64"},  // only a CPU has the private memory for a large tile
      {profiles::device_type::cpu, "tile_cols=32"},
  });

  explicit hermitian_copy(const generator::primitive_request& wanted)
      : primitive(wanted), tile_(wanted.parameters.power_of_two("tile_cols", 8, 4, 64)) {
    const int group_size = wanted.parameters.group_size();
    wanted.parameters.require(group_size <= tile_ * tile_, {"a group has more items than a tile has elements"});
    generator::primitive_text text = solver_text(wanted, group_size, {shifting_text, tile_walk_text});
    text.program.constants({{"TILE", tile_}, {"STEPS", group_size == 1 ? "" : "UNROLL"}});
    text.finish(*this, text.frame({"n"}), "copy_hermitian", hermitian_copy_text);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(tile_ * (tile_ + 3));
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const std::int64_t tiles = detail::divide_up(call.arrays[a].rows, tile_);
    out.launch(0, (tiles + 1) * detail::divide_up(tiles, 2), {call.arrays[a].rows});
  }

  std::vector<generator::host_call> examples() const override { return {example(2 * tile_ + 5)}; }
  generator::host_call workload() const override { return example(1024); }

  /// For triangles that are equal or far apart.
  void reference(generator::host_call& call) const override {
    const ir::host_array& A = call[a];
    for (std::int64_t i = 0; i < A.rows; ++i) {
      call[exponents](i) = std::ilogb(A(i, i).real()) >> 1;
      for (std::int64_t j = 0; j <= i; ++j) {
        const ir::number value = call[turned].integer() != 0 ? A(j, i) : A(i, j);
        call[to](i, j) = (i == j ? value.real() : value) * std::exp2(-(call[exponents](i) + call[exponents](j)).real());
        if (call[roundings].integer() > 0 && A(i, j) != std::conj(A(j, i))) call[i == j ? unreal : unlike](j) = 1;
      }
    }
  }

 private:
  generator::host_call example(std::int64_t n) const {
    ir::host_array A = ir::host_array::sample(type, n, n);
    for (std::int64_t j = 0; j < n; ++j) {
      A(j, j) = j % 2 == 0 ? 3 : 5;
      for (std::int64_t i = j; i < n; ++i) A(j, i) = std::conj(A(i, j));
    }
    A(2, n - 1) += 1;
    const ir::host_array column(n, 1);
    return {ir::host_array(n, n), A, column, column, column, 0, 1};
  }

  int tile_;
};

}  // namespace kiln::primitives

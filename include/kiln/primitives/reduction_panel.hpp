#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <string>
#include <vector>

#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/shared/host_reflection.hpp>

namespace kiln::primitives {

inline constexpr const char* reduction_stage_text = R"(
// The matrix stands for A - L R^H, where L and R are the two panels. Each slot reflects a line of M, which is that
// matrix or, if `turned`, its adjoint: M becomes M - v y^H. So v joins M's `own` panel, and y the `other`. A line
// waits in its slot of the own panel, but for its head, which is in `heads`.
const int item = get_local_id(0), k = slot;
const bool turned = form != TRIDIAGONAL && k % 2 == 1, repeats = form == HESSENBERG && turned;
const long line = first + k / 2, head = form == BIDIAGONAL && !turned ? line : line + 1, from = repeats ? 0 : line + 1;
const long height = turned ? cols : rows, width = turned ? rows : cols, lead = panels_col_stride * PARTS;
const int tiles = (height - head + TILE - 1) / TILE;
const bool continues = line + 1 < first + steps;
global real* const own = panels + (turned ? SLOTS + 1 : 0) * lead;
global real* const other = panels + (turned ? 0 : SLOTS + 1) * lead;
global real* const x = own + k * lead;
global real* const y = other + k * lead;
global real* const heads = relay;
global real* const shares = heads + (SLOTS + 2) * PARTS;
global real* const dots = shares + rows * PARTS;
global real* const parts = dots + (rows + TILE - 1) / TILE * SLOTS * PARTS;
const long begin = min(from, head) + get_global_id(0) * RUN, end = min(begin + RUN, rows);
)";

inline constexpr const char* reduction_start_text = R"(
for (long i = max(begin, head); i < end; ++i) store(i == head ? heads : x, i == head ? 0 : i, load(a, AT(a, i, line)));
)";

inline constexpr const char* reduction_tile_text = R"(
// The first groups multiply the line by the own panel, and each of the rest by a tile of the matrix. Sums go `down`
// the columns of a tile or `across` its rows, and both ways in a Hermitian matrix, of which only a triangle is read.
const bool of_panel = get_group_id(0) < tiles, is_hermitian = !of_panel && form == TRIDIAGONAL;
const int task = get_group_id(0) - (of_panel ? 0 : tiles);
int p = is_hermitian ? 0 : task % tiles, q = is_hermitian ? task : task / tiles;
while (is_hermitian && q > p) q -= ++p;
const bool lies_turned = turned && !of_panel, is_diagonal = is_hermitian && p == q;
const bool goes_down = !lies_turned, goes_across = lies_turned || is_hermitian;
const long top = lies_turned ? from + q * TILE : head + p * TILE, left = lies_turned ? head + p * TILE : from + q * TILE;
const int h = min((long)TILE, (of_panel ? height : rows) - top), w = of_panel ? k + 1 : min((long)TILE, cols - left);
const long stride = of_panel ? panels_col_stride : a_col_stride;
global const real* const tile = of_panel ? own + top * PARTS : a + AT(a, top, left) * PARTS;
global real* const down = of_panel ? dots + p * SLOTS * PARTS : parts + ((p + is_hermitian) * rows + left) * PARTS;
global real* const across = parts + ((is_hermitian ? q : p) * rows + top) * PARTS;
)";

inline constexpr const char* group_tile_products_text = R"(
local number sums[SIDE][TILE + 1];
const int lane = item % SIDE, band = item / SIDE;
number by_row[TILE / SIDE], row_sums[TILE / SIDE];
UNROLL for (int r = 0; r < TILE / SIDE; ++r) {
  by_row[r] = goes_down && lane + r * SIDE < h ? load(x, top + lane + r * SIDE) : from_real(0);
  row_sums[r] = from_real(0);
}
UNROLL for (int c = 0; c < TILE / SIDE; ++c) {
  const int j = band + c * SIDE;
  const number by_col = goes_across && j < w ? load(x, left + j) : from_real(0);
  number sum = from_real(0);
  UNROLL for (int r = 0; r < TILE / SIDE; ++r) {
    const int i = lane + r * SIDE;
    const number value = i < h && j < w && !(is_diagonal && i < j) ? load(tile, i + j * stride) : from_real(0);
    row_sums[r] += times(value, by_col);
    sum += times(is_diagonal && i == j ? from_real(0) : by_row[r], conjugated(value));
  }
  sums[lane][j] = sum;
}
SYNC(CLK_LOCAL_MEM_FENCE);
for (int j = item; j < (goes_down ? w : 0); j += GROUP) {
  number sum = from_real(0);
  UNROLL for (int t = 0; t < SIDE; ++t) sum += sums[t][j];
  store(down, j, sum);
}
SYNC(CLK_LOCAL_MEM_FENCE);
UNROLL for (int r = 0; r < TILE / SIDE; ++r) sums[band][lane + r * SIDE] = row_sums[r];
SYNC(CLK_LOCAL_MEM_FENCE);
for (int i = item; i < (goes_across ? h : 0); i += GROUP) {
  number sum = from_real(0);
  UNROLL for (int t = 0; t < SIDE; ++t) sum += sums[t][i];
  store(across, i, sum);
}
)";

inline constexpr const char* single_item_tile_products_text = R"(
for (int i = 0; i < (goes_across ? h : 0); ++i) store(across, i, from_real(0));
// Four columns at a time. Past the tile's end, the last one repeats with no weight.
for (int j = 0; j < w; j += 4) {
  global const real* column[4];
  number by_col[4];
  wide along[4], aslant[4];
  UNROLL for (int c = 0; c < 4; ++c) {
    column[c] = tile + min(j + c, w - 1) * stride * PARTS;
    by_col[c] = goes_across && j + c < w ? -load(x, left + j + c) : from_real(0);
    along[c] = aslant[c] = 0;
  }
  const int corner = is_diagonal ? j : 0, body = corner + (h - corner) % LANES + (is_diagonal && h - j >= LANES ? LANES : 0);
#define PASS(sums_down, sums_across)                                         \
  ROLLED for (int i = body; i < h; i += LANES) {                             \
    const wide by_row = sums_down ? wide_load(x, top + i) : 0;               \
    wide row_sums = sums_across ? wide_load(across, i) : 0;                  \
    UNROLL for (int c = 0; c < 4; ++c) {                                     \
      const wide value = wide_load(column[c], i);                            \
      if (sums_down) along[c] += value * by_row;                             \
      if (sums_down && PARTS == 2) aslant[c] += TURNED(value) * by_row;      \
      row_sums = wide_minus_product(row_sums, value, by_col[c]);             \
    }                                                                        \
    if (sums_across) wide_store(across, i, row_sums);                        \
  }
  if (is_hermitian) PASS(true, true) else if (goes_down) PASS(true, false) else PASS(false, true)
  UNROLL for (int c = 0; c < 4; ++c) {
    number sum = FROM_PARTS(sum_of_lanes(along[c]), sum_of_lanes(aslant[c]));
    ROLLED for (int i = is_diagonal ? j + c : 0; i < body; ++i) {
      const number value = load(column[c], i);
      if (goes_down && !(is_diagonal && i == j + c)) sum += times(load(x, top + i), conjugated(value));
      if (goes_across) store(across, i, minus_product(load(across, i), value, by_col[c]));
    }
    if (goes_down && j + c < w) store(down, j + c, sum);
  }
}
)";

inline constexpr const char* reduction_parts_text = R"(
#if PARTS == 2
#define TURNED wide_times_i
#define FROM_PARTS(first, second) (number)(first, second)
#else
#define TURNED
#define FROM_PARTS(first, second) first
#endif
)";

inline constexpr const char* reduction_finish_text = R"(
local number of_line[SLOTS], of_head[SLOTS], terms[GROUP];
for (int q = item; q <= k; q += GROUP) {
  number sum = from_real(0);
  IN_FLIGHT for (int p = 0; p < tiles; ++p) sum += load(dots, p * SLOTS + q);
  of_line[q] = sum;
  of_head[q] = q < k ? conjugated(load(own + q * lead, head)) : from_real(0);
}
SYNC(CLK_LOCAL_MEM_FENCE);
reflector h = {from_real(0), from_real(1), 0};
if (repeats) h.tau = load(taus, line);
else h = reflector_of(load(heads, k), real_part(of_line[k]));

// With r as the adjoint of M's row `head`, y = tau (r + scale M^H x). What is left of r is the next line.
global real* const next = y + lead;
const long low = max(begin, from), high = min(end, width);
const bool is_hermitian = form == TRIDIAGONAL;
for (long c = low; c < high; ++c) store(next, c, turned || is_hermitian ? load(a, AT(a, c, head)) : conjugated(load(a, AT(a, head, c))));
#define FINISH(type, prefix)                                                                            \
  {                                                                                                     \
    type r = prefix##load(next, c), s = 0;                                                              \
    IN_FLIGHT for (int p = 0; p < tiles + is_hermitian; ++p) s += prefix##load(parts, p * rows + c); \
    IN_FLIGHT for (int q = 0; q < k; ++q) {                                                   \
      const type known = prefix##load(other + q * lead, c);                                             \
      r = prefix##minus_product(r, known, of_head[q]);                                                  \
      s = prefix##minus_product(s, known, of_line[q]);                                                  \
    }                                                                                                   \
    s = prefix##times(r + prefix##times(s, h.scale), h.tau);                                            \
    prefix##store(y, c, s);                                                                             \
    prefix##store(next, c, is_hermitian ? r : r - s);                                                   \
  }
long c = low;
if (LANES > 1) ROLLED for (; c + LANES <= high; c += LANES) FINISH(wide, wide_)
ROLLED for (; c < high; ++c) FINISH(number, )

const long next_head = repeats ? line + 2 : line + 1;
for (c = low; c < high && c <= next_head && (repeats || form == BIDIAGONAL); ++c) {
  if (c == next_head) store(heads, k + 1, load(next, c));
  else if (continues) store(a, AT(a, c, head), load(next, c));
  store(next, c, from_real(0));
}

number share = from_real(0);
for (long i = max(begin, head); i < min(end, height); ++i) {
  const number v = i == head ? from_real(1) : times(load(x, i), h.scale), kept = i == head ? from_real(h.beta) : v;
  store(x, i, v);
  if (!turned) store(a, AT(a, i, line), kept);
  else if (!repeats) store(a, AT(a, line, i), conjugated(kept));
  if (i == head && !repeats) store(taus, AT(taus, line, turned), h.tau);
  if (form == HESSENBERG && !turned) store(next, i, i == head ? from_real(0) : v);
  if (is_hermitian) share += times(load(y, i), conjugated(v));
  if (is_hermitian && i == head) store(heads, k + 1, load(y, i));
}
terms[item] = share;
SYNC(CLK_LOCAL_MEM_FENCE);
if (item < SIDE) {
  UNROLL for (int t = 1; t < SIDE; ++t) share += terms[item + t * SIDE];
  terms[item] = share;
}
SYNC(CLK_LOCAL_MEM_FENCE);
if (item == 0 && is_hermitian) {
  UNROLL for (int t = 1; t < SIDE; ++t) share += terms[t];
  store(shares, get_group_id(0), share);
}
)";

inline constexpr const char* reduction_mirror_text = R"(
// Reflecting a Hermitian matrix from both sides subtracts v w^H + w v^H, where w = y - (conj(tau) v^H y / 2) v.
number along = from_real(0);
IN_FLIGHT for (int g = 0; g < (int)get_num_groups(0); ++g) along += load(shares, g);
const real excess = real_part(times(along, conjugated(load(taus, line)))) / 2;
const number w_head = load(heads, k + 1) - from_real(excess);
for (long i = begin; i < end; ++i) {
  const number v = load(x, i), w = load(y, i) - v * excess, next = minus_product(load(y + lead, i) - w, v, conjugated(w_head));
  store(y, i, w);
  store(x + lead, i, w);
  store(y + lead, i, v);
  if (continues && i > head + 1) store(x + 2 * lead, i, next);
  if (continues && i == head + 1) store(heads, k + 2, next);
  if (continues && i == head) store(a, AT(a, i, i), from_real(real_part(next)));
}
)";

/// Makes `steps` steps, at most `width()`, of a reduction by reflections from both sides, from column `first` on. The
/// matrix must be no wider than it is high, with its largest elements near 1; of a Hermitian one only the lower
/// triangle is used. Each reduced line keeps its reflection's vector in place of its zeros. `taus` has a column for
/// the reflections of columns, and one for those of rows.
///
/// `panels` has two halves of 2 width() + 1 columns, and must start as zeros. With L and R as the first 2 `steps`
/// columns of each, the caller owes the rest of the matrix A = A - L R^H.
class reduction_panel final : public generator::primitive {
 public:
  static constexpr const char* name = "reduction_panel";

  enum class shape : std::uint8_t { tridiagonal, bidiagonal, hessenberg };

  enum position : std::uint8_t { a, panels, taus, form, first, steps };
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("a"),
      columns_argument("panels"),
      columns_argument("taus"),
      {"form", ir::role::number},
      {"first", ir::role::number},
      {"steps", ir::role::number},
  });

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256 tile_cols=128 panel_cols=32 block_cols=256"},
      {profiles::device_type::gpu, "group_size=256 tile_cols=64 panel_cols=32 block_cols=256"},
      {profiles::device_type::gpu, "group_size=64 tile_cols=64 panel_cols=32 block_cols=256"},
  });

  explicit reduction_panel(const generator::primitive_request& wanted)
      : primitive(wanted),
        group_size_(wanted.parameters.group_size()),
        tile_(wanted.parameters.power_of_two("tile_cols", group_size_ == 1 ? 256 : 64, 16, 1024)),
        width_(wanted.parameters.power_of_two("panel_cols", 16, 4, 64)),
        block_(wanted.parameters.power_of_two("block_cols", 128, 32, 512)),
        run_(wanted.parameters.power_of_two("item_rows", group_size_ == 1 ? 512 : 1, 1, 4096)) {
    int side = 1;
    while (side * side < group_size_) side *= 2;
    wanted.parameters.require(side * side == group_size_, {"group_size is not a square"});
    wanted.parameters.require(2 * width_ <= tile_, {"tile_cols is less than twice panel_cols"});
    wanted.parameters.require(side == 1 || (side <= tile_ && tile_ <= 8 * side),
                              {"an item takes 1 to 8 rows of a tile"});
    generator::primitive_text text = solver_text(wanted, group_size_, {reflector_text});
    text.program.constants({{"TILE", tile_}, {"SIDE", side}, {"SLOTS", 2 * width_}, {"RUN", run_}});
    text.program.constants({{"TRIDIAGONAL", 0}, {"BIDIAGONAL", 1}, {"HESSENBERG", 2}});
    // A GPU's few items hide the latency of their loads only by making many at once.
    text.program.constants({{"IN_FLIGHT", side == 1 ? "_Pragma(\"unroll 2\")" : "_Pragma(\"unroll 16\")"}});
    if (side == 1) text.add(detail::concat({inner_product_text, reduction_parts_text}));
    const auto add = [&](const char* kernel_name, const char* opening, const char* body = "") {
      generator::kernel_frame frame = text.frame({"rows", "cols", "slot"});
      frame.scratch(generator::scratch_slot::workspace, "real", "relay");
      text.finish(*this, frame, kernel_name, detail::concat({reduction_stage_text, opening, body}));
    };
    add("start_line", reduction_start_text);
    add("multiply_line", reduction_tile_text, side == 1 ? single_item_tile_products_text : group_tile_products_text);
    add("reflect_line", reduction_finish_text);
    add("mirror_line", reduction_mirror_text);
    const int numbers = std::max(side == 1 ? 0 : side * (tile_ + 1), 4 * width_ + group_size_);
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(numbers);
  }

  std::int64_t width() const { return width_; }
  /// How many reflections are best applied together.
  std::int64_t block() const { return block_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    using detail::divide_up;
    const std::int64_t rows = call.arrays[a].rows, cols = call.arrays[a].cols, most_tiles = divide_up(rows, tile_);
    const auto wanted = static_cast<shape>(call.integer(form));
    require_within_block(name, "columns", call.integer(steps), width_);
    out.reserve(generator::scratch_slot::workspace,
                ((most_tiles + 2) * (rows + std::int64_t{2} * width_) + 2) * call.arrays[a].element_bytes());
    for (std::int64_t slot = 0; slot < 2 * call.integer(steps); slot += wanted == shape::tridiagonal ? 2 : 1) {
      const bool turned = slot % 2 == 1;
      const std::int64_t line = call.integer(first) + slot / 2;
      const std::int64_t head = wanted == shape::bidiagonal && !turned ? line : line + 1;
      const std::int64_t from = wanted == shape::hessenberg && turned ? 0 : line + 1;
      const std::int64_t tiles = divide_up((turned ? cols : rows) - head, tile_);
      if (tiles == 0) return;  // the last row of a bidiagonal matrix
      const std::int64_t of_matrix = wanted == shape::tridiagonal
                                         ? tiles * (tiles + 1) / 2
                                         : tiles * divide_up((turned ? rows : cols) - from, tile_);
      const std::int64_t runs = divide_up(rows - std::min(from, head), std::int64_t{run_} * group_size_);
      if (slot == 0) out.launch(0, runs, {rows, cols, slot});
      out.launch(1, tiles + of_matrix, {rows, cols, slot});
      out.launch(2, runs, {rows, cols, slot});
      if (wanted == shape::tridiagonal) out.launch(3, runs, {rows, cols, slot});
    }
  }

  std::vector<generator::host_call> examples() const override {
    return {example(shape::tridiagonal, tile_ + 21, 3), example(shape::bidiagonal, 37, 3),
            example(shape::hessenberg, 37, 3)};
  }
  generator::host_call workload() const override { return example(shape::tridiagonal, 1024, 4); }

  void reference(generator::host_call& call) const override {
    const auto wanted = static_cast<shape>(call[form].integer());
    ir::host_array M = call[a];
    for (std::int64_t j = call[first].integer(); j < call[first].integer() + call[steps].integer(); ++j) {
      const std::int64_t head = wanted == shape::bidiagonal ? j : j + 1;
      const host_reflection of_column(M, j, head, M.rows);
      for (std::int64_t i = wanted == shape::hessenberg ? 0 : j; i < M.rows; ++i)
        call[a](i, j) = i < head ? M(i, j) : i == head ? of_column.beta : of_column.v(i);
      call[taus](j, 0) = of_column.tau;
      of_column.from_left(M);
      const host_reflection of_row =
          wanted == shape::bidiagonal ? host_reflection(host_adjoint(M), j, j + 1, M.cols) : of_column;
      of_row.from_right(M);
      if (wanted != shape::bidiagonal) continue;
      for (std::int64_t i = j + 1; i < M.cols; ++i) call[a](j, i) = i == j + 1 ? of_row.beta : std::conj(of_row.v(i));
      call[taus](j, 1) = of_row.tau;
    }
    call[panels].values.assign(call[panels].values.size(), generator::unspecified);
  }

 private:
  /// The heads are far from zero, so that rounding cannot change their signs.
  generator::host_call example(shape wanted, std::int64_t n, int count) const {
    ir::host_array A = ir::host_array::sample(type, n, n);
    for (std::int64_t j = 0; j < n; ++j) {
      for (std::int64_t i = j; i < n; ++i) {
        A(i, j) = i == j ? A(i, j).real() + 1 : i == j + 1 ? A(i, j) + 1.0 : A(i, j) / 16.0;
        A(j, i) = wanted == shape::tridiagonal || i == j ? std::conj(A(i, j)) : i == j + 1 ? 2.0 : A(j, i) / 16.0;
      }
    }
    return {A, ir::host_array(n, 4 * width_ + 2), ir::host_array(n, 2), static_cast<int>(wanted), 0, count};
  }

  int group_size_;
  int tile_;
  int width_;
  int block_;
  int run_;
};

}  // namespace kiln::primitives

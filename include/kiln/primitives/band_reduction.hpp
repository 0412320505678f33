#pragma once

#include <kiln/primitives/shared/band_solver.hpp>

namespace kiln::primitives {

inline constexpr const char* band_reduction_macros = R"(
// With its unknowns shifted by `below`, round a circle, each block of W rows touches two blocks of W unknowns. An item
// eliminates the unknowns inside a chain of blocks, which leaves one block of the next level. The last item closes the
// circle, in a step of its own.
// A launch takes one level, or in a group for each side all the last ones.
#define FIND_CHAIN(level) \
  const long rows = (order + W - 1) / W * W; \
  global number* const spare = (global number*)work + (all_blocks - rows / W) * (2 * W * W); \
  long blocks = rows / W, blocks_before = 0; \
  ROLLED for (int lower = 0; lower < (level); ++lower) blocks_before += blocks, blocks = (blocks + CHAIN - 1) / CHAIN; \
  const long blocks_after = blocks_before + blocks, chains_before = blocks_after - rows / W, items = (blocks + CHAIN - 1) / CHAIN; \
  const long span = end_level - first_level > 1 ? GROUP : items, side = get_global_id(0) / span, item = get_global_id(0) - side * span; \
  const long first = item * CHAIN; \
  const int links = min((long)CHAIN, blocks - first), steps = items == 1 ? links : links - 1; \
  const bool has_chain = item < items && side < sides;
// Steps load their data AHEAD at a time, or each would wait for memory by itself.
#define EACH_RUN ROLLED for (int run = 0; run <= steps && has_chain; run += AHEAD)
#define EACH_STEP(ascends) UNROLL for (int t = 0, step = ascends ? run : steps - run; t < AHEAD; ++t, step += ascends ? 1 : -1) if (run + t <= steps)
#define EACH(index, from, to) $unroll for (int index = (from); index < (to); ++index)
// The factors of neighbouring items lie side by side. Ahead of all levels come the rows' scales.
#define FACTOR(n) (rows + (chains_before * CHAIN + (step - 1) * items) * (4 * W * W) + (n) * items + item)
#define PIVOT(c) pivots[(chains_before * CHAIN + (step - 1) * items) * W + (c) * items + item]
)";

inline constexpr const char* each_level_text = R"(
ROLLED for (int level = first_level; level < end_level; ++level) {
  $body
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* reduce_band_text = R"(
FIND_CHAIN(level)
// The first level's blocks need no room, since they are read from the bands.
#define BLOCK(index) ((global number*)work + ((index) - rows / W) * (2 * W * W))
// Each row holds its terms in the chain's first unknowns, in those to eliminate, and in the next.
number m[2 * W][3 * W];
bool is_sound = true, is_dominant = true;
const real least_pivot = fmin(8 * order * EPSILON, (real)0x1p-10f);
EACH_RUN {
  number given[AHEAD][W][2 * W];
  EACH_STEP(true) EACH(r, 0, W) EACH(c, 0, 2 * W) {
    const long block = first + step, row = block * W + r, col = block * W + c - below;
    const bool is_stored = step < links && row < order && col >= max(row - below, 0L) && col <= min(row + above, order - 1);
    given[t][r][c] = from_real(step < links && row == col);
    if (chains_before != 0) given[t][r][c] = step < links ? BLOCK(blocks_before + block)[r * 2 * W + c] : from_real(0);
    else if (is_stored) given[t][r][c] = load(bands, AT(bands, above + row - col, col));
  }
  EACH_STEP(true) {
    const bool closes = step == links;
    EACH(r, 0, W) {
      const long row = (first + step) * W + r;
      real size = 0;
      EACH(c, 0, 2 * W) size = fmax(size, larger_part(m[W + r][W + c] = given[t][r][c]));
      if (!closes && chains_before == 0) {
        const real scale = power_of_two(-clamp(ilogb(size), 1 - BIAS, BIAS - 1));
        store(factors, row, from_real(scale));
        EACH(c, 0, 2 * W) m[W + r][W + c] *= scale;
        real margin = 0;
        EACH(c, 0, 2 * W) margin += c == r + below ? larger_part(m[W + r][W + c]) : -size_of(m[W + r][W + c]);
        is_dominant &= margin > 0x1p-10f;
      }
      EACH(c, 0, W) {
        m[W + r][c] = 0;
        if (step == 0) m[W + r][c] = m[W + r][W + c];
        if (closes) m[r][W + c] += m[r][c], m[r][c] = 0;
      }
    }
    if (step != 0) EACH(c, 0, W) {
      int exchanges = 0;
      EACH(r, c + 1, 2 * W) {
        const bool wins = size_of(m[r][W + c]) > size_of(m[c][W + c]);
        exchanges |= wins << r;
        EACH(k, 0, 3 * W) {
          if (k >= W && k < W + c) continue;
          const number upper = m[c][k], lower = m[r][k];
          m[c][k] = wins ? lower : upper;
          m[r][k] = wins ? upper : lower;
        }
      }
      PIVOT(c) = exchanges;
      is_sound &= size_of(m[c][W + c]) > least_pivot;
      const number inverse = m[c][W + c] = quotient(from_real(1), divisor_of(m[c][W + c]));
      EACH(r, c + 1, 2 * W) {
        const number multiplier = m[r][W + c] = times(m[r][W + c], inverse);
        EACH(k, 0, 3 * W) if (k < W || k > W + c) m[r][k] = minus_product(m[r][k], m[c][k], multiplier);
      }
      EACH(k, 0, 3 * W) store(factors, FACTOR(c * 3 * W + k), m[c][k]);
      EACH(r, 0, W) store(factors, FACTOR(3 * W * W + r * W + c), m[W + r][W + c]);
      EACH(k, 0, 3 * W) if (k < W || k > W + c) is_sound &= size_of(m[c][k]) < MOST_GROWTH;
      is_sound &= size_of(inverse) * MOST_GROWTH > 1;
    }
    EACH(r, 0, W) EACH(c, 0, W) m[r][c] = m[W + r][c], m[r][W + c] = m[W + r][2 * W + c], m[r][2 * W + c] = 0;
  }
}
if (has_chain && items > 1) EACH(r, 0, W) EACH(c, 0, 2 * W) BLOCK(blocks_after + item)[r * 2 * W + c] = m[r][c];
if (!is_sound) atomic_cmpxchg(trouble, (int)order, 0);
if (!is_dominant) atomic_and(trouble + 1, 0);
)";

inline constexpr const char* reduce_sides_text = R"(
FIND_CHAIN(level)
global number* const own = spare + (side * all_blocks + blocks_before + first) * W;
number y[2 * W];
EACH_RUN {
  number given[AHEAD][W], multipliers[AHEAD][W][2 * W];
  int exchanges[AHEAD][W];
  EACH_STEP(true) EACH(c, 0, W) {
    const long row = (first + step) * W + c;
    given[t][c] = 0;
    if (step < links && chains_before != 0) given[t][c] = own[step * W + c];
    if (step < links && chains_before == 0 && row < order) given[t][c] = load(x, AT(x, row, side)) * real_part(load(factors, row));
    if (step == 0) continue;
    exchanges[t][c] = PIVOT(c);
    EACH(r, c + 1, 2 * W) multipliers[t][c][r] = load(factors, FACTOR(r < W ? r * 3 * W + W + c : 2 * W * W + r * W + c));
  }
  EACH_STEP(true) {
    EACH(r, 0, W) y[W + r] = given[t][r];
    if (step != 0) EACH(c, 0, W) {
      EACH(r, c + 1, 2 * W) {
        const number upper = y[c], lower = y[r];
        y[c] = exchanges[t][c] >> r & 1 ? lower : upper;
        y[r] = exchanges[t][c] >> r & 1 ? upper : lower;
      }
      EACH(r, c + 1, 2 * W) y[r] = minus_product(y[r], y[c], multipliers[t][c][r]);
      own[(step < links ? step : 0) * W + c] = y[c];
    }
    EACH(r, 0, W) y[r] = y[W + r];
  }
}
if (has_chain && items > 1) EACH(r, 0, W) spare[(side * all_blocks + blocks_after + item) * W + r] = y[r];
)";

inline constexpr const char* carry_side_text = R"(
{
  $band
}
// A single side goes along, while the item's factors are still in the cache.
if (carries_side) {
  $side
}
)";

inline constexpr const char* expand_sides_text = R"(
FIND_CHAIN(first_level + end_level - 1 - level)
global number* const own = spare + (side * all_blocks + blocks_before + first) * W;
global const number* const ends = spare + (side * all_blocks + blocks_after) * W;
number left[W], right[W], found[W];
EACH(c, 0, W) {
  left[c] = right[c] = 0;
  if (has_chain && items > 1) left[c] = ends[item * W + c], right[c] = ends[(item + 1) % items * W + c];
}
EACH_RUN {
  number given[AHEAD][W], upper[AHEAD][W][3 * W];
  EACH_STEP(false) if (step != 0) EACH(c, 0, W) {
    given[t][c] = own[(step < links ? step : 0) * W + c];
    EACH(k, 0, 3 * W) if (k < W || k >= W + c) upper[t][c][k] = load(factors, FACTOR(c * 3 * W + k));
  }
  EACH_STEP(false) {
    EACH(n, 0, W) {
      const int c = W - 1 - n;
      number rest = left[c];
      if (step != 0) {
        rest = given[t][c];
        EACH(k, 0, W) {
          rest = minus_product(minus_product(rest, left[k], upper[t][c][k]), right[k], upper[t][c][2 * W + k]);
          if (k > c) rest = minus_product(rest, found[k], upper[t][c][W + k]);
        }
        rest = times(rest, upper[t][c][W + c]);
      }
      found[c] = rest;
    }
    EACH(c, 0, W) {
      const long shifted = (first + step) * W + c - below, row = shifted < 0 ? shifted + rows : shifted;
      right[c] = found[c];
      if (step == links) left[c] = found[c];
      if (step < links && chains_before != 0) own[step * W + c] = found[c];
      if (step < links && chains_before == 0 && row < order) store(x, AT(x, row, side), found[c]);
    }
  }
}
)";

/// Gaussian elimination with partial pivoting, in an order of the columns that lets many items work at once: block
/// cyclic reduction, after each row is scaled by a power of two. The variant is `below + above`. That order can let the
/// elements grow, and hides which column is at fault, so at any doubt it sets `trouble(0)` to 0, for a caller that then
/// takes band_elimination. It sets `trouble(1)` to 0 unless the diagonal dominates every row. The rows' scales are at
/// the start of `factors`.
class band_reduction final : public band_solver {
 public:
  static constexpr const char* name = "band_reduction";
  static constexpr bool is_optional = true;
  static constexpr std::array<std::int64_t, 2> variants{2, 3};

  static constexpr std::array default_rows{
      profiles::default_row{profiles::device_type::gpu, "group_size=128 item_rows=8"}};

  /// An item holds six times its square.
  static constexpr std::int64_t widest(ir::element_type element) { return ir::size_of(element) > 8 ? 4 : 8; }

  explicit band_reduction(const generator::primitive_request& wanted)
      : band_solver(wanted),
        group_size_(wanted.parameters.group_size()),
        chain_(wanted.parameters.number("item_rows", 8, 2, 64)),
        width_(wanted.variant) {
    generator::primitive_text text = solver_text(wanted, group_size_, {shifting_text});
    text.program.constants({{"W", width_},
                            {"CHAIN", chain_},
                            {"MOST_GROWTH", 256},
                            {"AHEAD", width_ <= 2 && ir::size_of(type) <= 8 ? 4 : 1}});
    text.add(generator::fill(band_reduction_macros, {{"unroll", width_ <= 4 ? "UNROLL" : "ROLLED"}}));
    const auto add_kernel = [&](const char* kernel_name, const std::string& body) {
      text.finish(*this, text.frame({"first_level", "end_level", "all_blocks", "sides", "carries_side"}), kernel_name,
                  generator::fill(each_level_text, {{"body", body}}));
    };
    add_kernel("reduce_band",
               generator::fill(carry_side_text, {{"band", reduce_band_text + 1}, {"side", reduce_sides_text + 1}}));
    add_kernel("reduce_sides", reduce_sides_text + 1);
    add_kernel("expand_sides", expand_sides_text + 1);
  }

  std::array<std::int64_t, 2> room_for(std::int64_t n, std::int64_t /*lower*/, std::int64_t /*upper*/) const override {
    const std::int64_t steps = levels(n, chain_, width_).chains * chain_;
    return {detail::round_up(n, width_) + steps * 4 * width_ * width_, steps * width_};
  }

  std::int64_t work_for(std::int64_t n, std::int64_t sides) const override {
    const levels all(n, chain_, width_);
    return (all.chains * 2 * width_ + sides * (all.blocks[0] + all.chains)) * width_;
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const levels all(call.integer(order), chain_, width_);
    const std::int64_t sides = call.arrays[x].size() / call.integer(order);
    const bool factors_first = call.arrays[bands].size() != 0, carries_side = factors_first && sides == 1;
    // Many sides fill the device by themselves, and would leave most of a group idle.
    std::size_t last = all.count - 1;
    while (last > 0 && all.blocks[last] <= group_size_ && sides <= call.compute_units) --last;
    const auto launch = [&](std::size_t kernel, std::size_t level, std::int64_t copies) {
      const auto first = static_cast<std::int64_t>(level),
                 end = level == last ? static_cast<std::int64_t>(all.count) : first + 1;
      const std::int64_t items = end - first > 1 ? group_size_ : detail::divide_up(all.blocks[level], chain_);
      out.launch(kernel, detail::divide_up(items * copies, group_size_),
                 {first, end, all.blocks[0] + all.chains, copies, carries_side ? 1 : 0});
    };
    for (std::size_t level = 0; level <= last && factors_first; ++level) launch(0, level, 1);
    for (std::size_t level = 0; level <= last && !carries_side; ++level) launch(1, level, sides);
    for (std::size_t level = last + 1; level-- > 0;) launch(2, level, sides);
  }

  std::vector<generator::host_call> examples() const override {
    const std::int64_t n = (2 * chain_ + 3) * width_ - 1, lower = width_ / 2;
    return {example(n, lower, width_ - lower), example(n, lower, width_ - lower, 1)};
  }

  void reference(generator::host_call& call) const override {
    band_solver::reference(call);
    call[trouble](1) = generator::unspecified;
  }

 private:
  /// Each chain of a level is a block of the next.
  struct levels {
    levels(std::int64_t n, std::int64_t chain, std::int64_t width) {
      std::int64_t left = detail::divide_up(n, width);
      for (; count == 0 || left > 1; ++count) {
        blocks[count] = left;
        chains += left = detail::divide_up(left, chain);
      }
    }

    std::array<std::int64_t, 32> blocks{};
    std::size_t count = 0;
    std::int64_t chains = 0;
  };

  int group_size_;
  std::int64_t chain_;
  std::int64_t width_;
};

}  // namespace kiln::primitives

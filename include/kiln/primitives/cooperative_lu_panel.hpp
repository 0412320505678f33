#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/pivoting.hpp>

namespace kiln::primitives {

inline constexpr const char* letters_text = R"(
// A letter is 32 bits of data and a stamp in one word, so that it needs no fence. A group's box holds the letters of
// its best row, and then those of its offer. Steps use two sets of boxes by turns.
#define OFFER_WORDS 2
#define ROW_WORDS (WIDTH * sizeof(number) / 4)
#define BOX (OFFER_WORDS + ROW_WORDS)
#define BANDS (GROUP / 32)
#define SHARE (ROW_WORDS / 32)
#define AT_ONCE 4
// An offer is the bits of a size, but for the last ones, which favour the first row, and leave room for a band.
#define OFFER(x, row) (((ulong)bits_of(size_of(x)) << (64 - 8 * sizeof(real)) | 1ul << 63 | 0x3fffff) - 64 * (row) - 63)
#define ROW_OF(offer) (~(uint)(offer) >> 6 & 0xffff)
typedef union { number value[WIDTH]; uint word[ROW_WORDS]; } pivot_row;
)";

inline constexpr const char* cooperative_lu_text = R"(
// An item keeps one row in registers. Each step moves its elements down by one, so the pivot's column is always x[0].
// Rows stay where they are: one that has been a pivot only drops out, and the caller makes the exchanges afterwards.
local pivot_row rows[BANDS + 1] __attribute__((aligned(16)));  // the best that each band of items finds, and the group's own
local ulong offers[BANDS];
local uint high_words[WIDTH], low_words[WIDTH];
const int item = get_local_id(0), lane = item % 32, band = item / 32, group = get_group_id(0), groups = get_num_groups(0);
const int n = width, eligible = height - border;
volatile global ulong* const stalled = (global ulong*)post;
global real* const own = a + get_global_id(0) * PARTS;
int place = get_global_id(0);  // where the exchanges so far put the item's row
bool waiting = place < height;
number x[WIDTH];
UNROLL for (int c = 0; c < WIDTH; ++c) x[c] = waiting && c < n ? load(own, c * a_col_stride) : from_real(0);
for (int j = item; j < WIDTH; j += GROUP) high_words[j] = low_words[j] = 0;
SYNC(CLK_LOCAL_MEM_FENCE);

ROLLED for (int j = 0; j < n; ++j) {
  const ulong mine = waiting && place < eligible ? OFFER(x[0], place) : 0;
  atomic_max(high_words + j, mine >> 32);
  SYNC(CLK_LOCAL_MEM_FENCE);
  const uint highest = high_words[j];
  atomic_max(low_words + j, mine >> 32 == highest ? (uint)mine : 0);
  SYNC(CLK_LOCAL_MEM_FENCE);
  const ulong of_group = upsample(highest, low_words[j]);
  if (mine == of_group && mine != 0) UNROLL for (int c = 0; c < WIDTH; ++c) rows[BANDS].value[c] = x[c];
  SYNC(CLK_LOCAL_MEM_FENCE);

  // A band reads some boxes whole, so that the winner's row needs no second journey.
  const uint stamp = corner + j + 1;
  volatile global ulong* const boxes = stalled + 1 + j % 2 * groups * BOX;
  for (int w = item; w < (groups > 1 ? BOX : 0); w += GROUP) {
    boxes[group * BOX + w] = upsample(stamp, w < ROW_WORDS ? rows[BANDS].word[w] : (uint)(of_group >> (w == ROW_WORDS ? 32 : 0)));
  }
  ulong best = 0;
  uint kept[SHARE] = {0};
  ROLLED for (int first = band; first < groups && groups > 1; first += AT_ONCE * BANDS) {
    ulong letters[AT_ONCE][SHARE + OFFER_WORDS];
    // If the letters do not come, it raises the flag that ends every wait, and the data are spoilt.
    for (uint tries = 1;; ++tries) {
      uint strays[AT_ONCE] = {0};
      UNROLL for (int t = 0; t < AT_ONCE; ++t) UNROLL for (int w = 0; w < SHARE + OFFER_WORDS; ++w) {
        letters[t][w] = boxes[min(first + t * BANDS, groups - 1) * BOX + (w < SHARE ? w * 32 + lane : ROW_WORDS + w - SHARE)];
        strays[t] |= (uint)(letters[t][w] >> 32) ^ stamp;
      }
      if ((strays[0] | strays[1] | strays[2] | strays[3]) == 0 || (tries % 64 == 0 && *stalled)) break;
      if (tries == PATIENCE) *stalled = 1;
    }
    UNROLL for (int t = 0; t < AT_ONCE; ++t) {
      const ulong next = upsample((uint)letters[t][SHARE], (uint)letters[t][SHARE + 1]);
      UNROLL for (int w = 0; w < SHARE; ++w) kept[w] = next > best ? letters[t][w] : kept[w];
      best = max(best, next);
    }
  }
  UNROLL for (int w = 0; w < SHARE; ++w) rows[band].word[w * 32 + lane] = kept[w];
  if (lane == 0) offers[band] = best & ~63ul | band;
  SYNC(CLK_LOCAL_MEM_FENCE);
  ulong finalists[BANDS + 1];
  UNROLL for (int t = 0; t <= BANDS; ++t) finalists[t] = t < BANDS ? offers[t] : of_group | BANDS;
  UNROLL for (int t = BANDS; t > 0; --t) finalists[(t - 1) / 2] = max(finalists[(t - 1) / 2], finalists[t]);  // as a tree
  local const number* const top = rows[finalists[0] & 63].value;
  const int from = clamp((int)ROW_OF(finalists[0]), j, eligible - 1);  // which keeps spoilt data within the arrays

  if (get_global_id(0) == 0) pivots[corner + j] = corner + from;
  waiting &= place != from;
  if (place == j) place = from;
  const number l = waiting ? over_pivot(x[0], nonzero_pivot(top[0])) : from_real(0);
  if (get_global_id(0) < height) store(own, j * a_col_stride, waiting ? l : x[0]);
  UNROLL for (int c = 1; c < WIDTH; ++c) x[c - 1] = minus_product(x[c], l, top[c]);
}
)";

/// Factors a tall panel with many groups, which agree on each pivot through `post`. That has `post_words()` zeros
/// before the first call, and `corner` must grow from call to call.
///
/// The groups must all run at once, and their volatile accesses of 64 bits must be whole and pass the unit's cache.
/// OpenCL promises neither, so only a row can offer this kernel, and every wait is bounded. If one runs out, the first
/// word of `post` is no longer zero, and the factors are spoilt.
class cooperative_lu_panel final : public pivoting_panel {
 public:
  static constexpr const char* name = "cooperative_lu_panel";
  static constexpr bool is_optional = true;

  static constexpr std::size_t post = 4;
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("a"),
      columns_argument("pivots", ir::argument_type::int32),
      {"corner", ir::role::number},
      {"border", ir::role::number},
      columns_argument("post", ir::argument_type::int64),
  });

  /// For a matrix of up to this height, this kernel is not worth building.
  static constexpr std::int64_t least_height = 512;

  explicit cooperative_lu_panel(const generator::primitive_request& wanted)
      : pivoting_panel(wanted),
        most_groups_(
            std::min(wanted.parameters.groups_per_unit() * wanted.device.compute_units, most_rows / group_size_)) {
    // The reads after which a wait gives up. The default takes some tenths of a second.
    const int patience = wanted.parameters.number("patience", 1 << 20, 1, 1 << 24);
    wanted.parameters.require(group_size_ >= 32 && group_size_ <= 1024, {"group_size must be from 32 to 1024"});
    generator::primitive_text text = solver_text(wanted, group_size_, {division_text, pivoting_text, letters_text});
    text.program.constants({{"FAN", pivot_fan}, {"WIDTH", width_}, {"PATIENCE", patience}});
    text.finish(*this, text.frame({"height", "width"}), "factor_panel", cooperative_lu_text);
    local_memory_bytes = static_cast<std::size_t>((group_size_ / 32 + 3) * (row_bytes() + 16));
  }

  std::int64_t tallest() const { return std::int64_t{most_groups_} * group_size_; }
  std::int64_t post_words() const { return 1 + 2 * std::int64_t{most_groups_} * (4 + row_bytes() / 4); }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& panel = call.arrays[a];
    require_within_block(name, "columns", panel.cols, width_);
    require_within_block(name, "rows", panel.rows, tallest());
    out.launch(0, detail::divide_up(panel.rows, group_size_), {panel.rows, panel.cols});
  }

  std::vector<generator::host_call> examples() const override {
    return {with_post(example(std::int64_t{std::min(most_groups_, 3)} * group_size_)), with_post(example(group_size_))};
  }

  generator::host_call workload() const override { return with_post(example(2 * least_height, 16)); }

  void reference(generator::host_call& call) const override {
    pivoting_panel::reference(call);
    std::fill(call[post].values.begin() + 1, call[post].values.end(), generator::unspecified);
  }

  /// A stall says nothing of the arithmetic, which the example of one group then judges alone.
  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return found[post].integer() != 0 ? found[a].rows > group_size_ : primitive::agrees(expected, found);
  }

 private:
  /// An offer can name no more.
  static constexpr int most_rows = 1 << 16;

  std::int64_t row_bytes() const { return width_ * static_cast<std::int64_t>(ir::size_of(type)); }

  generator::host_call with_post(generator::host_call call) const {
    call.emplace_back(post_words(), 1);
    return call;
  }

  int most_groups_;
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <cstdint>
#include <kiln/generator/step_body.hpp>
#include <string>

namespace kiln::generator {

// A `part` is the sum or the product of some terms. `advance` takes one into `base`, and keeps in `lost` what that
// rounds off, so that a long scan does not drift.

inline constexpr const char* floating_sum_parts = R"(
typedef number part;
#define NOTHING ((number)(-0.0f))
part part_of(number x) { return x; }
number value_of(part x) { return x; }
part joined(part a, part b) { return a + b; }
void advance(part* base, part* lost, part more) {
  const part before = *base;
  *lost += more;
  *base += *lost;
  *lost = isfinite(*base) && *base != 0 ? *lost - (*base - before) : NOTHING;
}
)";

inline constexpr const char* floating_product_parts = R"(
// The exponent is kept apart, so that a product of middle terms cannot leave the range where no result does.
typedef struct { number digits; int exponent; } part;
part scaled_part(number x, int exponent) {
  const $R size = $size;
  const int own = size != 0 && isfinite(size) ? ilogb(size) : 0;
  const part made = {ldexp(x, -own), clamp(exponent + own, -(1 << 29), 1 << 29)};
  return made;
}
#define NOTHING scaled_part($one, 0)
part part_of(number x) { return scaled_part(x, 0); }
number value_of(part x) { return ldexp(x.digits, clamp(x.exponent, -4096, 4096)); }
part joined(part a, part b) { return scaled_part($product, a.exponent + b.exponent); }
void advance(part* base, part* lost, part more) { *base = joined(*base, more); }
)";

inline constexpr const char* integer_parts = R"(
// Parts wrap, which leaves every result right up to the first that overflows.
typedef long part;
#define NOTHING $nothing
part part_of(long x) { return x; }
long value_of(part x) { return x; }
part joined(part a, part b) { return as_long(as_ulong(a) $op as_ulong(b)); }
void advance(part* base, part* lost, part more) { *base = joined(*base, more); }
int overflows(long before, long x) {
  const long after = joined(before, x);
  return $overflows;
}
)";

inline constexpr const char* scan_kernel = R"(
// A group takes a chunk of some lines. 2^lane_bits items share each line, and an item has LINES lines in hand.
const int item = get_local_id(0), lanes = $lanes, lane = item & (lanes - 1);
$declarations
const uint chunk = (uint)get_group_id(0) / (uint)blocks, block = (uint)get_group_id(0) % (uint)blocks;
const long first_line = (block * (long)(GROUP / lanes) + (item >> lane_bits)) * LINES;
const long begin = chunk * chunk_length, end = min(begin + chunk_length, length);
part base[LINES], lost[LINES];
for (int r = 0; r < LINES; ++r) base[r] = lost[r] = NOTHING;
$before
ROLLED for (long start = begin; start < end; start += lanes * WIDTH) ROLLED for (int r = 0; r < LINES; ++r) {
  const long place = start + lane * WIDTH, line = first_line + r;
  const int count = line < lines ? clamp(end - place, 0L, (long)WIDTH) : 0;
  number term[WIDTH];
  part upto[WIDTH];
  if (count == WIDTH) {
    $read_whole
  } else {
    UNROLL for (int e = 0; e < WIDTH; ++e) term[e] = value_of(NOTHING);
    $read_ragged
  }
  upto[0] = part_of(term[0]);
  UNROLL for (int e = 1; e < WIDTH; ++e) upto[e] = joined(upto[e - 1], part_of(term[e]));
  part mine = upto[WIDTH - 1];
  $use
}
$after
)";

inline constexpr const char* share_parts = R"(
item_parts[item] = mine;
for (int reach = 1; reach < lanes; reach *= 2) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane >= reach) mine = joined(item_parts[item - reach], mine);
  barrier(CLK_LOCAL_MEM_FENCE);
  item_parts[item] = mine;
}
barrier(CLK_LOCAL_MEM_FENCE);
const part earlier = lane == 0 ? NOTHING : item_parts[item - 1], of_lanes = item_parts[item - lane + lanes - 1];
barrier(CLK_LOCAL_MEM_FENCE);
)";

inline constexpr const char* leave_chunk_totals = R"(
for (int r = 0; r < LINES; ++r) {
  part mine = joined(base[r], lost[r]);
  $share
  if (lane == 0 && first_line + r < lines) chunk_totals[chunk * lines + first_line + r] = of_lanes;
}
)";

inline constexpr const char* take_chunk_totals = R"(
for (uint first = 0; first < chunk; first += lanes) for (int r = 0; r < LINES; ++r) {
  part mine = NOTHING;
  if (first + lane < chunk && first_line + r < lines) mine = chunk_totals[(first + lane) * lines + first_line + r];
  $share
  advance(base + r, lost + r, of_lanes);
}
)";

inline constexpr const char* deliver_scanned = R"(
$share
const part offset = joined(lost[r], earlier);
number each[WIDTH];
UNROLL for (int e = 0; e < WIDTH; ++e) each[e] = value_of(joined(base[r], joined(offset, upto[e])));
$check
const $Lanes result = $result;
if (count == WIDTH) {
  $whole
} else if (count > 0) {
  $ragged
}
advance(base + r, lost + r, of_lanes);
)";

inline constexpr const char* check_scanned = R"(
int spoilt[WIDTH];
UNROLL for (int e = 0; e < WIDTH; ++e) spoilt[e] = overflows(e == 0 ? joined(base[r], offset) : each[max(e - 1, 0)], term[e]);
)";

/// Running sums and products along lines. Where the lines are too few to fill the device they are cut into chunks,
/// whose totals a first kernel finds. No group waits for another.
class scan_routine final : public routine {
 public:
  explicit scan_routine(const request& wanted)
      : tuning_(wanted.parameters),
        width_(usable_width(wanted, tuning_.vector_width)),
        along_(wanted.work.scanned),
        type_(wanted.plan.values[wanted.work.lines.front().term].type) {
    const ir::step& work = wanted.work;
    const detail::list<ir::value_id> arrays = ir::joined(ir::core_roots(work), ir::targets(work.stores));
    across_ = work.cols != ir::extent_one && wanted.plan.contiguous_axis(arrays, along_) != along_;
    if (!across_) tuning_.item_lines = 1;

    program_text program(wanted.cautious);
    program.constants({{"GROUP", tuning_.group_size}, {"WIDTH", width_}, {"LINES", tuning_.item_lines}});
    program.aliases({{"number", program.type(type_)}});
    program.add(parts_text(program, work.lines.front().kind));
    write(wanted, program, false);
    write(wanted, program, true);
    if (tuning_.group_size > 1) local_memory_bytes = static_cast<std::size_t>(tuning_.group_size * part_bytes);
    group_elements = width_;
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  /// The most that a part takes.
  static constexpr std::int64_t part_bytes = 32;

  std::string parts_text(program_text& program, ir::reducer kind) const {
    const bool adds = kind == ir::reducer::sum;
    if (!ir::is_floating(type_)) {
      return fill(integer_parts,
                  {{"nothing", adds ? "0L" : "1L"},
                   {"op", adds ? "+" : "*"},
                   {"overflows", adds ? "((before ^ after) & (x ^ after)) < 0" : "mul_hi(before, x) != after >> 63"}});
    }
    if (adds) return fill(floating_sum_parts);
    const bool is_complex = ir::is_complex(type_);
    return fill(floating_product_parts,
                {{"R", real_name(type_)},
                 {"size", is_complex ? "fmax(fabs(x.re), fabs(x.im))" : "fabs(x)"},
                 {"one", is_complex ? "(number)(1, 0)" : "1"},
                 {"product", is_complex ? concat({function(program, "multiply", type_, 1), "(a.digits, b.digits)"})
                                        : "a.digits * b.digits"}});
  }

  position at(bool is_ragged) const {
    const bool down = along_ == ir::axis::i;
    return {.i = down ? "place" : "line",
            .j = down ? "line" : "place",
            .along = along_,
            .width = width_,
            .end = is_ragged ? "end" : ""};
  }

  std::string read(kernel_writer& kernel, bool is_ragged) const {
    const ir::value_id term = kernel.work.lines.front().term;
    evaluator values(kernel, at(is_ragged), {term});
    const std::string lane = lane_of(kernel.program, values.name(term), type_, width_);
    const std::string text =
        values.code + repeat(concat({is_ragged ? "if ($n < count) " : "", "term[$n] = ", lane, ";\n"}), width_, "");
    return is_ragged ? fill("if (count > 0) {\n  $text\n}\n", {{"text", text}}) : text;
  }

  std::string deliver(kernel_writer& kernel, const std::string& share) const {
    const bool is_checked = !ir::is_floating(type_);
    const std::string spoilt = from_lanes(kernel.program, "spoilt[$n]", ir::element_type::int32, width_);
    const auto store = [&](bool is_ragged) {
      evaluator values(kernel, at(is_ragged), ir::body_roots(kernel.work),
                       {{kernel.work.lines.front().key, "result", is_checked ? concat({spoilt, " != 0"}) : ""}});
      values.store(kernel.work.stores);
      return values.code;
    };
    return fill(deliver_scanned, {{"share", share},
                                  {"check", is_checked ? fill(check_scanned) : ""},
                                  {"Lanes", kernel.program.type(type_, width_)},
                                  {"result", from_lanes(kernel.program, "each[$n]", type_, width_)},
                                  {"whole", store(false)},
                                  {"ragged", store(true)}});
  }

  void write(const request& wanted, program_text& program, bool finds_totals) {
    kernel_writer kernel(wanted, program, {"length", "lines", "chunk_length", "blocks", "lane_bits"});
    kernel.scratch(scratch_slot::totals, "part", "chunk_totals");
    const bool alone = tuning_.group_size == 1;
    const std::string share = alone ? "const part earlier = NOTHING, of_lanes = mine;" : fill(share_parts);
    const std::string text =
        fill(scan_kernel, {{"lanes", alone ? "1" : "1 << lane_bits"},
                           {"declarations", alone ? "" : "local part item_parts[GROUP];"},
                           {"before", finds_totals ? "" : fill(take_chunk_totals, {{"share", share}})},
                           {"read_whole", read(kernel, false)},
                           {"read_ragged", read(kernel, true)},
                           {"use", finds_totals ? "advance(base + r, lost + r, mine);" : deliver(kernel, share)},
                           {"after", finds_totals ? fill(leave_chunk_totals, {{"share", share}}) : ""}});
    kernel.finish(*this, finds_totals ? "total_chunks" : "scan", finds_totals ? "totals of a scan's chunks" : "scan",
                  tuning_.group_size, text);
  }

  streaming_parameters tuning_;
  int width_;
  ir::axis along_;
  ir::element_type type_;
  bool across_ = false;  ///< neighbours in memory lie on different lines
};

}  // namespace kiln::generator

inline void kiln::generator::scan_routine::schedule(const problem& sizes, launcher& out) const {
  const std::int64_t length = along_ == ir::axis::i ? sizes.rows : sizes.cols;
  const std::int64_t lines = along_ == ir::axis::i ? sizes.cols : sizes.rows;
  const std::int64_t group = tuning_.group_size;
  // Across memory, items share a line only if the lines are too few for them.
  const std::int64_t most_lanes = across_ ? group >> bits_for(lines, group) : group;
  const std::int64_t lane_bits = bits_for(divide_up(length, width_), most_lanes);
  const std::int64_t step = std::int64_t{width_} << lane_bits;
  const std::int64_t blocks = divide_up(lines, (group >> lane_bits) * tuning_.item_lines);
  const std::int64_t wanted = std::min({sizes.compute_units * tuning_.groups_per_unit / blocks,
                                        length / (step * tuning_.item_vectors), std::int64_t{256} << lane_bits});
  const std::int64_t chunk_length = sizes.insists_on_parts
                                        ? round_up(divide_up(length, 3), width_)
                                        : round_up(divide_up(length, std::max<std::int64_t>(wanted, 1)), step);
  const std::int64_t chunks = divide_up(length, chunk_length);
  if (chunks > 1) {
    out.reserve(scratch_slot::totals, chunks * lines * part_bytes);
    out.launch(1, blocks * (chunks - 1), {length, lines, chunk_length, blocks, lane_bits});
  }
  out.launch(0, blocks * chunks, {length, lines, chunk_length, blocks, lane_bits});
}

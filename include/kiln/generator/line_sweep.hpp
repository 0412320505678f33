#pragma once

#include <algorithm>
#include <cstdint>
#include <kiln/generator/step_body.hpp>
#include <string>

namespace kiln::generator {

inline constexpr const char* sweep_kernel = R"(
// A group keeps to a few lines until it is done with them, so every pass but the first finds them in the cache.
// `sharers` items share a line, and this one's `place` is its rank among them.
const int item = get_local_id(0), lanes = $lanes, lane = item & (lanes - 1);
$sharing
$declarations
for (long block = get_group_id(0) * passes; block < min((long)(get_group_id(0) + 1) * passes, blocks); ++block) {
  $find_line
  $phases
  $stores
}
)";

inline constexpr const char* sweep_phase = R"(
$State state$n = $State_start();
{
  $Lanes run = $Lanes_start();
  $declare_settled
  $walk
  $settle
  state$n = $folded;
  $tail
  $gather
}
$results
)";

inline constexpr const char* sweep_in_runs = R"(
for (long j = place * $width; j + $width <= depth;) {
  $unroll for (const long stop = min(depth, j + RUN * sharers * $width); j + $width <= stop; j += sharers * $width) {
    $body
  }
  $carry
}
)";

inline constexpr const char* sweep_plainly = R"(
$unroll for (long j = place * $width; j + $width <= depth; j += sharers * $width) {
  $body
}
)";

inline constexpr const char* sweep_tail = R"(
ROLLED for (long j = depth - depth % WIDTH + place; j < depth; j += sharers) {
  $body
}
)";

/// Reductions of lines, each of which may use the earlier ones, and then the stores that use them all, such as a
/// softmax. Memory runs either along the lines, or across them, when each lane of a vector has a line of its own.
class line_sweep_routine final : public routine {
 public:
  explicit line_sweep_routine(const request& wanted)
      : tuning_(wanted.parameters),
        width_(usable_width(wanted, tuning_.vector_width)),
        across_(ir::sweeps_across(wanted.plan, wanted.work)),
        element_bytes_(static_cast<std::int64_t>(ir::size_of(wanted.key().type))) {
    program_text program(wanted.cautious);
    program.constants({{"GROUP", tuning_.group_size}, {"WIDTH", width_}, {"RUN", run_length}});
    kernel_writer kernel(wanted, program, {"lines", "depth", "lane_bits", "blocks", "passes"});
    const detail::list<detail::list<ir::reduction>> phases = phases_of(wanted.plan, wanted.work);
    context shared{kernel};
    std::string passes;
    for (std::size_t n = 0; n < phases.size(); ++n) passes += phase(shared, phases[n], n);

    const bool alone = tuning_.group_size == 1;
    const std::string text =
        fill(sweep_kernel,
             {{"lanes", alone ? "1" : "1 << lane_bits"},
              {"sharing", across_ ? "const int sharers = GROUP / lanes, place = item >> lane_bits, leader = lane;"
                                  : "const int sharers = lanes, place = lane, leader = item - lane;"},
              {"declarations", shared.declarations},
              {"find_line", across_ ? "const long i = (block * lanes + lane) * WIDTH;"
                                    : "const long i = block * (GROUP / lanes) + (item >> lane_bits);"},
              {"phases", passes},
              {"stores", stores(shared)}});
    kernel.finish(*this, wanted.key().kind, wanted.key().kind, tuning_.group_size, text);
    program.finish(*this);
  }

  KILN_WARM void schedule(const problem& sizes, launcher& out) const override;

 private:
  struct context {
    kernel_writer& kernel;
    std::string declarations{};
    detail::list<bound_result> results{};  ///< of the phases so far: vectors if across, and otherwise scalars
  };

  /// Reductions share a pass unless one needs another.
  static detail::list<detail::list<ir::reduction>> phases_of(const ir::plan& plan, const ir::step& work) {
    detail::list<detail::list<ir::reduction>> phases(1);
    for (const ir::reduction& each : work.lines) {
      bool waits = false;
      for (const ir::value_id id : plan.leaves({each.term})) {
        for (const ir::reduction& earlier : phases.back())
          waits = waits || (plan.values[id].op == ir::opcode::result && plan.values[id].leaf == earlier.key);
      }
      if (waits) phases.push_back({});
      phases.back().push_back(each);
    }
    return phases;
  }

  position vectors() const {
    return {.i = "i", .j = "j", .along = across_ ? ir::axis::i : ir::axis::j, .width = width_};
  }

  /// The results so far, at a position's width.
  detail::list<bound_result> results_at(const context& with, const position& at) const {
    detail::list<bound_result> bound;
    for (const bound_result& each : with.results) {
      const ir::element_type type = with.kernel.plan.arrays[each.key].type;
      bound.push_back({each.key, across_ ? each.text : spread(with.kernel.program, each.text, type, at.width)});
    }
    return bound;
  }

  /// `code` for the lines that the item has, if it has any.
  template <std::invocable<position> Code>
  std::string for_own_lines(const context& with, position at, const Code& code) const {
    const std::string whole = code(at);
    if (!across_ || with.kernel.plan.in_whole_vectors(with.kernel.work.rows, width_))
      return fill("if (i < lines) {\n  $whole\n}\n", {{"whole", whole}});
    at.end = "lines";
    return fill("if (i + WIDTH <= lines) {\n  $whole\n} else if (i < lines) {\n  $ragged\n}\n",
                {{"whole", whole}, {"ragged", code(at)}});
  }

  std::string walk(const char* loop, const position& at, const std::string& body, const std::string& carry = "") const {
    const bool unrolls = tuning_.group_size > 1 && at.end.empty();
    return fill(loop,
                {{"width", across_ ? "1" : "WIDTH"},
                 {"unroll ", unrolls ? "_Pragma(\"unroll 4\") " : "ROLLED "},
                 {"body", body}},
                {{"carry", carry}});
  }

  bool has_tail(const context& with) const {
    return !across_ && !with.kernel.plan.in_whole_vectors(with.kernel.work.depth, width_);
  }

  std::string phase(context& with, const detail::list<ir::reduction>& reductions, std::size_t n) {
    kernel_writer& kernel = with.kernel;
    const accumulator line(kernel.program, kernel.plan, reductions, concat({"phase", n, "_state"}), width_);
    const std::string state = concat({"state", n});
    const int state_width = across_ ? width_ : 1;
    const auto add = [&](std::string_view to, const position& at) {
      evaluator values(kernel, at, ir::sources({}, reductions), results_at(with, at));
      line.add(values, to, at, ir::axis::j);
      return values.code;
    };
    const std::string whole_walk = for_own_lines(with, vectors(), [&](const position& at) {
      return walk(line.carries() ? sweep_in_runs : sweep_plainly, at, add("run", at),
                  line.carry("settled", "run", width_));
    });
    const std::string tail =
        has_tail(with) ? concat({"if (i < lines) ", fill(sweep_tail, {{"body", add(state, vectors().one_lane())}})})
                       : "";

    std::string gather;
    if (tuning_.group_size > 1) {
      const std::string slots = concat({"item_", state});
      with.declarations += concat({"local ", line.type(state_width), " ", slots, "[GROUP];\n"});
      local_memory_bytes += static_cast<std::size_t>(line.bytes() * state_width * tuning_.group_size);
      gather =
          concat({line.merge_in_group(state, slots, "place", "sharers", across_ ? "lanes" : "", state_width),
                  "barrier(CLK_LOCAL_MEM_FENCE);\n", state, " = ", slots, "[leader];\nbarrier(CLK_LOCAL_MEM_FENCE);"});
    }
    return fill(sweep_phase, {{"State", line.type(state_width)},
                              {"n", n},
                              {"Lanes", line.type(width_)},
                              {"declare_settled", line.declare_settled("settled", width_)},
                              {"walk", whole_walk},
                              {"settle", line.settle("settled", "run", width_)},
                              {"folded", across_ ? "run" : line.fold("run")},
                              {"tail", tail},
                              {"gather", gather},
                              {"results", named_results(with, line, state)}});
  }

  std::string named_results(context& with, const accumulator& line, const std::string& state) const {
    const int width = across_ ? width_ : 1;
    const std::string each = concat({state, "_lanes"});
    std::string code = across_ ? concat({line.type(), " ", each, "[WIDTH];\n", line.unpack(state, each)}) : "";
    for (const bound_result& result :
         line.results(across_ ? concat({each, "[$n]"}) : state, [] { return std::string("depth"); })) {
      const std::string name = concat({"of_line", with.results.size()});
      const std::string type = real_name(with.kernel.plan.arrays[result.key].type, width);
      code += concat({"const ", type, " ", name, " = (", type, ")(", repeat(result.text, width, ", "), ");\n"});
      with.results.push_back({result.key, name});
    }
    return code;
  }

  std::string stores(const context& with) const {
    const ir::step& work = with.kernel.work;
    const auto store = [&](const position& at) {
      evaluator values(with.kernel, at, ir::body_roots(work), results_at(with, at));
      values.store(work.stores);
      return values.code;
    };
    if (work.cols == ir::extent_one) {
      return concat({"if (place == 0) ", for_own_lines(with, {.i = "i", .width = across_ ? width_ : 1}, store)});
    }
    std::string whole =
        for_own_lines(with, vectors(), [&](const position& at) { return walk(sweep_plainly, at, store(at)); });
    if (!has_tail(with)) return whole;
    return concat({whole, "if (i < lines) ", fill(sweep_tail, {{"body", store(vectors().one_lane())}})});
  }

  streaming_parameters tuning_;
  int width_;
  bool across_;
  std::int64_t element_bytes_;
};

}  // namespace kiln::generator

inline void kiln::generator::line_sweep_routine::schedule(const problem& sizes, launcher& out) const {
  const std::int64_t group = tuning_.group_size;
  const std::int64_t vector_bytes = width_ * element_bytes_;
  // An item takes about `item_vectors` of a line. Fewer would spend their time at barriers.
  const std::int64_t line_vectors = across_ ? sizes.depth : divide_up(sizes.depth, width_);
  std::int64_t lane_bits = bits_for(line_vectors / tuning_.item_vectors, group);
  if (across_) {
    const std::int64_t least_lanes = bits_for(32 / vector_bytes, group);
    const std::int64_t enough_groups =
        bits_for(divide_up(sizes.rows, std::int64_t{2} * width_ * sizes.compute_units), group);
    lane_bits = std::max(std::min(bits_for(group, group) - lane_bits, enough_groups), least_lanes);
  }
  const std::int64_t block_lines = across_ ? std::int64_t{width_} << lane_bits : group >> lane_bits;
  const std::int64_t blocks = divide_up(sizes.rows, block_lines);
  // A group of one item is dear to start.
  const std::int64_t passes = group == 1 ? divide_up(tuning_.item_vectors, line_vectors) : 1;
  out.launch(0, divide_up(blocks, passes), {sizes.rows, sizes.depth, lane_bits, blocks, passes});
}

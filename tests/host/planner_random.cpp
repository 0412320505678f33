// Random programs, planned and then interpreted on the host, against their statements run one by one.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <kiln/ir/rewriting.hpp>
#include <kiln/planner/planner.hpp>

#include "model/no_difference.hpp"
#include "model/plan_interpreter.hpp"
#include "model/random_program.hpp"
#include "support/catch.hpp"

namespace planner_random {

namespace ir = kiln::ir;
namespace model = kiln::test::model;

/// How many plans had each thing that only a rewrite gives.
struct sightings {
  int sweeps = 0;
  int nested_products = 0;
};

/// Whether the program was exact, and so could be judged.
bool check(const model::recipe& wanted, std::size_t max_words, sightings& seen) {
  CAPTURE(wanted.form, wanted.lengths, max_words);
  auto source = model::random_program::make(wanted);
  const auto expected = source ? model::evaluator::run(*source) : std::nullopt;
  if (!expected) return false;

  std::vector<void*> memories;
  for (model::storage& each : source->storages) memories.push_back(&each);
  static ir::builder_memory<16000, 8> room;
  ir::builder out(room);
  model::emitter(*source, memories, out).run();
  ir::rewriter rewriter;
  const ir::program program = rewriter.rewritten(out.finished(), {});

  kiln::planner::form form;
  form.describe(program, false);
  const ir::plan plan = kiln::planner::make_plan(form, max_words);
  for (const ir::step& work : plan.steps) {
    REQUIRE(plan.argument_words(ir::joined(ir::read_roots(work), ir::written(work))) <= max_words);
  }
  const auto sweeps = [](const ir::step& work) { return work.core == ir::core_kind::sweep; };
  const auto is_nested = [](const ir::value& each) { return each.op == ir::opcode::product; };
  seen.sweeps += std::any_of(plan.steps.begin(), plan.steps.end(), sweeps) ? 1 : 0;
  seen.nested_products += std::any_of(plan.values.begin(), plan.values.end(), is_nested) ? 1 : 0;
  REQUIRE_NOTHROW(model::plan_interpreter(plan, program).run());
  REQUIRE(model::first_difference(source->storages, *expected) == kiln::test::no_difference);
  return true;
}

void check_forms(std::uint64_t first, std::uint64_t count) {
  std::uint64_t judged = 0;
  sightings seen;
  for (std::uint64_t form = first; form < first + count; ++form) {
    model::dice choices(~form);
    model::recipe wanted{form, 0, {}, choices.one_of<std::size_t>({1, 3, 8})};
    // Many short statements test fusion, and a few deep ones test lowering.
    wanted.depth = static_cast<int>(wanted.most_statements == 8 ? choices.between(1, 2) : choices.between(2, 4));
    wanted.favours_rewrites = form % 2 == 1;
    for (std::int64_t& length : wanted.lengths) length = choices.one_of({0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6});
    if (check(wanted, choices.one_of<std::size_t>({40, 108}), seen)) ++judged;
  }
  CHECK(judged > count * 3 / 4);
  CHECK(seen.sweeps > static_cast<int>(count / 50));
  CHECK(seen.nested_products > static_cast<int>(count / 200));
}

TEST_CASE("plans of random programs give the results of their statements, without races") { check_forms(0, 4000); }

TEST_CASE("plans of many more random programs do too", "[.long]") { check_forms(4000, 60000); }

TEST_CASE("operands that share a byte are never said to be apart") {
  model::dice choices(1);
  int memory = 0;
  const auto some_operand = [&] {
    const auto type = choices.one_of({ir::element_type::half, ir::element_type::float32, ir::element_type::float64});
    ir::operand made{&memory,
                     0,
                     choices.between(0, 4),
                     choices.between(1, 4),
                     choices.between(-9, 9),
                     choices.between(-9, 9),
                     choices.between(-20, 20),
                     type,
                     0,
                     choices.between(1, 3)};
    made.offset = 1024 + made.element_bytes() * choices.between(0, 12);
    return made;
  };
  const auto mark = [](const ir::operand& array, std::vector<int>& owners, int bit) {
    bool shared = false;
    for (std::int64_t n = 0; n < array.size() * array.batches; ++n) {
      const std::int64_t start = ir::part_of(array, n % array.rows, n % array.size() / array.rows, 1, 1).offset +
                                 n / array.size() * array.batch_stride * array.element_bytes();
      for (std::int64_t byte = start; byte < start + array.element_bytes(); byte += 2) {
        shared = (owners.at(static_cast<std::size_t>(byte / 2)) |= bit) == 3 || shared;
      }
    }
    return shared;
  };

  int missed = 0;
  int shared = 0;
  for (int trial = 0; trial < 50000; ++trial) {
    const ir::operand a = some_operand();
    const ir::operand b = some_operand();
    std::vector<int> owners(1000);
    mark(a, owners, 1);
    if (!mark(b, owners, 2)) continue;
    ++shared;
    if (!ir::may_overlap(a, b)) ++missed;
  }
  CHECK(shared > 10000);
  CHECK(missed == 0);
}

}  // namespace planner_random

// Random statements on the device, against a plain host evaluator: every element, and the guards around each array.

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <kiln/context/context.hpp>

#include "device/shapes.hpp"
#include "model/device.hpp"
#include "model/evaluator.hpp"
#include "model/no_difference.hpp"
#include "model/random_program.hpp"
#include "support/catch.hpp"

namespace random_statements {

namespace model = kiln::test::model;

/// How many of the sizes gave an exact program, which could be judged.
std::uint64_t check(model::recipe wanted, std::initializer_list<model::sizes> all_sizes, const kiln::context& where) {
  std::uint64_t judged = 0;
  for (const model::sizes& lengths : all_sizes) {
    wanted.lengths = lengths;
    ++wanted.data;
    CAPTURE(wanted.form, wanted.data, lengths);
    auto source = model::random_program::make(wanted);
    const auto expected = source ? model::evaluator::run(*source) : std::nullopt;
    if (!expected) continue;
    CHECK_NOTHROW(model::run_on_device(*source, where));
    CHECK(model::first_difference(source->storages, *expected) == kiln::test::no_difference);
    ++judged;
  }
  return judged;
}

/// Every fifth form runs in kernels of a GPU's shape, and every fourth also with sides of 0 and 1, which need kernels
/// of their own.
void check_forms(std::uint64_t first, std::uint64_t count, std::size_t most_statements, int depth,
                 bool favours_rewrites = false) {
  std::uint64_t judged = 0;
  for (std::uint64_t form = first; form < first + count; ++form) {
    const kiln::context& where = form % 5 == 0 ? kiln::test::many_item_context() : kiln::default_context();
    const model::recipe wanted{form, 0, {}, most_statements, depth, 300'000, favours_rewrites};
    judged += check(wanted, {{2, 3, 5}, {7, 5, 3}, {16, 8, 32}, {31, 17, 9}, {33, 65, 2}, {131, 6, 19}, {40'003, 2, 3}},
                    where);
    if (form % 4 == 0) check(wanted, {{0, 3, 2}, {9, form % 8 == 0 ? 0 : 1, 1}}, where);
  }
  CHECK(judged > 5 * count);
}

TEST_CASE("random statements match the host") { check_forms(0, 24, 1, 2); }

TEST_CASE("random fused statements match the host") { check_forms(100, 9, 3, 2); }

TEST_CASE("random statements that the planner rewrites match the host") { check_forms(200, 16, 2, 1, true); }

TEST_CASE("hundreds of random statements match the host", "[.long]") {
  check_forms(1000, 200, 2, 3);
  check_forms(2000, 200, 4, 2);
  check_forms(4000, 200, 2, 2, true);
}

TEST_CASE("small random statements match the host, for a race detector", "[.long][small]") {
  std::uint64_t judged = 0;
  for (std::uint64_t form = 3000; form < 3060; ++form) {
    judged += check({form, 0, {}, 3, 2}, {{13, 6, 3}, {8, 4, 12}, {1, 5, 2}}, kiln::default_context());
  }
  CHECK(judged > 120);
}

}  // namespace random_statements

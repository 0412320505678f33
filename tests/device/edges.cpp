// Each kernel family at every size from 0 to 300 and at offsets 1 to 7, between guard elements.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "device/shapes.hpp"
#include "model/device.hpp"
#include "model/evaluator.hpp"
#include "model/no_difference.hpp"
#include "model/random_views.hpp"
#include "support/catch.hpp"

namespace edges {

namespace model = kiln::test::model;
using kiln::ir::opcode;
using kiln::ir::triangle;
using model::any_size;
using model::kind;
using model::term;

/// Writes one float statement, whose arrays each have a storage of their own, with gaps between their columns.
class statement {
 public:
  explicit statement(std::int64_t offset) : offset_(offset), values_(static_cast<std::uint64_t>(offset)) {}

  term array(std::int64_t rows, std::int64_t cols = 1) {
    const std::int64_t leading = rows + offset_;
    model::storage& memory = made.storages.emplace_back(model::storage{type, offset_});
    memory.cells.resize(static_cast<std::size_t>(leading * (cols + 1) + 17));
    for (model::number& cell : memory.cells) cell = static_cast<double>(values_.between(-9, 9));
    return {.type = type, .rows = rows, .cols = cols, .source = {made.storages.size() - 1, 0, rows, cols, 1, leading}};
  }

  static term transposed(const term& a) { return {kind::transpose, type, a.cols, a.rows, {a}}; }
  static term product(const term& a, const term& b) { return {kind::product, type, a.rows, b.cols, {a, b}}; }
  static term sum(const term& a) { return {kind::reduction, type, any_size, any_size, {a}, opcode::reduce_all}; }

  static term outer(const term& x, const term& y) {
    const term down{kind::each_col, type, x.rows, any_size, {x}};
    const term across = transposed({kind::each_col, type, y.rows, any_size, {y}});
    return {kind::element_wise, type, x.rows, y.rows, {down, across}, opcode::multiply};
  }

  /// A new array of the source's shape gains the source.
  void add(const term& source, triangle region = triangle::none) {
    const term to = array(std::abs(source.rows), std::abs(source.cols));
    made.assignments.push_back(
        {to.source, {kind::element_wise, type, to.rows, to.cols, {to, source}, opcode::add}, region});
  }

  model::program made;

 private:
  static constexpr model::element_type type = model::element_type::float32;

  std::int64_t offset_;
  model::dice values_;
};

/// Sweeps each of the first `dimensions` sizes in turn.
template <class Write>
void sweep(std::size_t dimensions, const Write& write) {
  const bool many_items = GENERATE(false, true);
  const kiln::context& where = many_items ? kiln::test::many_item_context() : kiln::default_context();
  for (std::size_t swept = 0; swept < dimensions; ++swept) {
    for (std::int64_t size = 0; size <= 300; ++size) {
      model::sizes lengths{11, 7, 5};
      lengths[swept] = size;
      const std::int64_t offset = 1 + size % 7;
      CAPTURE(many_items, lengths, offset);
      statement next(offset);
      write(next, lengths[0], lengths[1], lengths[2]);
      const auto expected = model::evaluator::run(next.made);
      model::run_on_device(next.made, where);
      REQUIRE(model::first_difference(next.made.storages, expected.value()) == kiln::test::no_difference);
    }
  }
}

using size = std::int64_t;

TEST_CASE("element-wise work on vectors keeps within its edges") {
  sweep(1, [](statement& s, size m, size, size) { s.add(s.array(m)); });
}

TEST_CASE("element-wise work on matrices keeps within its edges") {
  sweep(2, [](statement& s, size m, size n, size) { s.add(statement::transposed(s.array(n, m))); });
}

TEST_CASE("a rank update keeps within its edges and its triangle") {
  sweep(2,
        [](statement& s, size m, size n, size) { s.add(statement::outer(s.array(m), s.array(n)), triangle::lower); });
}

TEST_CASE("a reduction keeps within its edges") {
  sweep(2, [](statement& s, size m, size n, size) { s.add(statement::sum(s.array(m, n))); });
}

TEST_CASE("a matrix-vector product keeps within its edges") {
  sweep(2, [](statement& s, size m, size n, size) { s.add(statement::product(s.array(m, n), s.array(n))); });
}

TEST_CASE("a transposed matrix-vector product keeps within its edges") {
  sweep(2, [](statement& s, size m, size n, size) {
    s.add(statement::product(statement::transposed(s.array(n, m)), s.array(n)));
  });
}

TEST_CASE("a matrix product keeps within its edges") {
  sweep(3, [](statement& s, size m, size n, size k) { s.add(statement::product(s.array(m, k), s.array(k, n))); });
}

TEST_CASE("a product of transposes keeps within its edges", "[.long]") {
  sweep(3, [](statement& s, size m, size n, size k) {
    s.add(statement::product(statement::transposed(s.array(k, m)), statement::transposed(s.array(n, k))));
  });
}

}  // namespace edges

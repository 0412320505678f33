#include <deque>
#include <sstream>

#include "entries.hpp"

namespace kiln::test::assembly_tests {

using doubles = sparse_matrix<double>;

TEST_CASE("entries in any order are sorted, and their repeats added") {
  const context& where = context_shaped(GENERATE(false, true));
  const std::size_t cols = GENERATE(1U, 40U, 2000000000U);
  const auto given = with_lengths<double>(700, cols, [](std::size_t i) { return i == 9 ? 20000 : i * i % 11; });
  const doubles A = given.on(where);
  CHECK((A.rows() == 700 && A.cols() == cols && A.context() == where));
  CHECK(holds_exactly(A, map_of(given)));
  const csr_arrays<double> host = A.to_csr();
  CHECK(holds_exactly(doubles::from_csr(700, cols, host.offsets, host.columns, host.values, where), map_of(given)));
}

TEST_CASE("entries come in braces, in any range, and from the device") {
  const entry_map expected{{{0, 2}, 5}, {{1, 0}, 0}, {{1, 1}, -1}};
  CHECK(holds_exactly(doubles(2, 3, {1, 0, 1, 0}, {1, 2, 0, 2}, {-1, 2, 0, 3}), expected));
  const std::deque<unsigned char> rows{1, 0, 1, 0};
  const int cols[] = {1, 2, 0, 2};
  CHECK(holds_exactly(doubles(2, 3, rows, cols, std::vector<float>{-1, 2, 0, 3}), expected));
  CHECK(holds_exactly(doubles::from_csr(2, 3, {0, 2, 4}, {2, 2, 1, 0}, {2, 3, -1, 0}), expected));

  const context& other = many_item_context();
  vector<std::int32_t> i({0, 1, 1}, other);
  vector<double> values({5, 0, -1}, other);
  const doubles A(2, 3, i, std::vector<int>{2, 0, 1}, values);
  values.fill(7);
  i.fill(0);
  CHECK((A.context() == other && holds_exactly(A, expected)));
  CHECK_THROWS_AS(doubles(2, 3, i, i, values, default_context()), device_error);
  CHECK_THROWS_AS(eval(prod(A, vector<double>(3))), device_error);
}

TEST_CASE("bad entries are named") {
  const auto refuses = [](const std::string& words, const auto& make) { return throws_with<shape_error>(words, make); };
  CHECK(refuses("entry 1 has the row index 2, and the matrix has 2 rows", [] {
    doubles(2, 3, {0, 2, 5}, {0, 0, 0}, {1, 1, 1});
  }));
  CHECK(refuses("entry 2 has the column index -1", [] { doubles(2, 3, {0, 1, 1}, {0, 0, -1}, {1, 1, 1}); }));
  CHECK(refuses("index 4611686018427387905", [] { doubles(2, 3, {0}, {(1LL << 62) + 1}, {1.0}); }));
  CHECK(refuses("are 2, 1 and 2", [] { doubles(2, 3, {0, 1}, {0}, {1, 1}); }));
  CHECK(refuses("cannot be -1x3", [] { doubles(-1, 3); }));
  CHECK(refuses("2^31", [] { doubles(1LL << 31, 3); }));
  CHECK(refuses("needs 3 offsets, not 2", [] { doubles::from_csr(2, 2, {0, 1}, {0}, {1.0}); }));
  CHECK(refuses("start at 0", [] { doubles::from_csr(2, 2, {1, 1, 1}, {0}, {1.0}); }));
  CHECK(refuses("row 1 starts at 9 and offset 2 is 1", [] { doubles::from_csr(2, 2, {0, 9, 1}, {0}, {1.0}); }));
  CHECK(refuses("offset 2 is 2", [] { doubles::from_csr(2, 2, {0, 1, 2}, {0}, {1.0}); }));
  CHECK(refuses("entry 0 has the column index 2", [] { doubles::from_csr(2, 2, {0, 1, 1}, {2}, {1.0}); }));
}

TEST_CASE("matrices without entries, rows or columns work") {
  for (const doubles& A : {doubles(), doubles(0, 3), doubles(3, 0), doubles(3, 3, {}, {}, {})}) {
    CAPTURE(A.rows(), A.cols());
    const vector<double> y = 1 + prod(A, vector<double>(A.cols()));
    CHECK(y.to_host() == std::vector<double>(A.rows(), 1));
    CHECK(to_dense(A).to_host() == std::vector<double>(A.rows() * A.cols()));
    CHECK(A.diag().to_host() == std::vector<double>(std::min(A.rows(), A.cols())));
    const doubles square = prod(trans(A), 2 * A - to_sparse(to_dense(A)));
    CHECK((square.rows() == A.cols() && holds_exactly(square, {})));
  }
  CHECK(holds_exactly(doubles::identity(0), {}));
}

TEST_CASE("sparse and dense matrices convert, and diagonals are found") {
  const context& where = context_shaped(GENERATE(false, true));
  const auto given = with_lengths<double>(50, 37, [](std::size_t i) { return i % 4 * 9; });
  entry_map expected = map_of(given);
  const auto at = [&](std::size_t i, std::size_t j) { return expected.contains({i, j}) ? expected[{i, j}] : 0; };
  const doubles A = given.on(where);
  CHECK(differs(to_dense(A), 50, 37, at) == no_difference);
  CHECK(differs(A.diag(), 37, 1, [&](std::size_t i, std::size_t) { return at(i, i); }) == no_difference);
  std::erase_if(expected, [](const auto& each) { return each.second == 0.0L; });
  CHECK(holds_exactly(to_sparse(to_dense(A)), expected));
}

TEST_CASE("a sparse matrix prints its entries") {
  std::ostringstream text;
  text << doubles(3, 3, {2, 0}, {1, 2}, {0.5, -1});
  CHECK(text.str() == "(0, 2) -1\n(2, 1) 0.5");
}

TEST_CASE("only a zero is left out of a dense matrix") {
  const std::vector<double> kept = to_sparse(matrix<double>{{-0.0, not_a_number}, {5e-324, infinity}}).to_csr().values;
  REQUIRE(kept.size() == 3);
  CHECK((std::isnan(kept[0]) && kept[1] == 5e-324 && kept[2] == infinity));
}

}  // namespace kiln::test::assembly_tests

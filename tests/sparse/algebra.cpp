#include "entries.hpp"

namespace kiln::test::algebra_tests {

entry_map product_of(const entry_map& A, const entry_map& B) {
  entry_map C;
  for (const auto& [left, a] : A) {
    for (auto right = B.lower_bound({left.second, 0}); right != B.end() && right->first.first == left.second; ++right)
      C[{left.first, right->first.second}] += a * right->second;
  }
  return C;
}

template <class T>
void check_algebra(const context& where) {
  // Some rows of the product are short, and some too long for one item, by their length or by their work.
  const auto a = with_lengths<T>(300, 900, [](std::size_t i) { return i == 7 ? 2000 : i % 50 == 3 ? 150 : i % 6; });
  const auto b = with_lengths<T>(
      900, 5000, [](std::size_t i) { return i == 20 ? 12000 : i % 7; }, 2);
  const auto c = with_lengths<T>(
      300, 900, [](std::size_t i) { return i % 11 * 20; }, 3);
  const sparse_matrix<T> A = a.on(where), B = b.on(where), C = c.on(where);
  CHECK(holds_exactly(herm(A), map_of(a.adjoint())));
  CHECK(holds_exactly(trans(trans(A)), map_of(a)));
  CHECK(holds_exactly(prod(A, B), product_of(map_of(a), map_of(b))));
  CHECK(holds_exactly(prod(herm(B), herm(A)), product_of(map_of(b.adjoint()), map_of(a.adjoint()))));

  entry_map sum = map_of(a);
  for (const auto& [place, value] : map_of(c)) sum[place] -= 2.0L * value;
  CHECK(holds_exactly(A - 2 * C, sum));
  CHECK(holds_exactly(C * -2 + A, sum));
  CHECK(holds_exactly(A / 2 + A / 2, map_of(a)));
}

TEST_CASE("sums, transposes and products of sparse matrices are exact on whole numbers") {
  check_algebra<double>(default_context());
  check_algebra<double>(many_item_context());
  check_algebra<complex_float>(default_context());
}

TEST_CASE("a large matrix is transposed by sorting its columns alone") {
  const auto given = with_lengths<double>(9000, 5000, [](std::size_t i) { return i % 17; });
  CHECK(holds_exactly(trans(given.on()), map_of(given.adjoint())));
}

TEST_CASE("sparse arithmetic promotes, assigns, and leaves copies alone") {
  sparse_matrix<double> A(2, 2, {0, 1}, {1, 0}, {3, 4});
  const sparse_matrix<double> copy = A;
  CHECK(holds_exactly(trans(A), {{{0, 1}, 4}, {{1, 0}, 3}}));
  A /= 0.5;
  A -= sparse_matrix<float>::identity(2);
  CHECK(holds_exactly(trans(A), {{{0, 0}, -1}, {{0, 1}, 8}, {{1, 0}, 6}, {{1, 1}, -1}}));
  CHECK(holds_exactly(complex_double(0, 1) * copy, {{{0, 1}, {0, 3}}, {{1, 0}, {0, 4}}}));
  CHECK(holds_exactly(norm_frobenius(copy) * copy, {{{0, 1}, 15}, {{1, 0}, 20}}));
  CHECK(eval(row_sum(copy) + 10 * col_sum(copy)).to_host() == std::vector<double>{43, 34});
}

TEST_CASE("sparse arithmetic refuses what does not fit") {
  const sparse_matrix<double> A(2, 3);
  CHECK(throws_with<shape_error>("2x3 and 3x2", [&] { A + trans(A); }));
  CHECK(throws_with<shape_error>("2x3 and 2x3", [&] { prod(A, A); }));
  CHECK_THROWS_AS(A + sparse_matrix<double>(2, 3, many_item_context()), device_error);
  const sparse_matrix<double> column = with_lengths<double>(50000, 1, [](std::size_t) { return 1U; }).on();
  CHECK(throws_with<shape_error>("needs at least 2500000000", [&] { prod(column, trans(column)); }));
}

}  // namespace kiln::test::algebra_tests

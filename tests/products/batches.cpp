#include <complex>
#include <cstddef>
#include <limits>

#include <kiln/core.hpp>

#include "bounds.hpp"
#include "support/catch.hpp"

namespace batches {

using namespace kiln::test;
using kiln::batch;

TEST_CASE("a batch of products takes one launch, and does not read its result") {
  constexpr std::size_t count = 7;
  for (const auto& [m, n, k] :
       {std::array<std::size_t, 3>{32, 32, 32}, {5, 3, 9}, {130, 67, 33}, {1, 6, 4}, {6, 1, 4}}) {
    const auto A = random_matrix<float>(m, k * count, 1);
    const auto B = random_matrix<float>(k, n * count, 2);
    kiln::matrix<float> C = kiln::constant<float>(m, n * count, std::numeric_limits<float>::quiet_NaN());
    const kiln::activity before = C.context().activity();
    batched_prod(batch(C, count), batch(A, count), batch(B, count));
    CHECK((C.context().activity() - before).kernels == 1);
    for (std::size_t each = 0; each < count; ++each) {
      CHECK(beyond_bound(C.block(0, each * n, m, n), A.block(0, each * k, m, k), B.block(0, each * n, k, n)) ==
            no_difference);
    }
  }
}

TEST_CASE("a batch may be stacked, transposed, cut, scaled, or one matrix for all") {
  using matrix = kiln::matrix<double, kiln::row_major>;
  const matrix A{{1, 2}, {3, 4}, {5, 6}, {7, 8}};
  const matrix B{{1, 0, 9}, {1, 1, 9}};
  matrix C{{1, 1}, {1, 1}, {2, 2}, {2, 2}};
  batched_prod(batch(C, 2), trans(batch(A, 2)), batch(B, 1).block(0, 0, 2, 2), 2, -1);
  CHECK(C.to_host() == std::vector<double>{7, 5, 11, 7, 22, 12, 26, 14});
  CHECK(batch(C, 2)[1].to_host() == std::vector<double>{22, 12, 26, 14});

  batched_prod(batch(C, 2), batch(A, 2).block(0, 0, 2, 0), batch(B, 1).block(0, 0, 0, 2), 1, 2);
  CHECK(C.to_host() == std::vector<double>{14, 10, 22, 14, 44, 24, 52, 28});
}

TEST_CASE("a batch of halves is scaled in float") {
  const kiln::matrix<kiln::half> A{{256, 512}};
  kiln::matrix<kiln::half> C(1, 2);
  // No half is as small as this factor.
  batched_prod(batch(C, 2), batch(A, 2), batch(A, 2), 0x1p-26F, 0);
  CHECK(C(0, 0) == 0x1p-10F);
  CHECK(C(0, 1) == 0x1p-8F);
}

TEST_CASE("batches that do not fit are refused") {
  kiln::matrix<float> A(2, 6);
  kiln::matrix<float> C(2, 6);
  CHECK(contains(message_of<kiln::shape_error>([&] { batch(A, 4); }), "6 columns"));
  CHECK(contains(message_of<kiln::shape_error>([&] { batch(A, 3)[3]; }), "no matrix 3"));
  CHECK(contains(message_of<kiln::shape_error>([&] { batched_prod(batch(C, 3), batch(A, 3), batch(A, 2)); }),
                 "batches of 3 and 2"));
  CHECK(contains(message_of<kiln::shape_error>([&] { batched_prod(batch(C, 2), batch(A, 2), batch(A, 2)); }), "2x3"));
  CHECK(contains(message_of<kiln::shape_error>([&] { batch(C, 3) = batch(A, 3) + batch(A.block(0, 0, 2, 4), 2); }),
                 "batches of 3 and 2"));
  CHECK(contains(message_of<kiln::shape_error>([&] { C = batch(A, 3) + 1; }), "needs a batch"));
  CHECK(contains(message_of<kiln::shape_error>([&] { fuse(lazy(A) += 1, lazy(batch(C, 3)) += 1); }), "needs a batch"));
  CHECK(A.to_host() == std::vector<float>(12, 0));
}

/// `formula(C, A, x)` assigns to C. On batches it must do what it does on each member, where sums are exact.
template <class Formula>
void check_as_on_members(std::size_t rows, std::size_t cols, std::size_t count, const Formula& formula) {
  CAPTURE(rows, cols, count);
  const auto whole_numbers = [&](std::size_t height, std::size_t width, std::uint64_t seed) {
    const std::vector<std::int32_t> values = random_values<std::int32_t>(height * width, seed);
    return kiln::matrix<float>(height, width, std::vector<float>(values.begin(), values.end()));
  };
  const auto A = whole_numbers(rows, cols * count, 1);
  const auto shared = whole_numbers(cols, cols, 2);
  kiln::matrix<float> C = whole_numbers(rows, cols * count, 3);
  kiln::matrix<float> expected = C;
  formula(batch(C, count), batch(A, count), shared);
  for (std::size_t n = 0; n < count; ++n) formula(batch(expected, count)[n], batch(A, count)[n], shared);
  CHECK(first_difference(on_host(C), on_host(expected)) == no_difference);
}

TEST_CASE("any statement runs over a batch") {
  check_as_on_members(7, 5, 3, [](const auto& C, const auto& A, const auto& shared) {
    C = prod(C + A, shared) - each_col(row_max(A)) * sum(C);
  });
}

TEST_CASE("batched reductions that are split over groups keep their parts apart", "[.][thorough]") {
  check_as_on_members(40000, 3, 2, [](const auto& C, const auto& A, const auto&) {
    C = roll(C, 2, 1) + each_row(col_sum(A)) - sum(A);
  });
}

TEST_CASE("a batch may be longer than one launch") {
  constexpr std::size_t count = 70000;
  const std::vector<std::int32_t> values = random_values<std::int32_t>(2 * count, 1);
  kiln::matrix<std::int32_t> A(2, count, values);
  batch(A, count) -= max(batch(A, count));
  std::vector<std::int32_t> expected = values;
  for (std::size_t k = 0; k < expected.size(); ++k) expected[k] -= std::max(values[k], values[k ^ 1U]);
  CHECK(A.to_host() == expected);
}

TEST_CASE("overlap is seen along the batch") {
  kiln::matrix<float> A{{1, 2, 3, 4}};
  batch(A.block(0, 1, 1, 3), 3) = 2 * batch(A.block(0, 0, 1, 3), 3);
  CHECK(A.to_host() == std::vector<float>{1, 2, 4, 6});
  batch(A, 4) = A.block(0, 2, 1, 1) + batch(A, 4);
  CHECK(A.to_host() == std::vector<float>{5, 6, 8, 10});
  kiln::matrix<float> shares{{1, 1, 2, 4}};
  batch(shares, 4) = batch(shares, 4) / sum(shares);
  CHECK(shares.to_host() == std::vector<float>{0.125, 0.125, 0.25, 0.5});
  // The members' left halves lie between their right ones.
  const auto pairs = batch(A, 2);
  CHECK(explain(lazy(pairs.block(0, 0, 1, 1)) = pairs.block(0, 1, 1, 1)).temporaries.empty());
}

}  // namespace batches

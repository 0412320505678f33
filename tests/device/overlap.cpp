// An assignment behaves as if its whole right side were computed first, and expressions own what they read.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <kiln/core.hpp>

#include "model/no_difference.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace overlap {

using namespace kiln::test;
using kiln::matrix;
using kiln::vector;
using std::size_t;
using floats = std::vector<float>;

/// Integers from -9 to 9, whose products here are exact in float.
matrix<float> integers(size_t rows, size_t cols, std::uint64_t seed) {
  const std::vector<std::int32_t> whole = random_values<std::int32_t>(rows * cols, seed);
  return {rows, cols, floats(whole.begin(), whole.end())};
}

TEST_CASE("products that differ only in aliasing do not share a plan") {
  const matrix<float> A{{1, 2}, {3, 4}};
  const matrix<float> B{{0, 1}, {2, 0}};
  matrix<float> C = prod(A, trans(A));
  CHECK(C.to_host() == floats{5, 11, 11, 25});
  C = prod(A, A);
  CHECK(C.to_host() == floats{7, 15, 10, 22});
  C = prod(A, B);
  CHECK(C.to_host() == floats{4, 8, 1, 3});
}

TEST_CASE("a matrix may be assigned its own transpose or product, and its views see that") {
  const size_t rows = GENERATE(2U, 257U);
  const size_t cols = GENERATE(2U, 257U);
  CAPTURE(rows, cols);
  matrix<float> A = integers(rows, cols, 1);
  dense a = on_host(A);

  const auto before_transpose = A.block(0, 0, rows, cols);
  A = trans(A);
  CHECK(first_difference(on_host(A), transposed(a)) == no_difference);
  CHECK(first_difference(on_host(before_transpose), rows == cols ? transposed(a) : a) == no_difference);

  const matrix<float> B = integers(rows, rows, 2);
  const auto before_product = A.block(0, 0, cols, rows);
  A = prod(A, B);
  a = product(transposed(a), on_host(B));
  CHECK(first_difference(on_host(before_product), a) == no_difference);

  vector<float> x(integers(rows, 1, 3).to_host());
  const dense expected = product(a, on_host(x));
  x = prod(A, x);
  CHECK(first_difference(on_host(x), expected) == no_difference);

  if (rows != cols) return;
  A += trans(A);
  CHECK(first_difference(on_host(A), tabulate(rows, rows, [&](size_t i, size_t j) { return a(i, j) + a(j, i); })) ==
        no_difference);
}

TEST_CASE("a slice may be shifted or reversed onto itself") {
  const size_t n = GENERATE(4U, 100'000U);
  floats host(n);
  std::iota(host.begin(), host.end(), 1.0F);
  vector<float> x(host);
  x.slice(1, n - 1) = x.slice(0, n - 1);
  host.insert(host.begin(), 1);
  host.pop_back();
  CHECK((x.to_host() == host));
  x = x.slice(n - 1, n, -1);
  CHECK((x.to_host() == floats(host.rbegin(), host.rend())));
}

TEST_CASE("rows and blocks of one matrix may be assigned to each other") {
  matrix<float> A = integers(40, 50, 4);
  dense a = on_host(A);
  A.block(1, 0, 39, 50) = A.block(0, 0, 39, 50);
  a = tabulate(40, 50, [&](size_t i, size_t j) { return a(i == 0 ? 0 : i - 1, j); });
  CHECK(first_difference(on_host(A), a) == no_difference);

  // First from a block that overlaps the destination, then from one that does not.
  for (const size_t from : {5U, 30U}) {
    A.block(0, 0, 20, 30) = trans(A.block(3, from, 30, 20));
    a = tabulate(40, 50, [&](size_t i, size_t j) { return i < 20 && j < 30 ? a(3 + j, from + i) : a(i, j); });
    CHECK(first_difference(on_host(A), a) == no_difference);
  }
}

TEST_CASE("an expression outlives the variables that it was made from") {
  const auto gram = [] {
    const matrix<float> local{{1, 2}, {3, 4}};
    const float factor = 2;
    return factor * prod(trans(local), local);
  };
  const auto kept = gram();
  const matrix<float> reuses_freed_memory{{9, 9}, {9, 9}};
  CHECK(eval(kept).to_host() == floats{20, 28, 28, 40});
}

TEST_CASE("a kept expression reads its operands when it is assigned, until they change shape") {
  vector<float> x{1, 2};
  const auto doubled = x * 2;
  x = vector<float>{3, 4};
  CHECK(eval(doubled).to_host() == floats{6, 8});
  x = vector<float>{5, 6, 7};
  CHECK(eval(doubled).to_host() == floats{6, 8});
}

TEST_CASE("an evaluated reduction and a named element keep their values") {
  vector<float> r{3, 4};
  const auto old = eval(dot(r, r));
  const auto first = r(0);
  r = r * 2;
  const float ratio = dot(r, r) / old;
  CHECK(ratio == 4);
  CHECK(first.value() == 3);
}

TEST_CASE("fused statements see each other's results and new shapes") {
  const vector<float> x{1, 2, 3};
  vector<float> y;
  vector<float> z{0};
  kiln::scalar<float> total;
  fuse(lazy(y) = x * 2, lazy(total) = sum(y), lazy(z) = y - total, lazy(y) *= total);
  CHECK(z.to_host() == floats{-10, -8, -6});
  CHECK(y.to_host() == floats{24, 48, 72});
}

TEST_CASE("a fused statement does not overwrite what the finish of a reduction reads") {
  vector<float> x{2, 3};
  vector<float> scaled_total(1);
  fuse(lazy(scaled_total) = x.slice(0, 1) * sum(x), lazy(x) += 1);
  CHECK(scaled_total.to_host() == floats{10});
  CHECK(x.to_host() == floats{3, 4});
}

}  // namespace overlap

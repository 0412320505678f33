// Gathers, scatters and find.

#include "checks.hpp"

namespace kiln::test::indexing {

using std::size_t;

TEMPLATE_TEST_CASE("a gather takes elements, rows and columns", "", std::int32_t, std::int64_t) {
  const auto A = whole_numbers<float>(37, 21, 1);
  const dense a = on_host(A);
  const auto at = random_indices<TestType>(100, 21, 2);
  const auto place = [&at](size_t k) { return static_cast<size_t>(at[k]); };
  const vector<TestType> p(at);
  CHECK(differs(A.row(3)[p], 100, 1, [&](size_t i, size_t) { return a(3, place(i)); }) == no_difference);
  CHECK(differs(take_rows(2 * A, p + 1), 100, 21, [&](size_t i, size_t j) { return 2.0L * a(place(i) + 1, j); }) ==
        no_difference);
  CHECK(differs(take_cols(A, p[p]), 37, 100, [&](size_t i, size_t j) { return a(i, place(place(j))); }) ==
        no_difference);
  CHECK(take_rows(A, vector<TestType>()).empty());
}

TEST_CASE("a gather fuses, and may overlap its destination") {
  const auto A = whole_numbers<float>(20, 20, 1);
  const dense a = on_host(A);
  const auto at = random_indices<std::int64_t>(20, 20, 2);
  const vector<std::int64_t> p(at);
  const dense taken = tabulate(20, 20, [&](size_t i, size_t j) { return a(static_cast<size_t>(at[i]), j); });
  vector<float> x = A.col(0);
  vector<float> y(20);
  matrix<float> C(20, 20);
  CHECK(is_one_kernel(lazy(y) = 2 * x[p] + x));
  CHECK(is_one_kernel(lazy(y) = col_sum(take_rows(A, p))));
  CHECK(is_one_kernel(lazy(C) = prod(take_rows(A, p), A)));
  CHECK(first_difference(on_host(eval(prod(take_rows(A, p), A))), product(taken, a)) == no_difference);
  x = x[p];
  CHECK(differs(x, 20, 1, [&](size_t i, size_t) { return taken(i); }) == no_difference);
}

TEST_CASE("a condition guards an index, also beside a product") {
  const matrix<float> A{{1, 2}, {3, 4}, {5, 6}};
  const vector<float> w{1, 1}, divisors{4, 2};
  const vector<std::int32_t> few{2, -1}, each{1, -1, 0};
  CHECK(where(few >= 0, prod(A, w)[few], 0).to_host() == std::vector<float>{11, 0});
  CHECK_THROWS_AS(prod(A, w)[few].to_host(), shape_error);
  CHECK(where(each_col(each >= 0), A + each_col(element_div(prod(A, w), divisors[each])), A).to_host() ==
        std::vector<float>{2.5, 3, 7.75, 3.5, 4, 8.75});
}

TEST_CASE("a bad index is an error that names it, and the context works again") {
  vector<float> x{1, 2, 3};
  for (const std::int64_t bad : {std::int64_t{3}, std::int64_t{-1}, (std::int64_t{1} << 40) + 1, INT64_MIN}) {
    const vector<std::int64_t> p{0, bad};
    CHECK(contains(message_of<shape_error>([&] { return x[p].to_host(); }), std::to_string(bad)));
    const auto write = [&] {
      x[p] = 1;
      x.context().finish();
    };
    CHECK(contains(message_of<shape_error>(write), std::to_string(bad)));
    CHECK(x.to_host() == std::vector<float>{1, 2, 3});
  }
  CHECK_THROWS_AS(vector<float>()[vector<std::int32_t>{0}].to_host(), shape_error);
  CHECK_THROWS_AS((x[vector<std::int32_t>{0, 1}] = x), shape_error);
}

TEST_CASE("of repeated indices the last wins an assignment, and all count in a sum") {
  const context& where = context_shaped(GENERATE(false, true));
  for (const auto& [count, size] : {std::pair<size_t, size_t>{1, 1}, {70, 200}, {5000, 3}, {20011, 700}}) {
    CAPTURE(count, size);
    const auto at = random_indices<std::int32_t>(count, size, 1);
    const vector<std::int32_t> p(at, where);
    const auto V = whole_numbers<float>(count, 3, 2, where);
    const auto start = whole_numbers<float>(size, 3, 3, where);
    const dense v = on_host(V);
    dense set = on_host(start);
    dense added = set;
    for (size_t k = 0; k < 3 * count; ++k) {
      set(static_cast<size_t>(at[k % count]), k / count) = v.values[k];
      added(static_cast<size_t>(at[k % count]), k / count) += v.values[k];
    }
    matrix<float> A = start;
    take_rows(A, p) = V;
    CHECK(first_difference(on_host(A), set) == no_difference);
    A = trans(start);
    take_cols(A, p) -= -trans(V);
    CHECK(first_difference(on_host(A), transposed(added)) == no_difference);

    const auto rounded = random_vector<float>(count, 4, where);
    const auto sums = [&, length = size] {
      vector<float> x(length, where);
      x[p] += rounded;
      return x.to_host();
    };
    CHECK(sums() == sums());
  }
}

TEST_CASE("a scatter takes numbers, other types, and its own array") {
  vector<std::int64_t> counts{0, 0, 0};
  counts[vector<std::int32_t>{2, 0, 2}] += 1;
  CHECK(counts.to_host() == std::vector<std::int64_t>{1, 0, 2});
  counts[counts] = counts;
  CHECK(counts.to_host() == std::vector<std::int64_t>{0, 1, 2});
  vector<half> x{1, 2, 3};
  x[reverse(counts)] = x;
  x[vector<std::int32_t>()] = 0;
  CHECK(cast<float>(x).to_host() == std::vector<float>{3, 2, 1});
}

TEST_CASE("find gives the positions that hold") {
  const context& where = context_shaped(GENERATE(false, true));
  for (const size_t size : {0U, 1U, 100U, 70001U}) {
    const std::vector<float> values = random_values<float>(size, 1);
    const vector<float> x(values, where);
    for (const float least : {-2.0F, 0.3F, 2.0F}) {
      std::vector<std::int64_t> expected;
      for (size_t i = 0; i < size; ++i) {
        if (values[i] > least) expected.push_back(static_cast<std::int64_t>(i));
      }
      CHECK(find(x > least).to_host() == expected);
    }
  }
}

}  // namespace kiln::test::indexing

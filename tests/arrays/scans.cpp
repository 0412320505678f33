// Running sums and products.

#include <numeric>

#include "checks.hpp"

namespace kiln::test::scans {

using std::size_t;

dense summed_down(dense a) {
  for (size_t j = 0; j < a.cols; ++j) {
    for (size_t i = 1; i < a.rows; ++i) a(i, j) += a(i - 1, j);
  }
  return a;
}

TEMPLATE_TEST_CASE("a running sum of whole numbers is exact", "", float, std::int64_t, std::complex<double>) {
  const context& where = context_shaped(GENERATE(false, true));
  for (const size_t size : {0U, 1U, 65U, 4099U, 300007U}) {
    CAPTURE(size);
    vector<TestType> x = whole_numbers<TestType>(size, 1, 1, where).col(0);
    const dense expected = summed_down(on_host(x));
    x = cumsum(x);
    CHECK(first_difference(on_host(x), expected) == no_difference);
  }
}

TEST_CASE("lines are summed in either direction and layout") {
  const context& where = context_shaped(GENERATE(false, true));
  for (const auto& [rows, cols] : {std::pair<size_t, size_t>{37, 21}, {3, 40001}, {40001, 3}, {0, 4}}) {
    CAPTURE(rows, cols);
    const auto A = whole_numbers<float>(rows, cols, 1, where);
    const matrix<float, row_major> B = A;
    const dense a = on_host(A);
    CHECK(first_difference(on_host(eval(col_cumsum(A))), summed_down(a)) == no_difference);
    CHECK(first_difference(on_host(eval(row_cumsum(A))), transposed(summed_down(transposed(a)))) == no_difference);
    CHECK(first_difference(on_host(eval(col_cumsum(A + B))), summed_down(scaled(2, a))) == no_difference);
  }
}

TEST_CASE("a long running sum of floats does not drift, and is the same on every run") {
  const context& where = context_shaped(GENERATE(false, true));
  const vector<float> x = abs(random_vector<float>(1 << 21, 1, where));
  const dense expected = summed_down(on_host(x));
  const vector<float> sums = cumsum(x);
  // A plain loop may be off by 2^21 roundings. The manual's bound for sums is of the order of a hundred.
  CHECK(first_difference(on_host(sums), expected, scaled(128 * roundoff<float>, expected)) == no_difference);
  CHECK(sums.to_host() == cumsum(x).to_host());
}

TEST_CASE("scans take comparisons and products, and carry NaN and infinity forward only") {
  const vector<float> x{2, -1, 3, infinite, 1, not_a_number, 1};
  const std::array<float, 7> sums{2, 1, 4, infinite, infinite, not_a_number, not_a_number};
  const std::array<float, 7> products{2, -2, -6, -infinite, -infinite, not_a_number, not_a_number};
  CHECK(differs(cumsum(x), 7, 1, [&](size_t i, size_t) { return sums.at(i); }) == no_difference);
  CHECK(differs(cumprod(x), 7, 1, [&](size_t i, size_t) { return products.at(i); }) == no_difference);
  CHECK(cumsum(x > 1).to_host() == std::vector<std::int64_t>{1, 1, 2, 3, 3, 3, 3});
  const matrix<std::int32_t> A{{1, 2, 3}, {4, 5, 6}};
  CHECK(cast<float>(row_cumprod(A) + 1).to_host() == std::vector<float>{2, 5, 3, 21, 7, 121});
}

TEST_CASE("a gather fuses into a scan's results") {
  const vector<float> x = whole_numbers<float>(37, 1, 1).col(0);
  const std::vector<std::int64_t> picks = random_indices<std::int64_t>(37, 37, 2);
  const std::vector<float> values = x.to_host();
  const vector<std::int64_t> p(picks);
  CHECK(differs(cumsum(x) + x[p], 37, 1, [&](size_t i, size_t) {
          return std::accumulate(values.data(), values.data() + i + 1, values[static_cast<size_t>(picks[i])]);
        }) == no_difference);
}

}  // namespace kiln::test::scans

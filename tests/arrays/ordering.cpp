// Sorts, quantiles and searches.

#include <algorithm>
#include <numeric>

#include "checks.hpp"

namespace kiln::test::ordering {

using std::size_t;

std::vector<size_t> order_of(const dense& a, size_t j) {
  std::vector<size_t> order(a.rows);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](size_t first, size_t second) {
    const long double x = a(first, j).real();
    const long double y = a(second, j).real();
    return x < y || (std::isnan(y) && !std::isnan(x));
  });
  return order;
}

template <class Sorted, class Order>
void check_columns(const dense& a, const Sorted& sorted, const Order& order) {
  std::vector<std::vector<size_t>> expected(a.cols);
  for (size_t j = 0; j < a.cols; ++j) expected[j] = order_of(a, j);
  CHECK(differs(sorted, a.rows, a.cols, [&](size_t i, size_t j) { return a(expected[j][i], j); }) == no_difference);
  CHECK(differs(order, a.rows, a.cols, [&](size_t i, size_t j) { return static_cast<long double>(expected[j][i]); }) ==
        no_difference);
}

TEMPLATE_TEST_CASE("a sort is ascending and stable, with NaN last", "", float, std::int64_t) {
  const context& where = context_shaped(GENERATE(false, true));
  for (const size_t size : {0U, 1U, 9U, 64U, 1025U, 70001U}) {
    CAPTURE(size);
    std::vector<TestType> values = random_values<TestType>(size, size);
    using limits = std::numeric_limits<TestType>;
    const std::array<TestType, 6> rare{limits::quiet_NaN(), limits::max(), limits::lowest(),
                                       limits::infinity(),  -TestType(0),  -limits::quiet_NaN()};
    for (size_t i = 0; i < size; i += 3) values[i] = rare.at(i / 3 % 6);
    const vector<TestType> x(values, where);
    check_columns(on_host(x), sort(x), argsort(x));
  }
}

TEST_CASE("each line of a matrix is sorted") {
  const context& where = context_shaped(GENERATE(false, true));
  for (const auto& [rows, cols] : {std::pair<size_t, size_t>{5, 300}, {3001, 3}, {66000, 2}, {0, 2}}) {
    const auto A = whole_numbers<float, row_major>(rows, cols, 1, where);
    check_columns(on_host(A), col_sort(A), col_argsort(A));
    check_columns(transposed(on_host(A)), trans(row_sort(A)), trans(row_argsort(A)));
  }
}

TEMPLATE_TEST_CASE("a quantile lies between its neighbours", "", float, double) {
  const context& where = context_shaped(GENERATE(false, true));
  for (const size_t rows : {1U, 10U, 2049U, 50000U}) {
    matrix<TestType> A = random_matrix<TestType>(rows, 3, rows, where);
    A.col(1) = round(3 * A.col(1));
    A(rows / 2, 2) = not_a_number;
    const dense a = on_host(A);
    for (const double q : {0.0, 0.5, 0.9, 1.0}) {
      CAPTURE(rows, q);
      const dense expected = tabulate(3, 1, [&](size_t j, size_t) -> wide {
        if (j == 2) return not_a_number;
        const std::vector<size_t> order = order_of(a, j);
        const double place = q * static_cast<double>(rows - 1);
        const auto low = static_cast<size_t>(place);
        const wide gap = a(order[std::min(low + 1, rows - 1)], j) - a(order[low], j);
        return a(order[low], j) + gap * static_cast<long double>(place - std::floor(place));
      });
      // Four roundings, of values no larger than 3.
      CHECK(first_difference(on_host(col_quantile(A, q)), expected, 12 * roundoff<TestType>) == no_difference);
    }
    CHECK(first_difference(on_host(A), a) == no_difference);
  }
}

TEST_CASE("a median takes integers, matrices, extremes and nothing") {
  CHECK(median(vector<std::int32_t>{4, 1, 3, 2}).value() == 2.5);
  CHECK(median(matrix<float>{{9, 1}, {5, 3}}).value() == 4);
  CHECK(row_median(matrix<float>{{9, 1, 2}, {5, 3, 4}}).to_host() == std::vector<float>{2, 4});
  CHECK(median(vector<float>{-3e38F, 3e38F}).value() == 0);
  CHECK(median(vector<float>{1, infinite, infinite, infinite}).value() == infinite);
  CHECK(std::isnan(median(vector<float>()).value()));
  CHECK(contains(message_of<error>([] { quantile(vector<float>{1}, 50); }), "from 0 to 1"));
}

TEST_CASE("searches and unique agree with the standard library's") {
  const context& where = context_shaped(GENERATE(false, true));
  const vector<float> x = round(50 * random_vector<float>(3000, 1, where));
  const vector<float> y = round(120 * random_vector<float>(5000, 2, where)) / 2;
  std::vector<float> sorted = x.to_host();
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::int64_t> first;
  std::vector<std::int64_t> last;
  for (const float each : y.to_host()) {
    const auto [low, high] = std::equal_range(sorted.begin(), sorted.end(), each);
    first.push_back(low - sorted.begin());
    last.push_back(high - sorted.begin());
  }
  CHECK(searchsorted(sort(x), y).to_host() == first);
  CHECK(searchsorted(sort(x), y, among_equals::last).to_host() == last);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  CHECK(unique(x).to_host() == sorted);
  CHECK(unique(vector<float>({not_a_number, 1, not_a_number}, where)).size() == 2);
}

}  // namespace kiln::test::ordering

// Statements that reduce lines and then use them, in both layouts and in kernels of both shapes.

#include <cmath>
#include <kiln/core.hpp>
#include <limits>

#include "model/no_difference.hpp"
#include "shapes.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace sweeps {

using namespace kiln::test;

bool is_one_sweep(const kiln::explanation& plan) {
  return plan.kernels.size() == 1 && plan.kernels[0].kind == "line_sweep" && plan.temporaries.empty();
}

template <class Layout>
void check(std::size_t lines, std::size_t depth, const kiln::context& where) {
  CAPTURE(lines, depth);
  std::vector<float> values = random_values<float>(lines * depth, 1);
  for (float& each : values) each = 1000 + 8 * each;
  kiln::matrix<float, Layout> A(lines, depth, values, where);
  A(1, depth - 1) = std::numeric_limits<float>::quiet_NaN();
  A(2, 0) = -std::numeric_limits<float>::infinity();
  const dense a = on_host(A);
  dense logs{lines, 1};
  for (std::size_t i = 0; i < lines; ++i) {
    long double sum = 0;
    for (std::size_t j = 0; j < depth; ++j) sum += std::exp(a(i, j).real() - 1000);
    logs(i) = std::log(sum) + 1000;
  }
  const dense shares =
      tabulate(lines, depth, [&](std::size_t i, std::size_t j) { return std::exp((a(i, j) - logs(i)).real()); });

  const auto odds = exp(A - each_col(row_max(A)));
  kiln::vector<float> found = row_max(A) + log(row_sum(odds));
  CHECK(is_one_sweep(explain(lazy(found) = row_max(A) + log(row_sum(odds)))));
  CHECK(first_difference(on_host(found), logs, 2 * 1024 * roundoff<float>) == no_difference);

  // The differences are exact. Each exp may be off by 6 roundings, the sum by 13, and the quotient by 5.
  CHECK(is_one_sweep(explain(lazy(A) = element_div(odds, each_col(row_sum(odds))))));
  A = element_div(odds, each_col(row_sum(odds)));
  CHECK(first_difference(on_host(A), shares, scaled(30 * roundoff<float>, magnitudes(shares))) == no_difference);
}

void check_layouts(const kiln::context& where) {
  check<kiln::row_major>(37, 5, where);
  check<kiln::row_major>(5, 4099, where);
  check<kiln::row_major>(64, 128, where);
  check<kiln::column_major>(3, 32, where);
  check<kiln::column_major>(1001, 19, where);
  if (where.device().is_gpu()) check<kiln::column_major>(2052, 1031, where);
}

TEST_CASE("a softmax and a log-sum-exp are each one pass over memory") { check_layouts(kiln::default_context()); }

TEST_CASE("so they are in groups of many items", "[.][thorough]") { check_layouts(many_item_context()); }

TEST_CASE("a sweep of columns may use a line's results at other lines, and overlap its operand") {
  const kiln::matrix<float> start{{1, 2, 3}, {4, 6, 8}, {7, 1, 4}};
  kiln::matrix<float> A = start;
  A = A - each_row(col_mean(A)) + each_col(col_mean(A));
  CHECK(A.to_host() == std::vector<float>{1, 3, 8, 3, 6, 3, 2, 6, 4});
  A = start;
  A = trans(A) - each_row(col_max(A));
  CHECK(A.to_host() == std::vector<float>{-6, -5, -4, -2, 0, 2, -1, -7, -4});
}

}  // namespace sweeps

// What the planner knows of algebra: results against the host, and what it then does not store.

#include <cmath>
#include <complex>
#include <kiln/core.hpp>
#include <limits>

#include "model/no_difference.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace algebra {

using namespace kiln::test;
using kiln::matrix;
using kiln::scalar;
using kiln::vector;

constexpr float infinity = std::numeric_limits<float>::infinity();

std::size_t largest_temporary(const kiln::explanation& plan) {
  std::size_t largest = 0;
  for (const auto& each : plan.temporaries) largest = std::max(largest, each.rows * each.cols);
  return largest;
}

dense ones(std::size_t rows, std::size_t cols) {
  return tabulate(rows, cols, [](std::size_t, std::size_t) { return 1; });
}

dense diagonal_of(const dense& a) {
  return tabulate(std::min(a.rows, a.cols), 1, [&a](std::size_t i, std::size_t) { return a(i, i); });
}

dense total(const dense& a) { return product(product(ones(1, a.rows), a), ones(a.cols, 1)); }

template <class T>
dense single(const scalar<T>& s) {
  return {1, 1, {widened(s.value())}};
}

TEMPLATE_TEST_CASE("the diagonal and the trace of a product do not form it", "", float, std::complex<double>) {
  const auto A = random_matrix<TestType>(70, 45, 1);
  const auto B = random_matrix<TestType>(45, 61, 2);
  const dense exact = diagonal_of(product(on_host(A), on_host(B)));
  const dense sizes = diagonal_of(product(magnitudes(on_host(A)), magnitudes(on_host(B))));
  vector<TestType> d = prod(A, B).diag();
  CHECK(first_difference(on_host(d), exact, scaled(45 * roundoff<TestType>, sizes)) == no_difference);
  CHECK(largest_temporary(explain(lazy(d) = prod(A, B).diag())) == 0);

  scalar<TestType> t = trace(2 * trans(prod(A, B)));
  CHECK(first_difference(single(t), scaled(2, total(exact)), scaled(2 * 52 * roundoff<TestType>, total(sizes))) ==
        no_difference);
  CHECK(largest_temporary(explain(lazy(t) = trace(2 * trans(prod(A, B))))) == 0);
}

TEST_CASE("what lies off the diagonal of a product does not reach it") {
  const matrix<float> A{{1, infinity}, {0, 2}};
  const matrix<float> B{{3, 4}, {5, 6}};
  CHECK(vector<float>(prod(A, B).diag()).to_host() == std::vector<float>{infinity, 12});
  CHECK(vector<float>(prod(lower(B), A).diag()).to_host() == std::vector<float>{3, infinity});
  matrix<float> C = B;
  C.row(0) = prod(C, C).diag();
  CHECK(C.to_host() == std::vector<float>{29, 5, 56, 6});
}

TEST_CASE("sums of a product, plain or weighted, do not form it") {
  const kiln::context where(kiln::default_context().device());  // in `standard`, whatever the suite's mode
  const auto A = random_matrix<float>(90, 40, 1, where);
  const auto B = random_matrix<float>(40, 80, 2, where);
  const auto W = random_matrix<float>(90, 80, 3, where);
  const dense exact = product(on_host(A), on_host(B));
  const dense sizes = product(magnitudes(on_host(A)), magnitudes(on_host(B)));
  // The product's roundings, and those of a pairwise sum of 7200 terms.
  constexpr long double roundings = (40 + 13) * roundoff<float>;
  scalar<float> s = sum(prod(A, B));
  CHECK(first_difference(single(s), total(exact), scaled(roundings, total(sizes))) == no_difference);
  CHECK(largest_temporary(explain(lazy(s) = sum(prod(A, B)))) <= 90);

  vector<float> means = col_mean(prod(A, B));
  const dense shares = scaled(1 / 90.0L, ones(90, 1));
  CHECK(first_difference(on_host(means), product(transposed(exact), shares),
                         scaled(roundings, product(transposed(sizes), shares))) == no_difference);
  CHECK(largest_temporary(explain(lazy(means) = col_mean(prod(A, B)))) <= 90);

  const dense w = on_host(W);
  const dense weighted = tabulate(90, 80, [&](std::size_t i, std::size_t j) { return exact(i, j) * w(i, j); });
  s = sum(element_prod(W, prod(A, B)));
  CHECK(first_difference(single(s), total(weighted), scaled(2 * roundings, total(sizes))) == no_difference);
  CHECK(largest_temporary(explain(lazy(s) = sum(element_prod(W, prod(A, B))))) <= 80UL * 40);
}

TEST_CASE("a chain of floats that ends in a vector has the range of its written order", "[optional]") {
  if (!kiln::default_context().device().supports_double()) {
    WARN("skipped: the device has no doubles");
    SUCCEED();
    return;
  }
  for (const float large : {0x1p100F, 0x1p-100F}) {
    const matrix<float> A = kiln::constant<float>(40, 40, 1 / large);
    const matrix<float> B = kiln::constant<float>(40, 40, large);
    const vector<float> x = kiln::constant<float>(40, large);
    CHECK(vector<float>(prod(prod(A, B), x)).to_host() == std::vector<float>(40, 1600 * large));
  }
}

TEST_CASE("no other order lets an infinity meet a triangle's zeros") {
  matrix<float> A = kiln::constant<float>(30, 40, 1.0F);
  A(0, 35) = infinity;
  const matrix<float> B = kiln::constant<float>(40, 10, 1.0F);
  const vector<float> x = kiln::constant<float>(10, 1.0F);
  CHECK(row_sum(prod(A, upper(B))).to_host() == std::vector<float>(30, 55));
  CHECK(prod(prod(A, upper(B)), x).to_host() == std::vector<float>(30, 55));

  const matrix<float> L = kiln::constant<float>(2, 2, 1.0F);
  matrix<float> X = kiln::constant<float>(2, 40, 1.0F);
  X.row(1).fill(infinity);
  const matrix<float> Y = prod(lower(L), prod(lower(L), X));
  CHECK(Y.row(0).to_host() == std::vector<float>(40, 1));
}

TEST_CASE("strict keeps the written order of sums") {
  kiln::context where(kiln::default_context().device());
  where.set_accuracy(kiln::accuracy::strict);
  const matrix<float> A(90, 90, where);
  vector<float> x(90, where);
  CHECK(largest_temporary(explain(lazy(x) = prod(prod(A, A), A.col(0)))) == 90UL * 90);
  CHECK(largest_temporary(explain(lazy(x) = row_sum(prod(A, A)))) == 90UL * 90);
}

TEST_CASE("small whole powers multiply, and treat extreme values as pow does") {
  const std::vector<float> values{0.0F,  -0.0F,   1.1F,   -3.7F, infinity, -infinity,
                                  3e19F, -2e-23F, 1e-45F, 3e38F, 0.999F,   std::numeric_limits<float>::quiet_NaN()};
  const vector<float> x(values);
  for (const int power : {2, 3, 7, -1, -2}) {
    CAPTURE(power);
    vector<float> y = pow(x, power);
    const dense exact = tabulate(values.size(), 1, [&](std::size_t i, std::size_t) {
      return static_cast<float>(std::pow(static_cast<long double>(values[i]), power));
    });
    // A rounding for each factor, of which the last may be subnormal, and OpenCL's 2.5 for a quotient.
    dense bound = scaled((power > 0 ? power : -6 * power) * roundoff<float>, magnitudes(exact));
    for (wide& each : bound.values) each += 0x1p-149L;
    CHECK(first_difference(on_host(y), exact, bound) == no_difference);
    CHECK(std::signbit(y[1].value()) == (power % 2 != 0));
    CHECK(!contains(explain(lazy(y) = pow(x, power)).kernels.at(0).source, "pow"));
  }
  CHECK(vector<double>(pow(vector<std::int32_t>{100'000, -3}, 2)).to_host() == std::vector<double>{1e10, 9});
}

/// Each point's sum of Gaussians, and the nearest centre, for points with `depth` coordinates.
void check_kernel_sums(std::size_t points, std::size_t centres, std::size_t depth, const kiln::context& where) {
  CAPTURE(points, centres, depth);
  const auto X = random_matrix<float>(points, depth, 1, where);
  const auto Y = random_matrix<float>(centres, depth, 2, where);
  const auto w = random_vector<float>(centres, 3, where);
  const auto squares = [](const auto& P) { return row_sum(pow(P, 2)); };
  const auto distances = each_col(squares(X)) + each_row(squares(Y)) - 2 * prod(X, trans(Y));
  vector<float> sums = prod(exp(-distances / depth), w);
  vector<std::int64_t> nearest = row_argmin(distances);
  CHECK(largest_temporary(explain(lazy(sums) = prod(exp(-distances / depth), w))) <= std::max(points, centres));
  CHECK(largest_temporary(explain(lazy(nearest) = row_argmin(distances))) <= std::max(points, centres));

  const std::vector<float> x = X.to_host();
  const std::vector<float> y = Y.to_host();
  const std::vector<float> weights = w.to_host();
  const std::vector<float> found = sums.to_host();
  const std::vector<std::int64_t> chosen = nearest.to_host();
  // The terms of a distance sum to at most 4 for each coordinate.
  const double distance_error = static_cast<double>(4 * depth * (depth + 3)) * 0x1p-24;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < points; ++i) {
    std::vector<double> to(centres);
    double sum = 0;
    double size = 0;
    for (std::size_t j = 0; j < centres; ++j) {
      for (std::size_t k = 0; k < depth; ++k) to[j] += std::pow(double{x[k * points + i]} - y[k * centres + j], 2);
      const double term = std::exp(-to[j] / static_cast<double>(depth)) * weights[j];
      sum += term;
      size += std::abs(term);
    }
    const bool is_near =
        std::abs(found[i] - sum) <= size * (distance_error / static_cast<double>(depth) + 30 * 0x1p-24);
    const double excess = to.at(static_cast<std::size_t>(chosen[i])) - *std::min_element(to.begin(), to.end());
    wrong += is_near && excess <= 2 * distance_error ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a reduction over a shallow product stores no matrix") {
  check_kernel_sums(203, 77, 5, kiln::default_context());
  const matrix<float> X(200'000, 3);
  vector<float> sums(200'000);
  CHECK(largest_temporary(explain(lazy(sums) = row_sum(exp(prod(X, trans(X)))))) == 0);
}

TEST_CASE("nor does a large one, or a deep one that would outgrow the scratch", "[.][thorough]") {
  check_kernel_sums(1100, 1003, 3, kiln::default_context());
  kiln::context tight(kiln::default_context().device());
  tight.set_scratch_limit(100'000);
  check_kernel_sums(203, 177, 45, tight);
}

TEST_CASE("a function of a matrix-vector product is taken once for each line") {
  const auto X = random_matrix<float>(70, 5, 1);
  const auto w = random_vector<float>(5, 2);
  vector<float> g;
  const auto plan = explain(lazy(g) = prod(trans(X), erf(prod(X, w))));
  CHECK(contains(plan.kernels.front().source, "erf("));
  CHECK_FALSE(contains(plan.kernels.back().source, "erf("));
}

}  // namespace algebra

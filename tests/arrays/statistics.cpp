// Statistics of arrays and lines, and the element-wise functions that go with them.

#include "checks.hpp"

namespace kiln::test::statistics {

using std::size_t;

dense centred_columns(dense a) {
  for (size_t j = 0; j < a.cols; ++j) {
    wide sum = 0;
    for (size_t i = 0; i < a.rows; ++i) sum += a(i, j);
    for (size_t i = 0; i < a.rows; ++i) a(i, j) -= sum / static_cast<long double>(a.rows);
  }
  return a;
}

TEST_CASE("a variance is accurate when the mean is far larger than the spread") {
  for (const size_t rows : {7U, 3001U}) {
    const matrix<float> A = 1e6 + random_matrix<float>(rows, 5, 1);
    const dense centred = centred_columns(on_host(A));
    const auto count = static_cast<long double>(rows);
    const dense covariances = scaled(1 / (count - 1), product(transposed(centred), centred));
    const dense variances = tabulate(5, 1, [&](size_t j, size_t) { return covariances(j, j); });
    const dense deviations =
        tabulate(5, 1, [&](size_t j, size_t) { return std::sqrt(variances(j) * (count - 1) / count); });
    // The differences are exact and below 2, and a sum of squares takes a few dozen roundings at most.
    const long double bound = 32 * roundoff<float>;
    CHECK(first_difference(on_host(eval(col_variance(A, 1))), variances, bound) == no_difference);
    CHECK(first_difference(on_host(eval(row_stddev(matrix<float>(trans(A))))), deviations, bound) == no_difference);
    CHECK(std::abs(variance(A.col(2), 1).value() - variances(2).real()) <= bound);
    CHECK(first_difference(on_host(eval(covariance(A))), covariances, count * roundoff<float> + bound) ==
          no_difference);
  }
}

TEST_CASE("a variance of many values is accurate when the first are unlike the rest") {
  constexpr size_t count = 1 << 21;
  matrix<float> A = 4096 + random_matrix<float>(count, 2, 1);
  A.block(0, 1, count / 8, 1) += 1000;
  const dense a = on_host(A);
  const dense expected = tabulate(2, 1, [&](size_t j, size_t) {
    wide sum = 0;
    wide squares = 0;
    for (size_t i = 0; i < count; ++i) sum += a(i, j);
    for (size_t i = 0; i < count; ++i) squares += std::norm(a(i, j) - sum / wide(count));
    return squares / wide(count);
  });
  // The differences are exact, each of the two sums has 21 roundings, and cancellation grows them eightfold.
  const dense bound = scaled(8 * 64 * roundoff<float>, expected);
  CHECK(first_difference(on_host(eval(col_variance(A))), expected, bound) == no_difference);
}

TEST_CASE("a variance takes integers, complex numbers, extremes and too few elements") {
  CHECK(variance(vector<std::int32_t>{1, 2, 3, 4}).value() == 1.25);
  CHECK(variance(vector<std::complex<float>>{{0, 1}, {2, -1}}).value() == 2);
  CHECK(stddev(vector<float>{2, 4, 4, 4, 5, 5, 7, 9}).value() == 2);
  // A rounding each for the scale, the scaling, the square, the root and the last product.
  for (const float size : {0x1p100F, 0x1p-100F})
    CHECK(std::abs(stddev(vector<float>{size, -size}).value() / size - 1) <= 5 * roundoff<float>);
  CHECK(variance(constant<float>(1000, 0.1F)).value() == 0);
  CHECK(std::isnan(variance(vector<float>{1}, 1).value()));
  CHECK(std::isnan(variance(vector<float>()).value()));
}

TEST_CASE("softmax and logsumexp do not overflow, in either direction") {
  matrix<float> A = 1000 + 8 * random_matrix<float>(33, 70, 1);
  A(2, 0) = -infinite;
  const dense a = on_host(A);
  const dense logs = tabulate(33, 1, [&](size_t i, size_t) {
    long double sum = 0;
    for (size_t j = 0; j < 70; ++j) sum += std::exp(a(i, j).real() - 1000);
    return std::log(sum) + 1000;
  });
  const dense shares = tabulate(33, 70, [&](size_t i, size_t j) { return std::exp((a(i, j) - logs(i)).real()); });
  // The differences are exact. Each exp may be off by 6 roundings, the sum by 13, and the quotient by 5.
  const dense bound = scaled(30 * roundoff<float>, shares);
  matrix<float> B = trans(A);
  CHECK(first_difference(on_host(eval(row_softmax(A))), shares, bound) == no_difference);
  CHECK(first_difference(transposed(on_host(eval(col_softmax(B)))), shares, bound) == no_difference);
  CHECK(first_difference(on_host(eval(row_logsumexp(A))), logs, 2048 * roundoff<float>) == no_difference);
  CHECK(first_difference(on_host(eval(col_logsumexp(B))), logs, 2048 * roundoff<float>) == no_difference);
  CHECK(is_one_kernel(lazy(B) = col_softmax(B)));

  CHECK(softmax(vector<float>{3e38F, -3e38F, 3e38F}).to_host() == std::vector<float>{0.5, 0, 0.5});
  CHECK(logsumexp(vector<float>{-infinite, -infinite}).value() == -infinite);
  CHECK(logsumexp(vector<float>{1, infinite}).value() == infinite);
  CHECK(logsumexp(vector<float>()).value() == -infinite);
}

TEST_CASE("lines have norms, and comparisons hold in some or all of them") {
  const matrix<float> A{{3, -4}, {0, 0}, {0x3p100F, 0x4p100F}};
  CHECK(row_norm_2(A).to_host() == std::vector<float>{5, 0, 0x5p100F});
  CHECK(row_norm_1(A).to_host() == std::vector<float>{7, 0, 0x7p100F});
  CHECK(col_norm_inf(A).to_host() == std::vector<float>{0x3p100F, 0x4p100F});
  CHECK(cast<float>(row_any(A > 0) + 2 * row_all(A > 0)).to_host() == std::vector<float>{1, 0, 3});
  CHECK(cast<float>(col_all(A >= 0)).to_host() == std::vector<float>{1, 0});
}

TEST_CASE("the small element-wise functions follow their definitions") {
  const std::vector<float> values{-200, -1.5, 0, 0.25, 200, infinite, not_a_number};
  const vector<float> x(values);
  const auto of = [&](auto formula) {
    return tabulate(7, 1, [&](size_t i, size_t) { return formula(static_cast<long double>(values[i])); });
  };
  const auto signs = of([](auto v) { return v == 0 || std::isnan(v) ? v : std::copysign(1.0L, v); });
  CHECK(first_difference(on_host(eval(sign(x))), signs) == no_difference);
  CHECK(first_difference(on_host(eval(square(x))), of([](auto v) { return v * v; })) == no_difference);
  CHECK(first_difference(on_host(eval(clamp(x, -1, 1))), of([](auto v) { return std::clamp(v, -1.0L, 1.0L); })) ==
        no_difference);
  // An exp, a sum and a quotient, of results no larger than 1.
  CHECK(first_difference(on_host(eval(sigmoid(x))), of([](auto v) { return 1 / (1 + std::exp(-v)); }),
                         12 * roundoff<float>) == no_difference);
  CHECK(cast<float>(isclose(x, x * (1 + 1e-6))).to_host() == std::vector<float>{1, 1, 1, 1, 1, 1, 0});
  CHECK_FALSE(allclose(x.slice(0, 5), x.slice(0, 5) + 1e-3).value());

  const vector<std::int32_t> k{7, -7, INT32_MIN};
  CHECK((k % 3).to_host() == std::vector<std::int32_t>{7 % 3, -7 % 3, INT32_MIN % 3});
  CHECK((k % -1).to_host() == std::vector<std::int32_t>{0, 0, 0});
  CHECK_THROWS_AS((k % (k - k)).to_host(), error);

  const vector<std::complex<float>> z{{3, 4}, {0, -2}};
  CHECK(abs2(z).to_host() == std::vector<float>{25, 4});
  CHECK(sum(z).real() == 3);
  CHECK(sum(z).imag() == 2);
  // A few roundings in each of abs, arg, cos and the product, of values no larger than 5.
  CHECK(first_difference(on_host(eval(polar(abs(z), arg(z)))), on_host(z), 100 * roundoff<float>) == no_difference);
  CHECK(first_difference(on_host(eval(element_prod(sign(z), abs(z)))), on_host(z), 100 * roundoff<float>) ==
        no_difference);
}

}  // namespace kiln::test::statistics

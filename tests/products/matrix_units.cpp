// On other devices than NVIDIA's these products take the portable kernels, and must be just as right.

#include <array>
#include <complex>
#include <cstddef>
#include <limits>
#include <string>
#include <type_traits>

#include "bounds.hpp"
#include "support/catch.hpp"
#include "unit_families.hpp"

namespace matrix_units {

using namespace kiln::test;
using kiln::accuracy;
using kiln::column_major;
using kiln::row_major;

template <class T, class LeftLayout, class RightLayout, class ResultLayout>
void check_product(const kiln::context& where, const std::string& family, std::array<std::size_t, 3> sides) {
  const auto [m, n, k] = sides;
  INFO(family << " " << m << "x" << n << "x" << k);
  const auto A = random_matrix<T, LeftLayout>(m + 3, k + 1, 1, where).block(3, 1, m, k);
  const auto B = random_matrix<T, RightLayout>(k + 2, n + 5, 2, where).block(1, 2, k, n);
  auto frame = random_matrix<T, ResultLayout>(m + 2, n + 2, 3, where);
  const dense before = on_host(frame);
  const auto C = frame.block(1, 1, m, n);

  const kiln::explanation plan = explain(lazy(C) = 1 * prod(A, B) + 0 * C);
  if (is_hopper(where)) {
    REQUIRE(uses_matrix_units(plan));
    CHECK(contains(plan.kernels.front().profile + " ", "family=" + family + " "));
  }
  CHECK(plan.scratch_bytes <= where.scratch_limit());
  C.fill(std::numeric_limits<float>::quiet_NaN());
  C = 1 * prod(A, B) + 0 * C;
  CHECK(beyond_bound(C, A, B) == no_difference);
  const dense after = on_host(frame);
  const auto inside = [&sides](std::size_t i, std::size_t j) {
    return i >= 1 && i <= sides[0] && j >= 1 && j <= sides[1];
  };
  CHECK(first_difference(after, tabulate(m + 2, n + 2, [&](std::size_t i, std::size_t j) {
                           return inside(i, j) ? after(i, j) : before(i, j);
                         })) == no_difference);
}

TEMPLATE_TEST_CASE("products on matrix units are right in every type and layout, at ragged sizes", "[.long]", float,
                   kiln::half, double, std::complex<float>, std::complex<double>) {
  for (const std::string family : {"warpgroup", "warp"}) {
    const kiln::context where = context_for(family, accuracy::standard);
    check_product<TestType, column_major, column_major, column_major>(where, family, {515, 129, 257});
    check_product<TestType, row_major, row_major, column_major>(where, family, {70, 130, 2100});
    check_product<TestType, row_major, column_major, row_major>(where, family, {100, 520, 300});
  }
}

/// The operands are aligned, and lie among NaNs that any read past an edge would bring in.
template <class T, class LeftLayout, class RightLayout>
void check_in_place(std::size_t m, std::size_t n, std::size_t k) {
  CAPTURE(m, n, k);
  const kiln::context where = context_for("warpgroup", accuracy::standard);
  const auto among_nans = [&where]<class Layout>(Layout, std::size_t rows, std::size_t cols, unsigned seed) {
    constexpr std::size_t step = std::is_same_v<T, kiln::half> ? 8 : 2;  // real numbers in 16 bytes
    kiln::matrix<T, Layout> frame((rows / step + 3) * step, (cols / step + 3) * step, where);
    frame.fill(std::numeric_limits<float>::quiet_NaN());
    frame.block(step, step, rows, cols) = random_matrix<T, Layout>(rows, cols, seed, where);
    return frame.block(step, step, rows, cols);
  };
  const auto A = among_nans(LeftLayout{}, m, k, 1);
  const auto B = among_nans(RightLayout{}, k, n, 2);
  kiln::matrix<T> C = prod(A, B);
  const kiln::explanation plan = explain(lazy(C) = prod(A, B));
  if (is_hopper(where)) CHECK(plan.kernels.front().kind == "matrix_unit_product");
  CHECK(beyond_bound(C, A, B) == no_difference);
}

TEMPLATE_TEST_CASE("stored doubles reach the units unpacked", "[.long]", double, std::complex<double>) {
  check_in_place<TestType, column_major, column_major>(516, 129, 260);
  check_in_place<TestType, column_major, row_major>(132, 516, 33);
  check_in_place<TestType, row_major, column_major>(71, 133, 2100);
  check_in_place<TestType, row_major, row_major>(513, 124, 188);
}

TEST_CASE("stored halves reach the units unpacked", "[.long]") {
  check_in_place<kiln::half, column_major, column_major>(515, 129, 261);
  check_in_place<kiln::half, column_major, row_major>(131, 519, 65);
  check_in_place<kiln::half, row_major, column_major>(71, 133, 2103);
  check_in_place<kiln::half, row_major, row_major>(513, 125, 190);
}

TEST_CASE("a group takes many tiles of halves in turn", "[.long]") {
  const kiln::context where = context_for("warpgroup", accuracy::standard);
  // Aligned operands stay in place, and the others are packed. Neither depth is a whole number of rounds of the stages.
  for (const auto& [m, k] : {std::array<std::size_t, 2>{4104, 72}, {4101, 321}}) {
    CAPTURE(m, k);
    // Lines repeat, and sums of small whole numbers are exact.
    const auto left = [](std::size_t i, std::size_t t) { return static_cast<float>((i % 5 + 1) * t % 3); };
    const auto right = [](std::size_t t, std::size_t j) { return static_cast<float>((j % 7 + t) * t % 7 % 3); };
    constexpr std::size_t n = 2700;
    std::vector<kiln::half> a(m * k);
    std::vector<kiln::half> b(k * n);
    for (std::size_t at = 0; at < a.size(); ++at) a[at] = kiln::half(left(at % m, at / m));
    for (std::size_t at = 0; at < b.size(); ++at) b[at] = kiln::half(right(at % k, at / k));
    const kiln::matrix<kiln::half> A = kiln::wrap(a.data(), m, k, m, column_major{}, where);
    const kiln::matrix<kiln::half> B = kiln::wrap(b.data(), k, n, k, column_major{}, where);
    const std::vector<kiln::half> result = eval(prod(A, B)).to_host();
    const dense expected = product(tabulate(5, k, left), tabulate(k, 7, right));
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < result.size(); ++at)
      wrong += static_cast<float>(result[at]) != expected(at % m % 5, at / m % 7).real() ? 1 : 0;
    CHECK(wrong == 0);
  }
}

TEST_CASE("a fast product is within the rounding of its operands to TF32", "[.long]") {
  for (const std::string family : {"warpgroup", "warp"}) {
    check_product<float, column_major, row_major, column_major>(context_for(family, accuracy::fast), family,
                                                                {515, 129, 300});
  }
}

TEST_CASE("a product works in panels when its scratch is limited") {
  kiln::context where = context_for("warpgroup", accuracy::standard);
  where.set_scratch_limit(2'400'000);
  const auto A = random_matrix<float>(3000, 256, 1, where);
  const auto B = random_matrix<float>(256, 2700, 2, where);
  kiln::matrix<float> C = prod(A, B);
  CHECK(uses_matrix_units(explain(lazy(C) = prod(A, B))) >= is_hopper(where));
  CHECK(where.scratch_bytes() <= where.scratch_limit());

  // Sums of small integers are exact, so each element can be checked against one of 35 that the host computes.
  const auto pattern = [](std::size_t period) {
    return [period](std::size_t line, std::size_t k) { return static_cast<float>((line % period + 1) * k % 9); };
  };
  const auto left = pattern(5);
  const auto right = pattern(7);
  std::vector<float> a(A.size());
  std::vector<float> b(B.size());
  for (std::size_t n = 0; n < a.size(); ++n) a[n] = left(n % 3000, n / 3000);
  for (std::size_t n = 0; n < b.size(); ++n) b[n] = right(n / 256, n % 256);
  const dense expected = product(tabulate(5, 256, left), transposed(tabulate(7, 256, right)));
  for (const std::size_t limit : {std::size_t{2'400'000}, std::size_t{0}}) {
    where.set_scratch_limit(limit);
    C.fill(-1);
    C = prod(kiln::wrap(a.data(), 3000, 256, 3000, column_major{}, where),
             kiln::wrap(b.data(), 256, 2700, 256, column_major{}, where));
    const std::vector<float> result = C.to_host();
    std::size_t wrong = 0;
    for (std::size_t n = 0; n < result.size(); ++n)
      wrong += result[n] != expected(n % 3000 % 5, n / 3000 % 7).real() ? 1 : 0;
    CHECK(wrong == 0);
  }
}

TEST_CASE("a large product takes operand expressions, an epilogue and a triangle, and gives the same bits each time") {
  constexpr std::size_t n = 385;
  constexpr std::size_t k = 1100;
  // Integers below 2^24 throughout, so the result is exact.
  const kiln::matrix<float> A = kiln::cast<float>(random_matrix<std::int32_t>(n, k, 1));
  const kiln::vector<float> bias = kiln::cast<float>(random_vector<std::int32_t>(n, 2));
  const kiln::matrix<float> start = kiln::cast<float>(random_matrix<std::int32_t>(n, n, 3));
  kiln::matrix<float> C = start;
  lower(C) = max(2 * prod(A + 1, trans(A)) + each_row(bias) - C, 0);

  const dense a = on_host(A);
  const dense sums =
      product(tabulate(n, k, [&a](std::size_t i, std::size_t j) { return a(i, j) + 1.0L; }), transposed(a));
  const dense b = on_host(bias);
  const dense old = on_host(start);
  CHECK(first_difference(on_host(C), tabulate(n, n, [&](std::size_t i, std::size_t j) {
                           return i < j ? old(i, j) : std::max((2.0L * sums(i, j) + b(j) - old(i, j)).real(), 0.0L);
                         })) == no_difference);

  const auto X = random_matrix<float>(n, 40'000, 4);
  const kiln::matrix<float> first = prod(X, trans(X));
  CHECK(kiln::matrix<float>(prod(X, trans(X))).to_host() == first.to_host());
}

}  // namespace matrix_units

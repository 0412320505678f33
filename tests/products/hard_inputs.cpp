#include <cfloat>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "bounds.hpp"
#include "support/catch.hpp"
#include "unit_families.hpp"

namespace hard_inputs {

using namespace kiln::test;

constexpr std::size_t rows = 127;
constexpr std::size_t cols = 513;

/// Random values, each changed by `shape(value, line, k)`.
template <class Shape>
kiln::matrix<float> operand(bool is_left, std::size_t lines, std::size_t depth, const Shape& shape,
                            const kiln::context& where) {
  std::vector<float> values = random_values<float>(lines * depth, is_left ? 1 : 2);
  for (std::size_t n = 0; n < values.size(); ++n) {
    values[n] = is_left ? shape(values[n], n % lines, n / lines) : shape(values[n], n / depth, n % depth);
  }
  return {is_left ? lines : depth, is_left ? depth : lines, values, where};
}

/// The default context, and where there are matrix units one for each family that takes them.
const std::vector<kiln::context>& contexts() {
  static const auto* const all = [] {
    auto* const made = new std::vector{kiln::default_context()};
    for (const char* const family : {"warpgroup", "warp", "direct"}) {
      if (is_hopper(made->front())) made->push_back(context_for(family, made->front().accuracy()));
    }
    return made;
  }();
  return *all;
}

template <class Left, class Right>
void check(const Left& left, const Right& right, std::size_t depth = 256) {
  for (const kiln::context& where : contexts()) {
    const kiln::matrix<float> A = operand(true, rows, depth, left, where);
    const kiln::matrix<float> B = operand(false, cols, depth, right, where);
    kiln::matrix<float> C = prod(A, B);
    const kiln::explanation plan = explain(lazy(C) = prod(A, B));
    INFO(plan.kernels.front().profile);
    CHECK(uses_matrix_units(plan) >= (where != contexts().front() && where.accuracy() != kiln::accuracy::strict));
    CHECK(beyond_bound(C, A, B) == no_difference);
  }
}

constexpr auto plain = [](float x, std::size_t, std::size_t) { return x; };

auto times(float factor) {
  return [factor](float x, std::size_t, std::size_t) { return x * factor; };
}

auto with(float value, std::size_t at_line, std::size_t at_k) {
  return [=](float x, std::size_t line, std::size_t k) { return line == at_line && k == at_k ? value : x; };
}

int exponent_of(std::size_t n, int range) {
  return static_cast<int>(n * 7919 % static_cast<std::size_t>(2 * range + 1)) - range;
}

TEST_CASE("a standard product keeps the classical bound over wide ranges of exponents") {
  for (const int range : {6, 13, 18, 30, 55}) {
    INFO("range " << range);
    const auto by_element = [range](float x, std::size_t line, std::size_t k) {
      return std::ldexp(x, exponent_of(line * 31 + k * k, range));
    };
    const auto by_line = [range](float x, std::size_t line, std::size_t) {
      return std::ldexp(x, exponent_of(line, range));
    };
    const auto by_depth = [range](int sign) {
      return [=](float x, std::size_t, std::size_t k) { return std::ldexp(x, sign * exponent_of(k, range)); };
    };
    check(by_element, by_element);
    check(by_line, by_line);
    // The smallest values of one side meet the largest of the other, so that all of them count.
    check(by_depth(1), by_depth(-1));
  }
}

TEST_CASE("a standard product keeps the classical bound when few terms are all that count") {
  const auto one_large = [](float x, std::size_t, std::size_t k) { return k % 64 == 0 ? x : std::ldexp(x, -31); };
  const auto misses_large = [](float x, std::size_t, std::size_t k) { return k % 64 == 0 ? 0 : x; };
  const auto one_term = [](float x, std::size_t line, std::size_t k) { return line % 256 == k ? x : 0; };
  const auto decaying = [](float x, std::size_t line, std::size_t k) {
    return x * std::exp(-std::abs(static_cast<float>(line) - static_cast<float>(k)));
  };
  check(decaying, decaying);
  check(one_large, misses_large);
  check(plain, one_term);
  check(one_large, one_term);
}

/// `P` has one term in each line, which is a power of two, so both products are exact.
template <class T>
void check_permutations(std::size_t side) {
  const kiln::matrix<T> A = random_matrix<T>(side, side, 5);
  const auto partner = [side](std::size_t j) { return (j * 11 + 3) % side; };
  std::vector<T> terms(side * side);
  for (std::size_t j = 0; j < side; ++j) terms[j * side + partner(j)] = j % 3 == 0 ? 1 : -0.25F;
  const kiln::matrix<T> P(side, side, terms);
  const dense a = on_host(A);
  const auto weight = [&](std::size_t j) { return j % 3 == 0 ? 1 : -0.25L; };
  const dense columns =
      tabulate(side, side, [&](std::size_t i, std::size_t j) { return a(i, partner(j)) * weight(j); });
  const dense lines = tabulate(side, side, [&](std::size_t i, std::size_t j) { return a(partner(i), j) * weight(i); });
  CHECK(first_difference(on_host(eval(prod(A, P))), columns) == no_difference);
  CHECK(first_difference(on_host(eval(prod(trans(P), A))), lines) == no_difference);
  CHECK(first_difference(on_host(eval(prod(A, kiln::identity<T>(side)))), a) == no_difference);
}

TEST_CASE("a line with one term gives an exact product", "[optional]") {
  if (kiln::default_context().accuracy() == kiln::accuracy::fast) {
    WARN("skipped: fast rounds its operands");
    SUCCEED();
    return;
  }
  const std::size_t side = kiln::default_context().device().is_gpu() ? 1549 : 67;
  check_permutations<float>(side);
  check_permutations<std::complex<float>>(side);
}

TEST_CASE("a standard product keeps the classical bound on cancelling and one-signed data") {
  const auto near_one = [](float x, std::size_t, std::size_t) { return 1 + x / 4096; };
  const auto alternating = [](float x, std::size_t, std::size_t k) { return (k % 2 == 0 ? 1.0F : -1.0F) + x / 4096; };
  const auto positive = [](float x, std::size_t, std::size_t) { return std::abs(x); };
  // Every bit that a half lacks is set, so that truncation would always err the same way.
  const auto all_ones = [](float, std::size_t, std::size_t) { return std::nextafter(1.0F + 0x1p-11F, 0.0F); };
  check(near_one, alternating);
  check(positive, positive);
  check(all_ones, all_ones);
}

TEST_CASE("huge, tiny, infinite and NaN values behave in a standard product as they do in IEEE arithmetic") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  check(times(1e-40F), times(1e30F));
  check(times(1e-20F), times(1e-20F));
  check(times(0x1p47F), times(0x1p47F));
  check(times(0x1p100F), times(0x1p-99F));
  check(times(0x1p-101F), times(0x1p60F));
  // Scaled back for its row alone, such a sum would be subnormal.
  check([](float x, std::size_t, std::size_t k) { return k == 1 || k == 2 ? (2 + x) * 0x1p-126F : 0; },
        [](float x, std::size_t, std::size_t k) { return (2 + x) * (k == 0 ? 0x1p66F : 0x1p40F); });
  check(with(FLT_MAX, 5, 70), times(0.5F));
  check(times(0), with(FLT_MAX, 512, 255));
  check(with(infinity, 126, 0), with(0, 7, 0));
  check(with(-infinity, 3, 200), with(infinity, 300, 3));
  check(plain, with(std::numeric_limits<float>::quiet_NaN(), 129, 255));
}

TEST_CASE("a standard product that overflows gives the infinity of its terms' sign") {
  for (const kiln::context& where : contexts()) {
    for (const float size : {1e20F, 1e25F, 1e30F}) {
      CAPTURE(size);
      const auto positive = [size](float x, std::size_t, std::size_t) { return (1 + std::abs(x)) * size; };
      const kiln::matrix<float> C =
          prod(operand(true, rows, 256, positive, where), operand(false, cols, 256, positive, where));
      CHECK(C.to_host() == std::vector(rows * cols, std::numeric_limits<float>::infinity()));
    }
  }
}

TEST_CASE("a long product mends its hard tiles in a kernel of its own", "[optional]") {
  kiln::context where(kiln::default_context().device());
  if (!is_hopper(where)) {
    WARN("skipped: the device has no matrix units");
    SUCCEED();
    return;
  }
  // Small whole numbers make every order of the sum exact.
  kiln::matrix<float> A = round(8 * random_matrix<float>(2501, 2403, 1, where));
  const kiln::matrix<float> B = round(8 * random_matrix<float>(2403, 2302, 2, where));
  A.row(2500) *= 0x1p110F;
  A(130, 7) = std::numeric_limits<float>::infinity();
  kiln::matrix<float> C = prod(A, B);
  CHECK(explain(lazy(C) = prod(A, B)).kernels.at(2).kind == "accuracy fallback");
  where.set_accuracy(kiln::accuracy::strict);
  CHECK(first_difference(on_host(C), on_host(eval(prod(A, B)))) == no_difference);
}

TEST_CASE("a standard product of depth 100,000 keeps the classical bound", "[.long]") {
  const kiln::matrix<float> A = abs(random_matrix<float>(64, 100'000, 3));
  const kiln::matrix<float> B = abs(random_matrix<float>(100'000, 63, 4));
  kiln::matrix<float> C;
  CHECK(uses_matrix_units(explain(lazy(C) = prod(A, B))) >=
        (is_hopper(A.context()) && A.context().accuracy() != kiln::accuracy::strict));
  C = prod(A, B);
  CHECK(beyond_bound(C, A, B) == no_difference);
}

}  // namespace hard_inputs

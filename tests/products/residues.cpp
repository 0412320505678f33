// Products of doubles from their residues. Any device runs the family `plain`, which shares all but the product of
// bytes with those of the matrix units.

#include <limits>
#include <random>

#include "bounds.hpp"
#include "device/shapes.hpp"
#include "support/catch.hpp"

namespace kiln::test::residues {

using std::size_t;
using complex = std::complex<double>;

/// A context for each family that the device can run.
const std::vector<context>& contexts() {
  static const auto* const all = [] {
    const auto with = [](const std::string& family) {
      return context_with("residue_product double,complex_double any least_side=1 family=" + family + "\n");
    };
    auto* const made = new std::vector<context>{with("plain")};
    if (is_hopper(default_context())) {
      made->push_back(with("warp"));
      made->push_back(with("warpgroup tile_depth=128 stages=4"));
    }
    return made;
  }();
  return *all;
}

context any_family() { return contexts().at(GENERATE(range<size_t>(0, contexts().size()))); }

bool takes_residues(const explanation& plan) {
  return std::any_of(plan.kernels.begin(), plan.kernels.end(),
                     [](const explanation::kernel& each) { return each.kind == "residue_product"; });
}

template <class T>
matrix<T> whole_numbers(size_t rows, size_t cols, std::uint64_t seed, int bits, const context& where) {
  std::mt19937_64 source(seed);
  const auto next = [&] { return static_cast<double>(static_cast<std::int64_t>(source()) >> (63 - bits)); };
  std::vector<T> values(rows * cols);
  for (T& each : values) {
    each = next();
    if constexpr (is_complex<T>) each.imag(next());
  }
  return {rows, cols, values, where};
}

/// The product of whole numbers, with one rounding to long double.
dense exact_product(const dense& a, const dense& b) {
  __extension__ using huge = __int128;
  dense result{a.rows, b.cols};
  for (size_t j = 0; j < b.cols; ++j) {
    for (size_t i = 0; i < a.rows; ++i) {
      const auto times = [](long double x, long double y) {
        return huge{static_cast<std::int64_t>(x)} * static_cast<std::int64_t>(y);
      };
      huge real = 0;
      huge imaginary = 0;
      for (size_t k = 0; k < a.cols; ++k) {
        const wide x = a(i, k);
        const wide y = b(k, j);
        real += times(x.real(), y.real()) - times(x.imag(), y.imag());
        imaginary += times(x.real(), y.imag()) + times(x.imag(), y.real());
      }
      result(i, j) = {static_cast<long double>(real), static_cast<long double>(imaginary)};
    }
  }
  return result;
}

TEMPLATE_TEST_CASE("residues multiply whole numbers exactly, and round only the result", "[.][thorough]", double,
                   complex) {
  const context where = any_family();
  for (const int bits : {1, 21, 49}) {
    CAPTURE(bits);
    const auto A = whole_numbers<TestType>(131, 301, 1, bits, where);
    const auto B = whole_numbers<TestType>(301, 35, 2, bits, where);
    matrix<TestType> C = prod(A, B);
    REQUIRE(takes_residues(explain(lazy(C) = prod(A, B))));
    const dense exact = exact_product(on_host(A), on_host(B));
    // Ordinary multiply-adds would be off by many roundings of those sums that cancel.
    CHECK(first_difference(on_host(C), exact, scaled(bits < 49 ? 0 : 2 * roundoff<double>, magnitudes(exact))) ==
          no_difference);
  }
}

TEST_CASE("the longest lines do not wrap around the moduli") {
  const context where = any_family();
  matrix<double> A(64, 256, where);
  // Their lengths step through a whole power of two.
  A += each_col(1 + iota<double>(64, where) / 64);
  const matrix<double> B = -trans(A);
  CHECK(first_difference(on_host(eval(prod(A, B))), product(on_host(A), on_host(B))) == no_difference);
}

TEMPLATE_TEST_CASE("the guard leaves hard lines to ordinary multiply-adds", "[.][thorough]", double, complex) {
  using T = TestType;
  const context where = any_family();
  constexpr size_t depth = 301;
  const auto B = random_matrix<T>(depth, 35, 2, where);
  const vector<double> place = iota<double>(depth, where);
  auto A = random_matrix<T>(131, depth, 1, where);
  CHECK(beyond_bound(eval(prod(A, B)), A, B) == no_difference);
  for (const double hard :
       {std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN(), 1e300, 1e20}) {
    CAPTURE(hard);
    // The large element meets a zero, so that the small ones are all that count.
    matrix<T> spiked = A;
    matrix<T> holed = B;
    spiked(129, 7) = hard;
    holed(7, 3) = 0;
    if (!is_complex<T> || std::isfinite(hard))
      CHECK(beyond_bound(eval(prod(spiked, holed)), spiked, holed) == no_difference);
  }
  for (const double scale : {0.0, 1e-170, 1e-110, 1e110, 1e170}) {
    CAPTURE(scale);
    matrix<T> scaled_row = A;
    scaled_row.row(5) *= scale;
    CHECK(beyond_bound(eval(prod(scaled_row, B)), scaled_row, B) == no_difference);
  }
  const matrix<T> falling = element_prod(A, each_row(exp(-place / 4)));
  const matrix<T> rising = element_prod(B, each_col(exp(place / 4)));
  CHECK(beyond_bound(eval(prod(falling, rising)), falling, rising) == no_difference);

  const matrix<T> shift = roll(identity<T>(depth, where), 19, 0);
  const matrix<T> level = B + 3;
  CHECK(eval(prod(shift, level)).to_host() == eval(roll(level, 19, 0)).to_host());
  const matrix<T> L = lower(random_matrix<T>(depth, depth, 3, where));
  const matrix<T> square = prod(L, L);
  CHECK(bool(all(upper(square, 1) == 0)));
}

TEST_CASE("a tiny imaginary part keeps its digits", "[.][thorough]") {
  const context where = any_family();
  const matrix<complex> A = whole_numbers<double>(131, 301, 1, 10, where) * complex(1, 0x1p-300);
  const matrix<complex> B = whole_numbers<double>(301, 35, 2, 10, where) * complex(1, 0);
  const matrix<complex> C = prod(A, B);
  CHECK(eval(imag(C) * 0x1p300).to_host() == eval(real(C)).to_host());
}

TEST_CASE("residues serve any layout, triangle and epilogue, in panels", "[.][thorough]") {
  context where = any_family();
  const size_t limit = where.scratch_limit();
  where.set_scratch_limit(2 << 20);
  auto X = whole_numbers<double>(260, 270, 1, 20, where);
  X.col(269) = 0;
  X(0, 269) = 1;  // a doubt, in the last row and column of tiles
  const dense gram = exact_product(transposed(on_host(X)), on_host(X));
  matrix<double, row_major> G = prod(trans(X), X);
  CHECK(first_difference(on_host(G), gram) == no_difference);

  const matrix<double> Y = trans(X);
  matrix<double> C = G;
  lower(C) -= 2 * prod(Y, X);
  CHECK(takes_residues(explain(lazy(C) = prod(Y, X))));
  dense expected = gram;
  for (size_t j = 0; j < gram.cols; ++j) {
    for (size_t i = j; i < gram.rows; ++i) expected(i, j) = -gram(i, j);
  }
  CHECK(first_difference(on_host(C), expected) == no_difference);

  where.set_accuracy(accuracy::strict);
  CHECK_FALSE(takes_residues(explain(lazy(C) = prod(Y, X))));
  where.set_accuracy(accuracy::standard);
  where.set_scratch_limit(limit);
}

}  // namespace kiln::test::residues

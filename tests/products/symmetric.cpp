// The product of a matrix and its own transpose, of which one triangle is computed.

#include <complex>

#include "bounds.hpp"
#include "device/shapes.hpp"
#include "support/catch.hpp"

namespace symmetric {

using namespace kiln::test;

/// Small whole numbers, so that an element which is added twice or never shows exactly.
template <class T, class Layout>
void check(std::size_t side, std::size_t depth, const kiln::context& where) {
  CAPTURE(side, depth);
  const std::vector<std::int32_t> parts = random_values<std::int32_t>(2 * side * depth, 1);
  std::vector<T> values(side * depth);
  for (std::size_t n = 0; n < values.size(); ++n) {
    values[n] = static_cast<float>(parts[n]);
    if constexpr (is_complex<T>) values[n].imag(static_cast<float>(parts[values.size() + n]));
  }
  const kiln::matrix<T> X(depth, side, values, where);
  kiln::matrix<T, Layout> C(side, side, std::vector<T>(values.begin(), values.begin() + std::ptrdiff_t(side * side)),
                            where);
  const dense before = on_host(C);
  CHECK(contains(explain(lazy(C) += prod(herm(X), X)).kernels.back().source, "mirrored"));
  C += prod(herm(X), X);
  const dense x = on_host(X);
  const dense gram =
      product(tabulate(side, depth, [&](std::size_t i, std::size_t k) { return std::conj(x(k, i)); }), x);
  CHECK(first_difference(on_host(C), tabulate(side, side, [&](std::size_t i, std::size_t j) {
                           return before(i, j) + gram(i, j);
                         })) == no_difference);
}

TEST_CASE("a Gram matrix is computed by halves, and each element is written once") {
  for (const std::size_t side : {33U, 48U, 61U}) check<float, kiln::column_major>(side, 150, kiln::default_context());
  check<float, kiln::column_major>(35, 5003, kiln::default_context());
}

TEST_CASE("so it is in other types, layouts and families", "[.][thorough]") {
  check<std::complex<float>, kiln::row_major>(37, 150, kiln::default_context());
  check<double, kiln::row_major>(301, 700, kiln::default_context());
  check<float, kiln::column_major>(37, 1100, many_item_context());
  if (!kiln::default_context().device().is_gpu()) return;
  check<float, kiln::column_major>(1541, 1600, kiln::default_context());
  check<std::complex<double>, kiln::column_major>(520, 600, kiln::default_context());
}

}  // namespace symmetric

// The matrix units at every size that they take, between guards and over a destination of NaN.

#include <complex>
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "bounds.hpp"
#include "support/catch.hpp"
#include "sweep.hpp"
#include "unit_families.hpp"

namespace unit_edges {

using namespace kiln::test;
using kiln::accuracy;

std::vector<std::string> families_of(const kiln::context& where) {
  if (is_hopper(where)) return {"warpgroup", "warp"};
  for (const std::string architecture : {"ampere", "ada", "blackwell"}) {
    if (where.device().identity().starts_with("nvidia/gpu/" + architecture)) return {"warp"};
  }
  return {};
}

/// Calls `check(where, inspect)` for each family that the device has.
template <class Check>
void for_each_family(accuracy mode, const Check& check) {
  const std::vector<std::string> families = families_of(kiln::default_context());
  if (families.empty()) {
    WARN("skipped: the device has no matrix units");
    SUCCEED();
  }
  for (const std::string& family : families) {
    CAPTURE(family);
    check(context_for(family, mode), [&family](const kiln::explanation& plan) {
      REQUIRE(uses_matrix_units(plan));
      REQUIRE(contains(plan.kernels.front().profile + " ", "family=" + family + " "));
    });
  }
}

/// Smaller products take the portable kernels. 330 is more than a tile past the least depth, and the usual sides are
/// multiples of four where stored doubles need that to be read in place.
template <class T>
void sweep(accuracy mode) {
  const std::size_t least_depth = std::is_same_v<T, kiln::half> ? 64 : roundoff<T> == 0x1p-53L ? 32 : 256;
  for_each_family(mode, [&](const kiln::context& where, const auto& inspect) {
    sweep_product<T>(where, {68, 67, least_depth + 4}, {65, 65, least_depth}, 330, inspect);
  });
}

template <class T>
void check_zero_beta(accuracy mode) {
  for_each_family(mode, [](const kiln::context& where, const auto& inspect) {
    // The second is deep enough to be split, and the third is computed as its transpose.
    for (const product_sides sides : {product_sides{131, 67, 257}, {131, 67, 2101}, {67, 515, 257}}) {
      CAPTURE(sides);
      inspect(exact_product<T>(sides).check(where, sides, 1));
    }
  });
}

TEMPLATE_TEST_CASE("the matrix units do not read a destination whose beta is zero", "", float, kiln::half, double,
                   std::complex<float>, std::complex<double>) {
  check_zero_beta<TestType>(accuracy::standard);
  if (std::is_same_v<TestType, float> || std::is_same_v<TestType, std::complex<float>>)
    check_zero_beta<TestType>(accuracy::fast);
}

TEMPLATE_TEST_CASE("the matrix units pass over the zeros of a triangle", "", float, double, std::complex<float>) {
  for_each_family(accuracy::standard, [](const kiln::context& where, const auto& inspect) {
    check_triangular_operands<TestType>(where, inspect);
  });
}

TEMPLATE_TEST_CASE("the matrix units keep within their edges", "", float, kiln::half, double) {
  sweep<TestType>(accuracy::standard);
}

TEST_CASE("the matrix units keep within their edges in complex and fast products", "[.long]") {
  sweep<std::complex<float>>(accuracy::standard);
  sweep<std::complex<double>>(accuracy::standard);
  sweep<float>(accuracy::fast);
}

}  // namespace unit_edges

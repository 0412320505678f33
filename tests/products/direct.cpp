// The family `direct`, with ordinary multiply-adds on any device and on the matrix units of NVIDIA's, and the choice
// among rows of the class `modelled`.

#include <cfloat>
#include <limits>

#include "bounds.hpp"
#include "device/shapes.hpp"
#include "support/catch.hpp"
#include "sweep.hpp"

namespace direct {

using namespace kiln::test;
using kiln::column_major;
using kiln::row_major;

// Its warps share the depth, and its sides are no powers of two.
constexpr const char* small_tile =
    " family=direct tile_rows=32 tile_cols=24 tile_depth=16 warp_rows=32 warp_cols=24 warp_depth=8 stages=3\n";

template <class T, class LeftLayout, class RightLayout, class ResultLayout>
void check(const kiln::context& where, std::size_t m, std::size_t n, std::size_t k) {
  CAPTURE(m, n, k);
  const auto A = random_matrix<T, LeftLayout>(m, k, 1, where);
  const auto B = random_matrix<T, RightLayout>(k, n, 2, where);
  kiln::matrix<T, ResultLayout> C = prod(A, B);
  CHECK(contains(explain(lazy(C) = prod(A, B)).kernels.front().profile, "family=direct"));
  CHECK(beyond_bound(C, A, B) == no_difference);
}

void check_family(const kiln::context& where, std::size_t depth) {
  const auto inspect = [](const kiln::explanation& plan) {
    REQUIRE(contains(plan.kernels.front().profile, "family=direct"));
  };
  sweep_product<float>(where, {35, 27, depth + 5}, {2, 2, depth}, depth + 40, inspect);
  check<float, row_major, row_major, row_major>(where, 36, 52, 2100);
  check<double, row_major, column_major, column_major>(where, 7, 9, 1033);
  check<double, column_major, row_major, column_major>(where, 132, 44, 68);
  check_triangular_operands<float>(where, inspect);
}

/// A square tile on the diagonal serves as both factors.
void check_gram_matrices(const std::string& rows) {
  const kiln::context where =
      context_with(rows + " modelled family=direct tile_rows=32 tile_cols=32 tile_depth=16 warp_cols=16");
  for (const std::size_t side : {19U, 70U}) {
    const auto X = random_matrix<float>(301, side, 1, where);
    const kiln::matrix<float> turned = trans(X), shifted = X + 1, turned_shifted = trans(shifted);
    CHECK(beyond_bound(eval(prod(trans(X), X)), turned, X) == no_difference);
    CHECK(beyond_bound(eval(prod(turned, trans(turned))), turned, X) == no_difference);
    CHECK(beyond_bound(eval(prod(trans(X + 1), X + 1)), turned_shifted, shifted) == no_difference);
  }
}

TEST_CASE("the family direct is right at every edge, in each layout, and split", "[.][thorough]") {
  check_family(context_with(std::string("products float,double modelled tile_wait_ns=9 step_wait_ns=9") + small_tile),
               2);
  check_gram_matrices("products float");
}

TEST_CASE("the family tiled passes over the zeros of a triangle, whole or split", "[.][thorough]") {
  kiln::context where = context_with(
      "products float any family=tiled group_rows=4 group_cols=4 item_rows=4 item_cols=4 tile_depth=8 "
      "groups_per_unit=256\n");
  where.set_accuracy(kiln::accuracy::strict);  // off the matrix units
  check_triangular_operands<float>(
      where, [](const kiln::explanation& plan) { REQUIRE(contains(plan.kernels.front().profile, "family=tiled")); });
}

TEST_CASE("the model takes the tile that it predicts to be quickest, and passes over one that cannot run") {
  const kiln::context where = context_with(R"(
products float modelled family=tiled group_rows=4 group_cols=4 item_rows=2 item_cols=2 tile_depth=4 step_ns=100
products float modelled family=tiled group_rows=4 group_cols=4 item_rows=4 item_cols=4 tile_depth=4 step_ns=200
products float modelled family=tiled group_rows=1024 group_cols=1024 tile_depth=4 step_ns=1
)");
  for (const std::size_t side : {7U, 1000U}) {
    const auto A = random_matrix<float>(side, 6, 1, where);
    const auto B = random_matrix<float>(6, side, 2, where);
    kiln::matrix<float> C = prod(A, B);
    CHECK(contains(explain(lazy(C) = prod(A, B)).kernels.front().profile, side == 7 ? "item_rows=2" : "item_rows=4"));
    CHECK(beyond_bound(C, A, B) == no_difference);
  }
}

TEST_CASE("the family direct keeps the classical bound on the matrix units", "[optional]") {
  const std::string identity = kiln::default_context().device().identity();
  if (!is_hopper(kiln::default_context()) && !contains(identity, "/ampere") && !contains(identity, "/ada")) {
    WARN("skipped: the device has no matrix units");
    SUCCEED();
    return;
  }
  kiln::context where = context_with(
      std::string("matrix_unit_product float,double,half modelled tile_wait_ns=9 step_wait_ns=9") + small_tile);
  for (const kiln::accuracy mode : {kiln::accuracy::fast, kiln::accuracy::standard}) {
    where.set_accuracy(mode);
    check_family(where, 64);
  }
  check_gram_matrices("matrix_unit_product float");
  check<kiln::half, column_major, column_major, column_major>(where, 70, 33, 90);

  constexpr float infinity = std::numeric_limits<float>::infinity();
  const auto B = random_matrix<float>(64, 50, 2, where);
  for (const float hard : {FLT_MAX, infinity, std::numeric_limits<float>::quiet_NaN(), 0x1.234568p-110F, 3e-44F,
                           std::nextafter(1.0F + 0x1p-11F, 0.0F)}) {
    CAPTURE(hard);
    auto A = random_matrix<float>(40, 64, 1, where);
    const bool is_large = !(hard < 2);
    A.block(33, is_large ? 60 : 0, 1, is_large ? 1 : 64).fill(hard);
    const kiln::matrix<float> factor = is_large ? eval(B / 2) : eval(abs(B) * 0x1p40F);
    CHECK(beyond_bound(eval(prod(A, factor)), A, factor) == no_difference);
  }

  const kiln::matrix<float> shift = roll(kiln::identity<float>(64, where), 19, 0);
  CHECK(eval(prod(shift, B)).to_host() == eval(roll(B, 19, 0)).to_host());
  CHECK(eval(prod(trans(B), trans(shift))).to_host() == kiln::matrix<float>(trans(roll(B, 19, 0))).to_host());
}

}  // namespace direct

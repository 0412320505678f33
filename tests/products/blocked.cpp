// The forms of the family `blocked` that only some sizes, or some CPUs' rows, choose.

#include <complex>

#include "bounds.hpp"
#include "device/shapes.hpp"
#include "support/catch.hpp"
#include "sweep.hpp"

namespace blocked {

using namespace kiln::test;

template <class T>
void check_joined_parts(int width) {
  CAPTURE(width);
  const kiln::context where = context_with(kiln::detail::concat(
      {"products complex_float,complex_double any family=blocked joined_parts=1 vector_width=", width,
       " item_rows=16 item_cols=2 tile_depth=16 block_rows=32\n"}));
  sweep_product<T>(where, {35, 19, 21}, {17, 17, 2}, 40, [](const kiln::explanation& plan) {
    REQUIRE(contains(plan.kernels.front().profile, "joined_parts=1"));
  });
  const auto A = random_matrix<T>(70, 133, 1, where);
  const auto B = random_matrix<T>(133, 45, 2, where);
  CHECK(beyond_bound(eval(prod(A, B)), A, B) == no_difference);
}

TEST_CASE("complex products with joined parts are right at every edge") {
  check_joined_parts<std::complex<float>>(8);
  check_joined_parts<std::complex<double>>(1);
}

TEST_CASE("a large shallow product is right in its longer blocks") {
  // The first has several blocks down each column, and the second fewer rows than one block.
  for (const product_sides sides : {product_sides{40'003, 107, 9}, {1201, 3503, 2}}) {
    CAPTURE(sides);
    CHECK(exact_product<float>(sides).check(kiln::default_context(), sides, 1).kernels.size() == 1);
  }
}

}  // namespace blocked

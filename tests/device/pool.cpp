// New arrays take the buffers of those that are gone.

#include <kiln/core.hpp>

#include "support/catch.hpp"

namespace pool {

using kiln::matrix;

TEST_CASE("a loop of new arrays creates no buffer once it is warm, and each starts as it should") {
  const kiln::context where(kiln::default_context().device());
  const matrix<float> A = kiln::constant<float>(30, 20, 7, where);
  const auto turn = [&] {
    {
      const matrix<float> T = A + A;
      CHECK(T.to_host() == std::vector<float>(600, 14));
    }
    const matrix<float> zeros(29, 20, where);
    CHECK(zeros.to_host() == std::vector<float>(580));
  };
  turn();
  const kiln::activity before = where.activity();
  turn();
  CHECK((where.activity() - before).buffers == 0);
}

TEST_CASE("the pool stays within the scratch limit, and gives its memory back on request") {
  kiln::context where(kiln::default_context().device());
  where.set_scratch_limit(100'000);
  for (std::size_t side = 10; side < 200; side += 3) {
    static_cast<void>(matrix<float>(side, side, where));
    CHECK(where.scratch_bytes() <= 100'000);
  }
  static_cast<void>(matrix<float>(10, 10, where));
  CHECK(where.scratch_bytes() >= 400);
  where.release_scratch();
  CHECK(where.scratch_bytes() == 0);
}

TEST_CASE("scratch that an earlier job left gives way to the arrays of the next") {
  kiln::context where(kiln::default_context().device());
  where.set_scratch_limit(50'000);
  kiln::vector<float> x(10'000, where);
  x = roll(x, 1);  // through a temporary
  REQUIRE(where.scratch_bytes() >= 40'000);
  static_cast<void>(matrix<float>(70, 70, where));
  const kiln::activity before = where.activity();
  static_cast<void>(matrix<float>(70, 70, where));
  CHECK((where.activity() - before).buffers == 0);
}

TEST_CASE("a buffer that a view, an expression or the user may still read is not used again") {
  const kiln::context where(kiln::default_context().device());
  const auto sevens = [&] { return matrix<float>(kiln::constant<float>(8, 8, 7, where)); };
  const auto view = sevens().col(1);
  const auto doubled = sevens() * 2;
  const auto adopted = kiln::adopt<float>(sevens().native_handle(), 0, 64, where);
  const std::vector<matrix<float>> others(4, matrix<float>(8, 8, where));
  CHECK(view.to_host() == std::vector<float>(8, 7));
  CHECK(eval(doubled).to_host() == std::vector<float>(64, 14));
  CHECK(adopted.to_host() == std::vector<float>(64, 7));
}

}  // namespace pool

// Drivers whose kernels launch and do nothing. These cases need a process without the kernel cache, which would keep
// their verdicts.

#include <vector>

#include <kiln/blas.hpp>

#include "drivers/layer/layer.hpp"
#include "support/catch.hpp"

#include "interface.hpp"

namespace kiln::test::faulty_driver {

using numbers = std::vector<double>;

context with_idle(const char* kernels) {
  layer::current().idle = kernels;
  // NVIDIA's rows rebuild some programs from binaries, in which the layer finds no source.
  layer::current().pose_as_gpu();
  return context(device(default_context().device().native_handle()));
}

TEST_CASE("a symmetric product steps down to groups of one item, and then to the general kernel", "[.faulty]") {
  for (const char* const idle : {"#define GROUP 64", "sweep_triangle"}) {
    const context where = with_idle(idle);
    vector<double> y(20, where);
    blas::spmv(blas::uplo::upper, 1, vector<double>(numbers(210, 2), where), vector<double>(numbers(20, 3), where), 0,
               y);
    CHECK(y.to_host() == numbers(20, 120));
  }
}

TEST_CASE("a solve steps down to groups of one item", "[.faulty]") {
  const context where = with_idle("barrier(fences)");
  vector<double> x(numbers{2, 7}, where);
  blas::tpsv(blas::uplo::lower, blas::op::none, blas::diag::non_unit, vector<double>(numbers{2, 1, 2}, where), x);
  CHECK(x.to_host() == numbers{1, 3});
}

TEST_CASE("a driver that gets the simplest kernels wrong is named", "[.faulty]") {
  const context where = with_idle("void general_");
  const vector<double> packed(numbers{2, 1, 2}, where);
  vector<double> x(numbers{2, 7}, where);
  const std::string& driver = where.device().driver_version();
  CHECK(contains(message_of<device_error>([&] { blas::spr(blas::uplo::lower, 1, x, vector<double>(3, where)); }),
                 driver));
  CHECK(contains(
      message_of<device_error>([&] { blas::tpsv(blas::uplo::lower, blas::op::none, blas::diag::unit, packed, x); }),
      driver));
  CHECK(x.to_host() == numbers{2, 7});
}

TEST_CASE("the drop-in leaves to the host what the driver gets wrong, though it works in place", "[.faulty_drop_in]") {
  layer::current().answers.clear();
  layer::current().idle = "void general_";
  const numbers a{2, 1, 0, 2};
  numbers b{2, 7};
  cblas_dtrmv(drop_in::by_columns, drop_in::lower, drop_in::plain, drop_in::non_unit, 2, a.data(), 2, b.data(), 1);
  CHECK(b == numbers{4, 16});
  drop_in::gemm('N', 'N', 2, 1, 2, 1, a.data(), 2, numbers{1, 1}.data(), 2, 1, b.data(), 2);
  CHECK(b == numbers{6, 19});
}

}  // namespace kiln::test::faulty_driver

// A driver that builds without complaint, and then gives wrong numbers.

#include <cmath>
#include <complex>
#include <string>
#include <vector>

#include <kiln/solvers.hpp>

#include "imitation.hpp"

namespace kiln::test::wrong_results {

/// Miscompiles the sources that hold `mark`, by putting `wrong` in place of `right`.
auto replacing(std::string mark, std::string right, std::string wrong) {
  return [=](const std::string& source) {
    return contains(source, mark) ? detail::replaced(source, right, wrong) : source;
  };
}

bool squares_rightly(const context& where) {
  const matrix<float> A = integer_matrix(30, 30, 1, where);
  return first_difference(on_host(eval(prod(A, A))), product(on_host(A), on_host(A))).empty();
}

TEST_CASE_METHOD(imitation, "A miscompiled family gives way to a simpler one, and the verdict is kept", "[drivers]") {
  const temporary_folder folder;
  const scoped_variable cache("KILN_CACHE_DIR", folder.path);
  driver.pose_as_gpu();
  driver.answer<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, 64);
  driver.miscompile = replacing("tile_of", "buffer ^= 1", "buffer ^= 1, sums[0][0] += 1");
  const context cold = open();
  CHECK(squares_rightly(cold));
  CHECK(cold.activity().kernels == 1);

  seen.calls.clear();
  const context warm = open();
  CHECK(squares_rightly(warm));
  CHECK(warm.activity().builds == 0);
  CHECK(seen.calls["clEnqueueNDRangeKernel"] == 1);
}

TEST_CASE_METHOD(imitation, "A sound driver's kernels are tried with no build beyond their own", "[drivers]") {
  const context where = open();
  CHECK(counts_to_one(where));
  CHECK(seen.calls["clBuildProgram"] == 1);
  CHECK(seen.calls["clEnqueueNDRangeKernel"] == 2);
  seen.calls.clear();
  CHECK(counts_to_one(where));
  CHECK(seen.calls["clEnqueueNDRangeKernel"] == 1);
}

TEST_CASE_METHOD(imitation, "A statement is flushed, unless the driver is known to start it at once", "[drivers]") {
  const context where = open();
  CHECK(counts_to_one(where));
  seen.calls.clear();
  CHECK(counts_to_one(where));
  CHECK(seen.calls["clFlush"] == (real.platform() == "NVIDIA CUDA" ? 0 : 1));
}

TEST_CASE_METHOD(imitation, "A vector function that spoils its neighbours is called a lane at a time", "[drivers]") {
  const temporary_folder folder;
  const std::string rows = folder.path + "/wide.profile";
  std::ofstream(rows)
      << "kiln-profiles 1\ntarget */cpu\ntarget */gpu\nestimated\nvector_saxpy float any vector_width=4\n";
  driver.miscompile = [](const std::string& source) {
    return "float4 faulty(float4 x) { return any(isinf(x)) ? 2 * exp(x) : exp(x); }\n" +
           detail::replaced(source, "4(exp(", "4(faulty(");
  };
  context where = open();
  where.load_profiles(rows);
  // Misaligned, so that a GPU too stores through a function.
  const vector<float> x({0, 0, HUGE_VALF, 0, 0}, where);
  vector<float> y(5, where);
  y.slice(1, 4) = exp(x.slice(1, 4));
  CHECK(y.to_host() == std::vector<float>{0, 1, HUGE_VALF, 1, 1});
  CHECK(contains(explain(lazy(y.slice(1, 4)) = exp(x.slice(1, 4))).kernels.at(0).source, "exp(each_a.lane[n])"));
}

TEST_CASE_METHOD(imitation, "The kernel that joins the parts of a long sum is tried before its first use",
                 "[drivers]") {
  driver.miscompile = replacing("total_lanes", "group < groups", "group < groups - 1");
  const context where = open();
  CHECK(sum(vector<float>(std::vector<float>(100, 1), where)).value() == 100);
  CHECK(sum(vector<float>(std::vector<float>(1'000'000, 1), where)).value() == 1'000'000);
}

TEST_CASE_METHOD(imitation, "A driver that gets everything wrong is named, and changes nothing", "[drivers]") {
  driver.idle = "kernel";
  const context where = open();
  vector<float> x({1, 2}, where);
  const std::string message = message_of<device_error>([&] { x += 1.0F; });
  CHECK(contains(message, "gives wrong results for vector_saxpy"));
  CHECK(contains(message, real.platform() + " " + real.driver_version()));
  CHECK(x.to_host() == std::vector<float>{1, 2});
  CHECK(contains(message_of<device_error>([&] { lu(matrix<float>({{2, 1}, {4, 6}}, where)); }), "gives wrong results"));
}

TEST_CASE_METHOD(imitation, "A driver that cuts long loops short is refused", "[drivers]") {
  driver.answer_text(CL_DEVICE_NAME, "llvmpipe (LLVM 15.0.6, 256 bits)");
  CHECK(counts_to_one(open()));
  driver.miscompile = replacing("long_loop", "left = *turns", "left = min(*turns, 65535u)");
  CHECK(contains(message_of<device_error>([&] { counts_to_one(open()); }), "wrong results for a long loop"));
}

TEST_CASE_METHOD(imitation, "A kernel that cannot be created gives way to the next profile", "[drivers]") {
  driver.uncreatable = "ROLLED for";
  CHECK(counts_to_one(open()));
}

TEST_CASE_METHOD(imitation, "A mean of comparisons needs no doubles", "[drivers]") {
  driver.answer_text(CL_DEVICE_EXTENSIONS, "");
  const matrix<float> A({{1, 2, 3, 4}, {5, 6, 7, 8}}, open());
  CHECK(mean(A.row(0) > 1).value() == 0.75);
  CHECK((100 * mean(A.row(0) > 1)).value() == 75);
  CHECK(vector<float>(row_mean(A > 1)).to_host() == std::vector<float>{0.75, 1});
  CHECK_THROWS_AS(mean(kiln::cast<double>(A > 1)).value(), device_error);
}

TEST_CASE("GPUs are ranked by their arithmetic, in whatever pieces their makers count it", "[drivers]") {
  const auto gpu = [](const char* name, std::uint32_t vendor, int units, int megahertz, int major) {
    opencl::device_info made;
    made.type = CL_DEVICE_TYPE_GPU;
    made.name = name;
    made.vendor_id = vendor;
    made.compute_units = units;
    made.clock_megahertz = megahertz;
    made.compute_major = major;
    made.compute_minor = major == 0 ? 0 : 9;
    return runtime::capability_of(made);
  };
  const auto small_intel = gpu("Intel(R) Arc(TM) A380 Graphics", 0x8086, 128, 2450, 0);
  const auto large_intel = gpu("Intel(R) Arc(TM) A770 Graphics", 0x8086, 512, 2400, 0);
  CHECK(gpu("NVIDIA GeForce RTX 4090", 0x10de, 128, 2520, 8) > large_intel);
  CHECK(gpu("NVIDIA GeForce RTX 4060", 0x10de, 24, 2460, 8) > small_intel);
  CHECK(gpu("NVIDIA GeForce RTX 4060", 0x10de, 24, 2460, 8) < large_intel);
}

}  // namespace kiln::test::wrong_results

#include <set>

#include "features.hpp"
#include "imitation.hpp"

namespace kiln::test::limits {

/// Runs a kernel of each family.
void check_each_family(const context& where) {
  const matrix<float> A = integer_matrix(131, 37, 1, where);
  const matrix<float> B = integer_matrix(37, 70, 2, where);
  const vector<float> x(small_integers(37, 3), where);
  const matrix<float> C = prod(A, B);
  CHECK(first_difference(on_host(C), product(on_host(A), on_host(B))).empty());
  const vector<float> y = prod(A, x);
  CHECK(first_difference(on_host(y), product(on_host(A), on_host(x))).empty());

  const std::vector<float> terms = small_integers(20011, 4);
  float expected = 0;
  for (const float term : terms) expected += term;
  CHECK(sum(vector<float>(terms, where)).value() == expected);
  CHECK(counts_to_one(where));
}

TEST_CASE_METHOD(imitation, "A GPU with small groups gets right results", "[drivers]") {
  driver.pose_as_gpu();
  const std::size_t limit = GENERATE(1U, 12U, 16U);
  driver.answer(CL_DEVICE_MAX_WORK_GROUP_SIZE, limit);
  check_each_family(open());
  CHECK(seen.largest_group <= limit);
}

TEST_CASE_METHOD(imitation, "Only the first dimension's limit counts", "[drivers]") {
  driver.pose_as_gpu();
  driver.answer(CL_DEVICE_MAX_WORK_ITEM_SIZES, std::array<std::size_t, 3>{1024, 1, 1});
  check_each_family(open());
  CHECK(seen.largest_group > 1);

  driver.answer(CL_DEVICE_MAX_WORK_ITEM_SIZES, std::array<std::size_t, 3>{16, 1024, 1024});
  CHECK(counts_to_one(open()));
}

TEST_CASE_METHOD(imitation, "A kernel's own limit makes the library step down to smaller groups", "[drivers]") {
  driver.pose_as_gpu();
  driver.kernel_group_limit = 100;
  check_each_family(open());
  CHECK(seen.largest_group == 64);
}

TEST_CASE_METHOD(imitation, "No kernel is launched with more local memory than the device has", "[drivers]") {
  driver.pose_as_gpu();
  driver.answer<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE, 128);
  check_each_family(open());
}

// PoCL takes minutes to build these kernels, so CI gives them to Intel's runtime.
TEST_CASE_METHOD(imitation, "Every feature works in floats on a GPU with Apple's limits", "[drivers][.][apple]") {
  driver.pose_as_gpu();
  driver.answer_text(CL_DEVICE_VENDOR, "Apple");
  driver.answer_text(CL_DEVICE_NAME, "Apple M1");
  driver.answer_text(CL_DEVICE_VERSION, "OpenCL 1.2");
  driver.answer_text(CL_DEVICE_EXTENSIONS, "");
  driver.answer<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, 256);
  driver.answer<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE, 32 << 10);
  const context where = open();
  REQUIRE(where.device().identity() == "apple/gpu/apple_silicon/m1");
  for (const features::feature& each : features::all) {
    INFO(each.name);
    // Beyond the sides that one group or the host takes whole.
    CHECK(each.first_fault(where, 150).empty());
  }
  CHECK(seen.largest_group == 256);
}

TEST_CASE_METHOD(imitation, "The layer notices a launch beyond the limit that it reports", "[drivers]") {
  driver.pose_as_gpu();
  const context where = open();
  driver.answer<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, 2);
  CHECK(counts_to_one(where));
  CHECK_FALSE(seen.violations.empty());
  seen.violations.clear();
}

TEST_CASE_METHOD(imitation, "An array beyond the largest allocation is refused before the driver sees it",
                 "[drivers]") {
  driver.answer<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 4000);
  const context where = open();
  CHECK(contains(message_of<device_error>([&] { vector<float> x(1001, where); }), "CL_DEVICE_MAX_MEM_ALLOC_SIZE"));
  CHECK(seen.calls["clCreateBuffer"] == 0);
  CHECK(vector<float>(1000, where).size() == 1000);
}

std::vector<float> sum_of_300(const context& where) {
  constexpr int terms = 300;
  std::vector<vector<float>> parts;
  parts.reserve(terms);
  for (int n = 0; n < terms; ++n)
    parts.emplace_back(std::vector<float>{static_cast<float>(n), 1, static_cast<float>(n * n)}, where);

  // The program that a fold gives, without the time that a compiler takes over such a type.
  using expr::lowering;
  static lowering::memory<2 * terms, 1> room;
  lowering out(room, lowering::purpose::run);
  const auto load = [&out](const vector<float>& part) { return out.load({detail::access::ref(part)}, false); };
  ir::node_id total = load(parts[0]);
  for (size_t n = 1; n < parts.size(); ++n) {
    total = out.builder.element_wise(ir::opcode::add, ir::element_type::float32, ir::inputs(total, load(parts[n])));
  }
  vector<float> result(3, where);
  out.assign(expr::target_of(result), total);
  out.run();
  return result.to_host();
}

TEST_CASE_METHOD(imitation, "A sum of 300 distinct vectors is split below the device's argument limit", "[drivers]") {
  // The device's own limit, and the least that OpenCL allows.
  const std::size_t own = opencl::describe(real.native_handle()).max_parameter_bytes;
  for (const std::size_t limit : std::set<std::size_t>{own, 1024}) {
    driver.answer(CL_DEVICE_MAX_PARAMETER_SIZE, limit);
    CHECK(sum_of_300(open()) == std::vector<float>{44850, 300, 8955050});
  }
}

TEST_CASE_METHOD(imitation, "The layer notices arguments beyond the limit that it reports", "[drivers]") {
  const context where = open();
  driver.answer<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE, 16);
  CHECK_THROWS_AS(counts_to_one(where), device_error);
  CHECK_FALSE(seen.violations.empty());
  seen.violations.clear();
}

}  // namespace kiln::test::limits

#include <bit>

#include "imitation.hpp"

namespace kiln::test::platforms {

/// Gives a device the name and the queries of one of NVIDIA's.
void pose_as_nvidia(const imitation& fixture, const std::string& name, cl_uint major, cl_uint minor) {
  fixture.driver.pose_as_gpu(0x10de);
  fixture.driver.answer_text(CL_DEVICE_NAME, name);
  fixture.driver.answer_text(CL_DEVICE_EXTENSIONS, "cl_khr_fp64 cl_nv_device_attribute_query");
  fixture.driver.answer(0x4000, major);
  fixture.driver.answer(0x4001, minor);
}

std::string origin_of_saxpy(const context& where) {
  vector<float> x(100, where);
  return explain(lazy(x) += 1.0F).kernels.at(0).origin;
}

TEST_CASE_METHOD(imitation, "A name's padding, prefix and features do not change its identity", "[drivers]") {
  using namespace std::string_literals;
  for (const std::string& name : {"GeForce GTX 470"s, "NVIDIA GeForce GTX 470"s, "  GeForce GTX 470   \0\0\0"s}) {
    pose_as_nvidia(*this, name, 2, 0);
    CHECK(device(real.native_handle()).identity() == "nvidia/gpu/fermi/geforce gtx 470");
  }
  CHECK(device(real.native_handle()).name() == "GeForce GTX 470");

  driver = {};
  driver.pose_as_gpu(0x1002);
  driver.answer_text(CL_DEVICE_EXTENSIONS, "cl_khr_fp64");
  driver.answer_text(CL_DEVICE_NAME, "gfx90a:sramecc+:xnack-");
  CHECK(device(real.native_handle()).identity() == "amd/gpu/cdna2/gfx90a");
}

TEST_CASE_METHOD(imitation, "A known device gets its own row, and its relative the architecture's", "[drivers]") {
  pose_as_nvidia(*this, "GeForce GTX 470", 2, 0);
  CHECK(origin_of_saxpy(open()).starts_with("device row"));
  pose_as_nvidia(*this, "GeForce GTX 480", 2, 0);
  const std::string origin = origin_of_saxpy(open());
  CHECK(origin.starts_with("architecture row"));
  CHECK(contains(origin, "nvidia/gpu/fermi"));
  CHECK(contains(origin, "inherited"));
}

TEST_CASE_METHOD(imitation, "Without a working platform, the error says what to install", "[drivers]") {
  driver.platforms = GENERATE(layer::platforms::none, layer::platforms::only_broken);
  CHECK(devices().empty());
  const std::string message = message_of<device_error>([] { device::find(""); });
  CHECK(contains(message,
                 driver.platforms == layer::platforms::none ? "CL_PLATFORM_NOT_FOUND_KHR" : "CL_OUT_OF_HOST_MEMORY"));
  CHECK(contains(message, "install"));
}

TEST_CASE_METHOD(imitation, "A broken platform does not hide a good one", "[drivers]") {
  const std::vector<device> all = devices();
  driver.platforms = layer::platforms::broken_first;
  CHECK(devices() == all);
  CHECK(counts_to_one(context(device::find(real.name()))));
}

TEST_CASE_METHOD(imitation, "OpenCL 1.1 serves without the calls of 1.2, and 1.0 is named as too old", "[drivers]") {
  driver.answer_text(CL_PLATFORM_VERSION, "OpenCL 1.1 Imitation");
  CHECK(counts_to_one(open()));
  driver.answer_text(CL_PLATFORM_VERSION, "OpenCL 1.0 Imitation");
  CHECK(contains(message_of<device_error>([] { device::find(""); }), "older than OpenCL 1.1"));
}

TEST_CASE_METHOD(imitation, "A device that would compute something else is refused by name", "[drivers]") {
  const auto is_refused_for = [this](const std::string& shortcoming) {
    return devices().empty() && contains(message_of<device_error>([] { device::find(""); }), shortcoming) &&
           contains(message_of<device_error>([this] { open(); }), shortcoming);
  };
  driver.answer<cl_bool>(CL_DEVICE_ENDIAN_LITTLE, std::endian::native == std::endian::little ? CL_FALSE : CL_TRUE);
  CHECK(is_refused_for("byte order"));

  driver = {};
  driver.answer_text(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
  driver.answer_text(CL_DEVICE_EXTENSIONS, "");
  CHECK(is_refused_for("64-bit integers"));
  driver.answer_text(CL_DEVICE_EXTENSIONS, "cles_khr_int64");
  driver.answer<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_ZERO | CL_FP_INF_NAN);
  CHECK(is_refused_for("rounding to nearest"));
  driver.answer<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
  CHECK(counts_to_one(open()));
}

TEST_CASE_METHOD(imitation, "Without fp64, doubles are refused with advice and floats still work", "[drivers]") {
  driver.answer_text(CL_DEVICE_EXTENSIONS, "");
  const context where = open();
  CHECK_FALSE(where.device().supports_double());
  vector<double> x({1, 2, 3}, where);
  CHECK(contains(message_of<device_error>([&] { x *= 2.0; }), "use float"));
  CHECK(x.to_host() == std::vector<double>{1, 2, 3});

  // A double on the host, a count and a root must not bring doubles into the kernel.
  const vector<float> y({1, -1, 1, 1}, where);
  const double result = 2.0 * mean(y) + norm_2(y);
  // The root may be 3 ulp off, and the division 2.5.
  CHECK(std::abs(result - 3) <= 8 * 0x1p-22F);
}

TEST_CASE_METHOD(imitation, "A device is found by its type, its index or part of its name", "[drivers]") {
  driver.pose_as_gpu();
  const std::vector<device> all = devices();
  CHECK(device::find("0") == all.at(0));
  CHECK(device::find("GPU").is_gpu());
  CHECK(device::find("mItAt").name() == "Imitation");
  for (const std::string& wish : {std::string("cpu"), std::string("accelerator"), std::to_string(all.size())}) {
    CHECK(contains(message_of<device_error>([&] { device::find(wish); }), "0: Imitation (gpu"));
  }
}

}  // namespace kiln::test::platforms

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include <kiln/opencl/api.hpp>

// The test program defines the cl* functions itself, and forwards them to the real runtime. On the way it imitates
// what a CPU runtime hides, and holds Kiln to the limits that it reports.
namespace kiln::test::layer {

enum class platforms : std::uint8_t { real, none, broken_first, only_broken };

struct settings {
  /// Replaces the answer to a query about any device or platform.
  template <class Value>
  requires std::is_trivially_copyable_v<Value>
  void answer(cl_uint query, const Value& value) {
    answers[query].assign(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void answer_text(cl_uint query, const std::string& text) { answers[query] = text + '\0'; }

  /// Makes the device a GPU that the database has only generic rows for, unless `vendor_id` names a maker.
  void pose_as_gpu(cl_uint vendor_id = 1) {
    answer<cl_device_type>(CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU);
    answer(CL_DEVICE_VENDOR_ID, vendor_id);
    answer_text(CL_DEVICE_VENDOR, "Nobody");
    answer_text(CL_DEVICE_NAME, "Imitation");
    answer<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS, 2);
    answer<cl_uint>(0x4000, 0);  // the compute capability, should the real device be NVIDIA's
  }

  std::map<cl_uint, std::string> answers;
  layer::platforms platforms = layer::platforms::real;
  std::size_t kernel_group_limit = SIZE_MAX;  ///< of every built kernel
  std::size_t memory_limit = SIZE_MAX;        ///< of all buffers together
  bool copies_host_pointers = false;          ///< so that only a map brings results back, as on a discrete GPU
  std::string unbuildable;                    ///< a source that holds this fails to build
  std::string unlaunchable;                   ///< the kernels of a source that holds this fail to launch
  std::string idle;                           ///< those of a source that holds this launch, and do nothing

  std::string uncreatable;  ///< the kernels of a source that holds this cannot be created
  /// Stands in for a faulty compiler: the real one gets what this makes of each source.
  std::function<std::string(const std::string&)> miscompile;

  /// Counts down with each call other than a release, and fails the one that makes it zero.
  long calls_until_failure = 0;
  cl_int failure = CL_OUT_OF_RESOURCES;
};

/// What the layer has seen since it was last reset.
struct observations {
  std::map<std::string, long> calls;
  std::string failed_call;
  std::vector<std::string> violations;  ///< things that would crash or corrupt on the device that is imitated
  std::size_t largest_group = 0;
  long refused_builds = 0;
};

// These may be used only while no other thread is in OpenCL.
settings& current();
observations& seen();

/// References that have been created or retained, and not released.
long live_references();

}  // namespace kiln::test::layer

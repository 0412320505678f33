#pragma once

#include <kiln/profiles/device_identity.hpp>

namespace kiln::profiles {

/// About how many float multiply-adds a compute unit starts in a cycle. Makers count units in pieces of very different
/// sizes: Intel's is one vector engine, and NVIDIA's a whole multiprocessor.
inline int lanes_in_unit(const device_report& device) {
  if (device.type != device_type::gpu) return device.native_float_width < 1 ? 1 : device.native_float_width;
  const std::string path = to_string(identify(device));
  if (path.starts_with("intel/")) return path.find("xe2") != std::string::npos ? 16 : 8;
  if (path.starts_with("apple/")) return 128;
  if (!path.starts_with("nvidia/")) return 64;
  const int major = device.compute_major;
  return major == 7 || ((major == 6 || major == 8) && device.compute_minor == 0) ? 64 : 128;
}

/// Mesa's CPU device began as a runner of shaders, and in 22.3 ends a kernel's loops after 65,535 turns in all.
inline bool may_cut_loops(const device_identity& identity) { return identity.device == "llvmpipe"; }

/// PoCL lists Intel's subgroups without their image functions, and its compiler prints when a build fails.
inline bool reads_image_blocks(const device_report& device) {
  return device.platform_name != "Portable Computing Language";
}

/// PoCL on a CPU keeps what it has compiled, and compiles every kernel a second time if it is asked for a binary. From
/// version 3 on, its header of declarations can be left out.
inline bool is_best_built_from_source(const device_report& device) {
  return device.platform_name == "Portable Computing Language" && device.type == device_type::cpu &&
         device.driver_version >= "3" && device.driver_version < "8";
}

/// OpenCL lets a driver hold launches until the queue is flushed. NVIDIA's for Linux starts each at once, and its flush
/// costs nearly as much as a launch.
inline bool holds_launches([[maybe_unused]] const device_report& device) {
#ifdef __linux__
  return device.compute_major == 0;
#else
  return true;
#endif
}

/// NVIDIA reports 256 for every kernel, though its compiler fits each to the group size that it requires.
inline bool is_nominal_group_limit(const device_report& device, std::size_t limit) {
  return device.compute_major != 0 && limit == 256;
}

}  // namespace kiln::profiles

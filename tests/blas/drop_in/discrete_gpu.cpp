// Makes the device look like a GPU with memory of its own, so that a CPU runs the kernels for groups of many items, and
// the drop-in library copies its arguments.

#include "drivers/layer/layer.hpp"

namespace {

const bool imitates = [] {
  kiln::test::layer::settings& device = kiln::test::layer::current();
  device.answer(CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU});
  device.answer(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_FALSE});
  return true;
}();

}  // namespace

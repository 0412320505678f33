// The layer's devices, and the lifetimes of its objects.

#include "state.hpp"

namespace kiln::test::layer {

settings& current() { return shared().chosen; }
observations& seen() { return shared().noted; }

long live_references() {
  long count = 0;
  for (const auto& each : shared().objects) count += each.second.references;
  return count;
}

namespace {

cl_platform_id broken_platform() { return reinterpret_cast<cl_platform_id>(&shared()); }

template <class Function, class Subject>
cl_int query(const char* name, Function* function, Subject subject, cl_uint what, size_t size, void* value,
             size_t* needed) {
  const auto found = current().answers.find(what);
  if (found == current().answers.end()) return forward(name, function, subject, what, size, value, needed);
  if (const cl_int refusal = admit(name); refusal != CL_SUCCESS) return refusal;
  if (needed != nullptr) *needed = found->second.size();
  if (value == nullptr) return CL_SUCCESS;
  if (size < found->second.size()) return CL_INVALID_VALUE;
  found->second.copy(static_cast<char*>(value), size);
  return CL_SUCCESS;
}

template <class Handle>
cl_int retained(cl_int status, Handle handle) {
  if (status == CL_SUCCESS) tracked(handle);
  return status;
}

template <class Handle>
cl_int release(cl_int (*function)(Handle), Handle handle) {
  {
    const guard lock(shared().mutex);
    const auto found = shared().objects.find(handle);
    if (found == shared().objects.end()) return violation("a release without a reference");
    if (--found->second.references == 0) shared().objects.erase(found);
  }
  return function(handle);
}

}  // namespace
}  // namespace kiln::test::layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names in Khronos's header vary by version

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* found, cl_uint* count) {
  using namespace kiln::test::layer;
  const platforms shown = current().platforms;
  if (shown == platforms::real) return KILN_FORWARD(clGetPlatformIDs, room, found, count);
  if (shown == platforms::none) return -1001;
  found[0] = broken_platform();
  *count = 0;
  const cl_int status =
      shown == platforms::only_broken ? CL_SUCCESS : KILN_FORWARD(clGetPlatformIDs, room - 1, found + 1, count);
  ++*count;
  return status;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* found, cl_uint* count) {
  if (platform == kiln::test::layer::broken_platform()) return CL_OUT_OF_HOST_MEMORY;
  return KILN_FORWARD(clGetDeviceIDs, platform, type, room, found, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t size, void* value, size_t* needed) {
  if (platform == kiln::test::layer::broken_platform()) return CL_OUT_OF_HOST_MEMORY;
  return kiln::test::layer::query(__func__, KILN_REAL(clGetPlatformInfo), platform, what, size, value, needed);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void* value, size_t* needed) {
  return kiln::test::layer::query(__func__, KILN_REAL(clGetDeviceInfo), device, what, size, value, needed);
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
  return KILN_CREATE(clCreateContext, status, properties, count, devices, notify, data);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* status) {
  return KILN_CREATE(clCreateCommandQueue, status, context, device, properties);
}

cl_int clRetainContext(cl_context held) {
  return kiln::test::layer::retained(KILN_FORWARD(clRetainContext, held), held);
}
cl_int clRetainCommandQueue(cl_command_queue held) {
  return kiln::test::layer::retained(KILN_FORWARD(clRetainCommandQueue, held), held);
}
cl_int clRetainMemObject(cl_mem held) {
  return kiln::test::layer::retained(KILN_FORWARD(clRetainMemObject, held), held);
}

cl_int clReleaseContext(cl_context held) { return kiln::test::layer::release(KILN_REAL(clReleaseContext), held); }
cl_int clReleaseCommandQueue(cl_command_queue held) {
  return kiln::test::layer::release(KILN_REAL(clReleaseCommandQueue), held);
}
cl_int clReleaseMemObject(cl_mem held) { return kiln::test::layer::release(KILN_REAL(clReleaseMemObject), held); }
cl_int clReleaseProgram(cl_program held) { return kiln::test::layer::release(KILN_REAL(clReleaseProgram), held); }
cl_int clReleaseKernel(cl_kernel held) { return kiln::test::layer::release(KILN_REAL(clReleaseKernel), held); }
cl_int clReleaseEvent(cl_event held) { return kiln::test::layer::release(KILN_REAL(clReleaseEvent), held); }

cl_int clFinish(cl_command_queue queue) { return KILN_FORWARD(clFinish, queue); }
cl_int clFlush(cl_command_queue queue) { return KILN_FORWARD(clFlush, queue); }
cl_int clWaitForEvents(cl_uint count, const cl_event* events) { return KILN_FORWARD(clWaitForEvents, count, events); }

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

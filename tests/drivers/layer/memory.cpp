// The layer's buffers, images and transfers.

#include "state.hpp"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names in Khronos's header vary by version

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
  using namespace kiln::test::layer;
  const guard lock(shared().mutex);
  const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
  char* const first = uses_host ? static_cast<char*>(host) : nullptr;
  std::size_t held = 0;
  for (const auto& each : shared().objects) {
    const object& other = each.second;
    held += other.bytes;
    if (uses_host && other.host != nullptr && other.host < first + bytes && first < other.host + other.bytes) {
      return refused(status, violation("two buffers over the same host memory"));
    }
  }
  if (held + bytes > current().memory_limit) return refused(status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  if (uses_host && current().copies_host_pointers) flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  cl_mem made = KILN_CREATE(clCreateBuffer, status, context, flags, bytes, host);
  if (made != nullptr) shared().objects[made] = {1, bytes, first};
  return made;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                     void* host, cl_int* status) {
  using namespace kiln::test::layer;
  if (claims_version_1_1() || claimed<cl_bool>(CL_DEVICE_IMAGE_SUPPORT, CL_TRUE) == CL_FALSE) {
    return refused(status, violation("a call of clCreateImage, which may be null"));
  }
  if (shape->image_width > claimed(CL_DEVICE_IMAGE2D_MAX_WIDTH, shape->image_width) ||
      shape->image_height > claimed(CL_DEVICE_IMAGE2D_MAX_HEIGHT, shape->image_height)) {
    return refused(status, violation("an image beyond the device's limits"));
  }
  return KILN_CREATE(clCreateImage, status, context, flags, format, shape, host);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, cl_uint waits, const cl_event* events, cl_event* done) {
  using namespace kiln::test::layer;
  if (claims_version_1_1()) return violation("a call of clEnqueueFillBuffer, which may be null");
  return with_event(
      KILN_FORWARD(clEnqueueFillBuffer, queue, buffer, pattern, pattern_bytes, offset, bytes, waits, events, done),
      done);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes, void* to,
                           cl_uint waits, const cl_event* events, cl_event* done) {
  return kiln::test::layer::with_event(
      KILN_FORWARD(clEnqueueReadBuffer, queue, buffer, blocks, offset, bytes, to, waits, events, done), done);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* from, cl_uint waits, const cl_event* events, cl_event* done) {
  return kiln::test::layer::with_event(
      KILN_FORWARD(clEnqueueWriteBuffer, queue, buffer, blocks, offset, bytes, from, waits, events, done), done);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t bytes, cl_uint waits, const cl_event* events, cl_event* done) {
  return kiln::test::layer::with_event(
      KILN_FORWARD(clEnqueueCopyBuffer, queue, from, to, from_offset, to_offset, bytes, waits, events, done), done);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
                         size_t bytes, cl_uint waits, const cl_event* events, cl_event* done, cl_int* status) {
  using namespace kiln::test::layer;
  const guard lock(shared().mutex);
  *status = admit(__func__);
  if (*status != CL_SUCCESS) return nullptr;
  object& memory = shared().objects[buffer];
  void* mapped = nullptr;
  if (memory.host != nullptr && current().copies_host_pointers) {
    mapped = memory.host + offset;
    *status = KILN_REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, bytes, mapped, waits, events, done);
    memory.bytes_to_write_back[mapped] = (flags & CL_MAP_WRITE) != 0 ? bytes : 0;
  } else {
    mapped = KILN_REAL(clEnqueueMapBuffer)(queue, buffer, blocks, flags, offset, bytes, waits, events, done, status);
  }
  if (with_event(*status, done) == CL_SUCCESS) ++memory.maps;
  return mapped;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, cl_uint waits,
                               const cl_event* events, cl_event* done) {
  using namespace kiln::test::layer;
  const guard lock(shared().mutex);
  if (const cl_int refusal = admit(__func__); refusal != CL_SUCCESS) return refusal;
  object& memory = shared().objects[buffer];
  if (memory.maps-- == 0) return violation("an unmap without a map");
  const auto copied = memory.bytes_to_write_back.extract(mapped);
  if (copied.empty())
    return with_event(KILN_REAL(clEnqueueUnmapMemObject)(queue, buffer, mapped, waits, events, done), done);
  if (copied.mapped() == 0) return CL_SUCCESS;
  const auto offset = static_cast<size_t>(static_cast<char*>(mapped) - memory.host);
  return with_event(
      KILN_REAL(clEnqueueWriteBuffer)(queue, buffer, CL_TRUE, offset, copied.mapped(), mapped, waits, events, done),
      done);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

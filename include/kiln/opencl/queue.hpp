#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <kiln/detail/config.hpp>
#include <kiln/opencl/discovery.hpp>
#include <kiln/opencl/handle.hpp>

namespace kiln::opencl {

inline void wait_for(const event& done) {
  cl_event raw = done.get();
  if (raw != nullptr) check(clWaitForEvents(1, &raw), "clWaitForEvents");
}

inline void set_argument(cl_kernel kernel, cl_uint position, std::size_t bytes, const void* value) {
  check(clSetKernelArg(kernel, position, bytes, value), "clSetKernelArg");
}

/// A place in a buffer.
struct location {
  cl_mem memory;
  std::size_t offset;
};

/// A buffer of someone else's, seen through its parent if it is a sub-buffer, so that aliases have one identity.
struct foreign_buffer {
  buffer root;
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  std::size_t offset = 0;
  std::size_t bytes = 0;

  explicit foreign_buffer(cl_mem memory) {
    const auto ask = [memory](cl_mem_info what, std::size_t size, void* answer) {
      check(clGetMemObjectInfo(memory, what, size, answer, nullptr), "clGetMemObjectInfo");
    };
    cl_mem parent = nullptr;
    cl_mem_object_type type = 0;
    ask(CL_MEM_TYPE, sizeof type, &type);
    if (type != CL_MEM_OBJECT_BUFFER) throw device_error("only a buffer can be adopted, and this cl_mem is not one");
    ask(CL_MEM_CONTEXT, sizeof(cl_context), &context);
    ask(CL_MEM_FLAGS, sizeof flags, &flags);
    ask(CL_MEM_SIZE, sizeof bytes, &bytes);
    ask(CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent);
    if (parent != nullptr) ask(CL_MEM_OFFSET, sizeof offset, &offset);
    check(clRetainMemObject(parent != nullptr ? parent : memory), "clRetainMemObject");
    root = buffer(parent != nullptr ? parent : memory);
  }
};

/// An in-order command queue, with its context.
class queue {
 public:
  explicit queue(cl_device_id device) : device_(device) {
    const auto platform = reinterpret_cast<cl_context_properties>(value_of<cl_platform_id>(device, CL_DEVICE_PLATFORM));
    const std::array<cl_context_properties, 3> properties{CL_CONTEXT_PLATFORM, platform, 0};
    cl_int status = CL_SUCCESS;
    context_ = handle<cl_context>(clCreateContext(properties.data(), 1, &device_, nullptr, nullptr, &status));
    check(status, "clCreateContext");
    create_queue();
  }

  /// Shares a context that other code made. A null `device` stands for its first.
  queue(cl_context adopted, cl_device_id device) : device_(device) {
    std::array<cl_device_id, 256> devices{};
    check(clGetContextInfo(adopted, CL_CONTEXT_DEVICES, sizeof devices, devices.data(), nullptr), "clGetContextInfo");
    if (device == nullptr) device_ = devices[0];
    share_context(adopted);
    create_queue();
  }

  /// Shares a queue that other code made.
  explicit queue(cl_command_queue adopted) {
    const auto ask = [adopted](cl_command_queue_info what, std::size_t size, void* answer) {
      check(clGetCommandQueueInfo(adopted, what, size, answer, nullptr), "clGetCommandQueueInfo");
    };
    cl_command_queue_properties properties = 0;
    cl_context its_context = nullptr;
    ask(CL_QUEUE_PROPERTIES, sizeof properties, &properties);
    ask(CL_QUEUE_CONTEXT, sizeof(cl_context), &its_context);
    ask(CL_QUEUE_DEVICE, sizeof(cl_device_id), &device_);
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw device_error(
          "an out-of-order queue cannot be adopted: create one without CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
    }
    share_context(its_context);
    check(clRetainCommandQueue(adopted), "clRetainCommandQueue");
    queue_ = handle<cl_command_queue>(adopted);
  }

  cl_device_id device() const { return device_; }
  cl_context context() const { return context_.get(); }
  cl_command_queue get() const { return queue_.get(); }

  buffer create_buffer(cl_mem_flags flags, std::size_t bytes, void* host = nullptr) const {
    cl_int status = CL_SUCCESS;
    buffer created(clCreateBuffer(context(), flags, bytes, host, &status));
    check(status, "clCreateBuffer");
    return created;
  }

  /// Needs OpenCL 1.2. Each channel is a float.
  buffer create_image(std::size_t width, std::size_t height, cl_channel_order channels) const {
    const cl_image_format format{channels, CL_FLOAT};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = width;
    shape.image_height = height;
    cl_int status = CL_SUCCESS;
    buffer created(clCreateImage(context(), CL_MEM_READ_WRITE, &format, &shape, nullptr, &status));
    check(status, "clCreateImage");
    return created;
  }

  void finish() const { check(clFinish(get()), "clFinish"); }
  /// For destructors, which have no one to tell of a failure.
  void try_finish() const noexcept { clFinish(get()); }
  void flush() const { check(clFlush(get()), "clFlush"); }

  /// The transfers wait unless they are given an event to fill.
  void write(location to, const void* from, std::size_t bytes, event* done = nullptr) const {
    cl_event raw = nullptr;
    check(clEnqueueWriteBuffer(get(), to.memory, done == nullptr ? CL_TRUE : CL_FALSE, to.offset, bytes, from, 0,
                               nullptr, done == nullptr ? nullptr : &raw),
          "clEnqueueWriteBuffer");
    if (done != nullptr) *done = event(raw);
  }

  void read(location from, void* to, std::size_t bytes, event* done = nullptr) const {
    cl_event raw = nullptr;
    check(clEnqueueReadBuffer(get(), from.memory, done == nullptr ? CL_TRUE : CL_FALSE, from.offset, bytes, to, 0,
                              nullptr, done == nullptr ? nullptr : &raw),
          "clEnqueueReadBuffer");
    if (done != nullptr) *done = event(raw);
  }

  void copy(location from, location to, std::size_t bytes) const {
    check(clEnqueueCopyBuffer(get(), from.memory, to.memory, from.offset, to.offset, bytes, 0, nullptr, nullptr),
          "clEnqueueCopyBuffer");
  }

  /// Needs OpenCL 1.2. The offset and `bytes` are multiples of `pattern_bytes`.
  void fill(location to, const void* pattern, std::size_t pattern_bytes, std::size_t bytes) const {
    check(clEnqueueFillBuffer(get(), to.memory, pattern, pattern_bytes, to.offset, bytes, 0, nullptr, nullptr),
          "clEnqueueFillBuffer");
  }

  void* map(location from, std::size_t bytes, cl_map_flags flags) const {
    cl_int status = CL_SUCCESS;
    void* const host =
        clEnqueueMapBuffer(get(), from.memory, CL_TRUE, flags, from.offset, bytes, 0, nullptr, nullptr, &status);
    check(status, "clEnqueueMapBuffer");
    return host;
  }

  /// Does not wait, so the address may not be read yet. Null on a failure.
  void* try_start_map(cl_mem memory, std::size_t bytes) const noexcept {
    cl_int status = CL_SUCCESS;
    return clEnqueueMapBuffer(get(), memory, CL_FALSE, CL_MAP_READ, 0, bytes, 0, nullptr, nullptr, &status);
  }

  cl_int try_unmap(cl_mem memory, void* host) const noexcept {
    return clEnqueueUnmapMemObject(get(), memory, host, 0, nullptr, nullptr);
  }
  void unmap(cl_mem memory, void* host) const { check(try_unmap(memory, host), "clEnqueueUnmapMemObject"); }

  /// The second dimension runs over `count` members of a batch, from `first` on.
  cl_int try_launch(cl_kernel kernel, std::size_t groups, std::size_t group_size, std::size_t first, std::size_t count,
                    cl_event* done) const {
    const std::array<std::size_t, 2> offset{0, first}, items{groups * group_size, count}, group{group_size, 1};
    return clEnqueueNDRangeKernel(get(), kernel, first + count > 1 ? 2 : 1, first == 0 ? nullptr : offset.data(),
                                  items.data(), group.data(), 0, nullptr, done);
  }

 private:
  void share_context(cl_context adopted) {
    check(clRetainContext(adopted), "clRetainContext");
    context_ = handle<cl_context>(adopted);
  }

  void create_queue() {
    cl_int status = CL_SUCCESS;
    KILN_ALLOW_DEPRECATED
    queue_ = handle<cl_command_queue>(clCreateCommandQueue(context(), device_, 0, &status));
    KILN_END_ALLOW_DEPRECATED
    check(status, "clCreateCommandQueue");
  }

  cl_device_id device_ = nullptr;
  handle<cl_context> context_;
  handle<cl_command_queue> queue_;
};

}  // namespace kiln::opencl

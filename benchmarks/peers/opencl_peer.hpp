#pragma once

#include <cstddef>

#include <kiln/opencl/status.hpp>

#include "compare/peer.hpp"

namespace kiln::bench {

/// A library that runs on Kiln's own queue.
class opencl_peer : public peer {
 public:
  explicit opencl_peer(const context& where) : where_(where), queue_(where.native_queue()) {}

  /// Zeros, since some libraries read a result that they are told to overwrite.
  array allocate(std::size_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem memory = clCreateBuffer(where_.native_context(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
    opencl::check(status, "clCreateBuffer");
    const cl_ushort zero = 0;
    opencl::check(clEnqueueFillBuffer(queue_, memory, &zero, sizeof zero, 0, bytes, 0, nullptr, nullptr),
                  "clEnqueueFillBuffer");
    return {memory, clReleaseMemObject};
  }

  void write(const array& to, const void* from, std::size_t bytes) override {
    opencl::check(clEnqueueWriteBuffer(queue_, buffer(to.get()), CL_TRUE, 0, bytes, from, 0, nullptr, nullptr),
                  "clEnqueueWriteBuffer");
  }

  void read(const array& from, void* to, std::size_t bytes) override {
    opencl::check(clEnqueueReadBuffer(queue_, buffer(from.get()), CL_TRUE, 0, bytes, to, 0, nullptr, nullptr),
                  "clEnqueueReadBuffer");
  }

  void wait() override { where_.finish(); }

 protected:
  static cl_mem buffer(void* memory) { return static_cast<cl_mem>(memory); }
  static std::size_t count(int size) { return static_cast<std::size_t>(size); }

  context where_;
  cl_command_queue queue_;
};

}  // namespace kiln::bench

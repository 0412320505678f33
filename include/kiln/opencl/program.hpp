#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <kiln/detail/list.hpp>
#include <kiln/opencl/build_log.hpp>
#include <kiln/opencl/queue.hpp>

namespace kiln::opencl {

/// A program that has been built for one device.
class program {
 public:
  /// Throws build_error if the compiler rejects the source.
  static program from_source(const queue& target, const std::string& source, const std::string& options) {
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    program created(clCreateProgramWithSource(target.context(), 1, &text, nullptr, &status), target.device());
    check(status, "clCreateProgramWithSource");
    created.build(options, source);
    return created;
  }

  /// `source` is only for the error.
  static program from_binary(const queue& target, const std::string& binary, const std::string& options,
                             const std::string& source) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t length = binary.size();
    cl_device_id device = target.device();
    cl_int status = CL_SUCCESS;
    program created(clCreateProgramWithBinary(target.context(), 1, &device, &length, &bytes, nullptr, &status), device);
    check(status, "clCreateProgramWithBinary");
    created.build(options, source);
    return created;
  }

  /// Empty if the driver offers none.
  std::string binary() const {
    // A program from source belongs to every device of its context, and an adopted context may have several.
    cl_uint count = 0;
    ask(CL_PROGRAM_NUM_DEVICES, sizeof count, &count);
    detail::list<cl_device_id> devices(count);
    detail::list<std::size_t> sizes(count);
    ask(CL_PROGRAM_DEVICES, count * sizeof(cl_device_id), devices.begin());
    ask(CL_PROGRAM_BINARY_SIZES, count * sizeof(std::size_t), sizes.begin());
    std::string bytes;
    detail::list<char*> destinations(count);
    for (std::size_t d = 0; d < count; ++d) {
      if (devices[d] != device_) continue;
      bytes.resize(sizes[d]);
      destinations[d] = bytes.data();
    }
    if (!bytes.empty()) ask(CL_PROGRAM_BINARIES, count * sizeof(char*), destinations.begin());
    return bytes;
  }

  std::string log() const {
    std::size_t bytes = 0;
    if (clGetProgramBuildInfo(program_.get(), device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &bytes) != CL_SUCCESS)
      return {};
    std::string text(bytes + 1, '\0');
    clGetProgramBuildInfo(program_.get(), device_, CL_PROGRAM_BUILD_LOG, text.size(), text.data(), nullptr);
    return text.substr(0, text.find('\0'));
  }

  handle<cl_kernel> create_kernel(const std::string& name) const {
    cl_int status = CL_SUCCESS;
    handle<cl_kernel> created(clCreateKernel(program_.get(), name.c_str(), &status));
    check(status, "clCreateKernel");
    return created;
  }

  std::size_t max_group_size(cl_kernel kernel) const {
    std::size_t items = 0;
    check(clGetKernelWorkGroupInfo(kernel, device_, CL_KERNEL_WORK_GROUP_SIZE, sizeof items, &items, nullptr),
          "clGetKernelWorkGroupInfo");
    return items;
  }

 private:
  program(cl_program created, cl_device_id device) : program_(created), device_(device) {}

  void ask(cl_program_info what, std::size_t size, void* answer) const {
    check(clGetProgramInfo(program_.get(), what, size, answer, nullptr), "clGetProgramInfo");
  }

  void build(const std::string& options, const std::string& source) const {
    const cl_int status = clBuildProgram(program_.get(), 1, &device_, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY)
      throw build_error(with_named_lines(log(), source), source);
    check(status, "clBuildProgram");
  }

  handle<cl_program> program_;
  cl_device_id device_;
};

}  // namespace kiln::opencl

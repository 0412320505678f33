#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <kiln/opencl/queue.hpp>
#include <kiln/runtime/device_choice.hpp>
#include <kiln/runtime/process.hpp>
#include <kiln/runtime/status_word.hpp>
#include <kiln/types/activity.hpp>

namespace kiln::runtime {

/// Consecutive members of a batch.
struct batch_range {
  std::int64_t first = 0;
  std::int64_t count = 1;
};

/// The connection to one device: what it is, its queue, and what has gone through that.
class device_queue {
 public:
  KILN_COLD explicit device_queue(opencl::queue opened)
      : device(opencl::describe(opened.device())), queue(std::move(opened)) {
    opencl::require_usable(device.id);
    live_queues::instance().add(queue);
  }
  device_queue(const device_queue&) = delete;
  device_queue& operator=(const device_queue&) = delete;
  KILN_COLD ~device_queue() {
    if (opencl::drivers_usable()) queue.try_finish();
    live_queues::instance().remove(queue);
  }

  opencl::buffer create_buffer(std::int64_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr) {
    if (static_cast<std::uint64_t>(bytes) > device.max_allocation_bytes) refuse_size(bytes);
    ++counts.buffers;
    opencl::buffer made = queue.create_buffer(flags, static_cast<std::size_t>(bytes), host);
    if (host == nullptr) ask_for_huge_pages(made.get(), static_cast<std::size_t>(bytes));
    return made;
  }

  /// A launch that fails has not begun.
  void launch(cl_kernel kernel, std::int64_t groups, int group_size, batch_range members = {}) {
    // The host may run only so far ahead, or queued commands would fill its memory.
    constexpr std::uint64_t launches_ahead = 1024;
    const bool is_milestone = counts.kernels % launches_ahead == launches_ahead - 1;
    if (is_milestone) opencl::wait_for(opencl::event(std::move(milestone_)));
    cl_event reached = nullptr;
    opencl::check(queue.try_launch(kernel, static_cast<std::size_t>(groups), static_cast<std::size_t>(group_size),
                                   static_cast<std::size_t>(members.first), static_cast<std::size_t>(members.count),
                                   is_milestone ? &reached : nullptr),
                  "clEnqueueNDRangeKernel");
    if (is_milestone) milestone_ = opencl::event(reached);
    ++counts.kernels;
  }

  /// Lets the device start on what is queued, while the host goes on.
  void submit() const {
    if (holds_launches_) queue.flush();
  }

  /// Keeps a failure that has no caller to go to, as in a destructor, for the next wait. The first is kept.
  void defer_failure(std::exception_ptr failure) noexcept {
    if (deferred_ == nullptr) deferred_ = std::move(failure);
  }

  /// Every call that waits ends with this. It throws a deferred failure, or a fault that a kernel reported, once.
  void raise_deferred() {
    if (deferred_ != nullptr) std::rethrow_exception(std::exchange(deferred_, nullptr));
    status.raise();
  }

  /// For when even the simplest kernel for some `work` gets a known answer wrong.
  [[noreturn]] KILN_COLD void refuse_driver(std::string_view work) const {
    throw device_error(detail::concat({"the driver ", device.platform_name, " ", device.driver_version, " of ",
                                       device.name, " gives wrong results for ", work, ", even in its simplest form",
                                       "; update the driver, or choose another device with KILN_DEVICE"}));
  }

  const opencl::device_info device;
  const opencl::queue queue;
  status_word status{queue};
  activity counts;
  std::int64_t statements = 0;  ///< how many have been submitted, by which a fault names its own

 private:
  /// A CPU's buffers are ordinary memory, and with small pages its kernels wait on the translation of addresses.
  KILN_COLD void ask_for_huge_pages([[maybe_unused]] cl_mem memory, [[maybe_unused]] std::size_t bytes) const {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = std::size_t{2} << 20;
    if (device.type != CL_DEVICE_TYPE_CPU || !device.shares_host_memory || bytes < 2 * page) return;
    void* const start = queue.try_start_map(memory, bytes);
    if (start == nullptr) return;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % page;
    madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
    queue.unmap(memory, start);
#endif
  }

  [[noreturn]] KILN_COLD void refuse_size(std::int64_t bytes) const {
    throw device_error(detail::concat({"an array of ", bytes, " bytes is more than ", device.name,
                                       " can allocate at once (", device.max_allocation_bytes,
                                       ", its CL_DEVICE_MAX_MEM_ALLOC_SIZE); split it, or use another device"}));
  }

  bool holds_launches_ = profiles::holds_launches(report_of(device));
  opencl::event milestone_;
  std::exception_ptr deferred_;
};

}  // namespace kiln::runtime

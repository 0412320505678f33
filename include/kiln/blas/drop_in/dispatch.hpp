#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include <kiln/blas/drop_in/rank_device.hpp>

// The state of the process: which calls the device takes, and how many went where.
namespace kiln::detail::blas::drop_in {

/// As the log has it. Each library that takes calls defines it.
extern const char* const library_name;

/// What a call costs. Levels 1 and 2 do too little with each element ever to repay moving it.
struct workload {
  double multiply_adds = 0;
  double elements_moved = 0;
};

class dispatch {
 public:
  /// Never destroyed, since the destructors of other globals may still call the BLAS.
  static dispatch& instance() {
    static auto* const only = new dispatch;
    return *only;
  }

  bool prefers_device(const workload& work) const {
    // The arithmetic on each element that matches the time to move it, for a few cores against a PCIe bus.
    constexpr double least_intensity = 64;
    if (!may_use_device()) return false;
    return always_ || (work.multiply_adds >= least_work_ &&
                       work.multiply_adds >= least_intensity * work.elements_moved && work.multiply_adds > 0);
  }

  bool is_forked() const { return forked_; }
  bool may_use_device() const { return !forked_ && !never_; }

  /// Null, with `no_device()` as the reason, if it cannot be opened.
  const context* device() {
    static const context* const opened = open_device();
    return opened;
  }
  const std::string& no_device() const { return no_device_; }

  // Threads that make many small calls would contend for the counter, so it counts only for the log.
  void count_host_call() {
    if (logs_) host_calls_.fetch_add(1, std::memory_order_relaxed);
  }
  void count_device_call() { device_calls_.fetch_add(1, std::memory_order_relaxed); }
  std::uint64_t device_calls() const { return device_calls_; }

  void report() const {
    runtime::log({library_name, ": ", device_calls_.load(), " calls ran on the device and ", host_calls_.load(),
                  " on the host"});
  }

 private:
  dispatch() : logs_(runtime::variable("KILN_LOG") == "1") {
    const std::string wish = runtime::variable("KILN_BLAS_OFFLOAD");
    always_ = wish == "always";
    never_ = wish == "never";
    if (!wish.empty() && wish.find_first_not_of("0123456789") == std::string::npos) {
      const double side = std::strtod(wish.c_str(), nullptr);
      least_work_ = side * side * side;
    } else if (!wish.empty() && !always_ && !never_) {
      std::fprintf(stderr, "kiln: KILN_BLAS_OFFLOAD=%s is ignored; it takes always, never or a size\n", wish.c_str());
    }
    pthread_atfork(nullptr, nullptr, [] {
      instance().forked_ = true;
      instance().device_calls_ = instance().host_calls_ = 0;
    });
  }

  const context* open_device() {
    try {
      auto* const opened = new context(device_of_rank());
      opened->set_accuracy(accuracy::strict);
      return opened;
    } catch (const std::exception& failure) {
      no_device_ = failure.what();
      // Only a user who asked for a device needs to hear that there is none.
      if (logs_ || always_ || !runtime::variable("KILN_DEVICE").empty()) {
        std::fprintf(stderr, "kiln: %s cannot use a device: %s\n", library_name, failure.what());
      }
      return nullptr;
    }
  }

  bool logs_;
  bool always_ = false;
  bool never_ = false;
  bool forked_ = false;
  double least_work_ = 512.0 * 512 * 512;
  std::string no_device_;
  std::atomic<std::uint64_t> device_calls_ = 0;
  std::atomic<std::uint64_t> host_calls_ = 0;
};

/// A library makes one at load, so that a fork is seen even if it comes before the first call.
struct lifetime {
  lifetime() { dispatch::instance(); }
  ~lifetime() { dispatch::instance().report(); }
};

}  // namespace kiln::detail::blas::drop_in

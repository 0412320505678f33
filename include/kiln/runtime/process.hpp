#pragma once

#ifdef _WIN32
#include <boost/winapi/dll.hpp>
#else
#include <dlfcn.h>
#include <pthread.h>
#endif

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/opencl/queue.hpp>

#ifdef _WIN32
// Boost.WinAPI lacks this one.
extern "C" BOOST_SYMBOL_IMPORT boost::winapi::BOOL_ BOOST_WINAPI_WINAPI_CC GetModuleHandleExW(boost::winapi::DWORD_,
                                                                                              boost::winapi::LPCWSTR_,
                                                                                              boost::winapi::HMODULE_*);
#endif

namespace kiln::runtime {

[[noreturn]] inline void refuse_unusable_drivers() {
  throw device_error(
      opencl::drivers == opencl::driver_state::forked
          ? "OpenCL cannot be used in the child of a fork once the parent has used it; fork first, or call exec"
          : "the process is exiting and its OpenCL driver may be gone; finish the work before main returns");
}

/// The queues of all contexts. A driver that is still working when the process exits has its own globals destroyed
/// under it, so they are drained first.
class live_queues {
 public:
  /// Never destroyed, since contexts may outlive every other global.
  KILN_PROCESS_WIDE static live_queues& instance() {
    static auto* const only = new live_queues;
    return *only;
  }

  void add(const opencl::queue& added) {
    const std::lock_guard lock(mutex_);
    queues_.push_back(&added);
  }

  void remove(const opencl::queue& removed) {
    if (opencl::drivers == opencl::driver_state::forked) return;
    const std::lock_guard lock(mutex_);
    queues_.remove(&removed);
  }

  void finish() noexcept {
    if (!opencl::drivers_usable()) return;
    const std::lock_guard lock(mutex_);
    for (const opencl::queue* const each : queues_) each->try_finish();
    drained_by = std::this_thread::get_id();
  }

  /// The thread that last called `finish`, if no statement has run since.
  std::atomic<std::thread::id> drained_by;

 private:
  live_queues() {
    // Handlers run in reverse order, so this one, registered after the driver was loaded, precedes the driver's.
    std::atexit([] {
      // A needless call is not harmless: by now the driver's thread-local objects are gone.
      if (instance().drained_by != std::this_thread::get_id()) instance().finish();
      opencl::drivers = opencl::driver_state::exiting;
    });
  }

  std::mutex mutex_;
  detail::list<const opencl::queue*> queues_;
};

/// A driver may create globals at any time, and those are destroyed before an earlier exit handler runs. Only the
/// destructor of a thread-local object is sure to come before all of them.
inline void drain_when_thread_ends() {
  struct drain {
    ~drain() { live_queues::instance().finish(); }
  };
  static thread_local const drain guard;
  live_queues::instance().drained_by.store({}, std::memory_order_relaxed);
}

/// Takes a reference to the shared library that holds `object`, if one does, and never gives it up.
inline bool keep_loaded(const void* object) {
#ifdef _WIN32
  constexpr boost::winapi::DWORD_ pin = 1, from_address = 4;
  boost::winapi::HMODULE_ library = nullptr;
  return GetModuleHandleExW(pin | from_address, static_cast<const wchar_t*>(object), &library) != 0;
#else
  Dl_info library{};
  return dladdr(object, &library) != 0 && dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD) != nullptr;
#endif
}

/// A context's caches point into the code of each library that has filled them, so none of those may be unloaded.
KILN_PER_LIBRARY inline const bool stays_loaded = keep_loaded(&stays_loaded);

/// Call before the first OpenCL call.
inline void watch_for_fork() {
#ifndef _WIN32
  static const int registered =
      pthread_atfork(nullptr, nullptr, [] { opencl::drivers = opencl::driver_state::forked; });
  static_cast<void>(registered);
#endif
  if (!opencl::drivers_usable()) refuse_unusable_drivers();
}

}  // namespace kiln::runtime

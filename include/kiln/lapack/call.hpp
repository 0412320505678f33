#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/blas/drop_in/dispatch.hpp>
#include <kiln/blas/drop_in/parameters.hpp>
#include <kiln/lapack/host_lapack.hpp>
#include <kiln/lapack/transfers.hpp>

namespace kiln::detail::lapack {

using blas::drop_in::capital;
using blas::drop_in::dispatch;
using blas::drop_in::integer;
using blas::drop_in::workload;

inline bool is_one_of(const char* option, std::string_view letters) {
  return letters.find(capital(*option)) != std::string_view::npos;
}

inline bool has_room(std::int64_t leading, std::int64_t rows) { return leading >= std::max<std::int64_t>(rows, 1); }

/// One call of an exported routine, which checks its arguments and then either runs or leaves the call to the host.
class call {
 public:
  struct condition {
    int position;
    bool holds;
  };

  /// An array of the caller's to work in. The device needs none, but the host's library may take over.
  struct workspace {
    void* data;
    const int* length;  ///< null for one that this type's routine does not have
    element_type type;
    std::int64_t least;
    int position;
  };

  call(const char* symbol, element_type elements, bool has_host, int* info)
      : type(elements), symbol_(symbol), has_host_(has_host), info_(info) {
    *info = 0;
  }

  /// Reports the first argument that is not valid, or answers a query for the sizes of the workspaces. It returns
  /// false if there is work to do.
  bool settles(std::initializer_list<condition> arguments, std::initializer_list<workspace> rooms = {}) {
    for (const condition& each : arguments) {
      if (!each.holds) return report(each.position);
    }
    bool is_query = false;
    for (const workspace& each : rooms) is_query = is_query || (each.length != nullptr && *each.length == -1);
    for (const workspace& each : rooms) {
      if (each.length == nullptr) continue;
      if (!is_query && *each.length < each.least) return report(each.position);
      // Rounded up, since a float may not hold it.
      const bool is_rounded = ir::real_type(each.type) == element_type::float32 && each.least > (1 << 24);
      ir::encode(static_cast<double>(each.least) * (is_rounded ? 1 + 0x1p-23 : 1), each.type,
                 static_cast<char*>(each.data));
    }
    goes_to_host = is_query && has_host_;
    return is_query;
  }

  /// Runs `action`, which returns `info`, on the device, unless the host should take the call.
  void offload(const workload& work, const std::function<std::int64_t(transfers&)>& action) noexcept {
    dispatch& process = dispatch::instance();
    if (!has_host_ || process.prefers_device(work)) {
      // A driver's compiler raises floating-point flags, which programs trap or warn of.
      std::fenv_t flags;
      std::feholdexcept(&flags);
      run(process, action);
      std::fesetenv(&flags);
    } else {
      goes_to_host = true;
    }
    if (goes_to_host) process.count_host_call();
  }

  const element_type type;
  bool goes_to_host = false;

 private:
  void run(dispatch& process, const std::function<std::int64_t(transfers&)>& action) noexcept {
    try {
      if (process.is_forked()) throw error("a forked process cannot use the device");
      const context* const where = process.device();
      if (where == nullptr) throw error(process.no_device());
      transfers stay(*where, type);
      *info_ = static_cast<int>(action(stay));
      stay.deliver();
      process.count_device_call();
    } catch (const std::exception& failure) {
      runtime::log({"lapack: ", symbol_, " failed on the device: ", failure.what()});
      goes_to_host = has_host_;
      if (has_host_) return;
      *info_ = 1;  // the iteration has not converged
      if (dynamic_cast<const numerical_error*>(&failure) != nullptr) return;
      std::fprintf(stderr, "kiln: %s failed, and there is no host LAPACK to take over: %s\n", symbol_, failure.what());
      std::abort();
    }
  }

  /// Through the program's own `xerbla_`, or its libraries'.
  bool report(int position) const {
    *info_ = -position;
    std::string name(symbol_);
    name.pop_back();
    std::transform(name.begin(), name.end(), name.begin(), capital);
    name.resize(std::max<std::size_t>(name.size(), 6), ' ');
    if (void* const handler = dlsym(RTLD_DEFAULT, "xerbla_")) {
      reinterpret_cast<void (*)(const char*, const int*, std::size_t)>(handler)(name.data(), &position, name.size());
    } else {
      std::fprintf(stderr, "Parameter %d to routine %s was incorrect\n", position, name.c_str());
    }
    return true;
  }

  const char* symbol_;
  bool has_host_;
  int* info_;
};

/// Of a routine that takes `share` times rows cols min(rows, cols) multiply-adds, and moves its matrix both ways.
inline workload work_on(std::int64_t rows, std::int64_t cols, double share, std::int64_t sides = 0) {
  const auto m = static_cast<double>(rows), n = static_cast<double>(cols), k = static_cast<double>(sides);
  return {share * m * n * std::min(m, n) + m * n * k, 2 * m * (n + k)};
}

}  // namespace kiln::detail::lapack

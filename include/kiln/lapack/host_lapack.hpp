#pragma once

#include <dlfcn.h>

#include <cstdio>
#include <string>

#include <kiln/runtime/environment.hpp>

namespace kiln::detail::lapack {

/// The LAPACK on the host, for the calls that the device does not take.
class host_lapack {
 public:
  /// Null if there is no host LAPACK, or if it lacks the routine.
  static void* find(const char* symbol) {
    static void* const library = choose();
    return library == nullptr ? nullptr : dlsym(library, symbol);
  }

 private:
  static void* choose() {
    const std::string own = runtime::variable("KILN_LAPACK_HOST");
    const std::string named = own.empty() ? runtime::variable("KILN_BLAS_HOST") : own;
    if (named == "none") return nullptr;
    if (void* const library = named.empty() ? nullptr : open(named.c_str())) return library;
    if (!own.empty())
      std::fprintf(stderr, "kiln: KILN_LAPACK_HOST=%s is not a host LAPACK that can be loaded\n", own.c_str());
    // First the one that the program would have used without Kiln. A module that was loaded at run time, as NumPy's
    // are, keeps its libraries out of that search, so they are then tried by name.
    Dl_info next{};
    const void* const routine = dlsym(RTLD_NEXT, "dgesdd_");
    const bool has_next = routine != nullptr && dladdr(routine, &next) != 0;
    for (const char* const name :
         {has_next ? next.dli_fname : "liblapack.so.3", "liblapack.so.3", "libopenblas.so.0"}) {
      if (void* const library = open(name)) return library;
    }
    runtime::log({"lapack: there is no host LAPACK, so the device takes every call"});
    return nullptr;
  }

  static void* open(const char* name) {
    void* const library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) return nullptr;
    if (dlsym(library, "dgesdd_") == nullptr || dlsym(library, "kiln_lapack_calls") != nullptr) {
      dlclose(library);
      return nullptr;
    }
    runtime::log({"lapack: the host LAPACK is ", name});
    return library;
  }
};

}  // namespace kiln::detail::lapack

#pragma once

#include <cstdlib>
#include <string>

#include <kiln/runtime/environment.hpp>

namespace kiln::tools {

/// An empty value counts as none.
inline void set_variable(const char* name, const std::string& value) {
#ifdef _WIN32
  _wputenv_s(io::path_of(name).c_str(), io::path_of(value).c_str());
#else
  setenv(name, value.c_str(), 1);
#endif
}

/// Leaves a value of the user's as it is.
inline void default_variable(const char* name, const std::string& value) {
  if (runtime::variable(name).empty()) set_variable(name, value);
}

}  // namespace kiln::tools

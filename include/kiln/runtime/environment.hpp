#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include <kiln/detail/config.hpp>
#include <kiln/detail/text.hpp>
#include <kiln/io/path.hpp>

namespace kiln::runtime {

using detail::concat;

/// Empty if the variable is not set. On Windows it is UTF-8, as a path is.
inline std::string variable(const char* name) {
#ifdef _WIN32
  KILN_ALLOW_DEPRECATED
  const wchar_t* const value = _wgetenv(io::path_of(name).c_str());
  KILN_END_ALLOW_DEPRECATED
  return value == nullptr ? "" : io::text_of(value);
#else
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
#endif
}

inline void log(std::initializer_list<detail::piece> pieces) {
  if (variable("KILN_LOG") == "1") std::fprintf(stderr, "kiln: %s\n", concat(pieces).c_str());
}

enum class user_files : std::uint8_t { settings, caches };

/// Kiln's folder where the system keeps such files; empty if the user has no home.
inline std::string user_folder(user_files kept) {
  const bool is_cache = kept == user_files::caches;
#ifdef _WIN32
  const std::string base = variable(is_cache ? "LOCALAPPDATA" : "APPDATA");
  return base.empty() ? base : concat({base, "/kiln"});
#else
  if (const std::string base = variable(is_cache ? "XDG_CACHE_HOME" : "XDG_CONFIG_HOME"); base.starts_with('/'))
    return concat({base, "/kiln"});
  const std::string home = variable("HOME");
  return home.empty() ? home : concat({home, is_cache ? "/.cache" : "/.config", "/kiln"});
#endif
}

/// Where the tuner leaves profiles that every context loads unasked.
inline std::string user_profile_folder() {
  const std::string folder = user_folder(user_files::settings);
  return folder.empty() ? folder : concat({folder, "/profiles"});
}

/// Empty if there is to be no disk cache.
inline std::string cache_folder() {
  const std::string chosen = variable("KILN_CACHE_DIR");
  if (chosen.empty()) return user_folder(user_files::caches);
  return chosen == "off" ? "" : chosen;
}

}  // namespace kiln::runtime

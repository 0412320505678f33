#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include <kiln/types/error.hpp>

// Kiln holds a path as a string. On Windows that is UTF-8, whatever the code page; elsewhere it is any bytes.
namespace kiln::io {

/// Throws io_error.
inline std::filesystem::path path_of(const std::string& text) try {
  return std::u8string(text.begin(), text.end());
} catch (const std::system_error&) {
  throw io_error(text, 0, "the name is not UTF-8; pass a std::filesystem::path");
}

inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace kiln::io

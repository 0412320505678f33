#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

#include <kiln/detail/ascii.hpp>
#include <kiln/io/path.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io {

/// In order, the paths in `folder` whose names start with `prefix` and end, in any case, with the lower-case
/// `extension`. Hidden files are left out: they are editors' locks and macOS's resource forks. Throws io_error.
inline std::set<std::string> list_files(const std::string& folder, std::string_view extension,
                                        std::string_view prefix = {}) {
  std::set<std::string> files;
  std::error_code failure;
  for (std::filesystem::directory_iterator next(path_of(folder), failure), end; !failure && next != end;
       next.increment(failure)) {
    const std::string name = text_of(next->path().filename());
    if (!name.starts_with('.') && name.starts_with(prefix) && detail::lower_case(name).ends_with(extension)) {
      files.insert(text_of(next->path()));
    }
  }
  if (failure) throw io_error(folder, 0, detail::concat({"cannot be listed: ", failure.message()}));
  return files;
}

}  // namespace kiln::io

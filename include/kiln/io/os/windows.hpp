#pragma once

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>

// These declare what they need without <windows.h>, whose macros a user may not want.
#include <boost/winapi/error_codes.hpp>
#include <boost/winapi/file_management.hpp>
#include <boost/winapi/get_last_error.hpp>

namespace kiln::io::os {

/// Windows replaces no file that is open, and reports that as it does a lack of permission.
inline constexpr const char* is_held = "a program has it open, or it is protected";

inline std::FILE* open_to_read(const std::filesystem::path& path) { return _wfsopen(path.c_str(), L"rbN", _SH_DENYNO); }

inline std::FILE* open_to_append(const std::filesystem::path& path) {
  return _wfsopen(path.c_str(), L"abN", _SH_DENYNO);
}

/// The file takes the access list of its folder.
inline std::FILE* create_new(const std::filesystem::path& path, std::filesystem::perms /*permissions*/) {
  int file = -1;
  const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
  if (_wsopen_s(&file, path.c_str(), flags, _SH_DENYNO, _S_IREAD | _S_IWRITE) != 0) return nullptr;
  std::FILE* const stream = _fdopen(file, "wb");
  if (stream == nullptr) _close(file);
  return stream;
}

inline std::FILE* open_directly(const std::filesystem::path& path) { return open_to_read(path); }

inline bool seek(std::FILE* stream, std::uint64_t offset) {
  return _fseeki64(stream, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

/// Only the first half is checked: who may write a file is left to the access list of its folder.
inline bool is_own_file(std::FILE* stream) {
  struct _stat64 facts {};
  return _fstat64(_fileno(stream), &facts) == 0 && (facts.st_mode & _S_IFMT) == _S_IFREG;
}

inline bool sync_file(std::FILE* stream) { return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0; }

/// `replace` has already waited.
inline void sync_folder(const std::filesystem::path& /*path*/) {}

inline std::string replace(const std::filesystem::path& from, const std::filesystem::path& to) {
  namespace api = boost::winapi;
  constexpr api::DWORD_ replace_existing = 1, write_through = 8;
  if (api::MoveFileExW(from.c_str(), to.c_str(), replace_existing | write_through) != 0) return {};
  const api::DWORD_ cause = api::GetLastError();
  if (cause == api::ERROR_ACCESS_DENIED_ || cause == api::ERROR_SHARING_VIOLATION_) return is_held;
  return std::system_category().message(static_cast<int>(cause));
}

inline std::string cause_of_refused_write() {
  return errno == EACCES ? is_held : std::generic_category().message(errno);
}

}  // namespace kiln::io::os

#endif

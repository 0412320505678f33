#pragma once

#ifndef _WIN32

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>

namespace kiln::io::os {

inline std::FILE* stream_over(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  std::FILE* const stream = fdopen(descriptor, mode);
  if (stream == nullptr) close(descriptor);
  return stream;
}

inline std::FILE* open_to_read(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }
inline std::FILE* open_to_append(const std::filesystem::path& path) { return std::fopen(path.c_str(), "ab"); }

/// Null if the name is taken. The file has `permissions` from its first moment, or the usual ones if they are unknown.
inline std::FILE* create_new(const std::filesystem::path& path, std::filesystem::perms permissions) {
  const bool usual = permissions == std::filesystem::perms::unknown;
  const mode_t mode = usual ? 0666 : static_cast<mode_t>(permissions);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  // The umask may have taken some away. Some file systems have no modes, so this may fail.
  if (file >= 0 && !usual) fchmod(file, mode);
  return stream_over(file, "wb");
}

/// Opens for reading without following a symbolic link, or waiting for the other end of a pipe.
inline std::FILE* open_directly(const std::filesystem::path& path) {
  return stream_over(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK), "rb");
}

inline bool seek(std::FILE* stream, std::uint64_t offset) {
  return fseeko(stream, static_cast<off_t>(offset), SEEK_SET) == 0;
}

/// Whether this is a regular file that only the present user could have written.
inline bool is_own_file(std::FILE* stream) {
  struct stat facts {};
  return fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Waits until what was written is on the disk. EINVAL says that the file system has nothing to wait for.
inline bool sync_file(std::FILE* stream) {
  return std::fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

/// Waits until the names in a folder are on the disk, if the system allows it.
inline void sync_folder(const std::filesystem::path& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

/// Gives a file the name of another, in one step. Returns the cause of a failure, or nothing.
inline std::string replace(const std::filesystem::path& from, const std::filesystem::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0 ? "" : std::generic_category().message(errno);
}

/// Why `open_to_append` has just failed.
inline std::string cause_of_refused_write() { return std::generic_category().message(errno); }

}  // namespace kiln::io::os

#endif

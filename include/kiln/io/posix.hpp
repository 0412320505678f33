#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>

// All that Kiln does to files and the standard library cannot. A failure leaves its cause in errno.
namespace kiln::io::posix {

inline std::FILE* stream_over(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  std::FILE* const stream = fdopen(descriptor, mode);
  if (stream == nullptr) close(descriptor);
  return stream;
}

/// Null if the name is taken. The file has `permissions` from its first moment, or the usual ones if they are unknown.
inline std::FILE* create_new(const char* path, std::filesystem::perms permissions) {
  const bool usual = permissions == std::filesystem::perms::unknown;
  const mode_t mode = usual ? 0666 : static_cast<mode_t>(permissions);
  const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  // The umask may have taken some away. Some file systems have no modes, so this may fail.
  if (file >= 0 && !usual) fchmod(file, mode);
  return stream_over(file, "wb");
}

/// Opens for reading without following a symbolic link, or waiting for the other end of a pipe.
inline std::FILE* open_directly(const char* path) {
  return stream_over(open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK), "rb");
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
inline void sync_folder(const char* path) {
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace kiln::io::posix

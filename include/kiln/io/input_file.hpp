#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include <kiln/io/byte_source.hpp>
#include <kiln/io/os.hpp>
#include <kiln/io/path.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io {

class input_file final : public byte_source {
 public:
  /// Opens a regular file, whose length is known, so that claimed sizes can be checked against it.
  explicit input_file(const std::string& path) : byte_source(path) {
    std::error_code failure;
    size_ = remaining_ = std::filesystem::file_size(path_of(path), failure);
    if (failure == std::errc::is_a_directory) fail("cannot be read: it is a directory");
    if (failure == std::errc::not_supported) fail("cannot be read: it is not a regular file");
    if (failure) fail(detail::concat({"cannot be read: ", failure.message()}));
    stream_ = os::open_to_read(path_of(path));
    if (stream_ == nullptr) fail_with_errno();
  }

  /// Takes over a stream, for `read_up_to`. If it is null, errno gives the cause.
  input_file(const std::string& path, std::FILE* stream) : byte_source(path), stream_(stream) {
    if (stream_ == nullptr) fail_with_errno();
  }

  input_file(const input_file&) = delete;
  input_file& operator=(const input_file&) = delete;
  ~input_file() { std::fclose(stream_); }

  std::uint64_t size() const { return size_; }

  /// `offset` is at most the size.
  void seek(std::uint64_t offset) {
    if (offset == size_ - remaining_) return;
    if (!os::seek(stream_, offset)) fail_with_errno();
    remaining_ = size_ - offset;
  }

  /// Needs no length, so it also reads a pipe.
  std::string read_up_to(std::size_t max_bytes) {
    constexpr std::size_t batch_bytes = std::size_t{1} << 16U;
    std::string text;
    while (text.size() < max_bytes && std::feof(stream_) == 0) {
      const std::size_t done = text.size();
      text.resize(max_bytes - done < batch_bytes ? max_bytes : done + batch_bytes);
      text.resize(done + std::fread(&text[done], 1, text.size() - done, stream_));
      if (std::ferror(stream_) != 0) fail_with_errno();
    }
    return text;
  }

 private:
  void fetch(char* destination, std::size_t bytes) override {
    if (std::fread(destination, 1, bytes, stream_) == bytes) return;
    if (std::ferror(stream_) != 0) fail_with_errno();
    fail("the file became shorter while it was being read");
  }

  [[noreturn]] void fail_with_errno() const {
    fail(detail::concat({"cannot be read: ", std::generic_category().message(errno)}));
  }

  std::uint64_t size_ = 0;
  std::FILE* stream_ = nullptr;
};

/// The bytes of a file or a pipe. Throws io_error, also if they pass `max_bytes`, a whole number of MiB, which the
/// message calls the limit for `kind`.
inline std::string read_file(const std::string& path, std::size_t max_bytes, std::string_view kind = "a profile file") {
  input_file file(path, os::open_to_read(path_of(path)));
  std::string text = file.read_up_to(max_bytes + 1);
  if (text.size() > max_bytes)
    file.fail(detail::concat({"is larger than ", max_bytes >> 20U, " MiB, the limit for ", kind}));
  return text;
}

}  // namespace kiln::io

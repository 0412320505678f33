#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <kiln/types/error.hpp>

namespace kiln::io {

/// Bytes of a known number that are read in order: a file, or a member of an archive.
class byte_source {
 public:
  byte_source(const byte_source&) = delete;
  byte_source& operator=(const byte_source&) = delete;

  /// The file's.
  const std::string& name() const { return name_; }
  std::uint64_t remaining() const { return remaining_; }

  void read(void* destination, std::size_t bytes) {
    require(bytes);
    remaining_ -= bytes;
    if (bytes != 0) fetch(static_cast<char*>(destination), bytes);
  }

  std::string read_string(std::uint64_t bytes) {
    require(bytes);
    std::string text(static_cast<std::size_t>(bytes), '\0');
    read(text.data(), text.size());
    return text;
  }

  [[noreturn]] void fail(const std::string& cause) const { throw io_error(name_, 0, detail::concat({part_, cause})); }

 protected:
  /// `part` starts each message, and says where in the file the bytes are.
  explicit byte_source(std::string name, std::string part = {}) : name_(std::move(name)), part_(std::move(part)) {}
  ~byte_source() = default;

  /// Delivers all of `bytes`, which `remaining_` no longer counts, or fails.
  virtual void fetch(char* destination, std::size_t bytes) = 0;

  std::uint64_t remaining_ = 0;

 private:
  void require(std::uint64_t bytes) const {
    if (bytes <= remaining_) return;
    fail(detail::concat({"the file is truncated: ", bytes, " more bytes are needed, but ", remaining_, " are left"}));
  }

  std::string name_;
  std::string part_;
};

}  // namespace kiln::io

#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <kiln/error.hpp>

namespace kiln::io {

/// Writes a draft beside `path`, which takes its place on `commit`. Until then the old file is untouched.
class atomic_file {
 public:
  explicit atomic_file(const std::filesystem::path& path) : name_(path.string()), target_(path) {
    follow_links();
    std::error_code ignored;  // A folder that cannot be reached fails again, below.
    const std::filesystem::file_status old = std::filesystem::status(target_, ignored);
    if (std::filesystem::exists(old)) require_writable(old);
    open_draft();
    // Before the first byte, so that a private file's contents are never exposed. Some file systems have no modes.
    if (std::filesystem::exists(old)) std::filesystem::permissions(draft_, old.permissions(), ignored);
  }
  atomic_file(const atomic_file&) = delete;
  atomic_file& operator=(const atomic_file&) = delete;
  ~atomic_file() {
    if (stream_ != nullptr) std::fclose(stream_);
    std::error_code ignored;
    if (!committed_) std::filesystem::remove(draft_, ignored);
  }

  void write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_with_errno();
  }

  void commit() {
    // A full disk may show only now, when the last buffer is written.
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail_with_errno();
    std::error_code failure;
    std::filesystem::rename(draft_, target_, failure);
    if (failure) fail(failure.message());
    committed_ = true;
  }

 private:
  // Renaming onto a link would replace the link, and leave stale the file that it names.
  void follow_links() {
    constexpr int longest_chain = 40;
    std::error_code failure;
    for (int links = 0; std::filesystem::is_symlink(target_, failure); ++links) {
      if (links == longest_chain) fail("its symbolic links form a loop");
      target_ = target_.parent_path() / std::filesystem::read_symlink(target_, failure);
      if (failure) fail(failure.message());
    }
  }

  // Renaming needs only the folder's permission, so it would replace a protected file or a device.
  void require_writable(const std::filesystem::file_status& old) const {
    if (!std::filesystem::is_regular_file(old)) fail("it is not a regular file");
    std::FILE* const probe = std::fopen(target_.string().c_str(), "ab");
    if (probe == nullptr) fail_with_errno();
    std::fclose(probe);
  }

  // Mode "x" refuses a name that exists, so threads and processes never share a draft.
  void open_draft() {
    auto serial = std::filesystem::file_time_type::clock::now().time_since_epoch().count();
    do {
      draft_ = target_.parent_path() / detail::concat({".kiln", serial++, ".tmp"});
      stream_ = std::fopen(draft_.string().c_str(), "wbx");
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ == nullptr) fail_with_errno();
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw io_error(name_, 0, detail::concat({"cannot be written: ", cause}));
  }
  [[noreturn]] void fail_with_errno() const { fail(std::generic_category().message(errno)); }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
  bool committed_ = false;
};

}  // namespace kiln::io

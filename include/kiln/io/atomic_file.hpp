#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <kiln/io/os.hpp>
#include <kiln/io/path.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io {

/// Writes a draft beside `path`, which takes its place on `commit`. Until then the old file is untouched.
class atomic_file {
 public:
  /// Follows symbolic links, and keeps the old file's permissions.
  explicit atomic_file(const std::string& path) : name_(path), target_(path_of(path)) {
    std::error_code failure;
    const std::filesystem::file_status old = std::filesystem::status(target_, failure);
    if (failure == std::errc::too_many_symbolic_link_levels) fail("its symbolic links form a loop");
    if (!std::filesystem::status_known(old)) fail(failure.message());
    if (std::filesystem::exists(old)) require_writable(old);
    // Renaming onto a link would replace the link. std::filesystem::canonical refuses one whose file is yet to be made.
    while (std::filesystem::is_symlink(target_, failure)) {
      target_ = target_.parent_path() / std::filesystem::read_symlink(target_, failure);
      if (failure) fail(failure.message());
    }
    open_draft(text_of(target_.parent_path() / ".kiln"), old.permissions());
  }

  /// Replaces whatever has the name, even a link. The draft's name starts with `path`.
  atomic_file(const std::string& path, std::filesystem::perms permissions) : name_(path), target_(path_of(path)) {
    open_draft(path, permissions);
  }

  atomic_file(const atomic_file&) = delete;
  atomic_file& operator=(const atomic_file&) = delete;
  ~atomic_file() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (std::error_code ignored; !draft_.empty()) std::filesystem::remove(draft_, ignored);
  }

  void write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_with_errno();
  }

  void commit() {
    // A rename can reach the disk before the data, and a power cut would then lose both files.
    if (!os::sync_file(stream_)) fail_with_errno();
    commit_without_waiting();
    // The rename cannot be undone, and either file is whole, so a failure to make it last is not reported.
    os::sync_folder(target_.parent_path() / ".");
  }

  /// Other processes see the old file or the new one, but a power cut may damage it.
  void commit_without_waiting() {
    // A full disk may show only now, when the last buffer is written.
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail_with_errno();
    if (const std::string cause = os::replace(draft_, target_); !cause.empty()) fail(cause);
    draft_.clear();
  }

 private:
  // Renaming needs only the folder's permission, so it would replace a protected file or a device.
  void require_writable(std::filesystem::file_status old) const {
    if (!std::filesystem::is_regular_file(old)) fail("it is not a regular file");
    std::FILE* const probe = os::open_to_append(target_);
    if (probe == nullptr) fail(os::cause_of_refused_write());
    std::fclose(probe);
  }

  // A name that exists is refused, so threads and processes never share a draft.
  void open_draft(const std::string& stem, std::filesystem::perms permissions) {
    auto serial = static_cast<std::uint32_t>(std::filesystem::file_time_type::clock::now().time_since_epoch().count());
    do {
      draft_ = path_of(detail::concat({stem, "-", serial++, ".tmp"}));
      stream_ = os::create_new(draft_, permissions);
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ == nullptr) fail_with_errno();
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw io_error(name_, 0, detail::concat({"cannot be written: ", cause}));
  }
  [[noreturn]] void fail_with_errno() const { fail(std::generic_category().message(errno)); }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Empty once it has been renamed.
  std::FILE* stream_ = nullptr;
};

inline void replace_file(const std::string& path, std::string_view bytes) {
  atomic_file file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace kiln::io

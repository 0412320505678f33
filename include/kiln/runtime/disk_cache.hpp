#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include <kiln/io/atomic_file.hpp>
#include <kiln/io/folder.hpp>
#include <kiln/io/input_file.hpp>
#include <kiln/io/os.hpp>
#include <kiln/io/path.hpp>
#include <kiln/runtime/environment.hpp>

namespace kiln::runtime {

/// Binaries on disk, shared between the processes of one user. Nothing here fails: a bad entry is a miss.
/// An entry is a line with its length and checksum, the whole key, and the binary, since a damaged binary can crash a
/// driver.
class disk_cache {
 public:
  static constexpr std::int64_t default_capacity = 512 << 20;

  /// An empty `folder` turns the cache off.
  explicit disk_cache(const std::string& folder, std::int64_t capacity = default_capacity)
      : folder_(folder), capacity_(capacity) {}

  bool enabled() const { return !folder_.empty(); }

  /// Empty on a miss.
  std::string load(const std::string& key) const try {
    const std::string path = entry_of(key);
    std::FILE* const stream = enabled() ? io::os::open_directly(io::path_of(path)) : nullptr;
    if (stream == nullptr) return {};
    io::input_file file(path, stream);
    // A binary is code, so one that someone else could have written is not run.
    if (!io::os::is_own_file(stream)) file.fail("someone else could have written it");
    const std::string entry = file.read_up_to(static_cast<std::size_t>(capacity_));
    const std::string_view content = std::string_view(entry).substr(entry.find('\n') + 1);
    if (!content.starts_with(key) || !entry.starts_with(heading(key, content))) file.fail("it is damaged");
    std::error_code ignored;
    std::filesystem::last_write_time(io::path_of(path), clock::now(), ignored);
    return std::string(content.substr(key.size()));
  } catch (const io_error& failure) {
    log({"ignoring the damaged or foreign cache entry ", failure.what()});
    return {};
  }

  void store(const std::string& key, const std::string& binary) try {
    using std::filesystem::perms;
    if (!enabled() || binary.empty()) return;
    const std::filesystem::path folder = io::path_of(folder_);
    std::error_code ignored;  // Writing will fail too.
    if (std::filesystem::create_directories(folder, ignored))
      std::filesystem::permissions(folder, perms::owner_all, ignored);
    const std::string content = concat({key, binary});
    io::atomic_file file(entry_of(key), perms::owner_read | perms::owner_write);
    file.write(heading(key, content));
    file.write(content);
    file.commit_without_waiting();

    // Listing the folder is slow, so it is done at the first store and then after each eighth of the capacity.
    until_listing_ -= static_cast<std::int64_t>(content.size());
    if (until_listing_ < 0) evict();
  } catch (const io_error& failure) {
    log({"cannot write to the cache folder ", folder_, ": ", failure.what()});
  }

 private:
  using clock = std::filesystem::file_time_type::clock;
  static constexpr std::string_view prefix = "kiln-kernel-";

  /// Another standard library may hash in another way, and then merely keeps entries of its own.
  static std::size_t hash(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

  static std::string heading(const std::string& key, std::string_view content) {
    return concat({"kiln-kernel 1 ", key.size(), " ", content.size(), " ", hash(content), "\n"});
  }

  std::string entry_of(const std::string& key) const { return concat({folder_, "/", prefix, hash(key)}); }

  /// Removes entries last used before `cutoff`, and returns the bytes that remain. Other files are left alone.
  std::int64_t sweep(clock::time_point cutoff) const {
    std::int64_t bytes = 0;
    for (const std::string& name : io::list_files(folder_, "", prefix)) {
      const std::filesystem::path entry = io::path_of(name);
      std::error_code failure;
      if (std::filesystem::last_write_time(entry, failure) < cutoff && !failure)
        std::filesystem::remove(entry, failure);
      const std::uintmax_t size = std::filesystem::file_size(entry, failure);
      if (!failure) bytes += static_cast<std::int64_t>(size);
    }
    return bytes;
  }

  /// Drops the least recently used entries, halving the age that may stay until the rest fit.
  void evict() {
    until_listing_ = capacity_ / 8;
    const clock::time_point now = clock::now();
    std::int64_t age = std::int64_t{1} << 31;
    while (sweep(now - std::chrono::seconds(age)) > capacity_ - until_listing_ && age != 0) age /= 2;
  }

  std::string folder_;
  std::int64_t capacity_;
  std::int64_t until_listing_ = 0;
};

}  // namespace kiln::runtime

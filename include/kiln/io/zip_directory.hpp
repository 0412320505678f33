#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/io/ascii.hpp>
#include <kiln/io/input_file.hpp>
#include <kiln/io/zip_format.hpp>

namespace kiln::io::zip {

/// What the directory claims of a member. Its name is only text: nothing is ever unpacked.
struct entry {
  std::string name;
  bool is_encrypted = false;
  std::uint64_t method = stored;
  std::uint64_t crc = 0;
  std::uint64_t packed_size = 0;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
};

/// Walks the list of members at an archive's end, and holds one entry at a time.
class directory {
 public:
  explicit directory(input_file& file) : file_(file) {
    if (file.size() == 0) file.fail("the file is empty");
    std::uint64_t end = find_end();
    std::string record = read_at(end, end_size);
    std::uint64_t disks = field(record, 4, 4);
    std::uint64_t size = field(record, 12, 4);
    next_ = field(record, 16, 4);
    constexpr std::size_t locator_size = 20;
    if (end >= locator_size &&
        (record = read_at(end - locator_size, locator_size)).starts_with(zip64_locator_signature)) {
      end = field(record, 8, 8);
      record = read_at(end, 56);
      if (!record.starts_with(zip64_end_signature)) fail_damaged("its zip64 record is missing");
      disks = field(record, 16, 8);
      size = field(record, 40, 8);
      next_ = field(record, 48, 8);
    }
    if (disks != 0) file.fail("the archive is one part of several; join them first");
    if (next_ > end || size != end - next_) fail_damaged("its directory is not where it claims to be");
    start_ = next_;
    end_ = end;
  }

  /// False at the end.
  bool next(entry& member) {
    constexpr std::size_t fixed_size = 46;
    if (next_ == end_) return false;
    const std::string record = read_at(next_, fixed_size);
    const std::uint64_t name_size = field(record, 28, 2);
    const std::uint64_t extra_size = field(record, 30, 2);
    next_ += fixed_size + name_size + extra_size + field(record, 32, 2);
    if (!record.starts_with(central_signature) || next_ > end_) fail_damaged("its directory has a broken entry");
    member = {.name = file_.read_string(name_size),
              .is_encrypted = (field(record, 8, 2) & 1U) != 0,
              .method = field(record, 10, 2),
              .crc = field(record, 16, 4),
              .packed_size = field(record, 20, 4),
              .size = field(record, 24, 4),
              .offset = field(record, 42, 4)};
    widen(member, file_.read_string(extra_size));
    return true;
  }

  /// Where a member's bytes start, having checked that they lie in the file.
  std::uint64_t data_offset(const entry& member) const {
    constexpr std::size_t fixed_size = 30;
    const std::string record = read_at(member.offset, fixed_size);
    const std::uint64_t name_size = field(record, 26, 2);
    if (!record.starts_with(local_signature) || read_at(member.offset + fixed_size, name_size) != member.name) {
      fail_damaged(detail::concat({excerpt(member.name), " is not where the directory puts it"}));
    }
    const std::uint64_t offset = member.offset + fixed_size + name_size + field(record, 28, 2);
    if (offset > start_ || member.packed_size > start_ - offset) {
      fail_damaged(detail::concat({excerpt(member.name), " claims more bytes than the file has"}));
    }
    return offset;
  }

 private:
  static constexpr std::size_t end_size = 22;

  // The last record, which a comment may follow.
  std::uint64_t find_end() const {
    const std::uint64_t from = file_.size() > end_size + largest_16 ? file_.size() - end_size - largest_16 : 0;
    const std::string tail = read_at(from, file_.size() - from);
    for (std::size_t at = tail.size(); at > 0 && (at = tail.rfind(end_signature, at - 1)) != std::string::npos;) {
      if (at + end_size <= tail.size() && field(tail, at + 20, 2) <= tail.size() - at - end_size) return from + at;
    }
    const std::string start = read_at(0, file_.size() < 6 ? file_.size() : 6);
    if (start.starts_with("PK")) file_.fail("the archive is truncated: the directory at its end is missing");
    if (start == "\x93NUMPY") file_.fail("this is a single array; name it .npy, and load it without a name");
    file_.fail(detail::concat({"this is not a .npz archive: it starts with ", excerpt(start)}));
  }

  void widen(entry& member, std::string_view extra) const {
    while (extra.size() >= 4 && field(extra, 0, 2) != zip64_extra_tag) {
      extra.remove_prefix(4 + extra.substr(4, field(extra, 2, 2)).size());
    }
    if (extra.size() < 4) return;
    extra = extra.substr(4, field(extra, 2, 2));
    for (std::uint64_t* const value : {&member.size, &member.packed_size, &member.offset}) {
      if (*value != largest_32) continue;
      if (extra.size() < 8) fail_damaged("its directory lacks a zip64 size");
      *value = field(extra, 0, 8);
      extra.remove_prefix(8);
    }
  }

  std::string read_at(std::uint64_t offset, std::uint64_t bytes) const {
    if (offset > file_.size() || bytes > file_.size() - offset) fail_damaged("it points beyond its own end");
    file_.seek(offset);
    return file_.read_string(bytes);
  }

  [[noreturn]] void fail_damaged(std::string_view cause) const {
    file_.fail(detail::concat({"the archive is damaged: ", cause}));
  }

  input_file& file_;
  std::uint64_t start_ = 0;
  std::uint64_t next_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace kiln::io::zip

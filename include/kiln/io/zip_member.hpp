#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <boost/crc.hpp>

#include <kiln/io/byte_source.hpp>
#include <kiln/io/inflater.hpp>
#include <kiln/io/input_file.hpp>
#include <kiln/io/zip_directory.hpp>

namespace kiln::io::zip {

/// The contents of a member, whose checksum is compared as its last byte is read.
class member_reader final : public byte_source {
 public:
  /// `offset` is from `directory::data_offset`.
  member_reader(input_file& file, const entry& member, std::uint64_t offset, std::string part)
      : byte_source(file.name(), std::move(part)),
        file_(file),
        member_(member),
        packed_(file, member.packed_size, *this) {
    if (member.is_encrypted) fail("it is encrypted; save it with numpy.savez");
    if (member.method != stored && member.method != deflated) {
      fail(detail::concat({"its compression, method ", member.method, ", is not NumPy's; save it with numpy.savez"}));
    }
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (member.method == stored ? member.size != member.packed_size
                                : member.size / best_deflate_ratio > member.packed_size) {
      fail(detail::concat({"it is damaged: its ", member.packed_size, " bytes cannot unpack to ", member.size}));
    }
    file.seek(offset);
    remaining_ = member.size;
  }

  /// Reads to the end, and keeps nothing.
  void check() {
    constexpr std::uint64_t batch_bytes = 1U << 16U;
    while (remaining_ > 0) read_string(remaining_ < batch_bytes ? remaining_ : batch_bytes);
  }

 private:
  void fetch(char* destination, std::size_t bytes) override {
    if (member_.method == stored) {
      file_.read(destination, bytes);
    } else {
      packed_.read(destination, bytes);
    }
    crc_.process_bytes(destination, bytes);
    if (remaining_ == 0 && crc_.checksum() != member_.crc) fail("it is damaged: its CRC does not match its contents");
  }

  input_file& file_;
  const entry& member_;
  inflater packed_;
  boost::crc_32_type crc_;
};

}  // namespace kiln::io::zip

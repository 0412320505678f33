#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <boost/crc.hpp>

#include <kiln/io/atomic_file.hpp>
#include <kiln/io/zip_format.hpp>

namespace kiln::io::zip {

/// Writes members without compression. All have the same date, so equal contents give equal files.
class writer {
 public:
  /// Sizes and offsets from `zip64_from` up go in zip64 records.
  explicit writer(atomic_file& file, std::uint64_t zip64_from = largest_32) : file_(file), zip64_from_(zip64_from) {}

  /// The member holds `head` and then `body`. `name` is UTF-8, of at most 65535 bytes.
  void add(std::string_view name, std::string_view head, std::string_view body) {
    boost::crc_32_type crc;
    crc.process_bytes(head.data(), head.size());
    crc.process_bytes(body.data(), body.size());
    const std::uint64_t size = head.size() + body.size();
    const bool is_wide = size >= zip64_from_ || offset_ >= zip64_from_;
    constexpr std::uint64_t utf8_names = 1U << 11U;
    constexpr std::uint64_t first_of_1980 = 0x0021'0000;
    fields common;
    common.put(is_wide ? zip64_version : plain_version, 2).put(utf8_names, 2).put(stored, 2).put(first_of_1980, 4);
    common.put(crc.checksum(), 4).put(is_wide ? largest_32 : size, 4).put(is_wide ? largest_32 : size, 4);
    common.put(name.size(), 2);

    fields local;
    local.put(local_signature).put(common.bytes).put(is_wide ? 20 : 0, 2).put(name);
    if (is_wide) local.put(zip64_extra_tag, 2).put(16, 2).put(size, 8).put(size, 8);

    constexpr std::uint64_t regular_file = 0100644ULL << 16U;
    directory_.put(central_signature).put(made_on_unix, 2).put(common.bytes).put(is_wide ? 28 : 0, 2);
    directory_.put(0, 6).put(regular_file, 4).put(is_wide ? largest_32 : offset_, 4).put(name);
    if (is_wide) directory_.put(zip64_extra_tag, 2).put(24, 2).put(size, 8).put(size, 8).put(offset_, 8);

    file_.write(local.put(head).bytes);
    file_.write(body);
    offset_ += local.bytes.size() + body.size();
    ++count_;
  }

  void finish() {
    const std::uint64_t size = directory_.bytes.size();
    const bool is_wide = count_ >= largest_16 || size >= zip64_from_ || offset_ >= zip64_from_;
    fields end;
    if (is_wide) {
      end.put(zip64_end_signature).put(44, 8).put(made_on_unix, 2).put(zip64_version, 2).put(0, 8);
      end.put(count_, 8).put(count_, 8).put(size, 8).put(offset_, 8);
      end.put(zip64_locator_signature).put(0, 4).put(offset_ + size, 8).put(1, 4);
    }
    end.put(end_signature).put(0, 4).put(is_wide ? largest_16 : count_, 2).put(is_wide ? largest_16 : count_, 2);
    end.put(is_wide ? largest_32 : size, 4).put(is_wide ? largest_32 : offset_, 4).put(0, 2);
    file_.write(directory_.bytes);
    file_.write(end.bytes);
  }

 private:
  static constexpr std::uint64_t plain_version = 20;
  static constexpr std::uint64_t zip64_version = 45;
  static constexpr std::uint64_t made_on_unix = 0x0300 | zip64_version;

  struct fields {
    fields& put(std::string_view text) {
      bytes.append(text);
      return *this;
    }
    fields& put(std::uint64_t value, std::size_t size) {
      for (; size > 0; --size, value >>= 8U) bytes.push_back(static_cast<char>(value & 0xffU));
      return *this;
    }

    std::string bytes;
  };

  atomic_file& file_;
  std::uint64_t zip64_from_;
  fields directory_;
  std::uint64_t offset_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace kiln::io::zip

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What the reader and the writer of zip archives share.
namespace kiln::io::zip {

inline constexpr std::string_view local_signature = "PK\3\4";
inline constexpr std::string_view central_signature = "PK\1\2";
inline constexpr std::string_view end_signature = "PK\5\6";
inline constexpr std::string_view zip64_end_signature = "PK\6\6";
inline constexpr std::string_view zip64_locator_signature = "PK\6\7";

/// A field that holds its largest value has the true one in a zip64 record.
inline constexpr std::uint64_t largest_16 = 0xffff;
inline constexpr std::uint64_t largest_32 = 0xffff'ffff;
inline constexpr std::uint64_t zip64_extra_tag = 1;

inline constexpr std::uint64_t stored = 0;
inline constexpr std::uint64_t deflated = 8;

/// A little-endian number that lies within `record`.
inline std::uint64_t field(std::string_view record, std::size_t offset, std::size_t bytes) {
  std::uint64_t value = 0;
  while (bytes-- > 0) value = value << 8U | static_cast<unsigned char>(record[offset + bytes]);
  return value;
}

}  // namespace kiln::io::zip

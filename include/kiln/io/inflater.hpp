#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string>

#ifdef KILN_WITH_ZLIB
#include <zlib.h>
#endif

#include <kiln/io/byte_source.hpp>

namespace kiln::io::zip {

/// Unpacks the deflate stream in the next `packed_size` bytes of `file`, and blames errors on `member`.
/// zlib is an option, and Boost.Beast's inflater would add most of a second to compiling every program.
class inflater {
 public:
  inflater(const inflater&) = delete;
  inflater& operator=(const inflater&) = delete;

#ifdef KILN_WITH_ZLIB
  inflater(byte_source& file, std::uint64_t packed_size, const byte_source& member)
      : file_(file), member_(member), packed_left_(packed_size) {
    if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~inflater() { inflateEnd(&stream_); }

  void read(char* destination, std::size_t bytes) {
    constexpr std::size_t batch_bytes = std::size_t{1} << 16U;
    while (bytes > 0) {
      if (stream_.avail_in == 0 && packed_left_ > 0) {
        packed_ = file_.read_string(packed_left_ < batch_bytes ? packed_left_ : batch_bytes);
        packed_left_ -= packed_.size();
        stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        stream_.avail_in = static_cast<uInt>(packed_.size());
      }
      const std::size_t room = bytes < batch_bytes ? bytes : batch_bytes;
      stream_.next_out = reinterpret_cast<Bytef*>(destination);
      stream_.avail_out = static_cast<uInt>(room);
      const int status = inflate(&stream_, Z_NO_FLUSH);
      destination += room - stream_.avail_out;
      bytes -= room - stream_.avail_out;
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status == Z_OK || (status == Z_STREAM_END && bytes == 0)) continue;
      member_.fail(detail::concat({"it is damaged: ", stream_.msg != nullptr ? stream_.msg : "its data ends early"}));
    }
  }

 private:
  byte_source& file_;
  const byte_source& member_;
  std::uint64_t packed_left_;
  std::string packed_;
  z_stream stream_{};
#else
  inflater(byte_source& /*file*/, std::uint64_t /*packed_size*/, const byte_source& member) : member_(member) {}

  [[noreturn]] void read(char* /*destination*/, std::size_t /*bytes*/) {
    member_.fail(
        "it is compressed, and this program was built without zlib: save it with numpy.savez, or configure with "
        "-DKILN_WITH_ZLIB=ON (without CMake, compile with -DKILN_WITH_ZLIB and link with -lz)");
  }

 private:
  const byte_source& member_;
#endif
};

}  // namespace kiln::io::zip

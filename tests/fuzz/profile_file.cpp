// Any bytes give either an io_error, or rows that come back unchanged from the writer.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <kiln/error.hpp>
#include <kiln/profiles/profile_reader.hpp>
#include <kiln/profiles/profile_writer.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kiln::profiles;
  std::vector<row> rows;
  try {
    rows = parse_profiles({reinterpret_cast<const char*>(data), size}, "input");
  } catch (const kiln::io_error&) {
    return 0;
  }
  if (parse_profiles(format_profiles(rows), "output") != rows) std::abort();
  return 0;
}

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <kiln/io/archive_file.hpp>
#include <kiln/types/error.hpp>

#include "scratch_folder.hpp"

// An archive is refused with io_error, or each of its arrays is, or has the size that it claims.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const kiln::test::scratch_folder folder;
  const std::string path = folder.write("input.npz", {reinterpret_cast<const char*>(data), size});
  try {
    for (const std::string& name : kiln::io::read_array_names(path)) {
      const auto array = kiln::io::read_member<double>(path, name, {}, false);
      if (array.values.size() != array.rows * array.cols) throw std::logic_error("the array has a wrong size");
      if (array.values.size() == 1) kiln::io::read_integer<std::int64_t>(path, name, 0, 255);
    }
  } catch (const kiln::io_error&) {
    return 0;
  }
  return 0;
}

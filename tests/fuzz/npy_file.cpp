#include <cstddef>
#include <cstdint>

#include "check_reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kiln::test::check_reader("input.npy", {reinterpret_cast<const char*>(data), size});
  return 0;
}

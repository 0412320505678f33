#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <kiln/element.hpp>
#include <kiln/io/text_options.hpp>

namespace kiln::io {

/// A dense matrix in host memory, without padding: what files are read into and written from.
template <element T>
struct host_matrix {
  std::size_t rows = 0;
  std::size_t cols = 0;
  bool row_major = false;
  std::vector<T> values{};

  T& at(std::size_t i, std::size_t j) { return values[offset(i, j)]; }
  const T& at(std::size_t i, std::size_t j) const { return values[offset(i, j)]; }
  std::size_t offset(std::size_t i, std::size_t j) const { return row_major ? i * cols + j : j * rows + i; }
};

struct read_request {
  /// The order of the values that come back, whatever the file's.
  bool row_major = false;
  /// The device's largest allocation. A larger matrix is refused before any memory is taken for it.
  std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
  text_options text{};
};

}  // namespace kiln::io

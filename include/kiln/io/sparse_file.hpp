#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kiln/types/element.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io {

/// In the file's order, with the triangle that a symmetry leaves out filled in.
template <element T>
struct host_entries {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<std::int32_t> row_indices{};
  std::vector<std::int32_t> col_indices{};
  std::vector<T> values{};
};

/// Reads a .mtx file. Of one in the array format it keeps the elements that are not zero.
template <element T>
host_entries<T> read_entries(const std::string& path);

/// Writes compressed rows as a .mtx file. A failure leaves any old file whole.
template <element T>
void write_entries(const std::string& path, std::size_t cols, const std::vector<std::int32_t>& offsets,
                   const std::vector<std::int32_t>& columns, const std::vector<T>& values);

}  // namespace kiln::io

#ifndef KILN_COMPILED
#include <kiln/io/sparse_file.ipp>
#endif

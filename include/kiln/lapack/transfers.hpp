#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include <kiln/algorithms/term.hpp>

namespace kiln::detail::lapack {

using algorithms::array;
using ir::element_type;
using ir::host_array;

/// An argument in the caller's memory, whose columns start `leading` elements apart. A vector needs no distance.
struct host_matrix {
  void* data;
  std::int64_t leading = 0;
};

/// Moves one call's arguments. Results wait on the device until all are known, so that the host's library can still
/// take over after a failure.
class transfers {
 public:
  transfers(const context& device, element_type elements) : where(device), type(elements) {}

  array read(host_matrix from, std::int64_t rows, std::int64_t cols) const {
    array made = algorithms::packed_workspace(where, type, rows, cols);
    if (made.empty()) return made;
    if (from.leading == rows || cols == 1) {
      runtime::upload(made.ref, from.data);
      return made;
    }
    const auto size = static_cast<std::int64_t>(ir::size_of(type));
    std::string packed(static_cast<std::size_t>(rows * cols * size), '\0');
    for (std::int64_t j = 0; j < cols; ++j) {
      std::copy_n(static_cast<const char*>(from.data) + j * from.leading * size, rows * size,
                  packed.begin() + j * rows * size);
    }
    runtime::upload(made.ref, packed.data());
    return made;
  }

  /// Outside the array's triangle, if it has one, the caller's memory is not touched.
  void write(host_matrix to, const array& from) {
    std::string bytes(static_cast<std::size_t>(from.ref.at.size() * from.ref.at.element_bytes()), '\0');
    if (!from.empty()) copy_to_host(from.ref, false, bytes.data(), static_cast<std::size_t>(from.ref.at.size()));
    results_.push_back({to, from.ref.at, from.region, std::move(bytes)});
  }

  void write(host_matrix to, const host_array& from, element_type as) {
    results_.push_back(
        {to, ir::by_columns(nullptr, as, from.rows, from.cols, from.rows), ir::triangle::none, from.bytes(as)});
  }

  /// It cannot fail.
  void deliver() const {
    for (const auto& [to, shape, region, bytes] : results_) {
      const std::int64_t size = shape.element_bytes();
      for (std::int64_t j = 0; j < shape.cols; ++j) {
        const std::int64_t begin = region == ir::triangle::lower ? j : 0;
        const std::int64_t end = region == ir::triangle::upper ? std::min(j + 1, shape.rows) : shape.rows;
        std::copy_n(bytes.begin() + (j * shape.rows + begin) * size, (end - begin) * size,
                    static_cast<char*>(to.data) + (j * to.leading + begin) * size);
      }
    }
  }

  const context& where;
  const element_type type;

 private:
  struct result {
    host_matrix to;
    ir::operand shape;
    ir::triangle region;
    std::string bytes;
  };

  std::vector<result> results_;
};

}  // namespace kiln::detail::lapack

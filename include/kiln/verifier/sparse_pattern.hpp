#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <kiln/algorithms/array.hpp>
#include <kiln/expr/destination.hpp>
#include <kiln/ir/sparse_layout.hpp>

namespace kiln::verifier {

/// The places of a sparse matrix's entries. Some rows are empty, most are short, and the middle one is full.
class sparse_pattern {
 public:
  sparse_pattern(std::int64_t rows, std::int64_t cols) : rows_(rows), cols_(cols), offsets_{0} {
    for (std::int64_t i = 0; i < rows; ++i) {
      const std::int64_t length = i == rows / 2 ? cols : std::min(i * i % 23, cols);
      for (std::int64_t k = 0; k < length; ++k) columns_.push_back(k * (cols / length) + i % (cols / length));
      offsets_.push_back(entries());
    }
  }

  std::int64_t entries() const { return static_cast<std::int64_t>(columns_.size()); }

  /// The matrix, in the context of its values.
  std::shared_ptr<const expr::sparse_leaf> with(const algorithms::array& values) const {
    const auto uploaded = [&](const detail::list<std::int64_t>& indices) {
      std::vector<std::int32_t> narrow(indices.size());
      std::transform(indices.begin(), indices.end(), narrow.begin(),
                     [](auto n) { return static_cast<std::int32_t>(n); });
      runtime::array_ref made =
          runtime::allocate(detail::access::engine(values.where()), {ir::element_type::int32, std::ssize(narrow), 1});
      runtime::upload(made, narrow.data());
      return made;
    };
    const bool has_long_rows = cols_ >= std::int64_t{ir::sparse::tiles_in_long_row} * ir::sparse::tile_length;
    return std::make_shared<const expr::sparse_leaf>(
        expr::sparse_leaf{rows_, cols_, uploaded(offsets_), uploaded(columns_),
                          uploaded(ir::sparse::tiles_for(offsets_)), values.ref, has_long_rows});
  }

  /// The matrix by `X`, on the host.
  ir::host_array product(const ir::host_array& values, const ir::host_array& X) const {
    ir::host_array result(rows_, X.cols);
    for (std::int64_t j = 0; j < X.cols; ++j) {
      for (std::int64_t i = 0, entry = 0; i < rows_; ++i) {
        for (; entry < offsets_[static_cast<std::size_t>(i + 1)]; ++entry)
          result(i, j) += values(entry) * X(columns_[static_cast<std::size_t>(entry)], j);
      }
    }
    return result;
  }

 private:
  std::int64_t rows_;
  std::int64_t cols_;
  detail::list<std::int64_t> offsets_;
  detail::list<std::int64_t> columns_;
};

}  // namespace kiln::verifier

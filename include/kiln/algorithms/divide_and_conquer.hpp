#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/algorithms/deflation.hpp>
#include <kiln/algorithms/scaling.hpp>
#include <kiln/primitives/secular_roots.hpp>
#include <kiln/primitives/secular_vectors.hpp>

namespace kiln::algorithms {

/// The eigenvalues of a real symmetric tridiagonal matrix, or the singular values of an upper bidiagonal one, by the
/// method of Cuppen, Gu and Eisenstat. Blocks of one element are joined in pairs, a whole level at a time. The values
/// need only the outer rows of the vectors, so they cost O(n^2) alone, and are the same with vectors as without.
class divide_and_conquer {
 public:
  enum class problem : std::uint8_t { eigenvalues, singular_values };

  /// `bands` is as a reduction gives it. It waits.
  divide_and_conquer(const host_array& bands, problem wanted, bool has_vectors, const context& where, element_type type)
      : values(bands.rows, 1),
        squares_(wanted == problem::singular_values),
        size_(bands.rows + (squares_ ? 1 : 0)),
        known_(static_cast<std::size_t>(size_)),
        indices_(packed_workspace(where, element_type::int32, size_, primitives::secular::index_columns)),
        reals_(packed_workspace(where, type, size_, primitives::secular::real_columns)) {
    const std::int64_t n = bands.rows;
    for (std::int64_t i = 0; i < n && !squares_; ++i) {
      known_[static_cast<std::size_t>(i)].value =
          bands(i).real() - std::abs(bands(i, 1).real()) - (i == 0 ? 0 : std::abs(bands(i - 1, 1).real()));
    }
    if (has_vectors) {
      // These are not scratch, so that the caller's results can take over the memory of those that are done with.
      const auto square = [&]() -> array {
        return runtime::allocate(detail::access::engine(where), padded_shape(type, size_, size_));
      };
      joining_ = square();
      spare_ = square();
      assign((right = square()).diag(), 1);
      if (squares_) assign((left = square()).diag(), 1);
    }
    std::int64_t blocks = 1;
    while (blocks < size_) blocks *= 2;
    for (blocks /= 2; blocks >= 1; blocks /= 2) join_level(bands, blocks);

    for (std::int64_t i = 0; i < n; ++i) values(i) = known_[static_cast<std::size_t>(i)].value;
    if (!has_vectors) return;
    joining_ = spare_ = {};
    right = right.block(0, 0, n, n);
    if (squares_) left = left.block(0, 0, n, n);
  }

  host_array values;
  array left;   ///< singular vectors
  array right;  ///< singular vectors, or eigenvectors

 private:
  void join_level(const host_array& bands, std::int64_t blocks) {
    join::tables host{{size_, indices_.cols()}, {size_, reals_.cols()}};
    std::vector<join> joins;
    for (std::int64_t k = 0; k < blocks; ++k) {
      const auto cut = [&](std::int64_t halves) { return (2 * k + halves) * size_ / (2 * blocks); };
      join& next = joins.emplace_back(cut(0), cut(1), cut(2), squares_);
      const std::int64_t row = std::max<std::int64_t>(next.middle - 1, 0);
      next.deflate(known_, {bands(row).real(), bands(row, 1).real()}, limits_of(reals_.type()).epsilon, host);
    }
    runtime::upload(indices_.ref, host.indices.values.data());
    reals_.type() == element_type::float32 ? find_roots<float>(host.reals.values)
                                           : find_roots<double>(host.reals.values);
    for (join& each : joins) each.conclude(known_, host);
    if (right.empty()) return;
    runtime::upload(indices_.ref, host.indices.values.data());
    join_vectors(joins, right, false);
    if (squares_) join_vectors(joins, left, true);
  }

  template <class Real>
  void find_roots(std::vector<double>& table) const {
    std::vector<Real> moved(table.begin(), table.end());
    runtime::upload(reals_.ref, moved.data());
    kernel<primitives::secular_roots>{reals_}(reals_, indices_, squares_);
    runtime::download(reals_.ref, moved.data());
    table.assign(moved.begin(), moved.end());
  }

  /// Only the blocks on the diagonal of `vectors` have a meaning, before and after.
  void join_vectors(const std::vector<join>& joins, array& vectors, bool of_left) {
    const kernel<primitives::secular_vectors> write(reals_);
    const bool is_small = joins.back().end - joins.back().first <= write->block();
    write(joining_, spare_, vectors, reals_, indices_, squares_, of_left, is_small);
    for (const join& each : joins) {
      if (is_small) break;
      for (const auto& [top, end] : {std::pair(each.first, each.middle), std::pair(each.middle, each.end)}) {
        const std::int64_t height = end - top, width = each.end - each.first;
        assign(spare_.block(top, each.first, height, width),
               prod(vectors.block(top, top, height, height), joining_.block(top, each.first, height, width)));
      }
    }
    std::swap(vectors, spare_);
  }

  bool squares_;
  std::int64_t size_;
  std::vector<vector_summary> known_;
  array indices_;
  array reals_;
  array joining_;
  array spare_;
};

}  // namespace kiln::algorithms

#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <kiln/arrays/line_walker.hpp>
#include <kiln/arrays/parts.hpp>
#include <kiln/detail/index.hpp>

namespace kiln {

/// An array's elements in host memory, from `map()`. While it lives, the device cannot use the array's storage.
///
///     A.map()(1, 2) = 5;
template <class T>
class [[nodiscard]] host_view {
 public:
  host_view(host_view&& other) noexcept : ref_(std::move(other.ref_)), first_(other.first_), by_rows_(other.by_rows_) {}
  host_view& operator=(host_view&&) = delete;
  ~host_view() { runtime::unmap(ref_, !std::is_const_v<T>); }

  std::size_t rows() const { return static_cast<std::size_t>(ref_.at.rows); }
  std::size_t cols() const { return static_cast<std::size_t>(ref_.at.cols); }
  std::size_t size() const { return rows() * cols(); }

  /// The elements in the order of `to_host()`.
  detail::line_walker<T> begin() const {
    const bool across = by_rows_ && cols() != 1;
    return {first_, across ? ref_.at.cols : ref_.at.rows, across ? col_stride() : row_stride(),
            across ? row_stride() : col_stride()};
  }
  detail::line_walker<T> end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }

  /// The first element. Those of a container follow without gaps; those of a view lie at its strides.
  T* data() const { return first_; }
  std::ptrdiff_t row_stride() const { return ref_.at.row_stride; }
  std::ptrdiff_t col_stride() const { return ref_.at.col_stride; }

  T& operator()(detail::index row, detail::index col) const {
    if (row.value < 0 || row.value >= ref_.at.rows || col.value < 0 || col.value >= ref_.at.cols) {
      detail::element_of(ref_.at, row.value, col.value);  // throws
    }
    return first_[row.value * row_stride() + col.value * col_stride()];
  }

  /// Counted in the order of `to_host()`.
  T& operator[](detail::index position) const {
    if (cols() == 1 || size() == 0) return (*this)(position, 0);
    const std::int64_t length = by_rows_ ? ref_.at.cols : ref_.at.rows;
    return by_rows_ ? (*this)(position.value / length, position.value % length)
                    : (*this)(position.value % length, position.value / length);
  }
  T& operator()(detail::index position) const { return (*this)[position]; }

 private:
  friend struct detail::access;

  host_view(const runtime::array_ref& part, bool by_rows)
      : ref_(part), first_(static_cast<T*>(runtime::map(part))), by_rows_(by_rows) {}

  runtime::array_ref ref_;
  T* first_;
  bool by_rows_;
};

}  // namespace kiln

#pragma once

#include <iterator>
#include <span>
#include <type_traits>

#include <kiln/matrix.hpp>

namespace kiln {

namespace detail {

template <class T, layout Layout>
runtime::extent extent_of(index rows, index cols, index leading) {
  if (leading.value < 0) throw shape_error(concat({"a leading dimension cannot be ", leading.value}));
  return {element_type_of<std::remove_const_t<T>>, rows.value, cols.value, std::is_same_v<Layout, row_major>,
          leading.value};
}

template <class View, class T>
View wrapped(T* host, const runtime::extent& shape, const context& where) {
  auto* const memory = const_cast<std::remove_const_t<T>*>(host);
  return access::make<View>(runtime::wrap(access::engine(where), memory, shape, std::is_const_v<T>), nullptr);
}

}  // namespace detail

// A wrap is a view over the caller's memory, which must outlive every view and expression of it. From its first use
// in a statement the memory is the device's, until `sync()` or until the last of those is destroyed.

template <class Range, class T = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>
requires element<std::remove_const_t<T>> && detail::range_of<Range, T> vector_view<T> wrap(
    Range&& host, const context& where = default_context()) {
  static_assert(std::is_lvalue_reference_v<Range> || std::ranges::enable_borrowed_range<std::remove_cvref_t<Range>>,
                "kiln: a temporary would not outlive its wrap; give it a name, or copy it with kiln::vector<T>(data)");
  return detail::wrapped<vector_view<T>>(
      std::data(host), detail::extent_of<T, column_major>(std::size(host), 1, std::size(host)), where);
}

/// Each column of a column-major matrix, or row of a row-major one, starts `leading_dimension` elements after the last.
template <class T, detail::layout Layout>
requires element<std::remove_const_t<T>> matrix_view<T, Layout> wrap(T* host, detail::index rows, detail::index cols,
                                                                     detail::index leading_dimension, Layout /*order*/,
                                                                     const context& where = default_context()) {
  return detail::wrapped<matrix_view<T, Layout>>(host, detail::extent_of<T, Layout>(rows, cols, leading_dimension),
                                                 where);
}

// An adopted buffer is retained, and must belong to the cl_context of `where`. `offset` counts elements.

template <class T>
vector_view<T> adopt(cl_mem buffer, detail::index offset, detail::index size,
                     const context& where = default_context()) {
  const runtime::extent shape = detail::extent_of<T, column_major>(size, 1, size);
  return detail::access::make<vector_view<T>>(
      runtime::adopt(detail::access::engine(where), buffer, offset.value, shape), nullptr);
}

template <class T, detail::layout Layout>
matrix_view<T, Layout> adopt(cl_mem buffer, detail::index offset, detail::index rows, detail::index cols,
                             detail::index leading_dimension, Layout /*order*/,
                             const context& where = default_context()) {
  const runtime::extent shape = detail::extent_of<T, Layout>(rows, cols, leading_dimension);
  return detail::access::make<matrix_view<T, Layout>>(
      runtime::adopt(detail::access::engine(where), buffer, offset.value, shape), nullptr);
}

}  // namespace kiln

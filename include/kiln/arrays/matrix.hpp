#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/arrays/vector.hpp>

namespace kiln {

template <class T, detail::layout Layout = column_major>
class matrix;
template <class T, detail::layout Layout = column_major>
class matrix_view;

namespace detail {

template <class T, layout Layout, bool IsContainer>
class matrix_base : public array_base<T, expr::rank::matrix, Layout, IsContainer> {
  using base = array_base<T, expr::rank::matrix, Layout, IsContainer>;
  using typename base::const_element;

 public:
  using layout_type = Layout;

  std::size_t rows() const { return static_cast<std::size_t>(at().rows); }
  std::size_t cols() const { return static_cast<std::size_t>(at().cols); }

  /// One checked element. It waits.
  element_reference<T> operator()(index i, index j) { return this->template element_at<T>(i, j); }
  element_reference<const_element> operator()(index i, index j) const {
    return this->template element_at<const_element>(i, j);
  }

  matrix_result<T, Layout> block(index i, index j, index rows, index cols) {
    return this->template view_of<matrix_view<T, Layout>>(block_of(at(), i.value, j.value, rows.value, cols.value));
  }
  matrix_result<const_element, Layout> block(index i, index j, index rows, index cols) const {
    return this->template view_of<matrix_view<const_element, Layout>>(
        block_of(at(), i.value, j.value, rows.value, cols.value));
  }

  vector_result<T> row(index i) { return line<T>(column_of(ir::transposed(at()), i.value, "row")); }
  vector_result<const_element> row(index i) const {
    return line<const_element>(column_of(ir::transposed(at()), i.value, "row"));
  }

  vector_result<T> col(index j) { return line<T>(column_of(at(), j.value, "column")); }
  vector_result<const_element> col(index j) const { return line<const_element>(column_of(at(), j.value, "column")); }

  /// The diagonal that lies `above` the main one, or below it if that is negative.
  vector_result<T> diag(index above = 0) { return line<T>(diagonal_of(at(), above.value)); }
  vector_result<const_element> diag(index above = 0) const {
    return line<const_element>(diagonal_of(at(), above.value));
  }

 protected:
  using base::base;

 private:
  const ir::operand& at() const { return this->ref_.at; }

  template <class Element>
  vector_view<Element> line(const ir::operand& part) const {
    return this->template view_of<vector_view<Element>>(part);
  }
};

}  // namespace detail

/// Some elements of a matrix, whose storage it keeps alive. A copy is another name for the same elements, and
/// assigning writes them. `Layout` is only the order of `to_host()`.
///
///     const kiln::matrix_view<double> corner = A.block(0, 0, 2, 2);
template <class T, detail::layout Layout>
class matrix_view : public detail::matrix_base<T, Layout, false> {
  using base = detail::matrix_base<T, Layout, false>;
  using plain = std::remove_const_t<T>;

 public:
  KILN_VIEW_MEMBERS(matrix_view)
  matrix_view(std::conditional_t<std::is_const_v<T>, const matrix<plain, Layout>, matrix<plain, Layout>>& whole)
      : base(detail::access::ref(whole), detail::access::origin(whole)) {}
  template <std::same_as<plain> Writable>
  matrix_view(const matrix_view<Writable, Layout>& other) requires std::is_const_v<T>
      : base(detail::access::ref(other), detail::access::origin(other)) {}

 private:
  friend struct detail::access;
  matrix_view(runtime::array_ref part, const void* origin) : base(std::move(part), origin) {}
};

/// A matrix on a device. Parentheses give its shape, and braces list its rows.
///
///     kiln::matrix<double> zeros(2, 3), listed{{1, 2}, {3, 4}}, computed = prod(A, B);
template <class T, detail::layout Layout>
// NOLINTNEXTLINE(bugprone-exception-escape): see owning's move assignment
class matrix : public detail::owning<detail::matrix_base<T, Layout, true>> {
  using base = detail::owning<detail::matrix_base<T, Layout, true>>;
  using row_list = std::initializer_list<std::initializer_list<T>>;

 public:
  using base::base;
  matrix() = default;

  /// Zeros.
  matrix(detail::index rows, detail::index cols, const context& where = default_context()) {
    this->allocate(rows, cols, where);
    runtime::zero(this->ref_);
  }

  template <expr::host_scalar Number>
  matrix(detail::index rows, detail::index cols, const Number& value, const context& where = default_context()) {
    this->allocate(rows, cols, where);
    this->fill(value);
  }

  /// `host` is in the matrix's layout.
  template <detail::range_of<T> Range>
  matrix(detail::index rows, detail::index cols, const Range& host, const context& where = default_context()) {
    this->allocate(rows, cols, where);
    this->copy_from(host);
  }

  /// By rows, whatever the layout.
  matrix(row_list rows, const context& where = default_context()) {
    this->allocate(rows.size(), rows.size() == 0 ? 0 : rows.begin()->size(), where);
    std::vector<T> host(this->size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::initializer_list<T>& row = rows.begin()[i];
      if (row.size() != this->cols()) {
        throw shape_error(
            detail::concat({"row ", i, " of a list has ", row.size(), " elements, and row 0 has ", this->cols()}));
      }
      for (std::size_t j = 0; j < row.size(); ++j)
        host[base::by_rows ? i * row.size() + j : j * rows.size() + i] = row.begin()[j];
    }
    this->copy_from(host);
  }

  template <expr::host_scalar Number>
  matrix(std::initializer_list<Number> /*flat*/) {
    static_assert(sizeof(Number) == 0,
                  "kiln: braces list a matrix by rows, as in A{{1, 2}, {3, 4}}; for a shape write A(rows, cols)");
  }

  /// Takes the source's shape.
  template <class E>
  requires(!std::is_same_v<std::remove_cvref_t<E>, matrix>) matrix& operator=(E&& source) {
    expr::store(*this, std::forward<E>(source));
    return *this;
  }

  /// Keeps the context.
  matrix& operator=(row_list rows) { return *this = matrix(rows, this->context()); }
};

template <class T, class Layout>
struct expr::stand_in<matrix<T, Layout>> : detail::array_stand_in<matrix<T, Layout>> {};
template <class T, class Layout>
struct expr::stand_in<matrix_view<T, Layout>> : detail::array_stand_in<matrix_view<T, Layout>> {};

}  // namespace kiln

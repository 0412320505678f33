#pragma once

#include <concepts>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include <kiln/arrays/array_base.hpp>
#include <kiln/arrays/view_lists.hpp>

namespace kiln {

template <class T>
class vector;

namespace detail {

template <bool OfColumns, class E, class Indices>
auto picked_from(E&& source, Indices&& indices);

template <class T, bool IsContainer>
class vector_base : public array_base<T, expr::rank::vector, column_major, IsContainer> {
  using base = array_base<T, expr::rank::vector, column_major, IsContainer>;
  using typename base::const_element;

 public:
  /// One checked element. It waits.
  element_reference<T> operator()(index i) { return this->template element_at<T>(i, 0); }
  element_reference<const_element> operator()(index i) const { return this->template element_at<const_element>(i, 0); }
  element_reference<T> operator[](index i) { return (*this)(i); }
  element_reference<const_element> operator[](index i) const { return (*this)(i); }

  /// The elements that a vector of integers names: see `take_rows`.
  template <expr::array_operand Indices>
  auto operator[](Indices&& indices) {
    return picked_from<false>(slice(0, this->size()), std::forward<Indices>(indices));
  }

  template <expr::array_operand Indices>
  auto operator[](Indices&& indices) const {
    return picked_from<false>(slice(0, this->size()), std::forward<Indices>(indices));
  }

  /// A negative stride walks down from `first`.
  vector_result<T> slice(index first, index count, index stride = 1) {
    return this->template view_of<vector_view<T>>(slice_of(this->ref_.at, first.value, count.value, stride.value));
  }
  vector_result<const_element> slice(index first, index count, index stride = 1) const {
    return this->template view_of<vector_view<const_element>>(
        slice_of(this->ref_.at, first.value, count.value, stride.value));
  }

 protected:
  using base::base;
};

}  // namespace detail

/// Some elements of a vector or a matrix, whose storage it keeps alive. A copy is another name for the same elements,
/// and assigning writes them.
///
///     const kiln::vector_view<double> first = A.row(0);
template <class T>
class vector_view : public detail::vector_base<T, false> {
  using base = detail::vector_base<T, false>;
  using plain = std::remove_const_t<T>;

 public:
  KILN_VIEW_MEMBERS(vector_view)
  vector_view(std::conditional_t<std::is_const_v<T>, const vector<plain>, vector<plain>>& whole)
      : base(detail::access::ref(whole), detail::access::origin(whole)) {}
  template <std::same_as<plain> Writable>
  vector_view(const vector_view<Writable>& other) requires std::is_const_v<T>
      : base(detail::access::ref(other), detail::access::origin(other)) {}

  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  const vector_view& operator=(std::initializer_list<plain> elements) const {
    this->copy_from(elements);
    return *this;
  }

 private:
  friend struct detail::access;
  vector_view(runtime::array_ref part, const void* origin) : base(std::move(part), origin) {}
};

/// A vector on a device. Parentheses give its size, and braces list its elements.
///
///     kiln::vector<double> zeros(3), listed{1, 2, 3}, copied(data), computed = 2 * x;
template <class T>
// NOLINTNEXTLINE(bugprone-exception-escape): see owning's move assignment
class vector : public detail::owning<detail::vector_base<T, true>> {
  using base = detail::owning<detail::vector_base<T, true>>;

 public:
  using base::base;
  vector() = default;

  /// Zeros.
  explicit vector(detail::index size, const context& where = default_context()) {
    this->allocate(size, 1, where);
    runtime::zero(this->ref_);
  }

  template <expr::host_scalar Number>
  vector(detail::index /*size*/, const Number& /*value*/) {
    static_assert(sizeof(Number) == 0, "kiln: for n equal values write kiln::constant<T>(n, value), or x.fill(value)");
  }

  vector(std::initializer_list<T> elements, const context& where = default_context()) {
    this->allocate(elements.size(), 1, where);
    this->copy_from(elements);
  }

  template <detail::range_of<T> Range>
  explicit vector(const Range& host, const context& where = default_context()) {
    this->allocate(std::size(host), 1, where);
    this->copy_from(host);
  }

  /// Takes the source's size.
  template <class E>
  requires(!std::is_same_v<std::remove_cvref_t<E>, vector>) vector& operator=(E&& source) {
    expr::store(*this, std::forward<E>(source));
    return *this;
  }

  /// Keeps the context.
  vector& operator=(std::initializer_list<T> elements) { return *this = vector(elements, this->context()); }
};

template <class T>
struct expr::stand_in<vector<T>> : detail::array_stand_in<vector<T>> {};
template <class T>
struct expr::stand_in<vector_view<T>> : detail::array_stand_in<vector_view<T>> {};

}  // namespace kiln

#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/expr/statement.hpp>

// Assigning to a view writes elements, and the standard library rearranges a list by assigning to its items. What is
// here keeps it from overwriting the arrays behind a list of views.
namespace kiln {

template <class T>
class vector_view;
template <class T, detail::layout Layout>
class matrix_view;
template <class Whole, ir::triangle Region>
class triangular;
template <class T, detail::layout Layout>
class matrix_batch;

namespace detail {

// Kiln returns views that can write as const values. That is all that tells `v = A.row(0)`, which writes, from
// `*to = std::move(*from)`, which is refused.
template <class T>
using vector_result = std::conditional_t<std::is_const_v<T>, vector_view<T>, const vector_view<T>>;
template <class T, class Layout>
using matrix_result = std::conditional_t<std::is_const_v<T>, matrix_view<T, Layout>, const matrix_view<T, Layout>>;

template <class T>
concept batch_operand = expr::device_operand<T> && requires(T& all) {
  all.count();
};

/// Notes that a const view has been moved from, which a copy of it has not.
struct move_mark {
  move_mark() = default;
  move_mark(const move_mark& /*other*/) noexcept {}
  mutable bool is_set = false;
};

// The copies and assignments of every view. std::swap of const views looks like `v = A.row(0)` to the compiler, so it
// is caught as it runs, before it writes: it assigns to a view that it has just moved from.
// NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment,bugprone-forwarding-reference-overload)
#define KILN_VIEW_MEMBERS(view)                                                                             \
 private:                                                                                                   \
  detail::move_mark moved_;                                                                                 \
                                                                                                            \
 public:                                                                                                    \
  view(const view&) = default;                                                                              \
  template <std::same_as<const view> Moved>                                                                 \
  view(Moved&& other) noexcept : view(other) {                                                              \
    other.moved_.is_set = true;                                                                             \
  }                                                                                                         \
  const view& operator=(const view& source) const { return operator=<const view&>(source); }                \
  template <class E>                                                                                        \
  const view& operator=(E&& source) const {                                                                 \
    if (std::same_as<E, const view> && moved_.is_set)                                                       \
      throw error("std::swap of two views would overwrite the elements of one; write kiln::swap(a, b)");    \
    expr::store<expr::facts_of<E>.rank == expr::rank::scalar>(*this, std::forward<E>(source));              \
    return *this;                                                                                           \
  }                                                                                                         \
  template <std::same_as<view> Moved>                                                                       \
  constexpr const view& operator=(Moved&&)& {                                                               \
    static_assert(sizeof(Moved) == 0,                                                                       \
                  "kiln: moving a view onto another, as erase, sort and std::swap do, would overwrite its " \
                  "elements; build a new list, give the source a name, or write kiln::swap(a, b)");         \
    return *this;                                                                                           \
  }
// NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment,bugprone-forwarding-reference-overload)

/// Only a name by which `view_list` reaches the general std::vector.
template <class T>
struct view_allocator : std::allocator<T> {
  view_allocator() = default;
  template <class Other>
  view_allocator(const std::allocator<Other>& /*other*/) {}
};

/// A std::vector whose assignments replace its items, where the general one would assign to them.
template <class View>
class view_list : public std::vector<View, view_allocator<View>> {
  using base = std::vector<View, view_allocator<View>>;

 public:
  using base::base;
  view_list() = default;
  view_list(const view_list&) = default;
  view_list(view_list&&) noexcept = default;

  view_list& operator=(view_list other) noexcept {
    base::swap(other);
    return *this;
  }

  void assign(std::initializer_list<View> views) { base(views).swap(*this); }
  void assign(std::size_t count, const View& each) { base(count, each).swap(*this); }
  template <std::input_iterator Iterator>
  void assign(Iterator first, Iterator last) {
    base(first, last).swap(*this);
  }
};

}  // namespace detail
}  // namespace kiln

#define KILN_LIST_OF(...)                                                                    \
  class std::vector<kiln::__VA_ARGS__> : public kiln::detail::view_list<kiln::__VA_ARGS__> { \
    using kiln::detail::view_list<kiln::__VA_ARGS__>::view_list;                             \
  }
template <class T>
KILN_LIST_OF(vector_view<T>);
template <class T, class Layout>
KILN_LIST_OF(matrix_view<T, Layout>);
template <class T, class Layout>
KILN_LIST_OF(matrix_batch<T, Layout>);
template <class Whole, kiln::ir::triangle Region>
KILN_LIST_OF(triangular<Whole, Region>);
#undef KILN_LIST_OF

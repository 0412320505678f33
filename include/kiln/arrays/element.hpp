#pragma once

#include <concepts>
#include <ostream>
#include <type_traits>
#include <utility>

#include <kiln/expr/operand.hpp>

namespace kiln {

namespace detail {

template <class T>
struct converts_to {
  T held;
  constexpr operator T() const { return held; }
};

/// A class is its own holder, so that its members, and templates such as std::abs, accept an element.
template <class T>
using holder = std::conditional_t<std::is_class_v<T>, T, converts_to<T>>;

}  // namespace detail

/// One element, read when it was asked for: a named one does not follow later changes. `A(i, j) = v` writes it.
template <class T>
class element_reference : public detail::holder<std::remove_const_t<T>> {
 public:
  using value_type = std::remove_const_t<T>;

  element_reference(const element_reference&) = default;

  value_type value() const { return static_cast<const detail::holder<value_type>&>(*this); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  element_reference&& operator=(const value_type& next) && {
    static_assert(!std::is_const_v<T>, "kiln: the destination is read-only, as a const container and its views are");
    runtime::upload(window_, &next);
    static_cast<detail::holder<value_type>&>(*this) = {next};
    return std::move(*this);
  }
  element_reference&& operator=(const element_reference& next) && { return std::move(*this) = next.value(); }

  /// An element, a scalar or a reduction of another type, which would otherwise need two conversions.
  template <class Held>
  requires std::convertible_to<decltype(std::declval<Held>().value()), value_type> element_reference && operator=(
      Held&& next) && {
    return std::move(*this) = static_cast<value_type>(std::forward<Held>(next).value());
  }

  template <class Other>
  void operator=(const Other& /*next*/) & {
    static_assert(sizeof(Other) == 0,
                  "kiln: a named element is a copy; assign to A(i, j) itself, or keep A(i, j).value(), or use eval");
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  element_reference&& operator+=(const value_type& term) && {
    return std::move(*this) = static_cast<value_type>(value() + term);
  }
  element_reference&& operator-=(const value_type& term) && {
    return std::move(*this) = static_cast<value_type>(value() - term);
  }
  element_reference&& operator*=(const value_type& factor) && {
    return std::move(*this) = static_cast<value_type>(value() * factor);
  }
  element_reference&& operator/=(const value_type& divisor) && {
    return std::move(*this) = static_cast<value_type>(value() / divisor);
  }

  friend void swap(element_reference&& a, element_reference&& b) {
    const value_type old = a.value();
    std::move(a) = b.value();
    std::move(b) = old;
  }

  friend std::ostream& operator<<(std::ostream& out, const element_reference& shown) { return out << shown.value(); }

 private:
  friend struct detail::access;

  explicit element_reference(runtime::window single)
      : detail::holder<value_type>{read(single)}, window_(std::move(single)) {}

  static value_type read(const runtime::window& single) {
    value_type held{};
    runtime::download(single, &held);
    return held;
  }

  runtime::window window_;
};

template <class T>
struct expr::number_of<element_reference<T>> {
  using type = std::remove_const_t<T>;
};

}  // namespace kiln

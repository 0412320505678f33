#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include <kiln/arrays/array_base.hpp>

namespace kiln {

/// One value on the device. Expressions use it there, without waiting.
///
///     const kiln::scalar<double> length = norm_2(x);
template <class T>
// NOLINTNEXTLINE(bugprone-exception-escape): see owning's move assignment
class scalar : public detail::owning<detail::array_base<T, expr::rank::scalar, column_major, true>> {
  using base = detail::owning<detail::array_base<T, expr::rank::scalar, column_major, true>>;

 public:
  using base::base;
  /// Zero.
  scalar() : scalar(default_context()) {}
  explicit scalar(const context& where) {
    this->allocate(1, 1, where);
    runtime::zero(this->ref_);
  }

  template <expr::host_scalar Number>
  scalar(const Number& value, const context& where = default_context()) {
    this->allocate(1, 1, where);
    *this = value;
  }

  template <class E>
  requires(!std::is_same_v<std::remove_cvref_t<E>, scalar>) scalar& operator=(E&& source) {
    expr::store(*this, std::forward<E>(source));
    return *this;
  }

  /// It waits.
  T value() const {
    T number{};
    runtime::download(this->held(), &number);
    return number;
  }
  auto real() const requires expr::is_std_complex<T> { return value().real(); }
  auto imag() const requires expr::is_std_complex<T> { return value().imag(); }

  operator T() const { return value(); }
  template <std::floating_point Wider>
  operator Wider() const requires std::is_same_v<T, half> {
    return value();
  }
};

template <class T>
struct expr::stand_in<scalar<T>> : detail::array_stand_in<scalar<T>> {};

}  // namespace kiln

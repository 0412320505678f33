#pragma once

#include <compare>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace kiln::detail {

/// A random-access iterator over strided lines, one after another.
template <class T>
class line_walker {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  line_walker() = default;
  line_walker(T* first, difference_type length, difference_type step, difference_type line_step)
      : first_(first), length_(length), step_(step), gap_(line_step - length * step) {}

  T& operator[](difference_type more) const {
    const difference_type at = place_ + more;
    return first_[at * step_ + (gap_ == 0 || at < length_ ? 0 : at / length_ * gap_)];
  }
  T& operator*() const { return (*this)[0]; }
  T* operator->() const { return &**this; }

  line_walker& operator+=(difference_type more) { return place_ += more, *this; }
  line_walker& operator-=(difference_type fewer) { return *this += -fewer; }
  line_walker& operator++() { return *this += 1; }
  line_walker& operator--() { return *this -= 1; }
  line_walker operator++(int) { return (*this += 1) - 1; }
  line_walker operator--(int) { return (*this -= 1) + 1; }

  friend line_walker operator+(line_walker from, difference_type more) { return from += more; }
  friend line_walker operator+(difference_type more, line_walker from) { return from += more; }
  friend line_walker operator-(line_walker from, difference_type fewer) { return from -= fewer; }
  friend difference_type operator-(const line_walker& a, const line_walker& b) { return a.place_ - b.place_; }
  friend bool operator==(const line_walker& a, const line_walker& b) { return a.place_ == b.place_; }
  friend auto operator<=>(const line_walker& a, const line_walker& b) { return a.place_ <=> b.place_; }

 private:
  T* first_ = nullptr;
  difference_type length_ = 0;
  difference_type step_ = 0;
  difference_type gap_ = 0;  ///< from the end of a line to the start of the next
  difference_type place_ = 0;
};

}  // namespace kiln::detail

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <kiln/detail/list.hpp>
#include <kiln/runtime/storage.hpp>

namespace kiln::runtime {

/// Finds the wraps that touch some addresses, without looking at the thousands that may lie elsewhere.
class wrap_index {
 public:
  void add(storage& wrap) {
    detail::list<storage*>& wraps = by_length_[class_of(wrap)];
    wraps.push_back(&wrap);
    const auto last = wraps.end() - 1;
    const auto place = std::lower_bound(wraps.begin(), last, address(wrap.host), starts_before);
    std::copy_backward(place, last, wraps.end());
    *place = &wrap;
  }

  /// Does nothing if `wrap` is absent.
  void remove(storage& wrap) {
    detail::list<storage*>& wraps = by_length_[class_of(wrap)];
    auto place = std::lower_bound(wraps.begin(), wraps.end(), address(wrap.host), starts_before);
    while (place != wraps.end() && *place != &wrap) ++place;
    if (place != wraps.end()) wraps.erase(place);
  }

  detail::list<storage*> touching(const char* begin, const char* end) {
    detail::list<storage*> found;
    std::uintptr_t longest = 1;
    for (detail::list<storage*>& wraps : by_length_) {
      const std::uintptr_t earliest = address(begin) < longest ? 0 : address(begin) - longest;
      auto place = std::lower_bound(wraps.begin(), wraps.end(), earliest, starts_before);
      for (; place != wraps.end() && (*place)->host < end; ++place) {
        if (begin < (*place)->host + (*place)->bytes) found.push_back(*place);
      }
      longest *= 2;
    }
    return found;
  }

 private:
  static std::uintptr_t address(const char* place) { return reinterpret_cast<std::uintptr_t>(place); }
  static bool starts_before(const storage* wrap, std::uintptr_t start) { return address(wrap->host) < start; }
  static std::size_t class_of(const storage& wrap) {
    return static_cast<std::size_t>(std::bit_width(static_cast<std::size_t>(wrap.bytes)));
  }

  /// List n has wraps of fewer than 2^n bytes, in order of address, so a search knows how far back to look.
  std::array<detail::list<storage*>, 64> by_length_;
};

}  // namespace kiln::runtime

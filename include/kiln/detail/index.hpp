#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace kiln::detail {

template <class Held>
concept holds_an_integer =
    std::integral<decltype(std::declval<Held>().value())> && std::convertible_to<Held, std::int64_t>;

/// A size or position of any integer type. A negative one stays negative, so that it can be refused by name.
struct index {
  template <std::integral Integer>
  constexpr index(Integer given)
      : value(std::in_range<std::int64_t>(+given) ? static_cast<std::int64_t>(given) : INT64_MAX) {}

  /// An index that was read from the device, as in `x(argmax(x))`.
  template <holds_an_integer Held>
  index(Held&& given)  // NOLINT(bugprone-forwarding-reference-overload)
      : index(std::forward<Held>(given).value()) {}

  std::int64_t value;
};

}  // namespace kiln::detail

#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/detail/config.hpp>

namespace kiln::detail {

/// A string or an integer on its way into a message or a kernel. No locale is involved.
/// A program makes thousands of these, and inlined constructors give the compiler 7% more code to optimise.
class piece {
 public:
  KILN_NEVER_INLINE piece(const char* text) noexcept : text_(text) {}
  KILN_NEVER_INLINE piece(std::string_view text) noexcept : text_(text) {}
  KILN_NEVER_INLINE piece(const std::string& text) noexcept : text_(text) {}
  template <std::integral Integer>
  KILN_NEVER_INLINE piece(Integer number) noexcept
      : sign_(+number < 0 ? "-" : ""),
        magnitude_(+number < 0 ? 0 - static_cast<std::uintmax_t>(+number) : static_cast<std::uintmax_t>(+number)) {}

  /// A number is spelled only now, since many pieces belong to messages that are never shown.
  KILN_NEVER_INLINE std::string_view view() const noexcept {
    if (sign_ == nullptr) return text_;
    std::snprintf(digits_.data(), digits_.size(), "%s%ju", sign_, magnitude_);
    return digits_.data();
  }

 private:
  std::string_view text_;
  const char* sign_ = nullptr;  // Null for a string.
  std::uintmax_t magnitude_ = 0;
  mutable std::array<char, 24> digits_{};
};

/// Joins the pieces. One out-of-line function compiles far faster than chains of std::string's operator+.
KILN_NEVER_INLINE inline std::string concat(std::initializer_list<piece> pieces) {
  std::string joined;
  for (const piece& next : pieces) joined.append(next.view());
  return joined;
}

KILN_COLD inline std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
  std::string result;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

}  // namespace kiln::detail

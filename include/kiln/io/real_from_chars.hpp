#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

#if defined(_LIBCPP_VERSION) && !defined(_WIN32)
#include <clocale>
#include <cstdlib>
#include <string>
#include <system_error>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <kiln/detail/floating.hpp>
#include <kiln/io/ascii.hpp>
#endif

namespace kiln::io {

/// std::from_chars, which libc++ lacks for real numbers before version 20. There POSIX's locales stand in.
template <std::floating_point Real>
std::from_chars_result real_from_chars(std::string_view text, Real& result) {
#if !defined(_LIBCPP_VERSION) || defined(_WIN32)
  return std::from_chars(text.data(), text.data() + text.size(), result);
#else
  // strtod would also take a space, a plus, and hexadecimal numbers.
  const std::string_view unsigned_text = text.substr(text.starts_with('-') ? 1 : 0);
  if (unsigned_text.empty() || !has("0123456789.iInN", unsigned_text.front()))
    return {text.data(), std::errc::invalid_argument};
  const bool is_word = is_letter(unsigned_text.front());
  const std::string terminated(is_word ? text : text.substr(0, text.find_first_of("xX")));

  char* stop = nullptr;
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const Real value = std::same_as<Real, float> ? strtof_l(terminated.c_str(), &stop, plain)
                                               : static_cast<Real>(strtod_l(terminated.c_str(), &stop, plain));
  if (stop == terminated.c_str()) return {text.data(), std::errc::invalid_argument};
  const char* const end = text.data() + (stop - terminated.c_str());
  // ERANGE would not do, since it is also set for a subnormal number.
  const bool has_vanished = value == 0 && text.find_first_of("123456789") < text.find_first_not_of("-.0123456789");
  if (!is_word && (has_vanished || !detail::is_finite(value))) return {end, std::errc::result_out_of_range};
  result = value;
  return {end, std::errc{}};
#endif
}

}  // namespace kiln::io

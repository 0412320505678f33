#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>

#include <kiln/io/ascii.hpp>
#include <kiln/io/conversion.hpp>
#include <kiln/io/real_from_chars.hpp>
#include <kiln/types/element.hpp>

namespace kiln::io {

struct number_format {
  char decimal = '.';
  /// '\0' where digits are not grouped.
  char thousands = '\0';
};

/// A finite number as its exact digits, for the questions that its rounded value cannot answer.
class decimal_digits {
 public:
  /// `text` is one that std::from_chars accepts.
  explicit decimal_digits(std::string_view text) : negative_(text.starts_with('-')) {
    if (negative_) text.remove_prefix(1);
    const std::size_t exponent_mark = text.find_first_of("eE");
    const std::string_view mantissa = text.substr(0, exponent_mark);
    const std::size_t first = mantissa.find_first_not_of("0.");
    if (first == std::string_view::npos) return;
    digits_ = mantissa.substr(first, mantissa.find_last_not_of("0.") + 1 - first);
    const std::size_t point = count_leading_digits(mantissa);
    whole_digits_ = static_cast<std::int64_t>(point) - static_cast<std::int64_t>(first) + (first > point ? 1 : 0);
    if (exponent_mark != std::string_view::npos) whole_digits_ += parse_exponent(text.substr(exponent_mark + 1));
  }

  bool is_below_one() const { return whole_digits_ <= 0; }

  value_fault to_integer(std::int64_t& result) const {
    const std::int64_t count = static_cast<std::int64_t>(digits_.size()) - (has(digits_, '.') ? 1 : 0);
    if (count > whole_digits_) return value_fault::not_whole;
    if (whole_digits_ > std::numeric_limits<std::uint64_t>::digits10) return value_fault::out_of_range;
    std::uint64_t magnitude = 0;
    for (const char digit : digits_) {
      if (digit != '.') magnitude = magnitude * 10 + static_cast<std::uint64_t>(digit - '0');
    }
    for (std::int64_t zeros = whole_digits_ - count; zeros > 0; --zeros) magnitude *= 10;
    if (magnitude > (std::uint64_t{1} << 63U) - (negative_ ? 0U : 1U)) return value_fault::out_of_range;
    result = static_cast<std::int64_t>(negative_ ? 0 - magnitude : magnitude);
    return value_fault::none;
  }

 private:
  static std::int64_t parse_exponent(std::string_view text) {
    constexpr std::uint64_t beyond_any_mantissa = std::uint64_t{1} << 60U;
    const bool negative = text.starts_with('-');
    std::uint64_t size = 0;
    if (!parse_count(text.substr(negative ? 1 : 0), size) || size > beyond_any_mantissa) size = beyond_any_mantissa;
    return negative ? -static_cast<std::int64_t>(size) : static_cast<std::int64_t>(size);
  }

  bool negative_;
  std::string_view digits_;        // From the first digit other than zero to the last, perhaps with a point.
  std::int64_t whole_digits_ = 0;  // Places from the first of those to the point, once the exponent has moved it.
};

/// Reads numbers, correctly rounded and whatever the locale.
class number_parser {
 public:
  explicit number_parser(number_format format = {}) : format_(format) {}

  /// Reads a real number, or a complex one such as 1+2j, (1+2j), 1 - 2i or 2im.
  template <element T>
  value_fault parse(std::string_view text, T& result) {
    component_of<T> real{};
    const value_fault fault = parse_real(text, real);
    result = real;
    if (fault != value_fault::not_a_number) return fault;
    if constexpr (is_complex_element<T>) {
      return parse_complex(text, result);
    } else {
      std::complex<double> unwanted;
      return parse_complex(text, unwanted) == fault ? fault : value_fault::complex;
    }
  }

  template <element Real>
  value_fault parse_real(std::string_view text, Real& result) {
    if constexpr (std::floating_point<Real>) {
      if (parse_short(text, result)) return value_fault::none;
    }
    if (format_.decimal == '.') {
      const value_fault fault = parse_plain(text, result);
      if (fault != value_fault::not_a_number) return fault;
    }
    return parse_plain(respell(text), result);
  }

 private:
  // Spellings other than the plain one cost several passes, which a long run of anything else must not get.
  static constexpr std::size_t longest_respelled = std::size_t{1} << 16U;

  // Most files hold numbers such as -12.5, whose digits and power of ten are both exact: one division rounds correctly.
  // With std::from_chars alone, a 50 MB file of them takes 21% longer to read, or 29% with decimal commas (g++ 12).
  template <std::floating_point Real>
  bool parse_short(std::string_view text, Real& result) const {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    if (text.empty() || text.size() > std::numeric_limits<Real>::digits10 + 1 || !is_digit(text.back())) return false;
    std::int64_t digits = 0;
    std::int64_t scale = 1;
    std::size_t i = 0;
    for (; i < text.size() && is_digit(text[i]); ++i) digits = digits * 10 + (text[i] - '0');
    if (i < text.size() && text[i++] != format_.decimal) return false;
    for (; i < text.size() && is_digit(text[i]); ++i, scale *= 10) digits = digits * 10 + (text[i] - '0');
    // Under -ffast-math, arithmetic may lose the sign of a zero.
    if (i < text.size() || (negative && digits == 0)) return false;
    result = (negative ? Real{-1} : Real{1}) * static_cast<Real>(digits) / static_cast<Real>(scale);
    return true;
  }

  // "Plain" is the spelling of std::from_chars.
  template <std::floating_point Real>
  static value_fault parse_plain(std::string_view text, Real& result) {
    const auto [end, status] = real_from_chars(text, result);
    if (status == std::errc::invalid_argument || end != text.data() + text.size()) return value_fault::not_a_number;
    if (status == std::errc{}) return value_fault::none;
    // std::from_chars reports a tiny value, which merely rounds to zero, in the same way as a huge one.
    if (!decimal_digits(text).is_below_one()) return value_fault::out_of_range;
    result = negated_if(text.starts_with('-'), Real{0});
    return value_fault::none;
  }

  static value_fault parse_plain(std::string_view text, half& result) {
    double wide = 0;
    const value_fault fault = parse_plain(text, wide);
    return fault == value_fault::none ? convert(wide, result) : fault;
  }

  template <std::integral Integer>
  static value_fault parse_plain(std::string_view text, Integer& result) {
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), result);
    if (status == std::errc{} && end == text.data() + text.size()) return value_fault::none;
    // 12.0 and 1e3 are whole numbers too. A double would lose the last digits of large ones.
    double rounded = 0;
    if (parse_plain(text, rounded) == value_fault::not_a_number) return value_fault::not_a_number;
    if (is_letter(text[text.starts_with('-') ? 1 : 0])) return value_fault::not_whole;
    std::int64_t wide = 0;
    const value_fault fault = decimal_digits(text).to_integer(wide);
    return fault == value_fault::none ? convert(wide, result) : fault;
  }

  template <class Real>
  value_fault parse_complex(std::string_view text, std::complex<Real>& result) {
    if (text.starts_with('(') && text.ends_with(')')) text = trim(text.substr(1, text.size() - 2));
    if (text.ends_with("im")) text.remove_suffix(1);
    if (text.empty() || text.size() > longest_respelled || !has("ijIJ", text.back())) return value_fault::not_a_number;
    text.remove_suffix(1);

    std::size_t sign = text.find_last_of("+-");
    if (sign != std::string_view::npos && sign > 0 && has("eEdD", text[sign - 1])) {
      sign = text.find_last_of("+-", sign - 1);
    }
    const bool has_real_part = sign != std::string_view::npos && sign > 0;
    Real real = 0;
    Real imaginary = 0;
    const value_fault first = has_real_part ? parse_real(trim(text.substr(0, sign)), real) : value_fault::none;
    const value_fault second = parse_real(has_real_part ? trim(text.substr(sign + 1)) : text, imaginary);
    result = {real, negated_if(has_real_part && text[sign] == '-', imaginary)};
    return first == value_fault::none || second == value_fault::not_a_number ? second : first;
  }

  // The plain spelling of `text`, valid until the next call. Empty where a mark is out of place.
  std::string_view respell(std::string_view text) {
    constexpr std::string_view typographic_minus = "\xe2\x88\x92";
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (text.size() > longest_respelled) return {};
    if (scratch_.size() <= text.size()) scratch_.resize(text.size() + 1);
    char* const plain = scratch_.data();
    std::size_t size = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if (is_digit(c) || c == '-') {
        plain[size++] = c;
      } else if (c == format_.decimal) {
        // In "1, 2" the comma is a separator.
        if (c == ',' && (i + 1 == text.size() || !is_digit(text[i + 1]))) return {};
        plain[size++] = '.';
      } else if (const std::size_t mark = thousands_mark_size(text.substr(i)); mark != 0) {
        if (!can_end_group({plain, size}) || count_leading_digits(text.substr(i + mark)) != 3) return {};
        if (i >= 4 && count_leading_digits(text.substr(i - 4)) == 4) return {};
        i += mark - 1;
      } else if (c == '.') {
        return {};
      } else if (c == typographic_minus.front() && text.substr(i).starts_with(typographic_minus)) {
        plain[size++] = '-';
        i += typographic_minus.size() - 1;
      } else {
        plain[size++] = to_lower(c) == 'd' ? 'e' : c;  // Fortran writes 1.5D+03.
      }
    }
    if (!lacks_exponent_letter({plain, size})) return {plain, size};
    for (std::size_t i = size; i > size - 4; --i) plain[i] = plain[i - 1];
    plain[size - 4] = 'e';
    return {plain, size + 1};
  }

  // Fortran makes room for an exponent's third digit by dropping its letter, as in 7.25-120 or -.725+121. Only what it
  // writes for a double passes, so that a date such as 2024-12 or a range such as 1.5-2 or 12.5-150 does not.
  static bool lacks_exponent_letter(std::string_view text) {
    if (text.size() < 6 || (text[text.size() - 4] != '-' && text[text.size() - 4] != '+')) return false;
    std::uint64_t exponent = 0;
    if (!parse_count(text.substr(text.size() - 3), exponent) || exponent < 100 || exponent > 324) return false;
    text.remove_suffix(4);
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    text.remove_prefix(is_digit(text.front()) ? 1 : 0);
    return text.starts_with('.') && count_leading_digits(text.substr(1)) + 1 == text.size();
  }

  std::size_t thousands_mark_size(std::string_view text) const {
    if (format_.thousands == '\0') return 0;
    if (text.front() == format_.thousands) return 1;
    if (format_.thousands != ' ') return 0;
    // The no-break space in Latin-1 and in UTF-8, the narrow no-break space, and the thin space.
    for (const std::string_view space : {"\xa0", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"}) {
      if (text.starts_with(space)) return space.size();
    }
    return 0;
  }

  // Only the whole part is grouped, and it has no leading zero. No finite value has more digits than the bound.
  static bool can_end_group(std::string_view before) {
    if (before.starts_with('-')) before.remove_prefix(1);
    if (before.empty() || before.size() > std::numeric_limits<double>::max_exponent10) return false;
    return before.front() != '0' && count_leading_digits(before) == before.size();
  }

  number_format format_;
  std::string scratch_;
};

}  // namespace kiln::io

#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kiln::io {

/// A column's name, or its position from 0.
struct column_key {
  template <std::convertible_to<std::string_view> Name>
  column_key(const Name& text) : name(std::string_view(text)), is_name(true) {}

  /// std::cmp_less refuses `bool` and `char`, so 'x' is never column 120.
  template <std::integral Integer>
  column_key(Integer number) : position(std::cmp_less(number, INT64_MAX) ? std::int64_t(number) : INT64_MAX) {}

  std::string name;
  std::int64_t position = 0;
  bool is_name = false;
};

/// The columns to read: a list in braces, or a range of names or of positions.
class column_list {
 public:
  column_list() = default;
  column_list(std::initializer_list<column_key> keys) : keys_(keys), is_given_(true) {}

  template <class Range>
  requires std::convertible_to<decltype(*std::declval<const Range&>().begin()), column_key> column_list(
      const Range& keys)
      : is_given_(true) {
    for (const auto& key : keys) keys_.emplace_back(key);
  }

  /// True also for an empty range, which must not pass for all the columns.
  bool is_given() const { return is_given_; }
  const std::vector<column_key>& keys() const { return keys_; }

 private:
  std::vector<column_key> keys_;
  bool is_given_ = false;
};

}  // namespace kiln::io

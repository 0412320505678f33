#pragma once

#include <bit>
#include <charconv>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/detail/printable.hpp>
#include <kiln/profiles/profile.hpp>

namespace kiln::profiles {

/// Thrown when a profile does not suit a kernel or a device. Whoever offered it takes the next.
struct objection {
  std::string reason;
};

/// Bounds keep generated source small, and index arithmetic within 32 bits.
struct parameter {
  std::string_view name;
  int fallback = 1;
  int least = 1;
  int most = 1;
  bool is_power_of_two = false;
};

/// Gives a family its parameters. Asking for one is also what declares it, to the reader of files and to the tuner.
class parameter_reader {
 public:
  parameter_reader(profile_key wanted, const profile& settings) : key(wanted), given(settings) {}

  int number(std::string_view name, int fallback, int least, int most) { return read({name, fallback, least, most}); }
  int power_of_two(std::string_view name, int fallback, int least, int most) {
    return read({name, fallback, least, most, true});
  }

  int group_size() { return power_of_two("group_size", 1, 1, 16384); }

  /// Work is split over its depth until each compute unit has this many groups.
  int groups_per_unit() { return number("groups_per_unit", 1, 1, 1024); }

  /// The elements in one load.
  int vector_width() {
    const int width = power_of_two("vector_width", 1, 1, 16);
    require(width <= 8 || !ir::is_complex(key.type),
            {"vector_width is ", width, ", and must be at most 8 for ", ir::name_of(key.type)});
    return width;
  }

  static void require(bool holds, std::initializer_list<detail::piece> otherwise) {
    if (!holds) throw objection{detail::concat(otherwise)};
  }

  static void require_multiple(std::string_view name, int count, std::string_view unit_name, int unit) {
    require(count % unit == 0, {name, " is ", count, ", which is not a multiple of ", unit_name, " (", unit, ")"});
  }

  /// The name and the value that start `rest`, which is the end of the given settings.
  std::pair<std::string_view, std::string_view> take_setting(std::string_view& rest) const {
    const std::string_view setting = spelling::take_until(rest, ' ');
    std::string_view value = setting;
    const std::string_view name = spelling::take_until(value, '=');
    if (name.empty() || value.empty()) require(false, {"expected NAME=VALUE, not ", detail::excerpt(setting, '\'')});
    if (given.value_of(name).data() != value.data()) require(false, {detail::printable(name), " is given twice"});
    return {name, value};
  }

  int read(const parameter& wanted) {
    declared.push_back(wanted);
    const auto& [name, fallback, least, most, is_power_of_two] = wanted;
    const std::string_view text = given.value_of(name);
    int value = fallback;
    if (text.empty()) return value;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc{} || end != text.data() + text.size()) {
      require(false,
              {name, " is ", detail::excerpt(text, '\''), ", and must be a whole number from ", least, " to ", most});
    }
    require(value >= least && value <= most, {name, " is ", value, ", and must be from ", least, " to ", most});
    require(!is_power_of_two || std::has_single_bit(static_cast<unsigned>(value)),
            {name, " is ", value, ", which is not a power of two"});
    return value;
  }

  const profile_key key;
  const profile& given;
  detail::list<parameter> declared;
};

}  // namespace kiln::profiles

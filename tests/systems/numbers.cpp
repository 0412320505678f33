#include <cstdint>
#include <limits>
#include <string_view>
#include <system_error>

#include <kiln/expr/host_arithmetic.hpp>
#include <kiln/io/real_from_chars.hpp>

#include "support/catch.hpp"

namespace numbers {

template <class Real>
void check_read(std::string_view text, std::ptrdiff_t length, std::errc status, Real expected = 7) {
  CAPTURE(text);
  Real value = 7;
  const std::from_chars_result found = kiln::io::real_from_chars(text, value);
  CHECK(found.ptr - text.data() == length);
  CHECK(found.ec == status);
  CHECK(value == expected);
}

TEST_CASE("real numbers are read as the standard says, with any standard library", "[systems]") {
  using limits = std::numeric_limits<double>;
  check_read("-12.5e1,", 7, {}, -125.0);
  check_read(".5", 2, {}, 0.5);
  check_read(std::string_view("123", 2), 2, {}, 12.0);
  check_read("1e", 1, {}, 1.0);
  check_read("0x10", 1, {}, 0.0);
  check_read("0.0e5", 5, {}, 0.0);
  check_read("-Infinity", 9, {}, -limits::infinity());
  check_read("5e-324", 6, {}, limits::denorm_min());
  // Just above a tie, which rounding to a double first would lose.
  check_read("16777217.0000000001", 19, {}, 16777218.0F);
  for (const char* const text : {"", "-", "+1", " 1", "--1", ".", "in", "e5"})
    check_read<double>(text, 0, std::errc::invalid_argument);
  for (const char* const text : {"1e+400", "1e-400", "-1e400"})
    check_read<double>(text, 6, std::errc::result_out_of_range);
  check_read<float>("1e39", 4, std::errc::result_out_of_range);
}

TEST_CASE("an overflow on the host is foreseen for every pair of bytes", "[systems]") {
  using kiln::expr::overflows;
  using kiln::ir::opcode;
  const auto is_wide = [](int exact) { return exact < -128 || exact > 127; };
  int wrong = 0;
  for (int a = -128; a < 128; ++a) {
    for (int b = -128; b < 128; ++b) {
      const auto x = static_cast<std::int8_t>(a), y = static_cast<std::int8_t>(b);
      if (overflows<opcode::add>(x, y) != is_wide(a + b) || overflows<opcode::subtract>(x, y) != is_wide(a - b) ||
          overflows<opcode::multiply>(x, y) != is_wide(a * b))
        ++wrong;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace numbers

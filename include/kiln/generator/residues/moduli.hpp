#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <kiln/detail/text.hpp>
#include <kiln/generator/template.hpp>
#include <span>
#include <string>

namespace kiln::generator {

/// Coprime moduli that fit a byte, and the Chinese remainder theorem's weights for them. Their product P has some 110
/// bits.
class residue_system {
 public:
  /// A whole number below 2^114 as three digits, the least first. Sums of a few bytes times such a digit are exact
  /// in a double.
  using digits = std::array<std::int64_t, 3>;
  static constexpr int digit_bits = 38;

  explicit residue_system(bool is_complex) : moduli(is_complex ? std::span<const int>(with_roots) : plain) {}

  /// An s with s^2 = -1. With it x + iy has the residues x + sy and x - sy, which multiply as complex numbers do, so a
  /// complex product takes two products for each modulus rather than four.
  static int root_of_minus_one(int modulus) {
    return solution(modulus, [](int s) { return s * s + 1; });
  }

  digits product() const { return product_without(0, 1); }

  /// The number below P that is 1 / `divisor` for this modulus, and 0 for the others.
  digits weight(int modulus, int divisor) const {
    int others = divisor;
    for (const int each : moduli) others = each == modulus ? others : others * each % modulus;
    return product_without(modulus, solution(modulus, [others](int q) { return q * others - 1; }));
  }

  /// Lines no longer than this have products that stay clear of P / 2.
  double longest_line() const {
    double all = 0.499;
    for (const int each : moduli) all *= each;
    return std::sqrt(all);
  }

  /// The tables and constants that the kernels use.
  std::string text() const {
    const bool is_complex = moduli.size() == with_roots.size();
    const auto spelled = [](const digits& number) {
      return concat({"{", number[0], ".0, ", number[1], ".0, ", number[2], ".0}"});
    };
    std::string listed;
    std::string roots;
    std::string weights;
    for (const int each : moduli) {
      const int root = is_complex ? root_of_minus_one(each) : 0;
      listed += concat({each, ", "});
      roots += concat({root, ", "});
      weights += concat({"\n  {", spelled(weight(each, is_complex ? 2 : 1))});
      weights += is_complex ? concat({", ", spelled(weight(each, 2 * root)), "},"}) : "},";
    }
    return fill(R"(
#define MODULI $count
#define PLANES (MODULI * REALS)
#define LONGEST_LINE $longest.0
#define DIGIT 0x1p$bits
constant int moduli[MODULI] = {$listed}, roots[MODULI] = {$roots};
// These have three digits each, the least first.
constant double all_moduli[3] = $product;
constant double weights[MODULI][REALS][3] = {$weights
};
)",
                {{"count", moduli.size()},
                 {"longest", static_cast<std::int64_t>(longest_line())},
                 {"bits", digit_bits},
                 {"listed", listed},
                 {"roots", roots},
                 {"product", spelled(product())},
                 {"weights", weights}});
  }

  std::span<const int> moduli;

 private:
  static constexpr std::array<int, 14> plain{256, 255, 253, 251, 247, 241, 239, 233, 229, 227, 223, 217, 211, 199};
  static constexpr std::array<int, 15> with_roots{241, 233, 229, 221, 205, 197, 193, 181,
                                                  173, 157, 149, 137, 113, 109, 101};

  /// The least positive number for which `value` is a multiple of the modulus.
  template <class Value>
  static int solution(int modulus, const Value& value) {
    int found = 1;
    while (value(found) % modulus != 0) ++found;
    return found;
  }

  digits product_without(int left_out, int factor) const {
    digits number{factor, 0, 0};
    for (const int each : moduli) {
      std::int64_t carry = 0;
      for (std::int64_t& digit : number) {
        carry += digit * (each == left_out ? 1 : each);
        digit = carry % (std::int64_t{1} << digit_bits);
        carry >>= digit_bits;
      }
    }
    return number;
  }
};

}  // namespace kiln::generator

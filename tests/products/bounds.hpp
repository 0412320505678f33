#pragma once

#include <algorithm>
#include <string>

#include "model/no_difference.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace kiln::test {

/// Holds `C` against the classical bound on each element of a product: depth * u * |A||B|. A complex product is
/// allowed sqrt(2) * (depth + 2) in place of the depth (Higham, Accuracy and Stability of Numerical Algorithms,
/// section 3.6), and a half its final rounding. Each term may also underflow.
template <class Result, class Left, class Right>
std::string beyond_bound(const Result& C, const Left& A, const Right& B) {
  using T = typename Result::value_type;
  const dense a = on_host(A);
  const dense b = on_host(B);
  const auto depth = static_cast<long double>(a.cols);
  const long double roundings = is_complex<T> ? std::sqrt(2.0L) * (depth + 2) : depth;
  // Rounding both operands to 11 bits changes a term by a little over 2^-10.
  const bool rounds = C.context().accuracy() == accuracy::fast && roundoff<T> == 0x1p-24L;
  const long double operand_rounding = !rounds ? 0 : is_complex<T> ? 0x1.7p-10L : 0x1.01p-10L;
  const long double factor = roundings * roundoff<T> + operand_rounding + (std::is_same_v<T, half> ? 0x1p-11L : 0);
  const long double underflow = std::is_same_v<T, half>   ? 0x1p-25L
                                : roundoff<T> == 0x1p-24L ? 4 * depth * 0x1p-150L
                                                          : 0;
  dense bound = scaled(factor, product(magnitudes(a), magnitudes(b)));
  for (wide& each : bound.values) each += underflow;
  return first_difference(on_host(C), product(a, b), bound);
}

/// Whether the device is one on which large products must take the matrix units.
inline bool is_hopper(const context& where) { return where.device().identity().starts_with("nvidia/gpu/hopper"); }

inline bool uses_matrix_units(const explanation& plan) {
  return std::any_of(plan.kernels.begin(), plan.kernels.end(),
                     [](const explanation::kernel& each) { return each.kind.starts_with("matrix_unit_product"); });
}

/// Each triangle on each side, and both at once, for a kernel that passes over their zeros. The second shape is deep
/// enough to be split. `inspect` gets the plan of one product.
template <class T, class Inspect>
void check_triangular_operands(const context& where, const Inspect& inspect) {
  for (const std::size_t depth : {300U, 2100U}) {
    CAPTURE(depth);
    const matrix<T> A = random_matrix<T>(259, depth, 1, where), B = random_matrix<T>(depth, 140, 2, where);
    const matrix<T> lower_A = lower(A), upper_A = upper(A), lower_B = lower(B), upper_B = upper(B);
    matrix<T> C = prod(lower(A), B);
    inspect(explain(lazy(C) = prod(lower(A), B)));
    CHECK(beyond_bound(C, lower_A, B) == no_difference);
    CHECK(beyond_bound(eval(prod(upper(A), upper(B))), upper_A, upper_B) == no_difference);
    CHECK(beyond_bound(matrix<T, row_major>(prod(A, lower(B))), A, lower_B) == no_difference);
  }
}

}  // namespace kiln::test

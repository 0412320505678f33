#pragma once

#include <cstdint>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/primitives/chained_substitution.hpp>
#include <kiln/primitives/substitution.hpp>

namespace kiln::algorithms {

struct triangular_form {
  bool upper;
  bool unit_diagonal;
  bool conjugate;
};

inline constexpr triangular_form upper_triangle{true, false, false};
inline constexpr triangular_form lower_triangle{false, false, false};
inline constexpr triangular_form unit_lower_triangle{false, true, false};

/// Consecutive rows or columns.
struct index_range {
  std::int64_t first = 0;
  std::int64_t count = 0;

  constexpr std::int64_t end() const { return first + count; }
};

/// Where a recursion cuts `size`, which is more than `leaf`: near the middle, and after whole leaves if it can.
constexpr std::int64_t split_point(std::int64_t size, std::int64_t leaf) {
  const std::int64_t unit = size > 2 * leaf ? leaf : leaf / 2;
  return (size + unit) / (2 * unit) * unit;
}

inline array upside_down(const array& A) {
  ir::operand turned = ir::part_of(A.ref.at, A.rows() - 1, 0, A.rows(), A.cols());
  turned.row_stride = -turned.row_stride;
  return A.over(turned);
}

/// Read backwards, a system with an upper triangle has a lower one.
inline array backwards(const array& A) { return trans(upside_down(trans(upside_down(A)))); }

using substitution_kernel = kernel<primitives::substitution>;

template <std::derived_from<primitives::triangle_solver> Solver>
void substitute_with(const kernel<Solver>& solve, const array& A, triangular_form form, const array& B) {
  solve(form.upper ? backwards(A) : A, form.upper ? upside_down(B) : B, form.unit_diagonal, form.conjugate);
}

/// Halves the triangle until `leaves` can take it, which leaves nearly all the work to large products.
inline void solve_in_halves(const array& A, triangular_form form, const array& B, const substitution_kernel& leaves) {
  const std::int64_t n = B.rows();
  if (n <= leaves->block()) {
    if (leaves->is_crowded(n, B.cols())) {
      const substitution_kernel narrow(B, primitives::substitution::half_groups);
      if (n <= narrow->block()) return solve_in_halves(A, form, B, narrow);
    }
    return substitute_with(leaves, A, form, B);
  }

  // Part 1 is the one that needs no other: the top of a lower triangle, and the bottom of an upper one.
  const runtime::keep_on_device triangle(A.ref), sides(B.ref);
  const std::int64_t half = split_point(n, leaves->block());
  const std::int64_t first1 = form.upper ? half : 0, n1 = form.upper ? n - half : half;
  const std::int64_t first2 = form.upper ? 0 : half, n2 = n - n1;
  const array B1 = B.slice(first1, n1), B2 = B.slice(first2, n2), A21 = A.block(first2, first1, n2, n1);

  solve_in_halves(A.block(first1, first1, n1, n1), form, B1, leaves);  // X1 = A11^-1 B1
  B2 -= prod(form.conjugate ? conj(A21) : A21, B1);                    // B2 = B2 - A21 X1
  solve_in_halves(A.block(first2, first2, n2, n2), form, B2, leaves);  // X2 = A22^-1 B2
}

/// Overwrites B with the solution X of A X = B, or of conj(A) X = B. The arrays may have any strides, and must not
/// overlap. It reads only the triangle that `form` names, does not wait, and does not look for zeros on the diagonal.
inline void solve_triangular(const array& A, triangular_form form, const array& B) {
  if (A.rows() != A.cols() || A.rows() != B.rows()) {
    throw shape_error(detail::concat({"a triangle of ", A.rows(), "x", A.cols(),
                                      " cannot solve for right-hand sides of ", B.rows(), "x", B.cols()}));
  }
  if (B.empty()) return;
  using chain = primitives::chained_substitution;
  if (B.rows() >= chain::least_size && B.cols() <= chain::most_sides) {
    if (const kernel<chain> offered(B); offered) return substitute_with(offered, A.ref, form, B);
  }
  solve_in_halves(A.ref, form, B, substitution_kernel(B));
}

/// The same for A^H X = B. `form` describes A.
inline void solve_adjoint(const array& A, triangular_form form, const array& B) {
  solve_triangular(trans(A), {!form.upper, form.unit_diagonal, !form.conjugate}, B);
}

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <kiln/algorithms/divide_and_conquer.hpp>
#include <kiln/algorithms/reduction.hpp>
#include <kiln/algorithms/scaled_cholesky.hpp>
#include <kiln/algorithms/spectral_scaling.hpp>
#include <kiln/primitives/member_eigh.hpp>

namespace kiln::algorithms {

/// A Hermitian matrix, or a batch of them, as the user gave it: `elements`, or if it `conjugates` their conjugates.
struct hermitian_operand {
  array elements;
  given_triangles given;
  bool conjugates;

  hermitian_operand operator[](std::int64_t k) const { return {member(elements, k), given, conjugates}; }
};

struct eigensystem {
  array values;
  array vectors;  ///< empty unless they were asked for
};

/// Jacobi's method takes one launch, but ten times the arithmetic. So it suits small matrices, and larger ones only if
/// there are enough to share the launches that each would need.
template <class Jacobi>
bool suits(const array& A) {
  const std::int64_t n = A.cols();
  return n <= 24 || (count_of(A) >= n / 8 && n <= primitives::most_member_cols &&
                     n <= kernel<Jacobi>(A, Jacobi::variant_for(n))->block());
}

/// Writes the lower triangle of `to`, and zeros above it. It waits, and refuses a matrix that is not finite or not
/// Hermitian. Returns the exponent of the largest element.
inline int read_hermitian(const array& to, const hermitian_operand& A) {
  const array& M = A.elements;
  const std::int64_t n = M.rows();
  const bool is_complex = ir::is_complex(M.type()), compares = A.given != given_triangles::lower;
  assign(to, A.conjugates ? conj(lower(M)) : lower(M));
  if (is_complex) assign(to.diag(), real(to.diag()));
  const array report = zeros(M.where(), ir::real_type(M.type()), n, 4);
  assign(report.col(0), column_exponents(to));
  if (compares) assign(report.col(1), col_max(sizes_of(term::within(ir::triangle::lower, M - herm(M)))));
  if (compares && n > 1) assign(report.col(2).slice(1, n - 1), col_max(sizes_of(upper(M.block(0, 1, n - 1, n - 1)))));
  if (compares && is_complex) assign(report.col(3), abs(imag(M.diag())));
  const host_array found = download(report);

  const int exponent = highest_exponent(found);
  const double roundings = static_cast<double>(tolerated_roundings(M, A.given));
  const double tolerance = std::ldexp(roundings * limits_of(M.type()).epsilon, exponent);
  bool has_upper = false;
  for (std::int64_t j = 0; j < n; ++j) {
    if (!detail::is_finite(found(j, 2)) || !detail::is_finite(found(j, 3))) refuse_non_finite(j);
    has_upper = has_upper || found(j, 2) != 0.0;
  }
  for (std::int64_t j = 0; j < n; ++j) {
    if (!detail::is_finite(found(j, 1)) || found(j, has_upper ? 1 : 3).real() > tolerance)
      refuse_unlike_triangles(j, is_complex);
  }
  return exponent;
}

inline eigensystem jacobi_eigh(const hermitian_operand& A, bool has_vectors, bool of_batch) {
  const array& M = A.elements;
  const std::int64_t n = M.rows(), side = has_vectors ? n : 0;
  eigensystem found{new_batch(M, ir::real_type(M.type()), n), new_batch(M, M.type(), side, side)};
  if (n == 0) return found;
  const array verdicts = new_batch(M, element_type::int32, 1);
  kernel_for<primitives::member_eigh>(M)(M, found.values, found.vectors, verdicts, A.conjugates,
                                         tolerated_roundings(M, A.given), has_vectors);
  verdict::of(verdicts).raise(M.type(), of_batch);
  return found;
}

/// Of 2^power times the matrix whose lower triangle is that of `work`, which is near 1 and is overwritten.
inline eigensystem scaled_eigh(const array& work, int power, bool has_vectors) {
  const element_type real = ir::real_type(work.type());
  if (suits<primitives::member_eigh>(work)) {
    const eigensystem found = jacobi_eigh({work, given_triangles::lower, false}, has_vectors, false);
    return {unscaled_values(download(found.values), power, work.where(), real, "an eigenvalue"), found.vectors};
  }
  const reduction T(work, reduction::shape::tridiagonal);  // T = Q^H A Q
  const divide_and_conquer solved(T.bands(), divide_and_conquer::problem::eigenvalues, has_vectors, work.where(), real);
  eigensystem found{unscaled_values(solved.values, power, work.where(), real, "an eigenvalue"), {}};
  if (has_vectors) T.multiply_by_q(found.vectors = stored(solved.right, work));  // V = Q Z
  return found;
}

/// Of one matrix. It waits.
inline eigensystem eigh(const hermitian_operand& A, bool has_vectors) {
  const array& M = A.elements;
  if (suits<primitives::member_eigh>(M)) return jacobi_eigh(A, has_vectors, false);
  const array work = workspace(M.where(), M.type(), M.rows(), M.rows());
  const int power = read_hermitian(work, A);
  rescale(work, work, {}, {}, -power);
  return scaled_eigh(work, power, has_vectors);
}

/// A v = lambda B v, for one pair. With B = D L L^H D, the values are those of L^-1 D^-1 A D^-1 L^-H. It waits.
inline eigensystem eigh(const hermitian_operand& A, const hermitian_operand& B, bool has_vectors) {
  const array& M = A.elements;
  const std::int64_t n = M.rows();
  if (n == 0) return eigh(A, has_vectors);
  const array C = workspace(M.where(), M.type(), n, n);
  read_hermitian(C, A);
  assign(upper(C), herm(C));
  const scaled_cholesky factors = [&B] {
    try {
      return scaled_cholesky(B.conjugates ? stored(conj(B.elements), B.elements) : B.elements, B.given,
                             condition_check::on);
    } catch (const numerical_error& failure) {
      throw numerical_error(detail::concat({"in B of A v = lambda B v, ", failure.what()}));
    }
  }();

  host_array exponents = download(column_divisors(C, factors.divisors).exponents);
  const host_array of_lines = download(factors.divisors.exponents);
  for (std::int64_t j = 0; j < n; ++j) exponents(j) -= of_lines(j);
  const int power = highest_exponent(exponents);
  rescale(C, C, factors.divisors, factors.divisors, -power);
  solve_triangular(factors.L, lower_triangle, C);               // C = L^-1 C
  solve_triangular(factors.L, {false, false, true}, trans(C));  // C = C L^-H
  const int grown = largest_exponent(C);
  rescale(C, C, {}, {}, -grown);
  assign(lower(C), (C + herm(C)) / 2);

  eigensystem found = scaled_eigh(C, power + grown, has_vectors);
  if (!has_vectors) return found;
  solve_adjoint(factors.L, lower_triangle, found.vectors);  // V = D^-1 L^-H V
  rescale(found.vectors, found.vectors, factors.divisors, {});
  return found;
}

/// Gathers `solve(k)` for each member of `peer`.
template <class Solve>
eigensystem each_eigensystem(const array& peer, bool has_vectors, const Solve& solve) {
  const std::int64_t n = peer.rows(), side = has_vectors ? n : 0;
  eigensystem all{new_batch(peer, ir::real_type(peer.type()), n), new_batch(peer, peer.type(), side, side)};
  for_each_member(n == 0 ? 0 : count_of(peer), [&](std::int64_t k) {
    const eigensystem found = solve(k);
    assign(member(all.values, k), found.values);
    if (has_vectors) assign(member(all.vectors, k), found.vectors);
  });
  return all;
}

inline eigensystem eigh_of_batch(const hermitian_operand& A, bool has_vectors) {
  if (suits<primitives::member_eigh>(A.elements)) return jacobi_eigh(A, has_vectors, true);
  return each_eigensystem(A.elements, has_vectors, [&](std::int64_t k) { return eigh(A[k], has_vectors); });
}

}  // namespace kiln::algorithms

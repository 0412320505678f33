#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <kiln/algorithms/eigh.hpp>
#include <kiln/algorithms/member_factors.hpp>
#include <kiln/algorithms/qr.hpp>
#include <kiln/primitives/member_svd.hpp>

namespace kiln::algorithms {

struct singular_system {
  array U;
  array values;
  array V;
};

/// Of square matrices that suit it.
inline singular_system jacobi_svd(const array& A, bool has_vectors, bool of_batch) {
  const std::int64_t side = has_vectors ? A.rows() : 0;
  singular_system found{new_batch(A, A.type(), side, side), new_batch(A, ir::real_type(A.type()), A.rows()),
                        new_batch(A, A.type(), side, side)};
  const array verdicts = new_batch(A, element_type::int32, 1);
  kernel_for<primitives::member_svd>(A)(A, found.values, found.U, found.V, verdicts, has_vectors);
  verdict::of(verdicts).raise(A.type(), of_batch);
  return found;
}

/// A = 2^power U diag(values) V^H, for one matrix. The power keeps the values in range whatever the matrix is.
class scaled_svd {
 public:
  /// With `all`, the longer side's vectors are completed to a square matrix.
  enum class vectors : std::uint8_t { none, thin, all };

  /// It waits.
  scaled_svd(const array& A, vectors wanted) : values(std::min(A.rows(), A.cols()), 1), wanted_(wanted) {
    const bool is_wide = A.rows() < A.cols();
    const array tall = is_wide ? trans(A) : A;
    if (A.empty()) {
      U = new_array(A.where(), A.type(), A.rows(), 0);
      V = new_array(A.where(), A.type(), A.cols(), 0);
      return;
    }
    power = largest_exponent(tall, is_wide ? "row" : "column");
    const array work = workspace(A.where(), A.type(), tall.rows(), tall.cols());
    rescale(work, tall, {}, {}, -power);
    if (is_wide && ir::is_complex(A.type())) assign(work, conj(work));
    decompose(work);
    if (is_wide) std::swap(U, V);
  }

  /// How many values are above `factor` times the first.
  std::int64_t rank(double factor) const {
    std::int64_t found = 0;
    while (found < values.rows && values(found).real() > factor * values(0).real()) ++found;
    return found;
  }

  array U;
  array V;
  host_array values;
  int power = 0;

 private:
  /// A is not wide, and is overwritten.
  void decompose(const array& A) {
    const std::int64_t m = A.rows(), n = A.cols();
    const bool has_vectors = wanted_ != vectors::none;
    if (m > n && (suits<primitives::member_svd>(A) || 2 * m >= 3 * n)) {
      const reflections Q(A);  // A = Q R
      const array R = workspace(A.where(), A.type(), n, n);
      assign(R, upper(A.slice(0, n)));
      decompose(R);
      if (has_vectors) Q.multiply(U = padded(U, m, A.type()));
    } else if (suits<primitives::member_svd>(A)) {
      const singular_system found = jacobi_svd(A, has_vectors, false);
      U = found.U, V = found.V;
      values = download(found.values);
    } else {
      const reduction B(A, reduction::shape::bidiagonal);  // B = Q^H A P
      divide_and_conquer solved(B.bands(), divide_and_conquer::problem::singular_values, has_vectors, A.where(),
                                ir::real_type(A.type()));
      values = solved.values;
      if (!has_vectors) return;
      B.multiply_by_q(U = padded(std::exchange(solved.left, {}), m, A.type()));
      B.multiply_by_p(V = padded(std::exchange(solved.right, {}), n, A.type()));
    }
  }

  /// A new array that continues a square one with the identity.
  array padded(const array& square, std::int64_t rows, element_type type) const {
    const std::int64_t n = square.rows(), cols = wanted_ == vectors::all ? rows : n;
    array made = rows > n ? zeros(square.where(), type, rows, cols) : new_array(square.where(), type, n, n);
    if (cols > n) assign(made.diag(), 1);
    assign(made.block(0, 0, n, n), square);
    return made;
  }

  vectors wanted_;
};

inline singular_system svd(const array& A, bool has_vectors) {
  const scaled_svd found(A, has_vectors ? scaled_svd::vectors::thin : scaled_svd::vectors::none);
  return {found.U, unscaled_values(found.values, found.power, A.where(), ir::real_type(A.type()), "a singular value"),
          found.V};
}

inline singular_system svd_of_batch(const array& A, bool has_vectors) {
  const std::int64_t m = A.rows(), n = A.cols(), k = std::min(m, n), width = has_vectors ? k : 0;
  if (A.empty() || !suits<primitives::member_svd>(m < n ? trans(A) : A)) {
    singular_system all{new_batch(A, A.type(), m, width), new_batch(A, ir::real_type(A.type()), k),
                        new_batch(A, A.type(), n, width)};
    for_each_member(A.empty() ? 0 : count_of(A), [&](std::int64_t which) {
      const singular_system found = svd(member(A, which), has_vectors);
      assign(member(all.values, which), found.values);
      if (!has_vectors) return;
      assign(member(all.U, which), found.U);
      assign(member(all.V, which), found.V);
    });
    return all;
  }
  if (m == n) return jacobi_svd(A, has_vectors, true);

  // A = Q R, or for a wide one A^T = Q R, so that A = conj(V) S U^T.
  const batch_qr factors(m < n ? trans(A) : A, false);
  singular_system found = jacobi_svd(factors.R(), has_vectors, true);
  if (!has_vectors) return found;
  const array longer = new_batch(A, A.type(), std::max(m, n), k);
  assign(longer, prod(factors.Q, found.U));
  if (m > n) return {longer, found.values, found.V};
  if (ir::is_complex(A.type())) {
    assign(longer, conj(longer));
    assign(found.V, conj(found.V));
  }
  return {found.V, found.values, longer};
}

/// V diag(1 / values), of the first `rank` values, in place of that part of V.
inline array weighted_right_vectors(const scaled_svd& found, std::int64_t rank) {
  array V = found.V.block(0, 0, found.V.rows(), rank);
  const array values = packed_workspace(V.where(), ir::real_type(V.type()), rank);
  host_array leading = found.values;
  leading.values.resize(static_cast<std::size_t>(leading.rows = rank));
  upload(values, leading);
  assign(V, V / trans(each_col(values)));
  return V;
}

/// Singular values up to `factor` times the first count as zero. It waits.
inline array pseudo_inverse(const array& A, double factor) {
  const scaled_svd found(A, scaled_svd::vectors::thin);
  const std::int64_t rank = found.rank(factor);
  array X = zeros(A.where(), A.type(), A.cols(), A.rows());
  if (rank == 0) return X;
  assign(X, prod(weighted_right_vectors(found, rank), herm(found.U.block(0, 0, A.rows(), rank))));
  rescale(X, X, {}, {}, -found.power);
  require_finite_result(X, "an element of the pseudo-inverse");
  return X;
}

/// The pseudo-inverse times B, which it overwrites.
inline array shortest_solutions(const array& A, const array& B, double factor, bool by_rows) {
  const scaled_svd found(A, scaled_svd::vectors::thin);
  const std::int64_t rank = found.rank(factor);
  array X = zeros(A.where(), A.type(), A.cols(), B.cols(), by_rows);
  if (B.empty()) return X;
  const line_powers sides = column_divisors(B);
  for (const number exponent : download(sides.exponents).values) {
    if (is_exponent_of_non_finite(exponent.real()))
      throw numerical_error("the right-hand side has a NaN or an infinity");
  }
  if (rank == 0) return X;
  rescale(B, B, {}, sides);
  const array along = workspace(A.where(), A.type(), rank, B.cols());
  assign(along, prod(herm(found.U.block(0, 0, A.rows(), rank)), B));
  assign(X, prod(weighted_right_vectors(found, rank), along));
  rescale(X, X, {}, sides.inverse(), -found.power);
  require_finite_result(X, "an element of the solution");
  return X;
}

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

#include <kiln/algorithms/reduction.hpp>
#include <kiln/algorithms/schur.hpp>
#include <kiln/algorithms/similarity_balancing.hpp>
#include <kiln/primitives/schur_substitution.hpp>
#include <kiln/primitives/unit_vectors.hpp>

namespace kiln::algorithms {

/// The eigenvalues of any square matrix, and its vectors on either side. All three are complex.
class general_eigensystem {
 public:
  /// It waits.
  general_eigensystem(const array& A, bool has_right, bool has_left = false)
      : where_(A.where()), type_(A.type()), size_(A.rows()) {
    if (size_ == 0) {
      values = new_array(where_, ir::complex_type(type_), 0);
      right = left = new_array(where_, ir::complex_type(type_), 0, 0);
      return;
    }
    const bool is_scaled = solve({download(A), true}, has_right, has_left);
    // Undoing the balance can magnify a vector's error. It is rare, and then the matrix is better left as it is.
    if (is_scaled && has_right && !has_small_residuals(A)) solve({download(A), false}, has_right, has_left);
  }

  array values;
  array right;
  array left;
  host_array scaled_values;  ///< of a real matrix, they show its conjugate pairs even where `values` underflows

 private:
  bool solve(balanced_matrix balanced, bool has_right, bool has_left) {
    right = left = {};
    const array T = workspace(where_, type_, size_, size_);
    upload(T, std::exchange(balanced.B, {}));
    const array Z = has_right || has_left ? workspace(where_, type_, size_, size_) : array();
    if (!Z.empty()) {
      assign(Z, 0);
      assign(Z.diag(), 1);
    }
    if (size_ > 2) {
      const reduction H(T, reduction::shape::hessenberg);  // T = Z^H B Z
      if (!Z.empty()) H.multiply_by_q(Z);
      assign(lower(T.block(2, 0, size_ - 2, size_ - 2)), 0);
    }
    scaled_values = schur_iteration(T, Z).values;
    power_ = balanced.power;
    values = unscaled_values(scaled_values, power_, where_, ir::complex_type(type_), "an eigenvalue");
    if (has_right) right = vectors_of(T, Z, scaled_values, balanced.lines);
    if (has_left) left = left_vectors_of(T, Z, balanced.lines);
    return balanced.is_scaled;
  }

  /// The right vectors of P D Z T Z^H D^-1 P^T, where `lines` has P and D.
  array vectors_of(const array& T, const array& Z, const host_array& diagonal, const host_array& lines) const {
    const std::int64_t n = size_;
    host_array parts(n, 2);
    for (std::int64_t j = 0; j < n; ++j) parts(j, 0) = diagonal(j).real(), parts(j, 1) = diagonal(j).imag();
    const array table = packed_workspace(where_, ir::real_type(type_), n, 2);
    const array places = packed_workspace(where_, element_type::int32, n, 2);
    upload(table, parts);
    upload(places, lines);

    // T X = X diag(values), from the last rows up. X is triangular, as T is.
    const kernel<primitives::schur_substitution> substitute(T);
    const array X = workspace(where_, type_, n, n), Y = workspace(where_, type_, n, n);
    assign(X, 0);
    for (std::int64_t end = n; end > 0;) {
      std::int64_t first = std::max<std::int64_t>(end - substitute->block(), 0);
      if (!ir::is_complex(type_) && diagonal(first).imag() < 0) --first;
      const std::int64_t rest = n - end;
      if (rest > 0)
        X.block(first, end, end - first, rest) -=
            prod(T.block(first, end, end - first, rest), X.block(end, end, rest, rest));
      substitute(X, T, table, first, end);
      end = first;
    }
    assign(Y, prod(Z, X));

    array V = new_array(where_, ir::complex_type(type_), n, n);
    kernel<primitives::unit_vectors>{T}(V.over(ir::by_columns(V.ref.at.memory, table.type(), 2 * n, n, 2 * n)), Y,
                                        table, places);
    return V;
  }

  /// They are the right vectors of the adjoint, whose Schur form is T^H read backwards.
  array left_vectors_of(const array& T, const array& Z, host_array lines) const {
    host_array diagonal(size_, 1);
    for (std::int64_t j = 0; j < size_; ++j) {
      diagonal(j) = std::conj(scaled_values(size_ - 1 - j));
      lines(j, 1) = -lines(j, 1);
    }
    const auto mirrored = [](const array& A) { return trans(upside_down(trans(A))); };
    return stored(mirrored(vectors_of(stored(herm(backwards(T)), T), stored(mirrored(Z)), diagonal, lines)));
  }

  bool has_small_residuals(const array& A) const {
    const int exponent = exponent_of(A);
    const array M = workspace(where_, type_, size_, size_);
    rescale(M, A, {}, {}, -exponent);
    const array lambda = unscaled_values(scaled_values, power_ - exponent, where_, values.type(), "an eigenvalue");
    const array residuals = workspace(where_, values.type(), size_, size_);
    assign(residuals, prod(M, right));
    residuals -= right * trans(each_col(lambda));
    const term worst = reduced(ir::opcode::reduce_all, ir::reducer::maximum, col_sum(squares_of(residuals)));
    const double bound = 4 * static_cast<double>(size_) * product_epsilon(A) * value_of(norm_2(M), where_).real();
    return value_of(worst, where_).real() <= bound * bound;
  }

  context where_;
  element_type type_;
  std::int64_t size_;
  int power_ = 0;
};

}  // namespace kiln::algorithms

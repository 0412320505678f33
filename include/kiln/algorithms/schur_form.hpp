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

/// A = 2^power P D Z T Z^H D^-1 P^T, where P and D balance A, Z is unitary, and T is as schur_iteration leaves it.
class schur_form {
 public:
  /// A is not empty. Without `has_vectors`, only `values` and `power` have a meaning. It waits.
  schur_form(const array& A, bool scales, bool has_vectors) : T_(workspace(A.where(), A.type(), A.rows(), A.rows())) {
    const std::int64_t n = A.rows();
    balanced_matrix balanced(download(A), scales);
    upload(T_, std::exchange(balanced.B, {}));
    lines_ = balanced.lines, power = balanced.power, is_scaled = balanced.is_scaled;
    if (has_vectors) {
      assign(Z_ = workspace(A.where(), A.type(), n, n), 0);
      assign(Z_.diag(), 1);
    }
    if (n > 2) {
      const reduction H(T_, reduction::shape::hessenberg);  // T = Z^H B Z
      if (has_vectors) H.multiply_by_q(Z_);
      assign(lower(T_.block(2, 0, n - 2, n - 2)), 0);
    }
    values = schur_iteration(T_, Z_).values;
  }

  /// The complex vectors of its own values, on either side. For the values of an `other` form of the same matrix, they
  /// come from a step of inverse iteration.
  array vectors(bool of_left, const schur_form* other = nullptr) const {
    host_array wanted = other == nullptr ? values : other->values;
    for (number& each : wanted.values) {
      const double side = each.imag();
      each = times_power(each, other == nullptr ? 0 : other->power - power);
      // The kernels know a real matrix's pairs by that part.
      if (each.imag() != side)
        each.imag(std::copysign(std::max(std::abs(each.imag()), limits_of(T_.type()).tiny), side));
    }
    if (!of_left) return right_vectors(wanted, other != nullptr);

    // They are the right vectors of the adjoint, whose Schur form is T^H read backwards.
    const auto mirrored = [](const array& A) { return trans(upside_down(trans(A))); };
    schur_form adjoint = *this;
    adjoint.T_ = stored(herm(backwards(T_)), T_);
    adjoint.Z_ = stored(mirrored(Z_));
    for (host_array* const list : {&adjoint.values, &wanted}) {
      std::reverse(list->values.begin(), list->values.end());
      for (number& each : list->values) each = std::conj(each);
    }
    for (std::int64_t i = 0; i < lines_.rows; ++i) adjoint.lines_(i, 1) = -lines_(i, 1);
    return stored(mirrored(adjoint.right_vectors(wanted, other != nullptr)));
  }

  host_array values;  ///< of T
  int power = 0;
  bool is_scaled = false;  ///< D is not the identity

 private:
  array right_vectors(const host_array& wanted, bool iterates) const {
    const std::int64_t n = T_.rows();
    const context where = T_.where();
    const element_type type = T_.type(), real = ir::real_type(type);
    host_array parts(n, 3);
    for (std::int64_t j = 0; j < n; ++j) {
      parts(j, 0) = wanted(j).real(), parts(j, 1) = wanted(j).imag();
      parts(j, 2) = !ir::is_complex(type) && values(j).imag() < 0 ? 1 : 0;
    }
    const array table = packed_workspace(where, real, n, 3),
                places = packed_workspace(where, element_type::int32, n, 2);
    upload(table, parts);
    upload(places, lines_);

    // T X - X diag(wanted) is zero, and X then triangular; or for inverse iteration it is anything. From the last rows
    // up:
    const kernel<primitives::schur_substitution> substitute(T_);
    const array X = workspace(where, type, n, n), Y = workspace(where, type, n, n);
    iterates ? upload(X, host_array::sample(type, n, n)) : assign(X, 0);
    for (std::int64_t end = n; end > 0;) {
      std::int64_t first = std::max<std::int64_t>(end - substitute->block(), 0);
      if (parts(first, 2) != 0.0) --first;
      const std::int64_t rest = n - end, from = iterates ? 0 : end;
      if (rest > 0)
        X.block(first, from, end - first, n - from) -=
            prod(T_.block(first, end, end - first, rest), X.block(end, from, rest, n - from));
      substitute(X, T_, table, first, end, iterates);
      end = first;
    }
    assign(Y, prod(Z_, X));

    array V = new_array(where, ir::complex_type(type), n, n);
    kernel<primitives::unit_vectors>{T_}(V.over(ir::by_columns(V.ref.at.memory, real, 2 * n, n, 2 * n)), Y, table,
                                         places);
    return V;
  }

  array T_;
  array Z_;
  host_array lines_;  ///< P and D, as balanced_matrix has them
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/algorithms/scaling.hpp>
#include <kiln/primitives/probe_writer.hpp>

// Whether factors give any digit that can be trusted. A screen, which the factorisation computes on its way, clears
// most matrices. `diagnose` decides for the rest, with four solves.
namespace kiln::algorithms {

using primitives::probe_count;

/// A matrix with lines of length 1 is singular to working precision if it is within this many epsilons of singular.
inline constexpr double singular_roundings = 4;

/// The relative error of one term in the products that factor A.
inline double product_epsilon(const array& A) {
  const bool is_coarse = A.where().accuracy() == accuracy::fast && ir::real_type(A.type()) == element_type::float32;
  return is_coarse ? 0x1p-10 : limits_of(A.type()).epsilon;
}

/// Whether an inverse, whose norm the probes put at `inverse_norm`, could magnify `noise` to the size of the solution.
inline bool raises_doubt(double inverse_norm, double noise) {
  constexpr double unlucky_probes = 8;
  return !detail::is_finite(inverse_norm) || unlucky_probes * inverse_norm * noise >= 1;
}

/// W^-1 A D^-1 is the equilibrated matrix: W has the lengths of A's rows, and D those of the columns of W^-1 A.
struct line_lengths {
  std::vector<double> rows;
  std::vector<double> cols;
};

/// Of the real parts of a column.
inline std::vector<double> roots_of(const host_array& squares, std::int64_t col) {
  std::vector<double> roots(static_cast<std::size_t>(squares.rows));
  std::int64_t i = 0;
  for (double& root : roots) root = std::sqrt(squares(i++, col).real());
  return roots;
}

/// Of a square matrix. It waits.
inline line_lengths lengths_of(const array& A) {
  const array squares = packed_workspace(A.where(), A.type(), A.rows(), 2);
  const term of_rows = squares.col(0);
  assign(squares.col(0), row_sum(squares_of(A)));
  assign(squares.col(1), col_sum(squares_of(A) / each_col(ir::is_complex(A.type()) ? real(of_rows) : of_rows)));
  const host_array host = download(squares);
  return {roots_of(host, 0), roots_of(host, 1)};
}

struct diagnosis {
  /// Stands for a measure that overflowed, as an infinity could not under -ffast-math.
  static constexpr double unbounded = 0x1p500;

  double inverse_norm = 0;  ///< of the equilibrated matrix, in the 2-norm, from below
  double error = 0;         ///< the relative error with which the factors recover known solutions
  std::int64_t column = 0;  ///< the last that takes part in the nearest dependence

  bool is_singular(element_type type) const { return inverse_norm * singular_roundings * limits_of(type).epsilon >= 1; }
  bool is_sound(element_type type) const { return !is_singular(type) && error < 0.25; }
};

/// `probe_count` columns on the host, in the units of the equilibrated matrix.
class probe_block {
 public:
  explicit probe_block(std::int64_t rows) : host_(rows, probe_count) {
    std::uint32_t position = 0;
    for (number& value : host_.values) value = primitives::probe_element(position++);
  }

  /// diag(after) X. It waits.
  probe_block(const array& X, const std::vector<double>& after) : host_(scaled(download(X), after)) {}

  /// X = diag(before) times these columns. It waits.
  const array& send(const std::vector<double>& before, const array& X) const {
    upload(X, scaled(host_, before));
    return X;
  }

  double norm() const {
    double sum = 0;
    for (const number& value : host_.values) sum += std::norm(value);
    return detail::is_finite(sum) ? std::min(std::sqrt(sum), diagnosis::unbounded) : diagnosis::unbounded;
  }

  probe_block normalised() const {
    probe_block unit = *this;
    const double length = norm();
    for (number& value : unit.host_.values) value /= length;
    return unit;
  }

  double distance_to(probe_block other) const {
    for (std::size_t k = 0; k < host_.values.size(); ++k) other.host_.values[k] -= host_.values[k];
    return other.norm();
  }

  std::int64_t last_large_row() const {
    const double large = norm() / 4096;
    std::int64_t last = 0;
    for (std::int64_t k = 0; k < host_.rows * probe_count; ++k) {
      if (!detail::is_finite(host_(k)) || magnitude(host_(k)) > large) last = std::max(last, k % host_.rows);
    }
    return last;
  }

 private:
  static host_array scaled(host_array X, const std::vector<double>& rows) {
    for (auto next = X.values.begin(); next != X.values.end();) {
      for (const double factor : rows) *next++ *= factor;
    }
    return X;
  }

  host_array host_;
};

/// The factors of a matrix M, which work in place.
class factors {
 public:
  /// X = M^-1 X, and the adjoint of that.
  virtual void substitute(const array& X) const = 0;
  virtual void substitute_adjoint(const array& X) const = 0;

  /// X = M^-1 B. It may overwrite B.
  virtual void recover(const array& X, const array& B) const {
    assign(X, B);
    substitute(X);
  }

 protected:
  ~factors() = default;
};

/// M's rows have the lengths `adjoint_rows` in the order that `substitute_adjoint` leaves.
///
/// Rounding gives a large singular matrix factors that look no worse than those of a random one, so no limit on the
/// norm can tell the two apart. But M annuls the direction that those factors magnify most, and so `recover` loses it.
inline diagnosis diagnose(const array& M, const factors& inverse, const line_lengths& lengths,
                          const std::vector<double>& adjoint_rows) {
  const array X = packed_workspace(M.where(), M.type(), M.cols(), probe_count);
  const probe_block probes = probe_block(M.cols()).normalised();
  inverse.substitute(probes.send(lengths.rows, X));
  const probe_block images(X, lengths.cols);
  diagnosis found{.inverse_norm = images.norm(), .column = images.last_large_row()};
  if (found.is_singular(M.type())) return found;

  const probe_block weakest = images.normalised();
  inverse.substitute_adjoint(weakest.send(lengths.cols, X));
  found.inverse_norm = std::max(found.inverse_norm, probe_block(X, adjoint_rows).norm());
  if (found.is_singular(M.type())) return found;

  // The signs let the product take the form of statement that the factorisations have built already.
  std::vector<double> units = lengths.cols;
  for (double& unit : units) unit = -1 / unit;
  const array B = packed_workspace(M.where(), M.type(), M.rows(), probe_count);
  for (const probe_block* known : {&weakest, &probes}) {
    runtime::zero(B.ref);
    B -= prod(M, known->send(units, X));
    inverse.recover(X, B);
    found.error = std::max(found.error, known->distance_to(probe_block(X, lengths.cols)));
  }
  return found;
}

}  // namespace kiln::algorithms

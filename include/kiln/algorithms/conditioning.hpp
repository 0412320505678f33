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
// most matrices. `diagnose` decides for the rest, with three solves.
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
  std::int64_t column = 0;  ///< if it is not sound, the last that takes part in the nearest dependence

  bool is_singular(element_type type) const { return inverse_norm * singular_roundings * limits_of(type).epsilon >= 1; }
  bool is_sound(element_type type) const { return !is_singular(type) && error < 0.25; }
};

/// Of probes, the last row that is not negligible beside their `norm`.
inline std::int64_t last_large_row(const host_array& X, double norm) {
  std::int64_t last = 0;
  for (std::int64_t k = 0; k < X.rows * X.cols; ++k) {
    if (!detail::is_finite(X(k)) || magnitude(X(k)) > norm / 4096) last = std::max(last, k % X.rows);
  }
  return last;
}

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
  constexpr std::int64_t width = 4, both = 2 * width;
  const std::int64_t n = M.cols();
  const element_type real = ir::real_type(M.type());
  host_array host(n, 3 + width);
  for (std::int64_t i = 0; i < n; ++i) {
    const auto at = static_cast<std::size_t>(i);
    host(i, 0) = lengths.rows[at], host(i, 1) = lengths.cols[at], host(i, 2) = adjoint_rows[at];
  }
  for (std::int64_t k = 0; k < n * width; ++k)
    host(3 * n + k) = primitives::probe_element(static_cast<std::uint32_t>(k));
  const array given = packed_workspace(M.where(), real, n, host.cols), norms = packed_workspace(M.where(), real, 4, 5);
  upload(given, host);
  const term rows = each_col(given.col(0)), cols = each_col(given.col(1));
  const auto measure = [&norms](std::int64_t which, const term& X) {
    assign(norms.block(0, which, 1, 1), norm_2(X));
    return term::scalar(norms.block(0, which, 1, 1));
  };

  // These two are in the units of the equilibrated matrix, and of length 1.
  const array known = packed_workspace(M.where(), M.type(), n, both),
              X = packed_workspace(M.where(), M.type(), n, both);
  const array weakest = known.block(0, 0, n, width), probes = known.block(0, width, n, width);
  const array images = X.block(0, 0, n, width), second = X.block(0, width, n, width);
  assign(probes, given.block(0, 3, n, width));
  assign(probes, probes / measure(4, probes));
  assign(images, rows * probes);
  inverse.substitute(images);
  const array first_images = packed_workspace(M.where(), M.type(), n, width);
  assign(first_images, cols * images);
  assign(weakest, first_images / measure(0, first_images));
  assign(images, cols * weakest);
  inverse.substitute_adjoint(images);
  assign(images, each_col(given.col(2)) * images);
  measure(1, images);

  // The signs let the product take the form of statement that the factorisations have built already.
  const array B = packed_workspace(M.where(), M.type(), M.rows(), both);
  runtime::zero(B.ref);
  assign(X, known / cols);
  B -= prod(M, X);
  inverse.recover(X, B);
  assign(X, cols * X + known);
  measure(2, images);
  measure(3, second);

  const host_array sizes = download(norms);
  const auto size = [&sizes](std::int64_t which) {
    return detail::is_finite(sizes(0, which)) ? std::min(sizes(0, which).real(), diagnosis::unbounded)
                                              : diagnosis::unbounded;
  };
  diagnosis found{.inverse_norm = size(0)};
  if (!found.is_singular(M.type())) found.inverse_norm = std::max(size(0), size(1));
  if (!found.is_singular(M.type())) found.error = std::max(size(2), size(3));
  if (!found.is_sound(M.type())) found.column = last_large_row(download(first_images), size(0));
  return found;
}

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include <kiln/algorithms/conditioning.hpp>
#include <kiln/algorithms/equilibration.hpp>
#include <kiln/algorithms/factor_report.hpp>
#include <kiln/algorithms/lu.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/types/solver_options.hpp>

namespace kiln::algorithms {

using detail::lu_purpose;

/// The least and the greatest of some magnitudes.
struct extremes {
  void add(double value) {
    are_finite = are_finite && detail::is_finite(value);
    least = std::min(least, value);
    most = std::max(most, value);
  }

  double least = std::numeric_limits<double>::max();
  double most = 0;
  bool are_finite = true;
};

/// P M = L U, where M is A, or A equilibrated.
class scaled_lu final : factors {
 public:
  /// Most matrices are factored as they are, with one wait. One that then proves to be badly scaled, or near an end of
  /// the range, is factored again.
  static scaled_lu of(const array& A, lu_purpose purpose) {
    if (scaled_lu plain(A, {}, purpose == lu_purpose::checked_solve); A.empty() || plain.settles(A, purpose))
      return plain;
    return equilibrated(A, purpose);
  }

  void require_regular(lu_purpose purpose) const {
    for (std::int64_t j = 0; j < size(); ++j) {
      if (diagonal(j) == 0.0)
        throw numerical_error(detail::concat({"the matrix is singular: column ", j, " has no pivot"}));
    }
    if (purpose == lu_purpose::unchecked_solve || is_sound()) return;
    if (has_grown())
      throw numerical_error("the elimination is unstable: its pivots grow until no digit is left; use lstsq or qr");
    refuse_singular(found_.column);
  }

  std::int64_t size() const { return pivots.rows(); }
  bool is_scaled() const { return scaling.rows.divisors.sign != 0; }

  /// Row i of L U is this row of M. It waits.
  std::vector<std::size_t> permutation() const {
    const host_array partners = download(pivots);
    std::vector<std::size_t> rows(partners.values.size());
    std::iota(rows.begin(), rows.end(), 0);
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::swap(rows[i], rows[static_cast<std::size_t>(partners.values[i].real())]);
    return rows;
  }

  /// X = A^-1 X, or X = A^-H X, which waits.
  void solve(const array& X, bool of_adjoint = false) const {
    if (X.empty()) return;
    const line_powers& before = (of_adjoint ? scaling.cols : scaling.rows).divisors;
    const line_powers sides = column_divisors(X, before, room_);
    rescale(X, X, before, sides);
    substitute_and_refine(X, of_adjoint ? undoing_pivots() : array());
    rescale(X, X, (of_adjoint ? scaling.rows : scaling.cols).divisors, sides.inverse());
  }

  array LU;      ///< L below the diagonal, and U
  array pivots;  ///< row j was exchanged with this row, for each j in turn
  host_array diagonal;
  equilibration scaling;

 private:
  /// Partial pivoting may lose as many bits as the rows' lengths differ by.
  static constexpr int tolerated_row_spread = 12;
  /// Where the scales of the lines differ by no more bits than this, scaling is not what makes a matrix look singular.
  static constexpr int harmless_spread = 8;

  scaled_lu(const array& M, equilibration scaled_by, bool has_probes)
      : pivots(packed_workspace(M.where(), element_type::int32, M.rows())),
        diagonal(M.rows(), 1),
        scaling(std::move(scaled_by)),
        limits_(limits_of(M.type())) {
    const std::int64_t n = size(), side = n + (has_probes ? probe_count : 0);
    const array bordered = workspace(M.where(), M.type(), side, side);
    LU = bordered.block(0, 0, n, n);
    if (M.empty()) return;
    factor_report report(M, 1);
    assign(report.notes(0), row_sum(squares_of(M)));
    // The second attempt cannot stall.
    for (const bool may_cooperate : {true, false}) {
      assign(LU, M);
      // Probes of the matrix's own size keep the products on the matrix units.
      if (has_probes) kernel<primitives::probe_writer>{M}(bordered, report.notes(0), true);
      if (elimination(bordered, pivots, may_cooperate).run()) break;
    }
    report.fetch(bordered);

    for (std::int64_t j = 0; j < n; ++j) {
      diagonal(j) = report.diagonal(j);
      pivot_sizes_.add(magnitude(diagonal(j)));
      row_lengths_.add(std::sqrt(report.note(0, j).real()));
    }
    const double weight = std::sqrt(report.note(0, 0).real());
    inverse_norm_ =
        has_probes ? report.corner_size(weight, false) / weight : 1 / (pivot_sizes_.least * limits_.epsilon);
    room_ = room_for(M.type(),
                     static_cast<double>(n) * inverse_norm_ * std::max({1.0, row_lengths_.most, pivot_sizes_.most}));
  }

  /// Whether the factors of A itself are final, for better or worse.
  bool settles(const array& A, lu_purpose purpose) {
    const extremes& rows = row_lengths_;
    if (!rows.are_finite || !pivot_sizes_.are_finite || rows.least < std::sqrt(limits_.tiny) ||
        rows.most > std::ldexp(rows.least, tolerated_row_spread))
      return false;
    if (has_clear_pivots() && (purpose != lu_purpose::checked_solve || passes_screen())) return true;

    const line_lengths lengths = lengths_of(A);
    extremes cols;
    for (const double length : lengths.cols) cols.add(length);
    if (cols.least * std::min(1.0, rows.least) < std::sqrt(limits_.tiny)) return false;
    examine(A, lengths);
    if (is_sound() && has_grown()) {
      refined_against_ = workspace(A.where(), A.type(), size(), size());
      assign(refined_against_, A);
    }
    return is_sound() || rows.most / rows.least * (cols.most / cols.least) <= std::ldexp(1.0, harmless_spread);
  }

  /// Tries one guess after another, while the scaling may be what is wrong.
  static scaled_lu equilibrated(const array& A, lu_purpose purpose) {
    scaled_lu best = with_scaling(A, equilibrate(A, column_guess::equal), purpose);
    // Whatever is not finite spreads down its column, and so reaches the diagonal.
    for (std::int64_t j = 0; j < best.size(); ++j) {
      if (!detail::is_finite(best.diagonal(j))) refuse_non_finite(j);
    }
    if (best.scaling.rows.spread + best.scaling.cols.spread <= harmless_spread) return best;
    for (const column_guess guess : {column_guess::largest_elements, column_guess::logarithmic}) {
      if (best.serves(purpose)) break;
      const equilibration other = equilibrate(A, guess);
      // A scaled right-hand side or solution must fit the type's range.
      const int widest = 2 * best.limits_.max_exponent - 3 * best.limits_.digits;
      if (purpose != lu_purpose::determinant && other.widest_spread() > widest) continue;
      scaled_lu next = with_scaling(A, other, purpose);
      if (next.is_sound() && (!best.is_sound() || next.found_.inverse_norm < best.found_.inverse_norm))
        best = std::move(next);
    }
    return best;
  }

  static scaled_lu with_scaling(const array& A, const equilibration& lines, lu_purpose purpose) {
    const array M = workspace(A.where(), A.type(), A.rows(), A.cols());
    rescale(M, A, lines.rows.divisors, lines.cols.divisors);
    scaled_lu made(M, lines, true);
    made.examine(M, lengths_of(M));
    const bool is_spread = lines.widest_spread() > harmless_spread;
    if (is_spread) made.room_.lowest = made.room_.highest;
    // Pivots that suit one solution's scales may not suit another's. Refinement suits all.
    if (made.is_sound() && purpose != lu_purpose::determinant && (is_spread || made.has_grown()))
      made.refined_against_ = M;
    return made;
  }

  bool has_clear_pivots() const { return pivot_sizes_.are_finite && pivot_sizes_.least > limits_.tiny; }
  bool has_grown() const { return pivot_sizes_.most > 32 * row_lengths_.most; }
  bool is_sound() const { return found_.is_sound(LU.type()); }

  /// Nothing refines a determinant, so it asks for a scaling about as good as a random matrix has.
  bool serves(lu_purpose purpose) const {
    if (purpose == lu_purpose::unchecked_solve) return has_clear_pivots();
    return is_sound() &&
           (purpose != lu_purpose::determinant || found_.inverse_norm <= 256 * static_cast<double>(size()));
  }

  /// The noise is that of the data, or that which an element gathers in the elimination.
  bool passes_screen() const {
    const double gathered = std::sqrt(static_cast<double>(size())) * pivot_sizes_.most / 16;
    const double noise = product_epsilon(LU) * std::max(singular_roundings * row_lengths_.most, gathered);
    return !has_grown() && !raises_doubt(inverse_norm_, noise);
  }

  void examine(const array& M, const line_lengths& lengths) {
    found_ = {.inverse_norm = diagnosis::unbounded};
    if (!has_clear_pivots()) {
      while (found_.column + 1 < size() && magnitude(diagonal(found_.column)) > limits_.tiny) ++found_.column;
      return;
    }
    std::vector<double> pivoted_rows = lengths.rows;
    std::size_t i = 0;
    for (const std::size_t row : permutation()) pivoted_rows[i++] = lengths.rows[row];
    found_ = diagnose(M, *this, lengths, pivoted_rows);
  }

  void substitute(const array& X) const override { solve_with_lu(LU, pivots, X); }

  void substitute_adjoint(const array& X) const override {
    solve_adjoint(LU, upper_triangle, X);
    solve_adjoint(LU, unit_lower_triangle, X);
  }

  /// The exchanges that make P^T.
  array undoing_pivots() const {
    std::vector<std::size_t> destinations = permutation(), holder(destinations.size());
    for (std::size_t i = 0; i < holder.size(); ++i) holder[destinations[i]] = i;
    host_array partners(size(), 1);
    for (std::size_t i = 0; i < holder.size(); ++i) {
      const std::size_t partner = holder[i];
      partners.values[i] = static_cast<double>(partner);
      destinations[partner] = destinations[i];
      holder[destinations[i]] = partner;
    }
    array made = packed_workspace(LU.where(), element_type::int32, size());
    upload(made, partners);
    return made;
  }

  /// For M, or with `undoing` pivots for M^H.
  void substitute_and_refine(const array& X, const array& undoing) const {
    const auto divide = [&](const array& Y) {
      if (undoing.empty()) return substitute(Y);
      substitute_adjoint(Y);
      permute(undoing, Y);
    };
    if (refined_against_.empty()) return divide(X);
    const array given = workspace(X.where(), X.type(), X.rows(), X.cols());
    const array correction = workspace(X.where(), X.type(), X.rows(), X.cols());
    assign(given, X);
    divide(X);
    // Each step multiplies the error by about that which the diagnosis found.
    const int steps = found_.error * found_.error > limits_.epsilon ? 3 : 1;
    for (int step = 0; step < steps; ++step) {
      assign(correction, given);
      correction -= prod(undoing.empty() ? refined_against_ : herm(refined_against_), X);
      divide(correction);
      X += correction;
    }
  }

  limits limits_;
  array refined_against_;  ///< M, where pivoting alone may lose digits
  extremes row_lengths_;
  extremes pivot_sizes_;
  double inverse_norm_ = 0;  ///< of M, roughly
  exponent_range room_;
  diagnosis found_;
};

}  // namespace kiln::algorithms

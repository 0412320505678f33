#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/algorithms/scaling.hpp>
#include <kiln/algorithms/sparse/aggregation.hpp>
#include <kiln/algorithms/sparse/approximate_inverse.hpp>

namespace kiln::algorithms {

/// An inverse of a small matrix that may be singular, as that of a floating domain is. Gauss and Jordan's exchanges
/// take the largest pivot on the diagonal, beside the `errors` in its row's sum, until all that are left are roundings.
inline host_array partial_inverse(host_array A, host_array errors) {
  const std::int64_t n = A.rows;
  std::vector<char> is_done(static_cast<std::size_t>(n));
  const auto done = [&is_done](std::int64_t i) -> char& { return is_done[static_cast<std::size_t>(i)]; };
  for (std::int64_t step = 0; step < n; ++step) {
    std::int64_t k = -1;
    double best = 1;
    for (std::int64_t i = 0; i < n; ++i) {
      if (done(i) == 0 && magnitude(A(i, i)) > best * errors(i).real())
        best = magnitude(A(k = i, i)) / errors(i).real();
    }
    if (k < 0) break;
    done(k) = 1;
    const number pivot = std::exchange(A(k, k), 1);
    for (std::int64_t j = 0; j < n; ++j) A(k, j) /= pivot;
    for (std::int64_t i = 0; i < n; ++i) {
      const number factor = i == k ? 0 : std::exchange(A(i, k), 0);
      errors(i) += magnitude(factor / pivot) * errors(k);
      for (std::int64_t j = 0; j < n && factor != 0.0; ++j) A(i, j) -= factor * A(k, j);
    }
  }
  for (std::int64_t i = 0; i < n; ++i) {
    for (std::int64_t j = 0; j < n && done(i) == 0; ++j) A(i, j) = A(j, i) = 0;
  }
  return A;
}

/// One V-cycle of algebraic multigrid, which is Hermitian and positive definite if A is.
class multigrid final : public approximate_inverse {
 public:
  explicit multigrid(sparse A) : approximate_inverse(A.type()) {
    array diagonal = algorithms::diagonal(A);
    // A row of zeros, as a graph has for a lone point, needs no pivot.
    inverses_of(stored(where(equal(row_sizes(A), 0), 1, diagonal), diagonal), "amg");
    // A coarse row's sum has the roundings of all the finer rows that it stands for.
    array errors = zeros(A.where(), ir::real_type(type), A.rows());
    for (;; diagonal = algorithms::diagonal(A)) {
      // Divided by the sums of its rows' sizes, a matrix has no eigenvalue beyond 1, so no estimate can be wrong.
      const array sizes = row_sizes(A);
      errors += (A.rows() <= most_coarse_rows ? 64 : 1) * limits_of(type).epsilon * sizes;
      if (A.rows() <= most_coarse_rows) {
        const array dense = detail::dense_of(A.ref);
        upload(coarsest_ = dense, partial_inverse(download(dense), download(errors)));
        return;
      }
      const term turn = conj(algorithms::apply(ir::opcode::sign, diagonal));
      // A floating part that has shrunk to one point leaves a row of roundings.
      level& next =
          levels_.emplace_back(level{A, stored(where(sizes <= 4 * errors, 0, turn / sizes), diagonal), {}, {}});
      const std::optional<sparse> P = prolongation(A, diagonal);
      if (!P) return;
      next.P = *P;
      next.R = conjugated(transposed(*P));
      errors = owned(A.where(), errors.type(), next.R.rows(), abs(prod(next.R, errors)));
      A = product(next.R, product(A, *P));  // P^H A P
    }
  }

  void apply(const array& z, const array& r) const override { cycle(0, z, r); }

 private:
  /// The last level is inverted on the host. If the levels stop shrinking above this size, it is only smoothed.
  static constexpr std::int64_t most_coarse_rows = 128;
  /// The inverse roots of the Chebyshev polynomial of degree 2 for eigenvalues from 1/8 to 1.
  static constexpr std::array<double, 2> weights{1.1470, 3.9503};

  struct level {
    sparse A;
    array scales;
    sparse P, R;  ///< to and from the next level, if there is one
  };

  void cycle(std::size_t depth, const array& x, const array& b) const {
    if (depth == levels_.size()) return assign(x, prod(coarsest_, b));
    const level& here = levels_[depth];
    const auto vector_of = [&](std::int64_t length) { return packed_workspace(b.where(), type, length); };
    const auto smooth = [&](const array& to, const array& from, double weight) {
      assign(to, from + weight * here.scales * (b - prod(here.A, from)));
    };
    const array other = vector_of(b.rows());
    assign(other, weights[0] * here.scales * b);
    smooth(x, other, weights[1]);
    if (here.P.ref != nullptr) {
      const array coarse_b = vector_of(here.R.rows()), coarse_x = vector_of(here.R.rows());
      assign(other, b - prod(here.A, x));
      assign(coarse_b, prod(here.R, other));
      cycle(depth + 1, coarse_x, coarse_b);
      x += prod(here.P, coarse_x);
    }
    smooth(other, x, weights[1]);
    smooth(x, other, weights[0]);
  }

  std::vector<level> levels_;
  array coarsest_;
};

}  // namespace kiln::algorithms

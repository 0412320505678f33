#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

#include <kiln/algorithms/krylov/krylov_solver.hpp>
#include <kiln/algorithms/krylov/orthonormal_basis.hpp>

namespace kiln::algorithms {

/// The y that makes |start e_0 - H y| least, for a Hessenberg H that grows by columns. Rotations keep it triangular.
class hessenberg_fit {
 public:
  hessenberg_fit(std::int64_t most_columns, double start)
      : R_(most_columns + 1, most_columns), turns_(most_columns, 2), side_(most_columns + 1, 1) {
    side_(0) = start;
  }

  std::int64_t columns() const { return columns_; }
  double residual() const { return magnitude(side_(columns_)); }

  /// Takes the next column of `H`, unless it is within `epsilon` of a combination of the others.
  bool add_column(const host_array& H, double epsilon) {
    const std::int64_t j = columns_;
    double size = 0;
    for (std::int64_t i = 0; i <= j + 1; ++i) size = std::max(size, magnitude(R_(i, j) = H(i, j)));
    for (std::int64_t i = 0; i < j; ++i) turn(i, R_(i, j), R_(i + 1, j));
    const double length = std::hypot(magnitude(R_(j, j)), magnitude(R_(j + 1, j)));
    if (length <= epsilon * size) return false;
    turns_(j, 0) = R_(j, j) / length;
    turns_(j, 1) = R_(j + 1, j) / length;
    turn(j, R_(j, j), R_(j + 1, j));
    turn(j, side_(j), side_(j + 1));
    ++columns_;
    return true;
  }

  host_array solution() const {
    host_array y(columns_, 1);
    for (std::int64_t i = columns_; i-- > 0;) {
      number rest = side_(i);
      for (std::int64_t j = i + 1; j < columns_; ++j) rest -= R_(i, j) * y(j);
      y(i) = rest / R_(i, i).real();
    }
    return y;
  }

 private:
  void turn(std::int64_t which, number& upper, number& lower) const {
    const number c = turns_(which, 0), s = turns_(which, 1), before = upper;
    upper = std::conj(c) * before + std::conj(s) * lower;
    lower = c * lower - s * before;
  }

  host_array R_, turns_, side_;
  std::int64_t columns_ = 0;
};

/// Restarted GMRES (Saad and Schultz, 1986), preconditioned from the right.
class minimal_residuals final : public krylov_solver {
 public:
  explicit minimal_residuals(const detail::iteration_request& wanted)
      : krylov_solver(wanted, "GMRES"),
        steps_(static_cast<std::int64_t>(
            std::min({wanted.options.restart, static_cast<std::size_t>(b.rows()),
                      std::max<std::size_t>(wanted.options.max_iterations.value_or(SIZE_MAX), 1)}))),
        basis_(b, steps_),
        y(M ? like_b() : array()) {}

 private:
  ending descend(double start, double aim) override {
    hessenberg_fit fit(steps_, start);
    basis_.start(0, r);
    const ending end = grow(fit, start, aim);
    if (fit.columns() == 0) return end;
    const array weights = packed_workspace(b.where(), b.type(), fit.columns());
    upload(weights, fit.solution());
    assign(M ? r : d, prod(basis_.first(fit.columns()), weights));  // d = M V y
    if (M) (*M)(d, r);
    return end;
  }

  ending grow(hessenberg_fit& fit, double start, double aim) {
    while (fit.columns() < steps_) {
      const std::int64_t end = std::min(fit.columns() + next_run(fit.columns(), start, fit.residual(), aim), steps_);
      if (end == fit.columns()) return ending::limit;
      for (std::int64_t j = fit.columns(); j < end; ++j) {
        if (M) (*M)(y, basis_.last);
        A(q, M ? y : basis_.last);  // q = A M v
        basis_.extend(j, q);
      }
      for (const host_array H = download(basis_.H.block(0, 0, steps_ + 1, end)); fit.columns() < end;) {
        if (!detail::is_finite(H(fit.columns() + 1, fit.columns()))) refuse_non_finite();
        ++iterations;
        if (!fit.add_column(H, epsilon)) return ending::breakdown;
        if (fit.residual() <= aim) return ending::aim;
      }
    }
    return ending::restart;
  }

  std::int64_t steps_;
  orthonormal_basis basis_;
  array y;
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <kiln/algorithms/krylov/krylov_solver.hpp>

namespace kiln::algorithms {

/// Preconditioned conjugate gradients.
class conjugate_directions final : public krylov_solver {
 public:
  explicit conjugate_directions(const detail::iteration_request& wanted)
      : krylov_solver(wanted, "conjugate gradients"),
        p(like_b()),
        z(M ? like_b() : r),
        rho(M ? weighted_squares : squares) {}

 private:
  enum field : std::uint8_t { squares, weighted_squares, curvature, fields };

  ending descend(double start, double aim) override {
    step_log log(b.where(), ir::real_type(b.type()), fields);
    const double enough = rounded(aim * aim);
    upload(log.at(squares, 1), start * start);
    double now = start;
    least_share = 1;
    if (iterations > 0) runtime::zero(p.ref);  // it may have overflowed
    for (std::int64_t k = 1;;) {
      const std::int64_t end = k + next_run(k - 1, start, now, aim);
      if (end == k) return ending::limit;
      for (std::int64_t ahead = k; ahead < end; ++ahead) step(log, ahead, ahead == 1 ? 0 : enough);
      for (log.read(); k < end; ++k) {
        if (!is_sound(log, k, start)) return ending::floor;
        ++iterations;
        if (log.found(squares, k + 1).real() <= enough) return ending::aim;
      }
      now = std::sqrt(log.found(squares, k).real());
    }
  }

  void step(const step_log& log, std::int64_t k, double enough) {
    const term goes_on = enough < log(squares, k);
    if (M) (*M)(z, r, [&] { return assignment{log.at(rho, k), real(dot(r, z))}; });  // z = M r, rho = r^H z
    const term beta = where(both(goes_on, 0 < log(rho, k - 1)), log(rho, k) / log(rho, k - 1), 0);
    assign(p, z + beta * p);                                                     // p = z + beta p
    A(q, p, [&] { return assignment{log.at(curvature, k), real(dot(p, q))}; });  // q = A p
    const term alpha = where(goes_on, log(rho, k) / log(curvature, k), 0);       // alpha = rho / p^H q
    fuse({{d, d + alpha * p},                                                    // d = d + alpha p
          {r, r - alpha * q},                                                    // r = r - alpha q
          {log.at(squares, k + 1), real(dot(r, r))}});
  }

  /// On a singular matrix, what rounding left of b outside its range ends in a curvature that is noise of either sign.
  /// It returns false for that, or for directions that grow without bound, and throws for a curvature that is negative
  /// in earnest.
  bool is_sound(const step_log& log, std::int64_t k, double start) {
    const double weighted = log.found(rho, k).real(), bend = log.found(curvature, k).real();
    if (!detail::is_finite(weighted) || !detail::is_finite(bend)) refuse_non_finite();
    const double squared = log.found(squares, k).real(), beta = k == 1 ? 0 : weighted / log.found(rho, k - 1).real();
    direction_size_ = weighted + beta * beta * direction_size_;
    least_share = std::min(least_share, std::sqrt(squared) / start);
    const double noise = least_share * residual() < 1.0 / 16 ? std::sqrt(epsilon) : 0;
    if (bend <= -noise * operator_size_ * std::abs(direction_size_) && weighted != 0)
      refuse("the operator is not positive definite");
    if (weighted <= -noise * preconditioner_size_ * squared) refuse("the preconditioner is not positive definite");
    if (bend <= 0 || weighted <= 0 || direction_size_ * std::pow(epsilon, 4) > weighted) return false;
    if (!detail::is_finite(log.found(squares, k + 1))) refuse_non_finite();
    operator_size_ = std::max(operator_size_, bend / direction_size_);
    preconditioner_size_ = std::max(preconditioner_size_, weighted / squared);
    return true;
  }

  array p, z;
  field rho;
  double direction_size_ = 0;       ///< p^H M^-1 p
  double operator_size_ = 0;        ///< of M A, as far as it has shown
  double preconditioner_size_ = 0;  ///< of M, likewise
};

}  // namespace kiln::algorithms

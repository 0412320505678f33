#pragma once

#include <cmath>
#include <cstdint>

#include <kiln/algorithms/krylov/krylov_solver.hpp>

namespace kiln::algorithms {

/// BiCGStab (van der Vorst, 1992), preconditioned from the right, so that its residual is that of the given system.
class stabilised_biconjugates final : public krylov_solver {
 public:
  explicit stabilised_biconjugates(const detail::iteration_request& wanted)
      : krylov_solver(wanted, "BiCGStab"), shadow(like_b()), p(like_b()), v(like_b()), y(M ? like_b() : array()) {}

 private:
  enum field : std::uint8_t { squares, rho, shadow_v, alpha, t_s, t_t, omega, fields };

  ending descend(double start, double aim) override {
    step_log log(b.where(), b.type(), fields);
    const double enough = rounded(aim * aim), too_much = 1 / (epsilon * epsilon);
    // The residual itself is the usual shadow, but can break down again and again.
    assign(shadow, breakdowns_ == 0 ? term(r) : noise(b.type(), b.rows(), breakdowns_));
    runtime::zero(p.ref);
    runtime::zero(v.ref);
    for (const field each : {rho, omega}) upload(log.at(each, 0), 1);
    upload(log.at(squares, 1), start * start);
    assign(log.at(rho, 1), dot(shadow, r));
    double now = start;
    for (std::int64_t k = 1;;) {
      const std::int64_t end = k + next_run(k - 1, start, now, aim);
      if (end == k) return ending::limit;
      for (std::int64_t ahead = k; ahead < end; ++ahead) step(log, ahead, ahead == 1 ? 0 : enough, too_much);
      for (log.read(); k < end; ++k) {
        if (detail::is_nan(log.found(shadow_v, k)) || detail::is_nan(log.found(t_t, k)) || !A.is_sound())
          refuse_non_finite();
        ++iterations;
        const double left = log.found(squares, k + 1).real();
        if (detail::is_finite(left) && left <= enough) return ending::aim;
        if (!detail::is_finite(left) || left >= too_much || log.found(omega, k) == 0.0)
          return ++breakdowns_, ending::breakdown;
      }
      now = std::sqrt(log.found(squares, k).real());
    }
  }

  /// A quotient that is out of all proportion becomes zero, which stops this step and all later ones.
  term tame(const term& holds, const term& quotient) const {
    return where(both(holds, sizes_of(quotient) < std::ldexp(1.0, limits_of(b.type()).max_exponent / 2)), quotient, 0);
  }

  void step(const step_log& log, std::int64_t k, double enough, double too_much) {
    const term left = real(log(squares, k));
    const term goes_on = both(both(enough < left, left < too_much), unequal(log(omega, k - 1), 0));
    const term beta = tame(goes_on, log(rho, k) / log(rho, k - 1) * (log(alpha, k - 1) / log(omega, k - 1)));
    assign(p, r + beta * (p - log(omega, k - 1) * v));  // p = r + beta (p - omega v)
    if (M) (*M)(y, p);
    A(
        v, M ? y : p,  // v = A M p
        [&] {
          return assignment{log.at(shadow_v, k), dot(shadow, v)};
        },
        [&] {
          return assignment{log.at(alpha, k), tame(goes_on, log(rho, k) / log(shadow_v, k))};
        });
    fuse({{d, d + log(alpha, k) * (M ? y : p)},  // d = d + alpha M p
          {r, r - log(alpha, k) * v}});          // s = r - alpha v
    if (M) (*M)(y, r);
    A(
        q, M ? y : r,  // t = A M s
        [&] {
          return assignment{log.at(t_s, k), dot(q, r)};
        },
        [&] {
          return assignment{log.at(t_t, k), dot(q, q)};
        },
        [&] {
          return assignment{log.at(omega, k), tame(unequal(log(alpha, k), 0), log(t_s, k) / real(log(t_t, k)))};
        });
    fuse({{d, d + log(omega, k) * (M ? y : r)},  // d = d + omega M s
          {r, r - log(omega, k) * q},            // r = s - omega t
          {log.at(squares, k + 1), dot(r, r)},
          {log.at(rho, k + 1), dot(shadow, r)}});
  }

  array shadow, p, v, y;
  std::int64_t breakdowns_ = 0;
};

}  // namespace kiln::algorithms

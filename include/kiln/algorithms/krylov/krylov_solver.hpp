#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <kiln/algorithms/krylov/scaled_operator.hpp>
#include <kiln/algorithms/krylov/step_log.hpp>
#include <kiln/solvers/iterative.hpp>

namespace kiln::algorithms {

/// What the methods share, for a `b` whose largest element is near 1. Their recurrences drift from the true residual,
/// so only the true one may end the iteration: a method finds a correction, and starts afresh from what that leaves.
class krylov_solver {
 public:
  virtual ~krylov_solver() = default;

  /// x = 2^power `guess`, in the units of the scaled operator. A guess beyond their range is worse than zero.
  void start_from(const array& guess, int power) {
    A(q, b);
    rescale(d, guess, {}, {}, power + A.exponent());
    const double residual = residual_of(d);
    if (!detail::is_finite(residual)) return runtime::copy(b.ref, r.ref);
    std::swap(x, d);
    residual_ = residual;
  }

  stop_reason run(double tolerance) {
    // Far below a rounding, nothing more can be gained.
    const double goal = std::max(tolerance, epsilon * std::sqrt(epsilon));
    bool has_missed = false;
    for (int breakdowns = 0; residual_ > goal;) {
      if (iterations >= most_iterations_) return stop_reason::iteration_limit;
      const double before = residual_;
      const ending end = correct(std::max(has_missed ? std::min(goal, before / 4) : goal, before * epsilon));
      if (end == ending::floor) {
        // The steps past the least residual have spoilt the correction, so it is made again, to stop short of that.
        // Its roundings may differ, and so may what it reaches.
        for (double share = 2 * least_share; share < 1 && correct(share * before) == ending::floor;) share *= 8;
        return residual_ <= goal ? stop_reason::converged : stop_reason::stagnation;
      }
      if (residual_ <= goal || end == ending::limit) continue;
      const bool has_halved = 2 * residual_ <= before;
      if (end == ending::aim && std::exchange(has_missed, true) && !has_halved) return stop_reason::stagnation;
      if (end == ending::restart && residual_ > (1 - 1e-5) * before) return stop_reason::stagnation;
      if (end == ending::breakdown && !has_halved && ++breakdowns == 3) return stop_reason::breakdown;
    }
    return stop_reason::converged;
  }

  /// Takes x to the units of the given operator, times 2^power. Returns the residual of what the type then holds.
  double scale_solution(int power) {
    power -= A.exponent();
    const array &held = d, &lost = r;
    runtime::copy(x.ref, lost.ref);
    rescale(x, x, {}, {}, power);
    rescale(held, x, {}, {}, -power);
    lost -= held;
    const double loss = length_of(lost);
    if (!detail::is_finite(loss))
      throw numerical_error(detail::concat({"the solution of ", name_, " is beyond the type's range"}));
    return loss > 0 ? residual_of(held) : residual_;
  }

  array x;
  std::size_t iterations = 0;

 protected:
  /// At the `floor`, only roundings are left to go by.
  enum class ending : std::uint8_t { aim, limit, restart, breakdown, floor };

  krylov_solver(const detail::iteration_request& wanted, const char* name)
      : x(zeros(detail::context_of(wanted.right), wanted.right.at.type, wanted.right.at.rows)),
        b(wanted.right),
        r(stored(b)),
        d(like_b()),
        q(like_b()),
        A(wanted.A, near_one(wanted)),
        epsilon(limits_of(b.type()).epsilon),
        name_(name),
        length_(length_of(b)),
        most_iterations_(wanted.options.max_iterations.value_or(10 * static_cast<std::size_t>(b.rows()))),
        lowers_residual_(wanted.method != detail::krylov_method::conjugate_gradient) {
    if (wanted.M != nullptr) M.emplace(*wanted.M, near_one(wanted));
  }

  /// Adds to d, which starts as zero, until |r - A d| meets `aim`. It may change r and q. `start` is |r|, from 1 to 2.
  virtual ending descend(double start, double aim) = 0;

  /// How many steps to send before the next wait: those that the rate so far predicts. 0 at the limit.
  std::int64_t next_run(std::int64_t done, double start, double now, double aim) const {
    const auto steps = static_cast<double>(done);
    const double predicted = now < start ? steps * std::log(now / aim) / std::log(start / now) : steps;
    const double wanted = done == 0 ? 3 : std::clamp(std::ceil(predicted), 1 + std::min(steps / 8, 7.0), steps + 1);
    const auto run = static_cast<std::size_t>(std::min(wanted, double{step_log::longest_run}));
    return static_cast<std::int64_t>(std::min(run, most_iterations_ - iterations));
  }

  /// Of x, over |b|.
  double residual() const { return residual_; }

  array like_b() const { return zeros(b.where(), b.type(), b.rows()); }

  /// To the precision of the vectors, as a kernel takes it.
  double rounded(double value) const {
    return ir::real_type(b.type()) == element_type::float32 ? static_cast<float>(value) : value;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw numerical_error(detail::concat({cause, ", as iteration ", iterations, " of ", name_, " found"}));
  }

  [[noreturn]] void refuse_non_finite() const {
    refuse(!M               ? "the operator gave a NaN or an infinity"
           : !M->is_sound() ? "the preconditioner gave a NaN or an infinity"
           : !A.is_sound()  ? "the operator gave a NaN or an infinity"
                            : "the preconditioner or the operator gave a NaN or an infinity");
  }

  array b, r, d, q;
  scaled_operator A;
  std::optional<scaled_operator> M;
  const double epsilon;
  double least_share = 1;  ///< of its start, that the residual fell to in a descent that ended at the floor

 private:
  /// Plain conjugate gradients multiply by the operator's scale only once. The others square that of A M.
  static exponent_range near_one(const detail::iteration_request& wanted) {
    const int range = limits_of(wanted.right.at.type).max_exponent;
    if (wanted.method == detail::krylov_method::conjugate_gradient && wanted.M == nullptr)
      return {-range / 4, range / 2};
    return {-3 * range / 16, 3 * range / 16};
  }

  /// |b - A v| / |b|, which it leaves in r.
  double residual_of(const array& v) {
    const array length = packed_workspace(b.where(), ir::real_type(b.type()), 1);
    A(
        q, v,
        [&] {
          return assignment{r, b - q};
        },
        [&] {
          return assignment{length, norm_2(r)};
        });
    return value_of(length).real() / length_;
  }

  /// One descent. x stays as it was if that is better, but the steps of conjugate gradients lower the error even where
  /// they raise the residual.
  ending correct(double aim) {
    const int power = std::ilogb(residual_ * length_);
    rescale(r, r, {}, {}, -power);
    runtime::zero(d.ref);
    const ending end = descend(std::ldexp(residual_ * length_, -power), std::ldexp(aim * length_, -power));
    rescale(d, d, {}, {}, power);
    d += x;
    const double after = residual_of(d);
    if (detail::is_finite(after) && end != ending::floor &&
        (after < residual_ || (end == ending::limit && !lowers_residual_))) {
      std::swap(x, d);
      residual_ = after;
    } else if (!detail::is_finite(residual_of(x))) {
      refuse_non_finite();
    }
    return end;
  }

  const char* name_;
  double length_;  ///< of b
  double residual_ = 1;
  std::size_t most_iterations_;
  bool lowers_residual_;
};

}  // namespace kiln::algorithms

#pragma once

#include <cmath>
#include <cstddef>

#include <kiln/algorithms/krylov/bicgstab.hpp>
#include <kiln/algorithms/krylov/conjugate_gradient.hpp>
#include <kiln/algorithms/krylov/gmres.hpp>
#include <kiln/solvers/iterative.hpp>

namespace kiln::algorithms {

inline void require_sound(const detail::iteration_request& wanted, double tolerance) {
  const char* const name = name_of(wanted.method);
  const std::int64_t n = wanted.right.at.rows;
  if (detail::is_nan(tolerance) || tolerance < 0)
    throw error(detail::concat({"the tolerance of ", name, " must be zero or more"}));
  if (wanted.options.restart == 0 && wanted.method == detail::krylov_method::gmres)
    throw error("the restart of gmres must be 1 or more");
  if (wanted.start.memory != nullptr && wanted.start.at.rows != n)
    throw shape_error(detail::concat({name, " has ", n, " unknowns, and a first guess of ", wanted.start.at.rows}));
  if (wanted.M != nullptr && wanted.M->size >= 0 && wanted.M->size != n)
    throw shape_error(detail::concat({name, " has ", n, " unknowns, and a preconditioner for ", wanted.M->size}));
}

inline std::unique_ptr<krylov_solver> solver_for(const detail::iteration_request& wanted) {
  if (wanted.method == detail::krylov_method::gmres) return std::make_unique<minimal_residuals>(wanted);
  if (wanted.method == detail::krylov_method::bicgstab) return std::make_unique<stabilised_biconjugates>(wanted);
  return std::make_unique<conjugate_directions>(wanted);
}

}  // namespace kiln::algorithms

namespace kiln::detail {

/// Divides b by a power of two that brings it near 1, and multiplies the solution by as much.
KILN_DECL iteration_outcome iterate(const iteration_request& wanted) {
  const algorithms::array b = wanted.right, start = wanted.start;
  const double tolerance = wanted.options.tolerance.value_or(std::sqrt(algorithms::limits_of(b.type()).epsilon));
  algorithms::require_sound(wanted, tolerance);
  if (b.empty()) return {b.ref};
  const bool runs_users_code = wanted.M != nullptr && wanted.M->is_users;
  const runtime::keep_on_device for_all_iterations(runs_users_code ? runtime::array_ref{} : wanted.A.dense);
  const double exponent = vector_exponent(b);
  if (algorithms::is_exponent_of_non_finite(exponent))
    throw numerical_error("the right-hand side has a NaN or an infinity");
  if (!start.empty() && algorithms::is_exponent_of_non_finite(vector_exponent(start)))
    throw numerical_error("the first guess has a NaN or an infinity");
  if (!is_finite(exponent)) return {algorithms::zeros(b.where(), b.type(), b.rows()).ref};
  rescale(b, b, {}, {}, -static_cast<int>(exponent));

  const auto solver = algorithms::solver_for(wanted);
  if (!start.empty()) solver->start_from(start, -static_cast<int>(exponent));
  stop_reason reason = solver->run(tolerance);
  const double residual = solver->scale_solution(static_cast<int>(exponent));
  if (residual <= tolerance) {
    reason = stop_reason::converged;
  } else if (reason == stop_reason::converged) {
    reason = stop_reason::stagnation;
  }
  return {solver->x.ref, solver->iterations, residual, reason};
}

}  // namespace kiln::detail

#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include <kiln/solvers/linear_operator.hpp>

namespace kiln {

/// When an iteration stops.
///
///     x = conjugate_gradient(A, b, kiln::iteration_options{.tolerance = 1e-10, .max_iterations = 100}).x;
struct iteration_options {
  /// For |b - A x| / |b|. By default, the square root of the element type's epsilon.
  std::optional<double> tolerance = std::nullopt;
  /// By default, ten times the number of unknowns.
  std::optional<std::size_t> max_iterations = std::nullopt;
  /// The steps after which `gmres` starts afresh. It holds a vector for each.
  std::size_t restart = 30;
};

/// Why an iteration stopped. In `stagnation` the true residual has ceased to fall. In a `breakdown` the method has no
/// next step, or diverges.
///
///     if (gmres(A, b).reason == kiln::stop_reason::stagnation) std::cout << "try a preconditioner\n";
enum class stop_reason : std::uint8_t { converged, iteration_limit, stagnation, breakdown };

/// The reason in a few words.
///
///     std::cout << to_string(gmres(A, b).reason) << '\n';
inline std::string to_string(stop_reason reason) {
  return std::array{"converged", "iteration limit", "stagnation", "breakdown"}[static_cast<std::size_t>(reason)];
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, stop_reason reason) {
  return out << to_string(reason);
}

/// Where an iteration stopped, and whether that met its tolerance. A structured binding takes the first four members.
///
///     const kiln::iteration_result<double> result = conjugate_gradient(A, b);
///     if (result.converged) x = result.x;
template <detail::solvable T>
struct iteration_result {
  vector<T> x;
  std::size_t iterations = 0;
  double residual = 0;  ///< |b - A x| / |b|, computed afresh from x
  bool converged = false;
  stop_reason reason = stop_reason::iteration_limit;
};

namespace detail {

template <class R>
inline constexpr bool is_iteration_result = false;
template <class T>
inline constexpr bool is_iteration_result<iteration_result<T>> = true;

}  // namespace detail

/// What a structured binding of an `iteration_result` calls.
///
///     const auto [solution, iterations, residual, converged] = gmres(A, b);
template <std::size_t Position, class Result>
requires detail::is_iteration_result<std::remove_cvref_t<Result>>
auto&& get(Result&& result) {
  return std::get<Position>(std::forward_as_tuple(
      std::forward<Result>(result).x, std::forward<Result>(result).iterations,  // NOLINT(bugprone-use-after-move)
      std::forward<Result>(result).residual, std::forward<Result>(result).converged));
}

namespace detail {

enum class krylov_method : std::uint8_t { conjugate_gradient, bicgstab, gmres };

constexpr const char* name_of(krylov_method method) {
  return method == krylov_method::gmres      ? "gmres"
         : method == krylov_method::bicgstab ? "bicgstab"
                                             : "conjugate_gradient";
}

/// The solver overwrites `right` and `start`.
struct iteration_request {
  krylov_method method;
  linear_operator& A;
  linear_operator* M;  ///< null for none
  runtime::array_ref right;
  runtime::array_ref start;  ///< with no memory for zero
  iteration_options options;
};

struct iteration_outcome {
  runtime::array_ref x;
  std::size_t iterations = 0;
  double residual = 0;
  stop_reason reason = stop_reason::converged;
};

KILN_DECL iteration_outcome iterate(const iteration_request& wanted);

/// Stands for a preconditioner or a first guess that was left out.
struct not_given {};

template <class Operator, class B, class Start, class Preconditioner>
auto iterate_with(krylov_method method, Operator& A, const B& b, const Start& x0, const iteration_options& options,
                  Preconditioner& M) {
  static_assert(!matrix_operand<B> && !matrix_operand<Start>,
                "kiln: an iterative solver takes one right-hand side; write B.col(j)");
  using T = iteration_type<Operator, B, Start>;
  typed_operator<T, Operator> typed(A, name_of(method));
  const vector<T> right = dense_or_sparse<Operator> ? right_hand_sides<T>(b, typed.size, typed.size, typed.where())
                                                    : vector<T>(kiln::cast<T>(b));
  iteration_request wanted{method, typed, nullptr, access::ref(right), {}, options};
  if constexpr (!std::same_as<Start, not_given>) {
    const vector<T> start(kiln::cast<T>(x0), right.context());
    wanted.start = access::ref(start);
  }
  iteration_outcome found;
  if constexpr (std::same_as<Preconditioner, not_given>) {
    found = iterate(wanted);
  } else {
    typed_operator<T, Preconditioner> inverse(M, "a preconditioner");
    wanted.M = &inverse;
    found = iterate(wanted);
  }
  return iteration_result<T>{owner_of<vector<T>>(found.x), found.iterations, found.residual,
                             found.reason == stop_reason::converged, found.reason};
}

}  // namespace detail

#define KILN_ITERATIVE_SOLVER(name)                                                                      \
  template <class Operator, expr::array_operand B, class Preconditioner = detail::not_given>             \
  auto name(Operator&& A, const B& b, const iteration_options& options = {}, Preconditioner && M = {}) { \
    return detail::iterate_with(detail::krylov_method::name, A, b, detail::not_given{}, options, M);     \
  }                                                                                                      \
  template <class Operator, expr::array_operand B, expr::array_operand Start,                            \
            class Preconditioner = detail::not_given>                                                    \
  auto name(Operator&& A, const B& b, const Start& x0, const iteration_options& options = {},            \
            Preconditioner && M = {}) {                                                                  \
    return detail::iterate_with(detail::krylov_method::name, A, b, x0, options, M);                      \
  }

/// Solve A x = b, from zero or from `x0`. Conjugate gradients need a Hermitian positive definite A and M, and the other
/// two take any square ones. `A` is a dense or a sparse matrix, or a callable that either returns A v for a
/// `const vector<T>& v` or writes it to a second argument. `M` stands for the inverse of A: a `preconditioner`, or any
/// of those. Failing to converge is not an error.
///
///     x = conjugate_gradient([&](const kiln::vector<double>& v) { return prod(A, v) + 0.1 * v; }, b).x;
///     x = bicgstab(A, b, x, {.tolerance = 1e-10}, jacobi(A)).x;
///     x = gmres(to_sparse(A), b, {.restart = 50}).x;
KILN_ITERATIVE_SOLVER(conjugate_gradient)
KILN_ITERATIVE_SOLVER(bicgstab)
KILN_ITERATIVE_SOLVER(gmres)

#undef KILN_ITERATIVE_SOLVER

}  // namespace kiln

template <class T>
struct std::tuple_size<kiln::iteration_result<T>> : std::integral_constant<std::size_t, 4> {};
template <std::size_t Position, class T>
struct std::tuple_element<Position, kiln::iteration_result<T>>
    : std::tuple_element<Position, std::tuple<kiln::vector<T>, std::size_t, double, bool>> {};

#ifndef KILN_COMPILED
#include <kiln/solvers/iterative.ipp>
#endif

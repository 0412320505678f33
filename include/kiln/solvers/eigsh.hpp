#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <kiln/solvers/linear_operator.hpp>

namespace kiln {

/// The eigenvalues that `eigsh` seeks, by their values and not their sizes: the smallest may be far below zero.
///
///     x = eigsh(A + trans(A), 3, kiln::spectrum_end::smallest).values;
enum class spectrum_end : std::uint8_t { smallest, largest };

/// When `eigsh` stops.
///
///     x = eigsh(A + trans(A), 3, kiln::spectrum_end::largest, kiln::eigsh_options{.tolerance = 1e-12}).values;
struct eigsh_options {
  /// For each |A v - λ v| / |λ|, unless 200 ε |A| is more. By default, the square root of ε.
  std::optional<double> tolerance = std::nullopt;
  /// The products with A, after which no more restarts are made. By default, 200 times its size.
  std::optional<std::size_t> max_iterations = std::nullopt;
};

/// Ascending eigenvalues, each as often as it is repeated, and orthonormal columns. `converged` says that the search
/// ended, and that every pair's true residual met the tolerance.
///
///     const kiln::eigsh_result<double> pairs = eigsh(A + trans(A), 2, kiln::spectrum_end::largest);
///     if (pairs.converged) x = pairs.vectors.col(1);
template <detail::solvable T>
struct eigsh_result {
  vector<detail::real_type_of<T>> values;
  matrix<T> vectors;
  vector<detail::real_type_of<T>> residuals;  ///< each |A v - λ v|, which bounds the error of its value
  bool converged = false;
};

namespace detail {

struct eigsh_outcome {
  runtime::array_ref values, vectors, residuals;
  bool converged;
};

/// A `start` of zeros leaves the choice to the method.
KILN_DECL eigsh_outcome extreme_pairs(linear_operator& A, const runtime::array_ref& start, std::int64_t k,
                                      spectrum_end end, const eigsh_options& options);

template <class T>
eigsh_result<T> eigsh_with(linear_operator& A, const vector<T>& start, index k, spectrum_end end,
                           const eigsh_options& options) {
  const eigsh_outcome found = extreme_pairs(A, access::ref(start), k.value, end, options);
  return {owner_of<vector<real_type_of<T>>>(found.values), owner_of<matrix<T>>(found.vectors),
          owner_of<vector<real_type_of<T>>>(found.residuals), found.converged};
}

}  // namespace detail

/// The k eigenpairs at one end of the spectrum of a Hermitian matrix, sparse or dense. A callable, as the iterative
/// solvers take, also needs a vector to start from, which gives the size, type and context, and may be zeros. Failing
/// to converge is not an error.
///
///     x = eigsh(to_sparse(A + trans(A)), 3, kiln::spectrum_end::smallest).values;
///     x = eigsh([&](const kiln::vector<double>& v) { return prod(trans(A), prod(A, v)); }, b, 3).values;
template <detail::dense_or_sparse Matrix>
auto eigsh(const Matrix& A, detail::index k, spectrum_end end = spectrum_end::largest,
           const eigsh_options& options = {}) {
  using T = detail::iteration_type<Matrix>;
  detail::typed_operator<T, const Matrix> typed(A, "eigsh");
  return detail::eigsh_with(typed, vector<T>(typed.size, typed.where()), k, end, options);
}

template <class Operator, expr::array_operand Start>
auto eigsh(Operator&& A, const Start& start, detail::index k, spectrum_end end = spectrum_end::largest,
           const eigsh_options& options = {}) {
  using T = detail::iteration_type<Operator, Start>;
  detail::typed_operator<T, std::remove_reference_t<Operator>> typed(A, "eigsh");
  return detail::eigsh_with(typed, vector<T>(kiln::cast<T>(start)), k, end, options);
}

}  // namespace kiln

#ifndef KILN_COMPILED
#include <kiln/solvers/eigsh.ipp>
#endif

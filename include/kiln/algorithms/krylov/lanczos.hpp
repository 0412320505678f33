#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <kiln/algorithms/eigh.hpp>
#include <kiln/algorithms/krylov/orthonormal_basis.hpp>
#include <kiln/algorithms/krylov/scaled_operator.hpp>
#include <kiln/solvers/eigsh.hpp>

namespace kiln::algorithms {

/// The Lanczos method with thick restarts (Wu and Simon, 2000), for k eigenpairs at one end of the spectrum.
///
/// One starting vector finds each eigenvalue once, however often it is repeated. So the pairs that have converged are
/// kept, and the search goes on from a new vector until that brings nothing beyond them.
class lanczos {
 public:
  lanczos(detail::linear_operator& A, const array& start, std::int64_t k, spectrum_end end, double tolerance)
      : A_(A),
        k_(k),
        m_(basis_size(start.rows(), k)),
        is_largest_(end == spectrum_end::largest),
        tolerance_(tolerance),
        epsilon_(limits_of(start.type()).epsilon),
        basis_(start, m_),
        w_(stored(start)),
        T_(m_, m_) {
    if (length_of(w_) == 0) {
      start_afresh();
    } else {
      basis_.start(0, w_);
    }
  }

  /// Returns false if it ran out of products first.
  bool run(std::size_t most_products) {
    for (host_array settled;;) {
      const double beta = fill_basis();
      find_ritz_pairs();
      if (m_ == w_.rows()) return true;
      // |A y - theta y| for a Ritz vector y, with room for what the restarts round off
      const auto meets = [&](std::int64_t i, double slack) {
        return 4 * beta * magnitude(Y_(m_ - 1, i)) <= std::max(slack, allowance(i, 8));
      };
      bool have_converged = settled.rows == 0 || meets(k_, 1e-4 * std::abs(theta(k_) - theta(k_ - 1)));
      bool are_settled = settled.rows != 0;
      for (std::int64_t i = 0; i < k_; ++i) {
        have_converged = have_converged && meets(i, 0);
        are_settled = are_settled && std::abs(theta(i) - settled(i).real()) <= allowance(i);
      }
      if (have_converged && are_settled) return true;
      if (products_ >= most_products) return false;
      if (have_converged) settled = theta_;
      restart(have_converged ? k_ : k_ + (m_ - k_) / 2, have_converged || beta == 0);
    }
  }

  /// Ascending. They have converged only if each true residual is within its allowance.
  detail::eigsh_outcome pairs(bool has_finished) {
    const context where = w_.where();
    const array vectors = zeros(where, w_.type(), w_.rows(), k_);
    host_array weights(m_, k_);
    const auto ritz = [this](std::int64_t j) { return is_largest_ ? k_ - 1 - j : j; };
    for (std::int64_t j = 0; j < k_; ++j) {
      for (std::int64_t i = 0; i < m_; ++i) weights(i, j) = Y_(i, ritz(j));
    }
    combine(vectors, weights);

    // The Ritz values have the roundings of all the restarts, and Rayleigh's quotients do not.
    const array values = owned(where, ir::real_type(w_.type()), k_), residuals = owned(where, values.type(), k_);
    const array& v = basis_.last;
    for (std::int64_t j = 0; j < k_; ++j) {
      assign(v, vectors.col(j));
      multiply(A_, w_, v);
      assign(values.slice(j, 1), real(dot(v, w_)) / real(dot(v, v)));
      assign(residuals.slice(j, 1), norm_2(w_ - term::scalar(values.slice(j, 1)) * v));
    }
    host_array ascending = download(values), errors = download(residuals);
    for (std::int64_t j = 0; j < k_; ++j) {
      // Repeats may be out of order by a rounding.
      const double quotient = ascending(j).real(), value = std::max(quotient, ascending(j == 0 ? 0 : j - 1).real());
      const double error = std::hypot(errors(j).real(), value - quotient);
      ascending(j) = value;
      errors(j) = error;
      has_finished = has_finished && detail::is_finite(error) && error <= allowance(ritz(j)) &&
                     (error <= tolerance_ * std::abs(value) || !drowns_rows(error));
    }
    upload(values, ascending);
    upload(residuals, errors);
    return {values.ref, vectors.ref, residuals.ref, has_finished};
  }

 private:
  /// A longer basis takes fewer products, and costs little while its vectors are short.
  static std::int64_t basis_size(std::int64_t n, std::int64_t k) {
    return std::min(n, std::max(2 * k + 36, std::min<std::int64_t>((1 << 19) / n, 120)));
  }

  double theta(std::int64_t i) const { return theta_(i).real(); }

  /// A value near zero cannot be found to a share of itself, but only to some roundings of the largest.
  double allowance(std::int64_t i, double roundings = 200) const {
    return std::max(tolerance_ * std::abs(theta(i)), roundings * epsilon_ * size_);
  }

  /// Where some rows are huge, as penalties make them, the roundings of those may hide all that the others hold.
  bool drowns_rows(double error) const {
    if (A_.sparse == nullptr && A_.dense.memory == nullptr) return false;
    const context where = w_.where();
    const array sizes = A_.sparse != nullptr
                            ? row_sizes(sparse(A_.sparse))
                            : owned(where, ir::real_type(w_.type()), w_.rows(), row_sum(abs(array(A_.dense))));
    return integer_of(count(both(0 < sizes, sizes < 1000 * error)), where) > w_.rows() / 16;
  }

  void start_afresh() {
    assign(w_, noise(w_.type(), w_.rows(), ++seed_));
    basis_.start(known_, w_);
  }

  /// Takes T = V^H A V to its full size, and returns the length of what the last image has outside V.
  double fill_basis() {
    double beta = 0;
    for (std::int64_t run = m_, first = known_; known_ < m_; run *= 2) {
      const std::int64_t end = std::min(known_ + run, m_);
      for (std::int64_t j = known_; j < end; ++j) {
        multiply(A_, w_, basis_.last);
        basis_.extend(j, w_);
      }
      for (const host_array H = download(basis_.H); known_ < end;) {
        beta = take_column(H, known_ > first);
        if (beta > 2 * epsilon_ * size_) continue;
        // The columns so far span an invariant subspace.
        beta = 0;
        if ((first = known_) < m_) start_afresh();
        run = 1;
        break;
      }
    }
    // Only now is the operator's size known, even if the first vector was nearly annulled.
    if (asymmetry_ > 10 * std::sqrt(epsilon_) * size_) throw numerical_error("the operator of eigsh is not Hermitian");
    return beta;
  }

  double take_column(const host_array& H, bool follows_last) {
    const std::int64_t j = known_++;
    ++products_;
    const double beta = H(j + 1, j).real();
    if (!detail::is_finite(beta)) throw numerical_error("the operator gave a NaN or an infinity, as eigsh found");
    size_ = std::max({size_, beta, magnitude(H(j, j))});
    // A Hermitian operator's image has nothing of the columns before the last, unless they were kept at a restart.
    asymmetry_ = std::max(asymmetry_, std::abs(H(j, j).imag()));
    for (std::int64_t i = 0; i <= j; ++i) {
      T_(j, i) = std::conj(T_(i, j) = i == j ? H(j, j).real() : H(i, j));
      if (follows_last && i < j && i >= kept_)
        asymmetry_ = std::max(asymmetry_, magnitude(H(i, j) - (i + 1 == j ? H(j, i) : 0)));
    }
    return beta;
  }

  /// Of T, from the wanted end.
  void find_ritz_pairs() {
    const array T = zeros(w_.where(), w_.type(), m_, m_);
    upload(T, T_);
    const eigensystem found = eigh({T, given_triangles::lower, false}, true);
    theta_ = download(found.values);
    Y_ = download(found.vectors);
    size_ = std::max({size_, std::abs(theta(0)), std::abs(theta(m_ - 1))});
    for (std::int64_t j = 0; is_largest_ && j < m_ / 2; ++j) {
      std::swap(theta_(j), theta_(m_ - 1 - j));
      for (std::int64_t i = 0; i < m_; ++i) std::swap(Y_(i, j), Y_(i, m_ - 1 - j));
    }
  }

  /// to = V times the first columns of `weights`
  void combine(const array& to, const host_array& weights) const {
    const array all = packed_workspace(w_.where(), w_.type(), m_, weights.cols);
    upload(all, weights);
    assign(to, prod(basis_.first(m_), all.block(0, 0, m_, to.cols())));
  }

  /// The first `count` Ritz vectors begin the next basis.
  void restart(std::int64_t count, bool is_afresh) {
    combine(basis_.first(count), Y_);
    T_ = host_array(m_, m_);
    for (std::int64_t i = 0; i < count; ++i) T_(i, i) = theta(i);
    known_ = kept_ = count;
    if (is_afresh) return start_afresh();
    assign(w_, basis_.last);
    basis_.start(count, w_);
  }

  detail::linear_operator& A_;
  std::int64_t k_, m_;
  bool is_largest_;
  double tolerance_, epsilon_;
  orthonormal_basis basis_;
  array w_;
  host_array T_, theta_, Y_;
  std::int64_t known_ = 0;  ///< the columns of T
  std::int64_t kept_ = 0;
  std::int64_t seed_ = 0;
  std::size_t products_ = 0;
  double size_ = 0;  ///< of A, as far as it has shown
  double asymmetry_ = 0;
};

}  // namespace kiln::algorithms

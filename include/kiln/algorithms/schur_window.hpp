#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <kiln/algorithms/refusals.hpp>
#include <kiln/algorithms/scaling.hpp>

namespace kiln::algorithms {

/// The host's part in the QR iteration: a window of a few dozen rows at the end of a Hessenberg matrix, whose
/// eigenvalues either deflate or become the next shifts. `Scalar` is double or `number`.
template <class Scalar>
class schur_window {
 public:
  /// The matrix is near 1. `spike` is the element that ties the window to the rows above it. Anything up to `floor`
  /// is negligible, and so is `epsilon` times its neighbours.
  schur_window(const host_array& window, number spike, double epsilon, double floor)
      : size_(window.rows), H_(size_), U_(size_), spike_(narrowed(spike)), epsilon_(epsilon), floor_(floor) {
    for (std::int64_t j = 0; j < size_; ++j) {
      for (std::int64_t i = 0; i < std::min(j + 2, size_); ++i) H_(i, j) = narrowed(window(i, j));
      U_(j, j) = 1;
    }
    iterate();
    sort_out();
    for (std::int64_t k = 0; k < size_; k += block_size(k)) {
      if (block_size(k) == 2) split(k);
      const auto [first, second] = block_size(k) == 2 ? pair_at(k) : std::array<number, 2>{H_(k, k)};
      values.push_back(first);
      if (block_size(k) == 2) values.push_back(second);
    }
    if (kept < size_) restore();
  }

  /// U^H H U, which is of Hessenberg form again, with the spike's column before it.
  host_array reduced() const {
    host_array all(size_, size_ + 1);
    all(0, 0) = spike_;
    std::copy(H_.elements.begin(), H_.elements.end(), all.values.begin() + size_);
    return all;
  }

  host_array transformation() const {
    host_array all(size_, size_);
    std::copy(U_.elements.begin(), U_.elements.end(), all.values.begin());
    return all;
  }

  std::vector<number> values;  ///< of two conjugates, the one above the real axis comes first
  std::int64_t kept = 0;       ///< the values after this many have deflated

 private:
  static constexpr bool is_real = std::same_as<Scalar, double>;

  struct square {
    explicit square(std::int64_t n) : side(n), elements(static_cast<std::size_t>(n * n)) {}
    Scalar& operator()(std::int64_t i, std::int64_t j) { return elements[static_cast<std::size_t>(j * side + i)]; }
    Scalar operator()(std::int64_t i, std::int64_t j) const { return elements[static_cast<std::size_t>(j * side + i)]; }

    std::int64_t side;
    std::vector<Scalar> elements;
  };

  static Scalar narrowed(number z) {
    if constexpr (is_real) {
      return z.real();
    } else {
      return z;
    }
  }
  static Scalar conjugate(Scalar z) { return narrowed(std::conj(number(z))); }
  static double size_of(Scalar z) { return std::abs(std::real(z)) + std::abs(std::imag(z)); }

  /// I - tau v v^H, whose adjoint takes a vector to (beta, 0). `Line` is an array or a vector of scalars.
  template <class Line>
  struct reflection {
    explicit reflection(Line x) : v(std::move(x)), beta(v[0]) {
      double tail = 0, squared = 0;
      for (std::size_t i = 1; i < v.size(); ++i) tail += size_of(v[i]);
      if (tail == 0) return;
      const double scale = tail + size_of(v[0]);
      for (Scalar& each : v) squared += std::norm(each /= scale);
      const double length = -std::copysign(std::sqrt(squared), std::real(v[0]));
      const Scalar inverse = 1.0 / (v[0] - length);
      tau = (length - v[0]) / length;
      beta = length * scale;
      for (Scalar& each : v) each *= inverse;
      v[0] = 1;
    }

    /// To the rows from `first` on, in the columns from `from` on.
    void from_left(square& A, std::int64_t first, std::int64_t from) const {
      const Line normal = v;  // a copy, which no store to A can change
      const Scalar weight = conjugate(tau);
      for (std::int64_t j = from; j < A.side; ++j) {
        Scalar* const column = &A(first, j);
        Scalar along = column[0];
        for (std::size_t k = 1; k < normal.size(); ++k) along += conjugate(normal[k]) * column[k];
        column[0] -= along *= weight;
        for (std::size_t k = 1; k < normal.size(); ++k) column[k] -= along * normal[k];
      }
    }

    /// To the columns from `first` on, in the rows before `end`.
    void from_right(square& A, std::int64_t first, std::int64_t end) const {
      const Line normal = v;
      const Scalar weight = tau;
      const auto stride = static_cast<std::size_t>(A.side);
      for (Scalar *row = &A(0, first), *const last = row + end; row != last; ++row) {
        Scalar along = row[0];
        for (std::size_t k = 1; k < normal.size(); ++k) along += row[k * stride] * normal[k];
        row[0] -= along *= weight;
        for (std::size_t k = 1; k < normal.size(); ++k) row[k * stride] -= along * conjugate(normal[k]);
      }
    }

    Line v;
    Scalar beta;
    Scalar tau = 0;
  };

  /// A similarity on the lines from `first` on, whose rows are zero before `from` and whose columns are from `end` on.
  template <class Line>
  void transform(const reflection<Line>& by, std::int64_t first, std::int64_t from, std::int64_t end) {
    if (by.tau == 0.0) return;
    by.from_left(H_, first, from);
    by.from_right(H_, first, end);
    by.from_right(U_, first, size_);
  }

  /// Reflects rows `first` onwards of the column before them to one element.
  template <class Line>
  void annihilate(Line x, std::int64_t first, std::int64_t end) {
    for (std::size_t k = 0; k < x.size(); ++k)
      x[k] = std::exchange(H_(first + static_cast<std::int64_t>(k), first - 1), 0);
    const reflection<Line> by(std::move(x));
    H_(first, first - 1) = by.beta;
    transform(by, first, first, end);
  }

  std::int64_t block_size(std::int64_t k) const { return k + 1 < size_ && H_(k + 1, k) != 0.0 ? 2 : 1; }

  /// How far the eigenvalues of a block lie from its last element: the further first.
  std::array<number, 2> offsets_at(std::int64_t k) const {
    const Scalar lean = (H_(k, k) - H_(k + 1, k + 1)) / 2.0, above = H_(k, k + 1), below = H_(k + 1, k);
    if (above == 0.0 || below == 0.0) return {2.0 * lean, 0};
    const double scale = size_of(lean) + std::sqrt(size_of(above)) * std::sqrt(size_of(below));
    const number root = scale * std::sqrt(number((lean / scale) * (lean / scale) + (above / scale) * (below / scale)));
    if (is_real && root.imag() != 0) {
      const number upper(std::real(lean), std::max(std::abs(root.imag()), floor_ * epsilon_));
      return {upper, std::conj(upper)};
    }
    const Scalar further =
        narrowed(std::real(std::conj(root / scale) * (lean / scale)) < 0 ? lean - root : lean + root);
    return {further, -(above / scale) / (further / scale) * below};
  }

  std::array<number, 2> pair_at(std::int64_t k) const {
    const auto [further, nearer] = offsets_at(k);
    return {H_(k + 1, k + 1) + further, H_(k + 1, k + 1) + nearer};
  }

  /// Makes a block triangular, unless it is real and its eigenvalues are not.
  void split(std::int64_t k) {
    const number further = offsets_at(k)[0];
    if (is_real && further.imag() != 0) return;
    const auto [first, second] = pair_at(k);
    const std::array<Scalar, 2> eigenvector{narrowed(further), H_(k + 1, k)};
    transform(reflection<std::array<Scalar, 2>>(eigenvector), k, k, k + 2);
    H_(k, k) = narrowed(first), H_(k + 1, k + 1) = narrowed(second), H_(k + 1, k) = 0;
  }

  /// By the test of Ahues and Tisseur, which keeps the small eigenvalues of a graded matrix.
  bool is_negligible(std::int64_t k, double floor) const {
    const double below = size_of(H_(k, k - 1)), own = size_of(H_(k, k));
    if (below <= floor) return true;
    if (below > epsilon_ * (own + size_of(H_(k - 1, k - 1)))) return false;
    const double gap = size_of(H_(k - 1, k - 1) - H_(k, k));
    return below * size_of(H_(k - 1, k)) <= std::max(epsilon_ * own * gap, floor * (own + gap));
  }

  /// Francis's iteration with two shifts.
  void iterate() {
    constexpr int most_sweeps = 400, patience = 30;
    int sweeps = 0;
    for (std::int64_t end = size_; end > 0; ++sweeps) {
      if (sweeps > most_sweeps) refuse_stalled_iteration();
      std::int64_t top = end - 1;
      while (top > 0 && !is_negligible(top, sweeps > patience ? epsilon_ : floor_)) --top;
      if (top > 0) H_(top, top - 1) = 0;
      if (end - top > 2) {
        sweep(top, end, shifts_for(top, end, sweeps));
        continue;
      }
      if (end - top == 2) split(top);
      end = top;
      sweeps = 0;
    }
  }

  /// Now and then they are arbitrary, which breaks the symmetries on which the iteration stands still.
  std::array<number, 2> shifts_for(std::int64_t top, std::int64_t end, int sweeps) const {
    if (sweeps % 10 == 9) {
      const std::int64_t k = sweeps % 20 == 9 ? end - 1 : top + 2;
      const number shift = H_(k, k) + std::polar(size_of(H_(k, k - 1)) + size_of(H_(k - 1, k - 2)), 0.08 * sweeps);
      return {shift, is_real ? std::conj(shift) : shift};
    }
    const auto [further, nearer] = pair_at(end - 2);
    return {is_real && further.imag() == 0 ? nearer : further, nearer};
  }

  void sweep(std::int64_t top, std::int64_t end, std::array<number, 2> shifts) {
    const number lean = H_(top, top) - shifts[0], other = H_(top, top) - shifts[1];
    const double scale = std::abs(other.real()) + std::abs(other.imag()) + size_of(H_(top + 1, top));
    const Scalar below = H_(top + 1, top) / scale;
    const std::array<Scalar, 3> column{narrowed(lean * (other / scale)) + H_(top, top + 1) * below,
                                       below * narrowed(lean + (H_(top + 1, top + 1) - shifts[1])),
                                       below * H_(top + 2, top + 1)};
    transform(reflection<std::array<Scalar, 3>>(column), top, top, std::min(top + 4, end));
    for (std::int64_t k = top + 1; k + 2 < end; ++k) annihilate(std::array<Scalar, 3>{}, k, std::min(k + 4, end));
    annihilate(std::array<Scalar, 2>{}, end - 2, end);
  }

  /// Aggressive early deflation, after Braman, Byers and Mathias. In the Schur basis the spike is a column, and the
  /// last block deflates if its part of that is negligible. If not, it moves up, and the next is tried.
  void sort_out() {
    kept = size_;
    for (std::int64_t tried = 0; tried < kept;) {
      const std::int64_t count = kept - 2 >= tried ? block_size(kept - 2) : 1;
      std::int64_t at = kept - count;
      const double own = count == 2 ? std::abs(pair_at(at)[0]) : size_of(H_(at, at));
      const double tie = size_of(spike_) * std::max(size_of(U_(0, at)), size_of(U_(0, kept - 1)));
      if (tie <= std::max(floor_, epsilon_ * (own > 0 ? own : size_of(spike_)))) {
        kept = at;
        continue;
      }
      while (at > tried) {
        const std::int64_t before = at - 2 >= tried ? block_size(at - 2) : 1;
        if (!exchange(at -= before, before, count)) return;
      }
      tried += count;
    }
  }

  /// The X of A X - X C = B, for the blocks [A, B; 0, C] of `D`, which is near 1. Complete pivoting keeps it finite.
  std::array<Scalar, 4> coupling(const square& D, std::int64_t p, std::int64_t q) const {
    constexpr double least = 0x1p-52;
    const std::int64_t n = p * q;
    square system(n + 1);
    for (std::int64_t row = 0; row < n; ++row) {
      for (std::int64_t k = 0; k < p; ++k) system(row, row / p * p + k) += D(row % p, k);
      for (std::int64_t k = 0; k < q; ++k) system(row, k * p + row % p) -= D(p + k, p + row / p);
      system(row, n) = D(row % p, p + row / p);
    }
    std::array<std::size_t, 4> unknown{0, 1, 2, 3};
    for (std::int64_t k = 0; k < n; ++k) {
      std::int64_t row = k, col = k;
      for (std::int64_t j = k; j < n; ++j) {
        for (std::int64_t i = k; i < n; ++i) {
          if (size_of(system(i, j)) > size_of(system(row, col))) row = i, col = j;
        }
      }
      for (std::int64_t j = 0; j <= n; ++j) std::swap(system(k, j), system(row, j));
      for (std::int64_t i = 0; i < n; ++i) std::swap(system(i, k), system(i, col));
      std::swap(unknown[static_cast<std::size_t>(k)], unknown[static_cast<std::size_t>(col)]);
      if (size_of(system(k, k)) < least) system(k, k) = least;
      for (std::int64_t i = k + 1; i < n; ++i) {
        const Scalar multiplier = system(i, k) / system(k, k);
        for (std::int64_t j = k + 1; j <= n; ++j) system(i, j) -= multiplier * system(k, j);
      }
    }
    std::array<Scalar, 4> X{};
    for (std::int64_t k = n - 1; k >= 0; --k) {
      const Scalar found = X[unknown[static_cast<std::size_t>(k)]] = system(k, n) / system(k, k);
      for (std::int64_t i = 0; i < k; ++i) system(i, n) -= system(i, k) * found;
    }
    return X;
  }

  /// Exchanges the blocks of p and q rows that start at `at`, unless that would lose accuracy.
  bool exchange(std::int64_t at, std::int64_t p, std::int64_t q) {
    if (p + q == 2) return exchange<1, 1>(at);
    return p + q == 4 ? exchange<2, 2>(at) : p == 1 ? exchange<1, 2>(at) : exchange<2, 1>(at);
  }

  /// The columns of [-X; I] span the second block's invariant subspace, and a reflection for each brings it first.
  template <int P, int Q>
  bool exchange(std::int64_t at) {
    using line = std::array<Scalar, P + 1>;
    square D(P + Q), basis(P + Q);
    double largest = floor_;
    for (int j = 0; j < P + Q; ++j) {
      for (int i = 0; i < P + Q; ++i) largest = std::max(largest, size_of(D(i, j) = H_(at + i, at + j)));
    }
    for (Scalar& each : D.elements) each /= largest;
    const std::array<Scalar, 4> X = coupling(D, P, Q);
    for (int j = 0; j < Q; ++j) {
      for (int i = 0; i < P; ++i) basis(i, j) = -X[static_cast<std::size_t>(j) * P + static_cast<std::size_t>(i)];
      basis(P + j, j) = 1;
    }
    std::array<reflection<line>, 2> steps{reflection<line>(line{}), reflection<line>(line{})};
    for (int j = 0; j < Q; ++j) {
      line x;
      std::copy_n(&basis(j, j), P + 1, x.begin());
      const reflection<line>& next = steps[static_cast<std::size_t>(j)] = reflection<line>(x);
      next.from_left(basis, j, j);
      next.from_left(D, j, 0);
      next.from_right(D, j, P + Q);
    }
    for (int k = 0; k < P * Q; ++k) {
      if (size_of(D(Q + k % P, k / P)) > 8 * epsilon_) return false;
    }
    for (int j = 0; j < Q; ++j) transform(steps[static_cast<std::size_t>(j)], at + j, at, at + P + Q);
    for (int k = 0; k < P * Q; ++k) H_(at + Q + k % P, at + k / P) = 0;
    return true;
  }

  /// Folds what is left of the spike into one element, and brings the rows that it touches back to Hessenberg form.
  void restore() {
    std::vector<Scalar> column(static_cast<std::size_t>(kept));
    std::int64_t j = 0;
    for (Scalar& each : column) each = spike_ * conjugate(U_(0, j++));
    spike_ = 0;
    if (kept == 0) return;
    const reflection<std::vector<Scalar>> fold(column);
    spike_ = fold.beta;
    transform(fold, 0, 0, kept);
    for (std::int64_t k = 1; k + 1 < kept; ++k)
      annihilate(std::vector<Scalar>(static_cast<std::size_t>(kept - k)), k, kept);
  }

  std::int64_t size_;
  square H_;
  square U_;
  Scalar spike_;
  double epsilon_;
  double floor_;
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/cooperative_tridiagonal.hpp>
#include <kiln/primitives/reduction_panel.hpp>

namespace kiln::algorithms {

/// Q^H A P in condensed form, where Q and P are products of reflections. Only a bidiagonal form has a P that is not Q.
class reduction {
 public:
  using shape = primitives::reduction_panel::shape;

  /// It overwrites A, and keeps it. A has contiguous columns, at least two and no more than its rows, and its largest
  /// elements are near 1. For a tridiagonal form only its lower triangle is read.
  reduction(array A, shape form)
      : A_(std::move(A)), taus_(workspace(A_.where(), A_.type(), A_.cols(), 2)), form_(form) {
    using panel = primitives::reduction_panel;
    const kernel<panel> reduce(A_, A_.cols() > panel::large_side ? panel::large_tiles : 0);
    block_ = reduce->block();
    const std::int64_t m = A_.rows(), n = A_.cols(), half = 2 * reduce->width() + 1;
    const array panels = workspace(A_.where(), A_.type(), m, 2 * half);
    const std::int64_t steps = form == shape::bidiagonal ? n : n - 1;
    std::optional<kernel<together>> finisher = form == shape::tridiagonal ? finisher_for(A_) : std::nullopt;
    for (std::int64_t first = 0; first < steps; first += reduce->width()) {
      if (finisher && n - first <= (*finisher)->widest() && finishes(*std::exchange(finisher, std::nullopt), first))
        break;
      const std::int64_t count = std::min(reduce->width(), steps - first), next = first + count;
      assign(panels, 0);
      reduce(A_, panels, taus_, static_cast<int>(form), first, count);
      if (next == n) break;
      const std::int64_t top = form == shape::hessenberg ? 0 : next;
      const array rest = A_.block(top, next, m - top, n - next);
      const array L = panels.block(top, 0, m - top, 2 * count), R = panels.block(next, half, n - next, 2 * count);
      (form == shape::tridiagonal ? lower(rest) : rest) -= prod(L, herm(R));  // A = A - L R^H
    }
  }

  /// The diagonal, and in a second column its neighbour, whose last element is 0. It waits.
  host_array bands() const {
    const std::int64_t n = A_.cols();
    const array both = packed_workspace(A_.where(), A_.type(), 2 * n - 1);
    assign(both.slice(0, n), A_.diag());
    assign(both.slice(n, n - 1),
           (form_ == shape::bidiagonal ? A_.block(0, 1, n - 1, n - 1) : A_.slice(1, n - 1)).diag());
    host_array found = download(both);
    found.values.emplace_back();
    found.rows = n;
    found.cols = 2;
    return found;
  }

  /// C = Q C.
  void multiply_by_q(const array& C) const {
    const std::int64_t skipped = form_ == shape::bidiagonal ? 0 : 1, m = A_.rows() - skipped;
    reflect(A_.block(skipped, 0, m, A_.cols() - skipped), false, taus_.col(0), C.slice(skipped, m));
  }

  /// C = P C, for a bidiagonal form.
  void multiply_by_p(const array& C) const {
    const std::int64_t side = A_.cols() - 1;
    reflect(trans(A_.block(0, 1, side, side)), true, taus_.col(1), C.slice(1, side));
  }

 private:
  using together = primitives::cooperative_tridiagonal;

  static std::optional<kernel<together>> finisher_for(const array& A) {
    const kernel<together> least(A, together::variants.front());
    if (!least) return std::nullopt;
    const kernel<together> fitting(A, least->variant_for(A.rows()));
    return fitting ? fitting : least;
  }

  /// Reduces the matrix from row and column `first` on, unless the groups stall. It waits.
  bool finishes(const kernel<together>& reduce, std::int64_t first) const {
    const std::int64_t side = A_.rows() - first;
    const array rest = A_.block(first, first, side, side), reduced = workspace(A_.where(), A_.type(), side, side);
    const array post = packed_workspace(A_.where(), element_type::int64, reduce->post_words());
    runtime::zero(post.ref);
    reduce(rest, reduced, taus_.block(first, 0, side - 1, 1), post);
    if (value_of(post.slice(0, 1)) != 0.0) return false;
    assign(lower(rest), reduced);
    return true;
  }

  /// A block of reflections is I - V S^-1 V^H, where S is the upper triangle of V^H V with 1 / tau on its diagonal.
  void reflect(const array& packed, bool is_conjugated, const array& taus, const array& C) const {
    const std::int64_t width = std::min(block_, packed.cols());
    const array vectors = workspace(C.where(), C.type(), packed.rows(), width);
    const array triangle = workspace(C.where(), C.type(), width, width);
    const array room = workspace(C.where(), C.type(), width, C.cols());
    for (std::int64_t first = (packed.cols() - 1) / width * width; first >= 0; first -= width) {
      const std::int64_t count = std::min(width, packed.cols() - first), height = packed.rows() - first;
      const array V = vectors.block(0, 0, height, count), S = triangle.block(0, 0, count, count);
      const array W = room.slice(0, count), rows = C.slice(first, height);
      const term given = lower(packed.block(first, first, height, count));
      assign(V, is_conjugated ? conj(given) : given);
      assign(V.diag(), 1);
      assign(S, prod(herm(V), V));
      assign(S.diag(), 1 / term(taus.slice(first, count)));
      assign(W, prod(herm(V), rows));          // W = V^H C
      solve_triangular(S, upper_triangle, W);  // W = S^-1 W
      rows -= prod(V, W);                      // C = C - V W
    }
  }

  array A_;
  array taus_;
  shape form_;
  std::int64_t block_ = 0;
};

}  // namespace kiln::algorithms

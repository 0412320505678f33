#pragma once

#include <cstdint>

#include <kiln/algorithms/sparse/compressed_rows.hpp>

namespace kiln::algorithms {

/// The Arnoldi process, A V = V H, for up to `steps` steps. Nothing here waits.
class orthonormal_basis {
 public:
  orthonormal_basis(const array& peer, std::int64_t steps)
      : V(workspace(peer.where(), peer.type(), peer.rows(), steps + 1)),
        H(zeros(peer.where(), peer.type(), steps + 1, steps)),
        last(zeros(peer.where(), peer.type(), peer.rows())),
        shares_(zeros(peer.where(), peer.type(), steps + 1)),
        length_(zeros(peer.where(), ir::real_type(peer.type()), 1)) {}

  array first(std::int64_t count) const { return V.block(0, 0, V.rows(), count); }

  /// Makes column j of what `w` has apart from the columns before it. It changes `w`.
  void start(std::int64_t j, const array& w) const {
    if (j > 0) take_out(w, shares_.slice(0, j));
    finish(j, w);
  }

  /// The same for column j + 1 and the image of column j, which gives column j of H.
  void extend(std::int64_t j, const array& w) const {
    const array h = H.block(0, j, j + 1, 1);
    take_out(w, h);
    finish(j + 1, w);
    h += shares_.slice(0, j + 1);
    assign(H.block(j + 1, j, 1, 1), length_);
  }

  const array V, H;
  const array last;  ///< the newest column, as a callable needs it: in memory of its own

 private:
  void take_out(const array& w, const array& h) const {
    assign(h, prod(herm(first(h.rows())), w));  // h = V^H w
    w -= prod(first(h.rows()), h);              // w = w - V h
  }

  /// A second pass of Gram and Schmidt leaves only a rounding of what is left.
  void finish(std::int64_t j, const array& w) const {
    if (j > 0) take_out(w, shares_.slice(0, j));
    assign(length_, norm_2(w));
    fuse({{last, where(equal(term::scalar(length_), 0), 0, w / term::scalar(length_))}, {V.col(j), last}});
  }

  array shares_, length_;
};

}  // namespace kiln::algorithms

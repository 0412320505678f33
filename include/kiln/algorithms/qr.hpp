#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/qr_panel.hpp>

namespace kiln::algorithms {

/// A unitary matrix Q, as a product of Householder reflections. Each block of them is I - V S^-1 V^H, where S is the
/// upper triangle of V^H V with 1 / tau on its diagonal: one product makes S, and two more and a substitution apply it.
class reflections {
 public:
  /// The identity.
  reflections() = default;

  /// Makes the Q for which Q^H A is upper triangular, and leaves that triangle in A, whose columns must be contiguous
  /// and have their largest elements near 1. A must not be empty.
  explicit reflections(const array& A)
      : vectors_(workspace(A.where(), A.type(), A.rows(), std::min(A.rows(), A.cols()))) {
    const kernel<primitives::qr_panel> reduce(A);
    triangles_ = workspace(A.where(), A.type(), std::min(count(), reduce->block()), count());
    assign(vectors_, 0);
    const array room = room_to_apply(A);
    const auto columns = [&A](index_range reflected, std::int64_t first, std::int64_t end) {
      return A.block(reflected.first, first, A.rows() - reflected.first, end - first);
    };
    for (index_range block = block_at(0); block.count > 0; block = block_at(block.end())) {
      for (std::int64_t first = block.first; first < block.end(); first += reduce->width()) {
        const index_range panel{first, std::min(reduce->width(), block.end() - first)};
        reduce(columns(panel, first, panel.end()), V(panel), S(panel));  // Q1^H A1 = R1
        complete_triangle(panel.end() == block.end() ? block : panel);
        reflect(panel, true, columns(panel, panel.end(), block.end()), room);  // A2 = Q1^H A2, within the block
      }
      reflect(block, true, columns(block, block.end(), A.cols()), room);  // and after it
    }
  }

  /// C = Q C.
  void multiply(const array& C) const {
    if (count() == 0) return;
    const array room = room_to_apply(C);
    for (std::int64_t first = (count() - 1) / block_width() * block_width(); first >= 0; first -= block_width())
      reflect(block_at(first), false, C.slice(first, C.rows() - first), room);
  }

  /// C = Q^H C.
  void multiply_by_adjoint(const array& C) const {
    const array room = room_to_apply(C);
    for (std::int64_t first = 0; first < count(); first += block_width())
      reflect(block_at(first), true, C.slice(first, C.rows() - first), room);
  }

  /// Reflection j is I - tau v v^H, where v is column j, which starts with 1 on the diagonal.
  const array& vectors() const { return vectors_; }

  /// It waits.
  host_array taus() const {
    const array inverses = packed_workspace(vectors_.where(), vectors_.type(), count());
    for (index_range block = block_at(0); block.count > 0; block = block_at(block.end()))
      assign(inverses.slice(block.first, block.count), S(block).diag());
    host_array all = download(inverses);
    for (number& each : all.values) each = 1.0 / each;
    return all;
  }

 private:
  /// Applies consecutive reflections, or their adjoint, to the rows that they touch.
  void reflect(index_range which, bool adjoint, const array& C, const array& room) const {
    if (C.empty()) return;
    const array W = room.block(0, 0, which.count, C.cols());
    assign(W, prod(herm(V(which)), C));                                         // W = V^H C
    (adjoint ? solve_adjoint : solve_triangular)(S(which), upper_triangle, W);  // W = S^-H W, or S^-1 W
    C -= prod(V(which), W);                                                     // C = C - V W
  }

  /// S = V^H V above the diagonal, which the panel has written.
  void complete_triangle(index_range which) const {
    const array all = V(which);
    const std::int64_t side = which.count - 1;
    if (side == 0) return;
    assign(upper(S(which).block(0, 1, side, side)),
           prod(herm(all.block(0, 0, all.rows(), side)), all.block(0, 1, all.rows(), side)));
  }

  array V(index_range which) const {
    return vectors_.block(which.first, which.first, vectors_.rows() - which.first, which.count);
  }
  array S(index_range which) const {
    return triangles_.block(which.first % block_width(), which.first, which.count, which.count);
  }

  std::int64_t count() const { return vectors_.cols(); }
  std::int64_t block_width() const { return triangles_.rows(); }
  index_range block_at(std::int64_t first) const { return {first, std::min(block_width(), count() - first)}; }
  array room_to_apply(const array& C) const { return workspace(C.where(), C.type(), block_width(), C.cols()); }

  array vectors_;
  array triangles_;  ///< each block's S, side by side
};

}  // namespace kiln::algorithms

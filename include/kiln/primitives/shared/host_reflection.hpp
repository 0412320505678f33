#pragma once

#include <cmath>
#include <complex>
#include <cstdint>

#include <kiln/ir/host_array.hpp>

// Dense arithmetic for the references of primitives.
namespace kiln::primitives {

inline ir::host_array host_adjoint(const ir::host_array& A) {
  ir::host_array turned(A.cols, A.rows);
  for (std::int64_t j = 0; j < A.cols; ++j) {
    for (std::int64_t i = 0; i < A.rows; ++i) turned(j, i) = std::conj(A(i, j));
  }
  return turned;
}

inline ir::host_array host_identity(std::int64_t rows, std::int64_t cols) {
  ir::host_array ones(rows, cols);
  for (std::int64_t i = 0; i < rows && i < cols; ++i) ones(i, i) = 1;
  return ones;
}

/// H = I - tau v v^H, whose adjoint takes rows `head` to `end` of a column to (beta, 0).
struct host_reflection {
  host_reflection(const ir::host_array& A, std::int64_t col, std::int64_t head, std::int64_t end) : v(A.rows, 1) {
    double squared = 0;
    for (std::int64_t i = head; i < end; ++i) squared += std::norm(A(i, col));
    beta = -std::copysign(std::sqrt(squared), A(head, col).real());
    tau = (beta - A(head, col)) / beta;
    for (std::int64_t i = head; i < end; ++i) v(i) = i == head ? 1 : A(i, col) / (A(head, col) - beta);
  }

  /// A = H^H A.
  void from_left(ir::host_array& A) const {
    for (std::int64_t j = 0; j < A.cols; ++j) {
      ir::number along = 0;
      for (std::int64_t i = 0; i < A.rows; ++i) along += std::conj(tau * v(i)) * A(i, j);
      for (std::int64_t i = 0; i < A.rows; ++i) A(i, j) -= along * v(i);
    }
  }

  /// A = A H.
  void from_right(ir::host_array& A) const {
    A = host_adjoint(A);
    from_left(A);
    A = host_adjoint(A);
  }

  ir::host_array v;
  ir::number tau;
  double beta;
};

}  // namespace kiln::primitives

#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <kiln/algorithms/conditioning.hpp>
#include <kiln/algorithms/refusals.hpp>
#include <kiln/primitives/shared/member_text.hpp>
#include <kiln/types/solver_options.hpp>

// What the algorithms for batches share. An array that is a batch has at least one member.
namespace kiln::algorithms {

using detail::given_triangles;
using primitives::member_fault;

inline std::int64_t count_of(const array& members) { return members.ref.at.batches; }

/// A plain array stands for every member.
inline array member(const array& members, std::int64_t k) {
  ir::operand one = members.ref.at;
  if (one.size() != 0) one.offset += k * one.batch_stride * one.element_bytes();
  one.batch_stride = 0;
  one.batches = 1;
  return members.over(one);
}

/// Cuts a matrix into `count` members that lie side by side.
inline array cut_into(const array& whole, std::int64_t count) {
  ir::operand members = whole.ref.at;
  members.cols /= count;
  members.batch_stride = count > 1 ? members.cols * members.col_stride : 0;
  members.batches = count;
  return whole.over(members);
}

/// The matrix that `cut_into` took.
inline array side_by_side(const array& members) {
  ir::operand whole = member(members, 0).ref.at;
  whole.cols *= count_of(members);
  return members.over(whole);
}

/// Uninitialised, in memory of its own, as a container has.
inline array new_array(const context& where, element_type type, std::int64_t rows, std::int64_t cols = 1) {
  return runtime::allocate(detail::access::engine(where), {type, rows, cols});
}

/// With as many members as `peer`, in its context.
inline array new_batch(const array& peer, element_type type, std::int64_t rows, std::int64_t cols = 1) {
  return cut_into(new_array(peer.where(), type, rows, cols * count_of(peer)), count_of(peer));
}

/// The kernel for matrices of this shape.
template <std::derived_from<primitives::member_primitive> Primitive>
kernel<Primitive> kernel_for(const array& members) {
  return kernel<Primitive>(members, Primitive::variant_for(std::max(members.rows(), members.cols())));
}

inline std::string about_member(std::int64_t k) { return detail::concat({"matrix ", k, " of the batch: "}); }

/// Calls `work(k)` for each member, and names the member in its failure.
template <class Work>
void for_each_member(std::int64_t count, const Work& work) {
  for (std::int64_t k = 0; k < count; ++k) {
    try {
      work(k);
    } catch (const numerical_error& failure) {
      throw numerical_error(about_member(k) + failure.what());
    }
  }
}

/// The first fault that a kernel for small matrices found.
struct verdict {
  /// It waits.
  static verdict of(const array& verdicts) {
    // Many are counted sooner than they are fetched.
    if (count_of(verdicts) > 16384 &&
        value_of(count(apply(ir::opcode::not_equal, trans(side_by_side(verdicts)), 0)), verdicts.where()) == 0.0)
      return {};
    std::vector<std::int32_t> all(static_cast<std::size_t>(count_of(verdicts)));
    runtime::download(side_by_side(verdicts).ref, all.data());
    for (std::size_t k = 0; k < all.size(); ++k) {
      if (all[k] != 0) {
        return {static_cast<member_fault>(all[k] % primitives::member_faults), all[k] / primitives::member_faults,
                static_cast<std::int64_t>(k)};
      }
    }
    return {};
  }

  /// Throws what a matrix on its own would, unless there is no fault.
  void raise(element_type type, bool of_batch, bool is_definite = false) const {
    try {
      switch (fault) {
        case member_fault::none: return;
        case member_fault::not_finite: refuse_non_finite(column);
        case member_fault::singular: refuse_singular(column);
        case member_fault::not_hermitian: refuse_unlike_triangles(column, ir::is_complex(type));
        case member_fault::no_convergence: refuse_stalled_iteration();
        case member_fault::overflow: refuse_overflow("an eigenvalue or a singular value");
        case member_fault::no_pivot:
          throw numerical_error(
              is_definite
                  ? detail::concat({"the matrix is not positive definite: column ", column, " has no positive pivot"})
                  : detail::concat({"the matrix is singular: column ", column, " has no pivot"}));
      }
    } catch (const numerical_error& failure) {
      throw numerical_error((of_batch ? about_member(place) : "") + failure.what());
    }
  }

  member_fault fault = member_fault::none;
  std::int64_t column = 0;
  std::int64_t place = 0;  ///< in the batch
};

}  // namespace kiln::algorithms

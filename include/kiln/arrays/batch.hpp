#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <kiln/arrays/views.hpp>
#include <kiln/expr/host_number.hpp>

namespace kiln {

/// Matrices of one shape that lie at equal distances in an array, from `batch`. A statement with a batch runs once for
/// each member, and a plain operand serves them all.
///
///     batch(C, 10) = 2 * prod(batch(A, 10), trans(batch(B, 10))) + batch(C, 10);
template <class T, detail::layout Layout = column_major>
class matrix_batch {
 public:
  using value_type = std::remove_const_t<T>;

  KILN_VIEW_MEMBERS(matrix_batch)

  std::size_t count() const { return count_; }
  std::size_t rows() const { return static_cast<std::size_t>(ref_.at.rows); }
  std::size_t cols() const { return static_cast<std::size_t>(ref_.at.cols); }

  detail::matrix_result<T, Layout> operator[](detail::index n) const {
    if (n.value < 0 || std::cmp_greater_equal(n.value, count_))
      throw shape_error(detail::concat({"there is no matrix ", n.value, " in a batch of ", count_}));
    runtime::array_ref one = ref_;
    one.at.offset += n.value * std::exchange(one.at.batch_stride, 0) * one.at.element_bytes();
    one.at.batches = 1;
    return detail::access::make<matrix_view<T, Layout>>(std::move(one), nullptr);
  }

  /// The same block of each matrix.
  const matrix_batch block(detail::index i, detail::index j, detail::index rows, detail::index cols) const {
    return {{ref_.memory, detail::block_of(ref_.at, i.value, j.value, rows.value, cols.value)}, count_};
  }

 private:
  friend struct detail::access;
  friend struct detail::array_stand_in<matrix_batch>;

  static constexpr bool is_container = false;
  static constexpr bool is_writable = !std::is_const_v<T>;
  static const void* origin() { return nullptr; }

  matrix_batch(runtime::array_ref members, std::size_t count) : ref_(std::move(members)), count_(count) {}

  runtime::array_ref ref_;
  std::size_t count_;
};

namespace expr {

/// It differs from a matrix's leaf only so that a solver can tell an expression of batches by its type.
template <element_type Type, bool ByRows>
struct batch_leaf : leaf<array_leaf, Type, rank::matrix, ByRows> {};

template <element_type Type, bool ByRows>
inline constexpr tree_size size_of_tree<node<batch_leaf<Type, ByRows>>>{1, 0, 1};

template <class T, class Layout>
struct stand_in<matrix_batch<T, Layout>> : detail::array_stand_in<matrix_batch<T, Layout>> {
  static auto node(const matrix_batch<T, Layout>& all) {
    constexpr facts known = facts_of<matrix_view<T, Layout>>;
    return expr::node<batch_leaf<known.type, known.by_rows>>{
        {array_leaf{.part = detail::access::ref(all), .is_empty_batch = all.count() == 0}}};
  }
  static auto whole(const matrix_batch<T, Layout>& all) { return node(all); }
};

}  // namespace expr

/// Cuts a matrix or a view into `count` equal matrices: side by side if it is column-major, and stacked if it is
/// row-major. Those of a container then follow one another in memory.
///
///     std::cout << batch(A, 10)[3];
template <detail::stored_matrix Matrix>
decltype(auto) batch(Matrix&& whole, detail::index count) {
  using T = std::remove_pointer_t<decltype(whole.map().data())>;
  constexpr bool stacked = expr::facts_of<Matrix>.by_rows;
  runtime::array_ref members = detail::access::ref(whole);
  std::int64_t& cut = stacked ? members.at.rows : members.at.cols;
  if (count.value < 0 || (count.value == 0 ? cut != 0 : cut % count.value != 0)) {
    throw shape_error(detail::concat(
        {"the ", cut, stacked ? " rows" : " columns", " of a matrix do not divide into a batch of ", count.value}));
  }
  if (count.value > 1) {
    cut /= count.value;
    members.at.batch_stride = cut * (stacked ? members.at.row_stride : members.at.col_stride);
    members.at.batches = count.value;
  }
  return detail::access::make<const matrix_batch<T, typename std::remove_cvref_t<Matrix>::layout_type>>(
      members, static_cast<std::size_t>(count.value));
}

template <expr::device_operand Other>
requires(!detail::stored_matrix<Other>) auto batch(Other&& /*whole*/, detail::index /*count*/) {
  static_assert(sizeof(Other) == 0, "kiln: batch cuts a matrix or a view of one; write batch(A, n) + batch(B, n)");
  return expr::refused<>();
}

/// `C = alpha * prod(A, B) + beta * C`, for batches. A `beta` of zero means that C is not read.
///
///     batched_prod(batch(C, 10), batch(A, 10), batch(B, 10));
template <class Result, class Left, class Right, class L1, class L2, class L3>
void batched_prod(const matrix_batch<Result, L1>& C, const matrix_batch<Left, L2>& A, const matrix_batch<Right, L3>& B,
                  expr::host_operand<std::remove_const_t<Result>> alpha = 1,
                  expr::host_operand<std::remove_const_t<Result>> beta = 0) {
  if ((A.count() != C.count() && A.count() != 1) || (B.count() != C.count() && B.count() != 1)) {
    throw shape_error(
        detail::concat({"batches of ", A.count(), " and ", B.count(), " matrices cannot give one of ", C.count()}));
  }
  if (C.count() != 0) C = alpha.value * prod(A, B) + beta.value * C;
}

}  // namespace kiln

#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <kiln/arrays/batch.hpp>
#include <kiln/solvers/operands.hpp>

// How the solvers take batches in, and hand them out.
namespace kiln::detail {

template <class E>
inline constexpr bool is_batch = false;
template <matrix_operand E>
inline constexpr bool is_batch<E> = expr::size_of_tree<decltype(expr::as_node(std::declval<const E&>()))>.batches > 0;

/// A batch, or a matrix expression that has one.
template <class E>
concept batched = matrix_operand<E> && is_batch<E>;

/// The members of a batch, of which there may be none. It then stands for one member with no columns.
struct batch_ref {
  runtime::array_ref members;
  std::size_t count;
};

/// Uninitialised, with its members side by side.
template <class T>
batch_ref new_members(std::int64_t rows, std::int64_t cols, std::size_t count,
                      const std::shared_ptr<runtime::engine>& owner) {
  const auto many = static_cast<std::int64_t>(count);
  runtime::array_ref all = runtime::allocate(owner, {element_type_of<T>, rows, cols * many});
  if (count > 1) {
    all.at.cols = cols;
    all.at.batch_stride = cols * all.at.col_stride;
    all.at.batches = many;
  }
  return {all, count};
}

template <class T>
matrix_batch<T> batch_of(const batch_ref& made) {
  return access::make<matrix_batch<T>>(made.members, made.count);
}

/// A batch's elements. Only an expression, or another element type, needs a copy.
template <class T, batched E>
batch_ref members_of(const E& source) {
  if constexpr (batch_operand<E> && expr::facts_of<E>.type == element_type_of<T>) {
    return {access::ref(source), source.count()};
  } else {
    const auto root = expr::as_node(source);
    expr::room_for<std::remove_const_t<decltype(root)>> room;
    expr::lowering out(room, expr::lowering::purpose::explain);
    const auto [rows, cols] = out.builder.sides(expr::lower(root, out), "a solver");
    const auto count = static_cast<std::size_t>(out.has_empty_batch ? 0 : out.builder.finished().batches);
    batch_ref copy = new_members<T>(rows, cols, count, out.engine());
    if (count > 0) batch_of<T>(copy) = kiln::cast<T>(source);
    return copy;
  }
}

/// For one matrix and a batch of right-hand sides, which `solve` takes side by side.
template <class T, batched B, class Solve>
matrix_batch<T> solved_together(const B& b, const Solve& solve) {
  static_assert(
      expr::holds(element_type_of<T>, expr::facts_of<B>.type),
      "kiln: the right-hand side has a wider type than the factors; factor cast<T>(A), or solve for cast<T>(b)");
  const batch_ref sides = members_of<T>(b);
  const ir::operand& each = sides.members.at;
  matrix<T> all(each.rows, static_cast<std::size_t>(each.cols) * sides.count, context_of(sides.members));
  if (all.cols() > 0) kiln::batch(all, sides.count) = batch_of<T>(sides);
  return kiln::batch(matrix<T>(solve(all)), sides.count);
}

/// The columns of a batch of single columns, as one matrix; or its single elements as one vector.
template <class Container>
Container joined(const batch_ref& columns) {
  runtime::array_ref all = columns.members;
  const auto count = static_cast<std::int64_t>(columns.count);
  constexpr bool is_vector = expr::facts_of<Container>.rank == expr::rank::vector;
  const std::int64_t rows = is_vector ? count : all.at.rows;
  if (rows * count == 0) {
    all = runtime::allocate(access::engine(context_of(all)), {all.at.type, rows, is_vector ? 1 : count});
  } else {
    all.at = ir::by_columns(all.at.memory, all.at.type, rows, is_vector ? 1 : count, rows);
  }
  return owner_of<Container>(all);
}

/// Nothing is wrong with the shape of a batch that has no members.
inline runtime::array_ref square_members(std::string_view caller, const batch_ref& A) {
  if (A.count > 0) require_square(caller, A.members);
  return A.count > 0 ? A.members : runtime::array_ref{A.members.memory, ir::part_of(A.members.at, 0, 0, 0, 0)};
}

/// A Hermitian matrix, or a batch of them: `elements`, or if it `conjugates` their conjugates.
struct hermitian_ref {
  batch_ref elements;
  given_triangles given;
  bool conjugates = false;
};

/// Of `lower(A)` or `upper(A)`, the Hermitian matrix with that triangle.
template <class T, matrix_operand E>
hermitian_ref hermitian_of(const E& A) {
  if constexpr (is_triangular<E>) {
    hermitian_ref whole = hermitian_of<T>(A.whole());
    if (E::is_upper) whole.elements.members.at = ir::transposed(whole.elements.members.at);
    return {whole.elements, given_triangles::lower, E::is_upper && ir::is_complex(element_type_of<T>)};
  } else {
    constexpr bool has_halves = expr::facts_of<E>.type == ir::element_type::half;
    constexpr given_triangles given = has_halves ? given_triangles::both_from_halves : given_triangles::both;
    if constexpr (batched<E>) {
      return {members_of<T>(A), given};
    } else {
      return {{evaluated<T>(A), 1}, given};
    }
  }
}

/// The shape and the context of a batch that has been factored.
struct batch_shape {
  explicit batch_shape(const batch_ref& A)
      : rows(A.members.at.rows), cols(A.members.at.cols), count(A.count), where(context_of(A.members)) {}

  std::int64_t rows;
  std::int64_t cols;
  std::size_t count;
  context where;
};

/// What a batch's solutions are for the right-hand sides `B`: for one vector, the columns of a matrix.
template <class T, class B>
using batch_solution_for = std::conditional_t<expr::facts_of<B>.rank == expr::rank::vector, matrix<T>, matrix_batch<T>>;

/// Calls `solve(X, B)`, where B is a batch or one matrix for all.
template <class T, expr::array_operand B, class Solve>
batch_solution_for<T, B> solve_members(const batch_shape& system, const B& b, const Solve& solve) {
  static_assert(expr::holds(element_type_of<T>, expr::facts_of<B>.type),
                "kiln: the right-hand side has a wider type than the factors; factor a batch of that type");
  batch_ref sides{{}, 1};
  if constexpr (batched<B>) {
    sides = members_of<T>(b);
  } else {
    const solution_for<T, B> copy(kiln::cast<T>(b), system.where);
    sides.members = access::ref(copy);
  }
  const ir::operand& given = sides.members.at;
  if (sides.count != system.count && sides.count != 1)
    throw shape_error(concat({"a batch of ", system.count, " matrices cannot solve for one of ", sides.count}));
  if (system.count > 0 && given.rows != system.rows) {
    throw shape_error(concat({"matrices of ", system.rows, "x", system.cols, " need right-hand sides with ",
                              system.rows, " rows, not ", given.rows, "x", given.cols}));
  }
  const batch_ref X = new_members<T>(system.cols, given.cols, system.count, access::engine(system.where));
  if (system.count > 0) solve(X.members, sides.members);
  if constexpr (expr::facts_of<B>.rank == expr::rank::vector) {
    return joined<matrix<T>>(X);
  } else {
    return batch_of<T>(X);
  }
}

}  // namespace kiln::detail

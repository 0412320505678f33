#pragma once

#include <kiln/arrays/eval.hpp>
#include <kiln/arrays/views.hpp>

// The work behind the typed functions of this folder. Nothing here waits unless it says so.
namespace kiln::detail {

/// Sorts each column in place. `order`, if it is not empty, gets the row that each element came from.
KILN_DECL void sort_columns(const runtime::array_ref& keys, const runtime::array_ref& order);

/// Gives `result` the quantile of each column. It may reorder them if `is_own`.
KILN_DECL void quantile_of_columns(const runtime::array_ref& result, const runtime::array_ref& values, bool is_own,
                                   double q);

/// Where a vector of halves is not zero. It waits.
KILN_DECL runtime::array_ref positions_of(const runtime::array_ref& flags);

KILN_DECL void search_sorted(const runtime::array_ref& places, const runtime::array_ref& sorted,
                             const runtime::array_ref& values, bool after_equals);

/// `rows` has int32 indices, of which negative ones are skipped. It may be reordered.
KILN_DECL void scatter_rows(const runtime::array_ref& to, const runtime::array_ref& rows,
                            const runtime::array_ref& values, bool adds);

/// Refuses a line that 32 bits cannot index.
KILN_DECL void require_short_line(const char* user, std::int64_t length);

/// Whether an operand is a plain array of `T`, which needs no evaluating.
template <class E, class T>
concept stored_as = expr::stored_operand<E> && !is_triangular<std::remove_cvref_t<E>> && !batch_operand<E> &&
                    expr::facts_of<E>.type == element_type_of<T>;

/// A new vector or column-major matrix of `T`.
template <class T, class E>
auto columns_of(E&& source) {
  using container = std::conditional_t<expr::facts_of<E>.rank == expr::rank::matrix, matrix<T>, vector<T>>;
  return container(kiln::cast<T>(std::forward<E>(source)));
}

/// An operand's elements as `T`, which are a copy only if they must be.
template <class T, class E>
runtime::array_ref elements_of(E&& source) {
  if constexpr (stored_as<E, T>) {
    return access::ref(source);
  } else {
    const auto values = columns_of<T>(std::forward<E>(source));
    return access::ref(values);
  }
}

/// An uninitialised container in the context of `peer`.
template <class Container>
Container new_beside(const runtime::array_ref& peer, std::int64_t rows, std::int64_t cols = 1) {
  Container made;
  access::ref(made) = runtime::allocate(access::engine(context_of(peer)),
                                        {element_type_of<typename Container::value_type>, rows, cols});
  return made;
}

template <expr::rank Rank, class E>
constexpr void require_ordered() {
  static_assert(!ir::is_complex(expr::facts_of<E>.type),
                "kiln: complex values have no order; take real(z), imag(z) or abs(z) first");
  static_assert(expr::facts_of<E>.rank == Rank || Rank == expr::rank::matrix || expr::facts_of<E>.refused,
                "kiln: this takes a vector; of a matrix, write flatten(A), or the row_ or col_ form");
  static_assert(expr::facts_of<E>.rank == Rank || Rank == expr::rank::vector || expr::facts_of<E>.refused,
                "kiln: this takes a matrix; for a vector leave out row_ or col_");
}

}  // namespace kiln::detail

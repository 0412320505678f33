#pragma once

#include <complex>
#include <type_traits>
#include <utility>

#include <kiln/expr/operators.hpp>

namespace kiln::expr {

/// A container or a view, whose stand_in has `target(x)`, `whole(x)` for its present value, and `is_writable`.
template <class T>
concept stored_operand = device_operand<T> && requires {
  stand_in<std::remove_cvref_t<T>>::is_writable;
};

template <stored_operand T>
destination target_of(T& array) {
  using traits = stand_in<std::remove_const_t<T>>;
  constexpr bool writable = traits::is_writable && !(std::is_const_v<T> && traits::is_container);
  static_assert(writable || facts_of<T>.refused,
                "kiln: the destination is read-only, as a const container and its views are");
  if constexpr (writable) {
    return traits::target(array);
  } else {
    return {};
  }
}

/// The node of `source`, held to the grammar of an assignment, or a fill, of a destination with the facts `To`.
template <facts To, bool Fills = false, class Source>
auto source_for(Source&& source) {
  using made = decltype(node_beside<To>(std::forward<Source>(source)));
  using kind = std::conditional_t<Fills, grammar::filling<To>, grammar::assignment<To>>;
  if constexpr (!To.refused) grammar::verdict<made, kind>::template report<made>();
  return node_beside<To>(std::forward<Source>(source));
}

template <bool Fills = false, stored_operand To, class Source>
void store(To& array, Source&& source) {
  expr::assign(target_of(array), source_for<facts_of<To>, Fills>(std::forward<Source>(source)));
}

}  // namespace kiln::expr

namespace kiln {

/// An assignment that has not run yet. Give it to `fuse` or `explain`.
///
///     const kiln::statement step = lazy(x) += y;
template <class Source>
struct [[nodiscard("a lazy assignment runs only when it is given to kiln::fuse")]] statement {
  expr::kept_destination target;
  Source source;
};

/// What `lazy` returns, whose assignments make statements and run nothing. They follow their container through moves,
/// swaps and changes of shape.
///
///     fuse(lazy(x) += 2 * y, lazy(b) = x - y);
template <class Present, bool IsView>
class [[nodiscard]] lazy_destination {
 public:
  lazy_destination(expr::kept_destination target, Present present)
      : target_(std::move(target)), present_(std::move(present)) {}
  lazy_destination(const lazy_destination&) = default;
  void operator=(const lazy_destination&) const = delete;

  template <class E>
  auto operator=(E&& source) const {  // NOLINT(misc-unconventional-assign-operator)
    auto node = expr::source_for < expr::facts_of<Present>,
         IsView && expr::facts_of<E>.rank == expr::rank::scalar > (std::forward<E>(source));
    return statement<decltype(node)>{target_, std::move(node)};
  }

#define KILN_LAZY(compound, plain)                         \
  template <class E>                                       \
  auto operator compound(E&& source) const {               \
    return *this = present_ plain std::forward<E>(source); \
  }
  KILN_LAZY(+=, +)
  KILN_LAZY(-=, -)
  KILN_LAZY(*=, *)
  KILN_LAZY(/=, /)
#undef KILN_LAZY

 private:
  expr::kept_destination target_;
  Present present_;
};

template <expr::stored_operand To>
auto lazy(To&& array) {
  using traits = expr::stand_in<std::remove_cvref_t<To>>;
  static_assert(std::is_lvalue_reference_v<To> || !traits::is_container, "kiln: lazy needs a container with a name");
  expr::kept_destination kept{expr::target_of(array), nullptr};
  if constexpr (traits::is_container && !std::is_const_v<std::remove_reference_t<To>>) {
    // The statement may outlive the container's place in memory.
    runtime::array_ref* const container = std::exchange(kept.made.container, nullptr);
    kept.made.view = {*container, container};
    kept.container = traits::tracker_of(array);
  }
  return lazy_destination<decltype(traits::whole(array)), !traits::is_container>(std::move(kept), traits::whole(array));
}

/// `fuse` gives the results of running the statements in order, in as few kernels as it can. `explain` tells how it
/// would: it builds their kernels, and runs none of them.
///
///     fuse(lazy(x) += y, lazy(b) -= x);
///     std::cout << explain(lazy(C) = prod(A, B));
template <class... Sources>
requires(sizeof...(Sources) > 0) void fuse(const statement<Sources>&... statements) {
  expr::room_for<Sources...> room;
  expr::lowering out(room, expr::lowering::purpose::run);
  (out.expect(statements.target), ...);
  (out.assign_kept(statements.target, expr::lower(statements.source, out)), ...);
  out.run();
}

template <class... Sources>
requires(sizeof...(Sources) > 0) explanation explain(const statement<Sources>&... statements) {
  expr::room_for<Sources...> room;
  expr::lowering out(room, expr::lowering::purpose::explain);
  (out.expect(statements.target), ...);
  (out.assign_kept(statements.target, expr::lower(statements.source, out)), ...);
  return out.explain();
}

// The second overload is for `z += dot(x, y)`: std::complex's own operators are templates, which try no conversion.
#define KILN_COMPOUND(compound, plain)                                                                       \
  template <expr::stored_operand To, class E>                                                                \
  To operator compound(To&& array, E&& source) {                                                             \
    expr::store(array, expr::stand_in<std::remove_cvref_t<To>>::whole(array) plain std::forward<E>(source)); \
    return std::forward<To>(array);                                                                          \
  }                                                                                                          \
  template <class Real, expr::device_operand E>                                                              \
  requires(expr::facts_of<E>.rank == expr::rank::scalar) std::complex<Real>                                  \
  &operator compound(std::complex<Real>& host, E&& source) {                                                 \
    return host compound static_cast<std::complex<Real>>(std::forward<E>(source).value());                   \
  }

/// Update a container or a view, or a std::complex by a scalar.
///
///     x += y, x -= b, x *= 2, x /= 3;
KILN_COMPOUND(+=, +)
KILN_COMPOUND(-=, -)
KILN_COMPOUND(*=, *)
KILN_COMPOUND(/=, /)

#undef KILN_COMPOUND

}  // namespace kiln

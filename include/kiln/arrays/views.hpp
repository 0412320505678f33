#pragma once

#include <type_traits>
#include <utility>

#include <kiln/arrays/matrix.hpp>
#include <kiln/expr/products.hpp>

namespace kiln {

/// One triangle of a matrix, a view, a batch or an expression. As an operand the rest reads as zero,
/// and as a destination the rest is not touched.
///
///     lower(A) = trans(upper(B));
template <class Whole, ir::triangle Region>
class triangular {
 public:
  using value_type = typename Whole::value_type;
  static constexpr bool is_upper = Region == ir::triangle::upper;
  static constexpr ir::triangle opposite = ir::transposed(Region);

  explicit triangular(Whole whole) : whole_(std::move(whole)) {}
  KILN_VIEW_MEMBERS(triangular)

  /// The matrix that the triangle is part of.
  const Whole& whole() const { return whole_; }

  std::size_t rows() const { return whole_.rows(); }
  std::size_t cols() const { return whole_.cols(); }
  std::size_t size() const { return rows() * cols(); }

  /// With the zeros. It waits.
  auto to_host() const { return eval(*this).to_host(); }

  /// Parts, with the zeros. They are expressions, and cannot be written.
  auto block(detail::index i, detail::index j, detail::index height, detail::index width) const {
    return masked().block(i, j, height, width);
  }
  auto row(detail::index i) const { return masked().row(i); }
  auto col(detail::index j) const { return masked().col(j); }
  auto diag(detail::index above = 0) const { return masked().diag(above); }

  template <class Value>
  void fill(Value&& value) const {
    expr::assign(expr::target_of(*this), expr::source_for<expr::facts_of<Whole>, true>(std::forward<Value>(value)));
  }

 private:
  friend struct expr::stand_in<triangular>;

  auto masked() const { return expr::apply<expr::triangle_mask<Region>>(whole_); }

  Whole whole_;
};

template <class Whole, ir::triangle Region>
struct expr::stand_in<triangular<Whole, Region>> {
  static constexpr bool is_container = false;
  static constexpr bool is_writable = requires { requires stand_in<Whole>::is_writable; };

  static auto whole(const auto& part) { return as_node(part.whole()); }
  static auto node(const auto& part) { return as_node(part.masked()); }

  static destination target(const triangular<Whole, Region>& part) {
    destination all = target_of(part.whole());
    all.region = Region;
    return all;
  }
};

namespace detail {

template <class T>
inline constexpr bool is_triangular = false;
template <class Whole, ir::triangle Region>
inline constexpr bool is_triangular<triangular<Whole, Region>> = true;

/// A matrix or a view of one, and not a batch.
template <class T>
concept stored_matrix = expr::stored_operand<T> && !is_triangular<std::remove_cvref_t<T>> && requires(T & array) {
  array.diag();
};

/// A view or a batch like `source`, of the elements `part` of its storage.
template <class Stored>
decltype(auto) view_like(Stored& source, const ir::operand& part) {
  using view = decltype(source.block(0, 0, 0, 0));
  if constexpr (batch_operand<Stored>) {
    return access::make<view>(runtime::array_ref{access::ref(source).memory, part}, source.count());
  } else {
    return access::make<view>(runtime::array_ref{access::ref(source).memory, part}, access::origin(source));
  }
}

/// A view of all of a stored matrix or a batch, and the expression of any other.
template <expr::device_operand E>
auto whole_of(E&& source) {
  if constexpr (stored_matrix<E> || batch_operand<E>) {
    return view_like(source, access::ref(source).at);
  } else {
    return +std::forward<E>(source);
  }
}

/// Const for the same reason as `matrix_result`.
template <ir::triangle Region, class Whole>
const triangular<Whole, Region> triangle_of(Whole whole) {
  return triangular<Whole, Region>(std::move(whole));
}

}  // namespace detail

template <expr::device_operand E>
decltype(auto) upper(E&& source) {
  return detail::triangle_of<ir::triangle::upper>(detail::whole_of(std::forward<E>(source)));
}

template <expr::device_operand E>
decltype(auto) lower(E&& source) {
  return detail::triangle_of<ir::triangle::lower>(detail::whole_of(std::forward<E>(source)));
}

/// The transpose, and the conjugate transpose. Of a matrix or a view, `trans` is a view, and of a batch a batch. Of a
/// triangle, each is the other triangle of the transpose.
///
///     W = prod(herm(Z), trans(Z));
template <expr::device_operand E>
decltype(auto) trans(E&& source) {
  using plain = std::remove_cvref_t<E>;
  if constexpr (detail::stored_matrix<E> || detail::batch_operand<E>) {
    return detail::view_like(source, ir::transposed(detail::access::ref(source).at));
  } else if constexpr (detail::is_triangular<plain>) {
    return detail::triangle_of<plain::opposite>(kiln::trans(source.whole()));
  } else {
    return expr::apply<expr::transposition>(std::forward<E>(source));
  }
}

template <expr::device_operand E>
decltype(auto) herm(E&& source) {
  using plain = std::remove_cvref_t<E>;
  if constexpr (!ir::is_complex(expr::facts_of<E>.type)) {
    return kiln::trans(std::forward<E>(source));
  } else if constexpr (detail::is_triangular<plain>) {
    return detail::triangle_of<plain::opposite>(kiln::herm(source.whole()));
  } else {
    return kiln::conj(kiln::trans(std::forward<E>(source)));
  }
}

}  // namespace kiln

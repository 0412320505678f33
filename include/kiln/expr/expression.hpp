#pragma once

#include <complex>
#include <type_traits>
#include <utility>

#include <kiln/detail/index.hpp>
#include <kiln/expr/advice.hpp>
#include <kiln/expr/reading.hpp>

namespace kiln::expr {

/// Specialised for each class that can stand in an expression. `node(x)` gives its tree.
template <class T>
struct stand_in;

enum class part_kind : std::uint8_t { block, row, column, diagonal, slice };

// Only so that a call with a kind parses. The real one is in expr/parts.hpp, and is found through its argument.
template <part_kind Kind>
void part_of() = delete;

template <class Node>
using expression_of = expression<advice::on<Node::known.rank, Node::known.type>, Node>;

/// A named reduction would be computed where it is used, from whatever its operands hold by then.
template <bool IsNamedReduction>
constexpr void refuse_if_named_reduction() {
  static_assert(!IsNamedReduction,
                "kiln: a named reduction is computed too late; write auto d = eval(dot(x, y)), or dot(x, y).value()");
}

/// Assigning to an expression would change what it refers to, and no element. As a member, this forbids that and
/// still lets the expression move; a tree that only copied would count references at every level.
struct unassignable {
  unassignable() = default;
  unassignable(const unassignable&) = default;
  unassignable& operator=(const unassignable&) = delete;
  void require_up_to_date(const auto& /*root*/) const {}
};

/// `return old;` and `std::move(old)` make a named reduction look like a temporary, so it also notes when it was made.
/// That is checked as it is read, or becomes part of something larger. An array expression and a statement may be kept.
struct dated : unassignable {
  void require_up_to_date(const auto& root) const {
    if (!runtime::has_writes_since(made) || expr::last_write(root) <= made.time) return;
    throw error(
        "a reduction was kept while its operand was written, and would be computed from the new values; write auto d = "
        "eval(dot(x, y)), or dot(x, y).value()");
  }

  runtime::moment made = runtime::now();
};

template <class Node>
concept readable = (Node::known.rank == rank::scalar || Node::known.refused);
template <class Node>
concept long_sum = (Node::known.type == element_type::int64 && Node::known.narrowest == element_type::int32);

// A scalar's conversions are in bases that it has only if they apply, since clang lists every one in a message.
template <class Scalar, class Number>
struct converts {
  operator Number() const&& { return static_cast<Number>(static_cast<const Scalar&&>(*this).value()); }
  operator Number() const& { return static_cast<Number>(static_cast<const Scalar&>(*this).value()); }
};
template <class Scalar>
struct converts<Scalar, void> {};

template <class Scalar, class Node>
struct narrows {};

/// A double converts to float, but std::complex narrows only when asked.
template <class Scalar, readable Node>
requires(Node::known.type == element_type::complex64 &&
         !std::is_same_v<typename reading<Node>::type, std::complex<float>>) struct narrows<Scalar, Node>
    : converts<Scalar, std::complex<float>> {
};

template <class Scalar, readable Node>
requires(Node::known.narrowest == element_type::half) struct narrows<Scalar, Node> {
  operator half() const&& {
    const auto sum = static_cast<const Scalar&&>(*this).value();
    const half rounded = sum;
    if (Node::known.reduces && detail::is_infinite(static_cast<float>(rounded)) && !detail::is_infinite(sum))
      refuse_narrowing();
    return rounded;
  }
};

/// C++ would narrow the int64 in silence.
template <class Scalar, readable Node>
requires long_sum<Node>
struct narrows<Scalar, Node> {
  template <std::integral Narrow>
  operator Narrow() const&& requires(sizeof(Narrow) < sizeof(std::int64_t) && !std::same_as<Narrow, bool>) {
    const std::int64_t sum = static_cast<const Scalar&&>(*this).value();
    if (static_cast<Narrow>(sum) != sum) refuse_narrowing();
    return static_cast<Narrow>(sum);
  }
};

/// Only so that a misuse gets no second message.
template <class Scalar, rank Rank, element_type Type>
requires(ir::is_complex(Type)) struct narrows<Scalar, node<misuse<Rank, Type>>> {
  operator double() const { return 0; }
};

}  // namespace kiln::expr

namespace kiln {

/// A computation that has not been done yet. Its type is not meant to be spelled: use `auto`.
///
///     const auto twice = 2 * x;
template <class Advice, class Node>
class [[nodiscard]] expression
    : public expr::converts<expression<Advice, Node>,
                            std::conditional_t<expr::readable<Node>, typename expr::reading<Node>::type, void>>,
      public expr::narrows<expression<Advice, Node>, Node>,
      public advice::other_habits<std::is_void_v<Advice>> {
  static constexpr expr::facts known = Node::known;
  static constexpr bool is_scalar = expr::readable<Node>;
  static constexpr bool is_vector = known.rank == expr::rank::vector;
  static constexpr bool is_matrix = known.rank == expr::rank::matrix;
  using host_type = typename expr::reading<Node>::type;

 public:
  /// That of its elements once `eval` has stored them.
  using value_type = detail::host_type<expr::numeric(known.type)>;

  expression() requires(known.refused) = default;
  explicit expression(Node&& root) : root_(std::move(root)) {}
  /// Only to stop `?:` from truncating.
  template <detail::narrower_than<std::conditional_t<expr::long_sum<Node>, std::int32_t, host_type>> Number>
  expression(Number /*number*/) requires is_scalar {
    static_assert(sizeof(Number) == 0, "kiln: this would truncate; write .value()");
  }

  /// Computes a scalar, and waits for it.
  host_type value() const&& requires is_scalar {
    guard_.require_up_to_date(root_);
    return expr::value_on_host(root_);
  }
  host_type value() const& requires is_scalar {
    expr::refuse_if_named_reduction<known.reduces>();
    return std::move(*this).value();
  }

  /// Those of a complex scalar. They wait.
  auto real() const&& requires(is_scalar&& ir::is_complex(known.type)) { return std::move(*this).value().real(); }
  auto imag() const&& requires(is_scalar&& ir::is_complex(known.type)) { return std::move(*this).value().imag(); }

  /// The shape of an array, which computes no element.
  std::size_t rows() const requires is_matrix { return static_cast<std::size_t>(expr::shape_of(root_)[0]); }
  std::size_t cols() const requires is_matrix { return static_cast<std::size_t>(expr::shape_of(root_)[1]); }

  std::size_t size() const requires(!is_scalar) {
    const auto [height, width] = expr::shape_of(root_);
    return static_cast<std::size_t>(height * width);
  }

  bool empty() const requires(!is_scalar) { return size() == 0; }

  /// Computes an array, in the layout that `eval` gives it. It waits.
  auto to_host() const requires(!is_scalar) { return eval(*this).to_host(); }

  /// Parts, as those of a container are. The other elements are not computed.
  auto block(detail::index i, detail::index j, detail::index height, detail::index width) const requires is_matrix {
    return part<expr::part_kind::block>({i.value, j.value, height.value, width.value});
  }
  auto row(detail::index i) const requires is_matrix { return part<expr::part_kind::row>({i.value}); }
  auto col(detail::index j) const requires is_matrix { return part<expr::part_kind::column>({j.value}); }
  auto diag(detail::index above = 0) const requires is_matrix { return part<expr::part_kind::diagonal>({above.value}); }

  auto slice(detail::index first, detail::index count, detail::index stride = 1) const requires is_vector {
    return part<expr::part_kind::slice>({first.value, count.value, stride.value});
  }

  /// The elements that a vector of integers names.
  template <class Indices>
  requires(is_vector && !std::convertible_to<Indices, detail::index>) auto operator[](Indices&& indices) const {
    return elements_at(*this, std::forward<Indices>(indices));
  }

  template <class Source>
  void operator=(Source&& /*source*/) {  // NOLINT(misc-unconventional-assign-operator)
    static_assert(sizeof(Source) == 0, "kiln: an expression cannot be assigned to; assign to a container or a view");
  }

 private:
  friend struct expr::stand_in<expression>;

  template <expr::part_kind Kind>
  auto part(std::array<std::int64_t, 4> at) const {
    using expr::part_of;
    return part_of<Kind>(*this, at);
  }

  Node root_;
  [[no_unique_address]] std::conditional_t<is_scalar && known.reduces, expr::dated, expr::unassignable> guard_{};
};

}  // namespace kiln

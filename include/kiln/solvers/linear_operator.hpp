#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <kiln/sparse/matrix.hpp>

// How the iterative solvers take a dense matrix, a sparse one, a preconditioner or a callable.
namespace kiln {

template <detail::solvable T>
class preconditioner;

namespace detail {

/// A square operator. At most one of the matrices is set, and if neither is, `apply` serves.
class linear_operator {
 public:
  /// Writes A v to `image`, or puts another array in its place.
  virtual void apply(const runtime::array_ref& v, runtime::array_ref& image) = 0;

  runtime::array_ref dense;
  sparse_ref sparse;
  std::int64_t size = -1;  ///< a callable does not say
  bool is_users = false;

  /// Of a matrix.
  context where() const { return context_of(sparse != nullptr ? sparse->offsets : dense); }

 protected:
  ~linear_operator() = default;
};

template <class M>
inline constexpr bool is_preconditioner = false;
template <class T>
inline constexpr bool is_preconditioner<preconditioner<T>> = true;

template <class A>
concept dense_or_sparse = matrix_operand<A> || sparse_operand<A>;

template <class A>
inline constexpr expr::facts operator_facts = expr::facts_of<A>;
template <sparse_operand A>
inline constexpr expr::facts operator_facts<A>{.type = element_type_of<typename std::remove_cvref_t<A>::value_type>};

/// The type in which an operator's problem is solved.
template <class A, class... Vectors>
using iteration_type =
    host_type<ir::arithmetic_type(expr::floating(expr::joined({operator_facts<A>, expr::facts_of<Vectors>...}).type))>;

/// Lends the algorithm's arrays to the user's callable as vectors.
template <class T, class Given>
class typed_operator final : public linear_operator {
  using plain = std::remove_cvref_t<Given>;

 public:
  typed_operator(Given& A, std::string_view caller) : A_(A) {
    if constexpr (dense_or_sparse<Given>) {
      static_assert(
          expr::holds(element_type_of<T>, operator_facts<Given>.type) || !ir::is_floating(operator_facts<Given>.type),
          "kiln: the preconditioner has a wider type than the system; cast one of them");
      ir::operand shape{};
      if constexpr (sparse_operand<Given>) {
        sparse = access::ref(A);
        shape = ir::by_columns(nullptr, element_type_of<T>, sparse->rows, sparse->cols, 0);
      } else {
        using held =
            std::conditional_t<ir::is_floating(expr::facts_of<Given>.type), solver_type<Given>, real_type_of<T>>;
        shape = (dense = evaluated<held>(A)).at;
      }
      require_square(caller, {nullptr, shape});
      size = shape.rows;
    } else if constexpr (is_preconditioner<plain>) {
      size = static_cast<std::int64_t>(A.size());
    } else {
      is_users = true;
    }
  }

  void apply(const runtime::array_ref& v, runtime::array_ref& image) override {
    if constexpr (!dense_or_sparse<Given>) {
      access::ref(v_) = v;
      // With a second owner, the image would have to copy a vector that is moved to it.
      std::swap(access::ref(image_), image);
      if constexpr (std::invocable<Given&, const vector<T>&> && !is_preconditioner<plain>) {
        image_ = A_(std::as_const(v_));
      } else {
        static_assert(
            std::invocable<Given&, const vector<T>&, vector<T>&>,
            "kiln: an operator is a matrix, or a callable that takes a const vector<T>& and returns its image");
        A_(std::as_const(v_), image_);
      }
      std::swap(access::ref(image_), image);
      access::ref(v_) = {};
    }
  }

 private:
  Given& A_;
  vector<T> v_;
  vector<T> image_;
};

}  // namespace detail

}  // namespace kiln

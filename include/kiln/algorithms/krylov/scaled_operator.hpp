#pragma once

#include <utility>

#include <kiln/algorithms/scaling.hpp>
#include <kiln/algorithms/sparse/compressed_rows.hpp>
#include <kiln/solvers/linear_operator.hpp>

namespace kiln::algorithms {

/// Of a vector's largest element. It waits.
inline double vector_exponent(const array& v) { return value_of(column_exponents(v), v.where()).real(); }

/// It waits.
inline double length_of(const array& v) { return value_of(norm_2(v), v.where()).real(); }

/// image = A v. A callable may put another array in the place of `image`.
inline void multiply(detail::linear_operator& A, array& image, const array& v) {
  if (A.sparse != nullptr) return assign(image, prod(sparse(A.sparse), v));
  if (A.dense.memory != nullptr) return assign(image, prod(array(A.dense), v));
  A.apply(v.ref, image.ref);
  if (image.rows() != v.rows())
    throw shape_error(
        detail::concat({"the operator must be square, but it took ", v.rows(), " elements to ", image.rows()}));
}

/// An operator divided, if need be, by a power of two that brings it near 1, so that no square leaves the range.
class scaled_operator {
 public:
  /// It is left as it is while it changes a vector's size by a factor within `near_one`.
  scaled_operator(detail::linear_operator& A, exponent_range near_one) : A_(A), near_one_(near_one) {}

  /// image = A v, and `then` the assignments that some callables give, in a sparse product's own kernel. The first call
  /// also measures the operator, and waits.
  template <std::invocable... Then>
  void operator()(array& image, const array& v, const Then&... then) {
    if (is_measured_ && exponent_ == 0 && A_.sparse != nullptr)
      return fuse({{image, prod(sparse(A_.sparse), v)}, then()...});
    apply(image, v);
    if constexpr (sizeof...(Then) != 0) fuse({then()...});
  }

  int exponent() const { return exponent_; }

  /// False if the first image had a NaN or an infinity, at any scale.
  bool is_sound() const { return is_sound_; }

 private:
  void apply(array& image, const array& v) {
    if (!std::exchange(is_measured_, true) && is_near_one(image, v)) return;
    if (exponent_ == 0) return multiply(A_, image, v);
    // Half of the scaling comes before the operator, so that neither its argument nor its result leaves the range.
    multiply_shifted(image, v, -exponent_ / 2);
    rescale(image, image, {}, {}, exponent_ / 2 - exponent_);
  }

  /// If so, the image is the product with `v`. If not, it finds the exponent.
  bool is_near_one(array& image, const array& v) {
    multiply(A_, image, v);
    const double plain = vector_exponent(image);
    const bool is_finite = detail::is_finite(plain);
    if (is_finite && plain >= near_one_.lowest && plain <= near_one_.highest) return true;
    const int half_range = limits_of(v.type()).max_exponent / 2;
    const int power = is_exponent_of_non_finite(plain) || (is_finite && plain > 0) ? -half_range : half_range;
    multiply_shifted(image, v, power);
    const double shifted = vector_exponent(image);
    is_sound_ = !is_exponent_of_non_finite(shifted);
    if (detail::is_finite(shifted)) exponent_ = static_cast<int>(shifted) - power;
    return false;
  }

  void multiply_shifted(array& image, const array& v, int power) {
    if (shifted_.empty()) shifted_ = zeros(v.where(), v.type(), v.rows());
    rescale(shifted_, v, {}, {}, power);
    multiply(A_, image, shifted_);
  }

  detail::linear_operator& A_;
  exponent_range near_one_;
  array shifted_;
  bool is_measured_ = false;
  bool is_sound_ = true;
  int exponent_ = 0;
};

}  // namespace kiln::algorithms

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <kiln/algorithms/schur_form.hpp>

namespace kiln::algorithms {

/// The eigenvalues of any square matrix, and its vectors on either side. All three are complex.
///
/// Balancing makes the values of a badly scaled matrix accurate, but undoing it can magnify a vector's error. Such a
/// vector is found again from the matrix as it is. If even that fails, it is the value that balancing has spoilt, and
/// everything comes from the matrix as it is.
class general_eigensystem {
 public:
  /// It waits.
  general_eigensystem(const array& A, bool has_right, bool has_left = false) : A_(A) {
    if (A.empty()) {
      values = new_array(A.where(), ir::complex_type(A.type()), 0);
      right = left = new_array(A.where(), values.type(), 0, 0);
      return;
    }
    const schur_form balanced(A, true, has_right || has_left);
    take(balanced, has_right, has_left);
    if (!balanced.is_scaled || ((!has_right || mend(balanced, false)) && (!has_left || mend(balanced, true)))) return;
    take(*plain_, has_right, has_left);
  }

  array values;
  array right;
  array left;
  host_array scaled_values;  ///< of a real matrix, they show its conjugate pairs even where `values` underflows

 private:
  void take(const schur_form& form, bool has_right, bool has_left) {
    scaled_values = form.values;
    values = unscaled_values(form.values, form.power, A_.where(), ir::complex_type(A_.type()), "an eigenvalue");
    if (has_right) right = form.vectors(false);
    if (has_left) left = form.vectors(true);
  }

  /// Returns whether that side's vectors are then all sound.
  bool mend(const schur_form& balanced, bool of_left) {
    const array& V = of_left ? left : right;
    const array flaws = packed_workspace(V.where(), element_type::int32, V.cols());
    if (!find_flaws(flaws, balanced, of_left)) return true;
    if (!plain_) plain_.emplace(A_, false, true);
    assign(V, where(apply(ir::opcode::equal, trans(each_col(flaws)), 0), V, plain_->vectors(of_left, &balanced)));
    return !find_flaws(flaws, balanced, of_left);
  }

  /// Marks the vectors whose residuals are more than rounding explains, and returns whether there are any.
  bool find_flaws(const array& flaws, const schur_form& form, bool of_left) const {
    const array& V = of_left ? left : right;
    const std::int64_t n = A_.rows();
    const int exponent = largest_exponent(A_);
    const array M = workspace(A_.where(), A_.type(), n, n), residuals = workspace(A_.where(), V.type(), n, n);
    rescale(M, A_, {}, {}, -exponent);
    const array lambda = unscaled_values(form.values, form.power - exponent, A_.where(), V.type(), "an eigenvalue");
    assign(residuals, prod(of_left ? herm(M) : M, V));
    residuals -= V * trans(each_col(of_left ? conj(lambda) : lambda));
    const array squares = packed_workspace(A_.where(), ir::real_type(V.type()), n);
    assign(squares, col_sum(squares_of(residuals)));

    host_array marks = download(squares);
    // Coarse products may explain a large residual, but not one far above the usual.
    std::vector<double> lengths = roots_of(marks, 0);
    for (double& each : lengths) each = detail::is_finite(each) ? each : 0;
    std::nth_element(lengths.begin(), lengths.begin() + n / 2, lengths.end());
    const double unit = static_cast<double>(n + 8) * value_of(norm_2(M), A_.where()).real();
    const double bound = std::clamp(4 * lengths[static_cast<std::size_t>(n / 2)], unit * limits_of(A_.type()).epsilon,
                                    unit * product_epsilon(A_));
    bool has_any = false;
    for (std::int64_t j = 0; j < n; ++j) {
      const bool is_mirror = !ir::is_complex(A_.type()) && form.values(j).imag() < 0;
      marks(j) = is_mirror ? marks(j - 1) : detail::is_finite(marks(j)) && marks(j).real() <= bound * bound ? 0 : 1;
      has_any = has_any || marks(j) != 0.0;
    }
    upload(flaws, marks);
    return has_any;
  }

  array A_;
  std::optional<schur_form> plain_;
};

}  // namespace kiln::algorithms

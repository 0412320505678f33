#pragma once

#include <algorithm>
#include <string>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/algorithms/triangular.hpp>
#include <kiln/blas/dense_products.hpp>
#include <kiln/blas/routines.hpp>
#include <kiln/primitives/general_product.hpp>
#include <kiln/primitives/general_solve.hpp>
#include <kiln/primitives/symmetric_product.hpp>

// Checks the operands of levels 2 and 3, and chooses their kernels.
namespace kiln::detail::blas {

using algorithms::kernel;

/// Up to this size a launch outlasts the work, so the general kernels are as fast as any.
constexpr bool is_small(std::int64_t rows, std::int64_t cols, std::int64_t depth) {
  return std::max({rows, cols, depth}) <= 16;
}

inline std::string shape_of(const matrix_form& form) { return concat({form.rows, "x", form.cols}); }

/// Refuses all that can be refused, so that no routine fails after it has begun to write.
inline void check_product(const char* routine, const matrix_operand& a, const matrix_operand& b,
                          const matrix_operand& c) {
  const runtime::engine* owner = nullptr;
  for (const matrix_operand* const each : {&a, &b, &c}) {
    const matrix_form& form = each->form;
    const ir::operand& at = each->array.at;
    if (form.below < 0 || form.above < 0) {
      throw shape_error(concat({routine, ": a band cannot have ", std::min(form.below, form.above), " diagonals"}));
    }
    if (const auto [rows, cols] = form.array_shape(); rows != at.rows || cols != at.cols) {
      throw shape_error(concat({routine, ": a matrix of ", shape_of(form), " needs an array of ", rows, "x", cols,
                                ", and was given one of ", at.rows, "x", at.cols}));
    }
    if (each->array.memory == nullptr) continue;
    const runtime::engine* const its_owner = runtime::owner_of(*each->array.memory).get();
    if (owner != nullptr && owner != its_owner) runtime::refuse_mixed_contexts();
    owner = its_owner;
  }
  if (a.form.cols != b.form.rows || a.form.rows != c.form.rows || b.form.cols != c.form.cols) {
    throw shape_error(concat({routine, ": factors of ", shape_of(a.form), " and ", shape_of(b.form),
                              " do not give a result of ", shape_of(c.form)}));
  }
}

/// `input`, or a copy of it if writing `output` could change it.
inline matrix_operand apart_from(const matrix_operand& output, const matrix_operand& input) {
  return {runtime::may_overlap(input.array, output.array) ? copy_of(input.array).ref : input.array, input.form};
}

/// As a primitive takes them.
inline int traits_of(const matrix_form& form) {
  using trait = primitives::stored_form;
  return (form.mirror != symmetry::none ? trait::mirrored : 0) |
         (form.mirror == symmetry::hermitian ? trait::hermitian : 0) | (form.unit_diagonal ? trait::unit_diagonal : 0) |
         (form.is_conjugated ? trait::conjugated : 0) | (form.is_transposed ? trait::transposed : 0) |
         (form.scheme == storage_scheme::band ? trait::band : 0) |
         (form.scheme == storage_scheme::packed ? trait::packed : 0);
}

/// B is general.
inline void multiply_in_general(number alpha, const matrix_operand& a, const matrix_operand& b, number beta,
                                const matrix_operand& c, product_terms terms = product_terms::one) {
  const auto [first, spare] = place_alpha(alpha);
  const kernel<primitives::general_product> product(c.array);
  product(array(a.array), a.form.below, a.form.above, traits_of(a.form), array(b.oriented()), traits_of(b.form),
          array(c.array), c.form.below, c.form.above, traits_of(c.form), first.inner, first.outer, spare.inner,
          spare.outer, beta, terms == product_terms::with_mirror);
}

/// C = beta * C.
inline void scale_matrix(number beta, const matrix_operand& c) {
  if (is_one(beta)) return;
  if (c.form.scheme == storage_scheme::dense && !is_small(c.form.rows, c.form.cols, 0))
    return accumulate(number_like(array(c.array), 0), beta, true, c);
  multiply_in_general(0, empty_like(c, 0, 0), empty_like(c, 0, c.form.cols), beta, c);
}

/// Returns false if the stored lines of A are not runs of memory, or if the driver cannot be trusted with them.
inline bool multiply_symmetric_by_vector(number alpha, const matrix_operand& a, const matrix_operand& x, number beta,
                                         const matrix_operand& y) {
  const bool by_rows = a.form.scheme == storage_scheme::packed ? a.form.is_transposed : a.oriented().at.row_stride != 1;
  const matrix_operand by_columns = by_rows ? a.with(mirroring(a.form.mirror)) : a;
  const array A = by_columns.oriented();
  if (A.ref.at.row_stride != 1) return false;
  const int traits = traits_of(by_columns.form) & ~primitives::stored_form::transposed;
  const kernel<primitives::symmetric_product> product(A, traits & primitives::stored_form::packed);
  if (!product) return false;
  const auto [first, spare] = place_alpha(alpha);
  product(A, by_columns.form.below, by_columns.form.above, traits, array(x.oriented()), array(y.oriented()),
          first.inner, first.outer, spare.inner, spare.outer, beta);
  return true;
}

/// B is general, there is work to do, and C shares no memory with A or B.
inline void choose_product(number alpha, const matrix_operand& a, const matrix_operand& b, number beta,
                           const matrix_operand& c, product_terms terms) {
  if (!is_small(c.form.rows, c.form.cols, a.form.cols)) {
    const bool mirrored = a.form.mirror != symmetry::none;
    if (mirrored && a.form.scheme != storage_scheme::band && c.form.cols == 1 &&
        multiply_symmetric_by_vector(alpha, a, b, beta, c)) {
      return;
    }
    if (a.form.scheme == storage_scheme::dense && c.form.scheme == storage_scheme::dense) {
      return multiply_dense(alpha, mirrored ? filled_in(a) : a, b, beta, c, terms);
    }
  }
  multiply_in_general(alpha, a, b, beta, c, terms);
}

KILN_DECL void multiply(const char* routine, number alpha, const matrix_operand& a, const matrix_operand& b,
                        number beta, const matrix_operand& c, product_terms terms) {
  check_product(routine, a, b, c);
  if (c.array.at.size() == 0) return;
  if (is_zero(alpha) || a.form.cols == 0) return scale_matrix(beta, c);
  const matrix_operand left = apart_from(c, a);
  const matrix_operand right = apart_from(c, b);
  if (b.form.is_general()) return choose_product(alpha, left, right, beta, c, terms);
  choose_product(alpha, right.with(op::transpose), left.with(op::transpose), beta, c.with(op::transpose), terms);
}

constexpr bool suits_tuned_kernels(const matrix_form& triangle, const ir::operand& other) {
  return triangle.scheme == storage_scheme::dense && !is_small(other.rows, other.cols, 0);
}

/// A product of matrices passes over a triangle's zeros by itself. One with a vector would read them, so a large
/// triangle is halved for it.
KILN_DECL void multiply_by_triangle(number alpha, const matrix_operand& a, const array_ref& b) {
  if (!suits_tuned_kernels(a.form, b.at)) return multiply_in_general(alpha, a, general(b), 0, general(b));
  constexpr std::int64_t largest_whole = 4096;
  const std::int64_t n = b.at.rows;
  if (b.at.cols > 1 || n <= largest_whole || !is_one(alpha) || runtime::may_overlap(a.array, b))
    return multiply_dense(alpha, a, general(b), 0, general(b));

  const array A = a.oriented(), x = b;
  const auto multiply_half = [&](algorithms::index_range half) {
    matrix_form form =
        matrix_form::triangle(storage_scheme::dense, a.form.above == 0 ? uplo::lower : uplo::upper, half.count, 0);
    form.unit_diagonal = a.form.unit_diagonal;
    form.is_conjugated = a.form.is_conjugated;
    multiply_by_triangle(1, {A.block(half.first, half.first, half.count, half.count).ref, form},
                         x.slice(half.first, half.count).ref);
  };
  // Half 2 needs half 1 as it was.
  const std::int64_t cut = algorithms::split_point(n, largest_whole);
  algorithms::index_range one{0, cut}, two{cut, n - cut};
  if (a.form.above != 0) std::swap(one, two);
  multiply_half(two);
  x.slice(two.first, two.count) +=
      prod(conj_if(a.form.is_conjugated, A.block(two.first, one.first, two.count, one.count)),
           x.slice(one.first, one.count));
  multiply_half(one);
}

KILN_DECL void solve_with_triangle(number alpha, const matrix_operand& a, const array_ref& b) {
  const bool is_tuned = suits_tuned_kernels(a.form, b.at);
  if (is_tuned) runtime::require_usable(a.array, b);
  const auto solve_by = [&](const scaling& way, const array& X) {
    const number before = way.scales_operand() ? alpha : 1, after = way.scales_operand() ? 1 : alpha;
    if (!is_tuned) {
      const bool is_narrow = a.form.below + a.form.above <= primitives::general_solve::few_diagonals;
      const kernel<primitives::general_solve> solve(X, is_narrow ? 1 : 0);
      return solve(array(a.array), a.form.below, a.form.above, traits_of(a.form), X, before, after);
    }
    const bool upper = a.form.region == ir::triangle::upper;
    scale(before, X.ref);
    solve_triangular(a.oriented(), {upper, a.form.unit_diagonal, a.form.is_conjugated && ir::is_complex(X.type())}, X);
    scale(after, X.ref);
  };
  const alpha_placement placed = place_alpha(alpha, ordinary_at_depth(1));
  if (!placed.has_spare()) return solve_by(placed.first, b);
  const array first = copy_of(b);
  solve_by(placed.first, first);
  solve_by(placed.spare, b);
  assign(b, where(is_finite_at(first), first, array(b)));
}

KILN_DECL void apply_triangle(const char* routine, triangle_task task, side place, number alpha,
                              const matrix_operand& a, const matrix_operand& b) {
  const bool on_left = place == side::left;
  check_product(routine, on_left ? a : b, on_left ? b : a, b);
  if (b.array.at.size() == 0) return;
  if (is_zero(alpha)) return scale_matrix(0, b);
  const runtime::keep_on_device held_a(a.array), held_b(b.array);
  const op turn = on_left ? op::none : op::transpose;
  task(alpha, apart_from(b, a).with(turn), b.with(turn).oriented());
}

}  // namespace kiln::detail::blas

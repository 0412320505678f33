#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>

#include <kiln/blas/formula.hpp>
#include <kiln/blas/operands.hpp>

// The products that expressions describe, and that therefore run on the tuned kernels.
KILN_BEGIN_COLD
namespace kiln::detail::blas {

/// A dense matrix that is general or triangular. The diagonal of a wide lower trapezoid ends at its last element.
inline term term_of(formula& f, const matrix_operand& matrix) {
  const matrix_form& form = matrix.form;
  const term stored = f.load(matrix.oriented()).conj_if(form.is_conjugated);
  if (form.region == ir::triangle::none) return stored;
  // The bounds are scalars, so that all triangles share a kernel.
  const bool upper = form.region == ir::triangle::upper;
  const std::int64_t diagonal = upper ? 0 : form.cols - form.rows;
  const term place = f.diagonals(form.rows, form.cols);
  const term zero = f.scalar(0, stored.type);
  const term from = f.integer(upper ? 0 : -form.rows).at_most(place).choose(stored, zero);
  const term kept = place.at_most(f.integer(upper ? form.cols : diagonal)).choose(from, zero);
  const term is_one = place.equals(f.integer(form.unit_diagonal ? diagonal : form.cols));
  return is_one.choose(f.scalar(1, stored.type), kept);
}

/// A symmetric or Hermitian matrix with both its triangles. Copying it costs little beside a product, whose kernel then
/// reads memory in one order only.
inline matrix_operand filled_in(const matrix_operand& matrix) {
  if (matrix.form.region == ir::triangle::upper) return filled_in(matrix.with(mirroring(matrix.form.mirror)));
  const window stored = matrix.oriented();
  const bool hermitian = matrix.form.mirror == symmetry::hermitian && ir::is_complex(stored.at.type);
  matrix_operand full = general(workspace(stored, stored.at.rows, stored.at.cols));
  formula f;
  const term lower = f.load(stored).conj_if(matrix.form.is_conjugated);
  const term upper = lower.trans().conj_if(hermitian);
  const term place = f.diagonals(stored.at.rows, stored.at.cols);
  const term zero = f.integer(0);
  const term both = place.at_most(zero).choose(lower, upper);
  f.run(full.array, hermitian ? place.equals(zero).choose(lower.real(), both) : both);
  return full;
}

/// Runs C = added + beta * C in the part of C that is stored. Without `scales`, beta is 0 or 1.
inline void accumulate(formula& f, term added, number beta, bool scales, const matrix_operand& c) {
  const window to = c.oriented();
  const bool hermitian = c.form.mirror == symmetry::hermitian && ir::is_complex(to.at.type);
  if (beta != 0.0) {
    const term old = f.load(to);
    added = added + (scales ? f.scalar(beta, hermitian ? ir::real_type(old.type) : old.type) * old : old);
  }
  if (hermitian) {
    const term place = f.diagonals(to.at.rows, to.at.cols);
    const term on_diagonal = place.equals(f.integer(0));
    added = on_diagonal.choose(added.real(), added);
  }
  f.run(to, added, c.form.region);
}

inline void scale_dense(number beta, const matrix_operand& c) {
  formula f;
  accumulate(f, f.scalar(0, c.array.at.type), beta, true, c);
}

inline void multiply_dense(number alpha, const matrix_operand& a, const matrix_operand& b, number beta,
                           const matrix_operand& c, product_terms terms = product_terms::one) {
  const bool hermitian = c.form.mirror == symmetry::hermitian;
  formula f;
  const term factor = f.scalar(alpha, c.array.at.type);
  const term left = term_of(f, a);
  const term right = term_of(f, b);
  if (a.form.cols == 1) {
    const term scaled = (factor * left).each_col();
    const term outer = scaled * right.trans().each_col().trans();
    const term added = terms == product_terms::one ? outer : outer + outer.trans().conj_if(hermitian);
    return accumulate(f, added, beta, beta != 1.0, c);
  }
  accumulate(f, factor * left.prod(right), beta, true, c);
  if (terms == product_terms::one) return;
  const op mirror = mirroring(c.form.mirror);
  multiply_dense(hermitian ? std::conj(alpha) : alpha, b.with(mirror), a.with(mirror), 1, c);
}

/// B = alpha * A * B. Each block of rows is a product with only the columns of A that are not zero there, taken in the
/// order that leaves the rows it needs unchanged. Eight blocks do an eighth more work than the triangle holds.
inline void multiply_by_dense_triangle(number alpha, const matrix_operand& a, const window& b) {
  const std::int64_t order = b.at.rows;
  const bool upper = a.form.region == ir::triangle::upper;
  // A narrow B makes so little work that launches would cost more than the zeros do.
  const std::int64_t least_height = b.at.cols < 16 ? 4096 : 256;
  const std::int64_t height = std::max(least_height, (order + 1023) / 1024 * 128);
  const window triangle = a.oriented();
  for (std::int64_t done = 0; done < order; done += height) {
    const std::int64_t rows = std::min(height, order - done);
    const std::int64_t depth = order - done;
    const std::int64_t first_row = upper ? done : depth - rows;
    const std::int64_t first_col = upper ? done : 0;
    matrix_operand panel = general({triangle.memory, ir::part_of(triangle.at, first_row, first_col, rows, depth)});
    panel.form.region = a.form.region;
    panel.form.unit_diagonal = a.form.unit_diagonal;
    panel.form.is_conjugated = a.form.is_conjugated;
    multiply_dense(alpha, panel, general({b.memory, ir::part_of(b.at, first_col, 0, depth, b.at.cols)}), 0,
                   general({b.memory, ir::part_of(b.at, first_row, 0, rows, b.at.cols)}));
  }
}

}  // namespace kiln::detail::blas
KILN_END_COLD

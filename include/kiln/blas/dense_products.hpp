#pragma once

#include <kiln/algorithms/term.hpp>
#include <kiln/blas/operands.hpp>
#include <kiln/blas/scaling.hpp>

// The products that expressions describe, and that therefore run on the tuned kernels.
namespace kiln::detail::blas {

// The functions hide those of the expression templates.
using algorithms::abs, algorithms::conj, algorithms::imag, algorithms::real, algorithms::where;
using algorithms::array, algorithms::assign, algorithms::fuse, algorithms::packed_workspace, algorithms::term;
using algorithms::each_col, algorithms::prod, algorithms::trans;

inline term conj_if(bool wanted, const term& x) { return wanted ? conj(x) : x; }
inline term is_finite_at(const term& x) { return apply(ir::opcode::isfinite, x); }
inline term operator==(const term& x, const term& y) { return apply(ir::opcode::equal, x, y); }
inline term operator<=(const term& x, const term& y) { return apply(ir::opcode::less_equal, x, y); }

/// A number of the type of `peer`, which is real if that is.
inline term number_like(const term& peer, number value) { return term(value).taken_as(peer.type()); }

/// How far each element of a matrix lies above the main diagonal. The sides must fit 32 bits, so no kernel need check
/// it.
inline term diagonals(std::int64_t rows, std::int64_t cols) {
  const auto counted = [](std::int64_t count) {
    return each_col(algorithms::cast(ir::element_type::int32, term::iota(count)));
  };
  return term::of(ir::opcode::plain_subtract, ir::element_type::int32, {trans(counted(cols)), counted(rows)});
}

inline array copy_of(const array& A) {
  const bool by_rows = A.cols() > 1 && A.ref.at.col_stride == 1;
  array copied = packed_workspace(A.where(), A.type(), A.rows(), A.cols(), by_rows);
  assign(copied, A);
  return copied;
}

/// A dense matrix that is general or triangular.
inline term term_of(const matrix_operand& matrix) {
  const matrix_form& form = matrix.form;
  term stored = conj_if(form.is_conjugated, array(matrix.oriented()));
  if (form.region == ir::triangle::none) return stored;
  // The diagonal to replace is a scalar, so that the options share a kernel.
  const term is_unit = diagonals(form.rows, form.cols) == (form.unit_diagonal ? 0 : form.cols);
  return term::within(form.region, where(is_unit, number_like(stored, 1), stored));
}

/// A symmetric or Hermitian matrix with both its triangles. Copying it costs little beside a product, whose kernel then
/// reads memory in one order only.
inline matrix_operand filled_in(const matrix_operand& matrix) {
  if (matrix.form.region == ir::triangle::upper) return filled_in(matrix.with(mirroring(matrix.form.mirror)));
  const array A = matrix.oriented();
  const bool hermitian = matrix.form.mirror == symmetry::hermitian && ir::is_complex(A.type());
  const array full = packed_workspace(A.where(), A.type(), A.rows(), A.cols());
  const term lower = conj_if(matrix.form.is_conjugated, A);
  const term place = diagonals(A.rows(), A.cols());
  const term both = where(place <= 0, lower, conj_if(hermitian, trans(lower)));
  assign(full, hermitian ? where(place == 0, real(lower), both) : both);
  return general(full.ref);
}

/// C = added + beta * C, in the part of C that is stored. Without `scales`, beta is 0 or 1.
inline void accumulate(term added, number beta, bool scales, const matrix_operand& c) {
  const array C = c.oriented();
  const bool hermitian = c.form.mirror == symmetry::hermitian && ir::is_complex(C.type());
  if (!is_zero(beta)) added = added + (!scales ? C : (hermitian ? beta.real() : number_like(added, beta)) * C);
  if (hermitian) added = where(diagonals(C.rows(), C.cols()) == 0, real(added), added);
  assign({C.ref, c.form.region}, added);
}

/// alpha * A * B. With a single column on the left, the product is element by element.
inline term scaled_product(const alpha_placement& alpha, const term& A, const term& B, bool is_outer) {
  const auto product_by = [&](const scaling& way) {
    const term scaled = way.scales_operand() ? way.inner * B : B;
    return is_outer ? each_col(A) * trans(each_col(trans(scaled))) : prod(A, scaled);
  };
  const term outer = number_like(B, alpha.first.outer);
  const term first = product_by(alpha.first);
  if (!alpha.has_spare()) return outer * first;
  const term serves = is_finite_at(first);
  return where(serves, outer, number_like(B, alpha.spare.outer)) * where(serves, first, product_by(alpha.spare));
}

inline void multiply_dense(number alpha, const matrix_operand& a, const matrix_operand& b, number beta,
                           const matrix_operand& c, product_terms terms = product_terms::one) {
  const bool hermitian = c.form.mirror == symmetry::hermitian;
  const bool is_outer = a.form.cols == 1;
  const bool is_level2 = is_outer || c.form.rows == 1 || c.form.cols == 1;
  const alpha_placement placed = place_alpha(alpha, is_level2 ? ordinary_in_one_pass : ordinary_at_depth(a.form.cols));
  term added = scaled_product(placed, term_of(a), term_of(b), is_outer);
  if (is_outer && terms == product_terms::with_mirror) added = added + conj_if(hermitian, trans(added));
  accumulate(added, beta, !is_outer || !is_one(beta), c);
  if (is_outer || terms == product_terms::one) return;
  const op mirror = mirroring(c.form.mirror);
  multiply_dense(hermitian ? std::conj(alpha) : alpha, b.with(mirror), a.with(mirror), 1, c);
}

}  // namespace kiln::detail::blas

#include "gives.hpp"

namespace api_names {

namespace blas = kiln::blas;

void level1(doubles& x, doubles& y, const floats& single, const complexes& z, double& number) {
  blas::copy(x, y);
  blas::swap(x, y);
  blas::scal(2, x);
  blas::axpy(2, x, y);
  gives<double>(blas::dot(x, y), blas::dsdot(single, single), blas::nrm2(z), blas::asum(z));
  gives<complex>(blas::dotu(z, z), blas::dotc(z, z));
  gives<std::int64_t>(blas::iamax(x));

  const blas::rotation<double> plane = blas::rotg(number, number);
  blas::rot(x, y, plane.c, plane.s);
  complex first = 1;
  gives<complex>(blas::rotg(first, complex(2)).s);
  const blas::modified_rotation<double> h = blas::rotmg(number, number, number, 1.0);
  blas::rotm(x, y, h);
}

void real_level2(grid& A, doubles& packed, const doubles& x, doubles& y) {
  constexpr blas::uplo stored = blas::uplo::upper;
  constexpr blas::op change = blas::op::transpose;
  constexpr blas::diag diagonal = blas::diag::unit;
  blas::gemv(change, 2, A, x, 1, y);
  blas::gbmv(change, 1, 2, 2, A, x, 1, y);
  blas::symv(stored, 2, A, x, 1, y);
  blas::sbmv(stored, 2, A, x, 1, y);
  blas::spmv(stored, 2, packed, x, 1, y);
  blas::trmv(stored, change, diagonal, A, y);
  blas::tbmv(stored, change, diagonal, A, y);
  blas::tpmv(stored, change, diagonal, packed, y);
  blas::trsv(stored, change, diagonal, A, y);
  blas::tbsv(stored, change, diagonal, A, y);
  blas::tpsv(stored, change, diagonal, packed, y);
  blas::ger(2, x, y, A);
  blas::syr(stored, 2, x, A);
  blas::spr(stored, 2, x, packed);
  blas::syr2(stored, 2, x, y, A);
  blas::spr2(stored, 2, x, y, packed);
}

void complex_level2(complex_grid& A, complexes& packed, const complexes& x, complexes& y, complex alpha) {
  constexpr blas::uplo stored = blas::uplo::lower;
  blas::hemv(stored, alpha, A, x, alpha, y);
  blas::hbmv(stored, alpha, A, x, alpha, y);
  blas::hpmv(stored, alpha, packed, x, alpha, y);
  blas::geru(alpha, x, y, A);
  blas::gerc(alpha, x, y, A);
  blas::her(stored, 2, x, A);
  blas::hpr(stored, 2, x, packed);
  blas::her2(stored, alpha, x, y, A);
  blas::hpr2(stored, alpha, x, y, packed);
}

void level3(const grid& A, grid_by_rows& C, const complex_grid& Z, complex_grid& H, complex alpha) {
  constexpr blas::uplo stored = blas::uplo::lower;
  blas::gemm(blas::op::none, blas::op::transpose, 2, A, A, 1, C);
  blas::gemmtr(stored, blas::op::none, blas::op::transpose, 2, A, A, 1, C);
  blas::symm(blas::side::left, stored, 2, A, A, 1, C);
  blas::syrk(stored, blas::op::none, 2, A, 1, C);
  blas::syr2k(stored, blas::op::none, 2, A, A, 1, C);
  blas::trmm(blas::side::left, stored, blas::op::none, blas::diag::non_unit, 2, A, C);
  blas::trsm(blas::side::left, stored, blas::op::none, blas::diag::non_unit, 2, A, C);
  blas::hemm(blas::side::right, stored, alpha, Z, Z, alpha, H);
  blas::herk(stored, blas::op::conjugate_transpose, 2, Z, 1, H);
  blas::her2k(stored, blas::op::conjugate_transpose, alpha, Z, Z, 1, H);
}

}  // namespace api_names

// An infinity or a NaN in B reaches only the elements that the shape of A leads it to. All else is whole numbers, which
// come out exactly.

#include <functional>

#include "operands.hpp"

namespace kiln::test::blas_structure {

using namespace blas_operands;

constexpr long double infinity = std::numeric_limits<long double>::infinity();

/// None is zero.
template <class T>
dense whole_numbers(std::size_t rows, std::size_t cols) {
  return tabulate(rows, cols, [](std::size_t i, std::size_t j) {
    return widened(narrow<T>({static_cast<long double>((i * j + i + j) % 3 + 1), i == j ? 0.0L : 1.0L}));
  });
}

using routine = std::function<dense(const dense&)>;

/// `run` should give A B, or with `solves` the inverse of A times B. One row of B at a time is spoilt in its first
/// column.
template <class T>
void check_spread(const dense& a, std::size_t cols, bool solves, const routine& run) {
  const dense factor = whole_numbers<T>(a.cols, cols);
  const dense given = solves ? product(a, factor) : factor;
  const dense expected = solves ? factor : product(a, factor);
  for (const std::size_t row : {std::size_t{0}, a.cols / 2, a.cols - 1}) {
    dense spoilt = given;
    spoilt(row, 0) = row == a.cols / 2 ? poison : infinity;
    dense found = run(spoilt);
    for (std::size_t i = 0; i < a.rows; ++i) {
      const bool is_later = a(1, 0) != wide{} ? i >= row : i <= row;
      if (solves ? !is_later : a(i, row) == wide{}) continue;
      CAPTURE(row, i);
      REQUIRE(!std::isfinite(std::abs(found(i, 0))));
      found(i, 0) = expected(i, 0);
    }
    CAPTURE(row);
    require(found, {expected, dense{expected.rows, cols}});
  }
}

template <class T>
routine in_place(const std::function<void(vector_view<T>)>& run) {
  return [run](const dense& x) {
    const auto array = vector_of<T>(x);
    run(array.view);
    return array.read();
  };
}

template <class T>
triangular_pair whole_triangle(std::size_t n, uplo stored, diag diagonal, std::size_t reach = no_limit) {
  const dense values = whole_numbers<T>(n, n);
  triangular_pair made{within_triangle(values, stored, 0, reach), within_triangle(values, stored, poison, reach)};
  for (std::size_t i = 0; i < n; ++i) {
    made.meant(i, i) = diagonal == diag::unit ? 1 : 2;
    made.stored(i, i) = diagonal == diag::unit ? poison : 2;
  }
  return made;
}

template <class T>
void check_trmv(std::size_t n, uplo stored, op change, diag diagonal, bool solves) {
  CAPTURE(n, stored, change, diagonal, solves);
  const triangular_pair a = whole_triangle<T>(n, stored, diagonal);
  const auto square = matrix_of<T>(a.stored);
  check_spread<T>(changed(change, a.meant), 1, solves, in_place<T>([&](auto x) {
                    solves ? blas::trsv(stored, change, diagonal, square.view, x)
                           : blas::trmv(stored, change, diagonal, square.view, x);
                  }));
}

template <class T>
void check_trmm(std::size_t n, side place, uplo stored, op change, diag diagonal, bool solves) {
  CAPTURE(n, place, stored, change, diagonal, solves);
  const triangular_pair a = whole_triangle<T>(n, stored, diagonal);
  const auto square = matrix_of<T>(a.stored);
  const op turn = place == side::left ? op::none : op::transpose;
  check_spread<T>(changed(turn, changed(change, a.meant)), 19, solves, [&](const dense& b) {
    const auto array = matrix_of<T>(changed(turn, b));
    solves ? blas::trsm(place, stored, change, diagonal, 1, square.view, array.view)
           : blas::trmm(place, stored, change, diagonal, 1, square.view, array.view);
    return changed(turn, array.read());
  });
}

TEMPLATE_TEST_CASE("a band or a packed triangle keeps an infinity within its reach", "", double, complex_float) {
  using T = TestType;
  constexpr std::size_t n = 40;
  for (const uplo stored : both_triangles) {
    for (const diag diagonal : both_diagonals) {
      for (const bool solves : {false, true}) {
        CAPTURE(stored, diagonal, solves);
        const triangular_pair narrow_band = whole_triangle<T>(n, stored, diagonal, 2);
        const auto band = matrix_of<T>(band_array(narrow_band.stored, stored, 2));
        check_spread<T>(narrow_band.meant, 1, solves, in_place<T>([&](auto x) {
                          solves ? blas::tbsv(stored, op::none, diagonal, band.view, x)
                                 : blas::tbmv(stored, op::none, diagonal, band.view, x);
                        }));
        const triangular_pair a = whole_triangle<T>(n, stored, diagonal);
        const auto packed = vector_of<T>(packed_array(a.stored, stored));
        check_spread<T>(a.meant, 1, solves, in_place<T>([&](auto x) {
                          solves ? blas::tpsv(stored, op::none, diagonal, packed.view, x)
                                 : blas::tpmv(stored, op::none, diagonal, packed.view, x);
                        }));
        check_trmv<T>(9, stored, op::transpose, diagonal, solves);
      }
    }
    const dense a = within_band(mirrored(whole_numbers<T>(n, n), op::conjugate_transpose), 2, 2);
    check_spread<T>(a, 1, false, in_place<T>([&](auto x) {
                      blas::hbmv(stored, 1, matrix_of<T>(band_array(a, stored, 2)).view, x, 0, x);
                    }));
  }
  const dense a = within_band(whole_numbers<T>(n, n), 1, 3);
  check_spread<T>(a, 1, false, in_place<T>([&](auto x) {
                    blas::gbmv(op::none, 1, 3, 1, matrix_of<T>(band_array(a, 1, 3)).view, x, 0, x);
                  }));
}

TEST_CASE("a triangle of several tiles keeps an infinity from the rows before it", "[primitive]") {
  check_trmm<double>(300, side::left, uplo::lower, op::none, diag::unit, false);
}

TEST_CASE("trmv is exact on a triangle that it halves", "[.][thorough]") {
  constexpr std::size_t n = 4100;
  const auto element = [](std::size_t i, std::size_t j) { return static_cast<float>((i + 2 * j) % 7) - 3; };
  std::vector<float> stored(n * n), given(n);
  for (std::size_t k = 0; k < n * n; ++k) stored[k] = element(k % n, k / n);
  for (std::size_t i = 0; i < n; ++i) given[i] = static_cast<float>(i % 5) - 2;
  const kiln::matrix<float> A(n, n, stored);
  for (const op change : {op::none, op::transpose}) {
    const bool is_lower = change == op::none;
    std::vector<float> expected = given;
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = j + 1; i < n; ++i) expected[is_lower ? i : j] += element(i, j) * given[is_lower ? j : i];
    }
    kiln::vector<float> x(given);
    blas::trmv(uplo::lower, change, diag::unit, A, x);
    CHECK(x.to_host() == expected);
  }
}

TEST_CASE("the zeros of a dense triangle never meet an infinity") {
  check_trmv<double>(40, uplo::lower, op::none, diag::non_unit, false);
  check_trmv<double>(40, uplo::lower, op::none, diag::unit, true);
}

TEST_CASE("the zeros of a dense triangle never meet an infinity, for any option", "[.][thorough]") {
  for (const bool solves : {false, true}) {
    for (const uplo stored : both_triangles) {
      for (const diag diagonal : both_diagonals) {
        check_trmv<double>(150, stored, op::transpose, diagonal, solves);
        for (const std::size_t n : {40U, 530U}) check_trmm<double>(n, side::left, stored, op::none, diagonal, solves);
      }
      check_trmv<complex_double>(40, stored, op::conjugate_transpose, diag::unit, solves);
      for (const std::size_t n : {40U, 270U})
        check_trmm<complex_double>(n, side::right, stored, op::conjugate_transpose, diag::non_unit, solves);
    }
  }
}

}  // namespace kiln::test::blas_structure

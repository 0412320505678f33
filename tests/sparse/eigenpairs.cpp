#include <numbers>

#include "entries.hpp"

namespace kiln::test::eigenpair_tests {

/// Of `diffusion`, ascending. Most are repeated.
std::vector<long double> grid_spectrum(std::size_t side, int dimensions) {
  std::vector<long double> all{0};
  for (int axis = 0; axis < dimensions; ++axis) {
    std::vector<long double> sums;
    for (const long double each : all) {
      for (std::size_t j = 1; j <= side; ++j)
        sums.push_back(each + 2 - 2 * std::cos(std::numbers::pi_v<long double> * j / (side + 1)));
    }
    all = sums;
  }
  std::sort(all.begin(), all.end());
  return all;
}

/// A residual also bounds the error of its value.
template <class T>
void check_pairs(const eigsh_result<T>& found, const entries<T>& A, const std::vector<long double>& spectrum,
                 std::size_t k, spectrum_end end) {
  CAPTURE(A.rows, k, end == spectrum_end::largest);
  CHECK(found.converged);
  const dense values = on_host(found.values), V = on_host(found.vectors), AV = A.times(V);
  REQUIRE((values.rows == k && V.rows == A.rows && V.cols == k));
  const long double epsilon = 2 * roundoff<T>, size = std::max(-spectrum.front(), spectrum.back());
  for (std::size_t j = 0; j < k; ++j) {
    const long double right = spectrum[end == spectrum_end::smallest ? j : A.rows - k + j];
    const long double allowed =
        std::max(std::sqrt(epsilon) * std::abs(right), 200 * epsilon * size) + 8 * epsilon * size;
    CHECK(std::abs(values(j) - right) <= allowed);
    const long double residual =
        length_of(tabulate(A.rows, 1, [&](std::size_t i, std::size_t) { return AV(i, j) - values(j) * V(i, j); }));
    CHECK(residual <= allowed);
    CHECK(std::abs(on_host(found.residuals)(j) - residual) <= 8 * epsilon * size);
  }
  const dense adjoint = tabulate(k, A.rows, [&](std::size_t i, std::size_t j) { return std::conj(V(j, i)); });
  CHECK(first_difference(product(adjoint, V),
                         tabulate(k, k, [](std::size_t i, std::size_t j) { return i == j ? 1.0L : 0.0L; }),
                         200 * epsilon) == no_difference);
}

TEST_CASE("eigsh finds either end, with every repeat") {
  const spectrum_end end = GENERATE(spectrum_end::smallest, spectrum_end::largest);
  const auto square = diffusion<double>(30, 2), cube = diffusion<double>(9, 3), tiny = diffusion<double>(2, 2);
  check_pairs(eigsh(square.on(), 6, end), square, grid_spectrum(30, 2), 6, end);
  check_pairs(eigsh(cube.on(), 4, end), cube, grid_spectrum(9, 3), 4, end);
  check_pairs(eigsh(to_dense(tiny.on()), 4, end), tiny, grid_spectrum(2, 2), 4, end);
  const sparse_matrix<double> A = square.on();
  check_pairs(eigsh([&](const vector<double>& v) { return prod(A, v); }, constant<double>(900, 1), 3, end), square,
              grid_spectrum(30, 2), 3, end);
}

TEST_CASE("eigsh takes complex, singular, huge and tiny matrices") {
  auto turned = diffusion<complex_double>(12, 2);
  for (std::size_t n = 0; n < turned.values.size(); ++n)
    turned.values[n] *= std::polar(1.0, static_cast<double>(turned.i[n]) - static_cast<double>(turned.j[n]));
  check_pairs(eigsh(turned.on(), 3, spectrum_end::smallest), turned, grid_spectrum(12, 2), 3, spectrum_end::smallest);

  for (const double size : {0.0, 1.0, 1e-280, 1e280}) {
    entries<double> few{200, 200};
    std::vector<long double> spectrum;
    for (std::size_t i = 0; i < 200; ++i) {
      few.add(i, i, i < 2 ? -size : i < 100 ? 0 : size);
      spectrum.push_back(few.values.back());
    }
    check_pairs(eigsh(few.on(), 5, spectrum_end::smallest), few, spectrum, 5, spectrum_end::smallest);
  }
}

TEST_CASE("eigsh starts from a complex vector that the matrix annuls") {
  auto turned = diffusion<complex_double>(100, 1, 0, 1, false);
  for (std::size_t n = 0; n < turned.values.size(); ++n)
    turned.values[n] *= std::polar(1.0, static_cast<double>(turned.i[n]) - static_cast<double>(turned.j[n]));
  std::vector<complex_double> phases;
  std::vector<long double> spectrum;
  for (int i = 0; i < 100; ++i) {
    phases.push_back(std::polar(1.0, static_cast<double>(i)));
    spectrum.push_back(2 - 2 * std::cos(std::numbers::pi_v<long double> * i / 100));
  }
  const sparse_matrix<complex_double> A = turned.on();
  const auto apply = [&](const vector<complex_double>& v) { return prod(A, v); };
  check_pairs(eigsh(apply, vector<complex_double>(phases), 2, spectrum_end::smallest), turned, spectrum, 2,
              spectrum_end::smallest);
}

TEST_CASE("eigsh has not converged if the roundings of huge rows hide the rest") {
  auto held = diffusion<double>(20, 2);
  for (std::size_t i = 0; i < 300; ++i) held.add(i, i, 1e30);
  CHECK_FALSE(eigsh(held.on(), 3, spectrum_end::smallest).converged);
  CHECK_FALSE(eigsh(to_dense(held.on()), 3, spectrum_end::smallest).converged);
  CHECK(eigsh(held.on(), 3, spectrum_end::largest).converged);
}

TEST_CASE("eigsh says when it stops short, and refuses what it cannot do") {
  const sparse_matrix<double> A = diffusion<double>(30, 2).on();
  CHECK_FALSE(eigsh(A, 2, spectrum_end::smallest, {.max_iterations = 10}).converged);
  CHECK(eigsh(A, 0).vectors.rows() == 900);
  CHECK(throws_with<shape_error>("no 901 eigenpairs", [&] { eigsh(A, 901); }));
  CHECK(throws_with<shape_error>("square", [] { eigsh(sparse_matrix<double>(2, 3), 1); }));
  CHECK(throws_with<numerical_error>("NaN", [&] { eigsh(A * not_a_number, 1); }));
  CHECK(throws_with<numerical_error>("not Hermitian", [] { eigsh(diffusion<double>(30, 2, 0.1).on(), 1); }));
}

}  // namespace kiln::test::eigenpair_tests

#include "entries.hpp"

namespace kiln::test::iteration_tests {

/// Checks a result against its true residual. Kiln's own has the rounding errors of one product, with up to 8 terms in
/// a row.
template <class T>
std::size_t steps_of(const iteration_result<T>& found, const entries<T>& A, const vector<T>& b, double tolerance) {
  const dense x = on_host(found.x), right = on_host(b), image = A.times(x);
  const long double residual =
      length_of(tabulate(A.rows, 1, [&](std::size_t i, std::size_t) { return right(i) - image(i); })) /
      length_of(right);
  const long double rounding = 16 * roundoff<T> * (1 + length_of(A.times(x, true)) / length_of(right));
  CHECK(std::abs(found.residual - residual) <= rounding);
  CHECK(found.converged == (found.residual <= tolerance));
  CHECK(found.converged == (found.reason == stop_reason::converged));
  return found.converged ? found.iterations : SIZE_MAX;
}

TEST_CASE("each method takes the steps that SciPy's takes") {
  const context& where = context_shaped(GENERATE(false, true));
  const auto still = diffusion<double>(30, 2), drifting = diffusion<double>(30, 2, 0.5);
  const vector<double> b = constant<double>(900, 1, where);
  const iteration_options options{.tolerance = 1e-9};
  const auto is_near = [](std::size_t steps, std::size_t scipys) { return steps + 2 >= scipys && steps <= scipys + 2; };
  CHECK(is_near(steps_of(conjugate_gradient(still.on(where), b, options), still, b, 1e-9), 58));
  CHECK(is_near(steps_of(bicgstab(drifting.on(where), b, options), drifting, b, 1e-9), 50));
  CHECK(is_near(steps_of(gmres(drifting.on(where), b, options), drifting, b, 1e-9), 247));
}

TEST_CASE("complex systems converge, with a real preconditioner too") {
  auto hermitian = diffusion<complex_float>(12, 2), shifted = hermitian;
  for (std::size_t n = 0; n < hermitian.values.size(); ++n) {
    hermitian.values[n] *= std::polar(1.0F, static_cast<float>(hermitian.i[n]) - static_cast<float>(hermitian.j[n]));
    if (shifted.i[n] == shifted.j[n]) shifted.values[n] += complex_float(0, 0.3F);
  }
  const vector<complex_float> b = random_vector<complex_float>(144, 1);
  const iteration_options options{.tolerance = 1e-5};
  const sparse_matrix<complex_float> H = hermitian.on(), S = shifted.on();
  const std::size_t plain = steps_of(conjugate_gradient(H, b, options), hermitian, b, 1e-5);
  CHECK(plain < 144);
  CHECK(steps_of(conjugate_gradient(H, b, options, ilu0(H)), hermitian, b, 1e-5) < plain / 2);
  CHECK(steps_of(bicgstab(S, b, options, jacobi(S)), shifted, b, 1e-5) < 144);
  CHECK(steps_of(gmres(S, b, options, jacobi(diffusion<double>(12, 2).on())), shifted, b, 1e-5) < 144);
}

TEST_CASE("operators and preconditioners may be dense or callable, and a first guess counts") {
  const auto given = diffusion<double>(7, 2, 0.5);
  const sparse_matrix<double> A = given.on();
  const matrix<double> D = to_dense(A);
  const vector<double> b = random_vector<double>(49, 1);
  const iteration_options options{.tolerance = 1e-12, .restart = 1000};
  const auto first = gmres(D, b, options);
  CHECK(steps_of(first, given, b, 1e-12) <= 49);
  CHECK(steps_of(bicgstab(A, b, first.x, {.tolerance = 1e-11}), given, b, 1e-11) == 0);
  CHECK(steps_of(gmres(A, b, 1e200 * b, options), given, b, 1e-12) == SIZE_MAX);
  CHECK(steps_of(gmres(A, b, 1e20 * b, options), given, b, 1e-12) <= std::size_t{3} * 49);
  const auto writing = [&](const vector<double>& v, vector<double>& image) { image = prod(A, v); };
  const auto halving = [](const vector<double>& v) { return vector<double>(v / 2); };
  CHECK(steps_of(bicgstab(writing, b, options, halving), given, b, 1e-12) < 100);
  CHECK(steps_of(gmres(writing, b, options, halving), given, b, 1e-12) == first.iterations);
  const auto [x, iterations, residual, converged] = gmres(A, b, options, ilu0(D));
  CHECK((converged && iterations < first.iterations && residual <= 1e-12 && x.size() == 49));
}

TEST_CASE("every method scales with its system") {
  const double size = GENERATE(1e-290, 1e-50, 1e50, 1e290), side = GENERATE(1e-10, 1e10);
  auto given = diffusion<double>(7, 2);
  for (double& each : given.values) each *= size;
  const sparse_matrix<double> A = given.on();
  const vector<double> b = side * random_vector<double>(49, 1), guess = b / size;
  const iteration_options options{.tolerance = 1e-10};
  CAPTURE(size, side);
  CHECK(steps_of(conjugate_gradient(A, b, guess, options, jacobi(A)), given, b, 1e-10) < 49);
  CHECK(steps_of(bicgstab(A, b, options), given, b, 1e-10) < 49);
  CHECK(steps_of(bicgstab(A, b, options, ilu0(A)), given, b, 1e-10) < 20);
  CHECK(steps_of(gmres(A, b, options, ilu0(A)), given, b, 1e-10) < 20);
}

TEST_CASE("an iteration says why it stopped short") {
  const auto given = diffusion<double>(10, 2, 0.5);
  const sparse_matrix<double> A = given.on();
  const vector<double> b = random_vector<double>(100, 1);
  for (const auto& found : {gmres(A, b, {.max_iterations = 7}), bicgstab(A, b, {.max_iterations = 7})})
    CHECK((steps_of(found, given, b, 0x1p-26) == SIZE_MAX && found.iterations == 7 &&
           found.reason == stop_reason::iteration_limit));
  for (const auto& found : {gmres(A, b, {.tolerance = 1e-20}), bicgstab(A, b, {.tolerance = 1e-20})})
    CHECK((steps_of(found, given, b, 1e-20) == SIZE_MAX && found.residual < 1e-14 &&
           found.reason == stop_reason::stagnation));

  // GMRES gains nothing on a cyclic shift until its last step, and BiCGStab's first step divides by zero.
  entries<double> shift{40, 40};
  for (std::size_t i = 0; i < 40; ++i) shift.add((i + 1) % 40, i, 1);
  vector<double> unit(40);
  unit(0) = 1;
  CHECK(gmres(shift.on(), unit).reason == stop_reason::stagnation);
  CHECK(steps_of(gmres(shift.on(), unit, {.restart = 40}), shift, unit, 0x1p-26) == 40);
  const sparse_matrix<double> turn(2, 2, {0, 1}, {1, 0}, {1, -1}), singular(2, 2, {0, 0}, {0, 1}, {1, 1});
  CHECK(bicgstab(turn, vector<double>{1, 0}).reason == stop_reason::breakdown);
  CHECK(gmres(singular, vector<double>{0, 1}).reason == stop_reason::breakdown);
  CHECK(gmres(sparse_matrix<double>(2, 2), vector<double>{0, 1}).residual == 1);
}

TEST_CASE("an iteration refuses what it cannot solve") {
  const sparse_matrix<double> A = diffusion<double>(3, 1).on(), poisoned = A * not_a_number;
  const vector<double> b{1, 2, 3};
  const auto refuses = [](const std::string& words, const auto& run) {
    return throws_with<numerical_error>(words, run);
  };
  CHECK(refuses("operator gave a NaN", [&] { gmres(poisoned, b); }));
  CHECK(refuses("operator gave a NaN", [&] { bicgstab(poisoned, b); }));
  CHECK(refuses("operator gave a NaN", [&] { conjugate_gradient(poisoned, b, b); }));
  CHECK(refuses("preconditioner gave a NaN", [&] { bicgstab(A, b, {}, poisoned); }));
  CHECK(refuses("operator is not positive definite", [&] { conjugate_gradient(-A, b); }));
  CHECK(refuses("preconditioner is not positive definite", [&] { conjugate_gradient(A, b, {}, jacobi(-A)); }));
  CHECK(refuses("first guess", [&] { gmres(A, b, b * infinity); }));
  CHECK(throws_with<shape_error>("first guess of 2", [&] { gmres(A, b, vector<double>(2)); }));
  CHECK(throws_with<shape_error>("preconditioner for 2",
                                 [&] { gmres(A, b, {}, jacobi(sparse_matrix<double>::identity(2))); }));
  CHECK(throws_with<shape_error>("square matrix, not 3x2", [&] { bicgstab(sparse_matrix<double>(3, 2), b); }));
  CHECK(throws_with<error>("restart", [&] { gmres(A, b, {.restart = 0}); }));
  CHECK(gmres(sparse_matrix<double>(), vector<double>(), {}, amg(sparse_matrix<double>())).converged);
  CHECK(gmres(A, vector<double>(3), b).x.to_host() == std::vector<double>(3));
}

TEST_CASE("ilu0 inverts the product of the factors that keep to the pattern") {
  const context& where = context_shaped(GENERATE(false, true));
  auto given = with_lengths<double>(150, 150, [](std::size_t i) { return i % 40 == 9 ? 100 : i % 3; });
  for (std::size_t i = 0; i < 150; ++i) given.add(i, i, 500);
  entry_map factors = map_of(given);
  for (auto& [place, value] : factors) {
    const auto [i, j] = place;
    for (std::size_t k = 0; k < std::min(i, j); ++k) {
      if (factors.contains({i, k}) && factors.contains({k, j})) value -= factors[{i, k}] * factors[{k, j}];
    }
    if (j < i) value /= factors[{j, j}];
  }
  dense L = tabulate(150, 150, [](std::size_t i, std::size_t j) { return i == j ? 1.0L : 0.0L; }), U{150, 150};
  for (const auto& [place, value] : factors) (place.second < place.first ? L : U)(place.first, place.second) = value;
  const vector<double> r = random_vector<double>(150, 1, where);
  const dense z = on_host(ilu0(given.on(where))(r));
  // The factors and both substitutions each have the backward error of sums of up to 150 terms.
  const dense bound = scaled(3 * 150 * roundoff<double>, product(magnitudes(L), product(magnitudes(U), magnitudes(z))));
  CHECK(first_difference(product(L, product(U, z)), on_host(r), bound) == no_difference);
}

TEST_CASE("preconditioners name a zero pivot") {
  const auto refuses = [](const std::string& words, const auto& run) {
    return throws_with<numerical_error>(words, run);
  };
  const sparse_matrix<double> gap(3, 3, {0, 1, 2}, {0, 2, 2}, {1, 1, 1}), ones = to_sparse(matrix<double>(3, 3, 1.0));
  CHECK(refuses("jacobi met a zero pivot: row 1", [&] { jacobi(gap); }));
  CHECK(refuses("ilu0 met a zero pivot: row 1", [&] { ilu0(gap); }));
  CHECK(refuses("amg met a zero pivot: row 1", [&] { amg(gap); }));
  CHECK(refuses("ilu0 met a zero pivot: row 1", [&] { ilu0(ones); }));
  CHECK(refuses("infinity in row 2", [&] { amg(ones + sparse_matrix<double>(3, 3, {2}, {0}, {infinity})); }));
  CHECK_THROWS_AS(ilu0(sparse_matrix<double>(3, 2)), shape_error);
}

TEST_CASE("multigrid takes few steps, whatever the size, the stiffness or the edges") {
  const auto steps = [](const entries<double>& given, const context& where = default_context()) {
    const sparse_matrix<double> A = given.on(where);
    vector<double> b = random_vector<double>(given.rows, 1, where);
    b -= mean(b);
    return steps_of(conjugate_gradient(A, b, {.tolerance = 1e-8}, amg(A)), given, b, 1e-8);
  };
  const std::size_t few = steps(diffusion<double>(16, 3));
  CHECK(few <= 30);
  CHECK(2 * steps(diffusion<double>(48, 3)) <= 3 * few);
  CHECK(steps(diffusion<double>(16, 3), many_item_context()) == few);
  CHECK(steps(diffusion<double>(200, 2)) <= 30);
  CHECK(steps(diffusion<double>(200, 2, 0, 1000)) <= 30);
  CHECK(steps(diffusion<double>(100, 2, 0, 1, false)) <= 30);
  CHECK(steps(diffusion<double>(10, 2)) == 1);

  entries<double> bordered = diffusion<double>(100, 2);
  bordered.rows = bordered.cols = 10001;
  for (std::size_t i = 0; i < 10000; ++i) {
    for (const std::size_t row : {i, std::size_t{10000}}) {
      for (const std::size_t col : {i, std::size_t{10000}}) bordered.add(row, col, row == col ? 1e-4 : -1e-4);
    }
  }
  CHECK(steps(bordered) <= 30);

  entries<double> unlinked{500, 500};
  for (std::size_t i = 0; i < 500; ++i) unlinked.add(i, i, std::pow(1.1, i));
  CHECK(steps(unlinked) == 1);
}

/// Adds a link of a graph to its Laplacian.
void link(entries<double>& A, std::size_t from, std::size_t to, double weight) {
  for (const std::size_t row : {from, to}) {
    for (const std::size_t col : {from, to}) A.add(row, col, row == col ? weight : -weight);
  }
}

TEST_CASE("multigrid takes graphs with hubs, with many parts and with lone points") {
  std::mt19937_64 bits(1);
  const auto weight = [&bits] { return 1 + static_cast<double>(bits() % 1000) / 700; };
  // Each point joins the ends of two earlier links, so that a few have very many.
  entries<double> hubs{6000, 6000}, parts{3000, 3000};
  link(hubs, 0, 1, 1);
  for (std::size_t i = 2; i < hubs.rows; ++i) {
    for (const std::size_t known : {hubs.i.size(), hubs.i.size()}) link(hubs, i, hubs.i[bits() % known], weight());
  }
  for (std::size_t i = 0; i < parts.rows; ++i) {
    if (i % 10 < 8) link(parts, i, i + 1, weight());
  }
  for (const entries<double>& given : {hubs, parts}) {
    const sparse_matrix<double> A = given.on();
    const vector<double> b = prod(A, random_vector<double>(given.rows, 1));
    CHECK(steps_of(conjugate_gradient(A, b, {.tolerance = 1e-10}, amg(A)), given, b, 1e-10) <= 30);
  }
}

TEST_CASE("conjugate gradients keep what they reach if b is only nearly in a singular matrix's range") {
  const entries<double> given = diffusion<double>(40, 2, 0, 1.3, false);
  const sparse_matrix<double> A = given.on();
  const vector<double> b = prod(A, random_vector<double>(given.rows, 1)) + 1e-11;
  for (const auto& found :
       {conjugate_gradient(A, b, {.tolerance = 1e-14}), conjugate_gradient(A, b, {.tolerance = 1e-14}, amg(A))}) {
    CHECK(steps_of(found, given, b, 1e-14) == SIZE_MAX);
    CHECK(found.reason == stop_reason::stagnation);
    CHECK(found.residual < 1e-10);
  }
}

TEST_CASE("conjugate gradients give up if b is far outside a singular matrix's range") {
  entries<double> given = diffusion<double>(300, 1);
  given.rows = given.cols = 301;
  const auto found = conjugate_gradient(given.on(), constant<double>(301, 1));
  CHECK((found.reason == stop_reason::stagnation && found.residual <= 1));
}

TEST_CASE("a step of conjugate gradients is at most five kernels") {
  const sparse_matrix<double> A = diffusion<double>(100, 2).on();
  const vector<double> b = random_vector<double>(10000, 1);
  const auto kernels = [&](std::size_t steps) {
    return traced([&] { conjugate_gradient(A, b, {.max_iterations = steps}); }).kernels.size();
  };
  CHECK(kernels(110) - kernels(10) <= std::size_t{5} * 100);
}

}  // namespace kiln::test::iteration_tests

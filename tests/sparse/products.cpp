#include <functional>

#include "entries.hpp"

namespace kiln::test::product_tests {

struct pattern {
  const char* name;
  std::size_t rows, cols;
  std::function<std::size_t(std::size_t)> length;
};

const std::vector<pattern> patterns{
    {"short rows", 3000, 2999, [](std::size_t i) { return 1 + i % 9; }},
    {"a power law", 2000, 9000, [](std::size_t i) { return 6000 / (1 + i * 7 % 2000); }},
    {"mostly empty", 20000, 50, [](std::size_t i) { return i % 997 == 5 ? 30 : 0; }},
    {"about a tile", 40, 100000, [](std::size_t i) { return 880 + 4 * i; }},
    {"long rows", 300, 200000,
     [](std::size_t i) { return i == 0 || i == 150 || i == 299 ? 20000 + i
                                : i % 100 == 1                 ? 1800
                                                               : i % 3; }},
};

template <class T>
void check_patterns(const context& where, std::size_t columns) {
  for (const pattern& each : patterns) {
    CAPTURE(each.name, columns);
    const auto given = with_lengths<T>(each.rows, each.cols, each.length);
    const matrix<T> X = small_numbers<T>(each.cols, columns, where);
    CHECK(first_difference(on_host(matrix<T>(prod(given.on(where), X))), given.times(on_host(X))) == no_difference);
  }
}

TEST_CASE("a sparse product is exact on whole numbers, for any pattern") {
  const context& where = context_shaped(GENERATE(false, true));
  check_patterns<double>(where, 1);
  check_patterns<double>(where, 3);
  check_patterns<complex_float>(where, 1);
}

TEST_CASE("a sparse product runs in groups of a GPU's size, and with other kernels on a GPU") {
  check_patterns<double>(context_with(default_context().device().is_gpu() ? "sparse_product all any group_size=1\n"
                                                                          : "sparse_product all any group_size=128\n"),
                         1);
}

TEST_CASE("a sparse product has the error of a sum, and the same bits on every run") {
  const context& where = context_shaped(GENERATE(false, true));
  for (const pattern& each : patterns) {
    CAPTURE(each.name);
    auto given = with_lengths<double>(each.rows, each.cols, each.length);
    given.values = random_values<double>(given.values.size(), 1);
    const vector<double> x = random_vector<double>(each.cols, 2, where), y = prod(given.on(where), x);
    dense bound = given.times(on_host(x), true);
    for (std::size_t i = 0; i < each.rows; ++i) bound(i) *= (each.length(i) + 1) * roundoff<double>;
    CHECK(first_difference(on_host(y), given.times(on_host(x)), bound) == no_difference);
    CHECK(vector<double>(prod(given.on(where), x)).to_host() == y.to_host());
  }
}

TEST_CASE("the input, the epilogue and a reduction join the product's kernel") {
  const context& where = context_shaped(GENERATE(false, true));
  const std::size_t n = 5000;
  const auto given = with_lengths<double>(n, n, [](std::size_t i) { return i % 13; });
  const sparse_matrix<double> A = given.on(where);
  vector<double> x = small_numbers<double>(n, 1, where).col(0), r(n, where);
  const vector<double> b = small_numbers<double>(n, 2, where).col(1);
  const dense host_x = on_host(x), host_b = on_host(b), Ax = given.times(host_x), Ab = given.times(host_b);

  CHECK(is_one_kernel(lazy(r) = b - prod(A, 2 * x + b)));
  r = b - prod(A, 2 * x + b);
  CHECK(differs(r, n, 1, [&](std::size_t i, std::size_t) { return host_b(i) - 2.0L * Ax(i) - Ab(i); }) ==
        no_difference);

  scalar<double> total(where);
  const explanation seen = traced([&] { fuse(lazy(r) = prod(A, x), lazy(total) = dot(x, r)); }, where);
  CHECK((seen.kernels.size() <= 2 && seen.temporaries.empty()));
  CHECK(total.value() == product(transposed(host_x), Ax)(0).real());

  x = prod(A, prod(A, x));
  CHECK(first_difference(on_host(x), given.times(Ax)) == no_difference);
}

TEST_CASE("a sparse matrix multiplies from either side, with views, other types and batches") {
  const auto given = with_lengths<complex_float>(30, 20, [](std::size_t i) { return i % 5; });
  const sparse_matrix<complex_float> A = given.on();
  const matrix<double, row_major> X = small_numbers<double>(30, 4, default_context());
  const dense expected = given.adjoint().times(on_host(X));
  CHECK(first_difference(on_host(eval(prod(herm(A), X))), expected) == no_difference);
  CHECK(differs(prod(X.col(2), A), 20, 1, [&](std::size_t i, std::size_t) { return std::conj(expected(i, 2)); }) ==
        no_difference);
  CHECK(differs(prod(trans(X), A), 4, 20, [&](std::size_t i, std::size_t j) { return std::conj(expected(j, i)); }) ==
        no_difference);

  const matrix<complex_float> members = cast<complex_float>(X);
  matrix<complex_float> images(20, 4);
  batch(images, 2) = prod(herm(A), batch(members, 2));
  CHECK(first_difference(on_host(images), expected) == no_difference);
  CHECK(throws_with<shape_error>("30x20 and 30x4", [&] { eval(prod(A, X)); }));
}

TEST_CASE("a single row, column or entry makes no difference") {
  CHECK(eval(prod(sparse_matrix<double>(1, 3, {0, 0}, {0, 2}, {2, 3}), matrix<double>{{1, 2}, {3, 4}, {5, 6}}))
            .to_host() == std::vector<double>{17, 22});
  CHECK(eval(prod(sparse_matrix<double>(3, 1, {1}, {0}, {2.0}), vector<double>{4})).to_host() ==
        std::vector<double>{0, 8, 0});
}

TEST_CASE("only stored entries meet an infinity") {
  const context& where = context_shaped(GENERATE(false, true));
  const sparse_matrix<double> A(4, 3, {0, 1, 3}, {0, 1, 0}, {1, 2, 0}, where);
  const std::vector<double> y = eval(prod(A, vector<double>({infinity, 3, not_a_number}, where))).to_host();
  CHECK((y[0] == infinity && y[1] == 6 && y[2] == 0 && std::isnan(y[3])));
}

}  // namespace kiln::test::product_tests

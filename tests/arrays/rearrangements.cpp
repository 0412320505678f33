// Parts of expressions, and arrays in other shapes.

#include <numeric>
#include <sstream>

#include "checks.hpp"

namespace kiln::test::rearrangements {

using std::size_t;

TEST_CASE("an expression has the members of an array") {
  const auto A = whole_numbers<float>(9, 7, 1);
  const auto B = whole_numbers<float, row_major>(7, 8, 2);
  const dense ab = product(on_host(A), on_host(B));
  const auto e = prod(A, B) + 0;
  static_assert(std::same_as<decltype(e)::value_type, float>);
  CHECK(e.rows() == 9);
  CHECK(e.cols() == 8);
  CHECK(e.size() == 72);
  CHECK(differs(e.block(2, 1, 5, 6), 5, 6, [&](size_t i, size_t j) { return ab(i + 2, j + 1); }) == no_difference);
  CHECK(differs(e.row(3), 8, 1, [&](size_t i, size_t) { return ab(3, i); }) == no_difference);
  CHECK(differs(e.col(7).slice(1, 4, 2), 4, 1, [&](size_t i, size_t) { return ab(1 + 2 * i, 7); }) == no_difference);
  CHECK(differs(e.diag(-2), 7, 1, [&](size_t i, size_t) { return ab(i + 2, i); }) == no_difference);
  CHECK_THROWS_AS(eval(e.block(5, 0, 5, 1)), shape_error);

  const vector<float> x{1, 2, 3};
  CHECK((2 * x).to_host() == std::vector<float>{2, 4, 6});
  std::ostringstream lazily;
  std::ostringstream stored;
  lazily << 2 * x;
  stored << eval(2 * x);
  CHECK(lazily.str() == stored.str());
}

TEST_CASE("a triangle has those members too, and one that is set in may be multiplied") {
  const auto A = whole_numbers<float>(21, 21, 1);
  const dense a = on_host(A);
  static_assert(std::same_as<decltype(upper(A + A))::value_type, float>);
  CHECK(differs(upper(A + A).diag(), 21, 1, [&](size_t i, size_t) { return 2.0L * a(i, i); }) == no_difference);
  CHECK(differs(lower(A).row(4), 21, 1, [&](size_t j, size_t) { return j <= 4 ? a(4, j) : 0; }) == no_difference);
  CHECK(differs(lower(A).col(4), 21, 1, [&](size_t i, size_t) { return i >= 4 ? a(i, 4) : 0; }) == no_difference);
  CHECK(differs(upper(A).block(1, 0, 3, 4), 3, 4, [&](size_t i, size_t j) { return i < j ? a(i + 1, j) : 0; }) ==
        no_difference);
  for (const int above : {-3, 0, 2}) {
    CAPTURE(above);
    const auto diagonal = [](size_t i, size_t j) { return static_cast<int>(j) - static_cast<int>(i); };
    const dense below = tabulate(21, 21, [&](size_t i, size_t j) { return diagonal(i, j) <= above ? a(i, j) : 0; });
    const dense over = tabulate(21, 21, [&](size_t i, size_t j) { return diagonal(i, j) >= above ? a(i, j) : 0; });
    CHECK(first_difference(on_host(eval(prod(lower(A, above), A))), product(below, a)) == no_difference);
    CHECK(first_difference(on_host(eval(prod(A, upper(A, above)))), product(a, over)) == no_difference);
  }
}

TEST_CASE("a product with a diagonal matrix keeps the rules of products") {
  const matrix<std::int32_t> A{{100'000, 0}, {0, 1}};
  const std::vector<std::int64_t> squares{10'000'000'000, 0, 0, 1};
  CHECK(matrix<std::int64_t>(prod(diag_matrix(A.diag()), A)).to_host() == squares);
  CHECK(matrix<std::int64_t>(prod(diag_matrix(A.diag()), diag_matrix(A.diag()))).to_host() == squares);
  CHECK(matrix<std::int64_t>(trans(prod(A, A))).to_host() == squares);
  CHECK_THROWS_AS(prod(A, diag_matrix(A.diag())).to_host(), numerical_error);
  CHECK(prod(diag_matrix(vector<float>{infinite, 2}), lower(matrix<float>(2, 2, 1.0F))).to_host() ==
        std::vector<float>{infinite, 2, 0, 2});
}

TEST_CASE("a number fills a view or a new matrix, and a map is a range") {
  matrix<float> A(2, 3, 5);
  A.diag() = 1.0;
  A.col(2) = 0;
  CHECK(A.to_host() == std::vector<float>{1, 5, 5, 1, 0, 0});
  const auto host = A.block(0, 0, 2, 2).map();
  CHECK(std::accumulate(host.begin(), host.end(), 0.0F) == 12);
}

TEST_CASE("reshaping counts down the columns in either layout, or along the rows") {
  const auto A = whole_numbers<float>(12, 10, 1);
  const matrix<float, row_major> B = A;
  const dense a = on_host(A);
  const auto down = [&](size_t i, size_t j) { return a.values[j * 8 + i]; };
  const auto along = [&](size_t i, size_t j) { return a((i * 15 + j) / 10, (i * 15 + j) % 10); };
  CHECK(differs(reshape(A, 8, 15), 8, 15, down) == no_difference);
  CHECK(differs(reshape(B, 8, -1), 8, 15, down) == no_difference);
  CHECK(differs(reshape(A + 0, -1, 15, row_major{}), 8, 15, along) == no_difference);
  CHECK(differs(reshape(B, 8, 15, row_major{}), 8, 15, along) == no_difference);
  CHECK(differs(flatten(A.block(1, 2, 5, 3)), 15, 1, [&](size_t i, size_t) { return a(1 + i % 5, 2 + i / 5); }) ==
        no_difference);
  CHECK(contains(message_of<shape_error>([&] { eval(reshape(B, 7, 15)); }), "reshape"));
  CHECK(eval(flatten(2 * matrix<float>(0, 4))).empty());

  matrix<float> C(2, 3);
  flatten(C) = iota<float>(6);
  reshape(C, 3, 2).row(0) = -1;
  CHECK(C.to_host() == std::vector<float>{-1, 1, 2, -1, 4, 5});
  C = reshape(trans(C), 2, 3);
  CHECK(C.to_host() == std::vector<float>{-1, 2, 4, 1, -1, 5});
}

TEMPLATE_TEST_CASE("arrays are tiled, stacked and cut", "", float, std::int64_t, std::complex<double>) {
  const auto A = whole_numbers<TestType>(5, 3, 1);
  const auto B = whole_numbers<TestType, row_major>(5, 4, 2);
  const dense a = on_host(A);
  const dense b = on_host(B);
  CHECK(differs(tile(A, 2, 3), 10, 9, [&](size_t i, size_t j) { return a(i % 5, j % 3); }) == no_difference);
  CHECK(differs(kron(A, B), 25, 12, [&](size_t i, size_t j) { return a(i / 5, j / 4) * b(i % 5, j % 4); }) ==
        no_difference);
  const auto beside = [&](size_t i, size_t j) { return j < 3 ? a(i, j) : b(i, j == 3 ? 1 : j - 4); };
  CHECK(differs(hstack(A, B.col(1), B), 5, 8, beside) == no_difference);
  CHECK(differs(vstack(trans(A), B.col(1), trans(B)), 8, 5, [&](size_t i, size_t j) { return beside(j, i); }) ==
        no_difference);
  CHECK(differs(upper(B, 1) + 2 * lower(B, -2), 5, 4, [&](size_t i, size_t j) {
          return b(i, j) * (j > i ? 1.0L : j + 2 <= i ? 2.0L : 0.0L);
        }) == no_difference);
}

TEST_CASE("vectors are joined, reversed and spread, also onto themselves") {
  vector<float> x{1, 2, 4};
  CHECK(concatenate(x, vector<float>(), 2 * x).to_host() == std::vector<float>{1, 2, 4, 2, 4, 8});
  CHECK(tile(x, 2).to_host() == std::vector<float>{1, 2, 4, 1, 2, 4});
  CHECK(tile(x, 0).empty());
  CHECK(diff(x).to_host() == std::vector<float>{1, 2});
  CHECK(diff(vector<float>()).empty());
  CHECK(kron(x, x.slice(0, 2)).to_host() == std::vector<float>{1, 2, 2, 4, 4, 8});
  x = reverse(x);
  x = concatenate(x, x.slice(0, 1));
  CHECK(x.to_host() == std::vector<float>{4, 2, 1, 4});
  const vector<float> odd{infinite, 3};
  CHECK(diag_matrix(odd).to_host() == std::vector<float>{infinite, 0, 0, 3});
  CHECK(eval(upper(matrix<float>(2, 2, not_a_number), 1))(1, 0) == 0);
  CHECK_THROWS_AS(eval(hstack(x, odd)), shape_error);

  CHECK(linspace<float>(0, 1, 5).to_host() == std::vector<float>{0, 0.25, 0.5, 0.75, 1});
  CHECK(linspace<float>(2, 9, 1).to_host() == std::vector<float>{2});
  const std::vector<float> spaced = linspace<float>(0.1F, 0.7F, 1000).to_host();
  CHECK(spaced.front() == 0.1F);
  CHECK(spaced.back() == 0.7F);
  CHECK(std::is_sorted(spaced.begin(), spaced.end()));
  CHECK(linspace<float>(-3e38F, 3e38F, 3).to_host() == std::vector<float>{-3e38F, 0, 3e38F});
}

TEST_CASE("rearrangements fuse into element-wise work, reductions and products") {
  const auto A = whole_numbers<float>(12, 12, 1);
  const vector<float> x = A.col(0);
  const dense a = on_host(A);
  matrix<float> C(12, 12);
  vector<float> y(12);
  const auto halves = hstack(A.block(0, 6, 12, 6), 2 * A.block(0, 0, 12, 6));
  const dense swapped = tabulate(12, 12, [&](size_t i, size_t j) { return j < 6 ? a(i, j + 6) : 2.0L * a(i, j - 6); });
  CHECK(is_one_kernel(lazy(C) = halves + tile(x, 1, 12) + kron(A.block(0, 0, 3, 3), A.block(0, 0, 4, 4))));
  CHECK(is_one_kernel(lazy(y) = row_sum(halves) + reverse(x)));
  CHECK(is_one_kernel(lazy(C) = prod(halves, A)));
  CHECK(first_difference(on_host(eval(prod(halves, A))), product(swapped, a)) == no_difference);

  CHECK(explain(lazy(C) = prod(diag_matrix(x), A)).kernels.at(0).kind == "matrix_saxpy");
  CHECK(differs(prod(prod(diag_matrix(x), A), diag_matrix(x)), 12, 12,
                [&](size_t i, size_t j) { return a(i) * a(i, j) * a(j); }) == no_difference);
}

}  // namespace kiln::test::rearrangements

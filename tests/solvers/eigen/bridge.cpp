#include <complex>
#include <type_traits>
#include <vector>

#include <kiln/core.hpp>
#include <kiln/eigen.hpp>

#include "support/catch.hpp"

namespace kiln::test::eigen_tests {

using values = std::vector<double>;
using by_rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// [1 2 3; 4 5 6; 7 8 9; 10 11 12]
Eigen::MatrixXd counting() { return Eigen::VectorXd::LinSpaced(12, 1, 12).reshaped<Eigen::RowMajor>(4, 3); }

TEST_CASE("copies to and from Eigen keep the shape, the layout and every element") {
  const Eigen::MatrixXd a = counting();
  const matrix<double> A = from_eigen(a);
  CHECK(A(1, 2).value() == 6);
  CHECK(to_eigen(A) == a);
  CHECK(to_eigen(trans(A)) == a.transpose());
  CHECK(to_eigen(A + A) == 2 * a);
  CHECK(from_eigen(a.block(1, 1, 2, 2)).to_host() == values{5, 8, 6, 9});
  CHECK(from_eigen(a.row(1)).to_host() == values{4, 5, 6});

  const auto R = from_eigen(by_rows(a));
  STATIC_REQUIRE(std::is_same_v<decltype(R), const matrix<double, row_major>>);
  CHECK(to_eigen(R) == a);

  const Eigen::Vector2cf z(std::complex<float>(1, 2), std::complex<float>(3, -4));
  CHECK(to_eigen(from_eigen(z)) == z);
  CHECK(to_eigen(from_eigen(Eigen::MatrixXd(0, 3))).cols() == 3);
}

TEST_CASE("a wrapped Eigen block is written in place, and nothing beside it") {
  Eigen::MatrixXd a = counting();
  Eigen::MatrixXd expected = a;
  expected.block(1, 1, 2, 2) *= 2;
  const matrix_view<double> block = kiln::wrap(a.block(1, 1, 2, 2));
  block += block;
  CHECK(a == expected);

  expected.col(0) *= 2;
  const auto column = kiln::wrap(a.col(0), deferred{});
  const auto part = kiln::wrap(a.block(0, 0, 2, 1), deferred{}, column.context());
  column += column;
  part.sync();
  CHECK(a == expected);
}

TEST_CASE("wraps follow Eigen's strides and constness") {
  const Eigen::MatrixXd a = counting();
  const Eigen::VectorXd v = a.col(2);
  STATIC_REQUIRE(std::is_same_v<decltype(kiln::wrap(a)), matrix_view<const double>>);
  CHECK(kiln::wrap(a).map().data() == a.data());
  CHECK(to_eigen(kiln::wrap(a.transpose())) == a.transpose());
  CHECK(kiln::wrap(v).to_host() == values{3, 6, 9, 12});
  CHECK(kiln::wrap(a.row(1)).to_host() == values{4, 5, 6});
  CHECK(kiln::wrap(a.diagonal()).to_host() == values{1, 5, 9});
  const Eigen::Map<const Eigen::MatrixXd, 0, Eigen::Stride<4, 2>> alternate_rows(a.data(), 2, 3);
  CHECK(contains(message_of<shape_error>([&] { kiln::wrap(alternate_rows); }), "inner stride of 2"));
}

TEST_CASE("sparse matrices go to the device and back") {
  Eigen::SparseMatrix<double> host(3, 4);
  host.insert(2, 1) = 5;
  host.insert(0, 3) = -2;
  REQUIRE_FALSE(host.isCompressed());
  const sparse_matrix<double> A = from_eigen(host);
  const csr_arrays<double> rows = A.to_csr();
  CHECK(rows.offsets == std::vector<std::int32_t>{0, 1, 1, 2});
  CHECK(rows.columns == std::vector<std::int32_t>{3, 1});
  CHECK(rows.values == std::vector<double>{-2, 5});
  const Eigen::SparseMatrix<double> back = to_eigen(from_eigen(2 * host.transpose()));
  CHECK(back.toDense() == 2 * host.toDense().transpose());
  CHECK(to_eigen(from_eigen(Eigen::SparseMatrix<double>(0, 2))).cols() == 2);
}

}  // namespace kiln::test::eigen_tests

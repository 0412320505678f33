// Bad shapes, indices and contexts are refused by name, and the destination stays as it was.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <kiln/core.hpp>

#include "support/catch.hpp"

namespace errors {

using kiln::matrix;
using kiln::vector;
using kiln::test::contains;
using floats = std::vector<float>;

template <class Action>
std::string refusal(const Action& action) {
  return kiln::test::message_of<kiln::shape_error>(action);
}

template <class... Errors>
constexpr bool are_errors = (std::is_base_of_v<kiln::error, Errors> && ...);

TEST_CASE("every error is a kiln::error, and that a std::runtime_error") {
  STATIC_REQUIRE(are_errors<kiln::shape_error, kiln::device_error, kiln::build_error>);
  STATIC_REQUIRE(are_errors<kiln::io_error, kiln::numerical_error>);
  STATIC_REQUIRE(std::is_base_of_v<std::runtime_error, kiln::error>);
}

TEST_CASE("a mismatch names both shapes, and leaves the destination alone") {
  const matrix<float> A(2, 3);
  const matrix<float> B(4, 5);
  matrix<float> C{{1, 2}, {3, 4}};
  CHECK(contains(refusal([&] { C = A + B; }), "2x3 and 4x5"));
  CHECK(contains(refusal([&] { C = prod(A, B); }), "2x3 and 4x5"));
  CHECK(contains(refusal([&] { C += A; }), "2x2 and 2x3"));
  CHECK(contains(refusal([&] { C.block(0, 0, 2, 1) = A; }), "2x1 and 2x3"));
  CHECK(contains(refusal([&] { lower(C) = A; }), "2x2 and 2x3"));
  CHECK(contains(refusal([&] { C = A + each_row(B.col(0)); }), "2x3 and anyx4"));
  CHECK(contains(refusal([&] { swap(C.col(0), C.col(1).slice(0, 1)); }), "2x1 and 1x1"));
  CHECK((C.rows() == 2 && C.to_host() == floats{1, 3, 2, 4}));
}

TEST_CASE("a refused fuse runs none of its statements") {
  vector<float> x{1, 2};
  vector<float> y{3};
  CHECK_THROWS_AS(fuse(lazy(x) *= 2, lazy(y) = x, lazy(x) += vector<float>(3)), kiln::shape_error);
  CHECK(contains(refusal([&] { fuse(lazy(y) = x, lazy(x) = y.slice(0, 1)); }), "resizes"));
  CHECK(x.to_host() == floats{1, 2});
  CHECK(y.to_host() == floats{3});
}

TEST_CASE("an index outside its array is named") {
  matrix<float> A(2, 3);
  vector<float> x(4);
  CHECK(contains(refusal([&] { A(2, 0); }), "(2, 0) is outside an array of 2x3"));
  CHECK(contains(refusal([&] { x(-1) = 0; }), "(-1, 0)"));
  CHECK(contains(refusal([&] { A.block(1, 1, 2, 1); }), "2x1 at (1, 1)"));
  CHECK(contains(refusal([&] { A.block(1, 1, SIZE_MAX, 1); }), "outside"));
  CHECK(contains(refusal([&] { A.row(2); }), "no row 2"));
  CHECK(contains(refusal([&] { A.col(3); }), "no column 3"));
  CHECK(contains(refusal([&] { x.slice(1, 3, -1); }), "3 from 1 with stride -1"));
  CHECK(contains(refusal([&] { x.slice(1, 2, INT64_MAX); }), "outside"));
  CHECK(contains(refusal([&] { x.slice(0, 2, 0); }), "stride of 0"));
}

TEST_CASE("host data of the wrong size is refused") {
  CHECK(contains(refusal([] { matrix<float>(2, 3, floats(5)); }), "2x3 does not match a host range of 5"));
  CHECK(contains(refusal([] { matrix<float>{{1, 2}, {3}}; }), "row 1 of a list has 1"));
}

TEST_CASE("a broadcast alone gives no shape") {
  const vector<float> v(3);
  CHECK(contains(refusal([&] { eval(each_row(v)); }), "needs a shape"));
  CHECK(contains(refusal([&] { sum(each_col(v)).value(); }), "needs a shape"));
}

TEST_CASE("an integer scalar that the array's type cannot hold is refused") {
  vector<std::int32_t> x{1};
  CHECK(contains(kiln::test::message_of<kiln::error>([&] { x += 3'000'000'000; }), "out of the range of int32"));
}

TEST_CASE("operands from different contexts are refused") {
  const kiln::context other(kiln::default_context().device());
  vector<float> here{1, 2};
  const vector<float> there({3, 4}, other);
  CHECK(there.context() == other);
  CHECK_THROWS_AS(here += there, kiln::device_error);
  CHECK_THROWS_AS(here = there, kiln::device_error);
  CHECK_THROWS_AS(here = kiln::iota<float>(2, other), kiln::device_error);
  CHECK(here.to_host() == floats{1, 2});
}

}  // namespace errors

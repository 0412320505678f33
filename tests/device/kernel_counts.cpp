// Whole computations take the fewest kernels, and once warm they create nothing and never wait.

#include <cstddef>
#include <cstdint>
#include <string>

#include <kiln/core.hpp>

#include "support/catch.hpp"
#include "support/reference.hpp"

namespace kernel_counts {

using namespace kiln::test;
using kiln::matrix;
using kiln::scalar;
using kiln::vector;

struct count {
  std::size_t passes = 0;
  std::size_t finishes = 0;  ///< the small second kernels of reductions
};

/// The launches of a warm run, apart from the helpers that a large or deep product may add.
template <class... Statements>
count launches(const Statements&... statements) {
  fuse(statements...);
  const kiln::activity before = kiln::default_context().activity();
  fuse(statements...);
  const kiln::activity used = kiln::default_context().activity() - before;
  CHECK(used.buffers + used.builds == 0);
  CHECK(used.transfers + used.waits == 0);

  const kiln::explanation plan = explain(statements...);
  CHECK(used.kernels == plan.kernels.size());
  count found;
  for (const kiln::explanation::kernel& each : plan.kernels) {
    if (each.kind == "sum over split depth" || each.kind.starts_with("packing")) continue;
    ++(each.kind == "finish of a reduction" ? found.finishes : found.passes);
  }
  return found;
}

TEST_CASE("a product takes its epilogue into one kernel") {
  const matrix<float> A(40, 24);
  const matrix<float> B(24, 56);
  const vector<float> bias(56);
  matrix<float> C(40, 56);
  CHECK(launches(lazy(C) = 2 * prod(A, B) + 3 * C).passes == 1);
  CHECK(launches(lazy(C) = max(prod(A, B) + each_row(bias), 0)).passes == 1);
  CHECK(explain(lazy(C) = 2 * prod(A, B) + 3 * C).temporaries.empty());
}

TEST_CASE("a five-point stencil is one kernel") {
  const matrix<float> u(42, 42);
  matrix<float> next(42, 42);
  const auto at = [&u](int i, int j) { return u.block(i, j, 40, 40); };
  const auto step = lazy(next.block(1, 1, 40, 40)) =
      0.2F * at(1, 1) + 0.2F * (at(0, 1) + at(2, 1) + at(1, 0) + at(1, 2));
  CHECK(launches(step).passes == 1);
}

TEST_CASE("the norm of a difference is one kernel and its finish") {
  const vector<float> x(1 << 20);
  const vector<float> y(1 << 20);
  scalar<float> distance;
  const count found = launches(lazy(distance) = norm_2(x - y));
  CHECK(found.passes == 1);
  CHECK(found.finishes <= 1);
}

TEST_CASE("a rank-2 update is one kernel") {
  const vector<float> x(300);
  const vector<float> y(300);
  matrix<float> A(300, 300);
  const auto update = lazy(lower(A)) += 2 * outer_prod(x, y) + 2 * outer_prod(y, x);
  CHECK(launches(update).passes == 1);
  CHECK(explain(update).kernels.at(0).kind == "rank_update");
}

TEST_CASE("a conjugate-gradient iteration is at most five kernels") {
  constexpr int n = 2000;
  const matrix<float> A(n, n);
  vector<float> x(n);
  vector<float> r(n);
  vector<float> p(n);
  vector<float> q(n);
  scalar<float> rr;
  scalar<float> alpha;
  scalar<float> beta;
  const count found =
      launches(lazy(q) = prod(A, p), lazy(alpha) = rr / dot(p, q), lazy(x) += alpha * p, lazy(r) -= alpha * q,
               lazy(beta) = dot(r, r) / rr, lazy(rr) = dot(r, r), lazy(p) = r + beta * p);
  CHECK(found.passes == 3);
  CHECK(found.finishes <= 2);
}

TEST_CASE("a two-layer network with a stable softmax is three kernels") {
  const matrix<float> X(40, 24);
  const matrix<float> W1(24, 56);
  const matrix<float> W2(56, 10);
  const vector<float> b1(56);
  const vector<float> b2(10);
  matrix<float> scores(40, 10);
  matrix<float> P(40, 10);
  const auto odds = exp(scores - each_col(row_max(scores)));
  CHECK(launches(lazy(scores) = prod(max(prod(X, W1) + each_row(b1), 0), W2) + each_row(b2),
                 lazy(P) = element_div(odds, each_col(row_sum(odds))))
            .passes == 3);
}

TEST_CASE("a k-means assignment is two kernels") {
  const matrix<float> X(400, 16);
  const matrix<float> C(20, 16);
  vector<std::int64_t> labels(400);
  CHECK(launches(lazy(labels) = row_argmin(each_row(row_sum(element_prod(C, C))) - 2 * prod(X, trans(C)))).passes == 2);
}

TEST_CASE("a common subexpression is computed once") {
  const matrix<float> A(40, 24);
  const matrix<float> B(24, 56);
  matrix<float> C(40, 56);
  const kiln::explanation plan = explain(lazy(C) = element_prod(prod(A, B), prod(A, B)));
  CHECK(plan.kernels.size() == 1);
}

TEST_CASE("explain runs nothing, and names the kernels, their source, profile and temporaries") {
  matrix<float> A{{1, 2}, {3, 4}};
  matrix<float> unshaped;
  const kiln::activity before = kiln::default_context().activity();
  const kiln::explanation plan = explain(lazy(A) = trans(A), lazy(unshaped) = A);
  const kiln::activity used = kiln::default_context().activity() - before;
  CHECK(used.kernels + used.buffers == 0);
  CHECK((A(0, 1).value() == 2 && unshaped.empty()));

  REQUIRE(plan.temporaries.size() == 1);
  CHECK(plan.temporaries[0].bytes == 16);
  const kiln::explanation::kernel& first = plan.kernels.at(0);
  CHECK(contains(first.source, "kernel "));
  CHECK(contains(first.origin, " row "));
  for (const std::string& part : {plan.device, first.kind, first.profile, first.origin, first.source}) {
    CHECK((!part.empty() && contains(plan.to_string(), part)));
  }
}

}  // namespace kernel_counts

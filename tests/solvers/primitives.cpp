#include <kiln/context/traced.hpp>
#include <kiln/primitives/cholesky_block.hpp>
#include <kiln/primitives/hermitian_copy.hpp>
#include <kiln/primitives/lu_panel.hpp>
#include <kiln/primitives/probe_writer.hpp>
#include <kiln/primitives/qr_panel.hpp>
#include <kiln/primitives/rescale.hpp>
#include <kiln/primitives/row_exchange.hpp>
#include <kiln/primitives/unbounded_substitution.hpp>

#include "problems.hpp"

namespace kiln::test::primitive_tests {

/// The primitives that ran, in order. Their programs alone have `bits_of`.
std::string primitives_in(const explanation& seen) {
  std::string all;
  for (const explanation::kernel& each : seen.kernels) {
    if (contains(each.source, "#define bits_of")) all += each.kind + " ";
  }
  return all;
}

TEST_CASE("a trace shows a solver's primitives, and no copy of their arguments") {
  const with_groups_of use(1);
  const matrix<double> A{{4, 1, 0}, {1, 3, 1}, {0, 1, 2}};
  const vector<double> b{1, 2, 3};
  const explanation seen = traced([&] { solve(A, b); });
  CHECK(primitives_in(seen) ==
        "probe_writer lu_panel row_exchange substitution rescale row_exchange substitution substitution rescale ");
  CHECK(seen.temporaries.empty());
  for (const explanation::kernel& each : seen.kernels) {
    CHECK(contains(each.source, "void " + each.name + "("));
    CHECK_FALSE(each.origin.empty());
  }
  CHECK(traced([&] { cholesky(A).solve(b); }).temporaries.empty());
  CHECK(traced([&] { lstsq(A, b); }).temporaries.empty());
}

TEST_CASE("a row sets a primitive's parameters, and a trace names it") {
  const with_groups_of use(64);
  const matrix<double> A{{2}};
  matrix<double> X{{6}};
  const explanation seen = traced([&] { substitute(A, algorithms::lower_triangle, X); });
  REQUIRE(seen.kernels.size() == 1);
  CHECK(seen.kernels[0].kind == "substitution");
  CHECK(seen.kernels[0].group_size == 64);
  CHECK(seen.kernels[0].profile == "group_size=64");
  CHECK(contains(seen.kernels[0].origin, "groups_of_64.profile"));
  CHECK(contains(seen.kernels[0].source, "#define GROUP 64"));
  CHECK(X.to_host() == std::vector<double>{3});
}

TEST_CASE("a primitive refuses a call that exceeds its block") {
  const auto square = [](std::int64_t n) {
    return algorithms::zeros(default_context(), ir::element_type::float64, n, n);
  };
  const algorithms::array A = square(600);
  const algorithms::array pivots = algorithms::zeros(A.where(), ir::element_type::int32, 600);
  const auto refuses = [](const auto& call) { return contains(message_of<shape_error>(call), "takes at most"); };
  CHECK(refuses([&] { algorithms::kernel<primitives::substitution>{A}(A, square(600), 0, 0); }));
  CHECK(refuses([&] { algorithms::kernel<primitives::cholesky_block>{A}(A, pivots); }));
  CHECK(refuses([&] { algorithms::kernel<primitives::qr_panel>{A}(A, square(600), square(600)); }));
  CHECK(refuses([&] { algorithms::kernel<primitives::lu_panel>{A}(A, pivots, 0, 0); }));
  CHECK(refuses([&] { algorithms::kernel<primitives::lu_panel>(A, 128)(A.col(0), pivots, 0, 0); }));
}

template <class Primitive>
void check_examples(std::size_t group, ir::element_type type) {
  CAPTURE(Primitive::name, group, ir::name_of(type));
  runtime::engine& owner = *detail::access::engine(default_context());
  const generator::primitive_entry& entry = generator::entry_of<Primitive>;
  const auto built = runtime::kernels_of(owner, entry, type, Primitive::variants.front());
  CHECK((built->routine->kernels.front().group_size > 1) == (group > 1));
  const auto lock = owner.lock();
  CHECK(runtime::passes_examples(owner.commands, entry, *built, 3));
}

template <class... Primitives>
void check_all_examples(std::size_t group, ir::element_type type) {
  const with_groups_of use(group);
  (check_examples<Primitives>(group, type), ...);
}

TEST_CASE("the solvers' primitives take the rows that these tests load, and batches", "[.][thorough]") {
  using namespace primitives;
  check_all_examples<substitution, unbounded_substitution, row_exchange, lu_panel, cholesky_block, hermitian_copy,
                     qr_panel, rescale, probe_writer>(GENERATE(1U, 256U), ir::element_type::float64);
}

}  // namespace kiln::test::primitive_tests

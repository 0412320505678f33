#include <kiln/algorithms/triangular.hpp>
#include <kiln/solvers.hpp>

#include "imitation.hpp"

namespace kiln::test::solver_trials {

/// Each solver's answer to [4 2; 2 2] x = [8, 6], which is [1, 2], or the message of its device_error.
std::string outcome_of(const std::string& solver, const context& where) {
  const matrix<float> A({{4, 2}, {2, 2}}, where);
  const vector<float> b({8, 6}, where);
  vector<float> x;
  std::string refusal = message_of<device_error>([&] {
    if (solver == "lu") x = solve(A, b);
    if (solver == "cholesky") x = cholesky(A).solve(b);
    if (solver == "qr") x = lstsq(A, b);
  });
  if (!refusal.empty()) return refusal;
  // The condition number is 7.
  return first_difference(on_host(x), on_host(vector<float>({1, 2}, where)), 7 * 30 * roundoff<float>);
}

TEST_CASE_METHOD(imitation, "A driver that cannot substitute is named", "[drivers]") {
  driver.idle = "void substitute(";
  const context faulty = open();
  CHECK(contains(message_of<device_error>([&] { algorithms::substitution_kernel(faulty, ir::element_type::float32); }),
                 real.driver_version()));
}

TEST_CASE_METHOD(imitation, "A driver that gets any solver's kernel wrong is named", "[drivers][.][thorough]") {
  for (const auto& [kernel, solver] : {std::pair{"factor_panel", "lu"},
                                       {"exchange_rows", "lu"},
                                       {"write_probes", "lu"},
                                       {"rescale", "qr"},
                                       {"reflect", "qr"},
                                       {"copy_hermitian", "cholesky"},
                                       {"factor_block", "cholesky"}}) {
    driver.idle = std::string("void ") + kernel;
    CAPTURE(driver.idle);
    CHECK(contains(outcome_of(solver, open()), real.driver_version()));
  }
}

TEST_CASE_METHOD(imitation, "The solvers step down from groups that the driver gets wrong", "[drivers][.][thorough]") {
  driver.pose_as_gpu();
  // Only the solvers' kernels for groups of many items have this.
  driver.idle = "barrier(fences)";
  const context where = open();
  for (const char* const solver : {"lu", "cholesky", "qr"}) CHECK(outcome_of(solver, where).empty());
}

}  // namespace kiln::test::solver_trials

// One iteration of conjugate gradients, with its scalars on the device.

#include <string>
#include <vector>

#include "checks.hpp"

namespace kiln::bench {
namespace {

void conjugate_gradients(session& bench) {
  const std::int64_t n = bench.size(8192, 4096);
  const std::string work = detail::concat({"conjugate-gradient iteration, double ", n});
  if (!bench.wants(work) || !bench.where.device().supports_double()) return;

  // The noise has eigenvalues within 2 * sqrt(2n) of zero, so the condition number is under 3, and 40 iterations
  // reach the last digit.
  const matrix<double> noise = random_matrix<double>(n, n, 1, bench.where);
  const matrix<double> A = noise + trans(noise) + 6 * std::sqrt(static_cast<double>(n)) * identity<double>(n);
  const vector<double> solution = random_normal<double>(n, 2, bench.where);
  const vector<double> b = prod(A, solution);
  const std::vector<double> host_solution = solution.to_host();
  const samples expected(b.size(), 256, [&](std::size_t i) { return exactly(host_solution[i]); });

  const auto solving = [](contender timed, const action& restart) {
    timed.prepare = restart;
    timed.error = [restart, run = timed.run, error = timed.error] {
      restart();
      for (int iteration = 0; iteration < 40; ++iteration) run();
      return error();
    };
    return timed;
  };

  vector<double> x(n, bench.where);
  vector<double> r = b;
  vector<double> p = b;
  vector<double> q = b;
  scalar<double> rr(bench.where);
  scalar<double> alpha(bench.where);
  scalar<double> beta(bench.where);
  const action iterate = [&] {
    fuse(lazy(q) = prod(A, p), lazy(alpha) = rr / dot(p, q), lazy(x) += alpha * p, lazy(r) -= alpha * q,
         lazy(beta) = dot(r, r) / rr, lazy(rr) = dot(r, r), lazy(p) = r + beta * p);
  };
  const action restart = [&] {
    x.fill(0);
    fuse(lazy(r) = b, lazy(p) = b, lazy(rr) = dot(b, b));
  };
  trial timed{work, measure::bytes, static_cast<double>(A.size() * sizeof(double)), tolerance_for<double>(n), {}};
  timed.contenders.push_back(solving(bench.ours(iterate, [&] { return expected.error_of(x.to_host()); }), restart));

  if (peer* const rival = bench.find("cuBLAS")) {
    const std::vector<double> start = b.to_host();
    const std::vector<double> scalars(8, dot(b, b));
    const std::vector<peer::array> arrays{rival->upload(A.to_host()), rival->upload(start),   rival->upload(start),
                                          rival->upload(start),       rival->upload(scalars), rival->upload(start)};
    const action run = rival->cg_iteration(static_cast<int>(n), arrays[0].get(), arrays[5].get(), arrays[1].get(),
                                           arrays[2].get(), arrays[3].get(), arrays[4].get());
    timed.contenders.push_back(solving(theirs<double>(*rival, run, arrays, b.size(), expected), [=] {
      const std::size_t bytes = start.size() * sizeof(double);
      rival->write(arrays[1], start.data(), bytes);
      rival->write(arrays[2], start.data(), bytes);
      rival->write(arrays[4], scalars.data(), sizeof(double));
      rival->write(arrays[5], std::vector<double>(start.size()).data(), bytes);
    }));
  }
  bench.run(timed);
}

const bool added = add_to_compare(30, conjugate_gradients);

}  // namespace
}  // namespace kiln::bench

// Eigenvalues and singular values with their vectors, and batches, beside each of cuSOLVER's and OpenBLAS's routines.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <string>
#include <vector>

#include <kiln/spectra.hpp>

#include "checks.hpp"
#include "spectral_peer.hpp"

namespace kiln::bench {
namespace {

using detail::concat;

/// For the last member, by what every library's answer keeps of the matrix: the sum of the squares of its elements, its
/// trace, or the right-hand side.
template <class T>
double error_of(const spectral_problem& work, const std::vector<T>& elements, const std::vector<T>& answers) {
  const auto n = static_cast<std::size_t>(work.cols), size = static_cast<std::size_t>(work.rows) * n;
  const std::size_t length = work.kind == decomposition::cholesky ? size : n;
  const T* const A = elements.data() + elements.size() - size;
  const T* const found = answers.data() + answers.size() - length;
  long double squares = 0, trace = 0, sum = 0, found_squares = 0;
  for (std::size_t k = 0; k < size; ++k) squares += static_cast<long double>(A[k]) * A[k];
  for (std::size_t k = 0; k < n; ++k) trace += A[k * (n + 1)], sum += found[k];
  for (std::size_t k = 0; k < length; ++k)
    found_squares += k % n >= k / n ? static_cast<long double>(found[k]) * found[k] : 0;
  if (work.kind == decomposition::eig) return static_cast<double>(std::abs(sum - trace) / std::sqrt(squares));
  if (work.kind != decomposition::solve)
    return static_cast<double>(std::abs(found_squares / (work.kind == decomposition::cholesky ? trace : squares) - 1));
  long double residual = 0;
  for (std::size_t i = 0; i < n; ++i) {
    long double rest = 1;
    for (std::size_t j = 0; j < n; ++j) rest -= static_cast<long double>(A[i + j * n]) * found[j];
    residual += rest * rest;
  }
  return static_cast<double>(std::sqrt(residual / (squares * found_squares)));
}

/// Returns the answers only if they are `wanted`.
template <class T>
std::vector<T> decompose(const spectral_problem& work, const matrix<T>& A, const vector<T>& ones, bool wanted) {
  const auto answer = [wanted](const auto& found) { return wanted ? found.to_host() : std::vector<T>(); };
  const auto members = batch(A, work.count);
  switch (work.kind) {
    case decomposition::eigh: return work.count == 1 ? answer(eigh(A).values) : answer(eigh(members).values);
    case decomposition::svd: return work.count == 1 ? answer(svd(A).s) : answer(svd(members).s);
    case decomposition::eig: return answer(real(eig(A).values));
    case decomposition::solve: return answer(solve(members, ones));
    case decomposition::cholesky: break;
  }
  const auto factors = cholesky(members);
  return wanted ? answer(factors.L()[work.count - 1]) : std::vector<T>();
}

std::vector<spectral_routine> rivals([[maybe_unused]] const session& bench,
                                     [[maybe_unused]] const spectral_problem& work) {
#ifdef KILN_WITH_CUBLAS
  if (bench.find("cuBLAS") != nullptr && work.kind != decomposition::eig) return cusolver_routines(work);
#endif
#ifdef KILN_WITH_OPENBLAS
  // A GPU's `eig` is set against the host's cores.
  if (bench.find("OpenBLAS") != nullptr || (bench.find("cuBLAS") != nullptr && work.kind == decomposition::eig))
    return openblas_routines(work);
#endif
  return {};
}

/// `share` is the customary count of operations, over rows cols^2.
template <class T>
void time_work(session& bench, const char* name, decomposition kind, double share, std::int64_t m, std::int64_t n,
               std::int64_t count = 1) {
  const std::string title = concat({count > 1 ? "batched " : "", name, " ", ir::name_of(detail::element_type_of<T>),
                                    " ", m == n ? "" : concat({m, "x"}), n, count > 1 ? concat({", ", count}) : ""});
  if (!bench.wants(title)) return;
  matrix<T> A = random_matrix<T>(m, n * count, 1, bench.where);
  if (kind == decomposition::eigh || kind == decomposition::cholesky) batch(A, count) += trans(batch(A, count));
  // Among many random matrices, some are singular in float.
  if (kind == decomposition::cholesky || kind == decomposition::solve)
    batch(A, count) += (12 + 4 * std::sqrt(static_cast<T>(n))) * identity<T>(n);
  const vector<T> ones = constant<T>(n, 1, bench.where);
  const std::vector<T> elements = A.to_host();
  const spectral_problem work{
      kind,           detail::element_type_of<T>, static_cast<int>(m), static_cast<int>(n), static_cast<int>(count),
      elements.data()};

  trial timed{title, measure::flops, share * static_cast<double>(m * n * n * count), 4 * tolerance_for<T>(m), {}};
  timed.contenders.push_back(bench.ours([&] { decompose(work, A, ones, false); },
                                        [&] { return error_of(work, elements, decompose(work, A, ones, true)); }));
  for (const spectral_routine& each : rivals(bench, work)) {
    timed.contenders.push_back({each.name, each.run, each.wait, [&, read = each.read] {
                                  std::vector<T> answers(
                                      static_cast<std::size_t>(n * count * (kind == decomposition::cholesky ? n : 1)));
                                  read(answers.data());
                                  return error_of(work, elements, answers);
                                }});
  }
  bench.run(timed);
}

template <class T>
void time_spectra(session& bench) {
  const bool is_token = bench.chosen().small, is_gpu = bench.where.device().is_gpu() && !is_token;
  const std::int64_t n = bench.size(4096, 1536), general = bench.size(2048, 1536);
  for (const std::int64_t side : is_gpu ? std::vector<std::int64_t>{1024, n, 8192} : std::vector{n})
    time_work<T>(bench, "eigh", decomposition::eigh, 14.0 / 3, side, side);
  time_work<T>(bench, "svd", decomposition::svd, 28.0 / 3, n, n);
  time_work<T>(bench, "svd", decomposition::svd, 6, bench.size(1000000, 100000), 64);
  time_work<T>(bench, "eig", decomposition::eig, 26, general, general);
  for (const std::int64_t side :
       is_token ? std::vector<std::int64_t>{8} : std::vector<std::int64_t>{4, 8, 16, 32, 128}) {
    const std::int64_t count = bench.size(side > 32 ? 4000 : 100000, side > 32 ? 200 : 4000);
    time_work<T>(bench, "solve", decomposition::solve, 2.0 / 3, side, side, count);
    time_work<T>(bench, "Cholesky", decomposition::cholesky, 1.0 / 3, side, side, count);
    if (side > 32) continue;
    time_work<T>(bench, "eigh", decomposition::eigh, 14.0 / 3, side, side, count / 4);
    time_work<T>(bench, "svd", decomposition::svd, 28.0 / 3, side, side, count / 4);
  }
}

void spectra(session& bench) {
  time_spectra<float>(bench);
  if (bench.where.device().supports_double() && !bench.chosen().small) time_spectra<double>(bench);
}

const bool added = add_to_compare(53, spectra);

}  // namespace
}  // namespace kiln::bench

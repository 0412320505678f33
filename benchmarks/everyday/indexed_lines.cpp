// Lines that scan, sort, index and take statistics, and a step of each example that does.

#include "race.hpp"

namespace kiln::bench {
namespace {

using floats = vector<float>;
using indices = vector<std::int64_t>;

void long_vectors(session& bench) {
  python_race race(bench);
  const context& where = bench.where;
  const std::int64_t n = bench.size(1 << 26, 1 << 22);
  const floats x = race.input<floats>("x", random_uniform<float>(n, 1, where));
  const indices p = race.input<indices>("p", cast<std::int64_t>(n * random_uniform<float>(n, 2, where)));
  floats r(0, where);
  indices k(0, where);
  scalar<float> s(where);

  // NumPy's running sum of floats drifts, so it gets doubles to add in.
  race.line(
      "cumsum", r, [&] { r = cumsum(x); }, "r = x.cumsum(0)", "r = x.cumsum(dtype=float).astype(x.dtype)");
  race.line(
      "a random gather", r, [&] { r = x[p]; }, "r = x[p]");
  race.line(
      "find", k, [&] { k = find(x > 0.5); }, "r = torch.nonzero(x > 0.5)[:, 0]", "r = np.flatnonzero(x > 0.5)");
  race.line(
      "sort", r, [&] { r = sort(x); }, "r = torch.sort(x)[0]", "r = np.sort(x)");
  race.line(
      "argsort", k, [&] { k = argsort(x); }, "r = xp.argsort(x, stable=True)", "r = x.argsort(kind='stable')");
  race.line(
      "a median", s, [&] { s = median(x); }, "r = xp.median(x)");
  race.line(
      "a scatter-add", r,
      [&] {
        r = x;
        r[p] += x;
      },
      "torch.use_deterministic_algorithms(True); r = x.index_add(0, p, x); torch.use_deterministic_algorithms(False)",
      "r = x + np.bincount(p, x, len(x)).astype(x.dtype)");
  race.run();
}

void lines_of_a_matrix(session& bench) {
  python_race race(bench);
  const std::int64_t n = bench.size(8192, 2048);
  const auto A = race.input<matrix<float>>("A", random_normal<float>(n, n, 1, bench.where));
  matrix<float> R(0, 0, bench.where);
  floats r(0, bench.where);

  race.line(
      "row_softmax", R, [&] { R = row_softmax(A); }, "r = torch.softmax(A, 1)", "r = scipy.special.softmax(A, 1)");
  race.line(
      "col_softmax", R, [&] { R = col_softmax(A); }, "r = torch.softmax(A, 0)", "r = scipy.special.softmax(A, 0)");
  race.line(
      "row_logsumexp", r, [&] { r = row_logsumexp(A); }, "r = A.logsumexp(1)", "r = scipy.special.logsumexp(A, 1)");
  race.line(
      "col_logsumexp", r, [&] { r = col_logsumexp(A); }, "r = A.logsumexp(0)", "r = scipy.special.logsumexp(A, 0)");
  race.line(
      "row_variance", r, [&] { r = row_variance(A); }, "r = A.var(1, correction=0)", "r = A.var(1)");
  race.line(
      "col_variance", r, [&] { r = col_variance(A); }, "r = A.var(0, correction=0)", "r = A.var(0)");
  race.line(
      "a periodic stencil", R, [&] { R = roll(A, 1, 0) + roll(A, -1, 0) + roll(A, 0, 1) + roll(A, 0, -1) - 4 * A; },
      "r = xp.roll(A, 1, 0) + xp.roll(A, -1, 0) + xp.roll(A, 1, 1) + xp.roll(A, -1, 1) - 4 * A");
  race.run();
}

void steps(session& bench) {
  python_race race(bench);
  const context& where = bench.where;
  const std::int64_t side = bench.size(8192, 2048);
  const std::int64_t count = bench.size(1 << 22, 1 << 20);
  const auto A = race.input<matrix<float>>("A", random_normal<float>(side, side, 1, where) / 100);
  const floats b = race.input<floats>("b", random_normal<float>(side, 2, where));
  const floats w = race.input<floats>("w", random_normal<float>(side, 3, where));
  const indices p = race.input<indices>("p", cast<std::int64_t>(side * random_uniform<float>(side * side, 4, where)));
  // Sorted, so that a pick which rounding moves by a few places has nearly the same value.
  const auto q = race.input<vector<double>>("q", sort(random_normal<double>(count, 5, where)));
  const device_function<float(float, float)> shrink(
      "shrink", "float shrink(float x, float t) { return copysign(fmax(fabs(x) - t, 0.0f), x); }");
  floats r(0, where);
  vector<double> moved(0, where);
  scalar<float> s(where);

  const std::string descent = "r = w - 0.1 * (A.T @ (A @ w - b)); ";
  race.line(
      "a step of a lasso", r, [&] { r = shrink(w - 0.1 * prod(trans(A), prod(A, w) - b), 0.01); },
      descent + "r = torch.nn.functional.softshrink(r, 0.01)",
      descent + "r = np.sign(r) * np.maximum(abs(r) - 0.01, 0)");
  race.line(
      "a bootstrap", s, [&] { s = quantile(col_mean(reshape(b[p], side, side)), 0.975); },
      "r = xp.quantile(b[p].reshape(len(b), -1).mean(1), 0.975)");
  const std::string picks = "r = q[xp.searchsorted(u.cumsum(0), (k + 0.5) / len(q)).clip(max=len(q) - 1)]";
  race.line(
      "a step of a particle filter", moved,
      [&] {
        const auto marks = (iota<double>(count) + 0.5) / count;
        moved = q[min(searchsorted(cumsum(softmax(-square(q - 1) / 2)), marks), count - 1)];
      },
      "u = torch.softmax(-(q - 1)**2 / 2, 0); k = torch.arange(len(q), dtype=q.dtype, device=q.device); " + picks,
      "u = scipy.special.softmax(-(q - 1)**2 / 2); k = np.arange(len(q)); " + picks);
  race.run();
}

}  // namespace

void run_indexed_lines(session& bench) {
  long_vectors(bench);
  lines_of_a_matrix(bench);
  if (bench.where.device().supports_double()) steps(bench);
}

}  // namespace kiln::bench

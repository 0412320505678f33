// Lines from statistics, machine learning and simulation, each as a user would first write it.

#include "race.hpp"

namespace kiln::bench {
namespace {

using floats = matrix<float>;
using doubles = matrix<double>;
using complex = std::complex<double>;

/// Each set of lines has a race of its own, so that only its inputs are held.
void arrays(session& bench) {
  python_race race(bench);
  const context& where = bench.where;
  const std::int64_t n = bench.size(8192, 2048);
  const std::int64_t side = bench.size(512, 512);
  const floats A = race.input<floats>("A", random_normal<float>(n, n, 1, where));
  const floats B = race.input<floats>("B", random_normal<float>(n, n, 2, where));
  const floats a = race.input<floats>("a", random_normal<float>(side, side, 3, where));
  const auto x = race.input<vector<float>>("x", random_normal<float>(n, 4, where));
  const auto y = race.input<vector<float>>("y", random_normal<float>(n, 5, where));
  floats R(0, 0, where);
  floats E(0, 0, where);
  vector<float> r(0, where);
  scalar<float> s(where);

  race.line(
      "a new array, T = A + B", R, [&] { R = floats(A + B); }, "r = A + B");
  race.line(
      "a small new array", E, [&] { E = floats(a + a); }, "r = a + a");
  race.line(
      "a polynomial", R, [&] { R = 1 + 2 * A - 3 * pow(A, 2) + pow(A, 3); }, "r = 1 + 2 * A - 3 * A**2 + A**3");
  race.line(
      "squares", R, [&] { R = pow(A, 2); }, "r = A**2");
  race.line(
      "a transpose", R, [&] { R = trans(A); }, "r = A.T.contiguous()", "r = A.T.copy()");
  race.line(
      "the symmetric part", R, [&] { R = (A + trans(A)) / 2; }, "r = (A + A.T) / 2");
  race.line(
      "clipping", R, [&] { R = min(max(A, -1), 1); }, "r = xp.clip(A, -1, 1)");
  race.line(
      "a sigmoid", R, [&] { R = 1 / (1 + exp(-A)); }, "r = torch.sigmoid(A)", "r = scipy.special.expit(A)");
  race.line(
      "a leaky ReLU's gradient", R, [&] { R = kiln::where(A > 0, B, 0.01 * B); }, "r = xp.where(A > 0, B, 0.01 * B)");
  race.line(
      "an Adam step", R,
      [&] { R = A - 0.001 * element_div(0.9 * A + 0.1 * B, sqrt(0.99 * abs(A) + 0.01 * pow(B, 2)) + 1e-8); },
      "r = A - 0.001 * (0.9 * A + 0.1 * B) / (xp.sqrt(0.99 * abs(A) + 0.01 * B**2) + 1e-8)");
  race.line(
      "a rank-one update", R, [&] { R = A + outer_prod(x, y); }, "r = torch.addr(A, x, y)", "r = A + np.outer(x, y)");
  race.line(
      "a five-point stencil", R,
      [&] {
        R = A.block(0, 1, n - 2, n - 2) + A.block(2, 1, n - 2, n - 2) + A.block(1, 0, n - 2, n - 2) +
            A.block(1, 2, n - 2, n - 2) - 4 * A.block(1, 1, n - 2, n - 2);
      },
      "r = A[:-2, 1:-1] + A[2:, 1:-1] + A[1:-1, :-2] + A[1:-1, 2:] - 4 * A[1:-1, 1:-1]");
  race.line(
      "periodic advection", R, [&] { R = A - 0.4 * (A - roll(A, 1, 0)); }, "r = A - 0.4 * (A - xp.roll(A, 1, 0))");
  race.line(
      "random_normal", R, [&] { R = random_normal<float>(n, n, 6, where); }, "r = torch.randn_like(A)",
      "r = np.random.default_rng(6).standard_normal(A.shape, np.float32)");
  // Five standard errors of the mean and of the variance come to the tolerance.
  race.judge_last("random_normal", [&] {
    return 1e-4 * static_cast<double>(n) / 5 * std::max<double>(abs(mean(R)), abs(mean(pow(R, 2)) - 1) / 1.42);
  });

  race.line(
      "the mean squared error", s, [&] { s = mean(pow(A - B, 2)); }, "r = torch.nn.functional.mse_loss(A, B)",
      "r = np.mean((A - B)**2)");
  race.line(
      "the Frobenius norm", s, [&] { s = norm_frobenius(A); }, "r = xp.linalg.norm(A)", "r = np.sqrt(np.sum(A * A))");
  race.line(
      "the largest change", s, [&] { s = max(abs(A - B)); }, "r = abs(A - B).max()");
  race.line(
      "the means of columns", r, [&] { r = col_mean(A); }, "r = A.mean(0)");
  race.line(
      "the variances of rows", r, [&] { r = row_mean(pow(A - each_col(row_mean(A)), 2)); },
      "r = A.var(1, correction=0)", "r = A.var(1)");
  race.line(
      "standardising columns", R,
      [&] {
        E = A - each_row(col_mean(A));
        R = element_div(E, each_row(sqrt(col_mean(pow(E, 2)))));
      },
      "s, m = torch.std_mean(A, 0, correction=0); r = (A - m) / s", "r = (A - A.mean(0)) / A.std(0)");
  race.line(
      "rows of length one", R, [&] { R = element_div(A, each_col(sqrt(row_sum(pow(A, 2))))); },
      "r = torch.nn.functional.normalize(A)", "r = A / np.linalg.norm(A, axis=1, keepdims=True)");
  race.line(
      "softmax of rows, in two statements", R,
      [&] {
        E = exp(A - each_col(row_max(A)));
        R = element_div(E, each_col(row_sum(E)));
      },
      "r = torch.softmax(A, 1)", "r = scipy.special.softmax(A, 1)");
  race.line(
      "log-sum-exp of columns", r, [&] { r = col_max(A) + log(col_sum(exp(A - each_row(col_max(A))))); },
      "r = torch.logsumexp(A, 0)", "r = scipy.special.logsumexp(A, 0)");

  race.line(
      "a residual", r, [&] { r = y - prod(A, x); }, "r = y - A @ x");
  race.line(
      "a quadratic form", s, [&] { s = dot(x, prod(A, x)); }, "r = x @ A @ x");
  race.line(
      "a chain of products", r, [&] { r = prod(prod(A, B), x); }, "r = xp.linalg.multi_dot([A, B, x])");
  race.line(
      "the trace of a product", s, [&] { s = trace(prod(A, B)); }, "r = xp.einsum('ij,ji->', A, B)");
  race.line(
      "the diagonal of a product", r, [&] { r = prod(trans(A), B).diag(); }, "r = (A * B).sum(0)",
      "r = np.einsum('ki,ki->i', A, B)");
  race.run();
}

void learning(session& bench) {
  python_race race(bench);
  const context& where = bench.where;
  const std::int64_t cases = bench.size(1'000'000, 100'000);
  const std::int64_t points = bench.size(20'000, 3000);
  const std::int64_t n = bench.size(4096, 1024);
  const doubles X = race.input<doubles>("X", random_normal<double>(cases, 32, 1, where));
  const auto t = race.input<vector<double>>("t", random_uniform<double>(cases, 2, where));
  const auto w = race.input<vector<double>>("w", 0.2 * random_normal<double>(32, 3, where));
  const floats F = race.input<floats>("F", random_normal<float>(cases, 16, 4, where));
  const floats C = race.input<floats>("C", random_normal<float>(100, 16, 5, where));
  const floats P = race.input<floats>("P", random_normal<float>(points, 3, 6, where));
  const auto q = race.input<vector<float>>("q", random_uniform<float>(points, 7, where));
  const floats H = race.input<floats>("H", random_normal<float>(n, n, 8, where));
  const floats W = race.input<floats>("W", random_normal<float>(n, n / 4, 9, where) / 32);
  const auto b = race.input<vector<float>>("b", random_normal<float>(n / 4, 10, where));
  const floats Q = race.input<floats>("Q", random_normal<float>(n, 64, 11, where));
  const vector<float> place = iota<float>(n, where);
  const floats D = race.input<floats>("D", element_prod(H, exp(-0.05 * abs(each_col(place) - each_row(place)))));
  doubles G(0, 0, where);
  vector<double> g(0, where);
  floats R(0, 0, where);
  floats E(0, 0, where);
  vector<float> r(0, where);
  vector<std::int64_t> nearest(0, where);

  race.line(
      "a Gram matrix", G, [&] { G = prod(trans(X), X); }, "r = X.T @ X");
  race.line(
      "a covariance matrix", G,
      [&] {
        const doubles centred = X - each_row(col_mean(X));
        G = prod(trans(centred), centred) / (cases - 1);
      },
      "r = xp.cov(X.T)");
  race.line(
      "weighted normal equations", G, [&] { G = prod(trans(X), element_prod(X, each_col(t))); },
      "r = X.T @ (X * t[:, None])");
  race.line(
      "a logistic gradient", g, [&] { g = prod(trans(X), 1 / (1 + exp(-prod(X, w))) - t); },
      "r = X.T @ (torch.sigmoid(X @ w) - t)", "r = X.T @ (scipy.special.expit(X @ w) - t)");
  race.line(
      "the nearest centre", nearest,
      [&] { nearest = row_argmin(each_row(row_sum(pow(C, 2))) - 2 * prod(F, trans(C))); },
      "r = torch.addmm((C**2).sum(1), F, C.T, alpha=-2).argmin(1)", "r = ((C**2).sum(1) - 2 * F @ C.T).argmin(1)");
  const auto gaussians = [&] {
    return exp(2 * prod(P, trans(P)) - each_col(row_sum(pow(P, 2))) - each_row(row_sum(pow(P, 2))));
  };
  const std::string their_gaussians = "s = (P**2).sum(1); r = xp.exp(2 * P @ P.T - s[:, None] - s)";
  race.line(
      "a Gaussian kernel matrix", E, [&] { E = gaussians(); }, their_gaussians);
  race.line(
      "a Gaussian kernel sum", r, [&] { r = prod(gaussians(), q); }, their_gaussians + " @ q");
  race.line(
      "a layer with ReLU", R, [&] { R = max(prod(H, W) + each_row(b), 0); }, "r = torch.relu(torch.addmm(b, H, W))",
      "r = np.maximum(H @ W + b, 0)");
  race.line(
      "attention", R,
      [&] {
        const floats scores = prod(Q, trans(Q)) / 8;
        const floats weights = exp(scores - each_col(row_max(scores)));
        R = element_div(prod(weights, Q), each_col(row_sum(weights)));
      },
      "r = torch.softmax(Q @ Q.T / 8, 1) @ Q", "r = scipy.special.softmax(Q @ Q.T / 8, 1) @ Q");
  race.line(
      "a product of decaying data", R, [&] { R = prod(D, D); }, "r = D @ D");
  race.run();
}

void systems(session& bench) {
  python_race race(bench);
  const context& where = bench.where;
  const auto definite = [&](std::int64_t n) {
    const doubles root = random_normal<double>(n, n, 1, where);
    return doubles(prod(trans(root), root) / n + identity<double>(n, where));
  };
  const std::int64_t large = bench.size(4096, 2048);
  const std::int64_t small = bench.size(1024, 1024);
  const doubles S = race.input("S", definite(large));
  const doubles L = race.input<doubles>("L", cholesky(S).L());
  const auto b = race.input<vector<double>>("b", random_normal<double>(large, 2, where));
  const doubles K = race.input("K", definite(small));
  const doubles M = race.input<doubles>("M", cholesky(K).L());
  const auto c = race.input<vector<double>>("c", random_normal<double>(small, 3, where));
  const doubles T = race.input<doubles>("T", random_normal<double>(4 * large, bench.size(256, 256) / 2, 4, where));
  const auto u = race.input<vector<double>>("u", random_normal<double>(4 * large, 5, where));
  const auto Z = race.input<matrix<complex>>("Z", random_normal<complex>(large, large, 6, where));
  const auto z = race.input<vector<complex>>("z", random_normal<complex>(large, 7, where));
  vector<double> x(0, where);
  doubles R(0, 0, where);
  vector<complex> v(0, where);

  const auto triangular = [&](const std::string& name, const doubles& A, const vector<double>& y,
                              const std::string& theirs) {
    race.line(
        name, x, [&] { x = solve(lower(A), y); },
        detail::concat({"r = torch.linalg.solve_triangular(", theirs, "[:, None], upper=False)[:, 0]"}),
        detail::concat({"r = scipy.linalg.solve_triangular(", theirs, ", lower=True)"}));
  };
  triangular("a large triangular solve", L, b, "L, b");
  triangular("a small triangular solve", M, c, "M, c");
  race.line(
      "a large Cholesky solve", x, [&] { x = cholesky(S).solve(b); },
      "r = torch.cholesky_solve(b[:, None], torch.linalg.cholesky(S))[:, 0]",
      "r = scipy.linalg.cho_solve(scipy.linalg.cho_factor(S), b)");
  race.line(
      "a small Cholesky solve", x, [&] { x = cholesky(K).solve(c); },
      "r = torch.cholesky_solve(c[:, None], torch.linalg.cholesky(K))[:, 0]",
      "r = scipy.linalg.cho_solve(scipy.linalg.cho_factor(K), c)");
  race.line(
      "a general solve", x, [&] { x = solve(K, c); }, "r = xp.linalg.solve(K, c)");
  race.line(
      "least squares", x, [&] { x = lstsq(T, u); }, "r = torch.linalg.lstsq(T, u[:, None]).solution[:, 0]",
      "r = scipy.linalg.lstsq(T, u, lapack_driver='gelsy')[0]");
  race.line(
      "an orthonormal basis", R, [&] { R = abs(qr(T).Q()); }, "r = abs(xp.linalg.qr(T)[0])");
  race.line(
      "a step of a wave function", v, [&] { v = z - complex(0, 0.01) * prod(Z, z); }, "r = z - 0.01j * (Z @ z)");

  std::vector<doubles> batches;
  batches.reserve(3);
  for (const std::int64_t side : {4, 16, 512}) {
    const std::int64_t n = bench.size(side, side);
    const std::int64_t count = std::max<std::int64_t>(bench.size(1 << 24, 1 << 20) / n / n, 2);
    const std::string name = detail::concat({"A", side});
    const doubles& A =
        batches.emplace_back(race.input<doubles>(name, random_normal<double>(n, n * count, 8, where), count));
    race.line(
        detail::concat({"a batch of products, of side ", side}), R,
        [&, count] {
          if (R.cols() != A.cols() || R.rows() != A.rows()) R = A;
          batch(R, count) = prod(batch(A, count), batch(A, count));
        },
        detail::concat({"r = ", name, " @ ", name}));
  }
  race.run();
}

}  // namespace

void run_everyday(session& bench) {
  arrays(bench);
  run_indexed_lines(bench);
  if (!bench.where.device().supports_double()) return;
  learning(bench);
  systems(bench);
}

}  // namespace kiln::bench

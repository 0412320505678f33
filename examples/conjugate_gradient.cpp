// Solves A x = b by conjugate gradients. The scalars stay on the device, so an iteration never waits for it.

#include <exception>
#include <iostream>

#include <kiln/core.hpp>

int main() try {
  constexpr int n = 500;
  constexpr float tolerance = 1e-6F;

  // Symmetric, with eigenvalues from about 37 to 163.
  const auto noise = kiln::random_normal<float>(n, n, 1);
  const kiln::matrix<float> A = noise + trans(noise) + 100 * kiln::identity<float>(n);
  const kiln::vector<float> solution = kiln::random_normal<float>(n, 2);
  const kiln::vector<float> b = prod(A, solution);

  kiln::vector<float> x(n);
  kiln::vector<float> r = b;
  kiln::vector<float> p = b;
  kiln::vector<float> q(n);
  kiln::scalar<float> rr = dot(r, r);
  kiln::scalar<float> alpha;
  kiln::scalar<float> beta;

  const float goal = tolerance * tolerance * rr.value();
  int iterations = 0;
  // Only this test waits, so it is made after every fourth iteration.
  while (iterations % 4 != 0 || (rr.value() > goal && iterations < 100)) {
    fuse(lazy(q) = prod(A, p), lazy(alpha) = rr / dot(p, q));
    fuse(lazy(x) += alpha * p, lazy(r) -= alpha * q, lazy(beta) = dot(r, r) / rr, lazy(rr) = dot(r, r));
    p = r + beta * p;
    ++iterations;
  }

  const float error = norm_2(x - solution) / norm_2(solution);
  std::cout << iterations << " iterations, relative error " << error << '\n';
  // The error is at most the relative residual times the condition number, which is under 5; rounding adds less.
  return error <= 10 * tolerance ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "conjugate_gradient: " << failure.what() << '\n';
  return 1;
}

// A lasso by proximal gradient. The shrinking is the user's own function, which runs inside the product's kernel.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>

#include <kiln/kiln.hpp>

int main() try {
  constexpr std::size_t cases = 400;
  constexpr std::size_t features = 100;
  const kiln::device_function<float(float, float)> shrink("shrink", R"(
      float shrink(float x, float t) { return copysign(fmax(fabs(x) - t, 0.0f), x); })");

  const kiln::vector<std::int64_t> used{3, 41, 77};
  kiln::vector<float> truth(features);
  truth[used] = kiln::vector<float>{2, -3, 1.5};
  const kiln::matrix<float> A = kiln::random_normal<float>(cases, features, 1) / 20;
  const kiln::vector<float> b = prod(A, truth) + 0.01 * kiln::random_normal<float>(cases, 2);

  // The step is below the reciprocal of the largest squared singular value, which is near 2.25.
  constexpr float step = 0.4F;
  constexpr float penalty = 0.1F;
  kiln::vector<float> x(features);
  for (int round = 0; round < 100; ++round) x = shrink(x - step * prod(trans(A), prod(A, x) - b), step * penalty);

  const kiln::vector<std::int64_t> found = find(x != 0);
  std::cout << "the features that matter:\n" << found << "\nand their weights:\n" << x[found] << '\n';
  // The penalty pulls each weight towards zero by about its own size.
  return found.to_host() == used.to_host() && max(abs(x - truth)) <= 2 * penalty ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "lasso: " << failure.what() << '\n';
  return 1;
}

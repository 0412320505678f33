// Heat spreads over a plate whose edges are held at zero. Each step is one kernel, over five shifted views.

#include <cmath>
#include <exception>
#include <iostream>
#include <numbers>

#include <kiln/core.hpp>

int main() try {
  constexpr int n = 254;  // interior points on a side
  constexpr int steps = 200;
  constexpr float rate = 0.2F;

  // A product of sines keeps its shape, and shrinks by a known factor at each step.
  constexpr double angle = 3 * std::numbers::pi / (n + 1);
  const kiln::vector<float> wave = sin(angle * (kiln::iota<float>(n) + 1));
  kiln::matrix<float> plate(n + 2, n + 2);
  kiln::matrix<float> next(n + 2, n + 2);
  plate.block(1, 1, n, n) = outer_prod(wave, wave);

  for (int step = 0; step < steps; ++step) {
    const auto shifted = [&plate](int down, int right) { return plate.block(1 + down, 1 + right, n, n); };
    next.block(1, 1, n, n) =
        (1 - 4 * rate) * shifted(0, 0) + rate * (shifted(-1, 0) + shifted(1, 0) + shifted(0, -1) + shifted(0, 1));
    swap(plate, next);
  }

  const double decay = std::pow(1 - 4 * rate * (1 - std::cos(angle)), steps);
  const float error = max(abs(plate.block(1, 1, n, n) - decay * outer_prod(wave, wave)));
  std::cout << "after " << steps << " steps the wave has shrunk to " << decay << " of its height" << '\n'
            << "largest error: " << error << '\n';
  // A step rounds each value, which is at most 1, no more than six times.
  return error <= steps * 6 * 0x1p-24F ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "stencil: " << failure.what() << '\n';
  return 1;
}

// A particle filter with systematic resampling, which follows a random walk. No step waits for the device.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <vector>

#include <kiln/kiln.hpp>

int main() try {
  constexpr std::size_t count = 20000;
  constexpr std::size_t steps = 30;
  const kiln::vector<float> path = cumsum(kiln::random_normal<float>(steps, 1));
  const kiln::vector<float> seen = path + kiln::random_normal<float>(steps, 2);

  kiln::vector<float> particles(count);
  kiln::vector<float> estimates(steps);
  for (std::size_t t = 0; t < steps; ++t) {
    particles += kiln::random_normal<float>(count, 100 + t);
    const kiln::vector<float> weights = softmax(-square(particles - seen[t]) / 2);
    estimates[t] = dot(weights, particles);
    const auto marks = (kiln::iota<float>(count) + 0.5) / count;
    // Rounding may leave the last running sum just below the last mark.
    particles = particles[min(searchsorted(cumsum(weights), marks), count - 1)];
  }

  // For this model Kalman's filter is exact.
  const std::vector<float> observed = seen.to_host();
  const std::vector<float> found = estimates.to_host();
  double state = 0;
  double spread = 0;
  double worst = 0;
  for (std::size_t t = 0; t < steps; ++t) {
    spread = (spread + 1) / (spread + 2);
    state += spread * (observed[t] - state);
    worst = std::fmax(worst, std::abs(found[t] - state));
  }
  std::cout << "the estimates are within " << worst << " of Kalman's\n";
  // That is five standard errors if a twentieth of the particles carry the weight.
  return worst <= 0.125 && all(isfinite(estimates)) ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "particle_filter: " << failure.what() << '\n';
  return 1;
}

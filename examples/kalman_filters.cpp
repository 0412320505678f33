// Follows many targets at once, with a Kalman filter for each, and checks the filters against the true tracks.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iostream>

#include <kiln/solvers.hpp>

int main() try {
  using kiln::matrix;
  constexpr std::size_t tracks = 10000;
  constexpr std::uint64_t steps = 30;
  constexpr float jolt = 0.1F;  // the deviation of a random change to each part of the state

  // A state is a position and a velocity in the plane. Only the position is measured, by a sensor of the track's own.
  const matrix<float> F{{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}}, H{{1, 0, 0, 0}, {0, 1, 0, 0}};
  const kiln::vector<float> blur = 0.5F + kiln::random_uniform<float>(tracks, 1);
  matrix<float> sensors(4, tracks);
  sensors.row(0) = sensors.row(3) = element_prod(blur, blur);

  // Each matrix holds a batch, side by side: a column for each track, or a block of columns.
  matrix<float> truth = kiln::random_normal<float>(4, tracks, 2), states(4, tracks), misfits(2, tracks);
  matrix<float> covariances(4, 4 * tracks), spreads(2, 2 * tracks), images(2, 4 * tracks);
  const auto x = batch(states, tracks), P = batch(covariances, tracks);
  const auto S = batch(spreads, tracks), HP = batch(images, tracks);
  const auto R = batch(matrix<float>(reshape(sensors, 2, 2 * tracks)), tracks);
  P = kiln::identity<float>(4);

  for (std::uint64_t step = 0; step < steps; ++step) {
    truth = prod(F, truth) + jolt * kiln::random_normal<float>(4, tracks, 100 + step);
    const matrix<float> measured =
        prod(H, truth) + element_prod(each_row(blur), kiln::random_normal<float>(2, tracks, 200 + step));

    // Predict.
    states = prod(F, states);
    P = prod(prod(F, P), trans(F)) + jolt * jolt * kiln::identity<float>(4);

    // Correct. The gain is the transpose of S^-1 H P.
    misfits = measured - prod(H, states);
    HP = prod(H, P);
    S = prod(HP, trans(H)) + R;
    const auto gain = trans(cholesky(S).solve(HP));
    x += prod(gain, batch(misfits, tracks));
    P -= prod(gain, HP);
  }

  // If P is the covariance of the error e, then e^T P^-1 e has a mean of 4 and a variance of 8.
  const matrix<float> errors = states - truth;
  matrix<float> weighted(4, tracks);
  batch(weighted, tracks) = solve(P, batch(errors, tracks));
  const double consistency = mean(col_sum(element_prod(errors, weighted)));
  std::cout << "device:         " << states.context().device().name() << "\ntracks:         " << tracks
            << "\nsensor error:   " << sqrt(mean(sensors.row(0)))
            << "\nposition error: " << norm_frobenius(prod(H, errors)) / std::sqrt(2.0 * tracks)
            << "\nconsistency:    " << consistency << " (4 is right)\n";
  if (std::abs(consistency - 4) <= 5 * std::sqrt(8.0 / tracks)) return 0;
  std::cerr << "kalman_filters: the result is wrong\n";
  return 1;
} catch (const std::exception& failure) {
  std::cerr << "kalman_filters: " << failure.what() << '\n';
  return 1;
}

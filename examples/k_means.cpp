// Lloyd's k-means, wholly on the device. Assigning every point to its nearest centre takes three kernels.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <vector>

#include <kiln/core.hpp>

int main() try {
  constexpr std::size_t count = 4000;
  constexpr std::size_t dimensions = 16;
  constexpr std::size_t clusters = 8;

  // Point i lies in a cloud around the true centre i % clusters. Rows are points.
  std::vector<std::int64_t> truth(count);
  for (std::size_t i = 0; i < count; ++i) truth[i] = static_cast<std::int64_t>(i % clusters);
  kiln::vector<std::int64_t> labels(truth);
  const auto membership = cast<float>(each_col(labels) == each_row(kiln::iota<std::int64_t>(clusters)));
  const kiln::matrix<float> true_centres = 10 * kiln::random_normal<float>(clusters, dimensions, 1);
  const kiln::matrix<float> points = prod(membership, true_centres) + kiln::random_normal<float>(count, dimensions, 2);

  labels.fill(0);
  kiln::matrix<float> centres = points.block(0, 0, clusters, dimensions);
  for (int round = 0; round < 3; ++round) {
    // The squared distances, less each point's own squared length, which does not change the winner.
    labels = row_argmin(each_row(row_sum(element_prod(centres, centres))) - 2 * prod(points, trans(centres)));
    // A kept expression reads its operands anew, so `membership` follows the labels.
    centres = element_div(prod(trans(membership), points), each_col(col_sum(membership)));
  }

  const bool all_found = labels.to_host() == truth;
  const float error = max(abs(centres - true_centres));
  std::cout << (all_found ? "every point is in its own cloud" : "some points are in the wrong cloud")
            << ", and the centres are within " << error << " of the true ones\n";
  // The mean of 500 points has a standard deviation of 0.045; this is five of them.
  return all_found && error <= 0.225F ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "k_means: " << failure.what() << '\n';
  return 1;
}

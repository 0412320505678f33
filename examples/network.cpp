// A two-layer network with a stable softmax, in five kernels. Biases and the ReLU run inside the products.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <exception>
#include <iostream>
#include <vector>

#include <kiln/core.hpp>

namespace {

using matrix = kiln::matrix<float, kiln::row_major>;

struct layer {
  matrix weights;
  kiln::vector<float> bias;

  /// One sample through the layer, in plain C++.
  std::vector<double> on_host(const std::vector<double>& input) const {
    const auto w = weights.map();
    const auto b = bias.map();
    std::vector<double> output(b.data(), b.data() + b.size());
    for (std::size_t i = 0; i < w.rows(); ++i) {
      for (std::size_t j = 0; j < w.cols(); ++j) output[j] += input[i] * w(i, j);
    }
    return output;
  }
};

/// The probability of each class, for each row of X.
matrix classify(const matrix& X, const layer& first, const layer& second) {
  const matrix hidden = max(prod(X, first.weights) + each_row(first.bias), 0);
  const matrix scores = prod(hidden, second.weights) + each_row(second.bias);
  const auto odds = exp(scores - each_col(row_max(scores)));
  return element_div(odds, each_col(row_sum(odds)));
}

std::vector<double> classify_on_host(const std::vector<double>& x, const layer& first, const layer& second) {
  std::vector<double> hidden = first.on_host(x);
  for (double& value : hidden) value = std::max(value, 0.0);
  std::vector<double> odds = second.on_host(hidden);
  double total = 0;
  for (double& value : odds) total += value = std::exp(value);
  for (double& value : odds) value /= total;
  return odds;
}

}  // namespace

int main() try {
  constexpr std::size_t samples = 200;
  constexpr std::size_t features = 64;
  constexpr std::size_t width = 96;
  constexpr std::size_t classes = 10;
  const auto normal = [](std::size_t rows, std::size_t cols, float scale, unsigned seed) {
    return matrix(scale * kiln::random_normal<float>(rows, cols, seed));
  };
  const matrix X = normal(samples, features, 1, 1);
  const layer first{normal(features, width, 0.15F, 2), kiln::random_uniform<float>(width, 3) + 0.5};
  // Scores near 100 would overflow a softmax that did not subtract their maximum.
  const layer second{normal(width, classes, 0.15F, 4), kiln::random_uniform<float>(classes, 5) + 100};

  const std::vector<float> probabilities = classify(X, first, second).to_host();

  const std::vector<float> inputs = X.to_host();
  // Scores near 100 are rounded to within 4e-6, and a probability moves by less than its scores do.
  constexpr double limit = 2e-5;
  std::size_t right = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const float* const x = &inputs[i * features];
    const std::vector<double> expected = classify_on_host({x, x + features}, first, second);
    for (std::size_t j = 0; j < classes; ++j) {
      if (std::abs(probabilities[i * classes + j] - expected[j]) <= limit) ++right;
    }
  }
  std::cout << right << " of " << probabilities.size() << " probabilities are within " << limit << " of the host's\n";
  return right == probabilities.size() ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "network: " << failure.what() << '\n';
  return 1;
}

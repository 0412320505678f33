// A bootstrap confidence interval for a mean. The resamples are gathered inside the reduction, and never stored.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>

#include <kiln/kiln.hpp>

int main() try {
  constexpr std::size_t count = 1000;
  constexpr std::size_t resamples = 2000;
  const kiln::vector<float> data = exp(0.5 * kiln::random_normal<float>(count, 1));

  const auto picks = cast<std::int32_t>(count * kiln::random_uniform<float>(count * resamples, 2));
  const kiln::vector<float> means = col_mean(reshape(data[picks], count, resamples));
  const float low = quantile(means, 0.025);
  const float high = quantile(means, 0.975);
  std::cout << "the mean is " << mean(data) << ", from " << low << " to " << high << " with 95% confidence\n";

  // So many points make the means nearly normal. The width's own error is about 2%.
  const float normal_width = 2 * 1.96F * stddev(data).value() / std::sqrt(float{count});
  return std::abs((high - low) / normal_width - 1) <= 0.1F && low < mean(data) && mean(data) < high ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "bootstrap: " << failure.what() << '\n';
  return 1;
}

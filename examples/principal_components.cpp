// Finds the directions in which a table's rows vary most, and checks them on the host.

#include <cmath>
#include <cstddef>
#include <iostream>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

#include <kiln/core.hpp>

#include "one_file.hpp"

namespace {

constexpr std::size_t most_components = 3;
/// Of the total variance: less than this counts as none, both as a component's share and as its error.
constexpr double negligible = 1e-10;

/// Unit noise, plus two hidden factors that all columns share.
kiln::matrix<double> generated_table() {
  const kiln::matrix<double> noise = kiln::random_normal<double>(2000, 8, 1);
  const kiln::matrix<double> loadings{{4, 4, 4, 4, 4, 4}, {2, 2, 2, -2, -2, -2}};
  return noise.block(0, 2, 2000, 6) + prod(noise.block(0, 0, 2000, 2), loadings);
}

/// The power method by squaring: the 2^50th power leaves one direction, however close the two largest eigenvalues are.
kiln::vector<double> dominant_direction(kiln::matrix<double> power) {
  kiln::matrix<double> scaled;
  for (int squarings = 0; squarings < 50; ++squarings) {
    scaled = power / trace(power);
    power = prod(scaled, trans(scaled));
  }
  const kiln::vector<double> longest = power.col(argmax(power.diag()));
  return longest / norm_2(longest);
}

/// |C v - variance v|, for the covariance C that the table's own numbers give.
double error_of(const kiln::matrix<double>& centred, const std::vector<double>& v, double variance) {
  const auto x = centred.map();
  std::vector<double> image(v.size());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    double score = 0;
    for (std::size_t j = 0; j < v.size(); ++j) score += x(i, j) * v[j];
    for (std::size_t j = 0; j < v.size(); ++j) image[j] += x(i, j) * score / static_cast<double>(x.rows() - 1);
  }
  double error = 0;
  for (std::size_t j = 0; j < v.size(); ++j) error = std::hypot(error, image[j] - variance * v[j]);
  return error;
}

bool analyse(const std::optional<kiln::matrix<double>>& given) {
  kiln::matrix<double> X = given ? *given : generated_table();
  if (X.rows() < 2 || X.cols() == 0) throw std::invalid_argument("the table needs at least two rows");
  X -= each_row(col_mean(X));
  kiln::matrix<double> covariance = prod(trans(X), X) / (X.rows() - 1);
  const double total = trace(covariance);
  if (!std::isfinite(total))
    throw std::invalid_argument("the table has a NaN or an infinity, or its variance overflows");
  std::cout << "device:   " << X.context().device().name() << "\ndata:     " << X.rows() << " rows, " << X.cols()
            << " columns\nvariance: " << total << '\n';

  bool is_right = true;
  for (std::size_t k = 1; k <= most_components && trace(covariance).value() > negligible * total; ++k) {
    const kiln::vector<double> direction = dominant_direction(covariance);
    const double variance = dot(direction, prod(covariance, direction));
    covariance -= variance * outer_prod(direction, direction);

    const std::vector<double> v = direction.to_host();
    const double error = error_of(X, v, variance) / total;
    is_right = is_right && error <= negligible &&
               std::abs(std::inner_product(v.begin(), v.end(), v.begin(), -1.0)) <= negligible;
    std::cout << "component " << k << ": variance " << variance << " (" << 100 * variance / total << "%), error "
              << error << "\n ";
    for (const double weight : v) std::cout << ' ' << weight;
    std::cout << '\n';
  }
  return is_right;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_on_one_file(
      argc, argv, "principal_components",
      "Prints the first three principal components of a table that has a row for each observation.", analyse);
}

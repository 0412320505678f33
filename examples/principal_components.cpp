// Finds the directions in which a table's rows vary most, and checks them on the host.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

#include <kiln/spectra.hpp>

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
  const double total = sum(element_prod(X, X)) / (X.rows() - 1);
  if (!std::isfinite(total))
    throw std::invalid_argument("the table has a NaN or an infinity, or its variance overflows");
  std::cout << "device:   " << X.context().device().name() << "\ndata:     " << X.rows() << " rows, " << X.cols()
            << " columns\nvariance: " << total << '\n';

  // With X = U diag(s) V', the directions are the columns of V. The covariance is never formed, which would square the
  // ratio of the largest component to the smallest.
  const auto [U, s, V] = svd(X);
  const std::vector<double> variances = (element_prod(s, s) / (X.rows() - 1)).to_host();

  bool is_right = true;
  for (std::size_t k = 1; k <= std::min(most_components, s.size()) && variances[k - 1] > negligible * total; ++k) {
    const double variance = variances[k - 1];
    // A direction has no sign of its own, so its largest weight is made positive.
    std::vector<double> v = V.col(k - 1).to_host();
    const double sign = std::copysign(1.0, v[argmax(abs(V.col(k - 1)))]);
    for (double& weight : v) weight *= sign;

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

// Fits a linear model to a table by Householder QR, and checks the fit on the host.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include <kiln/core.hpp>
#include <kiln/solvers.hpp>

#include "one_file.hpp"

namespace {

/// Column j has the coefficient j + 1, and the intercept is 10.
kiln::matrix<double> generated_table() {
  constexpr int rows = 2000;
  constexpr int features = 5;
  kiln::matrix<double> table = kiln::random_normal<double>(rows, features + 1, 1);
  const kiln::vector<double> slopes{1, 2, 3, 4, 5};
  table.col(features) = 10 + prod(table.block(0, 0, rows, features), slopes) + 0.1 * table.col(features);
  return table;
}

/// At the best fit, the residual is perpendicular to every column of A. Prints how far it is from that.
bool check(const kiln::matrix<double>& A, const std::vector<double>& y, const std::vector<double>& x) {
  const auto a = A.map();
  std::vector<long double> residual(y.begin(), y.end());
  long double residual_squares = 0;
  long double term_squares = 0;
  for (std::size_t i = 0; i < a.rows(); ++i) {
    long double terms = std::abs(y[i]);
    for (std::size_t j = 0; j < a.cols(); ++j) {
      residual[i] -= static_cast<long double>(a(i, j)) * x[j];
      terms += std::abs(a(i, j) * x[j]);
    }
    residual_squares += residual[i] * residual[i];
    term_squares += terms * terms;
  }
  long double error = 0;
  for (std::size_t j = 0; j < a.cols(); ++j) {
    long double along = 0;
    long double squares = 0;
    for (std::size_t i = 0; i < a.rows(); ++i) {
      along += a(i, j) * residual[i];
      squares += static_cast<long double>(a(i, j)) * a(i, j);
    }
    if (along != 0) error += std::abs(along) / std::sqrt(squares * term_squares);
  }
  const double limit = 30 * static_cast<double>(a.cols()) * std::sqrt(static_cast<double>(a.rows())) *
                       std::numeric_limits<double>::epsilon();
  std::cout << "residual:  " << std::sqrt(residual_squares / static_cast<long double>(a.rows()))
            << " (root mean square)\n"
            << "check:     " << error << " from the normal equations (limit " << limit << ")\n";
  return error <= limit;
}

bool fit(const std::optional<kiln::matrix<double>>& given) {
  kiln::matrix<double> A = given ? *given : generated_table();
  if (A.cols() == 0 || A.rows() < A.cols())
    throw std::invalid_argument("the table needs at least as many rows as columns");

  // The last column is the one to explain. Ones take its place, for the intercept.
  const std::size_t last = A.cols() - 1;
  const kiln::vector<double> y = A.col(last);
  const std::vector<double> targets = y.to_host();
  if (!std::all_of(targets.begin(), targets.end(), [](double value) { return std::isfinite(value); }))
    throw std::invalid_argument("the last column has a NaN or an infinity");
  A.col(last).fill(1);
  const std::vector<double> x = lstsq(A, y).to_host();

  std::cout << "device:    " << A.context().device().name() << "\ndata:      " << A.rows() << " rows\n";
  for (std::size_t j = 0; j < last; ++j) std::cout << "column " << j << ":  " << x[j] << '\n';
  std::cout << "intercept: " << x[last] << '\n';
  return check(A, targets, x);
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_on_one_file(argc, argv, "least_squares",
                                  "Fits a table's last column as a constant plus a multiple of each other column.",
                                  fit);
}

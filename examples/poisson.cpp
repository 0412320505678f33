// Poisson's equation in a cube, by conjugate gradients with and without algebraic multigrid.
//
//   poisson [points along an edge]

#include <chrono>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>

#include <kiln/kiln.hpp>

namespace {

/// Minus the Laplacian, by second differences, with zeros on the faces. The entries are made on the device.
kiln::sparse_matrix<double> laplacian(std::int64_t side) {
  const std::int64_t n = side * side * side;
  const auto point = kiln::iota<std::int64_t>(n);
  kiln::sparse_matrix<double> A = 6 * kiln::sparse_matrix<double>::identity(n);
  for (const std::int64_t step : {std::int64_t{1}, side, side * side}) {
    const kiln::vector<std::int64_t> from = find(point / step % side < side - 1);
    const kiln::sparse_matrix<double> links(n, n, from, from + step, kiln::constant<double>(from.size(), 1));
    A -= links + trans(links);
  }
  return A;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string word = argc > 1 ? argv[1] : "40";
  if (argc > 2 || word.empty() || word.size() > 3 || word.find_first_not_of("0123456789") != std::string::npos) {
    std::cerr << "usage: poisson [points along an edge, up to 999]\n";
    return 2;
  }
  const kiln::sparse_matrix<double> A = laplacian(std::stoi(word));
  const kiln::vector<double> truth = kiln::random_uniform<double>(A.rows(), 1);
  const kiln::vector<double> b = prod(A, truth);
  std::cout << A.rows() << " unknowns and " << A.nonzeros() << " entries on " << A.context().device().name() << '\n';

  bool is_right = true;
  const auto report = [&](const char* name, const auto& solve) {
    solve();  // builds the kernels
    const auto start = std::chrono::steady_clock::now();
    const kiln::iteration_result<double> result = solve();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::cout << name << ": " << result.reason << " after " << result.iterations << " steps and " << time.count()
              << " s\n";
    // The condition number is below the square of the edge.
    is_right = is_right && result.converged &&
               norm_2(result.x - truth) <= 1e-8 * std::stod(word) * std::stod(word) * norm_2(truth);
  };
  report("plain", [&] { return conjugate_gradient(A, b, {.tolerance = 1e-8}); });
  report("multigrid, with its set-up", [&] { return conjugate_gradient(A, b, {.tolerance = 1e-8}, amg(A)); });
  return is_right ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "poisson: " << failure.what() << '\n';
  return 1;
}

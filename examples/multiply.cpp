// Multiplies two matrices on the device, times the product, and checks it on the host.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <exception>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include <kiln/core.hpp>
#include <kiln/files.hpp>

namespace {

constexpr const char* usage = R"(usage: multiply [A.mtx B.mtx [C.mtx]]

Computes C = A B in double precision, checks it on the host, and saves it if C is named.
The files may be .mtx, .npy, .csv, .tsv or .txt. With no files, it multiplies random float matrices.
KILN_DEVICE chooses the device: gpu, cpu, an index, or part of a name.
)";

struct verdict {
  std::size_t checked = 0;
  long double error = 0;  ///< the largest, relative to its element of |A| |B|
  long double limit = 0;
};

/// Recomputes every element of a small product in extended precision, and an even spread of those of a large one.
template <class T>
verdict check(const kiln::matrix<T>& A, const kiln::matrix<T>& B, const kiln::matrix<T>& C) {
  using limits = std::numeric_limits<T>;
  const std::vector<T> a = A.to_host();
  const std::vector<T> b = B.to_host();
  const std::vector<T> c = C.to_host();
  const std::size_t rows = A.rows();
  const std::size_t depth = A.cols();
  // A step that shares no factor with the height visits every row.
  std::size_t step = 1 + c.size() * depth / 30'000'000;
  while (rows != 0 && std::gcd(step, rows) != 1) ++step;

  // The classical bound on a sum of `depth` products, with one more rounding for this check's own.
  verdict found{.limit = static_cast<long double>(depth + 1) * limits::epsilon() / 2};
  for (std::size_t n = 0; n < c.size(); n += step) {
    long double sum = 0;
    long double scale = limits::min();  // allows for underflow
    for (std::size_t k = 0; k < depth; ++k) {
      const long double term = static_cast<long double>(a[k * rows + n % rows]) * b[n / rows * depth + k];
      sum += term;
      scale += std::abs(term);
    }
    ++found.checked;
    const bool may_not_be_finite = !(scale <= limits::max());
    if (may_not_be_finite && !std::isfinite(c[n])) continue;
    const long double error = std::abs(c[n] - sum) / scale;
    found.error = std::isnan(error) ? HUGE_VALL : std::max(found.error, error);
  }
  return found;
}

/// Prints a report, and returns whether the product is right.
template <class T>
bool multiply(const kiln::matrix<T>& A, const kiln::matrix<T>& B, kiln::matrix<T>& C, const char* type) {
  const kiln::context& context = kiln::default_context();
  const kiln::explanation plan = explain(lazy(C) = prod(A, B));

  C = prod(A, B);
  context.finish();
  double seconds = HUGE_VAL;
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    C = prod(A, B);
    context.finish();
    seconds = std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  const verdict found = check(A, B, C);

  std::cout.precision(4);
  std::cout << "device:  " << plan.device << '\n'
            << "product: " << A.rows() << 'x' << A.cols() << " by " << B.rows() << 'x' << B.cols() << ", " << type
            << '\n';
  if (!plan.kernels.empty()) {
    std::cout << "profile: " << plan.kernels.front().profile << "\nfrom:    " << plan.kernels.front().origin << '\n';
  }
  std::cout << "time:    " << seconds * 1e3 << " ms, the best of 3 warm runs\n"
            << "speed:   " << 2e-9 * static_cast<double>(C.size() * A.cols()) / seconds << " GFLOP/s\n"
            << "error:   " << found.error << " of |A||B| (limit " << found.limit << "), over " << found.checked
            << " of " << C.size() << " elements\n";
  if (found.error > found.limit) std::cerr << "multiply: the result is wrong\n";
  return found.error <= found.limit;
}

bool multiply_generated() {
  const int side = kiln::default_context().device().is_gpu() ? 4096 : 1024;
  const kiln::matrix<float> A = kiln::random_normal<float>(side, side, 1);
  const kiln::matrix<float> B = kiln::random_normal<float>(side, side, 2);
  kiln::matrix<float> C;
  return multiply(A, B, C, "float");
}

bool multiply_files(const std::vector<std::string>& paths) {
  const auto A = kiln::load<kiln::matrix<double>>(paths[0]);
  const auto B = kiln::load<kiln::matrix<double>>(paths[1]);
  kiln::matrix<double> C;
  if (!multiply(A, B, C, "double")) return false;
  if (paths.size() == 3) {
    kiln::save(paths[2], C);
    std::cout << "saved:   " << paths[2] << '\n';
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> paths(argv + 1, argv + argc);
  for (const std::string& word : paths) {
    if (word == "--help" || word == "-h") {
      std::cout << usage;
      return 0;
    }
    if (word.starts_with('-')) {
      std::cerr << "multiply: there is no option " << word << "\n\n" << usage;
      return 2;
    }
  }
  if (paths.size() == 1 || paths.size() > 3) {
    std::cerr << "multiply: give two files to multiply, and perhaps a third for the result\n\n" << usage;
    return 2;
  }
  return (paths.empty() ? multiply_generated() : multiply_files(paths)) ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "multiply: " << failure.what() << '\n';
  return 1;
}

// Rearranging, indexing, scans, order, statistics and the user's own functions.

#include <algorithm>
#include <numeric>
#include <vector>

#include "gives.hpp"

namespace api_names {

void parts_of_expressions(const grid& A, const doubles& x) {
  gives<grid>(eval((A + A).block(0, 0, 1, 1)), grid(2, 3, 0.5));
  gives<doubles>(eval((A + A).row(0)), eval((A + A).col(0)), eval(prod(A, A).diag()), eval((x + x).slice(0, 1)));
  gives<std::size_t>((A + A).rows(), (A + A).cols(), (x + x).size());
  gives<std::vector<double>>((x + x).to_host());
}

void rearranging(grid& A, const doubles& x) {
  gives<grid>(grid(reshape(x, 2, -1)), grid(reshape(A, 1, 1, kiln::row_major{})), grid(tile(A, 2, 2)), grid(kron(A, A)),
              grid(hstack(A, x)), grid(vstack(A, x, x)), grid(diag_matrix(x)), grid(upper(A, 1) + lower(A, -1)));
  gives<doubles>(eval(tile(x, 2)), eval(reverse(x)), eval(diff(x)), eval(concatenate(x, x)),
                 eval(kiln::linspace<double>(0, 1, 5)));
  flatten(A) = x;
  A.diag() = 1;
}

void indexing(grid& A, doubles& x, const indices& p) {
  x[p] = x[p];
  const kiln::picked chosen = x[p];
  chosen += 1;
  take_rows(A, p) -= take_cols(A, p);
  gives<indices>(find(x > 0), argsort(x), searchsorted(x, x, kiln::among_equals::last));
}

void statistics(const grid& A, const doubles& x, const complexes& z, const indices& p) {
  gives<doubles>(
      sort(x), unique(x), row_median(A), col_median(A), row_quantile(A, 0.1), col_quantile(A, 0.1),
      eval(cumsum(x) + cumprod(x) + softmax(x)), eval(row_variance(A) + col_variance(A, 1)),
      eval(row_stddev(A) + col_stddev(A)), eval(row_logsumexp(A) + col_logsumexp(A)),
      eval(row_norm_1(A) + row_norm_2(A) + row_norm_inf(A) + col_norm_1(A) + col_norm_2(A) + col_norm_inf(A)),
      eval(sign(x) + clamp(x, 0, 1) + square(x) + sigmoid(x) + abs2(z)));
  gives<grid>(grid(row_sort(A) + col_sort(A) + row_argsort(A) + col_argsort(A)), grid(covariance(A)),
              grid(row_cumsum(A) + col_cumsum(A) + row_cumprod(A) + col_cumprod(A) + row_softmax(A) + col_softmax(A)));
  gives<double>(median(x).value(), quantile(x, 0.1).value(), variance(x).value(), stddev(x, 1).value(),
                logsumexp(x).value(), sum(z).real(), sum(z).imag());
  gives<complexes>(eval(polar(x, x)));
  gives<indices>(eval(p % 2));
  gives<bool>(all(row_any(A > 0) && row_all(A > 0) && col_any(A > 0) && col_all(A > 0) && isclose(x, x)).value(),
              allclose(x, x).value());
  const kiln::device_function<double(double, double)> own("own", "double own(double x, double y) { return x + y; }");
  gives<doubles>(eval(own(x, 1)));
}

/// The new names leave the standard library's alone.
void beside_the_standard_library(std::vector<double>& values, std::vector<kiln::half>& halves) {
  using namespace kiln;
  using namespace std;
  sort(values.begin(), values.end());
  sort(halves.begin(), halves.end());
  reverse(halves.begin(), halves.end());
  values.erase(unique(values.begin(), values.end()), find(values.begin(), values.end(), clamp(0.5, 0.0, 1.0)));
  gives<std::complex<double>>(polar(1.0, 2.0));
}

}  // namespace api_names

#include "support/reference.hpp"

#include <cstdlib>
#include <sstream>

namespace kiln::test {
namespace {

/// KILN_TEST_ACCURACY=strict or fast runs the tests with the default context in that mode.
const bool mode_is_set = [] {
  const char* const name = std::getenv("KILN_TEST_ACCURACY");
  const std::string mode = name == nullptr ? "" : name;
  if (mode == "strict" || mode == "fast")
    default_context().set_accuracy(mode == "fast" ? accuracy::fast : accuracy::strict);
  return true;
}();

}  // namespace

dense product(const dense& a, const dense& b) {
  dense result{a.rows, b.cols};
  const dense rows = transposed(a);
  for (std::size_t j = 0; j < b.cols; ++j) {
    for (std::size_t i = 0; i < a.rows; ++i) {
      long double re = 0;
      long double im = 0;
      for (std::size_t k = 0; k < a.cols; ++k) {
        const wide& x = rows(k, i);
        const wide& y = b(k, j);
        re += x.real() * y.real();
        // Real values stay real, so that an infinity makes no NaN of a zero imaginary part.
        if (x.imag() == 0 && y.imag() == 0) continue;
        re -= x.imag() * y.imag();
        im += x.real() * y.imag() + x.imag() * y.real();
      }
      result(i, j) = {re, im};
    }
  }
  return result;
}

std::string first_difference(const dense& actual, const dense& expected, const dense& bound) {
  std::ostringstream words;
  words.precision(18);
  if (actual.rows != expected.rows || actual.cols != expected.cols) {
    words << "the shape is " << actual.rows << "x" << actual.cols << ", not " << expected.rows << "x" << expected.cols;
    return words.str();
  }
  const auto gap = [](long double a, long double b) { return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : a - b; };
  for (std::size_t n = 0; n < actual.values.size(); ++n) {
    const wide got = actual.values[n];
    const wide wanted = expected.values[n];
    const long double distance = std::hypot(gap(got.real(), wanted.real()), gap(got.imag(), wanted.imag()));
    if (distance == 0 || (std::isfinite(distance) && distance <= bound.values[n].real())) continue;
    words << "(" << n % actual.rows << ", " << n / actual.rows << ") of " << actual.rows << "x" << actual.cols << " is "
          << got << ", not " << wanted << " within " << bound.values[n].real();
    break;
  }
  return words.str();
}

std::string first_difference(const dense& actual, const dense& expected, long double bound) {
  return first_difference(actual, expected,
                          {expected.rows, expected.cols, std::vector<wide>(expected.values.size(), bound)});
}

}  // namespace kiln::test

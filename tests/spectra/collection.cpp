#include <filesystem>
#include <fstream>

#include <kiln/files.hpp>

#include "hard_matrices.hpp"

namespace kiln::test::collection_tests {

template <class T>
void check_sample(const dense& given, const spectrum& expected, bool is_bidiagonal) {
  const std::size_t n = given.rows;
  const dense q = random_basis<T>(n, n, 1), mixed = product(q, product(given, adjoint(q)));
  for (const dense& each : {given, is_bidiagonal ? mixed : hermitian_from(mixed)}) {
    const dense a = as_stored<T>(each);
    dense values;
    if (is_bidiagonal) {
      const auto [U, s, V] = svd(on_device<T>(a));
      check_singular_system(a, on_host(U), values = on_host(s), on_host(V), roundoff<T>);
    } else {
      const auto [found, vectors] = eigh(on_device<T>(a));
      check_eigensystem(a, values = on_host(found), on_host(vectors), roundoff<T>);
    }
    CHECK(first_difference(values, column_of(expected), threshold * n * roundoff<T> * one_norm(given)).empty());
  }
}

TEST_CASE("the hard tridiagonal and bidiagonal matrices of STCollection decompose", "[.][optional]") {
  const std::filesystem::path folder = std::filesystem::path(KILN_SAMPLE_DIR).parent_path() / "spectra";
  if (!std::filesystem::is_directory(folder)) {
    WARN("skipped: there is no folder " << folder);
    SUCCEED();
    return;
  }
  for (std::filesystem::path file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() != ".mtx") continue;
    CAPTURE(file);
    const dense a = on_host(load<matrix<double>>(file.string()));
    spectrum expected;
    std::ifstream listed(file.replace_extension(".txt"));
    for (long double value = 0; listed >> value;) expected.push_back(value);
    check_sample<double>(a, expected, file.filename().string().starts_with("B_"));
    check_sample<complex_float>(a, expected, file.filename().string().starts_with("B_"));
  }
}

}  // namespace kiln::test::collection_tests

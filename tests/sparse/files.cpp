#include <filesystem>
#include <fstream>
#include <sstream>

#include "entries.hpp"

namespace kiln::test::file_tests {

template <class T = double>
sparse_matrix<T> read(const std::string& text) {
  const scratch_folder folder;
  return load<sparse_matrix<T>>(folder.write("a.mtx", "%%MatrixMarket matrix " + text));
}

TEST_CASE("a sparse file gives its entries, with their mirrors and repeats") {
  CHECK(holds_exactly(read("coordinate real general\n2 2000000000 4\n2 2000000000 1\n1 1 0\n2 3 2\n2 3 5\n"),
                      {{{0, 0}, 0}, {{1, 2}, 7}, {{1, 1999999999}, 1}}));
  CHECK(holds_exactly(read("coordinate pattern symmetric\n3 3 3\n2 1\n1 3\n2 2\n"),
                      {{{0, 1}, 1}, {{0, 2}, 1}, {{1, 0}, 1}, {{1, 1}, 1}, {{2, 0}, 1}}));
  CHECK(holds_exactly(read("array integer skew-symmetric\n3 3\n4\n0\n0\n"), {{{0, 1}, -4}, {{1, 0}, 4}}));
  CHECK(holds_exactly(read<complex_float>("coordinate complex hermitian\n2 2 1\n2 1 1 2\n"),
                      {{{0, 1}, {1, -2}}, {{1, 0}, {1, 2}}}));
  CHECK(read("coordinate real general\n5 4 0\n").cols() == 4);
}

TEST_CASE("a bad sparse file names its line") {
  const auto refuses = [](const std::string& words, const std::string& text) {
    return throws_with<io_error>(words, [&] { read(text); });
  };
  CHECK(refuses("line 4: the column index", "coordinate real general\n2 2 2\n1 1 1\n1 3 1\n"));
  CHECK(refuses("line 4: the symmetry already gave", "coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"));
  CHECK(refuses("line 4: the sum of this entry's repeats", "coordinate real general\n2 2 2\n2 1 1e308\n2 1 1e308\n"));
  CHECK(refuses("line 2: a sparse matrix has fewer than 2^31", "coordinate real general\n2147483648 2 0\n"));
  CHECK(refuses("truncated", "coordinate real general\n2 2 1000000000\n1 1 1\n"));
  CHECK(refuses("complex", "coordinate complex general\n1 1 1\n1 1 1 1\n"));
  CHECK(throws_with<io_error>(".mtx", [] { save("a.csv", sparse_matrix<double>()); }));
}

TEST_CASE("a saved sparse matrix comes back to the bit") {
  auto given = with_lengths<double>(40, 1000000, [](std::size_t i) { return i % 3; });
  given.values = random_values<double>(given.values.size(), 1);
  given.add(7, 0, 5e-324);
  given.add(8, 0, infinity);
  const scratch_folder folder;
  save(folder.path() / "a.mtx", given.on());
  const auto back = load<sparse_matrix<double>>(folder.path() / "a.mtx");
  CHECK((back.rows() == 40 && back.cols() == 1000000 && holds_exactly(back, map_of(given))));
}

TEST_CASE("public matrices give SciPy's products, and each solves or says why not", "[optional]") {
  const std::filesystem::path folder = std::filesystem::path(KILN_SAMPLE_DIR).parent_path() / "sparse";
  std::ifstream table(folder / "expected.tsv");
  std::string line;
  if (!std::getline(table, line)) {
    WARN("skipped: there is no " << folder);
    SUCCEED();
    return;
  }
  while (std::getline(table, line)) {
    std::string name;
    std::size_t rows = 0, cols = 0, stored = 0;
    double length = 0;
    std::istringstream(line) >> name >> rows >> cols >> stored >> length;
    CAPTURE(name);
    const auto A = load<sparse_matrix<complex_double>>(folder / name);
    REQUIRE((A.rows() == rows && A.cols() == cols && A.nonzeros() == stored));
    const vector<complex_double> b =
        prod(A, vector<complex_double>(1 + iota<double>(cols) / static_cast<double>(cols)));
    CHECK(std::abs(length_of(on_host(b)) - length) <= stored * roundoff<double> * length);
    if (rows != cols) continue;
    if (name == "west0479.mtx" || name == "Erdos971.mtx") {
      CHECK(throws_with<numerical_error>("zero pivot", [&] { ilu0(A); }));
      CHECK(gmres(A, b, {.restart = rows}).converged);
    } else {
      CHECK(gmres(A, b, {.restart = 200}, ilu0(A)).converged);
    }
  }
}

}  // namespace kiln::test::file_tests

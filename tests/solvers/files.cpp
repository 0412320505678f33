#include <filesystem>
#include <string>
#include <vector>

#include <kiln/files.hpp>

#include "fuzz/scratch_folder.hpp"
#include "problems.hpp"

namespace kiln::test::files_tests {

TEMPLATE_TEST_CASE("arrays come back from every format as they were saved", "", double, complex_float) {
  const scratch_folder folder;
  const std::filesystem::path path = folder.path() / GENERATE("a.mtx", "a.npy", "a.csv", "a.tsv", "a.txt");
  CAPTURE(path);
  const matrix<TestType> A = random_matrix<TestType>(5, 3, 1);
  save(path, A);
  CHECK(load<matrix<TestType>>(path).to_host() == A.to_host());
  const auto by_rows = load<matrix<TestType, row_major>>(path);
  CHECK(first_difference(on_host(by_rows), on_host(A)).empty());
  save(path, by_rows);
  CHECK(load<matrix<TestType>>(path).to_host() == A.to_host());
  CHECK(contains(message_of<io_error>([&] { load<vector<TestType>>(path); }), "5x3"));

  const vector<TestType> x = random_vector<TestType>(7, 2);
  save(path, x);
  CHECK(load<vector<TestType>>(path).to_host() == x.to_host());
}

TEST_CASE("views and expressions are saved as their values") {
  const scratch_folder folder;
  const matrix<double> A{{1, 2, 3}, {4, 5, 6}};
  save(folder.path() / "view.csv", A.block(0, 1, 2, 2));
  CHECK(folder.read("view.csv") == "2,3\n5,6\n");
  save(folder.path() / "expression.csv", 2 * A.col(1));
  CHECK(folder.read("expression.csv") == "4\n10\n");
}

TEST_CASE("load takes options and a context") {
  const scratch_folder folder;
  const context other(default_context().device());
  const auto x = load<vector<double>>(folder.write("a.csv", "1,5\n2,25\n"), {.decimal = ','}, other);
  CHECK(x.to_host() == std::vector<double>{1.5, 2.25});
  CHECK(x.context() == other);
}

TEST_CASE("a matrix that the device could not hold is refused before it is made") {
  const scratch_folder folder;
  const auto path = folder.write("a.mtx", "%%MatrixMarket matrix coordinate real general\n9000000 9000000 1\n1 1 1\n");
  CHECK(contains(message_of<io_error>([&] { load<matrix<double>>(path); }), "9000000"));
}

}  // namespace kiln::test::files_tests

#include <cstdint>
#include <filesystem>
#include <limits>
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

TEST_CASE("columns are saved under names, and loaded by them") {
  const scratch_folder folder;
  const auto path = folder.path() / "a.csv";
  const matrix<double> A{{1, 2}, {3, 4}};
  save(path, A, {.header = {"t", "x"}});
  CHECK(column_names(path) == std::vector<std::string>{"t", "x"});
  CHECK(load<matrix<double>>(path, {.columns = {"x", 0}}).to_host() == std::vector<double>{2, 4, 1, 3});
  CHECK(load<vector<std::int32_t>>(path, {.columns = {"x"}}).to_host() == std::vector<std::int32_t>{2, 4});
  CHECK(contains(message_of<io_error>([&] { save(path, A.row(0), {.header = {"t", "x"}}); }), "has 1 column"));
  CHECK(folder.read("a.csv") == "t,x\n1,2\n3,4\n");
}

TEST_CASE("an archive gives back its arrays and numbers") {
  const scratch_folder folder;
  const auto path = folder.path() / "run.npz";
  const matrix<double> A{{1, 2, 3}, {4, 5, 6}};
  const vector<complex_float> psi = random_vector<complex_float>(7, 2);
  const scalar<float> t = 0.25F;
  constexpr std::uint64_t seed = std::numeric_limits<std::uint64_t>::max();
  save(path, named("A", A), named("psi", psi), named("part", A.block(0, 1, 2, 2)), named("twice", 2 * A.col(1)),
       named("none", vector<float>(0)), named("t", t), named("sum", sum(A)), named("corner", A(1, 2)),
       named("step", -12), named("seed", seed), named("done", true), named("z", complex_float(1, 2)));
  CHECK(array_names(path).size() == 12);
  CHECK(load<matrix<double>>(path, "A").to_host() == A.to_host());
  CHECK(load<matrix<float, row_major>>(path, "part").to_host() == std::vector<float>{2, 3, 5, 6});
  CHECK(load<vector<complex_float>>(path, "psi").to_host() == psi.to_host());
  CHECK(load<vector<double>>(path, "twice").to_host() == std::vector<double>{4, 10});
  CHECK(load<vector<float>>(path, "none").size() == 0);
  CHECK(load<double>(path, "t") == 0.25);
  CHECK(load<scalar<double>>(path, "sum").value() == 21);
  CHECK(load<short>(path, "corner") == 6);
  CHECK(load<std::int64_t>(path, "step") == -12);
  CHECK(load<std::uint64_t>(path, "seed") == seed);
  CHECK(load<bool>(path, "done"));
  CHECK(load<complex_float>(path, "z") == complex_float(1, 2));

  CHECK(contains(message_of<io_error>([&] { load<double>(path, "A"); }), "2 x 3, and not a single number"));
  CHECK(contains(message_of<io_error>([&] { load<int>(path, "t"); }), "not a whole number"));
  CHECK(contains(message_of<io_error>([&] { load<unsigned>(path, "step"); }), "-12 does not fit"));
  CHECK(contains(message_of<io_error>([&] { load<long long>(path, "seed"); }), "18446744073709551615"));
  CHECK(contains(message_of<io_error>([&] { load<matrix<double>>(path); }), "by its name"));
  CHECK(contains(message_of<io_error>([&] { save(path, A); }), "needs a name"));
  CHECK(contains(message_of<io_error>([&] { save(folder.path() / "a.npy", named("A", A)); }), "only a .npz file"));

  save(path, std::vector{named("b", 1), named("a", A)});
  CHECK(array_names(path) == std::vector<std::string>{"b", "a"});
}

}  // namespace kiln::test::files_tests

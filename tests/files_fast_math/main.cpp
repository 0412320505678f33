// Built with -ffast-math, under which a compiler assumes that there is no NaN, infinity or negative zero, and the
// processor takes subnormal numbers for zero. Files hold all of them. Values are compared by their bits.

#include <bit>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include <kiln/io/matrix_file.hpp>

#include "fuzz/scratch_folder.hpp"

namespace {

using kiln::io::read_matrix;
using kiln::io::write_matrix;

class file_checks {
 public:
  int failures() const { return failures_; }

  template <class T>
  void refused(const std::string& name, const std::string& bytes, const std::string& cause,
               const kiln::text_options& options = {}) {
    std::string message;
    try {
      read_matrix<T>(folder_.write(name, bytes), {.text = options});
    } catch (const kiln::io_error& failure) {
      message = failure.what();
    }
    expect(message.find(cause) != std::string::npos, cause, message);
  }

  /// The bytes of the file `to`, saved from floats that were read from the file `from`.
  std::string converted(const std::string& from, const std::string& bytes, const std::string& to) const {
    write_matrix(folder_.path() / to, read_matrix<float>(folder_.write(from, bytes), {}), false);
    return folder_.read(to);
  }

  void reads_as(const std::string& name, const std::string& bytes, const std::string& expected) {
    const std::string text = converted(name, bytes, "saved.csv");
    expect(text == expected, expected, text);
  }

 private:
  void expect(bool holds, const std::string& expected, const std::string& found) {
    if (holds) return;
    std::printf("expected \"%s\", but found \"%s\"\n", expected.c_str(), found.c_str());
    ++failures_;
  }

  kiln::test::scratch_folder folder_;
  int failures_ = 0;
};

std::string npy_of_doubles(const std::vector<std::uint64_t>& bits) {
  return kiln::io::npy::format_header({'f', 8}, 2, 1, bits.size(), true)
      .append(reinterpret_cast<const char*>(bits.data()), 8 * bits.size());
}

}  // namespace

int main() try {
  constexpr std::uint64_t nan = 0x7ff8000000000000;
  constexpr std::uint64_t infinity = 0x7ff0000000000000;
  constexpr std::uint64_t minus_zero = 0x8000000000000000;
  constexpr std::uint64_t least_float = 0x36a0000000000000;
  constexpr std::uint64_t beyond_float = 0x7e37e43c8800759c;
  const std::string coordinates = "%%MatrixMarket matrix coordinate real ";
  file_checks check;

  check.reads_as("a.csv", "nan,inf,-inf,-0,-0.0,-1e-60,1e-45,0.3\n", "nan,inf,-inf,-0,-0,-0,1e-45,0.3\n");
  check.reads_as("a.npy", npy_of_doubles({nan, infinity, minus_zero, least_float}), "nan,inf,-0,1e-45\n");
  check.reads_as("a.mtx", coordinates + "general\n1 3 6\n1 1 nan\n1 1 1\n1 2 inf\n1 2 1\n1 3 1e-45\n1 3 1e-45\n",
                 "nan,inf,3e-45\n");

  check.refused<std::int32_t>("a.npy", npy_of_doubles({nan}), "is not a whole number");
  check.refused<std::int32_t>("a.npy", npy_of_doubles({infinity}), "is not a whole number");
  check.refused<std::int32_t>("a.npy", npy_of_doubles({1}), "is not a whole number");
  check.refused<float>("a.npy", npy_of_doubles({beyond_float}), "is out of range");
  const volatile std::uint64_t hidden_nan = nan;
  check.refused<std::int32_t>("a.csv", "1,NA\n", "is not a whole number",
                              {.missing = std::bit_cast<double>(std::uint64_t{hidden_nan})});
  check.refused<float>("a.mtx", coordinates + "general\n1 1 2\n1 1 3e38\n1 1 3e38\n", "is out of range");
  check.refused<float>("a.mtx", coordinates + "skew-symmetric\n1 1 1\n1 1 nan\n", "must be zero");
  return check.failures() == 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::printf("%s\n", failure.what());
  return 1;
}

#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <kiln/io/matrix_file.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"

namespace io_npy {

using namespace std::string_literals;

std::string file_of(const std::string& dictionary, const std::string& values, char version = 1) {
  const std::string length = static_cast<char>(dictionary.size()) + std::string(version == 1 ? 1 : 3, '\0');
  return "\x93NUMPY"s + version + '\0' + length + dictionary + values;
}

std::string dictionary_of(const std::string& type, const std::string& shape, const std::string& fortran = "False") {
  return "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }\n";
}

template <class Value>
std::string bytes_of(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <class T = double>
kiln::io::host_matrix<T> load(const std::string& bytes, bool row_major = true) {
  const kiln::test::scratch_folder folder;
  return kiln::io::read_matrix<T>(folder.write("a.npy", bytes), {.row_major = row_major, .max_bytes = 1U << 20U});
}

template <class T = double>
void check_refused(const std::string& bytes, const std::string& cause) {
  const std::string message = kiln::test::message_of<kiln::io_error>([&] { load<T>(bytes); });
  CAPTURE(message, cause);
  CHECK(kiln::test::contains(message, cause));
}

TEST_CASE("NumPy files are read in every version and both orders", "[io]") {
  // Larger than a panel of the transposition, and than a batch of the conversion.
  constexpr std::size_t rows = 67;
  constexpr std::size_t cols = 131;
  std::vector<std::int32_t> stored(rows * cols);
  for (std::size_t k = 0; k < stored.size(); ++k) stored[k] = static_cast<std::int32_t>(k);
  const int version = GENERATE(1, 2, 3);
  const bool fortran = GENERATE(false, true);
  const bool row_major = GENERATE(false, true);
  const auto a = load(file_of(dictionary_of("=i4", "67, 131", fortran ? "True" : "False"), bytes_of(stored),
                              static_cast<char>(version)),
                      row_major);

  std::vector<double> expected(rows * cols);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < cols; ++j) {
      expected[row_major ? i * cols + j : j * rows + i] = stored[fortran ? j * rows + i : i * cols + j];
    }
  }
  CHECK(a.rows == rows);
  CHECK(a.cols == cols);
  CHECK(a.values == expected);
}

TEST_CASE("every NumPy number type is read in both byte orders", "[io]") {
  struct sample {
    std::string type;
    std::string big_endian;
    double value;
  };
  const std::vector<sample> samples{{"b1", "\x01", 1},
                                    {"i1", "\xfe", -2},
                                    {"u1", "\xfe", 254},
                                    {"i2", "\xff\xfe", -2},
                                    {"u2", "\xff\xfe", 65534},
                                    {"i4", "\xff\xff\xff\xfe", -2},
                                    {"u4", "\xff\xff\xff\xfe", 4294967294},
                                    {"i8", "\xff\xff\xff\xff\xff\xff\xff\xfe", -2},
                                    {"u8", "\x80\0\0\0\0\0\0\0"s, 0x1p63},
                                    {"f2", "\x3e\0"s, 1.5},
                                    {"f4", "\x3f\xc0\0\0"s, 1.5},
                                    {"f8", "\x3f\xf8\0\0\0\0\0\0"s, 1.5}};
  for (const sample& next : samples) {
    CAPTURE(next.type);
    const std::string little_endian(next.big_endian.rbegin(), next.big_endian.rend());
    CHECK(load(file_of(dictionary_of(">" + next.type, "1,"), next.big_endian)).values == std::vector{next.value});
    CHECK(load(file_of(dictionary_of("<" + next.type, "1,"), little_endian)).values == std::vector{next.value});
  }
  const std::string pair = file_of(dictionary_of(">c8", "1,"), "\x3f\xc0\0\0\xc0\0\0\0"s);
  CHECK(load<std::complex<float>>(pair).values == std::vector<std::complex<float>>{{1.5, -2}});
  CHECK(load<std::complex<double>>(pair).values == std::vector<std::complex<double>>{{1.5, -2}});
}

TEST_CASE("a NumPy vector is one column, and a scalar is one element", "[io]") {
  const auto vector = load(file_of(R"({"shape":(2L,),"fortran_order":False,"descr":"|u1"})", "\x01\x02"));
  CHECK(vector.cols == 1);
  CHECK(vector.values == std::vector<double>{1, 2});
  CHECK(load(file_of(dictionary_of("|u1", ""), "\x07")).values == std::vector<double>{7});
}

TEST_CASE("a saved NumPy file has the header that NumPy expects", "[io]") {
  const kiln::test::scratch_folder folder;
  const auto saved = [&](const kiln::io::host_matrix<float>& matrix, bool is_vector) {
    kiln::io::write_matrix(folder.path() / "a.npy", matrix, is_vector);
    return folder.read("a.npy");
  };
  const std::vector<float> values{1, 2, 3, 4};
  const auto expected = [&](const std::string& shape, const std::string& fortran) {
    std::string dictionary = dictionary_of("<f4", shape, fortran);
    return file_of(dictionary.insert(dictionary.size() - 1, 118 - dictionary.size(), ' '), bytes_of(values));
  };
  CHECK(saved({2, 2, true, values}, false) == expected("2, 2", "False"));
  CHECK(saved({2, 2, false, values}, false) == expected("2, 2", "True"));
  CHECK(saved({4, 1, false, values}, false) == expected("4, 1", "False"));
  CHECK(saved({4, 1, false, values}, true) == expected("4,", "False"));
}

TEST_CASE("NumPy values must fit the element type", "[io]") {
  const auto doubles = [](double last) {
    return file_of(dictionary_of("=f8", "1, 2"), bytes_of(std::vector<double>{1, last}));
  };
  check_refused<std::int32_t>(doubles(2.5), "the value 2.5 at (0, 1) is not a whole number");
  check_refused<std::int32_t>(doubles(std::numeric_limits<double>::quiet_NaN()), "is not a whole number");
  check_refused<std::int32_t>(doubles(0x1p31), "is out of range");
  check_refused<std::int64_t>(doubles(0x1p63), "is out of range");
  check_refused<float>(doubles(1e300), "1e+300 at (0, 1) is out of range");
  check_refused<kiln::half>(doubles(65520), "is out of range");
  check_refused<std::int64_t>(file_of(dictionary_of("<u8", "1,"), std::string(8, '\xff')), "18446744073709551615");
  check_refused(file_of(dictionary_of("<c8", "1,"), std::string(8, '\0')), "the array is complex");
  CHECK(load<std::int32_t>(doubles(-0x1p31)).values[1] == std::numeric_limits<std::int32_t>::min());
  CHECK(load<float>(doubles(0.1)).values == std::vector<float>{1, 0.1F});
  CHECK(load<float>(doubles(std::numeric_limits<double>::infinity())).values[1] > std::numeric_limits<float>::max());
}

TEST_CASE("a bad NumPy file is refused with its cause", "[io]") {
  check_refused("", "the file is empty");
  check_refused("1,2,3\n4,5,6\n", "not a NumPy file");
  check_refused("PK\x03\x04....", ".npz archive");
  check_refused(file_of("{}", "", 4), "format version 4.0 is unknown");
  check_refused("\x93NUMPY\x02\0\xff\xff\xff\xff{"s, "truncated");
  check_refused(file_of("{'descr': '<f8', 'shape': ()}", ""), "the header has no fortran_order");
  check_refused(file_of("{'shape': (), 'shape': ()}", ""), "repeated key");
  check_refused(file_of("{'descr': [('x', '<f8')]}", ""), "named fields");
  check_refused(file_of(dictionary_of("|O", "1,"), ""), "the dtype \"|O\" is not supported");
  check_refused(file_of(dictionary_of("<f8", "-1,"), ""), "expected a size");
  check_refused(file_of(dictionary_of("<f8", "2, 2, 2"), ""), "3 dimensions");
  check_refused(file_of(dictionary_of("|u1", "2,"), "abc"), "1 bytes follow the array");
  check_refused(file_of(dictionary_of("<f8", "4294967296, 4294967296"), ""), "truncated");
  check_refused(file_of(dictionary_of("|u1", "512, 512"), std::string(1U << 18U, '\0')), "needs 2097152 bytes");

  const std::string whole = file_of(dictionary_of("<i2", "2,"), "abcd");
  for (std::size_t size = 0; size < whole.size(); ++size) check_refused(whole.substr(0, size), "a.npy: ");
}

}  // namespace io_npy

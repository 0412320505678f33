#include <charconv>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <kiln/io/matrix_file.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"

namespace io_delimited {

using namespace std::string_literals;
using kiln::text_options;

template <class T>
using rows_of = std::vector<std::vector<T>>;
using table = rows_of<double>;

template <class T = double>
rows_of<T> load(const std::string& text, const text_options& options = {}, const char* name = "a.csv") {
  const kiln::test::scratch_folder folder;
  const auto matrix = kiln::io::read_matrix<T>(folder.write(name, text), {.max_bytes = 1U << 20U, .text = options});
  rows_of<T> rows(matrix.rows);
  for (std::size_t k = 0; k < matrix.values.size(); ++k) rows[k % matrix.rows].push_back(matrix.values[k]);
  return rows;
}

template <class T = double>
void check_refused(const std::string& text, const std::string& cause, const text_options& options = {},
                   const char* name = "a.csv") {
  const std::string message = kiln::test::message_of<kiln::io_error>([&] { load<T>(text, options, name); });
  CAPTURE(text.substr(0, 100), message, cause);
  CHECK(kiln::test::contains(message, cause));
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\ufeff' + text) {
    bytes.push_back(static_cast<char>(big_endian ? unit / 256 : unit % 256));
    bytes.push_back(static_cast<char>(big_endian ? unit % 256 : unit / 256));
  }
  return bytes;
}

TEST_CASE("every way of saving a table gives the same matrix", "[io]") {
  const std::vector<std::string> spellings{
      "1.5,-2,1500\n4,0.25,6\n",
      "1.5,-2,1500\r\n4,0.25,6",
      "1.5,-2,1500\r4,0.25,6\r\x1a",
      "\xef\xbb\xbf+1.5,\xe2\x88\x92"s + "2,1.5D+03\n4.,.25,60d-1\n",
      "1.5;-2;1500\n4;0.25;6\n",
      "1,5;-2;1,5E+03\n4;0,25;6\n",
      "1,5\t-2\t1500\n4\t0,25\t6\n",
      "1,5 -2 1500\n4 0,25 6\n",
      "1.5|-2|1500\n4|0.25|6\n",
      "  1.5   -2\t1500 \n\t4 0.25    6\n",
      "1.5, -2,\t1500\n4 , 0.25 , 6\t\n",
      "\"1.5\",\"-2\", \"1500\"\n\"4\",\" 0.25 \",\"6\"\n",
      "\"1,5\",-2,1500\n4,\"0,25\",6\n",
      "1.5,-2,1500,\n4,0.25,6,\n",
      "1.5\t-2\t1500\t\n4\t0.25\t6\n",
      "\n1.5,-2,1500\n  \n,,\n4,0.25,6\n,,\n\n",
      "# 1,2,3\n% b\n1.5,-2,1500 # first, of two\n  // c\n4,0.25,6\n#\n",
      "```csv\n1.5,-2,1500\n4,0.25,6\n```\n",
      "x,y,z\n1.5,-2,1500\n4,0.25,6\n",
      "\"a, \"\"b\"\"\",2nd,Item #\n1.5,-2,1500\n4,0.25,6\n",
      "x,\"y\n(kg)\",z\n1.5,-2,1500\n4,0.25,6\n",
      "Results, by run,,\n,,\nx,y,z\nm,-,kg\n1.5,-2,1500\n4,0.25,6\n",
      "2024 results\nRuns;2\nDate;2024-05-01\n\nx;y;z\n1,5;-2;1500\n4;0,25;6\n",
      "Results for 2024\nx y z\n1.5 -2 1500\n4 0.25 6\n",
      "Results of run 7\n1.5 -2 1500\n4 0.25 6\n",
      "sep=;\n1,5;-2;1500\n4;0,25;6\n",
      utf16(u"\u00e9\t\u6e29\t\U0001f600\r\n1.5\t\u22122\t1500\r\n4\t0.25\t6\r\n", false),
      utf16(u"1.5,-2,1500\n4,0.25,6\n", true),
      utf16(u"# half a pair \xd83d\n1.5,-2,1500\n4,0.25,6\n", true)};
  for (const char* const name : {"a.csv", "a.TSV", "a.txt"}) {
    for (const std::string& text : spellings) {
      CAPTURE(name, text);
      CHECK(load(text, {}, name) == table{{1.5, -2, 1500}, {4, 0.25, 6}});
    }
  }
}

TEST_CASE("infinities and NaN are numbers in any case, even in the first row", "[io]") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK(load("inf,-INF,+Infinity\n") == table{{infinity, -infinity, infinity}});
  const table nans = load("NaN\nnan\n-NAN\n-nan(ind)\n");
  REQUIRE(nans.size() == 4);
  for (const auto& row : nans) CHECK(std::isnan(row.at(0)));
}

TEST_CASE("complex numbers are read as other programs write them", "[io]") {
  using complex = std::complex<double>;
  CHECK(load<complex>("1+2j, (1e+1-2e-1j),3\n-2i,1.0 - 2.0im,1D1+1D+1J\n") ==
        rows_of<complex>{{{1, 2}, {10, -0.2}, 3}, {{0, -2}, {1, -2}, {10, 10}}});
  CHECK(load<complex>("i;j\n1,5+2,5i;3\n") == rows_of<complex>{{{1.5, 2.5}, 3}});
  check_refused("1+2j,3+0j\n4,5\n", "line 1: \"1+2j\" in column 1 is complex");
  check_refused<complex>("1,2\n3,1+-2j\n", "is not a number");
}

TEMPLATE_TEST_CASE("decimal text is rounded correctly", "[io]", float, double) {
  std::mt19937_64 random(7);
  std::string text;
  rows_of<TestType> expected;
  for (int k = 0; k < 5000; ++k) {
    std::string number = std::to_string(random());
    number.resize(1 + random() % number.size());
    number.insert(random() % (number.size() + 1), ".");
    TestType value = 0;
    std::istringstream(number) >> value;
    expected.push_back({value});
    text.append(number).append("\n");
  }
  CHECK(load<TestType>(text) == expected);
}

TEST_CASE("text values must fit the element type", "[io]") {
  using limits = std::numeric_limits<std::int64_t>;
  CHECK(load<std::int64_t>("12.0,1e3,-0.0,0e99,150e-1,0.05e2,9007199254740993.0,-9.223372036854775808e18\n") ==
        rows_of<std::int64_t>{{12, 1000, 0, 0, 15, 5, 9007199254740993, limits::min()}});
  for (const char* const text : {"2.5", "1e-1", "2.00000000000000000001", "nan", "-inf", "1e-99999999999999999999"}) {
    check_refused<std::int32_t>(text, "is not a whole number, so it does not fit the element type int32");
  }
  check_refused<std::int32_t>("1e10", "is out of range");
  check_refused<std::int32_t>("2147483648", "is out of range");
  check_refused<std::int64_t>("9223372036854775808", "is out of range");
  check_refused<std::int64_t>("1e99999999999999999999", "is out of range");
  check_refused<kiln::half>("70000", "is out of range");
  check_refused<float>("1\n1e300", "line 2: \"1e300\" in column 1 is out of range");
  check_refused("-1e999", "is out of range");
  check_refused<std::int32_t>("1", "text_options::missing is not a whole number", {.missing = 0.5});
  CHECK(load<float>("1e-300,1e-45") == rows_of<float>{{0, std::numeric_limits<float>::denorm_min()}});
}

TEST_CASE("a spoilt first row is never taken for a header or a comment", "[io]") {
  for (const char* const cell : {"n/a", "#N/A", "#DIV/0!", "abc", "about 1.5", "1.2.3", "$5", "(2.25)", "2.25-", "5%",
                                 "0x10", "1.#INF", "#NV", "#WERT!", "n.d.", "\"1", "\xef\xbc\x91"}) {
    check_refused(cell + ",2,3\n4,5,6\n"s, "line 1: ");
    check_refused("x,y,z\n1,2,"s + cell + "\n4,5,6\n", "line 2: ");
    check_refused(cell + " 2 3\n4 5 6\n"s, "line 1: ", {}, "a.txt");
    if (cell != "abc"s) check_refused(cell + "\n4\n5\n"s, "line 1: ");
  }
  check_refused("1;2;3\n4,5,6\n", "line 2: ");
}

TEST_CASE("an empty cell is an error until an option gives its value", "[io]") {
  check_refused("1,2\n,4\n", "line 2: column 1 is empty; set text_options::missing");
  check_refused("1,2,\n4,5,6\n", "line 1: column 3 is empty");
  check_refused("x,y,z\n1,2,\n4,5,\n", "line 2: column 3 is empty");
  check_refused("1\n\"\"\n3\n", "line 2: column 1 is empty");
  check_refused("1\t\t2\n", "set text_options::separator to ' '");
  CHECK(load("1\t\t2\n", {.separator = ' '}) == table{{1, 2}});
  CHECK(load("1,NA,\n#N/A,5,6\n", {.missing = -1}) == table{{1, -1, -1}, {-1, 5, 6}});
  CHECK(load("title,\n,\nx,y\n,\n1,2\n\n,\n", {.missing = 9}) == table{{9, 9}, {1, 2}, {9, 9}});
}

TEST_CASE("ragged rows are an error until an option completes them", "[io]") {
  check_refused("1,2,3\n\n4,5\n", "line 3: the rows are ragged: \"4,5\" has 2 cells, but line 1 has 3");
  check_refused("1,2\n3,4\n5,6,7\n", "line 3: the rows are ragged");
  check_refused("1,2,3\n4,5\n", "ragged", {.missing = 0});
  check_refused("x,y\n1,5,2,5\n", "line 2: the row has 4 cells, but the header on line 1 has 2");
  CHECK(load("1\n2,3,\n4,5,6\n", {.pad = 0}) == table{{1, 0, 0}, {2, 3, 0}, {4, 5, 6}});
  check_refused("1,,3\n4\n", "column 2 is empty", {.pad = 0});
}

TEST_CASE("ambiguous commas are an error until an option settles them", "[io]") {
  check_refused("7\t1,234\n", "line 1: \"1,234\" is ambiguous");
  CHECK(load("7\t1,234\n", {.decimal = ','}) == table{{7, 1.234}});
  CHECK(load("7\t1,234\n", {.thousands = ','}) == table{{7, 1234}});
  CHECK(load("7\t1,234\n0,5\t1\n") == table{{7, 1.234}, {0.5, 1}});
  CHECK(load("7;1,234\n") == table{{7, 1.234}});

  CHECK(load("1,5\n2,5\n") == table{{1, 5}, {2, 5}});
  CHECK(load("x,y\n1,5\n2,5\n", {}, "a.txt") == table{{1, 5}, {2, 5}});
  check_refused("1,5\n2,5\n", "line 1: \"1,5\" is ambiguous", {}, "a.txt");
  check_refused("x\n1,5\n2,5\n", "line 2: \"1,5\" is ambiguous");
  check_refused("1,50\n2,05\n", "is ambiguous");
  check_refused("1\n2,5\n", "set text_options::decimal to ','");
  CHECK(load("x\n1,5\n2\n", {.decimal = ','}) == table{{1.5}, {2}});
  CHECK(load("x\n1,5\n2,5\n", {.separator = ','}) == table{{1, 5}, {2, 5}});

  check_refused("1,5;2.5\n", "a file must keep to one decimal mark");
  check_refused("1,5;2.125\n", "set text_options::thousands");
}

TEST_CASE("points between semicolons, and zeros after commas, are an error until an option settles them", "[io]") {
  check_refused("a;b\n1.234;12.500\n7;8\n",
                "line 2: \"1.234\" is ambiguous: set text_options::decimal or text_options::thousands to '.'");
  CHECK(load("1.234;12.500\n", {.decimal = '.'}) == table{{1.234, 12.5}});
  CHECK(load("1.234;12.500\n", {.thousands = '.'}) == table{{1234, 12500}});
  CHECK(load("1.234;12.500\n0.125;1\n") == table{{1.234, 12.5}, {0.125, 1}});
  CHECK(load("1.234;12.5\n") == table{{1.234, 12.5}});
  CHECK(load("1.234,12.500\n") == table{{1.234, 12.5}});

  CHECK(load("1,5\n2,25\n") == table{{1, 5}, {2, 25}});
  check_refused("1,5\n2,05\n", "separator to ',' for 2 columns, or text_options::decimal to ',' for one");
  check_refused("1,234,567\n2,000,000\n", "for 3 columns, or text_options::thousands to ',' for one");
  check_refused("1,234.5\n2,050.25\n", "text_options::thousands");
  CHECK(load("1,234.5\n2,050.25\n", {.thousands = ','}) == table{{1234.5}, {2050.25}});
  CHECK(load("2024,01,05\n") == table{{2024, 1, 5}});
}

TEST_CASE("Fortran's exponents of three digits need no letter, and dates and ranges stay no numbers", "[io]") {
  CHECK(load(" 7.25-120 -0.725+121 .5-100 +1.-300\n", {}, "a.txt") == table{{7.25e-120, -7.25e120, 5e-101, 1e-300}});
  CHECK(load("7,25-120;1\n") == table{{7.25e-120, 1}});
  CHECK(load<std::complex<double>>("1.5-120j,1.5-120+2j\n") ==
        rows_of<std::complex<double>>{{{1.5, -120}, {1.5e-120, 2}}});
  check_refused<float>("1.5+120\n", "is out of range");
  for (const char* const cell : {"2024-12", "1.5-2", "1.5-20", "5-120", "2024-120", "12.5-150", "1.5-012", "0.5-500",
                                 "1.5-1200", "1.5e-1-120", "-.-120", "1.5--120"}) {
    check_refused("1,2\n3,"s + cell, "is not a number");
  }
}

TEST_CASE("a first column with no name holds labels", "[io]") {
  for (const char* const text : {",a,b\n0,1.5,2\n1,3,4\n",
                                 ",0,1\n0,1.5,2\n1,3,4\n",
                                 "\"\",\"V1\",\"V2\"\n\"1\",1.5,2\n\"2\",3,4\n",
                                 "\"\";\"V1\";\"V2\"\n\"1\";1,5;2\n\"2\";3;4\n",
                                 "\"\",\"1\",\"2\"\n\"1\",1.5,2\n\"2\",3,4\n",
                                 "\"V1\" \"V2\"\n\"1\" 1.5 2\n\"2\" 3 4\n",
                                 "\"V1\",\"V2\"\n\"7\",1.5,2\n\"9\",3,4\n",
                                 "a\tb\nx\t1.5\t2\ny\t3\t4\n",
                                 "\ta\tb\n0\t1.5\t2\n1\t3\t4\n",
                                 ",a,b\n17,1.5,2\n4,3,4\n",
                                 ",a,b\nMazda RX 4,1.5,2\nValiant,3,4\n",
                                 ",0,1\nx,1.5,2\ny,3,4\n",
                                 ",0,1\n2024-01-01,1.5,2\n2024-01-02,3,4\n",
                                 ",2019,2020\n0,1.5,2\n1,3,4\n",
                                 ",1st,2nd\n0,1.5,2\n1,3,4\n",
                                 "Results,,\n\n,a,b\n,m,kg\n0,1.5,2\n1,3,4\n",
                                 ",a,b,\n0,1.5,2,\n1,3,4,\n",
                                 ",A,A\n,0,1\n0,1.5,2\n1,3,4\n",
                                 "Unnamed: 0,a,b\n0,1.5,2\n1,3,4\n",
                                 ",a,b\n,1.5,2\n,3,4\n"}) {
    for (const text_options& options : {text_options{}, {.skip_columns = 1}, {.missing = -1}}) {
      CAPTURE(text, options.skip_columns, options.missing.has_value());
      CHECK(load(text, options) == table{{1.5, 2}, {3, 4}});
    }
  }
  CHECK(load(",0\n0,5\n1,6\n") == table{{5}, {6}});
  CHECK(load(",0,1,2\n0,1,2,3\n1,0.5,0,0\n") == table{{1, 2, 3}, {0.5, 0, 0}});
  CHECK(load("\"x\"\n\"1\" 0.5\n") == table{{0.5}});
  CHECK(load(",a,b\n0,1.5,2\n", {.skip_lines = 1, .skip_columns = 1}) == table{{1.5, 2}});
  CHECK(load(",a,b\n0,1.5,2\n", {.skip_lines = 1}) == table{{0, 1.5, 2}});

  for (const char* const text : {",a,b\n0,,\n1,3,\n", ",0,1\n0,,\n1,3,\n", ",a,b\nx,NA,NA\ny,3,NA\n"}) {
    check_refused(text, "line 2: column 2 ");
    CHECK(load(text, {.missing = -1}) == table{{-1, -1}, {3, -1}});
  }
}

TEST_CASE("a first column that may have a name, or a missing value, is never dropped", "[io]") {
  for (const char* const text : {"n,a,b\n,m,kg\n0,1.5,2\n", ",Size,Size\nn,a,b\n0,1.5,2\n", ",Results,\n0,1.5,2\n"}) {
    CHECK(load(text) == table{{0, 1.5, 2}});
  }
  check_refused(",2,3\n4,5,6\n", "line 1: column 1 is empty");
  CHECK(load(",2,3\n4,5,6\n", {.missing = -1}) == table{{-1, 2, 3}, {4, 5, 6}});
  CHECK(load("x,y,z\n,0,1\n0,5,6\n", {.missing = -1}) == table{{-1, 0, 1}, {0, 5, 6}});
  for (const char* const text : {",0,1\n7,5,6\n2,5,6\n", ",400,410\n0,5,6\n1,5,6\n"}) {
    check_refused(text, "set text_options::numeric_header", {.missing = -1});
    CHECK(load(text, {.numeric_header = true}) == table{{5, 6}, {5, 6}});
    CHECK(load(text, {.missing = -1, .numeric_header = false}).size() == 3);
  }
  check_refused(",,a\n0,0,5\n",
                "for labels, set text_options::skip_columns to 2; for data, set text_options::skip_lines to 1");
  CHECK(load(",,a\n0,0,5\n", {.skip_columns = 2}) == table{{5}});
  check_refused("time,position,\n,x,y\n0.5,1,2\n", "line 2: \",x,y\" has no name for the first column");
  check_refused("a b\n0 5 6\n1 7 8\n", "set text_options::skip_columns to 1");
  CHECK(load("a b\n0 5 6\n1 7 8\n", {.skip_columns = 1}) == table{{5, 6}, {7, 8}});
}

TEST_CASE("consecutive whole numbers above fractions are an error until an option settles them", "[io]") {
  for (const char* const text : {"0,1,2\n5,6,7\n8,9,0.5\n", "2019;2020;2021\n5;6;7\n8;9;0,5\n",
                                 "3 2 1\n5 6 7\n8 9 5e-1\n", "Sales\n\"1\",\"2\",\"3\"\n5,6,7\n8,9,.5\n"}) {
    check_refused(
        text,
        "may be a header, since it is consecutive whole numbers above fractions: set text_options::numeric_header");
    CHECK(load(text, {.numeric_header = true}) == table{{5, 6, 7}, {8, 9, 0.5}});
    CHECK(load(text, {.numeric_header = false}).size() == 3);
  }
  check_refused("0,1,2\n1.0,2.0,3.0\n", "may be a header", {.max_columns = 2});
  check_refused("Report 7\nland,2019,2020,2021\na,1.5,2,3\n", "line 2: ", {.skip_lines = 1, .skip_columns = 1});
  CHECK(load("0,1,2\n1,2,3\n4,5,6.5\n", {.skip_lines = 1}) == table{{1, 2, 3}, {4, 5, 6.5}});
  CHECK(load("x,y,z\n1,2,3\n4,5,6.5\n") == table{{1, 2, 3}, {4, 5, 6.5}});
  for (const char* const text : {"1,2,3\n4,5,-6\n", "0,1\n0.5,1\n", "1,2,4\n0.5,1,1\n", "1.0,2.0,3.0\n0.5,1,1\n",
                                 "1,2,3,9\n0.5,1,1,1\n", "1,2,1\n0.5,1,1\n"}) {
    CHECK(load(text).size() == 2);
  }
}

TEST_CASE("a row of words for a missing value is never taken for a header", "[io]") {
  for (const std::string word :
       {"NA", "ND", "nd", "n.d.", "N.D.", "BDL", "missing", "<LOD", "not detected", "\\N", "#NA"}) {
    const std::string text = kiln::detail::concat({"pb,cd\n", word, ",", word, "\n1.5,2\n"});
    check_refused(text, "line 2: column 1 holds the missing-value marker");
    CHECK(load(text, {.missing = -1}) == table{{-1, -1}, {1.5, 2}});
    CHECK(load("pb\n" + word + "\n1.5\n", {.missing = -1}) == table{{-1}, {1.5}});
  }
  CHECK(load("#NAME of the run\nLa,Nd\nnm,nm\n1.5,2\n") == table{{1.5, 2}});
}

TEST_CASE("a blank line inside a single column is an empty cell", "[io]") {
  check_refused("1\n\n3\n", "line 2: a blank line in a single column may be an empty cell");
  check_refused("x\n\n2\n3\n", "line 2: a blank line");
  check_refused("x\n\"\"\n2\n3\n", "line 2: column 1 is empty");
  CHECK(load("1\n\n3\n", {.skip_blank_lines = true}) == table{{1}, {3}});
  for (const char* const name : {"a.csv", "a.tsv", "a.txt"}) {
    CHECK(load("\nx\n\n1\n# note\n\n \n\n3\n\n\n", {.missing = 9}, name) == table{{9}, {1}, {9}, {9}, {3}});
  }
  CHECK(load("1\n\n3\n4\n", {.max_rows = 2, .missing = 9}) == table{{1}, {9}});
  CHECK(load("1\n3\n\nend\n", {.max_rows = 2}) == table{{1}, {3}});
  for (const char* const text : {"\n1\n  \n3\n\n\n", "The results\n\n1\n3\n", "x\r\r\n1\r\r\n3\r\r\n"}) {
    CHECK(load(text) == table{{1}, {3}});
  }
}

TEST_CASE("a large file of words is refused without being searched to its end", "[io]") {
  std::string line;
  for (int k = 0; k < 2000; ++k) line.append("z,");
  std::string text;
  for (int k = 0; k < 600; ++k) text.append(line).append("\n");
  check_refused(text + "1,2\n", "a.csv, line 500: there are no numbers up to here");
  CHECK(load(text + "1,2\n", {.skip_lines = 600}) == table{{1, 2}});
}

TEST_CASE("grouped digits need an option, and must come in threes", "[io]") {
  check_refused("\"1,234.5\",2\n", "set text_options::thousands to ','");
  check_refused("1 234\t5 678\n", "set text_options::thousands to ' '");
  CHECK(load("\"-1,234,567.5\",2\n", {.thousands = ','}) == table{{-1234567.5, 2}});
  CHECK(load("1.234,5;2.000\n", {.thousands = '.'}) == table{{1234.5, 2000}});
  CHECK(load("1 234,5;2\xc2\xa0"s + "000\n", {.thousands = ' '}) == table{{1234.5, 2000}});
  for (const char* const cell : {"1,23", "1,2345", "1234,567", "0,123", ",123", "1.5,000"}) {
    check_refused("1;2\n3;"s + cell, "is not a number", {.thousands = ','});
  }
}

TEST_CASE("options cut a table out of a file", "[io]") {
  const std::string report = "name,2020,2021,note\na,1,2,good\nb,3,4,bad\nend\n";
  check_refused(report, "set text_options::skip_lines to 1");
  check_refused(report, "line 2: \"a\" in column 1 is not a number; if the rows have labels", {.skip_lines = 1});
  check_refused(report, "set text_options::max_columns to 2", {.skip_lines = 1, .skip_columns = 1});
  check_refused(report, "set text_options::max_rows to 2", {.skip_lines = 1, .skip_columns = 1, .max_columns = 2});
  CHECK(load(report, {.skip_lines = 1, .skip_columns = 1, .max_columns = 2, .max_rows = 2}) == table{{1, 2}, {3, 4}});
  CHECK(load("1,5 2,5\n", {.max_columns = 1}) == table{{1.5}});
  CHECK(load("1:2\n", {.separator = ':'}) == table{{1, 2}});
}

TEST_CASE("impossible options, and files that are no table, are refused", "[io]") {
  check_refused("1\n", "separator cannot be \"e\"", {.separator = 'e'});
  check_refused("1\n", "decimal must be", {.decimal = ';'});
  check_refused("1\n", "thousands must be", {.thousands = '-'});
  check_refused("1\n", "must differ", {.decimal = ',', .thousands = ','});
  check_refused("1\n", "max_rows must be at least 1", {.max_rows = 0});
  check_refused("1\n", "no numbers are left", {.skip_lines = 5});
  check_refused("", "the file is empty");
  check_refused("x,y\n# 1,2\n", "the file holds no numbers");
  check_refused("1,2\n3,\0"s, "line 2: found a NUL byte");
  check_refused("\x1f\x8b\x08", "compressed");
  check_refused("\xff\xfe\x31", "ends inside a UTF-16 character");
  check_refused(utf16(u"1\n2\xdc00"
                      u"3\n",
                      false),
                R"("2\xEF\xBF\xBD3")");
  check_refused(utf16(u"1\n2\U0001f600\n", false), R"("2\xF0\x9F\x98\x80")");
  check_refused("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", "name it .mtx", {}, "a.txt");
}

TEST_CASE("a table's size is checked before allocating", "[io]") {
  std::string wide_row;
  std::string short_rows;
  for (int k = 0; k < 20000; ++k) {
    wide_row.append("1,");
    short_rows.append("\n1");
  }
  check_refused(wide_row + short_rows, "line 2: the rows are ragged");
  check_refused(wide_row + short_rows, "the device's largest allocation is 1048576", {.pad = 0});
}

}  // namespace io_delimited

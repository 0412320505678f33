#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <kiln/io/matrix_file.hpp>
#include <kiln/io/table_file.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"

namespace io_columns {

using kiln::text_options;
using values = std::vector<double>;
using names = std::vector<std::string>;

/// Along the rows.
values load(const std::string& text, const text_options& options, const char* name = "a.csv") {
  const kiln::test::scratch_folder folder;
  const auto read = options.columns.is_given() ? kiln::io::read_columns<double> : kiln::io::read_matrix<double>;
  return read(folder.write(name, text), {.row_major = true, .text = options}).values;
}

names names_of(const std::string& text, const text_options& options = {}) {
  const kiln::test::scratch_folder folder;
  return kiln::io::read_column_names(folder.write("a.csv", text), options);
}

void check_refused(const std::string& text, const text_options& options, const std::string& cause,
                   const char* name = "a.csv") {
  const std::string message = kiln::test::message_of<kiln::io_error>([&] { load(text, options, name); });
  CAPTURE(text, message, cause);
  CHECK(kiln::test::contains(message, cause));
}

TEST_CASE("chosen columns are the same however the table was saved", "[io]") {
  for (const char* const text : {
           "name,age,y\nAl,30,1.5\nBo,41,-2\n",
           "\xef\xbb\xbfname,age,y\r\nAl,30,1.5\r\nBo,41,-2",
           "name,age,y\n\"Smith, \"\"Al\"\"\n\n# 1,2,3\nJr\",30,1.5\n\"a;b|c\td\",41,-2\n",
           "name,age,y\n#1 seller,30,1.5\n% of flat #3,41,-2\n",
           "name,age,y\n5'11\",30,1.5\n\"Big\" Al,41,-2\n",
           "name,age,y\n,30,1.5\n7,41,-2\n",
           "name;age;y\nSmith, Al;30;1,5\nv1.2;41;-2\n",
           "sep=;\nname;age;y\nAl;30;1,5\nBo;41;-2\n",
           "name\tage\ty\nAl B, 5\t30\t1.5\nBo\t41\t-2\n",
           "name  age    y\n\"Al B\" 30  1.5 # first\nBo     41   -2\n",
           "name, age, y,\nAl, 30, 1.5,\nBo, 41, -2,\n",
           "name,age,y\nAl,30,\"1,5\"\nBo,41,-2\n",
           ",age,y\n0,30,1.5\n1,41,-2\n",
           "\"\",\"age\",\"y\"\n\"1\",30,1.5\n\"2\",41,-2\n",
           "\"age\" \"y\"\n\"1\" 30 1.5\n\"2\" 41 -2\n",
           "Survey of 2024,,\nRuns,5,\n,,\nname,age,y\nAl,30,1.5\n,,\nBo,41,-2\n,,\n",
           "by,Al,lab\n\nname,age,y\n,years,m\nAl,30,1.5\n# a note, with, commas\nBo,41,-2 # last\n",
           "# id,age,y\n1,30,1.5\n#2,0,0\n3,41,-2\n",
       }) {
    CAPTURE(text);
    CHECK(load(text, {.columns = {"y", "age"}}) == values{1.5, 30, -2, 41});
    CHECK(load(text, {.columns = {2, 1}}) == values{1.5, 30, -2, 41});
    CHECK(load(text, {.columns = {"age", 1}}) == values{30, 30, 41, 41});
    CHECK(names_of(text).size() == 3);
    CHECK(names_of(text).back() == "y");
  }
}

TEST_CASE("columns are chosen at run time, and beside the other options", "[io]") {
  const std::string text = "a,note,b\n1,x,NA\n2,y\ntotal,,3\n";
  CHECK(load(text, {.max_rows = 2, .missing = -1, .pad = 9, .columns = names{"b", "a"}}) == values{-1, 1, 9, 2});
  CHECK(load(text, {.max_rows = 1, .columns = std::vector<std::size_t>{0}}) == values{1});
  CHECK(load("a,b\nc,d\n1,2\n", {.skip_lines = 1, .columns = {"d"}}) == values{2});
  CHECK(load("a;b\nx;1.234\n", {.thousands = '.', .columns = {"b"}}) == values{1234});
  CHECK(load("a,b\n", {.columns = {"b"}}).empty());
  CHECK(load("x\n1\n\n3\n\n", {.missing = 0, .columns = {"x"}}) == values{1, 0, 3});
  CHECK(load("x\r\r\n1\r\r\n3\r\r\n", {.columns = {"x"}}) == values{1, 3});
}

TEST_CASE("a header may be absent, or be numbers", "[io]") {
  CHECK(load("Al,1\nBo,2\n", {.columns = {1}}) == values{1, 2});
  CHECK(load("1,5 2,5\n3,5 4,5\n", {.columns = {0}}) == values{1.5, 3.5});
  CHECK(names_of("1,5\n2,7\n").empty());
  CHECK(names_of("name,city\nAl,Rome\n") == names{"name", "city"});
  const std::string years = "country,2019,2020\nPeru,1.5,2\n";
  CHECK(names_of(years) == names{"country", "2019", "2020"});
  CHECK(load(years, {.columns = {"2020"}}) == values{2});
  check_refused(years, {.columns = {2}}, "text_options::numeric_header");
  CHECK(load(years, {.numeric_header = true, .columns = {2}}) == values{2});
  CHECK(load(years, {.numeric_header = false, .columns = {2}}) == values{2020, 2});
}

TEST_CASE("a bad choice of columns, or a bad cell in one, is named", "[io]") {
  const std::string text = "a,b,a,c\n1,\"two\nlines\",3,4\n5,x,7,\n";
  check_refused(text, {.columns = {"B"}}, R"(line 1: no column is named "B"; the names are "a", "b", "a", "c")");
  check_refused(text, {.columns = {"a"}}, R"("a" is ambiguous: choose position 0 or 2; the names are "a", "b")");
  check_refused(text, {.columns = {4}}, "no column at position 4: the positions are 0 to 3");
  check_refused(text, {.columns = {-1}}, "no column at position -1");
  check_refused(text, {.columns = {"b"}}, R"(line 2: "two\nlines" in column "b" is not a number)");
  check_refused(text, {.columns = {"c"}}, R"(line 4: column "c" is empty; set text_options::missing)");
  check_refused(text, {.columns = names{}}, "lists no column");
  check_refused(text, {.skip_columns = 1, .columns = {0}}, "leave out skip_columns");
  check_refused(text, {.columns = {0}}, "needs a .csv, .tsv or .txt file", "a.npy");
  check_refused("n,v\nAl,1\nBo,2\nSmith, 3,4\n", {.columns = {"v"}}, "must be in double quotes");
  check_refused("n,v,w\nAl,1,2\nBo,2\n", {.columns = {"v"}}, "text_options::pad");
  check_refused("n,v\nAl,absent\nBo,2\n", {.columns = {"v"}}, R"(line 2: "absent")");
  check_refused("n;v\nAl;1.234\n", {.columns = {"v"}}, "is ambiguous");
  check_refused("x\n1,5\n2,5\n", {.columns = {"x"}}, "is ambiguous");
  check_refused("x\n1\n\n3\n", {.columns = {"x"}}, "skip_blank_lines");
}

TEST_CASE("True and False are 1 and 0, unless they name columns", "[io]") {
  CHECK(load("n,ok\nAl,True\nBo,FALSE\n", {.columns = {"ok"}}) == values{1, 0});
  CHECK(load("a,b\ntrue,2\nFalse,3\n", {}) == values{1, 2, 0, 3});
  CHECK(load("True,False\nFALSE,tRuE\n", {}) == values{1, 0, 0, 1});
  CHECK(load(",ok\nAl,True\nBo,False\n", {}) == values{1, 0});
  CHECK(load("a,b\nTrue,False\n1,2\n", {}) == values{1, 0, 1, 2});
  CHECK(load("False,True\n4,5\n", {}) == values{4, 5});
  CHECK(load("False,True\n4,5\n", {.columns = {1}}) == values{5});
  CHECK(load("ok,False,True\nAl,4,5\n", {.columns = {"True"}}) == values{5});
  CHECK(load(",False,True\n0,4,5\n1,6,7\n", {}) == values{4, 5, 6, 7});
  CHECK(load("False,True\n4,5\n", {.numeric_header = false}) == values{0, 1, 4, 5});
}

TEST_CASE("a saved header loads again by its names, and with no option", "[io]") {
  const kiln::test::scratch_folder folder;
  const std::string path = folder.path() / GENERATE("a.csv", "a.tsv", "a.txt");
  const names awkward{"t",    "2019", "-1",  "1,5", "1 234", "nan",   "NA",        "True",
                      "12kg", "a,b",  "a;b", "x 1", "#id",   "% of",  "sep=;",     "\"",
                      "a\nb", "a\tb", "=1",  "'=1", "'a",    "-x\n1", "\xce\x94t", "a # b"};
  const auto check = [&](const names& header, std::size_t rows) {
    CAPTURE(path, header, rows);
    kiln::io::host_matrix<double> saved{rows, header.size(), true};
    for (std::size_t k = 0; k < rows * header.size(); ++k) saved.values.push_back(k < 3 ? double(k) : double(k) / 8);
    kiln::io::write_matrix(path, saved, false, kiln::io::format_header(path, header, rows, header.size()));
    CHECK(kiln::io::read_column_names(path, {}) == header);
    CHECK(kiln::io::read_columns<double>(path, {.row_major = true, .text = {.columns = header}}).values ==
          saved.values);
    CHECK(kiln::io::read_columns<double>(path, {.text = {.columns = {0}}}).rows == rows);
    const auto whole = kiln::io::read_matrix<double>(path, {.row_major = true});
    CHECK(whole.cols == saved.cols);
    CHECK(whole.values == saved.values);
  };
  for (const std::string& name : awkward) {
    check({name}, 2);
    check({name, "7"}, 0);
    check({name, "y"}, 1);
  }
  check(awkward, 3);
  check({"0", "1", "2"}, 2);
}

TEST_CASE("a header is quoted only if it must be, and never runs as a formula", "[io]") {
  CHECK(kiln::io::format_header("a.csv", {"t", "x_1"}, 1, 2) == "t,x_1\n");
  CHECK(kiln::io::format_header("a.tsv", {"t", "a \"b\""}, 1, 2) == "\"t\"\t\"a \"\"b\"\"\"\n");
  CHECK(kiln::io::format_header("a.csv", {"=A1", "+x", "-x", "@f", "\t=1", "-2"}, 1, 6) ==
        "\"'=A1\",\"'+x\",\"'-x\",\"'@f\",\"'=1\",\"-2\"\n");
  const auto refusal = [](const char* path, const names& header) {
    return kiln::test::message_of<kiln::io_error>([&] { kiln::io::format_header(path, header, 1, 2); });
  };
  CHECK(kiln::test::contains(refusal("a.csv", {"t"}), "has 1 name, but the array has 2 columns"));
  CHECK(kiln::test::contains(refusal("a.csv", {"t", " t"}), "\"t\" twice"));
  CHECK(kiln::test::contains(refusal("a.csv", {"t", ""}), "an empty name at position 1"));
  CHECK(kiln::test::contains(refusal("a.mtx", {"t", "x"}), "this format has no header"));
}

}  // namespace io_columns

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <kiln/io/default_arithmetic.hpp>
#include <kiln/io/delimited_columns.hpp>
#include <kiln/io/file_format.hpp>
#include <kiln/io/name_list.hpp>
#include <kiln/io/table_file.hpp>

namespace kiln::io {

inline file_format require_delimited(const std::string& path, std::string_view need) {
  const file_format format = format_by_extension(path);
  if (is_delimited(format)) return format;
  throw io_error(path, 0, detail::concat({need, " needs a .csv, .tsv or .txt file: this format has no header"}));
}

template <element T>
host_matrix<T> read_columns(const std::string& path, const read_request& request) {
  require_delimited(path, "text_options::columns");
  const default_arithmetic arithmetic;
  input_file file(path);
  return delimited::read_columns<T>(file, request);
}

KILN_DECL std::vector<std::string> read_column_names(const std::string& path, const text_options& options) {
  require_delimited(path, "column_names");
  input_file file(path);
  const std::string text = read_text(file);
  if (std::uint64_t rows = 0, cols = 0; delimited::parse_empty_shape(text, rows, cols)) return {};
  const delimited::named_table table(line_cursor(text, path), options, delimited::header_use::listing);
  return {table.names.begin(), table.names.end()};
}

KILN_DECL std::string format_header(const std::string& path, const std::vector<std::string>& names, std::size_t rows,
                                    std::size_t cols) {
  if (names.empty()) return {};
  const char separator = separator_of(require_delimited(path, "save_options::header"));
  const auto fail = [&](const std::string& cause) { throw io_error(path, 0, "save_options::header has " + cause); };
  if (names.size() != cols) {
    fail(detail::concat({names.size(), names.size() == 1 ? " name" : " names", ", but the array has ", cols,
                         cols == 1 ? " column" : " columns"}));
  }
  detail::list<std::string> plain;
  for (const std::string& name : names) {
    plain.push_back(delimited::plain_name(name));
    if (plain.back().empty()) fail(detail::concat({"an empty name at position ", plain.size() - 1}));
    if (has(name, '\0')) fail(detail::concat({"a NUL byte in the name ", shown_name(name)}));
  }
  if (const std::string* const twice = find_repeated(plain)) {
    fail(detail::concat({"the name ", shown_name(*twice), " twice"}));
  }
  return delimited::header_line({plain.begin(), plain.size()}, separator, rows > 0);
}

#ifdef KILN_COMPILED
#define KILN_INSTANTIATE_TABLES(T) template host_matrix<T> read_columns(const std::string&, const read_request&)
KILN_FOR_EACH_ELEMENT(KILN_INSTANTIATE_TABLES);
#undef KILN_INSTANTIATE_TABLES
#endif

}  // namespace kiln::io

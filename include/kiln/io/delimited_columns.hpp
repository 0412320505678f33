#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/io/allocation.hpp>
#include <kiln/io/delimited.hpp>
#include <kiln/io/delimited_named_table.hpp>
#include <kiln/io/name_list.hpp>

// Reads the columns that text_options::columns chooses.
namespace kiln::io::delimited {

class column_selection {
 public:
  /// Finds the columns, and checks the length of every row.
  column_selection(const line_cursor& start, const text_options& options)
      : table(start, options, use_of(start, options)) {
    for (const column_key& key : options.columns.keys()) {
      positions.push_back(key.is_name ? position_named(key.name) : checked_position(key.position));
    }
    record row;
    for (text_place at = table.first_row; options.max_rows != rows && table.next_row(at, row); ++rows) {
      if (row.filled > table.width || (row.cells.size() < table.width && !options.pad)) fail_ragged(row);
    }
    decimal_mark_finder marks(options, table.separator(), table.first_row.text);
    text_place at = table.first_row;
    for (std::size_t i = 0; i < rows && marks.is_open() && table.next_row(at, row); ++i) {
      for (const std::size_t j : positions) {
        if (j < row.filled && marks.is_open()) marks.consider(row.cells[j].text, row.start.line);
      }
    }
    format = {marks.result(start.file()), options.thousands.value_or('\0')};
  }

  /// `index` counts the rows from 0.
  [[noreturn]] void fail_cell(const record& row, std::size_t index, std::size_t column, value_fault fault,
                              ir::element_type type) const {
    const std::string_view cell = row.cells[column].text;
    const std::string place = table.names.empty() || table.names[column].empty()
                                  ? detail::concat({"the column at position ", column})
                                  : detail::concat({"column ", shown_name(table.names[column])});
    if (cell.empty() || is_missing_marker(cell)) {
      const bool is_blank_line = row.start.text.starts_with('\n');
      table.fail(
          row.start.line,
          describe_missing(place, cell).append(is_blank_line ? ", or text_options::skip_blank_lines to true" : ""));
    }
    std::string cause = describe(fault, detail::concat({excerpt(cell), " in ", place}), type);
    if (fault == value_fault::not_a_number) {
      const std::string spelling = advice_on_number(format, cell);
      cause.append(spelling).append(format_of(cell) ? "" : advice_on_row(row, index, rows));
    }
    table.fail(row.start.line, cause);
  }

  named_table table;
  detail::list<std::size_t> positions;
  std::size_t rows = 0;
  number_format format;

 private:
  static header_use use_of(const line_cursor& start, const text_options& options) {
    if (options.columns.keys().empty()) start.fail("text_options::columns lists no column");
    if (options.skip_columns > 0 || options.max_columns) {
      start.fail("text_options::columns says which columns to read, so leave out skip_columns and max_columns");
    }
    for (const column_key& key : options.columns.keys()) {
      if (key.is_name) return header_use::lookup;
    }
    return header_use::none;
  }

  std::size_t position_named(std::string_view given) const {
    const std::string name = plain_name(given);
    const std::size_t first = table.names.position_of(name);
    if (first == table.names.size()) {
      table.fail(table.header_line, detail::concat({"no column is named ", shown_name(name), known_names(),
                                                    "; if the header is further down, set text_options::skip_lines"}));
    }
    for (std::size_t j = first + 1; j < table.names.size(); ++j) {
      if (table.names[j] != name) continue;
      table.fail(table.header_line, detail::concat({"the name ", shown_name(name), " is ambiguous: choose position ",
                                                    first, " or ", j, known_names()}));
    }
    return first;
  }

  std::size_t checked_position(std::int64_t position) const {
    if (position >= 0 && std::cmp_less(position, table.width)) return static_cast<std::size_t>(position);
    table.fail(table.header_line, detail::concat({"there is no column at position ", position,
                                                  ": the positions are 0 to ", table.width - 1, known_names()}));
  }

  std::string known_names() const {
    return table.names.empty() ? "; the table has no header" : "; the names are " + shown_names(table.names);
  }

  static std::string advice_on_row(const record& row, std::size_t index, std::size_t count) {
    if (index == 0) {
      return detail::concat({"; if this line is no row of the table, set text_options::skip_lines to ", row.start.line,
                             " and choose the columns by position"});
    }
    return advice_on_footer(index, count);
  }

  [[noreturn]] void fail_ragged(const record& row) const {
    const bool is_long = row.filled > table.width;
    const std::size_t count = is_long ? row.filled : row.cells.size();
    std::size_t all_rows = rows + 1;
    record later;
    for (text_place at = row.end; table.next_row(at, later);) ++all_rows;
    table.fail(row.start.line,
               detail::concat({"the rows are ragged: ", excerpt(trim(row.start.first_line())), " has ", count,
                               count == 1 ? " cell" : " cells", ", but the table has ", table.width,
                               is_long ? "; text that holds the separator must be in double quotes"
                                       : "; to complete short rows, set text_options::pad",
                               advice_on_row(row, rows, all_rows)}));
  }
};

template <element T>
host_matrix<T> read_columns(input_file& file, const read_request& request) {
  const std::string text = read_text(file);
  const column_selection chosen(line_cursor(text, file.name()), request.text);
  const std::optional<T> missing = convert_option<T>(request.text.missing, "text_options::missing", file);
  const std::optional<T> pad = convert_option<T>(request.text.pad, "text_options::pad", file);
  host_matrix<T> matrix = allocate_matrix<T>(chosen.rows, chosen.positions.size(), request, file.name(), 0);
  number_parser numbers(chosen.format);
  record row;
  text_place at = chosen.table.first_row;
  for (std::size_t i = 0; i < matrix.rows && chosen.table.next_row(at, row); ++i) {
    for (std::size_t j = 0; j < matrix.cols; ++j) {
      const std::size_t column = chosen.positions[j];
      if (pad && column >= (missing ? row.cells.size() : row.filled)) {
        matrix.at(i, j) = *pad;
        continue;
      }
      const std::string_view cell = row.cells[column].text;
      const value_fault fault = parse_cell(numbers, cell, matrix.at(i, j));
      if (fault == value_fault::none) continue;
      if (!missing || (!cell.empty() && !is_missing_marker(cell))) {
        chosen.fail_cell(row, i, column, fault, detail::element_type_of<T>);
      }
      matrix.at(i, j) = *missing;
    }
  }
  return matrix;
}

}  // namespace kiln::io::delimited

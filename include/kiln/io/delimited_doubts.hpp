#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_table.hpp>

// Some tables can be read in two ways. These settle that from the file, or else throw io_error and name the option.
namespace kiln::io::delimited {

/// Lines such as 1,5 or 1,000 are several columns only where the extension or a header says so.
inline void rule_out_commas_inside_numbers(const table_layout& table, const std::optional<line_cursor>& caption,
                                           char usual_separator) {
  const text_options& options = table.options;
  if (table.separator != ',' || table.cols < 2 || options.separator || options.decimal) return;
  if (caption && width_of(table.cells(*caption)).all > 1) return;
  bool has_leading_zero = false;
  bool as_decimals = table.cols == 2;
  bool as_groups = true;
  const bool could_be_one_column = table.every_row([&](const line_cursor& at) {
    const std::string_view line = trim(without_comment(at.line()));
    for (std::size_t comma = line.find(",0"); comma != std::string_view::npos; comma = line.find(",0", comma + 1)) {
      has_leading_zero = has_leading_zero || count_leading_digits(line.substr(comma + 1, 2)) == 2;
    }
    as_decimals = as_decimals && is_number(line, {',', '\0'});
    as_groups = as_groups && is_number(line, {'.', ','});
    return as_decimals || as_groups;
  });
  if (!could_be_one_column || !(has_leading_zero || (as_decimals && (caption || usual_separator != ',')))) return;
  table.first_row.fail(detail::concat(
      {excerpt(table.first_row.line()), " is ambiguous: set text_options::separator to ',' for ", table.cols,
       " columns, or ", as_decimals ? "text_options::decimal" : "", as_decimals && as_groups ? " or " : "",
       as_groups ? "text_options::thousands" : "", " to ',' for one"}));
}

/// The first cell that is a number with one mark and not with the other decides.
class decimal_mark_finder {
 public:
  /// `rows` is the text from the first row on.
  decimal_mark_finder(const text_options& options, char separator, std::string_view rows)
      : continental_(separator == ';'),
        points_are_doubtful_(continental_ && !options.thousands && has(rows, '.')),
        mark_(options.decimal.value_or(options.thousands == '.' ? ',' : '.')),
        is_open_(!options.decimal && options.thousands != '.' && options.thousands != ',' &&
                 (points_are_doubtful_ || has(rows, separator == ',' ? '"' : ','))) {}

  /// Whether another cell could change the result.
  bool is_open() const { return is_open_; }

  void consider(std::string_view cell, std::size_t line) {
    const bool has_comma = has(cell, ',');
    if (!has_comma && !has(cell, '.')) return;
    const std::optional<number_format> format = format_of(cell);
    if (!format) return;
    if (!is_number(cell, format->decimal == '.' ? number_format{',', '.'} : number_format{'.', ','})) {
      mark_ = format->decimal;
      is_open_ = false;
    } else if (has_comma && continental_) {
      mark_ = ',';
    } else if ((has_comma || points_are_doubtful_) && doubtful_cell_.empty()) {
      doubtful_cell_ = cell;
      doubtful_line_ = line;
    }
  }

  char result(const std::string& file) const {
    if (!is_open_ || doubtful_cell_.empty()) return mark_;
    throw io_error(file, doubtful_line_,
                   detail::concat({excerpt(doubtful_cell_),
                                   " is ambiguous: set text_options::decimal or text_options::thousands to ",
                                   has(doubtful_cell_, ',') ? "','" : "'.'"}));
  }

 private:
  bool continental_;  // Spreadsheets use semicolons where a comma is the decimal mark, and there a point groups digits.
  bool points_are_doubtful_;
  char mark_;
  bool is_open_;
  std::string_view doubtful_cell_;
  std::size_t doubtful_line_ = 0;
};

inline char find_decimal_mark(const table_layout& table) {
  decimal_mark_finder marks(table.options, table.separator, table.text_of_rows());
  table.every_row([&](const line_cursor& at) {
    for (cell_cursor cells = table.cells(at); marks.is_open() && cells.next();)
      marks.consider(cells.cell(), at.number());
    return marks.is_open();
  });
  return marks.result(table.first_row.file());
}

/// So many consecutive whole numbers in the first row may be years, or the names that pandas gives to columns.
inline constexpr std::size_t shortest_numeric_header = 3;

/// Whether a number is spelled as no whole number is.
inline bool is_spelled_as_fraction(std::string_view number) {
  return number.find_first_of(".,") != std::string_view::npos || number.find('-', 1) != std::string_view::npos;
}

/// `start` stands above the file's first line.
inline void rule_out_numeric_header(const table_layout& table, line_cursor start) {
  if (table.options.numeric_header) return;
  const line_cursor& first = table.first_row;
  const std::size_t consecutive =
      count_consecutive({without_comment(first.line()), table.separator, {.skip_columns = table.options.skip_columns}});
  if (consecutive < shortest_numeric_header || consecutive < table.cols) return;
  // A line of the table's width above it, skipped or not, is the header.
  const std::size_t width = width_of(table.all_cells(first)).filled;
  while (start.next() && start.number() < first.number()) {
    if (width_of(table.all_cells(start)).filled == width) return;
  }
  const bool all_whole = table.every_row([&](const line_cursor& at) {
    for (cell_cursor cells = table.cells(at); cells.next();) {
      if (is_spelled_as_fraction(cells.cell()) && is_number(cells.cell(), table.format)) return false;
    }
    return true;
  });
  if (all_whole) return;
  first.fail(detail::concat({excerpt(trim(first.line())),
                             " may be a header, since it is consecutive whole numbers above fractions: set "
                             "text_options::numeric_header to false to read it as data, or to true (or "
                             "text_options::skip_lines to ",
                             first.number(), ") to skip it"}));
}

/// A spreadsheet saves an empty cell of a single column as a line with nothing on it. Makes such lines rows.
inline void settle_blank_lines(table_layout& table, const std::optional<line_cursor>& caption) {
  if (table.cols != 1 || table.options.skip_blank_lines || width_of(table.all_cells(table.first_row)).all != 1) return;
  // A column's name is one word, where a title has several and may well stand apart.
  const bool below_name = caption && !has(trim(caption->line()), ' ');
  std::optional<line_cursor> first_blank;
  std::size_t blanks = 0;
  std::size_t rows = below_name ? 0 : 1;
  std::size_t gap = 0;
  bool double_spaced = true;
  for (line_cursor at = below_name ? *caption : table.first_row; at.next();) {
    if (at.line().empty()) {
      if (!first_blank) first_blank = at;
      ++gap;
    } else if (table.is_row(at)) {
      double_spaced = double_spaced && gap == 1;
      if (rows++ == table.rows) break;
      blanks += gap;
      gap = 0;
    }
  }
  // Python on Windows ends every line twice, the last included.
  if (blanks == 0 || (double_spaced && gap == 1)) return;
  if (!table.options.missing) {
    first_blank->fail(
        "a blank line in a single column may be an empty cell: set text_options::missing to the value that such "
        "cells should have, or text_options::skip_blank_lines to true");
  }
  table.blank_lines_are_rows = true;
  table.separator = '\n';  // A blank line then has a cell, as it has not between blanks.
  if (first_blank->number() < table.first_row.number()) table.first_row = *first_blank;
  table.rows += blanks;
  if (table.options.max_rows && table.rows > *table.options.max_rows) table.rows = *table.options.max_rows;
}

}  // namespace kiln::io::delimited

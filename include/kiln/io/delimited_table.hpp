#pragma once

#include <cstddef>
#include <string_view>

#include <kiln/io/ascii.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/number_parser.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_options.hpp>

namespace kiln::io::delimited {

/// Where a file's numbers are, and how they are written.
struct table_layout {
  /// Stands on the first row of numbers.
  line_cursor first_row;
  text_options options;
  char separator = ',';
  number_format format{};
  std::size_t rows = 0;
  std::size_t cols = 0;
  /// False where no row can end in a comment, which saves searching each for one.
  bool has_comments = true;
  /// In a file of one column, an empty cell leaves nothing but its line.
  bool blank_lines_are_rows = false;

  /// The cells of a line for which `is_row` holds.
  cell_cursor cells(const line_cursor& at) const {
    return {has_comments ? without_comment(at.line()) : at.line(), separator, options};
  }

  /// Also those that the options leave out.
  cell_cursor all_cells(const line_cursor& at) const { return {without_comment(at.line()), separator, {}}; }

  /// From the first row to the end of the file.
  std::string_view text_of_rows() const {
    return {first_row.line().data(), first_row.rest().data() + first_row.rest().size()};
  }

  /// Spreadsheets save a blank line as bare separators. It is a row only where missing values are expected.
  bool is_row(const line_cursor& at) const {
    if (!at.line().empty() && (is_digit(at.line().front()) || at.line().front() == '-')) return true;
    for (const char c : without_comment(at.line())) {
      if (c == separator && c != ' ' ? options.missing.has_value() : !is_blank(c)) return true;
    }
    return blank_lines_are_rows && at.line().empty();
  }

  bool next_row(line_cursor& at) const {
    while (at.next()) {
      if (is_row(at)) return true;
    }
    return false;
  }

  /// Calls `holds` on each row until it returns false, and says whether it never did.
  template <class Predicate>
  bool every_row(Predicate holds) const {
    line_cursor at = first_row;
    for (std::size_t i = 0; i < rows; ++i, next_row(at)) {
      if (!holds(at)) return false;
    }
    return true;
  }
};

}  // namespace kiln::io::delimited

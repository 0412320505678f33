#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/conversion.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_table.hpp>

// Says what is wrong with a row of delimited text, and which option would settle it. Rows and columns count from 0.
namespace kiln::io::delimited {

inline std::string advice_on_footer(std::size_t row, std::size_t rows) {
  constexpr std::size_t longest_footer = 5;
  if (rows - row > longest_footer) return {};
  return detail::concat({"; if the table ends above this line, set text_options::max_rows to ", row});
}

inline std::string describe_missing(std::string_view column, std::string_view cell) {
  return detail::concat({column, cell.empty() ? " is empty" : " holds the missing-value marker ",
                         cell.empty() ? "" : excerpt(cell).c_str(),
                         "; set text_options::missing to the value that such cells should have"});
}

/// For a cell that is no number in the format `used`. Empty if it looks like none in any format.
inline std::string advice_on_number(number_format used, std::string_view cell) {
  if (const std::optional<number_format> format = format_of(cell)) {
    if (format->thousands == '\0') {
      // Where the other mark decides, 1.234 may also be a whole number.
      const char mark = format->decimal;
      const bool grouped = is_number(cell, {used.decimal, mark});
      return detail::concat({" where the decimal mark is ", mark == '.' ? "a comma" : "a point",
                             grouped ? "; if its digits are grouped, set text_options::thousands"
                                     : "; a file must keep to one decimal mark"});
    }
    const std::string_view mark = format->thousands == '\'' ? "\\'" : std::string_view(&format->thousands, 1);
    return detail::concat({"; if its digits are grouped, set text_options::thousands to '", mark, "'"});
  }
  return resembles_number(cell) ? "; write numbers as in -1234.5, with ASCII digits and no unit" : "";
}

/// Advice for a bad row at the top or the bottom, which may be no part of the table.
inline std::string advice_on_row(const table_layout& table, std::size_t row) {
  if (row == 0) {
    return detail::concat(
        {"; if this line is a title or a header, set text_options::skip_lines to ", table.first_row.number()});
  }
  return advice_on_footer(row, table.rows);
}

[[noreturn]] inline void fail_ragged(const table_layout& table, const line_cursor& at, std::size_t row) {
  const line_width width = width_of(table.cells(at));
  const std::size_t count = width.all < table.cols ? width.all : width.filled;
  std::string cause = detail::concat({"the rows are ragged: ", excerpt(trim(at.line())), " has ", count,
                                      count == 1 ? " cell" : " cells", ", but line ", table.first_row.number(), " has ",
                                      table.cols, "; to complete short rows, set text_options::pad"});
  if (table.separator == ',' && count + table.cols == 3) {
    cause.append("; for one column with decimal commas, set text_options::decimal to ','");
  }
  if (row == 1) {
    cause.append(
        detail::concat({"; if that line is a title, set text_options::skip_lines to ", table.first_row.number()}));
  }
  at.fail(cause.append(advice_on_row(table, row)));
}

[[noreturn]] inline void fail_missing(const table_layout& table, const line_cursor& at, std::size_t col,
                                      std::string_view cell) {
  std::string cause = describe_missing(detail::concat({"column ", table.options.skip_columns + col + 1}), cell);
  if (cell.empty() && table.separator == '\t') {
    cause.append("; if tabs only align the columns, set text_options::separator to ' '");
  }
  if (cell.empty() && col == 0 && table.options.skip_columns == 0 && at.number() == table.first_row.number()) {
    cause.append("; if this line is a header above labelled rows, set text_options::numeric_header to true");
  }
  if (at.number() == table.first_row.number()) cause.append(advice_on_row(table, 0));
  at.fail(cause);
}

inline std::string advice_on_spelling(const table_layout& table, std::string_view cell, std::size_t row,
                                      std::size_t col) {
  if (format_of(cell)) return advice_on_number(table.format, cell);
  if (resembles_number(cell)) return advice_on_number(table.format, cell).append(advice_on_row(table, row));
  if (col > 0) {
    return detail::concat({"; to read only the columns before it, set text_options::max_columns to ", col,
                           "; to choose among them, set text_options::columns", advice_on_row(table, row)});
  }
  return detail::concat({"; if the rows have labels, set text_options::skip_columns to ",
                         table.options.skip_columns + 1, advice_on_row(table, row)});
}

[[noreturn]] inline void fail_value(const table_layout& table, const line_cursor& at, std::size_t row, std::size_t col,
                                    std::string_view cell, value_fault fault, ir::element_type type) {
  const std::string value = detail::concat({excerpt(cell), " in column ", table.options.skip_columns + col + 1});
  at.fail(describe(fault, value, type)
              .append(fault == value_fault::not_a_number ? advice_on_spelling(table, cell, row, col) : ""));
}

}  // namespace kiln::io::delimited

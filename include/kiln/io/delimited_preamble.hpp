#pragma once

#include <kiln/io/ascii.hpp>
#include <kiln/io/matrix_market_header.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_options.hpp>

// What comes before a table is looked for.
namespace kiln::io::delimited {

/// Blames `top` for options that no file could satisfy.
inline void check_options(const text_options& options, const line_cursor& top) {
  const char separator = options.separator.value_or(',');
  if (is_digit(separator) || is_letter(separator) || separator == '\0' || has("+-.\"#\r\n", separator)) {
    top.fail(detail::concat({"text_options::separator cannot be ", excerpt({&separator, 1})}));
  }
  if (!has(".,", options.decimal.value_or('.'))) top.fail("text_options::decimal must be a point or a comma");
  if (!has(".,' ", options.thousands.value_or(','))) {
    top.fail("text_options::thousands must be a comma, a point, an apostrophe or a space");
  }
  if (options.decimal && options.decimal == options.thousands) {
    top.fail("text_options::decimal and text_options::thousands must differ");
  }
  if (options.max_rows == 0U) top.fail("text_options::max_rows must be at least 1");
  if (options.max_columns == 0U) top.fail("text_options::max_columns must be at least 1");
}

/// Moves `top` past the skipped lines, and past one that names the separator.
inline void skip_preamble(line_cursor& top, text_options& options) {
  while (top.number() < options.skip_lines && top.next()) {
  }
  line_cursor first = top;
  first.next();
  if (first.number() == top.number()) return;
  // Its banner would pass for a comment, and its sizes and indices for values.
  if (matrix_market::is_banner(first.line())) first.fail("this is a Matrix Market file; name it .mtx");
  // Excel's way to name the separator.
  if (first.line().size() == 5 && equals_in_any_case(first.line().substr(0, 4), "sep=")) {
    if (!options.separator && has(",;\t| :", first.line().back())) options.separator = first.line().back();
    top = first;
  }
}

}  // namespace kiln::io::delimited

#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/ascii.hpp>
#include <kiln/io/delimited_cells.hpp>

// How the names of columns are spelled, so that neither a spreadsheet nor Kiln takes one for anything else.
namespace kiln::io::delimited {

/// The position of the quote that closes the one with which `text` starts. Two in a row stand for one.
inline std::size_t closing_quote(std::string_view text) {
  std::size_t close = text.find('"', 1);
  while (close != std::string_view::npos && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
  return close;
}

/// Such a number is in quotes wherever it stands, so its quotes do not show it to be a name.
inline bool is_number_with_separator(std::string_view cell, char separator) {
  return has(cell, separator) && format_of(cell).has_value();
}

struct quoted_header {
  std::size_t names = 0;  ///< 0 if there is no such header.
  std::string_view below{};
};

/// A first row all in quotes, above rows that have none, is a header whatever its names look like.
inline quoted_header find_quoted_header(std::string_view text, char separator) {
  bool needs_its_quotes = true;
  for (std::size_t names = 1; text.starts_with('"'); ++names) {
    const std::size_t close = closing_quote(text);
    if (close == std::string_view::npos || close + 2 >= text.size()) break;
    const std::string_view name = trim(text.substr(1, close - 1));
    if (names == 1 && is_name_of_labels(name)) break;
    needs_its_quotes = needs_its_quotes && is_number_with_separator(name, separator);
    const char after = text[close + 1];
    text.remove_prefix(close + 2);
    if (after == '\n' && !needs_its_quotes && !has(text, '"')) return {names, text};
    if (after != separator) break;
  }
  return {};
}

/// Whether a name is saved after an apostrophe, which spreadsheets take as the mark of text. Its own apostrophes are
/// looked through, so that the reader can always tell which one was added.
inline bool needs_apostrophe(std::string_view name) {
  while (!name.empty() && has("' \t\n", name.front())) name.remove_prefix(1);
  if (is_number_with_separator(name, ',') || is_number_with_separator(name, ' ')) return true;
  const bool is_negative_number = name.starts_with('-') && is_digit(name.back()) && is_number(name, {});
  return !name.empty() && has("=+-@", name.front()) && !is_negative_number;
}

/// A name as it is compared: with no blanks around it, and with line ends as `read_text` leaves them.
inline std::string plain_name(std::string_view name) {
  return detail::replaced(detail::replaced(trim(name), "\r\n", "\n"), "\r", "\n");
}

/// The name that a header's cell stands for.
inline std::string name_in(std::string_view cell, bool is_quoted) {
  if (cell.starts_with('\'') && needs_apostrophe(cell)) cell.remove_prefix(1);
  return is_quoted ? detail::replaced(cell, "\"\"", "\"") : std::string(cell);
}

inline bool is_bare_word(std::string_view name) {
  for (const char c : name) {
    if (!is_letter(c) && !is_digit(c) && !has("_.-/()[]", c)) return false;
  }
  return is_letter(name.front()) && !format_of(name) && !is_missing_marker(name) && !truth_of(name);
}

/// The line for `names`, which are plain and not empty. If one needs quotes all get them, as `find_quoted_header` asks.
inline std::string header_line(std::span<const std::string> names, char separator, bool has_rows) {
  bool bare = has_rows;
  for (const std::string& name : names) bare = bare && is_bare_word(name);
  const char* const quote = bare ? "" : "\"";
  std::string line;
  for (const std::string& name : names) {
    line.append(quote).append(needs_apostrophe(name) ? "'" : "");
    line.append(detail::replaced(name, "\"", "\"\"")).append(quote).push_back(separator);
  }
  line.back() = '\n';
  return line;
}

}  // namespace kiln::io::delimited

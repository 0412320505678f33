#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/io/ascii.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_header.hpp>

// Splits a table that holds text, where a row may take several lines and a # need not start a comment.
namespace kiln::io::delimited {

/// The start of a line, with all the text from there on.
struct text_place {
  std::string_view text;
  std::size_t line = 1;

  std::string_view first_line() const { return text.substr(0, text.find('\n')); }

  /// The place below the line that holds `text[offset]`.
  text_place below(std::size_t offset = 0) const {
    const std::size_t end = text.find('\n', offset);
    const std::string_view passed = text.substr(0, end == std::string_view::npos ? end : end + 1);
    return {text.substr(passed.size()),
            line + static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'))};
  }

  bool resembles_comment() const {
    const std::string_view start = trim(first_line());
    return !start.empty() && has("#%/`", start.front()) && without_comment(start).empty();
  }
};

/// The cells of one row.
class record {
 public:
  struct cell {
    std::string_view text;  ///< without its quotes and surrounding blanks
    bool is_quoted = false;
  };

  /// Splits the row at `from`. A comment may start only after the first `comment_after` separators.
  void read(text_place from, char separator, std::size_t comment_after = std::string_view::npos) {
    start = from;
    separator_ = separator;
    cells.resize(0);
    filled = 0;
    const std::string_view text = from.text;
    std::size_t at = 0;
    for (;; ++at) {
      at = skip_padding(at);
      const bool may_have_comment = cells.size() >= comment_after || separator == ' ';
      if (separator == ' ' && (ends_line(at) || starts_comment(at))) break;
      cell next;
      if (!take_quoted(at, next)) {
        const std::size_t begin = at;
        while (!ends_cell(at) && !(may_have_comment && starts_comment(at))) ++at;
        next.text = trim(text.substr(begin, at - begin));
      }
      add(next);
      if (ends_line(at) || text[at] == '#') break;
    }
    end = from.below(at);
  }

  text_place start;
  text_place end;
  detail::list<cell> cells;
  /// The cells up to the last that is not empty.
  std::size_t filled = 0;

 private:
  bool ends_line(std::size_t at) const { return at == start.text.size() || start.text[at] == '\n'; }
  bool ends_cell(std::size_t at) const {
    return ends_line(at) || start.text[at] == separator_ || (separator_ == ' ' && start.text[at] == '\t');
  }
  bool starts_comment(std::size_t at) const {
    return start.text[at] == '#' && at > 0 && is_blank(start.text[at - 1]) &&
           !starts_with_spreadsheet_error(
               start.text.substr(at, text_place{start.text.substr(at, 16)}.first_line().size()));
  }

  std::size_t skip_padding(std::size_t at) const {
    while (!ends_line(at) && is_blank(start.text[at]) && (separator_ == ' ' || start.text[at] != separator_)) ++at;
    return at;
  }

  // False, and the quotes are ordinary text, unless they enclose the whole cell.
  bool take_quoted(std::size_t& at, cell& taken) const {
    const std::string_view rest = start.text.substr(at);
    const std::size_t close = rest.starts_with('"') ? closing_quote(rest) : std::string_view::npos;
    if (close == std::string_view::npos) return false;
    const std::size_t stop = separator_ == ' ' ? at + close + 1 : skip_padding(at + close + 1);
    if (!ends_cell(stop) && !starts_comment(stop)) return false;
    taken = {trim(rest.substr(1, close - 1)), true};
    at = stop;
    return true;
  }

  // `resize` is the list's fast way, but it makes no room to spare.
  void add(cell next) {
    if (cells.size() < most_cells_) {
      cells.resize(cells.size() + 1);
      cells[cells.size() - 1] = next;
    } else {
      cells.push_back(next);
      most_cells_ = cells.size();
    }
    if (!next.text.empty()) filled = cells.size();
  }

  char separator_ = ',';
  std::size_t most_cells_ = 0;
};

}  // namespace kiln::io::delimited

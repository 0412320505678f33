#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/detail/text.hpp>
#include <kiln/io/delimited_header.hpp>
#include <kiln/io/delimited_preamble.hpp>
#include <kiln/io/delimited_records.hpp>
#include <kiln/io/delimited_survey.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_options.hpp>

namespace kiln::io::delimited {

/// What the caller wants of the header, which settles whether a first row with numbers in it is one.
enum class header_use : std::uint8_t { none, listing, lookup };

/// The names and the rows of a table whose columns may hold any text.
class named_table {
 public:
  /// `start` stands above the file's first line.
  named_table(line_cursor start, const text_options& given, header_use use)
      : options(given), file_(start.file()), top_(pass_preamble(start, options)), survey_(best_survey()) {
    if (survey_.rows.empty()) fail(0, "the file holds no table");
    width = survey_.width;
    if (survey_.header < survey_.rows.size()) {
      take_header(survey_.rows[survey_.header], survey_.header_is_short);
      skip_units(survey_.header + 1);
    } else {
      settle_first_row(use);
    }
    if (width == 1) settle_single_column();
  }

  char separator() const { return survey_.separator; }

  /// Reads the next row from `at`, and moves `at` below it. False at the end.
  bool next_row(text_place& at, record& row) const {
    while (!at.text.empty()) {
      row.read(at, separator(), width - 1);
      const bool is_comment = at.resembles_comment() && !is_row_despite_mark(row);
      at = is_comment ? at.below() : row.end;
      if (is_comment) continue;
      if (row.filled > 0 || (row.cells.size() > 1 && options.missing)) return true;
      if (width > 1 || row.cells.size() > 1) continue;
      if (!row.cells.empty() && row.cells[0].is_quoted) return true;
      if (blank_lines_are_rows_ && row.start.text.starts_with('\n') && at.text.size() > blank_tail_) {
        row.cells.resize(1);
        return true;
      }
    }
    return false;
  }

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const { throw io_error(file_, line, cause); }

  text_options options;
  /// One for each column, or none.
  detail::list<std::string> names;
  std::size_t header_line = 0;
  std::size_t width = 0;
  text_place first_row;

 private:
  static text_place pass_preamble(line_cursor top, text_options& options) {
    check_options(options, top);
    skip_preamble(top, options);
    return {top.rest(), top.number() + 1};
  }

  table_survey best_survey() const {
    if (options.separator) return {top_, *options.separator};
    // With no tab in the file, this stands for a single column.
    table_survey best(top_, '\t');
    for (const char c : {';', '|', ',', ' '}) {
      const bool is_in_numbers = (options.decimal == c || options.thousands == c) && !has(top_.text, '"');
      if (is_in_numbers || !has(top_.text, c)) continue;
      table_survey next(top_, c);
      if (next.is_better_than(best)) best = static_cast<table_survey&&>(next);
    }
    return best;
  }

  void take_header(const record& row, bool is_short) {
    if (is_short) names.push_back({});
    for (std::size_t j = 0; j < row.cells.size() && (j < row.filled || j < width); ++j) {
      names.push_back(name_in(row.cells[j].text, row.cells[j].is_quoted));
    }
    width = names.size();
    header_line = row.start.line;
    first_row = row.end;
  }

  // In a column of text a unit looks like any other cell, so a line that has one there is left to be refused.
  void skip_units(std::size_t i) {
    for (; i + 1 < survey_.rows.size(); ++i) {
      const record& row = survey_.rows[i];
      const table_survey::tally count = survey_.tally_of(row);
      std::size_t in_brackets = 0;
      for (const record::cell& cell : row.cells) in_brackets += cell.text.find_first_of("([") == 0 ? 1U : 0U;
      if (count.values > 0 || count.words_out_of_place == 0 || width == 1) return;
      if (count.words_out_of_place < count.words && in_brackets < count.words) return;
      first_row = row.end;
    }
  }

  bool is_title(const record& row, header_use use) const {
    const table_survey::tally count = survey_.tally_of(row);
    if (row.filled >= width) return false;
    if (count.words_out_of_place > 0 && count.words_out_of_place >= count.values_in_place) return true;
    return count.words > count.values && (row.cells.size() < width || use != header_use::none);
  }

  // No line is surely a header.
  void settle_first_row(header_use use) {
    std::size_t first = 0;
    while (first + 1 < survey_.rows.size() && is_title(survey_.rows[first], use)) ++first;
    const record& row = survey_.rows[first];
    first_row = row.start;
    if (options.numeric_header) {
      if (*options.numeric_header) take_header(row, false);
      return;
    }
    const bool is_doubtful = survey_.may_be_header(first);
    if (!is_doubtful && first > 0 && survey_.rows[first - 1].filled > 1 && separator() != ' ' &&
        survey_.tally_of(survey_.rows[first - 1]).values == 0) {
      take_header(survey_.rows[first - 1], false);  // It lacks some names, or the rows are ragged.
    } else if (!is_doubtful && take_commented_header(row.start)) {
      first_row = row.start;
    } else if (use == header_use::lookup ||
               (use == header_use::listing && (is_doubtful || survey_.tally_of(row).words > 0))) {
      take_header(row, false);
    } else if (is_doubtful) {
      fail(row.start.line, detail::concat({excerpt(trim(row.start.first_line())),
                                           " may be a header or data: set text_options::numeric_header to true for a "
                                           "header, or to false for data"}));
    }
  }

  // numpy.savetxt writes the names as a comment just above the rows.
  bool take_commented_header(text_place below) {
    text_place at = top_;
    while (at.line + 1 < below.line) at = at.below();
    if (at.line == below.line || !at.resembles_comment()) return false;
    at.text.remove_prefix(at.text.starts_with('#') ? 1 : 0);
    record row;
    row.read(at, separator());
    if (row.filled != width || survey_.tally_of(row).values > 0) return false;
    take_header(row, false);
    return true;
  }

  // A cell of text may start as a comment does: "#1 seller,5".
  bool is_row_despite_mark(const record& row) const {
    if (survey_.holds_values(0) || separator() == ' ' || row.cells.size() < width || row.filled > width) return false;
    for (std::size_t j = 1; j < width; ++j) {
      if (table_survey::content_of(row.cells[j].text) != table_survey::content::word) return true;
    }
    return false;
  }

  void settle_single_column() {
    record row;
    for (text_place at = first_row;
         !options.separator && !options.decimal && !options.thousands && next_row(at, row);) {
      if (row.cells[0].is_quoted || !has(row.cells[0].text, ',') || !format_of(row.cells[0].text)) continue;
      fail(row.start.line, detail::concat({excerpt(row.cells[0].text),
                                           " is ambiguous: set text_options::separator to ',' for several columns, or "
                                           "text_options::decimal or text_options::thousands to ',' for one"}));
    }
    // Python on Windows ends every line twice, the last included.
    std::string_view rest = top_.text;
    for (std::size_t end = 0;
         (end = rest.find('\n')) != std::string_view::npos && rest.substr(end).starts_with("\n\n");) {
      rest.remove_prefix(end + 2);
    }
    blank_lines_are_rows_ = !options.skip_blank_lines && !rest.empty();
    blank_tail_ = top_.text.size() - top_.text.find_last_not_of(" \t\n") - 1;
  }

  std::string file_;
  text_place top_;
  table_survey survey_;
  bool blank_lines_are_rows_ = false;  // In a file of one column, an empty cell leaves nothing but its line.
  std::size_t blank_tail_ = 0;         // The blanks and line ends with which the file ends.
};

}  // namespace kiln::io::delimited

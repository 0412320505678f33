#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/error.hpp>
#include <kiln/io/ascii.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/matrix_market_header.hpp>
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

  /// The cells of a line for which `is_row` holds.
  cell_cursor cells(const line_cursor& at) const {
    return {has_comments ? without_comment(at.line()) : at.line(), separator, options};
  }

  /// Spreadsheets save a blank line as bare separators. It is a row only where missing values are expected.
  bool is_row(const line_cursor& at) const {
    if (!at.line().empty() && (is_digit(at.line().front()) || at.line().front() == '-')) return true;
    for (const char c : without_comment(at.line())) {
      if (c == separator && c != ' ' ? options.missing.has_value() : !is_blank(c)) return true;
    }
    return false;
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

/// Works out a file's layout. It skips only lines that cannot be data; any other is left for the reader to refuse.
class layout_detector {
 public:
  /// `usual_separator` is the one that the file's extension suggests.
  layout_detector(const line_cursor& start, const text_options& options, char usual_separator)
      : top_(start), table_{start, options}, options_(table_.options), usual_separator_(usual_separator) {}

  table_layout detect() && {
    check_options();
    skip_preamble();
    find_row_of_numbers();
    find_first_row();
    table_.has_comments = rows_contain('#');
    count_rows();
    count_columns();
    rule_out_one_column_with_decimal_commas();
    table_.format = {options_.decimal ? *options_.decimal : find_decimal_mark(), options_.thousands.value_or('\0')};
    return table_;
  }

 private:
  void check_options() const {
    const char separator = options_.separator.value_or(',');
    if (is_digit(separator) || is_letter(separator) || separator == '\0' || has("+-.\"#\r\n", separator)) {
      top_.fail(detail::concat({"text_options::separator cannot be ", excerpt({&separator, 1})}));
    }
    if (!has(".,", options_.decimal.value_or('.'))) top_.fail("text_options::decimal must be a point or a comma");
    if (!has(".,' ", options_.thousands.value_or(','))) {
      top_.fail("text_options::thousands must be a comma, a point, an apostrophe or a space");
    }
    if (options_.decimal && options_.decimal == options_.thousands) {
      top_.fail("text_options::decimal and text_options::thousands must differ");
    }
    if (options_.max_rows == 0U) top_.fail("text_options::max_rows must be at least 1");
    if (options_.max_columns == 0U) top_.fail("text_options::max_columns must be at least 1");
  }

  void skip_preamble() {
    while (top_.number() < options_.skip_lines && top_.next()) {
    }
    line_cursor first = top_;
    first.next();
    if (first.number() == top_.number()) return;
    // Its banner would pass for a comment, and its sizes and indices for values.
    if (matrix_market::is_banner(first.line())) first.fail("this is a Matrix Market file; name it .mtx");
    // Excel's way to name the separator.
    if (first.line().size() == 5 && equals_in_any_case(first.line().substr(0, 4), "sep=")) {
      if (!options_.separator && has(",;\t| :", first.line().back())) options_.separator = first.line().back();
      top_ = first;
    }
  }

  // The separators worth trying, those least likely to be part of a number or of its padding first.
  std::string separators_for(std::string_view line) const {
    if (options_.separator) return {*options_.separator};
    const auto is_free = [&](char c) { return has(line, '"') || (options_.decimal != c && options_.thousands != c); };
    std::string found;
    for (const char c : {';', '|', '\t', ','}) {
      if (has(trim(line), c) && is_free(c)) found.push_back(c);
    }
    if (is_free(' ') && trim(line).find_first_of(" \t") != std::string_view::npos) found.push_back(' ');
    found.push_back(is_free(usual_separator_) ? usual_separator_ : '\t');
    return found;
  }

  // Takes the separator from the first line that holds only numbers or, failing that, from the likeliest.
  void find_row_of_numbers() {
    std::size_t best_score = 0;
    for (line_cursor at = top_; at.next();) {
      const std::string_view line = without_comment(at.line());
      const std::string separators = separators_for(line);
      // With one column asked for, "1,5 2,5" would pass for commas between cells, so the whole line is tried first.
      for (const char separator : options_.max_columns ? separators : std::string()) {
        if (!census_of({line, separator, {.skip_columns = options_.skip_columns}}).is_data()) continue;
        table_.first_row = at;
        table_.separator = separator;
        return;
      }
      for (const char separator : separators) {
        const cell_census census = census_of({line, separator, options_});
        const std::size_t score = 2 * census.numbers + (census.words == 0 && census.filled() > 0 ? 1 : 0);
        if (score <= best_score && !census.is_data()) continue;
        best_score = score;
        table_.first_row = at;
        table_.separator = separator;
        if (census.is_data()) return;
      }
    }
    if (best_score > 0) return;
    const bool skips = options_.skip_lines > 0 || options_.skip_columns > 0;
    throw io_error(top_.file(), 0, skips ? "no numbers are left after the skipped ones" : "the file holds no numbers");
  }

  // Moves the first row up to the first line that is neither a title nor a header.
  void find_first_row() {
    const line_cursor numbers = table_.first_row;
    const std::size_t width = width_of(table_.cells(numbers)).filled;
    std::size_t last_names = 0;
    for (line_cursor at = top_; at.next() && at.number() < numbers.number();) {
      const cell_census census = caption_census(at, width);
      if (census.is_text() && (census.filled() > 1 || width == 1)) last_names = at.number();
    }

    std::optional<line_cursor> first_empty_row;
    for (line_cursor at = top_; table_.next_row(at) && at.number() < numbers.number();) {
      const cell_census census = caption_census(at, width);
      if (census.filled() == 0) {
        if (!first_empty_row && width_of(table_.cells(at)).all >= width) first_empty_row = at;
        continue;
      }
      // A title may hold a number, where a header follows it or where it has nothing of a row's shape.
      const bool above_names = at.number() < last_names && (census.numbers <= 1 || census.numbers <= census.words);
      const bool prose = census.words > census.numbers && census.numbers < width && census.filled() != width;
      if (!census.is_text() && !above_names && !prose) {
        table_.first_row = at;
        break;
      }
      last_caption_ = at;
      first_empty_row.reset();
    }
    if (first_empty_row && options_.missing) table_.first_row = *first_empty_row;
  }

  // Above a single column, "about 1.5" is a spoilt number as likely as a name, so its words count one by one.
  cell_census caption_census(const line_cursor& at, std::size_t width) const {
    if (width > 1 || options_.skip_columns > 0 || options_.max_columns) return census_of(table_.cells(at));
    const cell_census by_word = census_of({without_comment(at.line()), ' ', {}});
    return by_word.words > 0 && by_word.numbers >= by_word.words ? by_word : census_of(table_.cells(at));
  }

  bool rows_contain(char c) const { return has(table_.first_row.line(), c) || has(table_.first_row.rest(), c); }

  void count_rows() {
    table_.rows = 1;
    for (line_cursor at = table_.first_row; options_.max_rows != table_.rows && table_.next_row(at);) ++table_.rows;
  }

  // Empty cells at the end of the first row are trailing separators, unless the header or another row fills them.
  void count_columns() {
    const line_width first = width_of(table_.cells(table_.first_row));
    table_.cols = first.filled;
    if (first.filled < first.all || options_.pad) {
      table_.every_row([&](const line_cursor& at) {
        const std::size_t filled = width_of(table_.cells(at)).filled;
        if (filled > table_.cols) table_.cols = filled;
        return true;
      });
      if (table_.cols > first.all && !options_.pad) table_.cols = first.all;
    }
    if (!last_caption_ || !names_columns(*last_caption_)) return;
    const line_width names = width_of(table_.cells(*last_caption_));
    if (names.all < table_.cols || (names.filled > first.all && !options_.pad)) {
      table_.first_row.fail(detail::concat(
          {"the row has ", first.filled, " cells, but the header on line ", last_caption_->number(), " has ",
           names.filled, "; to ignore the header, set text_options::skip_lines to ", last_caption_->number()}));
    }
    if (names.filled > table_.cols) table_.cols = names.filled;
  }

  // Whether a caption's cells can be counted. Names may hold blanks, a # or, between quotes, a line end.
  bool names_columns(const line_cursor& caption) const {
    bool quoted = false;
    for (const char c : caption.line()) quoted = quoted != (c == '"');
    const cell_census census = census_of(table_.cells(caption));
    return table_.separator != ' ' && !quoted && !has(caption.line(), '#') && census.is_text() && census.filled() > 1;
  }

  // Lines such as 1,5 are two columns only where the extension or a header says so.
  void rule_out_one_column_with_decimal_commas() const {
    if (table_.separator != ',' || table_.cols != 2 || options_.separator || options_.decimal) return;
    if (last_caption_ && width_of(table_.cells(*last_caption_)).all > 1) return;
    bool doubtful = usual_separator_ != ',' || last_caption_.has_value();
    const bool could_be_one_column = table_.every_row([&](const line_cursor& at) {
      const std::string_view line = trim(without_comment(at.line()));
      const std::string_view fraction = line.substr(line.find(',') + 1);
      doubtful = doubtful || (fraction.starts_with('0') && count_leading_digits(fraction) > 1);
      return is_number(line, {',', '\0'});
    });
    if (!doubtful || !could_be_one_column) return;
    table_.first_row.fail(detail::concat({excerpt(table_.first_row.line()),
                                          " is ambiguous: set text_options::separator to ',' for two columns, or "
                                          "text_options::decimal to ',' for one"}));
  }

  // The first cell that is a number with one mark and not with the other decides.
  char find_decimal_mark() const {
    if (options_.thousands == '.') return ',';
    const bool commas_in_cells = rows_contain(table_.separator == ',' ? '"' : ',');
    if (options_.thousands == ',' || !commas_in_cells) return '.';
    char mark = '.';
    std::optional<line_cursor> doubtful_row;
    std::string_view doubtful_cell;
    const bool undecided = table_.every_row([&](const line_cursor& at) {
      for (cell_cursor cells = table_.cells(at); cells.next();) {
        const std::string_view cell = cells.cell();
        const bool has_comma = has(cell, ',');
        if (!has_comma && !has(cell, '.')) continue;
        const std::optional<number_format> format = format_of(cell);
        if (!format) continue;
        if (!is_number(cell, format->decimal == '.' ? number_format{',', '.'} : number_format{'.', ','})) {
          mark = format->decimal;
          return false;
        }
        if (has_comma && !doubtful_row) {
          doubtful_row = at;
          doubtful_cell = cell;
        }
      }
      return true;
    });
    if (!undecided || !doubtful_row) return mark;
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    if (table_.separator == ';') return ',';
    doubtful_row->fail(detail::concat(
        {excerpt(doubtful_cell), " is ambiguous: set text_options::decimal or text_options::thousands to ','"}));
  }

  line_cursor top_;  // Stands just above the first line that counts.
  table_layout table_;
  text_options& options_;
  char usual_separator_;
  std::optional<line_cursor> last_caption_;
};

}  // namespace kiln::io::delimited

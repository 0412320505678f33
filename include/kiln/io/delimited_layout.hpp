#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/io/ascii.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_doubts.hpp>
#include <kiln/io/delimited_header.hpp>
#include <kiln/io/delimited_labels.hpp>
#include <kiln/io/delimited_preamble.hpp>
#include <kiln/io/delimited_table.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_options.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io::delimited {

/// Works out a file's layout. It skips only lines that cannot be data; any other is left for the reader to refuse.
class layout_detector {
 public:
  /// `usual_separator` is the one that the file's extension suggests.
  layout_detector(const line_cursor& start, const text_options& options, char usual_separator)
      : top_(start), table_{start, options}, options_(table_.options), usual_separator_(usual_separator) {}

  table_layout detect() && {
    const line_cursor start = top_;
    check_options(options_, top_);
    skip_preamble(top_, options_);
    const bool has_quoted_header = skip_quoted_header();
    find_row_of_numbers();
    find_first_row();
    if (!has_quoted_header) skip_labels_and_numeric_header();
    table_.has_comments = has(table_.text_of_rows(), '#');
    count_rows();
    count_columns();
    rule_out_commas_inside_numbers(table_, last_caption_, usual_separator_);
    table_.format = {find_decimal_mark(table_), options_.thousands.value_or('\0')};
    if (!header_) rule_out_numeric_header(table_, start);
    settle_blank_lines(table_, last_caption_);
    return table_;
  }

 private:
  // `save` quotes a header whose names could pass for anything else.
  bool skip_quoted_header() {
    const char separator = options_.separator.value_or(usual_separator_);
    const quoted_header found = find_quoted_header(top_.rest(), separator);
    if (found.names == 0 || options_.numeric_header.has_value()) return false;
    const cell_cursor row(without_comment(found.below.substr(0, found.below.find('\n'))), separator, {});
    if (width_of(row).all != found.names || !census_of(row).is_data()) return false;
    const std::size_t first_line = top_.number() + 1;
    while (top_.rest().size() > found.below.size()) top_.next();
    header_ = top_;
    if (top_.number() == first_line) last_caption_ = top_;
    if (found.names > 1) options_.separator = separator;
    return true;
  }

  // The separators worth trying, those least likely to be part of a number or of its padding first.
  std::string separators_for(std::string_view line) const {
    if (options_.separator) return {*options_.separator};
    const auto is_free = [&](char c) { return has(line, '"') || (options_.decimal != c && options_.thousands != c); };
    std::string found;
    for (const char c : {';', '|', '\t', ','}) {
      if (has(trim(line), c) && is_free(c)) found.push_back(c);
    }
    if (is_free(' ') && (has(trim(line), ' ') || has(trim(line), '\t'))) found.push_back(' ');
    if (const char last = is_free(usual_separator_) ? usual_separator_ : '\t'; !has(found, last)) found.push_back(last);
    return found;
  }

  // Takes the separator from the first line that holds only numbers or, failing that, from the likeliest.
  void find_row_of_numbers() {
    std::size_t best_score = 0;
    // Far more than any title and header have. It keeps a large file of words from being read to its end.
    constexpr std::size_t most_cells = 1'000'000;
    std::size_t cells_seen = 0;
    line_cursor at = top_;
    while (cells_seen < most_cells && at.next()) {
      const std::string_view line = without_comment(at.line());
      if (line.empty()) continue;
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
        cells_seen += 1 + census.filled();
        const std::size_t score =
            2 * (census.numbers + census.truths) + (census.words == 0 && census.filled() > 0 ? 1 : 0);
        if (score <= best_score && !census.is_data()) continue;
        best_score = score;
        table_.first_row = at;
        table_.separator = separator;
        if (census.is_data()) return;
      }
    }
    if (best_score > 0) return;
    if (!at.rest().empty()) {
      at.fail("there are no numbers up to here; if the table starts further down, set text_options::skip_lines");
    }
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
      // Below a header, a label with no values is a row all the same.
      if (census.filled() == 0 && last_caption_ && has_label_and_empty_cells(at, width)) {
        table_.first_row = at;
        break;
      }
      if (census.filled() == 0) {
        if (!first_empty_row && width_of(table_.cells(at)).all >= width) first_empty_row = at;
        continue;
      }
      // A title may hold a number, where a header follows it or where it has nothing of a row's shape.
      const bool above_names = at.number() < last_names && (census.numbers <= 1 || census.numbers <= census.words);
      const bool prose = census.words > 0 && census.words + census.truths > census.numbers && census.numbers < width &&
                         census.filled() != width;
      // pandas names the columns of a cross-tabulation False and True.
      const bool truths_are_names = census.truths == census.filled() && last_names == 0 && !header_ &&
                                    options_.numeric_header.value_or(true) &&
                                    census_of(table_.cells(numbers)).truths == 0;
      if (!census.is_text() && !above_names && !prose && !truths_are_names) {
        table_.first_row = at;
        break;
      }
      last_caption_ = at;
      first_empty_row.reset();
    }
    if (!first_empty_row) return;
    // pandas writes "" for an empty cell that would otherwise be a blank line.
    if (options_.missing || (width == 1 && has(first_empty_row->line(), '"'))) table_.first_row = *first_empty_row;
  }

  bool has_label_and_empty_cells(const line_cursor& at, std::size_t width) const {
    const std::size_t filled = width_of(table_.all_cells(at)).filled;
    const bool below_names = header_ || width_of(table_.cells(*last_caption_)).filled >= width;
    return below_names && filled > 0 && filled <= options_.skip_columns && width_of(table_.cells(at)).all >= width;
  }

  void skip_labels_and_numeric_header() {
    const std::size_t first_numbers = table_.first_row.number();
    if (const std::optional<header_over_labels> found = label_finder(table_, top_).find()) {
      if (options_.skip_columns == 0) options_.skip_columns = 1;
      header_is_short_ = found->is_short;
      start_below(found->line);
    }
    if (options_.numeric_header.value_or(false) && top_.number() != first_numbers) start_below(table_.first_row);
  }

  // The rows are sought again, since their labels may have passed for words of a title.
  void start_below(line_cursor header) {
    top_ = header;
    last_caption_ = header_ = header;
    if (width_of(table_.all_cells(header)).all > 1) options_.separator = table_.separator;
    find_row_of_numbers();
    find_first_row();
  }

  // Above a single column, "about 1.5" is a spoilt number as likely as a name, so its words count one by one.
  cell_census caption_census(const line_cursor& at, std::size_t width) const {
    if (width > 1 || options_.skip_columns > 0 || options_.max_columns) return census_of(table_.cells(at));
    const cell_census by_word = census_of({without_comment(at.line()), ' ', {}});
    return by_word.words > 0 && by_word.numbers >= by_word.words ? by_word : census_of(table_.cells(at));
  }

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
           names.filled, "; to ignore the header, set text_options::skip_lines to ", last_caption_->number(),
           names.all + 1 == table_.cols ? "; if the rows have labels, set text_options::skip_columns to 1" : ""}));
    }
    if (names.filled > table_.cols) table_.cols = names.filled;
  }

  // Whether a caption's cells can be counted. Names may hold blanks, a # or, between quotes, a line end.
  bool names_columns(const line_cursor& caption) const {
    if (header_ && header_->number() == caption.number()) return !header_is_short_ && !has(caption.line(), '#');
    bool quoted = false;
    for (const char c : caption.line()) quoted = quoted != (c == '"');
    const cell_census census = census_of(table_.cells(caption));
    return table_.separator != ' ' && !quoted && !has(caption.line(), '#') && census.is_text() && census.filled() > 1;
  }

  line_cursor top_;  // Stands just above the first line that counts.
  table_layout table_;
  text_options& options_;
  char usual_separator_;
  std::optional<line_cursor> last_caption_;
  std::optional<line_cursor> header_;  // One that is known by its labels or by an option, and not by its words.
  bool header_is_short_ = false;
};

}  // namespace kiln::io::delimited

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_doubts.hpp>
#include <kiln/io/delimited_header.hpp>
#include <kiln/io/delimited_records.hpp>

namespace kiln::io::delimited {

/// The shape of a table that may hold text, as its first rows show it with one separator. Words alone do not mark a
/// header here: it has them in the columns where the rows have values.
class table_survey {
 public:
  enum class content : std::uint8_t { nothing, value, word };

  static content content_of(std::string_view cell) {
    if (format_of(cell) || truth_of(cell)) return content::value;
    return cell.empty() || is_missing_marker(cell) ? content::nothing : content::word;
  }

  /// A row's cells of each kind: in all, and in the columns that mostly hold values.
  struct tally {
    std::size_t values = 0;
    std::size_t words = 0;
    std::size_t values_in_place = 0;
    std::size_t words_out_of_place = 0;
  };

  table_survey(text_place top, char cell_separator) : separator(cell_separator) {
    take_sample(top);
    if (rows.empty()) return;
    find_width();
    find_columns_of_values();
    find_header();
  }

  /// Whether this separator explains the file better than the other's does.
  bool is_better_than(const table_survey& other) const {
    if (shows_names() != other.shows_names()) return shows_names();
    const std::size_t own_share = values_ * other.filled_cells_;
    const std::size_t other_share = other.values_ * filled_cells_;
    if (own_share != other_share) return own_share > other_share;
    return (width > 1 ? agreeing_ : 0) > (other.width > 1 ? other.agreeing_ : 0);
  }

  bool holds_values(std::size_t column) const { return column < of_values_.size() && of_values_[column]; }

  tally tally_of(const record& row) const {
    tally count;
    for (std::size_t j = 0; j < row.filled; ++j) {
      const content kind = content_of(row.cells[j].text);
      if (kind == content::nothing) continue;
      ++(kind == content::value ? count.values : count.words);
      if (holds_values(j)) ++(kind == content::value ? count.values_in_place : count.words_out_of_place);
    }
    return count;
  }

  /// Whether a row that has values may still be a header, as "id,2019", ",0,1" and "2019,2020,2021" may.
  bool may_be_header(std::size_t row) const {
    if (tally_of(rows[row]).words_out_of_place > 0) return true;
    consecutive_run run;
    const bool has_corner = rows[row].cells[0].text.empty();
    for (std::size_t j = has_corner ? 1 : 0; j < rows[row].filled; ++j) {
      if (holds_values(j) && !run.extend(rows[row].cells[j].text)) return false;
    }
    if (has_corner) return run.length() > 0;
    if (run.length() < shortest_numeric_header - (holds_values(0) ? 0 : 1)) return false;
    for (std::size_t i = row + 1; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < rows[i].filled; ++j) {
        if (holds_values(j) && is_spelled_as_fraction(rows[i].cells[j].text)) return true;
      }
    }
    return false;
  }

  char separator;
  /// The first rows, without comments and blank lines.
  detail::list<record> rows;
  /// The columns, less any that trailing separators make.
  std::size_t width = 0;
  /// Which of `rows` is surely the header. Their count if none is.
  std::size_t header = 0;
  /// R's write.table leaves out the cell above the labels.
  bool header_is_short = false;

 private:
  void take_sample(text_place at) {
    constexpr std::size_t most_rows = 200;
    constexpr std::size_t most_cells = 20'000;
    constexpr std::size_t fewest_rows = 4;
    while (!at.text.empty() && rows.size() < most_rows && (filled_cells_ < most_cells || rows.size() < fewest_rows)) {
      if (at.resembles_comment()) {
        at = at.below();
        continue;
      }
      record row;
      row.read(at, separator);
      at = row.end;
      if (row.filled == 0) continue;
      const tally count = tally_of(row);
      filled_cells_ += count.values + count.words;
      values_in_row_.push_back(count.values);
      has_values_ = has_values_ || count.values > 0;
      rows.push_back(static_cast<record&&>(row));
    }
  }

  bool is_body(std::size_t i) const { return values_in_row_[i] > 0 || !has_values_; }

  // The length that covers most cells, since a few rows may follow many short lines of details.
  void find_width() {
    for (const record& row : rows) {
      const std::size_t length = row.cells.size();
      std::size_t count = 0;
      for (std::size_t k = 0; k < rows.size(); ++k) count += is_body(k) && rows[k].cells.size() == length ? 1U : 0U;
      if (count * length < agreeing_ * length_) continue;
      agreeing_ = count;
      length_ = length;
    }
  }

  void find_columns_of_values() {
    detail::list<std::size_t> values(length_);
    detail::list<std::size_t> words(length_);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!is_body(i) || rows[i].cells.size() != length_) continue;
      values_ += values_in_row_[i];
      if (rows[i].filled > width) width = rows[i].filled;
      for (std::size_t j = 0; j < rows[i].filled; ++j) {
        const content kind = content_of(rows[i].cells[j].text);
        if (kind != content::nothing) ++(kind == content::value ? values : words)[j];
      }
    }
    for (std::size_t j = 0; j < width; ++j) {
      of_values_.push_back(values[j] > 0 && values[j] >= words[j]);
      value_columns_ += of_values_.back() ? 1U : 0U;
    }
  }

  // The first full line of words above the first full row of values. A gap parts it from details further up.
  void find_header() {
    header = rows.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const record& row = rows[i];
      if (row.filled == width && find_quoted_header(row.start.text, separator).names == width &&
          header == rows.size()) {
        header = i;
        return;
      }
      if (header == rows.size() && has_truths_as_names(i)) {
        header = i;
        return;
      }
      const tally count = tally_of(row);
      if (has_values_ && count.values_in_place == value_columns_ && row.cells.size() >= width) return;
      if (count.values > 0 || count.words == 0) continue;
      const bool is_full = row.filled >= width && (count.words_out_of_place > 0 || !has_values_);
      const bool after_gap = has_values_ && i > header && row.start.line != rows[i - 1].end.line &&
                             i + 1 < rows.size() && rows[i + 1].start.line == row.end.line;
      if (is_full && (header == rows.size() || header_is_short || after_gap)) {
        header = i;
        header_is_short = false;
      } else if (header == rows.size() && is_short_header(i)) {
        header = i;
        header_is_short = true;
      }
    }
  }

  // pandas names the columns of a cross-tabulation False and True.
  bool has_truths_as_names(std::size_t i) const {
    if (i + 1 == rows.size() || rows[i].filled != width || rows[i + 1].filled != width || !has_values_) return false;
    for (std::size_t j = 0; j < width; ++j) {
      if (holds_values(j) && !(truth_of(rows[i].cells[j].text) && format_of(rows[i + 1].cells[j].text))) return false;
    }
    return value_columns_ > 0;
  }

  bool is_short_header(std::size_t i) const {
    if (rows[i].cells.size() + 1 != width || rows[i].filled + 1 != width || i + 1 == rows.size()) return false;
    if (values_in_row_[i + 1] == 0 && has_values_) return false;
    if (rows[i].cells[0].is_quoted && rows[i + 1].cells[0].is_quoted) return true;
    // One name may be a title, and so may any words between blanks.
    return width > 2 && separator != ' ' && !holds_values(0);
  }

  // A wrong separator also leaves words: those that it has failed to split.
  bool shows_names() const {
    if (header == rows.size() || (!has_values_ && (width == 1 || separator == ' '))) return false;
    const record::cell& first = rows[header].cells[0];
    return first.is_quoted || (!resembles_number(first.text) && (width > 1 || !has(first.text, ',')));
  }

  detail::list<std::size_t> values_in_row_;
  detail::list<bool> of_values_;
  bool has_values_ = false;
  std::size_t length_ = 0;    // Of a usual row, with any empty cells at its end.
  std::size_t agreeing_ = 0;  // Rows of that length.
  std::size_t values_ = 0;    // In those rows.
  std::size_t value_columns_ = 0;
  std::size_t filled_cells_ = 0;
};

}  // namespace kiln::io::delimited

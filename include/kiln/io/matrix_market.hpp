#pragma once

#include <array>
#include <complex>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include <kiln/detail/floating.hpp>
#include <kiln/io/allocation.hpp>
#include <kiln/io/conversion.hpp>
#include <kiln/io/host_matrix.hpp>
#include <kiln/io/matrix_market_header.hpp>
#include <kiln/io/number_parser.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_writer.hpp>

namespace kiln::io::matrix_market {

/// Adds `term` to `total`. False if the sum is out of range.
template <element T>
bool accumulate(T& total, T term) {
  if constexpr (is_complex_element<T>) {
    auto real = total.real();
    auto imaginary = total.imag();
    const bool fits = accumulate(real, term.real()) && accumulate(imaginary, term.imag());
    total = {real, imaginary};
    return fits;
  } else if constexpr (std::integral<T>) {
    using limits = std::numeric_limits<T>;
    if (term > 0 ? total > limits::max() - term : total < limits::min() - term) return false;
    total += term;
    return true;
  } else {
    const auto is_infinite = [](double x) { return detail::is_infinite(x); };
    const bool was_infinite = is_infinite(total) || is_infinite(term);
    total = total + term;
    return was_infinite || !is_infinite(total);
  }
}

/// Reads the entries, filling in the triangle that a symmetry leaves out.
template <element T>
class reader {
 public:
  explicit reader(const line_cursor& lines) : lines_(lines), header_(parse_header(lines_)) {
    if (header_.field == field_kind::complex && !is_complex_element<T>) {
      throw io_error(lines_.file(), 1, describe(value_fault::complex, "the matrix", type));
    }
  }

  const header& given() const { return header_; }
  const line_cursor& lines() const { return lines_; }

  /// Whether a matrix with a symmetry has had entries on both sides of its diagonal.
  bool may_repeat_mirror() const { return header_.symmetry != symmetry_kind::general && seen_lower_ && seen_upper_; }

  /// `to` has `put(i, j, value)`, and `earlier(i, j)` for what a repeat is to be added to.
  template <class Sink>
  void read_into(Sink& to) {
    if (header_.coordinate) {
      read_coordinates(to);
    } else {
      read_array(to);
    }
    if (next_content(lines_)) {
      lines_.fail(detail::concat({"the file goes on after the ", header_.entries, " entries that its header gives"}));
    }
  }

 private:
  static constexpr ir::element_type type = detail::element_type_of<T>;

  template <class Sink>
  void read_array(Sink& to) {
    const bool general = header_.symmetry == symmetry_kind::general;
    const std::size_t skipped_diagonal = header_.symmetry == symmetry_kind::skew_symmetric ? 1 : 0;
    for (std::size_t j = 0; entries_read_ < header_.entries; ++j) {
      for (std::size_t i = general ? 0 : j + skipped_diagonal; i < header_.rows; ++i) {
        next_entry();
        store(to, i, j, value_at(0));
      }
    }
  }

  template <class Sink>
  void read_coordinates(Sink& to) {
    while (entries_read_ < header_.entries) {
      next_entry();
      const std::size_t i = index_at(0, "row", header_.rows);
      const std::size_t j = index_at(1, "column", header_.cols);
      T value = value_at(2);
      seen_lower_ = seen_lower_ || i > j;
      seen_upper_ = seen_upper_ || i < j;
      // Repeated entries add up, as in finite-element assembly.
      if (const T earlier = to.earlier(i, j); !is_zero(earlier)) {
        if (i != j && may_repeat_mirror()) {
          lines_.fail("the symmetry already gave this entry; list one triangle, or declare the matrix general");
        }
        if (!accumulate(value, earlier)) fail(value_fault::out_of_range, "the sum of this entry's repeats");
      }
      store(to, i, j, value);
    }
  }

  void next_entry() {
    if (!next_content(lines_)) {
      lines_.fail(detail::concat(
          {"the file is truncated: it ends after ", entries_read_, " of ", header_.entries, " entries"}));
    }
    ++entries_read_;
    const std::size_t count = header_.words_per_entry();
    std::string_view rest = lines_.line();
    for (std::size_t k = 0; k < count; ++k) words_[k] = take_word(rest);
    if (header_.field == field_kind::pattern) skip_value(rest);
    if (const std::string_view extra = trim(rest); words_[count - 1].empty() || !(extra.empty() || extra[0] == '%')) {
      lines_.fail(detail::concat({"the banner calls for ", count, count == 1 ? " number" : " numbers",
                                  " on each line, but found ", excerpt(trim(lines_.line()))}));
    }
  }

  // Some writers put a value, real or complex, after a pattern's indices. The banner says that it does not count.
  static void skip_value(std::string_view& rest) {
    for (int part = 0; part < 2; ++part) {
      std::string_view after = rest;
      const std::string_view word = take_word(after);
      double unused = 0;
      if (word.empty() || number_parser().parse_real(word, unused) == value_fault::not_a_number) return;
      rest = after;
    }
  }

  std::size_t index_at(std::size_t word, std::string_view role, std::size_t extent) const {
    std::uint64_t index = 0;
    if (!parse_count(words_[word], index) || index == 0 || index > extent) {
      lines_.fail(detail::concat({"the ", role, " index ", excerpt(words_[word]), " is not between 1 and ", extent}));
    }
    return static_cast<std::size_t>(index - 1);
  }

  T value_at(std::size_t word) {
    if (header_.field == field_kind::pattern) return component_of<T>{1};
    if constexpr (is_complex_element<T>) {
      if (header_.field == field_kind::complex) return T{component_at(word), component_at(word + 1)};
    }
    return component_at(word);
  }

  component_of<T> component_at(std::size_t word) {
    component_of<T> value{};
    const value_fault fault = numbers_.parse_real(words_[word], value);
    if (fault != value_fault::none) fail(fault, excerpt(words_[word]));
    return value;
  }

  template <class Sink>
  void store(Sink& to, std::size_t i, std::size_t j, T value) {
    to.put(i, j, value);
    if (header_.symmetry == symmetry_kind::general) return;
    if (i != j) {
      to.put(j, i, mirrored(value));
    } else if (header_.symmetry == symmetry_kind::skew_symmetric && !is_zero(value)) {
      lines_.fail("the diagonal of a skew-symmetric matrix must be zero");
    } else if constexpr (is_complex_element<T>) {
      if (header_.symmetry == symmetry_kind::hermitian && !is_zero(value.imag())) {
        lines_.fail("the diagonal of a Hermitian matrix must be real");
      }
    }
  }

  T mirrored(T value) const {
    if constexpr (is_complex_element<T>) {
      if (header_.symmetry == symmetry_kind::hermitian) return std::conj(value);
    }
    if (header_.symmetry != symmetry_kind::skew_symmetric) return value;
    if constexpr (std::integral<T>) {
      if (value == std::numeric_limits<T>::min()) fail(value_fault::out_of_range, "the negative of this entry");
    }
    return -value;
  }

  [[noreturn]] void fail(value_fault fault, std::string_view value) const { lines_.fail(describe(fault, value, type)); }

  line_cursor lines_;
  header header_;
  number_parser numbers_;
  std::array<std::string_view, 4> words_;
  std::uint64_t entries_read_ = 0;
  bool seen_lower_ = false;
  bool seen_upper_ = false;
};

template <element T>
struct dense_sink {
  T earlier(std::size_t i, std::size_t j) { return matrix.at(i, j); }
  void put(std::size_t i, std::size_t j, T value) { matrix.at(i, j) = value; }

  host_matrix<T> matrix;
};

template <element T>
host_matrix<T> read(input_file& file, const read_request& request) {
  const std::string text = read_text(file);
  reader<T> entries(line_cursor(text, file.name()));
  dense_sink<T> dense{
      allocate_matrix<T>(entries.given().rows, entries.given().cols, request, file.name(), entries.lines().number())};
  entries.read_into(dense);
  return std::move(dense.matrix);
}

template <element T>
inline constexpr const char* field_name = is_complex_element<T> ? "complex"
                                          : std::integral<T>    ? "integer"
                                                                : "real";

/// It ends the line.
template <element T>
void write_value(text_writer& out, T value) {
  if constexpr (is_complex_element<T>) {
    out.write(number_text(value.real()).view());
    out.write(" ");
    out.write(number_text(value.imag()).view());
  } else {
    out.write(number_text(value).view());
  }
  out.write("\n");
}

/// Writes the general array format.
template <element T>
void write(atomic_file& file, const host_matrix<T>& matrix) {
  text_writer out(file);
  out.write(detail::concat(
      {"%%MatrixMarket matrix array ", field_name<T>, " general\n", matrix.rows, " ", matrix.cols, "\n"}));
  for (std::size_t k = 0; k < matrix.values.size(); ++k) write_value(out, matrix.at(k % matrix.rows, k / matrix.rows));
  out.flush();
}

}  // namespace kiln::io::matrix_market

#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/allocation.hpp>
#include <kiln/io/ascii.hpp>
#include <kiln/io/byte_source.hpp>
#include <kiln/ir/element_type.hpp>

namespace kiln::io::npy {

inline constexpr std::string_view magic = "\x93NUMPY";
inline constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

/// A NumPy type, apart from its byte order.
struct dtype {
  /// 'b' (bool), 'i', 'u', 'f' or 'c'.
  char kind = 'f';
  std::size_t size = 0;

  bool operator==(const dtype&) const = default;
};

constexpr dtype dtype_of(ir::element_type type) {
  return {ir::is_complex(type) ? 'c' : ir::is_floating(type) ? 'f' : 'i', ir::size_of(type)};
}

struct header {
  dtype type;
  bool foreign_byte_order = false;
  bool fortran_order = false;
  std::uint64_t rows = 1;
  std::uint64_t cols = 1;
};

/// Reads the Python dictionary that describes the array: {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)}.
class dictionary_parser {
 public:
  dictionary_parser(std::string_view text, const byte_source& file) : rest_(text), file_(file) {}

  header parse() {
    bool has_type = false;
    bool has_order = false;
    bool has_shape = false;
    expect("{");
    while (!accept("}")) {
      const std::string_view key = take_string();
      expect(":");
      if (key == "descr" && !has_type) {
        parse_type();
        has_type = true;
      } else if (key == "fortran_order" && !has_order) {
        result_.fortran_order = accept("True");
        if (!result_.fortran_order && !accept("False")) fail_expecting("True or False");
        has_order = true;
      } else if (key == "shape" && !has_shape) {
        parse_shape();
        has_shape = true;
      } else {
        file_.fail(detail::concat({"the header has an unknown or repeated key, ", excerpt(key)}));
      }
      if (!accept(",") && !rest_.starts_with('}')) fail_expecting("a comma");
    }
    skip_space();
    if (!rest_.empty()) fail_expecting("its end");
    if (!has_type || !has_order || !has_shape) {
      file_.fail(detail::concat({"the header has no ", !has_type ? "descr" : !has_order ? "fortran_order" : "shape"}));
    }
    return result_;
  }

 private:
  void parse_type() {
    if (accept("[")) file_.fail("the array has named fields; save a plain array of numbers");
    const std::string_view description = take_string();
    const bool has_order = !description.empty() && has("<>|=", description.front());
    const std::string_view name = description.substr(has_order ? 1 : 0);
    result_.foreign_byte_order = description.starts_with(native_order == '<' ? '>' : '<');
    for (const std::string_view known :
         {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"}) {
      if (name != known) continue;
      result_.type = {name.front(), name == "c16" ? 16 : static_cast<std::size_t>(name.back() - '0')};
      return;
    }
    file_.fail(detail::concat({"the dtype ", excerpt(description),
                               " is not supported; save booleans, integers, float16 to float64 or complex numbers"}));
  }

  void parse_shape() {
    expect("(");
    std::size_t dimensions = 0;
    while (!accept(")")) {
      const std::size_t digits = count_leading_digits(rest_);
      std::uint64_t extent = 0;
      if (!parse_count(rest_.substr(0, digits), extent)) fail_expecting("a size");
      rest_.remove_prefix(digits);
      accept("L");  // Python 2 marked its long integers.
      (dimensions++ == 0 ? result_.rows : result_.cols) = extent;
      if (!accept(",") && !rest_.starts_with(')')) fail_expecting("a comma");
    }
    if (dimensions > 2) file_.fail(detail::concat({"the array has ", dimensions, " dimensions; reshape it to 1 or 2"}));
  }

  std::string_view take_string() {
    skip_space();
    const bool opens = rest_.starts_with('\'') || rest_.starts_with('"');
    const std::size_t close = opens ? rest_.find(rest_.front(), 1) : std::string_view::npos;
    if (close == std::string_view::npos) fail_expecting("a string");
    const std::string_view content = rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    return content;
  }

  void skip_space() {
    while (!rest_.empty() && has(" \t\r\n", rest_.front())) rest_.remove_prefix(1);
  }

  bool accept(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail_expecting(excerpt(token));
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    file_.fail(detail::concat({"the header is damaged: expected ", wanted, ", but found ", excerpt(rest_)}));
  }

  std::string_view rest_;
  const byte_source& file_;
  header result_;
};

/// Leaves `file` at the first value, having checked that exactly the array's bytes remain.
inline header read_header(byte_source& file) {
  if (file.remaining() == 0) file.fail("the file is empty");
  const std::string start = file.read_string(file.remaining() < magic.size() ? file.remaining() : magic.size());
  if (start.starts_with("PK")) file.fail("this is a .npz archive; name it .npz, and load an array by its name");
  if (start != magic) file.fail(detail::concat({"this is not a NumPy file: it starts with ", excerpt(start)}));

  std::array<std::uint8_t, 2> version{};
  file.read(version.data(), version.size());
  if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
    file.fail(detail::concat({"format version ", version[0], ".", version[1], " is unknown; 1.0 to 3.0 can be read"}));
  }
  std::array<std::uint8_t, 4> length_bytes{};
  file.read(length_bytes.data(), version[0] == 1 ? 2 : 4);
  std::uint64_t length = 0;
  for (std::size_t k = 0; k < length_bytes.size(); ++k) length |= std::uint64_t{length_bytes[k]} << (8 * k);

  const std::string dictionary = file.read_string(length);
  const header result = dictionary_parser(dictionary, file).parse();
  const std::uint64_t bytes = saturating_product(saturating_product(result.rows, result.cols), result.type.size);
  if (bytes > file.remaining()) {
    file.fail(detail::concat({"the file is truncated: its last ", file.remaining(), " bytes cannot hold a ",
                              result.rows, " x ", result.cols, " array of ", result.type.size, "-byte values"}));
  }
  if (bytes < file.remaining()) {
    file.fail(detail::concat({file.remaining() - bytes, " bytes follow the array; a file must hold one array only"}));
  }
  return result;
}

/// All that precedes the values, in version 1.0.
inline std::string format_header(dtype type, int dimensions, std::size_t rows, std::size_t cols, bool row_major) {
  const std::string shape = dimensions == 0   ? ""
                            : dimensions == 1 ? detail::concat({rows * cols, ","})
                                              : detail::concat({rows, ", ", cols});
  // Where both orders are the same bytes, NumPy says C order, which more programs can read.
  const bool fortran_order = !row_major && rows > 1 && cols > 1;
  constexpr std::size_t alignment = 64;
  constexpr std::size_t prefix_size = magic.size() + 4;
  std::string dictionary =
      detail::concat({"{'descr': '", std::string_view(&native_order, 1), std::string_view(&type.kind, 1), type.size,
                      "', 'fortran_order': ", fortran_order ? "True" : "False", ", 'shape': (", shape, "), }"});
  dictionary.append(alignment - 1 - (prefix_size + dictionary.size()) % alignment, ' ').push_back('\n');
  const std::array<char, 4> version_and_length{1, 0, static_cast<char>(dictionary.size() % 256),
                                               static_cast<char>(dictionary.size() / 256)};
  return detail::concat({magic, std::string_view(version_and_length.data(), version_and_length.size()), dictionary});
}

}  // namespace kiln::io::npy

#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/detail/printable.hpp>
#include <kiln/detail/text.hpp>
#include <kiln/io/folder.hpp>
#include <kiln/io/input_file.hpp>
#include <kiln/profiles/parameter_reader.hpp>
#include <kiln/profiles/profile_content.hpp>
#include <kiln/profiles/row.hpp>
#include <kiln/profiles/spelling.hpp>
#include <kiln/types/error.hpp>

// The format is described in doc/profiles.md.
namespace kiln::profiles {

inline constexpr std::string_view format_name = "kiln-profiles";
inline constexpr std::string_view format_version = "1";

/// Throws an objection to a row that no device could use, which lookup would pass over in silence. It may be null.
using row_check = void (*)(const key_set&, const profile&);

/// The words that a row's second column takes, and its third, with commas between.
inline constexpr std::string_view type_words =
    "int32,int64,half,float,double,complex_float,complex_double,all,32bit,64bit";

inline std::string shape_words() {
  std::string words;
  for (const shape_row& each : shape_table) words += detail::concat({words.empty() ? "" : ",", each.name});
  return words;
}

namespace reading {

// Lookup compares each row with each of its targets, so these bound the time that a file can cost.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_shared_targets = 16;
inline constexpr std::size_t max_column_bytes = 512;  // Without its repeated words.

inline std::string cited(std::string_view words) { return detail::excerpt(words, '\''); }

inline std::string with_plain_line_ends(std::string_view text) {
  return spelling::replaced(spelling::replaced(text, "\r\n", "\n"), "\r", "\n");
}

class parser {
 public:
  parser(std::string file, row_check check) : file_(std::move(file)), check_(check) {}

  profile_content parse(std::string_view text) && {
    if (spelling::contains(text, {"\0", 1})) fail({"this is UTF-16 or binary data; save the file as UTF-8 text"});
    // Editors add byte-order marks and Windows line ends, and text from a web page has no-break spaces.
    const std::string lines =
        with_plain_line_ends(spelling::replaced(spelling::replaced(text, "\xef\xbb\xbf", " "), "\xc2\xa0", " "));
    for (std::string_view rest = lines; !rest.empty();) {
      ++line_;
      read_line(spelling::take_until(rest, '\n'));
    }
    line_ = 0;
    if (!has_version_) fail({"the file is empty; it must start with '", format_name, " ", format_version, "'"});
    return std::move(content_);
  }

 private:
  [[noreturn]] void fail(std::initializer_list<detail::piece> cause) const {
    throw io_error(file_, line_, detail::concat(cause));
  }

  void read_line(std::string_view line) {
    const std::string statement = spelling::lower_case(spelling::single_spaced(line.substr(0, line.find('#'))));
    if (statement.empty()) return;
    std::string_view rest = statement;
    const std::string_view keyword = spelling::take_until(rest, ' ');
    std::size_t basis = 0;
    while (basis < evidence_names.size() && evidence_names[basis] != keyword) ++basis;

    if (keyword == format_name) {
      if (rest != format_version) fail({"the version is ", cited(rest), ", and this Kiln reads ", format_version});
      has_version_ = true;
    } else if (!has_version_) {
      fail({"a profile file starts with '", format_name, " ", format_version, "', not ", cited(line)});
    } else if (keyword == "target") {
      read_target(rest);
    } else if (content_.target_groups.empty()) {
      fail({"expected 'target VENDOR/TYPE/ARCHITECTURE/DEVICE', not ", cited(line)});
    } else if (basis < evidence_names.size()) {
      // The note keeps its case and any '#', which some drivers' versions have.
      read_provenance(static_cast<evidence>(basis), spelling::single_spaced(line).substr(keyword.size()));
    } else {
      read_row(statement);
    }
  }

  void read_target(std::string_view path) {
    if (has_source_ || content_.target_groups.empty()) content_.target_groups.push_back({});
    has_source_ = false;
    detail::list<device_identity>& targets = content_.target_groups.back();
    if (targets.size() == max_shared_targets) fail({"at most ", max_shared_targets, " targets can share rows"});
    if (!spelling::contains(path, "/")) fail({"a target is VENDOR/TYPE/ARCHITECTURE/DEVICE, not ", cited(path)});

    device_identity target;
    target.vendor = spelling::take_until(path, '/');
    const std::string type = spelling::single_spaced(spelling::take_until(path, '/'));
    require_word(type, "device type", "gpu,cpu,accelerator");
    target.type = type == "gpu" ? device_type::gpu : type == "cpu" ? device_type::cpu : device_type::accelerator;
    target.architecture = spelling::take_until(path, '/');
    target.device = path;
    for (const std::string* name : {&target.vendor, &target.architecture, &target.device}) {
      if (spelling::contains(*name, "*") && spelling::single_spaced(*name) != "*") {
        fail({"'*' stands for a whole name, and cannot be part of ", cited(*name)});
      }
    }
    target = plain_target(target);
    if (target.vendor.empty() && !target.device.empty()) fail({"a target that names a device must name its vendor"});
    targets.push_back(std::move(target));
  }

  void read_provenance(evidence basis, std::string_view note) {
    content_.sources.push_back({{basis, spelling::single_spaced(note)}, content_.target_groups.size() - 1, line_});
    has_source_ = true;
    if (basis == evidence::measured && !spelling::contains(spelling::lower_case(std::string(note)), "driver")) {
      fail({"name the device and its driver: 'measured on DEVICE, driver VERSION'"});
    }
  }

  void read_row(std::string statement) {
    for (const std::string_view spaced : {" ,", ", "}) statement = spelling::replaced(statement, spaced, ",");
    std::string_view rest = statement;
    // Any word may be a primitive's name.
    const key_set keys{read_column(spelling::take_until(rest, ' '), "kernel kind", ""),
                       read_column(spelling::take_until(rest, ' '), "element type", type_words),
                       read_column(spelling::take_until(rest, ' '), "shape class", shape_words_)};
    const profile parameters{spelling::replaced(spelling::replaced(rest, " =", "="), "= ", "=")};
    try {
      if (check_ != nullptr) check_(keys, parameters);
    } catch (const objection& mistake) {
      fail({mistake.reason});
    }
    if (!has_source_) fail({"a 'measured', 'inherited' or 'estimated' line must come between a target and its rows"});
    content_.rows.push_back({keys, parameters, content_.sources.size() - 1, line_});
  }

  /// The words of `list`, each once, with commas between.
  std::string read_column(std::string_view list, std::string_view subject, std::string_view known) const {
    std::string words = ",";
    do {
      const std::string_view word = spelling::take_until(list, ',');
      if (known.empty() && (word.empty() || word.find_first_not_of(name_letters) != std::string_view::npos))
        fail({"expected the kind of a kernel, not ", cited(word)});
      if (!known.empty()) require_word(word, subject, known);
      if (!spelling::contains(words, detail::concat({",", word, ","}))) words.append(word).append(",");
      if (words.size() > max_column_bytes) fail({"a row's kinds pass ", max_column_bytes, " characters"});
    } while (!list.empty());
    return words.substr(1, words.size() - 2);
  }

  void require_word(std::string_view word, std::string_view subject, std::string_view known) const {
    for (std::string_view rest = known; !rest.empty();) {
      if (spelling::take_until(rest, ',') == word) return;
    }
    const std::string choices = spelling::replaced(known, ",", ", ");
    if (word.empty()) fail({"the ", subject, " is missing; expected one of ", choices});
    fail({"unknown ", subject, " ", cited(word), "; expected one of ", choices});
  }

  static constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";

  const std::string shape_words_ = shape_words();
  std::string file_;
  row_check check_;
  std::size_t line_ = 0;
  bool has_version_ = false;
  bool has_source_ = false;  // Since the last target.
  profile_content content_;
};

inline std::string read_text(const std::string& file) { return io::read_file(file, max_file_bytes); }

}  // namespace reading

/// Throws io_error, which calls the text `file`.
inline profile_content parse_content(std::string_view text, const std::string& file, row_check check = nullptr) {
  return reading::parser(file, check).parse(text);
}

/// The rows of a profile file's text, in order. Throws io_error, which calls the text `file`.
inline detail::list<row> parse_profiles(std::string_view text, const std::string& file, row_check check = nullptr) {
  return parse_content(text, file, check).expanded();
}

/// The rows of a profile file, in order. Throws io_error.
inline detail::list<row> read_profiles(const std::string& file, row_check check = nullptr) {
  return parse_profiles(reading::read_text(file), file, check);
}

/// A folder's *.profile files in order of name, or else the path itself. Throws io_error.
inline std::set<std::string> profile_files(const std::string& file_or_folder) {
  std::error_code reported_by_the_read;
  if (!std::filesystem::is_directory(io::path_of(file_or_folder), reported_by_the_read)) return {file_or_folder};
  return io::list_files(file_or_folder, ".profile");
}

}  // namespace kiln::profiles

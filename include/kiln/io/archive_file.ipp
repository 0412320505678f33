#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kiln/detail/list.hpp>
#include <kiln/detail/printable.hpp>
#include <kiln/io/archive_file.hpp>
#include <kiln/io/default_arithmetic.hpp>
#include <kiln/io/file_format.hpp>
#include <kiln/io/name_list.hpp>
#include <kiln/io/npy.hpp>
#include <kiln/io/zip_member.hpp>
#include <kiln/io/zip_writer.hpp>

namespace kiln::io {

namespace npz {

inline constexpr std::string_view member_suffix = ".npy";

inline const std::string& checked_path(const std::string& path) {
  if (format_by_extension(path) == file_format::npz) return path;
  throw io_error(path, 0, "only a .npz file holds named arrays; a table's columns are chosen by text_options::columns");
}

/// Other programs unpack archives, so a name must not lead out of their folder.
inline void check_name(const std::string& path, std::string_view name) {
  const char* const fault = name.empty()                                           ? " is empty"
                            : name.size() + member_suffix.size() > zip::largest_16 ? " is too long"
                            : has(name, '/') || has(name, '\\')                    ? " is a path; leave out / and \\"
                            : detail::printable(name) != name ? " has a control character, or is not UTF-8"
                            : name.ends_with(member_suffix)   ? " ends in .npy, which NumPy takes for another's file"
                                                              : nullptr;
  if (fault != nullptr) throw io_error(path, 0, detail::concat({"the name ", shown_name(name), fault}));
}

inline detail::list<std::string> names_in(input_file& file) {
  detail::list<std::string> names;
  zip::entry member;
  for (zip::directory members(file); members.next(member);) {
    if (member.name.ends_with(member_suffix))
      names.push_back(member.name.substr(0, member.name.size() - member_suffix.size()));
  }
  return names;
}

/// One array of an archive, ready for its values to be read.
class open_array {
 public:
  open_array(const std::string& path, std::string_view name, bool is_number)
      : file_(checked_path(path)), source(open(name)), header(npy::read_header(source)) {
    if (!is_number || (header.rows == 1 && header.cols == 1)) return;
    source.fail(detail::concat({"it is ", header.rows, " x ", header.cols, ", and not a single number"}));
  }

 private:
  zip::member_reader open(std::string_view name) {
    const std::string wanted = detail::concat({name, member_suffix});
    zip::directory members(file_);
    std::size_t matches = 0;
    for (zip::entry each; members.next(each);) {
      if (each.name != wanted) continue;
      member_ = each;
      ++matches;
    }
    if (matches != 1) {
      const detail::list<std::string> names = names_in(file_);
      file_.fail(detail::concat({matches == 0 ? "no array is named " : "several arrays are named ", shown_name(name),
                                 names.empty() ? "; the archive has none" : "; the names are ", shown_names(names)}));
    }
    const std::uint64_t offset = members.data_offset(member_);
    const std::string part = detail::concat({"array ", shown_name(name), ": "});
    // A size far above the file's is believed only once the bytes have been seen, since memory is taken for it.
    constexpr std::uint64_t believable_ratio = 4;
    if (member_.size / believable_ratio > member_.packed_size) zip::member_reader(file_, member_, offset, part).check();
    return {file_, member_, offset, part};
  }

  input_file file_;
  zip::entry member_;

 public:
  zip::member_reader source;
  npy::header header;
};

}  // namespace npz

KILN_DECL void write_archive(const std::string& path, std::span<const archive_member* const> members) {
  npz::checked_path(path);
  detail::list<std::string> names;
  for (const archive_member* const member : members) {
    npz::check_name(path, member->name);
    names.push_back(member->name);
  }
  if (const std::string* const twice = find_repeated(names)) {
    throw io_error(path, 0, detail::concat({"the name ", shown_name(*twice), " is given twice"}));
  }
  atomic_file file(path);
  zip::writer archive(file);
  for (const archive_member* const each : members) {
    archive.add(
        detail::concat({each->name, npz::member_suffix}),
        npy::format_header({each->kind, each->element_size}, each->dimensions, each->rows, each->cols, each->row_major),
        {static_cast<const char*>(each->values.get()), each->rows * each->cols * each->element_size});
  }
  archive.finish();
  file.commit();
}

KILN_DECL std::vector<std::string> read_array_names(const std::string& path) {
  input_file file(npz::checked_path(path));
  const detail::list<std::string> names = npz::names_in(file);
  return {names.begin(), names.end()};
}

template <element T>
host_matrix<T> read_member(const std::string& path, std::string_view name, const read_request& request,
                           bool is_number) {
  const default_arithmetic arithmetic;
  npz::open_array array(path, name, is_number);
  return npy::read_values<T>(array.source, array.header, request);
}

template <std::same_as<std::int64_t> Wide>
std::uint64_t read_integer(const std::string& path, std::string_view name, Wide lowest, std::uint64_t highest) {
  const default_arithmetic arithmetic;
  npz::open_array array(path, name, true);
  // The bits of a uint64 are read as an int64's, which could not hold its value.
  const bool is_unsigned = array.header.type == npy::dtype{'u', 8};
  if (is_unsigned) array.header.type.kind = 'i';
  const Wide value = npy::read_values<Wide>(array.source, array.header, {}).values[0];
  const auto bits = static_cast<std::uint64_t>(value);
  const bool is_negative = value < 0 && !is_unsigned;
  if (is_negative ? value >= lowest : bits <= highest) return bits;
  array.source.fail(detail::concat({"the value ", is_negative ? detail::piece(value) : detail::piece(bits),
                                    " does not fit a type that holds ", lowest, " to ", highest}));
}

#ifdef KILN_COMPILED
#define KILN_INSTANTIATE_ARCHIVES(T) \
  template host_matrix<T> read_member(const std::string&, std::string_view, const read_request&, bool)
KILN_FOR_EACH_ELEMENT(KILN_INSTANTIATE_ARCHIVES);
#undef KILN_INSTANTIATE_ARCHIVES
template std::uint64_t read_integer(const std::string&, std::string_view, std::int64_t, std::uint64_t);
#endif

}  // namespace kiln::io

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kiln/detail/config.hpp>
#include <kiln/io/host_matrix.hpp>

// NumPy's .npz archives. Every failure is an io_error.
namespace kiln::io {

/// An array of any type on its way into an archive.
struct archive_member {
  std::string name;
  /// As NumPy has them: 'b', 'i', 'u', 'f' or 'c', and the bytes of an element.
  char kind = 'f';
  std::size_t element_size = 0;
  int dimensions = 0;
  std::size_t rows = 1;
  std::size_t cols = 1;
  bool row_major = false;
  std::shared_ptr<const void> values{};
};

/// A failure leaves any old file whole.
KILN_DECL void write_archive(const std::string& path, std::span<const archive_member* const> members);

KILN_DECL std::vector<std::string> read_array_names(const std::string& path);

/// The array of that name, which must have one element if `is_number`.
template <element T>
host_matrix<T> read_member(const std::string& path, std::string_view name, const read_request& request, bool is_number);

/// A whole number from `lowest` to `highest`, modulo 2^64. It serves the integer types that are no element types.
/// A template, so that only a program which calls it compiles a reader.
template <std::same_as<std::int64_t> Wide>
std::uint64_t read_integer(const std::string& path, std::string_view name, Wide lowest, std::uint64_t highest);

}  // namespace kiln::io

#ifndef KILN_COMPILED
#include <kiln/io/archive_file.ipp>
#endif

#pragma once

#include <complex>
#include <cstdint>
#include <string>

#include <kiln/io/ascii.hpp>
#include <kiln/io/path.hpp>
#include <kiln/types/error.hpp>

// For the explicit instantiations of each format's functions in kiln::compiled.
#define KILN_FOR_EACH_ELEMENT(INSTANTIATE) \
  INSTANTIATE(std::int32_t);               \
  INSTANTIATE(std::int64_t);               \
  INSTANTIATE(half);                       \
  INSTANTIATE(float);                      \
  INSTANTIATE(double);                     \
  INSTANTIATE(std::complex<float>);        \
  INSTANTIATE(std::complex<double>)

namespace kiln::io {

enum class file_format : std::uint8_t { mtx, npy, npz, csv, tsv, txt };

inline file_format format_by_extension(const std::string& path) {
  const std::string extension = text_of(path_of(path).extension());
  if (equals_in_any_case(extension, ".mtx")) return file_format::mtx;
  if (equals_in_any_case(extension, ".npy")) return file_format::npy;
  if (equals_in_any_case(extension, ".npz")) return file_format::npz;
  if (equals_in_any_case(extension, ".csv")) return file_format::csv;
  if (equals_in_any_case(extension, ".tsv")) return file_format::tsv;
  if (equals_in_any_case(extension, ".txt")) return file_format::txt;
  throw io_error(
      path, 0,
      detail::concat({"the extension ", excerpt(extension),
                      " names no known format; use .mtx, .npy, .csv, .tsv or .txt, or .npz for named arrays"}));
}

constexpr bool is_delimited(file_format format) {
  return format == file_format::csv || format == file_format::tsv || format == file_format::txt;
}

constexpr char separator_of(file_format format) {
  return format == file_format::csv ? ',' : format == file_format::tsv ? '\t' : ' ';
}

}  // namespace kiln::io

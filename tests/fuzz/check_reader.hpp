#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string_view>

#include <kiln/io/matrix_file.hpp>

#include "scratch_folder.hpp"

namespace kiln::test {

template <class Real>
bool same_value(Real a, Real b) {
  const auto is_nan = [](Real x) { return std::isnan(static_cast<double>(x)); };
  return a == b || (is_nan(a) && is_nan(b));
}

template <class Real>
bool same_value(std::complex<Real> a, std::complex<Real> b) {
  return same_value(a.real(), b.real()) && same_value(a.imag(), b.imag());
}

/// A file is refused with io_error, or gives a matrix within the limit that survives saving and loading.
template <element T>
void check_reader_as(const std::filesystem::path& file, const text_options& options) {
  constexpr std::uint64_t max_bytes = 1U << 16U;
  io::host_matrix<T> first;
  try {
    first = io::read_matrix<T>(file, {.row_major = true, .max_bytes = max_bytes, .text = options});
  } catch (const io_error&) {
    return;
  }
  if (first.values.size() != first.rows * first.cols || first.values.size() * sizeof(T) > max_bytes) {
    throw std::logic_error("the matrix has a wrong size");
  }
  std::filesystem::remove(file);
  io::write_matrix(file, first, false);
  const io::host_matrix<T> second = io::read_matrix<T>(file, {.row_major = false});
  if (second.rows != first.rows || second.cols != first.cols) throw std::logic_error("saving changed the shape");
  for (std::size_t k = 0; k < first.values.size(); ++k) {
    if (!same_value(first.values[k], second.at(k / first.cols, k % first.cols))) {
      throw std::logic_error("saving changed a value");
    }
  }
}

/// Checks `bytes` as the file `name`, with an element type of each kind.
inline void check_reader(std::string_view name, std::string_view bytes, const text_options& options = {}) {
  static const scratch_folder folder;
  check_reader_as<std::complex<double>>(folder.write(name, bytes), options);
  check_reader_as<std::int32_t>(folder.write(name, bytes), options);
  check_reader_as<half>(folder.write(name, bytes), options);
}

}  // namespace kiln::test

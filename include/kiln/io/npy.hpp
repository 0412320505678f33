#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include <kiln/io/allocation.hpp>
#include <kiln/io/atomic_file.hpp>
#include <kiln/io/byte_source.hpp>
#include <kiln/io/conversion.hpp>
#include <kiln/io/host_matrix.hpp>
#include <kiln/io/npy_header.hpp>
#include <kiln/io/text_writer.hpp>

namespace kiln::io::npy {

template <class Value>
Value load_unaligned(const char* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Calls `use` with the real value at `bytes`, widened without loss to a double or a 64-bit integer.
template <class Use>
auto visit_real(const char* bytes, dtype type, Use use) {
  if (type.kind == 'f') {
    if (type.size == 8) return use(load_unaligned<double>(bytes));
    const float value = type.size == 4 ? load_unaligned<float>(bytes) : float{load_unaligned<half>(bytes)};
    return use(static_cast<double>(value));
  }
  const std::uint64_t bits = type.size == 8   ? load_unaligned<std::uint64_t>(bytes)
                             : type.size == 4 ? load_unaligned<std::uint32_t>(bytes)
                             : type.size == 2 ? load_unaligned<std::uint16_t>(bytes)
                                              : load_unaligned<std::uint8_t>(bytes);
  if (type.kind == 'b') return use(std::uint64_t{bits != 0});
  if (type.kind == 'u') return use(bits);
  const std::size_t unused_bits = 64 - 8 * type.size;
  return use(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
}

/// Delivers the file's values in its own order, as `T`.
template <element T>
class value_reader {
 public:
  value_reader(byte_source& file, const header& described)
      : file_(file),
        header_(described),
        component_(described.type.kind == 'c' ? dtype{'f', described.type.size / 2} : described.type) {}

  void read(T* values, std::size_t count) {
    if (header_.type == dtype_of(type)) {
      read_native(reinterpret_cast<char*>(values), count);
      return;
    }
    constexpr std::size_t batch_size = 4096;
    for (std::size_t done = 0; done < count; done += batch_size) {
      const std::size_t batch = count - done < batch_size ? count - done : batch_size;
      bytes_.resize(batch * header_.type.size);
      read_native(bytes_.data(), batch);
      for (std::size_t k = 0; k < batch; ++k, ++converted_) values[done + k] = value_at(&bytes_[k * header_.type.size]);
    }
  }

 private:
  static constexpr ir::element_type type = detail::element_type_of<T>;

  void read_native(char* bytes, std::size_t count) {
    const std::size_t total = count * header_.type.size;
    file_.read(bytes, total);
    if (!header_.foreign_byte_order) return;
    const std::size_t size = component_.size;
    for (std::size_t start = 0; start < total; start += size) std::reverse(bytes + start, bytes + start + size);
  }

  T value_at(const char* bytes) const {
    if constexpr (is_complex_element<T>) {
      if (header_.type.kind == 'c') return T{component_at(bytes), component_at(bytes + component_.size)};
    }
    return component_at(bytes);
  }

  component_of<T> component_at(const char* bytes) const {
    component_of<T> result{};
    const value_fault fault = visit_real(bytes, component_, [&](auto value) { return convert(value, result); });
    if (fault != value_fault::none) fail(fault, bytes);
    return result;
  }

  [[noreturn]] void fail(value_fault fault, const char* bytes) const {
    const number_text shown = visit_real(bytes, component_, [](auto value) { return number_text(value); });
    const std::uint64_t i = header_.fortran_order ? converted_ % header_.rows : converted_ / header_.cols;
    const std::uint64_t j = header_.fortran_order ? converted_ / header_.rows : converted_ % header_.cols;
    file_.fail(describe(fault, detail::concat({"the value ", shown.view(), " at (", i, ", ", j, ")"}), type));
  }

  byte_source& file_;
  header header_;
  dtype component_;
  std::string bytes_;
  std::uint64_t converted_ = 0;
};

/// Fills `matrix` from a file in the other order, a few of its lines at a time so that whole cache lines are written.
template <element T>
void read_transposed(value_reader<T>& source, host_matrix<T>& matrix) {
  constexpr std::size_t panel_lines = 32;
  const std::size_t lines = matrix.row_major ? matrix.cols : matrix.rows;
  const std::size_t length = matrix.row_major ? matrix.rows : matrix.cols;
  std::vector<T> panel((lines < panel_lines ? lines : panel_lines) * length);
  for (std::size_t first = 0; first < lines; first += panel_lines) {
    const std::size_t count = lines - first < panel_lines ? lines - first : panel_lines;
    source.read(panel.data(), count * length);
    for (std::size_t k = 0; k < length; ++k) {
      for (std::size_t line = 0; line < count; ++line)
        matrix.values[k * lines + first + line] = panel[line * length + k];
    }
  }
}

/// Reads what follows the header.
template <element T>
host_matrix<T> read_values(byte_source& file, const header& described, const read_request& request) {
  if (described.type.kind == 'c' && !is_complex_element<T>) {
    file.fail(describe(value_fault::complex, "the array", detail::element_type_of<T>));
  }
  host_matrix<T> matrix = allocate_matrix<T>(described.rows, described.cols, request, file.name(), 0);
  value_reader<T> source(file, described);
  if (described.fortran_order == matrix.row_major && matrix.rows > 1 && matrix.cols > 1) {
    read_transposed(source, matrix);
  } else {
    source.read(matrix.values.data(), matrix.values.size());
  }
  return matrix;
}

/// Writes the values as they lie in memory.
template <element T>
void write(atomic_file& file, const host_matrix<T>& matrix, bool is_vector) {
  file.write(format_header(dtype_of(detail::element_type_of<T>), is_vector ? 1 : 2, matrix.rows, matrix.cols,
                           matrix.row_major));
  file.write({reinterpret_cast<const char*>(matrix.values.data()), matrix.values.size() * sizeof(T)});
}

}  // namespace kiln::io::npy

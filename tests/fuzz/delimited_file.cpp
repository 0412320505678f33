#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kiln/io/table_file.hpp>

#include "check_reader.hpp"

// The names, and then columns by name and by position, are read or refused with io_error.
static void check_columns(std::string_view name, std::string_view bytes, kiln::text_options options) try {
  static const kiln::test::scratch_folder folder;
  const std::string path = folder.write(name, bytes);
  const std::vector<std::string> names = kiln::io::read_column_names(path, options);
  options.columns = names.size() > 2 ? kiln::io::column_list{names.back(), 1} : kiln::io::column_list{0};
  kiln::io::read_columns<double>(path, {.text = options});
} catch (const kiln::io_error&) {
  return;
}

// The first two bytes choose the extension and the options. "@@" is a .csv file with none.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const auto chosen = [&](unsigned bit) { return (data[bit / 6] >> bit % 6 & 1U) != 0; };
  kiln::text_options options;
  if (chosen(0)) options.separator = chosen(1) ? ' ' : ',';
  if (chosen(2)) options.decimal = ',';
  if (chosen(3)) options.thousands = chosen(1) ? ' ' : '.';
  if (chosen(4)) options.missing = 0;
  if (chosen(5)) options.pad = 1;
  if (chosen(6)) options.skip_lines = 1;
  if (chosen(7)) options.skip_columns = 1;
  if (chosen(8)) options.max_rows = 2;
  if (chosen(9)) options.max_columns = 2;
  if (data[0] >> 7U != 0) options.numeric_header = data[1] >> 7U != 0;
  const std::string_view name = chosen(10) ? "input.tsv" : chosen(11) ? "input.txt" : "input.csv";
  kiln::test::check_reader(name, {reinterpret_cast<const char*>(data) + 2, size - 2}, options);
  check_columns(name, {reinterpret_cast<const char*>(data) + 2, size - 2}, options);
  return 0;
}

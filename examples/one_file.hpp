#pragma once

#include <exception>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/files.hpp>

namespace example {

/// The `main` of a program that works on the table in one file, or on data of its own if none is named.
/// `work` returns whether its result passed its check.
template <class Work>
int run_on_one_file(int argc, char** argv, std::string_view name, std::string_view purpose, const Work& work) try {
  const std::string word = argc > 1 ? argv[1] : "";
  const bool wants_help = word == "--help" || word == "-h";
  if (argc > 2 || word.starts_with('-')) {
    (wants_help ? std::cout : std::cerr)
        << "usage: " << name << " [FILE]\n\n"
        << purpose << "\nThe file may be .csv, .tsv, .txt, .mtx or .npy. With no file, the data are generated.\n";
    return wants_help ? 0 : 2;
  }
  std::optional<kiln::matrix<double>> table;
  if (argc > 1) table = kiln::load<kiln::matrix<double>>(word);
  if (work(table)) return 0;
  std::cerr << name << ": the result is wrong\n";
  return 1;
} catch (const std::exception& failure) {
  std::cerr << name << ": " << failure.what() << '\n';
  return 1;
}

}  // namespace example

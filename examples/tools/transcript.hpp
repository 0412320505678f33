#pragma once

#include <cerrno>
#include <fstream>
#include <iostream>
#include <string>
#include <system_error>

#include <kiln/io/path.hpp>

namespace kiln::tools {

/// Standard output, and a copy in a file if one is named. Both are flushed at once, so that they show how far a run
/// came before a driver ended it.
class transcript {
 public:
  explicit transcript(const std::string& file) : name_(file) {
    if (!file.empty()) copy_.open(io::path_of(file));
    require_written();
  }

  template <class Value>
  transcript& operator<<(const Value& value) {
    std::cout << value << std::flush;
    if (copy_.is_open()) copy_ << value << std::flush;
    require_written();
    return *this;
  }

 private:
  void require_written() const {
    if (copy_.fail()) throw io_error(name_, 0, "cannot be written: " + std::generic_category().message(errno));
  }

  std::string name_;
  std::ofstream copy_;
};

}  // namespace kiln::tools

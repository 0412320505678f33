#pragma once

#include <complex>
#include <filesystem>
#include <functional>
#include <kiln/kiln.hpp>
#include <map>
#include <string>
#include <vector>

#include "compare/harness.hpp"

namespace kiln::bench {

/// Lines in Kiln beside the same in Python, which gets the inputs as files. Results are checked against what Python
/// computes from those inputs in double.
class python_race {
 public:
  explicit python_race(session& bench);
  python_race(const python_race&) = delete;
  python_race& operator=(const python_race&) = delete;
  ~python_race();

  /// Python knows it by `name`, as a batch if it has several `members`.
  template <class Array>
  Array input(const std::string& name, Array values, std::int64_t members = 1) {
    save((folder_ / (name + ".npy")).string(), values);
    inputs_[name] = members;
    return values;
  }

  /// `ours` leaves its answer in `result`, and Python's code in `r`. There `xp` is PyTorch or NumPy.
  template <class Result>
  void line(const std::string& name, Result& result, action ours, const std::string& pytorch,
            const std::string& numpy = "") {
    if (!bench_.wants(name)) return;
    ours();
    entry& added = lines_.emplace_back(entry{name, std::move(ours), on_gpu_ || numpy.empty() ? pytorch : numpy});
    using element = typename Result::value_type;
    added.tolerance = std::is_same_v<element, float> ? 1e-4 : 1e-9;
    if constexpr (requires { result.row(0); }) {
      added.choose_places(result.rows(), result.cols());
      added.element = [&result](std::size_t i, std::size_t j) { return std::complex<double>(element(result(i, j))); };
    } else if constexpr (requires { result.slice(0, 0); }) {
      added.choose_places(result.size(), 1);
      added.element = [&result](std::size_t i, std::size_t) { return as_complex(element(result[i])); };
    } else {
      added.choose_places(1, 1);
      added.element = [&result](std::size_t, std::size_t) { return std::complex<double>(result.value()); };
    }
  }

  /// The last line's result is not to be compared with Python's, and has this error.
  void judge_last(const std::string& name, std::function<double()> error) {
    if (!lines_.empty() && lines_.back().name == name) lines_.back().own_error = std::move(error);
  }

  void run();

 private:
  struct entry {
    std::string name;
    action ours;
    std::string code;
    double tolerance = 0;
    std::vector<std::array<std::size_t, 2>> places{};
    std::function<std::complex<double>(std::size_t, std::size_t)> element{};
    std::function<double()> own_error{};

    void choose_places(std::size_t rows, std::size_t cols);
  };

  static std::complex<double> as_complex(std::int64_t whole) { return static_cast<double>(whole); }
  template <class T>
  static std::complex<double> as_complex(T value) {
    return value;
  }

  void run_python() const;

  session& bench_;
  bool on_gpu_;
  std::filesystem::path folder_;
  std::map<std::string, std::int64_t> inputs_;
  std::vector<entry> lines_;
};

void run_indexed_lines(session& bench);

}  // namespace kiln::bench

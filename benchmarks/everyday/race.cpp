#include "race.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

extern "C" char** environ;  // The headers of macOS do not declare it.

namespace kiln::bench {

extern const char* const peer_script;

namespace {

using nlohmann::json;

/// In the 2-norm, relative to the expected values.
double error_of(const std::function<std::complex<double>(std::size_t)>& found, const json& expected) {
  double gaps = 0;
  double sizes = 0;
  for (std::size_t n = 0; n < expected.size(); ++n) {
    const std::complex<double> right(expected[n][0].get<double>(), expected[n][1].get<double>());
    gaps += std::norm(found(n) - right);
    sizes += std::norm(right);
  }
  return gaps == 0 ? 0 : std::sqrt(gaps / sizes);
}

}  // namespace

python_race::python_race(session& bench) : bench_(bench), on_gpu_(bench.where.device().is_gpu()) {
  std::string pattern = (std::filesystem::temp_directory_path() / "kiln-bench-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw error("cannot make a folder like " + pattern);
  folder_ = pattern;
}

python_race::~python_race() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void python_race::entry::choose_places(std::size_t rows, std::size_t cols) {
  // Some lie on the diagonal, where a banded or triangular result is not zero.
  for (std::size_t n = 0; n < 48; ++n) {
    const std::size_t row = (rows - 1 + n * 2654435761U) % rows;
    places.push_back({row, (n % 4 == 0 ? row : cols - 1 + n * 40503U) % cols});
  }
}

void python_race::run_python() const {
  std::ofstream(folder_ / "peer.py") << peer_script;
  std::array<std::string, 3> words{bench_.chosen().python, (folder_ / "peer.py").string(), folder_.string()};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
      waitpid(child, &status, 0) != child || status != 0) {
    throw error(detail::concat({"the peer failed. It needs ", on_gpu_ ? "PyTorch with CUDA" : "NumPy and SciPy", " in ",
                                words[0], "; --python names another interpreter"}));
  }
}

void python_race::run() {
  if (lines_.empty()) return;
  const std::string peer_name = on_gpu_ ? "PyTorch" : "NumPy";
  json job{{"peer", peer_name}, {"batch_seconds", bench_.chosen().batch_seconds}, {"inputs", inputs_}};
  for (const entry& each : lines_)
    job["lines"].push_back({{"name", each.name}, {"code", each.code}, {"places", each.places}});
  std::ofstream(folder_ / "job.json") << job;
  bench_.where.finish();
  run_python();

  const json answer = json::parse(std::ifstream(folder_ / "answer.json"));
  bench_.note_peer(peer_name + " " + answer["version"].get<std::string>());
  for (std::size_t n = 0; n < lines_.size(); ++n) {
    const entry& each = lines_[n];
    const json& theirs = answer["lines"][n];
    const auto our_error = [&] {
      if (each.own_error) return each.own_error();
      return error_of([&](std::size_t k) { return each.element(each.places[k][0], each.places[k][1]); },
                      theirs["expected"]);
    };
    const auto their_error = [&] {
      const auto found = [&](std::size_t k) {
        return std::complex(theirs["found"][k][0].get<double>(), theirs["found"][k][1].get<double>());
      };
      return each.own_error ? 0 : error_of(found, theirs["expected"]);
    };
    bench_.run({each.name,
                measure::calls,
                1,
                each.tolerance,
                {bench_.ours(each.ours, our_error),
                 {.name = peer_name,
                  .run = {},
                  .wait = {},
                  .error = their_error,
                  .seconds = theirs["seconds"].get<double>()}}});
  }
}

}  // namespace kiln::bench

// kiln-tune: searches for the fastest profiles on one device, and writes them where the library finds them.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "model_file.hpp"
#include "tools/variables.hpp"
#include "tuner.hpp"

namespace {

std::vector<std::int64_t> sides_of(const std::string& shape) {
  const auto refuse = [&shape] {
    throw CLI::ValidationError(
        "--shape", kiln::detail::printable(shape) + " is not MxNxK or MxN, with each side from 2 to 1073741824");
  };
  std::vector<std::int64_t> sides;
  for (std::string_view rest = shape; !rest.empty();) {
    const std::string_view digits = kiln::profiles::spelling::take_until(rest, 'x');
    const char* const end = digits.data() + digits.size();
    std::int64_t side = 0;
    if (std::from_chars(digits.data(), end, side).ptr != end || side < 2 || side > 1 << 30) refuse();
    sides.push_back(side);
  }
  if (sides.size() != 2 && sides.size() != 3) refuse();
  return sides;
}

int tune(int argc, char** argv) {
  using namespace kiln;
  tools::tuning_options options;
  options.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  std::string wish;
  std::string output;
  bool fits_model = false;
  tools::model_options model;

  CLI::App app{
      "Searches for the fastest launch parameters on one device, in strict accuracy, and writes them as a profile "
      "file. The file is rewritten at each gain, so the search may be interrupted.",
      "kiln-tune"};
  app.footer(
      "By default it tunes every kind and class for float, but no primitive.\nExample: kiln-tune --types float,double "
      "--kinds products "
      "--classes large --budget 120");
  tools::add_device_option(app, wish);
  app.add_option("--budget", options.budget, "Seconds to spend in all")
      ->check(CLI::Range(0.0, 1e6))
      ->capture_default_str();
  app.add_option("--output", output,
                 "The profile file to make or update; by default, one that the library loads unasked");
  tools::add_work_options(app, options.keys);
  const auto read_shapes = [&options](const std::vector<std::string>& shapes) {
    for (const std::string& each : shapes) options.shapes.push_back(sides_of(each));
  };
  app.add_option_function<std::vector<std::string>>(
         "--shape", read_shapes, "Time only your own shapes: MxNxK for products, and MxN for the other kinds")
      ->delimiter(',');
  app.add_flag("--from-defaults", options.from_defaults, "Start from the generic rows, not from the device's own");
  app.add_flag("--each-transpose", options.each_transpose,
               "Search for each transpose of a product; otherwise they choose among the best of the first");
  app.add_option("--breadth", options.breadth, "Stop when this many of the best profiles have no untried neighbour")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--threads", options.threads, "Kernels to build at once")
      ->check(CLI::Range(1, 256))
      ->capture_default_str();
  CLI::Option* const model_flag = app.add_flag(
      "--model", fits_model, "On a GPU, fit the rows of the class modelled, which choose among tiles by their costs");
  app.add_option("--products", model.products, "How many random products --model times")
      ->check(CLI::Range(1, 10000))
      ->needs(model_flag)
      ->capture_default_str();
  for (const char* const other :
       {"--budget", "--kinds", "--classes", "--shape", "--from-defaults", "--each-transpose", "--breadth"})
    model_flag->excludes(other);
  app.add_flag("--verbose", options.verbose, "Show every candidate");
  CLI11_PARSE(app, argc, argv);

  // Nearly every kernel loses, and would only fill Kiln's cache and the driver's.
  tools::set_variable("KILN_CACHE_DIR", "off");
  tools::default_variable("CUDA_CACHE_DISABLE", "1");
  tools::default_variable("POCL_KERNEL_CACHE", "0");
  if (fits_model) {
    tools::fit_model(context(device::find(wish)),
                     {options.keys.types, model.products, options.threads, options.verbose}, output);
    return EXIT_SUCCESS;
  }
  return tools::tuner(context(device::find(wish)), options, output).run() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return tune(argc, argv);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "kiln-tune: %s\n", failure.what());
    return EXIT_FAILURE;
  }
}

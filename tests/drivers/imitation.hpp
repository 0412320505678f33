#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include <kiln/core.hpp>

#include "layer/layer.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"
#include "surroundings.hpp"

namespace kiln::test {

/// The fixture of a test that uses the layer. It checks at the end that nothing was violated or leaked.
class imitation {
 public:
  imitation() { seen = {}; }
  imitation(const imitation&) = delete;
  imitation& operator=(const imitation&) = delete;
  ~imitation() {
    driver = {};
    for (const std::string& each : seen.violations) FAIL_CHECK(each);
    CHECK(layer::live_references() == references_);
  }

  /// On the real device, as the layer now shows it.
  context open() const { return context(device(real.native_handle())); }

  layer::settings& driver = layer::current();
  layer::observations& seen = layer::seen();
  const device real = device::find(std::getenv("KILN_DEVICE") == nullptr ? "" : std::getenv("KILN_DEVICE"));

 private:
  long references_ = layer::live_references();
  // An imitated device must not leave entries in the user's cache, nor take the user's profiles.
  scoped_variable cache_{"KILN_CACHE_DIR", "off"};
  scoped_variable profiles_{"KILN_PROFILES", ""};
  temporary_folder empty_;
  scoped_variable configuration_{"XDG_CONFIG_HOME", empty_.path};
};

/// Writes the shipped rows for images into `folder`, for `target` and for every shape, and gives the file's path.
inline std::string image_profiles_for(const device& target, const temporary_folder& folder) {
  std::string rows = text_of(KILN_IMAGE_PROFILES);
  rows.replace(rows.find("intel/gpu\n"), 9, target.identity());
  for (std::size_t at = 0; (at = rows.find(" large ")) != std::string::npos;) rows.replace(at, 7, " any ");
  std::string path = folder.path + "/images.profile";
  std::ofstream(path) << rows;
  return path;
}

/// Integers from -9 to 9, whose sums and products are exact in any order.
inline std::vector<float> small_integers(std::size_t count, std::uint64_t seed) {
  const std::vector<std::int32_t> integers = random_values<std::int32_t>(count, seed);
  return {integers.begin(), integers.end()};
}

inline matrix<float> integer_matrix(std::size_t rows, std::size_t cols, std::uint64_t seed, const context& where) {
  return {rows, cols, small_integers(rows * cols, seed), where};
}

/// Adds one to zeros, with one kernel.
inline bool counts_to_one(const context& where) {
  vector<float> x(100, where);
  x += 1.0F;
  return x.to_host() == std::vector<float>(100, 1);
}

}  // namespace kiln::test

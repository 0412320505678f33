#pragma once

#include <cstddef>

#include <kiln/generator/kinds.hpp>
#include <kiln/generator/variant.hpp>
#include <kiln/ir/plan.hpp>
#include <kiln/profiles/parameter_reader.hpp>

namespace kiln::generator {

class program_text;

/// What a family may need of a device, beside the groups and local memory that every kernel is checked for.
struct device_limits {
  int compute_units = 1;
  int compute_major = 0;  ///< the compute capability, where the device has one
  int compute_minor = 0;
  std::size_t max_image_side = 0;  ///< the lesser of the width and the height; 0 where images cannot be used
  bool reads_image_blocks = false;
  int driver_release = 0;  ///< the first number of its version
};

/// What a kernel family is asked for. It throws a profiles::objection if the parameters do not suit.
struct request {
  const ir::plan& plan;
  const ir::step& work;
  profiles::parameter_reader& parameters;
  device_limits device{};
  bool flipped = false;
  unit_format format = unit_format::none;
  bool cautious = false;  ///< see program_text
  bool mirrored = false;  ///< see variant
  bool is_long = false;   ///< see variant
  /// If set, the kernels join this program of the residues, and leave out the tiles that those take.
  program_text* guarded_by = nullptr;

  const profiles::profile_key& key() const { return parameters.key; }
};

}  // namespace kiln::generator

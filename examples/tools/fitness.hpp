#pragma once

#include <string>

#include <kiln/verifier/forcing.hpp>

#include "plain_routine.hpp"

namespace kiln::tools {

/// Why the device could not even try a profile for one of the generator's kinds, or nothing. It builds nothing, so a
/// tool can sift many profiles before it stages a job.
inline std::string why_unfit(const opencl::device_info& device, profiles::profile_key key,
                             const profiles::profile& settings) try {
  profiles::parameter_reader read(key, settings);
  verifier::require_type(device, key.type);
  if (key.kind != generator::kinds::residue_product) {
    generator::family_for(key.kind, settings).read_parameters(read);
    runtime::require_room(device, read.group_size());
    // What a product needs shows only in its kernels.
    if (!generator::kinds::is_product(key.kind) && !generator::is_sparse(key.kind)) return {};
  }
  runtime::require_room(device, *plain_routine(device, read));
  return {};
} catch (const profiles::objection& unfit) {
  return unfit.reason;
}

}  // namespace kiln::tools

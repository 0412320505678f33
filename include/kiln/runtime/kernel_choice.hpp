#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kiln/generator/generator.hpp>
#include <kiln/profiles/lookup.hpp>
#include <kiln/profiles/validity.hpp>
#include <kiln/runtime/device_choice.hpp>
#include <kiln/runtime/program_cache.hpp>

KILN_BEGIN_COLD
namespace kiln::runtime {

/// A step's kernels, ready to launch.
struct built_step {
  generator::variant variant;
  profiles::profile_key key;
  profiles::candidate choice;
  std::unique_ptr<generator::routine> routine;
  std::shared_ptr<built_program> program;
  std::vector<cl_kernel> kernels;
};

inline profiles::device_limits limits_of(const opencl::device_info& device) {
  return {device.max_group_size, static_cast<std::size_t>(device.local_memory_bytes), device.compute_units,
          device.compute_major, device.compute_minor};
}

/// Walks down a device's profiles until one gives kernels that the device can run.
class kernel_chooser {
 public:
  kernel_chooser(link& target, program_cache& programs)
      : identity(profiles::identify(report_of(target.device))), link_(target), programs_(programs) {
    if (const std::string folder = user_profile_folder(); access(folder.c_str(), F_OK) == 0) external.load(folder);
    if (const std::string named = variable("KILN_PROFILES"); !named.empty()) external.load(named);
  }

  std::shared_ptr<built_step> choose(const ir::plan& plan, const ir::step& work, generator::variant variant) {
    const profiles::profile_key key = generator::key_of(plan, work, variant);
    const std::vector<profiles::candidate> ladder = profiles::candidates(identity, key, external);
    std::string objection;
    for (const profiles::candidate& rung : ladder) {
      try {
        std::shared_ptr<built_step> built = attempt({plan, work, key, rung.parameters, variant.flipped}, objection);
        if (built != nullptr) {
          log({profiles::name_of(key.kind), " ", ir::name_of(key.type), " ", profiles::name_of(key.shape), ": ",
               rung.origin});
          built->variant = variant;
          built->choice = rung;
          return built;
        }
      } catch (const build_error& failure) {
        if (&rung == &ladder.back()) throw;
        objection = concat({"it failed to build:\n", failure.log()});
      }
      log({"passing over the ", rung.origin, ": ", objection});
    }
    throw device_error(
        concat({link_.device.name, " cannot run ", profiles::name_of(key.kind), " with any profile: ", objection}));
  }

  const profiles::device_identity identity;
  profiles::overlay external;

 private:
  /// Null, with an `objection`, if the profile does not suit the device.
  std::shared_ptr<built_step> attempt(const generator::request& wanted, std::string& objection) {
    if (const std::optional<std::string> reason =
            profiles::why_invalid(wanted.tuning, wanted.key, limits_of(link_.device))) {
      objection = *reason;
      return nullptr;
    }
    std::shared_ptr<built_step> built(new built_step);
    built->key = wanted.key;
    built->routine = generator::generate(wanted);
    const generator::routine& routine = *built->routine;
    // Some drivers abort on a launch that needs too much.
    if (routine.local_memory_bytes > link_.device.local_memory_bytes) {
      objection = concat({"it needs ", routine.local_memory_bytes, " bytes of local memory"});
      return nullptr;
    }
    built->program = programs_.get(routine.source, {routine.hides_hopper_instructions, wanted.tuning.resident_groups});
    for (const generator::kernel& each : routine.kernels) {
      built->kernels.push_back(built->program->kernel(each.name));
      const std::size_t limit = built->program->max_group_size(built->kernels.back());
      if (static_cast<std::size_t>(each.group_size) > limit) {
        objection = concat({"the built kernel allows groups of only ", limit});
        return nullptr;
      }
    }
    return built;
  }

  link& link_;
  program_cache& programs_;
};

}  // namespace kiln::runtime
KILN_END_COLD

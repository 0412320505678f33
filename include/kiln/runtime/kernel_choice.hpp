#pragma once

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <kiln/detail/list.hpp>
#include <kiln/generator/row_check.hpp>
#include <kiln/profiles/lookup.hpp>
#include <kiln/runtime/built_step.hpp>
#include <kiln/runtime/device_choice.hpp>
#include <kiln/runtime/program_cache.hpp>
#include <kiln/runtime/trial/loop_check.hpp>

namespace kiln::runtime {

inline generator::device_limits limits_of(const opencl::device_info& device) {
  int release = 0;
  std::from_chars(device.driver_version.data(), device.driver_version.data() + device.driver_version.size(), release);
  return {device.compute_units,
          device.compute_major,
          device.compute_minor,
          std::min(device.max_image_width, device.max_image_height),
          profiles::reads_image_blocks(report_of(device)) && device.has_extension("cl_intel_subgroups") &&
              device.has_extension("cl_intel_required_subgroup_size"),
          release};
}

/// Both throw a profiles::objection.
inline void require_room(const opencl::device_info& device, int group_size) {
  profiles::parameter_reader::require(
      static_cast<std::size_t>(group_size) <= device.max_group_size,
      {"a group has ", group_size, " items, and the device allows ", device.max_group_size});
}

inline void require_room(const opencl::device_info& device, const generator::routine& routine) {
  for (const generator::kernel& each : routine.kernels) require_room(device, each.group_size);
  // Some drivers abort on a launch that needs too much. NVIDIA's reports 48 KiB for Hopper, and gives what the chip
  // has.
  const std::uint64_t room = device.compute_major == 9 ? 227 << 10 : device.local_memory_bytes;
  profiles::parameter_reader::require(
      routine.local_memory_bytes <= room,
      {"it needs ", routine.local_memory_bytes, " bytes of local memory, and the device has ", room});
}

/// Some kernels that are wanted: a step's, or a primitive's.
class kernel_job {
 public:
  /// Throws a profiles::objection if the parameters do not suit.
  virtual std::unique_ptr<generator::routine> generate(profiles::parameter_reader& parameters, bool cautious) = 0;
  /// Whether the kernels get a known answer right.
  virtual bool passes_trial(built_step& built) = 0;

  profiles::profile_key key;
  std::span<const profiles::default_row> default_rows;
  const profiles::candidate* only_row = nullptr;  ///< if set, no other is tried
  bool is_optional = false;
  bool has_cautious_form = false;

 protected:
  ~kernel_job() = default;
};

/// Walks down a device's profiles until one gives kernels that the device can run, and that get a known answer right.
class kernel_chooser {
 public:
  kernel_chooser(device_queue& target, program_cache& programs)
      : identity(profiles::identify(report_of(target.device))), commands(target), programs_(programs) {
    std::error_code unreadable;
    if (const std::string folder = user_profile_folder(); std::filesystem::exists(io::path_of(folder), unreadable))
      load(folder);
    if (const std::string named = variable("KILN_PROFILES"); !named.empty()) load(named);
  }

  void load(const std::string& file_or_folder) { external.load(file_or_folder, generator::check_row); }

  /// Null if the job is optional and no profile serves. `work` names it in a refusal.
  std::shared_ptr<built_step> choose(kernel_job& job, const std::string& work) {
    if (profiles::may_cut_loops(identity)) require_whole_loops();
    const auto& [kind, type, shape] = job.key;
    const detail::list<profiles::candidate> ladder =
        job.only_row != nullptr ? detail::list<profiles::candidate>{*job.only_row}
                                : profiles::candidates(identity, job.key, external, job.default_rows, job.is_optional);
    std::string objection;
    for (const profiles::candidate& rung : ladder) {
      const bool is_last = &rung == &ladder.back() && !job.is_optional;
      try {
        std::shared_ptr<built_step> built = trusted(job, rung);
        log({kind, " ", ir::name_of(type), " ", profiles::name_of(shape), ": ", rung.origin});
        return built;
      } catch (const profiles::objection& failure) {
        objection = failure.reason;
      } catch (const build_error& failure) {
        if (is_last) throw;
        objection = concat({"it failed to build:\n", failure.log()});
      } catch (const device_error& failure) {
        // A missing type is the same for every profile, and Kiln's own refusals have no code.
        if (is_last || (!job.is_optional && failure.code() == 0)) throw;
        objection = failure.what();
      }
      if (rung.is_external) objection_to_external = objection;
      log({"passing over the ", rung.origin, " for ", kind, ": ", objection});
    }
    if (job.is_optional) return nullptr;
    if (objection == got_it_wrong) commands.refuse_driver(work);
    throw device_error(concat({commands.device.name, " cannot run ", kind, " with any profile: ", objection}));
  }

  /// Builds a routine, untried. Throws a profiles::objection if it does not suit the device.
  std::shared_ptr<built_step> build(std::unique_ptr<generator::routine> written,
                                    profiles::parameter_reader& parameters) {
    const opencl::device_info& device = commands.device;
    std::shared_ptr<built_step> built(new built_step);
    built->parameters = parameters.given;
    built->routine = std::move(written);
    const generator::routine& routine = *built->routine;
    if (routine.needs_doubles && !device.has_double) {
      throw device_error(concat({device.name,
                                 " has no double precision (neither cl_khr_fp64 nor cl_amd_fp64); use float, or choose "
                                 "another device with KILN_DEVICE"}));
    }
    require_room(device, routine);
    const int resident_groups = routine.needs_all_registers ? 0 : generator::resident_groups(parameters);
    built->program = programs_.get(routine.source, {routine.hides_hopper_instructions, resident_groups});
    for (const generator::kernel& each : routine.kernels) {
      built->kernels.push_back(built->program->kernel(each.name));
      const std::size_t limit = built->program->max_group_size(built->kernels.back());
      parameters.require(static_cast<std::size_t>(each.group_size) <= limit ||
                             profiles::is_nominal_group_limit(report_of(device), limit),
                         {"the built kernel allows groups of only ", limit});
    }
    return built;
  }

  /// Calls `trial` with a queue of its own, which waits for none of the user's work, unless the program has a verdict.
  template <class Trial>
  bool verdict(built_program& program, const char* name, const Trial& trial) {
    if (const std::optional<bool> known = programs_.verdict(program, name)) return *known;
    device_queue bench(opencl::queue(commands.queue.context(), commands.device.id));
    const bool passed = trial(bench);
    programs_.record(program, name, passed);
    return passed;
  }

  const profiles::device_identity identity;
  device_queue& commands;
  profiles::overlay external;
  std::string objection_to_external;  ///< why an external row was last passed over, for tools that try rows
  static constexpr const char* got_it_wrong = "it got a known answer wrong";

 private:
  void require_whole_loops() {
    const std::shared_ptr<built_program> program = programs_.get(long_loop_source);
    const auto trial = [&](device_queue& bench) { return finishes_long_loop(bench, program->kernel("long_loop")); };
    if (!verdict(*program, "a long loop", trial)) commands.refuse_driver("a long loop");
  }

  /// The kernels for one profile, in their cautious form if the usual one is miscompiled.
  std::shared_ptr<built_step> trusted(kernel_job& job, const profiles::candidate& rung) {
    for (bool cautious = false;; cautious = true) {
      profiles::parameter_reader parameters(job.key, rung.parameters);
      std::shared_ptr<built_step> built = build(job.generate(parameters, cautious), parameters);
      built->origin = rung.origin;
      if (job.passes_trial(*built)) return built;
      parameters.require(job.has_cautious_form && !cautious, {got_it_wrong});
      log({"trying the cautious form of the ", rung.origin, ": ", got_it_wrong});
    }
  }

  program_cache& programs_;
};

}  // namespace kiln::runtime

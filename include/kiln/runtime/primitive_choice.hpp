#pragma once

#include <cstdint>
#include <memory>

#include <kiln/runtime/engine.hpp>
#include <kiln/runtime/trial/primitive_trial.hpp>

namespace kiln::runtime {

/// Throws a profiles::objection if the parameters do not suit.
inline std::unique_ptr<generator::routine> primitive_routine(const generator::primitive_entry& entry,
                                                             profiles::parameter_reader& parameters,
                                                             const opencl::device_info& device, std::int64_t variant) {
  // Loading has not judged the row. The bound keeps the search for repeated names short.
  parameters.require(parameters.given.settings.size() <= 1024, {"its parameters pass 1024 characters"});
  for (std::string_view rest = parameters.given.settings; !rest.empty();) parameters.take_setting(rest);
  std::unique_ptr<generator::routine> made = entry.make({entry, parameters, limits_of(device), variant});
  // Some drivers keep a kernel's arguments in local memory.
  if (made->kernels.front().group_size > 1) made->local_memory_bytes += 1024;
  return made;
}

class primitive_job final : public kernel_job {
 public:
  primitive_job(kernel_chooser& chooser, const generator::primitive_entry& entry, ir::element_type type,
                std::int64_t variant)
      : chooser_(chooser), entry_(entry), variant_(variant) {
    key = {entry.name, type};
    default_rows = entry.default_rows;
    is_optional = entry.is_optional;
  }

  std::unique_ptr<generator::routine> generate(profiles::parameter_reader& parameters, bool /*cautious*/) override {
    return primitive_routine(entry_, parameters, chooser_.commands.device, variant_);
  }

  bool passes_trial(built_step& built) override {
    return chooser_.verdict(*built.program, "its examples",
                            [&](device_queue& bench) { return passes_examples(bench, entry_, built); });
  }

 private:
  kernel_chooser& chooser_;
  const generator::primitive_entry& entry_;
  std::int64_t variant_;
};

/// The kernels of a primitive, which an engine chooses once. Null if it is optional and no profile serves.
inline std::shared_ptr<const built_step> kernels_of(engine& owner, const generator::primitive_entry& entry,
                                                    ir::element_type type, std::int64_t variant) {
  const auto lock = owner.lock();
  for (const engine::built_primitive& known : owner.primitives) {
    if (known.declared == &entry && known.type == type && known.variant == variant) return known.kernels;
  }
  std::shared_ptr<const built_step> built;
  owner.with_room([&] {
    primitive_job job(owner.chooser, entry, type, variant);
    const std::string work = concat({entry.name, " in ", ir::name_of(type)});
    const std::shared_ptr<built_step> chosen = owner.chooser.choose(job, work);
    if (chosen != nullptr && chosen->routine->reports_faults) chosen->formula = owner.commands.status.formula_id(work);
    built = chosen;
  });
  owner.primitives.push_back({&entry, type, variant, built});
  return built;
}

}  // namespace kiln::runtime

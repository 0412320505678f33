#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <kiln/context.hpp>
#include <kiln/explanation.hpp>
#include <kiln/runtime/engine.hpp>

#include "trial.hpp"

namespace kiln::tools {

inline runtime::engine& engine_of(const context& owner) { return *detail::access::engine(owner); }

/// Why the device could not even try `parameters` for `key`, or nothing.
inline std::optional<std::string> why_unfit(const context& where, profiles::profile_key key,
                                            const profiles::profile& parameters) {
  const opencl::device_info& device = engine_of(where).link.device;
  if (ir::real_type(key.type) == ir::element_type::float64 && !device.has_double) return "the device has no fp64";
  return profiles::why_invalid(parameters, key, runtime::limits_of(device));
}

/// The accuracy in which products take `kind`.
constexpr accuracy accuracy_for(profiles::kernel_kind kind) {
  return kind == profiles::kernel_kind::matrix_unit_product ? accuracy::standard : accuracy::strict;
}

/// Makes `parameters` the only external profile of `where`, for the trial's kind and type, and builds its kernels.
/// False if the library stepped down from it, because it failed to build or exceeds the built kernel's limits.
inline bool force(const context& where, const trial& subject, const profiles::profile& parameters) {
  runtime::engine& engine = engine_of(where);
  const profiles::provenance source{profiles::evidence::estimated, "for a trial"};
  {
    const auto lock = engine.lock();
    engine.mode = accuracy_for(subject.work.kind);
    engine.chooser.external = {};
    engine.chooser.external.add(
        {engine.chooser.identity, profiles::key_set::of({subject.work.kind, subject.work.type}), parameters, source});
    engine.plans.clear();
  }
  const explanation plan = subject.explain(where);
  return std::any_of(plan.kernels.begin(), plan.kernels.end(),
                     [&](const explanation::kernel& each) { return each.origin.ends_with(source.note); });
}

}  // namespace kiln::tools

#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <kiln/runtime/primitive_choice.hpp>
#include <kiln/verifier/trial.hpp>

// Tries one profile, whatever lookup would choose.
namespace kiln::verifier {

inline runtime::engine& engine_of(const context& owner) { return *detail::access::engine(owner); }

inline void require_type(const opencl::device_info& device, ir::element_type type) {
  if (!device.has_double && ir::real_type(type) == ir::element_type::float64)
    throw profiles::objection{"the device has no fp64"};
}

/// The accuracy in which products take `kind`.
constexpr accuracy accuracy_for(std::string_view kind) {
  return generator::is_on_units(kind) || kind == kinds::residue_product ? accuracy::standard : accuracy::strict;
}

/// Makes `settings` the only external profile of `where`, and builds the job's kernels. Throws a profiles::objection if
/// the library steps down from it.
inline void force(const context& where, const staged_job& subject, const profiles::profile& settings) {
  runtime::engine& owner = engine_of(where);
  const profiles::provenance source{profiles::evidence::estimated, "for a trial"};
  {
    const auto lock = owner.lock();
    owner.mode = accuracy_for(subject.work.kind);
    owner.chooser.external = {};
    owner.chooser.external.add(
        {owner.chooser.identity, profiles::key_set::of({subject.work.kind, subject.work.type}), settings, source});
    owner.forget_kernels();
    owner.chooser.objection_to_external = "the job takes another kind of kernel";
  }
  for (const explanation::kernel& each : explain(subject.statement(where)).kernels) {
    if (each.origin.ends_with(source.note)) return;
  }
  throw profiles::objection{owner.chooser.objection_to_external};
}

/// A primitive's kernels, untried. Throws a profiles::objection if `settings` do not suit.
inline std::shared_ptr<runtime::built_step> force(const context& where, const generator::primitive_entry& entry,
                                                  ir::element_type type, std::int64_t variant,
                                                  const profiles::profile& settings) {
  runtime::engine& owner = engine_of(where);
  const auto lock = owner.lock();
  require_type(owner.commands.device, type);
  profiles::parameter_reader read({entry.name, type}, settings);
  return owner.chooser.build(runtime::primitive_job(owner.chooser, entry, type, variant).generate(read, false), read);
}

/// Runs a primitive's examples, whatever verdict is cached. Says what went wrong, or nothing.
inline std::string first_mismatch(const context& where, const ir::primitive& declared, const runtime::built_step& built,
                                  bool in_batches_too = true) {
  runtime::engine& owner = engine_of(where);
  const auto lock = owner.lock();
  if (!runtime::passes_examples(owner.commands, declared, built)) return "it got an example wrong";
  const bool passes = !in_batches_too || runtime::passes_examples(owner.commands, declared, built, 3);
  return passes ? "" : "it got an example wrong in a batch of 3";
}

}  // namespace kiln::verifier

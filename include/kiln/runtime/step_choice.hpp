#pragma once

#include <memory>
#include <string>

#include <kiln/ir/formula_text.hpp>
#include <kiln/runtime/kernel_choice.hpp>
#include <kiln/runtime/trial/step_trial.hpp>
#include <kiln/runtime/trial/unit_check.hpp>

namespace kiln::runtime {

/// Finds the kernels for one step of a plan: on the matrix units if its variant allows, and otherwise portable ones.
class step_job final : kernel_job {
 public:
  step_job(kernel_chooser& chooser, const ir::plan& plan, const ir::step& work, generator::variant variant,
           const generator::problem& sizes)
      : chooser_(chooser), plan_(plan), work_(work), variant_(variant), sizes_(sizes) {
    has_cautious_form = true;
    if (work.core == ir::core_kind::sparse) default_rows = generator::sparse_product_routine::default_rows;
  }

  /// `modelled` is the row that the variant names, if any. Null if that one cannot serve.
  std::shared_ptr<built_step> chosen(const profiles::candidate* modelled = nullptr) {
    const profiles::profile_key portable = generator::key_of(plan_, work_, variant_);
    const std::string formula = ir::formula_text(plan_, work_).spelled();
    std::shared_ptr<built_step> built;
    only_row = modelled;
    for (on_units_ = variant_.format != generator::unit_format::none; built == nullptr; on_units_ = false) {
      is_optional = on_units_ || modelled != nullptr;
      key = {on_units_ ? generator::kinds::matrix_unit_product : portable.kind, portable.type, portable.shape};
      built = chooser_.choose(*this, concat({key.kind, " in ", ir::name_of(key.type), " (", formula, ")"}));
      if (built == nullptr && modelled != nullptr) return nullptr;
    }
    if (built->routine->reports_faults) built->formula = chooser_.commands.status.formula_id(formula);
    return built;
  }

 private:
  generator::unit_format format() const { return on_units_ ? variant_.format : generator::unit_format::none; }

  std::unique_ptr<generator::routine> generate(profiles::parameter_reader& parameters, bool cautious) override {
    // In `kiln-profiles 1`, a row whose group_size is too large serves no kind, not even a product, which ignores it.
    require_room(chooser_.commands.device, parameters.group_size());
    return generator::generate({plan_, work_, parameters, limits_of(chooser_.commands.device), variant_.flipped,
                                format(), cautious, variant_.mirrored, variant_.is_long});
  }

  bool passes_trial(built_step& built) override {
    built.variant = variant_;
    built.has_tried_parts = built.routine->works_in_parts(sizes_);
    const auto passes = [&](bool in_parts) {
      return chooser_.verdict(*built.program, in_parts ? "a trial in parts" : "a trial", [&](device_queue& bench) {
        return (in_parts || !on_units_ || units_work(bench, built)) &&
               step_trial(bench, plan_, work_, built).passes(in_parts);
      });
    };
    return passes(false) && (!built.has_tried_parts || passes(true));
  }

  /// A step's own trial is too small to fill the pipeline of the matrix units.
  bool units_work(device_queue& bench, const built_step& wanted) {
    profiles::parameter_reader own(key, wanted.parameters);
    const generator::device_limits device = limits_of(bench.device);
    // The family `direct` has many tiles and one way to multiply, so one tile is tried for all.
    const bool is_direct = generator::family_of(wanted.parameters) == "direct";
    const profiles::profile settings = is_direct ? profiles::profile{"family=direct stages=3"} : wanted.parameters;
    const generator::unit_format tried =
        is_direct || format() == generator::unit_format::residues
            ? format()
            : generator::unit_layout({plan_, work_, own, device, variant_.flipped, format()}).format;
    unit_check check(bench, key.type, tried);
    profiles::parameter_reader parameters({key.kind, key.type, profiles::shape_class::large}, settings);
    const std::shared_ptr<built_step> built = chooser_.build(
        generator::generate({check.plan, check.plan.steps.front(), parameters, device, false, tried}), parameters);
    scratch_pool pool(bench);
    return chooser_.verdict(*built->program, "a deep product",
                            [&](device_queue&) { return check.is_passed_by(*built, pool); });
  }

  kernel_chooser& chooser_;
  const ir::plan& plan_;
  const ir::step& work_;
  generator::variant variant_;
  const generator::problem& sizes_;
  bool on_units_ = false;
};

}  // namespace kiln::runtime

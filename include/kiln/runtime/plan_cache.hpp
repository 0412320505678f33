#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include <kiln/detail/list.hpp>
#include <kiln/planner/planner.hpp>
#include <kiln/runtime/product_choice.hpp>
#include <kiln/runtime/step_choice.hpp>

namespace kiln::runtime {

/// A plan, and the kernels that have been built for each of its steps.
struct cached_plan {
  struct step_kernels {
    product_facts product;
    detail::list<std::shared_ptr<built_step>> variants;
  };

  KILN_COLD cached_plan(const planner::form& form, std::size_t max_words)
      : key(form.key()), plan(planner::make_plan(form, max_words)), steps(plan.steps.size()) {
    for (std::size_t n = 0; n < steps.size(); ++n) {
      if (plan.steps[n].core == ir::core_kind::product) steps[n].product = {plan, plan.steps[n]};
      for (const ir::value_id target : ir::written(plan.steps[n])) {
        const ir::array_id array = plan.values[target].leaf;
        if (array >= plan.operand_count && !temporaries.contains(array)) temporaries.push_back(array);
      }
    }
  }

  std::string key;
  ir::plan plan;
  detail::list<step_kernels> steps;
  detail::list<ir::array_id> temporaries;  ///< those that fusion has left in use
};

/// Plans by form. It starts afresh when it is full.
class plan_cache {
 public:
  KILN_COLD explicit plan_cache(const opencl::device_info& device)
      // A kernel takes up to 160 bytes of arguments of its own.
      : max_words_(std::min<std::size_t>((std::max<std::size_t>(device.max_parameter_bytes, 160) - 160) / 8, 192)),
        alignment_matters_(device.type != CL_DEVICE_TYPE_CPU) {}

  /// The plan is valid until the next call.
  cached_plan& find(const ir::program& source) {
    form_.describe(source, alignment_matters_);
    const auto found = plans_.find(form_.key());
    return found != plans_.end() ? *found->second : added();
  }

  KILN_COLD void clear() { plans_.clear(); }

 private:
  static constexpr std::size_t most_plans = 4096;

  KILN_COLD cached_plan& added() {
    if (plans_.size() == most_plans) clear();
    auto made = std::make_unique<cached_plan>(form_, max_words_);
    const std::string_view key = made->key;
    return *(plans_[key] = std::move(made));
  }

  std::size_t max_words_;
  bool alignment_matters_;
  planner::form form_;
  std::unordered_map<std::string_view, std::unique_ptr<cached_plan>> plans_;
};

}  // namespace kiln::runtime

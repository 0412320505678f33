#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "contest.hpp"
#include "expression_work.hpp"
#include "primitive_work.hpp"
#include "timed_jobs.hpp"
#include "tools/selection.hpp"
#include "tuned_file.hpp"

namespace kiln::tools {

using verifier::engine_of;

struct tuning_options {
  profiles::key_set keys{expression_kinds(), "float", profiles::shape_words()};
  std::vector<std::vector<std::int64_t>> shapes;
  double budget = 300;
  std::size_t breadth = 2;
  unsigned threads = 1;
  bool from_defaults = false;
  bool each_transpose = false;
  bool verbose = false;
};

/// Shares a budget among the keys that were asked for, and writes the best profile of each.
class tuner {
 public:
  tuner(const context& home, tuning_options asked, const std::string& output)
      : home_(home),
        options_(std::move(asked)),
        identity_(engine_of(home).chooser.identity),
        tasks_(list_tasks()),
        file_(output.empty() ? default_profile_file(identity_) : output) {
    engine_of(home).chooser.load(file_.path);
  }

  /// False if some key was left with no working profile, or some profile gave a wrong result.
  bool run() {
    std::printf("Tuning %s (%s) for %g s, into %s\n", home_.device().name().c_str(), to_string(identity_).c_str(),
                options_.budget, detail::printable(file_.path).c_str());
    double weight_left = 0;
    for (const task& each : tasks_) weight_left += each.weight;
    for (const task& each : tasks_) {
      const double seconds_left = options_.budget - elapsed();
      if (seconds_left > 0 || &each == &tasks_.front()) {
        tune(each, clock::now() + std::chrono::duration_cast<clock::duration>(
                                      std::chrono::duration<double>(seconds_left * each.weight / weight_left)));
      } else {
        std::printf("%s: left as it was, since the budget is spent\n", name_of(each.key).c_str());
      }
      weight_left -= each.weight;
    }
    std::printf("Finished in %.0f s. The rows are in %s\n", elapsed(), detail::printable(file_.path).c_str());
    return all_well_;
  }

 private:
  using shape_class = profiles::shape_class;

  struct task {
    profiles::profile_key key;
    std::vector<job> jobs;  ///< none for a primitive
    bool follows;  ///< it comes after another transpose of the same product, whose best profiles it starts from
    double weight;
  };

  const opencl::device_info& device() const { return engine_of(home_).commands.device; }
  double elapsed() const { return seconds_since(start_); }

  /// Large products first, since they gain most.
  std::vector<task> list_tasks() const {
    const std::vector<profiles::profile_key> wanted = keys_in(options_.keys);
    std::vector<task> tasks;
    for (const shape_class shape :
         {shape_class::large, shape_class::medium, shape_class::skinny, shape_class::skinny64, shape_class::skinny32,
          shape_class::skinny16, shape_class::small, shape_class::deep, shape_class::tiny, shape_class::any}) {
      for (const ir::element_type type : ir::storable_types) {
        bool follows = false;
        for (const profiles::profile_key key : wanted) {
          const bool has_class = kinds::is_product(key.kind) == (shape != shape_class::any);
          if (key.type != type || key.shape != shape || !has_class || generator::is_on_units(key.kind)) continue;
          if (!device().has_double && ir::real_type(type) == ir::element_type::float64) continue;
          // Products of int32 are summed in int64, and take its rows.
          if (kinds::is_product(key.kind) && type == ir::element_type::int32) continue;
          if (primitive_named(key.kind) != nullptr) {
            if (options_.shapes.empty()) tasks.push_back({key, {}, false, 1});
            continue;
          }
          const std::vector<job> jobs = options_.shapes.empty() ? typical_jobs(key, home_.device())
                                                                : users_jobs(key, home_.device(), options_.shapes);
          if (jobs.empty()) continue;
          const double search_weight = shape == shape_class::large ? 24 : shape == shape_class::any ? 1 : 4;
          tasks.push_back({key, jobs, follows, follows && !options_.each_transpose ? 0.5 : search_weight});
          follows = kinds::is_product(key.kind);
        }
      }
    }
    if (tasks.empty()) {
      throw error(
          "the options select nothing that this device can tune; products take a shape MxNxK and a class, primitives "
          "no shape, and the "
          "other kinds a shape MxN and the class any");
    }
    return tasks;
  }

  /// The first profile that the library would try for `key`.
  profiles::profile first_choice(const profiles::device_identity& identity, profiles::profile_key key,
                                 const profiles::overlay& external) const {
    for (const profiles::candidate& each : profiles::candidates(identity, key, external)) {
      if (why_unfit(device(), key, each.parameters).empty()) return each.parameters;
    }
    return {};
  }

  profiles::profile present(profiles::profile_key key) const {
    return first_choice(identity_, key, engine_of(home_).chooser.external);
  }

  /// An external row overrides the embedded rows of narrower classes too, so those are written beside it.
  void keep_narrower_classes(profiles::profile_key key) {
    for (const auto& [shape, name, parent] : profiles::shape_table) {
      const profiles::profile_key narrower{key.kind, key.type, shape};
      if (!kinds::is_product(key.kind) || parent != key.shape || shape == shape_class::modelled ||
          file_.has_row(identity_, narrower))
        continue;
      file_.put({identity_,
                 profiles::key_set::of(narrower),
                 present(narrower),
                 {profiles::evidence::estimated, "to be as it was before a wider class was tuned"}});
    }
  }

  void report(const task& work, const entrant& judged, bool leads) {
    const std::string settings = judged.parameters.settings.empty() ? "the defaults" : judged.parameters.settings;
    if (judged.is_wrong) all_well_ = false;
    if (judged.is_wrong || (options_.verbose && !judged.failure.empty())) {
      std::printf("%6.0f s  %s %s: %s\n", elapsed(), judged.is_wrong ? "WRONG RESULT from" : "passing over",
                  settings.c_str(), judged.failure.c_str());
    } else if (leads || options_.verbose) {
      std::printf("%6.0f s %c%s  %s\n", elapsed(), leads ? '*' : ' ', speed_of(work, judged).c_str(), settings.c_str());
    }
    std::fflush(stdout);
    if (!leads) return;
    keep_narrower_classes(work.key);
    file_.put({identity_, profiles::key_set::of(work.key), judged.parameters,
               profiles::measured_on(runtime::report_of(device()))});
  }

  static std::string speed_of(const task& work, const entrant& timed) {
    std::array<char, 64> text{};
    if (!kinds::is_product(work.key.kind)) {
      std::snprintf(text.data(), text.size(), "%9.1f us", timed.seconds * 1e6);
      return text.data();
    }
    double logarithms = 0;
    for (const job& each : work.jobs) {
      logarithms +=
          std::log(static_cast<double>(each.rows * each.cols) * static_cast<double>(each.depth * each.batches));
    }
    const double operations =
        std::exp(logarithms / static_cast<double>(work.jobs.size())) * (is_complex(work.key.type) ? 8 : 2);
    std::snprintf(text.data(), text.size(), "%9.1f GFLOP/s", operations / timed.seconds * 1e-9);
    return text.data();
  }

  void tune(const task& work, clock::time_point deadline) {
    if (const generator::primitive_entry* const entry = primitive_named(work.key.kind))
      return tune_primitive(*entry, work, deadline);
    std::string sizes;
    for (const job& each : work.jobs) sizes += (sizes.empty() ? "" : " and ") + each.sizes();
    std::printf("%s, at %s\n", name_of(work.key).c_str(), sizes.c_str());
    const profiles::device_identity generic{{}, identity_.type};
    search(work, expression_work(home_, work.key, work.jobs),
           {options_.from_defaults ? first_choice(generic, work.key, {}) : present(work.key)}, deadline);
  }

  /// It times the variants that now share the first one's profile. Those that have objected to it would leave only
  /// the slowest profiles in the search, and an optional one that no row offers may be unsafe here.
  void tune_primitive(const generator::primitive_entry& entry, const task& work, clock::time_point deadline) {
    std::vector<std::int64_t> variants;
    std::vector<profiles::profile> starts;
    for (const std::int64_t variant : entry.variants) {
      const auto built = runtime::kernels_of(engine_of(home_), entry, work.key.type, variant);
      if (built != nullptr && starts.empty()) starts.push_back(built->parameters);
      if (built != nullptr && built->parameters == starts.front()) variants.push_back(variant);
    }
    if (options_.from_defaults) starts.clear();
    std::printf("%s%s\n", name_of(work.key).c_str(),
                variants.empty() ? ": not offered to this device" : ", on its workload");
    if (!variants.empty()) search(work, primitive_work(home_, entry, work.key.type, variants), starts, deadline);
  }

  void search(const task& work, const tuned_work& subject, std::vector<profiles::profile> starts,
              clock::time_point deadline) {
    contest field(home_, subject, options_.threads,
                  [&](const entrant& judged, bool leads) { report(work, judged, leads); });
    if (work.follows) starts.insert(starts.end(), finalists_.begin(), finalists_.end());
    const bool searches = !work.follows || options_.each_transpose;
    const std::vector<profiles::profile> seeds = subject.seeds();
    if (searches) starts.insert(starts.end(), seeds.begin(), seeds.end());
    // Another transpose's winner is tried even when time is short, since it is nearly always good.
    field.enter(starts, deadline, work.follows ? 2 : 1);
    if (searches) field.descend(options_.breadth, deadline);

    if (!work.follows) finalists_.clear();
    for (const entrant& each : field.ranking()) {
      if (finalists_.size() < 4) finalists_.push_back(each.parameters);
    }
    if (field.ranking().empty()) {
      all_well_ = false;
      std::printf("          no profile worked; --verbose says why\n");
      return;
    }
    std::printf("          the best of %zu: %s\n", field.tried(), speed_of(work, field.ranking().front()).c_str());
  }

  clock::time_point start_ = clock::now();
  context home_;
  tuning_options options_;
  profiles::device_identity identity_;
  std::vector<task> tasks_;
  tuned_file file_;
  std::vector<profiles::profile> finalists_;  ///< of the product in hand, over its transposes so far
  bool all_well_ = true;
};

}  // namespace kiln::tools

#pragma once

#include <cstdio>
#include <string>

#include "model_candidates.hpp"
#include "model_timer.hpp"
#include "tuned_file.hpp"

namespace kiln::tools {

struct model_options {
  std::string types;
  int products = 100;
  unsigned threads = 1;
  bool verbose = false;
};

/// The rows of a model's file that are for other work than `types` on `target`, and so stay.
inline detail::list<profiles::row> rows_to_keep(const std::string& path, const profiles::device_identity& target,
                                                const std::string& types) {
  detail::list<profiles::row> kept;
  if (std::error_code unreadable; !std::filesystem::exists(path, unreadable)) return kept;
  for (const profiles::row& old : profiles::read_profiles(path)) {
    if (old.keys.shapes != "modelled")
      throw error(detail::concat({detail::printable(path), " has rows of other classes; name another --output"}));
    if (old.target != profiles::plain_target(target) || !profiles::meet(old.keys.types, types)) kept.push_back(old);
  }
  return kept;
}

inline void print_timings(const model_timer& timer, const std::vector<timed_row>& rows) {
  for (const timed_row& row : rows) {
    std::printf("%s %s\n", row.on_units ? "units" : "plain", row.parameters.settings.c_str());
    for (const timing& each : row.timings) {
      const bench::product_shape& shape = timer.shapes[each.product];
      std::printf("  %dx%dx%d %c%c batch %d flipped %d packed %d splits %td: %.0f ns\n", shape.m, shape.n, shape.k,
                  shape.trans_a ? 'T' : 'N', shape.trans_b ? 'T' : 'N', shape.batches, each.flipped ? 1 : 0,
                  each.job.is_packed ? 1 : 0, static_cast<std::ptrdiff_t>(each.splits), each.ns);
    }
  }
}

/// Times the candidates, fits their costs, and writes the rows that are worth having.
inline void fit_model(const context& home, const model_options& options, const std::string& output) {
  const runtime::kernel_chooser& chooser = verifier::engine_of(home).chooser;
  if (!home.device().is_gpu()) throw error("--model is for GPUs; a CPU's products go by their shape class");
  std::string path = output.empty() ? default_profile_file(chooser.identity) : output;
  if (output.empty()) path.insert(path.rfind('.'), "-model");
  detail::list<profiles::row> written = rows_to_keep(path, chooser.identity, options.types);
  const tuned_file file(path);
  const profiles::provenance source{
      profiles::evidence::measured,
      detail::concat({"on ", home.device().name(), ", driver ", home.device().driver_version()})};

  bool has_any = false;
  for (const ir::element_type type : {ir::element_type::float32, ir::element_type::float64}) {
    const std::string name(ir::name_of(type));
    if (!profiles::meet(name, options.types) || (name == "double" && !home.device().supports_double())) continue;
    const model_timer timer(home, type, options.products, 1000);
    std::vector<timed_row> rows = model_candidates(chooser, type);
    std::printf("%s: timing %zu rows on %zu products\n", name.c_str(), rows.size(), timer.shapes.size());
    std::fflush(stdout);
    timer.time(rows, options.threads);
    if (options.verbose) print_timings(timer, rows);
    const double loss = fit_and_choose(rows, timer.shapes.size(), type == ir::element_type::float32);
    std::printf("%s: kept %zu rows, whose choices lose %.1f%% to the best that was timed\n", name.c_str(), rows.size(),
                100 * loss);
    for (const timed_row& row : rows) {
      written.push_back({chooser.identity,
                         {row.on_units ? "matrix_unit_product" : "products", name, "modelled"},
                         with_costs(row),
                         source});
    }
    profiles::write_profiles(file.path, {written.begin(), written.size()}, generator::check_row);
    has_any = true;
  }
  if (!has_any) throw error("--model takes the types float and double");
  std::printf("The rows are in %s\n", detail::printable(file.path).c_str());
}

}  // namespace kiln::tools

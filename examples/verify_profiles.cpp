// Shows which profile the device gets for each kind of kernel, and checks each against the host.
// With --all it also checks every row of the database that the device can run. With --report it also times the
// main kernels, and writes everything to a file.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include <kiln/verifier/forcing.hpp>

#include "tools/checked_jobs.hpp"
#include "tools/fitness.hpp"
#include "tools/selection.hpp"
#include "tools/speeds.hpp"
#include "tools/transcript.hpp"
#include "tools/variables.hpp"

namespace {

using namespace kiln;
using namespace kiln::tools;
using namespace kiln::verifier;
using detail::concat;
using generator::primitive_entry;
using profiles::profile;
using profiles::profile_key;
using profiles::shape_class;

std::string every_kind() { return concat({expression_kinds(), ",", special_kinds, ",", primitive_kinds()}); }

/// Prints the parameters of each family and each primitive, as they declare them.
void list_parameters(const context& where, const profiles::key_set& wanted) {
  std::set<std::string> seen;
  const auto print = [&](const std::string& owner, profile_key key, const profile& settings, const auto& declare) {
    if (seen.contains(owner)) return;
    profiles::parameter_reader read(key, settings);
    try {
      declare(read);
    } catch (const profiles::objection&) {
      // The parameters were declared before the defaults were judged.
    }
    seen.insert(owner);
    std::cout << owner << '\n';
    std::set<std::string_view> listed;
    for (const auto& [name, fallback, least, most, is_power_of_two] : read.declared) {
      if (!listed.insert(name).second) continue;
      std::cout << "    " << name << '=' << fallback << ", " << (is_power_of_two ? "a power of two " : "") << "from "
                << least << " to " << most << '\n';
    }
  };
  for (const profile_key key : keys_in(wanted)) {
    if (const primitive_entry* const entry = primitive_named(key.kind)) {
      print(entry->name, key, {}, [&](profiles::parameter_reader& read) {
        entry->make({*entry, read, runtime::limits_of(engine_of(where).commands.device), entry->variants.front()});
      });
      continue;
    }
    if (key.kind == kinds::residue_product) {
      print(std::string(key.kind), key, {"family=plain"},
            [](profiles::parameter_reader& read) { static_cast<void>(generator::residue_parameters(read)); });
      continue;
    }
    for (const generator::family& each : generator::families) {
      if (!each.serves(key.kind)) continue;
      print(each.name.empty() ? std::string(key.kind) : concat({"family=", each.name}), key, {}, each.read_parameters);
    }
  }
}

/// A row for residues without `least_side`, which changes no kernel, and may be beyond any job.
profile for_any_side(const profile& settings) {
  return {concat({detail::replaced(settings.settings, concat({"least_side=", settings.value_of("least_side")}), ""),
                  " least_side=1"})};
}

void describe(const device& target, transcript& out) {
  out << "device    " << target.name() << "\nplatform  " << target.platform() << "\ndriver    "
      << target.driver_version() << "\nidentity  " << target.identity() << '\n';
}

/// What someone without the machine needs, to imitate it.
void describe_surroundings(const opencl::device_info& device, transcript& out) {
  out << "kiln      " << KILN_BUILD << "\nopencl    " << device.platform_version << "\nunits     "
      << device.compute_units << " at " << device.clock_megahertz << " MHz\ngroups    of up to "
      << device.max_group_size << " items, with " << device.local_memory_bytes << " bytes of local memory\nmemory    "
      << device.memory_bytes << " bytes, and " << device.max_allocation_bytes << " in one buffer\nhas      "
      << device.extensions << '\n';
}

class report {
 public:
  report(const context& where, const profiles::key_set& wanted, bool small_sizes, bool sweeps, transcript& out)
      : out_(out),
        home_(where),
        forced_(where.native_queue()),
        chooser_(engine_of(where).chooser),
        device_(engine_of(where).commands.device),
        wanted_(wanted),
        small_(small_sizes),
        sweeps_(sweeps) {}

  /// Loading takes any unknown kind for a primitive that the program does not use.
  void check_kinds() {
    const std::string known = every_kind();
    for (const profiles::overlay::layer& file : chooser_.external.layers()) {
      for (const profiles::profile_content::stated_row& row : file.content.rows) {
        for (std::string_view rest = row.keys.kinds; !rest.empty();) {
          const std::string_view kind = profiles::spelling::take_until(rest, ',');
          if (profiles::meet(kind, known)) continue;
          count(concat({detail::printable(file.file), ", line ", row.line}),
                concat({"no kernel is of the kind '", kind, "'; --help lists the kinds"}));
        }
      }
    }
  }

  /// Checks what the library chooses by itself.
  void check_choices() {
    for (const profile_key key : keys_in(wanted_)) {
      if (const primitive_entry* const entry = primitive_named(key.kind)) {
        for (const std::int64_t variant : entry->variants) check_choice(*entry, key, variant);
      } else if (key.shape == shape_class::modelled || key.kind == kinds::residue_product) {
        check_menu(key);
      } else {
        check_choice(key);
      }
    }
  }

  /// Checks every external, embedded and default row. Rows that would give the same kernel share one check.
  void check_database() {
    detail::list<profiles::row> rows = profiles::embedded_rows();
    for (const profiles::overlay::entry& each : chooser_.external.entries()) rows.push_back(each.content);
    for (const primitive_entry* entry : known_primitives()) {
      for (const profiles::default_row& each : entry->default_rows)
        rows.push_back({{{}, each.type}, {entry->name, "all", "any"}, {each.settings}});
      if (!entry->is_optional) rows.push_back({{{}, chooser_.identity.type}, {entry->name, "all", "any"}});
    }
    for (const profiles::default_row& each : default_rows_of(kinds::sparse_product))
      rows.push_back({{{}, each.type}, {std::string(kinds::sparse_product), "all", "any"}, {each.settings}});
    // The one family of residues that needs no matrix units.
    rows.push_back(
        {{{}, chooser_.identity.type}, {std::string(kinds::residue_product), "all", "any"}, {"family=plain"}});
    for (const profiles::row& row : rows) {
      for (const profile_key key : keys_in(row.keys)) {
        // Only the kernels of large products differ from those of the other classes.
        const shape_class form = key.shape == shape_class::large && !small_ ? key.shape : shape_class::any;
        const std::string settings = detail::printable(row.parameters.settings);
        if (!wanted_.contains(key) || !seen_.insert(name_of({key.kind, key.type, form}) + settings).second) continue;
        const std::string source =
            concat({" of ", to_string(row.target), ": ", settings.empty() ? "the defaults" : settings});
        const primitive_entry* const entry = primitive_named(key.kind);
        if (entry != nullptr && entry->is_optional && !may_serve(row, key)) {
          pass_over(name_of(key) + source, "it is optional, and this row is for another device");
        } else if (entry != nullptr) {
          for (const std::int64_t variant : entry->variants)
            check_row(label_of(*entry, key, variant) + source, *entry, key, variant, row.parameters);
        } else {
          check_row(name_of(key) + source, key, row.parameters);
        }
      }
    }
  }

  bool summarise() const {
    if (!unfit_.empty()) out_ << "\nThis device cannot run:\n";
    for (const std::string& line : unfit_) out_ << "  " << line << '\n';
    out_ << '\n' << right_ << " right, " << wrong_ << " wrong, " << unfit_.size() << " not run\n";
    if (right_ + wrong_ == 0) std::cerr << "verify_profiles: the options select nothing that this device can run\n";
    return wrong_ == 0 && right_ != 0;
  }

 private:
  static std::string label_of(const primitive_entry& entry, profile_key key, std::int64_t variant) {
    return name_of(key) + (entry.variants.size() > 1 ? concat({", variant ", variant}) : "");
  }

  /// An optional primitive may count on what only its row's devices do, such as running all their groups at once.
  bool may_serve(const profiles::row& row, profile_key key) const {
    const auto offered = profiles::candidates(chooser_.identity, key, chooser_.external, {}, true);
    return row.target.vendor.empty() || profiles::ladder::holds(offered, row.parameters);
  }

  job job_for(profile_key key) const {
    if (!small_ || key.kind == kinds::residue_product) return awkward_job(key, home_.device());
    if (key.kind == kinds::sparse_product) return {key.kind, key.type, 131, 1, 1009};
    return kinds::is_product(key.kind) ? job{key.kind, key.type, 43, 35, 37} : job_over(key, 67, 37);
  }

  /// Sizes may choose any of these rows, or none.
  void check_menu(profile_key key) {
    for (const profiles::candidate& row : profiles::candidates(chooser_.identity, key, chooser_.external, {}, true))
      check_row(concat({name_of(key), ": ", detail::printable(row.parameters.settings)}), key, row.parameters);
  }

  /// Classes that get the same row share one check.
  void check_choice(profile_key key) {
    const detail::list<profiles::candidate> ladder = profiles::candidates(
        chooser_.identity, key, chooser_.external, default_rows_of(key.kind), is_optional(key.kind));
    const auto fits = [&](const profiles::candidate& each) { return why_unfit(device_, key, each.parameters).empty(); };
    const auto* const first = std::find_if(ladder.begin(), ladder.end(), fits);
    if (first == ladder.end()) {
      if (key.shape == shape_class::any && !ladder.empty())
        pass_over(name_of(key), why_unfit(device_, key, ladder[0].parameters));
      return;
    }
    // No product is of the class `any`, and a small job cannot be of every class.
    const bool is_reached =
        generator::is_on_units(key.kind)
            ? !small_ && key.shape == shape_class::large
            : !kinds::is_product(key.kind) || job_for(key).variant_on(home_.device()).shape == key.shape;
    if (!is_reached || !seen_.insert(name_of({key.kind, key.type}) + first->origin).second) return;
    check(name_of(key), [&] {
      home_.set_accuracy(accuracy_for(key.kind));
      const trial subject(home_, job_for(key));
      const explanation::kernel chosen = verifier::explain(subject.statement(home_)).kernels.at(0);
      show(name_of(key), chosen.profile, chosen.origin);
      return subject.first_mismatch(home_);
    });
  }

  void check_choice(const primitive_entry& entry, profile_key key, std::int64_t variant) {
    const std::string label = label_of(entry, key, variant);
    check(label, [&] {
      require_type(device_, key.type);
      const auto built = runtime::kernels_of(engine_of(home_), entry, key.type, variant);
      if (built == nullptr) {
        const bool has_row =
            !profiles::candidates(chooser_.identity, key, chooser_.external, entry.default_rows, true).empty();
        throw profiles::objection{has_row ? "it is optional, and no row serves; --all says why" : "it is not offered"};
      }
      show(label, built->parameters.settings, built->origin);
      return first_mismatch(home_, entry, *built);
    });
  }

  void check_row(const std::string& label, profile_key key, const profile& settings) {
    if (const std::string reason = why_unfit(device_, key, settings); !reason.empty()) return pass_over(label, reason);
    check(label, [&] {
      // A GPU has one kernel for odd sides, and another for multiples of four. A sparse matrix has one for a vector.
      job even = job_for(key).in_fours();
      if (key.kind == kinds::sparse_product) even.cols = 4;
      for (const job& work : {job_for(key), even}) {
        const trial subject(home_, work);
        force(forced_, subject, key.kind == kinds::residue_product ? for_any_side(settings) : settings);
        if (std::string mismatch = subject.first_mismatch(forced_); !mismatch.empty()) return mismatch;
      }
      for (const job& work : sweeps_ ? sweep_of(key) : std::vector<job>{}) {
        if (std::string mismatch = trial(home_, work).first_mismatch(forced_); !mismatch.empty()) return mismatch;
      }
      out_ << label << '\n';
      return std::string();
    });
  }

  void check_row(const std::string& label, const primitive_entry& entry, profile_key key, std::int64_t variant,
                 const profile& settings) {
    check(label, [&] {
      std::string mismatch = first_mismatch(forced_, entry, *force(forced_, entry, key.type, variant, settings));
      if (mismatch.empty()) out_ << label << '\n';
      return mismatch;
    });
  }

  /// `run` gives a mismatch in words, which is empty if the result is right.
  template <class Run>
  void check(const std::string& label, const Run& run) {
    try {
      count(label, run());
    } catch (const profiles::objection& unfit) {
      unfit.reason == runtime::kernel_chooser::got_it_wrong ? count(label, unfit.reason)
                                                            : pass_over(label, unfit.reason);
    } catch (const error& failure) {
      count(label, failure.what());
    }
  }

  void show(const std::string& label, const std::string& settings, const std::string& origin) {
    out_ << label << ": " << (settings.empty() ? "the defaults" : detail::printable(settings)) << "\n    " << origin
         << '\n';
  }

  void count(const std::string& label, const std::string& mismatch) {
    ++(mismatch.empty() ? right_ : wrong_);
    if (!mismatch.empty()) out_ << "WRONG: " << label << ": " << mismatch << '\n';
  }

  void pass_over(const std::string& label, const std::string& reason) {
    unfit_.push_back(concat({label, ": ", reason}));
  }

  transcript& out_;
  context home_;
  context forced_;
  const runtime::kernel_chooser& chooser_;
  const opencl::device_info& device_;
  profiles::key_set wanted_;
  bool small_;
  bool sweeps_;
  std::set<std::string> seen_;
  int right_ = 0;
  int wrong_ = 0;
  std::vector<std::string> unfit_;
};

int verify(int argc, char** argv) {
  profiles::key_set wanted{every_kind(), "all", profiles::shape_words()};
  std::string wish;
  std::string report_file;
  bool all = false;
  bool small_sizes = false;
  bool sweeps = false;
  bool lists = false;
  CLI::App app{
      "Shows the profile that the device gets for each kind of kernel, and checks its results against the host.",
      "verify_profiles"};
  add_device_option(app, wish);
  CLI::Option* const all_flag =
      app.add_flag("--all", all, "Also check every row of the database, and list those that the device cannot run");
  add_work_options(app, wanted, special_kinds);
  CLI::Option* const small_flag =
      app.add_flag("--small", small_sizes, "Use sizes that a simulator such as Oclgrind can manage");
  app.add_flag("--sweep", sweeps, "Check those rows at every size up to 300, and at offsets from 1 to 7")
      ->needs(all_flag);
  CLI::Option* const parameters_flag =
      app.add_flag("--parameters", lists,
                   "Check nothing, and list each kind's parameters with their defaults and limits")
          ->excludes(all_flag);
  app.add_option("--report", report_file, "Also time the main kernels, and write all to this file, for a bug report")
      ->type_name("FILE")
      ->excludes(parameters_flag)
      ->excludes(small_flag);
  CLI11_PARSE(app, argc, argv);

  // A primitive's examples have sizes of their own, which can take a simulator minutes.
  if (small_sizes && app.count("--kinds") == 0) wanted.kinds = concat({expression_kinds(), ",", kinds::sparse_product});

  // Other devices' kernels would only fill the cache.
  if (all) default_variable("KILN_CACHE_DIR", "off");
  const context where(device::find(wish));
  if (lists) {
    list_parameters(where, wanted);
    return EXIT_SUCCESS;
  }
  transcript out(report_file);
  describe(where.device(), out);
  if (!report_file.empty()) describe_surroundings(engine_of(where).commands.device, out);
  out << '\n';
  report checks(where, wanted, small_sizes, sweeps, out);
  checks.check_kinds();
  checks.check_choices();
  if (all) checks.check_database();
  const bool passed = checks.summarise();
  if (!report_file.empty()) print_speeds(where, wanted, out);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return verify(argc, argv);
  } catch (const std::exception& failure) {
    std::cerr << "verify_profiles: " << failure.what() << '\n';
    return EXIT_FAILURE;
  }
}

// Writes the kernels that a GPU would be given for every kind, type and shape class, without that GPU.
// KILN_PROFILES may name rows to try.

#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <map>
#include <memory>
#include <string>

#include <kiln/io/atomic_file.hpp>
#include <kiln/runtime/primitive_choice.hpp>

#include "tools/plain_routine.hpp"
#include "tools/selection.hpp"

namespace {

using namespace kiln;
using detail::concat;

std::unique_ptr<generator::routine> routine_for(const opencl::device_info& device, profiles::parameter_reader& read,
                                                std::int64_t variant) {
  const generator::primitive_entry* const entry = tools::primitive_named(read.key.kind);
  if (entry == nullptr) return tools::plain_routine(device, read);
  return runtime::primitive_routine(*entry, read, device, variant);
}

/// Puts each source in `folder`, and a line about it on standard output, with tabs between: the file, the kind, the
/// type, the shape class, the variant, `resident_groups` and the row's origin.
class kernel_writer {
 public:
  kernel_writer(const opencl::device_info& device, std::string folder)
      : device_(device), identity_(profiles::identify(runtime::report_of(device))), folder_(std::move(folder)) {
    if (const std::string named = runtime::variable("KILN_PROFILES"); !named.empty())
      external_.load(named, generator::check_row);
  }

  /// The first row that suits, as on the device. Throws if a row that names the device's maker does not fit it.
  void write(profiles::profile_key key, std::int64_t variant) {
    for (const profiles::candidate& row : profiles::candidates(
             identity_, key, external_, tools::default_rows_of(key.kind), tools::is_optional(key.kind))) {
      try {
        profiles::parameter_reader read(key, row.parameters);
        const std::unique_ptr<generator::routine> made = routine_for(device_, read, variant);
        runtime::require_room(device_, *made);
        std::cout << file_for(made->source) << '\t' << key.kind << '\t' << ir::name_of(key.type) << '\t'
                  << profiles::name_of(key.shape) << '\t' << variant << '\t'
                  << (made->needs_all_registers ? 0 : generator::resident_groups(read)) << '\t' << row.origin << '\n';
        return;
      } catch (const profiles::objection& unfit) {
        // An optional primitive's row is offered for whichever variants fit.
        const bool may_decline = tools::primitive_named(key.kind) != nullptr && tools::is_optional(key.kind);
        if (row.level < profiles::match_level::generic && !may_decline)
          throw error(concat({"the ", row.origin, " does not suit ", tools::name_of(key), ": ", unfit.reason}));
      }
    }
    if (!tools::is_optional(key.kind)) throw error(concat({"no row suits ", tools::name_of(key)}));
  }

 private:
  std::string file_for(const std::string& source) {
    const auto [place, is_new] = files_.emplace(source, concat({folder_, "/", files_.size(), ".cl"}));
    if (is_new) {
      io::atomic_file file(place->second);
      file.write(source);
      file.commit_without_waiting();
    }
    return place->second;
  }

  const opencl::device_info& device_;
  profiles::device_identity identity_;
  profiles::overlay external_;
  std::string folder_;
  std::map<std::string, std::string> files_;
};

}  // namespace

int main(int argc, char** argv) try {
  opencl::device_info device;
  device.type = CL_DEVICE_TYPE_GPU;
  device.compute_units = 32;
  int capability = 0;
  std::string folder;
  profiles::key_set wanted{
      concat({tools::expression_kinds(), ",", tools::special_kinds, ",", tools::primitive_kinds()}), "all",
      profiles::shape_words()};
  CLI::App app{"Writes the kernels that a GPU would be given, and lists them.", "write_kernels"};
  app.add_option("folder", folder)->required()->check(CLI::ExistingDirectory);
  app.add_option("--vendor", device.vendor)->required();
  app.add_option("--name", device.name, "As its driver gives it")->required();
  app.add_option("--capability", capability, "NVIDIA's compute capability, such as 86");
  app.add_option("--group", device.max_group_size, "The most items in a group")->required();
  app.add_option("--local", device.local_memory_bytes, "The bytes of local memory")->required();
  tools::add_work_options(app, wanted, tools::special_kinds);
  CLI11_PARSE(app, argc, argv);
  device.compute_major = capability / 10;
  device.compute_minor = capability % 10;

  kernel_writer kernels(device, folder);
  for (const profiles::profile_key key : tools::keys_in(wanted)) {
    if (const generator::primitive_entry* const entry = tools::primitive_named(key.kind)) {
      for (const std::int64_t variant : entry->variants) kernels.write(key, variant);
    } else if (key.shape != profiles::shape_class::modelled &&
               (key.type != ir::element_type::half || generator::kinds::is_product(key.kind))) {
      kernels.write(key, 0);
    }
  }
  return EXIT_SUCCESS;
} catch (const std::exception& failure) {
  std::cerr << "write_kernels: " << failure.what() << '\n';
  return EXIT_FAILURE;
}

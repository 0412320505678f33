#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/generator/declarations.hpp>
#include <kiln/generator/units/ptx_edits.hpp>
#include <kiln/opencl/program.hpp>
#include <kiln/runtime/device_queue.hpp>
#include <kiln/runtime/disk_cache.hpp>

namespace kiln::runtime {

/// A program, and the kernel objects that have been asked of it. The engine's lock guards their arguments.
class built_program {
 public:
  built_program(std::string cache_key, opencl::program code) : key(std::move(cache_key)), code_(std::move(code)) {}

  cl_kernel kernel(const std::string& name) {
    for (const named_kernel& known : kernels_) {
      if (known.name == name) return known.object.get();
    }
    kernels_.push_back({name, code_.create_kernel(name)});
    return kernels_.back().object.get();
  }

  std::size_t max_group_size(cl_kernel object) const { return code_.max_group_size(object); }

  const std::string key;
  detail::list<std::string> trials_passed;
  detail::list<std::string> trials_failed;

 private:
  struct named_kernel {
    std::string name;
    opencl::handle<cl_kernel> object;
  };

  opencl::program code_;
  detail::list<named_kernel> kernels_;
};

/// Builds each source once for a context, and once for a user where the disk cache is on.
class program_cache {
 public:
  explicit program_cache(device_queue& target) : commands_(target), disk_(cache_folder()) {}

  std::shared_ptr<built_program> get(const std::string& source, generator::ptx_edits edits = {}) {
    const opencl::device_info& device = commands_.device;
    if (device.compute_major == 0) edits = {};
    // Without -w some drivers print a count of warnings.
    const std::string options = device.rounds_division ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
    const std::string key = concat({device.platform_version, "\n", device.name, "\n", device.driver_version, "\n",
                                    options, " ", edits.uncover_hopper, " ", edits.resident_groups, "\n", source});
    for (const std::shared_ptr<built_program>& known : recent_) {
      if (known->key == key) return known;
    }
    // Plans keep the programs that they still use.
    if (recent_.size() == capacity) recent_.clear();
    std::shared_ptr<built_program> built(new built_program(key, obtain(key, source, options, edits)));
    recent_.push_back(built);
    return built;
  }

  /// Whether the program passed a trial on a known answer, in this context or in any that shares the disk cache.
  std::optional<bool> verdict(built_program& program, const std::string& trial) const {
    if (program.trials_passed.contains(trial)) return true;
    if (program.trials_failed.contains(trial)) return false;
    const std::string stored = disk_.load(verdict_key(program, trial));
    if (stored.empty()) return std::nullopt;
    (stored == "right" ? program.trials_passed : program.trials_failed).push_back(trial);
    return stored == "right";
  }

  void record(built_program& program, const std::string& trial, bool passed) {
    (passed ? program.trials_passed : program.trials_failed).push_back(trial);
    disk_.store(verdict_key(program, trial), passed ? "right" : "wrong");
  }

 private:
  static std::string verdict_key(const built_program& program, const std::string& trial) {
    return concat({"the verdict of ", trial, " on\n", program.key});
  }

  static constexpr std::size_t capacity = 1024;

  /// Stands in the disk cache for a program that the driver's own cache has.
  static constexpr const char* kept_by_driver = "kept by the driver";

  void note_build(const std::string& source) {
    log({"building ", source.size(), " bytes of source for ", commands_.device.name});
    ++commands_.counts.builds;
  }

  opencl::program with_own_declarations(const std::string& source, const std::string& options) const {
    if (const std::string declared = generator::with_declarations(source); !declared.empty()) {
      try {
        return opencl::program::from_source(commands_.queue, declared, concat({options, " -D_OPENCL_H_"}));
      } catch (const build_error& failure) {
        log({"building again with the driver's declarations, after:\n", failure.log()});
      }
    }
    return opencl::program::from_source(commands_.queue, source, options);
  }

  opencl::program obtain(const std::string& key, const std::string& source, const std::string& options,
                         generator::ptx_edits edits) {
    const std::string cached = disk_.load(key);
    if (commands_.device.has_double && profiles::is_best_built_from_source(report_of(commands_.device))) {
      if (cached != kept_by_driver) note_build(source);
      opencl::program built = with_own_declarations(source, options);
      if (cached != kept_by_driver) disk_.store(key, kept_by_driver);
      return built;
    }
    if (!cached.empty() && cached != kept_by_driver) {
      try {
        return opencl::program::from_binary(commands_.queue, cached, options, source);
      } catch (const error&) {
        log({"the driver refused a cached binary"});
      }
    }
    note_build(source);
    opencl::program built = opencl::program::from_source(commands_.queue, source, options);
    if (edits.any()) {
      const std::string edited = edits.applied_to(built.binary());
      built = opencl::program::from_binary(commands_.queue, edited, options, source);
      disk_.store(key, edited);
    } else if (disk_.enabled()) {
      disk_.store(key, built.binary());
    }
    return built;
  }

  device_queue& commands_;
  disk_cache disk_;
  detail::list<std::shared_ptr<built_program>> recent_;
};

}  // namespace kiln::runtime

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/detail/printable.hpp>
#include <kiln/detail/text.hpp>
#include <kiln/ir/element_type.hpp>
#include <kiln/profiles/database.hpp>
#include <kiln/profiles/device_identity.hpp>
#include <kiln/profiles/embedded.hpp>
#include <kiln/profiles/overlay.hpp>
#include <kiln/profiles/profile.hpp>
#include <kiln/profiles/row.hpp>

namespace kiln::profiles {

/// How much of a device's identity a row names.
enum class match_level : std::uint8_t { device, architecture, vendor, generic, fallback };

constexpr std::string_view name_of(match_level level) {
  constexpr std::array<std::string_view, 5> names{"device", "architecture", "vendor", "generic", "fallback"};
  return names[static_cast<std::size_t>(level)];
}

struct candidate {
  profile parameters{};
  std::string origin{};  ///< one printable phrase: the row, its level, its file and its provenance
  match_level level = match_level::fallback;
  evidence basis = evidence::estimated;
  bool is_external = false;
};

namespace ladder {

/// A target whose rows serve a device.
struct rung {
  device_identity target;
  match_level level;
  bool is_twin = false;  ///< only embedded rows serve it: a user's row for one device is for no other
};

/// From the most exact to the least.
inline detail::list<rung> rungs_for(const device_identity& identity) {
  const auto& [vendor, type, architecture, device, twin] = identity;
  detail::list<rung> rungs;
  if (!vendor.empty()) {
    if (!device.empty() && !architecture.empty()) rungs.push_back({identity, match_level::device});
    if (!device.empty()) rungs.push_back({{vendor, type, {}, device}, match_level::device});
    if (!twin.empty()) rungs.push_back({{vendor, type, architecture, twin}, match_level::device, true});
    if (!architecture.empty()) rungs.push_back({{vendor, type, architecture, {}}, match_level::architecture});
    rungs.push_back({{vendor, type, {}, {}}, match_level::vendor});
  }
  // A CPU's vector width matters under every runtime.
  if (!architecture.empty()) rungs.push_back({{{}, type, architecture, {}}, match_level::generic});
  rungs.push_back({{{}, type, {}, {}}, match_level::generic});
  return rungs;
}

inline std::span<const database::row_entry> embedded_rows_of(const device_identity& target) {
  for (const database::vendor_entry& vendor : database::vendors) {
    if (vendor.name != target.vendor) continue;
    for (const database::type_entry& type : vendor.types) {
      if (type.type != target.type) continue;
      for (const database::architecture_entry& architecture : type.architectures) {
        if (architecture.name != target.architecture) continue;
        for (const database::device_entry& device : architecture.devices) {
          if (spelling::same_words(device.name, target.device)) return device.rows;
        }
      }
    }
  }
  return {};
}

inline row to_row(const device_identity& target, const database::row_entry& entry) {
  std::string_view rest = entry.line;
  const auto next = [&rest] { return std::string(spelling::take_until(rest, ' ')); };
  return {target, {next(), next(), next()}, {std::string(rest)}, {entry.source->basis, entry.source->note}};
}

/// `key`, and then the same work in each parent of its shape class.
inline detail::list<profile_key> keys_for(profile_key key) {
  // Comparisons are computed as int32, and no row names their type.
  if (key.type == ir::element_type::boolean) key.type = ir::element_type::int32;
  detail::list<profile_key> keys{key};
  while (key.shape != shape_class::any && key.shape != shape_class::modelled) {
    key.shape = row_of(key.shape).parent;
    keys.push_back(key);
  }
  return keys;
}

inline bool holds(const detail::list<candidate>& found, const profile& parameters) {
  for (const candidate& earlier : found) {
    if (earlier.parameters == parameters) return true;
  }
  return false;
}

/// `file` is null for an embedded row, and empty for one that was added by a call.
inline void offer(detail::list<candidate>& found, const row& match, match_level level, const std::string* file) {
  // No driver is asked to build nearly so many, and each is compared with all the others.
  constexpr std::size_t most_external = 1024;
  if ((file != nullptr && found.size() == most_external) || holds(found, match.parameters)) return;
  constexpr std::size_t longest_note = 240;
  const std::string_view note = match.source.note;
  std::string place;
  if (file != nullptr) place = file->empty() ? " added at run time" : detail::concat({" in ", *file});
  const std::string origin = detail::concat({name_of(level), " row '", to_string(match.keys), "' of ",
                                             to_string(match.target), place, ", ", name_of(match.source.basis), " ",
                                             note.substr(0, longest_note), note.size() > longest_note ? "..." : ""});
  found.push_back({match.parameters, spelling::single_spaced(detail::printable(origin)), level, match.source.basis,
                   file != nullptr});
}

inline void offer_external(detail::list<candidate>& found, const overlay::layer& from, const rung& step,
                           profile_key key) {
  // A file may have tens of thousands of rows, so their targets are compared once for each source.
  std::size_t source = from.content.sources.size();
  bool serves = false;
  for (const profile_content::stated_row& stated : from.content.rows) {
    if (stated.source != source) serves = from.content.targets_of(stated).contains(step.target);
    source = stated.source;
    if (serves && stated.keys.contains(key))
      offer(found, from.content.row_for(step.target, stated), step.level, &from.file);
  }
}

}  // namespace ladder

/// Every profile that might serve `key` on the device, best first, each once. After the rows come `defaults`, and then,
/// unless the kernel `is_optional`, the empty profile.
inline detail::list<candidate> candidates(const device_identity& identity, profile_key key, const overlay& external,
                                          std::span<const default_row> defaults = {}, bool is_optional = false) {
  const detail::list<ladder::rung> rungs = ladder::rungs_for(identity);
  const detail::list<profile_key> keys = ladder::keys_for(key);
  detail::list<candidate> found;

  for (const ladder::rung& step : rungs) {
    if (step.is_twin) continue;
    for (const profile_key wanted : keys) {
      for (const overlay::layer& each : external.layers()) ladder::offer_external(found, each, step, wanted);
    }
  }
  for (const auto& [target, level, is_twin] : rungs) {
    for (const profile_key wanted : keys) {
      for (const database::row_entry& entry : ladder::embedded_rows_of(target)) {
        const row stated = ladder::to_row(target, entry);
        if (stated.keys.contains(wanted)) ladder::offer(found, stated, level, nullptr);
      }
    }
  }

  for (const default_row& each : defaults) {
    if (each.type == identity.type && !ladder::holds(found, {each.settings}))
      found.push_back({{each.settings},
                       detail::concat({"default for any ", name_of(each.type), ", estimated"}),
                       match_level::generic});
  }
  if (!is_optional && !ladder::holds(found, {})) found.push_back({{}, "fallback in groups of one item, estimated"});
  return found;
}

/// The whole embedded database, for tools that check or list it.
inline detail::list<row> embedded_rows() {
  detail::list<row> rows;
  for (const database::vendor_entry& vendor : database::vendors) {
    for (const database::type_entry& type : vendor.types) {
      for (const database::architecture_entry& architecture : type.architectures) {
        for (const database::device_entry& device : architecture.devices) {
          const device_identity target{std::string(vendor.name), type.type, std::string(architecture.name),
                                       std::string(device.name)};
          for (const database::row_entry& entry : device.rows) rows.push_back(ladder::to_row(target, entry));
        }
      }
    }
  }
  return rows;
}

}  // namespace kiln::profiles

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <kiln/detail/array_types.hpp>
#include <kiln/detail/config.hpp>
#include <kiln/detail/text.hpp>
#include <kiln/profiles/device_identity.hpp>
#include <kiln/profiles/key_set.hpp>
#include <kiln/profiles/profile.hpp>
#include <kiln/profiles/spelling.hpp>

namespace kiln::profiles {

enum class evidence : std::uint8_t {
  measured,   ///< timed with Kiln's kernels, on a named device and driver
  inherited,  ///< translated from figures for another library's kernels
  estimated,  ///< reasoned, and never timed
};

inline constexpr auto evidence_names = std::to_array<std::string_view>({"measured", "inherited", "estimated"});

constexpr std::string_view name_of(evidence basis) { return evidence_names.at(static_cast<std::size_t>(basis)); }

/// Text that is never changed, and so is not copied either: one note may stand above any number of rows.
class shared_text {
 public:
  shared_text() = default;
  shared_text(const std::string& text) : text_(new std::string(text)) {}
  shared_text(const char* text) : text_(new std::string(text)) {}

  std::string_view view() const { return text_ == nullptr ? std::string_view() : *text_; }
  operator std::string_view() const { return view(); }

  friend bool operator==(const shared_text& a, const shared_text& b) { return a.view() == b.view(); }

 private:
  std::shared_ptr<const std::string> text_;
};

/// Where a row's figures come from.
struct provenance {
  evidence basis = evidence::estimated;
  shared_text note{};  ///< continues the basis's name, as in "on NVIDIA H200, driver 570.86"

  friend bool operator==(const provenance&, const provenance&) = default;
};

/// One profile, with the devices and the work that it is for.
struct row {
  device_identity target{};  ///< an empty name stands for any
  key_set keys{};
  profile parameters{};
  provenance source{};

  friend bool operator==(const row&, const row&) = default;
};

/// A profile that a primitive offers to every device of a type.
struct default_row {
  device_type type;
  const char* settings;
};
static_assert(detail::instantiates_arrays<default_row, 8>);

inline provenance measured_on(const device_report& report) {
  return {evidence::measured, spelling::single_spaced(detail::concat(
                                  {"on ", spelling::single_spaced(report.name), ", driver ", report.driver_version}))};
}

/// One line, as a profile file has it.
inline std::string to_string(const provenance& source) {
  return spelling::single_spaced(detail::concat({name_of(source.basis), " ", source.note.view()}));
}

/// `target` in the plain names that `identify` gives.
inline device_identity plain_target(const device_identity& target) {
  return {spelling::plain_name(target.vendor), target.type, spelling::plain_name(target.architecture),
          spelling::plain_device_name(target.device)};
}

}  // namespace kiln::profiles

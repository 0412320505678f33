#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include <kiln/detail/config.hpp>
#include <kiln/profiles/spelling.hpp>

// Which names belong to which vendor and architecture. A name that is not here still gets its vendor's or the
// generic rows.
namespace kiln::profiles::architectures {

/// `patterns` is a list with commas. Each matches whole words of a plain name, and `?` stands for any digit.
struct name_rule {
  std::string_view result;
  std::string_view patterns;
};

inline constexpr auto chip_vendors = std::to_array<name_rule>({
    {"nvidia", "nvidia"},
    {"amd", "amd,advanced micro devices,ati"},
    {"intel", "intel"},
    {"apple", "apple"},
    {"arm", "arm,mali"},
    {"qualcomm", "qualcomm,adreno"},
});

inline constexpr auto cpu_runtimes = std::to_array<name_rule>({
    {"pocl", "portable computing language,pocl"},
    {"intel", "intel"},
    {"amd", "amd"},
});

/// AMD's drivers report a gfx number or, for older chips, a code name. Mesa puts one of them in a longer name.
inline constexpr auto amd_chips = std::to_array<name_rule>({
    {"evergreen", "cedar,redwood,juniper,cypress,hemlock,palm,sumo,loveland,beavercreek,winterpark"},
    {"northern_islands", "caicos,turks,barts,cayman,aruba,devastator,scrapper"},
    {"southern_islands", "gfx6??,tahiti,pitcairn,capeverde,verde,oland,hainan"},
    {"sea_islands", "gfx7??,bonaire,hawaii,kaveri,kabini,mullins,spectre,spooky,kalindi"},
    {"volcanic_islands", "gfx8??,iceland,tonga,fiji,carrizo,stoney,ellesmere,baffin,polaris??"},
    {"cdna1", "gfx908,arcturus"},
    {"cdna2", "gfx90a,aldebaran"},
    {"cdna3", "gfx94?"},
    {"cdna4", "gfx95?"},
    {"vega", "gfx90?,gfx90c,vega??,raven,raven2,renoir"},
    {"rdna1", "gfx101?,navi1?"},
    {"rdna2", "gfx103?,navi2?,sienna_cichlid,navy_flounder,dimgrey_cavefish,beige_goby,vangogh,rembrandt"},
    {"rdna3", "gfx11??,navi3?,phoenix"},
    {"rdna4", "gfx120?,navi4?"},
});

/// For drivers that name only the board.
inline constexpr auto amd_boards = std::to_array<name_rule>({
    {"volcanic_islands", "rx 4?0,rx 5?0"},
    {"vega", "vega,radeon vii"},
    {"cdna1", "mi100"},
    {"cdna2", "mi2??,mi2??x"},
    {"cdna3", "mi300a,mi300x,mi325x"},
    {"rdna1", "rx 5???,pro 5???m"},
    {"rdna2", "rx 6???,pro w6???"},
    {"rdna3", "rx 7???,pro w7???"},
    {"rdna4", "rx 9???"},
});

/// For drivers that report no compute capability.
inline constexpr auto nvidia_boards = std::to_array<name_rule>({
    {"fermi", "gtx 4??,gtx 5??"},
    {"kepler", "gtx 6??,gtx 76?,gtx 77?,gtx 78?"},
});

inline constexpr auto intel_gpus = std::to_array<name_rule>({
    {"xe_hpc", "gpu max"},
    {"xe2", "arc b???,arc pro b??,arc 1?0v"},
    {"xe_hpg", "arc,gpu flex"},
    {"xe_lp", "xe,uhd graphics 7??"},
    {"gen", "hd graphics,uhd graphics,iris"},
});

inline constexpr auto apple_gpus = std::to_array<name_rule>({{"apple_silicon", "m?,a??"}});

inline constexpr auto mali_gpus = std::to_array<name_rule>({
    {"midgard", "t???"},
    {"bifrost", "g31,g51,g52,g71,g72,g76"},
    {"valhall", "g57,g68,g77,g78,g?1?"},
    {"fifth_generation", "g?2?"},
});

inline constexpr auto adreno_gpus = std::to_array<name_rule>({
    {"adreno5", "adreno 5??"},
    {"adreno6", "adreno 6??"},
    {"adreno7", "adreno 7??,adreno x1"},
    {"adreno8", "adreno 8??"},
});

struct name_match {
  std::string_view result;  ///< empty if no rule matched
  std::string_view words;   ///< the part of the name that did
};

KILN_BEGIN_COLD

inline bool is_word_letter(char letter) { return spelling::is_digit(letter) || (letter >= 'a' && letter <= 'z'); }

inline bool matches_at(std::string_view name, std::size_t start, std::string_view pattern) {
  const std::size_t end = start + pattern.size();
  if (start > 0 && is_word_letter(name[start - 1])) return false;
  if (end < name.size() && is_word_letter(name[end])) return false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '?' ? !spelling::is_digit(name[start + i]) : pattern[i] != name[start + i]) return false;
  }
  return true;
}

/// The first of `rules` that fits the plain name `name`.
inline name_match match(std::span<const name_rule> rules, std::string_view name) {
  for (const name_rule& rule : rules) {
    for (std::string_view patterns = rule.patterns; !patterns.empty();) {
      const std::string_view pattern = spelling::take_until(patterns, ',');
      for (std::size_t start = 0; start + pattern.size() <= name.size(); ++start) {
        if (matches_at(name, start, pattern)) return {rule.result, name.substr(start, pattern.size())};
      }
    }
  }
  return {};
}

inline std::string_view of_compute_capability(int major, int minor) {
  switch (major) {
    case 1: return "tesla";
    case 2: return "fermi";
    case 3: return "kepler";
    case 5: return "maxwell";
    case 6: return "pascal";
    case 7: return minor < 5 ? "volta" : "turing";
    case 8: return minor < 9 ? "ampere" : "ada";
    case 9: return "hopper";
    case 10:
    case 11:
    case 12: return "blackwell";
    default: return {};
  }
}

inline std::string_view of_float_width(int width) {
  if (width >= 16) return "avx512";
  if (width >= 8) return "avx2";
  return width >= 4 ? "simd128" : "";
}

KILN_END_COLD

}  // namespace kiln::profiles::architectures

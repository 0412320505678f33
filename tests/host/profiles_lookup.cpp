// Identity, the ladder, validity, and the embedded rows.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <kiln/profiles/lookup.hpp>

#include "support/catch.hpp"
#include "tools/fitness.hpp"

namespace profiles_lookup {

using namespace kiln::profiles;
namespace kinds = kiln::generator::kinds;
using kiln::ir::element_type;
using kiln::test::contains;

constexpr profile_key large_product{kinds::matrix_product_nn, element_type::float32, shape_class::large};
constexpr profile_key saxpy{kinds::vector_saxpy};

struct device_limits {
  std::size_t group_size = 1;
  std::size_t local_bytes = 0;
  int major = 0;
  int minor = 0;
  std::size_t image_side = 0;
  bool reads_blocks = false;
};

constexpr device_limits roomy{1024, 49152};

/// Empty if a device with these limits takes the profile.
std::string why_invalid(const profile& parameters, profile_key key, const device_limits& limits) {
  kiln::opencl::device_info device;
  device.has_double = true;
  device.max_group_size = limits.group_size;
  device.local_memory_bytes = limits.local_bytes;
  device.compute_major = limits.major;
  device.compute_minor = limits.minor;
  device.max_image_width = device.max_image_height = limits.image_side;
  if (limits.reads_blocks) device.extensions = " cl_intel_subgroups cl_intel_required_subgroup_size ";
  return kiln::tools::why_unfit(device, key, parameters);
}

/// Remembered, since each answer takes a kernel's text, which is for any transpose and class.
bool fits(const profile& parameters, profile_key key, const device_limits& limits) {
  static std::map<std::string, bool> answers;
  const auto [answer, is_new] =
      answers.try_emplace(kiln::detail::concat({kinds::is_product(key.kind), name_of(key.type), parameters.settings,
                                                " ", limits.group_size, " ", limits.local_bytes}));
  if (is_new) answer->second = why_invalid(parameters, key, limits).empty();
  return answer->second;
}

int number_in(const profile& parameters, const char* name) { return std::stoi(std::string(parameters.value_of(name))); }

kiln::detail::list<candidate> unit_rows(const device_identity& identity, element_type type, shape_class shape) {
  return candidates(identity, {kinds::matrix_unit_product, type, shape}, {}, {}, true);
}

device_report nvidia(const std::string& name, int major, int minor) {
  return {.name = name, .vendor = "NVIDIA Corporation", .compute_major = major, .compute_minor = minor};
}

std::string path_of(const device_report& report) { return to_string(identify(report)); }

std::vector<profile_key> every_key() {
  std::vector<profile_key> keys;
  for (const std::string_view kind : kinds::all) {
    for (const element_type type : kiln::ir::storable_types) {
      for (const shape_row& each : shape_table) {
        if (each.shape == shape_class::modelled) continue;
        if (kinds::is_product(kind) || each.shape == shape_class::any) keys.push_back({kind, type, each.shape});
      }
    }
  }
  return keys;
}

/// What the runtime would take.
candidate first_valid(const device_identity& identity, profile_key key, const device_limits& limits) {
  for (const candidate& next : candidates(identity, key, {})) {
    if (fits(next.parameters, key, limits)) return next;
  }
  throw kiln::error("no candidate is valid");
}

TEST_CASE("NVIDIA's architecture follows the compute capability", "[profiles]") {
  CHECK(path_of(nvidia("NVIDIA H100 80GB HBM3", 9, 0)) == "nvidia/gpu/hopper/h100 80gb hbm3");
  CHECK(path_of(nvidia("NVIDIA H200", 9, 0)) == "nvidia/gpu/hopper/h200");
  const auto architecture = [](int major, int minor) { return identify(nvidia("GPU", major, minor)).architecture; };
  CHECK(architecture(2, 1) == "fermi");
  CHECK(architecture(3, 5) == "kepler");
  CHECK(architecture(5, 2) == "maxwell");
  CHECK(architecture(6, 1) == "pascal");
  CHECK(architecture(7, 0) == "volta");
  CHECK(architecture(7, 5) == "turing");
  CHECK(architecture(8, 6) == "ampere");
  CHECK(architecture(8, 9) == "ada");
  CHECK(architecture(10, 0) == "blackwell");
  CHECK(architecture(12, 0) == "blackwell");
  CHECK(architecture(99, 0).empty());
  CHECK(identify(nvidia("NVIDIA A100", 9, 0)).architecture == "hopper");
}

TEST_CASE("Without a compute capability, NVIDIA's architecture follows the name", "[profiles]") {
  const auto all_are = [](const std::string& architecture, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      CAPTURE(name);
      CHECK(identify(nvidia(name, 0, 0)).architecture == architecture);
    }
  };
  all_are("fermi", {"GeForce GTX 480", "GeForce-GTX-480"});
  all_are("kepler", {"GeForce GTX 680", "Tesla K40m"});
  all_are("maxwell", {"GeForce GTX 750 Ti", "GeForce GTX 980"});
  all_are("pascal", {"Tesla P100-PCIE-16GB", "GeForce GTX 1080 Ti", "NV134"});
  all_are("volta", {"Tesla V100-SXM2-32GB"});
  all_are("turing", {"Tesla T4", "Quadro RTX 4000", "Quadro RTX 5000", "GeForce RTX 2080"});
  all_are("ampere", {"NVIDIA A100-SXM4-80GB", "NVIDIA A30", "NVIDIA RTX A6000", "NVIDIA GeForce RTX 3090"});
  all_are("ada", {"NVIDIA L40S", "NVIDIA RTX 5000 Ada Generation", "NVIDIA GeForce RTX 4090"});
  all_are("hopper", {"NVIDIA H100 PCIe", "NVIDIA GH200 480GB"});
  all_are("blackwell", {"NVIDIA GB200", "NVIDIA GeForce RTX 5090"});
  all_are("", {"NVIDIA Graphics Device"});
}

TEST_CASE("Every board and slice of a data-centre chip has that chip's rows", "[profiles]") {
  const auto has_units = [](const device_report& report, element_type type) {
    return !unit_rows(identify(report), type, shape_class::large).empty();
  };
  for (const device_report& report :
       {nvidia("NVIDIA A100-SXM4-80GB", 8, 0), nvidia("A100-PCIE-40GB", 8, 0), nvidia("NVIDIA A30", 8, 0),
        nvidia("NVIDIA A800-SXM4-80GB", 8, 0), nvidia("NVIDIA A100-SXM4-40GB MIG 1g.5gb", 8, 0),
        nvidia("GRID A100D-80C", 8, 0), nvidia("NVIDIA Graphics Device", 8, 0), nvidia("NVIDIA GB200", 10, 0),
        nvidia("NVIDIA B200 MIG 1g.23gb", 10, 0), nvidia("NVIDIA H100-80C", 9, 0)}) {
    CAPTURE(report.name);
    CHECK(has_units(report, element_type::float32));
    CHECK(has_units(report, element_type::float64));
  }
  for (const device_report& report : {nvidia("NVIDIA A40", 8, 6), nvidia("NVIDIA GeForce RTX 5090", 12, 0)}) {
    CAPTURE(report.name);
    CHECK(has_units(report, element_type::half));
    CHECK_FALSE(has_units(report, element_type::float32));
  }
  const auto rows_of = [](const std::string& name) {
    std::vector<profile> rows;
    for (const profile_key key : every_key()) {
      for (const candidate& next : candidates(identify(nvidia(name, 9, 0)), key, {})) rows.push_back(next.parameters);
    }
    return rows;
  };
  const std::vector<profile> board = rows_of("NVIDIA H100 80GB HBM3");
  CHECK((rows_of("NVIDIA H100 80GB HBM3 MIG 1g.10gb") == board));
  CHECK((rows_of("NVIDIA H100-80GB-HBM3") == board));
  CHECK((rows_of("NVIDIA H200") != board));
}

TEST_CASE("An external row serves its device however it is hyphenated, and no other", "[profiles]") {
  overlay external;
  external.add({{"nvidia", device_type::gpu, "ampere", "A100 SXM4 80GB"}, key_set::of(large_product)});
  const auto serves = [&](const std::string& name) {
    return candidates(identify(nvidia(name, 8, 0)), large_product, external).front().is_external;
  };
  CHECK(serves("NVIDIA A100-SXM4-80GB"));
  CHECK_FALSE(serves("NVIDIA A30"));
}

TEST_CASE("Padding and the maker's prefix do not change an identity", "[profiles]") {
  using namespace std::string_literals;
  for (const std::string& name :
       {"GeForce GTX 470"s, "NVIDIA GeForce GTX 470"s, "  GeForce  GTX 470   "s, "NVIDIA GeForce GTX 470\0\0\0"s}) {
    CHECK(path_of(nvidia(name, 2, 0)) == "nvidia/gpu/fermi/geforce gtx 470");
  }
}

TEST_CASE("AMD's GPUs go by their chips", "[profiles]") {
  const auto amd = [](const std::string& name, const std::string& board = "") {
    return path_of({.name = name, .vendor = "Advanced Micro Devices, Inc.", .board_name = board});
  };
  CHECK(amd("gfx90a:sramecc+:xnack-", "AMD Instinct MI210") == "amd/gpu/cdna2/gfx90a");
  CHECK(amd("gfx906:sramecc-:xnack-") == "amd/gpu/vega/gfx906");
  CHECK(amd("gfx908") == "amd/gpu/cdna1/gfx908");
  CHECK(amd("gfx942") == "amd/gpu/cdna3/gfx942");
  CHECK(amd("gfx1010:xnack-") == "amd/gpu/rdna1/gfx1010");
  CHECK(amd("gfx1100", "Radeon RX 7900 XTX") == "amd/gpu/rdna3/gfx1100");
  CHECK(amd("gfx1201") == "amd/gpu/rdna4/gfx1201");
  CHECK(amd("Cypress") == "amd/gpu/evergreen/cypress");
  CHECK(amd("Tahiti", "AMD Radeon HD 7900 Series") == "amd/gpu/southern_islands/tahiti");
  CHECK(amd("AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.7, DRM 3.49)") == "amd/gpu/rdna2/navi21");
  CHECK(amd("AMD Radeon RX 6800 (LLVM 15.0.7)") == "amd/gpu/rdna2/radeon rx 6800");
  CHECK(amd("gfx9999:xnack-") == "amd/gpu/*/gfx9999");
  CHECK(amd("Unnamed", "AMD Radeon RX 7600") == "amd/gpu/rdna3/unnamed");
  CHECK(amd("AMD Radeon Graphics (radeonsi, raphael_mendocino, LLVM 19.1.7, DRM 3.61)") ==
        "amd/gpu/rdna2/raphael_mendocino");
  CHECK(amd("AMD Radeon Graphics (radeonsi, phoenix2, ACO, DRM 3.61)") == "amd/gpu/rdna3/phoenix2");
  CHECK(amd("AMD Radeon Graphics (radeonsi, gfx1103_r1, LLVM 17.0.6)") == "amd/gpu/rdna3/gfx1103");
  CHECK(amd("AMD Radeon Graphics (radeonsi, strix_halo, ACO)") == "amd/gpu/rdna3/strix_halo");
  CHECK(amd("AMD Radeon RX Vega M GH Graphics (radeonsi, vegam, ACO)") == "amd/gpu/volcanic_islands/vegam");
  CHECK(amd("AMD Radeon 780M Graphics") == "amd/gpu/rdna3/radeon 780m graphics");
}

TEST_CASE("Intel's unnamed GPUs go by a PCI number or a code name, and never get the generic rows", "[profiles]") {
  const auto all_are = [](const std::string& architecture, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      CAPTURE(name);
      const device_identity identity = identify({.name = name, .vendor_id = 0x8086});
      CHECK(identity.architecture == architecture);
      CHECK(candidates(identity, large_product, {}).front().level == match_level::architecture);
    }
  };
  all_are("gen", {"Intel(R) Graphics [0x3e9b]", "Mesa Intel(R) UHD Graphics 620 (KBL GT2)"});
  all_are("xe_lp", {"Intel(R) Graphics", "Intel(R) Graphics [0xa780]", "Mesa Intel(R) Graphics (ADL GT2)"});
  all_are("xe_hpg", {"Intel(R) Graphics [0x7D55]", "Intel(R) Graphics [0x56a0]", "Mesa Intel(R) Graphics (ARL)"});
  all_are("xe_hpc", {"Intel(R) Graphics [0x0bd5]"});
  all_are("xe2", {"Intel(R) Graphics [0xe20b]", "Mesa Intel(R) Arc(tm) Graphics (LNL)"});
}

TEST_CASE("Other GPUs go by their names", "[profiles]") {
  const auto gpu = [](const std::string& vendor, const std::string& name, std::uint32_t vendor_id = 0) {
    return path_of({.name = name, .vendor = vendor, .vendor_id = vendor_id});
  };
  CHECK(gpu("Intel(R) Corporation", "Intel(R) UHD Graphics 620") == "intel/gpu/gen/uhd graphics 620");
  CHECK(gpu("Intel(R) Corporation", "Intel(R) Iris(R) Xe Graphics") == "intel/gpu/xe_lp/iris xe graphics");
  CHECK(gpu("Intel(R) Corporation", "Intel(R) Arc(TM) A770 Graphics") == "intel/gpu/xe_hpg/arc a770 graphics");
  CHECK(gpu("Intel(R) Corporation", "Intel(R) Arc(TM) B580 Graphics") == "intel/gpu/xe2/arc b580 graphics");
  CHECK(gpu("Intel", "Intel(R) Data Center GPU Max 1100") == "intel/gpu/xe_hpc/data center gpu max 1100");
  CHECK(gpu("Apple", "Apple M2 Pro") == "apple/gpu/apple_silicon/m2 pro");
  CHECK(gpu("ARM", "Mali-T880") == "arm/gpu/midgard/mali-t880");
  CHECK(gpu("ARM", "Mali-G71") == "arm/gpu/bifrost/mali-g71");
  CHECK(gpu("ARM", "Mali-G710 r0p0") == "arm/gpu/valhall/mali-g710");
  CHECK(gpu("QUALCOMM", "QUALCOMM Adreno(TM) 750") == "qualcomm/gpu/adreno7/adreno 750");
  CHECK(gpu("QUALCOMM", "QUALCOMM Adreno(TM)") == "qualcomm/gpu/*/adreno");
  CHECK(gpu("Microsoft", "Iris(R) Xe Graphics", 0x8086) == "intel/gpu/xe_lp/iris xe graphics");
  CHECK(gpu("Imagination Technologies", "PowerVR") == "imagination technologies/gpu/*/powervr");
  CHECK(gpu("", "") == "unknown/gpu/*/*");
}

TEST_CASE("A CPU goes by its runtime and its vector width", "[profiles]") {
  const auto cpu = [](const std::string& platform, const std::string& name, int width) {
    return path_of({.name = name,
                    .vendor = "AuthenticAMD",
                    .platform_name = platform,
                    .vendor_id = 0x8086,
                    .type = device_type::cpu,
                    .native_float_width = width});
  };
  const std::string pocl = "Portable Computing Language";
  CHECK(cpu(pocl, "pthread-haswell-AMD EPYC", 8) == "pocl/cpu/avx2/epyc");
  CHECK(cpu(pocl, "cpu-haswell-AMD EPYC", 8) == "pocl/cpu/avx2/epyc");
  CHECK(cpu(pocl, "cpu-skylake-avx512-Intel(R) Core(TM) i9-7900X", 16) == "pocl/cpu/avx512/core i9-7900x");
  CHECK(cpu(pocl, "cpu-cortex-a72", 4) == "pocl/cpu/simd128/cortex-a72");
  CHECK(cpu("Intel(R) OpenCL", "AMD EPYC      ", 8) == "intel/cpu/avx2/epyc");
  CHECK(cpu("rusticl", "llvmpipe", 1) == "rusticl/cpu/*/llvmpipe");
  CHECK(cpu("rusticl", "llvmpipe (LLVM 19.1.7, 256 bits)", 1) == "rusticl/cpu/*/llvmpipe");

  device_report gpu_under_pocl = nvidia("NVIDIA H200", 9, 0);
  gpu_under_pocl.platform_name = pocl;
  CHECK(identify(gpu_under_pocl).vendor == "nvidia");
}

TEST_CASE("An exact match gets its own row, and a relative gets the architecture's", "[profiles]") {
  const device_identity gtx470 = identify(nvidia("GeForce GTX 470", 2, 0));
  const candidate exact = candidates(gtx470, large_product, {}).front();
  CHECK(exact.level == match_level::device);
  CHECK(exact.basis == evidence::inherited);
  CHECK(contains(exact.origin, "nvidia/gpu/fermi/geforce gtx 470, inherited from ViennaCL"));
  CHECK(number_in(exact.parameters, "group_rows") == 64);

  const candidate relative = candidates(identify(nvidia("GeForce GTX 480", 2, 0)), large_product, {}).front();
  CHECK(relative.level == match_level::architecture);
  CHECK(relative.parameters == exact.parameters);
}

TEST_CASE("The ladder runs external before embedded, then by level, then by shape", "[profiles]") {
  overlay external;
  const auto add = [&](const device_identity& target, shape_class shape, int mark) {
    external.add(
        {target, key_set::of({large_product.kind, large_product.type, shape}), profile{}.with("tile_depth", mark)});
  };
  const device_identity device = identify(nvidia("GeForce GTX 470", 2, 0));
  add({"NVIDIA", device_type::gpu, "Fermi", "NVIDIA GeForce GTX 470"}, shape_class::skinny16, 1);
  add(device, shape_class::skinny, 2);
  add(device, shape_class::any, 4);
  add(device, shape_class::any, 3);
  add({"nvidia", device_type::gpu, "", "geforce gtx 470"}, shape_class::skinny16, 5);
  add({"nvidia", device_type::gpu, "fermi", ""}, shape_class::skinny16, 6);
  add({"nvidia", device_type::gpu, "", ""}, shape_class::skinny16, 7);
  add({"", device_type::gpu, "", ""}, shape_class::skinny16, 8);
  add({"", device_type::gpu, "", ""}, shape_class::any, 1);  // a duplicate
  add(device, shape_class::large, 100);
  add({"nvidia", device_type::cpu, "", ""}, shape_class::any, 101);
  add({"nvidia", device_type::gpu, "fermi", "geforce gtx 480"}, shape_class::any, 102);

  const auto ladder = candidates(device, {large_product.kind, large_product.type, shape_class::skinny16}, external);
  std::vector<int> marks;
  for (const candidate& next : ladder) {
    if (next.is_external) marks.push_back(number_in(next.parameters, "tile_depth"));
  }
  REQUIRE(marks == std::vector{1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(ladder[0].origin ==
        "device row 'matrix_product_nn float skinny16' of nvidia/gpu/fermi/geforce gtx 470 added at run time, "
        "estimated");
  CHECK(ladder[5].level == match_level::architecture);
  CHECK(ladder[6].level == match_level::vendor);
  CHECK(ladder[7].level == match_level::generic);
  REQUIRE(ladder.size() > 8);
  CHECK_FALSE(ladder[8].is_external);
  CHECK(ladder.back().level == match_level::fallback);
  CHECK(ladder.back().parameters == profile{});
}

TEST_CASE("Matrix units have no fallback, and comparisons take int32's rows", "[profiles]") {
  CHECK(unit_rows({"unknown"}, element_type::half, shape_class::any).empty());
  CHECK(first_valid({"unknown"}, {kinds::vector_saxpy, element_type::boolean}, roomy).parameters ==
        first_valid({"unknown"}, {kinds::vector_saxpy, element_type::int32}, roomy).parameters);
}

TEST_CASE("A primitive gets its rows, then its defaults for the device's type, and then the fallback", "[profiles]") {
  overlay external;
  external.add({{"", device_type::gpu}, {"sorting,scanning", "64bit", "any"}, {"run=3"}});
  const std::vector<default_row> defaults{{device_type::cpu, "run=4"}, {device_type::gpu, "run=5"}};
  const auto offered = [&](profile_key key, bool is_optional) {
    std::vector<std::string> settings;
    for (const candidate& next : candidates({"unknown"}, key, external, defaults, is_optional))
      settings.push_back(next.parameters.settings);
    return settings;
  };
  CHECK(offered({"scanning", element_type::float64}, false) == std::vector<std::string>{"run=3", "run=5", ""});
  CHECK(offered({"scanning", element_type::float32}, true) == std::vector<std::string>{"run=5"});
  CHECK(offered({"sort", element_type::float64}, true) == std::vector<std::string>{"run=5"});
}

TEST_CASE("An unknown device has a generic row for all work, and steps down to fit its limits", "[profiles]") {
  for (const profile_key key : every_key()) {
    if (key.kind == kinds::matrix_unit_product) continue;
    INFO(to_string(key_set::of(key)));
    const device_identity gpu{"unknown", device_type::gpu};
    CHECK(first_valid(gpu, key, roomy).origin == candidates(gpu, key, {}).front().origin);
    CHECK(first_valid(gpu, key, {64, 16384}).level == match_level::generic);
    for (const std::size_t limit : {1U, 12U, 16U}) CHECK(first_valid(gpu, key, {limit, 0}).parameters == profile{});
    for (const device_type type : {device_type::cpu, device_type::accelerator}) {
      CHECK(first_valid({"unknown", type}, key, {1, 0}).level == match_level::generic);
    }
  }
}

TEST_CASE("A skinny product's tile is as narrow as its class", "[profiles]") {
  for (const element_type type : kiln::ir::storable_types) {
    const auto columns = [&](shape_class shape) {
      const profile tile = first_valid({"unknown"}, {kinds::matrix_product_tn, type, shape}, roomy).parameters;
      return number_in(tile, "group_cols") * number_in(tile, "item_cols");
    };
    CHECK(columns(shape_class::skinny16) == 16);
    CHECK(columns(shape_class::skinny32) == 32);
    CHECK(columns(shape_class::skinny64) == 64);
  }
}

TEST_CASE("Every embedded row is well formed, and those for AMD fit its smallest limits", "[profiles]") {
  const std::vector<profile_key> keys = every_key();
  const auto rows = embedded_rows();
  REQUIRE_FALSE(rows.empty());
  for (const row& next : rows) {
    INFO(to_string(next.target) << " " << to_string(next.keys));
    CHECK_NOTHROW(kiln::generator::check_row(next.keys, next.parameters));
    for (const profile_key key : keys) {
      if (next.target.vendor == "amd" && next.keys.contains(key)) CHECK(fits(next.parameters, key, {256, 32768}));
    }
  }
}

TEST_CASE("A malformed profile is refused with its cause", "[profiles]") {
  const auto cause = [](const profile& parameters, profile_key key = saxpy) {
    return why_invalid(parameters, key, roomy);
  };
  CHECK(cause({}).empty());
  CHECK(cause({"vector_width=0"}) == "vector_width is 0, and must be from 1 to 16");
  CHECK(cause({"vector_width=32"}) == "vector_width is 32, and must be from 1 to 16");
  CHECK(cause({"vector_width=3"}) == "vector_width is 3, which is not a power of two");
  CHECK(cause({"vector_width=16"}).empty());
  CHECK(contains(cause({"vector_width=16"}, {saxpy.kind, element_type::complex64}), "at most 8 for complex_float"));
  CHECK(contains(cause({"item_lines=-1"}), "item_lines is -1"));
  CHECK(contains(cause({"group_size=12"}), "group_size is 12"));
  CHECK(contains(cause({"group_size=16 group_lanes=12"}), "group_lanes is 12"));
  CHECK(contains(cause({"group_size=16 group_lanes=32"}), "more than group_size"));

  CHECK(cause({"vector_width=8 item_rows=24 item_cols=5 block_rows=96"}, large_product).empty());
  CHECK(contains(cause({"vector_width=8 item_rows=4"}, large_product), "not a multiple of vector_width (8)"));
  CHECK(contains(cause({"item_rows=24"}, large_product), "block_rows is 64"));

  const profile tiled{"vector_width=4 family=tiled item_rows=4 tile_depth=8"};
  CHECK(cause(tiled, large_product).empty());
  for (const char* name : {"group_rows", "group_cols", "item_rows", "item_cols", "tile_depth"})
    CHECK(contains(cause(tiled.with(name, 12), large_product), "not a power of two"));
  for (const char* name : {"item_rows", "tile_depth"})
    CHECK(contains(cause(tiled.with(name, 2), large_product), "not a multiple of vector_width"));
}

TEST_CASE("A profile is valid up to the device's limits exactly", "[profiles]") {
  CHECK(why_invalid({"group_size=64"}, saxpy, {64}).empty());
  CHECK(why_invalid({"group_size=64"}, saxpy, {63}) == "a group has 64 items, and the device allows 63");

  const profile tiled{"vector_width=4 family=tiled group_rows=16 group_cols=8 item_rows=4 item_cols=2 tile_depth=16"};
  constexpr std::size_t bytes = std::size_t{2} * 16 * (64 + 16 + 8) * 4;
  const profile_key half_product{kinds::matrix_product_nt, element_type::half};
  CHECK(why_invalid(tiled, half_product, {128, bytes}).empty());
  CHECK(contains(why_invalid(tiled, half_product, {128, bytes - 1}), "local memory"));
  CHECK(contains(why_invalid(tiled, half_product, {127, bytes}), "128 items"));
  CHECK(contains(why_invalid(tiled.with("group_size", 256), half_product, {128, bytes}), "256 items"));
}

TEST_CASE("Matrix-unit families need their kind and their hardware", "[profiles]") {
  const auto runs = [](const char* family, std::string_view kind, int major, int minor) {
    return why_invalid(profile{"tile_cols=128 tile_depth=16 stages=2"}.with("family", family), {kind},
                       {1024, 49152, major, minor})
        .empty();
  };
  constexpr std::string_view units = kinds::matrix_unit_product;
  CHECK(runs("warp", units, 8, 0));
  CHECK(runs("warp", units, 12, 0));
  CHECK_FALSE(runs("warp", units, 7, 5));
  CHECK(runs("warpgroup", units, 9, 0));
  CHECK_FALSE(runs("warpgroup", units, 8, 9));
  CHECK_FALSE(runs("warpgroup", units, 10, 0));
  CHECK_FALSE(runs("warp", kinds::matrix_product_nn, 9, 0));
  CHECK_FALSE(runs("tiled", units, 9, 0));
  CHECK_FALSE(runs("blocked", units, 9, 0));
}

TEST_CASE("Image families need floats, their own shapes, and images that hold a tile", "[profiles]") {
  const auto cause = [](const profile& parameters, std::size_t image_side = 64, bool reads_blocks = true,
                        profile_key key = large_product) {
    return why_invalid(parameters, key, {64, 0, 0, 0, image_side, reads_blocks});
  };
  const profile pixels{"vector_width=4 family=image group_rows=8 group_cols=8 item_rows=8 item_cols=4"};
  CHECK(cause(pixels, 64, false).empty());
  CHECK(contains(cause(pixels, 63), "a side of 64"));
  CHECK(contains(cause(pixels, 0), "no images"));
  CHECK(contains(cause(pixels, 64, true, {kinds::matrix_product_nn, element_type::float64}), "only float"));
  CHECK(contains(cause(pixels.with("vector_width", 2)), "vector_width of 4"));
  CHECK(contains(cause(pixels.with("item_cols", 6)), "item_cols is 6"));
  CHECK(contains(cause(pixels.with("group_cols", 9)), "72 items"));

  const profile blocks{"family=image_subgroup group_rows=8 item_cols=8"};
  CHECK(cause(blocks).empty());
  CHECK(contains(cause(blocks, 64, false), "cl_intel_subgroups"));
  CHECK(contains(cause(blocks.with("group_rows", 4)), "8 or 16"));
  CHECK(contains(cause(blocks.with("item_cols", 12)), "item_cols is 12"));
}

}  // namespace profiles_lookup

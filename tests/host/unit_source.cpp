// The text and the schedule of the matrix-unit kernels, which otherwise only a machine with an NVIDIA GPU would make.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kiln/generator/generator.hpp>
#include <kiln/generator/product_model.hpp>
#include <kiln/generator/units/ptx_edits.hpp>
#include <kiln/ir/builder.hpp>
#include <kiln/planner/planner.hpp>
#include <kiln/profiles/lookup.hpp>

#include "fuzz/scratch_folder.hpp"
#include "support/catch.hpp"

namespace unit_source {

namespace generator = kiln::generator;
namespace ir = kiln::ir;
namespace profiles = kiln::profiles;
using generator::unit_format;
using ir::element_type;
using kiln::accuracy;
using kiln::test::contains;

struct gpu {
  int major;
  int minor;
  const char* rows;  ///< of a profile file, where the embedded database has none
  int driver_release = 580;
};

constexpr const char* warp_rows = R"(
matrix_unit_product float,complex_float,half any family=warp tile_cols=128 tile_depth=16 stages=3
matrix_unit_product double,complex_double any family=warp tile_cols=128 tile_depth=8 stages=3
)";
constexpr gpu hopper{9, 0, ""};
constexpr gpu ampere{8, 0, warp_rows};

constexpr generator::problem sized(std::int64_t rows, std::int64_t cols, std::int64_t depth,
                                   std::int64_t scratch_limit = std::int64_t{1} << 32) {
  return {rows, cols, depth, 1, 132, scratch_limit, 0, 0};
}
constexpr generator::problem large = sized(4096, 4096, 4096);
constexpr generator::problem deep = sized(256, 256, 65536);

/// The plan of `C = erf(prod(A, B)) + C`, or with `exp` for complex values: words that no other part of a kernel has.
ir::plan plan_with_epilogue(element_type type, const generator::problem& sizes, bool negates_left) {
  std::array<char, 3> memories{};
  const auto matrix = [&](std::size_t n, std::int64_t rows, std::int64_t cols) {
    return ir::by_columns(&memories.at(n), type, rows, cols, rows);
  };
  ir::builder_memory<16, 1> room;
  ir::builder out(room);
  const ir::operand C = matrix(0, sizes.rows, sizes.cols);
  ir::node_id A = out.load(matrix(1, sizes.rows, sizes.depth));
  if (negates_left) A = out.element_wise(ir::opcode::negate, type, ir::inputs(A));
  const ir::node_id B = out.load(matrix(2, sizes.depth, sizes.cols));
  const ir::node_id mapped = out.element_wise(ir::is_complex(type) ? ir::opcode::exp : ir::opcode::erf, type,
                                              ir::inputs(out.product(type, A, B)));
  out.assign(C, out.element_wise(ir::opcode::add, type, ir::inputs(mapped, out.load(C))));
  kiln::planner::form form;
  form.describe(out.finished(), true);
  return kiln::planner::make_plan(form, 64);
}

/// The kernels of the first matrix-unit row that suits the device; null if the ordinary product must run.
std::unique_ptr<generator::routine> generate(const gpu& device, element_type type, accuracy mode,
                                             const generator::problem& sizes = large, bool negates_left = true) {
  const unit_format format = generator::unit_format_for(type, mode, sizes);
  if (format == unit_format::none) return nullptr;
  const profiles::device_identity identity = profiles::identify(
      {.name = "NVIDIA Made Up", .vendor_id = 0x10de, .compute_major = device.major, .compute_minor = device.minor});
  profiles::overlay external;
  for (const profiles::row& each :
       profiles::parse_profiles(std::string("kiln-profiles 1\ntarget nvidia/gpu\nestimated\n") + device.rows, "test")) {
    external.add(each);
  }
  const ir::plan plan = plan_with_epilogue(type, sizes, negates_left);
  REQUIRE(plan.steps.size() == 1);
  const profiles::profile_key key{generator::kinds::matrix_unit_product, type,
                                  generator::product_variant(sizes, false, false).shape};
  for (const profiles::candidate& rung : profiles::candidates(identity, key, external, {}, true)) {
    profiles::parameter_reader parameters(key, rung.parameters);
    try {
      return generator::generate({plan,
                                  plan.steps.front(),
                                  parameters,
                                  {132, device.major, device.minor, 0, false, device.driver_release},
                                  false,
                                  format});
    } catch (const profiles::objection&) {
      // The next row may suit.
    }
  }
  return nullptr;
}

struct form {
  element_type type;
  accuracy mode;
  unit_format format;
};

constexpr std::array<form, 7> forms{{{element_type::half, accuracy::standard, unit_format::halves},
                                     {element_type::float32, accuracy::standard, unit_format::split},
                                     {element_type::float32, accuracy::fast, unit_format::rounded},
                                     {element_type::complex64, accuracy::standard, unit_format::split},
                                     {element_type::complex64, accuracy::fast, unit_format::rounded},
                                     {element_type::float64, accuracy::strict, unit_format::doubles},
                                     {element_type::complex128, accuracy::standard, unit_format::doubles}}};

/// Calls `check(routine, on_hopper, form, sizes)` for every form, on both devices, with and without a split depth.
template <class Check>
void for_each_routine(const Check& check) {
  for (const gpu& device : {hopper, ampere}) {
    for (const form& each : forms) {
      for (const generator::problem& sizes : {large, deep}) {
        INFO("sm_" << device.major << "0, " << ir::name_of(each.type) << ", mode " << static_cast<int>(each.mode)
                   << ", depth " << sizes.depth);
        const std::unique_ptr<generator::routine> made = generate(device, each.type, each.mode, sizes);
        REQUIRE(made != nullptr);
        check(*made, device.major == 9, each, sizes);
      }
    }
  }
}

bool is_balanced(std::string_view text) {
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::string owed;
  for (const char next : text) {
    if (openers.find(next) != std::string_view::npos) owed += closers[openers.find(next)];
    if (closers.find(next) == std::string_view::npos) continue;
    if (!owed.ends_with(next)) return false;
    owed.pop_back();
  }
  return owed.empty();
}

TEST_CASE("the accuracy mode, the type and the sizes decide the format") {
  for (const form& each : forms) CHECK(generator::unit_format_for(each.type, each.mode, large) == each.format);
  for (const element_type type : {element_type::half, element_type::float32, element_type::complex64}) {
    CHECK(generator::unit_format_for(type, accuracy::strict, large) == unit_format::none);
  }
  CHECK(generator::unit_format_for(element_type::int32, accuracy::fast, large) == unit_format::none);

  const auto splits = [](const generator::problem& sizes) {
    return generator::unit_format_for(element_type::float32, accuracy::standard, sizes) == unit_format::split;
  };
  generator::problem batch = large;
  batch.batches = 2;
  CHECK(splits(sized(65, 4096, 256)));
  CHECK(!splits(sized(64, 4096, 256)));
  CHECK(!splits(sized(65, 4096, 255)));
  CHECK(!splits(sized(4096, 4096, 4096, 1 << 20)));
  CHECK(!splits(batch));
}

TEST_CASE("a device gets only the instructions that it has") {
  const char* const warpgroup_row = "matrix_unit_product float any family=warpgroup tile_cols=128 stages=3\n";
  const auto gets_units = [](const gpu& device) {
    return generate(device, element_type::float32, accuracy::standard) != nullptr;
  };
  CHECK(gets_units({9, 0, warpgroup_row}));
  CHECK(!gets_units({8, 9, warpgroup_row}));
  CHECK(!gets_units({12, 0, warpgroup_row}));
  CHECK(gets_units({8, 6, warp_rows}));
  CHECK(!gets_units({7, 5, warp_rows}));
  CHECK(!gets_units({8, 6, "matrix_unit_product float any family=warp tile_cols=256 stages=3\n"}));
  CHECK(!gets_units({8, 6, "matrix_unit_product float any family=warp tile_cols=128 stages=1\n"}));
}

TEST_CASE("each family and format has its own instructions, and the epilogue") {
  for_each_routine([](const generator::routine& made, bool on_hopper, const form& asked, const generator::problem&) {
    const std::string& text = made.source;
    const bool doubles = asked.format == unit_format::doubles;
    const bool scaled = asked.format == unit_format::split || asked.format == unit_format::rounded;
    CHECK(contains(text, "wgmma.mma_async") == (on_hopper && !doubles));
    CHECK(contains(text, "mma.sync.aligned.m16n8k4.row.col.f64") == (on_hopper && doubles));
    CHECK(contains(text, "mma.sync.aligned.m16n8k16.row.col.f32.f16") == (!on_hopper && !doubles));
    CHECK(contains(text, "mma.sync.aligned.m8n8k4.row.col.f64") == (!on_hopper && doubles));
    CHECK(contains(text, "cp.async.bulk") == on_hopper);
    CHECK(contains(text, "mbarrier") == on_hopper);
    CHECK(contains(text, "cp.async.cg") == !on_hopper);
    CHECK(contains(text, "remainder_pair(high") == (asked.format == unit_format::split));
    CHECK(contains(text, "consumer_any(is_hard") == scaled);
    CHECK(contains(text, "double") == doubles);
    CHECK(!contains(text, "$"));
    CHECK(is_balanced(text));

    REQUIRE(made.kernels.size() >= 2);
    CHECK(made.kernels[1].group_size == (on_hopper && !doubles ? 384 : 256));
    const std::size_t begin = text.find("void " + made.kernels[1].name + "(");
    REQUIRE(begin != std::string::npos);
    CHECK(contains(text.substr(begin, text.find("\nkernel ", begin) - begin),
                   ir::is_complex(asked.type) ? "_exp(" : "erf("));
  });
}

TEST_CASE("Hopper reads stored doubles and halves in place, if their columns are aligned") {
  const auto packs = [](const gpu& device, element_type type, const generator::problem& sizes) {
    return contains(generate(device, type, accuracy::standard, sizes, false)->source, "pack_panels");
  };
  CHECK(!packs(hopper, element_type::float64, large));
  CHECK(!packs(hopper, element_type::complex128, sized(4097, 4095, 4099)));
  CHECK(packs(hopper, element_type::float64, sized(4097, 4096, 4096)));
  CHECK(!packs(hopper, element_type::half, sized(4096, 4095, 4096)));
  CHECK(packs({9, 0, hopper.rows, 550}, element_type::half, large));
  CHECK(packs(hopper, element_type::half, sized(4100, 4096, 4096)));
  CHECK(packs(hopper, element_type::float32, large));
  CHECK(packs(ampere, element_type::float64, large));
}

TEST_CASE("instructions for sm_90a are hidden from the first build, and uncovered for the second") {
  for_each_routine([](const generator::routine& made, bool, const form&, const generator::problem&) {
    CHECK(made.hides_hopper_instructions == contains(made.source, "wgmma."));
    for (std::size_t at = made.source.find("wgmma."); at != std::string::npos;
         at = made.source.find("wgmma.", at + 1)) {
      CHECK(std::string_view(made.source).substr(0, at).ends_with("HIDDEN \""));
    }
    CHECK(contains(made.source, "#define HIDDEN \"//@ \"") == made.hides_hopper_instructions);
  });
  CHECK(generator::ptx_edits{true, 2}.applied_to(".target sm_90\n.reqntid 288\n//@ wgmma.fence;\n") ==
        ".target sm_90a\n.minnctapersm 2\n.reqntid 288\nwgmma.fence;\n");
}

/// Notes the scratch of a schedule, and the corner of each tile that it multiplies.
class tile_counter final : public generator::launcher {
 public:
  explicit tile_counter(const generator::routine& made) : made_(made) {}

  void reserve(generator::scratch_slot /*slot*/, std::int64_t bytes) override { scratch_bytes += bytes; }
  void reserve_image(std::size_t /*slot*/, generator::image_shape /*least*/) override { FAIL("it needs no image"); }

  void launch(std::size_t kernel, std::int64_t groups, std::initializer_list<std::int64_t> sizes) override {
    REQUIRE(kernel < made_.kernels.size());
    const auto& arguments = made_.kernels[kernel].arguments;
    CHECK(std::count_if(arguments.begin(), arguments.end(), [](const generator::argument& each) {
            return each.from == generator::argument::source::size;
          }) == std::ssize(sizes));
    if (kernel != 1) return;
    const std::vector<std::int64_t> given(sizes);
    const std::int64_t down = given.at(6);
    const std::int64_t across = given.at(7);
    CHECK(groups == down * across * given.at(12));
    for (std::int64_t n = 0; n < down * across; ++n)
      corners.emplace(given.at(4) + n % down * 128, given.at(5) + n / down * 128);
  }

  std::int64_t scratch_bytes = 0;
  std::multiset<std::pair<std::int64_t, std::int64_t>> corners;

 private:
  const generator::routine& made_;
};

TEST_CASE("panels cover each tile once, within the scratch limit") {
  for (const generator::problem& sizes : {sized(3000, 2700, 256), sized(3000, 2700, 256, 2'400'000),
                                          sized(130, 9000, 300, 2'700'000), sized(257, 129, 9000, 57'000'000)}) {
    CAPTURE(sizes.rows, sizes.cols, sizes.depth, sizes.scratch_limit);
    const auto made = generate(hopper, element_type::float32, accuracy::standard, sizes);
    REQUIRE(made != nullptr);
    tile_counter seen(*made);
    made->schedule(sizes, seen);
    decltype(seen.corners) expected;
    for (std::int64_t row = 0; row < sizes.rows; row += 128) {
      for (std::int64_t col = 0; col < sizes.cols; col += 128) expected.emplace(row, col);
    }
    CHECK(seen.corners == expected);
    CHECK(seen.scratch_bytes <= sizes.scratch_limit);
  }
}

TEST_CASE("a packed product is split only where that repays a third launch") {
  generator::product_costs costs;
  costs.of[generator::product_costs::step_wait] = 1000;
  costs.of[generator::product_costs::sum] = 6000;
  costs.of[generator::product_costs::resident] = 1;
  // 64 tiles leave half of the units idle. Two parts save 2 microseconds of a depth of 1024, and 10 of one of 2048.
  const auto splits = [&costs](std::int64_t depth, bool is_packed) {
    return generator::best_split({1024, 1024, depth, 1, 132, 4, false, is_packed}, {128, 128, 64}, costs).splits;
  };
  CHECK(splits(1024, false) == 2);
  CHECK(splits(1024, true) == 1);
  CHECK(splits(2048, true) == 2);
}

#ifdef KILN_CLANG
TEST_CASE("clang takes the kernels as OpenCL C for NVPTX") {
  const kiln::test::scratch_folder folder;
  // Only NVIDIA's clang has the keyword asm, and clang 14 declares vload_half only where there is half arithmetic.
  const std::string command =
      "'" KILN_CLANG "' -target nvptx64 -cl-std=CL1.2 -Dasm=__asm__ -Xclang -cl-ext=+cl_khr_fp16 -fsyntax-only -w ";
  const auto check = [&](const generator::routine& made, auto&&...) {
    CHECK(std::system((command + "'" + folder.write("product.cl", made.source).string() + "'").c_str()) == 0);
  };
  for_each_routine(check);
  for (const element_type type : {element_type::half, element_type::float64, element_type::complex128})
    check(*generate(hopper, type, accuracy::standard, deep, false));
  const gpu direct{9, 0, "matrix_unit_product half,float,double any family=direct\n"};
  for (const form& each : forms) {
    if (!ir::is_complex(each.type)) check(*generate(direct, each.type, each.mode, deep, each.mode == accuracy::fast));
  }
}
#endif

}  // namespace unit_source

#include <set>

#include <kiln/verifier/forcing.hpp>

#include "imitation.hpp"
#include "products/sweep.hpp"

namespace kiln::test::images {

/// An Intel GPU with the shipped file.
context open_intel(const imitation& fixture) {
  fixture.driver.pose_as_gpu(0x8086);
  context where = fixture.open();
  where.set_accuracy(accuracy::strict);
  where.load_profiles(KILN_IMAGE_PROFILES);
  return where;
}

/// The family that the real device should get.
std::string best_family(const imitation& fixture) {
  const generator::device_limits limits = runtime::limits_of(opencl::describe(fixture.real.native_handle()));
  return limits.max_image_side == 0 ? "tiled" : limits.reads_image_blocks ? "image_subgroup" : "image";
}

/// Checks a large product with work fused into both ends, and gives its family.
std::string checked_family(const context& where, std::size_t rows = 150, std::size_t cols = 141,
                           std::size_t depth = 45) {
  const matrix<float> A = integer_matrix(rows, depth, 1, where);
  const matrix<float> B = integer_matrix(depth, cols, 2, where);
  matrix<float> C = integer_matrix(rows, cols, 3, where);
  const dense before = on_host(C);
  const dense a = on_host(A);
  const dense sums =
      product(tabulate(rows, depth, [&](std::size_t i, std::size_t k) { return a(i, k) + 1.0L; }), on_host(B));
  const std::string profile = explain(lazy(C) += prod(A + 1.0F, B)).kernels.at(0).profile;
  C += prod(A + 1.0F, B);
  const dense expected = tabulate(rows, cols, [&](std::size_t i, std::size_t j) { return before(i, j) + sums(i, j); });
  const std::string difference = first_difference(on_host(C), expected);
  INFO(rows << "x" << cols << "x" << depth << ": " << difference);
  CHECK(difference.empty());
  const std::size_t start = profile.find("family=") + 7;
  return profile.substr(start, profile.find(' ', start) - start);
}

TEST_CASE_METHOD(imitation, "The shipped file selects the image product, which reuses its images", "[drivers]") {
  context where = open_intel(*this);
  CHECK(checked_family(where) == best_family(*this));
  const auto multiply = [&] {
    for (const std::size_t less : {0U, 1U, 2U, 3U, 7U, 12U}) checked_family(where, 150 - less, 141 - less, 45 - less);
  };
  // The trial of each new kernel has images of its own.
  multiply();
  where.release_scratch();
  seen.calls.clear();
  multiply();
  CHECK(seen.calls["clCreateImage"] == (best_family(*this) == "tiled" ? 0 : 2));
  where.release_scratch();
  CHECK(where.scratch_bytes() == 0);
}

TEST_CASE_METHOD(imitation, "A product beyond the image limits or the scratch limit goes in panels", "[drivers]") {
  // The plain form too, where the device would take the other.
  if (GENERATE(false, true)) driver.unbuildable = "intel_sub_group";
  driver.answer<std::size_t>(CL_DEVICE_IMAGE2D_MAX_WIDTH, 70);
  driver.answer<std::size_t>(CL_DEVICE_IMAGE2D_MAX_HEIGHT, 70);
  context where = open_intel(*this);
  const std::string family = checked_family(where, 301, 290, 45);
  CHECK(family ==
        (best_family(*this) == "image_subgroup" && !driver.unbuildable.empty() ? "image" : best_family(*this)));
  checked_family(where, 301, 130, 149);
  for (const std::size_t limit : {50000U, 0U}) {
    where.set_scratch_limit(limit);
    checked_family(where);
    CHECK(where.scratch_bytes() <= limit);
  }
}

TEST_CASE_METHOD(imitation, "The image product serves batches and transposes, between guards", "[drivers]") {
  driver.answer<std::size_t>(CL_DEVICE_IMAGE2D_MAX_HEIGHT, 70);
  context where = open_intel(*this);
  verifier::job batch{generator::kinds::matrix_product_tt, ir::element_type::float32, 131, 67, 21, 5, true};
  CHECK(verifier::trial(where, batch).first_mismatch(where).empty());
  batch.depth = 101;
  CHECK(verifier::trial(where, batch).first_mismatch(where).empty());
  CHECK((seen.calls["clCreateImage"] == 0) == (best_family(*this) == "tiled"));
}

TEST_CASE_METHOD(imitation, "The image product writes one triangle, and spreads no NaN", "[drivers]") {
  const context where = open_intel(*this);
  matrix<float> A = integer_matrix(150, 21, 1, where);
  A(149, 20) = NAN;
  matrix<float> C(150, 150, where);
  lower(C) = prod(A, trans(A));
  const dense whole = product(on_host(A), transposed(on_host(A)));
  const dense expected =
      tabulate(150, 150, [&](std::size_t i, std::size_t j) { return i >= j ? whole(i, j).real() : 0; });
  CHECK(first_difference(on_host(C), expected).empty());
  CHECK((seen.calls["clCreateImage"] == 0) == (best_family(*this) == "tiled"));
}

TEST_CASE_METHOD(imitation, "The image product keeps within its edges, and a zero beta hides NaN",
                 "[drivers][optional]") {
  driver.pose_as_gpu();
  const std::string best = best_family(*this);
  if (best == "tiled") {
    WARN("skipped: the device has no images");
    SUCCEED();
    return;
  }
  for (const std::string& family : std::set<std::string>{"image", best}) {
    CAPTURE(family);
    driver.unbuildable = family == "image" ? "intel_sub_group" : "";
    context where = open();
    where.set_accuracy(accuracy::strict);
    const temporary_folder folder;
    where.load_profiles(image_profiles_for(where.device(), folder));
    const auto inspect = [&family](const explanation& plan) {
      REQUIRE(contains(plan.kernels.at(0).profile + " ", "family=" + family + " "));
    };
    // No depth, or a single row or column, takes another family.
    sweep_product<float>(where, {11, 7, 5}, {2, 2, 1}, 300, inspect);

    // With no scratch to spare, sums are carried from one panel of the depth to the next, and not in the destination.
    where.set_scratch_limit(0);
    inspect(exact_product<float>({33, 35, 17}).check(where, {33, 35, 17}, 1));
  }
}

TEST_CASE_METHOD(imitation, "Where images cannot be used, the buffer kernel runs", "[drivers]") {
  const std::string obstacle = GENERATE("no images", "OpenCL 1.1", "a failed build");
  INFO(obstacle);
  if (obstacle == "no images") driver.answer<cl_bool>(CL_DEVICE_IMAGE_SUPPORT, CL_FALSE);
  if (obstacle == "OpenCL 1.1") driver.answer_text(CL_PLATFORM_VERSION, "OpenCL 1.1 Imitation");
  if (obstacle == "a failed build") driver.unbuildable = "image2d_t";
  CHECK(checked_family(open_intel(*this)) == "tiled");
  CHECK(seen.calls["clCreateImage"] == 0);
}

TEST_CASE_METHOD(imitation, "The shipped file changes nothing for another vendor's GPU", "[drivers]") {
  driver.pose_as_gpu();
  context where = open();
  where.set_accuracy(accuracy::strict);
  where.load_profiles(KILN_IMAGE_PROFILES);
  CHECK(checked_family(where) == "tiled");
}

}  // namespace kiln::test::images

#include <kiln/solvers/lu.hpp>

#include "features.hpp"
#include "imitation.hpp"

namespace kiln::test::failures {

/// Fails the first call that `work` makes, then the second, and so on until it makes no more. Each time `work` must
/// return true or throw Kiln's error, and `after` runs with the driver well again.
template <class Work, class After>
long sweep(const imitation& fixture, const Work& work, const After& after) {
  for (long nth = 1;; ++nth) {
    fixture.seen.failed_call.clear();
    fixture.driver.calls_until_failure = nth;
    bool is_right = true;
    std::string refusal;
    try {
      is_right = work();
    } catch (const error& failure) {
      refusal = failure.what();
    }
    fixture.driver.calls_until_failure = 0;
    INFO("call " << nth << ", " << fixture.seen.failed_call << ": " << refusal);
    CHECK(is_right);
    if (fixture.seen.failed_call.empty()) {
      CHECK(refusal.empty());
      return nth - 1;
    }
    after();
  }
}

TEST_CASE_METHOD(imitation, "A failure of any call of a warm workload leaves the context working", "[drivers]") {
  // The first is worth another try, and the second is not.
  driver.failure = GENERATE(CL_OUT_OF_RESOURCES, CL_INVALID_OPERATION);
  driver.copies_host_pointers = true;
  context where = open();
  const std::vector<float> values = small_integers(900, 1);
  const dense start = on_host(matrix<float>(30, 30, values, where));
  const dense squared = product(start, start);
  float total = 0;
  for (const float each : values) total += each;

  // Uploads, a temporary, scratch, a copy, a fill, maps, a reduction that is read, and a wrap.
  const auto work = [&] {
    matrix<float> A(30, 30, values, where);
    const matrix<float> copy = A;
    A = prod(A, A);
    std::vector<float> host(100, 1);
    const auto x = wrap(host, where);
    x += 1.0F;
    x.sync();
    return first_difference(on_host(A), squared).empty() && sum(copy).value() == total &&
           host == std::vector<float>(100, 2) && counts_to_one(where);
  };
  REQUIRE(work());
  where.release_scratch();
  const long references = layer::live_references();
  const long calls = sweep(*this, work, [&] {
    CHECK(work());
    where.release_scratch();
    // The context holds one event from every so many launches.
    CHECK(layer::live_references() - references <= 1);
  });
  CHECK(calls > 50);
}

TEST_CASE_METHOD(imitation, "A failure of any call of any feature leaves the context working",
                 "[drivers][.][thorough]") {
  driver.failure = CL_INVALID_OPERATION;
  context where = open();
  for (const features::feature& each : features::all) {
    INFO(each.name);
    const auto work = [&] { return each.first_fault(where, 6).empty(); };
    REQUIRE(work());
    where.release_scratch();
    const long references = layer::live_references();
    const long calls = sweep(*this, work, [&] {
      where.release_scratch();
      CHECK(layer::live_references() - references <= 1);
    });
    CHECK(calls > 20);
  }
}

TEST_CASE_METHOD(imitation, "A failure of any call of a cold start is reported, and leaks nothing", "[drivers]") {
  const temporary_folder folder;
  const scoped_variable cache("KILN_CACHE_DIR", folder.path);
  const long references = layer::live_references();
  const auto work = [&] { return counts_to_one(context(device::find(real.name()))); };
  REQUIRE(work());
  CHECK(sweep(*this, work, [&] { CHECK(layer::live_references() == references); }) > 50);
}

TEST_CASE_METHOD(imitation, "A build that a call failed is tried again in the same context", "[drivers]") {
  const temporary_folder folder;
  const scoped_variable cache("KILN_CACHE_DIR", folder.path);
  std::optional<context> where = open();
  std::optional<vector<float>> x(std::in_place, 100, *where);
  const auto work = [&] { return explain(lazy(*x) += 1.0F).kernels.size() == 1; };
  const long calls = sweep(*this, work, [&] {
    CHECK(counts_to_one(*where));
    std::filesystem::remove_all(folder.path);
    x.emplace(100, where.emplace(open()));
  });
  CHECK(calls >= 4);
}

TEST_CASE_METHOD(imitation, "A failure inside a staged transfer is reported or overcome", "[drivers]") {
  driver.answer<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY, CL_FALSE);
  context where = open();
  std::vector<std::int32_t> host((std::size_t{2} << 20U) + 1);
  std::int32_t round = 0;
  const auto work = [&] {
    for (std::size_t n = 0; n < host.size(); n += 4096) host[n] = ++round;
    return vector<std::int32_t>(host, where).to_host() == host;
  };
  CHECK(sweep(*this, work, [&] { where.release_scratch(); }) > 10);
}

TEST_CASE_METHOD(imitation, "When memory runs out, the pool is released before anything is refused", "[drivers]") {
  const context where = open();
  matrix<float> A = integer_matrix(30, 30, 1, where);
  A = prod(A, A);
  REQUIRE(where.scratch_bytes() >= 3600);

  driver.memory_limit = 3600 + 100000;
  const vector<float> fits(25000, where);
  CHECK(where.scratch_bytes() == 0);
  const std::vector<float> before = A.to_host();
  CHECK(contains(message_of<device_error>([&] { A = prod(A, A); }), "CL_MEM_OBJECT_ALLOCATION_FAILURE"));
  CHECK(A.to_host() == before);
}

TEST_CASE_METHOD(imitation, "A kernel that no profile can build gives its source", "[drivers]") {
  driver.unbuildable = "vector_saxpy";
  const context where = open();
  CHECK(contains(message_of<build_error>([&] { counts_to_one(where); }), "void vector_saxpy"));
  driver.unbuildable.clear();
  CHECK(counts_to_one(where));
}

TEST_CASE_METHOD(imitation, "A panel that fails to build gives way to a simpler one", "[drivers]") {
  driver.pose_as_gpu();
  driver.unbuildable = "vacated";
  const matrix<float> A({{2, 1}, {4, 6}}, open());
  CHECK(lu(A).U().to_host() == std::vector<float>{4, 0, 6, -2});
  CHECK(seen.refused_builds > 0);
}

}  // namespace kiln::test::failures

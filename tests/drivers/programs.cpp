#include <chrono>
#include <thread>

#include "imitation.hpp"
#include "tune/contest.hpp"
#include "tune/expression_work.hpp"
#include "tune/primitive_work.hpp"

namespace kiln::test::programs {

TEST_CASE_METHOD(imitation, "The search survives candidates that fail, and rejects one that is wrong", "[drivers]") {
  // Each candidate is told by its width.
  driver.unbuildable = "#define WIDTH 2\n";
  driver.unlaunchable = "#define WIDTH 8\n";
  driver.idle = "#define WIDTH 16\n";
  const profiles::profile_key key{generator::kinds::vector_saxpy, ir::element_type::float32};
  std::vector<tools::entrant> judged;
  const context where = open();
  const tools::expression_work work(where, key, {verifier::job_over(key, 100, 100)});
  tools::contest field(where, work, 4, [&](const tools::entrant& each, bool /*leads*/) { judged.push_back(each); });
  std::vector<profiles::profile> candidates;
  for (const int width : {2, 8, 16, 4})
    candidates.push_back(profiles::profile{"item_vectors=4096"}.with("vector_width", width));
  field.enter(candidates, tools::clock::time_point::max());

  REQUIRE(judged.size() == 4);
  CHECK(contains(judged[0].failure, "failed to build"));
  CHECK(contains(judged[1].failure, "CL_OUT_OF_RESOURCES"));
  CHECK(contains(judged[2].failure, "wrong"));
  CHECK(judged[2].is_wrong);
  REQUIRE(field.ranking().size() == 1);
  CHECK(field.ranking()[0].parameters.value_of("vector_width") == "4");
}

TEST_CASE_METHOD(imitation, "A trial finds a wrong element, and a spoilt guard", "[drivers]") {
  const context where = open();
  verifier::trial subject(where, {generator::kinds::vector_saxpy, ir::element_type::float32, 9});
  CHECK(subject.first_mismatch(where).empty());
  subject.arrays[2].at.offset -= 4;
  CHECK(contains(subject.first_mismatch(where), "at 9, the guard at offset 0 is "));
  subject.arrays[2].at.offset += 4;
  subject.arrays[0].write(subject.arrays[0].repeated(std::string(4, '\0')));
  CHECK(contains(subject.first_mismatch(where), "at 9, the element at offset 0 is "));
}

/// Its schedule refuses the workload if `group_cols` is 2, and it does nothing if that is 4.
class fussy final : public generator::primitive {
 public:
  static constexpr const char* name = "fussy";
  static constexpr auto arguments = std::to_array<ir::argument>({{"a", ir::role::updated}});

  explicit fussy(const generator::primitive_request& wanted)
      : primitive(wanted), columns_(wanted.parameters.number("group_cols", 1, 1, 4)) {
    generator::primitive_text text(wanted, 1);
    text.finish(*this, text.frame({"step"}), "raise", "a[0] += step;");
  }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    if (columns_ == 2 && call.arrays[0].rows > 1) throw error("too many rows");
    out.launch(0, 1, {columns_ == 4 ? 0 : 1});
  }
  std::vector<generator::host_call> examples() const override { return {{ir::host_array(1, 1)}}; }
  generator::host_call workload() const override { return {ir::host_array(2, 1)}; }
  void reference(generator::host_call& call) const override { call[0](0) += 1; }

 private:
  int columns_;
};

TEST_CASE_METHOD(imitation, "A primitive's search passes over what objects or refuses, and rejects what is wrong",
                 "[.][thorough]") {
  const context where = open();
  const tools::primitive_work work(where, generator::entry_of<fussy>, ir::element_type::float32, {0});
  std::vector<tools::entrant> judged;
  tools::contest field(where, work, 1, [&](const tools::entrant& each, bool /*leads*/) { judged.push_back(each); });
  field.enter({{"group_cols=5"}, {"group_cols=1"}, {"group_cols=2"}, {"group_cols=4"}, {""}},
              tools::clock::time_point::max());
  REQUIRE(judged.size() == 3);
  CHECK(judged[0].failure.empty());
  CHECK(judged[1].failure == "too many rows");
  CHECK_FALSE(judged[1].is_wrong);
  CHECK(judged[2].is_wrong);
  CHECK(field.ranking().size() == 1);
  field.descend(1, tools::clock::time_point::max());
  CHECK(field.tried() == 3);
  CHECK(work.neighbours({"group_cols=2"}) ==
        std::vector<profiles::profile>{{"group_cols=4"}, {""}, {"group_cols=3"}, {""}});
}

TEST_CASE_METHOD(imitation, "A row that does not suit is passed over for the next", "[.][thorough]") {
  driver.answer<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, 64);
  context where = open();
  const temporary_folder folder;
  std::ofstream(folder.path + "/my.profile")
      << "kiln-profiles 1\ntarget " << where.device().identity() << "\nestimated\n"
      << "fussy all any group_cols=5\nfussy all any bare\nfussy all any group_cols=1 group_cols=1\n"
      << "fussy all any group_cols=\nfussy all any group_cols=3\nunused all any =\n"
      << "products float any item_cols=2 group_size=128\nproducts float any item_cols=3 group_size=64\n";
  where.load_profiles(folder.path);
  const auto built =
      runtime::kernels_of(verifier::engine_of(where), generator::entry_of<fussy>, ir::element_type::float32, 0);
  CHECK(built->parameters.settings == "group_cols=3");
  const matrix<float> A(20, 20, where);
  matrix<float> C(20, 20, where);
  CHECK(contains(explain(lazy(C) = prod(A, A)).kernels.at(0).profile, "item_cols=3"));
}

TEST_CASE_METHOD(imitation, "A statement that does not build leaves the model its rows", "[.][thorough]") {
  context where = open();
  const temporary_folder folder;
  std::ofstream(folder.path + "/my.profile")
      << "kiln-profiles 1\ntarget " << where.device().identity() << "\nestimated\n"
      << "products float modelled family=tiled group_rows=4 group_cols=4 item_rows=2 item_cols=2 step_ns=100\n";
  where.load_profiles(folder.path);
  const device_function<float(float)> broken("broken", "float broken(float x) { return missing; }");
  const matrix<float> A(20, 20, where);
  matrix<float> C(20, 20, where);
  CHECK_THROWS_AS(C = broken(prod(A, A)), build_error);
  CHECK(contains(explain(lazy(C) = prod(A, A)).kernels.at(0).profile, "group_cols=4 item_rows=2 item_cols=2"));
}

#ifdef KILN_VERIFY

TEST_CASE_METHOD(imitation, "verify_profiles checks a primitive, and reports a row of no known kind", "[drivers]") {
  const temporary_folder folder;
  std::ofstream(folder.path + "/my.profile") << "kiln-profiles 1\ntarget */gpu\nestimated\nrow_exchnage all any\n";
  const scoped_variable rows("KILN_PROFILES", folder.path);
  const std::string outcome = child_process({KILN_VERIFY, "--kinds", "row_exchange", "--types", "float"}).outcome();
  INFO(outcome);
  CHECK(contains(outcome, "my.profile, line 4: no kernel is of the kind 'row_exchnage'"));
  CHECK(contains(outcome, "1 right, 1 wrong, 0 not run\n[status 1]"));
  CHECK(contains(child_process({KILN_VERIFY, "--kinds", "row_exchange", "--parameters"}).outcome(),
                 "row_exchange\n    group_size=1, a power of two from 1 to 16384\n"));
}

TEST_CASE_METHOD(imitation, "verify_profiles writes a report, and checks sparse and residue products", "[drivers]") {
  const temporary_folder folder;
  const scoped_variable quiet("KILN_LOG", "");
  const std::string file = folder.path + "/report.txt";
  const std::string outcome =
      child_process({KILN_VERIFY, "--kinds", "scan,sparse_product", "--types", "float", "--report", file}).outcome();
  INFO(outcome);
  CHECK(text_of(file) == outcome);
  for (const std::string& part : {"identity  " + real.identity(), std::string("sparse_product float any: "),
                                  std::string("2 right, 0 wrong"), std::string("scan float: 4096x4096 in ")})
    CHECK(contains(outcome, part));
  CHECK(contains(child_process({KILN_VERIFY, "--report", folder.path + "/absent/a"}).outcome(),
                 "absent/a: cannot be written: No such file"));

  const std::string residues =
      child_process({KILN_VERIFY, "--all", "--kinds", "residue_product", "--types", "double"}).outcome();
  INFO(residues);
  CHECK(contains(residues, ": family=plain\n"));
  CHECK(residues.ends_with(" not run\n"));
}

TEST_CASE_METHOD(imitation, "verify_profiles finds every primitive right, and can try another device's rows",
                 "[.][thorough]") {
  const std::string chosen =
      child_process({KILN_VERIFY, "--kinds", "primitives", "--types", "float,complex_double"}).outcome();
  INFO(chosen);
  CHECK(chosen.ends_with(" not run\n"));
  const std::string all =
      child_process({KILN_VERIFY, "--all", "--kinds", "row_exchange", "--types", "float"}).outcome();
  INFO(all);
  CHECK(contains(all, "row_exchange float any of */gpu/*/*: group_size=64\n"));
  CHECK(all.ends_with(" not run\n"));
}

#endif

#ifdef KILN_TUNE

TEST_CASE_METHOD(imitation, "kiln-tune writes rows that the library finds unasked, even if it is stopped",
                 "[drivers]") {
  const temporary_folder cache;
  {
    const scoped_variable untouched("KILN_CACHE_DIR", cache.path);
    const std::string outcome =
        child_process({KILN_TUNE, "--budget", "0", "--kinds", "matrix_product_nn", "--shape", "20x21x22"}).outcome();
    CHECK(contains(outcome, "the best of 1"));
    CHECK_FALSE(contains(outcome, "[status"));
    CHECK(std::filesystem::is_empty(cache.path));
  }
  const std::string file = std::filesystem::directory_iterator(runtime::user_profile_folder())->path();

  const child_process endless({KILN_TUNE, "--budget", "1000", "--breadth", "1000", "--threads", "1", "--from-defaults",
                               "--kinds", "vector_saxpy", "--shape", "100x100"});
  for (int waits = 0; waits < 3000 && !contains(text_of(file), "vector_saxpy"); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  endless.stop();
  CHECK(contains(endless.outcome(), "[signal"));

  const context where = open();
  const matrix<float> A(20, 20, where);
  matrix<float> C(20, 20, where);
  CHECK(contains(explain(lazy(C) = prod(A, A)).kernels.at(0).origin, "measured on"));
  CHECK(contains(explain(lazy(C) += 1.0F).kernels.at(0).origin, file + ", measured on"));
}

TEST_CASE_METHOD(imitation, "kiln-tune writes a row for a primitive", "[.][thorough]") {
  const std::string outcome = child_process({KILN_TUNE, "--budget", "0", "--kinds", "row_exchange"}).outcome();
  INFO(outcome);
  CHECK(contains(outcome, "the best of 1"));
  CHECK_FALSE(contains(outcome, "[status"));
  const std::string rows = text_of(std::filesystem::directory_iterator(runtime::user_profile_folder())->path());
  CHECK(contains(rows, "\nmeasured on "));
  CHECK(contains(rows, "\nrow_exchange float any"));
}

TEST_CASE_METHOD(imitation, "kiln-tune names what is wrong with its options, and spares a foreign file", "[drivers]") {
  CHECK(contains(child_process({KILN_TUNE, "--shape", "10x"}).outcome(), "10x is not MxNxK"));
  CHECK(contains(child_process({KILN_TUNE, "--types", "single"}).outcome(), "single is not one of"));
  CHECK(contains(child_process({KILN_TUNE, "--kinds", "products", "--shape", "9x9"}).outcome(), "select nothing"));
  const temporary_folder folder;
  const std::string notes = folder.path + "/notes";
  std::ofstream(notes) << "not a profile";
  CHECK(contains(child_process({KILN_TUNE, "--output", notes}).outcome(), "line 1"));
  CHECK(text_of(notes) == "not a profile");
}

#endif

#ifdef KILN_BENCH

TEST_CASE_METHOD(imitation, "kiln-bench gemm verifies and times a call, or names what is wrong with it", "[drivers]") {
  const std::string report = child_process({KILN_BENCH, "gemm", "--precision=c", "-m70", "-n33", "-k45", "--order=row",
                                            "--trans-a=c", "--lda=80", "--ldc=40", "--offset-c=3", "--alpha=1+2i",
                                            "--beta=0.5", "--repeat=2", "--round-trip", "--json"})
                                 .outcome();
  INFO(report);
  CHECK(report.ends_with("}\n"));
  CHECK(contains(report, "\"error_to_bound\": 0."));
  CHECK(contains(report, "\"median_gflops\""));
  CHECK(contains(child_process({KILN_BENCH, "gemm", "-m70", "--lda=69"}).outcome(), "must be at least 70"));
}

TEST_CASE_METHOD(imitation, "kiln-bench shapes checks the products that it draws", "[drivers][.][thorough]") {
  const std::string report =
      child_process({KILN_BENCH, "shapes", "--small", "--count=3", "--peers=none", "--only=float", "--json"}).outcome();
  INFO(report);
  CHECK(contains(report, " TN\""));
  CHECK(contains(report, "\"right\": true"));
  CHECK_FALSE(contains(report, "\"right\": false"));
}

#endif

}  // namespace kiln::test::programs

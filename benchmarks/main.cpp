// kiln-bench: times Kiln's public expressions, alone or beside other libraries.

#include <cstdio>
#include <exception>
#include <memory>

#include <CLI/CLI.hpp>

#include <kiln/types/error.hpp>

#include "compare/harness.hpp"

namespace kiln::bench {

void add_gemm_command(CLI::App& app);

namespace {

CLI::App* add_comparison(CLI::App& app, const char* name, const char* description, suite trials, bool with_means,
                         const std::shared_ptr<settings>& chosen = std::make_shared<settings>()) {
  CLI::App* const command = app.add_subcommand(name, description);
  command->add_option("--device", chosen->device,
                      "gpu, cpu, accelerator, an index or part of a name; by default KILN_DEVICE decides");
  command->add_option("--only", chosen->only, "Run only the work whose name holds one of these");
  command
      ->add_option("--peers", chosen->peers,
                   "Some of cuBLAS, OpenBLAS, CLBlast and ViennaCL, or none; by default all that were found")
      ->delimiter(',');
  command->add_option("--batch-seconds", chosen->batch_seconds, "The length of each of the five timed batches")
      ->check(CLI::Range(1e-4, 60.0))
      ->capture_default_str();
  command->add_flag("--small", chosen->small, "Use token sizes, to see that everything runs");
  command->add_flag("--json", chosen->json, "Print JSON in place of a table");
  command->callback([=] {
    session bench(*chosen);
    trials(bench);
    if (!bench.report(with_means)) throw error("Kiln gave a wrong result");
  });
  return command;
}

#ifndef _WIN32
void add_everyday_command(CLI::App& app) {
  const auto chosen = std::make_shared<settings>();
  chosen->peers = {"none"};
  CLI::App* const command =
      add_comparison(app, "everyday", "Lines that people write, beside PyTorch on a GPU or NumPy on a CPU",
                     run_everyday, true, chosen);
  command->remove_option(command->get_option("--peers"));
  command->add_option("--python", chosen->python, "The interpreter that has the peer")->capture_default_str();
}
#endif

void add_shapes_command(CLI::App& app) {
  const auto chosen = std::make_shared<settings>();
  chosen->batch_seconds = 0.005;
  CLI::App* const command =
      add_comparison(app, "shapes", "Products of random shapes, beside cuBLAS or OpenBLAS", run_shapes, true, chosen);
  command->add_option("--seed", chosen->seed, "Chooses the shapes")->capture_default_str();
  command->add_option("--count", chosen->count, "How many shapes")->check(CLI::Range(1, 100000))->capture_default_str();
}

}  // namespace
}  // namespace kiln::bench

int main(int argc, char** argv) try {
  using namespace kiln::bench;
  CLI::App app("Times Kiln's public expressions, and checks each result that it times.");
  app.require_subcommand(1);
  add_comparison(app, "compare", "Kiln beside cuBLAS, OpenBLAS, CLBlast and ViennaCL, where they were found",
                 run_compare, false);
  add_comparison(app, "deepbench",
                 "The 30 float products of DeepBench's training set with sides of 1760, 2048 and 2560", run_deepbench,
                 true);
  add_comparison(app, "sparse", "Sparse products, solvers and files, beside cuSPARSE, Eigen and LAPACK", run_sparse,
                 true);
  add_shapes_command(app);
#ifndef _WIN32
  add_everyday_command(app);
#endif
  add_gemm_command(app);
  CLI11_PARSE(app, argc, argv);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "kiln-bench: %s\n", failure.what());
  return 1;
}

// kiln-growth: time and memory at a usual size and at ten times that, on the device that KILN_DEVICE names.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <exception>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "sparse_workloads.hpp"

namespace {

using namespace kiln::bench::growth;

/// A figure from Linux's account of this process, in MiB; NaN where there is none.
double process_memory(const std::string& field) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == field && status >> kibibytes) return kibibytes / 1024;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

struct cost {
  double seconds = std::numeric_limits<double>::infinity();
  double scratch = 0;      ///< MiB that the pool holds afterwards
  double host_growth = 0;  ///< MiB by which the process's peak passed what it held before
};

cost measure(const workload& work, std::size_t n) {
  kiln::context& where = kiln::default_context();
  cost spent;
  const bool is_right = work.run(n, [&](const std::function<void()>& action) {
    action();  // builds the kernels
    where.release_scratch();
    where.finish();
    const bool peak_is_reset = static_cast<bool>(std::ofstream("/proc/self/clear_refs") << "5" << std::flush);
    const double before = process_memory("VmRSS:");
    for (int run = 0; run < 3; ++run) {
      const auto start = std::chrono::steady_clock::now();
      action();
      where.finish();
      spent.seconds =
          std::min(spent.seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    spent.scratch = static_cast<double>(where.scratch_bytes()) / (1 << 20);
    spent.host_growth = peak_is_reset ? process_memory("VmHWM:") - before : std::numeric_limits<double>::quiet_NaN();
  });
  if (!is_right) throw kiln::error(work.name + " gave a wrong result for n = " + std::to_string(n));
  return spent;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string only = argc > 1 ? argv[1] : "";
  const kiln::device& device = kiln::default_context().device();
  std::printf("%s\n%-32s %11s %11s %11s %7s %7s %17s %17s\n", device.name().c_str(), "work", "n", "ms at n",
              "ms at 10n", "growth", "job's", "scratch, MiB", "host peak, MiB");
  bool has_run = false;
  std::vector<workload> all = workloads();
  for (const auto& more : {array_workloads(), sparse_workloads()}) all.insert(all.end(), more.begin(), more.end());
  for (const workload& work : all) {
    if (work.name.find(only) == std::string::npos) continue;
    has_run = true;
    const std::size_t n = device.is_gpu() ? work.usual_on_gpu : work.usual_on_cpu;
    const cost usual = measure(work, n);
    const cost large = measure(work, 10 * n);
    std::printf("%-32s %11zu %11.3f %11.3f %7.1f %7.0f %8.0f %8.0f %8.0f %8.0f\n", work.name.c_str(), n,
                1e3 * usual.seconds, 1e3 * large.seconds, large.seconds / usual.seconds, std::pow(10, work.power),
                usual.scratch, large.scratch, usual.host_growth, large.host_growth);
    std::fflush(stdout);
  }
  if (!has_run) throw kiln::error("no work has '" + only + "' in its name; the usage is kiln-growth [PART OF A NAME]");
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "kiln-growth: %s\n", failure.what());
  return 1;
}

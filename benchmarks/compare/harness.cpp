#include "harness.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <thread>
#include <utility>

#include <nlohmann/json.hpp>

#include <kiln/types/error.hpp>

namespace kiln::bench {
namespace {

std::map<int, suite>& suites() {
  static std::map<int, suite> all;
  return all;
}

const char* name_of(measure unit) {
  return unit == measure::flops ? "GFLOP/s" : unit == measure::bytes ? "GB/s" : "calls/ms";
}

double seconds_for(const contender& timed, long calls) {
  if (timed.prepare) timed.prepare();
  timed.wait();
  const auto start = std::chrono::steady_clock::now();
  for (long call = 0; call < calls; ++call) timed.run();
  timed.wait();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / static_cast<double>(calls);
}

void print(const row& done) {
  for (const result& each : done.results) {
    const bool is_ours = &each == &done.results.front();
    std::printf("%-44s %-13s %10.1f us %9.1f %-8s  error %.1e", is_ours ? done.work.c_str() : "", each.name.c_str(),
                each.seconds * 1e6, each.rate, name_of(done.unit), each.error);
    if (!is_ours) std::printf("  ratio %.2f", done.results.front().rate / each.rate);
    std::puts(is_ours && !done.is_right ? "  WRONG" : "");
  }
  std::fflush(stdout);
}

std::vector<std::unique_ptr<peer>> make_peers([[maybe_unused]] const context& where) {
  std::vector<std::unique_ptr<peer>> made;
#ifdef KILN_WITH_CUBLAS
  made.push_back(make_cublas(where));
#endif
#ifdef KILN_WITH_OPENBLAS
  made.push_back(make_openblas(where));
#endif
#ifdef KILN_WITH_CLBLAST
  made.push_back(make_clblast(where));
#endif
#ifdef KILN_WITH_VIENNACL
  made.push_back(make_viennacl(where));
#endif
  std::erase(made, nullptr);
  return made;
}

}  // namespace

bool add_to_compare(int place, suite trials) { return suites().emplace(place, trials).second; }

void run_compare(session& bench) {
  for (const auto& [place, trials] : suites()) trials(bench);
}

session::session(settings chosen)
    : where(chosen.device.empty() ? default_context() : context(device::find(chosen.device))),
      peers(make_peers(where)),
      settings_(std::move(chosen)) {
  const std::vector<std::string>& named = settings_.peers;
  for (const std::string& name : named) {
    if (name != "none" && find(name) == nullptr) throw error(name + " is not a peer for this device in this build");
  }
  std::erase_if(peers, [&named](const auto& each) {
    return !named.empty() && std::count(named.begin(), named.end(), each->name()) == 0;
  });
  if (!settings_.json) {
    std::printf("device: %s, driver %s\nA ratio above 1 means that Kiln is the faster.\n",
                where.device().name().c_str(), where.device().driver_version().c_str());
  }
  for (const auto& each : peers) note_peer(each->version());
}

void session::note_peer(const std::string& version) {
  if (std::count(versions_.begin(), versions_.end(), version) != 0) return;
  versions_.push_back(version);
  if (!settings_.json) std::printf("peer: %s\n", version.c_str());
}

bool session::wants(const std::string& work) const {
  const auto is_in_work = [&work](const std::string& part) { return work.find(part) != std::string::npos; };
  return settings_.only.empty() || std::any_of(settings_.only.begin(), settings_.only.end(), is_in_work);
}

std::int64_t session::size(std::int64_t on_gpu, std::int64_t on_cpu) const {
  return settings_.small ? std::min<std::int64_t>(on_cpu, 160) : where.device().is_gpu() ? on_gpu : on_cpu;
}

peer* session::find(const std::string& name) const {
  const auto found =
      std::find_if(peers.begin(), peers.end(), [&name](const auto& each) { return each->name() == name; });
  return found == peers.end() ? nullptr : found->get();
}

contender session::ours(action run, std::function<double()> error, std::string name) const {
  return {std::move(name), std::move(run), [this] { where.finish(); }, std::move(error)};
}

void session::run(const trial& work) {
  std::vector<const contender*> able;
  std::vector<long> calls;
  for (const contender& each : work.contenders) {
    if (!each.run) continue;
    able.push_back(&each);
    seconds_for(each, 1);  // builds the kernels
    double once = seconds_for(each, 1);
    if (once < settings_.batch_seconds / 100) once = seconds_for(each, 20);
    calls.push_back(std::lround(std::ceil(settings_.batch_seconds / once)));
  }

  std::vector<std::array<double, 5>> times(able.size());
  for (std::size_t batch = 0; batch < 5; ++batch) {
    for (std::size_t n = 0; n < able.size(); ++n) {
      times[n][batch] = seconds_for(*able[n], calls[n]);
      // These libraries' threads spin for a while after a call, on the cores that the next contender needs.
      if ((able[n]->name == "OpenBLAS" || able[n]->name == "Eigen") && !settings_.small)
        std::this_thread::sleep_for(std::chrono::milliseconds(130));
    }
  }

  row done{work.work, work.unit, false, {}, work.group};
  for (std::size_t n = 0; n < able.size(); ++n) {
    std::sort(times[n].begin(), times[n].end());
    const double amount = able[n]->amount != 0 ? able[n]->amount : work.amount;
    done.results.push_back({able[n]->name, times[n][2],
                            amount / times[n][2] / (work.unit == measure::calls ? 1e3 : 1e9), able[n]->error()});
  }
  for (const contender& each : work.contenders) {
    if (each.seconds != 0) done.results.push_back({each.name, each.seconds, 1e-3 / each.seconds, each.error()});
  }
  done.is_right = done.results.front().error <= work.tolerance;
  if (!settings_.json) print(done);
  rows_.push_back(std::move(done));
}

bool session::report(bool with_means) const {
  if (rows_.empty()) throw error("--only matches no work");
  using json = nlohmann::ordered_json;
  json all{{"device", where.device().name()},
           {"driver", where.device().driver_version()},
           {"peers", versions_},
           {"rows", json::array()}};
  std::map<std::string, std::vector<double>> ratios;
  for (const row& done : rows_) {
    json results = json::array();
    for (const result& each : done.results) {
      const double ratio = done.results.front().rate / each.rate;
      results.push_back({{"name", each.name},
                         {"seconds", each.seconds},
                         {"rate", each.rate},
                         {"error", each.error},
                         {"ratio", ratio}});
      if (&each != &done.results.front())
        ratios[done.group.empty() ? each.name : each.name + " in " + done.group].push_back(ratio);
    }
    all["rows"].push_back(
        {{"work", done.work}, {"unit", name_of(done.unit)}, {"right", done.is_right}, {"results", results}});
  }
  for (const auto& [name, each] : with_means ? ratios : decltype(ratios){}) {
    double logs = 0;
    for (const double ratio : each) logs += std::log(ratio);
    const double mean = std::exp(logs / static_cast<double>(each.size()));
    const double least = *std::min_element(each.begin(), each.end());
    const auto slow = std::count_if(each.begin(), each.end(), [](double ratio) { return ratio < 0.8; });
    all["means"][name] = {{"geometric_mean", mean}, {"least", least}, {"below_0.8", slow}};
    if (!settings_.json) {
      std::printf("against %s: geometric mean %.2f, least %.2f, %td of %zu below 0.8\n", name.c_str(), mean, least,
                  slow, each.size());
    }
  }
  if (settings_.json) std::puts(all.dump(1).c_str());
  return std::all_of(rows_.begin(), rows_.end(), [](const row& done) { return done.is_right; });
}

}  // namespace kiln::bench

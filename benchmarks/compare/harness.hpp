#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <kiln/context/context.hpp>

#include "peer.hpp"

namespace kiln::bench {

struct contender {
  std::string name;
  action run;
  action wait;
  /// The relative error of what `run` computes. It is asked for after the timing, and may run again from fresh inputs.
  std::function<double()> error;
  action prepare = {};  ///< if set, it comes before each timed batch
  double amount = 0;    ///< if set, it replaces the trial's
  double seconds = 0;   ///< if set, it was timed elsewhere, and has no `run`
};

enum class measure : std::uint8_t { flops, bytes, calls };

/// One piece of work, done by Kiln, which comes first, and by its peers.
struct trial {
  std::string work;
  measure unit;
  double amount;
  double tolerance;  ///< of Kiln's error
  std::vector<contender> contenders;
  std::string group{};  ///< the means are taken over each
};

struct result {
  std::string name;
  double seconds;
  double rate;
  double error;
};

struct row {
  std::string work;
  measure unit;
  bool is_right;
  std::vector<result> results;
  std::string group;
};

struct settings {
  std::string device;
  std::vector<std::string> only;
  std::vector<std::string> peers;
  bool small = false;
  bool json = false;
  double batch_seconds = 0.03;
  std::uint64_t seed = 1;  ///< of random shapes
  int count = 120;
  std::string python = "python3";
};

/// Times trials, and reports them.
class session {
 public:
  explicit session(settings chosen);

  /// Whether the user asked for this work. Ask before making its data.
  bool wants(const std::string& work) const;

  /// The size for this kind of device, or a token one under --small.
  std::int64_t size(std::int64_t on_gpu, std::int64_t on_cpu) const;

  /// Null if that peer is not in this run.
  peer* find(const std::string& name) const;

  /// A contender that waits for Kiln's context.
  contender ours(action run, std::function<double()> error, std::string name = "Kiln") const;

  /// The contenders take turns, and each one's time is the median of five batches.
  void run(const trial& work);

  /// Returns whether all of Kiln's results were right.
  bool report(bool with_means) const;

  /// Names a library that is timed elsewhere.
  void note_peer(const std::string& version);

  const settings& chosen() const { return settings_; }

  context where;
  std::vector<std::unique_ptr<peer>> peers;

 private:
  settings settings_;
  std::vector<row> rows_;
  std::vector<std::string> versions_;
};

using suite = void (*)(session&);

/// Adds a suite to `kiln-bench compare`, where suites run in order of `place`. It is for a file-scope initialiser.
bool add_to_compare(int place, suite trials);
void run_compare(session& bench);
void run_deepbench(session& bench);
void run_shapes(session& bench);
void run_sparse(session& bench);
void run_everyday(session& bench);

}  // namespace kiln::bench

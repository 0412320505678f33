#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/ir/rewriting.hpp>
#include <kiln/runtime/plan_cache.hpp>
#include <kiln/runtime/scratch_pool.hpp>
#include <kiln/runtime/staging.hpp>
#include <kiln/types/accuracy.hpp>
#include <kiln/types/explanation.hpp>

namespace kiln::runtime {

struct storage;

/// Everything behind a context. Its arrays share it, so it lasts as long as any of them.
class engine {
 public:
  struct built_primitive {
    const ir::primitive* declared;
    ir::element_type type;
    std::int64_t variant;
    std::shared_ptr<const built_step> kernels;
  };

  KILN_COLD explicit engine(opencl::queue opened)
      : commands(std::move(opened)),
        programs(commands),
        pool(commands),
        chooser(commands, programs),
        products(chooser),
        plans(commands.device),
        staging(commands) {}

  /// To be held for any use of the members below, and of the storage of the engine's arrays.
  std::unique_lock<std::mutex> lock() {
    // After a fork the mutex may belong to a thread that no longer exists.
    if (!opencl::drivers_usable()) refuse_unusable_drivers();
    return std::unique_lock(mutex_);
  }

  /// Call when the profiles have changed.
  KILN_COLD void forget_kernels() {
    plans.clear();
    products.clear();
    primitives.clear();
  }

  /// Makes room after the device ran out of memory.
  KILN_COLD void release_memory() {
    log({"out of device memory: releasing the scratch pool and trying again"});
    pool.release();
    commands.queue.finish();
  }

  /// Runs `action`, which must do nothing if it throws, and once more after `release_memory` if that may help.
  template <class Action>
  void with_room(const Action& action) {
    try {
      return action();
    } catch (const device_error& failure) {
      if (!opencl::is_out_of_memory(failure.code())) throw;
    }
    release_memory();
    action();
  }

  device_queue commands;
  program_cache programs;
  scratch_pool pool;
  kernel_chooser chooser;
  product_chooser products;
  ir::rewriter rewriter;
  plan_cache plans;
  detail::list<built_primitive> primitives;
  runtime::staging staging;
  detail::list<storage*> mapped;  ///< those whose buffers are mapped to the host
  accuracy mode = accuracy::standard;
  detail::list<explanation*> traces;  ///< each lists the statements that run
  bool prints_trace = variable("KILN_TRACE") == "1";

  /// The operands and temporaries of the statement in hand, kept so that a warm one allocates nothing.
  detail::list<ir::operand> arrays;

 private:
  std::mutex mutex_;
};

}  // namespace kiln::runtime

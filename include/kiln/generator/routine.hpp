#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/detail/rounding.hpp>
#include <kiln/ir/node.hpp>

namespace kiln::generator {

/// Where the value of one kernel argument comes from.
struct argument {
  enum class source : std::uint8_t {
    buffer,         ///< of array `index`
    offset,         ///< of its first element, in real numbers
    stride,         ///< its row stride if `by_row`, plus its column stride if `by_col`
    batch_stride,   ///< from one of its matrices to the next
    parameter,      ///< host scalar `index`
    extent,         ///< the size with id `index`
    last_member,    ///< of those members of a batch that this launch takes
    scratch,        ///< the buffer in slot `index`; null if the schedule reserved none
    scratch_bytes,  ///< how much of that each member of a batch has
    image,          ///< the scratch image in slot `index`
    size,           ///< entry `index` of the sizes that the schedule gives this launch
    status,         ///< the context's status word
    formula,        ///< the id of the step's formula there
    statement,      ///< the number of the statement in its context
  };
  source from;
  std::size_t index;
  bool by_row = false;
  bool by_col = false;
};

struct kernel {
  std::string name;
  std::string kind;  ///< for people
  int group_size = 1;
  detail::list<argument> arguments;
};

/// The sizes of one run of a step, and the room that it has.
struct problem {
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t depth;
  std::int64_t batches;
  std::int64_t compute_units;
  std::int64_t scratch_limit;  ///< in bytes; a schedule exceeds it only where it cannot work in less
  std::int64_t max_image_width;
  std::int64_t max_image_height;
  bool insists_on_parts = false;  ///< a trial wants the kernels that join several groups' results, however small it is

  // The arguments of a primitive, by their positions.
  const ir::operand* arrays = nullptr;
  const ir::parameter* numbers = nullptr;
  std::int64_t splits = 0;  ///< the parts of a product's depth, where a model has chosen them

  std::int64_t integer(std::size_t position) const { return ir::value_in<std::int64_t>(numbers[position]); }
};

/// What one group of a product takes in one step.
struct tile_shape {
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t depth;
};

enum class scratch_slot : std::uint8_t { totals, split_sums, workspace };
inline constexpr std::size_t scratch_slots = 3;
inline constexpr std::size_t image_slots = 2;

/// In pixels, each of one float or four.
struct image_shape {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t channels = 0;

  std::int64_t bytes() const { return 4 * width * height * channels; }
};

/// Takes a routine's launches: the runtime enqueues them, and `explain` lists them. All scratch is reserved first.
class launcher {
 public:
  virtual void reserve(scratch_slot slot, std::int64_t bytes) = 0;
  /// The image may be wider and higher than asked.
  virtual void reserve_image(std::size_t slot, image_shape least) = 0;
  virtual void launch(std::size_t kernel, std::int64_t groups, std::initializer_list<std::int64_t> sizes) = 0;

 protected:
  ~launcher() = default;
};

/// Learns whether a schedule leaves partial results for a later kernel to join.
class parts_detector final : public launcher {
 public:
  void reserve(scratch_slot slot, std::int64_t /*bytes*/) override {
    has_parts = has_parts || slot != scratch_slot::workspace;
  }
  void reserve_image(std::size_t /*slot*/, image_shape /*least*/) override {}
  void launch(std::size_t /*kernel*/, std::int64_t /*groups*/, std::initializer_list<std::int64_t> /*sizes*/) override {
  }

  bool has_parts = false;
};

/// The kernels for one step and one profile. Sizes are never part of the source.
class routine {
 public:
  virtual ~routine() = default;

  /// Runs for every statement, so it builds no string and allocates nothing. Unless it is a product's, it is for one
  /// member of a batch.
  virtual void schedule(const problem& sizes, launcher& out) const = 0;

  bool works_in_parts(const problem& sizes) const {
    parts_detector detector;
    schedule(sizes, detector);
    return detector.has_parts;
  }

  std::string source;
  detail::list<kernel> kernels;
  std::size_t local_memory_bytes = 0;
  std::int64_t group_elements = 1;  ///< of a vector, the most that one group may be left to reduce alone
  std::int64_t group_members = 1;   ///< of a batch, how many share a group; several can have no scratch
  bool needs_doubles = false;
  bool reports_faults = false;
  bool needs_all_registers = false;        ///< whatever limit the profile has for plainer work
  bool hides_hopper_instructions = false;  ///< some inline PTX is in comments, which the build must uncover
};

using detail::divide_up;
using detail::round_up;

/// The logarithm of the smallest power of two that reaches `wanted` or `limit`.
constexpr std::int64_t bits_for(std::int64_t wanted, std::int64_t limit) {
  std::int64_t bits = 0;
  while ((std::int64_t{1} << bits) < wanted && (std::int64_t{1} << bits) < limit) ++bits;
  return bits;
}

}  // namespace kiln::generator

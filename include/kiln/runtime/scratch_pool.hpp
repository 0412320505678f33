#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <kiln/detail/list.hpp>
#include <kiln/generator/routine.hpp>
#include <kiln/runtime/device_queue.hpp>

namespace kiln::runtime {

/// Buffers and images that statements borrow, and spare buffers for new arrays. The queue is in order, so one can be
/// lent again as soon as its last kernel is enqueued, and OpenCL keeps a released one until that kernel is done.
class scratch_pool {
 public:
  /// Temporaries are held for a whole statement, and a routine's scratch for one step.
  enum class loan : std::uint8_t { none, step, statement };

  KILN_COLD explicit scratch_pool(device_queue& target)
      : limit(static_cast<std::int64_t>(
            std::min<std::uint64_t>(target.device.memory_bytes / 8, std::uint64_t{4} << 30U))),
        commands_(target) {}

  cl_mem borrow(std::int64_t bytes, loan term) {
    entry* best = nullptr;
    for (entry& each : buffers_) {
      if (each.term == loan::none && each.bytes >= bytes && (best == nullptr || each.bytes < best->bytes)) best = &each;
    }
    if (best == nullptr) {
      trim(limit - bytes);
      buffers_.push_back({commands_.create_buffer(bytes), bytes, term});
      best = &buffers_.back();
    }
    best->term = term;
    best->last_use = ++uses_;
    return best->memory.get();
  }

  /// Removes a buffer from the pool, for longer than a statement. Its size goes to `held`.
  opencl::buffer take(std::int64_t bytes, std::int64_t& held) {
    cl_mem lent = borrow(bytes, loan::statement);
    entry* place = buffers_.begin();
    while (place->memory.get() != lent) ++place;
    opencl::buffer taken = std::move(place->memory);
    held = place->bytes;
    buffers_.erase(place);
    return taken;
  }

  void give(opencl::buffer taken, std::int64_t bytes) {
    buffers_.push_back({std::move(taken), bytes, loan::none, ++uses_});
    trim(limit);
  }

  /// A buffer for a new array: one that another has left, if it is at most an eighth too large. Its size goes to
  /// `held`.
  opencl::buffer for_array(std::int64_t bytes, std::int64_t& held) {
    for (std::size_t n = spares_.size(); n-- > 0;) {
      if (spares_[n].bytes < bytes || spares_[n].bytes > bytes + bytes / 8) continue;
      opencl::buffer taken = std::move(spares_[n].memory);
      spare_bytes_ -= held = spares_[n].bytes;
      for (; n + 1 < spares_.size(); ++n) spares_[n] = std::move(spares_[n + 1]);
      spares_.pop_back();
      return taken;
    }
    // Where sizes keep changing, spares would otherwise fill the whole limit, to no use.
    for (std::int64_t dropped = 0; spare_bytes_ > limit / 16 && dropped < bytes;) dropped += drop_oldest_spare();
    // Such a buffer maps without a copy.
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (commands_.device.shares_host_memory ? CL_MEM_ALLOC_HOST_PTR : 0);
    opencl::buffer made = commands_.create_buffer(bytes, flags);
    held = bytes;
    return made;
  }

  void keep_spare(opencl::buffer left, std::int64_t bytes) {
    if (bytes > limit) return;
    spares_.resize(spares_.size() + 1);
    spares_.back() = {std::move(left), bytes, loan::none, ++uses_};
    spare_bytes_ += bytes;
    if (spares_.size() > most_spares) drop_oldest_spare();
    if (held_bytes() > limit) trim(limit);
  }

  KILN_COLD cl_mem borrow_image(std::size_t slot, generator::image_shape least) {
    image& held = images_[slot];
    if (held.shape.width < least.width || held.shape.height < least.height || held.shape.channels != least.channels) {
      held = {};
      ++commands_.counts.buffers;
      held = {
          commands_.queue.create_image(static_cast<std::size_t>(least.width), static_cast<std::size_t>(least.height),
                                       least.channels == 1 ? CL_R : CL_RGBA),
          least};
    }
    return held.memory.get();
  }

  /// Ends the loans that last `term` or less.
  void take_back(loan term) {
    for (entry& each : buffers_) {
      if (each.term <= term) each.term = loan::none;
    }
    if (term == loan::statement && (held_bytes() > limit || buffers_.size() > most_buffers)) release(limit);
  }

  /// Releases what is not on loan until at most `room` bytes are held. No step may be under way.
  KILN_COLD void release(std::int64_t room = 0) {
    trim(room);
    if (held_bytes() > room) images_ = {};
  }

  std::int64_t held_bytes() const {
    std::int64_t bytes = spare_bytes_;
    for (const entry& each : buffers_) bytes += each.bytes;
    for (const image& each : images_) bytes += each.shape.bytes();
    return bytes;
  }

  std::int64_t limit;

  static constexpr std::size_t most_buffers = 64;
  static constexpr std::size_t most_spares = 256;

 private:
  struct entry {
    opencl::buffer memory;
    std::int64_t bytes;
    loan term;
    std::uint64_t last_use = 0;
  };

  struct image {
    opencl::buffer memory;
    generator::image_shape shape;
  };

  KILN_COLD std::int64_t drop_oldest_spare() {
    const std::int64_t bytes = spares_.front().bytes;
    spare_bytes_ -= bytes;
    spares_.erase(spares_.begin());
    return bytes;
  }

  /// What was used longest ago goes first, so that one job's scratch cannot keep the next job's arrays out.
  KILN_COLD void trim(std::int64_t room) {
    while (held_bytes() > room || buffers_.size() > most_buffers) {
      entry* oldest = nullptr;
      for (entry& each : buffers_) {
        if (each.term == loan::none && (oldest == nullptr || each.last_use < oldest->last_use)) oldest = &each;
      }
      if (held_bytes() > room && !spares_.empty() &&
          (oldest == nullptr || spares_.front().last_use < oldest->last_use)) {
        drop_oldest_spare();
      } else if (oldest != nullptr) {
        buffers_.erase(oldest);
      } else {
        return;
      }
    }
  }

  device_queue& commands_;
  detail::list<entry> buffers_;
  detail::list<entry> spares_;  ///< of arrays that are gone
  std::int64_t spare_bytes_ = 0;
  std::uint64_t uses_ = 0;
  std::array<image, generator::image_slots> images_;
};

}  // namespace kiln::runtime

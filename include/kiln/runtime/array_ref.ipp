#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <memory>
#include <string>

#include <kiln/runtime/array_ref.hpp>
#include <kiln/runtime/wraps.hpp>

namespace kiln::runtime {

KILN_DECL storage::~storage() {
  if (opencl::drivers == opencl::driver_state::forked) return;
  try {
    const auto lock = owner->lock();
    if (mapped != nullptr) {
      owner->mapped.remove(this);
      owner->commands.queue.try_unmap(buffer.get(), mapped);
      return;
    }
    if (pooled_bytes != 0 && is_scratch) owner->pool.give(std::move(buffer), pooled_bytes);
    if (pooled_bytes != 0 && !is_scratch) owner->pool.keep_spare(std::move(buffer), pooled_bytes);
    if (host == nullptr) return;
    wrap_registry::instance().retire(*this);
  } catch (const std::exception& failure) {
    // A failure of the device was left for the next wait. This is the exit of the process, when none will come.
    if (host != nullptr) wrap_registry::instance().remove(*this);
    if (written) log({"results may not have reached wrapped memory: ", failure.what()});
  }
}

inline std::size_t bytes_in(const array_ref& run) {
  return static_cast<std::size_t>(run.at.size() * run.at.element_bytes());
}

inline void require_host_access(bool is_allowed) {
  if (!is_allowed) {
    throw device_error(
        "the CL_MEM_HOST_ flags of an adopted buffer forbid this transfer or map; go through an array of Kiln's own");
  }
}

inline opencl::location location_of(const array_ref& part) {
  require_unmapped(*part.memory);
  return {part.memory->buffer.get(), static_cast<std::size_t>(part.memory->offset + part.at.offset)};
}

KILN_DECL array_ref placeholder(const std::shared_ptr<engine>& owner, const array_shape& shape) {
  const std::int64_t length = shape.by_rows ? shape.cols : shape.rows;
  const std::int64_t lines = shape.by_rows ? shape.rows : shape.cols;
  const std::int64_t leading = shape.leading == -1 ? length : shape.leading;
  const auto element_bytes = static_cast<std::int64_t>(ir::size_of(shape.type));
  const auto refuse = [&shape](const std::string& cause) {
    throw shape_error(concat({"an array of ", shape.rows, "x", shape.cols, " ", cause}));
  };
  if (shape.rows < 0 || shape.cols < 0) refuse("has a negative size");
  if (leading < length) refuse(concat({"cannot have a leading dimension of ", leading}));
  if (length != 0 && lines > INT64_MAX / element_bytes / leading) refuse("is too large: its size in bytes overflows");

  array_ref made{std::make_shared<storage>(owner)};
  storage& memory = *made.memory;
  made.at = {&memory, 0,          shape.rows, shape.cols, shape.by_rows ? leading : 1, shape.by_rows ? 1 : leading,
             0,       shape.type, 0,          1};
  if (length == 0 || lines == 0) return made;
  memory.lines = lines;
  memory.line_bytes = length * element_bytes;
  memory.line_gap = leading * element_bytes;
  memory.bytes = (lines - 1) * memory.line_gap + memory.line_bytes;
  return made;
}

KILN_DECL array_ref allocate(const std::shared_ptr<engine>& owner, const array_shape& shape) {
  array_ref made = placeholder(owner, shape);
  storage& memory = *made.memory;
  if (memory.bytes == 0) return made;
  const auto lock = owner->lock();
  // All single values take one size.
  const std::int64_t bytes = std::max<std::int64_t>(memory.bytes, 16);
  owner->with_room([&] { memory.buffer = owner->pool.for_array(bytes, memory.pooled_bytes); });
  return made;
}

KILN_DECL array_ref borrow(const std::shared_ptr<engine>& owner, const array_shape& shape) {
  array_ref made = placeholder(owner, shape);
  storage& memory = *made.memory;
  if (memory.bytes == 0) return made;
  const auto lock = owner->lock();
  memory.is_scratch = true;
  owner->with_room([&] { memory.buffer = owner->pool.take(memory.bytes, memory.pooled_bytes); });
  return made;
}

KILN_DECL array_ref wrap(const std::shared_ptr<engine>& owner, void* host, const array_shape& shape, bool read_only,
                         handover rule) {
  array_ref made = placeholder(owner, shape);
  storage& memory = *made.memory;
  if (memory.bytes == 0) return made;
  const std::size_t alignment = ir::size_of(ir::real_type(shape.type));
  if (host == nullptr) throw error("wrap was given a null pointer");
  if (reinterpret_cast<std::uintptr_t>(host) % alignment != 0)
    throw error("wrap was given a pointer that is misaligned for its type");
  memory.alignment = static_cast<std::int64_t>(alignment);
  memory.read_only = read_only;
  memory.is_coherent = rule == handover::coherent;
  const auto lock = owner->lock();
  wrap_registry::instance().add(memory, static_cast<char*>(host));
  return made;
}

KILN_DECL array_ref adopt(const std::shared_ptr<engine>& owner, cl_mem buffer, std::int64_t first,
                          const array_shape& shape) {
  array_ref made = placeholder(owner, shape);
  storage& memory = *made.memory;
  if (memory.bytes == 0) return made;
  const auto lock = owner->lock();
  opencl::foreign_buffer foreign(buffer);
  if (foreign.context != owner->commands.queue.context()) {
    throw device_error(
        "the buffer belongs to another cl_context; make a kiln::context from a queue of that one, and pass it");
  }
  if ((foreign.flags & CL_MEM_WRITE_ONLY) != 0) throw device_error("a CL_MEM_WRITE_ONLY buffer cannot be adopted");
  const std::int64_t room = static_cast<std::int64_t>(foreign.bytes) - memory.bytes;
  if (first < 0 || room < 0 || first > room / made.at.element_bytes()) {
    throw shape_error(concat({"an array of ", shape.rows, "x", shape.cols, " from element ", first,
                              " does not fit a buffer of ", foreign.bytes, " bytes"}));
  }
  memory.buffer = std::move(foreign.root);
  memory.is_foreign = true;
  memory.offset = static_cast<std::int64_t>(foreign.offset) + first * made.at.element_bytes();
  memory.read_only = (foreign.flags & CL_MEM_READ_ONLY) != 0;
  memory.host_may_read = (foreign.flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0;
  memory.host_may_write = (foreign.flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY)) == 0;
  memory.unknown_alignment = (foreign.flags & CL_MEM_USE_HOST_PTR) != 0;
  return made;
}

KILN_DECL const std::shared_ptr<engine>& owner_of(const storage& memory) { return memory.owner; }

KILN_DECL void require_usable(const array_ref& part, const array_ref& destination) {
  if (part.memory == nullptr || destination.memory == nullptr) return;
  if (part.memory->owner != destination.memory->owner) refuse_mixed_contexts();
  const auto lock = part.memory->owner->lock();
  require_unmapped(*part.memory);
}

KILN_DECL bool same_elements(const ir::operand& a, const ir::operand& b) { return absolute(a) == absolute(b); }

KILN_DECL bool may_overlap(const array_ref& a, const array_ref& b) {
  return ir::may_overlap(absolute(a.at), absolute(b.at));
}

KILN_DECL cl_mem expose(const array_ref& whole) {
  if (whole.memory == nullptr) return nullptr;
  const auto lock = whole.memory->owner->lock();
  whole.memory->is_foreign = true;
  whole.memory->pooled_bytes = 0;
  return location_of(whole).memory;
}

KILN_DECL void zero(const array_ref& whole) {
  const std::size_t bytes = bytes_in(whole);
  if (bytes == 0) return;
  engine& owner = *whole.memory->owner;
  const auto lock = owner.lock();
  const opencl::location start = location_of(whole);
  note_write(*whole.memory);
  if (owner.commands.device.version < 12) {
    const std::string zeros(std::min<std::size_t>(bytes, 1 << 22), '\0');
    for (std::size_t done = 0; done < bytes; done += zeros.size()) {
      owner.commands.queue.write({start.memory, done}, zeros.data(), std::min(zeros.size(), bytes - done));
    }
    return;
  }
  // Some drivers store one pattern at a time, so it is as long as the size allows.
  const std::array<char, 16> pattern{};
  owner.with_room(
      [&] { owner.commands.queue.fill(start, pattern.data(), std::min(bytes & (~bytes + 1), pattern.size()), bytes); });
}

KILN_DECL void copy(const array_ref& whole, const array_ref& fresh) {
  if (bytes_in(whole) == 0) return;
  engine& owner = *whole.memory->owner;
  const auto lock = owner.lock();
  note_write(*fresh.memory);
  owner.with_room([&] { owner.commands.queue.copy(location_of(whole), location_of(fresh), bytes_in(whole)); });
}

/// One of `from` and `to` is null.
inline void transfer(const array_ref& run, const void* from, void* to) {
  const std::size_t bytes = bytes_in(run);
  if (bytes == 0) return;
  storage& memory = *run.memory;
  engine& owner = *memory.owner;
  const auto lock = owner.lock();
  const opencl::location place = location_of(run);
  if (from != nullptr && memory.read_only) refuse_read_only();
  require_host_access(from != nullptr ? memory.host_may_write : memory.host_may_read);
  if (from != nullptr) note_write(memory);
  if (memory.host != nullptr) {
    wrap_registry::instance().give_to_host(memory);
    char* const wrapped = memory.host + run.at.offset;
    std::memmove(from != nullptr ? wrapped : to, from != nullptr ? from : wrapped, bytes);
    return owner.commands.raise_deferred();
  }
  ++owner.commands.counts.transfers;
  ++owner.commands.counts.waits;
  owner.with_room([&] {
    if (owner.staging.pays_for(bytes))
      return from != nullptr ? owner.staging.upload(place, from, bytes) : owner.staging.download(place, to, bytes);
    return from != nullptr ? owner.commands.queue.write(place, from, bytes)
                           : owner.commands.queue.read(place, to, bytes);
  });
  owner.commands.raise_deferred();
}

KILN_DECL void upload(const array_ref& run, const void* host) { transfer(run, host, nullptr); }
KILN_DECL void download(const array_ref& run, void* host) { transfer(run, nullptr, host); }

KILN_DECL void sync(const array_ref& part) {
  if (part.memory == nullptr) return;
  engine& owner = *part.memory->owner;
  const auto lock = owner.lock();
  if (part.memory->host != nullptr) {
    wrap_registry::instance().give_to_host(*part.memory);
  } else {
    ++owner.commands.counts.waits;
    owner.commands.queue.finish();
  }
  owner.commands.raise_deferred();
}

KILN_DECL void* map(const array_ref& part) {
  if (part.at.size() == 0) return nullptr;
  storage& memory = *part.memory;
  engine& owner = *memory.owner;
  const auto lock = owner.lock();
  owner.commands.raise_deferred();
  if (memory.host != nullptr) {
    wrap_registry::instance().give_to_host(memory);
  } else if (memory.mapped == nullptr) {
    require_host_access(memory.host_may_read && memory.host_may_write);
    for (const storage* const other : owner.mapped) {
      const bool overlaps = other->buffer.get() == memory.buffer.get() &&
                            other->offset < memory.offset + memory.bytes &&
                            memory.offset < other->offset + other->bytes;
      if (overlaps) throw device_error("another array over the same bytes of an adopted buffer is mapped already");
    }
    ++owner.commands.counts.waits;
    const opencl::location start{memory.buffer.get(), static_cast<std::size_t>(memory.offset)};
    owner.with_room([&] {
      memory.mapped = static_cast<char*>(
          owner.commands.queue.map(start, static_cast<std::size_t>(memory.bytes), CL_MAP_READ | CL_MAP_WRITE));
    });
    owner.mapped.push_back(&memory);
  }
  ++memory.maps;
  return (memory.host != nullptr ? memory.host : memory.mapped) + part.at.offset;
}

KILN_DECL void unmap(const array_ref& part, bool was_writable) noexcept {
  if (part.memory == nullptr || part.at.size() == 0) return;
  try {
    const auto lock = part.memory->owner->lock();
    if (was_writable) note_write(*part.memory);
    if (--part.memory->maps == 0) finish_unmapping(*part.memory);
  } catch (const error& failure) {
    log({"an unmap is put off until the array's next use: ", failure.what()});
  }
}

KILN_DECL std::uint64_t last_write(const array_ref& part) {
  if (part.at.size() == 0) return 0;
  const storage& memory = *part.memory;
  const auto lock = memory.owner->lock();
  if (memory.host != nullptr) return wrap_registry::instance().last_write(memory);
  return memory.is_foreign ? std::max(memory.last_write, write_clock::latest_of_foreign.load()) : memory.last_write;
}

KILN_DECL keep_on_device::keep_on_device(const array_ref& part) {
  if (part.memory == nullptr || !part.memory->is_coherent) return;
  const auto lock = part.memory->owner->lock();
  wrap_ = part.memory;
  ++wrap_->holds;
  exceptions_ = std::uncaught_exceptions();
}

KILN_DECL keep_on_device::~keep_on_device() noexcept(false) {  // NOLINT(bugprone-exception-escape)
  if (wrap_ == nullptr || !opencl::drivers_usable()) return;
  const auto lock = wrap_->owner->lock();
  --wrap_->holds;
  wrap_registry::instance().end_statement(*wrap_);
  if (wrap_->region == nullptr && std::uncaught_exceptions() == exceptions_) wrap_->owner->commands.raise_deferred();
}

KILN_DECL moment now() { return {write_clock::latest.load(std::memory_order_relaxed), &write_clock::latest_of_thread}; }

KILN_DECL bool has_writes_since(const moment& then) {
  return then.thread != &write_clock::latest_of_thread || write_clock::latest_of_thread > then.time;
}

}  // namespace kiln::runtime

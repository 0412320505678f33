#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include <kiln/runtime/engine.hpp>
#include <kiln/runtime/write_clock.hpp>

namespace kiln::runtime {

/// A buffer over the caller's memory. It covers every wrap that overlaps another, because OpenCL leaves two buffers
/// over the same bytes undefined.
struct host_region {
  opencl::buffer buffer;
  char* begin = nullptr;
  char* end = nullptr;
  bool is_coherent = false;  ///< one of its wraps is
};

/// The memory behind a container and its views: a buffer of Kiln's, an adopted one, or wrapped host memory.
struct storage {
  explicit storage(std::shared_ptr<engine> its_engine) : owner(std::move(its_engine)) {}
  storage(const storage&) = delete;
  storage& operator=(const storage&) = delete;
  KILN_DECL ~storage();

  std::shared_ptr<engine> owner;
  opencl::buffer buffer;    ///< null if empty or wrapped
  std::int64_t offset = 0;  ///< of an adopted sub-buffer, in its parent
  std::int64_t bytes = 0;
  bool read_only = false;
  bool host_may_read = true;  ///< an adopted buffer's flags may forbid these two
  bool host_may_write = true;
  bool unknown_alignment = false;
  std::int64_t pooled_bytes = 0;  ///< the size of a buffer that goes back to the pool
  bool is_scratch = false;        ///< and there to the scratch, rather than the spares
  bool is_foreign = false;        ///< adopted, or exposed for adoption
  std::uint64_t last_write = 0;   ///< by the write clock

  int maps = 0;  ///< how many host views are alive
  char* mapped = nullptr;

  // Of wrapped memory: `lines` runs of `line_bytes`, each `line_gap` bytes after the start of the last.
  char* host = nullptr;
  std::int64_t lines = 0;
  std::int64_t line_bytes = 0;
  std::int64_t line_gap = 0;
  std::int64_t alignment = 1;
  bool is_coherent = false;
  int holds = 0;                        ///< how many `keep_on_device` objects keep it from the host
  std::shared_ptr<host_region> region;  ///< null while the host has the memory
  bool written = false;                 ///< by the device, since `region` was made
};

[[noreturn]] inline void refuse_mapped() {
  throw device_error(
      "an array is mapped to the host; let the result of map() go out of scope before using it on the device");
}

[[noreturn]] inline void refuse_read_only() { throw device_error("the destination is a CL_MEM_READ_ONLY buffer"); }

inline void note_write(storage& memory) {
  memory.last_write = write_clock::tick();
  if (memory.is_foreign) write_clock::latest_of_foreign = memory.last_write;
}

/// The operand in terms that all aliases of its memory share: a buffer and an offset, or a host address.
inline ir::operand absolute(ir::operand array) {
  if (array.size() == 0) return array;
  const storage& memory = *static_cast<const storage*>(array.memory);
  if (memory.buffer || memory.host != nullptr) array.memory = memory.buffer.get();
  array.offset += memory.offset + static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(memory.host));
  return array;
}

/// Unmaps a buffer that has no host view left. If that fails, its next use tries again, and so reports the failure.
inline void finish_unmapping(storage& memory) {
  if (memory.mapped == nullptr) return;
  memory.owner->commands.queue.unmap(memory.buffer.get(), memory.mapped);
  memory.mapped = nullptr;
  memory.owner->mapped.remove(&memory);
}

/// OpenCL leaves a command undefined while any part of its buffer is mapped, and adopted arrays may share a buffer.
inline void require_unmapped(const storage& memory) {
  if (memory.maps != 0) refuse_mapped();
  const detail::list<storage*>& mapped = memory.owner->mapped;
  for (std::size_t n = mapped.size(); n-- > 0;) {
    if (mapped[n]->buffer.get() != memory.buffer.get()) continue;
    if (mapped[n]->maps != 0) refuse_mapped();
    finish_unmapping(*mapped[n]);
  }
}

}  // namespace kiln::runtime

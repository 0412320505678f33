#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <kiln/generator/primitive.hpp>
#include <kiln/runtime/step_launcher.hpp>

namespace kiln::runtime {

/// One call of a primitive on the device, apart from any context's arrays. It moves data only by transfers, so it
/// builds no other program. A batch repeats the call, and a margin of known values surrounds each member's arrays.
class staged_call {
 public:
  staged_call(device_queue& bench, const ir::primitive& declared, const built_step& built, generator::host_call call,
              std::int64_t batches = 1)
      : bench_(bench),
        pool_(bench),
        built_(built),
        call_(std::move(call)),
        batches_(batches),
        arrays_(call_.size()),
        numbers_(call_.size()) {
    for (std::size_t n = 0; n < call_.size(); ++n) {
      const ir::element_type type = declared.arguments[n].type_for(primitive().type);
      if (declared.arguments[n].role == ir::role::number) {
        ir::encode(call_[n](0), numbers_[n].type = type, numbers_[n].bytes.data());
      } else if (!call_[n].values.empty()) {
        upload(call_[n], type, arrays_[n]);
      }
    }
  }

  /// It does not wait.
  void launch() {
    generator::problem sizes{1, 1, 1, 1, bench_.device.compute_units, pool_.limit, 0, 0};
    sizes.arrays = arrays_.data();
    sizes.numbers = numbers_.data();
    step_launcher launcher(bench_, pool_, built_, {arrays_.data(), numbers_.data(), nullptr}, {0, batches_});
    built_.routine->schedule(sizes, launcher);
    pool_.take_back(scratch_pool::loan::step);
  }

  /// Those of the arrays, for a tuner to restore between launches.
  const detail::list<opencl::buffer>& buffers() const { return buffers_; }

  /// Launches it, and compares every member with the reference.
  bool is_right() {
    launch();
    generator::host_call expected = call_;
    primitive().reference(expected);
    std::vector<generator::host_call> found(static_cast<std::size_t>(batches_), call_);
    for (std::size_t n = 0; n < call_.size(); ++n) {
      if (arrays_[n].memory != nullptr && !download(arrays_[n], n, found)) return false;
    }
    for (const generator::host_call& member : found) {
      if (!primitive().agrees(expected, member)) return false;
    }
    return true;
  }

 private:
  /// In elements. It is odd, so that no kernel can count on more alignment than an element's.
  static constexpr std::int64_t margin = 3;
  static constexpr double margin_value = 7;

  const generator::primitive& primitive() const { return static_cast<const generator::primitive&>(*built_.routine); }

  static std::int64_t place(const ir::operand& at, std::int64_t member, std::int64_t element) {
    return margin + member * at.batch_stride + element % at.rows * at.row_stride + element / at.rows * at.col_stride;
  }

  void upload(const ir::host_array& values, ir::element_type type, ir::operand& at) {
    at = values.by_rows ? ir::transposed(ir::by_columns(nullptr, type, values.cols, values.rows, values.cols))
                        : ir::by_columns(nullptr, type, values.rows, values.cols, values.rows);
    at.offset = margin * at.element_bytes();
    at.batch_stride = at.size() + margin;
    ir::host_array all(margin + batches_ * at.batch_stride, 1);
    all.values.assign(all.values.size(), margin_value);
    for (std::int64_t k = 0; k < batches_ * at.size(); ++k)
      all(place(at, k / at.size(), k % at.size())) = values(k % at.size());
    std::string bytes = all.bytes(type);
    buffers_.push_back(bench_.create_buffer(static_cast<std::int64_t>(bytes.size()),
                                            CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.data()));
    at.memory = buffers_.back().get();
  }

  /// Returns false if a margin has changed.
  bool download(const ir::operand& at, std::size_t argument, std::vector<generator::host_call>& members) const {
    const std::int64_t count = margin + batches_ * at.batch_stride;
    std::string bytes(static_cast<std::size_t>(count * at.element_bytes()), '\0');
    bench_.queue.read({static_cast<cl_mem>(at.memory), 0}, bytes.data(), bytes.size());
    const ir::host_array all(count, 1, at.type, bytes.data());
    for (std::int64_t k = 0; k < batches_ * at.size(); ++k)
      members[static_cast<std::size_t>(k / at.size())][argument](k % at.size()) =
          all(place(at, k / at.size(), k % at.size()));
    for (std::int64_t k = 0; k < (batches_ + 1) * margin; ++k) {
      if (all(k / margin * at.batch_stride + k % margin) != margin_value) return false;
    }
    return true;
  }

  device_queue& bench_;
  scratch_pool pool_;
  const built_step& built_;
  generator::host_call call_;
  std::int64_t batches_;
  std::vector<ir::operand> arrays_;
  std::vector<ir::parameter> numbers_;
  detail::list<opencl::buffer> buffers_;
};

/// Whether a primitive's kernels get all its examples right, for each member of a batch.
inline bool passes_examples(device_queue& bench, const ir::primitive& declared, const built_step& built,
                            std::int64_t batches = 1) {
  if (built.routine->group_members > 1) batches = std::max(batches, built.routine->group_members + 1);
  for (generator::host_call& each : static_cast<const generator::primitive&>(*built.routine).examples()) {
    if (!staged_call(bench, declared, built, std::move(each), batches).is_right()) return false;
  }
  return true;
}

}  // namespace kiln::runtime

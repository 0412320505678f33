#pragma once

// The bodies behind <kiln/core.hpp>, and the one place that tells the compiler which of them to optimise. Most run once
// for each new kernel, beside a driver's compiler that takes a thousand times longer. Optimising those would gain
// nothing, and would triple the time to compile each file that uses Kiln.
//
// A header takes the setting of the place where it is first included, so each part here follows what it needs.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <complex>
#include <filesystem>
#include <memory>
#include <mutex>
#include <numbers>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/detail/rounding.hpp>
#include <kiln/expr/lowering.hpp>
#include <kiln/opencl/handle.hpp>

// With _FORTIFY_SOURCE, which some compilers set unasked, `open` and `fread` compile only in optimised code.
#include <kiln/io/input_file.hpp>
#include <kiln/io/os.hpp>

KILN_UNOPTIMISED
#include <kiln/ir/element_bytes.hpp>
#include <kiln/ir/plan.hpp>
#include <kiln/ir/user_function.ipp>
#include <kiln/opencl/discovery.hpp>
KILN_OPTIMISED

#include <kiln/ir/host_array.hpp>
#include <kiln/ir/rewriting.hpp>
#include <kiln/opencl/queue.hpp>

KILN_UNOPTIMISED
#include <kiln/profiles/parameter_reader.hpp>
#include <kiln/runtime/device_choice.hpp>
#include <kiln/runtime/process.hpp>
#include <kiln/runtime/status_word.hpp>
#include <kiln/types/explanation.ipp>
KILN_OPTIMISED

#include <kiln/generator/product_model.hpp>
#include <kiln/generator/variant.hpp>
#include <kiln/planner/form.hpp>
#include <kiln/runtime/step_launcher.hpp>

KILN_UNOPTIMISED
#include <kiln/planner/planner.hpp>
#include <kiln/runtime/staging.hpp>
#include <kiln/runtime/step_choice.hpp>
#include <kiln/runtime/step_lister.hpp>
KILN_OPTIMISED

#include <kiln/runtime/storage.hpp>

KILN_UNOPTIMISED
#include <kiln/context/context.ipp>
#include <kiln/context/device.ipp>
#include <kiln/context/traced.ipp>
#include <kiln/runtime/wraps.hpp>
KILN_OPTIMISED

#include <kiln/arrays/parts.ipp>
#include <kiln/expr/lowering.ipp>
#include <kiln/ir/builder.ipp>
#include <kiln/ir/rearranging.ipp>
#include <kiln/ir/statistics.ipp>
#include <kiln/runtime/array_ref.ipp>
#include <kiln/runtime/execute.ipp>

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kiln/detail/floating.hpp>
#include <kiln/generator/functions.hpp>
#include <kiln/generator/kernel_frame.hpp>
#include <kiln/generator/request.hpp>
#include <kiln/ir/host_array.hpp>
#include <kiln/ir/primitive.hpp>
#include <kiln/profiles/row.hpp>

// A primitive is a kernel that no expression describes. doc/architecture.md works through one.
namespace kiln::generator {

/// The arguments of one call, on the host.
using host_call = std::vector<ir::host_array>;

/// A reference leaves this where a kernel may leave anything.
inline constexpr ir::number unspecified{std::bit_cast<double>(~std::uint64_t{0}), 0};

struct primitive_request {
  const ir::primitive& declared;
  profiles::parameter_reader& parameters;
  device_limits device;
  std::int64_t variant;  ///< the primitive's own, for what sizes decide about its text

  ir::element_type type() const { return parameters.key.type; }
};

/// A primitive derives from this, and has a static `name` and `arguments`, and a constructor that takes a
/// primitive_request. That reads its parameters, throws a profiles::objection if they do not suit, and writes its
/// kernels.
class primitive : public routine {
 public:
  // A primitive may hide these four.

  /// Tried after any rows of the database, and before the parameters' own defaults.
  static constexpr std::array<profiles::default_row, 0> default_rows{};
  /// An optional primitive runs only where a row offers it, and its callers have another way.
  static constexpr bool is_optional = false;
  /// Those that `verify_profiles` and the tuner take.
  static constexpr std::string_view types = "float,double,complex_float,complex_double";
  static constexpr std::array<std::int64_t, 1> variants{0};

  /// Small calls that between them reach every part of the text. The kernels must get each right before any other use.
  virtual std::vector<host_call> examples() const = 0;

  /// Does on the host what the kernels do.
  virtual void reference(host_call& call) const = 0;

  /// A call of the size that matters, for the tuner to time. It must not depend on the parameters.
  virtual host_call workload() const { return examples().front(); }

  /// By default, results must agree to half of the type's digits: a miscompiled kernel is grossly wrong.
  virtual bool agrees(const host_call& expected, const host_call& found) const {
    const double tolerance = !ir::is_floating(type) ? 0 : is_single_precision(type) ? 0x1p-12 : 0x1p-26;
    for (std::size_t n = 0; n < expected.size(); ++n) {
      for (std::size_t k = 0; k < expected[n].values.size(); ++k) {
        const ir::number right = expected[n].values[k];
        const ir::number given = found[n].values[k];
        if (detail::is_nan(right)) continue;
        if (!detail::is_finite(given) || std::abs(given - right) > tolerance * (1 + std::abs(right))) return false;
      }
    }
    return true;
  }

  const ir::element_type type;

 protected:
  explicit primitive(const primitive_request& wanted) : type(wanted.type()) {}
};

/// All that the runtime knows of a primitive before it is built.
struct primitive_entry : ir::primitive {
  std::span<const profiles::default_row> default_rows;
  bool is_optional;
  std::string_view types;
  std::span<const std::int64_t> variants;
  std::unique_ptr<routine> (*make)(const primitive_request&);
};

template <std::derived_from<primitive> Primitive>
inline constexpr primitive_entry entry_of{
    {Primitive::name, Primitive::arguments},
    Primitive::default_rows,
    Primitive::is_optional,
    Primitive::types,
    Primitive::variants,
    [](const primitive_request& wanted) { return std::unique_ptr<routine>(new Primitive(wanted)); }};

/// Writes the program of a primitive, after the prelude's `real`, `number` and `wide`, and the constants GROUP, PARTS
/// and LANES. A kernel gets each argument by its name. An array `a` is a pointer to the real numbers of the batch's
/// member, from its first element on, with `a_row_stride` and `a_col_stride` in elements.
class primitive_text {
 public:
  primitive_text(const primitive_request& wanted, int group_size) : wanted_(wanted), group_size_(group_size) {
    const ir::element_type type = wanted.type();
    const int parts = ir::is_complex(type) ? 2 : 1;
    const std::string number = program.type(type);
    program.constants({{"GROUP", group_size}, {"PARTS", parts}, {"LANES", lanes()}});
    program.add(fill(prelude::number_types, {{"real", real_name(type)},
                                             {"number", number},
                                             {"wide", real_name(type, parts * lanes())},
                                             {"bits", ir::size_of(ir::real_type(type)) == 8 ? "long" : "int"},
                                             {"barrier", group_size == 1 ? "" : "barrier(fences)"}}));
    if (ir::is_floating(type))
      program.add(fill(prelude::number_limits, {{"LIMITS", is_single_precision(type) ? "FLT" : "DBL"}}));
    program.add(fill(parts == 2 ? prelude::complex_number : prelude::real_number));
    add_arithmetic("number", "", parts);
    add_arithmetic("wide", "wide_", parts * lanes());
  }

  /// The numbers in a `wide`. A single item works on a cache line at a time.
  int lanes() const { return group_size_ == 1 ? static_cast<int>(64 / ir::size_of(wanted_.type())) : 1; }

  /// Adds types and functions. Here and in a kernel, `$T_name` calls a function of the generator's tables.
  void add(std::string_view text) { program.add(fill(with_calls(text))); }

  /// A frame with the primitive's arguments, and `sizes` that its schedule supplies. Give it to `finish`.
  /// Several `members` of a batch may share a group.
  kernel_frame frame(std::initializer_list<std::string_view> sizes = {}, int members = 1) {
    kernel_frame kernel(program, sizes, true);
    if (members > 1) kernel.share_group(group_size_ / members, members);
    for (std::size_t n = 0; n < wanted_.declared.arguments.size(); ++n)
      declare(kernel, wanted_.declared.arguments[n], n);
    return kernel;
  }

  /// Adds a kernel to `owner`, which numbers them from 0.
  void finish(routine& owner, kernel_frame kernel, std::string_view name, std::string_view body, int group_size = 0) {
    kernel.finish(owner, name, wanted_.declared.name, group_size == 0 ? group_size_ : group_size,
                  fill(with_calls(body)));
    program.finish(owner);
  }

  program_text program;

 private:
  std::string with_calls(std::string_view text) {
    return with_functions(program, std::string(text), wanted_.type(), wanted_.type(), 1);
  }

  void add_arithmetic(std::string_view type, std::string_view prefix, int reals) {
    program.add(fill(concat({reals == 1 ? prelude::single_access : prelude::vector_access,
                             (ir::is_complex(wanted_.type()) ? prelude::complex_scaling : prelude::real_scaling) + 1}),
                     {{"T", type}, {"N", prefix}},
                     {{"W", reals},
                      {"exchanged", std::string_view("1032547698badcfe", static_cast<std::size_t>(reals))},
                      {"signs", repeat("-1, 1", reals / 2, ", ")}}));
  }

  void declare(kernel_frame& kernel, const ir::argument& each, std::size_t n) {
    using source = argument::source;
    const ir::element_type type = each.type_for(wanted_.type());
    if (each.role == ir::role::number) return kernel.declare(program.type(type), each.name, {source::parameter, n});
    const auto stride = [&](const char* which, argument from) {
      kernel.declare("long", concat({each.name, which}), from);
    };
    kernel.declare(concat({"global ", each.is_result() ? "" : "const ", real_name(type), "*"}), each.name,
                   {source::buffer, n});
    stride("_offset", {source::offset, n});
    if (each.layout == ir::layout::any) {
      stride("_row_stride", {source::stride, n, true, false});
    } else {
      kernel.prologue += concat({"const long ", each.name, "_row_stride = 1;\n"});
    }
    stride("_col_stride", {source::stride, n, false, true});
    stride("_batch_stride", {source::batch_stride, n});
    kernel.prologue += fill("$a += $a_offset + batch * $a_batch_stride$parts;\n",
                            {{"a", each.name}, {"parts", ir::is_complex(type) ? " * 2" : ""}});
  }

  const primitive_request& wanted_;
  int group_size_;
};

}  // namespace kiln::generator

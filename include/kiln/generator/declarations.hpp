#pragma once

#include <array>
#include <kiln/detail/list.hpp>
#include <kiln/generator/template.hpp>
#include <kiln/profiles/spelling.hpp>
#include <string>
#include <string_view>

// PoCL parses the declarations of all of OpenCL's functions for each program, which is seven eighths of the time that a
// small one takes to build. It can be told not to, if the program declares those that it calls.

namespace kiln::generator {

/// In a signature, $T is each of the types at each width and $S its scalar; $U is its unsigned form, $M the type of its
/// comparisons, $W the width's suffix, and $f the function's name.
struct built_in_family {
  const char* names;
  const char* types;
  const char* signatures;
};

inline constexpr const char* floating_types = "float,double";
inline constexpr const char* integer_types = "char,uchar,short,ushort,int,uint,long,ulong";
inline constexpr const char* scalar_types = "char,uchar,short,ushort,int,uint,long,ulong,float,double";

inline constexpr auto built_in_families = std::to_array<built_in_family>({
    {"acos,acosh,asin,asinh,atan,atanh,cbrt,ceil,cos,cosh,cospi,erf,erfc,exp,exp2,exp10,expm1,fabs,floor,lgamma,log,"
     "log2,log10,log1p,logb,rint,round,rsqrt,sign,sin,sinh,sinpi,sqrt,tan,tanh,tgamma,trunc",
     floating_types, "PURE $T $f($T);"},
    {"atan2,copysign,fdim,fmod,hypot,nextafter,pow,remainder", floating_types, "PURE $T $f($T, $T);"},
    {"fmin,fmax", floating_types, "PURE $T $f($T, $T); PURE $T $f($T, $S);"},
    {"fma,mad", floating_types, "PURE $T $f($T, $T, $T);"},
    {"ilogb", floating_types, "PURE int$W $f($T);"},
    {"ldexp", floating_types, "PURE $T $f($T, int$W); PURE $T $f($T, int);"},
    {"isfinite,isinf,isnan,isnormal,signbit", floating_types, "PURE $M $f($T);"},
    {"min,max", scalar_types, "PURE $T $f($T, $T); PURE $T $f($T, $S);"},
    {"clamp", scalar_types, "PURE $T $f($T, $T, $T); PURE $T $f($T, $S, $S);"},
    {"abs", integer_types, "PURE $U $f($T);"},
    {"clz,popcount", integer_types, "PURE $T $f($T);"},
    {"mul_hi", integer_types, "PURE $T $f($T, $T);"},
    {"any,all", "char,short,int,long", "PURE int $f($T);"},
    {"get_global_id,get_global_offset,get_global_size,get_group_id,get_local_id,get_local_size,get_num_groups", "",
     "PURE size_t $f(uint);"},
    {"barrier", "", "BUILT_IN __attribute__((convergent)) void $f(cl_mem_fence_flags);"},
    {"atomic_inc", "",
     "BUILT_IN uint $f(volatile global uint*); BUILT_IN uint $f(volatile local uint*); BUILT_IN int $f(volatile global "
     "int*); BUILT_IN int $f(volatile local int*);"},
    {"atomic_max,atomic_min,atomic_or,atomic_xchg", "",
     "BUILT_IN int $f(volatile local int*, int); BUILT_IN uint $f(volatile local uint*, uint);"},
    {"atomic_cmpxchg", "",
     "BUILT_IN int $f(volatile global int*, int, int); BUILT_IN int $f(volatile local int*, int, int);"},
});

/// Programs that hold these need the driver's own declarations.
inline constexpr std::array rare_built_ins{"#line", "image2d_t", "sub_group", "upsample(", "select("};

/// Every overload of a function of OpenCL, or nothing if `name` is none that Kiln's kernels call.
inline std::string declarations_of(std::string_view name) {
  const std::size_t digits = name.find_first_of("123456789");
  // Those whose names have a width have no other.
  const std::string_view width =
      digits == std::string_view::npos ? "" : name.substr(digits, name.find('_', digits) - digits);
  std::string signatures;
  std::string_view types = scalar_types;
  std::string_view widths = width.empty() ? "1" : width;
  if (name.starts_with("convert_")) {
    signatures = concat({"PURE ", name.substr(8, name.find('_', 8) - 8), " $f($T);"});
  } else if (name.starts_with("vload") || name.starts_with("vstore")) {
    const bool of_halves = name.find("_half") != std::string_view::npos;
    if (of_halves) types = name.starts_with("vload") ? "float" : floating_types;
    for (const char* const space : {"global", "local", "private"}) {
      const std::string pointer = concat({space, of_halves ? " half*" : " $S*"});
      signatures += name.starts_with("vload") ? concat({"BUILT_IN $T $f(size_t, const ", pointer, ");"})
                                              : concat({"BUILT_IN void $f($T, size_t, ", pointer, ");"});
    }
  }
  for (const built_in_family& each : built_in_families) {
    if (!signatures.empty() || concat({",", each.names, ","}).find(concat({",", name, ","})) == std::string::npos)
      continue;
    signatures = each.signatures;
    types = *each.types == '\0' ? "int" : each.types;
    widths = *each.types == '\0' ? "1" : "1,2,4,8,16";
  }

  std::string text;
  while (!signatures.empty() && !types.empty()) {
    const std::string_view scalar = profiles::spelling::take_until(types, ',');
    for (std::string_view rest = widths; !rest.empty();) {
      const std::string_view lanes = profiles::spelling::take_until(rest, ',');
      const std::string_view suffix = lanes == "1" ? "" : lanes;
      text += fill(signatures, {},
                   {{"f", name},
                    {"S", scalar},
                    {"W", suffix},
                    {"T", concat({scalar, suffix})},
                    {"U", concat({scalar.starts_with('u') ? "" : "u", scalar, suffix})},
                    {"M", concat({scalar == "double" && !suffix.empty() ? "long" : "int", suffix})}});
    }
    text += '\n';
  }
  return text;
}

/// `source` after the declarations that it needs; or nothing if it needs the driver's.
inline std::string with_declarations(const std::string& source) {
  for (const char* const rare : rare_built_ins) {
    if (source.find(rare) != std::string::npos) return {};
  }
  std::string text =
      "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
      "#define BUILT_IN __attribute__((overloadable))\n"
      "#define PURE __attribute__((overloadable, const))\n";
  detail::list<std::string_view> seen;
  for (std::size_t end = source.find('('); end != std::string::npos; end = source.find('(', end + 1)) {
    const std::size_t start = source.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", end - 1) + 1;
    const std::string_view name = std::string_view(source).substr(start, end - start);
    if (name.empty() || seen.contains(name)) continue;
    seen.push_back(name);
    text += declarations_of(name);
  }
  return concat({text, "#line 1\n", source});
}

}  // namespace kiln::generator

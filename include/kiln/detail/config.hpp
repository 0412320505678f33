#pragma once

// Kiln is header-only unless KILN_COMPILED is defined, as the kiln::compiled target does. Then the bodies in
// .ipp files are built once, into that library, and a user's file never parses the back end.
#ifdef KILN_COMPILED
#define KILN_DECL
#else
#define KILN_DECL inline
#endif

// Every extension to C++ that Kiln uses has its name here, and means nothing to a compiler that lacks it.

// KILN_PROCESS_WIDE marks state of which a process has one copy, whatever visibility its libraries are built with. The
// tag keeps releases apart, since their state differs in layout: raise its number with each. KILN_PER_LIBRARY marks the
// opposite, which is all that Windows has. The types between the other two are the same in every library.
#if defined(__GNUC__) && !defined(_WIN32)
#define KILN_PROCESS_WIDE [[gnu::visibility("default"), gnu::abi_tag("kiln_state_2")]]
#define KILN_PER_LIBRARY [[gnu::visibility("hidden")]]
#define KILN_SHARED_TYPES _Pragma("GCC visibility push(default)")
#define KILN_END_SHARED_TYPES _Pragma("GCC visibility pop")
#else
#define KILN_PROCESS_WIDE
#define KILN_PER_LIBRARY
#define KILN_SHARED_TYPES
#define KILN_END_SHARED_TYPES
#endif

// runtime/back_end.hpp says which headers are optimised, with the first two. The others mark a function that is unlike
// its header: one that runs for every statement, or one that runs only for a new kernel or an error.
#if defined(__clang__)
#define KILN_UNOPTIMISED _Pragma("clang optimize off")
#define KILN_OPTIMISED _Pragma("clang optimize on")
#define KILN_WARM __attribute__((minsize))
#define KILN_COLD __attribute__((optnone, noinline))
#elif defined(__GNUC__)
#define KILN_UNOPTIMISED _Pragma("GCC push_options") _Pragma("GCC optimize(\"O0\")")
#define KILN_OPTIMISED _Pragma("GCC pop_options")
#define KILN_WARM [[gnu::optimize("O2")]]
#define KILN_COLD [[gnu::optimize("O0")]]
#else
#define KILN_UNOPTIMISED
#define KILN_OPTIMISED
#define KILN_WARM
#define KILN_COLD
#endif

#if defined(__GNUC__) || defined(__clang__)
#define KILN_NEVER_INLINE [[gnu::noinline]]
#define KILN_ALWAYS_INLINE [[gnu::always_inline]]
#define KILN_ALLOW_DEPRECATED \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define KILN_END_ALLOW_DEPRECATED _Pragma("GCC diagnostic pop")
#else
#define KILN_NEVER_INLINE
#define KILN_ALWAYS_INLINE
#define KILN_ALLOW_DEPRECATED _Pragma("warning(push)") _Pragma("warning(disable : 4996)")
#define KILN_END_ALLOW_DEPRECATED _Pragma("warning(pop)")
#endif

// Each header at the top starts with this and ends with restore_macros.hpp. Between the two, the macros that system
// headers make of ordinary words are out of the way of Kiln, and of the Boost, Eigen and standard headers that it
// includes. The pair may nest, so neither has a guard.

// Some systems define `major` and `minor` here. Defined further down, they would be lost to the user.
#include <sys/types.h>

// <complex.h>
#pragma push_macro("I")
#undef I
#pragma push_macro("complex")
#undef complex
#pragma push_macro("imaginary")
#undef imaginary

// <windows.h>
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max
#pragma push_macro("near")
#undef near
#pragma push_macro("far")
#undef far
#pragma push_macro("small")
#undef small
#pragma push_macro("hyper")
#undef hyper
#pragma push_macro("interface")
#undef interface
#pragma push_macro("pascal")
#undef pascal
#pragma push_macro("cdecl")
#undef cdecl
#pragma push_macro("IN")
#undef IN
#pragma push_macro("OUT")
#undef OUT
#pragma push_macro("OPTIONAL")
#undef OPTIONAL
#pragma push_macro("CONST")
#undef CONST
#pragma push_macro("VOID")
#undef VOID
#pragma push_macro("ERROR")
#undef ERROR
#pragma push_macro("DELETE")
#undef DELETE
#pragma push_macro("STRICT")
#undef STRICT
#pragma push_macro("THIS")
#undef THIS
#pragma push_macro("PURE")
#undef PURE

// X11
#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status
#pragma push_macro("Bool")
#undef Bool
#pragma push_macro("True")
#undef True
#pragma push_macro("False")
#undef False
#pragma push_macro("Success")
#undef Success
#pragma push_macro("Always")
#undef Always
#pragma push_macro("Complex")
#undef Complex
#pragma push_macro("Convex")
#undef Convex
#pragma push_macro("Above")
#undef Above
#pragma push_macro("Below")
#undef Below
#pragma push_macro("Opposite")
#undef Opposite
#pragma push_macro("Expose")
#undef Expose
#pragma push_macro("Unsorted")
#undef Unsorted
#pragma push_macro("index")
#undef index

// <termios.h> and <sys/sysmacros.h>
#pragma push_macro("B0")
#undef B0
#pragma push_macro("major")
#undef major
#pragma push_macro("minor")
#undef minor

#pragma once

// The bodies that the kiln::compiled library holds.

#include <kiln/arrays/windows.ipp>
#include <kiln/blas/routines.ipp>
#include <kiln/context.ipp>
#include <kiln/device.ipp>
#include <kiln/explanation.ipp>
#include <kiln/expr/lowering.ipp>
#include <kiln/io/matrix_file.ipp>
#include <kiln/ir/builder.ipp>
#include <kiln/runtime/direct.ipp>
#include <kiln/runtime/execute.ipp>
#include <kiln/runtime/window.ipp>

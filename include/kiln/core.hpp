#pragma once

#include <kiln/detail/hide_macros.hpp>

// Containers, views and expressions: everything but files, sorting, BLAS and solvers.

// First, since a compiler lists the includes that led to a message.
#include <kiln/expr/grammar.hpp>

#include <kiln/arrays/batch.hpp>
#include <kiln/arrays/eval.hpp>
#include <kiln/arrays/swap.hpp>
#include <kiln/arrays/views.hpp>
#include <kiln/arrays/wrap.hpp>
#include <kiln/context/traced.hpp>
#include <kiln/expr/device_function.hpp>
#include <kiln/expr/indexing.hpp>
#include <kiln/expr/statistics.hpp>

#ifndef KILN_COMPILED
#include <kiln/runtime/back_end.hpp>
#endif

#include <kiln/detail/restore_macros.hpp>

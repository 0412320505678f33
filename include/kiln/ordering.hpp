#pragma once

#include <kiln/detail/hide_macros.hpp>

// Sorting, quantiles, searching, and writing through indices.

// First, since it says which of the headers that both use are optimised.
#include <kiln/core.hpp>

#include <kiln/ordering/quantiles.hpp>
#include <kiln/ordering/scatter.hpp>
#include <kiln/ordering/searching.hpp>
#include <kiln/ordering/sorting.hpp>

#ifndef KILN_COMPILED
#include <kiln/ordering/algorithms.ipp>
#endif

#include <kiln/detail/restore_macros.hpp>

#pragma once

// All of Kiln but the Eigen bridge.

#include <kiln/core.hpp>
#include <kiln/files.hpp>

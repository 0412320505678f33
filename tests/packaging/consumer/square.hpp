#pragma once

#include <kiln/kiln.hpp>

/// Defined in a second file, so that a definition in Kiln's headers that is not inline fails to link.
kiln::matrix<float> square(const kiln::matrix<float>& A);

#pragma once

// Kiln calls only OpenCL 1.2, and works with the headers set to any later version.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#ifdef __APPLE__
// Apple marks all of OpenCL as deprecated.
#ifndef CL_SILENCE_DEPRECATION
#define CL_SILENCE_DEPRECATION
#endif
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

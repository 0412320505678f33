#pragma once

// All that Kiln does to files and the standard library cannot, as the namespace `io::os`. posix.hpp describes each
// function. A failure leaves its cause in errno, unless the function returns one.
#include <kiln/io/os/posix.hpp>
#include <kiln/io/os/windows.hpp>

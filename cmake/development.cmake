# Settings for Kiln's own programs and tests. A project that uses Kiln sees none of them.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
# The work happens on the device, so -O3 would only lengthen the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(kiln_warnings -Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${KILN_WARNINGS_AS_ERRORS}>:-Werror>)
add_compile_options(${kiln_warnings})
target_compile_options(kiln_compiled PRIVATE ${kiln_warnings})
set_target_properties(kiln_compiled PROPERTIES EXPORT_COMPILE_COMMANDS ON CXX_STANDARD 20 CXX_EXTENSIONS OFF)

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

# Gives a target a lower level of optimisation than the build's, such as -O0, to shorten the build.
function(kiln_optimise target scope level)
  if(NOT MSVC)
    target_compile_options(${target} ${scope} ${level})
  endif()
endfunction()

if(WIN32)
  # Every program's arguments and variables are then UTF-8, as Kiln's paths are.
  enable_language(RC)
  add_library(kiln_utf8 INTERFACE)
  set(manifest ${CMAKE_CURRENT_LIST_DIR}/windows/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  target_sources(kiln_utf8 INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>)
  link_libraries(kiln_utf8)
endif()

if(MSVC)
  set(kiln_options /utf-8)
else()
  set(kiln_options -Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${KILN_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
add_compile_options(${kiln_options})
target_compile_options(kiln_compiled PRIVATE ${kiln_options})
set_target_properties(kiln_compiled PROPERTIES EXPORT_COMPILE_COMMANDS ON CXX_STANDARD 20 CXX_EXTENSIONS OFF)

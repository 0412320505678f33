cmake_minimum_required(VERSION 3.21)
project(
  kiln
  VERSION 1.1.0
  DESCRIPTION "Linear algebra expressions, fused into OpenCL kernels"
  LANGUAGES CXX)

option(KILN_BUILD_PROGRAMS "Build the examples, kiln-bench, kiln-tune and the drop-in libraries" ${PROJECT_IS_TOP_LEVEL})
option(KILN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KILN_BUILD_FUZZERS "Build the libFuzzer targets, with clang++" OFF)
option(KILN_WARNINGS_AS_ERRORS "Fail on a warning in Kiln's own programs and tests" OFF)
option(KILN_INSTALL "Add the install and package targets" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_library(kiln INTERFACE)
add_library(kiln::kiln ALIAS kiln)
target_include_directories(kiln INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(kiln INTERFACE cxx_std_20)
target_link_libraries(kiln INTERFACE OpenCL::OpenCL Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
kiln_add_optional_dependencies(kiln)
# Expression templates pass the usual limit on an object file's sections.
target_compile_options(kiln INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj;/Zc:preprocessor>"
                       $<$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>)
# A program exports nothing unless asked, and the libraries that it opens must find its default context.
set(kiln_in_program $<AND:$<PLATFORM_ID:Linux>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>)
target_link_options(kiln INTERFACE $<${kiln_in_program}:LINKER:--export-dynamic-symbol=*kiln_state*>)

include(cmake/compiled.cmake)
kiln_add_compiled_library()

if(KILN_INSTALL)
  include(cmake/install.cmake)
endif()

if(KILN_BUILD_PROGRAMS OR KILN_BUILD_TESTS OR KILN_BUILD_FUZZERS)
  include(cmake/development.cmake)
endif()
if(KILN_BUILD_PROGRAMS)
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
  # They replace another library's symbols in a running program, in ELF's way.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(cmake/blas.cmake)
  endif()
endif()
if(KILN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KILN_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()

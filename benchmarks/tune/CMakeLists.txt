find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  message(STATUS "CLI11 was not found, so kiln-tune is left out")
  return()
endif()

add_executable(kiln-tune main.cpp)
target_include_directories(kiln-tune PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(kiln-tune PRIVATE kiln::compiled CLI11::CLI11)
# The time goes to the driver's compiler, and -O2 would only lengthen the build.
target_compile_options(kiln-tune PRIVATE -Og)

# Building doc_samples compiles every ```cpp block of the README and the manual. Nothing is linked or run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/doc/*.md)
set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples.cpp)
add_custom_command(
  OUTPUT ${samples}
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=${samples} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${pages} extract.cmake
  COMMENT "Extracting the manual's samples"
  VERBATIM)

add_library(doc_samples OBJECT EXCLUDE_FROM_ALL ${samples})
target_link_libraries(doc_samples PRIVATE kiln::kiln)
# As kiln::compiled would, without waiting for its library to be built.
target_compile_definitions(doc_samples PRIVATE KILN_COMPILED)
target_compile_options(doc_samples PRIVATE -O0 -Wno-unused-variable -Wno-unused-but-set-variable)
set_target_properties(doc_samples PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

find_package(Eigen3 3.4 QUIET NO_MODULE)
if(Eigen3_FOUND)
  target_link_libraries(doc_samples PRIVATE Eigen3::Eigen)
  target_compile_definitions(doc_samples PRIVATE KILN_WITH_EIGEN)
else()
  message(STATUS "Eigen was not found, so doc_samples leaves out the samples that include <kiln/eigen.hpp>")
endif()

# libkiln_blas.so: the Fortran and CBLAS symbols over host pointers.

set(kiln_blas_source ${PROJECT_BINARY_DIR}/kiln_blas.cpp)
file(CONFIGURE OUTPUT ${kiln_blas_source} CONTENT "#include <kiln/blas/drop_in/library.ipp>\n")
# Only the BLAS is exported, so that a program that uses Kiln itself keeps its own copy apart from this one.
set(kiln_blas_exports ${PROJECT_BINARY_DIR}/kiln_blas.map)
file(CONFIGURE OUTPUT ${kiln_blas_exports}
     CONTENT "{ global: [a-z]*_; cblas_*; RowMajorStrg; CBLAS_CallFromC; kiln_blas_*; local: *; };\n")

add_library(kiln_blas SHARED ${kiln_blas_source})
add_library(kiln::blas ALIAS kiln_blas)
target_link_libraries(kiln_blas PRIVATE kiln::compiled ${CMAKE_DL_LIBS})
# It registers handlers for fork and exit, so it must stay loaded.
target_link_options(kiln_blas PRIVATE LINKER:--version-script=${kiln_blas_exports} LINKER:-z,nodelete)
target_compile_options(kiln_blas PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
set_target_properties(kiln_blas PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                           LINK_DEPENDS ${kiln_blas_exports})
if(KILN_INSTALL)
  install(TARGETS kiln_blas LIBRARY)
endif()

# The example reaches MPI only through ScaLAPACK, whose shared library brings it.
find_library(KILN_SCALAPACK NAMES scalapack-openmpi scalapack scalapack-mpich)
if(KILN_SCALAPACK)
  add_executable(block_cyclic ${PROJECT_SOURCE_DIR}/examples/scalapack/block_cyclic.cpp)
  # Linked ahead of ScaLAPACK, Kiln is the BLAS that ScaLAPACK's calls bind to, though the example calls none itself.
  target_link_options(block_cyclic PRIVATE LINKER:--no-as-needed)
  target_link_libraries(block_cyclic PRIVATE kiln::blas ${KILN_SCALAPACK})
else()
  message(STATUS "ScaLAPACK was not found, so the block_cyclic example is left out")
endif()

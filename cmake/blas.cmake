# libkiln_blas.so and libkiln_lapack.so: other libraries' symbols, over host pointers.

# Only `symbols` are exported, so that a program that uses Kiln itself keeps its own copy apart from this one.
function(kiln_add_drop_in name header symbols)
  set(source ${PROJECT_BINARY_DIR}/kiln_${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n")
  set(exports ${PROJECT_BINARY_DIR}/kiln_${name}.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${symbols}; kiln_${name}_*; local: *; };\n")

  add_library(kiln_${name} SHARED ${source})
  add_library(kiln::${name} ALIAS kiln_${name})
  target_link_libraries(kiln_${name} PRIVATE kiln::compiled ${CMAKE_DL_LIBS})
  # It registers handlers for fork and exit, so it must stay loaded.
  target_link_options(kiln_${name} PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
  target_compile_options(kiln_${name} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
  set_target_properties(kiln_${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                                LINK_DEPENDS ${exports})
  if(KILN_INSTALL)
    install(TARGETS kiln_${name} LIBRARY)
  endif()
endfunction()

kiln_add_drop_in(blas kiln/blas/drop_in/library.ipp "[a-z]*_; cblas_*; RowMajorStrg; CBLAS_CallFromC")
kiln_add_drop_in(lapack kiln/lapack/library.ipp "[a-z]*_")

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

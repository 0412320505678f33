# kiln::compiled builds the back end once, in place of once in every file. It is built in the project that links it,
# with that project's compiler and flags, and only if something does.
function(kiln_add_compiled_library)
  if(TARGET kiln_compiled)
    return()
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/kiln_compiled.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#include <kiln/detail/compiled.ipp>\n")
  add_library(kiln_compiled STATIC EXCLUDE_FROM_ALL ${source})
  add_library(kiln::compiled ALIAS kiln_compiled)
  target_compile_definitions(kiln_compiled PUBLIC KILN_COMPILED)
  target_link_libraries(kiln_compiled PUBLIC kiln::kiln)
  set_target_properties(kiln_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

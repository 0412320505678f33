# What verify_profiles and kiln-tune share. The library lists no primitive, so their table is made here.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/kiln/primitives/*.hpp)
set(includes "")
set(entries "")
foreach(header IN LISTS headers)
  get_filename_component(name ${header} NAME_WE)
  string(APPEND includes "#include <kiln/primitives/${name}.hpp>\n")
  string(APPEND entries "      &generator::entry_of<primitives::${name}>,\n")
endforeach()
configure_file(known_primitives.cpp.in known_primitives.cpp @ONLY)

add_library(kiln_tools STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/known_primitives.cpp)
target_include_directories(kiln_tools PUBLIC ..)
target_link_libraries(kiln_tools PUBLIC kiln::compiled CLI11::CLI11)
# The time goes to the driver's compiler, and -O2 would only lengthen the build.
kiln_optimise(kiln_tools PUBLIC -Og)

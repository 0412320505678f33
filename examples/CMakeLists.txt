# Each source file is a program that checks its own result, and so also a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  message(STATUS "CLI11 was not found, so verify_profiles is left out")
  list(FILTER sources EXCLUDE REGEX "/verify_profiles.cpp$")
endif()

set(names "")
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kiln::compiled)
  list(APPEND names ${name})
endforeach()
set(kiln_examples ${names} PARENT_SCOPE)

if(TARGET verify_profiles)
  target_link_libraries(verify_profiles PRIVATE CLI11::CLI11)
  # The time goes to the driver's compiler, and -O2 would only lengthen the build.
  target_compile_options(verify_profiles PRIVATE -Og)
endif()

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 was not found, so the tests are left out; tests/run.sh installs it")
  return()
endif()

set(KILN_SAMPLE_DIR ${PROJECT_SOURCE_DIR}/../shared/data/matrix_market
    CACHE PATH "Public Matrix Market samples; their test is skipped if the folder is absent")

add_library(kiln_test_reference STATIC support/reference.cpp)
target_include_directories(kiln_test_reference PUBLIC .)
target_link_libraries(kiln_test_reference PUBLIC kiln::compiled)

# Tests spend their time in the driver's compiler, and optimising them would only lengthen the build.
add_library(kiln_test_main STATIC support/main.cpp)
kiln_optimise(kiln_test_main PUBLIC -O0)
target_compile_definitions(kiln_test_main PUBLIC KILN_SAMPLE_DIR="${KILN_SAMPLE_DIR}")
target_link_libraries(kiln_test_main PUBLIC kiln_test_reference Catch2::Catch2)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(kiln_test_main PUBLIC Catch2::Catch2WithMain)
endif()

# Builds what the tests without the label `thorough` need.
add_custom_target(quick_set)

function(kiln_leave_to_thorough)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS thorough)
endfunction()

# Adds the cases that match `filter` as one CTest test. It counts as skipped only if a case says so and none fails.
function(kiln_add_cases name program filter labels failure)
  add_test(NAME ${name} COMMAND ${program} --filenames-as-tags "${filter}" --warn NoAssertions)
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT KILN_LOG=1 FAIL_REGULAR_EXPRESSION "${failure}"
                       SKIP_REGULAR_EXPRESSION "skipped: .*All tests passed")
endfunction()

# The sources in the calling folder become the program test_FOLDER, compiled as one file so that the headers are parsed once.
# Each source is a CTest test of its own, and so must keep its names in a namespace of its own. Its [thorough] cases are
# a second test, and its [optional] ones, which some devices skip, a third. The arguments name the sources that make
# kernels fail to build on purpose. A folder that sets `all_thorough` is left out of the quick set.
function(kiln_add_test_folder)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE kiln_test_main)
  set_target_properties(test_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(all_thorough)
    set(labels ${folder} thorough)
  else()
    set(labels ${folder})
    add_dependencies(quick_set test_${folder})
  endif()
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    set(failure "No tests ran")
    if(NOT name IN_LIST ARGN)
      # The library steps down from a kernel that fails to build, so only its log shows one.
      list(APPEND failure "it failed to build")
    endif()
    kiln_add_cases(${folder}/${name} test_${folder} "[#${name}]~[.]~[optional]" "${labels}" "${failure}")
    foreach(tag thorough optional)
      file(STRINGS ${source} tagged REGEX "\\[${tag}\\]")
      if(tagged)
        kiln_add_cases(${folder}/${name}_${tag} test_${folder} "[#${name}][${tag}]" "${labels};${tag}" "${failure}")
      endif()
    endforeach()
  endforeach()
endfunction()

# For the longest tests, so that no core sits idle at the end.
function(kiln_start_first)
  set_tests_properties(${ARGN} PROPERTIES COST 100)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/fuzz/CMakeLists.txt$")
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The others need Linux's calls, or a long double that is wider than a double.
  list(FILTER lists INCLUDE REGEX "/systems/CMakeLists.txt$")
endif()
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

set(verify_profiles_arguments --types float --kinds expressions)
foreach(example IN LISTS kiln_examples)
  add_test(NAME examples/${example} COMMAND ${example} ${${example}_arguments})
  set_tests_properties(examples/${example} PROPERTIES LABELS "examples;thorough")
endforeach()

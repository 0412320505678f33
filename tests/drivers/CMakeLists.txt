kiln_add_test_folder(failures images programs solvers wrong_results)
kiln_leave_to_thorough(drivers/failures drivers/images drivers/images_optional drivers/limits drivers/programs)

# The layer defines the cl* functions in the test program, ahead of the loader's.
target_sources(test_drivers PRIVATE layer/kernels.cpp layer/memory.cpp layer/objects.cpp)
target_include_directories(test_drivers PRIVATE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/benchmarks)
target_link_libraries(test_drivers PRIVATE ${CMAKE_DL_LIBS})

add_executable(test_drivers_scenarios children/scenarios.cpp)
add_library(test_drivers_plugin MODULE children/plugin.cpp)
add_library(test_drivers_hidden MODULE children/hidden.cpp)
set_target_properties(test_drivers_scenarios test_drivers_hidden PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                                            VISIBILITY_INLINES_HIDDEN ON)
foreach(child test_drivers_scenarios test_drivers_plugin test_drivers_hidden)
  target_link_libraries(${child} PRIVATE kiln::compiled ${CMAKE_DL_LIBS})
  target_compile_options(${child} PRIVATE -O0)
  add_dependencies(test_drivers ${child})
endforeach()

target_compile_definitions(
  test_drivers PRIVATE KILN_IMAGE_PROFILES="${PROJECT_SOURCE_DIR}/benchmarks/profiles/external/intel_gpu_images.profile")

# Gives the tests the path of a target, if it is being built.
function(kiln_show_drivers_test macro target)
  if(TARGET ${target})
    target_compile_definitions(test_drivers PRIVATE ${macro}="$<TARGET_FILE:${target}>")
  endif()
endfunction()
kiln_show_drivers_test(KILN_SCENARIOS test_drivers_scenarios)
kiln_show_drivers_test(KILN_PLUGIN test_drivers_plugin)
kiln_show_drivers_test(KILN_HIDDEN test_drivers_hidden)
kiln_show_drivers_test(KILN_VERIFY verify_profiles)
kiln_show_drivers_test(KILN_TUNE kiln-tune)
kiln_show_drivers_test(KILN_BENCH kiln-bench)

include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kilnTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
kiln_add_compiled_library()

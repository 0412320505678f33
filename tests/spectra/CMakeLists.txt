set(all_thorough ON)
kiln_add_test_folder()
target_compile_definitions(test_spectra PRIVATE KILN_SOLVER_PROFILES="${CMAKE_CURRENT_SOURCE_DIR}/profiles")

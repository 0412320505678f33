# What differs between systems and standard libraries. CI also runs these under Wine, and with libc++.
set(all_thorough ON)
kiln_add_test_folder()
target_include_directories(test_systems PRIVATE ${PROJECT_SOURCE_DIR}/examples)
if(WIN32)
  # Without the manifest, the test meets the code page that a user's program has.
  set_property(TARGET test_systems PROPERTY LINK_LIBRARIES kiln_test_main)
endif()

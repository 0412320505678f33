kiln_add_test_folder()

file(GLOB names CONFIGURE_DEPENDS names/*.cpp)
target_sources(test_api PRIVATE ${names})
target_compile_definitions(test_api PRIVATE KILN_FIXTURE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

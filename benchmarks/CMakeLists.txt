add_executable(kiln-embed-profiles embed_profiles.cpp)
target_link_libraries(kiln-embed-profiles PRIVATE kiln::kiln)
target_compile_options(kiln-embed-profiles PRIVATE -O0)

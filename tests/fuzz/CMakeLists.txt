# Each source file is a libFuzzer target. Run one for a minute with
#   mkdir corpus && fuzz_npy_file -max_total_time=60 corpus tests/fuzz/seeds/npy_file
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "KILN_BUILD_FUZZERS needs libFuzzer: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE kiln::kiln)
  target_compile_definitions(fuzz_${name} PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz_${name} PRIVATE -g ${sanitizers})
  target_link_options(fuzz_${name} PRIVATE ${sanitizers})
endforeach()

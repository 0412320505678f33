# compile.py gives what this program writes to the compilers of other GPUs.
if(TARGET kiln_tools AND KILN_BUILD_PROGRAMS)
  add_executable(write_kernels write_kernels.cpp)
  target_link_libraries(write_kernels PRIVATE kiln_tools)
endif()

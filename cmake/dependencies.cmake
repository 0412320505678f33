# What kiln::kiln needs. The installed package includes this file too.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG QUIET)
if(NOT TARGET Boost::headers)
  find_path(KILN_BOOST_INCLUDE_DIR boost/proto/proto_fwd.hpp REQUIRED DOC "The folder that holds Boost's headers")
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE ${KILN_BOOST_INCLUDE_DIR})
endif()

# Kiln is headers, so the project that uses it chooses this, whether or not Kiln is installed.
option(KILN_WITH_ZLIB "Link zlib, to read the files of numpy.savez_compressed" OFF)
function(kiln_add_optional_dependencies target)
  if(KILN_WITH_ZLIB)
    find_package(ZLIB REQUIRED)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:ZLIB::ZLIB>)
    target_compile_definitions(${target} INTERFACE $<BUILD_INTERFACE:KILN_WITH_ZLIB>)
  endif()
endfunction()

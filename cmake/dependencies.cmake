# What kiln::kiln needs. The installed package includes this file too.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG QUIET)
if(NOT TARGET Boost::headers)
  find_path(KILN_BOOST_INCLUDE_DIR boost/proto/proto_fwd.hpp REQUIRED DOC "The folder that holds Boost's headers")
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE ${KILN_BOOST_INCLUDE_DIR})
endif()

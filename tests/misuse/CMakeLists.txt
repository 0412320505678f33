set(includes ${PROJECT_SOURCE_DIR}/include ${OpenCL_INCLUDE_DIRS}
             $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>)
add_test(NAME misuse/messages
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DINCLUDES=${includes}"
                 -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/cases -P ${CMAKE_CURRENT_SOURCE_DIR}/messages.cmake)
set_tests_properties(misuse/messages PROPERTIES LABELS misuse)

# Writes the C++ blocks of some Markdown pages as one source file, whose errors point into the pages.
# cmake "-DPAGES=README.md;doc/files.md" -DOUTPUT=samples.cpp -P extract.cmake
#
# A block with an #include holds declarations, as a whole program does, and gets a namespace of its own. Any other is a
# fragment: it becomes the body of a function, and may rely on <iostream>, <vector> and <kiln/kiln.hpp>.
cmake_minimum_required(VERSION 3.21)

set(source "#include <iostream>\n#include <vector>\n\n#include <kiln/kiln.hpp>\n")
set(count 0)

# Adds the newlines in `text` to the variable `counter`.
function(count_lines counter text)
  string(REGEX REPLACE "[^\n]+" "" newlines "${text}")
  string(LENGTH "${newlines}" lines)
  math(EXPR sum "${${counter}} + ${lines}")
  set(${counter} ${sum} PARENT_SCOPE)
endfunction()

# Sets `result` to the source for `code`, which starts on `line` of `page`.
function(wrap_sample result name page line code)
  set(place "#line ${line} \"${page}\"\n")
  if(NOT code MATCHES "#include")
    set(${result} "void ${name}() {\n${place}${code}}\n" PARENT_SCOPE)
    return()
  endif()

  # Headers must stay outside the namespace. Both parts keep every newline, and so the page's line numbers.
  string(REGEX REPLACE "#include[^\n]*" "" declarations "${code}")
  string(REGEX MATCHALL "#include *[<\"][^>\"\n]*[>\"]|\n" includes "${code}")
  list(JOIN includes "" includes)
  # Only the real main may leave out its return.
  set(text "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wreturn-type\"\n")
  set(text "${place}${includes}${text}namespace ${name} {\n${place}${declarations}}\n#pragma GCC diagnostic pop\n")
  if(includes MATCHES "kiln/eigen.hpp")
    set(text "#ifdef KILN_WITH_EIGEN\n${text}#endif\n")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Text is never split into a CMake list, which would lose its semicolons.
foreach(page IN LISTS PAGES)
  file(READ ${page} rest)
  set(rest "\n${rest}")
  set(line 0)
  while(rest MATCHES "\n *```cpp *\n")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" fence)
    math(EXPR start "${start} + ${fence}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    count_lines(line "${before}")

    string(FIND "${rest}" "```" end)
    if(end EQUAL -1)
      message(FATAL_ERROR "${page}:${line}: this block is never closed")
    endif()
    string(SUBSTRING "${rest}" 0 ${end} code)
    string(SUBSTRING "${rest}" ${end} -1 rest)

    math(EXPR count "${count} + 1")
    wrap_sample(sample sample_${count} ${page} ${line} "${code}")
    string(APPEND source "\n${sample}")
    count_lines(line "${code}")
  endwhile()
endforeach()

if(count EQUAL 0)
  message(FATAL_ERROR "There is no C++ sample in: ${PAGES}")
endif()
file(WRITE ${OUTPUT} "${source}")
message(STATUS "Found ${count} samples")

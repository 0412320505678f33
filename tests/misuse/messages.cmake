# Each misuse must fail to compile with one error, in a short output that says what to write.
# cmake -DCOMPILER=g++ -DINCLUDES=include -DFOLDER=scratch -P messages.cmake

set(most_lines 32)
set(most_bytes 6000)

list(REMOVE_ITEM INCLUDES /usr/include)
list(TRANSFORM INCLUDES PREPEND -I)
set(compile ${CMAKE_COMMAND} -E env LC_ALL=C ${COMPILER} -std=c++20 -DKILN_COMPILED ${INCLUDES})

# A precompiled header makes each run of the compiler cheap.
file(WRITE ${FOLDER}/prelude.hpp [[
#include <algorithm>
#include <deque>
#include <kiln/core.hpp>
extern kiln::matrix<float> A, B;
extern const kiln::matrix<float> fixed;
extern kiln::vector<float> x, y;
extern kiln::vector<double> doubles;
extern kiln::vector<int> integers;
extern kiln::vector<std::complex<float>> z;
extern kiln::matrix<std::complex<double>> Z;
extern kiln::scalar<float> s;
extern std::vector<float> host;
extern std::vector<kiln::vector_view<float>> rows;
extern std::deque<kiln::matrix_view<float>> blocks;
extern std::vector<kiln::matrix_batch<float>> batches;
void take(double);
]])
execute_process(COMMAND ${compile} -x c++-header ${FOLDER}/prelude.hpp -o ${FOLDER}/prelude.hpp.gch
                COMMAND_ERROR_IS_FATAL ANY)

# Adds a case to the next run of the compiler. A third argument is a tighter bound on its bytes.
set(count 0)
function(misuse code advice)
  math(EXPR count "${count} + 1")
  set(count ${count} PARENT_SCOPE)
  set(code_${count} "${code}" PARENT_SCOPE)
  set(advice_${count} "${advice}" PARENT_SCOPE)
  list(APPEND ARGN ${most_bytes})
  list(GET ARGN 0 bytes)
  set(bytes_${count} ${bytes} PARENT_SCOPE)
endfunction()

# Compiles the cases so far as the lines of one file. A template fails only once in a file, so two cases that fail in
# the same one need a run each.
function(check_cases)
  foreach(n RANGE 1 ${count})
    string(APPEND source "void use_${n}() { ${code_${n}}; }\n")
  endforeach()
  file(WRITE ${FOLDER}/cases.cpp "${source}")
  execute_process(COMMAND ${compile} ${all_errors} -fsyntax-only -include ${FOLDER}/prelude.hpp cases.cpp
                  WORKING_DIRECTORY ${FOLDER} ERROR_VARIABLE output)

  # Each error's report goes to the case whose line it names. Paths are left out, since their length is no fault of ours.
  string(REGEX REPLACE "[][;\\]" "," output "\n${output}")
  string(REGEX REPLACE "\n(In file included| +) from [^\n]*" "" output "${output}")
  string(REGEX REPLACE "/[^ \n:]*/" "" output "${output}")
  string(REGEX REPLACE "\n([^ \n]*${report_start})" ";\\1" reports "${output}")
  foreach(report IN LISTS reports)
    if(report MATCHES "cases.cpp:([0-9]+):")
      string(APPEND output_${CMAKE_MATCH_1} "${report}\n")
    elseif(report MATCHES "error: ")
      message(SEND_ERROR "this error does not name the line at fault:\n${report}")
    endif()
  endforeach()

  foreach(n RANGE 1 ${count})
    string(REGEX MATCHALL "error: " errors "${output_${n}}")
    list(LENGTH errors error_count)
    string(REGEX MATCHALL "\n" lines "${output_${n}}")
    list(LENGTH lines line_count)
    string(LENGTH "${output_${n}}" bytes)
    string(REGEX MATCHALL "(error: |not viable)[^\n]*kiln:[^\n]*" complaint "${output_${n}}")
    string(REGEX REPLACE "[][;]" "," advice "${advice_${n}}")
    string(FIND "${complaint}" "${advice}" place)
    message(VERBOSE "${line_count} lines, ${bytes} bytes: ${code_${n}}")
    if(place EQUAL -1 OR NOT error_count EQUAL 1 OR line_count GREATER most_lines OR bytes GREATER ${bytes_${n}})
      message(SEND_ERROR "`${code_${n}}` should give one short error with '${advice_${n}}', and gave ${error_count} in "
                         "${line_count} lines and ${bytes} bytes:\n${output_${n}}")
    endif()
  endforeach()
  set(count 0 PARENT_SCOPE)
endfunction()

# g++ starts a report with where it was, and clang with the error.
execute_process(COMMAND ${COMPILER} --version OUTPUT_VARIABLE version)
if(version MATCHES clang)
  set(report_start " error: ")
  set(all_errors -ferror-limit=0)
  set(most_lines 40)  # it quotes the source at each step through the standard library
else()
  set(report_start " In [a-z]+ ")
endif()

# The grammar.
misuse("B = A * B" "write prod(A, B) for the matrix product, or element_prod(A, B)")
misuse("y = A * x" "write prod(A, B)")
misuse("kiln::vector<float> v = sqrt(x * y) + 1" "write prod(A, B)")
misuse("x /= y" "write element_div(A, B)")
misuse("x = prod(x, y)" "write dot(x, y) or outer_prod(x, y)")
misuse("B = A + x" "write each_row(v) or each_col(v)")
misuse("x = A" "the two sides differ in rank")
misuse("x = 0" "write x.fill(value)")
misuse("x.fill(y)" "assign an array with =")
misuse("s = norm_2(A)" "write norm_frobenius(A)")
misuse("s = dot(A, x)" "this takes a vector")
misuse("s = argmax(A)" "a row_ or col_ function")
misuse("y = col_sum(x)" "reduce a vector with sum(x)")
misuse("s = trace(x)" "this takes a matrix")
misuse("s = mean(sum(x))" "was given a scalar")
misuse("lower(x) = y" "this takes a matrix")
misuse("B = roll(A, 1)" "write roll(A, down, right)")
misuse("y = roll(x, 1, 1)" "write roll(x, k)")
misuse("y = prod(trans(x), A)" "a vector needs no transpose")
misuse("double q = prod(trans(doubles), prod(A, doubles))" "a vector needs no transpose" 2000)
misuse("x = doubles" "write cast<T>(e)")
misuse("x = y + doubles" "write cast<T>(e)")
misuse("integers *= 0.5" "write cast<T>(e)")
misuse("x = z" "real(e) for a complex value")
misuse("s = dot(z, z)" "real(e) for a complex value")
misuse("x = kiln::cast<float>(z)" "write real(z) or abs(z)")
misuse("z = max(z, 0)" "take real(z), imag(z) or abs(z) first")
misuse("take(std::sqrt(max(z)))" "take real(z), imag(z) or abs(z) first")
misuse("x = where(y, x, 0)" "write x != 0")
misuse("if (any(x)) return" "write x != 0")

# Conversions, whose advice is the start of the expression's type.
set(real "for_a_real_number_write_real_or_abs")
misuse("double e = dot(z, z)" ${real} 2000)
misuse("take(trace(Z))" ${real} 2000)
misuse("double total = x + y" "for_a_number_write_sum_or_dot" 2000)
misuse("if (x > 0) return" "for_one_truth_write_any_or_all" 2000)
misuse("if (A == B) return" "for_one_truth_write_any_or_all" 2000)
misuse("take(std::sqrt(dot(z, z)))" "without std::" 2000)

# Habits from NumPy and Eigen.
misuse("double d = x.dot(y)" "write dot(x, y)" 2000)
misuse("B = A.transpose() * B" "write trans(A)" 2000)
misuse("s = (x - y).norm()" "write norm_2(x)" 2000)
misuse("y = where((x > 0) & (y > 0), x, 0)" "write (x > 0) && (y > 0)")
misuse("y = x ^ 2" "write pow(x, 2)" 2000)

misuse("x = y + host" "write kiln::wrap(data)")
misuse("x = kiln::wrap(std::vector<float>(3))" "a temporary would not outlive its wrap")
misuse("integers(0) *= 0.5" "takes no real number")
misuse("auto old = dot(x, x); s = dot(x, x) / old" "write auto d = eval(dot(x, y)), or dot(x, y).value()")
misuse("auto element = A(0, 0); element = 1" "assign to A(i, j) itself")
misuse("fixed.row(0) = x" "the destination is read-only")
misuse("fixed(0, 0) = 1" "the destination is read-only")
misuse("lower(fixed) += A" "the destination is read-only")
misuse("A + B = A" "an expression cannot be assigned to")
misuse("kiln::matrix<float> C{2, 3}" "for a shape write A(rows, cols)")
misuse("kiln::vector<float> v(3, 1.0)" "write kiln::constant<T>(n, value)")

misuse("B = batch(batch(A, 2), 2)" "batch cuts a matrix")
misuse("B = eval(batch(A, 2))" "take one with b[n]")
misuse("swap(batch(A, 2), batch(B, 2))" "swap each b[n]")

set(overwrites "would overwrite its elements")
misuse("rows.erase(rows.begin())" "${overwrites}")
misuse("blocks.erase(blocks.begin())" "${overwrites}")
misuse("batches.erase(batches.begin())" "${overwrites}")
misuse("std::vector parts{lower(A)}; parts.erase(parts.begin())" "${overwrites}")
check_cases()

misuse("x = prod(A, host)" "write kiln::wrap(data)")
misuse("take(std::exp(x))" "without std::" 2000)
misuse("integers = kiln::constant<int>(3, 0.5)" "takes no real number")
misuse("auto old = dot(x, x); [[maybe_unused]] float late = old" "write auto d = eval(dot(x, y))")
misuse("std::ostringstream out; out << batch(A, 2)" "take one with b[n]")
misuse("rows.insert(rows.begin(), A.row(0))" "${overwrites}")
misuse("std::reverse(blocks.begin(), blocks.end())" "${overwrites}")
misuse("std::reverse(batches.begin(), batches.end())" "${overwrites}")
check_cases()

misuse("s = dot(x, host)" "write kiln::wrap(data)")
misuse("kiln::vector<char> text" "the element type must be")
misuse("std::erase_if(rows, [](const auto& row) { return row.empty(); })" "${overwrites}")
misuse("std::swap(blocks[0], blocks[1])" "write kiln::swap(a, b)")
check_cases()

set(order "[](const auto& a, const auto& b) { return a.size() < b.size(); }")
misuse("std::sort(rows.begin(), rows.end(), ${order})" "${overwrites}")
misuse("x = host" "write kiln::wrap(data)")
check_cases()

misuse("std::rotate(rows.begin(), rows.begin() + 1, rows.end())" "${overwrites}")
misuse("std::vector pairs{std::pair(1, trans(A))}; pairs.erase(pairs.begin())" "${overwrites}")
# Each step doubles the tree, and adds few types.
string(REPEAT "twice(" 10 opening)
string(REPEAT ")" 10 closing)
misuse("auto twice = [](const auto& e) { return e + e; }; y = ${opening}x${closing}" "at most 800 operations" 30000)
check_cases()

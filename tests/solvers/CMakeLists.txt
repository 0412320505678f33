kiln_add_test_folder()
kiln_start_first(solvers/qr solvers/cholesky solvers/lu)

find_package(Eigen3 3.4 QUIET NO_MODULE)
if(Eigen3_FOUND)
  add_subdirectory(eigen)
else()
  message(STATUS "Eigen was not found, so the test of <kiln/eigen.hpp> is left out")
endif()

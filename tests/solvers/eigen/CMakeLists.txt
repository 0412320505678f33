kiln_add_test_folder()
target_link_libraries(test_eigen PRIVATE Eigen3::Eigen)

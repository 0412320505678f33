set(all_thorough ON)
kiln_add_test_folder()

# Containers run as root, and may have fewer cores than ranks.
find_program(KILN_MPIEXEC NAMES mpiexec.openmpi mpiexec)
if(TARGET distributed_cg AND KILN_MPIEXEC)
  add_test(NAME examples/distributed_cg COMMAND ${KILN_MPIEXEC} -n 4 $<TARGET_FILE:distributed_cg>)
  set(open_mpi OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
               OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_btl=self,vader OMPI_MCA_mpi_yield_when_idle=1)
  set_tests_properties(examples/distributed_cg PROPERTIES LABELS "examples;thorough" ENVIRONMENT "${open_mpi}"
                       FAIL_REGULAR_EXPRESSION "^1 ranks")
endif()

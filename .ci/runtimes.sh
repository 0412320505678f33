# The suite on each CPU runtime, with a cold kernel cache and then a warm one, and a subset under Oclgrind.
# The `tests` step ran all of it on PoCL 3.1. Unless KILN_CI_WHOLE=1, the PoCLs, which build slowly, run only a part
# here, Intel's runtime leaves out the examples and the slowest tests, and a warm cache gets the quick set.

slowest='^examples/|^(solvers|blas|drivers|device)/.*_thorough|^numerics/(sums|triangles|integers)_thorough'
slowest+='|^device/(random_statements|edges)|^spectra/(batches|collection)|^sparse/iterations'

# cold_then_warm NAME PART
cold_then_warm() {
  local cold=(-LE 'host|misuse' -R "$2" -E "$slowest") warm=(-LE 'host|misuse|thorough' -R "$2")
  [ -z "${KILN_CI_WHOLE:-}" ] || cold=(-LE 'host|misuse') warm=(-LE 'host|misuse')
  local ctest=(ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error)
  export KILN_CACHE_DIR=$build/kernels
  rm -rf "$KILN_CACHE_DIR"
  say "$1, cold"
  "${ctest[@]}" "${cold[@]}"
  say "$1, warm"
  "${ctest[@]}" "${warm[@]}"
}

(use_intel; cold_then_warm "Intel's CPU runtime" .)
(use_pocl_7; cold_then_warm "PoCL 7" 'solvers/(lu|interface)|drivers/(caches|images)|arrays/(scans|indexing)|blas/level3|device/(kernel_counts|values)')
(cold_then_warm "PoCL 3.1" 'drivers/caches|device/(kernel_counts|values)')

# Oclgrind's own check for uninitialised values crashes on complex kernels, so only real ones get it.
tests/drivers/oclgrind.sh "$build/bin/test_device" '[small]' &
OCLGRIND_UNINITIALIZED=1 tests/drivers/oclgrind.sh "$build/bin/verify_profiles" --small --types float,double
# The primitives whose examples it finishes in seconds.
quick=radix_select,compaction,scatter,sorted_search,key_splitting,entry_rows,entry_placing,sparse_tiling,diagonal_search
quick+=,row_merging,row_maximum,sparse_sweep,secular_vectors,schur_substitution,member_qr,band_elimination,band_reduction,bulge_chase
quick+=,general_product,hermitian_copy,probe_writer,rescale,substitution,unbounded_substitution,unit_vectors
# These take it up to a minute each. The rest take longer, or need groups that cooperate.
slow=cholesky_block,general_solve,member_cholesky,member_lu,member_solve,merge_sort,qr_panel,row_exchange,secular_roots,symmetric_product
tests/drivers/oclgrind.sh "$build/bin/verify_profiles" --small --types float,int32,int64 --kinds "$quick${KILN_CI_WHOLE:+,$slow}"
wait $!

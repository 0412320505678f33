# The suite on each CPU runtime, with a cold kernel cache and then a warm one, and a subset under Oclgrind.

cold_then_warm() {
  export KILN_CACHE_DIR=$build/kernels
  rm -rf "$KILN_CACHE_DIR"
  for cache in cold warm; do
    say "$1, $cache"
    ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error -LE 'host|misuse'
  done
}

(use_intel; cold_then_warm "Intel's CPU runtime")
(use_pocl_7; cold_then_warm "PoCL 7")
(cold_then_warm "PoCL 3.1")

# Oclgrind's own check for uninitialised values crashes on complex kernels, so only the real ones get it.
tests/drivers/oclgrind.sh "$build/bin/test_device" '[small]' &
OCLGRIND_UNINITIALIZED=1 tests/drivers/oclgrind.sh "$build/bin/verify_profiles" --all --small --types float \
  --kinds vector_saxpy,rank_update,scalar_reduction,matrix_vector_n,matrix_vector_t,matrix_product_nn --classes any
wait $!

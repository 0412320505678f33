# The suite on each CPU runtime, with a cold kernel cache and then a warm one, and a subset under Oclgrind.
# PoCL builds slowly, so it runs only a part here, unless KILN_CI_WHOLE=1. The `tests` step ran all of it on PoCL 3.1.

# cold_then_warm NAME PART
cold_then_warm() {
  local tests=$2
  [ -z "${KILN_CI_WHOLE:-}" ] || tests=.
  export KILN_CACHE_DIR=$build/kernels
  rm -rf "$KILN_CACHE_DIR"
  for cache in cold warm; do
    say "$1, $cache"
    ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error -LE 'host|misuse' -R "$tests"
  done
}

(use_intel; cold_then_warm "Intel's CPU runtime" .)
(use_pocl_7; cold_then_warm "PoCL 7" 'solvers/(lu|interface)|drivers/(caches|images)|blas/level3|device/(kernel_counts|values)')
(cold_then_warm "PoCL 3.1" 'drivers/caches|device/(kernel_counts|values)')

# Oclgrind's own check for uninitialised values crashes on complex kernels, so only real ones get it.
tests/drivers/oclgrind.sh "$build/bin/test_device" '[small]' &
OCLGRIND_UNINITIALIZED=1 tests/drivers/oclgrind.sh "$build/bin/verify_profiles" --small --types float,double
wait $!

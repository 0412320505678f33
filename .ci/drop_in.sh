# Other people's programs through libkiln_blas.so, on the runtime that builds kernels soonest.

(
  use_intel
  export KILN_CACHE_DIR=$build/kernels
  tests/blas/netlib.sh "$build" standard &
  tests/blas/netlib.sh "$build" large
  wait $!
  tests/blas/numpy.sh "$build"
  tests/blas/scalapack.sh "$build" example
)

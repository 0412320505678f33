# Other people's programs through libkiln_blas.so and libkiln_lapack.so, on the runtime that builds kernels soonest.

use_intel
export KILN_CACHE_DIR=$build/kernels
tests/blas/netlib.sh "$build" standard &
tests/blas/numpy.sh "$build"
wait $!
tests/blas/lapack.sh "$build" short
tests/blas/scalapack.sh "$build" example
tests/lapack/testers.sh "$build" short
tests/lapack/numpy.sh "$build"
if [ -n "${KILN_CI_WHOLE:-}" ]; then
  tests/blas/netlib.sh "$build" large
  tests/blas/lapack.sh "$build" whole
  tests/lapack/testers.sh "$build" whole
  tests/blas/scalapack.sh "$build" xdlu xdllt xdqr
fi

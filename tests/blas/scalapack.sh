#!/bin/bash
# scalapack.sh BUILD [xdlu] [xdllt] [xdqr] [example]
#
# Runs the testers of Debian's scalapack-mpi-test, and the block_cyclic example, on 4 ranks of this machine, with
# libkiln_blas.so preloaded and every call on the device. All four run by default.
set -euo pipefail
source "$(dirname "$0")/common.sh"
shift

testers=$system_libraries/scalapack/openmpi-tests
[ -x "$testers/xdlu" ] || fail "the testers are missing; install scalapack-mpi-test and openmpi-bin"
cp -L "$testers"/{LU,LLT,QR}.dat .

# Containers run as root, and may have fewer cores than ranks.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
on_four_ranks() {
  mpirun.openmpi -n 4 --host localhost:4 --oversubscribe --bind-to none --mca btl self,vader --mca mpi_yield_when_idle 1 \
    -x LD_PRELOAD="$preload" "$@" >output 2>log || { tail -20 output log >&2; fail "$1 failed"; }
  check_log log 4
}

# tester PROGRAM COUNT: that many tests must pass, as they do with OpenBLAS.
tester() {
  on_four_ranks "$testers/$1"
  if ! grep -Eq "^ *$2 tests completed and passed" output || ! grep -Eq '^ *0 tests completed and failed' output; then
    grep -E 'FAILED|tests (completed|skipped)' output >&2 || true
    fail "$1 did not pass $2 tests"
  fi
  echo "$1: $2 tests passed"
}

[ $# -gt 0 ] || set -- xdlu xdllt xdqr example
for part in "$@"; do
  case $part in
    xdlu) tester xdlu 240 ;;
    xdllt) tester xdllt 432 ;;
    xdqr) tester xdqr 352 ;;
    example)
      on_four_ranks "$build/bin/block_cyclic" 300 64
      cat output
      ;;
    *) fail "there is no part named $part" ;;
  esac
done

#!/bin/bash
# numpy.sh BUILD
#
# Checks Debian's numpy.linalg, unmodified, with libkiln_lapack.so preloaded: first with every call on the device, and
# then with the calls that the host's library must take.
set -euo pipefail
checks=$(realpath "$(dirname "$0")/numpy_linalg.py")
drop_in=lapack
source "$(dirname "$0")/../blas/common.sh"

# check WHAT REPORT [VARIABLE=VALUE...]
check() {
  env "${@:3}" LD_PRELOAD="$preload" /usr/bin/python3 -W error "$checks" "$1" 2>log ||
    { grep -v '^kiln: ' log >&2; fail "a check of $1 failed"; }
  grep -Eq "lapack: $2" log || { tail -5 log >&2; fail "the calls of $1 did not go where they should"; }
}

check results '[1-9][0-9]* calls ran on the device and 0 on the host'
check results '0 calls ran on the device and [1-9]' KILN_BLAS_OFFLOAD=
check results '0 calls ran on the device and [1-9]' KILN_DEVICE='no such device'
check results '[1-9][0-9]* calls ran on the device and 0 on the host' KILN_BLAS_OFFLOAD= KILN_LAPACK_HOST=none
check not_finite '0 calls ran on the device and 1 on the host'
check fork '0 calls ran on the device and 1 on the host'
echo "numpy.linalg passed"

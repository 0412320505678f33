#!/bin/bash
# numpy.sh BUILD
#
# Checks Debian's NumPy, unmodified, with libkiln_blas.so preloaded and every call on the device.
set -euo pipefail
checks=$(realpath "$(dirname "$0")/numpy_products.py")
source "$(dirname "$0")/common.sh"

LD_PRELOAD=$preload /usr/bin/python3 -W error "$checks" 2>log || { grep -v '^kiln: ' log >&2; fail "a check failed"; }
check_log log 1

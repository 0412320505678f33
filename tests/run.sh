#!/bin/bash
# tests/run.sh [--thorough] [CTEST OPTION...]
#
# Installs what is missing, builds the tests and runs them on the default device, or on the one that KILN_DEVICE names.
# Without --thorough it runs only the quick set.
set -euo pipefail
target=quick_set
left_out=(--label-exclude thorough)
if [ "${1:-}" = --thorough ]; then
  target=all
  left_out=()
  shift
fi
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/cmake/setup.sh"

install_prerequisites catch2 libcli11-dev nlohmann-json3-dev libeigen3-dev libopenblas-dev pkg-config
configure ${KILN_WARNINGS_AS_ERRORS:+"-DKILN_WARNINGS_AS_ERRORS=$KILN_WARNINGS_AS_ERRORS"}
cmake --build "$build" --parallel "$jobs" --target "$target"
# So that every kernel is tried again, and the user's cache is left alone.
export KILN_CACHE_DIR=${KILN_CACHE_DIR:-off}
exec ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "${left_out[@]}" "$@"

#!/bin/bash
# examples/run.sh [A B [C]]
#
# Installs what is missing, builds the `multiply` example and runs it: on the two files, or on generated matrices.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/cmake/setup.sh"

install_prerequisites
configure
cmake --build "$build" --parallel "$jobs" --target multiply >&2
exec "$build/bin/multiply" "$@"

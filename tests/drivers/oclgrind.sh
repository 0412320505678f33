#!/bin/sh
# oclgrind.sh PROGRAM [ARGUMENT...]
# Runs a program under Oclgrind, with the image product's profiles loaded. It fails if the program does, and on a race,
# an access out of bounds, a misuse of the API or a failed build.
set -eu
[ $# -ge 1 ] || { echo "usage: $0 PROGRAM [ARGUMENT...]" >&2; exit 2; }
command -v oclgrind >/dev/null || { echo "$0: oclgrind is not installed" >&2; exit 2; }
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Oclgrind exits with 0 after a finding, so its log decides. It cannot run all that LLVM's optimiser emits.
status=0
KILN_LOG=1 KILN_DEVICE= KILN_CACHE_DIR=off XDG_CONFIG_HOME="$work" KILN_PROFILES="$root/benchmarks/profiles/external" \
  oclgrind --data-races --check-api --max-errors 20 --local-mem-size 65536 --build-options -cl-opt-disable \
  --log "$work/findings" "$@" 2>"$work/log" || status=1
if [ -s "$work/findings" ]; then
  cat "$work/findings" >&2
  status=1
fi
if grep -A 10 "it failed to build" "$work/log" >&2; then status=1; fi
grep -Ev '^kiln: |warnings? generated' "$work/log" >&2 || true
exit $status

#!/bin/bash
# testers.sh BUILD short|whole [PATTERN]
#
# Runs the testers of Debian's liblapack-test with libkiln_lapack.so preloaded and all its calls on the device, on the
# inputs that reach its routines.
#   whole  the installed input files, in four types, and the eigenvalue testers again with larger matrices
#   short  the same paths in double and in complex float, at a few sizes
# Each path, such as dGE or zSVD, is a process of its own, and JOBS of them run at once: by default one for each core.
# PATTERN is a regular expression that chooses among the paths.
set -euo pipefail
drop_in=lapack
source "$(dirname "$0")/../blas/lapack_testers.sh"

# with_lines FILE NUMBER TEXT...: the file, with its lines from NUMBER on replaced by the TEXTs.
with_lines() {
  local lines
  mapfile -t lines <"$1"
  printf '%s\n' "${lines[@]:0:$2 - 1}" "${@:3}" "${lines[@]:$2 + $# - 3}"
}

# input_of TYPE PATH SIZES: SIZES is whole, short or large. Kiln has no use for LAPACK's block sizes, so one is enough.
input_of() {
  local general=$testers/${1}test.in
  case $2/$3 in
    SEP/whole | SVD/whole) cat "$testers/${2,,}.in" ;;
    SEP/short) with_lines "$testers/sep.in" 2 3 "1 5 27" 1 3 2 0 ;;
    SEP/large) with_lines "$testers/sep.in" 2 2 "33 70" 1 3 2 0 ;;
    SVD/short) with_lines "$testers/svd.in" 2 5 "1 2 10 28 26" "2 1 16 26 40" 1 3 2 0 2 ;;
    SVD/large) with_lines "$testers/svd.in" 2 3 "70 45 64" "60 90 64" 1 3 2 0 2 ;;
    EV/large) with_lines <(input_of "$1" EV whole) 2 1 48 ;;
    EV/*) grep -m 1 -A 8 "^${1^}EV " "$testers/${1}ed.in" ;;
    */whole) head -n 16 "$general" ;;&
    */short) with_lines <(head -n 16 "$general") 2 3 "1 5 40" 3 "1 5 40" 1 2 1 3 0 ;;&
    *) grep "^${1^}$2 " "$general" ;;
  esac
}

tester_of() {
  if [[ $1 =~ SEP|SVD|EV ]]; then echo "$testers/xeigtst${1:0:1}"; else echo "$testers/xlintst${1:0:1}"; fi
}

with_kiln() { LD_PRELOAD=$preload LD_LIBRARY_PATH=$system_libraries/blas:$testers${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"; }

types=(d c)
names=(GE PO QR SEP SVD EV)
if [ "$length" = whole ]; then
  types+=(s z)
  names+=(LS SEP-large SVD-large EV-large)
fi
for name in "${names[@]}"; do
  for type in "${types[@]}"; do
    [[ $type$name =~ $pattern ]] || continue
    sizes=$length
    [[ $name != *-large ]] || sizes=large
    input_of "$type" "${name%-large}" "$sizes" >"$type$name.in"
    paths+=("$type$name")
  done
done
run_paths

#!/bin/bash
# testers.sh BUILD short|whole [PATTERN]
#
# Runs the testers of Debian's liblapack-test with libkiln_lapack.so preloaded and all its calls on the device, on the
# inputs that reach its routines. They exit with 0 when they fail, so their output is read.
#   whole  the installed input files, in four types, and the eigenvalue testers again with larger matrices
#   short  the same paths in double and in complex float, at a few sizes
# Each path, such as dGE or zSVD, is a process of its own, and JOBS of them run at once: by default one for each core.
# PATTERN is a regular expression that chooses among the paths.
set -euo pipefail
drop_in=lapack
source "$(dirname "$0")/../blas/common.sh"
length=${2:-}
pattern=${3:-.}
[[ $length =~ ^(short|whole)$ ]] || fail "the second argument must be short or whole"

testers=$system_libraries/lapack
[ -x "$testers/xlintstd" ] || fail "the testers are missing; install liblapack-test"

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

# run PATH: the tester must pass as many tests as it does alone, and fail none.
run() {
  local tester=$testers/xeigtst${1:0:1} calls
  [[ $1 =~ SEP|SVD|EV ]] || tester=$testers/xlintst${1:0:1}
  export LD_LIBRARY_PATH=$system_libraries/blas:$testers${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  ulimit -s unlimited
  "$tester" <"$1.in" >"$1.expected" 2>/dev/null
  LD_PRELOAD=$preload "$tester" <"$1.in" >"$1.out" 2>"$1.log" || { tail -20 "$1.log" >&2; fail "$1 did not finish"; }
  grep -q 'passed the threshold' "$1.expected" || fail "$1 passes no test even with the reference LAPACK"
  if ! diff <(grep -v 'Total time' "$1.expected") <(grep -v 'Total time' "$1.out") >"$1.diff"; then
    tail -40 "$1.diff" >&2
    fail "$1 found a fault"
  fi
  check_log "$1.log" 1
  calls=$(sed -n 's/^kiln: lapack: \([1-9].* calls ran on the device\).*/\1/p' "$1.log")
  echo "$1: $(awk '/tests run/ { gsub(/[()]/, " "); n += $(NF - 2) } END { print n + 0 }' "$1.out") tests passed; $calls; $SECONDS s"
}

types=(d c)
names=(GE PO QR SEP SVD EV)
if [ "$length" = whole ]; then
  types+=(s z)
  names+=(LS SEP-large SVD-large EV-large)
fi
paths=()
for name in "${names[@]}"; do
  for type in "${types[@]}"; do
    [[ $type$name =~ $pattern ]] || continue
    sizes=$length
    [[ $name != *-large ]] || sizes=large
    input_of "$type" "${name%-large}" "$sizes" >"$type$name.in"
    paths+=("$type$name")
  done
done
[ ${#paths[@]} -gt 0 ] || fail "no path matches $pattern"

export -f run check_log fail
export testers system_libraries preload
printf '%s\n' "${paths[@]}" | xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c 'set -eu; run "$1"' testers.sh ||
  fail "some paths failed"
echo "$length: all ${#paths[@]} paths passed, as they do with the reference LAPACK"

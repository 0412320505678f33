# Shared by the scripts that run the testers of Debian's liblapack-test, whose arguments are BUILD short|whole [PATTERN].
# The testers exit with 0 when they fail, so their output is read.
#
# Each script writes PATH.in for each of its `paths`, and defines two functions: `tester_of PATH` prints the tester, and
# `with_kiln COMMAND` runs one through the drop-in library.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
length=${2:-}
pattern=${3:-.}
[[ $length =~ ^(short|whole)$ ]] || fail "the second argument must be short or whole"

testers=$system_libraries/lapack
[ -x "$testers/xlintstd" ] || fail "the testers are missing; install liblapack-test"
paths=()

# run PATH: the tester must print what it prints with the reference libraries, which is a count of the tests that passed.
run() {
  local tester calls
  tester=$(tester_of "$1")
  ulimit -s unlimited
  LD_LIBRARY_PATH=$system_libraries/blas:$testers "$tester" <"$1.in" >"$1.expected" 2>/dev/null
  with_kiln "$tester" <"$1.in" >"$1.out" 2>"$1.log" || { tail -20 "$1.log" >&2; fail "$1 did not finish"; }
  grep -q 'passed the threshold' "$1.expected" || fail "$1 passes no test even with the reference ${drop_in^^}"
  if ! diff <(grep -v 'Total time' "$1.expected") <(grep -v 'Total time' "$1.out") >"$1.diff"; then
    grep 'failed to pass' "$1.out" >&2 || head -40 "$1.diff" >&2
    fail "$1 found a fault"
  fi
  # The routines that equilibrate call no BLAS.
  [ "${1:1}" = EQ ] || check_log "$1.log" 1
  calls=$(sed -n "s/^kiln: $drop_in: \([1-9].* calls ran on the device\).*/\1/p" "$1.log")
  echo "$1: $(awk '/tests run/ { gsub(/[()]/, " "); n += $(NF - 2) } END { print n + 0 }' "$1.out") tests passed; $calls; $SECONDS s"
}

run_paths() {
  [ ${#paths[@]} -gt 0 ] || fail "no path matches $pattern"
  export -f run tester_of with_kiln check_log fail
  export testers system_libraries work preload
  printf '%s\n' "${paths[@]}" | xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c 'set -eu; run "$1"' "$(basename "$0")" ||
    fail "some paths failed"
  echo "$length: all ${#paths[@]} paths passed, as they do with the reference ${drop_in^^}"
}

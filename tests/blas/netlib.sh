#!/bin/bash
# netlib.sh BUILD [standard] [large]
#
# Runs the testers of Debian's libblas-test with libkiln_blas.so standing as libblas.so.3 and every call on the device.
# They exit with 0 when they fail, so their output is read. Both parts run by default:
#   standard  all 24 programs on their own input files, whose sizes stop at 9
#   large     Fortran levels 2 and 3 with sizes up to 65, which reach the tuned kernels
set -euo pipefail
source "$(dirname "$0")/common.sh"
shift

testers=$system_libraries/blas
[ -x "$testers/xblat3d" ] || fail "the testers are missing; install libblas-test"
ln -s "$library" libblas.so.3

# run PROGRAM [INPUT]: adds the program's PASS lines to the total.
run() {
  rm -f ./*.out
  LD_LIBRARY_PATH=$work${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$testers/$1" <"${2:-/dev/null}" >stdout.out 2>log ||
    { tail -20 log >&2; fail "$1 did not finish"; }
  if cat ./*.out | grep -E -B3 -A12 -m3 'FAIL|FATAL|SUSPECT|NOT DETECTED|ABANDONED|XERBLA WAS' >&2; then
    fail "$1 found a fault"
  fi
  check_log log 1
  local passes
  passes=$(cat ./*.out | grep -c PASS || true)
  echo "$1: $passes PASS lines; $(sed -n 's/^kiln: blas: \(.* calls ran on the device\).*/\1/p' log)"
  total=$((total + passes))
}

standard() {
  for type in s d c z; do
    run "xblat1$type"
    run "x${type}cblat1"
    for level in 2 3; do
      run "xblat$level$type" "$testers/${type}blat$level.in"
      run "x${type}cblat$level" "$testers/${type}in$level"
    done
  done
  expected=582
}

large() {
  for type in s d c z; do
    for level in 2 3; do
      sed -E 's/^[0-9]+( +NUMBER OF VALUES OF N)/4\1/; s/^[0-9 ]+ (VALUES OF N)/1 7 32 65 \1/' \
        "$testers/${type}blat$level.in" >input
      grep -q '^1 7 32 65' input || fail "${type}blat$level.in has no line of sizes"
      run "xblat$level$type" input
    done
  done
  expected=200
}

[ $# -gt 0 ] || set -- standard large
for part in "$@"; do
  total=0
  case $part in
    standard | large) $part ;;
    *) fail "there is no part named $part" ;;
  esac
  [ "$total" -eq "$expected" ] || fail "$part gave $total PASS lines, and the reference BLAS gives $expected"
  echo "$part: $total PASS lines, as the reference BLAS gives"
done

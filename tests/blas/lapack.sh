#!/bin/bash
# lapack.sh BUILD short|whole [PATTERN]
#
# Runs the linear-equation testers of Debian's liblapack-test on the reference LAPACK, with libkiln_blas.so standing as
# libblas.so.3 and every call on the device.
#   whole  the installed input files
#   short  all their paths, at fewer sizes
# Each path, such as DSY, is a process of its own, and JOBS of them run at once: by default one for each core. PATTERN
# is a regular expression that chooses among the paths.
set -euo pipefail
source "$(dirname "$0")/lapack_testers.sh"
[ -f "$system_libraries/blas/libblas.so.3" ] || fail "the reference BLAS is missing; install libblas3"
ln -s "$library" libblas.so.3

# settings FILE PATH: the lines of an input file that come before its paths.
settings() {
  if [ "$length" = whole ]; then
    head -n 16 "$1"
    return
  fi
  # Only sides above 16 reach the tuned kernels, whose builds take most of the time.
  local sizes=(5)
  [[ $2 =~ ^(SGE|DSY|DSP|DQR|CPO|ZHE)$ ]] && sizes=(5 20)
  head -n 16 "$1" | sed -E "s/^[0-9 ]+(Number of values of [MN]$)/${#sizes[@]} \1/; s/^[0-9 ]+(Values of [MN] )/${sizes[*]} \1/
    s/^[0-9 ]+(Number of values of NRHS$)/1 \1/; s/^[0-9 ]+(Values of NRHS )/2 \1/
    s/^[0-9 ]+(Number of values of NB$)/2 \1/; s/^[0-9 ]+(Values of NB )/3 20 \1/"
}

tester_of() {
  local type=${1:0:1}
  echo "$testers/xlintst${type,}"
}

with_kiln() { KILN_BLAS_HOST=none LD_LIBRARY_PATH=$work:$testers${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"; }

for type in s d c z; do
  file=$testers/${type}test.in
  [ "$(sed -n 14,16p "$file" | grep -c '^T ')" -eq 3 ] || fail "$file does not begin as expected"
  while read -r path rest; do
    [[ $path =~ $pattern ]] || continue
    { settings "$file" "$path"; echo "$path $rest"; } >"$path.in"
    paths+=("$path")
  done < <(tail -n +17 "$file" | grep .)
done
run_paths

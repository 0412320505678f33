# Shared by the scripts that run other people's programs through a drop-in library. Each takes the build folder.

export drop_in=${drop_in:-blas}

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

[ -f "${1:-}/lib/libkiln_$drop_in.so" ] || fail "the first argument must be a build folder that holds lib/libkiln_$drop_in.so"
build=$(realpath "$1")
library=$build/lib/libkiln_$drop_in.so
system_libraries=/usr/lib/$(gcc -print-multiarch)
preload=$library${LD_PRELOAD:+:$LD_PRELOAD}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1

export KILN_BLAS_OFFLOAD=always KILN_LOG=1

# check_log FILE PROCESSES: that many processes must have reported, with every call on the device.
check_log() {
  if grep -A5 'failed to build' "$1" >&2; then fail "a kernel failed to build"; fi
  if [ "$(grep -Ec "$drop_in: [1-9][0-9]* calls ran on the device and 0 on the host" "$1")" -ne "$2" ]; then
    grep -v '^kiln: [^bl]\|^kiln: building' "$1" | tail -20 >&2
    fail "not every call ran on the device"
  fi
}

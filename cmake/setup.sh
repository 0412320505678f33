# Set-up shared by examples/run.sh, tests/run.sh and CI. The caller sets `root` to the checkout.

build=${KILN_BUILD_DIR:-$root/build}
jobs=${KILN_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { echo "kiln: $*" >&2; }

as_root() {
  if [ "$(id -u)" -eq 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    say "this needs root, and there is no sudo: $*"
    exit 1
  fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu, so these are taken to be present: $*"
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing ${missing[*]}"
  # One broken source in the user's list need not stop the others.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs what the library needs, the named packages, and PoCL if no driver offers a device.
install_prerequisites() {
  install_packages g++ cmake ninja-build libboost-dev opencl-c-headers ocl-icd-opencl-dev clinfo "$@"
  if [[ $(clinfo --list 2>/dev/null) != *Device* ]]; then
    say "there is no OpenCL device, so PoCL will run the kernels on the CPU"
    install_packages pocl-opencl-icd
  fi
}

# Arguments go to CMake. A folder that is already configured keeps its generator.
configure() {
  local generator=()
  if [ ! -f "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

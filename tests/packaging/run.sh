#!/bin/bash
# Builds and runs a user's project outside the checkout, against each of the ways in which Kiln is handed out.
# FetchContent sees the last commit, not the working tree.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source "$root/cmake/setup.sh"
source "$root/.ci/use_runtime.sh"
cd "$work"
cp -r "$root/tests/packaging/consumer" .

# consume NAME TARGET CMAKE_OPTION...
consume() {
  cmake -S consumer -B "$1" -G Ninja -DKILN_TARGET="$2" "${@:3}" >/dev/null
  cmake --build "$1" >"$1.log" || { cat "$1.log"; exit 1; }
  "$1/consumer"
  if grep 'Building' "$1.log" | grep -Ev '/(consumer|consumer_library|kiln_compiled)\.dir/'; then
    echo "$1: the consumer built more than its own files" >&2
    exit 1
  fi
  echo "$1: $2 works"
}

cmake -S "$root" -B kiln -G Ninja -DKILN_BUILD_PROGRAMS=OFF -DKILN_BUILD_TESTS=OFF >/dev/null
cmake --install kiln --prefix prefix >/dev/null
(cd kiln && cpack >/dev/null)
mkdir unpacked
tar -xf kiln/kiln-*.tar.gz -C unpacked --strip-components=1
rm -r kiln

consume installed kiln::compiled -DCMAKE_PREFIX_PATH="$work/prefix"
consume archive kiln::kiln -DCMAKE_PREFIX_PATH="$work/unpacked"
consume fetched kiln::kiln -DKILN_GIT_URL="file://$root" -DKILN_GIT_TAG="$(git -C "$root" rev-parse HEAD)"

export PKG_CONFIG_PATH=$work/unpacked/share/pkgconfig
version=$(pkg-config --modversion kiln)
pkg-config --cflags --libs kiln | xargs c++ -std=c++20 -o plain "$root/tests/packaging/one_file.cpp"
./plain
echo "pkg-config: kiln $version works"

# The package managers get OpenCL and Boost from the system, since their own would have to be downloaded. What they
# install must be the archive's headers, which were built above, and CMake must find it.
# find_only NAME HEADERS CMAKE_OPTION...
find_only() {
  diff -r "$2/kiln" unpacked/include/kiln
  cmake -S consumer -B "$1" -G Ninja -DKILN_TARGET=kiln::compiled -DCMAKE_BUILD_TYPE=Release "${@:3}" >/dev/null
  cmake --build "$1" --target CMakeFiles/consumer.dir/square.cpp.o >/dev/null
  grep -qF "$2" "$1/build.ninja"
  echo "$1: kiln $version is installed, and found"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() { "$@" >quietly.log 2>&1 || { cat quietly.log; exit 1; }; }

tools=$(conda_prefix vcpkg)
export VCPKG_ROOT=$tools/share/vcpkg VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1
vcpkg=("$tools/bin/vcpkg" install kiln "--overlay-ports=$root/packaging/vcpkg" --binarysource=clear
       "--x-install-root=$work/ports" "--x-buildtrees-root=$work/trees" "--x-packages-root=$work/staged")
# Its real dependencies exist, on each system.
for triplet in x64-linux x64-windows arm64-osx; do quietly "${vcpkg[@]}" --dry-run --triplet $triplet; done
for port in boost-crc boost-locale boost-proto opencl; do
  mkdir -p "system/$port"
  echo "{\"name\": \"$port\", \"version\": \"0\"}" >"system/$port/vcpkg.json"
  echo 'set(VCPKG_POLICY_EMPTY_PACKAGE enabled)' >"system/$port/portfile.cmake"
done
quietly "${vcpkg[@]}" --overlay-ports=system --enforce-port-checks
[ -f "ports/vcpkg/info/kiln_${version}_x64-linux.list" ] || { say "the port's version is not $version"; exit 1; }
find_only vcpkg "$work/ports/x64-linux/include" -DCMAKE_TOOLCHAIN_FILE="$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" \
  -DVCPKG_INSTALLED_DIR="$work/ports"

conan=$(conda_prefix conan)/bin/conan
export CONAN_HOME=$work/conan_home
quietly "$conan" profile detect
printf '[platform_requires]\nboost/1.74.0\nopencl-icd-loader/2023.02.06\n' >>"$CONAN_HOME/profiles/default"
quietly "$conan" create "$root/packaging/conan" --no-remote -s compiler.cppstd=20
quietly "$conan" install "--requires=kiln/$version" --no-remote -s compiler.cppstd=20 -g CMakeToolchain -g CMakeDeps -of generated
find_only conan "$(echo "$CONAN_HOME"/p/b/kiln*/p/include)" -DCMAKE_TOOLCHAIN_FILE="$work/generated/conan_toolchain.cmake"

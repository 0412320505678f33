# A build by MinGW-w64, run under Wine, whose OpenCL passes each call to this machine's driver.
# KILN_CI_WHOLE=1 builds every program, and runs every example.

source .ci/cross.sh

# Microsoft's compiler is not here. It has none of GNU's extensions, and takes no string beyond 16,380 bytes.
python3 -B tests/systems/portable.py

install_packages g++-mingw-w64-x86-64-posix wine wine64 llvm
cross_prefix
folder=$root/build-windows
# GNU's linker and archiver take a minute over an unoptimised object, which has tens of thousands of sections.
cross_configure "$folder" Windows -DCMAKE_CXX_COMPILER=/usr/bin/x86_64-w64-mingw32-g++-posix -DCMAKE_EXE_LINKER_FLAGS=-static \
  -DCMAKE_CXX_FLAGS=-Og -DCMAKE_AR=/usr/bin/llvm-ar -DCMAKE_RANLIB=/usr/bin/llvm-ranlib \
  -DOpenCL_LIBRARY=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/opencl.dll -DCMAKE_CROSSCOMPILING_EMULATOR=wine

# Clang, with the rules of Microsoft's compiler that it has, after <windows.h>. The library's headers still need GNU's.
mingw=/usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++
printf '#include <%s>\n' windows.h kiln/kiln.hpp |
  clang++ --target=x86_64-w64-mingw32 -std=c++20 -fms-compatibility{,-version=19.33} -fms-extensions -fdelayed-template-parsing \
    -fgnuc-version=12 -D__STRICT_ANSI__ \
    -nostdinc++ -isystem $mingw -isystem $mingw/x86_64-w64-mingw32 -isystem "$prefix/include" -Iinclude \
    -Wall -Wextra -Wgnu -Wmicrosoft -Werror -fsyntax-only -x c++ -

targets=(test_systems verify_profiles) tests=^systems/
[ -z "${KILN_CI_WHOLE:-}" ] || targets=(all kiln-growth) tests=.
cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}"

# Wine takes the encoding of file names from the locale.
export WINEPREFIX=$folder/wine WINEDEBUG=-all LC_ALL=C.UTF-8 KILN_CACHE_DIR=off
wineboot --init 2>/dev/null
ctest --test-dir "$folder" --output-on-failure --no-tests=error -R "$tests"
report=$folder/$(printf '\u0416\u6e29.txt')
rm -f "$report"
wine "$folder/bin/verify_profiles.exe" --kinds vector_saxpy --types float --report "$report" >/dev/null
grep -q '^1 right, 0 wrong' "$report"
wineserver --wait

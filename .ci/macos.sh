# As near to macOS as Linux comes.
# KILN_CI_WHOLE=1 builds every program in both ways, and runs every example.

source .ci/cross.sh
install_packages libc++-14-dev libc++abi-14-dev
cross_prefix

# Compiled for Apple's processors, against the headers of macOS that come with zig. Nothing can be linked here.
# The two macros make iterators classes, as they are in Microsoft's library.
ln -sfn /usr/include/CL "$prefix/include/OpenCL"
zig=$(conda_prefix zig)/bin/zig
export ZIG_GLOBAL_CACHE_DIR=$build/zig
sources=(include/kiln/detail/compiled.ipp)
[ -z "${KILN_CI_WHOLE:-}" ] || sources+=(examples/*.cpp tests/systems/*.cpp benchmarks/*.cpp benchmarks/{compare,everyday,gemm,sparse,tune}/*.cpp)
for source in "${sources[@]}"; do
  echo "#include \"$root/$source\"" >"$build/apple.cpp"
  "$zig" c++ -target aarch64-macos.13.3 -std=c++20 -O0 -g0 -fno-sanitize=undefined -Wall -Wextra -Wpedantic -Wconversion -Werror \
    -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_{ARRAY,STRING_VIEW} -DKILN_COMPILED -DKILN_BUILD='""' -I{include,examples,benchmarks,tests} \
    -isystem "$prefix/include" -include kiln/kiln.hpp -c "$build/apple.cpp" -o "$build/apple.o"
done &

# Built with libc++, and run.
folder=$root/build-libc++
cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DKILN_WARNINGS_AS_ERRORS=ON \
  -DCMAKE_CXX_COMPILER=/usr/bin/clang++ -DCMAKE_CXX_FLAGS=-stdlib=libc++ >/dev/null
targets=(test_systems test_host least_squares) tests='^(systems|host)/|^examples/least_squares'
[ -z "${KILN_CI_WHOLE:-}" ] || targets=(all) tests='^(systems|host|api|examples)/'
cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}"
KILN_CACHE_DIR=off ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error -R "$tests"
wait $!

# A GPU with Apple's limits, through the layer over the driver.
use_intel
"$build/bin/test_drivers" '[apple]' --warn NoTests

# Part of the suite, built by clang++ with sanitizers. PoCL still has its kernels from the `tests` step.

export KILN_CACHE_DIR=off
export LSAN_OPTIONS=suppressions=$root/.ci/driver_leaks.txt:print_suppressions=0
# The driver hands work between its threads in ways that the sanitizer cannot see.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1

# sanitized PRESET TESTS TARGET...
sanitized() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build "build-$1" --parallel "$jobs" --target "${@:3}"
  ctest --test-dir "build-$1" --parallel "$jobs" --output-on-failure --no-tests=error -R "$2"
}

sanitized address '^(host/|drivers/(caches|contexts|failures|transfers)|device/(containers|errors|overlap|user_styles|values|zero_copy))' \
  test_host test_device test_drivers
sanitized thread '^drivers/contexts' test_drivers
